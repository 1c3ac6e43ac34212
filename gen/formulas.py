# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The point formulas, as rows of steps that do not depend on each other.

A step is "r = (a)(b) + c", where a, b and c are small linear combinations and
either part may be missing.  A vector back end gives each step of a row a lane; a
scalar one runs them in turn.  Names are assigned once, and no input is read
after the step that overwrites it.  ec/impl.h says what each formula is for.
"""
import re
from copy import copy
from dataclasses import dataclass

A24 = "a24"  # on a Montgomery curve, the ladder's (a + 2) / 4: a constant, and no element

CURVE_A = "curve_a"  # on a prime curve whose a is not -3, an element that is always there

KEPT = 3  # in place of an argument: elements that wait in the scratch area

Linear = tuple[tuple[int, str], ...]  # (coefficient, name), ...
Place = tuple[int, int]  # argument after the context, element within it


@dataclass(frozen=True)
class Step:
    out: str
    a: Linear
    b: Linear
    c: Linear

    @property
    def is_square(self) -> bool:
        return bool(self.a) and self.a == self.b

    @property
    def reads(self) -> set[str]:
        return {name for _, name in self.a + self.b + self.c}


def _linear(text: str) -> Linear:
    return tuple((int(sign + (size or "1")), name)
                 for sign, size, name in re.findall(r"([+-]?) *(\d*) *([a-z]\w*)", text))


def _step(text: str) -> Step:
    match = re.fullmatch(r"(\w+) = (?:\((.+)\)\((.+)\))?([^()]*)", text.strip())
    if not match:
        raise ValueError(f"not a step: {text}")
    return Step(match[1], _linear(match[2] or ""), _linear(match[3] or ""), _linear(match[4]))


def _places(text: str) -> dict[str, Place]:
    return {name: (arg, index) for arg, names in enumerate(text.split(","))
            for index, name in enumerate(names.split())}


class Formula:
    """inputs and outputs name the elements behind each pointer, comma by comma.

    choices are further inputs: the first of two sums, or the second if the secret bit is set.
    fetches names two inputs in a row, which the next entry of a table replaces meanwhile.
    setup runs once before a formula that is repeated, and finish once after it.
    A scalar formula leaves the lanes idle.
    loose names results whose limbs may lie above zero rather than around it.
    """

    def __init__(self, name: str, inputs: str, outputs: str, rows: str,
                 choices: dict[str, tuple[str, str]] | None = None, setup: "Formula | None" = None,
                 loose: str = "", fetches: str = "", finish: "Formula | None" = None,
                 scalar: bool = False) -> None:
        self.name = name
        self.choices = {name: (_linear(clear), _linear(chosen))
                        for name, (clear, chosen) in (choices or {}).items()}
        self.fetches = fetches.split()
        self.setup, self.finish, self.scalar = setup, finish, scalar
        self.loose = set(loose.split())
        self.callee: Formula | None = None
        self.inputs = _places(inputs)
        self.outputs = _places(outputs)
        self.rows = [[_step(step) for step in line.split("|")] for line in rows.strip().splitlines()]
        self.width = max(map(len, self.rows))

        live = {*self.inputs, *self.choices, A24, CURVE_A}
        for row in self.rows:
            for step in row:
                if step.reads - live:
                    raise ValueError(f"{name}: {step.out} reads {step.reads - live}, not there")
                live -= {old for old, place in self.inputs.items() if place == self.outputs.get(step.out)}
                live -= {name for name, (clear, chosen) in self.choices.items()
                         if not live.issuperset(term for _, term in clear + chosen)}
            live |= {step.out for step in row}

    def after(self, callee: "Formula", inputs: str) -> "Formula":
        """This formula with a call in place of its first row, whose results are then inputs."""
        rest = copy(self)
        rest.callee, rest.inputs, rest.rows = callee, _places(inputs), self.rows[1:]
        return rest


MUL = Formula("mul", ", a, b", "r", "r = (a)(b)")

SQR = Formula("sqr", ", a", "r", "r = (a)(a)")

SQR_IN_PLACE = Formula("sqr", "a", "r", "r = (a)(a)")

SCALAR_SQR = Formula("sqr", "a", "r", "r = (a)(a)", scalar=True)

SUB = Formula("sub", ", a, b", "r", "r = a - b")

# r may be p.
SCALE = Formula("scale", ", x y, z", "x3 y3", """
    zz = (z)(z)   | t = (y)(z)
    x3 = (x)(zz)  | y3 = (t)(zz)
""")

# dbl-2001-b, for a = -3: 4M + 4S.  Right for every input.
DBL = Formula("dbl", "x y z", "x3 y3 z3", """
    delta = (z)(z)                          | gamma = (y)(y)
    alpha = (3 x - 3 delta)(x + delta)      | beta = (gamma)(2 x)
    x3 = (alpha)(alpha) - 4 beta            | t = (gamma)(gamma)
    z3 = (z)(2 y)                           | y3 = (alpha)(2 beta - x3) - 8 t
