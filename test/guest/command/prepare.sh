# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"
"$TOP/test/command/forms.sh"

echo "valve 7: open" >message
openssl dgst -sha256 -sign key.pem -out gw.openssl message
for name in p521 k233 bp256 bp384 bp512; do
	openssl dgst -sha256 -sign $name.pem -out $name.openssl message
done
openssl genpkey -algorithm X25519 | openssl pkey -pubout -out peer25519.pub
openssl pkeyutl -derive -inkey other.pem -peerkey key.pub -out key.shared
openssl pkeyutl -derive -inkey x25519.pem -peerkey peer25519.pub -out x25519.shared
for bits in 256 384 512; do
	openssl genpkey -algorithm EC -pkeyopt group:brainpoolP${bits}r1 |
		openssl pkey -pubout -out bp$bits-peer.pub
	openssl pkeyutl -derive -inkey bp$bits.pem -peerkey bp$bits-peer.pub -out bp$bits.shared
done
chmod a+r message

for size in 0 1 65535; do
	head -c $size /dev/urandom >ed.$size
done
# The openssl command cannot sign an empty message.
python3 - <<'PYTHON'
import ctypes, ctypes.util, pathlib
lib = ctypes.CDLL(ctypes.util.find_library("crypto"))
lib.EVP_MD_CTX_new.restype = lib.EVP_PKEY_new_raw_private_key_ex.restype = ctypes.c_void_p
seed = pathlib.Path("ed25519.der").read_bytes()[-32:]
key = lib.EVP_PKEY_new_raw_private_key_ex(None, b"ED25519", None, seed, ctypes.c_size_t(32))
for size in 0, 1, 65535:
    ctx, sig = ctypes.c_void_p(lib.EVP_MD_CTX_new()), ctypes.create_string_buffer(64)
    assert lib.EVP_DigestSignInit(ctx, None, None, None, ctypes.c_void_p(key)) == 1
    assert lib.EVP_DigestSign(ctx, sig, ctypes.byref(ctypes.c_size_t(64)),
                              pathlib.Path(f"ed.{size}").read_bytes(), ctypes.c_size_t(size)) == 1
    pathlib.Path(f"ed.{size}.openssl").write_bytes(sig.raw)
PYTHON

# The command with no row but P-256's, so that its whole selftest is short too.
rows=$(sed '/^	{ "/ { /"nist-p256"/!d }' "$TOP/tools/lib/key/types.c")
objects=$(cd "$TOP/tools" && find ecc-neon lib -name '*.c' ! -name types.c | sed 's/c$/o/')
# shellcheck disable=SC2046,SC2086,SC2154 # the words are files, in install.sh's folder
printf '%s\n' "$rows" | (cd "$out/obj" && flock "$out.lock" $CC --sysroot="$SYSROOT" -I"$TOP" -pthread \
	-o "$ROOTFS/usr/bin/ecc-neon-lacking" $objects $(find core -name '*.o') -x c - -lcrypto -lkeyutils)
