# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Machine words as exact integers.

A word of some width is held as any integer that is congruent to it.  So sums and products
wrap round freely, and a bound is needed only where a word is read as signed or as unsigned.
If none can be found, the word's carry becomes an unknown of its own, which is always sound.
"""
from proof import ranges, residue
from proof.terms import (ONE, Group, Kind, Number, Range, Term, bounds, combine, factored, form, multiply,
                         sample)

SMALL = 16  # a word with fewer values than this may turn out to be a mask
UNLIKELY = 16  # bits; two samples that agree in so many are probably of one number


def _range(width: int, signed: bool) -> Range:
    low = -(1 << width - 1) if signed else 0
    return low, low + (1 << width) - 1


def _size(x: Term) -> int:
    """Its bits, but for the sign."""
    return max(x.high, ~x.low).bit_length()


def truncated(x: Number, width: int) -> Number:
    """The same word, without any terms that lie wholly above it."""
    if isinstance(x, Term) and x.kind is Kind.SUM and any(k and not k % (1 << width) for k, _ in x.terms):
        return combine(*((k, term) for k, term in x.terms if k % (1 << width)))
    return x


def _two_valued(x: Term) -> tuple[Term, int, int] | None:
    """A condition, and what x is when that is 0 and when it is 1."""
    k, offset = 1, 0
    while x.kind is Kind.SUM and len(others := [item for item in x.terms if item[1] is not ONE]) == 1:
        if x.high - x.low == 1 and others[0][1].high - others[0][1].low != 1:
            break
        offset += k * sum(j for j, term in x.terms if term is ONE)
        k, x = k * others[0][0], others[0][1]
    if x.high - x.low != 1:
        return None
    if x.kind is not Kind.CONDITION and "condition" not in x.views:
        x.views["condition"] = Term(Kind.CONDITION, 0, 1, x.sample - x.low, ((1, x), (-x.low, ONE)))
    condition = x.views.get("condition", x)
    assert isinstance(condition, Term)
    return condition, offset + k * x.low, offset + k * x.high


def _by(condition: Term, if_clear: int, if_set: int) -> Number:
    return combine((if_set - if_clear, condition), (if_clear, 1))


class Integers:
    """in_limbs says which of two kinds of code to expect.  That only guides the search."""

    def __init__(self, in_limbs: bool) -> None:
        self.in_limbs = in_limbs
        self.limbs, self.words = ranges.LimbRanges(), ranges.WordRanges()
        self.lows: dict[tuple[Range, int], Term] = {}
        self.chains: dict[Term, list[Number]] = {}  # for a sum's top word, the words below
        self.choices: dict[Term, Group] = {}

    def tighten(self, x: Term, enough: ranges.Enough, width: int) -> bool:
        if not enough(x.low, x.high):
            x.within(*(self.limbs.of(x, enough, width) if self.in_limbs else self.words.of({x: 1}, enough)))
        return enough(x.low, x.high)

    def fits(self, x: Number, goal: Range) -> bool:
        return goal[0] <= sample(x) <= goal[1] and (
            isinstance(x, int) or self.tighten(x, ranges.inside(goal), goal[1] - goal[0]))

    def add(self, width: int, *multiples: tuple[int, Number]) -> Number:
        if not self.in_limbs:
            multiples = tuple((k, _by(*cases) if bounds(x) == (-1, 0) and (cases := self.mask(x)) else x)
                              for k, x in multiples)
        total = combine(*multiples)
        if isinstance(total, Term) and self.in_limbs and width <= 32 and all(total is not x
                                                                             for _, x in multiples):
            total.limb = True
        # What is left of x when its high part is taken away
        if len(multiples) == 2 and isinstance(x := multiples[0][1], Term) and isinstance(y := multiples[1][1],
                                                                                         Term):
            k, high = factored(y)
            if (high.kind is Kind.HIGH and high.terms[0][1] is x and
                    (multiples[0][0], multiples[1][0] * k) == (1, -1 << high.shift)):
                return combine(*((-j, term) for j, term in high.terms[1:]))
        return total

    def mask(self, x: Number) -> tuple[Term, int, int] | None:
        """As _two_valued(), for a word that may only just be shown to be 0 or -1."""
        if isinstance(x, int):
            return None
        if x.low < 0 and x.high - x.low < SMALL and not self.in_limbs:
            self.fits(x, (-1, 0))
        return _two_valued(x)

    def split(self, x: Number, bits: int, signed: bool = False) -> tuple[Number, Number]:
        """The low bits, read as signed or not, and what is above them."""
        least, most = span = _range(bits, signed)
        if isinstance(x, Term) and ("low", span) in x.views:
            return x.views["low", span], x.views["high", span]
        low, high = (end - least >> bits for end in bounds(x))
        if low == high:
            rest = combine((1, x), (-low << bits, 1))
            return rest, low
        assert isinstance(x, Term)
        parts = self.split_anew(x, bits, signed)
        if isinstance(parts[0], Term):
            parts[0].within(least, most)
        x.views["low", span], x.views["high", span] = parts
        return parts

    def split_anew(self, x: Term, bits: int, signed: bool) -> tuple[Number, Number]:
        least, most = span = _range(bits, signed)
        if not self.in_limbs and (cases := self.mask(x)):
            (low0, high0), (low1, high1) = (self.split(value, bits, signed) for value in cases[1:])
            return _by(cases[0], sample(low0), sample(low1)), _by(cases[0], sample(high0), sample(high1))

        k, rest = factored(x)
        if zeros := min((k & -k).bit_length() - 1, bits):
            if zeros == bits:
                return 0, multiply(rest, k >> bits)
            low, high = self.split(multiply(rest, k >> zeros), bits - zeros, signed)
            return multiply(low, 1 << zeros), high

        if not signed and (_size(x) < bits or "sign" in x.views and _size(x) == bits):
            return combine((1, x), (-1 << bits, self.sign(x))), self.sign(x)

        value = (x.sample - least) % (1 << bits) + least
        twin: Number | None = 0 if not value else self.lows.get((span, value))
        if twin is None or not residue.vanishes(form([(1, x), (-1, twin)]), 1 << bits):
            twin = Term(Kind.LOW, least, most, value, shift=bits)
            if bits >= UNLIKELY:
                self.lows[span, value] = twin
        above = Term(Kind.HIGH, x.low - least >> bits, x.high - least >> bits, x.sample - value >> bits,
                     ((1, x), (-1, twin)) if isinstance(twin, Term) else ((1, x),), bits)
        if isinstance(twin, Term) and not twin.parts:
            twin.parts = x, above
        if not signed and _size(x) == bits:
            x.views["sign"] = above
        return twin, above

    def sign(self, x: Term) -> Number:
        """0 or -1.  A number has one, however far it is shifted."""
        if "sign" not in x.views:
            if x.kind is Kind.HIGH and all(low.low >= 0 for _, low in x.terms[1:]):
                x.views["sign"] = self.sign(x.terms[0][1])
            else:
                x.views["sign"] = self.split(x, _size(x))[1] if _size(x) else x
        return x.views["sign"]

    def read(self, x: Number, width: int, signed: bool) -> Number:
        """The word's value."""
        least, most = span = _range(width, signed)
        if isinstance(x, int):
            return (x - least) % (1 << width) + least
        if least <= x.low and x.high <= most:
            return x
        if span not in x.views:
            x.views[span] = self.read_anew(x, width, signed)
        return x.views[span]

    def read_anew(self, x: Term, width: int, signed: bool) -> Number:
        least, most = span = _range(width, signed)
        if (short := truncated(x, width)) is not x:
            return self.read(short, width, signed)
        k, rest = factored(x)
        if zeros := (k & -k).bit_length() - 1:
            whole = rest if signed else rest.views.get(span, rest)
            return multiply(self.read(multiply(whole, k >> zeros), width - zeros, signed), 1 << zeros)

        if self.in_limbs:
            if width >= UNLIKELY and (signed or width == 32):
                self.fits(x, _range(width, True))
        elif (("low", span) not in x.views and x.high - x.low >= SMALL and abs(x.sample - least >> width) <= 2
              and not _two_valued(x)):
            def settled(low: int, high: int) -> bool:
                return low > high or low - least >> width == high - least >> width

            if not self.tighten(x, settled, 0) and (condition := self.words.condition):
                cases = [self.words.of({x: 1}, settled, (condition, value)) for value in (0, 1)]
                if all(settled(*ends) for ends in cases):
                    carry = _by(condition, *(low - least >> width for low, _ in cases))
                    return self.corrected(x, combine((1, x), (-1 << width, carry)), span, condition)
        return self.split(x, width, signed)[0]

    def corrected(self, x: Term, word: Number, span: Range, condition: Term) -> Number:
        """x ends a chain of carries, and whether it wraps round depends on the condition alone."""
        top = Term(Kind.SUM, *span, sample(word), tuple((k, term) for term, k in form([(1, word)]).items()) +
                   ((0, ONE),))
        group = Group(condition)
        for member in top, *self.chains.get(x, ()):
            if isinstance(member, Term) and member is not condition and not member.group:
                member.group = group
        return top

    def unsigned(self, x: Number, width: int) -> Number:
        return self.read(x, width, False)

    def signed(self, x: Number, width: int) -> Number:
        return self.read(x, width, True)

    def both(self, whole: Number, value: Number, width: int) -> Number:
        """What a register should hold, given a word's unsigned value and the sum that it ends.
        The low half of a limb's column may yet be read as that whole column."""
        if not self.in_limbs or isinstance(whole, int):
            return value
        whole.views.setdefault(_range(width, False), value)
        return whole

    def as_seen(self, x: Number, width: int) -> Number:
        """For taking bits out of a word: always from the same integer, so that the pieces add up."""
        if not self.in_limbs or isinstance(x, int):
            return self.unsigned(x, width)
        return x.views.get(_range(width, False), x)

    def shift_right(self, x: Number, width: int, bits: int, signed: bool, rounded: bool = False) -> Number:
        if signed:
            return self.split(self.signed(x, width), bits, rounded)[1]
        return self.unsigned(self.split(self.as_seen(x, width), bits)[1], width - bits)

    def field(self, x: Number, width: int, start: int, bits: int, signed: bool) -> Number:
        if start or not isinstance(x, Term) or x.kind is not Kind.LOW:
            x = self.as_seen(x, width)
        return self.split(self.split(x, start)[1] if start else x, bits, signed)[0]

    def choose(self, bit: Number, if_clear: Number, if_set: Number, width: int) -> Number:
        if isinstance(bit, int):
            return if_set if bit else if_clear
        cases = _two_valued(bit)
        assert cases
        condition, arms = cases[0], []
        for value, taken in enumerate(cases[1:]):
            arm = if_set if taken else if_clear
            if isinstance(arm, Term) and (known := _two_valued(arm)) and known[0] is condition:
                arm = known[1] if not value else known[2]
            arms.append(self.unsigned(arm, width))
        if isinstance(arms[0], int) and isinstance(arms[1], int):
            return _by(condition, arms[0], arms[1])
        parts = [Term(Kind.SUM, arm, arm, arm, ((arm, ONE),)) if isinstance(arm, int) else arm
                 for arm in arms]
        choice = Term(Kind.CHOICE, min(part.low for part in parts), max(part.high for part in parts),
                      parts[condition.sample].sample, parts=(condition, *parts))
        choice.group = self.choices.setdefault(condition, Group(condition))
        return choice
