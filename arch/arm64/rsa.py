# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""RSA on arm64 NEON: the registers and instructions for gen/tiles.py.  None of them needs saving."""
from collections.abc import Iterator

from gen import tiles
from gen.tiles import ENTRIES, G

PREAMBLE = ()

# Where Karatsuba's method wins on the Cortex-A53 model; make bench checks this.
KARATSUBA = {(2048, "mul")}


class Neon(tiles.Lanes):
    ops = {
        "load": "ldr d{0}, {1}", "store": "str d{0}, {1}", "wnext": "ldr q{0}, [x7], #16",
        "wput": "str q{0}, [x7], #16",
        "zero": "movi v{0}.2d, #0", "narrow": "xtn v{0}.2s, v{1}.2d",
        "mlal": "smlal v{0}.2d, v{1}.2s, v{2}.2s",
        "mul": "mul v{0}.2s, v{1}.2s, v{2}.2s", "sub": "sub v{0}.2s, v{1}.2s, v{2}.2s",
        "shl": "shl v{0}.2s, v{1}.2s, #{2}", "sar": "sshr v{0}.2s, v{1}.2s, #{2}",
        "wadd": "add v{0}.2d, v{1}.2d, v{2}.2d", "wsub": "sub v{0}.2d, v{1}.2d, v{2}.2d",
        "wshl": "shl v{0}.2d, v{1}.2d, #{2}", "wshr": "ushr v{0}.2d, v{1}.2d, #{2}",
        "wsra": "ssra v{0}.2d, v{1}.2d, #{2}", "wrsra": "srsra v{0}.2d, v{1}.2d, #{2}", "return": "ret",
    }
    sums, carry = [str(16 + i) for i in range(G)], "25"
    window, spares = list("01234567") + ["26"], list("0123")
    factors, inverse = ["27", "28"], "29"
    pointers = {"ctx": "x0", "r": "x1", "a": "x2", "b": "x3", "x": "x4", "y": "x5", "count": "w6", "z": "x7",
                "wide": "x8"}

    def frame(self, body: list[str]) -> list[str]:
        return ["stp x29, x30, [sp, #-16]!", "mov x29, sp", *body, "ldp x29, x30, [sp], #16", "ret"]

    def repeat(self, body: list[str]) -> list[str]:
        return ["1:", *body[:4], "sub w6, w6, #1", *body[4:], "cbnz w6, 1b"]

    def lookup(self) -> list[str]:
        """Each pass keeps two blocks.  A load pairs with a select if both are of 64 bits.
        v5 counts down to each lane's index, and v4 is the mask."""
        kept = [*range(16, 32), 6, 7]
        scan = [f"ldr d{i}, [x7, #{8 * i}]" for i in range(2)]
        for i, register in enumerate(kept):
            scan += [f"ldr d{(i + 2) % 3}, [x7, #{8 * (i + 2)}]"] * (i + 2 < len(kept))
            scan += [f"bit v{register}.8b, v{i % 3}.8b, v4.8b"]
        return ["movi v3.2s, #1", "mov w2, w2", "mov w4, w2", "2:", "ldr d5, [x3]", "mov x7, x1",
                f"mov w6, #{ENTRIES}",
                *self.repeat([scan[0], "cmeq v4.2s, v5.2s, #0", scan[1], "sub v5.2s, v5.2s, v3.2s", *scan[2:],
                              "add x7, x7, x2"]),
                *(f"str d{register}, [x0], #8" for register in kept),
                f"add x1, x1, #{G * tiles.COLUMN}", f"sub w4, w4, #{G * tiles.COLUMN}", "cbnz w4, 2b", "ret"]


def routines() -> Iterator[tuple[str, bool, list[str]]]:
    return tiles.routines(Neon(), KARATSUBA)
