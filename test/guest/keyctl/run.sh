# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Our keys, through the stock keyctl command.

. ./container.sh
cd "$IN" || exit

denied='Permission denied' wrong_use='Operation not permitted' invalid='Invalid argument'
unsupported='Operation not supported' rejected='Key was rejected' not_ours='Bad message'

hex() { xxd -p -c 256 "$@"; }
query() { keyctl pkey_query "$1" 0 "enc=$2" | sed -n "s/^$3=//p"; }
info() { keyctl pkey_decrypt "$1" 0 /dev/null enc=info | hex; }
spki_is() { keyctl pkey_decrypt "$1" 0 /dev/null enc=spki | cmp - "$2"; }
derives() { keyctl pkey_decrypt "$1" 0 "$2" enc=ecdh | cmp - "$3"; }

# signs CURVE KEY ENCODING LENGTH: the host's OpenSSL judges the signature too.
signs() {
	head -c "$4" /dev/urandom >random
	keyctl pkey_sign "$2" 0 random "enc=$3" >sig &&
		keyctl pkey_verify "$2" 0 random sig "enc=$3" &&
		echo "$1 $3 $(hex random) $(hex sig)" >>"$OUT/signatures"
}

three_lines() {
	k=$(keyctl padd asymmetric gw @u <"$1.sec1") &&
		keyctl pkey_sign "$k" 0 digest enc=x962 hash=sha256 >sig &&
		keyctl pkey_verify "$k" 0 digest sig enc=x962 hash=sha256 &&
		echo "$1 x962 $(hex digest) $(hex sig)" >>"$OUT/signatures"
}

sign_many() { sign-many "$@" >>"$OUT/signatures"; }

test_curve() {
	local curve="$1" key
	key=$(add "$curve" wrapped derive "$curve.p8")
	check "$curve: enc=spki is OpenSSL's public key" spki_is "$key" "$curve.spki"
	check "$curve: ECDH agrees with OpenSSL" derives "$key" "$curve.peer" "$curve.secret"
	case $curve in curve*) return 0 ;; esac
	check "$curve: padd, pkey_sign and pkey_verify" three_lines "$curve"
	[ -n "$ECC_NEON_THOROUGH" ] || return 0

	key=$(add "$curve" cat "$curve.spki")
	check "$curve: a public key verifies OpenSSL's signature" \
		keyctl pkey_verify "$key" 0 digest "$curve.sig" enc=x962 hash=sha256
	key=$(add "$curve" cat "$curve.p8")
	check "$curve: digests of 20 to 64 bytes, in both encodings" sign_many "$curve" "$key"
	check_output "$curve: the key size is exact" "$(echo "$curve" | grep -o '[0-9][0-9][0-9]')" \
		query "$key" x962 key_size
}

test_m221() {
	local a b
	a=$(add a header generate default m221)
	b=$(add b header generate default m221)
	point "$a" | xxd -r -p >a.point
	point "$b" | xxd -r -p >b.point
	keyctl pkey_decrypt "$a" 0 b.point enc=ecdh >secret
	check_equal "m221: a secret has 28 bytes" 28 "$(wc -c <secret)"
	check "m221: two generated keys agree" derives "$b" a.point secret
	check_fails "m221: and they differ" differ cmp a.point b.point
	check_fails "m221: there is no SPKI" "$unsupported" keyctl pkey_decrypt "$a" 0 /dev/null enc=spki
	check_output "m221: enc=info can be added as a public key" "$(point "$a")" \
		point "$(add c keyctl pkey_decrypt "$a" 0 /dev/null enc=info)"
}

# ed25519_v2 VERSION FILE: PKCS#8 with attributes, and the end of the file for a public half.
ed25519_v2() {
	bytes 0x30 0x53 2 1 "$1" && tail -c +6 ed25519.p8
	bytes 0xa0 0 0x81 0x21 0 && tail -c 32 "$2"
}

ed25519_signs() { keyctl pkey_sign "$1" 0 digest enc=eddsa ${2:+"$2"} | cmp - ed25519.sig; }

