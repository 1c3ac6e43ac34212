# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""a b + c mod p in each lane: the columns of the product, then their reduction."""
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gen import bounds
from gen.lanes import Carry, Lanes, Limb, Operand
from gen.layout import Layout
from gen.program import VECTOR, Value

Put = Callable[[int, Limb], None]
Multiples = list[tuple[int, Operand]]


@dataclass(frozen=True)
class Method:
    """group columns are summed at a time, so that each limb that is loaded serves
    them all.  Multiples of limbs are kept between groups only if keep is set."""
    group: int
    karatsuba: bool = False
    keep: bool = True


class Term(NamedTuple):
    rank: int  # terms are run in the order of (rank, i)
    a: Operand
    i: int
    b: Operand
    j: int
    factor: int


@dataclass(eq=False)
class Column:
    """A wide sum: multiples of other columns, and then products of limbs."""
    terms: list[Term] = field(default_factory=list)
    parts: list[tuple[int, "Column"]] = field(default_factory=list)
    total: Limb | None = None


def _terms(rank: int, a: Operand, b: Operand, first: int, count: int, k: int, factor: int = 1) -> list[Term]:
    """Column k of the product of `count` limbs of a and b, from `first` on."""
    return [Term(rank, a, first + i, b, first + k - i, factor * (2 if a is b and 2 * i < k else 1))
            for i in range(count) if 0 <= k - i < count and (a is not b or 2 * i <= k)]


