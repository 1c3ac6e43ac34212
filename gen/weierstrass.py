# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""A curve y^2 = x^3 + ax + b over GF(p): whether it is fit for use, and its twin."""
import itertools
import random
from dataclasses import dataclass
from functools import cached_property

MIN_BITS, MAX_BITS = 160, 521
MIN_EMBEDDING_DEGREE = 1024  # as in SP 800-186, appendix C
WITNESSES = 32

Point = tuple[int, int] | None  # None is infinity


def is_prime(n: int) -> bool:
    """Miller and Rabin's test.  The witnesses depend on n, so it cannot be chosen to suit them."""
    if n < 5 or n % 2 == 0:
        return n in (2, 3)
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    witnesses = random.Random(n)
    for _ in range(WITNESSES):
        x = pow(witnesses.randrange(2, n - 1), n >> twos, n)
        if x != 1 and all(pow(x, 2**i, n) != n - 1 for i in range(twos)):
            return False
    return True


def square_roots(square: int, p: int) -> list[int]:
    """Both of them, or none; by Cipolla's method, in GF(p)(w) with w^2 = ww."""
    if pow(square, p // 2, p) != 1:
        return []
    t = next(t for t in itertools.count() if pow(t * t - square, p // 2, p) == p - 1)
    ww, x, y = t * t - square, 1, 0
    for bit in f"{(p + 1) // 2:b}":
        x, y = (x * x + y * y * ww) % p, 2 * x * y % p
        if bit == "1":
            x, y = (x * t + y * ww) % p, (x + y * t) % p
    return sorted((x, p - x))


@dataclass(frozen=True)
class Curve:
    p: int
    a: int
    b: int
    gx: int
    gy: int
    n: int

    def add(self, one: Point, other: Point) -> Point:
        if not one or not other:
            return one or other
        (x1, y1), (x2, y2) = one, other
        if x1 == x2 and (y1 + y2) % self.p == 0:
            return None
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x = (slope * slope - x1 - x2) % self.p
        return x, (slope * (x1 - x) - y1) % self.p

    def multiple(self, k: int) -> Point:
        """k G"""
        total = None
        for bit in f"{k:b}":
            total = self.add(self.add(total, total), (self.gx, self.gy) if bit == "1" else None)
        return total

    def flaw(self) -> str | None:
        """Why it must not be used.  Each test relies on those before it."""
        p, a, b, n = self.p, self.a, self.b, self.n
        if not MIN_BITS <= p.bit_length() <= MAX_BITS:
            return f"p has {p.bit_length()} bits, not {MIN_BITS} to {MAX_BITS}"
        if n.bit_length() > -(-p.bit_length() // 8) * 8:
            return "n takes more bytes than p, which the key formats do not allow"
        for name in "a", "b", "gx", "gy":
            if not 0 <= getattr(self, name) < p:
                return f"{name} is not below p"
        for name in "p", "n":
            if not is_prime(getattr(self, name)):
                return f"{name} is not prime"
        if p == n:
            return "p equals n, so discrete logarithms on the curve are easy"
        if (4 * a**3 + 27 * b**2) % p == 0:
            return "the curve is singular"
        if (self.gx**3 + a * self.gx + b - self.gy**2) % p:
            return "G is not on the curve"
        if self.multiple(n):
            return "the order of G is not n"
        for degree in range(1, MIN_EMBEDDING_DEGREE):
            if pow(p, degree, n) == 1:
                return f"the embedding degree is {degree}, and must be at least {MIN_EMBEDDING_DEGREE}"
        # n divides the number of points, and Hasse's interval is too short for two multiples.
        if (p + 1 - n)**2 > 4 * p:
            return "the curve has more than n points, so its order is not prime"
        return None

    @cached_property
    def twin(self) -> int | None:
        """The least z for which (x z^2, y z^3) lies on a curve with a = -3, if there is one."""
        squares = square_roots(-3 * pow(self.a, -1, self.p), self.p) if self.a else []
        return min((z for zz in squares for z in square_roots(zz, self.p)), default=None)
