# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
# shellcheck disable=SC2154 # guest.sh sets $module

. ./guest.sh
. ./strongswan.sh

tool() { pkcs11-tool --module "$module" "$@"; }

# signed_by NAME FILE
signed_by() { ecc-neon pubkey "$1" | openssl dgst -sha256 -verify /dev/stdin -signature "$2" message; }

gnutls_page() { printf 'GET / HTTP/1.0\r\n\r\n' | example GnuTLS; }

test_gnutls() {
	local version
	check_says "p11-kit lists the token" 'token: ecc-neon' p11-kit list-modules
	for version in tls1_3 tls1_2; do
		start_server -$version
		check_says "gnutls-cli authenticates, with $version" 'Subject: CN=gw.example' \
			signing gnutls_page
		stop_server
	done
	check "p11tool generates a key" p11tool --generate-privkey ecdsa --curve secp384r1 \
		--label by-gnutls --outfile /dev/null pkcs11:token=ecc-neon
	check "tests it" p11tool --test-sign 'pkcs11:token=ecc-neon;object=by-gnutls'
	check "and deletes it" p11tool --batch --delete 'pkcs11:token=ecc-neon;object=by-gnutls'
}

test_libp11() {
	check "OpenSSL signs through libp11" signing example "OpenSSL with libp11"
	check "with that key" signed_by gw message.sig
}

through_agent() {
	printf '#!/bin/sh\necho any\n' >pin && chmod +x pin &&
		SSH_ASKPASS=$PWD/pin SSH_ASKPASS_REQUIRE=force ssh-agent sh -c \
			"ssh-add -s $module && ssh server.example id"
}

test_ssh() {
	echo sshd:x:100:65534::/run/sshd:/bin/false >>/etc/passwd
	mkdir -p /run/sshd /tmp/.ssh
	ssh-keygen -q -t ed25519 -N '' -f host.key
	echo "server.example $(cat host.key.pub)" >/tmp/.ssh/known_hosts
	printf '%s\n' "BatchMode yes" "KexAlgorithms curve25519-sha256" >/tmp/.ssh/config
	chmod 600 /tmp/.ssh/config
	/usr/sbin/sshd -D -e -f /dev/null -h "$PWD/host.key" -o "AuthorizedKeysFile $PWD/gw.pub" \
		-o "StrictModes no" -o "LoginGraceTime 0" -o "ListenAddress 127.0.0.1" 2>sshd.log &
	await grep listening sshd.log
	check_fails "ssh is refused until its key is known" 'Permission denied' \
		sh -c "ssh -I $module server.example id || exit 1"
	check_says "ssh logs in through the module" '^uid=0' signing example OpenSSH
	check_says "and through OpenSSH's agent, which loads it" '^uid=0' signing through_agent
	ssh-keygen -D "$module" | grep ' www$' >gw.pub
	for scheme in rsa-sha2-256 rsa-sha2-512; do
		KEY=www check_says "ssh logs in with $scheme" '^uid=0' \
			signing ssh -I "$module" -o "PubkeyAcceptedAlgorithms $scheme" server.example id
	done
	kill $!
}

# derives CURVE ID
derives() {
	tool --keypairgen --key-type "EC:$1" --usage-derive --label "$1" --id "$2" &&
		openssl genpkey -algorithm EC -pkeyopt "group:$1" -out peer.key &&
		openssl pkey -in peer.key -pubout -outform DER -out peer.der &&
		tool --derive --mechanism ECDH1-DERIVE --id "$2" --input-file peer.der --output-file secret &&
		ecc-neon pubkey "$1" --out "$1.pub" &&
		openssl pkeyutl -derive -inkey peer.key -peerkey "$1.pub" | cmp - secret
}

writes_certificate() {
	ecc-neon csr device --subject /CN=device |
		openssl x509 -req -CA ca.pem -CAkey "$IN/root.key" -outform DER -out device.der &&
		tool --write-object device.der --type cert --id 01 --label device &&
		ecc-neon cert device | openssl x509 -outform DER | cmp - device.der
}

test_opensc() {
	check "pkcs11-tool generates a key, and signs" example OpenSC
	check "with that key" signed_by device device.sig
	check "it derives OpenSSL's secret" derives prime256v1 02
	check "it writes a certificate" writes_certificate
	check_lacks "it lists every object without a complaint" 'warning|error' tool --list-objects
	# Left to itself, this test makes its token key in a read-only session.
	check_says "its EC test passes" '^==> OK' tool --test-ec --session-rw --login --pin any --id 03 \
		--key-type EC:secp256r1
	check_lacks "and leaves no key behind" 'Just a label|^key-' ecc-neon list --names
	check_says "its fork test passes" 'Calling C_Initialize in forked child' tool --test-fork
	tool --test-threads ILGISLT0 --test-threads ILGISLT0 --test-threads ILGISLT0 \
		--use-locking --show-info >threads.log 2>&1 || fail "its thread test ends" "$(cat threads.log)"
	# Its threads share the buffer from which it prints the label.
	check_output "its three threads each read the token" 3 grep -c 'token flags.*token initialized' \
		threads.log
	# With an RSA key it asks for what the token refuses.
	ecc-neon remove -q www
	ecc-neon remove -q inbox
	check_says "and so does its general test" '^No errors' tool --test --login --pin any
}

