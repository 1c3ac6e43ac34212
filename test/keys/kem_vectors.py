# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Prints kunit/mlkem_vectors.h."""

from functools import reduce
from operator import xor
from pathlib import Path

from kems import EXPORT_ONLY, POST_QUANTUM, Hybrid, Request


def pattern(first, length):
    return bytes((first + i) % 256 for i in range(length))


print(f"/* {Path(__file__).read_text().splitlines()[0][2:]} */")
print("/* Written by test/keys/kem_vectors.py, which uses none of the module's code. */")
for name, kem in POST_QUANTUM.items():
    seed = pattern(1, kem.private_len)
    public = kem.public(seed)
    point = public[-kem.curve.public_len:] if isinstance(kem, Hybrid) else b""
    enc = pattern(2, len(kem.encapsulate(public, seed * 4)[1]) - len(point)) + point
    secret = kem.decapsulate(seed, enc)
    fields = {
        "folded": bytes(reduce(xor, public[i::32]) for i in range(32)),
        "secret": secret,
        "sealed": Request(message=pattern(0x20, 17)).seal(kem, secret)[0],
        "exported": Request(1, EXPORT_ONLY, b"i", b"", b"c", 40).seal(kem, secret)[1],
    }
    print(f'{{\n\t.name = "{name}",\n\t.point_len = {len(point)},')
    for field, value in fields.items():
        print(f'\t.{field} = "{value.hex()}",')
    print("},")
