#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Writes keys as people hold them into the current directory, and the list
# "forms": FILE|PASSWORD FILE|OUTCOME, where OUTCOME is =PUBLIC KEY FILE for a key
# that loads, or else a pattern that the refusal matches. "public-forms" has
# FILE|CURVE|OUTCOME for public keys.
set -eu

gives() { echo "$1|${3-}|=$2" >>"$list"; }
refused() { echo "$1|${3-}|$2" >>"$list"; }
quietly() { "$@" 2>log || { cat log >&2; exit 1; }; }
ossl() { quietly openssl "$@"; }
new() {
	name=$1
	shift
	ossl genpkey -algorithm "$@" -out "$name.pem"
	ossl pkey -in "$name.pem" -pubout -out "$name.pub"
}
utf16() { iconv -f UTF-8 -t "$1"; }
crlf() { sed 's/$/\r/' "$@"; }

: >forms
: >public-forms
new key EC -pkeyopt group:P-256
new other EC -pkeyopt group:P-256
new p521 EC -pkeyopt group:P-521
new k233 EC -pkeyopt group:K-233
new x25519 X25519
new x448 X448
new ed25519 ED25519
new ed448 ED448
for bits in 256 384 512; do
	new bp$bits EC -pkeyopt group:brainpoolP${bits}r1
done
new twisted EC -pkeyopt group:brainpoolP256t1
ossl req -x509 -key other.pem -subj /CN=authority -days 9000 -out ca.crt
ossl req -new -key key.pem -subj /CN=gateway -out key.csr
echo basicConstraints=CA:FALSE >leaf.ext
issue() { ossl x509 -req -in "$1" -CA ca.crt -CAkey other.pem -days "$3" -extfile leaf.ext -out "$2"; }
issue key.csr key.crt 9000
echo 'pass word' >password
echo 'password' >wrong-password
printf '\357\273\277pass word\r\n' >windows-password

list=forms
ossl ec -in key.pem -out sec1.pem
ossl ec -in key.pem -outform DER -out sec1.der
ossl pkcs8 -topk8 -nocrypt -in key.pem -outform DER -out pkcs8.der
{ ossl ecparam -name prime256v1; cat sec1.pem; } >after-parameters.pem
cat key.crt key.pem ca.crt >bundle.pem
{ echo 'The key of gateway 7, -----'; echo; cat key.pem; } >titled.pem
ossl pkcs12 -export -inkey key.pem -in key.crt -passout file:password -out key.p12
ossl pkcs12 -export -inkey key.pem -in key.crt -passout pass: -out open.p12
ossl pkcs12 -export -legacy -inkey key.pem -in key.crt -passout file:password -out rc2.p12
ossl pkcs12 -in key.p12 -nodes -passin file:password -out bag-attributes.pem
crlf key.pem >crlf.pem
{ printf '\357\273\277'; cat key.pem; } >bom.pem
crlf key.pem | utf16 UTF-16 >utf16.pem
utf16 UTF-16BE <key.pem >utf16be.pem
{ echo 'key: |'; sed 's/^/    /' key.pem; } >indented.yaml
sed 's/$/  /' key.pem >trailing-spaces.pem
printf %s "$(cat key.pem)" >no-newline.pem
sed 's/^/> /' key.pem >quoted.pem
printf '{"key": "%s"}\n' "$(sed 's/$/\\n/' key.pem | tr -d '\n')" >escaped.json
ossl ec -in key.pem -no_public -out no-public.pem
ossl ec -in key.pem -conv_form compressed -out compressed.pem
for file in key.pem sec1.pem sec1.der pkcs8.der after-parameters.pem bundle.pem titled.pem \
	bag-attributes.pem crlf.pem bom.pem utf16.pem utf16be.pem indented.yaml \
	trailing-spaces.pem no-newline.pem quoted.pem escaped.json no-public.pem compressed.pem \
	open.p12; do
	gives $file key.pub
done
for name in p521 k233 x25519 x448 ed25519 bp256 bp384 bp512; do
	gives $name.pem $name.pub
done

ossl pkcs8 -topk8 -in key.pem -passout file:password -out locked.pem
ossl pkcs8 -topk8 -in key.pem -passout file:password -outform DER -out locked.der
ossl ec -in key.pem -aes128 -passout file:password -out dek-info.pem
crlf dek-info.pem | sed 's/^/\t/' >dek-info-mailed.pem
for file in locked.pem locked.der dek-info.pem dek-info-mailed.pem key.p12 rc2.p12; do
	gives $file key.pub password
done
gives locked.pem key.pub windows-password
echo 'pass word ' >padded-password
refused locked.pem 'ended in white space' padded-password
for file in locked.pem dek-info.pem key.p12; do
	refused $file 'wrong password' wrong-password
done

bundle() { ossl pkcs12 -export -inkey key.pem -in key.crt -passout file:password "$@"; }
bundle -nomac -out no-mac.p12
bundle -keypbe NONE -out open-key.p12
bundle -certpbe NONE -nomaciter -noiter -out open-certs.p12
ossl pkcs8 -topk8 -in key.pem -scrypt -passout file:password -out scrypt.pem
ossl pkcs8 -topk8 -in key.pem -v1 PBE-SHA1-3DES -passout file:password -out 3des.pem
ossl pkcs8 -topk8 -in key.pem -v1 PBE-MD5-DES -provider legacy -provider default \
	-passout file:password -out des.pem
