#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Ten thousand bit flips during signing, with verify_signatures and without.

PYTHONPATH=$TOP/test exec python3 -B "$TOP/test/glitch/campaign.py" arm=4000 arm64=4000 x86_64=2000
