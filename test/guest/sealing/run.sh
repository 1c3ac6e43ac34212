# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Keys sealed under a source.

. ./container.sh
cd "$IN" || exit

changed="Invalid or incomplete multibyte"
denied="Operation not permitted"
invalid="Invalid argument"

load_source() { keyctl add encrypted "source$1" "load $(cat "$1.blob")" @u; }
sealed() { keyctl pkey_decrypt "$1" 0 /dev/null enc=sealed; }
describe() { keyctl pkey_decrypt "$1" 0 /dev/null enc=info | xxd -p -c 256; }
reopened() { describe "$(add reopened opening "$@")"; }
hex() { xxd -p -c 256 "$@"; }
differ() { [ -s "$1" ] && [ -s "$2" ] && ! cmp -s "$1" "$2"; }

# refused WHAT ERROR COMMAND...
refused() {
	local what="$1" error="$2"
	shift 2
	check_fails "$what is refused" "$error" add bad "$@"
}

test_import() {
	local logon key
	logon=$(with_options 1 "$source" wrapped sign key.sec1 | keyctl padd logon ecc_neon:key @u)
	key=$(add imported indirect "$logon")
	sealed "$key" | tee "$OUT/imported.sealed" >form
	check_says "the query gives the form's length" "^max_dec_size=$(wc -c <form)$" \
		keyctl pkey_query "$key" 0 enc=sealed
	check_lacks "the private key is not in it" "$(hex -s 7 -l 32 key.sec1)" hex form
	check_output "it is the same at each call" "$(hex form)" eval "sealed $key | hex"
	sealed "$(add twin indirect "$logon")" >twin.form
	check "and another each time that the key is added" differ form twin.form

	keyctl pkey_sign "$(add reopened opening sign nist-p256 "$source" form)" 0 digest enc=x962 >sig
	check "an imported key opens, and OpenSSL verifies its signature" \
		openssl pkeyutl -verify -pubin -keyform DER -inkey key.spki -in digest -sigfile sig
	check_output "the default use counts as its name" "$(describe "$key")" \
		reopened default nist-p256 "$source" form
}

# round_trip USE CURVE
round_trip() {
	local key
	key=$(add generated with_options 1 "$source" header generate "$1" "$2")
	sealed "$key" >generated.form
	check_output "$2, $1: a generated key comes back" "$(describe "$key")" \
		reopened "$1" "$2" "$source" generated.form
}

test_types() {
	local path
	round_trip sign nist-p521
	round_trip sign nist-k233
	round_trip derive brainpool-p512
	round_trip decrypt curve25519
	round_trip sign ed25519
	round_trip decrypt mlkem1024-p384
	for path in ${ECC_NEON_THOROUGH:+/sys/module/ecc_neon/curves/*}; do
		case ${path##*/} in
		ed25519 | rsa*) ;;
		*) round_trip derive "${path##*/}" ;;
		esac
	done
	xxd -r -p answer.hex >answer
	check_says "the known answer opens" "$(hex -s 51 -l 65 answer)$" \
		reopened sign nist-p256 "$source" answer
}

# Print what the kernel says of each form, and how often in a row.
verdicts() {
	local file
	for file; do
		cat before "$file" | keyctl padd asymmetric bad @u 2>&1 || :
	done | uniq -c | sed 's/^ *//; s/add_key: //'
}

test_damage() {
	local byte at=0 flips='' cuts=''
	opening sign nist-p256 "$source" /dev/null >before
	for byte in $(xxd -p -c 1 form); do
		head -c $at form >cut$at
		{ cat cut$at && bytes $((0x$byte ^ 1 << at % 8)) && tail -c +$((at + 2)) form; } >flip$at
		flips="$flips flip$at" cuts="$cuts cut$at" at=$((at + 1))
	done
	# shellcheck disable=SC2086 # lists of files
	{
		check_output "each changed byte is refused, and the cause is named" \
			"$(printf '1 Protocol not supported\n163 %s or wide character' "$changed")" \
			verdicts $flips
		check_output "and each cut" "164 $invalid" verdicts $cuts
	}
	cat form digest >longer
	refused "a form with bytes after it" "$invalid" opening sign nist-p256 "$source" longer
	refused "another use" "$changed" opening derive nist-p256 "$source" form
	for curve in nist-p224 nist-p521 curve25519 ed25519; do
		refused "another curve, $curve," "$changed" opening sign $curve "$source" form
	done
	refused "another source" "Key was rejected" opening sign nist-p256 "$own" form
}

