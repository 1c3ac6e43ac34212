# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ARMv7 NEON: two field products at once, in the lanes of VMLAL.  Timed for Cortex-A9."""
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gen.backend import COUNTS, TOOTH_POINTS, Backend
from gen.expand import Call, Expansion, Target
from gen.fields import Field
from gen.formulas import (DBL_LEVELS, DBL_REST, EDWARDS_DBL_LEVELS, KEPT, MADD_LEVELS, MADD_REST, SQUARES,
                          Formula)
from gen.layout import layout_of
from gen.limb_backend import COMPACT, limb_backend
from gen.product import Method
from gen.program import FLAGS, SCALAR, SCRATCH, TABLE, VECTOR, Address, Machine, Op, Value
from gen.schedule import assemble

HEADER = "arch/arm/cpu.h"
PREAMBLE = (".syntax unified", ".arch armv7-a", ".fpu neon")

OPS = {
    "const": Op("vmov.i32 {0}, #{imm:#x}", latency=2),
    "mask": Op("vld1.32 {{{0}[]}}, [sp]; vshr.s32 {0}, {0}, #31", ("memory",), latency=5, busy=2),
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
OPS = {name: replace(op, slots=("vector", *(("memory",) if "{address}" in op.text else op.slots)))
       for name, op in OPS.items()}

# A wide scalar is a pair of registers.
MEMORY, MAC = ("memory",), ("multiplier",)
SCALAR_OPS = {
    "const": Op("movw {0}, #{imm:low}; movt {0}, #{imm:high}", latency=2),
    "load": Op("ldr {0}, {address}", MEMORY, 4),
    "store": Op("str {0}, {address}", MEMORY, early=-2),
    "wload": Op("ldr {0.low}, {address}; ldr {0.high}, {after}", MEMORY, 5),
    "wstore": Op("str {0.low}, {address}; str {0.high}, {after}", MEMORY),
    "index": Op("ldr {0}, [sp]", MEMORY, 4),
    "count": Op("ssub8 {0}, {2}, ip"),
    "keep": Op("sel {0}, {2}, {1}"),
    "copy": Op("mov {0}, {1}"),
    "neg": Op("rsb {0}, {1}, #0"),
    "add": Op("add {0}, {1}, {2}"),
    "sub": Op("sub {0}, {1}, {2}"),
    "shl": Op("lsl {0}, {1}, #{imm}"),
    "sar": Op("asr {0}, {1}, #{imm}"),
    "sra": Op("add {0}, {1}, {2}, asr #{imm}", latency=2),
    "signed_low": Op("sbfx {0}, {1}, #0, #{imm}"),
    "mul": Op("mul {0}, {1}, {2}", MAC, 5, busy=2),
    "shrn": Op("lsr {0}, {1.low}, #{imm}; orr {0}, {0}, {1.high}, lsl #{imm:rest}", latency=3),
    "addw": Op("adds {0.low}, {0.low}, {2}; adc {0.high}, {0.high}, {2}, asr #31", latency=3, tied=1),
    "subw": Op("subs {0.low}, {0.low}, {2}; sbc {0.high}, {0.high}, {2}, asr #31", latency=3, tied=1),
    "wadd": Op("adds {0.low}, {1.low}, {2.low}; adc {0.high}, {1.high}, {2.high}", latency=2),
    "wsub": Op("subs {0.low}, {1.low}, {2.low}; sbc {0.high}, {1.high}, {2.high}", latency=2),
    "wshl": Op("lsl {0.high}, {0.high}, #{imm}; orr {0.high}, {0.high}, {0.low}, lsr #{imm:rest}; "
               "lsl {0.low}, {0.low}, #{imm}", latency=3, tied=1),
    "wcopy": Op("mov {0.low}, {1.low}; mov {0.high}, {1.high}"),
    "low": Op("ubfx {0}, {1}, #0, #{imm}"),
    "narrow": Op("mov {0}, {1}"),
    "mull": Op("smull {0.low}, {0.high}, {1}, {2}", MAC, 5, busy=2, multiplies=True),
    "mlal": Op("smlal {0.low}, {0.high}, {2}, {3}", MAC, 5, tied=1, busy=2, multiplies=True),
    "widen": Op("mov {0.low}, {1}; asr {0.high}, {1}, #31"),
    "wsar": Op("lsr {0.low}, {0.low}, #{imm}; orr {0.low}, {0.low}, {0.high}, lsl #{imm:rest}; "
               "asr {0.high}, {0.high}, #{imm}", latency=3, tied=1),
    "wsra": Op("adds {0.low}, {0.low}, {2.low}, lsr #{imm}; adc {0.high}, {0.high}, {2.high}, asr #{imm}; "
               "adds {0.low}, {0.low}, {2.high}, lsl #{imm:rest}; adc {0.high}, {0.high}, #0",
               latency=6, tied=1),
}
SCALAR_OPS = {name: replace(op, spread=True) for name, op in SCALAR_OPS.items()}

# VLDR reaches 1020 bytes either way, so r0 points into the middle of the scratch area.  Thumb-2's
# LDR reaches only 255 bytes back, so all that the scalar unit reads lies near the end.
BIAS = 1016
REACH = 4096  # of LDR; lr points at the rest of a larger table
BASES = {SCRATCH: "r0", "arg0": "r1", "arg1": "r2", "arg2": "r3", TABLE: "r2"}


class Wide(NamedTuple):
    name: str
    low: str
    high: str

    def __format__(self, spec: str) -> str:
        return self.name


def quad(n: int) -> Wide:
    return Wide(f"q{n}", f"d{2 * n}", f"d{2 * n + 1}")


def register(value: Value, n: int) -> object:
    if value.unit == VECTOR:
        return quad(n) if value.wide else f"d{n}"
    return Wide(f"r{n}", f"r{n}", f"r{n + 1}") if value.wide else f"r{n}"


def address(at: Address) -> str:
    if at.offset >= REACH:
        return f"[lr, #{at.offset - REACH}]"
    return f"[{BASES[at.base]}, #{at.offset - BIAS * (at.base == SCRATCH)}]"


def machine(quads: int) -> Machine:
    """So many of the sixteen NEON registers hold sums; the rest are pairs of limbs."""
    return Machine({VECTOR: OPS, SCALAR: SCALAR_OPS},
                   {(VECTOR, True): list(range(quads)), (VECTOR, False): list(range(2 * quads, 32)),
                    (FLAGS, False): [0]},
                   register, address, {"vector": 1, "memory": 1, "multiplier": 1}, spare=0,
                   constants_last=True, ret="bx lr")


def text(target: Target, formula: Formula, symbol: Callable[[str], str] = str) -> list[str]:
    """The scalar unit gets the registers that the formula's pointers leave."""
    if formula.fetches:
        pairs, singles = [], [*range(3, 12)] + [14] * (2 * TOOTH_POINTS * target.layout.size <= REACH)
    else:
        taken = {1 + arg for arg, _ in (*formula.inputs.values(), *formula.outputs.values()) if arg != KEPT}
        taken.add(COUNTS.get(formula.name, 0))
        pairs, singles = [4, 6, 8], [n for n in (2, 3, 10, 11, 12, 14) if n not in taken]
    pools = target.machine.pools | {(SCALAR, True): pairs, (SCALAR, False): singles}
    expansion = Expansion(replace(target, machine=replace(target.machine, pools=pools)), formula)
    lines = []
    for part in expansion.parts:
        if isinstance(part, Call):
            lines.append(f"bl {symbol('local_' + part.routine)}")
        else:
            lines += assemble(part, expansion.spills)
    return lines


def function(backend: Backend, target: Target, formula: Formula) -> list[str]:
    """Arguments whose registers the scalar unit takes wait on the stack, and are overwritten there."""
    body = text(target, formula, backend.symbol)
    if formula is SQUARES:
        return [*body, "bx lr"]
    if formula.callee:
        body.insert(0, f"bl {backend.symbol(formula.callee.name)}")
    if formula.name in COUNTS:
        setup, finish = (text(target, part, backend.symbol) if part else []
                         for part in (formula.setup, formula.finish))
        body = [*setup, "1:", *body, f"subs r{COUNTS[formula.name]}, #1", "bne 1b", *finish]
    elif formula.name == "ladder":
        body = ["push {r2, r3}", "1:", *body, "ldr r2, [sp]", "ldr r3, [sp, #4]", "lsl r2, r2, #1",
                "subs r3, r3, #1", "str r2, [sp]", "str r3, [sp, #4]", "bne 1b", "str r3, [sp], #8"]
    elif formula.fetches:
        # SEL takes each byte by a flag of its own, so the index is counted in all four.
        body = ["movw ip, #0x101", "movt ip, #0x101", "mul r3, r3, ip", f"add lr, r2, #{REACH}",
                "str r3, [sp, #-8]!", *body, "str ip, [sp], #8"]
    saved = "r3-r11" if formula.width > VECTOR.lanes or formula.fetches else "r4"
    return [f"push {{{saved}, lr}}", "vpush {d8-d15}", f"add r0, r0, #{BIAS}",
            *body, "vpop {d8-d15}", f"pop {{{saved}, pc}}"]


def lookup(size: int) -> list[str]:
    """q0 counts down to the index, and q2 and q3 take turns to be loaded."""
    kept = [quad(n) for n in (*range(8, 16), 4)][:size // 16]
    lines = ["vpush {d8-d11}", "vdup.32 q0, r3", "vmov.i32 q5, #1", "1:", "vld1.32 {d4-d5}, [r1]!",
             "vceq.i32 q1, q0, #0", "vsub.i32 q0, q0, q5"]
    for i, q in enumerate(kept):
        if i + 1 < len(kept):
            lines.append(f"vld1.32 {{{'d4-d5' if i % 2 else 'd6-d7'}}}, [r1]!")
        lines.append(f"vbit {q}, q{2 + i % 2}, q1")
    return [*lines, "subs r2, r2, #1", "bne 1b", *(f"vst1.32 {{{q.low}-{q.high}}}, [r0]!" for q in kept),
            "vpop {d8-d11}", "bx lr"]


# field: the lanes' method, the scalar unit's, registers for sums, formulas in place of the
# usual, ec_impl::slice
TUNING: dict[str, tuple[Method, Method, int, list[Formula], int]] = {
    "p256": (Method(1), Method(3, keep=False), 3, [MADD_LEVELS], 250),
    "p384": (Method(4), Method(3, keep=False), 6, [MADD_LEVELS], 120),
    "p521": (Method(5, karatsuba=True, keep=False), Method(3, keep=False), 10, [DBL_REST, MADD_REST], 100),
    "p25519": (Method(5), Method(3), 7, [EDWARDS_DBL_LEVELS], 320),
    "p448": (Method(4, karatsuba=True, keep=False), Method(2, karatsuba=True, keep=False), 9, [], 135),
    "p221": (Method(1), Method(3, keep=False), 3, [], 450),
    "dense256": (Method(3), Method(3, keep=False), 5, [DBL_LEVELS, MADD_LEVELS], 190),
    "dense384": (Method(4), Method(3, keep=False), 5, [], 80),
    "dense512": (Method(4), Method(3, keep=False), 6, [], 45),
}


def target(field: Field) -> Target:
    vector, scalar, quads, _, _ = TUNING[field.kind]
    return Target(layout_of(field), machine(quads), vector, scalar, COMPACT.get(field.kind, ()))


def backends(fields: list[Field]) -> list[Backend]:
    return [limb_backend("neon", target(field), function, lookup, *TUNING[field.kind][3:])
            for field in fields]
