#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Address traces of ecc_neon.ko in a guest, for every key type and architecture.

. "$TAP_LIB"

for kernel in ${ECC_NEON_KERNELS:-arm-6.12 arm64-6.12 x86_64-6.12}; do
	check "$kernel: all secrets give the same traces" \
		"$HARNESS" suite -q --thorough -k "$kernel" "$TOP/test/ct/ko"
	case $kernel in
	arm64-*)
		check "$kernel: and so they do on a newer core" \
			"$HARNESS" suite -q --variant newer -k "$kernel" "$TOP/test/ct/ko"
		;;
	esac
done
