#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The short form of "make prove".

. "$TAP_LIB"

output=$("$HARNESS" prove 'ec_p256_*' 'ec_p25519_*' 2>&1)
check_equal "P-256 and Curve25519 are proved" 0 $?
echo "$output" | sed 's/^/# /'
for arch in arm 'arm \(Thumb-2\)' arm64 x86_64; do
	check_says "on $arch" "^$arch: [1-9][0-9]+ routines proved" echo "$output"
done
