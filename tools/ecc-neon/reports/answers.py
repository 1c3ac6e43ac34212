#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Make the known answers of "ecc-neon selftest": ./answers.py > answers.c

Keys, shared secrets and signatures come from the openssl command. HPKE is put
together from RFC 9180, on its ECDH and libcrypto's AES-GCM. OpenSSL lacks M-221,
which is computed here with whole numbers. Each run draws new keys.

ML-KEM needs the openssl command of 3.5. The hybrids are put together from
draft-ietf-hpke-pq.
"""

import ctypes
import ctypes.util
import hashlib
import hmac
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

MESSAGE = b"ecc-neon known answer"

TABLE = Path(__file__).parents[2] / "lib/key/types.c"
ROW = r'{ "(.*?)", (?:"(.*?)"|NULL), ".*?", \w+, (\d+), \d+, (\w+) }'
ROWS = re.findall(ROW, TABLE.read_text())

# The module's name, OpenSSL's, and the field's length in bytes.
CURVES = [(name, group, (int(bits) + 7) // 8) for name, group, bits, _ in ROWS]

# KEM, KDF and the hash of both, which RFC 9180 chooses by the field's size.
SUITES = {
    name: (int(kem, 0), *((1, "sha256") if int(bits) <= 256 else
                          (2, "sha384") if int(bits) <= 384 else
                          (3, "sha512")))
    for name, _, bits, kem in ROWS if kem != "0"
}
AES_256_GCM = 2

# ML-KEM's parameter set, and a hybrid's curve with its length and label.
POST_QUANTUM = {
    "ml-kem-768": (768, "", 0, b""),
    "ml-kem-1024": (1024, "", 0, b""),
    "mlkem768-x25519": (768, "X25519", 32, b"\\.//^\\"),
    "mlkem768-p256": (768, "prime256v1", 32, b"MLKEM768-P256"),
    "mlkem1024-p384": (1024, "secp384r1", 48, b"MLKEM1024-P384"),
}
for _name, (_bits, *_) in POST_QUANTUM.items():
    SUITES[_name] = (SUITES[_name][0],
                     *((1, "sha256") if _bits == 768 else (2, "sha384")))


@dataclass
class Key:
    secret: bytes
    point: bytes


def openssl(*words: str | Path, data: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *words], input=data, check=True,
                          stdout=subprocess.PIPE).stdout


def generate(path: Path, group: str, size: int) -> Key:
    is_algorithm = group.startswith(("X", "ED"))
    kind = [group] if is_algorithm else ["EC", "-pkeyopt", f"group:{group}"]
    openssl("genpkey", "-algorithm", *kind, "-out", path)
    return read_key(path, size)


def read_key(path: Path, size: int) -> Key:
    openssl("pkey", "-in", path, "-pubout", "-out", path.with_suffix(".pub"))
    text = openssl("pkey", "-in", path, "-noout", "-text").decode()

    def field(name: str) -> bytes:
        lines = text.split(f"{name}:\n")[1].splitlines()
        count = next((i for i, line in enumerate(lines) if line[0] != " "),
                     len(lines))
        return bytes.fromhex("".join(lines[:count]).replace(":", ""))

    return Key(field("priv").rjust(size, b"\0")[-size:], field("pub"))


def m221(scalar: bytes, point: bytes) -> bytes:
    """Montgomery's ladder, with the scalar clamped."""
    p, a = 2**221 - 3, 117050
    k = int.from_bytes(scalar, "little") % 2**221 & ~7 | 2**220
    u = int.from_bytes(point, "little")
    ladder = [(1, 0), (u, 1)]
    for i in reversed(range(221)):
        bit = k >> i & 1
        (x, z), (x1, z1) = ladder[bit], ladder[1 - bit]
        ladder[1 - bit] = ((x * x1 - z * z1)**2 % p,
                           u * (x * z1 - z * x1)**2 % p)
        ladder[bit] = ((x * x - z * z)**2 % p,
                       4 * x * z * (x * x + a * x * z + z * z) % p)
    x, z = ladder[0]
    return (x * pow(z, -1, p) % p).to_bytes(28, "little")


def aes_gcm(key: bytes, nonce: bytes, message: bytes) -> bytes:
    get_tag = 0x10
    lib = ctypes.CDLL(ctypes.util.find_library("crypto"))
    lib.EVP_CIPHER_CTX_new.restype = ctypes.c_void_p
    lib.EVP_aes_256_gcm.restype = ctypes.c_void_p
    ctx = ctypes.c_void_p(lib.EVP_CIPHER_CTX_new())
    cipher = ctypes.c_void_p(lib.EVP_aes_256_gcm())
    out = ctypes.create_string_buffer(len(message))
    tag = ctypes.create_string_buffer(16)
    size = ctypes.byref(ctypes.c_int())
    if not (lib.EVP_EncryptInit(ctx, cipher, key, nonce)
            and lib.EVP_EncryptUpdate(ctx, out, size, message, len(message))
            and lib.EVP_EncryptFinal(ctx, tag, size)
            and lib.EVP_CIPHER_CTX_ctrl(ctx, get_tag, len(tag), tag)):
        raise RuntimeError("libcrypto's AES-GCM failed")
    lib.EVP_CIPHER_CTX_free(ctx)
    return out.raw + tag.raw


