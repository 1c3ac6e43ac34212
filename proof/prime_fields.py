# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The prime fields, and how each back end holds their elements: the bounds that are proved."""
import configparser
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import gcd
from pathlib import Path

from proof import require
from proof.call import Call, Layout
from proof.modular import Modular
from proof.polynomials import Polynomial, PrimeField
from proof.ranges import inside
from proof.terms import Group, Number, Range, form
from proof.values import Value

CURVES = Path(__file__).parents[1] / "ec/prime_curves.ini"


@dataclass(frozen=True)
class Prime:
    p: int
    a: int = -3
    montgomery_curve: bool = False
    dense: bool = False

    @property
    def bits(self) -> int:
        return self.p.bit_length()


SPECIAL = {
    "p256": Prime(2**256 - 2**224 + 2**192 + 2**96 - 1),
    "p384": Prime(2**384 - 2**128 - 2**96 + 2**32 - 1),
    "p521": Prime(2**521 - 1),
    "p25519": Prime(2**255 - 19, 486662, True),
    "p448": Prime(2**448 - 2**224 - 1, 156326, True),
    "p221": Prime(2**221 - 3, 117050, True),
}

# By the bits of p: limbs, their radix, and how many times 2^bits an element may be in size
IN_MONTGOMERY_FORM = {256: (9, 29, 4), 384: (14, 28, 16), 512: (18, 29, 16)}
CENTRED = {521: 18, 255: 10, 448: 16, 221: 8}  # limbs


def primes(extra: Iterable[Path] = ()) -> dict[str, Prime]:
    """By the name in a routine's.  A curve runs on its twin with a = -3 if -3 / a is a fourth power."""
    found = dict(SPECIAL)
    rows = configparser.ConfigParser(delimiters="=", inline_comment_prefixes="#", interpolation=None)
    for path in CURVES, *extra:
        rows.read_string(path.read_text(encoding="utf-8-sig"), path.name)
    for name in rows.sections():
        p, a = (int("".join(rows[name][key].replace(":", "").split()), 16) for key in "pa")
        twin = a % p and pow(-3 * pow(a, -1, p), (p - 1) // gcd(4, p - 1), p) == 1
        found["of_" + name.replace("-", "_")] = Prime(p, -3 if twin else a % p, dense=True)
    return found


class Weighted(Layout):
    """An element is the sum of its pieces, each times a power of two, over a constant."""
    signed: bool

    def __init__(self, call: Call, modular: Modular, positions: Sequence[int], factor: int) -> None:
        super().__init__(call)
        self.modular, self.field, self.p = modular, modular.field, modular.field.p
        self.weights, self.factor = [1 << position for position in positions], factor % self.p

    def read(self, pieces: Sequence[Value]) -> list[tuple[int, Number]]:
        return [(weight, self.call.integers.read(self.call.values.number(piece), width, self.signed))
                for weight, piece, width in zip(self.weights, pieces, self.widths)]

    def value(self, multiples: list[tuple[int, Number]]) -> Polynomial:
        return self.modular.of(form(multiples)).scaled(self.field.inverse(self.factor))

    def number(self, data: bytes) -> int:
        ends = [sum(self.widths[:i]) // 8 for i in range(len(self.widths) + 1)]
        return sum(weight * int.from_bytes(data[start:end], "little", signed=self.signed)
                   for weight, start, end in zip(self.weights, ends, ends[1:])) % self.p


class Signed(Weighted):
    """Each piece has a range of its own."""
    signed = True

    def __init__(self, call: Call, modular: Modular, width: int, positions: Sequence[int], factor: int,
                 ranges: Sequence[Range]) -> None:
        super().__init__(call, modular, positions, factor)
        self.ranges, self.widths = ranges, [width] * len(ranges)
        self.size = width // 8 * len(ranges)

    def new_pieces(self, meaning: Polynomial) -> Sequence[Value]:
        pieces = [self.call.values.input(*span) for span in self.ranges]
        self.modular.declare(pieces, self.weights, meaning.scaled(self.factor))
        return pieces

    def meaning(self, pieces: Sequence[Value]) -> Polynomial:
        multiples = self.read(pieces)
        for i, ((_, limb), span) in enumerate(zip(multiples, self.ranges)):
            require(self.call.integers.fits(limb, span), f"limb {i} of a result may be out of its range")
        return self.value(multiples)


def limbs(call: Call, prime: Prime) -> Signed:
    """An odd count of them is padded."""
    if prime.bits in CENTRED:
        count, factor = CENTRED[prime.bits], 1
        positions = [-(-prime.bits * i // count) for i in range(count + 1)]
        ranges = [(-most, most) for low, high in zip(positions, positions[1:])
                  for most in [2**(high - low - 1) + 2**(high - low - 8)]]
    else:
        count, radix, room = IN_MONTGOMERY_FORM[prime.bits]
        positions, factor = [radix * i for i in range(count)], 2**(radix * count)
        slack, top = 2**(radix - 4), room << prime.bits - positions[-1]
        ranges = [(-slack, 2**radix + slack), *[(-slack, 2**radix - 1 + slack)] * (count - 2),
                  (-top, top - 1)]
    layout = Signed(call, Modular(PrimeField(prime.p), call.integers), 32, positions[:count], factor, ranges)
    layout.size += 4 * (count % 2)
    return layout


class Words(Weighted):
    """A number from 0 to a limit."""
    signed = False

    def __init__(self, call: Call, modular: Modular, word: int, bits: int, factor: int, limit: int) -> None:
        """It has the words of so many bits."""
        positions = range(0, bits, word)
        super().__init__(call, modular, positions, factor)
        self.limit, self.widths = limit, [min(word, bits - position) for position in positions]
        self.size = -(-bits // 64) * 8

    def new_pieces(self, meaning: Polynomial) -> Sequence[Value]:
        sample = self.call.values.random.randint(0, self.limit)
        pieces = [self.call.values.input(0, min(self.limit // weight, 2**width - 1),
                                         sample // weight % 2**width)
                  for weight, width in zip(self.weights, self.widths)]
        group = Group(words=dict(zip(pieces, self.weights)), bounds=(0, self.limit))
        for piece in pieces:
            piece.group = group
        self.modular.declare(pieces, self.weights, meaning.scaled(self.factor))
        return pieces

    def meaning(self, pieces: Sequence[Value]) -> Polynomial:
        multiples = self.read(pieces)
        _, most = self.call.integers.words.of(form(multiples), inside((0, self.limit)))
        require(most <= self.limit, "a result may be too large")
        return self.value(multiples)


def words(call: Call, prime: Prime, backend: str) -> Words:
    """If p is just below a power of two, an element need not be fully reduced."""
    word = 32 if backend == "umaal" else 64
    bits = -(-prime.bits // word) * word
    reduced = prime.dense or 2**prime.bits - prime.p >= 256
    montgomery = reduced and (backend, prime) != ("mulx", SPECIAL["p384"])
    limit = prime.p - 1 if reduced else (8 if bits >= prime.bits + 16 else 1) * prime.p + 2**word
    return Words(call, Modular(PrimeField(prime.p), call.integers), word, bits, 2**bits if montgomery else 1,
                 limit)
