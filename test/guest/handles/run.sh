# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. ./guest.sh

SYSTEM_CONF=/etc/ssl/openssl.cnf
ODD_NAME='odd name?100%'
PORT=4533

ossl() {
	# shellcheck disable=SC2086
	$LOADER "$BIN/openssl" "$@"
}
without() { OPENSSL_CONF=$PWD/stock.cnf "$@"; }

# signs KEY ORIGINAL [COMMAND...]: OpenSSL without the provider accepts the signature.
signs() {
	local key="$1" original="$2"
	shift 2
	"$@" ossl dgst -sha256 -sign "$key" -out sig run.sh &&
		without ossl dgst -sha256 -prverify "$original" -signature sig run.sh >/dev/null
}

derives() {
	ossl pkeyutl -derive -inkey "$1" -peerkey "$IN/peer.pub" -out secret && cmp secret "$IN/shared"
}

# tls CERTIFICATE KEY: a server with those answers a client.
tls() {
	local status
	PORT=$((PORT + 1))
	ossl s_server -accept 127.0.0.1:$PORT -naccept 1 -www -cert "$1" -key "$2" >tls.log 2>&1 &
	await grep -q ":$(printf %04X $PORT) 00000000:0000 0A" /proc/net/tcp
	printf 'GET / HTTP/1.0\r\n\r\n' | ossl s_client -connect 127.0.0.1:$PORT -quiet \
		-CAfile "$IN/root.crt" -verify_return_error 2>>tls.log | grep -q '200 ok'
	status=$?
	nc 127.0.0.1 $PORT </dev/null >/dev/null 2>&1
	wait $!
	[ $status = 0 ] || cat tls.log
	return $status
}

check_uses() {
	check_silent "$v: a version 1 handle signs, and nothing is said" signs sample-v1.pem sample.key
	check "$v: pkeyutl -derive" derives p256.pem
	check_output "$v: cms -decrypt" hello \
		ossl cms -decrypt -in "$IN/message.cms" -recip "$IN/p256.crt" -inkey p256.pem
	check_output "$v: pkeyutl -decrypt" hello ossl pkeyutl -decrypt -inkey vault.pem -in sealed
	check_fails "$v: but not of what was cut short" 'ciphertext is not valid' \
		ossl pkeyutl -decrypt -inkey vault.pem -in short
	check_fails "$v: a key that signs does not derive" 'to sign with, and cannot derive' \
		derives www.pem
	check_fails "$v: a missing key is named" "key 'gone': the key is missing" \
		signs gone.pem sample.key
	check_output "$v: a Montgomery handle is written back as it was" "$(cat x25519.pem)" \
		ossl pkey -in x25519.pem
	for name in www x25519 ed25519; do
		check_output "$v: pkey -text prints the public half of $name" \
			"Private-Key: in the kernel, as '$name'
$(without ossl pkey -pubin -in "$IN/$name.pub" -text -noout)" ossl pkey -in $name.pem -text -noout
	done
}

# same_as_file KEY ARGUMENT...: the last option takes KEY, and then its file in plain OpenSSL.
same_as_file() {
	local key="$1"
	shift
	ossl "$@" "$key" -out ours && without ossl "$@" "$IN/ed25519.key" -out theirs && cmp ours theirs
}

issues() {
	ossl req -x509 -key ed25519.pem -subj /CN=ca -out ca.crt &&
		ossl x509 -req -in theirs -CA ca.crt -CAkey ecc-neon:ed25519 -out leaf.crt &&
		without ossl verify -check_ss_sig -CAfile ca.crt leaf.crt
}

cms_signs() {
	"$1" cms -sign -binary -md sha512 -signer "$IN/ed25519.crt" -inkey "$2" -in run.sh \
		-out signed.cms && without ossl cms -verify -binary -CAfile "$IN/root.crt" -in signed.cms
}
stock() { without ossl "$@"; }

# Its signatures have no random part, so they must be OpenSSL's own.
check_ed25519() {
	check "$v: pkeyutl -rawin signs with an Ed25519 handle" \
		same_as_file ed25519.pem pkeyutl -sign -rawin -in run.sh -inkey
	check "$v: and verifies" ossl pkeyutl -verify -rawin -in run.sh -inkey ed25519.pem -sigfile ours
	check "$v: its URI makes a request" same_as_file ecc-neon:ed25519 req -new -subj /CN=a -key
	check "$v: it signs certificates" issues
	check_output "$v: it is written back as it was" "$(cat ed25519.pem)" ossl pkey -in ed25519.pem
	check_fails "$v: a message that is too long gets the limit" 'at most 65535 bytes, not 65536' \
		ossl pkeyutl -sign -rawin -inkey ed25519.pem -in too-long
	check_fails "$v: Ed25519ph is refused by its name" 'has no Ed25519ph' \
		ossl pkeyutl -sign -rawin -inkey ed25519.pem -in run.sh -pkeyopt instance:Ed25519ph
	if cms_signs stock "$IN/ed25519.key" >/dev/null 2>&1; then
		check "$v: it signs in CMS" cms_signs ossl ed25519.pem
	else
		skip "$v: it signs in CMS" "this OpenSSL cannot with a file either"
	fi
}

