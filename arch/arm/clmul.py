# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ARMv7: binary curves on VMULL.P8.  Timings are those of Cortex-A9."""
import re
from typing import NamedTuple

from gen import binary
from gen.backend import Backend
from gen.gf2m import Machine
from gen.layers import Costs, Word
from gen.straight import Form, Place, Value

HEADER = "arch/arm/cpu.h"
PREAMBLE = [".syntax unified", ".arch armv7-a", ".fpu neon"]


class Operand(NamedTuple):
    q: str
    lo: str
    hi: str


def _half(operand: int, word: Word) -> str:
    return f"{{{operand}.{'hi' if word[1] else 'lo'}}}"


def _in_place(code: str, *, count: int = 1) -> Form:
    return Form(code, count, count + 1, tied=True)


class Vmull(Machine):
    COSTS = Costs(product=38, xor=1)
    REGISTERS = [4, 5, 6, 7, 0, 1, 2, 3, *range(8, 16)]
    WINDOW = 12
    LOAD = Form("vldr {d.lo}, {0.lo}\nvldr {d.hi}, {0.hi}", 2, 4)
    STORE = Form("vstr {0.lo}, {d.lo}\nvstr {0.hi}, {d.hi}", 2)
    MOVE = Form("vmov {d.q}, {0.q}", latency=2)
    XOR = Form("veor {d.q}, {0.q}, {1.q}", latency=2, commutes=True)
    AND = Form("vand {d.q}, {0.q}, {1.q}", latency=2, commutes=True)

    def register(self, number: int) -> Operand:
        return Operand(f"q{number}", f"d{2 * number}", f"d{2 * number + 1}")

    def address(self, place: Place) -> Operand:
        return Operand("", *(f"[r{place.arg}, #{place.offset + half}]" for half in (0, 8)))

    def word_sum(self, a: Word, b: Word) -> Word:
        if a[1] == b[1]:
            return self.xor(a[0], b[0]), a[1]
        return self.op(Form(f"veor {{d.lo}}, {_half(0, a)}, {_half(1, b)}", latency=2), a[0], b[0]), 0

    def _row(self, a: Word, b: Word) -> Value:
        return self.fresh(Form(f"vmull.p8 {{d.q}}, {_half(0, a)}, {_half(1, b)}", latency=5), a[0], b[0])

    def word_square(self, word: Word) -> Value:
        return self._row(word, word)

    def _diagonals(self, a: Word, b: Word, j: int) -> Value:
        """The byte products whose indices differ by j or 8 - j, as (low ^ high, high) word.

        With one operand rotated by j bytes, lane i of a row belongs at byte 2 i + j; but
        in the top j lanes the rotation has wrapped, and they belong eight bytes lower.
        That makes no difference to low ^ high, which is the row's own, rotated.
        """
        turn_a, turn_b = (f"vext.8 {{d.{to}}}, {half}, {half}, #{j}"
                          for to, half in (("lo", _half(0, a)), ("hi", _half(1, b))))
        if j == 4:
            row = self._row((self.fresh(Form(turn_a), a[0]), 0), b)
            row = self.op(_in_place("veor {d.lo}, {d.lo}, {d.hi}"), row)
            return self.op(_in_place("vshr.u64 {d.hi}, {d.lo}, #32\nvrev64.32 {d.lo}, {d.lo}", count=2), row)

        turned = self.fresh(Form(f"{turn_a}\n{turn_b}", 2, 2), a[0], b[0])
        row = self.xor(self._row((turned, 0), b), self._row(a, (turned, 1)))
        masks = self.constant("vmov.i64 {d.lo}, #0xffffffffffff\nvmov.i64 {d.hi}, #0xffffffff" if j < 3
                              else "vmov.i64 {d.lo}, #0xffff")
        unwrap = f"veor {{d.lo}}, {{d.lo}}, {{d.hi}}\nvand {{d.hi}}, {{d.hi}}, {_half(1, (masks, j == 2))}"
        row = self.op(Form(unwrap, 2, 4, tied=True), row, masks)
        return self.op(Form(f"vext.8 {{d.hi}}, {{d.lo}}, {{d.hi}}, #{8 - j}\n"
                            f"vext.8 {{d.lo}}, {{d.lo}}, {{d.lo}}, #{8 - j}", 2, 2, tied=True), row)

    def product(self, a: Word, b: Word) -> Value:
        key = Form(f"product {a[1]} {b[1]}"), (a[0], b[0])
        if key not in self.known:
            total = self._diagonals(a, b, 1)
            for j in 2, 3, 4:
                total = self.xor(total, self._diagonals(a, b, j))
            total = self.op(_in_place("veor {d.lo}, {d.lo}, {d.hi}"), total)
            self.known[key] = self.xor(total, self._row(a, b))
        return self.known[key]

    def shift(self, value: Value, bits: int) -> Value:
        name = "vshl.i64" if bits > 0 else "vshr.u64"
        return self.op(Form(f"{name} {{d.q}}, {{0.q}}, #{abs(bits)}", latency=2), value)

    def join(self, below: Value | None, above: Value | None) -> Value:
        low = "vmov {d.lo}, {0.hi}" if below else "vmov.i64 {d.lo}, #0"
        high = f"vmov {{d.hi}}, {{{int(bool(below))}.lo}}" if above else "vmov.i64 {d.hi}, #0"
        return self.op(Form(f"{low}\n{high}", 2, 4), *filter(None, (below, above)))

    def merge(self, value: Value, below: Value | None, above: Value | None) -> Value:
        if above:
            value = self.op(_in_place("veor {d.hi}, {d.hi}, {1.lo}"), value, above)
        if below:
            value = self.op(_in_place("veor {d.lo}, {d.lo}, {1.hi}"), value, below)
        return value

    def top_bit(self, arg: int) -> Value:
        return self.op(Form(f"vdup.32 {{d.q}}, r{arg}\nvshr.s32 {{d.q}}, {{d.q}}, #31", 2, 4))

    def repeat(self, body: list[str], count: int, bits: int | None = None) -> list[str]:
        shift = [f"lsl r{bits}, r{bits}, #1"] if bits else []
        return ["1:", *body, *shift, f"subs r{count}, r{count}, #1", "bne 1b"]

    def block(self, room: int = 1024) -> list[str]:
        """Do without the caller's q4 to q7 where saving them would cost more."""
        state = self.values, self.free
        self.free = [r for r in self.free if not 4 <= r < 8]
        lean = super().block(room)
        self.values, self.free = state
        full = super().block(room)
        return lean if len(lean) <= len(full) + 16 else full

    def function(self, code: list[str]) -> list[str]:
        if re.search(r"\b(q[4-7]|d[89]|d1[0-5])\b", "\n".join(code)):
            code = ["vpush {d8-d15}", *code, "vpop {d8-d15}"]
        return [*code, "bx lr"]

    def lookup(self) -> list[str]:
        """Each coordinate comes in q1 to q5; q0 is the mask."""
        count = self.field.registers
        sums = range(16 - 2 * count, 16)
        # r3 counts down from the index; only at zero has it 32 leading zeros.
        scan = ["clz ip, r3", "sub r3, r3, #1", "sbfx ip, ip, #5, #1"]
        for e in 0, 1:
            scan += [f"vldr d{2 + i}, [r1, #{self.field.size * e + 8 * i}]" for i in range(self.field.words)]
            scan += ["vdup.32 q0, ip"] * (e == 0)
            scan += [f"vbit d{2 * sums[e * count] + i}, d{2 + i}, d0" for i in range(self.field.words)]
        return self.function([*(f"vmov.i32 q{s}, #0" for s in sums),
                              *self.repeat([*scan, f"add r1, r1, #{2 * self.field.size}"], count=2),
                              *(f"vst1.64 {{q{s}}}, [r0]!" for s in sums)])


FAMILIES = [binary.Family("vmull8", "EC_CPU_NEON", Vmull)]


def backends(primes: object) -> list[Backend]:
    return [backend for family in FAMILIES for backend in family.backends()]
