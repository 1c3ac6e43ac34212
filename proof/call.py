# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""One call of a routine: its memory, its arguments, and the elements that they hold."""
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from proof import require
from proof.arm import Arm
from proof.arm64 import Arm64
from proof.listing import Listing
from proof.machine import Machine, Region
from proof.polynomials import Field, Polynomial
from proof.values import Cells, Pointer, Value, Values, row, width_of
from proof.x86 import X86

MACHINES: dict[str, Callable[[Listing, Values], Machine]] = {"arm": Arm, "arm64": Arm64, "x86_64": X86}

# Marks, for constants that stand for a secret: a choice, and data
CHOICE, DATA = 1, 2


@dataclass
class Argument:
    """One that has 32 bits; the rest of its register holds anything."""
    value: Value
    marks: int = 0


@dataclass
class Output:
    """Where a result is, and the number by which two runs on real bytes can be compared."""
    at: Pointer
    size: int
    number: Callable[[bytes], int] = lambda data: int.from_bytes(data, "little")


class Call:
    def __init__(self, listing: Listing, name: str, in_limbs: bool = False) -> None:
        self.name = name
        self.values = Values(in_limbs)
        self.integers = self.values.integers
        self.machine = MACHINES[listing.arch](listing, self.values)
        self.arguments: list[Cells] = []
        self.before: dict[str, Region] = {}
        self.outputs: list[Output] = []

    def region(self, name: str, size: int, writable: bool | Iterable[range] = False, alignment: int = 8,
               may_be: Pointer | None = None) -> Pointer:
        parts = [range(size)] * writable if isinstance(writable, bool) else list(writable)
        self.machine.regions[name] = Region(size, parts, alignment, may_be=may_be.region if may_be else "")
        return Pointer(name)

    def write(self, at: Pointer, cells: Cells, marks: int = 0) -> None:
        self.machine.fill(self.machine.regions[at.region], at.offset, cells, marks)

    def read(self, at: Pointer, size: int, forbidden: int = 0) -> Cells:
        self.machine.regions[at.region].may_be, self.machine.marks = "", 0
        cells = self.machine.load(at, size, 1)
        require(not self.machine.marks & forbidden,
                f"what it writes to {at.region} depends on more than it should")
        return cells

    def result(self, at: Pointer, size: int, forbidden: int = 0) -> Cells:
        self.outputs.append(Output(at, size))
        return self.read(at, size, forbidden)

    def run(self, *arguments: Value | Argument) -> None:
        machine = self.machine
        for register, argument in zip(machine.ARGUMENTS, arguments, strict=False):
            cells: Cells
            if isinstance(argument, Argument):
                cells = row(32, (argument.value, self.values.anything(32))[:machine.WORD // 32])
            else:
                cells = [(machine.WORD, argument)]
            self.arguments.append(cells)
            machine.registers[register] = cells, argument.marks if isinstance(argument, Argument) else 0
        assert len(self.arguments) == len(arguments)
        self.before = {name: Region(region.size, region.writable, region.alignment, dict(region.cells))
                       for name, region in machine.regions.items()}
        machine.run(self.name)


class Layout(ABC):
    """How an element of a field is held, and what may be assumed of one."""
    field: Field
    size: int  # bytes
    widths: list[int]  # of its pieces; the rest is padding

    def __init__(self, call: Call) -> None:
        self.call = call

    @abstractmethod
    def new_pieces(self, meaning: Polynomial) -> Sequence[Value]:
        """Of any element within the bounds."""

    @abstractmethod
    def meaning(self, pieces: Sequence[Value]) -> Polynomial:
        """Also shows that it is within the bounds."""

    @abstractmethod
    def number(self, data: bytes) -> int:
        """Equal for the bytes of equal elements."""

    @property
    def alignment(self) -> int:
        return 8 if self.size % 16 else 16

    def variable(self, name: str) -> Polynomial:
        return Polynomial.variable(self.field, name)

    def place(self, at: Pointer, meaning: Polynomial) -> Sequence[Value]:
        pieces = self.new_pieces(meaning)
        cells = list(zip(self.widths, pieces))
        if padding := 8 * self.size - width_of(cells):
            cells.append((padding, self.call.values.anything(padding)))
        self.call.write(at, cells)
        return pieces

    def pieces(self, cells: Cells) -> Sequence[Value]:
        values = self.call.values
        return [values.join(values.cut(cells, sum(self.widths[:i]), width))
                for i, width in enumerate(self.widths)]

    def result(self, at: Pointer, forbidden: int = 0) -> Polynomial:
        size = sum(self.widths) // 8
        self.call.outputs.append(Output(at, size, self.number))
        return self.meaning(self.pieces(self.call.read(at, size, forbidden)))