class Product:
    def __init__(self, lanes: Lanes, layout: Layout, method: Method) -> None:
        self.lanes = lanes
        self.layout = layout
        self.method = method
        self.n = layout.count

    def schoolbook(self, a: Operand, b: Operand) -> list[Column]:
        n, position = self.n, self.layout.position
        if not self.layout.centred:
            return [Column(_terms(0, a, b, 0, n, k)) for k in range(2 * n)]
        (_, wrap), = self.layout.overflow

        def weighted(k: int, factor: int) -> list[Term]:
            """With limbs of two widths, some products land a bit above their column."""
            return [term._replace(factor=term.factor << position(term.i) + position(term.j) - position(k))
                    for term in _terms(0, a, b, 0, n, k, factor)]

        return [Column(weighted(k, 1) + weighted(k + n, wrap)) for k in range(n)]

    def karatsuba(self, a: Operand, b: Operand) -> list[Column]:
        """With a = a0 + a1 t, the products are L = a0 b0, H = a1 b1, and M of the
        halves' differences (or sums).  Each has a low and a high part: L0, L1, ..."""
        h = self.n // 2
        golden = len(self.layout.overflow) == 2

        def middle(x: Operand) -> Operand:
            sign = 1 if golden else -1
            return Operand(self.lanes, lambda i: self.lanes.combine((1, x[i]), (sign, x[i + h])))

        ma = middle(a)
        mb = ma if a is b else middle(b)
        blocks: list[list[Column]] = []
        for k in range(h):
            def part(name: str, factor: int = 1) -> list[Term]:
                x, y, first = {"L": (a, b, 0), "H": (a, b, h), "M": (ma, mb, 0)}[name[0]]
                return _terms(name[0] == "M", x, y, first, h, k + h * int(name[1]), factor)

            if not self.layout.centred:
                # (1 + t)(L + H t) - M t
                x, y, z = Column(part("L0")), Column(part("L1") + part("H0")), Column(part("H1"))
                blocks.append([Column([], [(1, x)]), Column(part("M0", -1), [(1, x), (1, y)]),
                               Column(part("M1", -1), [(1, y), (1, z)]), Column([], [(1, z)])])
            elif golden:
                # t^2 = t + 1: L + H + (M - L) t
                x, y = Column(part("L0")), Column(part("M1"))
                blocks.append([Column(part("H0") + part("L1", -1), [(1, y), (1, x)]),
                               Column(part("H1") + part("M0"), [(1, y), (-1, x)])])
            else:
                # t^2 = 2: L + 2 H + (L + H - M) t
                x = Column(part("L1") + part("H0"))
                y = Column([], [(1, x), (1, Column(part("L0") + part("H1", 2)))])
                blocks.append([Column(part("M1", -2), [(1, y), (1, x)]), Column(part("M0", -1), [(1, y)])])
        return [column for block in zip(*blocks) for column in block]

    def evaluate(self, columns: Iterable[Column]) -> None:
        columns = [column for column in dict.fromkeys(columns) if not column.total]
        if not columns:
            return
        self.evaluate(part for column in columns for _, part in column.parts)
        columns = [column for column in columns if not column.total]  # some are parts of others
        later = {}  # there is no wide negation
        for column in columns:
            parts = [(factor, part.total) for factor, part in column.parts if part.total]
            if any(factor > 0 for factor, _ in parts):
                column.total = self.lanes.combine(*parts)
            elif parts:
                later[column] = parts

        values = {column: column.total.value for column in columns if column.total}
        for term, column in sorted(((term, column) for column in columns for term in column.terms),
                                   key=lambda pair: (pair[0].rank, pair[0].i)):
            size = abs(term.factor)
            left = 2 if size == 4 and term.a is term.b else size & -size
            values[column] = self.lanes.multiply(values.get(column), term.factor, term.a.factor(term.i, left),
                                                 term.b.factor(term.j, size // left))
        for column, value in values.items():
            column.total = Limb(value, tuple(bounds.combine(
                [(term.factor, bounds.product(term.a[term.i].polys[lane], term.b[term.j].polys[lane]))
                 for term in column.terms] + ([(1, column.total.polys[lane])] if column.total else []))
                for lane in range(self.lanes.count)))
            if column in later:
                column.total = self.lanes.combine((1, column.total), *later[column])
            for term in column.terms if not self.method.keep else ():
                term.a.multiples.clear()

    def add_modulus(self, total: Limb | None, q: Limb, j: int) -> Limb:
        """total + q times limb j of a dense p."""
        q.fit()
        value = self.lanes.multiply(total.value if total else None, 1, q.value, self.stored(j))
        nothing = (bounds.combine([]),) * self.lanes.count
        return Limb(value, tuple(bounds.combine([(self.layout.modulus[j], poly), (1, before)])
                                 for poly, before in zip(q.polys, total.polys if total else nothing)))

    def stored(self, j: int) -> Value:
        return self.lanes.program.stored(self.lanes.unit, 8 * j)

    def quotient(self, total: Limb) -> Limb:
        """The centred q for which total + q p is 0 mod 2^radix."""
        lanes, half = self.lanes, 2**(self.layout.radix - 1)
        low = lanes.narrow(total) if lanes.unit == VECTOR else total
        q = lanes.op("sar", lanes.op("mul", low.value, self.stored(self.n)), imm=32 - self.layout.radix)
        return Limb(q, tuple(bounds.unknown(-half, half - 1) for _ in total.polys))

    def estimate(self, factor: int, x: Operand) -> tuple[Operand, Limb]:
        """A q that makes factor x + q p small, from the top limb alone.  x comes back as it
        is, but with that limb's bounds in terms of q, so that the two are seen to cancel."""
        lanes, top, p = self.lanes, x[self.n - 1], self.layout.modulus[-1]
        most = max(abs(end) for span in top.fit() for end in span)

        def error(shift: int) -> int:
            step = abs(factor) << shift
            return step + (most >> shift) * abs(step - round(step / p) * p)

        shift = min((shift for shift in range(31) if 2 * abs(factor) << shift > p), key=error)
        above = Limb(lanes.op("sar", top.value, imm=shift),
                     tuple(bounds.unknown(low >> shift, high >> shift) for low, high in top.fit()))
        same = Limb(top.value, tuple(bounds.combine([(2**shift, poly), (1, bounds.unknown(0, 2**shift - 1))])
                                     for poly in above.polys))
        return (Operand(lanes, lambda i: x[i] if i < self.n - 1 else same),
                lanes.combine((-round((factor << shift) / p), above)))

    def montgomery(self, columns: list[Column], extra: Multiples, put: Put, fold: bool) -> None:
        """Each low column is cleared by a multiple of p.  Unless p is dense it is -1 mod 2^radix,
        so the column's limb q is that multiple, and q (p + 1) has few terms."""
        lanes, n, radix, dense = self.lanes, self.n, self.layout.radix, self.layout.field.dense
        skip = len(columns) - n
        multiples = [] if dense else self.layout.sparse(self.layout.field.p + 1)[::-1]
        qs: list[Limb] = []
        carry = None
        for k, column in enumerate(columns):
            if k % self.method.group == 0:
                self.evaluate(columns[k:k + self.method.group])
            total = column.total
            if k == skip and fold and dense and extra:
                operands, digits = zip(*(self.estimate(*multiple) for multiple in extra))
                extra = [(factor, operand) for (factor, _), operand in zip(extra, operands)]
                qs.append(lanes.combine(*((1, digit) for digit in digits)))
            for i, q in enumerate(qs if dense else ()):
                if k - i < n:
                    total = self.add_modulus(total, q, k - i)
            for factor, operand in extra if k >= skip else ():
                total = lanes.accumulate(total, factor, operand[k - skip])
            for offset, factor in multiples:
                if 0 <= k - offset < skip:
                    total = lanes.accumulate(total, factor, qs[k - offset])
            if carry:
                total = lanes.add_carry(total, carry)
            assert total
            if k == len(columns) - 1:
                put(n - 1, lanes.narrow(total))
                break
            if k < skip and dense:
                qs.append(self.quotient(total))
                total = self.add_modulus(total, qs[k], 0)
            low, carry = lanes.split(total, radix, False)
            if k >= skip:
                put(k - skip, low)
            elif not dense:
                qs.append(low)

    def wrap(self, columns: list[Column], extra: Multiples, put: Put, centred: bool) -> None:
        """Carry along one chain of columns, or Karatsuba's two.  What leaves a chain
        enters the first limb of the next, and a last small carry the second."""
        lanes, n = self.lanes, self.n
        length = n // 2 if self.method.karatsuba else n
        starts = range(0, n, length)
        held: dict[int, Limb] = {}
        carries: dict[int, Carry] = {}
        for first in range(0, length, self.method.group):
            group = [start + i for i in range(first, length)[:self.method.group] for start in starts]
            self.evaluate(columns[k] for k in group)
            for k in group:
                total = columns[k].total
                for factor, operand in extra:
                    total = lanes.accumulate(total, factor, operand[k])
                if k % length:
                    total = lanes.add_carry(total, carries.pop(k))
                assert total
                low, carries[k + 1] = lanes.split(total, self.layout.width(k), centred)
                if k % length < 2:
                    held[k] = low
                else:
                    put(k, low)

        top = lanes.shifted(carries[n])
        wraps = dict(self.layout.overflow)
        for start in starts:
            total = lanes.combine((wraps[start], top)) if start in wraps else None
            if start:
                total = lanes.add_carry(total, carries[start])
            total = lanes.accumulate(total, 1, held[start])
            low, carry = lanes.split(total, self.layout.width(start), centred)
            put(start, low)
            put(start + 1, lanes.add_carry(held[start + 1], carry))

    def run(self, factors: tuple[Operand, Operand] | None, extra: Multiples, put: Put,
            loose: bool = False, fold: bool = False) -> None:
        """Give put() the limbs of the factors' product, if any, plus the extra multiples.
        Loose limbs are not centred, which saves an instruction on each.  A fold brings a
        result in Montgomery form back to about the size of p."""
        if not factors:
            columns = [Column() for _ in range(self.n)]
        else:
            columns = self.karatsuba(*factors) if self.method.karatsuba else self.schoolbook(*factors)
        if self.layout.centred:
            self.wrap(columns, extra, put, not loose)
        else:
            sparse_fold = fold and not self.layout.field.dense
            self.montgomery(columns, extra, self.folding(put) if sparse_fold else put, fold)

    def carried(self, x: Operand) -> Operand:
        """x with each limb's excess moved up one place, all at once."""
        lanes, layout, top = self.lanes, self.layout, self.n - 1
        halves: dict[int, tuple[Limb, Carry]] = {}

        def split(i: int) -> tuple[Limb, Carry]:
            if i not in halves:
                halves[i] = lanes.split(x[i], layout.width(i), layout.centred)
            return halves[i]

        def make(i: int) -> Limb:
            limb = split(i)[0] if i < top or layout.centred else x[i]
            if i:
                limb = lanes.add_carry(limb, split(i - 1)[1])
            for at, factor in layout.overflow if layout.centred else ():
                if at == i:
                    limb = lanes.add_carry(limb, split(top)[1], factor)
            return limb

        return Operand(lanes, make)

    def folding(self, put: Put) -> Put:
        """A put() that first brings a Montgomery element below about 2^bits."""
        lanes, layout, top = self.lanes, self.layout, self.n - 1
        held: dict[int, Limb] = {}

        def fold(i: int, limb: Limb) -> None:
            if i in dict(layout.overflow):
                held[i] = limb
            elif i < top:
                put(i, limb)
            else:
                bits = layout.field.bits - layout.position(top)
                excess = Limb(lanes.op("sar", limb.value, imm=bits),
                              tuple(bounds.unknown(low >> bits, high >> bits) for low, high in limb.fit()))
                put(top, Limb(lanes.linear([(1, limb.value), (-2**bits, excess.value)]),
                              tuple(bounds.unknown(0, 2**bits - 1) for _ in limb.polys)))
                for at, factor in layout.overflow:
                    put(at, lanes.combine((1, held[at]), (factor, excess)))

        return fold
