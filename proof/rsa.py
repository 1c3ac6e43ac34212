# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The proofs of RSA's routines, for any modulus: equations between integers."""
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from proof import Unproved, require, residue
from proof.call import CHOICE, Argument, Call
from proof.listing import Listing
from proof.terms import Form, Kind, Number, Term, form, multiplied_out, multiply
from proof.values import Pointer, row

Multiples = list[tuple[int, Number]]

RADIX, MAX_LIMBS, ENTRIES = 29, 72, 32
LIMBS = {1024: 36, 1536: 54, 2048: 72}  # by the bits of a prime
STRIP = 8  # 64-bit words
LENGTHS = 16, 24, 32, 48, 64  # in those, of each prime and modulus


def _number(digits: Sequence[Number], radix: int, factor: int = 1) -> Multiples:
    return [(factor << radix * i, digit) for i, digit in enumerate(digits)]


def _product(a: Multiples, b: Multiples) -> Multiples:
    return [(i * j, multiply(x, y)) for i, x in a for j, y in b]


def _negative(a: Multiples) -> Multiples:
    return [(-k, x) for k, x in a]


def _equal(a: Multiples, b: Multiples, modulus: int = 0) -> None:
    require(residue.vanishes(form(a + _negative(b)), modulus), "its result is not that of the specification")


def _inverse(call: Call, lowest: Term, bits: int) -> Term:
    """-1 / m, for an odd m."""
    lowest.sample |= 1
    inverse = lowest.views["inverse"] = call.values.input(0, 2**bits - 1, pow(-lowest.sample, -1, 2**bits))
    return inverse


def _montgomery(listing: Listing, name: str, bits: int, square: bool) -> Call:
    """In each lane r R = a b + q m for some q, and r is smaller in size than m.

    All three are at most 2^bits in size and have centred limbs, which bounds the top limbs too.
    """
    call, count, half = Call(listing, name, True), LIMBS[bits], 2**(RADIX - 1)
    room = 8 * MAX_LIMBS
    context = call.region("the context", 16 + 8 * room, [range(16 + room, 16 + 8 * room)], 16)
    r = call.region("its result", 8 * count, True, 16)

    def pair(at: Pointer) -> list[list[Term]]:
        most = [(2**bits >> RADIX * i) + 1 for i in range(count)]
        lanes = [[call.values.input(max(-half, -end), min(half - 1, end)) for end in most] for _ in range(2)]
        call.write(at, row(32, (limb for limbs in zip(*lanes) for limb in limbs)))
        return lanes

    factors = [call.region(name, 8 * count, alignment=16, may_be=r) for name in ("a", "b")[:2 - square]]
    moduli, inputs = pair(context + 16), [pair(at) for at in factors]
    call.write(context, row(32, (multiply(_inverse(call, m[0], RADIX), 2**(32 - RADIX)) for m in moduli)))
    call.run(context, r, *factors)

    results = call.values.lanes(call.result(r, 8 * count), 32)
    for lane, m in enumerate(moduli):
        limbs = [call.integers.signed(call.values.number(limb), 32) for limb in results[lane::2]]
        require(all(call.integers.fits(limb, (-half, half - 1)) for limb in limbs),
                "its limbs are not centred")
        wanted = _product(_number(inputs[0][lane], RADIX), _number(inputs[-1][lane], RADIX))
        rest = form((k, term) for term, k in residue.leaves(
            form(_number(limbs, RADIX, 2**(RADIX * count)) + _negative(wanted)), 0))
        require(all(term.kind is Kind.PRODUCT for term, k in rest.items() if k), "a carry is lost")
        pairs = {pair: k for pair, k in multiplied_out(rest).items() if k}
        q: Form = {digit: k for (limb, digit), k in pairs.items() if limb is m[0]}
        require(pairs == {(limb, digit): j * k for j, limb in _number(m, RADIX) for digit, k in q.items()},
                "its result is not that of the specification")

        # The least m is the worst.
        most = sum(abs(k) * max(-digit.low, digit.high) for digit, k in q.items()) >> residue.POINT
        require(4**bits + (most + 1) * 2**(bits - 1) < 2**(RADIX * count + bits - 1),
                "a result may be too large")
    return call


