# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
# shellcheck disable=SC2154 # tls.sh sets $v

. ./guest.sh
. ./tls.sh
. ./container.sh

MODULE=$(sed -n 's/^module: //p' /usr/share/p11-kit/modules/ecc-neon.module)

# check_ordinary WHEN: the module serves none of this.
check_ordinary() {
	use_openssl 3.0
	check_tls "$1, TLS 1.2 works on Brainpool" none \
		lenient bp256 "$IN/bp256.key" lenient -tls1_2 -groups brainpoolP256r1
	check_tls "and on secp256k1" none \
		lenient secp256k1 "$IN/secp256k1.key" lenient -tls1_2 -groups secp256k1
	check_fails "$v: Brainpool is a fallback" 'fallback = error' \
		strict genpkey -algorithm EC -pkeyopt group:brainpoolP256r1
	check_silent "$v: Ed25519 is none" strict genpkey -algorithm ED25519 -out new.key
	check_tls "and works in TLS" none \
		strict ed25519 "$IN/ed25519.key" strict -tls1_3 -groups ffdhe2048
	use_openssl 3.5
	check_tls "$1, TLS 1.3 works on Brainpool" none \
		lenient bp256 "$IN/bp256.key" lenient -tls1_3 -groups brainpoolP256r1tls13 \
		-sigalgs ecdsa_brainpoolP256r1tls13_sha256:rsa_pkcs1_sha256
}

modprobe af_alg
load_module
modprobe ecc_neon_afalg
check "the module makes a key on its added curve" add added header generate sign secp256k1
adopt server

check_ordinary "with the families left out"
check_says "$v: the log names the curve" 'does not serve this curve \(brainpool-p256\)' cat tls.log
check_tls "a handle works beside that key" nist-p256=4 \
	strict server server.pem ossl -tls1_3 -groups P-256
check_fails "$v: whose URI is refused" "'added'" strict pkey -in ecc-neon:added
token-test "$MODULE" lean server || fail "the token's test runs to its end"

forget_keys
unload_modules
# There are no counters now.
read_counters() { :; }
check_ordinary "with no module"
