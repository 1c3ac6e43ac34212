# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/pkcs11/host.sh
. "$TOP/test/pkcs11/host.sh"

prepare_programs GnuTLS OpenSSH "OpenSSL with libp11" OpenSC Ed25519 RSA
for name in server-rsa inbox; do
	openssl genpkey -quiet -algorithm RSA -out $name.key
done
openssl req -x509 -config /dev/null -key server-rsa.key -subj /CN=www.example -days 30 \
	-CA root.crt -CAkey root.key -out www.crt
echo hello | openssl pkeyutl -encrypt -inkey inbox.key -pkeyopt rsa_padding_mode:oaep \
	-pkeyopt rsa_oaep_md:sha256 -out sealed
