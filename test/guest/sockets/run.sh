# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The AF_ALG module, through Python's own socket module.

if [ "$VARIANT" = fips ]; then
	check_fails "ecc_neon_afalg does not load with fips=1" "" modprobe ecc_neon_afalg
	check_equal "neither module is left" "" "$(grep ^ecc_neon /proc/modules)"
	exit
fi

check "ecc_neon loads" load_module
cd "$IN" && python3 -IS "$SUITE/client.py"
check "closed sockets let go of the modules" unload_modules
