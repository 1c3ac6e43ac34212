# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The known answers are those of the format, and not just those of the module.

python3 -B "$TOP/test/keys/provision.py" answers >computed
check "OpenSSL and Python compute the known answers" cmp computed "$TOP/test/keys/provisioned"
