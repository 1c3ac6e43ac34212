# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The specifications of the point operations, as the textbooks have them."""
from collections.abc import Sequence

from proof.polynomials import Operand, Polynomial

P = Polynomial
Point = Sequence[Polynomial]

# A point stays the same if its coordinates are multiplied by these powers of a constant.
JACOBIAN, XYZZ, EXTENDED = (2, 3, 1), (2, 3, 2, 3), (1, 1, 1, 1)


# y^2 = x^3 + a x + b, where x = X / Z^2 and y = Y / Z^3

def equation(x: P, y: P, a: P, b: P) -> Point:
    return [x**3 + a * x + b - y**2]


def double(x: P, y: P, z: P, a: Operand) -> Point:
    slope, s = 3 * x**2 + a * z**4, 4 * x * y**2
    x3 = slope**2 - 2 * s
    return x3, slope * (s - x3) - 8 * y**4, 2 * y * z


def _chord(x: P, y: P, run: P, rise: P) -> Point:
    """The sum of (x, y) and (x + run, y + rise), once Z has grown by the factor run."""
    x3 = rise**2 - run**3 - 2 * x * run**2
    return x3, rise * (x * run**2 - x3) - y * run**3


def add(x: P, y: P, z: P, qx: P, qy: P) -> Point:
    run = qx * z**2 - x
    return *_chord(x, y, run, qy * z**3 - y), z * run


def add_xyzz(x: P, y: P, zz: P, zzz: P, qx: P, qy: P) -> Point:
    run = qx * zz - x
    return *_chord(x, y, run, qy * zzz - y), zz * run**2, zzz * run**3


def add_co_z(x: P, y: P, z: P, qx: P, qy: P) -> Point:
    """The sum, q with the sum's Z, and the ratio of the two Zs."""
    run = x - qx
    return *_chord(qx, qy, run, y - qy), z * run, qx * run**2, qy * run**3, run


def scale(x: P, y: P, z: P) -> Point:
    return x * z**2, y * z**3


def co_z_step(x1: P, x_gap: P, y1: P, y_gap: P, g: P, swap: int) -> Point:
    """Hamburg's ladder step (eprint 2020/437), on the state that ec/coz.c describes."""
    x0, y0 = x1 + x_gap, y1 - y_gap
    if swap:
        x0, y0, x1, y1 = x1, y1, x0, y0
    a, h, m = g * x0, y0**2, y0 * y1
    gap = h * (g * x1 - m) + a * (a - m)
    return h * m, gap, h * (gap - (a - m)**2), gap * (m + h - 2 * a), gap**2


# y^2 = x^3 + A x^2 + x, where x = X / Z

def montgomery_step(x0: P, z0: P, x1: P, z1: P, x: P, a: int, swap: int) -> Point:
    if swap:
        x0, z0, x1, z1 = x1, z1, x0, z0
    return ((x0**2 - z0**2)**2, 4 * x0 * z0 * (x0**2 + a * x0 * z0 + z0**2),
            4 * (x0 * x1 - z0 * z1)**2, 4 * x * (x0 * z1 - z0 * x1)**2, x)


# -x^2 + y^2 = 1 + d x^2 y^2, as (Y, X, Z, T) with x = X / Z, y = Y / Z and x y = T / Z

def edwards_equation(y: P, x: P, z: P, t: P, a: P, d: P) -> Point:
    return [z**2 + d * t**2 + x**2 - y**2]


def _fractions(x: P, under_x: P, y: P, under_y: P) -> Point:
    return y * under_x, x * under_y, under_x * under_y, x * y


def edwards_double(y: P, x: P, z: P, t: P) -> Point:
    return _fractions(2 * x * y, y**2 - x**2, y**2 + x**2, 2 * z**2 + x**2 - y**2)


def edwards_add(y: P, x: P, z: P, t: P, qy: P, qx: P) -> Point:
    return _fractions(t + z * qx * qy, y * qy - x * qx, t - z * qx * qy, x * qy - y * qx)


# y^2 + x y = x^3 + a x^2 + b, where x = X / Z and x + y / x = L / Z (Oliveira and others)

def lambda_double(x: P, lam: P, z: P, a: int) -> Point:
    t = lam**2 + lam * z + a * z**2
    return t**2, (x * z)**2 + t**2 + t * lam * z + t * z**2, t * z**2


def lambda_add(x: P, lam: P, z: P, qx: P, qlam: P) -> Point:
    a, b = lam + qlam * z, (x + qx * z)**2
    return a**2 * x * qx * z, (a * qx * z + b)**2 + a * b * (lam + z), a * b * z


def binary_step(x0: P, z0: P, x1: P, z1: P, x: P, b: Operand, swap: int) -> Point:
    """Lopez and Dahab's."""
    if swap:
        x0, z0, x1, z1 = x1, z1, x0, z0
    z3 = (x0 * z1 + x1 * z0)**2
    return x0**4 + b * z0**4, (x0 * z0)**2, x * z3 + x0 * z1 * x1 * z0, z3, x
