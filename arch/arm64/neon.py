# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""arm64 NEON: two field products at once in the lanes of SMLAL, and where it pays
further ones on the scalar multiplier beside them."""
from arch.arm64 import a64
from gen.backend import Backend
from gen.expand import Target
from gen.fields import Field
from gen.formulas import DBL_LEVELS, EDWARDS_DBL_WIDE, MADD_LEVELS, SCALAR_SQR, Formula
from gen.layout import layout_of
from gen.limb_backend import COMPACT, limb_backend
from gen.product import Method

HEADER = "arch/arm64/cpu.h"
PREAMBLE = ()

# field: the lanes' method, the scalar unit's, formulas in place of the usual, ec_impl::slice
TUNING: dict[str, tuple[Method, Method, list[Formula], int]] = {
    "p256": (Method(3), Method(5, keep=False), [DBL_LEVELS, MADD_LEVELS], 250),
    "p384": (Method(5), Method(7, karatsuba=True, keep=False), [MADD_LEVELS], 120),
    "p521": (Method(9, karatsuba=True), Method(5, karatsuba=True, keep=False), [], 100),
    "p25519": (Method(10), Method(10), [EDWARDS_DBL_WIDE, SCALAR_SQR], 320),
    "p448": (Method(8, karatsuba=True), Method(8, karatsuba=True, keep=False), [], 135),
    "p221": (Method(8), Method(8), [], 450),
    "dense256": (Method(3), Method(5, keep=False), [DBL_LEVELS, MADD_LEVELS], 190),
    "dense384": (Method(5), Method(7, karatsuba=True, keep=False), [DBL_LEVELS], 80),
    "dense512": (Method(9), Method(5, karatsuba=True, keep=False), [], 45),
}


def target(field: Field) -> Target:
    vector, scalar, _, _ = TUNING[field.kind]
    layout = layout_of(field)
    # A small field's factors just fit the registers if none is kept spare.
    machine = a64.machine(spare=0 if layout.count <= 10 else 1)
    return Target(layout, machine, vector, scalar, COMPACT.get(field.kind, ()))


def backends(fields: list[Field]) -> list[Backend]:
    return [limb_backend("neon", target(field), a64.function, a64.lookup, *TUNING[field.kind][2:])
            for field in fields]
