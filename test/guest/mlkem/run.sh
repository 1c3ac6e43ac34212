# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# ML-KEM, its hybrids, enc=kem and enc=hpke-x through the stock keyctl command: against the
# published vectors, and the model on the host.

. ./container.sh
cd "$IN" || exit

wrong_use='Operation not permitted' invalid='Invalid argument' bad_message='Bad message'
unsupported='Operation not supported' rejected='Key was rejected' unknown='Protocol not supported'
too_long='Message too long'
post_quantum='ml-kem-768 ml-kem-1024 mlkem768-x25519 mlkem768-p256 mlkem1024-p384'
curves=/sys/module/ecc_neon/curves

counter() { cat "$curves/$1"; }
encrypt() { keyctl pkey_encrypt "$1" 0 "$3" "enc=$2"; }
decrypt() { keyctl pkey_decrypt "$1" 0 "$3" "enc=$2"; }
tell() { decrypt "$1" "$2" /dev/null; }
query() { keyctl pkey_query "$1" 0 ${2:+"enc=$2"} | cut -d = -f 2 | xargs; }
differ() { [ -s "$1" ] && [ -s "$2" ] && ! cmp -s "$1" "$2"; }
size() { wc -c <"$1"; }
unhex() { echo "$@" | xxd -r -p; }

# gives FILE COMMAND...
gives() { local file="$1" && shift && "$@" >result && cmp result "$file"; }

# named KIND USE TYPE FILE
named() { header "$1" "$2" "$3" && cat "$4"; }

# is KEY USE TYPE FILE: the key has that use, type and public half.
is() { named public "$2" "$3" "$4" >expected && gives expected tell "$1" info; }

# loads_as USE TYPE FILE COMMAND...
loads_as() {
	local use="$1" type="$2" file="$3" key
	shift 3
	key=$(add loaded "$@") && is "$key" "$use" "$type" "$file"
}

# refused WHAT ERROR COMMAND...
refused() {
	local what="$1" error="$2"
	shift 2
	check_fails "$what is refused" "$error" add bad "$@"
}

# flipped FILE OFFSET
flipped() {
	head -c "$2" "$1" && bytes $((0x$(xxd -p -s "$2" -l 1 "$1") ^ 1)) && tail -c +$(($2 + 2)) "$1"
}

# preamble FLAGS KDF AEAD INFO AAD CONTEXT EXPORT: a request's header, with those lengths.
preamble() { unhex "$(printf 01%02x%04x%04x%04x%04x%04x%04x "$@")"; }

# has_cipher NAME
has_cipher() {
	case $1 in
	gcm*-export | export-only) ;;
	gcm*) kernel_has CRYPTO_GCM ;;
	*) kernel_has CRYPTO_CHACHA20POLY1305 ;;
	esac
}

# round_trip SENDER RECIPIENT TYPE
round_trip() {
	local len
	len=$(size "$3/enc")
	encrypt "$1" kem /dev/null >made && head -c "$len" made >enc &&
		tail -c +$((len + 1)) made >secret && gives secret decrypt "$2" kem enc
}

test_kem() {
	local type="$1" own public file
	own=$(add own named private derive "$type" "$type/private")
	public=$(add public named public default "$type" "$type/public")
	check "$type: the public half is the model's" is "$own" derive "$type" "$type/public"
	check "$type: and so is the secret" gives "$type/secret" decrypt "$own" kem "$type/enc"
	check "$type: a public key encapsulates" round_trip "$public" "$own" "$type"
	cp made "$OUT/made.$type.kem"
	check "$type: and so does a private one" round_trip "$own" "$own" "$type"
	check "$type: each time anew" differ made "$OUT/made.$type.kem"

	head -c -1 "$type/enc" >short
	{ cat "$type/enc" && bytes 0; } >long
	for file in short long; do
		check_fails "$type: a $file encapsulation is refused" "$invalid" decrypt "$own" kem $file
	done
	for file in "$type"/bad-enc*; do
		[ ! -e "$file" ] || check_fails "$file is refused" "$bad_message" decrypt "$own" kem "$file"
	done
	for file in "$type"/bad-public*; do
		[ ! -e "$file" ] || refused "$file" "$invalid" named public default "$type" "$file"
	done
	[ ! -e "$type/weak-public" ] || check_fails "$type: nothing is sent to a point of small order" \
		"$invalid" encrypt "$(add weak named public default "$type" "$type/weak-public")" kem /dev/null
}

