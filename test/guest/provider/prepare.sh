# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
new_key server.key P-384
new_key plain.key P-256
for bits in 256 384 512; do
	new_key bp$bits.key brainpoolP${bits}r1
done
new_key secp256k1.key secp256k1
openssl genpkey -algorithm ED25519 -out ed25519.key
new_key static.key P-256
for name in server plain bp256 bp384 bp512 secp256k1 ed25519; do
	certify $name localhost root
done

stage_openssl_3_5
[ -n "${ECC_NEON_THOROUGH-}" ] || exit 0

# A provider that is built against OpenSSL 3.5.
build_tools "$ARCH-3.5" "$CC_3_5" "$TOP/build/provider/$ARCH-3.5/ecc_neon.so"
cp "$TOP/build/provider/$ARCH-3.5/ecc_neon.so" 3.5
