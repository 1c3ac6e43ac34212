# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Build the peer against OpenSSL 3.5, and have it seal messages for the guest.
set -eu

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"
# shellcheck source=test/command/openssl-3.5.sh
. "$TOP/test/command/openssl-3.5.sh"
build_peer

# OpenSSL does not seal an empty message.
for curve in nist-p256 nist-p384 nist-p521 curve25519 curve448; do
	for length in 1 100 4096; do
		sealed=$(./peer seal $curve $length)
		echo "$curve $length $sealed"
	done
done > cases

# Each KDF with each AEAD, and each curve; then the limits, and no message.
# OpenSSL takes up to 1024 bytes of info, and 66 of context.
long() { head -c "$1" /dev/urandom | od -An -v -tx1 | tr -d ' \n'; }
while read -r curve length options; do
	# shellcheck disable=SC2086 # the words are the arguments
	sealed=$(./peer seal "$curve" "$length" $options)
	echo "$curve $length $options $sealed"
done > option-cases <<CASES
nist-p256 20 1 1 7637 - - 32
nist-p384 21 1 2 - 00ff00 - 1
nist-p521 22 1 3 00 00 00 33
curve25519 23 2 1 7637 0a 6374 48
curve448 24 2 2 - - - 49
nist-p256 25 2 3 ff 7637 - 16
nist-p384 26 3 1 7637 - 00 64
curve25519 27 3 2 - 7637 6374 65
curve448 28 3 3 7637 7637 7637 32
nist-p521 4096 3 3 $(long 1024) $(long 4096) $(long 66) 4096
curve25519 0 1 65535 7637 - 6374 32
nist-p256 0 3 1 7637 - - 100
CASES

for name in $openssl_kems; do
	kem_pair "$name"
	openssl_3_5 pkeyutl -encap -pubin -inkey "$name.pub" -out "$name.enc" -secret "$name.secret"
	echo "$name"
done > kems