# The suite ed25519 has the signatures and verdicts.
test_ed25519() {
	local key public other use encoding
	key=$(add edwards cat ed25519.p8)
	public=$(add public cat ed25519.spki)
	check "ed25519: enc=spki is OpenSSL's public key" spki_is "$key" ed25519.spki
	check "ed25519: the signature is OpenSSL's" ed25519_signs "$key"
	check "ed25519: whatever hash= says" ed25519_signs "$key" hash=sha512
	check "ed25519: SPKI verifies it" keyctl pkey_verify "$public" 0 digest ed25519.sig enc=eddsa
	check "ed25519: /proc/keys has the use" grep -q 'edwards: ecc_neon ed25519 sign' /proc/keys
	check_output "ed25519: enc=info is the header and 32 bytes" \
		"$({ header public sign ed25519 && tail -c 32 ed25519.spki; } | hex)" info "$key"
	check_equal "ed25519: the query's sizes" "255 65535 64" "$(query "$key" eddsa key_size) $(
		query "$key" eddsa max_data_size) $(query "$key" eddsa max_sig_size)"

	check "ed25519: PKCS#8 with its public half" ed25519_signs "$(add form ed25519_v2 1 ed25519.spki)"
	check_fails "ed25519: with another" "$rejected" add bad ed25519_v2 1 curve25519.spki
	check_fails "ed25519: in the version that has none" "$invalid" add bad ed25519_v2 0 ed25519.spki
	check_fails "ed25519: an X25519 file is no such key" "$invalid" \
		add bad eval "header der sign ed25519 && cat curve25519.p8"

	other=$(add other header generate default ed25519)
	keyctl pkey_sign "$other" 0 digest enc=eddsa >sig
	check "ed25519: a generated key signs, and its SPKI verifies" keyctl pkey_verify \
		"$(add form keyctl pkey_decrypt "$other" 0 /dev/null enc=spki)" 0 digest sig enc=eddsa
	check_fails "ed25519: the next one is another" "$rejected" keyctl pkey_verify \
		"$(add form header generate sign ed25519)" 0 digest sig enc=eddsa

	for use in derive decrypt; do
		check_fails "ed25519 cannot $use" "$unsupported" add bad wrapped $use ed25519.p8
	done
	for encoding in x962 p1363; do
		check_fails "ed25519 has no enc=$encoding" "$unsupported" \
			keyctl pkey_sign "$key" 0 digest enc=$encoding
	done
	for encoding in ecdh hpke; do
		check_fails "ed25519 has no enc=$encoding" "$unsupported" \
			keyctl pkey_decrypt "$key" 0 digest enc=$encoding
	done
	check_fails "ed25519 has no default encoding" "$invalid" keyctl pkey_sign "$key" 0 digest
	for other in nist-p256 curve25519; do
		check_fails "$other has no enc=eddsa" "$unsupported" \
			keyctl pkey_sign "$(add form cat $other.p8)" 0 digest enc=eddsa
	done
}

# What the kernel makes of payloads that are not ours.
foreign_fates() {
	local file key
	for file in ed25519.crt rsa.crt rsa.p8 ed448.p8 ed448.spki encrypted.p8; do
		if key=$(add foreign cat $file 2>&1); then
			echo "$file: $(grep "^$(printf %08x "$key")" /proc/keys | sed 's/.*foreign//')"
		else
			echo "$file: $key"
		fi
	done
}

test_forms() {
	local file
	for file in nist-p256.p8 bare.sec1 compressed.sec1 hybrid.sec1; do
		check "$file is the same key" spki_is "$(add form cat $file)" nist-p256.spki
	done
	check "an X25519 key file derives" \
		derives "$(add form cat curve25519.p8)" curve25519.peer curve25519.secret
	check "a binary key with a compressed point loads" \
		spki_is "$(add form cat compressed-k233.sec1)" nist-k233.spki
	check_fails "halves that do not match" "$rejected" add bad cat mismatched.sec1
	check_fails "a point off the curve" "$invalid" add bad cat off-curve.spki
	check_fails "a compressed SPKI" "$unsupported" add bad cat compressed.spki
	check_fails "bytes after a key" "$invalid" add bad cat nist-p256.sec1 digest
	for file in explicit.sec1 twisted.p8 ed448.p8 rsa.p8 digest; do
		check_fails "$file is left to other parsers" "$not_ours" add bad cat $file
	done
	check_fails "an unknown curve" "No such file" add bad header generate sign nist-p255
	check_fails "an unknown use" "Protocol not supported" add bad header generate 4 nist-p256
	check_fails "X25519 cannot sign" "$unsupported" add bad header generate sign curve25519
	check_fails "P-224 has no HPKE" "$unsupported" add bad header generate decrypt nist-p224
	check_fails "nor has Brainpool" "$unsupported" add bad header generate decrypt brainpool-p256
	check_says "a key with no name gets one" ";nist-p256:$(tail -c 40 nist-p256.spki | hex -l 8)\$" \
		keyctl rdescribe "$(add "" cat nist-p256.sec1)"
}

