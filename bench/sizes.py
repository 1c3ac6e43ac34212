# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The sizes that keep the cycle model, which has no caches, honest."""
import re
from collections import defaultdict

from bench.measure import folder_of, kernel_of
from bench.results import Key, Results
from harness import host, module
from harness.targets import ARCHES

LIMITS = {"loop-code": 24 << 10, "tables": 160 << 10, "module": 768 << 10}

# The C round a back end's routines: one of the drivers, and their helpers
DRIVERS = ("ec_mul_window", "ec_mul_base", "ec_ladder")
HELPERS = ("ec_dbl", "ec_fetch", "ec_lookup", "ec_spend_steps")


def _loop(backend: str, functions: dict[str, int]) -> int:
    """An upper bound: a ladder, or doubling and addition, and all that either might call."""
    # The NEON formulas have their products inline.
    unused = ("load", "store", "scale", "zadd", *["mul"] * (backend == "neon"))
    ladders = [size for name, size in functions.items() if "ladder" in name and name != "ladder_op"]
    points = [size for name, size in functions.items() if name.startswith(("dbl", "madd"))]
    cold = [size for name, size in functions.items() if name.startswith(unused)]
    return sum(functions.values()) - sum(ladders + points + cold) + max([*ladders, sum(points)])


def sizes(arch: str) -> Results:
    """A loop's row has the field in place of a curve, and the back end as its impl."""
    tools = ARCHES[arch].cross_compile()
    built = next(path for path in module.build(kernel_of(arch)) if path.name == "ecc_neon.ko")
    stripped = folder_of(arch) / built.name
    host.run(tools + "strip", "--strip-debug", "-o", stripped, built)

    backends: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    symbols = {name: int(size) for size, name
               in re.findall(r" (\d+) [tT] (\w+)", host.run(tools + "nm", "-S", "-t", "d", built))}
    for name, size in symbols.items():
        if match := re.fullmatch(r"ec_([pf]\d+)_([a-z0-9]+)_(\w+)", name):
            backends[match[1], match[2]][match[3]] = size
    shared = max(symbols[name] for name in DRIVERS) + sum(symbols[name] for name in HELPERS)
    return {Key(arch, "all", "module"): stripped.stat().st_size} | {
        Key(arch, field, "loop-code", backend): shared + _loop(backend, functions)
        for (field, backend), functions in backends.items()}
