# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""search.py KERNEL: look for destroyed keys and their nonces in a guest's memory.

The guest's memory is a file that both sides map.  Keys are made here, and reach the
guest only through the agent's mailbox.  Prints TAP.
"""

import ctypes
import hashlib
import mmap
import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from gen import rows

TOP = Path(__file__).resolve().parents[3]
PAGE = 4096
PIECE = 16  # bytes in a row that count as a find
LIMB_BITS = {4: (28, 29, 30), 8: (60, 62)}

READY, OPEN, RUN, CLOSE, SHELL, STOP = range(6)
WAYS = ("task", "softirq", "irqs-off", "keyctl", "socket")
USES = {"sign": 1, "derive": 2, "decrypt": 3, "mqv": 4}
OP_DECRYPT, OP_ENCRYPT, OP_SIGN, _, OP_PUBLIC_KEY, OP_SHARED_SECRET = range(6)
KIND_PRIVATE = 2
EDDSA = "ed25519"
HYBRID = "mlkem768-p256"


class Mailbox(ctypes.Structure):
    _fields_ = [("magic", ctypes.c_char * 16), ("command", ctypes.c_uint32), ("result", ctypes.c_int32),
                *((name, ctypes.c_uint32) for name in ("way", "use", "op", "len")),
                ("curve", ctypes.c_char * 24), ("kind", ctypes.c_uint32), ("key_len", ctypes.c_uint32),
                ("header", ctypes.c_uint8 * 32), ("key", ctypes.c_uint8 * 148),
                ("input", ctypes.c_uint8 * 1792), ("output", ctypes.c_uint8 * 1792)]


@dataclass(frozen=True)
class Curve:
    name: str
    bits: int
    n: int
    montgomery: bool

    @classmethod
    def read(cls, name: str) -> "Curve":
        if name == EDDSA:
            return replace(cls.read("curve25519"), name=name)
        for prime in rows.read():
            if prime.name == name:
                return cls(name, prime.curve.p.bit_length(), prime.curve.n, False)
        text = "".join(path.read_text() for path in TOP.glob("ec/*_curves.c"))
        row = text.split(f'.name = "{name}"')[1].split("},")[0]
        order = row.split(".n =")[1].split(",")[0]
        return cls(name, int(row.split(".bits =")[1].split(",")[0]), int(re.sub(r'[\s"]', "", order), 16),
                   "EC_MONTGOMERY" in row)

    def encode(self, d: int) -> bytes:
        return d.to_bytes(-(-self.bits // 8), "little" if self.montgomery else "big")

    def private_key(self) -> int:
        if self.montgomery:  # as clamping leaves it
            return secrets.randbits(self.bits) & ~7 | 1 << self.bits - 1
        return 1 + secrets.randbelow(self.n - 1)

    def relatives(self, name: str, value: int) -> dict[str, int]:
        """What arithmetic mod n makes of a secret."""
        radix = 1 << 32 * -(-self.n.bit_length() // 32)
        inverse = pow(value, -1, self.n)
        return {name: value, f"{name} mod n": value % self.n, f"-{name}": -value % self.n,
                f"{name} R": value * radix % self.n, f"1/{name}": inverse,
                f"-1/{name}": self.n - inverse, f"R/{name}": inverse * radix % self.n}


def forms(value: int) -> Iterator[tuple[str, bytes]]:
    """The ways in which memory may hold a number.  Little endian covers whole words."""
    bits = value.bit_length()
    big = value.to_bytes(-(-bits // 8), "big")
    yield "big endian", big
    yield "little endian", big[::-1]
    # As SHA-512 loads its message, wherever the number starts in it.
    for start in range(8):
        for text in big, big[::-1]:
            yield "swapped words", b"".join(text[i:i + 8][::-1] for i in range(start, len(big) - 7, 8))
    for size, widths in LIMB_BITS.items():
        for width in widths:
            yield f"{width}-bit limbs", b"".join((value >> i & (1 << width) - 1).to_bytes(size, "little")
                                                 for i in range(0, bits, width))


def search(pages: dict[int, bytes], numbers: dict[str, int]) -> dict[str, str]:
    """Which of the numbers are there, each with a place and a form."""
    pieces = {form[i:i + PIECE]: (name, how) for name, value in reversed(numbers.items())
              for how, form in forms(value) for i in range(0, len(form) - PIECE + 1, 4)}
    memory = b"".join(pages.values()) + bytes(8)
    heads = {int.from_bytes(piece[:8], sys.byteorder) for piece in pieces}
    seen: set[int] = set()
    for skip in range(8):
        seen |= heads.intersection(memoryview(memory)[skip:skip + len(memory) - 8].cast("Q"))
    found = {}
    for piece, (name, how) in pieces.items():
        if int.from_bytes(piece[:8], sys.byteorder) in seen and (at := memory.find(piece)) >= 0:
            found[name] = f"{how} at {list(pages)[at // PAGE] + at % PAGE:#x}"
    return found


class Guest:
    def __init__(self, harness: "subprocess.Popen[bytes]", file: Path) -> None:
        self.harness = harness
        self.wait(lambda: file.exists() and file.stat().st_size > 0, 0.5)
        with file.open("r+b") as opened:
            self.ram = mmap.mmap(opened.fileno(), 0)
        self.wait(lambda: self.find_mailbox() is not None, 2)
        self.box_at = self.find_mailbox() or 0
        self.box = Mailbox.from_buffer(self.ram, self.box_at)
        self.before = bytearray(self.ram)

    def wait(self, ready: Callable[[], bool], pause: float) -> None:
        while not ready():
            if self.harness.poll() is not None:
                raise RuntimeError("the guest has stopped")
            time.sleep(pause)

    def find_mailbox(self) -> int | None:
        magic = b"mailbox of %d\0" % ctypes.sizeof(Mailbox)
        pages = range(0, len(self.ram), PAGE)
        return next((at for at in pages if self.ram[at:at + len(magic)] == magic), None)

    def order(self, command: int, data: bytes = b"") -> bytes:
        self.box.len = len(data)
        self.box.input[:len(data) + 1] = data + b"\0"
        self.box.command = command
        self.wait(lambda: bool(self.box.command == READY), 0.005)
        if self.box.result < 0 or command == SHELL and self.box.result:
            raise RuntimeError(f"command {command} gave {self.box.result}")
        return bytes(self.box.output[:self.box.result])

    def open(self, curve: Curve, way: str, use: str, key: bytes) -> None:
        self.box.curve = curve.name.encode()
        self.box.way, self.box.use = WAYS.index(way), USES[use]
        self.box.kind, self.box.key_len = KIND_PRIVATE, len(key)
        self.box.key[:len(key)] = key
        self.order(OPEN)
        self.box.key[:len(key)] = bytes(len(key))

    def run(self, op: int, data: bytes = b"") -> bytes:
        self.box.op = op
        return self.order(RUN, data)

    def changed(self) -> dict[int, bytes]:
        """The pages that are not as in `before`, and so may hold a key made since."""
        view, step = memoryview(self.ram), 64 * PAGE

        def differs(at: int, size: int) -> bool:
            return not self.before.startswith(view[at:at + size], at)

        return {at: bytes(view[at:at + PAGE])
                for start in range(0, len(view), step) if differs(start, step)
                for at in range(start, start + step, PAGE) if differs(at, PAGE)}

    def settle(self, pages: dict[int, bytes]) -> None:
        for at, page in pages.items():
            self.before[at:at + PAGE] = page


def sign(guest: Guest, curve: Curve, d: int) -> dict[str, int]:
    """Sign, and work out the nonce."""
    digest = secrets.token_bytes(20)
    der = guest.run(OP_SIGN, digest)
    der = der[3:] if der[1] == 0x81 else der[2:]
    r, s = int.from_bytes(der[2:2 + der[1]], "big"), int.from_bytes(der[4 + der[1]:], "big")
    total = (int.from_bytes(digest, "big") + r * d) % curve.n
    k = total * pow(s, -1, curve.n) % curve.n
    return curve.relatives("k", k) | {"r d": r * d % curve.n, "s k": total}


def sign_message(guest: Guest, curve: Curve, seed: bytes) -> dict[str, int]:
    """Sign with Ed25519, and work out all that comes of the seed."""
    message = secrets.token_bytes(20)
    s = int.from_bytes(guest.run(OP_SIGN, message)[32:], "little")
    expanded = hashlib.sha512(seed).digest()
    scalar, prefix, nonce = (int.from_bytes(part, "little") for part in (
        expanded[:32], expanded[32:], hashlib.sha512(expanded[32:] + message).digest()))
    return (curve.relatives("scalar", scalar % 2**254 & ~7 | 2**254) |
            curve.relatives("nonce", nonce % curve.n) |
            {"prefix": prefix, "the nonce's hash": nonce, "S - nonce": (s - nonce) % curve.n})


def life_of_a_key(guest: Guest, curve: Curve, way: str, use: str) -> tuple[dict[str, str], dict[str, str]]:
    """What is found while a new key lives, and what after it has been used and destroyed."""
    d = curve.private_key()
    key, numbers = curve.encode(d), curve.relatives("d", d)
    if use == "mqv":
        ephemeral = curve.private_key()
        key += curve.encode(ephemeral)
        numbers |= curve.relatives("ephemeral", ephemeral)
    guest.open(curve, way, use, key)
    alive = search(guest.changed(), {"d": d})

    if curve.name == EDDSA:
        numbers |= sign_message(guest, curve, key)
    elif use == "sign":
        numbers |= sign(guest, curve, d)
    elif use == "decrypt":
        guest.run(OP_DECRYPT, guest.run(OP_ENCRYPT, b"message"))
    else:
        guest.run(OP_SHARED_SECRET, guest.run(OP_PUBLIC_KEY))
    guest.order(CLOSE)
    pages = guest.changed()
    guest.settle(pages)
    return alive, search(pages, numbers)


def life_of_a_hybrid(guest: Guest, way: str) -> tuple[dict[str, str], dict[str, str]]:
    """The same for a seed, and all that it is expanded to."""
    curve, seed = Curve.read("nist-p256"), secrets.token_bytes(32)
    stream = hashlib.shake_256(seed).digest(128)
    strings = {"the seed": seed, "ML-KEM's d": stream[:32], "z": stream[32:64], "a spare scalar": stream[96:],
               "sigma": hashlib.sha3_512(stream[:32] + b"\3").digest()[32:]}
    numbers = {name: int.from_bytes(string, "big") for name, string in strings.items()}
    numbers |= curve.relatives("d", int.from_bytes(stream[64:96], "big"))
    guest.open(replace(curve, name=HYBRID), way, "decrypt", seed)
    alive = search(guest.changed(), {"z": numbers["z"]})

    guest.run(OP_DECRYPT, guest.run(OP_ENCRYPT, b"message"))
    guest.order(CLOSE)
    pages = guest.changed()
    guest.settle(pages)
    return alive, search(pages, numbers)


def cases(curve: Curve) -> Iterator[tuple[str, str]]:
    if curve.name == EDDSA:
        yield from ((way, "sign") for way in WAYS)
        return
    for way in WAYS:
        yield way, "derive"
        if not curve.montgomery:
            yield way, "sign"
    if not curve.montgomery:
        yield "task", "mqv"
    if curve.montgomery or curve.name in ("nist-p256", "nist-p384", "nist-p521"):
        yield from ((way, "decrypt") for way in ("task", "keyctl", "socket"))


def report(what: str, faults: list[str]) -> None:
    print(f"{'not ok' if faults else 'ok'} - {what}", *faults, sep="\n# ", flush=True)


def judge(what: str, lives: dict[str, tuple[dict[str, str], dict[str, str]]]) -> None:
    faults = []
    for how, (alive, left) in lives.items():
        faults += [f"{how}: the living key was not found"] * (not alive)
        faults += [f"{how}: {name} is left, in {place}" for name, place in left.items()]
    report(f"{what}: a living key is found, a destroyed one is not", faults)


def load(guest: Guest, command: str) -> None:
    guest.order(SHELL, f". /harness/lib.sh && unload_modules && {command} && "
                "modprobe -a ecc_neon_afalg ecc_neon_test && wait_for_selftests".encode())
    guest.settle(guest.changed())


def examine(guest: Guest, kernel: str) -> None:
    names = os.environ.get("ECC_NEON_CURVES") or f"nist-p256 nist-k163 curve25519 ed25519 {HYBRID}"
    for backend in "auto", "generic":
        load(guest, f"modprobe ecc_neon backend={backend}")
        for name in names.split():
            if name == HYBRID:
                lives = {way: life_of_a_hybrid(guest, way) for way in ("task", "keyctl", "socket")}
            else:
                curve = Curve.read(name)
                lives = {f"{use} by {way}": life_of_a_key(guest, curve, way, use)
                         for way, use in cases(curve)}
            judge(f"{kernel} {backend} {name}", lives)

    load(guest, "insmod $IN/unwiped.ko")
    left = life_of_a_key(guest, Curve.read("nist-p256"), "keyctl", "sign")[1]
    report(f"{kernel}: a planted copy that does not wipe leaves a key and a nonce",
           [f"{name} was not found" for name in ("d", "k") if name not in left])


def main(kernel: str) -> int:
    file = TOP / "build/guest" / kernel / "residue/ram"
    file.unlink(missing_ok=True)
    with subprocess.Popen([TOP / "test/run", "suite", "-q", "-k", kernel, Path(__file__).parent],
                          stdout=sys.stderr) as harness:
        try:
            guest = Guest(harness, file)
            examine(guest, kernel)
            guest.box.command = STOP
            return harness.wait()
        finally:
            harness.terminate()
            file.unlink(missing_ok=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
