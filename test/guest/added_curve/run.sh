# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# A module that was built with FRP256v1 gives OpenSSL's answers on it.

# shellcheck source=test/keys/container.sh
. ./container.sh

hex() { xxd -p -c 256 "$@"; }
counter() { cat "/sys/module/ecc_neon/curves/$1"; }

cp "$IN"/* .
private=$(cat private)
unload_modules
check_says "a request for the curve would load the module" alias=crypto-ecdh-frp256v1 \
	strings ecc_neon.ko
check "the module loads" insmod ecc_neon.ko
wait_for_selftests
insmod "/lib/modules/$(uname -r)/ecc_neon_test.ko" || exit

check_output "public key" "$(cat own.public)" ecc-drive pubkey ecdh-frp256v1 "$private"
check_output "shared secret" "$(cat secret)" \
	ecc-drive derive ecdh-frp256v1 "$private" "$(cat peer.public)"
check "OpenSSL's signature verifies" \
	ecc-drive verify ecdsa-frp256v1 "04$(cat own.public)" "$(hex digest)" "$(hex theirs.sig)"
check_fails "but not under another key" 'rejected' \
	ecc-drive verify ecdsa-frp256v1 "04$(cat peer.public)" "$(hex digest)" "$(hex theirs.sig)"
check_output "it has ECMQV" ecmqv-frp256v1-ecc-neon ecc-drive driver ecmqv-frp256v1
check_output "it runs on Brainpool's back end" "$(counter brainpool-p256/backend)" \
	counter frp256v1/backend
check_lacks "which is not the portable one" generic counter frp256v1/backend

loaded=$(add loaded wrapped default sec1.der)
keyctl pkey_decrypt "$loaded" 0 /dev/null enc=spki >exported.der
check "a key file is known by the curve's identifier, and gives its SPKI" cmp exported.der spki.der
check "keyctl verifies with it" keyctl pkey_verify "$loaded" 0 digest theirs.sig enc=x962

key=
# shellcheck source=/dev/null
. ./use.sh
check_says "the page's commands make a key" 'device: ecc_neon frp256v1 sign' cat /proc/keys
point "$key" | xxd -r -p >"$OUT/point"
cp signature "$OUT"
keyctl clear @u
