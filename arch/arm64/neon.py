# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""arm64 NEON: two field products at once in the lanes of SMLAL, and in a ladder
step further ones on the scalar multiplier beside them."""
from arch.arm64 import a64
from gen.backend import Backend
from gen.expand import Target
from gen.formulas import LADDER_LEVELS
from gen.layout import LAYOUTS
from gen.limb_backend import limb_backend
from gen.product import Method

HEADER = "arch/arm64/cpu.h"
PREAMBLE = ()

# field: the lanes' method, the scalar unit's, spare registers, ec_impl::slice
TUNING = {
    "p256": (Method(1), None, 2, 200),
    "p384": (Method(4), None, 3, 100),
    "p521": (Method(5, karatsuba=True, keep=False), None, 3, 80),
    "p25519": (Method(3), Method(3), 2, 260),
    "p448": (Method(4, karatsuba=True), Method(4, karatsuba=True), 3, 110),
    "p221": (Method(2), Method(2), 2, 350),
}


def backends() -> list[Backend]:
    return [limb_backend("neon", Target(LAYOUTS[name], a64.machine(spare), vector, scalar), a64.function,
                         a64.lookup, LADDER_LEVELS, products)
            for name, (vector, scalar, spare, products) in TUNING.items()]
