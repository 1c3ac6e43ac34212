# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""RSA's Montgomery products in two lanes, for numbers too long to unroll.

A number is blocks of nine centred limbs of 29 bits.  Nine columns of a product are summed at
a time, each in a register of its own.  A tile adds to them the products of one block of a and
a window of b, which slides down by a limb at each step.  Tiles are local functions that all
sizes share, and a size's own code only sets pointers and calls them.
"""
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from gen.bounds import Overflow

G, RADIX = 9, 29
LIMB, COLUMN = 8, 16  # bytes, for both lanes
BLOCKS = {1024: 4, 1536: 6, 2048: 8}  # for each length of prime
ENTRIES = 32  # RSA_TABLE_ENTRIES


class Place(NamedTuple):
    base: str  # "ctx", "wide" (its columns), or the argument "r", "a" or "b"
    offset: int

    def block(self, index: int, size: int = LIMB) -> "Place":
        return Place(self.base, self.offset + G * size * index)


# struct rsa_lanes_ctx
ROOM = max(BLOCKS.values()) * G * LIMB
INVERSE = Place("ctx", 0)
MODULUS, QUOTIENT, DIFF_A, DIFF_B, COLUMNS = (Place("ctx", 16 + ROOM * i) for i in range(5))
WIDE = Place("wide", 0)


class Lanes(ABC):
    """One CPU's registers, and its instructions by the names of gen/lanes.py."""
    ops: dict[str, str]  # {0}, {1}, ... are registers or numbers
    sums: list[str]  # wide
    carry: str  # wide
    window: list[str]
    spares: list[str]  # wide; they are the window's registers
    factors: list[str]  # two
    inverse: str
    pointers: dict[str, str]  # each Place.base; "x" and "y" for the factors, "z" for the rest, and "count"

    def op(self, name: str, *operands: object) -> str:
        return self.ops[name].format(*operands)

    def point(self, pointer: str, place: Place) -> list[str]:
        """In steps that every instruction set has an immediate for."""
        steps = [min(1016, place.offset - done) for done in range(0, place.offset, 1016)] or [0]
        return [f"add {self.pointers[pointer]}, {self.pointers[pointer if i else place.base]}, #{step}"
                for i, step in enumerate(steps)]

    def at(self, pointer: str, offset: int) -> str:
        return f"[{self.pointers[pointer]}, #{offset}]"

    @abstractmethod
    def frame(self, body: list[str]) -> list[str]:
        """Make a function of it."""

    @abstractmethod
    def repeat(self, body: list[str]) -> list[str]:
        """Run it as often as the count says."""

    @abstractmethod
    def lookup(self) -> list[str]:
        """rsa_neon_lookup()"""


def _products(m: Lanes, wanted: Callable[[int, int], bool], slides: bool) -> list[str]:
    """Limb u of x times limb c - u of y, into column c.  If it slides, another tile follows."""
    def loads(u: int) -> Iterator[str]:
        if u < G and any(wanted(u, c) for c in range(G)):
            yield m.op("load", m.factors[u % 2], m.at("x", LIMB * u))
        if u < G and any(wanted(u + c, c) for c in range(G - u)):
            yield m.op("load", m.window[-u % G], m.at("y", -LIMB * u))

    lines = list(loads(0))
    for u in range(G):
        macs = [m.op("mlal", m.sums[c], m.factors[u % 2], m.window[(c - u) % G])
                for c in reversed(range(G)) if wanted(u, c)]
        lines += [*macs[:1], *loads(u + 1), *macs[1:]]
    step = [f"add {m.pointers['x']}, {m.pointers['x']}, #{G * LIMB}",
            f"sub {m.pointers['y']}, {m.pointers['y']}, #{G * LIMB}"]
    return lines + step * slides


def _diagonal(m: Lanes, shift: int, high: bool) -> list[str]:
    """The last tile of a square's columns: it doubles them, and adds the squares of limbs."""
    squares = [u for u in range(G) if 0 <= 2 * u - shift < G]
    return [*_products(m, lambda u, c: 2 * u - c < shift and (c < u or not high), False),
            *(m.op("load", m.window[u], m.at("x", LIMB * u)) for u in squares),
            *(m.op("wadd", total, total, total) for total in m.sums),
            *(m.op("mlal", m.sums[2 * u - shift], m.window[u], m.window[u]) for u in squares)]


