# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Keys on every curve, then other forms of the P-256 key, and keys that are not ours.
set -eu

sh "$TOP/test/keys/make.sh"

ec() { openssl ec -inform DER -in nist-p256.p8 -outform DER "$@" 2>/dev/null; }
pkcs8() { openssl genpkey -quiet "$@" | openssl pkcs8 -topk8 -nocrypt -outform DER; }

ec -no_public -out bare.sec1
ec -conv_form compressed -out compressed.sec1
ec -conv_form hybrid -out hybrid.sec1
ec -conv_form compressed -pubout -out compressed.spki
ec -param_enc explicit -out explicit.sec1
openssl ec -inform DER -in nist-k233.p8 -outform DER -conv_form compressed \
	-out compressed-k233.sec1 2>/dev/null
{ head -c -64 nist-p256.sec1 && tail -c 64 nist-p256.peer; } >mismatched.sec1
{ head -c -32 nist-p256.spki && cat digest; } >off-curve.spki

pkcs8 -algorithm EC -pkeyopt group:brainpoolP256t1 >twisted.p8
pkcs8 -algorithm ED448 >ed448.p8
pkcs8 -algorithm RSA >rsa.p8
openssl req -x509 -subj /CN=rsa -key rsa.p8 -keyform DER -outform DER -out rsa.crt
openssl pkeyutl -sign -keyform DER -inkey rsa.p8 -pkeyopt digest:sha256 -in digest -out rsa.sig
openssl req -x509 -subj /CN=ec -key nist-p256.p8 -keyform DER -outform DER -out nist-p256.crt
openssl req -x509 -subj /CN=ed -key ed25519.p8 -keyform DER -outform DER -out ed25519.crt
openssl pkey -inform DER -in ed448.p8 -pubout -outform DER -out ed448.spki
openssl pkcs8 -topk8 -inform DER -in ed25519.p8 -passout pass:x -outform DER -out encrypted.p8
