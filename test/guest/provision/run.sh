# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Keys provisioned from an encrypted key.

. ./container.sh
cd "$IN" || exit

load_source() { keyctl add encrypted "source$1" "load $(cat "$1.blob")" @u; }
provisioned() { point "$(add identity provisioning "$@")"; }
hashed() { provisioned "$@" | xxd -r -p | sha256sum | cut -d " " -f 1; }

# another WHAT USE CURVE SOURCE LABEL
another() {
	local what="$1" key
	shift
	key=$(provisioned "$@")
	check "$what gives another key" test ${#key} = 130 -a "$key" != "$identity"
}

check "ecc_neon loads" load_module
master=$(keyctl add user master "the master key of the tests, 32+" @u)
source=$(load_source 32)

for path in /sys/module/ecc_neon/curves/*; do
	case ${path##*/} in
	nist-p256 | brainpool-p256 | nist-k233 | curve25519 | ed25519) ;;
	ml*) ;;
	rsa*) continue ;;
	*) [ -n "$ECC_NEON_THOROUGH" ] || continue ;;
	esac
	grep "^${path##*/} " "$SUITE/provisioned" >cases || fail "${path##*/} has a known answer"
	while read -r curve use answer; do
		case $curve in ml*) how=hashed ;; *) how=provisioned ;; esac
		check_output "$curve, $use: the known answer" "$answer" \
			$how "$use" "$curve" "$source" gateway
	done <cases
done

identity=$(provisioned sign nist-p256 "$source" gateway)
check_output "the default use counts as its name" "$identity" \
	provisioned default nist-p256 "$source" gateway
another "another label" sign nist-p256 "$source" gateway2
another "an empty label" sign nist-p256 "$source" ""
another "a label of 1024 bytes" sign nist-p256 "$source" "$(printf %01024d 0)"
another "a longer source" sign nist-p256 "$(load_source 33)" gateway

refused() {
	local what="$1" error="$2"
	shift 2
	check_fails "$what is refused" "$error" add bad provisioning sign nist-p256 "$@"
}
refused "a label of 1025 bytes" "Invalid argument" "$source" "$(printf %01025d 0)"
refused "a source of 31 bytes" "No data available" "$(load_source 31)" gateway
refused "a user key as the source" "Wrong medium type" "$master" gateway
refused "a source that does not exist" "Required key not available" 1 gateway
refused "a keyring's special number" "Required key not available" $((0xfffffffc)) gateway

provisioning sign nist-p256 "$source" gateway >request
provision="keyctl padd asymmetric own @u <request && keyctl clear @u"
check_fails "a user who may not search the source is refused" "Permission denied" \
	as-nobody "$provision"
keyctl setperm "$source" 0x3f010037
check_fails "every other permission together is not enough" "Permission denied" \
	as-nobody "$provision"
keyctl setperm "$source" 0x3f010008
check "search permission is" as-nobody "$provision"

key=$(add identity cat request)
keyctl pkey_decrypt "$key" 0 /dev/null enc=spki >public.der
check_fails "a use that the key does not have is refused" "Operation not permitted" \
	keyctl pkey_decrypt "$key" 0 public.der enc=ecdh
keyctl revoke "$source"
refused "a revoked source" "revoked" "$source" gateway
keyctl unlink "$source" @u >/dev/null
keyctl unlink "$master" @u >/dev/null
keyctl pkey_sign "$key" 0 digest enc=x962 >sig
check "the key outlives its source, and OpenSSL verifies its signature" \
	openssl pkeyutl -verify -pubin -keyform DER -inkey public.der -in digest -sigfile sig

keyctl clear @u
check "the examples of docs/keys.md run" sh -eu manual.sh
keyctl clear @u
