# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""What the back ends on full machine words share: formulas on one accumulator.

An element is n words, and R is the power of two above them.  If p is 2^bits less
a small number, an element is any residue up to a limit, and what lies above
2^bits is folded back in.  Otherwise it is fully reduced, and as a rule in
Montgomery form.  Each value carries its largest possible size, which decides
where corrections go.
"""
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from gen.backend import PARAMETERS, Backend
from gen.fields import Field
from gen.formulas import A24, CURVE_A, Formula, Linear, Step

ARGUMENTS_SIZE = 32  # the scratch area starts with the arguments after the context
TEMPORARIES_END = 1024
MODULUS = TEMPORARIES_END  # where a dense p waits
HALF, BIT = ((1, "half"),), ((1, "bit"),)  # see gen/word_formulas.py


class Slot(NamedTuple):
    argument: int | None  # None: the scratch area
    offset: int


class Value(NamedTuple):
    slot: Slot
    most: int


def require(condition: bool, what: str) -> None:
    if not condition:
        raise OverflowError(what)


class Machine(ABC):
    """An accumulator "acc" of n words, and one word "top" above it, on some CPU."""

    word_bits: int
    reserved: int  # bytes of scratch, after the arguments, that the emitter keeps

    def __init__(self, field: Field) -> None:
        self.field = field
        self.p = field.p
        self.n = -(-field.bits // self.word_bits)
        self.radix = 1 << self.n * self.word_bits
        self.size = -(-field.bits // 64) * 8
        self.gap = (1 << field.bits) - field.p
        self.reduced = self.montgomery = field.dense or self.gap >= 256
        self.inverse = -pow(self.p, -1, self.radix) % self.radix
        self.lines: list[str] = []
        self.symbol: Callable[[str], str] = str

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def words(self, value: int) -> list[int]:
        return [(value >> i * self.word_bits) % (1 << self.word_bits) for i in range(self.n)]

    @abstractmethod
    def enter(self, name: str) -> None:
        """Start the operation, and put its arguments in the scratch area."""

    @abstractmethod
    def leave(self) -> None:
        """Return from it."""

    @abstractmethod
    def repeat(self, count: int, shift_bits: bool) -> None:
        """Count that argument down and go back to label 1; perhaps take the next bit."""

    @abstractmethod
    def load(self, slot: Slot, packed: bool = False) -> None:
        """acc = slot.  A packed number has no more 32-bit words than p."""

    @abstractmethod
    def store(self, slot: Slot, packed: bool = False) -> None:
        """slot = acc"""

    @abstractmethod
    def load_constant(self, value: int) -> None:
        """acc = value"""

    @abstractmethod
    def select(self, slot: Slot) -> None:
        """acc = slot if the top bit of argument 1 is set."""

    @abstractmethod
    def add(self, slot: Slot, sign: int) -> None:
        """acc += sign slot, mod R."""

    @abstractmethod
    def add_constant(self, value: int) -> None:
        """acc += value, mod R."""

    @abstractmethod
    def add_if_wrapped(self, value: int, sign: int, words: int) -> None:
        """After add(sign) has left [0, R), add value to that many low words."""

    @abstractmethod
    def set_top(self, carry: bool) -> None:
        """top = the carry of the last addition, or 0."""

    @abstractmethod
    def add_multiple(self, slot: Slot, factor: int) -> None:
        """top:acc = acc + factor slot"""

    @abstractmethod
    def add_top(self, factor: int) -> None:
        """acc += factor top, where top times any word of factor fits a word."""

    @abstractmethod
    def lower_top(self) -> None:
        """Split top:acc at the length of p instead of at R."""

    @abstractmethod
    def reduce_once(self) -> None:
        """acc = top:acc mod p, for a number below 2 p."""

    @abstractmethod
    def halve(self) -> None:
        """acc = (acc, or acc + p if that is even) / 2"""

    @abstractmethod
    def product(self, a: Slot, b: Slot) -> None:
        """acc = a b mod p, or a b / R in Montgomery form; see product_bound()."""

    def local_routines(self) -> dict[str, Callable[[], None]]:
        """What writes each function that product() calls."""
        return {}

    @abstractmethod
    def lookup(self) -> None:
        """The whole of ec_impl::lookup."""

    def fold(self) -> None:
        self.lower_top()
        self.add_top(self.gap)

    def fold_bound(self, most: int) -> int:
        excess = (most >> self.field.bits) * self.gap
        require(excess < 1 << self.word_bits, "a fold needs more than a word")
        return (1 << self.field.bits) - 1 + excess

    def product_bound(self, most: int) -> int:
        """The largest result of product(), if a b is at most this."""
        if self.reduced:
            require(most < self.radix * self.p or not self.montgomery, "factors too large")
            return self.p - 1
        return self.fold_bound(self.radix - 1 + most // self.radix * (self.radix % self.p))


class Evaluator:
    """Drives a Machine through one formula, keeping the bounds."""

    def __init__(self, machine: Machine) -> None:
        self.m = m = machine
        self.modulus = m.radix // m.p * m.p  # corrects a sum that has wrapped around
        # The largest element.  Where bits abound, room for a sum spares results a fold.
        room = 8 if m.radix > m.p << 16 else 1
        self.limit = m.p - 1 if m.reduced else room * m.p + (1 << m.word_bits)
        # A product need not fold, so a temporary keeps to half of a large room.
        spare = m.n * m.word_bits - m.field.bits
        self.factor_limit = m.p << spare // 2 - 4 if spare > 16 else m.radix
        self.values: dict[str, Value] = {}
        self.most = 0  # of acc
        self.held: Slot | None = None  # a slot that equals acc

    def narrow(self) -> None:
        """Bring top:acc back into acc, and within the limit."""
        if self.m.reduced:
            require(self.most < 2 * self.m.p, "one subtraction does not reduce")
            self.m.reduce_once()
            self.most = self.m.p - 1
        else:
            self.m.fold()
            self.most = self.m.fold_bound(self.most)

    def load(self, value: Value) -> None:
        if self.held != value.slot:
            self.m.load(value.slot)
        self.most, self.held = value.most, None

    def keep(self, name: str, slot: Slot | None = None) -> Value:
        """Store acc, by default in a free temporary."""
        used = {value.slot for value in self.values.values()}
        for offset in range(ARGUMENTS_SIZE + self.m.reserved, TEMPORARIES_END, self.m.size):
            if not slot and Slot(None, offset) not in used:
                slot = Slot(None, offset)
        if not slot:
            raise OverflowError("too many temporaries")
        self.m.store(slot)
        self.held = slot
        self.values[name] = Value(slot, self.most)
        return self.values[name]

    def add(self, value: Value, sign: int, loose: bool) -> None:
        """One term, corrected at once.  A loose sum may be anything below R."""
        m = self.m
        m.add(value.slot, sign)
        if sign < 0:
            require(value.most <= self.modulus, "one addition does not undo a borrow")
            m.add_if_wrapped(self.modulus, sign, m.n)
            self.most = max(self.most, self.modulus - 1)
            return
        self.most += value.most
        if loose and not m.montgomery and self.most - self.modulus < m.radix:
            wrapped = max(self.most - self.modulus, 1)
            m.add_if_wrapped(m.radix - self.modulus, sign, -(-wrapped.bit_length() // m.word_bits))
            self.most = m.radix - 1
        else:
            m.set_top(carry=True)
            self.narrow()

    def add_multiple(self, value: Value, factor: int) -> None:
        m = self.m
        m.add_multiple(value.slot, factor)
        self.most += factor * value.most
        if m.reduced:
            top, rest = self.most // m.radix, m.radix - m.p
            require(top * max(m.words(rest)) < 1 << m.word_bits, "coefficient too large for p")
            m.add_top(rest)
            m.set_top(carry=True)
            self.most = m.radix - 1 + top * rest
        self.narrow()

    def sum(self, linear: Linear, started: bool, loose: bool) -> None:
        """acc = linear, plus acc if it is started."""
        terms = [(1 if k > 0 else -1, self.values[name])
                 for k, name in linear for _ in range(abs(k))]
        terms.sort(key=lambda term: (-term[0], term[1].slot != self.held))
        if not started and terms and terms[0][0] > 0:
            self.load(terms.pop(0)[1])
        elif not started:
            self.m.load_constant(0)
            self.most = 0
        self.held = None

        # With spare bits, one multiple of p makes up for all the subtractions.
        bias = -(-sum(value.most for sign, value in terms if sign < 0) // self.m.p) * self.m.p
        most = self.most + bias + sum(value.most for sign, value in terms if sign > 0)
        if most <= self.modulus and not self.m.reduced:
            for sign, value in terms:
                self.m.add(value.slot, sign)
            if bias:
                self.m.add_constant(bias)
            self.most = most
        else:
            for sign, value in terms:
                self.add(value, sign, loose and len(terms) == 1)

    def operand(self, name: str, linear: Linear) -> Value:
        if len(linear) == 1 and linear[0][0] == 1:
            return self.values[linear[0][1]]
        self.sum(linear, started=False, loose=True)
        return self.keep(name)

    def step(self, step: Step, loose: bool) -> None:
        if step.a == BIT:
            (_, chosen), (_, other) = step.b
            self.load(self.values[other])
            self.m.select(self.values[chosen].slot)
            self.most = max(self.most, self.values[chosen].most)
            return
        if step.b == ((1, A24),):
            a = self.operand("(a)", step.a)
            self.sum(step.c, started=False, loose=False)
            self.add_multiple(a, self.m.field.a24)
            return
        if step.a == HALF:
            self.sum(step.b, started=False, loose=False)
            self.m.halve()
            self.most = (self.most + self.m.p) // 2
        elif step.a:
            a = self.operand("(a)", step.a)
            b = a if step.is_square else self.operand("(b)", step.b)
            self.m.product(a.slot, b.slot)
            self.most, self.held = self.m.product_bound(a.most * b.most), None
        self.sum(step.c, bool(step.a), loose)

    def formula(self, formula: Formula) -> None:
        def slot(place: tuple[int, int]) -> Slot:
            return Slot(place[0], place[1] * self.m.size)

        steps = [step for row in formula.rows for step in row]
        summed = {name for step in steps if step.a != BIT
                  for linear in (step.a, step.b, step.c) for k, name in linear
                  if len(linear) > 1 or k != 1 or linear is step.c}
        self.values = {name: Value(slot(place), self.limit)
                       for name, place in formula.inputs.items()}
        if any(CURVE_A in step.reads for step in steps):
            self.m.load_constant(self.m.field.a * self.m.radix % self.m.p)
            self.most = self.limit
            self.keep(CURVE_A)
        for done, step in enumerate(steps, 1):
            place = formula.outputs.get(step.out)
            self.step(step, loose=not place and step.out not in summed)
            if self.most > (self.limit if place else self.factor_limit):
                self.m.set_top(carry=False)
                self.narrow()
            needed = {name for later in steps[done:] for name in later.reads}
            self.values = {name: value for name, value in self.values.items() if name in needed}
            self.keep(step.out, slot(place) if place else None)

    def convert(self, inward: bool) -> None:
        """ec_impl::load or ec_impl::store."""
        m, source = self.m, Slot(1, 0)
        if m.montgomery:
            m.load_constant(m.radix**2 % m.p if inward else 1)
            m.product(source, self.keep("factor").slot)
        else:
            m.load(source, packed=inward)
            if not inward and not m.reduced:
                m.set_top(carry=False)
                m.fold()
                m.set_top(carry=False)
                m.reduce_once()
        m.store(Slot(0, 0), packed=not inward)


def backend(machine: Machine, name: str, features: str, formulas: Iterable[Formula]) -> Backend:
    """Those formulas on the machine's field, and the operations that go with them."""
    result = Backend(name, machine.field.name, "ECC_SCALAR", features, machine.size)
    machine.symbol = result.symbol

    def text(write: Callable[[], None]) -> list[str]:
        machine.lines = []
        write()
        return machine.lines

    def conversion(what: str) -> None:
        machine.enter(what)
        Evaluator(machine).convert(inward=what == "load")
        machine.leave()

    def operation(formula: Formula) -> None:
        parameters = PARAMETERS[formula.name][1:]
        machine.enter(formula.name)
        machine.emit("1:")
        Evaluator(machine).formula(formula)
        if "u32 count" in parameters:
            machine.repeat(parameters.index("u32 count"), "u32 swaps" in parameters)
        machine.leave()

    writers: dict[str, Callable[[], None]] = {
        **machine.local_routines(),
        "load": partial(conversion, "load"),
        "store": partial(conversion, "store"),
    }
    for formula in formulas:
        writers[formula.name] = partial(operation, formula)
    if machine.field.dense:
        result.prepare_with([machine.p >> shift & 2**32 - 1 for shift in range(0, 8 * machine.size, 32)],
                            MODULUS)
    if "sqr" in writers:
        result.square_in_place()
    if "madd" in writers:
        writers["lookup"] = machine.lookup
    if "tooth" in writers:
        result.c_bodies["tooth"] = (
            f"{result.symbol('tooth')}(c, state, table, 0);\n"
            f"{result.symbol('lookup')}(state + {4 * machine.size}, table, EC_TOOTH_POINTS, index);")
    result.routines = {what: partial(text, write) for what, write in writers.items()}
    return result
