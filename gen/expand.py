# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Expand a formula into limb arithmetic, proving that nothing overflows.

A row is first tried as it stands.  If a bound fails, its factors get a carry pass,
or its result a fold; if that is not enough, the build fails.
"""
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from math import gcd
from typing import NamedTuple

from gen import bounds
from gen.bounds import Overflow, Poly
from gen.formulas import A24, CURVE_A, KEPT, Formula, Linear, Step
from gen.lanes import Lanes, Limb, Operand
from gen.layout import Layout
from gen.product import Method, Product
from gen.program import SCALAR, SCRATCH, SCRATCH_FREE, VECTOR, Address, Machine, Program, Unit, Value
from gen.scan import scan

CALLEE_SCRATCH = 640  # bytes in which a called product may spill
CARRIES = ("", "a", "b", "ab")


class Call(NamedTuple):
    """Of the local mul or sqr: the result, then the factors.  In the lanes these have places of their own."""
    routine: str
    places: tuple[Address, ...]


@dataclass(frozen=True)
class Target:
    """With a vector method, the first two steps of a row take its lanes and any others
    run beside them on the scalar unit.  Without one, products are local calls.  So are the
    lanes' products in the formulas that compact names, which saves code.  If it names "square",
    squares have a routine of their own."""
    layout: Layout
    machine: Machine
    vector: Method | None
    scalar: Method
    compact: Collection[str] = ()

    def interleaved(self, index: int) -> Address:
        """Where a call in the lanes has its result (0) and its factors (1 and 2)."""
        return Address(SCRATCH, CALLEE_SCRATCH + 2 * self.layout.size * index)

    @property
    def constants(self) -> range:
        """Their bytes in the scratch area."""
        size = 8 * -(-len(self.layout.constants) // 2)
        return range(SCRATCH_FREE - size, SCRATCH_FREE) if self.machine.constants_last else range(size)

    @property
    def top(self) -> int:
        """Where the temporaries end."""
        return self.constants.start if self.machine.constants_last else SCRATCH_FREE

    def program(self) -> Program:
        return Program(self.machine, stored_at=self.constants)


def _in_memory(lanes: Lanes, place: Address, polys: Sequence[tuple[Poly, ...]]) -> Operand:
    return Operand(lanes, lambda i: Limb(Value(VECTOR, False, place.plus(8 * i)), polys[i]))


def lanes_routine(target: Target, square: bool) -> Program:
    """What the compact formulas call.  Each call has its own proof."""
    assert target.vector
    lanes = Lanes(target.program(), VECTOR, 1)
    a, b = (_in_memory(lanes, target.interleaved(index), [({},)] * target.layout.count) for index in (1, 2))

    def put(i: int, limb: Limb) -> None:
        lanes.program.store(limb.value, target.interleaved(0).plus(8 * i))

    Product(lanes, target.layout, target.vector).run((a, a if square else b), [], put)
    return lanes.program


@dataclass
class _Element:
    polys: list[Poly]
    place: Address | None = None
    chunks: dict[tuple[int, Unit, int], Value] = field(default_factory=dict)
    choice: tuple[Linear, Linear] | None = None


@dataclass
class _Remedy:
    carries: int = 0
    fold: bool = False


class _OutOfRange(Overflow):
    """An output would not be fit to be an input."""


class Expansion:
    """parts is the code: programs, with calls between them."""

    def __init__(self, target: Target, formula: Formula, inline: bool = False) -> None:
        self.target = target
        self.layout = target.layout
        self.formula = formula
        self.inline = inline or bool(target.vector) and formula.name not in target.compact
        self.remedies: dict[str, _Remedy] = defaultdict(_Remedy)
        kept = 1 + max((index for arg, index in (formula.inputs | formula.outputs).values() if arg == KEPT),
                       default=0)
        while True:
            self.parts: list[Program | Call] = [target.program()]
            self.scratch = target.top - kept * self.layout.size  # where the temporaries begin
            self.elements: dict[str, _Element] = {}
            self.sums: dict[tuple[int, Unit, Linear, int], Value] = {}  # a choice reuses them
            self.current = ""
            try:
                self.expand()
                return
            except Overflow as error:
                remedy = self.remedies[self.current]
                if isinstance(error, _OutOfRange) and not remedy.fold and not self.layout.centred:
                    remedy.fold = True
                elif remedy.carries + 1 < len(CARRIES):
                    remedy.carries += 1
                else:
                    where = f"{self.layout.field.name} {formula.name}, {self.current}"
                    raise Overflow(f"{where}: {error}") from None

    @property
    def program(self) -> Program:
        assert isinstance(self.parts[-1], Program)
        return self.parts[-1]

    @property
    def spills(self) -> int:
        """How many bytes of the scratch area the programs may spill to."""
        return self.scratch if self.inline else CALLEE_SCRATCH

    def place(self, name: str, places: dict[str, tuple[int, int]]) -> Address | None:
        if name not in places:
            return None
        arg, index = places[name]
        if arg == KEPT:
            return Address(SCRATCH, self.target.top - (1 + index) * self.layout.size)
        return Address(f"arg{arg}", index * self.layout.size)

    def temporary(self) -> Address:
        self.scratch -= self.layout.size
        compact = self.formula.name in self.target.compact
        if self.scratch < (self.target.interleaved(3).offset if compact else CALLEE_SCRATCH):
            raise ValueError("the temporaries do not fit in ec_ctx::scratch")
        return Address(SCRATCH, self.scratch)

    def expand(self) -> None:
        def fresh() -> list[Poly]:
            return [bounds.unknown(*span) for span in self.layout.ranges]

        for name in self.formula.inputs:
            self.elements[name] = _Element(fresh(), self.place(name, self.formula.inputs))
        after_modulus = self.target.constants.start + 8 * (self.layout.count + 1)
        self.elements[CURVE_A] = _Element(fresh(), Address(SCRATCH, after_modulus))
        for name, choice in self.formula.choices.items():
            either = zip(*(map(bounds.span, self.polys(linear)) for linear in choice))
            self.elements[name] = _Element([bounds.unknown(min(a + b), max(a + b)) for a, b in either],
                                           choice=choice)

        for row in self.formula.rows:
            lanes = VECTOR.lanes if self.target.vector and not self.formula.scalar else 0
            for step in row[lanes:]:
                if self.inline or not step.a or step.b == ((1, A24),):
                    self.steps(SCALAR, [step])
                else:
                    self.call(step)
            if lanes and row[0].a and not self.inline:
                self.call_lanes(row[:lanes])
            elif lanes:
                self.steps(VECTOR, row[:lanes])
        if self.formula.fetches:
            place = self.elements[self.formula.fetches[0]].place
            assert place
            scan(self.program, self.layout, place)

    def pairs(self, unit: Unit, place: Address, index: int) -> bool:
        """Whether this limb and the next move to and from memory together."""
        return (unit == SCALAR and index % 2 == 0 and index + 1 < self.layout.count and
                bool(self.target.machine.pair_address(place.plus(4 * index))))

    def chunk(self, element: _Element, unit: Unit, index: int) -> Value:
        """As many limbs of one element as the unit has lanes."""
        key = (len(self.parts), unit, index)
        if key not in element.chunks:
            if element.choice:
                lanes = Lanes(self.program, unit, 1)
                clear, chosen = (self.linear(lanes, option, index) for option in element.choice)
                mask = [self.program.constant(unit, 0, "mask")] if unit == VECTOR else []
                element.chunks[key] = self.program.emit(unit, "select", clear, chosen, *mask)
            else:
                assert element.place
                element.chunks[key] = Value(unit, False, element.place.plus(4 * unit.lanes * index))
                if self.pairs(unit, element.place, index):
                    element.chunks[key].after = self.chunk(element, unit, index + 1)
        return element.chunks[key]

    def polys(self, linear: Linear) -> list[Poly]:
        return [bounds.combine((factor, self.elements[name].polys[i]) for factor, name in linear)
                for i in range(self.layout.count)]

    def linear(self, lanes: Lanes, linear: Linear, index: int) -> Value:
        key = (len(self.parts), lanes.unit, linear, index)
        if key not in self.sums or not self.formula.choices:
            self.sums[key] = lanes.linear([(factor, self.chunk(self.elements[name], lanes.unit, index))
                                           for factor, name in linear])
        return self.sums[key]

    def operand(self, lanes: Lanes, linears: Sequence[Linear]) -> Operand:
        if lanes.unit == SCALAR and self.target.vector and not all(
                self.elements[name].place for _, name in linears[0]):
            linears = [self.handed_over(linears[0])]
        polys = [self.polys(linear) for linear in linears]
        values: dict[int, list[Value]] = {}

        def make(i: int) -> Limb:
            index, within = divmod(i, lanes.unit.lanes)
            if index not in values:
                values[index] = lanes.transpose([self.linear(lanes, linear, index) for linear in linears])
            return Limb(values[index][within], tuple(lane[i] for lane in polys))

        return Operand(lanes, make)

    def named(self, element: _Element) -> Linear:
        name = f"#{len(self.elements)}"
        self.elements[name] = element
        return ((1, name),)

    def handed_over(self, linear: Linear) -> Linear:
        """Have the vector unit put a sum in memory, for the scalar one."""
        lanes, place = Lanes(self.program, VECTOR, 1), self.temporary()
        for index in range(self.layout.size // 8):
            self.program.store(self.linear(lanes, linear, index), place.plus(8 * index))
        return self.named(_Element(self.polys(linear), place))

    def writer(self, lanes: Lanes, elements: list[_Element]) -> Callable[[int, Limb], None]:
        """A put() that turns limbs into chunks of the elements, and stores those that have a place."""
        limbs: dict[int, Value] = {}
        per = lanes.unit.lanes

        def put(i: int, limb: Limb) -> None:
            for element, span in zip(elements, limb.fit()):
                element.polys[i] = bounds.unknown(*span)
            limbs[i] = limb.value
            index = i // per
            members = range(per * index, min(per * index + per, self.layout.count))
            if all(member in limbs for member in members):
                for element, value in zip(elements, lanes.transpose([limbs[member] for member in members])):
                    element.chunks[len(self.parts), lanes.unit, index] = value
                    if not element.place:
                        continue
                    first = index - index % 2
                    if not self.pairs(lanes.unit, element.place, first):
                        self.program.store(value, element.place.plus(4 * per * index))
                    elif i ^ 1 in limbs:
                        limbs[first].after = limbs[first + 1]
                        self.program.store(limbs[first], element.place.plus(4 * first), limbs[first + 1])

        return put

    def product(self, lanes: Lanes) -> Product:
        vector = self.target.vector if lanes.unit == VECTOR else None
        return Product(lanes, self.layout, vector or self.target.scalar)

    def factors(self, product: Product, steps: Sequence[Step]) -> tuple[Operand, Operand]:
        carries = CARRIES[self.remedies[self.current].carries]
        a = self.operand(product.lanes, [step.a for step in steps])
        a = product.carried(a) if "a" in carries else a
        if all(step.is_square for step in steps):
            return a, a
        b = self.operand(product.lanes, [step.b for step in steps])
        return a, product.carried(b) if "b" in carries else b

    def addend(self, lanes: Lanes, linears: list[Linear]) -> list[tuple[int, Operand]]:
        """The common factor is applied to the wide sum, where there is room for it."""
        factors = [factor for linear in linears for factor, _ in linear]
        if not factors:
            return []
        common = gcd(*factors) * (-1 if max(factors) < 0 else 1)
        return [(common, self.operand(lanes, [tuple((factor // common, name) for factor, name in linear)
                                              for linear in linears]))]

    def result(self, name: str, unit: Unit) -> _Element:
        in_memory = unit == SCALAR or not self.inline
        place = self.place(name, self.formula.outputs) or (self.temporary() if in_memory else None)
        return _Element([{}] * self.layout.count, place)

    def define(self, name: str, element: _Element) -> None:
        self.elements[name] = element
        if name in self.formula.outputs:
            for i, (low, high) in enumerate(self.layout.ranges):
                span = bounds.span(element.polys[i])
                if span[0] < low or span[1] > high:
                    raise _OutOfRange(f"limb {i} is in {span}, not in {low, high}")

    def steps(self, unit: Unit, steps: Sequence[Step], called: Sequence[tuple[Poly, ...]] = ()) -> None:
        """called has the bounds of the products, if a call in the lanes has made them."""
        self.current = steps[0].out
        lanes = Lanes(self.program, unit, len(steps))
        product = self.product(lanes)
        addends = self.addend(lanes, [step.c for step in steps])
        factors = None
        if called:
            addends.insert(0, (1, _in_memory(lanes, self.target.interleaved(0), called)))
        elif all(step.b == ((1, A24),) for step in steps):
            addends.insert(0, (self.layout.field.a24, self.operand(lanes, [step.a for step in steps])))
        elif steps[0].a:
            factors = self.factors(product, steps)
        elif steps[0].b:
            addends.insert(0, (1, self.operand(lanes, [steps[0].b])))  # a product that was called

        results = [self.result(step.out, unit) for step in steps]
        put = self.writer(lanes, results)
        if called and len(addends) == 1 and not self.remedies[self.current].fold:
            for i in range(self.layout.count):
                put(i, addends[0][1][i])
        else:
            product.run(factors, addends, put, self.formula.loose.issuperset(step.out for step in steps),
                        self.remedies[self.current].fold)
        for step, element in zip(steps, results):
            self.define(step.out, element)

    def dry_run(self, lanes: Lanes, factors: Sequence[Operand]) -> list[tuple[Poly, ...]]:
        """The bounds of a called product.  Its code does not depend on them, so this proves the call."""
        dry = Lanes(Program(self.target.machine), lanes.unit, lanes.count)
        copies = [Operand(dry, operand.__getitem__) for operand in factors]
        limbs: dict[int, Limb] = {}
        self.product(dry).run((copies[0], copies[-1]), [], limbs.__setitem__)
        return [tuple(bounds.unknown(*span) for span in limbs[i].fit()) for i in range(self.layout.count)]

    def call_lanes(self, steps: Sequence[Step]) -> None:
        self.current = steps[0].out + " product"
        lanes = Lanes(self.program, VECTOR, len(steps))
        a, b = self.factors(self.product(lanes), steps)
        factors = [a] if a is b and "square" in self.target.compact else [a, b]
        for i in range(self.layout.count):
            for index, operand in enumerate(factors, 1):
                self.program.store(operand[i].value, self.target.interleaved(index).plus(8 * i))
        products = self.dry_run(lanes, factors)
        self.parts += [Call("mul" if factors[1:] else "sqr", ()), self.target.program()]
        self.steps(VECTOR, steps, products)

    def call(self, step: Step) -> None:
        """Put the factors in memory, call the shared routine, and add the rest."""
        self.current = step.out + " product"
        lanes = Lanes(self.program, SCALAR, 1)
        raw = _Element([], self.temporary()) if step.c else self.result(step.out, SCALAR)
        assert raw.place
        scratch = self.scratch
        carries = CARRIES[self.remedies[self.current].carries]
        places, factors = [], []
        for side, linear, operand in zip("a" if step.is_square else "ab", (step.a, step.b),
                                         self.factors(self.product(lanes), [step])):
            place = self.elements[linear[0][1]].place
            # A product that wraps round reads its factors to the last, so it cannot overwrite one.
            if (not place or len(linear) > 1 or linear[0][0] != 1 or side in carries or
                    self.layout.centred and place.key == raw.place.key):
                place = self.temporary()
                for i in range(self.layout.count):
                    self.program.store(operand[i].value, place.plus(4 * i))
            places.append(place)
            factors.append(operand)
        self.scratch = scratch

        raw.polys = [poly for poly, in self.dry_run(lanes, factors)]
        self.parts += [Call("sqr" if step.is_square else "mul", (raw.place, *places)), self.target.program()]
        if step.c:
            self.steps(SCALAR, [Step(step.out, (), self.named(raw), step.c)])
        else:
            self.define(step.out, raw)
