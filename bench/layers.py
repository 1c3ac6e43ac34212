#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Time the ladder step of each binary field with the cost formula's pick and its runners-up.

Prints a Markdown table: nanoseconds on this machine for x86_64, modelled cycles for ARM.
"""
import argparse
import importlib
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(TOP))

from gen import backend, layers  # noqa: E402
from gen.gf2m import FIELDS, Field, Method, best_method  # noqa: E402

COMPILERS = {"x86_64": "gcc", "arm64": "aarch64-linux-gnu-gcc", "arm": "arm-linux-gnueabihf-gcc"}
STEPS = 32  # also in layers.c


def candidates(costs: layers.Costs, field: Field, other_reduction: bool) -> list[Method]:
    pick = best_method(costs, field)
    return ([replace(pick, stack=stack) for stack in costs.ranking(field.words)[:3]]
            + [replace(pick, by_shifts=not pick.by_shifts)] * other_reduction)


def measure(arch: str, armcycles: str, preamble: list[str], header: str,
            backends: list[backend.Backend]) -> dict[str, float]:
    """The cost of a step by field and name, for the back ends that the CPU can run."""
    with tempfile.TemporaryDirectory() as name:
        tmp, library = Path(name), TOP / "build" / "layers" / arch
        (tmp / "code.S").write_text("\n".join([*backend.assembly(preamble, backend.routines(backends)), ""]))
        # This list takes the place of the library's.
        (tmp / "tables.c").write_text("\n".join([*backend.tables(header, "clmul", backends), ""]))
        flags = []
        if arch != "x86_64":
            (tmp / "armcycles.h").write_bytes(subprocess.check_output([armcycles, "--header"]))
            flags = ["-static", "-DMODELLED", "-I."] + ["-marm"] * (arch == "arm")
        subprocess.run(["make", "-s", "-f", TOP / "test/user/core.mk", f"ARCH={arch}", f"O={library}",
                        f"CC={COMPILERS[arch]}", library / "libecc.a"], check=True)
        subprocess.run([COMPILERS[arch], "-O2", "-D_GNU_SOURCE", "-Wa,--noexecstack", f"-I{TOP}", *flags,
                        TOP / "bench/layers.c", "code.S", "tables.c", library / "libecc.a", "-o", "layers"],
                       cwd=tmp, check=True)
        if arch == "x86_64":
            lines = subprocess.check_output([tmp / "layers"], text=True).splitlines()
            return {label: float(time) / STEPS for label, time in map(str.split, lines)}
        lines = subprocess.check_output([armcycles, "--json", str(tmp / "layers")], text=True).splitlines()
        return {region["label"]: region["cycles"] / STEPS for region in map(json.loads, lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arch", choices=COMPILERS)
    parser.add_argument("--armcycles", default=str(TOP / "bench" / "armcycles"), help="the cycle model")
    args = parser.parse_args()
    for tool in [COMPILERS[args.arch]] + [args.armcycles] * (args.arch != "x86_64"):
        if not shutil.which(tool):
            sys.exit(f"{parser.prog}: {tool} not found")

    emitter = importlib.import_module(f"arch.{args.arch.removesuffix('_64')}.clmul")
    rows, backends = [], []
    for family in emitter.FAMILIES:
        for field in FIELDS:
            methods = candidates(family.machine.COSTS, field, family.machine.WHOLE_WORDS)
            rows.append((family, field, methods))
            for i, method in enumerate(methods):
                b = replace(family, name=f"{family.name}_{i}").backend(field, method)
                b.c_bodies = {what: body for what, body in b.c_bodies.items()
                              if what in ("load", "store", "ladder")}
                b.c_data = "\n".join(line for line in b.c_data.splitlines() if not line.startswith("static"))
                backends.append(b)
    cost = measure(args.arch, args.armcycles, emitter.PREAMBLE, emitter.HEADER, backends)

    print("| Back end | m | Reduction | Pick | Second | Third | Other reduction |\n" + "|---" * 7 + "|")
    for family, field, methods in rows:
        steps = [cost.get(f"{field.name}_{family.name}_{i}") for i in range(len(methods))]
        if not steps[0]:
            continue
        times = [f"{step:.{args.arch == 'x86_64':d}f}" for step in steps]
        cells = [f"`{family.name}`", str(field.bits), "shifts" if methods[0].by_shifts else "products"]
        for method, time in zip(methods[:3], times):
            formula = family.machine.COSTS.of(method.stack, field.words)
            cells.append(f"{' '.join(map(str, method.stack))} ({formula:.0f}): {time}")
        print("|", " | ".join([*cells, "".join(times[3:])]), "|")


if __name__ == "__main__":
    main()