test_signing() {
	local key
	key=$(add signer cat nist-p256.sec1)
	check "/proc/keys has the curve and the use" grep -q 'signer: ecc_neon nist-p256 sign' /proc/keys
	check_fails "keyctl read fails" "$unsupported|$denied" keyctl read "$key"
	keyctl setperm "$key" 0x3f3f0000
	check_fails "also with permission to read" "$unsupported" keyctl read "$key"
	check_output "enc=info is the header and the point" \
		"$({ header public sign nist-p256 && tail -c 65 nist-p256.spki; } | hex)" info "$key"
	check "enc=p1363" signs nist-p256 "$key" p1363 20
	check_equal "it has 64 bytes" 64 "$(wc -c <sig)"
	check_fails "a signature of another digest" "$rejected" \
		keyctl pkey_verify "$key" 0 digest sig enc=p1363
	check_fails "r and s are not DER" "$not_ours" keyctl pkey_verify "$key" 0 random sig enc=x962
	check_fails "a digest of 19 bytes" "$invalid" signs nist-p256 "$key" x962 19
	check_fails "a digest of 65 bytes" "$invalid" signs nist-p256 "$key" x962 65
	check_fails "a digest of another hash" "$invalid" \
		keyctl pkey_sign "$key" 0 digest enc=x962 hash=sha384
	check_fails "no encoding" "$invalid" keyctl pkey_sign "$key" 0 digest
	check_fails "an unknown encoding" "$invalid" keyctl pkey_sign "$key" 0 digest enc=unknown
	check_fails "another user may not sign" "$denied" \
		as-nobody "keyctl pkey_sign $key 0 digest enc=x962"
	check "but can have keys of their own" as-nobody \
		"keyctl pkey_sign \$(keyctl padd asymmetric own @u <nist-p256.sec1) 0 digest enc=x962 \
		>/dev/null && keyctl clear @u"
	keyctl revoke "$key"
	check_fails "a revoked key does not sign" revoked keyctl pkey_sign "$key" 0 digest enc=x962

	key=$(add large cat nist-p521.sec1)
	check_equal "P-521 has 521 bits, and signatures of 139 and 132 bytes" "521 139 132" \
		"$(query "$key" x962 key_size) $(query "$key" x962 max_sig_size) $(
			query "$key" p1363 max_sig_size)"
}

test_uses() {
	local signer deriver public
	signer=$(add signer cat nist-p256.sec1)
	deriver=$(add deriver wrapped derive nist-p256.sec1)
	public=$(add public cat nist-p256.spki)
	check_fails "a signing key does not derive" "$wrong_use" \
		keyctl pkey_decrypt "$signer" 0 nist-p256.peer enc=ecdh
	check_fails "a deriving key does not sign" "$wrong_use" \
		keyctl pkey_sign "$deriver" 0 digest enc=x962
	check_fails "nor does a public key" "$wrong_use" keyctl pkey_sign "$public" 0 digest enc=x962
	check_equal "the query says as much" "y n n" \
		"$(query "$signer" x962 sign) $(query "$deriver" x962 sign) $(query "$public" x962 sign)"
	check "any key verifies" keyctl pkey_verify "$deriver" 0 digest nist-p256.sig enc=x962

	tail -c 65 nist-p256.peer >peer
	check "the peer may be an encoded point" derives "$deriver" peer nist-p256.secret
	tail -c 64 nist-p256.peer >peer
	check "or bare" derives "$deriver" peer nist-p256.secret
	check_fails "but not off the curve" "$invalid" \
		keyctl pkey_decrypt "$deriver" 0 off-curve.spki enc=ecdh
	check_fails "or on another" "$invalid" keyctl pkey_decrypt "$deriver" 0 nist-p192.peer enc=ecdh
}

