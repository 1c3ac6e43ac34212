# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=bash

PYTHONPATH=$TOP/test/keys python3 -B "$TOP/test/guest/mlkem/cases.py" judge ||
	fail "the model reads what the module made"
