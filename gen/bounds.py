# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Worst-case ranges of limbs and column sums.

A value is a polynomial in unknowns that each have a range.  That is tighter than
intervals: in (x - d)(x + d), and in Karatsuba's method, terms cancel.
"""
from collections.abc import Iterable

Range = tuple[int, int]
Poly = dict[tuple[int, ...], int]  # sorted unknowns: coefficient

_ranges: list[Range] = []


class Overflow(Exception):
    """Some input within the stated ranges would give a wrong result."""


def unknown(low: int, high: int) -> Poly:
    _ranges.append((low, high))
    return {(len(_ranges) - 1,): 1}


def combine(terms: Iterable[tuple[int, Poly]]) -> Poly:
    total: Poly = {}
    for factor, poly in terms:
        for monomial, coefficient in poly.items():
            total[monomial] = total.get(monomial, 0) + factor * coefficient
    return total


def product(a: Poly, b: Poly) -> Poly:
    total: Poly = {}
    for m, x in a.items():
        for n, y in b.items():
            monomial = m + n if m <= n else n + m
            total[monomial] = total.get(monomial, 0) + x * y
    return total


def span(poly: Poly) -> Range:
    low = high = 0
    for monomial, coefficient in poly.items():
        corners = [coefficient]
        for index in monomial:
            corners = [corner * end for corner in corners for end in _ranges[index]]
        if len(monomial) == 2 and monomial[0] == monomial[1]:
            corners = [corners[0], corners[3], 0]  # a square has one sign
        low += min(corners)
        high += max(corners)
    return low, high


def fit(poly: Poly, bits: int) -> Range:
    """The span of a value that is about to be read as a signed number.

    Until then it may wrap round freely, since addition and multiplication do not care.
    """
    low, high = span(poly)
    if low < -2**(bits - 1) or high >= 2**(bits - 1):
        raise Overflow(f"{max(-low, high) / 2**(bits - 1):.2f} times what {bits} bits hold")
    return low, high
