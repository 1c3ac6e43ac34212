# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""arm64: binary curves on the 64-bit PMULL, and on the 8-bit one for cores without it."""
from typing import NamedTuple

from gen import binary
from gen.backend import Backend
from gen.gf2m import Element, Machine
from gen.layers import Costs, Word
from gen.straight import Form, Place, Value

HEADER = "arch/arm64/cpu.h"
PREAMBLE = [".arch armv8-a+crypto"]


class Register(NamedTuple):
    v: str
    q: str
    d: str


def _rotate(count: int) -> Form:
    """Right, by bytes."""
    return Form(f"ext {{d.v}}.16b, {{0.v}}.16b, {{0.v}}.16b, #{count}", latency=2)


class Neon(Machine):
    """What the two have in common.  Timings are those of Cortex-A53."""
    REGISTERS = [*range(8), *range(16, 32)]  # the others are the caller's
    WINDOW = 12
    LOAD = Form("ldr {d.q}, {0}", 2, 4)
    STORE = Form("str {0.q}, {d}")
    MOVE = Form("mov {d.v}.16b, {0.v}.16b")
    XOR = Form("eor {d.v}.16b, {0.v}.16b, {1.v}.16b", commutes=True)
    AND = Form("and {d.v}.16b, {0.v}.16b, {1.v}.16b", commutes=True)
    SWAP = _rotate(8)

    def register(self, number: int) -> Register:
        return Register(f"v{number}", f"q{number}", f"d{number}")

    def address(self, place: Place) -> str:
        return f"[x{place.arg}, #{place.offset}]"

    def shift(self, value: Value, bits: int) -> Value:
        name = "shl" if bits > 0 else "ushr"
        return self.op(Form(f"{name} {{d.v}}.2d, {{0.v}}.2d, #{abs(bits)}", latency=2), value)

    def join(self, below: Value | None, above: Value | None) -> Value:
        below, above = (value or self.constant("movi {d.v}.16b, #0") for value in (below, above))
        return self.op(Form("ext {d.v}.16b, {0.v}.16b, {1.v}.16b, #8", latency=2), below, above)

    def select(self, mask: Value, if_clear: Element, if_set: Element) -> Element:
        insert = Form("bit {d.v}.16b, {1.v}.16b, {2.v}.16b", tied=True)
        return [self.op(insert, a, b, mask) for a, b in zip(if_clear, if_set)]

    def top_bit(self, arg: int) -> Value:
        bits = self.op(Form(f"dup {{d.v}}.4s, w{arg}", latency=2))
        return self.op(Form("sshr {d.v}.4s, {0.v}.4s, #31", latency=2), bits)

    def repeat(self, body: list[str], count: int, bits: int | None = None) -> list[str]:
        shift = [f"lsl w{bits}, w{bits}, #1"] if bits else []
        return ["1:", *body, *shift, f"subs w{count}, w{count}, #1", "b.ne 1b"]

    def function(self, code: list[str]) -> list[str]:
        return [*code, "ret"]

    def lookup(self) -> list[str]:
        """Two words a load, unless they would be padding."""
        size, words = self.field.size, self.field.words
        point = [(size * e + 8 * i, "q" if i + 1 < words else "d")
                 for e in (0, 1) for i in range(0, words, 2)]
        sums, entry = self.REGISTERS[2:2 + len(point)], self.REGISTERS[-len(point):]
        scan = ["cmp w3, #0", "csetm x4, eq", "sub w3, w3, #1", "dup v0.2d, x4",
                *(f"ldr {kind}{r}, [x1, #{offset}]" for r, (offset, kind) in zip(entry, point)),
                f"add x1, x1, #{2 * size}",
                *(f"bit v{s}.16b, v{r}.16b, v0.16b" for s, r in zip(sums, entry))]
        return self.function([*(f"movi v{s}.16b, #0" for s in sums), *self.repeat(scan, count=2),
                              *(f"str q{s}, [x0, #{offset}]" for s, (offset, _) in zip(sums, point))])


class Pmull(Neon):
    COSTS = Costs(product=1, xor=1.5, crosses=False)  # half a cycle for the spills that XORs bring
    WHOLE_WORDS = True

    def product(self, a: Word, b: Word) -> Value:
        first, second, half = self.aligned(a, b)
        code = "pmull2 {d.v}.1q, {0.v}.2d, {1.v}.2d" if half else "pmull {d.v}.1q, {0.v}.1d, {1.v}.1d"
        return self.op(Form(code, latency=4, commutes=True), first, second)

    def word(self, number: int) -> Word:
        pieces = [(shift, number >> shift & 0xffff) for shift in range(0, 64, 16) if number >> shift & 0xffff]
        value = self.constant("".join(f"mov{'k' if i else 'z'} x4, #{piece:#x}, lsl #{shift}\n"
                                      for i, (shift, piece) in enumerate(pieces)) + "dup {d.v}.2d, x4")
        self.twins.add(value)
        return value, 0


class Bytes(Neon):
    """A word product is eight rows of eight byte products.

    With one operand rotated by j bytes, lane i of a row belongs at byte 2 i + j; but
    in the top j lanes the rotation has wrapped, and they belong eight bytes lower.
    """
    COSTS = Costs(product=38, xor=1)
    ROW = Form("pmull {d.v}.8h, {0.v}.8b, {1.v}.8b", latency=4)

    def word_square(self, word: Word) -> Value:
        high = Form("pmull2 {d.v}.8h, {0.v}.16b, {1.v}.16b", latency=4)
        return self.op(high if word[1] else self.ROW, word[0], word[0])

    def product(self, a: Word, b: Word) -> Value:
        x, y = (self.op(self.SWAP, v) if half and v not in self.twins else v for v, half in (a, b))
        key = Form("product"), (x, y)
        if key not in self.known:
            total = self.fresh(self.ROW, x, y)
            for j in range(1, 5):
                turn = Form(f"ext {{d.v}}.8b, {{0.v}}.8b, {{0.v}}.8b, #{j}", 0.5, 2)
                row = self.fresh(self.ROW, self.fresh(turn, x), y)
                if j < 4:
                    row = self.xor(row, self.fresh(self.ROW, x, self.fresh(turn, y)))
                top = self.constant(f"movi {{d.d}}, #{(1 << 16 * j) - 1:#x}\n"
                                    f"ext {{d.v}}.16b, {{d.v}}.16b, {{d.v}}.16b, #{2 * j}")
                wrapped = self.op(self.AND, row, top)
                total = self.xor(total, self.op(_rotate(16 - j), self.xor(row, wrapped)))
                total = self.xor(total, self.op(_rotate(8 - j), wrapped))
            self.known[key] = total
        return self.known[key]


FAMILIES = [
    binary.Family("pmull", "EC_CPU_NEON | EC_CPU_PMULL", Pmull, inline_points=7, inline_ladder=9),
    binary.Family("pmull8", "EC_CPU_NEON", Bytes),
]


def backends(primes: object) -> list[Backend]:
    return [backend for family in FAMILIES for backend in family.backends()]
