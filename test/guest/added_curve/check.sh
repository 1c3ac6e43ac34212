# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The signature that the page's commands made.

{
	openssl pkey -in "$IN/own.pem" -pubout -outform DER | head -c -65
	cat "$OUT/point"
} >"$OUT/public.der"
check "OpenSSL accepts the generated key's signature" openssl pkeyutl -verify -pubin -keyform DER \
	-inkey "$OUT/public.der" -in "$IN/digest" -sigfile "$OUT/signature"
