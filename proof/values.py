# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""What registers and memory hold: rows of cells, each an integer, a vector of bits or a pointer."""
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from proof import Unproved, bits
from proof.bits import Bits
from proof.integers import SMALL, Integers, truncated
from proof.terms import Kind, Number, Term, bounds, combine, factored, multiply


@dataclass(frozen=True)
class Pointer:
    region: str
    offset: int = 0

    def __add__(self, bytes_on: int) -> "Pointer":
        return Pointer(self.region, self.offset + bytes_on)


Value = int | Term | Bits | Pointer
Cells = Sequence[tuple[int, Value]]  # (width, value), lowest first


def width_of(cells: Cells) -> int:
    return sum(width for width, _ in cells)


def row(width: int, values: Iterable[Value]) -> Cells:
    return [(width, value) for value in values]


class Values:
    """Moving between integers and bits forgets all but the width, which is sound and seldom needed."""

    def __init__(self, in_limbs: bool, seed: int = 0) -> None:
        self.integers, self.unknowns = Integers(in_limbs), bits.Unknowns()
        self.random = Random(seed)
        self.converted: dict[tuple[Value, int], Bits] = {}
        self.junk: set[Value] = set()

    def input(self, low: int, high: int, sample: int | None = None) -> Term:
        return Term(Kind.INPUT, low, high, self.random.randint(low, high) if sample is None else sample)

    def input_bits(self, width: int) -> Bits:
        return self.unknowns.fresh(width, self.random.getrandbits(width))

    def anything(self, width: int) -> Term:
        term = self.input(0, (1 << width) - 1)
        self.junk.add(term)
        return term

    def sample(self, cells: Cells) -> int:
        total = 0
        for width, value in reversed(cells):
            number = self.number(value)
            total = total << width | (number if isinstance(number, int) else number.sample) % (1 << width)
        return total

    def number(self, value: Value) -> Number:
        if isinstance(value, (int, Term)):
            return value
        if isinstance(value, Pointer):
            raise Unproved("a pointer is used as data")
        sample = self.unknowns.sample(value)
        return sample if bits.is_constant(value) else self.input(0, (1 << len(value)) - 1, sample)

    def bits(self, value: Value, width: int) -> Bits:
        if isinstance(value, tuple):
            return value
        if isinstance(value, int):
            return bits.constant(value, width)
        if (value, width) not in self.converted:
            self.converted[value, width] = self.unknowns.fresh(width, self.sample([(width, value)]))
        return self.converted[value, width]

    def cut(self, cells: Cells, start: int, width: int) -> Cells:
        found: list[tuple[int, Value]] = []
        end = start + width
        for size, value in cells:
            if start <= 0 and size <= end:
                found.append((size, value))
            elif start < size:
                first, last = max(start, 0), min(end, size)
                if isinstance(value, tuple):
                    value = value[first:last]
                elif isinstance(value, Pointer):
                    value = self.anything(last - first)
                elif first:
                    value = self.integers.split(value, first)[1]
                else:
                    value = truncated(self.integers.as_seen(value, size), last)
                found.append((last - first, value))
            start, end = start - size, end - size
            if end <= 0:
                break
        return found

    def join(self, cells: Cells) -> Value:
        if len(cells) == 1:
            return cells[0][1]
        if any(isinstance(value, tuple) for _, value in cells):
            return tuple(bit for width, value in cells for bit in self.bits(value, width))
        parts, position = [], 0
        for i, (width, value) in enumerate(cells, 1):
            number = self.number(value)
            parts.append((1 << position, self.integers.unsigned(number, width) if i < len(cells) else number))
            position += width
        return combine(*parts)

    def lanes(self, cells: Cells, width: int) -> list[Value]:
        if all(size == width for size, _ in cells):
            return [value for _, value in cells]
        return [self.join(self.cut(cells, start, width)) for start in range(0, width_of(cells), width)]

    def shift(self, value: Value, width: int, left: int) -> Value:
        """Logical; to the right if that is less than 0."""
        if isinstance(value, tuple):
            return ((0,) * left + value)[:width] if left >= 0 else (value + (0,) * -left)[-left:]
        if left >= 0:
            return multiply(self.number(value), 1 << left)
        return 0 if -left == width else self.integers.shift_right(self.number(value), width, -left, False)

    def funnel(self, high: Value, low: Value, width: int, right: int) -> Value:
        """The low word of the two, shifted."""
        return self.either(self.shift(high, width, width - right), self.shift(low, width, -right), width)

    def differ(self, a: Value, b: Value, width: int) -> Value:
        if isinstance(a, int) and isinstance(b, int):
            return a ^ b
        return bits.add(self.bits(a, width), self.bits(b, width))

    def both(self, a: Value, b: Value, width: int) -> Value:
        ones = (1 << width) - 1
        if isinstance(a, int) and isinstance(b, int):
            return a & b
        for x, y in (a, b), (b, a):
            if isinstance(y, int) and y & ones in (0, ones):
                return x if y & ones else 0
            if isinstance(x, Term) and isinstance(y, (int, Term)):
                if x.high - x.low < SMALL and self.integers.mask(x) and bounds(x) == (-1, 0):
                    return self.integers.choose(multiply(x, -1), 0, y, width)
                if isinstance(y, int) and not y & ones & (y & ones) + 1:
                    return self.integers.field(x, width, 0, (y & ones).bit_length(), False)
        return self.unknowns.both(self.bits(a, width), self.bits(b, width))

    def either(self, a: Value, b: Value, width: int) -> Value:
        if isinstance(a, int) and isinstance(b, int):
            return a | b
        for x, y in (a, b), (b, a):
            if isinstance(y, int) and not y % (1 << width):
                return x
            if isinstance(x, (int, Term)) and isinstance(y, (int, Term)):
                k = x if isinstance(x, int) else factored(x)[0]
                if 0 <= bounds(y)[0] and bounds(y)[1] < k & -k and k % (1 << width):
                    return self.integers.both(combine((1, x), (1, y)),
                                              combine((1, self.integers.unsigned(x, width)), (1, y)), width)
        return self.differ(self.differ(a, b, width), self.both(a, b, width), width)

    def but(self, a: Value, b: Value, width: int) -> Value:
        return self.both(a, self.differ(b, -1, width), width)

    def bitwise(self, op: Callable[[Value, Value, int], Value], a: Cells, b: Cells) -> Cells:
        """In the widest lanes that cut no integer in two."""
        width = min([64, width_of(a), *(size for size, value in (*a, *b) if isinstance(value, Term))])
        width &= -width
        return [(width, op(x, y, width)) for x, y in zip(self.lanes(a, width), self.lanes(b, width))]

    def insert(self, mask: Cells, if_clear: Cells, if_set: Cells) -> Cells:
        """Where the mask is known, cells move as they are."""
        width = width_of(mask)
        if all(isinstance(value, int) for _, value in mask):
            known = self.sample(mask)
            if known in (0, (1 << width) - 1):
                return if_set if known else if_clear
            if width > 32:
                return [cell for start in (0, width // 2) for cell in self.insert(
                    *(self.cut(cells, start, width // 2) for cells in (mask, if_clear, if_set)))]
        return self.bitwise(self.differ, if_clear,
                            self.bitwise(self.both, mask, self.bitwise(self.differ, if_clear, if_set)))
