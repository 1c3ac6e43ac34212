# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""arm64 without vector registers: limb products on the 32-bit multiply-add, as local calls."""
from functools import partial

from arch.arm64 import a64
from gen.backend import Backend
from gen.expand import CALLEE_SCRATCH, Expansion, Target
from gen.formulas import LADDER_LEVELS, MUL, SQR, Formula
from gen.layout import LAYOUTS
from gen.limb_backend import limb_backend
from gen.product import Method
from gen.schedule import assemble

HEADER = "arch/arm64/cpu.h"
PREAMBLE = ()

# field: method, spare registers
TUNING = {
    "p256": (Method(3), 2),
    "p384": (Method(5), 2),
    "p521": (Method(5, karatsuba=True, keep=False), 2),
    "p25519": (Method(5), 2),
    "p448": (Method(4, karatsuba=True), 2),
    "p221": (Method(4), 2),
}


def local(target: Target, formula: Formula) -> list[str]:
    """Its caller has saved the registers."""
    return [*assemble(Expansion(target, formula, inline=True).program, CALLEE_SCRATCH), "ret"]


def backends() -> list[Backend]:
    found = []
    for name, (method, spare) in TUNING.items():
        target = Target(LAYOUTS[name], a64.machine(spare), None, method)
        found.append(limb_backend("umaddl", target, a64.function, a64.lookup, LADDER_LEVELS))
        for formula in MUL, SQR:
            found[-1].routines["local_" + formula.name] = partial(local, target, formula)
    return found
