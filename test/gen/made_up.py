# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Print rows for curves that no standard has: at the ends of each size, and without a twin.

If 4 p = t^2 + 163 v^2, a curve with j = -640320^3 or its twist has p + 1 - t points.
"""
import itertools
from math import gcd, isqrt, prod

from gen.weierstrass import Curve, is_prime, square_roots

J = -640320**3
SMALL = prod(filter(is_prime, range(2000)))

# Name: where the search for p starts, in which direction it goes, and whether there is a twin
WANTED = {
    "high-256": (2**256, -1, False), "low-256": (2**255, 1, True),
    "high-384": (2**384, -1, True), "low-384": (2**383, 1, False),
    "high-512": (2**512, -1, False), "low-512": (2**511, 1, True),
    "odd-163": (2**163, -1, False),
}


def curves_over(p, n):
    """The isomorphic curves of order n, and no others."""
    k = J * pow(1728 - J, -1, p)
    for c in range(1, 20):
        a, b = 3 * k * c**2 % p, 2 * k * c**3 % p
        x, y = next((x, y) for x in itertools.count() for y in square_roots(x**3 + a * x + b, p))
        curve = Curve(p, a, b, x, y, n)
        if not curve.multiple(n):
            yield curve


def find(start, direction, twin):
    for v in itertools.count(isqrt(start // 163) | 1, 2):
        t = isqrt(4 * start - 163 * v * v) + 2 * direction | 1
        p = (t * t + 163 * v * v) // 4
        if gcd(p * (p + 1 - t), SMALL) == 1 and is_prime(p) and is_prime(p + 1 - t):
            for curve in itertools.islice(curves_over(p, p + 1 - t), 2):
                if bool(curve.twin) == twin:
                    return curve


def row(name, curve):
    return f"[{name}]\n" + "".join(f"{key} = {getattr(curve, key):x}\n"
                                   for key in ("p", "a", "b", "gx", "gy", "n"))


if __name__ == "__main__":
    for name, wish in WANTED.items():
        print(row("made-up-" + name, find(*wish)))
