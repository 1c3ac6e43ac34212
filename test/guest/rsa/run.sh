# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# RSA keys through the stock keyctl command, against the host's OpenSSL.

. ./container.sh
cd "$IN" || exit

wrong_use='Operation not permitted' invalid='Invalid argument' bad_message='Bad message'
unsupported='Operation not supported' rejected='Key was rejected'

counter() { cat "/sys/module/ecc_neon/curves/$1"; }
tell() { keyctl pkey_decrypt "$1" 0 /dev/null "enc=$2"; }
query() { keyctl pkey_query "$1" 0 ${2:+"enc=$2"} | cut -d = -f 2 | xargs; }
sign() { keyctl pkey_sign "$1" 0 "$3" "enc=$2" "hash=$3"; }
verify() { keyctl pkey_verify "$1" 0 "$3" "$4" "enc=$2" "hash=$3"; }
encrypt() { keyctl pkey_encrypt "$1" 0 "$2" enc=oaep ${3:+"hash=$3"}; }
decrypt() { keyctl pkey_decrypt "$1" 0 "$2" enc=oaep ${3:+"hash=$3"}; }
differ() { [ -s "$1" ] && [ -s "$2" ] && ! cmp -s "$1" "$2"; }

# gives FILE COMMAND...
gives() { local file="$1" && shift && "$@" >result && cmp result "$file"; }

# named KIND USE TYPE FILE
named() { header "$1" "$2" "$3" && cat "$4"; }

# raw_key TYPE E: the modulus of that type's key, and an exponent in hex.
raw_key() { xxd -r -p "$1.n" && printf %64s "$2" | tr ' ' 0 | xxd -r -p; }

# refused WHAT ERROR COMMAND...
refused() {
	local what="$1" error="$2"
	shift 2
	check_fails "$what is refused" "$error" add bad "$@"
}

test_size() {
	local type="$1" signer opener public hash salt
	shift
	signer=$(add signer named private default "$type" "$type.pkcs1")
	opener=$(add opener wrapped decrypt "$type.p8")
	public=$(add public wrapped default "$type.spki")
	check "$type: enc=spki is OpenSSL's" gives "$type.spki" tell "$signer" spki
	{ header public decrypt "$type" && raw_key "$type" 10001; } >expected
	check "$type: enc=info is the header, n and e" gives expected tell "$opener" info

	for hash; do
		if [ "$hash" != sha1 ]; then
			check "$type, $hash: v1.5 is OpenSSL's" \
				gives "$type.$hash.pkcs1" sign "$signer" pkcs1 "$hash"
			check "$type, $hash: and verifies" verify "$public" pkcs1 "$hash" "$type.$hash.pkcs1"
			check "$type, $hash: OpenSSL's PSS verifies" \
				verify "$public" pss "$hash" "$type.$hash.pss"
			sign "$signer" pss "$hash" >"$OUT/$type.$hash.pss"
		elif ! kernel_has CRYPTO_SHA1; then
			check_fails "$type: with no SHA-1, OAEP says so" "Package not installed" \
				decrypt "$opener" "$type.sha1.oaep" sha1
			continue
		fi
		check "$type, $hash: OpenSSL's longest OAEP message decrypts" \
			gives "$type.$hash.message" decrypt "$opener" "$type.$hash.oaep" "$hash"
		encrypt "$public" "$type.$hash.message" "$hash" >"$OUT/$type.$hash.oaep"
	done
	for salt in 0 max; do
		check "$type: PSS verifies with a salt of $salt" verify "$public" pss sha256 "$type.salt-$salt"
	done
	check "$type: its back end counts them" test "$(counter "$type/served_$(counter "$type/backend")")" -gt 2
}

