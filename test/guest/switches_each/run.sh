# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Each build switch takes away its own family, and nothing else.

. ./container.sh
cd "$IN" || exit

drivers() { awk '$1 == "driver" && /-ecc-neon/ { print $3 }' /proc/crypto | sort; }

load_module || exit
drivers >all
unload_modules

# without FAMILY PATTERN: load that build, which lacks the drivers that match.
without() {
	unload_modules
	check "$1: the module loads" insmod "$1/ecc_neon.ko"
	wait_for_selftests
	[ "$2" = '^$' ] || check "$1: the whole build has such drivers" grep -Eq "$2" all
	check_output "$1: just they are gone" "$(grep -Ev "$2" all)" drivers
	check "$1: selftest passes" ecc-neon selftest
}

without BINARY 'nist-[kb]|sect'
without BRAINPOOL brainpool
without M221 m221
without X448 curve448
without ED25519 ed25519
without RSA '^$'
check_fails "RSA: its types are unknown" "No such file" add gone header generate sign rsa2048
without MLKEM 'ml-?kem'
check_fails "MLKEM: its types are unknown" "No such file" add gone header generate derive ml-kem-768
without MQV ecmqv
without HPKE hpke
check_fails "HPKE: no key of ML-KEM decrypts" "not supported" add gone header generate decrypt ml-kem-768
key=$(add kem header generate derive mlkem768-x25519)
keyctl pkey_encrypt "$key" 0 /dev/null enc=kem >made
head -c 1120 made >enc
check_output "HPKE: but they encapsulate and decapsulate" "$(tail -c 32 made | xxd -p)" \
	eval "keyctl pkey_decrypt $key 0 enc enc=kem | xxd -p"
keyctl clear @u
without SEAL '^$'
check_fails "SEAL: no key is sealed" "not supported" \
	add gone with_options 1 1 header generate sign nist-p256
check_fails "SEAL: or opened" "not supported" add gone opening sign nist-p256 1 all
without SOCKETS '^$'
check_output "SOCKETS: there is one module" SOCKETS/ecc_neon.ko ls SOCKETS/*
without SMALL_PRIMES 'p192|p224'

modprobe af_alg
check "its sockets load" insmod SMALL_PRIMES/ecc_neon_afalg.ko
sed 's/^log = .*/log = stderr/' /etc/ecc-neon/openssl.cnf >logging.cnf
OPENSSL_CONF=logging.cnf openssl pkeyutl -derive -inkey p224.pem -peerkey p224.pub \
	-out secret 2>log
check "the provider leaves a missing curve to OpenSSL" cmp secret p224.secret
check "and blames the curve, not the module" grep 'does not serve this curve (nist-p224)' log
