# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Exact integers that depend on a routine's inputs, each with an interval that holds it.

Every term also has a sample: its value for one random input.  Samples suggest what is worth
trying to prove, and an interval that misses one is a bug in the prover.  They prove nothing.
"""
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import Union

Range = tuple[int, int]
Number = Union[int, "Term"]
Form = dict["Term", int]  # a sum of multiples


class Kind(Enum):
    INPUT = auto()
    SUM = auto()  # of its terms
    PRODUCT = auto()  # of its two parts
    LOW = auto()  # parts[0] - 2^shift parts[1]
    HIGH = auto()  # the sum of its terms, which 2^shift divides, over that
    CONDITION = auto()  # a sum that is 0 or 1, and by which something is chosen
    CHOICE = auto()  # parts[1] if the condition parts[0] is 0, else parts[2]


@dataclass(eq=False)
class Group:
    """The words of one long number.  Either its condition chose them, or its bounds are given."""
    condition: "Term | None" = None
    words: Form = field(default_factory=dict)
    bounds: Range | None = None


_serials = count()


class Term:
    """A term's serial number is above those of the terms that define it; a LOW comes before its HIGH.

    A limb is a sum that arithmetic on 32 bits or fewer made.  views has what was derived from it.
    """
    __slots__ = ("serial", "kind", "low", "high", "sample", "terms", "shift", "parts", "limb", "group",
                 "views")

    def __init__(self, kind: Kind, low: int, high: int, sample: int,
                 terms: tuple[tuple[int, "Term"], ...] = (), shift: int = 0,
                 parts: tuple["Term", ...] = ()) -> None:
        assert low <= sample <= high
        self.serial, self.kind, self.low, self.high, self.sample = next(_serials), kind, low, high, sample
        self.terms, self.shift, self.parts = terms, shift, parts
        self.limb = False
        self.group: Group | None = None
        self.views: dict[object, Number] = {}

    def within(self, low: int, high: int) -> "Term":
        """Take note of bounds that have been proved."""
        assert low <= self.sample <= high
        self.low, self.high = max(self.low, low), min(self.high, high)
        return self


ONE = Term(Kind.INPUT, 1, 1, 1)


def bounds(x: Number) -> Range:
    return (x, x) if isinstance(x, int) else (x.low, x.high)


def sample(x: Number) -> int:
    return x if isinstance(x, int) else x.sample


def form(multiples: Iterable[tuple[int, Number]]) -> Form:
    total: Form = {}
    for k, x in multiples:
        if isinstance(x, int):
            k, x = k * x, ONE
        total[x] = total.get(x, 0) + k
    return total


def combine(*multiples: tuple[int, Number]) -> Number:
    """Their sum."""
    terms = tuple((k, x) for x, k in form(multiples).items() if k)
    if len(terms) == 1 and terms[0][0] == 1 and terms[0][1] is not ONE:
        return terms[0][1]
    low = high = value = 0
    for k, x in terms:
        low, high = (low + k * x.low, high + k * x.high) if k > 0 else (low + k * x.high, high + k * x.low)
        value += k * x.sample
    return low if low == high else Term(Kind.SUM, low, high, value, terms)


def factored(x: Term) -> tuple[int, Term]:
    """A constant, and what it multiplies."""
    return x.terms[0] if x.kind is Kind.SUM and len(x.terms) == 1 else (1, x)


def times(a: Range, b: Range) -> Range:
    corners = a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]
    return min(corners), max(corners)


def product_bounds(a: Term, b: Term) -> Range:
    low, high = times((a.low, a.high), (b.low, b.high))
    return (max(low, 0) if a is b else low), high


def multiply(a: Number, b: Number) -> Number:
    """The same factors give the same term."""
    if isinstance(a, int):
        if isinstance(b, int):
            return a * b
        a, b = b, a
    k, a = factored(a)
    if isinstance(b, int):
        key = "times", k * b
        if key not in a.views:
            a.views[key] = combine((k * b, a))
        return a.views[key]
    j, b = factored(b)
    if a.serial > b.serial:
        a, b = b, a
    if b not in a.views:
        a.views[b] = Term(Kind.PRODUCT, *product_bounds(a, b), a.sample * b.sample, parts=(a, b))
    return a.views[b] if j * k == 1 else multiply(a.views[b], j * k)


def limbs_of(x: Term) -> Form:
    """A factor, as a sum of terms that are not sums of limbs."""
    if x.kind is not Kind.SUM or not x.limb and len(x.terms) > 1:
        return {x: 1}
    return form((k * j, leaf) for k, term in x.terms for leaf, j in limbs_of(term).items())


Quadratic = dict[tuple[Term, Term], int]  # the older factor comes first


def multiplied_out(products: Form) -> Quadratic:
    """Here what Karatsuba's method adds and takes away again cancels."""
    total: Quadratic = {}
    factors: dict[Term, Form] = {}
    for product, k in products.items():
        for part in product.parts:
            if part not in factors:
                factors[part] = limbs_of(part)
        second = factors[product.parts[1]].items()
        for a, i in factors[product.parts[0]].items():
            for b, j in second:
                pair = (a, b) if a.serial < b.serial else (b, a)
                total[pair] = total.get(pair, 0) + k * i * j
    return total
