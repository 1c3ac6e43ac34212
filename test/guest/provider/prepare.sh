# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. "$TOP/test/guest/provider/host.sh"

new_rsa_root
new_key server.key P-384
new_key plain.key P-256
new_key brainpool.key brainpoolP256r1
new_key static.key P-256
for name in server plain brainpool; do
	certify $name localhost root
done

[ -n "${ECC_NEON_THOROUGH-}" ] || exit 0

# OpenSSL 3.5 with the libc that it needs, and a provider built against it.
sysroot=$("$HARNESS" sysroot "$ARCH" --suite trixie)
libs=$sysroot/usr/lib/$($CC -print-multiarch)
build_tools "$ARCH-3.5" "$CC --sysroot=$sysroot -L$libs" "$TOP/build/provider/$ARCH-3.5/ecc_neon.so"
mkdir -p 3.5
cp "$TOP/build/provider/$ARCH-3.5/ecc_neon.so" "$sysroot/usr/bin/openssl" 3.5
cp "$libs"/ld-linux*.so.? 3.5/ld.so
for name in c crypto ssl keyutils z zstd; do
	cp "$libs/lib$name".so.? 3.5
done
