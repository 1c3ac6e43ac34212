# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The contract of ec/impl.h, for any field and layout."""
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from proof import require
from proof.call import CHOICE, DATA, Argument, Call, Layout
from proof.formulas import Point
from proof.listing import Listing
from proof.loop import Loop
from proof.polynomials import Polynomial
from proof.terms import Term, combine
from proof.values import Cells, Pointer, Value, row

SCRATCH_SIZE, TOOTH_POINTS = 2048, 32
Formula = Callable[..., Point]


def compare(found: Sequence[Polynomial | None], wanted: Point, powers: Sequence[int] = ()) -> None:
    """With powers, the two may differ by a constant other than 0 as a point's coordinates may."""
    factors = [1] * len(wanted)
    if powers and found[2] and found[0] and found[1]:
        field = wanted[0].field

        def ratio(i: int) -> int:
            monomial, k = next(iter(wanted[i].terms.items()))
            terms = (found[i] or wanted[i]).terms
            require(monomial in terms, f"result {i + 1} is not that of the specification")
            return field.mul(terms[monomial], field.inverse(k))

        unit = ratio(2) if powers[2] == 1 else field.mul(ratio(1), field.inverse(ratio(0)))
        for i, power in enumerate(powers):
            for _ in range(power):
                factors[i] = field.mul(factors[i], unit)
    for i, (result, specified, k) in enumerate(zip(found, wanted, factors, strict=True), 1):
        require(result is None or result == specified.scaled(k),
                f"result {i} is not that of the specification")


class Operation(ABC):
    """One call of an operation.  Elements are named, with a comma between two arguments."""
    layout: Layout
    context: Pointer

    def __init__(self, listing: Listing, name: str, in_limbs: bool) -> None:
        self.call = Call(listing, name, in_limbs)
        self.pieces: dict[str, Sequence[Value]] = {}
        self.fixed: list[Value] = []

    @abstractmethod
    def entry(self) -> Cells:
        """Any element's memory, for a table."""

    def keeps(self, state: Point) -> dict[Pointer, Polynomial]:
        """What a loop may keep in the scratch area besides its state."""
        return {}

    def given(self, names: str, writable: int = 0, may_be: Pointer | None = None) -> Pointer:
        """It may write the first so many."""
        size = self.layout.size
        at = self.call.region(f"({names})", size * len(names.split()), [range(size * writable)],
                              self.layout.alignment, may_be)
        for i, name in enumerate(names.split()):
            self.pieces[name] = self.layout.place(at + i * size, self.layout.variable(name))
        return at

    def room(self, count: int) -> Pointer:
        return self.call.region("its result", count * self.layout.size, True, self.layout.alignment)

    def variables(self) -> list[Polynomial]:
        return [self.layout.variable(name) for name in self.pieces]

    def results(self, at: Pointer, count: int, forbidden: int = 0) -> list[Polynomial]:
        return [self.layout.result(at + i * self.layout.size, forbidden) for i in range(count)]

    def apart(self, names: str, formula: Formula, *more: Argument) -> Call:
        """The result has an argument of its own, which may be any input of its size."""
        count = len(formula(*map(self.layout.variable, names.replace(",", "").split())))
        r = self.room(count)
        inputs = [self.given(group.strip(), may_be=r if len(group.split()) == count and not more else None)
                  for group in names.split(",")]
        self.call.run(self.context, r, *inputs, *more)
        compare(self.results(r, count), formula(*self.variables()))
        return self.call

    def add(self, point: str, other: str, formula: Formula, powers: Sequence[int] = ()) -> Call:
        count = len(point.split())
        p = self.given(point, count)
        self.call.run(self.context, p, self.given(other))
        compare(self.results(p, count), formula(*self.variables()), powers)
        return self.call

    def secret_bits(self, top: int) -> Term:
        bits = combine((-top, 2**31), (1, self.call.values.input(0, 2**31 - 1)))
        assert isinstance(bits, Term)
        return bits

    def repeat(self, at: Pointer, formula: Formula, powers: Sequence[int] = (),
               between: Sequence[Pointer] = (),
               swap: int | None = None) -> Call:
        """The state has been given.  The results are at the argument after the context."""
        loop, state = Loop(self.call, self.layout), self.variables()
        loop.state, loop.fixed = list(self.pieces.values()), set(self.fixed)
        kept: list[Pointer] = []

        def prepare() -> None:
            for place, meaning in self.keeps(state).items():
                if place.offset in self.call.machine.regions[place.region].written:
                    found = self.layout.meaning(self.layout.pieces(self.call.read(place, self.layout.size)))
                    require(found == meaning, "its loop does not start with what it should keep")
                    loop.state.append(self.layout.place(place, meaning))
                    kept.append(place)

        loop.prepare = prepare
        bits = []
        if swap is not None:
            loop.bits = self.secret_bits(swap)
            bits = [Argument(loop.bits, CHOICE)]
        self.call.run(self.context, at, *between, *bits, Argument(loop.count))
        wanted, results = formula(*state), self.results(at, len(state))
        compare(results, wanted, powers)
        after = loop.next_state()
        compare(after, [*results, *(self.keeps(results)[place] for place in kept)])
        return self.call

    def table(self, count: int) -> tuple[Pointer, list[Cells]]:
        at = self.call.region("the table", 2 * count * self.layout.size, alignment=self.layout.alignment)
        entries = [self.entry() for _ in range(2 * count)]
        for i, cells in enumerate(entries):
            self.call.write(at + i * self.layout.size, cells)
        return at, entries

    def fetched(self, at: Pointer, entries: list[Cells], index: int, forbidden: int = 0) -> None:
        size = sum(self.layout.widths) // 8
        for i in 0, 1:
            cells = self.call.result(at + i * self.layout.size, size, forbidden)
            require(self.layout.pieces(cells) == self.layout.pieces(entries[2 * index + i]),
                    f"it does not fetch entry {index}")

    def lookup(self, count: int, index: int) -> Call:
        r, (table, entries) = self.room(2), self.table(count)
        self.call.run(r, table, Argument(count), Argument(index, CHOICE))
        self.fetched(r, entries, index)
        return self.call

    def tooth(self, names: str, formula: Formula, powers: Sequence[int], index: int | None) -> Call:
        """With an index it fetches too.  The sum bears no mark of the index, so one proof of it
        will do.  The entry bears none of the state, so zeros will do for the other indices."""
        state, (table, entries) = self.given(names, 6), self.table(TOOTH_POINTS)
        if index:
            self.call.write(state, row(32, [0] * (6 * self.layout.size // 4)), DATA)
        self.call.run(self.context, state, table, Argument(index or 0, CHOICE))
        if not index:
            compare(self.results(state, 4, CHOICE), formula(*self.variables()), powers)
        if index is not None:
            self.fetched(state + 4 * self.layout.size, entries, index, DATA)
        return self.call


def lookups(new: Callable[[], Operation]) -> Iterator[Call]:
    """Every index, in a table of each power of two up to the largest."""
    for count in (1 << i for i in range(TOOTH_POINTS.bit_length())):
        for index in range(count):
            yield new().lookup(count, index)
