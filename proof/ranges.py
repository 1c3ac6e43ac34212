# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Bounds on a sum of terms that are tighter than the terms' intervals give.

Terms are replaced by their definitions, newest first, so that those which cancel meet.  A
carry becomes (sum - low part) / 2^shift, which turns a chain of carries back into the sum of
long numbers that it computes.  Every stage gives true bounds, and the best are kept.
"""
from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from itertools import islice, takewhile
from math import gcd

from proof.terms import (ONE, Form, Group, Kind, Quadratic, Range, Term, form, multiplied_out, product_bounds,
                         times)

Case = tuple[Term, int]  # a condition, and the value that it is taken to have
Enough = Callable[[int, int], bool]


def never(low: int, high: int) -> bool:
    return False


def inside(goal: Range) -> Enough:
    return lambda low, high: goal[0] <= low and high <= goal[1]


def _meet(a: Range, b: Range) -> Range:
    return max(a[0], b[0]), min(a[1], b[1])


def _total(parts: list[tuple[int, Range]]) -> Range:
    return (sum(k * ends[k < 0] for k, ends in parts), sum(k * ends[k > 0] for k, ends in parts))


def _plain(f: Form) -> Range:
    return _total([(k, (term.low, term.high)) for term, k in f.items()])


class _Sweep:
    """Coefficients are fixed-point numbers.  A term that moves the sum by less than `grain` stays."""

    def __init__(self, start: Form, point: int, grain: int = 0, case: Case | None = None,
                 opened: Group | None = None) -> None:
        self.point, self.grain, self.case, self.opened = point, grain << point, case, opened
        self.left = {term: k << point for term, k in start.items()}
        self.seen: Form = {}
        self.condition: Term | None = None
        low, high = _plain(self.left)
        self.middle, self.width = low + high, high - low

    def rounded(self, low: int, high: int) -> Range:
        return -(-low >> self.point), high >> self.point

    def bounds(self) -> Range:
        return self.rounded(self.middle - self.width >> 1, self.middle + self.width >> 1)

    def definition(self, term: Term, k: int) -> tuple[tuple[int, Term], ...]:
        if self.case and term is self.case[0]:
            return ((self.case[1], ONE),)
        if term.group and term.group is not self.opened:
            return ()
        if term.kind is Kind.CHOICE and self.case and term.parts[0] is self.case[0]:
            return ((1, term.parts[1 + self.case[1]]),)
        if term.kind is Kind.CONDITION:
            self.condition = self.condition or term
        if self.grain and abs(k) * (term.high - term.low) < self.grain:
            return ()
        return () if term.shift and k & (1 << term.shift) - 1 else term.terms

    def __iter__(self) -> Iterator[Term]:
        """Each term, once it has been replaced or has been found to stay."""
        left = self.left
        queue = [(-term.serial, term) for term in left]
        heapify(queue)
        while queue:
            term = heappop(queue)[1]
            k = self.seen[term] = left[term]
            if not k:
                continue
            if parts := self.definition(term, k):
                del left[term]
                self.middle -= k * (term.low + term.high)
                self.width -= abs(k) * (term.high - term.low)
                k >>= term.shift
                for j, part in parts:
                    if part not in left:
                        heappush(queue, (-part.serial, part))
                    old = left.get(part, 0)
                    new = left[part] = old + k * j
                    self.middle += (new - old) * (part.low + part.high)
                    self.width += (abs(new) - abs(old)) * (part.high - part.low)
            yield term

    def run(self, enough: Enough) -> Range:
        low, high = self.bounds()
        if not enough(low, high):
            for _ in self:
                low, high = _meet((low, high), self.bounds())
                if enough(low, high):
                    break
        return low, high

    def products(self) -> Form:
        """Take them out of what is left."""
        return {term: self.left.pop(term) for term, k in list(self.left.items())
                if k and term.kind is Kind.PRODUCT}


class LimbRanges:
    """For limbs with room to spare, where it is products that cancel."""
    POINT, PRECISION = 192, 16

    def __init__(self) -> None:
        self.tightened: set[Term] = set()

    def of(self, term: Term, enough: Enough, width: int) -> Range:
        """width is about how far apart the bounds that matter are."""
        sweep = _Sweep({term: 1}, self.POINT, max(width >> self.PRECISION, 1))
        best = sweep.run(enough)
        if enough(*best):
            return best
        pairs = {pair: k for pair, k in multiplied_out(sweep.products()).items() if k}

        def bound() -> Range:
            return sweep.rounded(*_total([(1, _plain(sweep.left)),
                                          *((k, product_bounds(*pair)) for pair, k in pairs.items())]))

        best = _meet(best, bound())
        if not enough(*best):
            for factor in {factor for pair in pairs for factor in pair} - self.tightened:
                self.tightened.add(factor)
                if factor.kind in (Kind.SUM, Kind.HIGH):
                    factor.within(*self.of(factor, never, factor.high - factor.low))
            best = _meet(best, bound())
        return best


class WordRanges:
    """For full words, where only a whole number has useful bounds."""
    POINT = 2304
    MULTIPLES = 2  # of a condition's equation that are tried

    def __init__(self) -> None:
        self.known: dict[frozenset[tuple[Term, int]], Range] = {}
        self.condition: Term | None = None  # the newest that the last sum depended on

    def attempt(self, sweep: _Sweep, enough: Enough) -> Range:
        best = sweep.run(enough)
        if not enough(*best):
            parts = [(1, self.product(pairs)) for pairs in _connected(sweep.products())]
            groups: dict[Group | None, Form] = defaultdict(dict)
            for term, k in sweep.left.items():
                if k:
                    groups[None if term.group is sweep.opened else term.group][term] = k
            parts += [(1, self.number(words, group) if group else _plain(words))
                      for group, words in groups.items()]
            best = _meet(best, sweep.rounded(*_total(parts)))
        self.condition = sweep.condition
        return best

    def of(self, f: Form, enough: Enough = never, case: Case | None = None,
           opened: Group | None = None) -> Range:
        """In a case, any multiple of (the condition's definition - its value) may be added."""
        sweep = _Sweep(f, self.POINT, 0, case, opened)
        best = self.attempt(sweep, enough)
        if not case or enough(*best):
            return best
        zero = form([*case[0].terms, (-case[1], ONE)])
        for multiple in islice(self.multiples(sweep.seen, zero), self.MULTIPLES):
            both = form([*((k, x) for x, k in f.items()), *((multiple * k, x) for x, k in zero.items())])
            best = _meet(best, self.attempt(_Sweep(both, self.POINT, 0, case, opened),
                                            lambda low, high: enough(*_meet(best, (low, high)))))
            if enough(*best):
                break
        return best

    def multiples(self, seen: Form, zero: Form) -> Iterator[int]:
        """Those of zero that cancel a term which was seen, at some stage."""
        sweep, tried = _Sweep(zero, self.POINT), {0}
        oldest = min((term.serial for term in seen if term is not ONE), default=0)
        for term in takewhile(lambda term: term.serial >= oldest, sweep):
            for part in term, *(part for _, part in term.terms):
                if part is not ONE and (k := sweep.left.get(part) or sweep.seen.get(part)):
                    multiple, rest = divmod(-seen.get(part, 0), k)
                    if not rest and multiple not in tried:
                        tried.add(multiple)
                        yield multiple

    def number(self, f: Form, group: Group | None = None) -> Range:
        """The bounds of a factor, or of words that are all of one group."""
        common = gcd(*f.values()) * (1 if max(f.values()) > 0 else -1)
        f = {term: k // common for term, k in f.items()}
        key = frozenset(f.items())
        if not group:
            key |= {(ONE, 0)}
        if key not in self.known:
            best = _plain(f)
            if not group:
                best = self.of(f)
            elif group.condition:
                cases = [self.of(f, never, (group.condition, value), group) for value in (0, 1)]
                possible = [(low, high) for low, high in cases if low <= high]
                best = _meet(best, (min(low for low, _ in possible), max(high for _, high in possible)))
            elif group.bounds and f == group.words:
                best = group.bounds
            self.known[key] = best
        return _total([(common, self.known[key])])

    def product(self, pairs: Quadratic) -> Range:
        """Tighter if the products of words are those of two numbers, or of one with itself."""
        best = _total([(k, product_bounds(*pair)) for pair, k in pairs.items()])
        common = gcd(*pairs.values())
        pairs = {pair: k // common for pair, k in pairs.items()}
        (a, b), pivot = next((item for item in pairs.items() if item[0][0] is item[0][1]),
                             next(iter(pairs.items())))
        first, second = (form((k, pair[1 - i]) for pair, k in pairs.items()
                              for i in (0, 1) if pair[i] is word)
                         for word in (a, b))
        pivot *= 4 if a is b else 1
        expected: Quadratic = defaultdict(int)
        for x, i in first.items():
            for y, j in second.items():
                expected[(x, y) if x.serial < y.serial else (y, x)] += i * j
        if expected != {pair: k * pivot for pair, k in pairs.items()}:
            return best
        low, high = _total([(common if pivot > 0 else -common,
                             times(self.number(first), self.number(second)))])
        return _meet(best, (low // abs(pivot), -(-high // abs(pivot))))


def _connected(products: Form) -> list[Quadratic]:
    """In sets that have no factor in common."""
    by_factor: dict[Term, list[Term]] = defaultdict(list)
    for product in products:
        for part in product.parts:
            by_factor[part].append(product)
    sets = []
    while by_factor:
        pairs: Quadratic = {}
        queue = [next(iter(by_factor))]
        while queue:
            for product in by_factor.pop(queue.pop(), ()):
                pairs[product.parts[0], product.parts[1]] = products[product]
                queue += product.parts
        sets.append(pairs)
    return sets
