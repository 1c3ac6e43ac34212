# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
# shellcheck disable=SC2154,SC2034 # tls.sh sets $v, and reads $CLIENT_KEY

. ./guest.sh
. ./tls.sh

# signs HOW KEY PUBLIC-KEY-FILE: plain OpenSSL accepts the signature.
signs() {
	"$1" dgst -sha256 -sign "$2" -out sig run.sh &&
		ossl dgst -sha256 -prverify "$3" -signature sig run.sh
}

check_handles() {
	# shellcheck disable=SC2086
	$LOADER /usr/bin/provider-test "$v" strict.cnf sample-v1.pem ||
		fail "$v: provider-test runs to its end"

	mark_counters
	check "$v: the version 1 sample signs" signs strict sample-v1.pem sample.key
	check_output "$v: the module made that signature" nist-p256=1 served
	check_output "$v: a handle is written back as it was" "$(cat sample.pem)" \
		strict pkey -in sample-v1.pem
	check "$v: a handle makes a request" strict req -new -key server.pem -subj /CN=a -out a.csr
	check_equal "$v: the request is sound, and bears the key" \
		"$(ossl pkey -in "$IN/server.key" -pubout)" \
		"$(ossl req -in a.csr -verify -noout -pubkey 2>&1 | grep -v 'verify OK')"
	check_fails "$v: a handle is no use without the provider" 'Could not (read|find) private key' \
		signs ossl sample.pem sample.key
	check_fails "$v: a missing key is named" "key 'gone': the key is missing" \
		signs strict gone.pem sample.key
	check_fails "$v: so is another key of the same name" "key 'swapped': .* not the one" \
		signs strict swapped.pem sample.key
	check_fails "$v: and a key with another use" "a key to derive with, and cannot sign" \
		signs lenient static.pem "$IN/static.key"
}

check_fallback() {
	check "$v: an ordinary key signs" signs lenient "$IN/plain.key" "$IN/plain.key"
	check_fails "$v: unless fallback is an error" 'fallback = error: .* not a handle' \
		signs strict "$IN/plain.key" "$IN/plain.key"
	check "$v: genpkey writes an ordinary key" strict genpkey -algorithm EC \
		-pkeyopt group:P-256 -aes-128-cbc -pass pass:word -out new.key
	check "$v: whose halves match" ossl pkey -in new.key -passin pass:word -check -noout
}

check_tls_handshakes() {
	local p256=nist-p256 p384=nist-p384 x25519=4

	# Two operations for the key exchange, a signature and a verification.
	check_tls "TLS 1.3 server" "$p256=2 $p384=2" \
		strict server server.pem ossl -tls1_3 -groups P-256
	CLIENT_KEY=server.pem
	check_tls "TLS 1.2 client" "curve25519=2 $p384=2" \
		ossl server "$IN/server.key" strict -tls1_2 -groups X25519:P-384
	CLIENT_KEY=
	[ -n "${ECC_NEON_THOROUGH-}" ] || return 0

	check_tls "TLS 1.2 server" "$p384=2 nist-p521=2" \
		strict server server.pem ossl -tls1_2 -groups P-521:P-384
	CLIENT_KEY=server.pem
	check_tls "TLS 1.3 client" "curve448=2 $p384=2" \
		ossl server "$IN/server.key" strict -tls1_3 -groups X448
	# A 3.5 client offers X25519 twice: alone, and with ML-KEM.
	[ "$v" = "OpenSSL 3.0" ] || x25519=5
	check_tls "TLS with the default groups, and a handle on each side" \
		"curve25519=$x25519 $p384=4" strict server server.pem strict
	CLIENT_KEY=
	check_tls "TLS with an ordinary key" "$p256=3" \
		lenient plain "$IN/plain.key" ossl -tls1_3 -groups P-256
	check_tls "TLS on a curve that the module lacks" none \
		lenient secp256k1 "$IN/secp256k1.key" ossl -tls1_2 -groups secp256k1:P-384
	check_equal "$v: each reason for those fallbacks is logged once" "1 1" \
		"$(grep -c 'falling back.*this curve' tls.log) $(grep -c 'not a handle' tls.log)"
}

check_ed25519() {
	check_tls "TLS 1.3 server with Ed25519" "curve25519=2 ed25519=2" \
		strict ed25519 ed25519.pem ossl -tls1_3 -groups X25519
	[ -n "${ECC_NEON_THOROUGH-}" ] || return 0

	CLIENT_KEY=ed25519.pem
	check_tls "TLS 1.2 client with Ed25519" "curve25519=2 ed25519=2" \
		ossl ed25519 "$IN/ed25519.key" strict -tls1_2 -groups X25519
	CLIENT_KEY=
	check_tls "an ordinary Ed25519 key is no fallback" "curve25519=2 ed25519=1" \
		strict ed25519 "$IN/ed25519.key" ossl -tls1_3 -groups X25519
	check "$v: genpkey writes an ordinary Ed25519 key" strict genpkey -algorithm ED25519 \
		-aes-128-cbc -pass pass:word -out new.key
	check "$v: whose halves match" ossl pkey -in new.key -passin pass:word -check -noout
}

