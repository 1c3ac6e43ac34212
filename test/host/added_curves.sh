#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Rows of every shape pass the user-space tests: the page's example, secp256k1 with
# its a of 0, and the curves of test/gen/made_up.py.  The long form adds the ARM back ends.

. "$TOP/test/ct/lib.sh"

work=$TOP/build/added_curves
mkdir -p "$work" && cd "$work" || exit

number() {
	openssl ecparam -name secp256k1 -param_enc explicit -text -noout |
		sed -n "/^$1/,/^[A-Z]/s/^ //p" | tr -d ' :\n'
}

"$TOP/test/examples.sh" docs/curves.md "Write the row" | sh -e || exit
{
	cat frp256v1.ini
	g=$(number Generator)
	printf '%s\n' '[secp256k1]' 'oid = 1.3.132.0.10' "p = $(number Prime)" 'a = 0' 'b = 7' \
		"gx = $(echo "$g" | cut -c 3-66)" "gy = $(echo "$g" | cut -c 67-)" "n = $(number Order)"
	PYTHONPATH=$TOP python3 -B "$TOP/test/gen/made_up.py"
} >new.ini || exit
cmp -s new.ini rows.ini || cp new.ini rows.ini

for arch in x86_64 ${ECC_NEON_THOROUGH:+arm arm64}; do
	toolchain "$arch"
	[ "$arch" != x86_64 ] || qemu=
	make -s -j"${ECC_NEON_JOBS:-2}" -C "$TOP/test/user" ARCH="$arch" CC="$triplet-gcc" \
		O="$work/$arch" SYSROOT="$sysroot" ECC_NEON_EXTRA_CURVES="$work/rows.ini" \
		"$work/$arch/curves_test" "$work/$arch/seam_test" "$work/$arch/protocol_test" || exit
	for program in curves seam protocol; do
		# shellcheck disable=SC2086 # $qemu has arguments
		ECC_NEON_THOROUGH='' ECC_NEON_CURVE='@(frp*|secp*|made-up-*)' labelled "$arch" \
			$qemu ${qemu:+-L "$sysroot"} "$work/$arch/${program}_test"
	done
done
