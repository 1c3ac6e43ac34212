# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Arithmetic on one limb in each lane of a unit, with its bounds beside it."""
from collections.abc import Callable, Sequence
from math import gcd
from typing import NamedTuple

from gen import bounds
from gen.bounds import Poly
from gen.program import VECTOR, Instr, Program, Unit, Value


class Limb(NamedTuple):
    value: Value
    polys: tuple[Poly, ...]  # one for each lane

    def fit(self) -> list[bounds.Range]:
        return [bounds.fit(poly, 64 if self.value.wide else 32) for poly in self.polys]


class Carry(NamedTuple):
    """value >> bits, not yet shifted: adding it to something shifts it for free."""
    value: Value
    bits: int
    rounded: bool
    polys: tuple[Poly, ...]


def _sum(*terms: tuple[int, Limb | Carry]) -> tuple[Poly, ...]:
    return tuple(bounds.combine((factor, limb.polys[lane]) for factor, limb in terms)
                 for lane in range(len(terms[0][1].polys)))


class Lanes:
    """The names of wide operations are those of the narrow ones, after a "w"."""

    def __init__(self, program: Program, unit: Unit, count: int) -> None:
        self.program = program
        self.unit = unit
        self.count = count  # lanes in use

    def op(self, name: str, *ins: Value, imm: int = 0, wide: bool = False) -> Value:
        return self.program.emit(self.unit, name, *ins, imm=imm, wide=wide)

    def alike(self, name: str, *ins: Value, imm: int = 0) -> Value:
        return self.op("w" * ins[0].wide + name, *ins, imm=imm, wide=ins[0].wide)

    def constant(self, value: int) -> Value:
        return self.program.constant(self.unit, value)

    def times(self, value: Value, factor: int) -> Value:
        if factor & (factor - 1) == 0:
            return value if factor == 1 else self.alike("shl", value, imm=factor.bit_length() - 1)
        if not value.wide:
            return self.op("mul", value, self.constant(factor))
        low = factor & -factor
        return self.alike("add", self.times(value, low), self.times(value, factor - low))

    def linear(self, terms: Sequence[tuple[int, Value]]) -> Value:
        """A sum of multiples of values of one size."""
        if not terms:
            return self.constant(0)
        common = gcd(*(factor for factor, _ in terms))
        (factor, total), *rest = sorted(terms, key=lambda term: term[0] < 0)
        total = self.times(total, abs(factor) // common)
        if factor < 0:
            total = self.alike("neg", total)
        for factor, value in rest:
            multiple = self.times(value, abs(factor) // common)
            total = self.alike("add" if factor > 0 else "sub", total, multiple)
        return self.times(total, common)

    def combine(self, *terms: tuple[int, Limb]) -> Limb:
        return Limb(self.linear([(factor, limb.value) for factor, limb in terms]), _sum(*terms))

    def transpose(self, chunks: Sequence[Value]) -> list[Value]:
        """Between two limbs of an element in each register, and one limb of two elements."""
        if self.unit != VECTOR:
            return list(chunks)
        ins = (chunks[0], chunks[-1])
        if "trn" not in self.program.machine.ops[VECTOR]:
            return [self.op("trn1", *ins), self.op("trn2", *ins)]
        outs = (Value(VECTOR, False), Value(VECTOR, False))
        self.program.instrs.append(Instr(VECTOR, "trn", outs, ins))
        return list(outs)

    def multiply(self, total: Value | None, sign: int, a: Value, b: Value) -> Value:
        """total + sign a b, wide; the caller has seen that a and b fit."""
        if sign < 0:
            if total and "mlsl" in self.program.machine.ops[self.unit]:
                return self.op("mlsl", total, a, b, wide=True)
            b = self.constant(-b.recipe[1]) if b.recipe and self.unit != VECTOR else self.op("neg", b)
        return self.op("mlal", total, a, b, wide=True) if total else self.op("mull", a, b, wide=True)

    def accumulate(self, total: Limb | None, factor: int, limb: Limb) -> Limb:
        """total + factor limb, for a wide total and a narrow limb."""
        limb.fit()
        if total and abs(factor) == 1:
            value = self.op("addw" if factor > 0 else "subw", total.value, limb.value, wide=True)
        elif factor == 1:
            value = self.op("widen", limb.value, wide=True)
        else:
            value = self.multiply(total.value if total else None, factor, limb.value,
                                  self.constant(abs(factor)))
        return Limb(value, _sum((factor, limb), *([(1, total)] if total else [])))

    def split(self, limb: Limb, bits: int, centred: bool) -> tuple[Limb, Carry]:
        """The narrow low part, from 0 up or centred on 0, and what is above it."""
        half = 2**(bits - 1) * centred
        ranges = [(low + half >> bits, high + half >> bits) for low, high in limb.fit()]
        above = limb.value
        if self.unit == VECTOR:
            low = self.op("narrow", above) if above.wide else above
            if centred:
                low = self.op("sar", self.op("shl", low, imm=32 - bits), imm=32 - bits)
            else:
                low = self.op("clear", low, imm=256 - 2**(bits - 24) << 24)
        elif centred:
            low = self.op("signed_low", above, imm=bits)
            above = self.op("subw", above, low, wide=True) if above.wide else self.op("sub", above, low)
        else:
            low = self.op("low", above, imm=bits)
        return (Limb(low, tuple(bounds.unknown(-half, 2**bits - 1 - half) for _ in ranges)),
                Carry(above, bits, centred and self.unit == VECTOR,
                      tuple(bounds.unknown(*span) for span in ranges)))

    def shifted(self, carry: Carry) -> Limb:
        return Limb(self.alike("r" * carry.rounded + "sar", carry.value, imm=carry.bits), carry.polys)

    def narrow(self, limb: Limb) -> Limb:
        return Limb(self.op("narrow", limb.value), limb.polys)

    def add_carry(self, total: Limb | None, carry: Carry, factor: int = 1) -> Limb:
        """total + factor carry; the result has the size of total, if there is one."""
        if not total:
            return self.combine((factor, self.shifted(carry)))
        if total.value.wide < carry.value.wide:
            part = self.op("r" * carry.rounded + "shrn", carry.value, imm=carry.bits)
            return self.combine((1, total), (factor, Limb(part, carry.polys)))
        if factor != 1:
            return self.combine((1, total), (factor, self.shifted(carry)))
        return Limb(self.alike("r" * carry.rounded + "sra", total.value, carry.value, imm=carry.bits),
                    _sum((1, total), (1, carry)))


class Operand:
    """The limbs of one element in each lane.  Each is made when first needed, which
    keeps it close to its uses."""

    def __init__(self, lanes: Lanes, make: Callable[[int], Limb]) -> None:
        self.lanes = lanes
        self.make = make
        self.limbs: dict[int, Limb] = {}
        self.multiples: dict[tuple[int, int], Value] = {}

    def __getitem__(self, i: int) -> Limb:
        if i not in self.limbs:
            self.limbs[i] = self.make(i)
        return self.limbs[i]

    def factor(self, i: int, times: int) -> Value:
        """A multiple of limb i, checked to fit the multiplier."""
        if (i, times) not in self.multiples:
            multiple = self.lanes.combine((times, self[i]))
            multiple.fit()
            self.multiples[i, times] = multiple.value
        return self.multiples[i, times]
