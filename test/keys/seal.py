# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Version 1 of the sealed form, computed without the module.

  seal.py answer                prints the known answer of docs/sealing.md
  seal.py again FORM KEY.sec1   prints what FORM should be, given its random
                                bytes: that P-256 key, sealed for signing

The source is the bytes 0 to 31, and the output is hex.
"""

import hmac
import sys
from pathlib import Path

from libcrypto import chacha20_poly1305, der, field, openssl
from provision import SOURCE

HEADER = b"ECCN\1\x08\1\0" + b"nist-p256".ljust(24, b"\0")


def hkdf(info, length):
    prk = hmac.digest(b"ecc-neon seal v1", SOURCE, "sha512")
    return hmac.digest(prk, info + b"\1", "sha512")[:length]


def seal(sec1, random):
    text = openssl("ec", "-inform", "DER", "-text", data=sec1)
    public, private = field(text, "pub"), field(text, "priv")
    rest = hkdf(b"source", 16) + random + public + chacha20_poly1305(
        hkdf(b"key" + random, 32), bytes(12), HEADER + public, private)
    return b"\1" + (3 + len(rest)).to_bytes(2, "big") + rest


def answer():
    oid = openssl("ecparam", "-name", "prime256v1", "-outform", "DER")
    sec1 = der(0x30, der(2, b"\1") + der(4, bytes(range(64, 96))) +
               der(0xa0, oid))
    return seal(sec1, bytes(range(32, 64)))


if __name__ == "__main__":
    if sys.argv[1] == "answer":
        print(answer().hex())
    else:
        form, key = (Path(name).read_bytes() for name in sys.argv[2:])
        print(seal(key, form[19:51]).hex())
