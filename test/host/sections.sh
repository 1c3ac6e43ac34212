#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# No SIMD section is over budget on the Cortex-A9 model.

. "$TOP/test/ct/lib.sh"

sections
