# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For each size: a key in each form, and what OpenSSL signs and encrypts with it.
set -eu

new() {
	local name="$1"
	shift
	openssl genpkey -quiet -algorithm RSA -out "$name.pem" "$@"
	openssl rsa -in "$name.pem" -traditional -outform DER -out "$name.pkcs1" 2>/dev/null
	openssl pkcs8 -topk8 -nocrypt -in "$name.pem" -outform DER -out "$name.p8"
	openssl pkey -in "$name.pem" -pubout -outform DER -out "$name.spki"
}

sign() { openssl pkeyutl -sign -inkey "$type.pem" -in "$hash" -pkeyopt "digest:$hash" "$@"; }
sign_pss() { sign -pkeyopt rsa_padding_mode:pss -pkeyopt "rsa_pss_saltlen:$1"; }

for hash in sha1 sha224 sha256 sha384 sha512; do
	echo message | openssl dgst -$hash -binary >$hash
done

for bits in 2048 3072 4096; do
	type=rsa$bits
	new $type -pkeyopt rsa_keygen_bits:$bits
	openssl rsa -in $type.pem -noout -modulus | sed 's/.*=//' >$type.n
	for hash in sha1 sha224 sha256 sha384 sha512; do
		head -c $((bits / 8 - 2 * $(wc -c <$hash) - 2)) /dev/urandom >$type.$hash.message
		openssl pkeyutl -encrypt -inkey $type.pem -in $type.$hash.message -out $type.$hash.oaep \
			-pkeyopt rsa_padding_mode:oaep -pkeyopt rsa_oaep_md:$hash
		sign >$type.$hash.pkcs1
		sign_pss digest >$type.$hash.pss
	done
	hash=sha256
	for salt in 0 max; do
		sign_pss $salt >$type.salt-$salt
	done
done

openssl rsa -in rsa2048.pem -RSAPublicKey_out -outform DER -out rsa2048.public 2>/dev/null
openssl req -x509 -subj /CN=rsa -key rsa2048.pem -outform DER -out rsa2048.crt
new small -pkeyopt rsa_keygen_bits:1024
new short -pkeyopt rsa_keygen_bits:2047
new three -pkeyopt rsa_keygen_bits:2048 -pkeyopt rsa_keygen_primes:3

# The manual's example.  It is no "sh" block, so that the page's others need no RSA key.
sed -n '/^...shell$/,/^...$/ { /^.\{3\}\(shell\)\?$/!p }' "$TOP/docs/keys.md" >manual.sh
cp rsa2048.p8 rsa.der
cp sha256 digest
echo message >message

python3 -B "$TOP/test/guest/rsa/paddings.py"
mkdir -p odd
cd odd
"$TOP/test/command/rsa-keys.py"
for name in small-p e3 e256 v2; do
	[ $name = v2 ] && key=small-p || key=$name
	openssl pkeyutl -sign -keyform DER -inkey "rsa-$key.der" -in ../sha256 -pkeyopt digest:sha256 \
		-out $name.sig
	openssl pkey -inform DER -in "rsa-$key.der" -pubout -outform DER -out $name.spki
done
