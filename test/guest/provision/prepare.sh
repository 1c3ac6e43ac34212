# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Sources whose contents are known, and the examples of the manual.
set -eu

for length in 31 32 33; do
	python3 -B "$TOP/test/keys/provision.py" blob $length >$length.blob
done
"$TOP/test/examples.sh" docs/keys.md >manual.sh
openssl ecparam -name prime256v1 -genkey -noout -outform DER -out key.der
echo message | tee message | openssl dgst -sha256 -binary >digest
