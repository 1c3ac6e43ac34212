# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# csr and cert.

afresh certificates
request() { en csr "$@" | openssl req -verify -noout -text -nameopt utf8,sep_comma_plus 2>&1; }
for curve in P-384:SHA384 P-521:SHA512 K-233:SHA256 bp256:SHA256 bp512:SHA512; do
	ready en genkey other --curve "${curve%:*}" --force
	request other --subject /CN=a >text
	check_says "a request on ${curve%:*} verifies" 'verify OK' cat text
	check_says "with ${curve#*:}" "ecdsa-with-${curve#*:}" cat text
done
ready en genkey other --curve ed25519 --force
request other --subject /CN=a >text
check_says "a request on Ed25519 verifies" 'verify OK' cat text
check_says "with no hash" 'Signature Algorithm: ED25519' cat text
ready kept genkey gw --keyring web --group svc --out recipes/gw.recipe
request gw --subject '/O=Tür \/ Tor+Co/CN=gw' --san gw.example,192.0.2.1 --san URI:urn:gw:7 >text
check_says "the subject stays text" 'Subject: O=Tür / Tor\+Co,CN=gw$' cat text
check_says "alternative names" 'DNS:gw.example, IP Address:192.0.2.1, URI:urn:gw:7$' cat text
check_fails "no subject" 'subject is missing' en csr gw
check_fails "a subject in another form" 'is not a subject' en csr gw --subject CN=gw,O=x
check_fails "an unknown attribute" 'is no attribute' en csr gw --subject /Colour=red
check_fails "a country of three letters" "cannot be the subject's C" en csr gw --subject /C=DEU
check_fails "a bad address" 'not an alternative name' en csr gw --subject /CN=a --san IP:300.1.1.1
ready en genkey link --use derive
check_fails "a key for another use" 'must be signed.*to derive with' en csr link --subject /CN=a
ready en genkey x --curve X25519
check_fails "a curve that cannot sign" 'curve25519, which cannot sign' en csr x --subject /CN=a

en csr gw --subject /O=Maker/CN=gw --san gw.example --out gw.csr
issue 400 <gw.csr >gw.crt
cat gw.crt "$IN/ca.crt" >chain.pem
cp recipes/gw.recipe before
check_fails "no certificate yet" 'has no certificate' en cert gw
check_fails "another key's is refused" 'certificate of another key' en cert gw "$IN/ca.crt"
check_fails "and so is a request" 'is not a certificate' en cert gw gw.csr
head -c 900 chain.pem >cut.pem
check_fails "and a chain that is cut" 'damaged or cut short' en cert gw cut.pem
check "none of which changes the recipe" cmp before recipes/gw.recipe

cat "$IN/ca.crt" gw.crt gw.crt | sed 's/$/\r/' >reversed.pem
openssl crl2pkcs7 -nocrl -certfile reversed.pem -out chain.p7
grep -v -e --- chain.p7 >est-answer
for file in reversed.pem chain.p7 est-answer; do
	ready en cert gw --detach
	ready en cert gw $file
	check_output "$file is attached in order" "$(cat chain.pem)" en cert gw
done
forget
ready en restore recipes
check_output "it comes back with the key" "$(cat chain.pem)" en cert gw
check_output "for the key's group too" "$(cat chain.pem)" as 500 "ecc-neon cert gw 2>/dev/null"
expiry=$(openssl x509 -in gw.crt -noout -enddate -dateopt iso_8601 | sed 's/.*=//; s/ .*//')
check_says "list has the expiry and the subject" "^gw .* $expiry +CN=gw,O=Maker$" en list
check_says "a renewal has the same names" 'DNS:gw.example' request gw
check_says "doctor is content" "^ok +certificate: the certificate of 'gw'" en doctor recipes
issue 29 <gw.csr | en cert -q gw -
check_says "until a month before" '^warning +certificate: .* expires in 2[89] days' en doctor recipes
issue -1 <gw.csr | en cert gw - 2>/dev/null
check_fails "and fails after" 'has expired' en doctor recipes

openssl req -new -config /dev/null -key "$IN/key.key" -subj /CN=old | issue 400 >old.crt
openssl pkcs12 -export -inkey "$IN/key.key" -in old.crt -certfile "$IN/ca.crt" -passout pass: -out old.p12
check_says "a delivery's certificates are kept" 'and its certificate' kept load old.p12 --name old
ready kept load "$IN/key.key" --name old --force
forget
ready en restore old.recipe
check_output "through --force with the same key, and a restore" "$(cat old.crt "$IN/ca.crt")" en cert old
check_fails "load refuses another key's" 'another key' en load "$IN/key.key" -n y --cert gw.crt
ready en load "$IN/key.key" --name passing
check_says "a key with no recipe is warned of" 'only until the next reboot' en cert -q passing old.crt
ready en remove old passing
check_output "remove takes the certificates too" "keyring is empty" keyctl list @u
