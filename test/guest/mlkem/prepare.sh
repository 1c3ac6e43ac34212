# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
set -eu

PYTHONPATH=$TOP/test/keys python3 -B "$TOP/test/guest/mlkem/cases.py" write