# brainpool_tls13 KEY-BITS GROUP-BITS: the counters tell the two curves apart.
brainpool_tls13() {
	local name="bp$1" expected
	expected=$(tally "brainpool-p$1" "brainpool-p$1" "brainpool-p$2" "brainpool-p$2")
	set -- -tls1_3 -groups "brainpoolP$2r1tls13" \
		-sigalgs "ecdsa_brainpoolP$1r1tls13_sha$1:rsa_pkcs1_sha256"
	check_tls "TLS 1.3 server with $name, in $3" "$expected" strict "$name" "$name.pem" ossl "$@"
	[ -n "${ECC_NEON_THOROUGH-}" ] || return 0

	CLIENT_KEY=$name.pem
	check_tls "TLS 1.3 client with $name, in $3" "$expected" \
		ossl "$name" "$IN/$name.key" strict "$@"
	CLIENT_KEY=
}

check_brainpool() {
	check_tls "TLS 1.2 server with Brainpool" "brainpool-p256=2 brainpool-p384=2" \
		strict bp256 bp256.pem ossl -tls1_2 -groups brainpoolP384r1:brainpoolP256r1
	[ "$v" = "OpenSSL 3.5" ] || return 0
	brainpool_tls13 256 384
	brainpool_tls13 384 512
	brainpool_tls13 512 256
}

check_without_sockets() {
	check_tls "without ecc_neon_afalg, only the signature is the module's" nist-p384=1 \
		lenient server server.pem ossl -tls1_3 -groups P-256
	check_output "$v: that is logged once" 1 grep -c 'falling back.*not loaded' tls.log
	check_fails "$v: or is an error" 'fallback = error: ecc_neon_afalg is not loaded' \
		strict genpkey -algorithm X25519
	check_silent "$v: but not for Ed25519" strict genpkey -algorithm ED25519 -out new.key
}

check_openssl() {
	use_openssl "$@"
	check_without_sockets
	modprobe ecc_neon_afalg
	check_handles
	check_fallback
	check_tls_handshakes
	check_ed25519
	check_brainpool
	await rmmod ecc_neon_afalg
}

# Early, for the kernel checks the signature of a module with ours, and that would count.
modprobe af_alg
load_module
cp sample.key "$IN"
cp sample.key "$IN/gone.key"
cp sample.key "$IN/swapped.key"
for name in sample server gone swapped static ed25519 bp256 bp384 bp512; do
	adopt $name
done
ecc-neon load "$IN/static.key" --name static --use derive --force >/dev/null
ecc-neon remove gone
ecc-neon load "$IN/plain.key" --name swapped --force >/dev/null
# shellcheck disable=SC2016 # sed's last line
check_output "ecc-neon writes the version 1 sample" "$(sed -n '/^-----BEGIN/,$p' sample-v1.pem)" \
	sed -n '/^-----BEGIN/,$p' sample.pem
sed -i -n '/^-----BEGIN/,$p' sample.pem

check_openssl 3.0
if [ -e "$IN/3.5/ecc_neon.so" ]; then
	check_openssl 3.5 "$IN/3.5/ecc_neon.so"
else
	modprobe ecc_neon_afalg
	use_openssl 3.5
	brainpool_tls13 256 384
	await rmmod ecc_neon_afalg
	skip "$v: all else" "make test-ipsec runs it"
fi

make_conf typo.cnf never stderr
check_fails "a wrong setting is named, and allows no fallback" "fallback is 'never'" \
	env OPENSSL_CONF=typo.cnf openssl genpkey -algorithm X25519

modprobe ecc_neon_afalg
make_conf /tmp/nobody.cnf error stderr
# refused CALL ERRNO: make a key while a sandbox answers so.
refused() {
	OPENSSL_CONF=/tmp/nobody.cnf strace -o /dev/null -e "trace=$1" -e "inject=$1:error=$2" \
		openssl genpkey -algorithm X25519
}
check_fails "a filter on socket() is no missing capability" 'denies AF_ALG' refused socket EPERM
check_fails "a missing address family is no missing module" RestrictAddressFamilies \
	refused socket EAFNOSUPPORT
check_fails "and other trouble is named" 'Too many open files' refused accept4 EMFILE
check_fails "a user without CAP_NET_ADMIN is told so" 'needs CAP_NET_ADMIN' \
	as_user 65534 65534 env OPENSSL_CONF=/tmp/nobody.cnf openssl genpkey -algorithm X25519
cp sample.pem /tmp/nobody.pem
chmod 644 /tmp/nobody.pem
keyctl setperm "$(keyctl search @u asymmetric sample)" 0x3f3f0001
check_fails "a user who may only view a key is told so" 'may not use the key' \
	as_user 65534 65534 env OPENSSL_CONF=/tmp/nobody.cnf \
	openssl dgst -sign /tmp/nobody.pem /dev/null
forget_keys
