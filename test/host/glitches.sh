#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# A few bit flips during signing; test/hard/ has the whole campaign.

PYTHONPATH=$TOP/test exec python3 -B "$TOP/test/glitch/campaign.py" arm64=400