def _clear(m: Lanes) -> list[str]:
    """Find the quotient's limb for each column in turn, and store it at x.  The products
    that the next one does not need fill the time that it takes."""
    lines = [m.op("load", m.window[0], m.at("y", 0))]
    rest: Iterator[str] = iter(())
    for u in range(G):
        q = m.factors[u % 2]
        lines += [*islice(rest, 2), m.op("narrow", q, m.sums[u]), *islice(rest, 1),
                  m.op("mul", q, q, m.inverse),
                  *islice(rest, 2), m.op("sar", q, q, 32 - RADIX), *rest]
        macs = [m.op("mlal", m.sums[c], q, m.window[c - u]) for c in range(u, G)]
        rest = iter([*macs[2:3], m.op("store", q, m.at("x", LIMB * u)), *macs[3:]])
        lines += [*macs[:2], *islice(rest, 3), m.op("wsra", [*m.sums, m.carry][u + 1], m.sums[u], RADIX)]
    return lines


def _result(m: Lanes) -> list[str]:
    """Carry through the columns, and store their centred limbs at z."""
    lines = []
    for i in range(G + 3):
        if i < G:
            lines += [m.op("wrsra", [*m.sums, m.carry][i + 1], m.sums[i], RADIX),
                      m.op("narrow", m.window[i], m.sums[i])]
        lines += [m.op(name, m.window[c], m.window[c], 32 - RADIX)
                  for name, c in (("shl", i - 1), ("sar", i - 2))
                  if 0 <= c < G]
        if i >= 3:
            lines += [m.op("store", m.window[i - 3], m.at("z", LIMB * (i - 3)))]
    return lines


def _relax(m: Lanes) -> list[str]:
    """Carry through the columns, which leaves room for as many products again."""
    return [*(m.op("wsra", above, total, RADIX) for total, above in zip(m.sums, [*m.sums[1:], m.carry])),
            *(m.op(name, total, total, 64 - RADIX) for name in ("wshl", "wshr") for total in m.sums)]


def _combine(m: Lanes, name: str) -> list[str]:
    """Each column becomes the one at z plus or minus itself."""
    lines = []
    for i in range(G + 2):
        lines += [m.op("wnext", m.spares[i % 4])] * (i < G)
        lines += [m.op(name, m.sums[c], m.spares[c % 4], m.sums[c]) for c in range(G) if c == i - 2]
    return lines


def _difference(m: Lanes) -> list[str]:
    """z = x - y, for one block."""
    a, b = m.window[:3], m.window[3:6]
    return [line for first in range(0, G, 3) for line in (
        *(m.op("load", held[i], m.at(pointer, LIMB * (first + i))) for i in range(3)
          for held, pointer in ((a, "x"), (b, "y"))),
        *(m.op("sub", a[i], a[i], b[i]) for i in range(3)),
        *(m.op("store", a[i], m.at("z", LIMB * (first + i))) for i in range(3)))]


def tiles(m: Lanes) -> dict[str, list[str]]:
    """"whole" is repeated; the others run once."""
    return {
        "whole": _products(m, lambda u, c: True, True),
        "low": _products(m, lambda u, c: c >= u, False),
        "high": _products(m, lambda u, c: c < u, True),
        "even": _diagonal(m, 0, False), "odd": _diagonal(m, G, False), "last": _diagonal(m, G, True),
        "fill": [m.op("load", m.window[i], m.at("y", LIMB * i)) for i in reversed(range(1, G))],
        "zero": [m.op("zero", total) for total in m.sums],
        "keep": [m.op("wput", total) for total in m.sums],
        "take": [m.op("wnext", total) for total in m.sums],
        "plus": _combine(m, "wadd"), "minus": _combine(m, "wsub"),
        "clear": _clear(m), "result": _result(m), "relax": _relax(m), "difference": _difference(m),
    }