def hpke(curve: str, shared: bytes, sender: bytes, recipient: bytes) -> bytes:
    kem, kdf, digest = SUITES[curve]

    def u16(*numbers: int) -> bytes:
        return b"".join(number.to_bytes(2, "big") for number in numbers)

    def extract(suite: bytes, salt: bytes, label: bytes, ikm: bytes) -> bytes:
        return hmac.digest(salt, b"HPKE-v1" + suite + label + ikm, digest)

    def expand(suite: bytes, prk: bytes, label: bytes, info: bytes,
               size: int) -> bytes:
        info = u16(size) + b"HPKE-v1" + suite + label + info
        return hmac.digest(prk, info + b"\1", digest)[:size]

    if curve not in POST_QUANTUM:
        suite = b"KEM" + u16(kem)
        prk = extract(suite, b"", b"eae_prk", shared)
        shared = expand(suite, prk, b"shared_secret", sender + recipient,
                        len(prk))

    suite = b"HPKE" + u16(kem, kdf, AES_256_GCM)
    context = (b"\0" + extract(suite, b"", b"psk_id_hash", b"")
               + extract(suite, b"", b"info_hash", b""))
    prk = extract(suite, shared, b"secret", b"")
    return sender + aes_gcm(expand(suite, prk, b"key", context, 32),
                            expand(suite, prk, b"base_nonce", context, 12),
                            MESSAGE)


def eddsa_answer(folder: Path, group: str, size: int) -> dict[str, bytes]:
    key = generate(folder / "a", group, size)
    (folder / "message").write_bytes(MESSAGE)
    return {"secret": key.secret, "point": key.point,
            "signature": openssl("pkeyutl", "-sign", "-rawin", "-inkey",
                                 folder / "a", "-in", folder / "message")}


def rsa_answer(folder: Path, size: int) -> dict[str, bytes]:
    key = folder / "a"
    openssl("genrsa", "-out", key, str(8 * size))
    modulus = openssl("rsa", "-in", key, "-noout", "-modulus").decode()
    return {
        "secret": openssl("rsa", "-in", key, "-traditional", "-outform", "DER"),
        "point": (bytes.fromhex(modulus.split("=")[1])
                  + (65537).to_bytes(32, "big")),
        "signature": openssl("dgst", "-sha256", "-sign", key, data=MESSAGE),
        "ciphertext": openssl("pkeyutl", "-encrypt", "-inkey", key,
                              "-pkeyopt", "rsa_padding_mode:oaep",
                              "-pkeyopt", "rsa_oaep_md:sha256", data=MESSAGE),
    }


def key_from_secret(path: Path, group: str, secret: bytes) -> Key:
    def der(tag: int, contents: bytes) -> bytes:
        return bytes((tag, len(contents))) + contents

    if group == "X25519":
        fields = (der(2, b"\0") + der(0x30, der(6, b"\x2b\x65\x6e"))
                  + der(4, der(4, secret)))
    else:
        oid = openssl("ecparam", "-name", group, "-outform", "DER")
        fields = der(2, b"\1") + der(4, secret) + der(0xa0, oid)
    openssl("pkey", "-inform", "DER", "-out", path, data=der(0x30, fields))
    return read_key(path, len(secret))


def pq_answer(folder: Path, name: str) -> dict[str, bytes]:
    bits, group, size, label = POST_QUANTUM[name]
    seed = os.urandom(32 if group else 64)
    seeds = hashlib.shake_256(seed).digest(64 + size) if group else seed
    openssl("genpkey", "-algorithm", f"ML-KEM-{bits}", "-out", folder / "kem",
            "-pkeyopt", f"hexseed:{seeds[:64].hex()}")
    point = openssl("pkey", "-in", folder / "kem", "-pubout", "-outform",
                    "DER")[-(bits * 3 // 2 + 32):]
    enc = openssl("pkeyutl", "-encap", "-inkey", folder / "kem", "-secret",
                  folder / "secret")
    shared = (folder / "secret").read_bytes()
    if group:
        ours = key_from_secret(folder / "a", group, seeds[64:])
        theirs = generate(folder / "b", group, size)
        agreed = openssl("pkeyutl", "-derive", "-inkey", folder / "a",
                         "-peerkey", folder / "b.pub")
        shared = hashlib.sha3_256(shared + agreed + theirs.point + ours.point
                                  + label).digest()
        point += ours.point
        enc += theirs.point
    return {"secret": seed, "point": point, "shared": shared,
            "ciphertext": hpke(name, shared, enc, point)}


def answer(folder: Path, curve: str, group: str,
           size: int) -> dict[str, bytes]:
    if curve in POST_QUANTUM:
        return pq_answer(folder, curve)
    if group == "RSA":
        return rsa_answer(folder, size)
    if group.startswith("ED"):
        return eddsa_answer(folder, group, size)
    if group:
        ours, theirs = (generate(folder / name, group, size) for name in "ab")
        shared = openssl("pkeyutl", "-derive", "-inkey", folder / "a",
                         "-peerkey", folder / "b.pub")
    else:
        ours, theirs = (Key(secret, m221(secret, b"\4"))
                        for secret in (os.urandom(size), os.urandom(size)))
        shared = m221(ours.secret, theirs.point)

    fields = {"secret": ours.secret, "point": ours.point,
              "peer": theirs.point, "shared": shared}
    if len(ours.point) > size:
        fields["signature"] = openssl("dgst", "-sha256", "-sign", folder / "a",
                                      data=MESSAGE)
    if curve in SUITES:
        fields["ciphertext"] = hpke(curve, shared, theirs.point, ours.point)
    return fields


def main() -> None:
    print("// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause\n"
          "/* Written by answers.py.  These keys are public, and only for "
          'tests. */\n#include "tools/ecc-neon/reports/answers.h"\n\n'
          "const struct answer answers[] = {")
    with tempfile.TemporaryDirectory() as folder:
        for curve, group, size in CURVES:
            print(f'\t{{\n\t\t.curve = "{curve}",')
            for name, value in answer(Path(folder), curve, group,
                                      size).items():
                print(f'\t\t.{name} = "{value.hex()}",')
            print("\t},")
    print("\t{ }\n};")


if __name__ == "__main__":
    main()
