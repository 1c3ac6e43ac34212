# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The signatures that the guest made.

. "$TOP/test/keys/verify.sh"
