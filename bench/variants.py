# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The ways to multiply in the NEON lanes, kept or not, timed as generated text."""
from dataclasses import replace

from arch.arm import neon as a9
from arch.arm64 import a64, neon as a53
from bench import model
from bench.results import MONTGOMERY, PRIME, Key, Results
from gen import formulas
from gen.expand import Expansion, Target
from gen.layout import LAYOUTS
from gen.product import Method
from gen.schedule import assemble

LANES, SCHOOLBOOK, KARATSUBA, HELPED = "two-lanes", "schoolbook", "karatsuba", "with-scalar"
FIELDS = dict(zip(PRIME + MONTGOMERY, LAYOUTS))

# The best grouping found for the method that lost; on Cortex-A9 also its registers for sums
LOSERS = {
    ("arm", "p384"): (Method(3, karatsuba=True, keep=False), 7),
    ("arm", "p521"): (Method(6, keep=False), 8),
    ("arm64", "p384"): (Method(4, karatsuba=True), 0),
    ("arm64", "p521"): (Method(9, keep=False), 0),
}
DOUBLINGS = 5  # in a window, which share one setup


def _cycles(arch: str, target: Target, formula: formulas.Formula) -> int:
    expansion = Expansion(target, formula)
    setup = _cycles(arch, target, formula.setup) // DOUBLINGS if formula.setup else 0
    return model.loop_cycles(arch, assemble(expansion.program, expansion.spills)) + setup


def variants(arch: str) -> Results:
    results: Results = {}
    for curve, field in FIELDS.items():
        kept = a9.target(field) if arch == "arm" else a53.target(field)
        if curve in PRIME:
            results[Key(arch, curve, "double", LANES)] = _cycles(arch, kept, formulas.DBL)
            results[Key(arch, curve, "add", LANES)] = _cycles(arch, kept, formulas.MADD)
        else:
            results[Key(arch, curve, "ladder-step", LANES)] = _cycles(arch, kept, formulas.LADDER)

        # The scalar side is written for every field on Cortex-A53, and two on Cortex-A9.
        if curve in PRIME[:2]:
            results[Key(arch, curve, "double", HELPED)] = _cycles(arch, kept, formulas.DBL_LEVELS)
        if curve in PRIME[:2] or curve in PRIME and arch == "arm64":
            results[Key(arch, curve, "add", HELPED)] = _cycles(arch, kept, formulas.MADD_LEVELS)
        if curve in MONTGOMERY and arch == "arm64":
            results[Key(arch, curve, "ladder-step", HELPED)] = _cycles(arch, kept, formulas.LADDER_LEVELS)

        if (arch, field) in LOSERS:
            method, quads = LOSERS[arch, field]
            other = replace(kept, vector=method, machine=a9.machine(quads) if quads else a64.machine())
            for target in kept, other:
                name = KARATSUBA if target.vector and target.vector.karatsuba else SCHOOLBOOK
                results[Key(arch, curve, "double", name)] = _cycles(arch, target, formulas.DBL)
    return results
