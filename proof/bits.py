# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Words as vectors of bits over GF(2), for carry-less products and for Keccak.

A bit is the sum of a set of unknowns, held as an integer with a bit for each; unknown 0 is
the constant 1.  An unknown is a bit of an input or of a product, so XOR and shifts are exact.
"""
from collections import defaultdict
from collections.abc import Hashable, Iterator
from operator import xor

from proof import require
from proof.polynomials import BinaryField, Input, Polynomial, carryless, sum_of_products

Bits = tuple[int, ...]  # lowest first


def constant(value: int, width: int) -> Bits:
    return tuple(value >> i & 1 for i in range(width))


def is_constant(bits: Bits) -> bool:
    return max(bits) <= 1


def add(a: Bits, b: Bits) -> Bits:
    return tuple(map(xor, a, b))


def _members(bit: int) -> Iterator[int]:
    digits = f"{bit:b}"
    at = digits.find("1")
    while at >= 0:
        yield len(digits) - 1 - at
        at = digits.find("1", at + 1)


class Unknowns:
    def __init__(self) -> None:
        self.count = 1
        self.samples = 1  # as for terms, each unknown has one
        self.products: dict[tuple[Bits, Bits], Bits] = {}
        self.factors: dict[int,
                           tuple[int, Bits, Bits]] = {}  # for each bit of a product: its first, and those

    def sample(self, bits: Bits) -> int:
        return sum(((bit & self.samples).bit_count() & 1) << i for i, bit in enumerate(bits))

    def fresh(self, width: int, sample: int) -> Bits:
        self.samples |= sample % (1 << width) << self.count
        self.count += width
        return tuple(1 << i for i in range(self.count - width, self.count))

    def multiply(self, a: Bits, b: Bits) -> Bits:
        """Carry-less.  The same factors give the same bits."""
        width = len(a) + len(b) - 1
        a, b = (a, b) if is_constant(b) else (b, a) if is_constant(a) else (min(a, b), max(a, b))
        if is_constant(b):
            total = [0] * width
            for i in (i for i, bit in enumerate(b) if bit):
                total[i:i + len(a)] = map(xor, total[i:], a)
            return tuple(total)
        if (a, b) not in self.products:
            self.factors.update(dict.fromkeys(range(self.count, self.count + width), (self.count, a, b)))
            self.products[a, b] = self.fresh(width, carryless(self.sample(a), self.sample(b)))
        return self.products[a, b]

    def both(self, a: Bits, b: Bits) -> Bits:
        return tuple(x * y if x <= 1 or y <= 1 else self.multiply((x,), (y,))[0] for x, y in zip(a, b))


class _Basis:
    """Writes each word as a sum of those words before it that were independent."""

    def __init__(self) -> None:
        self.words: list[Bits] = []
        self.pivots: dict[tuple[int, int], tuple[Bits, int]] = {}
        self.known: dict[Bits, list[int]] = {}

    def express(self, word: Bits) -> list[int]:
        if word not in self.known:
            rest, used = word, 0
            while any(rest):
                pivot = next((i, bit.bit_length()) for i, bit in enumerate(rest) if bit)
                if pivot not in self.pivots:
                    self.pivots[pivot] = rest, used ^ 1 << len(self.words)
                    self.words.append(word)
                rest, used = add(rest, self.pivots[pivot][0]), used ^ self.pivots[pivot][1]
            self.known[word] = list(_members(used))
        return self.known[word]


class Binary:
    """What a sum of multiples of words is in a binary field, as a polynomial in a routine's inputs."""

    def __init__(self, field: BinaryField, unknowns: Unknowns) -> None:
        self.field, self.unknowns = field, unknowns
        self.inputs: dict[int, Input] = {}
        self.known: dict[frozenset[tuple[Bits, int]], Polynomial] = {}
        self.declare((1,), Polynomial(field, {(): 1}))

    def powers(self, k: int, count: int) -> list[int]:
        """k, k x, k x^2 and so on."""
        found, top, modulus = [], self.field.exponents[0], self.field.modulus
        for _ in range(count):
            found.append(k)
            k <<= 1
            if k >> top:
                k ^= modulus
        return found

    def declare(self, bits: Bits, meaning: Polynomial) -> None:
        unknowns = [bit.bit_length() - 1 for bit in bits]
        self.inputs.update(dict.fromkeys(unknowns,
                                         Input(dict(zip(unknowns, self.powers(1, len(bits)))), meaning)))

    def of(self, words: dict[Bits, int]) -> Polynomial:
        key = frozenset(words.items())
        if key not in self.known:
            self.known[key] = self.work_out(words)
        return self.known[key]

    def work_out(self, words: dict[Bits, int]) -> Polynomial:
        weights: dict[int, int] = defaultdict(int)
        for word, k in words.items():
            for bit, weight in zip(word, self.powers(k, len(word))):
                for unknown in _members(bit):
                    weights[unknown] ^= weight

        found = [unknown for unknown, weight in weights.items() if weight]
        require(all(unknown in self.inputs or unknown in self.unknowns.factors for unknown in found),
                "a result depends on padding, or on what was in a register or in memory before")
        parts = []
        for element in dict.fromkeys(self.inputs[unknown] for unknown in found if unknown in self.inputs):
            parts.append((self.multiple(list(element.weights), weights), element.meaning))

        basis, pairs = _Basis(), defaultdict[tuple[int, int], int](int)
        firsts = {self.unknowns.factors[unknown][0] for unknown in found if unknown not in self.inputs}
        for first, a, b in map(self.unknowns.factors.__getitem__, sorted(firsts)):
            k = self.multiple(list(range(first, first + len(a) + len(b) - 1)), weights)
            for i in basis.express(a):
                for j in basis.express(b):
                    pairs[min(i, j), max(i, j)] ^= k
        products = sum_of_products(self.field, ((*pair, k) for pair, k in pairs.items()),
                                   lambda f: self.of({basis.words[i]: k for i, k in f.items()}))
        return Polynomial.sum(self.field, [*parts, (1, products)])

    def multiple(self, unknowns: list[Hashable], weights: dict[int, int]) -> int:
        """The factor with which these bits, of one input or product, enter as a whole."""
        given = [weights.get(unknown, 0) for unknown in unknowns if isinstance(unknown, int)]
        require(given == self.powers(given[0], len(given)),
                "a result depends on a part of an input or a product")
        return given[0]
