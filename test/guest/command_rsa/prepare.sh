# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/authority.sh
. "$TOP/test/command/authority.sh"

"$TOP/test/command/rsa-keys.py"
openssl genpkey -quiet -algorithm RSA -outform DER -out rsa2048.der
echo "valve 7: open" >message
for name in rsa2048 rsa3072 rsa4096 rsa-small-p rsa-e3 rsa-e256; do
	openssl pkey -in $name.der -pubout -out $name.pub
	openssl dgst -sha256 -sign $name.der -out $name.sig message
	openssl pkeyutl -encrypt -inkey $name.der -pkeyopt rsa_padding_mode:oaep \
		-pkeyopt rsa_oaep_md:sha256 -in message -out $name.oaep
done
for hash in sha224 sha384 sha512; do
	openssl dgst -$hash -sign rsa2048.der -out $hash.sig message
done
openssl dgst -sha384 -sign rsa2048.der -sigopt rsa_padding_mode:pss -out longest-salt.sig message
openssl pkeyutl -encrypt -inkey rsa2048.der -pkeyopt rsa_padding_mode:oaep -in message -out sha1.oaep
openssl pkeyutl -encrypt -inkey rsa2048.der -in message -out v1.5
head -c 190 /dev/urandom >longest
