# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Polynomials over the fields of the specifications."""
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, Union

from proof import require


@dataclass(frozen=True)
class PrimeField:
    p: int
    binary = False

    def number(self, n: int) -> int:
        return n % self.p

    def add(self, a: int, b: int) -> int:
        return (a + b) % self.p

    def mul(self, a: int, b: int) -> int:
        return a * b % self.p

    def inverse(self, a: int) -> int:
        return pow(a, -1, self.p)


def carryless(a: int, b: int) -> int:
    if a.bit_count() < b.bit_count():
        a, b = b, a
    total = 0
    while b:
        bit = b.bit_length() - 1
        total, b = total ^ a << bit, b ^ 1 << bit
    return total


@dataclass(frozen=True)
class BinaryField:
    """An element is a polynomial over GF(2), with a bit for each coefficient."""
    exponents: tuple[int, ...]  # of the modulus, highest first
    binary = True

    @cached_property
    def modulus(self) -> int:
        return sum(1 << e for e in self.exponents)

    def number(self, n: int) -> int:
        return n & 1

    def add(self, a: int, b: int) -> int:
        return a ^ b

    def reduce(self, a: int) -> int:
        while top := a >> self.exponents[0]:
            for e in self.exponents:
                a ^= top << e
        return a

    def mul(self, a: int, b: int) -> int:
        return self.reduce(carryless(a, b))

    def inverse(self, a: int) -> int:
        b, u, v = self.modulus, 1, 0
        while a != 1:
            shift = a.bit_length() - b.bit_length()
            if shift < 0:
                a, b, u, v, shift = b, a, v, u, -shift
            a, u = a ^ b << shift, u ^ v << shift
        return self.reduce(u)

    @cached_property
    def root_of_x(self) -> int:
        root = 2
        for _ in range(self.exponents[0] - 1):
            root = self.mul(root, root)
        return root

    def root(self, a: int) -> int:
        digits = f"{a:b}"[::-1]
        return int(digits[::2][::-1], 2) ^ self.mul(int(digits[1::2][::-1] or "0", 2), self.root_of_x)


Field = PrimeField | BinaryField
Operand = Union["Polynomial", int]


@dataclass
class Polynomial:
    """A monomial is the sorted names of its factors."""
    field: Field
    terms: dict[tuple[str, ...], int]

    @staticmethod
    def variable(field: Field, name: str) -> "Polynomial":
        return Polynomial(field, {(name,): 1})

    @staticmethod
    def sum(field: Field, multiples: Iterable[tuple[int, "Polynomial"]]) -> "Polynomial":
        """The factors are elements of the field."""
        total: dict[tuple[str, ...], int] = {}
        for k, polynomial in multiples:
            for monomial, j in polynomial.terms.items():
                total[monomial] = field.add(total.get(monomial, 0), field.mul(k, j))
        return Polynomial(field, {monomial: k for monomial, k in total.items() if k})

    def lift(self, other: Operand) -> "Polynomial":
        return Polynomial(self.field, {(): self.field.number(other)}) if isinstance(other, int) else other

    def scaled(self, k: int) -> "Polynomial":
        return self.sum(self.field, [(k, self)])

    def __add__(self, other: Operand) -> "Polynomial":
        return self.sum(self.field, [(1, self), (1, self.lift(other))])

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __sub__(self, other: Operand) -> "Polynomial":
        return self + -other

    def __mul__(self, other: Operand) -> "Polynomial":
        return self.sum(self.field, (
            (k, Polynomial(self.field, {tuple(sorted(a + b)): j for b, j in self.terms.items()}))
            for a, k in self.lift(other).terms.items()))

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int) -> "Polynomial":
        return self if exponent == 1 else self * self**(exponent - 1)


Unknown = TypeVar("Unknown", bound=Hashable)


def sum_of_products(field: Field, pairs: Iterable[tuple[Unknown, Unknown, int]],
                    meaning: Callable[[dict[Unknown, int]], Polynomial]) -> Polynomial:
    """The meaning of a quadratic form in limbs, given that of linear ones.

    The form is taken apart into products of its own derivatives.  If it is a sum of products
    of whole elements, then each of those is a sum of whole elements, and so has a meaning.
    """
    rows: dict[Unknown, dict[Unknown, int]] = {}

    def accumulate(a: Unknown, b: Unknown, k: int) -> None:
        total = field.add(rows.setdefault(a, {}).get(b, 0), k)
        for x, y in (a, b), (b, a):
            row = rows.setdefault(x, {})
            row[y] = total
            if not total:
                del row[y]

    def derivative(a: Unknown) -> dict[Unknown, int]:
        return {b: j for b, k in rows[a].items() if (j := field.add(k, k) if a == b else k)}

    for pair in pairs:
        accumulate(*pair)
    parts = []
    while True:
        # In characteristic 2 a square has no derivative, so those are left to the last.
        plain = [a for a, row in rows.items() if row and (field.binary or a not in row)]
        pivot = next(((a, b) for a in plain
                      for b in rows[a] if a != b and (field.binary or b not in rows[b])),
                     None) or next(((a, a) for a, row in rows.items() if a in row and not field.binary), None)
        if not pivot:
            break
        first, second = derivative(pivot[0]), derivative(pivot[1])
        k = field.inverse(field.mul(rows[pivot[0]][pivot[1]], 4 if pivot[0] == pivot[1] else 1))
        parts.append((k, meaning(first) * meaning(second)))
        for a, i in first.items():
            i = field.mul(i, field.mul(k, field.number(-1)))
            for b, j in second.items():
                accumulate(a, b, field.mul(i, j))

    squares = {a: row[a] for a, row in rows.items() if row}
    if squares:
        assert isinstance(field, BinaryField)
        parts.append((1, meaning({a: field.root(k) for a, k in squares.items()})**2))
    return Polynomial.sum(field, parts)


@dataclass(eq=False)
class Input:
    """An element that a routine is given: the weight of each of its pieces, and what their sum means."""
    weights: dict[Hashable, int]
    meaning: Polynomial

    def multiple(self, found: dict[Hashable, int]) -> tuple[int, Polynomial]:
        """The first piece has the weight 1."""
        k = found.get(next(iter(self.weights)), 0)
        mul = self.meaning.field.mul
        require(all(found.get(piece, 0) == mul(k, weight) for piece, weight in self.weights.items()),
                "a result depends on a part of an input, and not on the whole")
        return k, self.meaning
