# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Fill the current directory from OpenSSL. For each curve, all in DER:
#
#   .p8 .sec1 .spki   one key pair (no .sec1 on a Montgomery curve)
#   .peer .secret     another public key, and the secret shared with it
#   .sig              a signature of the file "digest"
#
# ed25519 has a .p8, a .spki and a .sig, for which that file is the message.
set -eu

echo message | openssl dgst -sha256 -binary >digest

"$TOP/test/keys/curves.sh" | while read -r curve name; do
	case $name in
	X*) set -- -algorithm "$name" ;;
	*) set -- -algorithm EC -pkeyopt "group:$name" ;;
	esac
	openssl genpkey "$@" | openssl pkcs8 -topk8 -nocrypt -outform DER -out "$curve.p8"
	openssl genpkey "$@" | openssl pkey -pubout -outform DER -out "$curve.peer"
	openssl pkey -inform DER -in "$curve.p8" -pubout -outform DER -out "$curve.spki"
	openssl pkeyutl -derive -keyform DER -inkey "$curve.p8" -peerform DER \
		-peerkey "$curve.peer" -out "$curve.secret"
	[ "$2" = EC ] || continue
	openssl ec -inform DER -in "$curve.p8" -outform DER -out "$curve.sec1" 2>/dev/null
	openssl pkeyutl -sign -keyform DER -inkey "$curve.p8" -in digest -out "$curve.sig"
done

openssl genpkey -algorithm ED25519 -outform DER -out ed25519.p8
openssl pkey -inform DER -in ed25519.p8 -pubout -outform DER -out ed25519.spki
openssl pkeyutl -sign -rawin -keyform DER -inkey ed25519.p8 -in digest -out ed25519.sig
