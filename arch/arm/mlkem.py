# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ML-KEM on ARMv7 NEON: the instructions for gen/ntt.py and gen/keccak.py.  Timed for Cortex-A9."""
from dataclasses import replace
from functools import cache

from arch.arm import neon
from gen import keccak, ntt
from gen.program import SCRATCH, VECTOR, Machine, Op

PREAMBLE = neon.PREAMBLE
REGISTERS = {SCRATCH: "r0"} | {pointer: f"r{i}" for i, pointer in enumerate(ntt.POINTERS)}
ROUNDS = 12  # ROUNDS_A_CALL; all 24 would fill half of the instruction cache

OPS = {
    "add": Op("vadd.i16 {0}, {1}, {2}", latency=2),
    "sub": Op("vsub.i16 {0}, {1}, {2}", latency=2),
    "mul": Op("vmul.i16 {0}, {1}, {2}", latency=6, busy=2),
    "mls": Op("vmls.i16 {0}, {2}, {3}", latency=6, tied=1, busy=2),
    "high": Op("vqrdmulh.s16 {0}, {1}, {2}", latency=6, busy=2),
    "high32": Op("vqrdmulh.s32 {0}, {1}, {2}", latency=8, busy=4),
    "narrow": Op("vmovn.i32 {0.low}, {0}; vmovn.i32 {0.high}, {2}", latency=2, tied=1, busy=2, early=1),
    "trn16": Op("vtrn.16 {0}, {1}", latency=2, tied=2, busy=2, early=1),
    "trn32": Op("vtrn.32 {0}, {1}", latency=2, tied=2, busy=2, early=1),
    "trn64": Op("vswp {0.high}, {1.low}", tied=2, early=1),
    "xor": Op("veor {0}, {1}, {2}", latency=2),
    "clear": Op("vbic {0}, {1}, {2}", latency=2),
    "shl": Op("vshl.i64 {0}, {1}, #{imm}", latency=2, early=1),
    "sri": Op("vsri.64 {0}, {2}, #{imm}", latency=2, tied=1, early=1),
}
for suffix, half in ("", "low"), ("2", "high"):
    OPS["mull" + suffix] = Op(f"vmull.s16 {{0}}, {{1.{half}}}, {{2.{half}}}", latency=5, multiplies=True)
    OPS["mlal" + suffix] = Op(f"vmlal.s16 {{0}}, {{2.{half}}}, {{3.{half}}}", latency=5, tied=1,
                              multiplies=True)
OPS = neon.OPS | {name: replace(op, slots=("vector",)) for name, op in OPS.items()}


def machine(quads: bool) -> Machine:
    return Machine({VECTOR: OPS}, {(VECTOR, quads): list(range(16 if quads else 32))}, neon.register,
                   lambda at: f"[{REGISTERS[at.base]}, #{at.offset}]", {"vector": 1, "memory": 1}, spare=0)


def advance(pointer: str, by: int) -> str:
    return f"{'add' if by > 0 else 'sub'} {REGISTERS[pointer]}, {REGISTERS[pointer]}, #{abs(by)}"


def repeat(rounds: int, body: list[str], steps: list[str]) -> list[str]:
    return [f"mov ip, #{rounds}", "1:", *body, *steps, "subs ip, ip, #1", "bne 1b"]


def frame(body: list[str]) -> list[str]:
    return ["vpush {d8-d15}", *body, "vpop {d8-d15}", "bx lr"]


@cache
def built() -> tuple[list[tuple[str, bool, list[str]]], dict[str, list[int]]]:
    return ntt.build(ntt.Target(machine(True), advance, repeat, frame, bias=768))


def routines() -> list[tuple[str, bool, list[str]]]:
    return [("mlkem_neon_rounds", False, frame(keccak.rounds(machine(False), VECTOR, ROUNDS))), *built()[0]]


def constants() -> dict[str, list[int]]:
    return built()[1]
