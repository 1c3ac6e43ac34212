# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Provisioned keys come back after a reboot into another kernel series.

# shellcheck source=test/command/provision.sh
. ./provision.sh
load_module || exit
cd "$OUT" || exit

if [ "$BOOT" = 1 ]; then
	echo "$SERIES" >series
	provision_keys
else
	check "this is another series" test "$SERIES" != "$(cat series)"
	# The way between two boots does not keep modes.
	chmod 600 source master
	restore_keys
fi