test_requests() {
	local type="$1" own public file name
	own=$(add own named private decrypt "$type" "$type/private")
	public=$(add public named public default "$type" "$type/public")
	for file in "$type"/*.open; do
		file=${file%.open} name=${file#*/}
		if ! has_cipher "$name"; then
			check_fails "$file: the kernel lacks the cipher" "Package not installed" \
				decrypt "$own" hpke-x "$file.open"
			continue
		fi
		check "$file: it opens as the model has it" gives "$file.opened" decrypt "$own" hpke-x "$file.open"
		encrypt "$public" hpke-x "$file.seal" >"$OUT/made.$type.$name"
	done
	has_cipher gcm || return 0
	tail -c +15 "$type/gcm-defaults.open" >plain
	check "$type: a header of zeros is enc=hpke" gives "$type/gcm-defaults.opened" decrypt "$own" hpke plain
	encrypt "$public" hpke "$type/secret" >plain
	check "$type: which also seals" gives "$type/secret" decrypt "$own" hpke plain
}

test_type() {
	local type="$1" own other level
	own=$(add own named private default "$type" "$type/private")
	check "$type: the default use is derive" is "$own" derive "$type" "$type/public"
	check "$type: a changed encapsulation gives the secret of implicit rejection" \
		gives "$type/altered-secret" decrypt "$own" kem "$type/altered"

	other=$(add other header generate default "$type")
	check "$type: a generated key works" round_trip "$other" "$other" "$type"
	tell "$other" info >first
	tell "$(add other header generate default "$type")" info >second
	check "$type: and the next is another" differ first second

	check "$type: a coefficient of q - 1 is taken" \
		loads_as default "$type" "$type/largest" named public default "$type" "$type/largest"
	refused "$type: one of q" "$invalid" named public default "$type" "$type/unreduced"
	head -c -1 "$type/public" >short
	refused "$type: a short public key" "$invalid" named public default "$type" short
	head -c -1 "$type/private" >short
	refused "$type: a short seed" "$invalid" named private default "$type" short
	refused "$type: a key to sign with" "$unsupported" header generate sign "$type"

	level=$(counter "$type/backend")
	check "$type: its back end counts the operations" test "$(counter "$type/served_$level")" -gt 5
	case $ARCH-$BACKEND in
	arm*-auto | arm*-simd) check_equal "$type: that is NEON" simd "$level" ;;
	*) check_equal "$type: that is the portable one" generic "$level" ;;
	esac
	echo 1 >"$curves/$type/backend_times"
	check_says "$type: and it can be timed" " $level [0-9]+ 1$" counter "$type/backend_times"
}

test_files() {
	local type="$1" file
	for file in "$type/p8-seed" "$type/p8-both" "$type/p8-public"; do
		check "$file loads" loads_as derive "$type" "$type/public" wrapped default "$file"
	done
	check "$type: a plain one too" loads_as derive "$type" "$type/public" cat "$type/p8-both"
	check "$type: SPKI loads" loads_as default "$type" "$type/public" cat "$type/spki"
	check "$type: and is written" gives "$type/spki" tell "$(add own wrapped decrypt "$type/p8-seed")" spki
	refused "$type: a file with no seed" "No data available" wrapped default "$type/p8-expanded"
	for file in "$type"/rejected-*; do
		refused "$file" "$rejected" wrapped default "$file"
	done
	for file in "$type"/invalid-*; do
		refused "$file" "$invalid" wrapped default "$file"
	done
	refused "$type: a file under another type's name" "$invalid" \
		named der default mlkem768-x25519 "$type/p8-seed"
}

