# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The signatures that the guest made.

[ "$VARIANT" = fips ] || . "$TOP/test/keys/verify.sh"
