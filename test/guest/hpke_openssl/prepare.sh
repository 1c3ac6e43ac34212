# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=sh
#
# Build the peer against OpenSSL 3.5, and have it seal messages for the guest.
set -eu

root=$("$HARNESS" sysroot x86_64 --suite trixie)
lib=$root/usr/lib/x86_64-linux-gnu
cc --sysroot="$root" -L"$lib" -O2 -Wall -Werror -Wl,-rpath,"$lib" -Wl,--disable-new-dtags \
	-Wl,--dynamic-linker="$lib/ld-linux-x86-64.so.2" -o peer \
	"$TOP/test/guest/hpke_openssl/peer.c" -lcrypto

# OpenSSL does not seal an empty message.
for curve in nist-p256 nist-p384 nist-p521 curve25519 curve448; do
	for length in 1 100 4096; do
		sealed=$(./peer seal $curve $length)
		echo "$curve $length $sealed"
	done
done > cases
