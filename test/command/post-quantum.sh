# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=bash
#
# Part of test/host/command.sh: post-quantum key files, and the command as a sender with no
# module. OpenSSL 3.5 is the other end.

mkdir pq && cd pq || exit
# shellcheck source=test/command/openssl-3.5.sh
. "$TOP/test/command/openssl-3.5.sh"
# shellcheck source=test/command/hpke-vectors.sh
. "$TOP/test/command/hpke-vectors.sh"
build_peer || exit

prints() { "${@:2}" >printed && cmp printed "$1"; }
# gives WHAT FILE COMMAND...
gives() { check "$1" prints "${@:2}"; }
unhex() { python3 -c 'import sys; sys.stdout.buffer.write(bytes.fromhex(sys.argv[1]))' "$1"; }
# patched FILE OFFSET HEX: a negative OFFSET counts from the end.
patched() {
	python3 -c 'import sys
data, at, new = bytearray(open(sys.argv[1], "rb").read()), int(sys.argv[2]), bytes.fromhex(sys.argv[3])
data[at:at + len(new) or None] = new
sys.stdout.buffer.write(data)' "$@"
}
# in_form KEY FORM [OPTION...]
in_form() { openssl_3_5 pkey -in "$1" -provparam "ml-kem.output_formats=$2" "${@:3}"; }

for name in $openssl_kems ML-KEM-512; do
	kem_pair "$name" || exit
done
printf 'pass word\r\n' >password

for name in ML-KEM-768 ML-KEM-1024; do
	for form in seed-only seed-priv bare-seed; do
		for format in pem der; do
			in_form $name.key $form -outform $format -out $name.$form.$format
			gives "$name is read as $form in $format" $name.pub \
				ecc-neon keyfile $name.$form.$format --public
		done
	done
	for format in pem der; do
		gives "its seed is written in $format as OpenSSL does" $name.seed-only.$format \
			ecc-neon keyfile $name.key --format $format
		gives "and so are both" $name.seed-priv.$format \
			ecc-neon keyfile $name.bare-seed.pem --expanded --format $format
	done
	for form in priv-only bare-priv oqskeypair; do
		in_form $name.key $form -outform der -out $form
		exits "$form is refused" 1 'has no seed' ecc-neon keyfile $form
	done
	openssl_3_5 pkey -in $name.key -pubout -outform der -out $name.spki
	gives "its public half is written in DER" $name.spki ecc-neon keyfile $name.key --public --format der
	check_output "and read" "$(cat $name.pub)" read-key public $name.spki
done

key=ML-KEM-768
openssl_3_5 pkey -in $key.key -aes256 -passout 'pass:pass word' -out locked.pem
openssl_3_5 pkcs8 -topk8 -in $key.key -passout 'pass:pass word' -outform der -out locked.der
openssl_3_5 x509 -new -force_pubkey $key.pub -key P-256.key -subj /CN=inbox -out inbox.crt
openssl_3_5 pkcs12 -export -inkey $key.key -in inbox.crt -passout 'pass:pass word' -out locked.p12
openssl_3_5 pkcs12 -export -inkey $key.key -nocerts -keypbe NONE -passout pass: -out open.p12
{ echo 'Key:' && cat inbox.crt $key.key; } | sed 's/.*/  &\r/' | iconv -t UTF-16 >windows.pem
for file in locked.pem locked.der locked.p12 open.p12 windows.pem; do
	gives "$file is read" $key.pub ecc-neon keyfile $file --public --password-file password
done
check_output "and so is a certificate" "$(cat $key.pub)" read-key public inbox.crt
cat inbox.crt $key.pub >twice.pem
check_output "with its key beside it" "$(cat $key.pub)" read-key public twice.pem
cat $key.pub ML-KEM-1024.pub >two.pem
exits "but not two keys" 1 'more than one public key' read-key public two.pem
exits "a wrong password" 1 'wrong password' ecc-neon keyfile locked.pem --password-file $key.pub
in_form $key.key priv-only -aes256 -passout 'pass:pass word' -out locked-seedless.pem
exits "a locked key with no seed" 1 'has no seed' \
	ecc-neon keyfile locked-seedless.pem --password-file password
exits "another seed's expanded key" 1 'not the one that its seed gives' \
	ecc-neon keyfile <(patched $key.seed-priv.der -8 0000000000000000)
exits "a seed with another tag" 1 'ml-kem-768 key in .* is damaged' \
	ecc-neon keyfile <(patched $key.seed-only.der -66 81)
exits "ML-KEM-512" 1 'an ML-KEM-512 key' ecc-neon keyfile ML-KEM-512.key
exits "and its public half" 1 'an ML-KEM-512 key' read-key public ML-KEM-512.pub
exits "a public key for a private one" 1 'no private key' ecc-neon keyfile $key.spki
exits "and the reverse" 1 'is a private key' read-key public $key.seed-only.der
exits "a key of another type than was named" 1 'is on ml-kem-768, not on ml-kem-1024' \
	ecc-neon keyfile $key.key --type ml-kem-1024
exits "a curve's key" 1 'for post-quantum keys' ecc-neon keyfile P-256.key

check "a new key is made and locked" ecc-neon keyfile --type ml-kem-1024 --lock-with password -o new.pem
check_output "for its owner alone" 600 stat -c %a new.pem
check_says "as encrypted PKCS#8" 'BEGIN ENCRYPTED PRIVATE KEY' cat new.pem
check_output "which OpenSSL opens" "$(ecc-neon keyfile new.pem --public --password-file password)" \
	openssl_3_5 pkey -in new.pem -passin 'pass:pass word' -pubout
