#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Write RSA keys that no tool would make into the current directory, in DER.

Large primes are slow to find, so rsa3072.der and rsa4096.der are the keys of
"ecc-neon selftest".
"""

import math
import re
import subprocess
from pathlib import Path

ANSWERS = Path(__file__).parents[2] / "tools/ecc-neon/reports/answers.c"
RSA_ENCRYPTION = bytes.fromhex("300d06092a864886f70d0101010500")
LONGEST = 2**256 - 189


def der(tag: int, body: bytes) -> bytes:
    size = len(body).to_bytes(2, "big").lstrip(b"\0")
    return (bytes([tag]) + (b"" if len(body) < 128 else bytes([128 + len(size)]))
            + size + body)


def integer(number: int) -> bytes:
    return der(2, number.to_bytes(number.bit_length() // 8 + 1, "big"))


def sequence(*numbers: int) -> bytes:
    return der(0x30, b"".join(map(integer, numbers)))


def prime(bits: int) -> int:
    """Its top two bits are set, and every exponent here suits it."""
    while True:
        p = int(subprocess.check_output(["openssl", "prime", "-generate",
                                         "-bits", str(bits)]))
        if p >> bits - 2 == 3 and math.gcd(p - 1, 3 * 65537) == 1:
            return p


def parts(p: int, q: int, e: int = 65537) -> dict[str, int]:
    d = pow(e, -1, (p - 1) * (q - 1))
    return {"n": p * q, "e": e, "d": d, "p": p, "q": q, "dp": d % (p - 1),
            "dq": d % (q - 1), "qinv": pow(q, -1, p)}


def write(name: str, key: dict[str, int]) -> None:
    Path(f"rsa-{name}.der").write_bytes(sequence(0, *key.values()))


def main() -> None:
    for name, secret in re.findall(r'"(rsa\d+)",\s+\.secret = "(\w+)"',
                                   ANSWERS.read_text()):
        if name != "rsa2048":
            Path(f"{name}.der").write_bytes(bytes.fromhex(secret))

    p, q = sorted(prime(1024) for _ in "pq")
    key = parts(p, q)
    write("small-p", key)
    write("e3", parts(q, p, 3))
    write("e256", parts(q, p, LONGEST))
    write("e257", key | {"e": 2**256 + 1})
    write("e1", parts(q, p, 1))
    write("even", key | {"e": 65536})
    write("unequal", parts(prime(1025), prime(1023)))
    for name in key:
        write(f"wrong-{name}", key | {name: key[name] ^ 2})

    # PKCS#8 with the public half, as in RFC 5958.
    for name, e in ("v2", 65537), ("v2-mismatched", 3):
        Path(f"rsa-{name}.der").write_bytes(der(
            0x30, integer(1) + RSA_ENCRYPTION
            + der(4, sequence(0, *key.values()))
            + der(0x81, b"\0" + sequence(p * q, e))))


if __name__ == "__main__":
    main()
