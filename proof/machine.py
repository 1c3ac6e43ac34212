# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""A processor that runs on symbolic values: what is the same for every instruction set.

Data is symbolic, and a branch or an address needs a constant, so neither can depend on it.
A secret that a proof goes through value by value is a constant too.  It is marked instead:
whatever an instruction writes has the marks of all that it read.
"""
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from proof import Unproved, require
from proof.listing import Instruction, Listing
from proof.terms import Number, Term, combine, multiply
from proof.values import Cells, Pointer, Value, Values, width_of

STACK, CODE, CALLER = "the stack", "the code", "the caller"
STACK_SIZE = 256  # the most that a routine may take
MAX_STEPS = 200_000
CARRY, OVERFLOW, RESULT = FLAGS = "carry", "overflow", "result"  # the last gives the zero and sign flags

Cell = tuple[int, Value, int]  # width, value, marks


@dataclass
class Region:
    """Memory that a routine may read, and the parts of it that it may write.  Its start is aligned."""
    size: int
    writable: list[range]
    alignment: int
    cells: dict[int, Cell] = field(default_factory=dict)
    written: set[int] = field(default_factory=set)  # offsets of 32-bit words
    may_be: str = ""  # an output that may be the same memory


class Watcher(Protocol):
    """Hears of a loop whose count is symbolic."""
    head: int

    def arrive(self) -> None: ...
    def repeat_unless_zero(self, value: Term, width: int, target: int) -> None: ...
    def access(self, where: str, offset: int, size: int, writes: bool) -> None: ...


class Machine(ABC):
    WORD: int
    REGISTERS: dict[str, int]  # with their widths
    ARGUMENTS: tuple[str, ...]
    SAVED: dict[str, int]  # and how many of their bits
    SP: str
    STACK_ALIGNMENT: int
    READS: dict[str, str]  # for each of the two carries, a pattern for the instructions that need it
    WRITES: dict[str, str]

    def __init__(self, listing: Listing, values: Values) -> None:
        self.listing, self.values, self.integers = listing, values, values.integers
        self.registers: dict[str, tuple[Cells, int]] = {
            name: ([(min(width, 64), values.anything(min(width, 64))) for _ in range(0, width, 64)], 0)
            for name, width in self.REGISTERS.items()}
        self.regions = {STACK: Region(STACK_SIZE, [range(STACK_SIZE)], self.STACK_ALIGNMENT)}
        self.marks = 0
        self.place = self.next = 0
        self.visited: set[int] = set()
        self.chains: dict[str, list[Number]] = {}
        self.watcher: Watcher | None = None
        self.returned = False

    @abstractmethod
    def model(self, instruction: Instruction) -> Callable[[], None] | None:
        """What it does; None if that is not known."""

    @abstractmethod
    def enter(self) -> None:
        """Set the stack pointer and the return address."""

    def get(self, name: str) -> Cells:
        require(name in self.registers, f"it reads the {name} flag, which is not known there")
        if self.watcher:
            self.watcher.access(name, 0, 1, False)
        cells, marks = self.registers[name]
        self.marks |= marks
        return cells

    def put(self, name: str, cells: Cells) -> None:
        if self.watcher:
            self.watcher.access(name, 0, 1, True)
        self.registers[name] = cells, self.marks

    def forget(self, *flags: str) -> None:
        for flag in flags:
            self.registers.pop(flag, None)

    def word(self, cells: Cells) -> Number:
        return self.values.number(self.values.join(cells))

    def public(self, value: Value, width: int) -> int:
        require(not self.marks, "it depends on a secret")
        return self.known(value, width)

    def known(self, value: Value, width: int) -> int:
        number = self.values.number(value)
        if isinstance(number, Term):
            raise Unproved("it depends on data")
        return number % (1 << width)

    def pointer(self, base: Value, offset: int = 0) -> Pointer:
        """To be called before the instruction reads anything else."""
        require(not self.marks, "its address depends on a secret")
        if not isinstance(base, Pointer):
            raise Unproved("its address is not one of its arguments")
        return base + offset

    def reach(self, at: Pointer, size: int, alignment: int, writes: bool) -> Region:
        region = self.regions.get(at.region)
        if not region or not 0 <= at.offset <= region.size - size:
            raise Unproved(f"it goes outside {at.region}")
        require(not at.offset % alignment and not region.alignment % alignment, "its address is not aligned")
        if at.region == STACK:
            top = self.registers[self.SP][0][0][1]
            require(isinstance(top, Pointer) and top.region == STACK and top.offset <= at.offset,
                    "it goes below the stack pointer")
        words = range(at.offset & -4, at.offset + size, 4)
        if writes:
            require(any(at.offset in part and at.offset + size - 1 in part for part in region.writable),
                    f"it writes to {at.region}, where it may not")
            region.written.update(words)
        elif region.may_be:
            require(self.regions[region.may_be].written.isdisjoint(words),
                    f"it reads {at.region} after writing {region.may_be}, which may be the same memory")
        if self.watcher:
            self.watcher.access(at.region, at.offset, size, writes)
        return region

    def part(self, region: Region, offset: int) -> None:
        """Let a cell begin there, if one covers it."""
        if offset not in region.cells:
            for start in range(offset - 1, offset - 8, -1):
                if start in region.cells:
                    width, value, marks = region.cells[start]
                    kept = 8 * (offset - start)
                    if width > kept:
                        for at, span in (start, (0, kept)), (offset, (kept, width - kept)):
                            region.cells[at] = *self.values.cut([(width, value)], *span)[0], marks
                    break

    def load(self, at: Pointer, size: int, alignment: int = 4) -> Cells:
        region = self.reach(at, size, alignment, False)
        found, offset, end = [], at.offset, at.offset + size
        self.part(region, offset)
        while offset < end:
            if offset not in region.cells:
                gap = next((i for i in range(1, 4) if offset + i in region.cells), 4)
                region.cells[offset] = 8 * gap, self.values.anything(8 * gap), 0
            width, value, marks = region.cells[offset]
            self.marks |= marks
            found.append((width, value))
            offset += width // 8
        return found if offset == end else self.values.cut(found, 0, 8 * size)

    def store(self, at: Pointer, cells: Cells, alignment: int = 4) -> None:
        self.fill(self.reach(at, width_of(cells) // 8, alignment, True), at.offset, cells, self.marks)

    def fill(self, region: Region, offset: int, cells: Cells, marks: int) -> None:
        end = offset + width_of(cells) // 8
        self.part(region, offset)
        self.part(region, end)
        for covered in range(offset, end):
            region.cells.pop(covered, None)
        for width, value in cells:
            assert width <= 64 and not width % 8
            region.cells[offset] = width, value, marks
            offset += width // 8

    def is_read(self, flag: str) -> bool:
        """Whether the carry that this instruction makes is used.  A wrong no would leave it unknown."""
        code = self.listing.code
        notes = code[self.place].notes
        if flag not in notes:
            notes[flag], queue, seen = False, [self.place + 1], set[int]()
            while queue and not notes[flag]:
                place = queue.pop()
                if place in seen or place >= len(code):
                    continue
                seen.add(place)
                notes[flag] = self.matches(self.READS[flag], code[place])
                if not self.matches(self.WRITES[flag], code[place]):
                    queue.append(place + 1)
                    if (target := self.listing.destination(place)) is not None:
                        queue.append(target)
        return notes[flag]

    @staticmethod
    def matches(pattern: str, instruction: Instruction) -> bool:
        return bool(re.match(pattern, str(instruction)))

    def flag(self, name: str) -> Number:
        return self.word(self.get(name))

    def sum(self, a: Value, sign: int, b: Value, width: int, carry: Number | None = None,
            sets: str = "") -> Value:
        """a + sign (b + carry).  With sets, that flag becomes the carry or the borrow out of it."""
        if isinstance(a, Pointer) or isinstance(b, Pointer):
            require(carry is None, "a pointer is used as data")
            self.forget(*[sets] * bool(sets))
            return self.pointer_sum(a, sign, b, width)
        a, b, integers = self.values.number(a), self.values.number(b), self.integers
        whole = integers.add(width, (1, a), (sign, b), *([] if carry is None else [(sign, carry)]))
        below = self.chains.get(OVERFLOW if sets == OVERFLOW else CARRY, []) if carry is not None else []
        if sets and (all(isinstance(x, int) for x in (a, b, carry or 0)) or self.is_read(sets)):
            low, high = integers.split(combine((1, integers.unsigned(a, width)),
                                               (sign, integers.unsigned(b, width)), (sign, carry or 0)),
                                       width)
            self.put(sets, [(1, multiply(high, sign))])
            self.chains[sets] = [*below, low]
            if isinstance(whole, Term) and whole is not a and whole is not b:
                whole.limb = False
            return integers.both(whole, low, width)
        self.forget(*[sets] * bool(sets))
        if isinstance(whole, Term) and below:
            integers.chains[whole] = below
        return whole

    def pointer_sum(self, a: Value, sign: int, b: Value, width: int) -> Value:
        require(width == self.WORD, "a pointer is used as data")
        if isinstance(a, Pointer) and isinstance(b, Pointer) and a.region == b.region and sign < 0:
            return a.offset - b.offset
        if sign > 0 and isinstance(b, Pointer):
            a, b = b, a
        if not isinstance(a, Pointer):
            raise Unproved("a pointer is used as data")
        half = 1 << width - 1
        return a + sign * ((self.known(b, width) + half) % (2 * half) - half)

    def sum_with_flags(self, a: Value, sign: int, b: Value, width: int, carry: Number | None = None) -> Value:
        """The carry flag is a borrow after a subtraction.  The overflow flag is known only of constants."""
        result = self.sum(a, sign, b, width, carry, CARRY)
        self.forget(OVERFLOW, RESULT)
        if not isinstance(result, Pointer):
            self.put(RESULT, [(width, result)])
        if isinstance(a, int) and isinstance(b, int) and not isinstance(carry, Term):
            exact = combine((1, self.integers.signed(a, width)), (sign, self.integers.signed(b, width)),
                            (sign, carry or 0))
            self.put(OVERFLOW, [(1, int(exact != self.integers.signed(exact, width)))])
        return result

    def is_nonzero(self, cells: Cells) -> Number:
        width, value = width_of(cells), self.word(cells)
        if isinstance(value, int):
            return int(bool(value % (1 << width)))
        if not (cases := self.integers.mask(value)):
            raise Unproved("it compares data with zero")
        clear, chosen = (int(bool(case % (1 << width))) for case in cases[1:])
        return combine((chosen - clear, cases[0]), (clear, 1))

    def is_negative(self) -> Number:
        cells = self.get(RESULT)
        width = width_of(cells)
        return multiply(self.integers.shift_right(self.word(cells), width, width - 1, True), -1)

    def is_less(self) -> int:
        return self.known(self.is_negative(), 1) ^ self.known(self.flag(OVERFLOW), 1)

    def select(self, bit: Number, if_clear: Cells, if_set: Cells) -> Cells:
        if isinstance(bit, int):
            return if_set if bit else if_clear
        width = width_of(if_clear)
        return [(width, self.integers.choose(bit, self.word(if_clear), self.word(if_set), width))]

    def destination(self) -> int:
        if (target := self.listing.destination(self.place)) is None:
            raise Unproved("it leaves the object")
        return target

    def branch(self, taken: Number) -> None:
        if self.public(taken, 1):
            self.next = self.destination()

    def branch_unless_zero(self, cells: Cells) -> None:
        value = self.word(cells)
        if isinstance(value, Term) and self.watcher and not self.marks:
            self.watcher.repeat_unless_zero(value, width_of(cells), self.destination())
        else:
            self.branch(int(bool(self.public(value, width_of(cells)))))

    def return_address(self) -> Cells:
        return [(self.WORD, Pointer(CODE, self.place + 1))]

    def go_back(self, to: Cells) -> None:
        at = self.pointer(self.values.join(to))
        require(at == Pointer(CALLER) or at.region == CODE and
                self.listing.code[at.offset - 1].target is not None,
                "it returns to the wrong place")
        self.returned, self.next = at.region == CALLER, at.offset

    def step(self) -> None:
        instruction = self.listing.code[self.place]
        self.marks, self.next = 0, self.place + 1
        try:
            if not (action := self.model(instruction)):
                raise Unproved("this instruction has no model")
            action()
        except Unproved as error:
            raise Unproved(f"{self.listing.where(self.place)}: {error}") from None
        self.visited.add(self.place)
        self.place = self.next

    def run(self, name: str) -> None:
        """Its arguments are in their registers.  It must keep the calling convention."""
        self.enter()
        before = {name: self.values.cut(self.registers[name][0], 0, width)
                  for name, width in self.SAVED.items()}
        self.values.junk -= {value for cells in before.values() for _, value in cells}
        self.place = self.listing.routines[name].start
        for _ in range(MAX_STEPS):
            if self.watcher and self.place == self.watcher.head:
                self.watcher.arrive()
            after = self.place + 1
            self.step()
            if self.returned:
                break
            require(self.place != after or after not in self.listing.ends,
                    "it runs off the end of a function")
        require(self.returned, "it does not end")
        for register, cells in before.items():
            require(self.values.cut(self.get(register), 0, width_of(cells)) == cells,
                    f"it changes {register}")
        top = self.get(self.SP)[0][1]
        require(top == Pointer(STACK, STACK_SIZE), "it changes the stack pointer")