round_trip() {
	head -c "$3" /dev/urandom >message
	keyctl pkey_encrypt "$1" 0 message enc=hpke >sealed &&
		keyctl pkey_decrypt "$2" 0 sealed enc=hpke >opened && cmp opened message
}

test_hpke() {
	local curve key public
	key=$(add secret header generate decrypt nist-p256)
	if ! kernel_has CRYPTO_GCM; then
		check_fails "without GCM, HPKE says so" "Package not installed" round_trip "$key" "$key" 1
		return
	fi
	for curve in curve25519 curve448 m221 nist-p521 nist-p384 nist-p256; do
		key=$(add secret header generate decrypt $curve)
		public=$(add public keyctl pkey_decrypt "$key" 0 /dev/null enc=info)
		check "$curve: HPKE carries 4096 bytes" round_trip "$public" "$key" 4096
	done
	check "and one" round_trip "$public" "$key" 1
	check_fails "but not 4097" "too long" round_trip "$public" "$key" 4097
	check_fails "a key for another use does not decrypt" "$wrong_use" \
		round_trip "$public" "$(add signer cat nist-p256.sec1)" 1
	check_fails "another key does not open it" "$not_ours" \
		round_trip "$public" "$(add other header generate decrypt nist-p256)" 1
	check_fails "a decrypting key does not derive" "$wrong_use" \
		keyctl pkey_decrypt "$key" 0 nist-p256.peer enc=ecdh
}

test_neighbours() {
	local key ring
	if ! kernel_has X509_CERTIFICATE_PARSER; then
		skip "certificates and RSA keys load as before" "this kernel has no certificates"
		return
	fi
	key=$(add certificate cat nist-p256.crt)
	check_fails "a certificate stays with the kernel's parser" "$invalid" \
		keyctl pkey_decrypt "$key" 0 /dev/null enc=info
	ring=$(keyctl newring restricted @u)
	keyctl restrict_keyring "$ring" asymmetric "key_or_keyring:$key"
	check_fails "a restricted keyring refuses our keys" "Package not installed|Required key" \
		keyctl padd asymmetric own "$ring" <nist-p256.spki
	if ! kernel_has CRYPTO_RSA; then
		skip "RSA keys load as before" "this kernel has no RSA"
		return
	fi
	check "an RSA certificate loads and verifies" keyctl pkey_verify "$(add rsa cat rsa.crt)" 0 \
		digest rsa.sig enc=pkcs1 hash=sha256
	if ! modprobe pkcs8_key_parser; then
		skip "an RSA private key loads" "this kernel has no PKCS#8 parser"
		return
	fi
	keyctl pkey_sign "$(add rsa cat rsa.p8)" 0 digest enc=pkcs1 hash=sha256 >sig
	check "an RSA private key loads after us, and signs" cmp sig rsa.sig
	check "our PKCS#8 still loads" add form cat nist-p256.p8

	keyctl clear @u && unload_modules && load_module
	check "with the PKCS#8 parser first, RSA loads" add rsa cat rsa.p8
	check_fails "it takes our plain PKCS#8" "Package not installed" add form cat nist-p256.p8
	check "but not SEC1" add form cat nist-p256.sec1
	check "or PKCS#8 in a container" add form wrapped default nist-p256.p8
	rmmod pkcs8_key_parser
}

check_fails "without the module, nobody knows a container" "$not_ours" \
	add early header generate sign nist-p256
fates=$(foreign_fates)
check "ecc_neon loads" load_module
check_output "it changes nothing for certificates and other keys" "$fates" foreign_fates

for path in /sys/module/ecc_neon/curves/*; do
	case ${path##*/} in
	rsa* | ml*) ;; # They have suites of their own.
	m221) test_m221 ;;
	ed25519) test_ed25519 ;;
	nist-p256 | nist-p521 | brainpool-p256 | nist-k233 | nist-b163 | curve25519)
		test_curve "${path##*/}"
		;;
	*) [ -z "$ECC_NEON_THOROUGH" ] || test_curve "${path##*/}" ;;
	esac
done
test_forms
test_signing
test_uses
test_hpke
test_neighbours

check "a key is added" add last cat nist-p256.sec1
check_fails "the module stays while it lives" "temporarily unavailable" rmmod ecc_neon
keyctl clear @u
check "and goes when the keys have" unload_modules
