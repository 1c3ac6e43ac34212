# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Rounds of Keccak-f[1600], in straight-line code on one unit's 64-bit registers.

The state is at the start of the scratch area, and the round constants are the table.
A machine has "xor" and "clear" (a & ~b).  If those can rotate their second operand, it has
"rotate" as well, and a rotation waits until its lane is used.  Otherwise it has "shl" and "sri".
"""
from functools import cache, reduce
from typing import NamedTuple

from gen.program import SCRATCH, TABLE, Address, Machine, Program, Unit, Value
from gen.schedule import assemble

STATE_SIZE = 200
SIDE = range(5)


def _offsets() -> dict[tuple[int, int], int]:
    offsets, x, y = {(0, 0): 0}, 1, 0
    for t in range(24):
        offsets[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


class _Lane(NamedTuple):
    value: Value
    owed: int = 0  # bits by which it is still to be rotated left


class _Rounds:
    def __init__(self, machine: Machine, unit: Unit) -> None:
        self.program, self.unit = Program(machine), unit
        self.lazy = "rotate" in machine.ops[unit]
        self.wide = unit.lanes == 1

    def emit(self, name: str, *ins: Value, imm: int = 0) -> Value:
        return self.program.emit(self.unit, name, *ins, imm=imm, wide=self.wide)

    def load(self, base: str, index: int) -> _Lane:
        return _Lane(Value(self.unit, self.wide, Address(base, 8 * index)))

    def store(self, lane: _Lane, index: int) -> None:
        value = self.emit("rotate", lane.value, imm=64 - lane.owed) if lane.owed else lane.value
        self.program.store(value, Address(SCRATCH, 8 * index))

    def rotate(self, a: _Lane, bits: int) -> _Lane:
        if self.lazy or not bits:
            return _Lane(a.value, (a.owed + bits) % 64)
        return _Lane(self.emit("sri", self.emit("shl", a.value, imm=bits), a.value, imm=64 - bits))

    def combine(self, name: str, a: _Lane, b: _Lane) -> _Lane:
        right = (a.owed - b.owed) % 64
        return _Lane(self.emit(name + "_rotated" * bool(right), a.value, b.value, imm=right), a.owed)

    def xor(self, a: _Lane, b: _Lane) -> _Lane:
        return self.combine("xor", a, b)

    def round(self, a: dict[tuple[int, int], _Lane], constant: _Lane) -> dict[tuple[int, int], _Lane]:
        @cache
        def parity(x: int) -> _Lane:
            return reduce(self.xor, (a[x, y] for y in SIDE))

        b = {}
        for x in 1, 3, 0, 2, 4:  # the order that keeps the fewest parities at once
            before, after, _ = parity((x - 1) % 5), parity((x + 1) % 5), parity(x)
            theta = self.xor(before, self.rotate(after, 1))
            for y in SIDE:
                b[y, (2 * x + 3 * y) % 5] = self.rotate(self.xor(a[x, y], theta), _offsets()[x, y])
        out = {(x, y): self.xor(b[x, y], self.combine("clear", b[(x + 2) % 5, y], b[(x + 1) % 5, y]))
               for y in SIDE for x in SIDE}
        out[0, 0] = self.xor(out[0, 0], constant)
        return out


def rounds(machine: Machine, unit: Unit, count: int) -> list[str]:
    code = _Rounds(machine, unit)
    state = {(x, y): code.load(SCRATCH, x + 5 * y) for y in SIDE for x in SIDE}
    for i in range(count):
        state = code.round(state, code.load(TABLE, i))
    for (x, y), lane in state.items():
        code.store(lane, x + 5 * y)
    code.program.stored_at = range(STATE_SIZE)
    return assemble(code.program, 2 * STATE_SIZE)
