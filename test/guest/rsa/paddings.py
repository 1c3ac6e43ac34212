# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Write signatures and ciphertexts for rsa2048.pem, each with one fault.

Those named "good" have none, and show that the others fail for their fault.
The hash is SHA-256, and what is signed or encrypted is the file "sha256".
"""

import hashlib
import subprocess
from pathlib import Path

LEN = 256
DIGEST = Path("sha256").read_bytes()
N = int(Path("rsa2048.n").read_text(), 16)
INFO = bytes.fromhex("3031300d060960864801650304020105000420") + DIGEST
INFO_WITHOUT_NULL = bytes.fromhex("302f300b06096086480165030402010420") + DIGEST


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def masked(data: bytes, seed: bytes) -> bytes:
    mask = b"".join(sha256(seed + i.to_bytes(4, "big")) for i in range(8))
    return bytes(a ^ b for a, b in zip(data, mask))


def raw(operation: str, block: bytes) -> bytes:
    return subprocess.check_output(
        ["openssl", "pkeyutl", operation, "-inkey", "rsa2048.pem",
         "-pkeyopt", "rsa_padding_mode:none"], input=block)


def oaep(tail: bytes, first: bytes = b"\0", label: bytes = b"") -> bytes:
    seed = bytes(range(32))
    block = masked(sha256(label) + tail.rjust(LEN - 65, b"\0"), seed)
    return raw("-encrypt", first + masked(seed, block) + block)


def v15(tail: bytes, start: bytes = b"\0\1") -> bytes:
    return raw("-decrypt", start + tail.rjust(LEN - 2, b"\xff"))


def pss(separator: bytes = b"\1", trailer: bytes = b"\xbc",
        top: int = 0) -> bytes:
    """The salt is the first that keeps the number below n."""
    for number in range(2**32):
        salt = number.to_bytes(32, "big")
        h = sha256(bytes(8) + DIGEST + salt)
        block = masked((separator + salt).rjust(LEN - 33, b"\0"), h)
        block = bytes([block[0] & 0x7f | top]) + block[1:] + h + trailer
        if int.from_bytes(block, "big") < N:
            break
    return raw("-decrypt", block)


FILES = {
    "good.oaep": oaep(b"\1" + DIGEST),
    "empty.oaep": oaep(b"\1"),
    "zeros.oaep": oaep(b"\1\0\0\1"),
    "bad-first-byte.oaep": oaep(b"\1" + DIGEST, first=b"\1"),
    "bad-label.oaep": oaep(b"\1" + DIGEST, label=b"label"),
    "bad-no-separator.oaep": oaep(b""),
    "bad-separator.oaep": oaep(b"\3\1" + DIGEST),
    "bad-filling.oaep": oaep(b"\x80\0\1" + DIGEST),
    "bad-zero.oaep": bytes(LEN),
    "bad-n.oaep": N.to_bytes(LEN, "big"),
    "bad-short.oaep": oaep(b"\1" + DIGEST)[1:],
    "good.pkcs1": v15(b"\0" + INFO),
    "bad-block-type.pkcs1": v15(b"\0" + INFO, start=b"\0\2"),
    "bad-filling.pkcs1": v15(b"\xfe\xff\0" + INFO),
    "bad-no-null.pkcs1": v15(b"\0" + INFO_WITHOUT_NULL),
    "bad-trailing-byte.pkcs1": v15(b"\0" + INFO + b"\0"),
    "good.pss": pss(),
    "bad-separator.pss": pss(separator=b"\2"),
    "bad-filling.pss": pss(separator=b"\x80\0\1"),
    "bad-trailer.pss": pss(trailer=b"\xbd"),
    "bad-top-bit.pss": pss(top=0x80),
}

for name, contents in FILES.items():
    Path(name).write_bytes(contents)