for file in no-mac.p12 open-key.p12 open-certs.p12 scrypt.pem 3des.pem des.pem; do
	gives $file key.pub password
done
refused no-mac.p12 'wrong password' wrong-password
# The openssl command takes the mark and the carriage return for part of the password.
ossl pkcs8 -topk8 -in key.pem -passout file:windows-password -out literal.pem
gives literal.pem key.pub windows-password
{ cat sec1.der; echo 'and then some'; } >trailing.der
cat pkcs8.der key.crt >der-then-pem
sed 's/ /\xc2\xa0/g' key.pem >nbsp.pem
tr '\n' '\r' <key.pem >cr.pem
grep -v -e --- key.pem >bare-base64
for file in trailing.der der-then-pem nbsp.pem cr.pem bare-base64; do
	gives $file key.pub
done

# second_version KEY PUBLIC: PKCS#8 with the public half, as in RFC 5958.
second_version() {
	printf '\060\121\002\001\001'
	ossl pkey -in "$1" -outform DER | tail -c 43
	printf '\201\041\000'
	ossl pkey -pubin -in "$2" -outform DER | tail -c 32
}
new x25519-other X25519
second_version x25519.pem x25519.pub >v2.der
second_version x25519.pem x25519-other.pub >v2-mismatched.der
{ echo '-----BEGIN PRIVATE KEY-----'; ossl base64 <v2.der; echo '-----END PRIVATE KEY-----'; } >v2.pem
gives v2.der x25519.pub
gives v2.pem x25519.pub
refused v2-mismatched.der 'halves .* do not match'

new ed25519-other ED25519
ossl pkey -in ed25519.pem -outform DER -out ed25519.der
second_version ed25519.pem ed25519.pub >ed25519-v2.der
second_version ed25519.pem ed25519-other.pub >ed25519-mismatched.der
sed "1a$(base64 -w 0 ed25519-v2.der)
2d" ed25519.pem >ed25519-v2.pem
# Rust's ring has written the public half with an explicit tag.
{ printf '\060\123' && head -c 48 ed25519-v2.der | tail -c 46 && printf '\241\043\003' &&
	tail -c 34 ed25519-v2.der; } >ed25519-ring.der
for file in ed25519.der ed25519-v2.der ed25519-v2.pem ed25519-ring.der; do
	gives $file ed25519.pub
done
refused ed25519-mismatched.der 'halves .* do not match'
ossl pkcs8 -topk8 -in ed25519.pem -passout file:password -out ed25519-locked.pem
gives ed25519-locked.pem ed25519.pub password
ossl ec -in bp384.pem -param_enc explicit -conv_form compressed -out bp384-explicit.pem
gives bp384-explicit.pem bp384.pub

ossl ec -in key.pem -param_enc explicit -out explicit.pem
ossl ec -in other.pem -outform DER -out other.der
{ head -c -64 sec1.der; tail -c 64 other.der; } >mismatched.der
cat key.pem other.pem >two-keys.pem
sed 3d key.pem >line-lost.pem
head -n 3 key.pem >cut.pem
: >empty
gives explicit.pem key.pub
refused ed448.pem 'an Ed448 key'
refused twisted.pem 'brainpoolP256t1, a curve that the module does not support'
refused mismatched.der 'halves .* do not match'
refused two-keys.pem 'more than one private key'
refused line-lost.pem damaged
refused cut.pem 'cut short'
refused key.crt 'certificate or a public key, but no private key'
refused empty 'is empty'
refused /dev/zero 'larger than 1 MiB'

list=public-forms
ossl pkey -in key.pem -pubout -outform DER -out spki.der
ossl ec -in key.pem -pubout -conv_form compressed -out compressed.pub
ossl x509 -in key.crt -outform DER -out crt.der
cat ca.crt key.crt >chain-reversed.pem
tail -c 65 spki.der >point
tail -c 64 spki.der >bare-point
od -An -tx1 point >point.hex
for file in key.pub spki.der compressed.pub key.crt crt.der key.csr chain-reversed.pem; do
	gives $file key.pub
done
for file in point bare-point point.hex; do
	gives $file key.pub prime256v1
done
ossl req -x509 -key ed25519.pem -subj /CN=edwards -days 9000 -out ed25519.crt
ossl pkey -in ed25519.pem -pubout -outform DER | tail -c 32 >ed25519.point
gives ed25519.crt ed25519.pub
gives ed25519.point ed25519.pub Ed25519
gives bp512.pub bp512.pub brainpoolP512r1
refused point 'ed25519 has 32 bytes\.' ed25519
refused x25519.pub 'on curve25519, not on ed25519' ed25519
refused bp256.pub 'on brainpool-p256, not on nist-p256' P-256
cat key.pub other.pub >two-keys.pub
refused two-keys.pub 'more than one public key'
refused point 'name its curve with --curve'
refused point 'nist-p384 has 97 bytes' P-384
refused p521.pub 'on nist-p521, not on nist-p256' ecp256
refused key.pem 'where a public key is wanted'

# shellcheck source=test/command/ssh-forms.sh
. "$(dirname "$0")/ssh-forms.sh"
# shellcheck source=test/command/rsa-forms.sh
. "$(dirname "$0")/rsa-forms.sh"

# For the tests of doctor and handle.
ossl req -new -key compressed.pem -subj /CN=gateway -out compressed.csr
issue compressed.csr compressed.crt 9000
issue key.csr expired.crt -1
rm log
