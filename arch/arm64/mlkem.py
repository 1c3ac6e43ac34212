# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ML-KEM on arm64: the instructions for gen/ntt.py and gen/keccak.py.  Timed for Cortex-A53.

Keccak runs on the scalar unit, where a rotation costs nothing.
"""
from functools import cache

from arch.arm64 import a64
from arch.arm64.a64 import FULL
from gen import keccak, ntt
from gen.program import SCALAR, SCRATCH, VECTOR, Machine, Op

PREAMBLE = ()
REGISTERS = {SCRATCH: "x0"} | {pointer: f"x{i}" for i, pointer in enumerate(ntt.POINTERS)}
ROUNDS = 24  # ROUNDS_A_CALL


def _three(name: str, shape: str, latency: int) -> Op:
    return Op(f"{name} v{{0}}.{shape}, v{{1}}.{shape}, v{{2}}.{shape}", FULL, latency)


VECTOR_OPS = a64.VECTOR_OPS | {
    "add": _three("add", "8h", 2),
    "sub": _three("sub", "8h", 2),
    "mul": _three("mul", "8h", 4),
    "mls": Op("mls v{0}.8h, v{2}.8h, v{3}.8h", FULL, 4, tied=1),
    "high": _three("sqrdmulh", "8h", 4),
    "high32": _three("sqrdmulh", "4s", 4),
    "narrow": _three("uzp1", "8h", 2),
} | {f"trn{bits}_{half}": _three(f"trn{half}", shape, 2)
     for bits, shape in ((16, "8h"), (32, "4s"), (64, "2d")) for half in (1, 2)}
for suffix, shape in ("", "4h"), ("2", "8h"):
    VECTOR_OPS["mull" + suffix] = Op(f"smull{suffix} v{{0}}.4s, v{{1}}.{shape}, v{{2}}.{shape}", FULL, 4)
    VECTOR_OPS["mlal" + suffix] = Op(f"smlal{suffix} v{{0}}.4s, v{{2}}.{shape}, v{{3}}.{shape}", FULL, 4,
                                     tied=1)

SCALAR_OPS = a64.SCALAR_OPS | {"store": a64.SCALAR_OPS["wstore"], "rotate": Op("ror x{0}, x{1}, #{imm}")}
for name, mnemonic in ("xor", "eor"), ("clear", "bic"):
    SCALAR_OPS[name] = Op(f"{mnemonic} x{{0}}, x{{1}}, x{{2}}")
    SCALAR_OPS[name + "_rotated"] = Op(f"{mnemonic} x{{0}}, x{{1}}, x{{2}}, ror #{{imm}}", early=1)

# None of these vector registers needs saving.  x18 is the kernel's.
MACHINE = Machine({VECTOR: VECTOR_OPS, SCALAR: SCALAR_OPS},
                  {(VECTOR, True): [*range(8), *range(16, 32)],
                   (SCALAR, True): [*range(2, 18), *range(19, 29), 30]},
                  lambda value, number: number, lambda at: f"[{REGISTERS[at.base]}, #{at.offset}]",
                  a64.SLOTS, spare=1)


def advance(pointer: str, by: int) -> str:
    return f"{'add' if by > 0 else 'sub'} {REGISTERS[pointer]}, {REGISTERS[pointer]}, #{abs(by)}"


def repeat(rounds: int, body: list[str], steps: list[str]) -> list[str]:
    return [f"mov w4, #{rounds}", "1:", *body, "sub w4, w4, #1", *steps, "cbnz w4, 1b"]


@cache
def built() -> tuple[list[tuple[str, bool, list[str]]], dict[str, list[int]]]:
    return ntt.build(ntt.Target(MACHINE, advance, repeat, lambda body: [*body, "ret"]))


def routines() -> list[tuple[str, bool, list[str]]]:
    rounds = keccak.rounds(MACHINE, SCALAR, ROUNDS)
    return [("mlkem_neon_rounds", False, a64.framed(rounds, a64.SAVED_SCALARS)), *built()[0]]


def constants() -> dict[str, list[int]]:
    return built()[1]
