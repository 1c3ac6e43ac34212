# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""What an emitter in arch/ hands over, and the C tables made from it.

An emitter is a module with

    HEADER      the C header that declares its list of back ends and their features
    PREAMBLE    the directives at the top of its assembly file
    backends()  its list of Backend, given the build's list of Field

One for RSA has no list, and so only PREAMBLE and routines().  One for ML-KEM also has
constants(), its arrays of 16-bit numbers.
"""
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

SCRATCH_SIZE = 2048  # EC_SCRATCH_SIZE
TOOTH_POINTS = 32  # EC_TOOTH_POINTS

_CTX = "struct ec_ctx *c"
PARAMETERS = {
    "prepare": (_CTX,),
    "load": (_CTX, "void *r", "const u32 *a"),
    "store": (_CTX, "u32 *r", "const void *a"),
    "mul": (_CTX, "void *r", "const void *a", "const void *b"),
    "sub": (_CTX, "void *r", "const void *a", "const void *b"),
    "sqr": (_CTX, "void *r", "const void *a", "u32 count"),
    "equation": (_CTX, "void *r", "const void *p", "const void *terms"),
    "dbl": (_CTX, "void *p", "u32 count"),
    "madd": (_CTX, "void *p", "const void *q"),
    "scale": (_CTX, "void *r", "const void *p", "const void *z"),
    "negate": (_CTX, "void *p", "u32 mask"),
    "lookup": ("void *r", "const void *table", "u32 count", "u32 index"),
    "tooth": (_CTX, "void *state", "const void *table", "u32 index"),
    "zadd": (_CTX, "void *p", "void *q", "void *ratio"),
    "ladder": (_CTX, "void *state", "u32 swaps", "u32 count"),
}
# The operations that only repeat, and the parameter that says how often
COUNTS = {name: PARAMETERS[name].index("u32 count") for name in ("sqr", "dbl")}


@dataclass
class Backend:
    """One struct ec_impl.

    routines gives the assembly of each operation, made only when asked for.  A key
    that is no operation is a local function.  c_bodies gives the other operations
    as C, which may call those in assembly and use what c_data defines.
    """
    name: str
    field_name: str
    level: str  # "ECC_SCALAR" or "ECC_SIMD"
    features: str
    size: int
    slice: int = 0
    only_on: str = "0"
    routines: dict[str, Callable[[], list[str]]] = field(default_factory=dict)
    c_bodies: dict[str, str] = field(default_factory=dict)
    c_data: str = ""

    def prepare_with(self, words: list[int], offset: int) -> None:
        """Have these 32-bit words wait in the scratch area."""
        self.c_bodies["prepare"] = (f"static const u32 words[] = {{ {', '.join(map(hex, words))} }};\n\n"
                                    f"memcpy(c->scratch + {offset}, words, sizeof(words));")

    def square_in_place(self) -> None:
        """For a routine "sqr" that reads only its result, so that it can loop."""
        self.c_bodies["sqr"] = f"memmove(r, a, {self.size});\n{self.symbol('sqr')}(c, r, r, count);"

    def symbol(self, what: str) -> str:
        return f"ec_{self.field_name}_{self.name}_{what}"


def routines(backends: Iterable[Backend]) -> Iterator[tuple[str, bool, list[str]]]:
    return ((backend.symbol(what), what not in PARAMETERS, routine())
            for backend in backends for what, routine in backend.routines.items())


def assembly(preamble: Iterable[str], functions: Iterable[tuple[str, bool, list[str]]]) -> list[str]:
    """Each function has a name, is local or not, and has its text."""
    lines = ['#include "compat/asm.h"', *("\t" + line for line in preamble), "\t.text"]
    for symbol, local, text in functions:
        lines += ["", f"SYM_FUNC_START{'_LOCAL' * local}({symbol})"]
        lines += [line if line.endswith(":") else "\t" + line for line in text]
        lines += [f"SYM_FUNC_END({symbol})"]
    return lines


def constants(arrays: dict[str, list[int]]) -> list[str]:
    lines = ["", "\t.section .rodata", "\t.p2align 4"]
    for symbol, numbers in arrays.items():
        lines += [f"SYM_DATA_START({symbol})",
                  *(f"\t.short {', '.join(map(str, numbers[i:i + 8]))}" for i in range(0, len(numbers), 8)),
                  f"SYM_DATA_END({symbol})"]
    return lines


def tables(header: str, family: str, backends: list[Backend]) -> list[str]:
    """Pointers go to C functions, whose types control-flow integrity knows."""
    lines = [f'#include "{header}"', "",
             f'static_assert(EC_SCRATCH_SIZE == {SCRATCH_SIZE}, "see gen/backend.py");',
             f'static_assert(EC_TOOTH_POINTS == {TOOTH_POINTS}, "see gen/backend.py");']
    for backend in backends:
        bodies = {}
        lines.append("")
        for what in filter(PARAMETERS.__contains__, backend.routines):
            lines.append(f"asmlinkage void {backend.symbol(what)}({', '.join(PARAMETERS[what])});")
            names = (parameter.split()[-1].lstrip("*") for parameter in PARAMETERS[what])
            bodies[what] = f"{backend.symbol(what)}({', '.join(names)});"
        bodies.update(backend.c_bodies)
        lines.append(backend.c_data)
        for what, body in bodies.items():
            lines += [f"static void {backend.symbol(what)}_op({', '.join(PARAMETERS[what])})",
                      "{", *("\t" + line for line in body.splitlines()), "}", ""]
        lines += [f"static const struct ec_impl {backend.symbol('impl')} = {{",
                  f'\t.name = "{backend.name}",', f'\t.field = "{backend.field_name}",',
                  f"\t.level = {backend.level},", f"\t.features = {backend.features},",
                  f"\t.size = {backend.size},", f"\t.slice = {backend.slice},",
                  f"\t.only_on = {backend.only_on},",
                  *(f"\t.{what} = {backend.symbol(what)}_op," for what in bodies), "};"]
    return lines + ["", f"const struct ec_impl *const ec_{family}_impls[] = {{",
                    *(f"\t&{backend.symbol('impl')}," for backend in backends), "\tNULL", "};"]