# Here $own is the source of someone who wants to take a key away.
test_theft() {
	local key logon
	key=$(add plain wrapped sign key.sec1)
	check_fails "a key that was not sealed has no sealed form" "$denied" sealed "$key"
	hex "$OUT/imported.sealed" >expected
	be32 "$own" >argument
	check_output "naming a source in the call changes nothing" "$(cat expected)" eval \
		"keyctl pkey_decrypt $(keyctl search @u asymmetric imported) 0 argument enc=sealed | hex"
	with_options 1 "$own" wrapped sign key.sec1 >request
	keyctl setperm "$key" 0x3f3f0000
	check_fails "a key cannot be updated" "not supported" eval "keyctl pupdate $key <request"

	refused "sealing a provisioned key under another source" "$denied" \
		with_options 1 "$own" provisioning sign nist-p256 "$source" gateway
	refused "or a sealed one" "$denied" with_options 1 "$own" opening sign nist-p256 "$source" form
	logon=$(wrapped sign key.sec1 | keyctl padd logon ecc_neon:plain @u)
	refused "or the key in a logon key" "$invalid" with_options 1 "$own" indirect "$logon"
	refused "or one that has options already" "$invalid" \
		with_options 1 "$own" with_options 0 0 opening sign nist-p256 "$source" form

	key=$(add opened opening sign nist-p256 "$source" form)
	check_fails "opening a key does not seal it" "$denied" sealed "$key"
	sealed "$(add resealed with_options 1 "$source" opening sign nist-p256 "$source" form)" >again
	check_output "it can be sealed again under its own source" "$(describe "$key")" \
		reopened sign nist-p256 "$source" again
	check "and so can a provisioned key" sealed \
		"$(add derived with_options 1 "$source" provisioning sign nist-p256 "$source" gateway)"

	opening sign nist-p256 "$source" form >request
	check_fails "a user who may not search the source cannot open" "Permission denied" \
		as-nobody "keyctl padd asymmetric own @u <request"
	with_options 1 "$source" header generate sign nist-p256 >request
	check_fails "nor seal" "Permission denied" as-nobody "keyctl padd asymmetric own @u <request"
}

test_options() {
	set -- header generate sign nist-p256
	refused "an unknown option" "Protocol not supported" with_options 4 0 "$@"
	refused "a source without sealing" "$invalid" with_options 0 "$source" "$@"
	refused "sealing without a source" "Required key not available" with_options 1 0 "$@"
	refused "a source of 31 bytes" "No data available" with_options 1 "$(load_source 31)" "$@"
	refused "a user key as the source" "Wrong medium type" with_options 1 "$master" "$@"
	refused "sealing a public key" "$invalid" with_options 1 "$source" wrapped sign key.spki
	refused "a key file with no container" "$invalid" with_options 1 "$source" cat key.sec1
	refused "options for nothing" "$invalid" with_options 1 "$source" true
}

check "ecc_neon loads" load_module
master=$(keyctl add user master "the master key of the tests, 32+" @u)
source=$(load_source 32)
own=$(load_source 33)

if kernel_has CRYPTO_CHACHA20POLY1305; then
	test_import
	test_types
	test_damage
	test_theft
	test_options
	check "the examples of docs/sealing.md run" env source="$source" sh -eu manual.sh
else
	refused "with no cipher, sealing" "Package not installed" \
		with_options 1 "$source" header generate sign nist-p256
	skip "sealed keys" "the kernel lacks CONFIG_CRYPTO_CHACHA20POLY1305"
fi
keyctl clear @u
