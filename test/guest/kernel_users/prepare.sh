# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Sign our modules with the kernel's key, and keep copies that it must refuse.

kdir=$("$HARNESS" kdir -k "$KERNEL" | sed 's/^KDIR=//; s/ .*//')
modules=$(echo "$ROOTFS"/usr/lib/modules/*)

cp "$modules/ecc_neon.ko" unsigned.ko
for module in "$modules"/ecc_neon*.ko; do
	"$kdir/scripts/sign-file" sha384 "$kdir/certs/signing_key.pem" \
		"$kdir/certs/signing_key.x509" "$module"
done
for name in ecc_neon ecc_neon_test; do
	LC_ALL=C sed 's/description=./description=?/' "$modules/$name.ko" >"tampered_$name.ko"
done
