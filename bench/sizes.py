# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The sizes that keep the cycle model, which has no caches, honest."""
import re
from collections import defaultdict

from bench.measure import folder_of, kernel_of
from bench.results import Key, Results
from harness import host, module
from harness.targets import ARCHES

LIMITS = {"loop-code": 24 << 10, "tables": 160 << 10, "module": 1536 << 10}

SYMBOL = r"ec_([pf]\d+|of_\w+?_p\d+)_([a-z0-9]+)_(\w+)"  # field, back end, routine

# For each inner loop, its C and the routines of a back end that it calls
SECTIONS = ("ecc_section_renew", "ecc_section_close")
LOOPS = {
    ("ec_ladder", *SECTIONS): ("ladder",),
    ("ec_mul_window", "ec_dbl", *SECTIONS): ("dbl", "madd", "lookup", "negate"),
    ("sweep_comb", *SECTIONS): ("tooth", "negate"),
}
RSA_LOOP = r"rsa_(neon|mulx|pair|mont|private)_"  # of all sizes together
MLKEM_LOOP = r"mlkem_(neon|sponge|sample|add)"


def _routines(routines: tuple[str, ...], backend: str, functions: dict[str, int],
              calls: dict[str, set[str]]) -> int:
    """These with their C wrappers, and what they call."""
    if "tooth" in routines and "tooth" not in functions:
        routines += ("madd",)
    if "tooth" in routines and (backend != "neon" or "tooth" not in functions):
        routines += ("lookup",)
    names = {used for name in routines for used in (name, name + "_op", *calls.get(name, ()))}
    return sum(functions.get(name, 0) for name in names)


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
        if match := re.fullmatch(SYMBOL, name):
            backends[match[1], match[2]][match[3]] = size
    calls: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(dict)
    for text in host.run(tools + "objdump", "-dr", built).split("\n\n"):
        if match := re.match(rf"\w+ <{SYMBOL}>:", text):
            calls[match[1], match[2]][match[3]] = set(re.findall(rf"ec_{match[1]}_{match[2]}_(\w+)", text))
    return {Key(arch, "all", "module"): stripped.stat().st_size,
            **{Key(arch, family, "loop-code"): sum(size for name, size in symbols.items()
                                                   if re.match(loop, name))
               for family, loop in (("rsa", RSA_LOOP), ("mlkem", MLKEM_LOOP))}} | {
        Key(arch, field, "loop-code", backend):
            max(sum(symbols[name] for name in c) +
                _routines(routines, backend, functions, calls[field, backend])
                for c, routines in LOOPS.items())
        for (field, backend), functions in backends.items()}
