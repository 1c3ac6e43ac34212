# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# A P-256 key pair and a signature from OpenSSL, in hex.

hex() { od -An -v -tx1 | tr -d ' \n'; }

openssl genpkey -algorithm EC -pkeyopt group:P-256 -out key.pem
openssl ec -in key.pem -outform DER | tail -c +8 | head -c 32 | hex >private
openssl pkey -in key.pem -pubout -out public.pem
openssl pkey -in key.pem -pubout -outform DER | tail -c 64 | hex >public
openssl pkeyutl -derive -inkey key.pem -peerkey public.pem | hex >secret
openssl dgst -sha256 -binary key.pem | hex >digest
openssl dgst -sha256 -sign key.pem key.pem | hex >signature
