# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
new_key server.key P-256
new_key bp256.key brainpoolP256r1
new_key secp256k1.key secp256k1
openssl genpkey -algorithm ED25519 -out ed25519.key
for name in server bp256 secp256k1 ed25519; do
	certify $name localhost root
done
stage_openssl_3_5