test_forms() {
	local key name
	for name in "" rsa2048; do
		for key in pkcs1 p8 spki public; do
			check "rsa2048.$key loads as '$name'" gives rsa2048.spki \
				tell "$(add form named der default "$name" rsa2048.$key)" spki
		done
	done
	key=$(add "" eval "header public default rsa2048 && raw_key rsa2048 10001")
	check "a raw public key verifies" verify "$key" pkcs1 sha256 rsa2048.sha256.pkcs1
	check_says "its name is the end of n" ";rsa2048:$(tail -c 17 rsa2048.n | tr A-F a-f)\$" \
		keyctl rdescribe "$key"

	for name in small-p e3 e256 v2; do
		key=$(add form wrapped sign odd/rsa-$name.der)
		check "the key $name signs as OpenSSL does" gives odd/$name.sig sign "$key" pkcs1 sha256
		check "and has OpenSSL's SPKI" gives odd/$name.spki tell "$key" spki
	done
}

test_bad_keys() {
	local file e
	for file in small.pkcs1 small.p8 small.spki short.p8; do
		refused "another size, $file," "$unsupported" wrapped sign $file
	done
	refused "a private key of another type's size" "$unsupported" \
		named private sign rsa2048 rsa3072.pkcs1
	refused "a key file under another type's name" "$invalid" named der sign rsa3072 rsa2048.p8
	refused "a third prime" "list too long" wrapped sign three.p8
	refused "a third prime in PKCS#1" "list too long" named private sign rsa2048 three.pkcs1
	refused "a pair of unequal primes" "out of domain" wrapped sign odd/rsa-unequal.der
	for file in e1 even e257; do
		refused "the exponent $file" "result out of range" wrapped sign odd/rsa-$file.der
	done
	for e in 0 1 2 10000; do
		refused "a public key with the exponent 0x$e" "result out of range" \
			eval "header public default rsa2048 && raw_key rsa2048 $e"
	done
	for file in odd/rsa-wrong-*.der odd/rsa-v2-mismatched.der; do
		refused "$file" "$rejected" wrapped sign "$file"
	done

	refused "a modulus with no exponent" "$invalid" eval "header public default rsa2048 && xxd -r -p rsa2048.n"
	refused "DER as a raw public key" "$invalid" named public default rsa2048 rsa2048.public
	refused "PKCS#8 as a raw private key" "$invalid" named private sign rsa2048 rsa2048.p8
	refused "a key with bytes after it" "$invalid" eval "named private sign rsa2048 rsa2048.pkcs1 && echo"
	refused "a key that is cut" "$invalid" eval "header private sign rsa2048 && head -c 1100 rsa2048.pkcs1"
	refused "a certificate in a container" "$invalid" wrapped default rsa2048.crt
	refused "the use derive" "$unsupported" wrapped derive rsa2048.p8
	refused "generating" "$unsupported" header generate sign rsa2048
	refused "provisioning" "$unsupported" provisioning sign rsa2048 1 label
}

test_signing() {
	local file encoding before
	check "/proc/keys has the type and the use" grep -q 'signer: ecc_neon rsa2048 sign' /proc/keys
	check_output "the query has the sizes and the operations" "2048 256 256 256 256 y n y y" query "$signer"
	sign "$signer" pss sha256 >first && sign "$signer" pss sha256 >second
	check "each PSS signature has its own salt" differ first second

	before=$(counter rsa2048/refused_signature)
	for encoding in pkcs1 pss; do
		check "$encoding: the padding made by hand verifies" verify "$signer" $encoding sha256 good.$encoding
		for file in bad-*."$encoding"; do
			check_fails "$file does not" "$rejected" verify "$signer" $encoding sha256 "$file"
		done
		check_fails "$encoding: nor does that of another digest" "$rejected" \
			verify "$signer" $encoding sha384 good.$encoding
		check_fails "$encoding: n is no signature" "$bad_message" verify "$signer" $encoding sha256 bad-n.oaep
		check_fails "$encoding: nor is a short one" "$invalid" verify "$signer" $encoding sha256 bad-short.oaep
		check_fails "$encoding needs hash=" "$invalid" keyctl pkey_sign "$signer" 0 sha256 enc=$encoding
		check_fails "$encoding does not sign SHA-1" "$invalid" sign "$signer" $encoding sha1
		for file in sha3-256 sha512; do
			check_fails "$encoding does not sign 32 bytes as $file" "$invalid" \
				keyctl pkey_sign "$signer" 0 sha256 enc=$encoding hash=$file
		done
	done
	check_output "the wrong signatures are counted" $((before + 10)) counter rsa2048/refused_signature

	check_fails "a decrypting key does not sign" "$wrong_use" sign "$opener" pkcs1 sha256
	check_fails "nor does a public key" "$wrong_use" sign "$public" pss sha256
	check_fails "RSA has no enc=x962" "$unsupported" sign "$signer" x962 sha256
	check_fails "a curve has no enc=pss" "$unsupported" sign "$curve" pss sha256
}