# eddsa_by NAME MESSAGE FILE
eddsa_by() {
	ecc-neon pubkey "$1" >signer.pub &&
		openssl pkeyutl -verify -rawin -pubin -inkey signer.pub -in "$2" -sigfile "$3"
}

# GnuTLS certifies the key with its own signature, and then serves TLS with it.
serves_ed25519() {
	local key='pkcs11:token=ecc-neon;object=ed-gnutls' status
	printf 'cn = server.example\nsigning_key\n' >template
	certtool --generate-self-signed --load-privkey "$key" --template template --outfile ed.crt ||
		return
	gnutls-serv --http -p 4434 --x509keyfile "$key" --x509certfile ed.crt >serv.log 2>&1 &
	await grep 'IPv4.*done' serv.log
	printf 'GET / HTTP/1.0\r\n\r\n' | openssl s_client -connect 127.0.0.1:4434 -ign_eof \
		-CAfile ed.crt -check_ss_sig -verify_return_error
	status=$?
	kill $!
	return $status
}

test_ed25519() {
	check "p11tool generates an Ed25519 key" p11tool --generate-privkey ed25519 --label ed-gnutls \
		--outfile ed-gnutls.pub pkcs11:token=ecc-neon
	check_output "and writes its public half" "$(ecc-neon pubkey ed-gnutls)" cat ed-gnutls.pub
	check "tests it" p11tool --test-sign --hash SHA512 'pkcs11:token=ecc-neon;object=ed-gnutls'
	check_says "gnutls-serv uses it" 'Peer signature type: [Ee]d25519' serves_ed25519

	check "pkcs11-tool generates an Ed25519 key, and signs" example Ed25519
	check "with that key" eddsa_by edge message edge.sig
	check_output "it reads the public half" "$(ecc-neon pubkey edge)" \
		tool --read-object --type pubkey --id 04
	head -c 60000 /dev/urandom >long
	check "it signs a long message in parts" \
		tool --sign --id 04 --mechanism EDDSA --input-file long --output-file long.sig
	check "which OpenSSL verifies" eddsa_by edge long long.sig
	check_says "and so does the token" '^Signature is valid' \
		tool --verify --id 04 --mechanism EDDSA --input-file long --signature-file long.sig
}

rsa_page() {
	local key='pkcs11:token=ecc-neon;object=www'
	printf 'GET / HTTP/1.0\r\n\r\n' | gnutls-cli --x509cafile ca.pem --x509keyfile "$key" \
		--x509certfile "$key" -p 4433 server.example
}

# check_rsa_client VERSION SCHEME
check_rsa_client() {
	start_server "-$1" -client_sigalgs "$2"
	KEY=www check_says "gnutls-cli authenticates with $2, in $1" 'Subject: CN=www.example' \
		signing rsa_page
	stop_server
}

test_rsa() {
	cp "$IN/server-rsa.key" server.key
	cp "$IN/www.crt" "$IN/inbox.key" "$IN/sealed" .
	check_says "pkcs11-tool signs with PSS, and decrypts with OAEP" '^hello' example RSA
	check "OpenSSL verifies that signature" openssl dgst -sha256 -prverify server.key \
		-sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:digest -signature www.sig message
	check_fails "it is told why there is no v1.5 decryption" 'both are oracles' \
		tool --decrypt --id 08 --mechanism RSA-PKCS --input-file sealed
	check "p11tool tests an RSA key" p11tool --test-sign 'pkcs11:token=ecc-neon;object=www'
	check_rsa_client tls1_3 rsa_pss_rsae_sha256
	check_rsa_client tls1_2 rsa_pkcs1_sha384
	check "OpenSSL signs with it through libp11" openssl dgst -sha256 -engine pkcs11 -keyform engine \
		-sign 'pkcs11:token=ecc-neon;object=www' -out www.sig message
	check "with that key" signed_by www www.sig
}

test_brainpool() {
	check "pkcs11-tool generates a Brainpool key" \
		tool --keypairgen --key-type EC:brainpoolP256r1 --label meter --id 05
	check "signs" tool --sign --id 05 --mechanism ECDSA-SHA256 --signature-format openssl \
		--input-file message --output-file meter.sig
	check "with that key" signed_by meter meter.sig
	check "and derives OpenSSL's secret on that curve" derives brainpoolP256r1 06
}

test_strongswan() {
	local id
	id=$(ecc-neon pubkey gw --format der | tail -c 65 | sha1sum | head -c 40)
	make_network
	make_side gateway
	make_side peer
	add_identity peer server "$IN/server.key"
	add_connection token gw server ecp256
	printf 'secrets {\n token-gw {\n handle = %s\n pin = none\n }\n}\n' "$id" \
		>>/tmp/gateway/swanctl.conf
	start_charon gateway "plugins { pkcs11 { modules { ecc-neon { path = $module" "} } } }"
	start_charon peer
	check "strongSwan brings up a tunnel" signing on gateway --initiate --child token --timeout 300
	check "which carries a ping" tunnel_carries
	check "the peer saw the token's certificate and signature" \
		grep "authentication of 'gw.example' with ECDSA.* successful" /tmp/peer/log
	stop_charon gateway peer
	remove_network
}

test_gnutls
test_libp11
test_rsa
test_ssh
test_strongswan
test_ed25519
test_brainpool
test_opensc
keyctl clear @u
