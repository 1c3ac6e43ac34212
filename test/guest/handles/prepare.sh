# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_key root.key P-256
certify_root root
new_key www.key P-256
new_key p256.key P-256
new_key p521.key P-521
new_key bp384.key brainpoolP384r1
new_key k233.key K-233
new_key peer.key P-256
for name in x25519 x448 ed25519 vault; do
	openssl genpkey -algorithm "$(echo $name | sed s/vault/x25519/)" -out $name.key
done
certify www localhost root
certify ed25519 localhost root
certify p256 recipient root
cat www.crt root.crt >www.chain
for name in www p256 peer x25519 ed25519; do
	openssl pkey -in $name.key -pubout -out $name.pub
done
openssl pkeyutl -derive -inkey peer.key -peerkey p256.pub -out shared
echo hello | openssl cms -encrypt -binary -aes256 -out message.cms p256.crt

# The provider that was built for 3.0 serves it too.
stage_openssl_3_5
$CC_3_5 -O1 -Wall -Werror -I"$TOP" -o 3.5/handle-test "$TOP/test/guest/handles/handle-test.c" \
	"$TOP/test/guest/handles/common.c" "$TOP/test/guest/handles/ed25519.c" -lcrypto

"$TOP/test/examples.sh" docs/provider.md "For the whole system" 1 >install.sh
"$TOP/test/examples.sh" docs/provider.md Ed25519 1 >ed25519.sh