class Montgomery:
    """r = a b / R, or a a / R.  With inline set, the text has no call and no loop, and can be timed."""

    def __init__(self, machine: Lanes, bits: int, square: bool, karatsuba: bool,
                 inline: bool = False) -> None:
        self.m, self.bits, self.square, self.karatsuba, self.inline = machine, bits, square, karatsuba, inline
        self.blocks = BLOCKS[bits]
        self.tiles = tiles(machine)
        self.used: set[str] = set()
        self.lines: list[str] = []
        self.multiply()

    def run(self, tile: str, times: int = 1, **places: Place) -> None:
        for pointer, place in places.items():
            self.lines += self.m.point(pointer, place)
        if self.inline:
            self.lines += self.tiles[tile] * times
        elif times:
            self.used.add(tile)
            self.lines += [f"mov {self.m.pointers['count']}, #{times}"] * (tile == "whole")
            self.lines += [f"bl rsa_neon_{tile}"]

    def start(self, k: int, blocks: int, a: Place, b: Place, end: int) -> None:
        """Add to the columns of group k the products of the blocks of a below end."""
        if k < blocks:
            self.run("fill", x=a, y=b.block(k))
        else:
            self.run("high", x=a.block(k - blocks), y=b.block(blocks))
        self.run("whole", end - max(k - blocks + 1, 0))

    def product(self, k: int, blocks: int, a: Place, b: Place) -> None:
        """Make the columns group k of a b."""
        self.run("zero")
        if not self.square:
            self.start(k, blocks, a, b, min(k, blocks))
            self.run("low", int(k < blocks))
        elif k == 2 * blocks - 1:
            self.run("last", x=a.block(blocks - 1), y=a.block(blocks))
        else:
            self.start(k, blocks, a, a, k // 2)
            self.run("odd" if k % 2 else "even")

    def halves(self, a: Place, b: Place) -> None:
        """Keep the products of the low and of the high halves, and each factor's difference."""
        half = self.blocks // 2
        for k in range(2 * self.blocks):
            first = half * (k >= self.blocks)
            self.product(k % self.blocks, half, a.block(first), b.block(first))
            self.run("keep", z=WIDE.block(k, COLUMN))
        for factor, difference in [(a, DIFF_A)] + [(b, DIFF_B)] * (not self.square):
            for k in range(half):
                self.run("difference", x=factor.block(k), y=factor.block(half + k), z=difference.block(k))

    def karatsuba_product(self, k: int) -> None:
        """L + (L + H - M) t + H t^2"""
        half = self.blocks // 2
        if not half <= k < 3 * half:
            self.run("take", z=WIDE.block(k, COLUMN))
            return
        self.product(k - half, half, DIFF_A, DIFF_B)
        for tile, group in ("minus", k), ("plus", k - half), ("plus", k + half):
            self.run(tile, z=WIDE.block(group, COLUMN))

    def fits(self, k: int, products: int) -> bool:
        """Whether each column of group k holds so many whole products, and a carry.  Sums may wrap
        round until they are read.  A factor is at most 2^bits, and a quotient fills its limbs."""
        limbs, half = G * self.blocks, 2**(RADIX - 1)
        most = [min(half, (2**self.bits >> RADIX * i) + 1) for i in range(limbs)]
        largest: int = max(sum(half * most[column - i] for i in range(limbs) if 0 <= column - i < limbs)
                           for column in range(G * k, G * k + G))
        return products * largest + 2**40 < 2**63

    def multiply(self) -> None:
        m, blocks = self.m, self.blocks
        a, b = Place("a", 0), Place("a" if self.square else "b", 0)
        if RADIX * G * blocks < self.bits + 2 or not all(self.fits(k, 1) for k in range(2 * blocks)):
            raise Overflow(f"{self.bits} bits do not fit {blocks} blocks")
        self.lines += [m.op("load", m.inverse, m.at(*INVERSE)), m.op("zero", m.carry)]
        if self.karatsuba:
            self.lines += m.point("wide", COLUMNS)
            self.halves(a, b)
        for k in range(2 * blocks):
            if self.karatsuba:
                self.karatsuba_product(k)
            else:
                self.product(k, blocks, a, b)
            self.lines += [m.op("wadd", m.sums[0], m.sums[0], m.carry), m.op("zero", m.carry)]
            self.run("relax", int(not self.fits(k, 2)))
            self.start(k, blocks, QUOTIENT, MODULUS, min(k, blocks))
            if k < blocks:
                self.run("clear")
            else:
                self.run("result", z=Place("r", 0).block(k - blocks))


def routines(m: Lanes, karatsuba: set[tuple[int, str]]) -> Iterator[tuple[str, bool, list[str]]]:
    """Each function's name, whether it is local, and its text.  karatsuba has (bits, "mul" or "sqr")."""
    used: set[str] = set()
    for bits in BLOCKS:
        for what in "mul", "sqr":
            product = Montgomery(m, bits, what == "sqr", (bits, what) in karatsuba)
            used |= product.used
            yield f"rsa_neon_{what}_{bits}", False, m.frame(product.lines)
    for name, body in tiles(m).items():
        if name in used:
            yield f"rsa_neon_{name}", True, [*(m.repeat(body) if name == "whole" else body), m.op("return")]
    yield "rsa_neon_lookup", False, m.lookup()
