# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""A sum of terms modulo some number, rewritten until only what it really depends on is left."""
from collections.abc import Iterator
from functools import cache
from heapq import heapify, heappop, heappush

from proof.terms import ONE, Form, Kind, Term, factored

POINT = 1024  # fractional bits of the coefficients, unless the modulus is odd


@cache
def _inverse(shift: int, modulus: int) -> int:
    return pow(2, -shift, modulus)


def _cleared(product: Term) -> tuple[int, Term, int] | None:
    """Montgomery's step, where the modulus is an input: if m inverse is -1 mod 2^bits, and q
    is x inverse mod 2^bits, then q m is -x.  Returns that as (multiple, x, bits)."""
    for m, q in product.parts, product.parts[::-1]:
        inverse = m.views.get("inverse")
        if isinstance(inverse, Term) and q.kind is Kind.LOW:
            k, source = factored(q.parts[0])
            if source.kind is Kind.PRODUCT and inverse in source.parts:
                return -k, source.parts[source.parts[0] is inverse], min(q.shift, inverse.high.bit_length())
    return None


def leaves(start: Form, modulus: int) -> Iterator[tuple[Term, int]]:
    """Inputs, products, choices and carries that were dropped, newest first, whose multiples have
    the same sum.  Unless the modulus is odd, that is the sum times 2^POINT.  A modulus of 0 is none.

    A carry that is kept cancels against the low part beside it, and so is never seen here.
    """
    point = 0 if modulus & 1 else POINT
    modulus <<= point
    left = {term: k << point for term, k in start.items()}
    queue = [(-term.serial, term) for term in left]
    heapify(queue)
    while queue:
        term = heappop(queue)[1]
        k = left.pop(term)
        if modulus:
            k %= modulus
        if not k:
            continue
        parts = term.terms
        if term.kind is Kind.LOW:
            parts, dropped = ((1, term.parts[0]),), -k << term.shift
            if term.parts[1].low == term.parts[1].high:
                parts += ((-term.parts[1].low << term.shift, ONE),)
            elif not modulus or dropped % modulus:
                yield term.parts[1], dropped
        elif term.kind is Kind.HIGH and not point:
            k *= _inverse(term.shift, modulus)
        elif term.kind is Kind.HIGH:
            parts, k = ((), k) if k & (1 << term.shift) - 1 else (parts, k >> term.shift)
        elif term.kind is Kind.PRODUCT and point and modulus:
            if (step := _cleared(term)) and not (k << step[2]) % modulus:
                parts = (step[:2],)
        if not parts:
            yield term, k
        for j, part in parts:
            if part not in left:
                heappush(queue, (-part.serial, part))
            left[part] = left.get(part, 0) + k * j


def vanishes(start: Form, modulus: int) -> bool:
    return not any(leaves(start, modulus))
