# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/pkcs11/host.sh
. "$TOP/test/pkcs11/host.sh"

new_identity gw
new_identity stranger
openssl genpkey -algorithm ED25519 -out ed25519.key
openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:3072 -out rsa.key
openssl rsa -in rsa.key -RSAPublicKey_out -outform DER -out rsa.der 2>/dev/null
openssl genpkey -quiet -algorithm RSA -out inbox.key
openssl ec -in gw.key -outform DER 2>/dev/null | tail -c +8 | head -c 32 >gw.secret