check_uris() {
	check "$v: a URI derives" derives ecc-neon:p256
	check "$v: a URI takes escapes and a keyring" \
		signs 'ecc-neon:odd%20name%3f100%25?keyring=ring' sample.key
	check_output "$v: a URI is a public key where one is wanted" "$(cat "$IN/www.pub")" \
		ossl pkey -pubin -in ecc-neon:www
	check_output "$v: a URI has the key and its chain" "$(cat www.pem "$IN/www.chain")" \
		eval 'ossl storeutl ecc-neon:www | sed -n "/^-----BEGIN/,/^-----END/p"'
	check_fails "$v: a URI's missing key is named" "has no key 'gone'" ossl pkey -in ecc-neon:gone

	mark_counters
	check "$v: a TLS server needs no file" tls ecc-neon:www ecc-neon:www
	check_output "$v: and only its signature is the module's" nist-p256=1 served
	mark_counters
	check "$v: a TLS server uses an Ed25519 key" tls "$IN/ed25519.crt" ecc-neon:ed25519
	check_output "$v: with one signature from the module" ed25519=1 served
}

# check_openssl VERSION FOLDER [LOADER]
check_openssl() {
	v="OpenSSL $1" BIN=$2 LOADER=${3-}
	check_says "$v is the library in use" "Library: $v" ossl version
	# shellcheck disable=SC2086
	{
		$LOADER "$BIN/handle-test" "$v, handles only" $SYSTEM_CONF handles &&
			$LOADER "$BIN/handle-test" "$v, all work" all.cnf all
	} || fail "$v: handle-test runs to its end"
	if [ "$1" = 3.0 ] || [ -n "${ECC_NEON_THOROUGH-}" ]; then
		check_uses
		check_ed25519
		check_uris
	else
		check "$v: a TLS server takes a URI and a handle" tls ecc-neon:www www.pem
		skip "$v: each use of the openssl command" "the long form runs it"
	fi
	check "$v: programs start when the module has been removed" \
		eval "OPENSSL_CONF=removed.cnf ossl genpkey -algorithm X25519"
}

# traced CALLS COMMAND...: print those system calls.
traced() {
	local calls="$1"
	shift
	strace -f -o trace -e "trace=$calls" "$@" >/dev/null && cat trace
}

# The calls between the second line of input and its answer.
calls_to_sign() {
	: >answers
	# shellcheck disable=SC2094 # the second line waits for the first answer
	{ echo 1; await test -s answers; echo "$1"; } | strace -o trace signer www.pem >answers
	awk '/^write\(1/ && n { exit } n { print } /^read\(0, "'"$1"'/ { n = 1 }' trace |
		sed 's/,.*//' | uniq -c | xargs
}

# blocked ERRNO: sign while a sandbox answers so.
blocked() {
	echo 1 | strace -f -o /dev/null -e trace=keyctl,request_key \
		-e "inject=keyctl,request_key:error=$1" signer www.pem
}

check_system() {
	check_lacks "other work opens no socket, and calls no keyring" 'socket|keyctl|request_key' \
		traced socket,keyctl,request_key,exit_group \
		openssl req -x509 -newkey ec -pkeyopt group:P-256 -noenc -keyout new.key -subj /CN=a
	check_output "a failure is not logged" 0 eval \
		'echo 1 | strace -o trace signer gone.pem >/dev/null; grep -Ec "^(socket|write.2)" trace || :'
	check_output "a signature is one system call" "50 keyctl(KEYCTL_PKEY_SIGN" calls_to_sign 50
	check "the provider loads by its name" without ossl req -provider ecc_neon -provider default \
		-x509 -key www.pem -subj /CN=a -out by-name.crt
	check "TLS works with the provider listed first" eval "OPENSSL_CONF=first.cnf tls '$IN/www.crt' www.pem"

	check "the manual's Ed25519 example runs" sh -e "$IN/ed25519.sh"

	chmod 600 www.pem
	check_fails "OpenSSH refuses a handle" 'invalid format' ssh-keygen -y -f www.pem
	for uri in ecc-neon:a%00 ecc-neon:a%4 'ecc-neon:a?ring=b' \
		"ecc-neon:$(printf %0256d 0)"; do
		check_fails "$(printf %.20s "$uri") is no URI" 'is not ecc-neon:NAME' ossl pkey -in "$uri"
	done
	check_fails "a public key has no handle" 'is a public key' ecc-neon handle public
	ecc-neon genkey -q m221 --curve m221 --use derive 2>/dev/null
	check_fails "nor has a curve without an OID" 'on m221, and cannot' ecc-neon handle m221
	check_fails "a handle is no key to load" 'is a handle' ecc-neon load x25519.pem --name again

	check_fails "a sandbox is no missing key" 'a sandbox blocks' blocked EPERM
	check_fails "nor is a lack of memory" 'out of memory' blocked ENOMEM
}

