# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
set -eu

for length in 31 32 33; do
	python3 -B "$TOP/test/keys/provision.py" blob $length >$length.blob
done
openssl ecparam -name prime256v1 -genkey -noout -outform DER -out key.sec1
openssl pkey -inform DER -in key.sec1 -pubout -outform DER -out key.spki
echo message | openssl dgst -sha256 -binary >digest
"$TOP/test/examples.sh" docs/sealing.md >manual.sh
sed -n '/^...hex$/,$s/^\([0-9a-f]\+\)  .*/\1/p' "$TOP/docs/sealing.md" | tr -d '\n' >answer.hex
