# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""RSA on ARMv7 NEON: the registers and instructions for gen/tiles.py."""
from collections.abc import Iterator

from gen import tiles
from gen.tiles import ENTRIES, G

PREAMBLE = (".syntax unified", ".arch armv7-a", ".fpu neon")

# Where Karatsuba's method wins on the Cortex-A9 model; make bench checks this.
KARATSUBA = {(1536, "mul"), (2048, "mul")}


class Neon(tiles.Lanes):
    ops = {
        "load": "vldr {0}, {1}", "store": "vstr {0}, {1}",
        "wnext": "vld1.64 {{{0}}}, [r7:128]!", "wput": "vst1.64 {{{0}}}, [r7:128]!",
        "zero": "vmov.i32 {0}, #0", "narrow": "vmovn.i64 {0}, {1}",
        "mul": "vmul.i32 {0}, {1}, {2}", "mlal": "vmlal.s32 {0}, {1}, {2}", "sub": "vsub.i32 {0}, {1}, {2}",
        "shl": "vshl.i32 {0}, {1}, #{2}", "sar": "vshr.s32 {0}, {1}, #{2}",
        "wadd": "vadd.i64 {0}, {1}, {2}", "wsub": "vsub.i64 {0}, {1}, {2}",
        "wshl": "vshl.i64 {0}, {1}, #{2}", "wshr": "vshr.u64 {0}, {1}, #{2}",
        "wsra": "vsra.s64 {0}, {1}, #{2}", "wrsra": "vrsra.s64 {0}, {1}, #{2}", "return": "bx lr",
    }
    sums, carry = [f"q{i}" for i in range(G)], "q9"
    window, spares = [f"d{20 + i}" for i in range(G)], [f"q{10 + i}" for i in range(4)]
    factors, inverse = ["d29", "d30"], "d31"
    pointers = {"ctx": "r0", "r": "r1", "a": "r2", "b": "r3", "x": "r4", "y": "r5", "count": "r6", "z": "r7",
                "wide": "ip"}

    def frame(self, body: list[str]) -> list[str]:
        return ["push {r3-r7, lr}", "vpush {d8-d15}", *body, "vpop {d8-d15}", "pop {r3-r7, pc}"]

    def repeat(self, body: list[str]) -> list[str]:
        return ["1:", *body[:4], "subs r6, r6, #1", *body[4:], "bne 1b"]

    def lookup(self) -> list[str]:
        """Each pass keeps two blocks.  q14 counts down to each lane's index, and q13 is the mask."""
        scan = [self.op("wnext", self.spares[i % 3]) for i in range(2)]
        for i, kept in enumerate(self.sums):
            scan += [self.op("wnext", self.spares[(i + 2) % 3])] * (i + 2 < G)
            scan += [f"vbit {kept}, {self.spares[i % 3]}, q13"]
        return self.frame(["vmov.i32 q15, #1", "mov r4, r2", f"sub r5, r2, #{G * tiles.COLUMN}",
                           "2:", "vldr d28, [r3]", "vldr d29, [r3]", "mov r7, r1", f"mov r6, #{ENTRIES}",
                           *self.repeat(["vceq.i32 q13, q14, #0", "vsub.i32 q14, q14, q15", *scan,
                                         "add r7, r7, r5"]),
                           "mov r7, r0", *(self.op("wput", kept) for kept in self.sums), "mov r0, r7",
                           f"add r1, r1, #{G * tiles.COLUMN}", f"subs r4, r4, #{G * tiles.COLUMN}", "bne 2b"])


def routines() -> Iterator[tuple[str, bool, list[str]]]:
    return tiles.routines(Neon(), KARATSUBA)
