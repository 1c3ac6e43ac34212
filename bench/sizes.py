# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The sizes that keep the cycle model, which has no caches, honest."""
import re
from collections import defaultdict

from bench.measure import folder_of, kernel_of
from bench.results import Key, Results
from harness import host, module
from harness.targets import ARCHES

LIMITS = {"loop-code": 24 << 10, "tables": 160 << 10, "module": 768 << 10}


def _loop(functions: dict[str, int]) -> int:
    """An upper bound: a ladder, or doubling and addition, and all that either might call."""
    ladders = [size for name, size in functions.items() if "ladder" in name and name != "ladder_op"]
    points = [size for name, size in functions.items() if name.startswith(("dbl", "madd"))]
    cold = [size for name, size in functions.items() if name.startswith(("load", "store", "scale", "zadd"))]
    return sum(functions.values()) - sum(ladders + points + cold) + max([*ladders, sum(points)])


def sizes(arch: str) -> Results:
    """A loop's row has the field in place of a curve, and the back end as its impl."""
    tools = ARCHES[arch].cross_compile()
    built = next(path for path in module.build(kernel_of(arch)) if path.name == "ecc_neon.ko")
    stripped = folder_of(arch) / built.name
    host.run(tools + "strip", "--strip-debug", "-o", stripped, built)

    backends: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for size, field, backend, function in re.findall(r" (\d+) [tT] ec_([pf]\d+)_([a-z0-9]+)_(\w+)",
                                                     host.run(tools + "nm", "-S", "-t", "d", built)):
        backends[field, backend][function] = int(size)
    return {Key(arch, "all", "module"): stripped.stat().st_size} | {
        Key(arch, field, "loop-code", backend): _loop(functions)
        for (field, backend), functions in backends.items()}
