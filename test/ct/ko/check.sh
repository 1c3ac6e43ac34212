# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=bash

python3 -B "$TOP/test/ct/ko/judge.py" "$IN/../../traces" "$OUT"