test_decrypting() {
	local file before
	check "SHA-256 is OAEP's default" gives sha256 decrypt "$opener" good.oaep
	# The command takes no output for a failed write, so only the count below shows this one.
	decrypt "$opener" empty.oaep 2>/dev/null
	check_output "a message may begin with zeros" 000001 eval "decrypt $opener zeros.oaep | xxd -p"
	encrypt "$public" sha256 >first && encrypt "$public" sha256 >second
	check "each ciphertext has its own seed" differ first second
	check "a short message comes back" gives sha256 decrypt "$opener" first
	cat rsa2048.sha256.message sha1 | head -c 191 >long
	check_fails "one byte too many is refused" "Message too long" encrypt "$public" long

	before=$(counter rsa2048/refused_ciphertext)
	for file in bad-*.oaep rsa2048.sha384.oaep; do
		check_fails "$file has the one error" "$bad_message" decrypt "$opener" "$file"
	done
	check_output "they have the one counter" $((before + 9)) counter rsa2048/refused_ciphertext
	check_output "the key counts them, its refusal to sign, and four messages" "4 10" eval \
		"tell $opener usage | head -c 16 | xxd -p -c 8 | while read -r n; do echo \$((0x\$n)); done | xargs"

	check_fails "OAEP has no MD5" "$invalid" decrypt "$opener" good.oaep md5
	check_fails "a signing key does not decrypt" "$wrong_use" decrypt "$signer" good.oaep
	check_fails "nor does a public key" "$wrong_use" decrypt "$public" good.oaep
	check_fails "a curve has no enc=oaep" "$unsupported" decrypt "$curve" sha256
	for file in hpke ecdh; do
		check_fails "RSA has no enc=$file" "$unsupported" keyctl pkey_decrypt "$opener" 0 sha256 enc=$file
	done
}

test_oracles() {
	local option
	for option in "" enc=raw enc=pkcs1; do
		check_fails "no decrypting with '$option'" "$unsupported" \
			keyctl pkey_decrypt "$opener" 0 good.oaep $option
		check_fails "no encrypting with '$option'" "$unsupported" \
			keyctl pkey_encrypt "$opener" 0 sha256 $option
	done
	for option in "" enc=raw; do
		check_fails "no signing with '$option'" "$unsupported" keyctl pkey_sign "$signer" 0 sha256 $option
		check_fails "nor of a whole block" "$unsupported" keyctl pkey_sign "$signer" 0 good.oaep $option
	done
}

test_sealing() {
	local source logon key
	if ! kernel_has CRYPTO_CHACHA20POLY1305 || ! kernel_has ENCRYPTED_KEYS; then
		skip "sealed keys" "the kernel lacks CONFIG_CRYPTO_CHACHA20POLY1305 or CONFIG_ENCRYPTED_KEYS"
		return
	fi
	keyctl add user master "the master key of the tests, 32+" @u >/dev/null
	source=$(keyctl add encrypted source "new default user:master 32" @u)
	logon=$(with_options 1 "$source" wrapped sign rsa4096.p8 | keyctl padd logon ecc_neon:key @u)
	tell "$(add sealed indirect "$logon")" sealed >form
	check_equal "the sealed form holds n, e and PKCS#1" $((51 + 544 + $(wc -c <rsa4096.pkcs1) + 16)) \
		"$(wc -c <form)"
	check_lacks "with the private key hidden" "$(tail -c 32 rsa4096.pkcs1 | xxd -p -c 32)" \
		eval "xxd -p form | tr -d '\n'"

	logon=$(with_options 1 "$source" opening sign rsa4096 "$source" form | keyctl padd logon ecc_neon:form @u)
	tell "$(add resealed indirect "$logon")" sealed >again
	check "RSA-4096 opens, is sealed again, opens and signs" gives rsa4096.sha256.pkcs1 \
		sign "$(add opened opening sign rsa4096 "$source" again)" pkcs1 sha256
	refused "the form with another use" multibyte opening decrypt rsa4096 "$source" form
	refused "or another size" multibyte opening sign rsa2048 "$source" form

	key=$(add sealed with_options 1 "$source" named private decrypt rsa2048 rsa2048.pkcs1)
	tell "$key" sealed >form
	check "a decrypting key comes back" gives sha256 \
		decrypt "$(add opened opening decrypt rsa2048 "$source" form)" good.oaep
}

