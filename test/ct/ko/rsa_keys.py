# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""rsa_keys.py FOLDER: write the RSA keys that it lacks, as rsaBITS.NUMBER.

Lengths are public, so all keys of a size have the same ones: each secret INTEGER is as long as it
can be, with leading zeros if need be.
"""

import subprocess
import sys
from pathlib import Path

SIZES = 2048, 3072, 4096
KEYS = 3
E = 65537


def prime(bits: int) -> int:
    """Its two top bits are set."""
    while True:
        p = int(subprocess.check_output(["openssl", "prime", "-generate", "-bits", str(bits)]))
        if p % E != 1:
            return p


def element(tag: int, contents: bytes) -> bytes:
    size = len(contents)
    length = size.to_bytes((size.bit_length() + 7) // 8, "big")
    return bytes([tag]) + (bytes([0x80 + len(length)]) if size > 127 else b"") + length + contents


def integer(value: int, bits: int) -> bytes:
    return element(0x02, value.to_bytes(bits // 8 + 1, "big"))


def key(bits: int) -> bytes:
    p, q = prime(bits // 2), prime(bits // 2)
    d = pow(E, -1, (p - 1) * (q - 1))
    halves = p, q, d % (p - 1), d % (q - 1), pow(q, -1, p)
    return element(0x30, integer(0, 0) + integer(p * q, bits) + integer(E, E.bit_length()) + integer(d, bits)
                   + b"".join(integer(half, bits // 2) for half in halves))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for bits in SIZES:
        for number in range(KEYS):
            path = folder / f"rsa{bits}.{number}"
            if not path.exists():
                path.write_bytes(key(bits))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
