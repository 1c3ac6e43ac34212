# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
# shellcheck disable=SC2154 # tls.sh sets $v

. ./guest.sh
. ./tls.sh

PSS="-sigopt rsa_padding_mode:pss"

handles() { OPENSSL_CONF=$PWD/handles.cnf ossl "$@"; }

# rsa_test CONFIGURATION
rsa_test() {
	local program=rsa-test
	[ -z "$LOADER" ] || program="$LOADER $IN/3.5/rsa-test"
	mark_counters
	$program "$v, $1" "$1.cnf" || fail "$v, $1: rsa-test runs to its end"
	check_output "$v, $1: the module did the handles' private operations, and no others" \
		"rsa2048=18 rsa3072=2 rsa4096=2" served
}

# same_as_file KEY ARGUMENT...: the last option takes KEY, and then its file in plain OpenSSL.
same_as_file() {
	local key="$1"
	shift
	handles "$@" "$key" -out ours && ossl "$@" "$IN/rsa2048.key" -out theirs && cmp ours theirs
}

# issues OPTION...: print a certificate that plain OpenSSL has verified.
issues() {
	handles req -x509 -key rsa2048.pem -subj /CN=ca -out ca.crt "$@" &&
		ossl verify -check_ss_sig -CAfile ca.crt ca.crt && ossl x509 -in ca.crt -text
}

cms_signs() {
	handles cms -sign -binary -signer "$IN/rsa2048.crt" -inkey rsa2048.pem -in run.sh -out signed "$@" &&
		ossl cms -verify -binary -CAfile "$IN/root.crt" -in signed
}

# cms_opens NAME KEY OPTION...
cms_opens() {
	local name="$1" key="$2"
	shift 2
	handles cms -decrypt -in "$IN/$name.cms" -recip "$IN/inbox.crt" -inkey "$key" "$@"
}

# shellcheck disable=SC2086
check_command() {
	mark_counters
	check_output "$v: cms decrypts an OAEP message" hello cms_opens sha256 inbox.pem
	check_output "$v: in the module" rsa2048=1 served
	check "$v: a URI makes OpenSSL's own request" same_as_file ecc-neon:rsa2048 req -new -subj /CN=a -key
	check_says "$v: a certificate with PSS names the kernel's salt" 'Salt Length: (0x)?30' \
		issues -sha384 $PSS
	check_tls "TLS 1.3" rsa2048=1 handles rsa2048 rsa2048.pem ossl -tls1_3
	if [ -z "${ECC_NEON_THOROUGH-}" ]; then
		skip "$v: each use of the openssl command" "the long form runs it"
		return
	fi
	check_output "$v: cms decrypts with a URI, and OAEP's SHA-1" hello cms_opens sha1 ecc-neon:inbox
	check_fails "$v: but not v1.5" 'both are oracles' cms_opens pkcs1 inbox.pem -debug_decrypt
	check "$v: dgst signs" same_as_file rsa2048.pem dgst -sha512 -sign </dev/null
	check "$v: pkeyutl signs" same_as_file rsa2048.pem pkeyutl -sign -rawin -in run.sh -inkey
	check_fails "$v: but not without a hash" 'both are oracles' \
		handles pkeyutl -sign -inkey rsa2048.pem -in digest
	check_says "$v: a certificate with v1.5" sha256WithRSAEncryption issues
	check "$v: cms signs" cms_signs
	check "$v: with PSS too" cms_signs -keyopt rsa_padding_mode:pss
	check "$v: pkey writes the public half" same_as_file rsa2048.pem pkey -pubout -in
	check_says "$v: and prints the key's name" "in the kernel, as 'rsa2048'" \
		handles pkey -in rsa2048.pem -text -noout
	check_output "$v: rsa -traditional writes the handle" "$(cat rsa2048.pem)" \
		eval 'handles rsa -traditional -in rsa2048.pem 2>/dev/null'
	check_tls "TLS 1.2 with v1.5" rsa2048=1 handles rsa2048 ecc-neon:rsa2048 ossl -tls1_2 \
		-sigalgs rsa_pkcs1_sha256
	CLIENT_KEY=rsa2048.pem check_tls "a client of TLS 1.2, with PSS" rsa2048=1 \
		ossl rsa2048 "$IN/rsa2048.key" handles -tls1_2
	check_tls "ordinary keys in TLS, with the provider first" none first rsa2048 "$IN/rsa2048.key" \
		first -tls1_2 -cipher AES128-GCM-SHA256
}
first() { OPENSSL_CONF=$PWD/first.cnf ossl "$@"; }

load_module
for name in rsa2048 rsa3072 rsa4096; do
	adopt $name 2>/dev/null
done
ecc-neon load -q "$IN/inbox.key" --name inbox --use decrypt
ecc-neon handle inbox --out inbox.pem -q
head -c 32 run.sh >digest
cat /etc/ssl/openssl.cnf /usr/share/ecc-neon/handles.cnf >handles.cnf
printf '[provider_sect]\ndefault = default_sect\n' | cat handles.cnf - >first.cnf
make_conf all.cnf error none

for version in 3.0 3.5; do
	use_openssl $version
	for conf in handles all first; do
		if [ $version = 3.0 ] || [ $conf = all ] || [ -n "${ECC_NEON_THOROUGH-}" ]; then
			rsa_test $conf
		else
			skip "$v, $conf: rsa-test" "the long form runs it"
		fi
	done
	check_command
done
cp "$IN/rsa2048.key" server.key
cp "$IN/inbox.key" "$IN/inbox.crt" .
check_says "the manual's example runs" '^valve 7' env OPENSSL_CONF="$PWD/handles.cnf" sh -e "$IN/manual.sh"
forget_keys
