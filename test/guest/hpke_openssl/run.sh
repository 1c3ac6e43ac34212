# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Open what OpenSSL's HPKE sealed, and seal the same messages for check.sh: through the crypto
# API, and then with the command and its options. Last come the published cases.

check "ecc_neon loads" load_module
modprobe ecc_neon_test

check "OpenSSL has sealed messages" test -s "$IN/cases"
while read -r curve length key public message sealed; do
	check_output "$curve opens $length bytes from OpenSSL" "$message" \
		ecc-drive decrypt "hpke-$curve" "$key" "$sealed"
	ecc-drive encrypt "hpke-$curve" "$public" "$message" > "$OUT/$curve.$length"
done < "$IN/cases"

hex() { xxd -p "$@" | tr -d '\n'; }
unhex() { echo "${1#-}" | xxd -r -p; }
# add_raw TYPE USE HEX: as the key "own", with USE as the kernel numbers it.
add_raw() {
	keyctl clear @u &&
		{ printf ECCN && unhex "01020${2}00" && { printf %s "$1" && cat /dev/zero; } | head -c 24 &&
			unhex "$3"; } >container && keyctl padd asymmetric own @u <container >/dev/null
}
# options KDF AEAD INFO AAD CONTEXT: print them as the command takes them.
options() {
	echo "--kdf sha$((128 + 128 * $1))"
	case $2 in
	1) echo --aead aes-128-gcm ;;
	2) echo --aead aes-256-gcm ;;
	3) echo --aead chacha20-poly1305 ;;
	*) echo --aead export-only ;;
	esac
	shift 2
	for option in info aad context; do
		case $1 in
		-) ;;
		7637) echo "--$option v7" ;;
		*) echo "--$option-hex $1" ;;
		esac
		shift
	done
}
# results COMMAND...: its output, and then the secret that it exports, in hex.
results() { "$@" --export secret --force >result && echo "$(hex result) $(hex secret)"; }

while read -r curve length kdf aead info aad context size key _ message sealed secret; do
	what="$curve, KDF $kdf, AEAD $aead, $length bytes"
	add_raw "$curve" 3 "$key"
	unhex "$sealed" >text
	# shellcheck disable=SC2046 # the words are the arguments
	set -- $(options "$kdf" "$aead" "$info" "$aad" "$context") --export-length "$size"
	[ "$length" != 0 ] || set -- "$@" --no-message
	check_output "$what: opens and exports" "${message#-} $secret" results ecc-neon decrypt own text "$@"
	unhex "$message" | results ecc-neon encrypt own "$@" >"$OUT/$curve.$length.options"
done < "$IN/option-cases"

while read -r name; do
	ecc-neon load "$IN/$name.key" --name "$name" --use derive -q
	check_output "$name has OpenSSL's public half" "$(cat "$IN/$name.pub")" ecc-neon pubkey "$name"
	check_output "and decapsulates its secret" "$(xxd -p "$IN/$name.secret")" \
		sh -c "ecc-neon decapsulate $name $IN/$name.enc | xxd -p"
	ecc-neon encapsulate "$name" --secret "$OUT/$name.secret" --out "$OUT/$name.enc"
done < "$IN/kems"

# shellcheck source=test/command/hpke-vectors.sh
. ./hpke-vectors.sh
in_hex() { "$@" >result && hex result; }
if [ -f "$hpke_vectors" ]; then
	hpke_cases kdf aead info aad skRm enc shared_secret pt ct >published
	check "hpke.txt has cases" test -s published
	while read -r type kdf aead info aad key enc shared message sealed; do
		unhex "$enc$sealed" >text
		unhex "$enc" >capsule
		add_raw "$type" 3 "$key"
		# shellcheck disable=SC2046 # the words are the arguments
		check_output "hpke.txt: $type, KDF $kdf, AEAD $aead" "$message" \
			in_hex ecc-neon decrypt own text $(options "${kdf#000}" "${aead#000}" "$info" "$aad" -)
		add_raw "$type" 2 "$key"
		check_output "and its shared secret" "$shared" in_hex ecc-neon decapsulate own capsule
	done <published
else
	skip "the published cases" "hpke.txt is not in \$ECC_NEON_VECTORS"
fi
keyctl clear @u
