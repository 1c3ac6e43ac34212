# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Sealing, certificates, handles and rotation, with the largest key where it need not be made here.

afresh rsa
check "an RSA-4096 key is sealed" kept load "$IN/rsa4096.der" --name gw --out recipes/gw.recipe
ready kept load "$IN/rsa2048.der" --name inbox --use decrypt --out recipes/inbox.recipe
ready en csr gw --subject /CN=gw --san gw.example --out gw.csr
gives "its request is OpenSSL's, byte for byte" gw.csr \
	openssl req -new -key "$IN/rsa4096.der" -subj /CN=gw -addext subjectAltName=DNS:gw.example
issue 90 <gw.csr >gw.crt
check "its certificate is attached" en cert gw gw.crt
check_fails "but not to another key" 'certificate' en cert inbox gw.crt
ready en handle gw --out gw.pem
ready en handle inbox --out inbox.pem

forget
check "both are restored" en restore recipes
gives "and sign" "$IN/rsa4096.sig" en sign gw "$IN/message"
gives "and decrypt as before" "$IN/message" en decrypt inbox "$IN/rsa2048.oaep"
gives "with the certificate" gw.crt en cert gw
check_says "doctor matches the handle and the certificate" '^ok +certificate: .*matches the handle' \
	en doctor recipes --handle gw.pem --cert gw.crt
for trial in gw.pem:signs inbox.pem:decrypts; do
	check_says "and OpenSSL ${trial#*:} with a handle" "^ok +provider: OpenSSL ${trial#*:} with" \
		en doctor --openssl-conf /etc/ecc-neon/openssl.cnf --handle "${trial%:*}"
done
check_fails "another key's certificate does not match" 'for another key' en doctor --handle inbox.pem --cert gw.crt
check_fails "a handle is not loaded" 'is a handle' en load gw.pem --name none

check_says "rotation makes a key outside the kernel, and says so" 'outside the kernel' \
	en rotate start gw --type rsa2048 --out next.csr
issue 90 <next.csr >next.crt
ready en rotate switch gw --cert next.crt
forget
ready en restore recipes
check "the new key is restored" signs gw next.crt
check "and so is the old" signs gw.old gw.crt
check "until it is retired" en rotate retire gw

ready kept provision curve --out recipes/curve.recipe
ready en rotate start curve --type rsa2048
check "a provisioned key's RSA successor is sealed" grep -q '^sealed:' recipes/curve.next.recipe

check_says "genkey says so too" 'outside the kernel' en genkey fresh --type rsa2048 --use decrypt
echo hello | en encrypt fresh >hello.oaep
check_output "and its key decrypts" hello en decrypt fresh hello.oaep
