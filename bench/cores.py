# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""What the mul64 back end gains on the cores that choose it, as llvm-mca sees them."""
import re

from arch.arm64 import mul64, neon
from bench.measure import folder_of
from bench.results import Key, Results
from gen.backend import Backend
from gen.fields import P256, P25519
from harness import host

LEAST_GAIN = .25  # of the time in the lanes
FIELDS = {"nist-p256": P256, "curve25519": P25519}
UNLISTED = ("cortex-a510",)  # for comparison
ROUNDS = 20


def listed() -> dict[str, list[str]]:
    """For each core, the curves on which it takes mul64."""
    rows = re.findall(r'^CORE\("(.*?)"(.*)', (host.ROOT / "arch/arm64/cores.h").read_text(), re.MULTILINE)
    return {core: [curve for curve, field in FIELDS.items() if field.name.upper() in rest]
            for core, rest in rows}


def _step(core: str, backend: Backend) -> float:
    """Cycles for one step of the ladder."""
    lines = backend.routines["ladder"]()
    end = next(i for i, line in enumerate(lines) if line.endswith(" 1b"))
    source = folder_of("arm64") / "mca.s"
    source.write_text("".join(line + "\n" for line in lines[lines.index("1:"):end]))
    report = host.run("llvm-mca-19", "-mtriple=aarch64", f"-mcpu={core}", f"-iterations={ROUNDS}",
                      "-all-views=0", "-summary-view", source)
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / ROUNDS


def cores(arch: str) -> Results:
    """A row's operation is "step-on-CORE", and its impl the back end."""
    if arch != "arm64":
        return {}
    host.install("llvm-19")
    return {Key(arch, curve, f"step-on-{core}", backend.name): _step(core, backend)
            for emitter in (neon, mul64) for curve, field in FIELDS.items()
            for backend in emitter.backends([field]) for core in (*listed(), *UNLISTED)}


def gain(results: Results, core: str, curve: str) -> float:
    key = Key("arm64", curve, f"step-on-{core}", "mul64")
    return 1 - results[key] / results[key._replace(impl="neon")]