test_uses() {
	local type=mlkem768-p256 deriver opener public key before
	deriver=$(add deriver named private derive $type $type/private)
	opener=$(add opener named private decrypt $type $type/private)
	public=$(add public named public default $type $type/public)

	check_fails "a key that decrypts gives no bare secret" "$wrong_use" decrypt "$opener" kem $type/enc
	check_fails "nor does a public one" "$wrong_use" decrypt "$public" kem $type/enc
	check_fails "nor one that signs" "$wrong_use" \
		decrypt "$(add signer named private sign nist-p256 nist-p256/private)" kem nist-p256/enc
	check "but any of them encapsulates" round_trip "$opener" "$deriver" $type
	for key in "$deriver" "$public"; do
		check_fails "only a key that decrypts opens a request" "$wrong_use" \
			decrypt "$key" hpke-x $type/export-only.open
	done
	check_fails "a hybrid's curve does no ECDH" "$unsupported" decrypt "$deriver" ecdh nist-p256/public
	check_fails "a hybrid has no SPKI" "$unsupported" tell "$deriver" spki
	key=$(add signer header generate sign nist-p224)
	check_fails "a curve with no KEM has no enc=kem" "$unsupported" encrypt "$key" kem /dev/null
	check_fails "and no enc=hpke-x" "$unsupported" encrypt "$key" hpke-x $type/export-only.seal

	check_output "the query for enc=kem" "768 0 0 1185 1185 y y n n" query "$deriver" kem
	check_output "for another use" "768 0 0 1185 1185 y n n n" query "$opener" kem
	check_output "for enc=hpke-x" "768 0 0 17567 17567 y y n n" query "$opener" hpke-x

	before=$(counter $type/refused_ciphertext)
	decrypt "$deriver" kem $type/bad-enc 2>/dev/null
	check_output "a bad point counts as a bad ciphertext" $((before + 1)) counter $type/refused_ciphertext
	check_output "the key counts one use and two refusals, and no encapsulation" \
		"$(printf %016x%016x%08x 1 2 0)" eval "tell $deriver usage | xxd -p"
}

# bad_request WHAT ERROR COMMAND...: what the command prints can be neither sealed nor opened.
bad_request() {
	local what="$1" error="$2"
	shift 2
	"$@" >request
	check_fails "$what is not sealed" "$error" encrypt "$own" hpke-x request
	check_fails "or opened" "$error" decrypt "$own" hpke-x request
}

# padded LENGTH PREAMBLE...
padded() { local len="$1" && shift && preamble "$@" && head -c "$len" /dev/zero; }

test_bad_requests() {
	local type=mlkem768-x25519 own good at
	own=$(add own named private decrypt $type $type/private)
	bad_request "an empty request" "$invalid" true
	bad_request "a cut header" "$invalid" head -c 13 $type/gcm-defaults.seal
	bad_request "another version" "$unknown" bytes 2
	bad_request "an unknown flag" "$unknown" preamble 2 0 0 0 0 0 0
	bad_request "an unknown KDF" "$unknown" preamble 0 4 0 0 0 0 0
	bad_request "an unknown AEAD" "$unknown" preamble 0 0 4 0 0 0 0
	bad_request "a string that is cut" "$invalid" padded 5 0 0 0 2 2 2 1
	bad_request "too much info" "$too_long" padded 4097 0 0 0 4097 0 0 0
	bad_request "too much aad" "$too_long" padded 4097 0 0 0 0 4097 0 0
	bad_request "too much context" "$too_long" padded 4097 0 0 0 0 0 4097 1
	bad_request "too long an export" "$too_long" preamble 0 0 0 0 0 0 4097
	bad_request "a message with no AEAD" "$invalid" preamble 0 0 65535 0 0 0 1
	bad_request "neither message nor export" "$invalid" preamble 1 0 0 0 0 0 0
	bad_request "aad with no message" "$invalid" padded 1 1 0 0 0 1 0 1
	bad_request "a context with no export" "$invalid" padded 1 0 0 0 0 0 1 0

	padded 4097 0 0 0 0 0 0 0 >request
	check_fails "too long a message is not sealed" "$too_long" encrypt "$own" hpke-x request
	padded 1 1 0 0 0 0 0 1 >request
	check_fails "nor one where there is to be none" "$invalid" encrypt "$own" hpke-x request
	{ cat $type/export-only.open && bytes 0; } >request
	check_fails "nothing may follow an encapsulation that only exports" "$bad_message" \
		decrypt "$own" hpke-x request
	head -c -1 $type/export-only.open >request
	check_fails "and it may not be cut" "$bad_message" decrypt "$own" hpke-x request

	has_cipher gcm || return 0
	good=$type/gcm128-sha512.open
	for at in kdf:3 info:14 aad:18 ML-KEM:28 point:1116 text:1148 tag:$(($(size $good) - 1)); do
		flipped $good "${at#*:}" >request
		check_fails "a changed ${at%:*} does not open" "$bad_message" decrypt "$own" hpke-x request
	done
}

sealed() { tell "$(add sealed with_options 1 "$source" "$@")" sealed; }

