# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The signatures that the guest made.

if [ "$VARIANT" = fips ]; then
	skip "OpenSSL verifies the signatures" "with fips=1 none is made"
else
	. "$TOP/test/keys/verify.sh"
fi
