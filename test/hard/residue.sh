#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# A destroyed key and its nonces are nowhere in a guest's memory.

. "$TAP_LIB"

for kernel in ${ECC_NEON_KERNELS:-arm-7.3 debug-7.3}; do
	PYTHONPATH=$TOP python3 -B "$TOP/test/stress/residue/search.py" "$kernel" ||
		fail "$kernel: the search ends well"
done
