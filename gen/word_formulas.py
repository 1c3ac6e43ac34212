# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Formulas arranged for full words, where each sum costs a pass of carries.

Steps run in the order written.  Two factors cost no product: "half" is 1/2, and
"bit" is the top bit of the argument after the point, as 0 or 1.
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
    beta = (x)(gamma)
    alpha = (half)(m) + m
    t = (gamma)(gamma)
    x3 = (alpha)(alpha) - 2 beta
    y3 = (alpha)(beta - x3) - t
""")

NEGATE = _formula("negate", "x y", "x y3", """
    t = - y
    y3 = (bit)(t - y) + y
""")


# mladd-1987-m: 5M + 4S.  It chooses among the sums, which the addition needs anyway.
LADDER = _formula("ladder", "x0 z0 x1 z1 x", "x2 z2 x3 z3", """
    a = x0 + z0                 | b = x0 - z0
    c = x1 + z1                 | d = x1 - z1
    s = (bit)(c - a) + a        | t = (bit)(d - b) + b
    da = (d)(a)                 | cb = (c)(b)
    ss = (s)(s)                 | tt = (t)(t)
    u = da - cb                 | v = da + cb
    e = ss - tt
    uu = (u)(u)
    f = (e)(a24) + tt
    x3 = (v)(v)                 | x2 = (ss)(tt)
    z3 = (uu)(x)                | z2 = (e)(f)
""")


def for_field(field: Field) -> tuple[Formula, ...]:
    if field.a24:
        return formulas.MUL, LADDER
    return formulas.MUL, formulas.SCALE, DBL, formulas.MADD, formulas.ZADD, NEGATE
