# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""arm64 without vector registers: limb products on the 32-bit multiply-add, as local calls."""
from functools import partial

from arch.arm64 import a64
from gen.backend import Backend
from gen.expand import CALLEE_SCRATCH, Expansion, Target
from gen.fields import Field
from gen.formulas import MUL, SQR, Formula
from gen.layout import layout_of
from gen.limb_backend import limb_backend
from gen.product import Method
from gen.schedule import assemble

HEADER = "arch/arm64/cpu.h"
PREAMBLE = ()

METHODS = {
    "p256": Method(5, keep=False),
    "p384": Method(7, karatsuba=True, keep=False),
    "p521": Method(5, karatsuba=True, keep=False),
    "p25519": Method(5),
    "p448": Method(4, karatsuba=True),
    "p221": Method(4),
    "dense256": Method(5, keep=False),
    "dense384": Method(7, karatsuba=True, keep=False),
    "dense512": Method(5, karatsuba=True, keep=False),
}
SPARE = {"p521": 2}  # Machine.spare, where one is too few


def local(target: Target, formula: Formula) -> list[str]:
    """Its caller has saved the registers."""
    return [*assemble(Expansion(target, formula, inline=True).program, CALLEE_SCRATCH), "ret"]


def backends(fields: list[Field]) -> list[Backend]:
    found = []
    for field in fields:
        machine = a64.machine(SPARE.get(field.kind, 1), near=False)
        target = Target(layout_of(field), machine, None, METHODS[field.kind])
        found.append(limb_backend("umaddl", target, a64.function, a64.lookup))
        for formula in MUL, SQR:
            found[-1].routines["local_" + formula.name] = partial(local, target, formula)
    return found
