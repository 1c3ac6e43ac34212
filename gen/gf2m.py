# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Arithmetic in GF(2^m) on 128-bit registers, for any machine that multiplies words.

An element is a polynomial of n = ceil(m / 64) words, reduced only so far as to
fit them.  If n is odd, the top half of its last register has no meaning.
"""
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from gen import layers, straight
from gen.backend import SCRATCH_SIZE
from gen.layers import Circuit, Costs, Stack, Wide, Word
from gen.straight import Form, Place, Value

Element = list[Value]


@dataclass(frozen=True)
class Field:
    bits: int
    terms: tuple[int, ...]  # the exponents below m
    koblitz: tuple[bool, ...] = (True, False)  # for its curves, whether b is 1

    @property
    def name(self) -> str:
        return f"f{self.bits}"

    @property
    def words(self) -> int:
        return -(-self.bits // 64)

    @property
    def registers(self) -> int:
        return -(-self.words // 2)

    @property
    def size(self) -> int:
        return 16 * self.registers

    @property
    def wrap(self) -> list[int]:
        """The exponents of what x^(64 n) stands for."""
        return [term + 64 * self.words - self.bits for term in self.terms]

    @property
    def wrap_words(self) -> dict[int, int]:
        """The same as a number: its words that are not zero."""
        return {e // 64: sum(1 << f % 64 for f in self.wrap if f // 64 == e // 64) for e in self.wrap}


FIELDS = (
    Field(163, (7, 6, 3, 0)),
    Field(193, (15, 0), koblitz=(False,)),
    Field(233, (74, 0)),
    Field(239, (158, 0), koblitz=(True,)),
    Field(283, (12, 7, 5, 0)),
    Field(409, (87, 0)),
    Field(571, (10, 5, 2, 0)),
)


@dataclass(frozen=True)
class Method:
    stack: Stack
    by_shifts: bool  # else it reduces by carry-less products


def best_method(costs: Costs, field: Field) -> Method:
    """To fold a word down takes a product and an XOR for each word of x^(64 n), or
    two shifts and two XORs for each of its terms, which serve two words at once."""
    by_products = len(field.wrap_words) * (costs.product + costs.xor)
    return Method(costs.ranking(field.words)[0], 2 * len(field.terms) * costs.xor < by_products)


class Machine(Circuit, ABC):
    """One leaf function in the making.  Each architecture supplies the instructions."""
    COSTS: Costs
    WHOLE_WORDS = False  # whether one instruction multiplies them; if so, word() is needed
    REGISTERS: Sequence[int]
    WIDTH = 16
    WINDOW: int
    LOAD: Form
    STORE: Form
    MOVE: Form
    AND: Form

    def __init__(self, field: Field, method: Method) -> None:
        super().__init__()
        self.field, self.method = field, method
        self.free = list(self.REGISTERS)
        self.setup: list[str] = []
        self.constants: dict[str, Value] = {}

    @abstractmethod
    def register(self, number: int) -> object:
        """What stands for it in a Form."""

    @abstractmethod
    def address(self, place: Place) -> object:
        """Likewise."""

    @abstractmethod
    def shift(self, value: Value, bits: int) -> Value:
        """Each half by itself: left, or right if bits is negative."""

    @abstractmethod
    def join(self, below: Value | None, above: Value | None) -> Value:
        """The high half of below, then the low half of above; None is zero."""

    @abstractmethod
    def top_bit(self, arg: int) -> Value:
        """Every bit equal to bit 31 of an argument."""

    @abstractmethod
    def repeat(self, body: list[str], count: int, bits: int | None = None) -> list[str]:
        """Loop as often as argument count says, shifting argument bits left each time."""

    @abstractmethod
    def function(self, code: list[str]) -> list[str]:
        """Add what the calling convention asks for."""

    @abstractmethod
    def lookup(self) -> list[str]:
        """ec_impl::lookup"""

    def word(self, number: int) -> Word:
        """A constant, to reduce by products."""
        raise NotImplementedError

    def word_square(self, word: Word) -> Value:
        return self.product(word, word)

    def merge(self, value: Value, below: Value | None, above: Value | None) -> Value:
        return self.xor(value, self.join(below, above))

    def constant(self, code: str) -> Value:
        """A register that code sets once, ahead of any loop."""
        if code not in self.constants:
            self.constants[code] = Value(pinned=self.free.pop())
            self.setup += code.format(d=self.register(self.constants[code].pinned or 0)).split("\n")
        return self.constants[code]

    def load(self, place: Place) -> Element:
        return [Value(place=place.plus(self.WIDTH * i)) for i in range(self.field.registers)]

    def store(self, place: Place, element: Element) -> None:
        for i, value in enumerate(element):
            self.values.append(Value(self.STORE, (value,), place.plus(self.WIDTH * i)))

    def pin(self) -> Element:
        """An element that stays in registers from one block to the next."""
        return [Value(pinned=self.free.pop()) for _ in range(self.field.registers)]

    def refill(self, pinned: Element, element: Element) -> None:
        self.values += [Value(self.MOVE, (new,), pinned=old.pinned) for old, new in zip(pinned, element)]

    def block(self, room: int = SCRATCH_SIZE // 2) -> list[str]:
        """The code of all that was made since the last block."""
        values, self.values, self.known = self.values, [], {}
        return straight.assemble(self, values, self.free, room)

    def add(self, a: Element, b: Element) -> Element:
        return list(map(self.xor, a, b))

    def select(self, mask: Value, if_clear: Element, if_set: Element) -> Element:
        return [self.xor(a, self.op(self.AND, self.xor(a, b), mask)) for a, b in zip(if_clear, if_set)]

    def _words(self, a: Element) -> list[Word]:
        return [(a[i // 2], i % 2) for i in range(self.field.words)]

    def multiply(self, a: Element, b: Element) -> Wide:
        return layers.multiply(self, self._words(a), self._words(b), self.method.stack, self.field.words)

    def square(self, a: Element) -> Wide:
        return {2 * i: self.word_square(word) for i, word in enumerate(self._words(a))}

    def _gather(self, wide: Wide, offset: int) -> Value:
        """The two words of wide from an even offset."""
        below, above = wide.get(offset - 1), wide.get(offset + 1)
        if offset not in wide:
            return self.join(below, above)
        return self.merge(wide[offset], below, above) if below or above else wide[offset]

    def _fold_by_shifts(self, wide: Wide, value: Value, offset: int) -> None:
        for exponent in self.field.wrap:
            to, bits = offset - self.field.words + exponent // 64, exponent % 64
            self.accumulate(wide, {to + 1: self.shift(value, bits - 64)})
            self.accumulate(wide, {to: self.shift(value, bits)})

    def reduce(self, wide: Wide) -> Element:
        """Fold the upper n words down, highest first, so that one pass will do."""
        n, wide = self.field.words, dict(wide)
        # Two words go together unless the upper one lands on the lower.
        in_pairs = max(self.field.wrap_words) + 2 < n
        for i in reversed(range(n, 2 * n)):
            offset, half = i - i % 2, i % 2
            value = self._gather(wide, offset)
            if not self.method.by_shifts:
                for to, number in self.field.wrap_words.items():
                    self.accumulate(wide, {i - n + to: self.product((value, half), self.word(number))})
            elif in_pairs and offset >= n:
                if half:
                    self._fold_by_shifts(wide, value, offset)
            elif half:
                self._fold_by_shifts(wide, self.join(value, None), i)
            else:
                self._fold_by_shifts(wide, self.join(None, value), i - 1)
        return [self._gather(wide, offset) for offset in range(0, n, 2)]
