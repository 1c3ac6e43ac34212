#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The user-space tests find the faults of test/user/planted.c.

. "$TAP_LIB"

out=$TOP/build/user/x86_64
sysroot=$("$HARNESS" sysroot x86_64) || exit
mkdir -p "$out"
flock "$out.lock" make -s -C "$TOP/test/user" O="$out" CC=x86_64-linux-gnu-gcc \
	SYSROOT="$sysroot" "$out/seam_planted" "$out/protocol_planted" "$out/tiny_planted" || exit

# planted FAULT PROGRAM CURVE
planted() {
	ECC_NEON_PLANT=$1 ECC_NEON_CURVE=$3 ECC_NEON_BACKEND='' ECC_NEON_CASE='' \
		ECC_NEON_THOROUGH='' "$out/$2_planted"
}

check "with no fault, the seam test passes" planted none seam nist-p256
check "with no fault, the protocol test passes" planted none protocol nist-p256
check_fails "crafted limbs find a rare carry" 'not ok .*: mul' planted carry seam nist-p256
check_fails "a crafted scalar finds a window that cannot double" 'not ok .*last window' \
	planted last-addition protocol nist-p384
check_fails "a crafted scalar finds a comb that cannot double" 'not ok .*crown' \
	planted last-addition protocol nist-p256
check_fails "crafted signatures find an incomplete addition" 'not ok .*sums that meet' \
	planted public-addition protocol nist-p256
check_fails "tiny groups find the first" 'not ok' planted last-addition tiny tiny
check_fails "tiny groups find the second" 'not ok' planted public-addition tiny tiny
check_fails "a back end that was passed over is a failure" 'not ok .*broken: passes its known' \
	planted back-end protocol nist-p256
