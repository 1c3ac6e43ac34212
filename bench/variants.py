# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The ways to multiply in the NEON lanes, kept or not, timed as generated text."""
from copy import copy
from dataclasses import replace

from arch.arm import neon as a9, rsa as a9_rsa
from arch.arm64 import a64, neon as a53, rsa as a53_rsa
from bench import model
from bench.results import MONTGOMERY, PRIME, RSA, Key, Results
from gen import formulas, tiles
from gen.expand import Target
from gen.fields import P221, P448, P521, P25519, SPARSE_PRIMES
from gen.product import Method

LANES, SCHOOLBOOK, KARATSUBA, HELPED = "two-lanes", "schoolbook", "karatsuba", "with-scalar"
SLOWED = "with-slow-scalar"
RSA_PRODUCTS = ("mul", "sqr")
FIELDS = dict(zip(PRIME + MONTGOMERY, (*SPARSE_PRIMES, P25519, P448, P221)))

# The best grouping found for the method that lost; on Cortex-A9 also its registers for sums
LOSERS = {
    ("arm", "p384"): (Method(3, karatsuba=True, keep=False), 7),
    ("arm", "p521"): (Method(6, keep=False), 8),
    ("arm64", "p384"): (Method(4, karatsuba=True), 0),
    ("arm64", "p521"): (Method(9, keep=False), 0),
}

# In the lanes alone, the ladder's constant is one more element.
LANES_LADDER = copy(formulas.LADDER)
LANES_LADDER.inputs = LANES_LADDER.inputs | {formulas.A24: (0, 5)}

DOUBLINGS = 5  # in a window, which share one setup


def _cycles(arch: str, target: Target, formula: formulas.Formula, slow: bool = False) -> int:
    setup = _cycles(arch, target, formula.setup, slow) // DOUBLINGS if formula.setup else 0
    lines = a9.text(target, formula) if arch == "arm" else a64.text(target, formula)
    return model.loop_cycles(arch, lines, slow) + setup


def _steps(curve: str) -> dict[str, tuple[formulas.Formula | None, formulas.Formula]]:
    """The formula for the lanes alone, and that with the scalar multiplier."""
    if curve in MONTGOMERY:
        return {"ladder-step": (LANES_LADDER, formulas.LADDER_LEVELS)}
    return {"double": (formulas.DBL, formulas.DBL_LEVELS), "add": (formulas.MADD, formulas.MADD_LEVELS),
            "ladder-step": (None, formulas.COZ_LADDER)}


def rsa_method(key: Key) -> str:
    """That which the module uses."""
    chosen = a9_rsa.KARATSUBA if key.arch == "arm" else a53_rsa.KARATSUBA
    return KARATSUBA if (int(key.curve[3:]) // 2, key.op) in chosen else SCHOOLBOOK


def _rsa_variants(arch: str) -> Results:
    lanes = a9_rsa.Neon() if arch == "arm" else a53_rsa.Neon()

    def cycles(name: str, op: str, method: str) -> int:
        product = tiles.Montgomery(lanes, int(name[3:]) // 2, op == "sqr", method == KARATSUBA, inline=True)
        return model.loop_cycles(arch, product.lines)

    return {Key(arch, name, op, method): cycles(name, op, method)
            for name in RSA for op in RSA_PRODUCTS for method in (SCHOOLBOOK, KARATSUBA)}


def wrong_rsa_methods(results: Results) -> list[str]:
    return [f"{key.arch} {key.curve} {key.op} would be faster by {key.impl}"
            for key, cycles in results.items()
            if key.curve in RSA and key.op in RSA_PRODUCTS and
            cycles < results[key._replace(impl=rsa_method(key))]]


def variants(arch: str) -> Results:
    results = _rsa_variants(arch)
    for curve, field in FIELDS.items():
        kept = a9.target(field) if arch == "arm" else a53.target(field)
        for op, (alone, helped) in _steps(curve).items():
            if alone:
                results[Key(arch, curve, op, LANES)] = _cycles(arch, kept, alone)
            # P-521's other formulas are too large to have the scalar multiplier's code too.
            if field != P521 or op == "ladder-step":
                results[Key(arch, curve, op, HELPED)] = _cycles(arch, kept, helped)
                if arch == "arm":
                    results[Key(arch, curve, op, SLOWED)] = _cycles(arch, kept, helped, slow=True)

        if (arch, field.name) in LOSERS:
            method, quads = LOSERS[arch, field.name]
            other = replace(kept, vector=method, machine=a9.machine(quads) if quads else a64.machine())
            for target in kept, other:
                name = KARATSUBA if target.vector and target.vector.karatsuba else SCHOOLBOOK
                results[Key(arch, curve, "double", name)] = _cycles(arch, target, formulas.DBL)
    return results
