# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For the prepare.sh of each suite that uses the provider.

# build_tools NAME CC WORD...: run make in a build directory of that name.
build_tools() {
	local out="$TOP/build/provider/$1" cc="$2"
	shift 2
	mkdir -p "$out"
	flock "$out" make -s -C "$TOP" TOOLS_OUT="$out" CC="$cc" CFLAGS="-O2 -Werror" "$@"
}

# new_key FILE CURVE
new_key() { openssl genpkey -algorithm EC -pkeyopt "group:$2" -out "$1"; }

# new_rsa_key FILE BITS [OPTION...]
new_rsa_key() {
	local file="$1" bits="$2"
	shift 2
	openssl genpkey -quiet -algorithm RSA -pkeyopt "rsa_keygen_bits:$bits" -out "$file" "$@"
}

# certify NAME SUBJECT ISSUER [EXTENSION]: NAME.key gets NAME.crt.
certify() {
	openssl req -x509 -config /dev/null -key "$1.key" -subj "/CN=$2" -days 30 \
		-CA "$3.crt" -CAkey "$3.key" -addext "${4:-subjectAltName=DNS:$2}" -out "$1.crt"
}

# certify_root NAME [EXTENSION]
certify_root() {
	openssl req -x509 -config /dev/null -key "$1.key" -subj "/CN=$1" -days 30 \
		-addext "${2:-basicConstraints=critical,CA:TRUE}" -out "$1.crt"
}

# An RSA root, so that checking a chain moves none of the module's counters.
new_rsa_root() {
	new_rsa_key root.key 2048
	certify_root root
}

# Put OpenSSL 3.5 into 3.5/ with the libc that it needs, and set CC_3_5 to build for it.
stage_openssl_3_5() {
	local trixie libs name
	trixie=$("$HARNESS" sysroot "$ARCH" --suite trixie)
	libs=$trixie/usr/lib/$($CC -print-multiarch)
	# shellcheck disable=SC2034 # for the caller
	CC_3_5="$CC --sysroot=$trixie -L$libs"
	mkdir -p 3.5
	cp "$trixie/usr/bin/openssl" 3.5
	cp "$libs"/ld-linux*.so.? 3.5/ld.so
	for name in c crypto ssl keyutils z zstd; do
		cp "$libs/lib$name".so.? 3.5
	done
}

build_tools "$ARCH" "$CC --sysroot=$SYSROOT" install-tools DESTDIR="$ROOTFS" PREFIX=/usr
date +%s >now
