# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# OpenSSL 3.5 on the host, as the other end of ML-KEM and HPKE.

trixie=$("$HARNESS" sysroot x86_64 --suite trixie)
trixie_lib=$trixie/usr/lib/x86_64-linux-gnu

openssl_3_5() {
	"$trixie_lib/ld-linux-x86-64.so.2" --library-path "$trixie_lib" "$trixie/usr/bin/openssl" "$@"
}

# Make ./peer.
build_peer() {
	cc --sysroot="$trixie" -L"$trixie_lib" -O2 -Wall -Werror -Wl,-rpath,"$trixie_lib" \
		-Wl,--disable-new-dtags -Wl,--dynamic-linker="$trixie_lib/ld-linux-x86-64.so.2" -o peer \
		"$TOP/test/guest/hpke_openssl/peer.c" -lcrypto
}

# kem_pair NAME: make NAME.key and NAME.pub, of the type that OpenSSL calls so.
kem_pair() {
	case $1 in
	P-*) openssl_3_5 genpkey -algorithm EC -pkeyopt "group:$1" -out "$1.key" ;;
	*) openssl_3_5 genpkey -algorithm "$1" -out "$1.key" ;;
	esac && openssl_3_5 pkey -in "$1.key" -pubout -out "$1.pub"
}

# Those of our KEMs that it has.
# shellcheck disable=SC2034 # for the caller
openssl_kems="ML-KEM-768 ML-KEM-1024 P-256 P-384 P-521 X25519 X448"

# recovers KEY ENCAPSULATION SECRET
recovers() { openssl_3_5 pkeyutl -decap -inkey "$1" -in "$2" -secret /dev/stdout | cmp - "$3"; }