check_doctor() {
	check_says "doctor reads the system's configuration" 'ok +provider: .* for handles only' \
		ecc-neon doctor
	check_says "doctor has OpenSSL sign" 'ok +provider: OpenSSL signs' \
		ecc-neon doctor --handle www.pem --cert "$IN/www.crt"
	check_says "with Ed25519 too" 'ok +provider: OpenSSL signs' ecc-neon doctor --handle ed25519.pem
	check_says "and derive" 'ok +provider: OpenSSL derives' ecc-neon doctor --handle x448.pem
	check_says "and decrypt" 'ok +provider: OpenSSL decrypts' ecc-neon doctor --handle vault.pem
	check_says "doctor sees a provider that is listed first" 'ordinary keys pass through it' \
		ecc-neon doctor --openssl-conf first.cnf
	check_fails "and one whose module is gone" 'its module is missing' \
		ecc-neon doctor --openssl-conf removed.cnf
}

# ask: have the daemon sign, and print its answer.
ask() {
	: >answers
	echo 1 >&3
	await test -s answers && cat answers
}

put_daemon_key() { ecc-neon load -q "$IN/www.key" --name daemon --keyring svc "$@"; }

# check_daemon WHAT ROOT OPTION...: it starts before its key is there, and outlives it.
check_daemon() {
	local what="$1" root="$2" serial
	shift 2
	keyctl session - signer daemon.pem "$root" 500 <requests >>answers 2>/dev/null &
	exec 3>requests
	check_says "$what: a daemon says that its key is missing" "key 'daemon': the key is missing" ask
	put_daemon_key "$@"
	check_output "$what: it finds the key when that comes" signed ask
	ecc-neon remove -q daemon --keyring svc
	put_daemon_key "$@"
	check_output "$what: and again, when it is restored" signed ask
	serial=$(keyctl search @u asymmetric daemon)
	keyctl timeout "$serial" 1
	sleep 2
	check_says "$what: it says when the key has expired" "'daemon' has expired" ask
	exec 3>&-
	wait $!
	keyctl unlink "$(keyctl search @u keyring svc)" @u >/dev/null
}

check_daemon_without_threads() {
	put_daemon_key --group 500
	keyctl session - signer daemon.pem jail 500 no-threads <requests >>answers 2>/dev/null &
	exec 3>requests
	check_output "a daemon that forbids itself threads signs in a chroot" signed ask
	ecc-neon remove -q daemon --keyring svc
	keyctl invalidate "$(keyctl search @u keyring svc)"
	put_daemon_key --group 500
	check_output "and finds its key again, in a new keyring" signed ask
	exec 3>&-
	wait $!
}

is_gone() { ! keyctl describe "$1"; }

check_replacing() {
	local serial
	echo stop | signer www.pem >answers &
	for _ in 1 2 3 4 5; do
		serial=$(keyctl search @u asymmetric www)
		ecc-neon load -q "$IN/www.key" --name www --force
		await is_gone "$serial"
	done
	touch stop
	wait $!
	check_output "replacing a key by itself fails no signature" signed cat answers
}

load_module
cp sample.key "$IN"
cp sample.key "$IN/gone.key"
for name in sample gone; do
	adopt $name 2>/dev/null
done
ecc-neon remove -q gone
ecc-neon load -q sample.key --name "$ODD_NAME" --keyring ring
ecc-neon load -q "$IN/www.pub" --name public --public
ecc-neon load -q "$IN/www.key" --name www --cert "$IN/www.chain"
ecc-neon load -q "$IN/vault.key" --name vault --use decrypt
ecc-neon load -q "$IN/ed25519.key" --name ed25519
for name in p256 p521 bp384 k233 x25519 x448; do
	ecc-neon load -q "$IN/$name.key" --name $name --use derive
done
put_daemon_key
for name in www vault p256 p521 bp384 k233 x25519 x448 ed25519 daemon; do
	ecc-neon handle $name --out $name.pem -q
done
ecc-neon remove -q daemon
echo hello | ecc-neon encrypt vault --out sealed -q
head -c -1 sealed >short
head -c 65536 /dev/zero >too-long

# As docs/provider.md has it.
cp $SYSTEM_CONF stock.cnf
sh -e "$IN/install.sh"
make_conf all.cnf allow none
sed 's|^module = .*|module = /nowhere/ecc_neon.so|' $SYSTEM_CONF >removed.cnf
printf '[provider_sect]\ndefault = default_sect\n' | cat $SYSTEM_CONF - >first.cnf

check_openssl 3.5 "$IN/3.5" "$IN/3.5/ld.so --library-path $IN/3.5"
check_openssl 3.0 /usr/bin
check_system
check_doctor
check_replacing

mkfifo requests
mkdir jail
check_daemon "in a chroot" jail --group 500
mount -o bind /dev/null /proc/keys
check_daemon "with /proc/keys masked" / --user 500
umount /proc/keys
check_daemon_without_threads

forget_keys
unload_modules
check_fails "a module that is not loaded is named" 'module is not loaded' eval 'echo 1 | signer www.pem'
cp stock.cnf $SYSTEM_CONF
