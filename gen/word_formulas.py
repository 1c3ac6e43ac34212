# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Formulas arranged for full words, where each sum costs a pass of carries.

Steps run in the order written, which decides how well an out-of-order core
overlaps them.  Two factors cost no product: "half" is 1/2, and "bit"
is the top bit of the argument after the point, as 0 or 1.
"""
from gen import formulas
from gen.fields import Field
from gen.formulas import Formula


def _formula(name: str, inputs: str, outputs: str, rows: str) -> Formula:
    formula = Formula(name, inputs + ", half bit", outputs, rows)
    del formula.inputs["half"], formula.inputs["bit"]
    return formula


# dbl-2001-b with the result's Z halved, which clears the factors 4 and 8:
# 4M + 4S.  Right for every input.
DBL = _formula("dbl", "x y z", "x3 y3 z3", """
    delta = (z)(z)
    gamma = (y)(y)
    m = (x - delta)(x + delta)
    z3 = (y)(z)
    alpha = (half)(m) + m
    beta = (x)(gamma)
    x3 = (alpha)(alpha) - 2 beta
    t = (gamma)(gamma)
    y3 = (alpha)(beta - x3) - t
""")

# The same for any a: 4M + 6S.
DBL_ANY = _formula("dbl", "x y z", "x3 y3 z3", """
    delta = (z)(z)
    gamma = (y)(y)
    xx = (x)(x)
    z4 = (delta)(delta)
    z3 = (y)(z)
    m = (z4)(curve_a) + xx
    alpha = (half)(m) + xx
    beta = (x)(gamma)
    x3 = (alpha)(alpha) - 2 beta
    t = (gamma)(gamma)
    y3 = (alpha)(beta - x3) - t
""")

# madd-2004-hmv: 8M + 3S.  Wrong for equal points and for Z = 0.
MADD = Formula("madd", "x y z, qx qy", "x3 y3 z3", """
    zz = (z)(z)
    h = (qx)(zz) - x            | zzz = (z)(zz)
    r = (qy)(zzz) - y           | hh = (h)(h)       | z3 = (z)(h)
    v = (x)(hh)                 | hhh = (h)(hh)
    x3 = (r)(r) - hhh - 2 v     | t = (y)(hhh)
    y3 = (r)(v - x3) - t
""")

# formulas.PRIME_TOOTH, without its fetch
TOOTH = Formula("tooth", "x y zz zzz qx qy", "x3 y3 zz3 zzz3", """
    h = (qx)(zz) - x            | r = (qy)(zzz) - y
    hh = (h)(h)                 | rr = (r)(r)
    hhh = (h)(hh)               | v = (x)(hh)       | zz3 = (zz)(hh)
    x3 = rr - hhh - 2 v         | t = (y)(hhh)
    y3 = (r)(v - x3) - t        | zzz3 = (zzz)(hhh)
""")

# formulas.EDWARDS_MADD, with each sum made once
EDWARDS_MADD = Formula("madd", "y x z t, qy qx", "y3 x3 z3 t3", """
    s = (qx)(qy)
    a = (y - x)(qy + qx)
    b = (y + x)(qy - qx)
    c = (s)(2 z)
    d = 2 t
    f = b - a                   | g = b + a
    e = d + c                   | h = d - c
    z3 = (f)(g)                 | x3 = (e)(f)       | y3 = (g)(h)       | t3 = (e)(h)
""")

NEGATE = _formula("negate", "x y", "x y3", """
    t = - y
    y3 = (bit)(t - y) + y
""")


# mladd-1987-m: 5M + 4S.  It chooses among the sums, which the addition needs anyway.
LADDER = _formula("ladder", "x0 z0 x1 z1 x", "x2 z2 x3 z3", """
    c = x1 + z1                 | d = x1 - z1
    a = x0 + z0                 | b = x0 - z0
    t = (bit)(d - b) + b        | s = (bit)(c - a) + a
    da = (d)(a)                 | cb = (c)(b)
    v = da + cb                 | u = da - cb
    tt = (t)(t)                 | ss = (s)(s)       | uu = (u)(u)
    e = ss - tt                 | x3 = (v)(v)       | x2 = (ss)(tt)
    f = (e)(a24) + tt           | z3 = (uu)(x)
    z2 = (e)(f)
""")

# formulas.COZ_LADDER, with its choices made first
COZ_LADDER = _formula("ladder", "x d y w g", "x3 d3 y3 w3 g3", """
    y0 = y - w                  | x0 = x + d
    ys = (bit)(y - y0) + y0     | xs = (bit)(x - x0) + x0   | xo = (bit)(x0 - x) + x
    l = (y)(y0)                 | a = (xs)(g)               | h = (ys)(ys)  | b = (xo)(g)
    j = a - l                   | e = b - l
    u = (a)(j)                  | m = h - a - j
    x3 = (h)(l)                 | d3 = (h)(e) + u           | k = (j)(j)
    w3 = (d3)(m)                | g3 = (d3)(d3)             | y3 = (h)(d3 - k)
""")


def formulas_of(field: Field, coz: bool = False, comb: bool = False) -> tuple[Formula, ...]:
    """A prime curve may have the co-Z ladder, and a Montgomery curve the comb."""
    if not field.a24:
        return (formulas.MUL, formulas.SUB, formulas.EQUATION, formulas.SCALE,
                DBL if field.a == -3 else DBL_ANY, MADD, TOOTH, formulas.ZADD, NEGATE, *[COZ_LADDER] * coz)
    points = formulas.EDWARDS_EQUATION, formulas.EDWARDS_SCALE, formulas.EDWARDS_DBL, EDWARDS_MADD, NEGATE
    return formulas.MUL, LADDER, *points * (comb or field.eddsa), *formulas.EDDSA * field.eddsa