def _lookups(listing: Listing, name: str) -> Iterator[Call]:
    """Each index in each lane, beside another index; the lanes never meet."""
    for count, index in product(LIMBS.values(), range(ENTRIES)):
        call, size = Call(listing, name, True), 8 * count
        indices = index, (5 * index + 3) % ENTRIES
        r, table = call.region("its result", size, True, 16), call.region("the table", ENTRIES * size,
                                                                          alignment=16)
        at = call.region("the indices", 8)
        limbs = [call.values.input(0, 2**32 - 1) for _ in range(ENTRIES * size // 4)]
        call.write(table, row(32, limbs))
        call.write(at, row(32, indices), CHOICE)
        call.run(r, table, Argument(size), at)
        require(call.values.lanes(call.result(r, size), 32) ==
                [limbs[2 * count * indices[i % 2] + i] for i in range(2 * count)],
                f"it does not fetch entry {index}")
        yield call


class _Strips:
    """A call of one of the routines that rsa/mulx.c describes."""

    def __init__(self, listing: Listing, name: str) -> None:
        self.call = Call(listing, name)

    def given(self, name: str, words: int, room: int = 0) -> tuple[Pointer, list[Term]]:
        """With room, it has so many words and may be written."""
        at = self.call.region(name, 8 * (room or words), bool(room))
        digits = [self.call.values.input(0, 2**64 - 1) for _ in range(words)]
        self.call.write(at, row(64, digits))
        return at, digits

    def result(self, at: Pointer, words: int) -> list[Number]:
        values = self.call.values
        return [self.call.integers.unsigned(values.number(word), 64)
                for word in values.lanes(self.call.result(at, 8 * words), 64)]

    def strip(self, n: int) -> None:
        (t_at, t), (a_at, a), (b_at, b) = self.given("t", n, n + STRIP), self.given("a",
                                                                                    STRIP), self.given("b", n)
        self.call.run(t_at, a_at, 8 * n, b_at)
        _equal(_number(self.result(t_at, n + STRIP), 64),
               _number(t, 64) + _product(_number(a, 64), _number(b, 64)))

    def triangle(self, n: int) -> None:
        (t_at, t), (a_at, a) = self.given("t", n, n + STRIP), self.given("a", n)
        self.call.run(t_at, a_at, 8 * n)
        crossed = [(1 << 64 * (i + j), multiply(a[i], a[j]))
                   for i, j in combinations(range(n), 2) if i < STRIP]
        _equal(_number(self.result(t_at, n + STRIP), 64), _number(t, 64) + crossed)

    def clear(self, n: int) -> None:
        (t_at, t), (m_at, m) = self.given("t", n + STRIP, n + STRIP), self.given("m", n)
        carry = self.call.values.input(0, 1)
        self.call.run(t_at, m_at, 8 * n, _inverse(self.call, m[0], 64), carry)
        after = [*self.result(t_at, n + STRIP),
                 self.call.integers.unsigned(self.call.machine.word(self.call.machine.get("rax")), 64)]
        require(self.call.integers.fits(after[-1], (0, 1)), "it returns more than a carry")
        _equal(_number(after, 64)[STRIP:], [*_number(t, 64), (1 << 64 * n, carry),
                                            *_product(_number(after[:STRIP], 64), _number(m, 64))])

    def diagonal(self, n: int) -> None:
        (t_at, t), (a_at, a) = self.given("t", 2 * n, 2 * n), self.given("a", n)
        self.call.run(t_at, a_at, 8 * n)
        _equal(_number(self.result(t_at, 2 * n), 64),
               _number(t, 64, 2) + _number([multiply(word, word) for word in a], 128), 1 << 128 * n)

    def finish(self, n: int) -> None:
        (r_at, _), (t_at, t), (m_at, m) = self.given("r", 0, n), self.given("t", n), self.given("m", n)
        carry = self.call.values.input(0, 1)
        self.call.run(r_at, t_at, carry, 8 * n, m_at)
        _equal(_number(self.result(r_at, n), 64), _number(t, 64) + _product([(-1, carry)], _number(m, 64)),
               1 << 64 * n)


def prove(listing: Listing, name: str) -> Iterator[Call]:
    match name.split("_")[1:]:
        case ["neon", "lookup"]:
            yield from _lookups(listing, name)
        case ["neon", "mul" | "sqr" as what, bits] if int(bits) in LIMBS:
            yield _montgomery(listing, name, int(bits), what == "sqr")
        case ["mulx", "strip" | "triangle" | "clear" | "diagonal" | "finish" as what]:
            for words in range(STRIP, max(LENGTHS) + 1, STRIP) if what == "triangle" else LENGTHS:
                strips = _Strips(listing, name)
                getattr(strips, what)(words)
                yield strips.call
        case _:
            raise Unproved("it has no specification")
