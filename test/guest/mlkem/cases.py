# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The host's side of the suite, by the model in test/keys/kems.py.

  cases.py write   writes keys, inputs and the results to expect
  cases.py judge   prints TAP for what the module made at random
"""

import os
import sys
from pathlib import Path

from kems import EXPORT_ONLY, KEMS, Q, DhKem, MlKem, Request, shake256
from libcrypto import der, pkcs8, spki


def filler(name, length):
    return shake256(name.encode(), length)


def full(name):
    return filler(name, 4096)


# A name says which of the kernel's ciphers it needs.
REQUESTS = {
    "gcm-defaults": Request(message=b"as enc=hpke"),
    "gcm128-sha512": Request(3, 1, b"info", b"aad", b"context", 100, filler("message", 33)),
    "chacha-sha384": Request(2, 3, b"", b"only aad", b"", 1, b""),
    "gcm256-sha256-export": Request(1, 2, b"info", b"", b"context", 32),
    "export-only": Request(0, EXPORT_ONLY, b"info", b"", b"", 64),
}
LONGEST = {
    "gcm-longest": Request(1, 2, full("info"), full("aad"), full("context"), 4096, full("message")),
    "chacha-longest": Request(3, 3, full("info"), full("aad"), full("context"), 4096, full("message")),
}


def requests_of(name):
    return REQUESTS | (LONGEST if name == "mlkem1024-p384" else {})


def private_of(name):
    return filler(name, KEMS[name].private_len)


def flipped(data, at):
    data = bytearray(data)
    data[at] ^= 1
    return bytes(data)


def key_files(kem, seed, public):
    def both(*parts):
        return pkcs8(kem.algorithm, der(0x30, b"".join(der(4, part) for part in parts)))

    def with_public(half):
        return der(0x30, der(2, b"\1") + der(0x30, kem.algorithm) + der(4, der(0x80, seed)) +
                   der(0x81, b"\0" + half))

    expanded = kem.expanded(seed)
    return {
        "spki": spki(kem.algorithm, public),
        "p8-seed": pkcs8(kem.algorithm, der(0x80, seed)),
        "p8-both": both(seed, expanded),
        "p8-public": with_public(public),
        "p8-expanded": pkcs8(kem.algorithm, der(4, expanded)),
        "rejected-s": both(seed, flipped(expanded, 0)),
        "rejected-z": both(seed, flipped(expanded, -1)),
        "rejected-seed": both(flipped(seed, 0), expanded),
        "rejected-public": with_public(flipped(public, -1)),
        "invalid-short-seed": pkcs8(kem.algorithm, der(0x80, seed[1:])),
        "invalid-bare-seed": pkcs8(kem.algorithm, seed),
        "invalid-after-seed": pkcs8(kem.algorithm, der(0x80, seed) + b"\0"),
        "invalid-short-expanded": both(seed, expanded[1:]),
        "invalid-half-of-both": both(seed),
        "invalid-three-parts": both(seed, expanded, seed),
        "invalid-short-spki": spki(kem.algorithm, public[1:]),
    }


def files_of(name):
    kem, private = KEMS[name], private_of(name)
    public = kem.public(private)
    secret, enc = kem.encapsulate(public, filler("coins", 128))
    files = {"private": private, "public": public, "enc": enc, "secret": secret}
    if not isinstance(kem, DhKem):
        files["altered"] = flipped(enc, 0)
        files["altered-secret"] = kem.decapsulate(private, files["altered"])
        for value, what in (Q - 1, "largest"), (Q, "unreduced"):
            files[what] = (value | (public[1] & 0xf0) << 8).to_bytes(2, "little") + public[2:]
    if isinstance(kem, MlKem):
        files |= key_files(kem, private, public)
    elif kem.curve.name == "curve25519":
        files |= {"bad-enc": enc[:-32] + bytes(32), "weak-public": public[:-32] + bytes(32)}
    else:
        marker = -kem.curve.public_len
        files |= {"bad-enc": flipped(enc, -1), "bad-enc-marker": flipped(enc, marker),
                  "bad-public": flipped(public, -1), "bad-public-marker": flipped(public, marker)}

    for case, request in requests_of(name).items():
        text, exported = request.seal(kem, secret)
        files[f"{case}.seal"] = request.preamble() + (request.message or b"")
        files[f"{case}.open"] = request.preamble() + enc + text
        files[f"{case}.opened"] = (request.message or b"") + exported
    return files


def write():
    for name in KEMS:
        Path(name).mkdir(exist_ok=True)
        for file, data in files_of(name).items():
            Path(name, file).write_bytes(data)


def judge():
    for path in sorted(Path().glob("made.*")):
        _, name, case = path.name.split(".")
        kem, made = KEMS[name], path.read_bytes()
        enc = made[:Path(os.environ["IN"], name, "enc").stat().st_size]
        secret = kem.decapsulate(private_of(name), enc)
        rest = secret if case == "kem" else b"".join(requests_of(name)[case].seal(kem, secret))
        print("ok" if made == enc + rest else "not ok", f"- {name}, {case}: the model agrees with the sender")


if __name__ == "__main__":
    {"write": write, "judge": judge}[sys.argv[1]]()
