# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""A back end on limbs: its routines, and the C that connects them to ec/limbs.h."""
from collections.abc import Callable, Sequence
from functools import partial

from gen import formulas
from gen.backend import Backend
from gen.expand import CALLEE_SCRATCH, Target, lanes_routine
from gen.formulas import Formula
from gen.layout import Layout
from gen.schedule import assemble

# Field.kind: the formulas that call their products, so that each loop fits the instruction cache
COMPACT = {"dense384": ("mul", "equation", "scale", "madd", "zadd", "setup"),
           "dense512": ("mul", "equation", "scale", "madd", "zadd", "dbl", "square")}


def _array(values: list[int]) -> str:
    return "{ " + ", ".join(map(str, values)) + " }"


def _describe(layout: Layout, name: str, mul: str) -> str:
    lines = [f"static const struct ec_limbs {name} = {{", f"\t.count = {layout.count},",
             f"\t.position = {_array([layout.position(i) for i in range(layout.count + 1)])},"]
    if not layout.centred:
        rr = 4**layout.position(layout.count) % layout.field.p
        lines += [f"\t.rr = {_array(layout.limbs(rr))},", f"\t.mul = {mul},"]
    return "\n".join([*lines, "};", ""])


def _negate(layout: Layout) -> str:
    """y ^ mask is -y - 1."""
    return "\n".join([f"u32 *y = p + {layout.size};", "",
                      *(f"y[{i}] = (y[{i}] ^ mask) + ({total + 1}U & mask);"
                        for i, total in enumerate(layout.complement))])


def _usual(target: Target) -> tuple[Formula, ...]:
    field = target.layout.field
    if field.a24 and target.vector:
        return (*formulas.COMB, formulas.EDWARDS_TOOTH, formulas.LADDER_LEVELS, *formulas.EDDSA * field.eddsa)
    if field.a24:
        return (formulas.MUL, formulas.LADDER, *(formulas.COMB + formulas.EDDSA) * field.eddsa)
    # On the largest dense field, each of these two would outgrow the instruction cache.
    return (*formulas.PRIME, *formulas.PRIME_LANES * (bool(target.vector) and field.kind != "dense512"))


def _local(target: Target, square: bool) -> list[str]:
    return [*assemble(lanes_routine(target, square), CALLEE_SCRATCH), target.machine.ret]


def limb_backend(name: str, target: Target, function: Callable[[Backend, Target, Formula], list[str]],
                 lookup: Callable[[int], list[str]], own: Sequence[Formula] = (),
                 products: int = 0) -> Backend:
    """function() gives the text of a formula, and lookup() that for points of so many bytes.

    own replaces the usual formulas of the same names.  products is ec_impl::slice.
    """
    layout = target.layout
    backend = Backend(name, layout.field.name, "ECC_SIMD" if target.vector else "ECC_SCALAR",
                      "EC_CPU_NEON" if target.vector else "0", layout.size, products)
    better = {formula.name: formula for formula in (*own, *[formulas.DBL_ANY] * (layout.field.a != -3))}
    for formula in (better.get(usual.name, usual) for usual in _usual(target)):
        for routine in filter(None, (formula, formula.callee)):
            backend.routines[routine.name] = partial(function, backend, target, routine)
    for what in ["mul"] * bool(target.compact) + ["sqr"] * ("square" in target.compact):
        backend.routines["local_" + what] = partial(_local, target, what == "sqr")

    limbs, mul = backend.symbol("limbs"), backend.symbol("mul_op")
    backend.c_data = ('#include "ec/limbs.h"\n\n'
                      f"static void {mul}(struct ec_ctx *c, void *r, const void *a, const void *b);\n\n" +
                      _describe(layout, limbs, mul))
    backend.c_bodies["load"] = f"ec_limbs_load(c, &{limbs}, r, a);"
    backend.c_bodies["store"] = f"ec_limbs_store(c, &{limbs}, r, a);"
    if layout.constants:
        backend.prepare_with([word % 2**32 for word in layout.constants], target.constants.start)
    if "sqr" in backend.routines:
        backend.square_in_place()
    if "madd" in backend.routines:
        backend.c_bodies["negate"] = _negate(layout)
        backend.routines["lookup"] = partial(lookup, 2 * layout.size)
    return backend
