# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# A line for each binary curve, from OpenSSL and in hex: its name, a private key,
# the public key, a peer's, their secret, a digest and its signature.

hex() { od -An -v -tx1 | tr -d ' \n'; }
public() { openssl pkey -in "$1" -pubout -outform DER | tail -c $((2 * len)) | hex; }

for curve in K-163 K-233 K-283 K-409 K-571 B-163 B-233 B-283 B-409 B-571 \
	sect163r1 sect193r1 sect193r2 sect239k1; do
	len=$((($(echo $curve | grep -o '[0-9]\{3\}') + 7) / 8))
	for key in own peer; do
		openssl genpkey -algorithm EC -pkeyopt group:$curve -out $key.pem
	done
	private=$(openssl pkey -in own.pem -text -noout | sed -n '/^priv:/,/^pub:/s/^ //p' | tr -d ' :\n')
	[ ${#private} = $((2 * len)) ] || private=00$private

	echo "$(echo $curve | sed 's/K-/nist-k/; s/B-/nist-b/')" "$private" \
		"$(public own.pem)" "$(public peer.pem)" \
		"$(openssl pkey -in peer.pem -pubout |
			openssl pkeyutl -derive -inkey own.pem -peerkey /dev/stdin | hex)" \
		"$(openssl dgst -sha512 -binary own.pem | hex)" \
		"$(openssl dgst -sha512 -sign own.pem own.pem | hex)"
done >cases
