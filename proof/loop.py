# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Induction over a loop's count.

The body runs once, on any state, with a symbolic count.  Whatever it, or the code after it,
reads from before must then be ready for another round: the next state in each place that
held the first, the count less one, the secret bits shifted, and all else as it was.
"""
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from proof import Unproved, bits, require, residue
from proof.call import Call, Layout
from proof.machine import FLAGS, Cell
from proof.polynomials import Polynomial
from proof.terms import Number, Term, form
from proof.values import Value

Spot = tuple[str, int]  # a register and 0, or a region and the offset of a 32-bit word
MAX_COUNT = 2**31 - 1


class Loop:
    """count is the routine's argument, and bits that of a ladder.  state has the pieces of each element,
    and fixed those of the curve's.  prepare() runs at the loop's head, and may add to the state."""

    def __init__(self, call: Call, layout: Layout) -> None:
        self.call, self.machine, self.layout = call, call.machine, layout
        self.count = self.new_count()
        self.counts: set[Value] = set()
        self.bits: Term | None = None
        self.prepare: Callable[[], None] = lambda: None
        self.state: list[Sequence[Value]] = []

        listing = self.machine.listing
        span = listing.routines[call.name]
        heads = [head for place in span
                 if (head := listing.destination(place)) is not None and span.start <= head <= place]
        require(heads, "it has no loop")
        self.head = heads[-1]
        self.start: dict[tuple[str, int], Cell] | None = None
        self.end: dict[tuple[str, int], Cell] | None = None
        self.written: set[Spot] = set()
        self.inherited: set[Spot] = set()
        self.in_body: set[Spot] = set()  # those of them that the body reads
        self.fixed: set[Value] = set()
        self.free: set[Value] = set()
        self.machine.watcher = self

    def cells(self) -> Iterator[tuple[tuple[str, int], Cell]]:
        """Each with its register or region, and its first bit there."""
        for name, (cells, marks) in self.machine.registers.items():
            start = 0
            for width, value in cells:
                yield (name, start), (width, value, marks)
                start += width
        for name, region in self.machine.regions.items():
            yield from (((name, 8 * offset), cell) for offset, cell in region.cells.items())

    def arrive(self) -> None:
        require(self.start is None, "its loop comes round while the count is not looked at")
        self.machine.watcher = None
        self.prepare()
        self.machine.watcher = self
        self.machine.forget(*FLAGS)
        # Two copies of the count, or of some padding, need not stay equal.
        self.counts = self.blur({self.count}, self.new_count)
        self.free = self.blur(self.call.values.junk, self.call.values.anything)
        self.start = dict(self.cells())

    def new_count(self, width: int = 32) -> Term:
        return self.call.values.input(1, MAX_COUNT, 2)

    def blur(self, these: set[Value], new: Callable[[int], Term]) -> set[Value]:
        """Put something new in each place that has one of these; returns those."""
        made: set[Value] = set()

        def renewed(width: int, value: Value) -> Value:
            if value not in these:
                return value
            made.add(fresh := new(width))
            return fresh

        for name, (cells, marks) in self.machine.registers.items():
            self.machine.registers[name] = [(width, renewed(width, value)) for width, value in cells], marks
        for region in self.machine.regions.values():
            region.cells = {offset: (width, renewed(width, value), marks)
                            for offset, (width, value, marks) in region.cells.items()}
        return made

    def access(self, where: str, offset: int, size: int, writes: bool) -> None:
        if self.start is not None:
            spots = {(where, at) for at in range(offset & -4, offset + size, 4)}
            if writes:
                self.written |= spots
            else:
                self.inherited |= spots - self.written

    def congruent(self, value: Value, *multiples: tuple[int, Number]) -> bool:
        return residue.vanishes(form([(-1, self.call.values.number(value)), *multiples]), 2**32)

    def repeat_unless_zero(self, value: Term, width: int, target: int) -> None:
        counters = [count for count in self.counts
                    if isinstance(count, Term) and self.congruent(value, (1, count), (-1, 1))]
        require(counters and not self.end and target == self.head and width == 32,
                "it depends on data, or miscounts")
        self.count = counters[0]
        self.end = dict(self.cells())
        self.in_body = set(self.inherited)
        self.blur({self.bits or self.count}, self.call.values.anything)

    def at_end(self, where: str, start: int, width: int) -> tuple[Value, int]:
        """A value after the round, and its marks."""
        assert self.end
        first = next((at for at in range(start, start - 64, -8) if (where, at) in self.end), start)
        cells: list[tuple[int, Value]] = []
        at, marks = first, 0
        while at < start + width:
            if (where, at) not in self.end:
                raise Unproved(f"its loop loses {where}")
            cells.append(self.end[where, at][:2])
            marks |= self.end[where, at][2]
            at += cells[-1][0]
        return self.call.values.join(self.call.values.cut(cells, start - first, width)), marks

    def next_state(self) -> list[Polynomial | None]:
        """To be called once the results have been read.  An element that no round reads is None."""
        require(self.end, "it does not loop")
        assert self.start
        self.machine.watcher = None
        homes = {piece: (i, j) for i, pieces in enumerate(self.state) for j, piece in enumerate(pieces)}
        found: dict[tuple[int, int], list[Value]] = defaultdict(list)
        for (where, start), (width, value, marks) in self.start.items():
            in_memory = where not in self.machine.registers
            words = range(start // 32 * 4, (start + width) // 8, 4) if in_memory else [0]
            read = self.in_body if value is self.bits else self.inherited
            if value in self.free or read.isdisjoint((where, word) for word in words):
                continue
            now, marks_now = self.at_end(where, start, width)
            if value in homes:
                found[homes[value]].append(now)
            elif value is self.count:
                require(self.congruent(now, (1, self.count), (-1, 1)) and not marks_now, "it miscounts")
            elif value is self.bits:
                require(self.congruent(now, (2, self.bits or 0)), "it does not move on to the next bit")
            else:
                require(now == value and not marks | marks_now and self.is_constant(value),
                        f"one round leaves the next something unknown in {where}")

        state: list[Polynomial | None] = []
        for i, pieces in enumerate(self.state):
            copies = [found[i, j] for j in range(len(pieces))]
            require(not any(copies) or all(len(set(copy)) == 1 for copy in copies), "its state falls apart")
            state.append(self.layout.meaning([copy[0] for copy in copies]) if any(copies) else None)
        return state

    def is_constant(self, value: Value) -> bool:
        """Whether it would be the same for another state."""
        if isinstance(value, tuple):
            return bits.is_constant(value) or value in self.fixed
        return not isinstance(value, Term) or not value.terms and not value.parts
