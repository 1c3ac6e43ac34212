# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Straight-line code on values that are assigned once, and the machines that run it."""
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from gen.backend import SCRATCH_SIZE

SCRATCH = "scratch"
TABLE = "table"
SCRATCH_FREE = SCRATCH_SIZE - 80  # the rest is for ec/limbs.c


class Address(NamedTuple):
    base: str  # SCRATCH, TABLE, or "arg0" and so on
    offset: int

    def plus(self, offset: int) -> "Address":
        return Address(self.base, self.offset + offset)

    @property
    def key(self) -> tuple[str, int]:
        """Equal for two that may be the same memory, as arguments may."""
        return self.base.rstrip("0123"), self.offset


@dataclass(frozen=True)
class Unit:
    """A set of registers with its instructions.  A narrow lane has 32 bits, a wide one 64."""
    name: str
    lanes: int


VECTOR = Unit("vector", 2)
SCALAR = Unit("scalar", 1)
FLAGS = Unit("flags", 1)  # one register, which scalar instructions set and read


@dataclass(eq=False)
class Value:
    """home and recipe say how to get it back without a spill: a load, or (op, immediate).
    after is the value whose home follows, if one load may fetch both."""
    unit: Unit
    wide: bool
    home: Address | None = None
    recipe: tuple[str, int] | None = None
    after: "Value | None" = None

    @property
    def size(self) -> int:
        return self.unit.lanes * (8 if self.wide else 4)


class Immediate(int):
    """Also formats as its "low" or "high" half, as the "rest" of a 32-bit shift, or as a "shifted" byte."""

    def __format__(self, spec: str) -> str:
        if spec == "shifted":
            shift = (max(self.bit_length(), 1) - 1) // 8 * 8
            if self % 2**shift:
                raise ValueError(f"{self:#x} is not a shifted byte")
            return f"#{self >> shift}, lsl #{shift}"
        parts = {"low": self & 0xffff, "high": self >> 16 & 0xffff, "rest": 32 - self}
        return str(parts[spec]) if spec in parts else int.__format__(self, spec)


@dataclass(frozen=True)
class Op:
    """How a machine does an operation.

    text has {0}, {1}, ... for the registers, outputs first, {imm}, {address}, and
    {after} for the upper half of a wide value there.
    The first `tied` outputs overwrite the first inputs.  The rest is timing: the
    issue slots it takes, the cycles for which it holds them, when its result
    is ready, how much earlier than usual it needs its inputs, and whether it is a
    multiplication, whose result the next one can accumulate on at once.
    It never comes directly after one that takes the slot `never_after`; a unit with
    such an operation also has a "nop".  If it is `spread`, another unit's instructions
    may come between those of its text.
    """
    text: str
    slots: tuple[str, ...] = ()
    latency: int = 1
    tied: int = 0
    busy: int = 1
    early: int = 0
    multiplies: bool = False
    never_after: str = ""
    spread: bool = False


@dataclass(eq=False)
class Instr:
    unit: Unit
    name: str
    outs: tuple[Value, ...] = ()
    ins: tuple[Value, ...] = ()
    imm: int = 0
    address: Address | None = None


@dataclass
class Machine:
    """pools gives the registers for each (unit, wide); two keys may share one list."""
    ops: dict[Unit, dict[str, Op]]
    pools: dict[tuple[Unit, bool], list[int]]
    register: Callable[[Value, int], object]
    address: Callable[[Address], str]
    slots: dict[str, int]  # of each kind a cycle
    spare: int  # registers kept free, for the scheduler to run ahead with
    # For a place that "load2" and "store2" can reach, their way to write it
    pair_address: Callable[[Address], str | None] = lambda at: None
    scan_bytes: int = 4  # that a scalar register holds
    constants_last: bool = False  # whether they wait at the end of the scratch area, and not at its start
    ret: str = "ret"  # the end of a local function

    def op(self, instr: Instr) -> Op:
        return self.ops[instr.unit][instr.name]

    def pool(self, value: Value) -> int:
        return id(self.pools[value.unit, value.wide])

    def registers(self) -> dict[int, list[int]]:
        return {id(pool): list(pool) for pool in self.pools.values()}


@dataclass
class Program:
    machine: Machine
    instrs: list[Instr] = field(default_factory=list)
    constants: dict[tuple[Unit, str, int], Value] = field(default_factory=dict)
    stored_at: range = range(0)  # the part of the scratch area that holds constants

    def emit(self, unit: Unit, name: str, *ins: Value, imm: int = 0, wide: bool = False) -> Value:
        out = Value(unit, wide)
        self.instrs.append(Instr(unit, name, (out,), ins, imm))
        return out

    def store(self, value: Value, address: Address, after: Value | None = None) -> None:
        self.instrs.append(Instr(value.unit, "store2" if after else "store", (),
                                 (value, after) if after else (value,), address=address))

    def constant(self, unit: Unit, imm: int, name: str = "const") -> Value:
        return self.constants.setdefault((unit, name, imm), Value(unit, False, recipe=(name, imm)))

    def stored(self, unit: Unit, offset: int) -> Value:
        """A constant that waits in the scratch area."""
        home = Address(SCRATCH, self.stored_at.start + offset)
        return self.constants.setdefault((unit, SCRATCH, offset), Value(unit, False, home))

    def needed(self) -> list[Instr]:
        """The instructions that lead to a store."""
        live: set[Value] = set()
        kept = []
        for instr in reversed(self.instrs):
            if not instr.outs or live.intersection(instr.outs):
                live.update(instr.ins)
                kept.append(instr)
        return kept[::-1]
