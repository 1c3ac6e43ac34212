# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Version 1 of the provisioning format, computed without the module.

  provision.py answers  prints test/keys/provisioned
  provision.py blob N   prints an encrypted key of the bytes 0 to N - 1, for
                        "load", under a master key called "master"
"""

import hashlib
import hmac
import subprocess
import sys
from pathlib import Path

from kems import POST_QUANTUM
from libcrypto import der, field, openssl, order

SALT = b"ecc-neon provision v1"
SOURCE = bytes(range(32))
MASTER = b"the master key of the tests, 32+"
LABEL = "gateway"

# p, the coefficient, the base point, and the bits of the field and cofactor.
MONTGOMERY = {
    "curve25519": (2**255 - 19, 486662, 9, 255, 3),
    "curve448": (2**448 - 2**224 - 1, 156326, 5, 448, 2),
    "m221": (2**221 - 3, 117050, 4, 221, 3),
}


def derive(curve, use, length):
    info = b"".join(len(part).to_bytes(2, "big") + part.encode()
                    for part in (curve, use, LABEL))
    return openssl("kdf", "-binary", "-keylen", str(length),
                   "-kdfopt", "digest:SHA512",
                   "-kdfopt", f"hexsalt:{SALT.hex()}",
                   "-kdfopt", f"hexkey:{SOURCE.hex()}",
                   "-kdfopt", f"hexinfo:{info.hex()}", "HKDF")


def weierstrass(curve, name, use):
    n = order(name)
    c = derive(curve, use, (n.bit_length() + 64 + 7) // 8)
    d = int.from_bytes(c, "big") % (n - 1) + 1
    secret = d.to_bytes((n.bit_length() + 7) // 8, "big")
    oid = openssl("ecparam", "-name", name, "-outform", "DER")
    key = der(0x30, der(2, b"\1") + der(4, secret) + der(0xa0, oid))
    return field(openssl("ec", "-inform", "DER", "-text", data=key), "pub")


def montgomery(curve, use):
    p, a, u, bits, low = MONTGOMERY[curve]
    length = (bits + 7) // 8
    k = int.from_bytes(derive(curve, use, length), "little")
    k = (k % 2**bits | 2**(bits - 1)) >> low << low
    pair = [(1, 0), (u, 1)]
    for bit in map(int, f"{k:b}"):
        (x, z), (xx, zz) = pair[bit], pair[1 - bit]
        pair[bit] = ((x * x - z * z)**2 % p,
                     4 * x * z * (x * x + a * x * z + z * z) % p)
        pair[1 - bit] = (x * xx - z * zz)**2 % p, u * (x * zz - z * xx)**2 % p
    x, z = pair[0]
    return (x * pow(z, -1, p) % p).to_bytes(length, "little")


def ed25519():
    key = der(0x30, der(2, b"\0") + der(0x30, der(6, b"\x2b\x65\x70")) +
              der(4, der(4, derive("ed25519", "sign", 32))))
    return field(openssl("pkey", "-inform", "DER", "-text", data=key), "pub")


def answers():
    table = subprocess.check_output(Path(__file__).with_name("curves.sh"),
                                    text=True)
    print(Path(__file__).read_text().splitlines()[0])
    print(f"#\n# Made by provision.py, from the bytes 0 to 31 and the label"
          f' "{LABEL}":\n# a curve, a use and the public key.'
          " No line may ever change.")
    for curve, name in map(str.split, table.splitlines()):
        if curve in MONTGOMERY:
            continue
        uses = ("sign", "derive", "decrypt")
        for use in uses if curve == "nist-p256" else uses[:1]:
            print(curve, use, weierstrass(curve, name, use).hex())
    for curve in MONTGOMERY:
        print(curve, "derive", montgomery(curve, "derive").hex())
    print("ed25519 sign", ed25519().hex())
    print("# From here on, the SHA-256 of the public key.")
    for name, kem in POST_QUANTUM.items():
        for use in "derive", "decrypt":
            public = kem.public(derive(name, use, kem.private_len))
            print(name, use, hashlib.sha256(public).hexdigest())


def blob(length):
    def subkey(purpose):
        padding = bytes(len("AUTH_KEY") - len(purpose))
        return hashlib.sha256(purpose + b"\0" + MASTER + padding).digest()

    words = "default", "user:master", str(length)
    iv = bytes(16)
    body = iv + b"\0" + openssl(
        "enc", "-aes-256-cbc", "-nopad", "-K", subkey(b"ENC_KEY").hex(),
        "-iv", iv.hex(), data=bytes(range(length)) + bytes(-length % 16))
    tag = hmac.digest(subkey(b"AUTH_KEY"),
                      "\0".join((*words, "")).encode() + body, "sha256")
    print(*words, (body + tag).hex())


if __name__ == "__main__":
    if sys.argv[1] == "answers":
        answers()
    else:
        blob(int(sys.argv[2]))