test_keeping() {
	local type source key
	if ! kernel_has ENCRYPTED_KEYS || ! has_cipher chacha; then
		skip "provisioned and sealed keys" "the kernel lacks encrypted keys or ChaCha20-Poly1305"
		return
	fi
	head -c 32 /dev/urandom | keyctl padd user master @u >/dev/null
	source=$(keyctl add encrypted source "new default user:master 32" @u)
	for type in $post_quantum; do
		sealed named private derive "$type" "$type/private" >form
		check "$type: a sealed key comes back" gives "$type/secret" \
			decrypt "$(add opened opening derive "$type" "$source" form)" kem "$type/enc"
		refused "$type: for another use it" "Invalid or incomplete" opening decrypt "$type" "$source" form

		key=$(add first provisioning derive "$type" "$source" gateway)
		check "$type: a key that is provisioned again has the same secrets" \
			round_trip "$key" "$(add second provisioning default "$type" "$source" gateway)" "$type"
	done
	sealed wrapped derive ml-kem-768/p8-both >form
	check_output "of a file with both forms, only the seed is sealed" $((51 + 1184 + 64 + 16)) size form
}

# value NAME: that field of $line, in hex.
value() { echo "$line" | tr ' ' '\n' | sed -n "s/^$1=//p"; }

# both_forms TYPE: PKCS#8 with the seed and the dk of $line.
both_forms() {
	local arc=02 len=2400
	[ "$1" = ml-kem-768 ] || arc=03 len=3168
	header der default ""
	unhex "$(printf '3082%04x 020100 300b06096086480165030404%s 0482%04x 3082%04x 0440%s 0482%04x' \
		$((len + 94)) $arc $((len + 74)) $((len + 70)) "$(value seed)" $len)" "$(value dk)"
}

test_keygen_vectors() {
	local type line n=0
	grep '^ml-kem' "$1" >lines || fail "$1 has cases"
	while read -r type line; do
		value ek | xxd -r -p >ek.bin
		check "$type: NIST's seed $((n += 1)) gives its ek and dk" loads_as derive "$type" ek.bin both_forms "$type"
	done <lines
}

test_hpke_vectors() {
	local type line info aad name key
	grep '^hpke mode=00' "$1" >lines || fail "$1 has cases"
	while read -r line; do
		case $(value kem) in
		0010) type=nist-p256 ;; 0011) type=nist-p384 ;; 0012) type=nist-p521 ;;
		0020) type=curve25519 ;; 0021) type=curve448 ;;
		0041) type=ml-kem-768 ;; 0042) type=ml-kem-1024 ;; 647a) type=mlkem768-x25519 ;;
		0050) type=mlkem768-p256 ;; 0051) type=mlkem1024-p384 ;;
		*) type=unknown ;;
		esac
		name="$type, KDF $(value kdf), AEAD $(value aead)"
		for key in skRm pkRm enc shared_secret pt; do
			value $key | xxd -r -p >$key.bin
		done
		key=$(add own named private derive $type skRm.bin)
		check "$name: the published public key" is "$key" derive $type pkRm.bin
		check "$name: its shared secret" gives shared_secret.bin decrypt "$key" kem enc.bin
		if ! has_cipher "$([ "$(value aead)" = 0003 ] && echo chacha || echo gcm)"; then
			skip "$name: its message" "the kernel lacks the cipher"
			continue
		fi
		info=$(value info) aad=$(value aad)
		preamble 0 "0x$(value kdf)" "0x$(value aead)" $((${#info} / 2)) $((${#aad} / 2)) 0 0 >request
		unhex "$info" "$aad" "$(value enc)" "$(value ct)" >>request
		check "$name: its message" gives pt.bin \
			decrypt "$(add own named private decrypt $type skRm.bin)" hpke-x request
	done <lines
}

# with_vectors FILE TEST
with_vectors() {
	if [ -r "$ECC_NEON_VECTORS/$1" ]; then
		"$2" "$ECC_NEON_VECTORS/$1"
	else
		skip "$1" "it is not in \$ECC_NEON_VECTORS"
	fi
}

check "ecc_neon loads" load_module
for type in $post_quantum curve25519 nist-p256 nist-p384; do
	test_kem "$type"
	test_requests "$type"
done
for type in $post_quantum; do
	test_type "$type"
done
test_files ml-kem-768
test_files ml-kem-1024
test_uses
test_bad_requests
test_keeping
with_vectors mlkem-keygen.txt test_keygen_vectors
with_vectors hpke.txt test_hpke_vectors
keyctl clear @u
