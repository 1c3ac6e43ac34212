# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
for bits in 256 384 521; do
	for side in gateway peer; do
		new_key $side-$bits.key P-$bits
		certify $side-$bits $side-$bits.example root
	done
done
new_key gateway-plain.key P-256
certify gateway-plain gateway-plain.example root
for side in gateway peer; do
	for bits in 256 384 512; do
		new_key $side-bp$bits.key brainpoolP${bits}r1
	done
	openssl genpkey -algorithm ED25519 -out $side-ed25519.key
	for kind in bp256 bp384 bp512 ed25519; do
		certify $side-$kind $side-$kind.example root
	done
done
new_key peer-k1.key secp256k1
certify peer-k1 peer-k1.example root

# strongSwan pairs a key with a certificate by a hash of the point as it is written.
new_key whole.key P-256
openssl ec -in whole.key -conv_form compressed -out gateway-compressed.key 2>/dev/null
certify gateway-compressed gateway-compressed.example root