""")

# The same for any a: 4M + 6S.
DBL_ANY = Formula("dbl", "x y z", "x3 y3 z3", """
    delta = (z)(z)                          | gamma = (y)(y)
    m = (delta)(delta)                      | xx = (x)(x)
    alpha = (m)(curve_a) + 3 xx             | beta = (gamma)(2 x)
    x3 = (alpha)(alpha) - 4 beta            | t = (gamma)(gamma)
    z3 = (z)(2 y)                           | y3 = (alpha)(2 beta - x3) - 8 t
""")

# madd-2004-hmv: 8M + 3S.  Wrong for equal points and for Z = 0.
MADD = Formula("madd", "x y z, qx qy", "x3 y3 z3", """
    zz = (z)(z)
    h = (qx)(zz) - x                | zzz = (z)(zz)
    r = (qy)(zzz) - y               | hh = (h)(h)
    v = (x)(hh)                     | hhh = (h)(hh)
    x3 = (r)(r) - hhh - 2 v         | t = (y)(hhh)
    y3 = (r)(v - x3) - t            | z3 = (z)(h)
""")

# The same two after a first row that they share, as a local function, to save code.
SQUARES = Formula("squares", "x y z", ",,, zz yy", "zz = (z)(z) | yy = (y)(y)")
DBL_REST = DBL.after(SQUARES, "x y z,,, delta gamma")
MADD_REST = MADD.after(SQUARES, "x y z, qx qy,, zz")

# Meloni's co-Z addition: 5M + 2S.  Wrong for equal points.
ZADD = Formula("zadd", "x y z, qx qy", "x3 y3 z3, qx3 qy3, h", """
    h = x - qx                      | r = y - qy
    hh = (h)(h)                     | rr = (r)(r)
    qx3 = (qx)(hh)                  | c = (x)(hh)
    x3 = rr - qx3 - c
    qy3 = (qy)(c - qx3)             | z3 = (z)(h)
    y3 = (r)(qx3 - x3) - qy3
""")

# The same two in fewer, wider rows, for a scalar multiplier beside two lanes.  The
# doubling keeps Z^2 from round to round, which makes it three products deep.
DBL_LEVELS = Formula("dbl", "x y z,,, delta", "x3 y3 z3,,, delta3", """
    alpha = (3 x - 3 delta)(x + delta)  | gamma = (y)(2 y)          | z3 = (z)(2 y)
    aa = (alpha)(alpha)                 | beta = (gamma)(2 x)       | t = (gamma)(gamma)
    y3 = (alpha)(3 beta - aa) - 2 t     | delta3 = (gamma)(2 delta) | x3 = aa - 2 beta
""", setup=Formula("setup", "x y z", ",,, delta", "delta = (z)(z)"))

MADD_LEVELS = Formula("madd", "x y z, qx qy", "x3 y3 z3", """
    zz = (z)(z)         | t = (qy)(z)
    h = (qx)(zz) - x    | r = (t)(zz) - y
    hh = (h)(h)         | rr = (r)(r)               | yh = (y)(h)
    v = (hh)(x)         | s = (hh)(h + 2 x)         | w = (yh)(hh)
    z3 = (z)(h)         | y3 = (r)(v + s - rr) - w  | x3 = rr - s
""")

# Zero for a point of the curve.
EQUATION = Formula("equation", ", x y, a b", "r", """
    u = (x)(x) + a  | t = (y)(y) - b
    r = (u)(x) - t
""")

PRIME = (MUL, SUB, EQUATION, SCALE, DBL, MADD, ZADD)

# madd-2008-s, on (X, Y, Z^2, Z^3): 8M + 2S.  Wrong for equal points and for Z = 0.
PRIME_TOOTH = Formula("tooth", "x y zz zzz qx qy", "x3 y3 zz3 zzz3", """
    h = (qx)(zz) - x                | r = (qy)(zzz) - y
    hh = (h)(h)                     | rr = (r)(r)
    v = (hh)(x)                     | hhh = (hh)(h)
    t = (hhh)(y)                    | zzz3 = (hhh)(zzz)
    x3 = rr - hhh - 2 v
    y3 = (r)(v - x3) - t            | zz3 = (hh)(zz)
""", fetches="qx qy")

# Hamburg's co-Z ladder ("Faster Montgomery and double-add ladders for short Weierstrass
# curves"): 8M + 3S, with the squares for the scalar multiplier.  ec/coz.c has the state.
COZ_LADDER = Formula("ladder", "x d y w g", "x3 d3 y3 w3 g3", """
    a = (g)(xs)             | l = (y)(y - w)            | h = (ys)(ys)
    u = (a)(a - l)          | b = (g)(xo)               | k = (a - l)(a - l)
    d3 = (h)(b - l) + u     | x3 = (h)(l)
    w3 = (d3)(l + h - 2 a)  | y3 = (h)(d3 - k)          | g3 = (d3)(d3)
