# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The vector operations that the instruction sets share.  A width is that of a source's lanes."""
from collections.abc import Callable

from proof import Unproved
from proof.terms import Number, multiply
from proof.values import Cells, Value, Values, row, width_of


class Lanes:
    def __init__(self, values: Values) -> None:
        self.values, self.integers = values, values.integers

    def each(self, op: Callable[..., Number], width: int, *sources: tuple[Cells, int]) -> Cells:
        """Here width is the result's.  Lanes with the same operands share their result."""
        columns = list(zip(*(self.values.lanes(cells, size) for cells, size in sources)))
        results = {column: op(*map(self.values.number, column)) for column in dict.fromkeys(columns)}
        return [(width, results[column]) for column in columns]

    def add(self, a: Cells, sign: int, b: Cells, width: int) -> Cells:
        return self.each(lambda x, y: self.integers.add(width, (1, x), (sign, y)), width, (a, width),
                         (b, width))

    def negate(self, a: Cells, width: int) -> Cells:
        return self.each(lambda x: multiply(x, -1), width, (a, width))

    def multiply(self, a: Cells, b: Cells, width: int) -> Cells:
        def factor(x: Number) -> Number:
            return self.integers.signed(x, width) if isinstance(x, int) else x

        return self.each(lambda x, y: multiply(factor(x), factor(y)), width, (a, width), (b, width))

    def widen(self, a: Cells, width: int) -> Cells:
        return self.each(lambda x: self.integers.signed(x, width), 2 * width, (a, width))

    def multiply_long(self, a: Cells, b: Cells, width: int) -> Cells:
        return self.each(multiply, 2 * width, (self.widen(a, width), 2 * width),
                         (self.widen(b, width), 2 * width))

    def multiply_high(self, a: Cells, b: Cells, width: int) -> Cells:
        """Doubled and rounded.  It saturates only if both factors are the lowest."""
        most = (1 << width - 1) - 1

        def high(product: Number) -> Number:
            result = self.integers.split(product, width - 1, True)[1]
            if isinstance(result, int):
                return min(result, most)
            if result.high > most:
                raise Unproved("it may saturate")
            return result

        return self.each(high, width, (self.multiply_long(a, b, width), 2 * width))

    def narrow(self, a: Cells, width: int) -> Cells:
        return [cell for lane in self.values.lanes(a, width)
                for cell in self.values.cut([(width, lane)], 0, width // 2)]

    def shift(self, a: Cells, width: int, left: int) -> Cells:
        return row(width, (self.values.shift(lane, width, left) for lane in self.values.lanes(a, width)))

    def shift_signed(self, a: Cells, width: int, right: int, rounded: bool = False) -> Cells:
        return self.each(lambda x: self.integers.shift_right(x, width, right, True, rounded), width,
                         (a, width))

    def shift_rounded_narrow(self, a: Cells, width: int, right: int) -> Cells:
        """It keeps no bit that the sign could reach, so needs no bound."""
        return self.each(lambda x: self.integers.split(x, right, True)[1], width // 2, (a, width))

    def equal(self, a: Cells, b: Cells, width: int) -> Cells:
        def same(x: Number, y: Number) -> int:
            if not isinstance(x, int) or not isinstance(y, int):
                raise Unproved("it compares data")
            return -(not (x - y) % (1 << width))

        return self.each(same, width, (a, width), (b, width))

    def pieces(self, a: Cells, width: int) -> list[Cells]:
        return [self.values.cut(a, start, width) for start in range(0, width_of(a), width)]

    def transpose(self, a: Cells, b: Cells, width: int, odd: int) -> Cells:
        return [cell for pair in zip(self.pieces(a, width)[odd::2], self.pieces(b, width)[odd::2])
                for piece in pair for cell in piece]

    def extract(self, low: Cells, high: Cells, skipped: int) -> Cells:
        """So many bytes on."""
        return self.tidy(self.values.cut([*low, *high], 8 * skipped, width_of(low)))

    def tidy(self, a: Cells) -> Cells:
        if all(not width % 32 for width, _ in a):
            return a
        return row(64, self.values.lanes(a, 64))

    def carryless(self, a: Cells, b: Cells, width: int) -> Cells:
        def product(x: Value, y: Value) -> tuple[int, ...]:
            return self.values.unknowns.multiply(self.values.bits(x, width), self.values.bits(y, width)) + (0,
                                                                                                            )

        whole = sum(map(product, self.values.lanes(a, width), self.values.lanes(b, width)), ())
        return row(64, (whole[start:start + 64] for start in range(0, len(whole), 64)))