# What the kernel makes of RSA outside a container, and which drivers it has for it.
kernel_rsa() {
	local file key
	for file in rsa2048.crt rsa2048.p8 rsa2048.pkcs1 rsa2048.spki rsa2048.public three.p8; do
		if key=$(add foreign cat $file 2>&1); then
			echo "$file: $(grep "^$(printf %08x "$key")" /proc/keys | sed 's/.*foreign//')"
		else
			echo "$file: $key"
		fi
	done
	awk '$1 == "driver" && /rsa/ { print $3 }' /proc/crypto | sort
}

test_neighbours() {
	if kernel_has PKCS8_PRIVATE_KEY_PARSER && kernel_has CRYPTO_RSA; then
		modprobe pkcs8_key_parser
		check "a PKCS#8 parser that comes after ours gets a plain key" gives rsa2048.sha256.pkcs1 \
			sign "$(add plain cat rsa2048.p8)" pkcs1 sha256
		check_lacks "which is the kernel's own" ecc_neon grep 'plain:' /proc/keys
		rmmod pkcs8_key_parser
	else
		skip "the kernel's PKCS#8 parser gets a plain key" "this kernel has none for RSA"
	fi
	if ! kernel_has X509_CERTIFICATE_PARSER || ! kernel_has CRYPTO_RSA; then
		skip "the kernel's RSA verifies our signature" "this kernel has no RSA certificates"
		return
	fi
	check "the kernel's RSA verifies our signature" eval \
		"sign $signer pkcs1 sha512 >first && verify $(add certificate cat rsa2048.crt) pkcs1 sha512 first"
}

kernel_rsa >/dev/null
before=$(kernel_rsa)
check "ecc_neon loads" load_module
check_output "it changes nothing for plain RSA, and adds no driver" "$before" kernel_rsa
check_fails "our parser leaves PKCS#1 alone" "$bad_message" add plain cat rsa2048.pkcs1
check_fails "and SPKI" "$bad_message" add plain cat rsa2048.spki
[ "$BACKEND" != generic ] || check_output "backend=generic holds" generic counter rsa2048/backend

# shellcheck disable=SC2086 # lists of hashes
{
	others="sha1 sha224 sha384 sha512"
	test_size rsa4096 sha256 ${ECC_NEON_THOROUGH:+$others}
	test_size rsa3072 sha384 ${ECC_NEON_THOROUGH:+sha1 sha224 sha256 sha512}
	test_size rsa2048 sha256 $others
}
test_forms
test_bad_keys

signer=$(add signer wrapped sign rsa2048.p8)
opener=$(add opener wrapped decrypt rsa2048.p8)
public=$(add public wrapped default rsa2048.spki)
curve=$(add curve header generate sign nist-p256)
test_signing
test_decrypting
test_oracles
test_sealing
test_neighbours
check_says "the example of docs/keys.md runs" "Verified OK" sh -eu manual.sh

echo 1 >/sys/module/ecc_neon/curves/rsa2048/backend_times
check_says "sysfs times the back end in use" "^[a-z0-9]+ $(counter rsa2048/backend) [1-9][0-9]* 1\$" \
	counter rsa2048/backend_times
keyctl clear @u
