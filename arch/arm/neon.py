# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ARMv7 NEON: two field products at once, in the lanes of VMLAL.  Timed for Cortex-A9."""
from dataclasses import replace
from typing import NamedTuple

from gen.backend import SCRATCH_SIZE, Backend
from gen.expand import Expansion, Target
from gen.formulas import Formula
from gen.layout import LAYOUTS
from gen.limb_backend import limb_backend
from gen.product import Method
from gen.program import SCRATCH, VECTOR, Address, Machine, Op, Program, Value
from gen.schedule import assemble

HEADER = "arch/arm/cpu.h"
PREAMBLE = (".syntax unified", ".arch armv7-a", ".fpu neon")

OPS = {
    "const": Op("vmov.i32 {0}, #{imm:#x}", latency=2),
    "mask": Op("vdup.32 {0}, lr", latency=2),
    "load": Op("vldr {0}, {address}", latency=2),
    "store": Op("vstr {0}, {address}", early=-2),
    "wload": Op("vldr {0.low}, {address}; vldr {0.high}, {after}", latency=3, busy=2),
    "wstore": Op("vstr {0.low}, {address}; vstr {0.high}, {after}", busy=2, early=-2),
    "copy": Op("vmov {0}, {1}", latency=2),
    "wcopy": Op("vmov {0}, {1}", latency=2),
    "trn": Op("vtrn.32 {0}, {1}", tied=2, early=1),
    "select": Op("vbit {0}, {2}, {3}", latency=2, tied=1),
    "clear": Op("vbic.i32 {0}, #{imm:#x}", latency=2, tied=1),
    "neg": Op("vneg.s32 {0}, {1}", latency=2),
    "mul": Op("vmul.i32 {0}, {1}, {2}", latency=6, busy=2),
    "mull": Op("vmull.s32 {0}, {1}, {2}", latency=6, busy=2, multiplies=True),
    "mlal": Op("vmlal.s32 {0}, {2}, {3}", latency=6, tied=1, busy=2, multiplies=True),
    "mlsl": Op("vmlsl.s32 {0}, {2}, {3}", latency=6, tied=1, busy=2, multiplies=True),
    "widen": Op("vmovl.s32 {0}, {1}", latency=2, early=1),
    "addw": Op("vaddw.s32 {0}, {1}, {2}", latency=2),
    "subw": Op("vsubw.s32 {0}, {1}, {2}", latency=2),
    "narrow": Op("vmovn.i64 {0}, {1}", early=1),
    "shrn": Op("vshrn.i64 {0}, {1}, #{imm}", latency=2, early=1),
    "rshrn": Op("vrshrn.i64 {0}, {1}, #{imm}", latency=2, early=1),
}
for w, bits in ("", 32), ("w", 64):
    OPS[w + "add"] = Op(f"vadd.i{bits} {{0}}, {{1}}, {{2}}", latency=2)
    OPS[w + "sub"] = Op(f"vsub.i{bits} {{0}}, {{1}}, {{2}}", latency=2)
    OPS[w + "shl"] = Op(f"vshl.i{bits} {{0}}, {{1}}, #{{imm}}", latency=2, early=1)
    for r in "", "r":
        OPS[w + r + "sar"] = Op(f"v{r}shr.s{bits} {{0}}, {{1}}, #{{imm}}", latency=2, early=1)
        OPS[w + r + "sra"] = Op(f"v{r}sra.s{bits} {{0}}, {{2}}, #{{imm}}", latency=4, tied=1, early=1)
# One NEON instruction issues at a time.
OPS = {name: replace(op, slots=("vector", "memory") if "{address}" in op.text else ("vector",))
       for name, op in OPS.items()}

# VLDR reaches 1020 bytes either way, so r0 points into the middle of the scratch area.
BIAS = 1016
BASES = {SCRATCH: "r0", "arg0": "r1", "arg1": "r2", "arg2": "r3", "coeff": "ip"}


class Quad(NamedTuple):
    number: int

    def __format__(self, spec: str) -> str:
        return f"q{self.number}"

    @property
    def low(self) -> str:
        return f"d{2 * self.number}"

    @property
    def high(self) -> str:
        return f"d{2 * self.number + 1}"


def register(value: Value, number: int) -> object:
    return Quad(number) if value.wide else f"d{number}"


def address(at: Address) -> str:
    return f"[{BASES[at.base]}, #{at.offset - BIAS * (at.base == SCRATCH)}]"


def machine(quads: int, spare: int) -> Machine:
    """So many of the sixteen registers hold sums; the rest are pairs of limbs."""
    return Machine({VECTOR: OPS}, {(VECTOR, True): list(range(quads)), (VECTOR, False): list(range(2 * quads, 32))},
                   register, address, slots={"vector": 1, "memory": 1, "multiplier": 1}, spare=spare)


def function(backend: Backend, target: Target, formula: Formula) -> list[str]:
    expansion = Expansion(target, formula)
    program, = expansion.parts
    assert isinstance(program, Program)
    body = assemble(program, expansion.spills)
    if formula.name == "dbl":
        body = ["1:", *body, "subs r2, r2, #1", "bne 1b"]
    elif formula.name == "ladder":
        body = ["1:", "asr lr, r2, #31", "lsl r2, r2, #1",
                *body, "subs r3, r3, #1", "bne 1b"]
    return ["push {r4, lr}", "vpush {d8-d15}", f"add ip, r0, #{SCRATCH_SIZE}", f"add r0, r0, #{BIAS}", *body,
            "vpop {d8-d15}", "pop {r4, pc}"]


def lookup(size: int) -> list[str]:
    """q0 counts down to the index, and q2 and q3 take turns to be loaded."""
    kept = [Quad(n) for n in (*range(8, 16), 4)][:size // 16]
    lines = ["vpush {d8-d11}", "vdup.32 q0, r3", "vmov.i32 q5, #1", "1:", "vld1.32 {d4-d5}, [r1]!",
             "vceq.i32 q1, q0, #0", "vsub.i32 q0, q0, q5"]
    for i, quad in enumerate(kept):
        if i + 1 < len(kept):
            lines.append(f"vld1.32 {{{'d4-d5' if i % 2 else 'd6-d7'}}}, [r1]!")
        lines.append(f"vbit {quad}, q{2 + i % 2}, q1")
    return [*lines, "subs r2, r2, #1", "bne 1b", *(f"vst1.32 {{{quad.low}-{quad.high}}}, [r0]!" for quad in kept),
            "vpop {d8-d11}", "bx lr"]


# field: method, registers for sums, spare registers, ec_impl::slice
TUNING = {
    "p256": (Method(1), 3, 1, 200),
    "p384": (Method(4), 6, 1, 100),
    "p521": (Method(5, karatsuba=True, keep=False), 10, 0, 80),
    "p25519": (Method(5), 7, 1, 260),
    "p448": (Method(4, karatsuba=True, keep=False), 9, 0, 110),
    "p221": (Method(1), 3, 0, 350),
}


def backends() -> list[Backend]:
    return [limb_backend("neon", Target(LAYOUTS[name], machine(quads, spare), method, None), function, lookup,
                         products=products)
            for name, (method, quads, spare, products) in TUNING.items()]
