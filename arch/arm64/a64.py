# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The A64 instructions that limb arithmetic needs, timed for Cortex-A53.

Every multiplication is of 32 by 32 bits: the time of the 64-bit one depends on its
operands there.  A multiply-add into a 64-bit register must not come directly after a
load or store (erratum 835769), so only the scheduler may place one.  No program starts
with one, since it first has to load the factors, so anything may precede a program.
"""
from collections.abc import Callable
from functools import partial

from gen.backend import COUNTS, Backend
from gen.expand import Call, Expansion, Target
from gen.formulas import Formula
from gen.program import FLAGS, SCALAR, SCRATCH, SCRATCH_FREE, TABLE, VECTOR, Address, Machine, Op, Value
from gen.schedule import assemble

# The core issues two instructions a cycle.  A 128-bit one takes both vector slots.
HALF, FULL, MEMORY, MAC = ("vector",), ("vector", "vector"), ("memory",), ("multiplier",)
SLOTS = {"vector": 2, "memory": 1, "multiplier": 1}

VECTOR_OPS = {
    "const": Op("movi v{0}.2s, {imm:shifted}", HALF),
    "mask": Op("dup v{0}.2s, w30", HALF, 2),
    "load": Op("ldr d{0}, {address}", HALF + MEMORY, 3),
    "store": Op("str d{0}, {address}", HALF + MEMORY, early=-2),
    "wload": Op("ldr q{0}, {address}", FULL + MEMORY, 4, busy=2),
    "wstore": Op("str q{0}, {address}", HALF + MEMORY, early=-2),
    "copy": Op("mov v{0}.8b, v{1}.8b", HALF),
    "wcopy": Op("mov v{0}.16b, v{1}.16b", FULL),
    "trn1": Op("trn1 v{0}.2s, v{1}.2s, v{2}.2s", HALF, 2),
    "trn2": Op("trn2 v{0}.2s, v{1}.2s, v{2}.2s", HALF, 2),
    "select": Op("bit v{0}.8b, v{2}.8b, v{3}.8b", HALF, tied=1),
    "clear": Op("bic v{0}.2s, {imm:shifted}", HALF, tied=1),
    "neg": Op("neg v{0}.2s, v{1}.2s", HALF, 2),
    "mul": Op("mul v{0}.2s, v{1}.2s, v{2}.2s", HALF, 4),
    "mull": Op("smull v{0}.2d, v{1}.2s, v{2}.2s", FULL, 4, multiplies=True),
    "mlal": Op("smlal v{0}.2d, v{2}.2s, v{3}.2s", FULL, 4, tied=1, multiplies=True),
    "mlsl": Op("smlsl v{0}.2d, v{2}.2s, v{3}.2s", FULL, 4, tied=1, multiplies=True),
    "widen": Op("sxtl v{0}.2d, v{1}.2s", FULL, 2),
    "addw": Op("saddw v{0}.2d, v{1}.2d, v{2}.2s", FULL, 3),
    "subw": Op("ssubw v{0}.2d, v{1}.2d, v{2}.2s", FULL, 3),
    "narrow": Op("xtn v{0}.2s, v{1}.2d", FULL, 2),
    "shrn": Op("shrn v{0}.2s, v{1}.2d, #{imm}", FULL, 2),
    "rshrn": Op("rshrn v{0}.2s, v{1}.2d, #{imm}", FULL, 2),
}
for w, t, slots in ("", "2s", HALF), ("w", "2d", FULL):
    for name in "add", "sub":
        VECTOR_OPS[w + name] = Op(f"{name} v{{0}}.{t}, v{{1}}.{t}, v{{2}}.{t}", slots, 2)
    VECTOR_OPS[w + "shl"] = Op(f"shl v{{0}}.{t}, v{{1}}.{t}, #{{imm}}", slots, 2)
    for r in "", "r":
        VECTOR_OPS[w + r + "sar"] = Op(f"s{r}shr v{{0}}.{t}, v{{1}}.{t}, #{{imm}}", slots, 2)
        VECTOR_OPS[w + r + "sra"] = Op(f"s{r}sra v{{0}}.{t}, v{{2}}.{t}, #{{imm}}", slots, 3, tied=1)

SCALAR_OPS = {
    "const": Op("mov w{0}, #{imm:low}; movk w{0}, #{imm:high}, lsl #16", latency=2),
    "select": Op("csel w{0}, w{2}, w{1}, ne"),  # nothing in a loop's body sets the flags
    "index": Op("mov w{0}, w3"),
    "count": Op("subs w{0}, w{2}, #1"),
    "keep": Op("csel x{0}, x{2}, x{1}, ge"),
    "neg": Op("neg w{0}, w{1}"),
    "low": Op("ubfx w{0}, w{1}, #0, #{imm}"),
    "signed_low": Op("sbfx w{0}, w{1}, #0, #{imm}"),
    "mul": Op("mul w{0}, w{1}, w{2}", MAC, 2, early=1),
    "mull": Op("smull x{0}, w{1}, w{2}", MAC, 2, early=1, multiplies=True),
    "mlal": Op("smaddl x{0}, w{2}, w{3}, x{1}", MAC, 2, early=1, multiplies=True, never_after="memory"),
    "mlsl": Op("smsubl x{0}, w{2}, w{3}, x{1}", MAC, 2, early=1, multiplies=True, never_after="memory"),
    "nop": Op("nop"),
    "widen": Op("sxtw x{0}, w{1}"),
    "addw": Op("add x{0}, x{1}, w{2}, sxtw", early=1),
    "subw": Op("sub x{0}, x{1}, w{2}, sxtw", early=1),
    "narrow": Op("mov w{0}, w{1}"),
    "shrn": Op("lsr x{0}, x{1}, #{imm}"),
    "load2": Op("ldp w{0}, w{1}, {address}", MEMORY, 2),
    "store2": Op("stp w{0}, w{1}, {address}", MEMORY, early=-1),
}
for w, r in ("", "w"), ("w", "x"):
    SCALAR_OPS[w + "load"] = Op(f"ldr {r}{{0}}, {{address}}", MEMORY, 2)
    SCALAR_OPS[w + "store"] = Op(f"str {r}{{0}}, {{address}}", MEMORY, early=-1)
    for name in "add", "sub":
        SCALAR_OPS[w + name] = Op(f"{name} {r}{{0}}, {r}{{1}}, {r}{{2}}")
    SCALAR_OPS[w + "shl"] = Op(f"lsl {r}{{0}}, {r}{{1}}, #{{imm}}")
    SCALAR_OPS[w + "sar"] = Op(f"asr {r}{{0}}, {r}{{1}}, #{{imm}}")
    SCALAR_OPS[w + "sra"] = Op(f"add {r}{{0}}, {r}{{1}}, {r}{{2}}, asr #{{imm}}", early=1)

BASES = {SCRATCH: "x0", TABLE: "x2", "arg0": "x1", "arg1": "x2", "arg2": "x3"}
# LDP reaches 256 bytes either way.  Formulas with a scalar part have no third pointer,
# so there x3 points among the temporaries.
NEAR = SCRATCH_FREE - 256
SAVED_VECTORS = [f"d{n}" for n in range(8, 16)]
SAVED_SCALARS = [f"x{n}" for n in range(19, 29)]


def _pair_address(near: bool, at: Address) -> str | None:
    if at.base == SCRATCH and not near:
        return None
    base, offset = ("x3", at.offset - NEAR) if at.base == SCRATCH else (BASES[at.base], at.offset)
    return f"[{base}, #{offset}]" if -256 <= offset < 256 else None


def _register(value: Value, number: int) -> object:
    return number


def machine(spare: int = 1, near: bool = True) -> Machine:
    """near says that x3 is free to point among the temporaries."""
    vectors, scalars = list(range(32)), [*range(4, 18), *range(19, 29)]  # x18 is the kernel's
    return Machine({VECTOR: VECTOR_OPS, SCALAR: SCALAR_OPS},
                   {(VECTOR, False): vectors, (VECTOR, True): vectors,
                    (SCALAR, False): scalars, (SCALAR, True): scalars, (FLAGS, False): [0]},
                   _register, lambda at: f"[{BASES[at.base]}, #{at.offset}]", SLOTS, spare,
                   partial(_pair_address, near), scan_bytes=8)


def _pairs(op: str, registers: list[str], offset: int) -> list[str]:
    return [f"{op} {registers[i]}, {registers[i + 1]}, [sp, #{offset + 8 * i}]"
            for i in range(0, len(registers), 2)]


def framed(body: list[str], saved: list[str]) -> list[str]:
    """The body may use the 32 bytes at sp + 16."""
    frame = 48 + 8 * len(saved)
    return [f"stp x29, x30, [sp, #-{frame}]!", "mov x29, sp", *_pairs("stp", saved, 48), *body,
            *_pairs("ldp", saved, 48), f"ldp x29, x30, [sp], #{frame}", "ret"]


def _call(symbol: Callable[[str], str], call: Call) -> list[str]:
    """The arguments wait in the frame meanwhile, unless the call is in the lanes."""
    if not call.places:
        return [f"bl {symbol('local_' + call.routine)}"]
    return [*(f"add x{4 + i}, {BASES[at.base]}, #{at.offset}" for i, at in enumerate(call.places)),
            *(f"mov x{1 + i}, x{4 + i}" for i in range(len(call.places))),
            f"bl {symbol('local_' + call.routine)}", "ldp x1, x2, [sp, #16]", "ldr x3, [sp, #32]"]


def text(target: Target, formula: Formula, symbol: Callable[[str], str] = str) -> list[str]:
    expansion = Expansion(target, formula)
    lines = []
    for part in expansion.parts:
        lines += _call(symbol, part) if isinstance(part, Call) else assemble(part, expansion.spills)
    return lines


def function(backend: Backend, target: Target, formula: Formula) -> list[str]:
    body = text(target, formula, backend.symbol)
    beside = bool(target.vector) and (formula.width > VECTOR.lanes or formula.scalar)
    if not target.vector:
        body = ["stp x1, x2, [sp, #16]", "str x3, [sp, #32]", *body]

    if formula.name in COUNTS:
        setup, finish = (text(target, part, backend.symbol) if part else []
                         for part in (formula.setup, formula.finish))
        body = [*setup, "1:", *body, "sub w2, w2, #1", "cbnz w2, 1b", *finish]
    elif formula.name == "ladder":
        body = ["1:", "asr w30, w2, #31", "cmp w30, #0", "lsl w2, w2, #1", *body]
        body += (["ldr w4, [sp, #32]", "sub w4, w4, #1", "str w4, [sp, #32]", "cbnz w4, 1b"] if beside else
                 ["sub w3, w3, #1", "cbnz w3, 1b"])
        body += ["stp xzr, xzr, [sp, #16]"] * (not target.vector)  # the secret bits
    if beside:
        body = ["str x3, [sp, #32]", f"add x3, x0, #{NEAR}", *body]
    if formula.name == "sqr":  # which has no use for its second pointer
        body.insert(0, "mov w2, w3")

    scalars = not target.vector or beside or bool(formula.fetches)
    return framed(body, SAVED_VECTORS * bool(target.vector) + SAVED_SCALARS * scalars)


def lookup(size: int) -> list[str]:
    """A load and a select pair up, so this is as fast as memory is, with no vector register.

    Large points take two passes.  x15 to x17 take turns to be loaded.  A round scans four
    entries; a table of one or two joins it part of the way through.
    """
    words = size // 8 if size <= 80 else size // 16
    entry = []
    for i in range(words + 2):
        if i < words:
            back = 8 * (words - 1 - i)
            entry.append(f"ldr x{15 + i % 3}, " + (f"[x14, #{back}]" if back else f"[x14], #{size}"))
        if i == 0:
            entry.append("subs w3, w3, #1")
        elif i >= 2:
            entry.append(f"csel x{2 + i}, x{15 + (i - 2) % 3}, x{2 + i}, eq")

    lines = ["add w3, w3, #1"]
    for first in range(0, size, 8 * words):
        lines += [f"add x14, x1, #{first}", "sub w30, w2, #1", "tbnz w2, #0, 3f", "tbnz w2, #1, 2f",
                  "1:", *entry, *entry, "2:", *entry, "3:", *entry[:3], "sub w30, w30, #4",
                  *entry[3:], "tbz w30, #31, 1b", "add w3, w3, w2",
                  *(f"str x{4 + i}, [x0, #{first + 8 * (words - 1 - i)}]" for i in range(words))]
    return ["stp x29, x30, [sp, #-16]!", "mov x29, sp", *lines, "ldp x29, x30, [sp], #16", "ret"]