""", {"xs": ("x + d", "x"), "xo": ("x", "x + d"), "ys": ("y - w", "y")})

PRIME_LANES = (PRIME_TOOTH, COZ_LADDER)  # what a vector back end has besides

# The twisted Edwards model of a Montgomery curve, -x^2 + y^2 = 1 + d x^2 y^2, in the
# extended coordinates of Hisil, Wong, Carter and Dawson.  No addition involves d.
EDWARDS_SCALE = Formula("scale", ", y x, z", "y3 x3", "y3 = (y)(z) | x3 = (x)(z)")

# dbl-2008-hwcd: 4M + 4S.  Right for every point of odd order, and on Curve25519 for all.
EDWARDS_DBL = Formula("dbl", "y x z t", "y3 x3 z3 t3", """
    a = (x)(x)                  | b = (y)(y)
    e = (x)(2 y)                | f = (z)(2 z) + a - b
    x3 = (e)(f)                 | y3 = (a + b)(b - a)
    t3 = (a + b)(e)             | z3 = (b - a)(f)
""")

# The same with the square of Z and the last product for the scalar multiplier.
EDWARDS_DBL_LEVELS = Formula("dbl", "y x z t", "y3 x3 z3 t3", """
    a = (x)(x)                  | b = (y)(y)                | c = (z)(z)
    e = (x)(2 y)                | y3 = (a + b)(b - a)
    x3 = (2 c + a - b)(e)       | z3 = (2 c + a - b)(b - a) | t3 = (a + b)(e)
""")

# For a faster one, which takes three.  Only the last of several doublings makes T.
EDWARDS_DBL_WIDE = Formula("dbl", "y x z", "y3 x3 z3,,, a b s", """
    a = (x)(x)                      | b = (y)(y)                | s = (x + y)(x + y) | c = (z)(z)
    x3 = (2 c + a - b)(s - a - b)   | z3 = (2 c + a - b)(b - a) | y3 = (a + b)(b - a)
""", finish=Formula("finish", ",,, a b s", "y x z t3", "t3 = (a + b)(s - a - b)"))

# madd-2008-hwcd-4, which makes its own qx qy: a third number in each table entry would
# take longer to scan than that product does.  8M.  Wrong for equal points.
_EDWARDS_SUM = """
    a = (y - x)(qy + qx)        | s = (qx)(qy)
    b = (y + x)(qy - qx)        | c = (z)(s)
    x3 = (2 t + 2 c)(b - a)     | y3 = (2 t - 2 c)(b + a)
    t3 = (4 t + 4 c)(t - c)     | z3 = (b - a)(b + a)
"""
EDWARDS_MADD = Formula("madd", "y x z t, qy qx", "y3 x3 z3 t3", _EDWARDS_SUM)
EDWARDS_TOOTH = Formula("tooth", "y x z t qy qx", "y3 x3 z3 t3", _EDWARDS_SUM, fetches="qy qx")

# Zero for a point of the model.
EDWARDS_EQUATION = Formula("equation", ", y x z t, a d", "r", """
    u = (y - x)(y + x)  | tt = (t)(t)
    v = (z)(z) - u      | w = (tt)(d)
    r = v + w
""")

# These make public keys on a Montgomery curve, and check them.
COMB = (MUL, EDWARDS_EQUATION, EDWARDS_SCALE, EDWARDS_DBL, EDWARDS_MADD)

# What Ed25519 needs besides, to decode a point.
EDDSA = (SUB, SQR_IN_PLACE)


def _ladder(rows: str, choices: dict[str, tuple[str, str]], loose: str) -> Formula:
    """mladd-1987-m: 5M + 4S and a small multiple.  The sum does not care which point is
    which, so the exchange comes down to choosing the point to double."""
    return Formula("ladder", "x0 z0 x1 z1 x", "x2 z2 x3 z3", rows, choices, loose=loose)


# Ten products, for a back end that runs them in turn.
LADDER = _ladder("""
    da = (x0 + z0)(x1 - z1)         | cb = (x1 + z1)(x0 - z0)
    aa = (xs + zs)(xs + zs)         | bb = (xs - zs)(xs - zs)
    x3 = (da + cb)(da + cb)         | t = (da - cb)(da - cb)
    z3 = (x)(t)                     | f = (aa - bb)(a24) + bb
    x2 = (aa)(bb)                   | z2 = (aa - bb)(f)
""", {"xs": ("x0", "x1"), "zs": ("z0", "z1")}, loose="aa bb")

# Three levels of up to four: the first two columns are for the vector lanes.
LADDER_LEVELS = _ladder("""
    da = (x0 + z0)(x1 - z1) | cb = (x1 + z1)(x0 - z0) | aa = (s)(s) | bb = (d)(d)
    x3 = (da + cb)(da + cb) | t = (da - cb)(da - cb)  | f = (aa - bb)(a24) + bb
    z3 = (t)(x)             | x2 = (aa)(bb)           | z2 = (f)(aa - bb)
""", {"s": ("x0 + z0", "x1 + z1"), "d": ("x0 - z0", "x1 - z1")}, loose="aa bb f")
