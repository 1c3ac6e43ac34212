# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh
#
# A certificate and a signature from OpenSSL, for the kernel's own key code.
set -eu

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
	-keyout key.pem -outform DER -out cert.der 2>/dev/null
echo message | openssl dgst -sha256 -binary > digest
echo another | openssl dgst -sha256 -binary > other
openssl pkeyutl -sign -inkey key.pem -in digest -out signature