exits "it is not replaced by its public half" 1 'own file' ecc-neon keyfile new.pem --public -f -o new.pem
exits "a hybrid has no PKCS#8" 2 'has no PKCS#8' ecc-neon keyfile --type X-Wing --format pem

hybrids="mlkem768-x25519 mlkem768-p256 mlkem1024-p384"
for type in $hybrids; do
	ecc-neon keyfile --type "$type" --out "$type.seed"
	ecc-neon keyfile "$type.seed" --type "$type" --public --out "$type.pub"
	ecc-neon keyfile "$type.seed" --type "$type" --format raw --out "$type.bin"
	gives "a seed of $type is read in binary too" "$type.pub" \
		ecc-neon keyfile "$type.bin" --type "$type" --public
done
check_says "a hybrid's public half names its type" 'BEGIN ECC NEON PUBLIC KEY' cat mlkem768-p256.pub
sed 's/.*/0x\U&\r/' mlkem768-p256.seed | iconv -t UTF-16 >windows.seed
gives "a seed from Windows" mlkem768-p256.pub ecc-neon keyfile windows.seed --type mlkem768-p256 --public
exits "a seed with no type" 1 'name its type with --type' ecc-neon keyfile mlkem768-p256.seed
exits "64 hex digits are not ML-KEM's 64 bytes" 1 '128 hex digits' \
	ecc-neon keyfile <(tr -d '\n' <mlkem768-p256.seed) --type ml-kem-768

if [ -f "$hpke_vectors" ]; then
	hpke_cases skRm pkRm | grep ^ml >cases
	check "hpke.txt has post-quantum cases" test -s cases
	while read -r type seed public; do
		unhex "$public" >published
		gives "a seed of $type gives the published key" published \
			ecc-neon keyfile <(echo "$seed") --type "$type" --public --format raw
	done <cases
else
	skip "published seeds" "hpke.txt is not in \$ECC_NEON_VECTORS"
fi

for name in $openssl_kems; do
	check "encapsulate to $name" ecc-neon encapsulate --pubkey "$name.pub" --secret secret -o enc -f
	check "OpenSSL recovers the secret" recovers "$name.key" enc secret
done
exits "the two results do not share a file" 2 'same place' \
	ecc-neon encapsulate --pubkey $key.pub --secret same -o ./same
exits "or standard output" 2 'same place' ecc-neon encapsulate --pubkey $key.pub --secret -
exits "a result that cannot be written" 1 'No space' \
	ecc-neon encapsulate --pubkey $key.pub --secret none -o /dev/full
check "takes the other with it" test ! -e none

# invalid WHAT TYPE: the raw key on standard input.
invalid() {
	cat >invalid.raw
	exits "$1 is refused" 1 "not a valid public key on $2" \
		ecc-neon encrypt --stream --pubkey invalid.raw --type "$2" /dev/null --out none
}
for type in $hybrids; do
	ecc-neon keyfile "$type.seed" --type "$type" --public --format raw --out "$type.raw"
	invalid "$type with a coefficient of q" "$type" < <(patched "$type.raw" 0 010d)
	invalid "$type with zeros in its point" "$type" < <(patched "$type.raw" -32 "$(printf %064d 0)")
done
invalid "a point in hybrid form" mlkem768-p256 < <(patched mlkem768-p256.raw -65 06)
invalid "a point off the curve" nist-p256 < <(unhex "04$(printf %0128d 1)")
invalid "a point of order 2" curve448 < <(head -c 56 /dev/zero)
invalid "and on m221" m221 < <(head -c 28 /dev/zero)
invalid "a number that is not reduced" m221 < <(unhex "04$(printf %052d 0)e0")
check "none of which has left a file" test ! -e none

# The peer reads streams as docs/hpke.md specifies them.
streams() {
	local curve=$1 size=$2 public
	read -r _ public _ < <(./peer seal "$curve" 1) && echo "$public" >recipient &&
		head -c "$size" /dev/urandom >plain &&
		ecc-neon encrypt --stream --pubkey recipient --curve "$curve" "${@:5}" <plain >streamed &&
		./peer stream "$curve" 1 "$3" "$4" <streamed | cmp - plain
}
for size in 0 1 65535 65536 65537 200000; do
	check "a stream of $size bytes is as specified" streams curve25519 $size - -
done
check "with info and aad" streams nist-p256 70000 7637 00ff --info v7 --aad-hex 00FF
check "AES-128" streams nist-p384 70000 - - --aead aes128gcm
check "ChaCha20-Poly1305" streams nist-p521 70000 - - --aead ChaCha20-Poly1305 --kdf sha256
check "and another KDF" streams curve448 70000 - - --kdf HKDF-SHA384

sends() { ecc-neon encrypt --stream --pubkey $key.pub /dev/null --out none "$@"; }
exits "text for hex" 2 'pairs of hex digits' sends --info-hex hello
exits "both" 2 'not both' sends --aad a --aad-hex 00
exits "too long an info" 2 'has 4097 bytes' sends --info "$(printf %04097d 0)"
exits "an unknown AEAD" 2 "not 'aes-cbc'" sends --aead aes-cbc
exits "an unknown KDF" 2 "not 'sha1'" sends --kdf sha1
exits "a context with nothing to export" 2 'add --export' sends --context c
exits "a secret of no length" 2 'from 1 to 4096' sends --export x --export-length 0
exits "a stream with no cipher" 2 'exports no secret' sends --aead export-only --export x
openssl pkey -inform der -in ../rsa4096.der -pubout -out rsa.pub
exits "a stream to RSA" 1 'needs HPKE' ecc-neon encrypt --stream --pubkey rsa.pub /dev/null -o none
exits "info for RSA" 2 'info is for HPKE' ecc-neon encrypt --stream --pubkey rsa.pub --info a -o none
cd ..
