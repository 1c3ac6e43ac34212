# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""judge.py TRACES FOLDER: compare the plugin's traces, and print TAP.

FOLDER has the back ends' counters from before and after each of run.sh's runs.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# The values of backend= that run.sh tries, and the levels that each allows.
RUNS = {"auto": ("simd", "scalar", "generic"), "scalar": ("scalar", "generic"), "generic": ("generic",)}
HPKE_CURVES = "nist-p256", "nist-p384", "nist-p521", "curve25519", "curve448", "m221"
# Any operation on a key takes more than this in the module.
FEWEST_INSTRUCTIONS = 10_000
PLANTED_IN = "ecc_plant_memcpy+"


class Trace(NamedTuple):
    ours: int
    others: int
    digest: str
    parts_at: str


Operations = dict[str, list[Trace]]


def read_traces(path: Path) -> dict[tuple[str, str], Operations]:
    """By the run's name and the type."""
    traces: dict[tuple[str, str], Operations] = defaultdict(lambda: defaultdict(list))
    for run, kind, op, ours, others, digest, *where in map(str.split, path.read_text().splitlines()):
        traces[run, kind][op].append(Trace(int(ours), int(others), digest, "".join(where)))
    return traces


def read_served(folder: Path, run: str) -> dict[str, tuple[str, set[str]]]:
    """For each type, the chosen level and those whose counters rose."""
    before, after = ((folder / f"{run}.{when}").read_text().splitlines() for when in ("before", "after"))
    served: dict[str, tuple[str, set[str]]] = {}
    for old, new in zip(before, after, strict=True):
        kind, level, _, chosen = new.split()
        served.setdefault(kind, (chosen, set()))[1].update([level] if old != new else [])
    return served


def required(kind: str) -> set[str]:
    """The guest passes over what a type refuses, so this says what it may not refuse."""
    if kind.startswith("rsa"):
        return {"import-sign", "import-decrypt", "seal", "unseal", "sign-pkcs1", "sign-pss", "encrypt-oaep",
                "decrypt-oaep"}
    if kind == "ed25519":
        uses, ops = ["sign"], ["sign-eddsa"]
    elif "kem" in kind:
        uses, ops = ["derive"], []
    elif kind in ("curve25519", "curve448", "m221"):
        uses, ops = ["derive"], ["derive"]
    else:
        uses, ops = ["sign", "derive"], ["sign-ecdsa", "derive"]
    if "kem" in kind or kind in HPKE_CURVES:
        uses += ["decrypt"]
        ops += ["encapsulate", "decapsulate", "encrypt-gcm", "decrypt-gcm", "encrypt-chacha",
                "decrypt-chacha"]
    if kind != "m221" and not kind.startswith("mlkem"):
        ops += ["import-pkcs8"]
    return {"generate", "seal", "unseal", *ops,
            *(f"{way}-{use}" for way in ("import", "provision") for use in uses)}


def faults(kind: str, operations: Operations) -> Iterator[str]:
    for op in sorted(required(kind) | set(operations)):
        traces = operations[op]
        if len(traces) < 2:
            yield f"{op}: {len(traces)} traces are too few to compare"
        elif traces[0].ours < FEWEST_INSTRUCTIONS or not traces[0].others:
            yield f"{op}: saw only {traces[0].ours} instructions in the module and {traces[0].others} outside"
        for where in sorted({trace.parts_at for trace in traces if trace.digest != traces[0].digest}):
            yield f"{op}: the traces first differ in the block at {where}"


def report(what: str, problems: list[str]) -> None:
    print(f"{'not ok' if problems else 'ok'} - {what}", *problems, sep="\n# ")


def judge_type(run: str, kind: str, operations: Operations, chosen: str, served: set[str]) -> None:
    problems = list(faults(kind, operations))
    if served != {chosen} or chosen not in RUNS[run]:
        problems.append(f"the back end is {chosen}, and these served: {sorted(served)}")
    firsts = [traces[0] for traces in operations.values() if traces]
    report(f"backend={run} {kind} ({chosen}): {len(firsts)} operations ignore their secrets, in "
           f"{sum(trace.ours for trace in firsts)} instructions of the module and "
           f"{sum(trace.others for trace in firsts)} of the kernel", problems)


def judge_planted(fault: str, operations: Operations) -> None:
    first, second = operations["import-sign"]
    problems = []
    if not second.parts_at.startswith(PLANTED_IN):
        problems.append(f"the traces first differ at {second.parts_at or 'no place'}")
    if (first.others != second.others) != (fault == "branch"):
        problems.append(f"they have {first.others} and {second.others} instructions outside the module")
    report(f"a planted secret {fault} is found, at {second.parts_at}", problems)


def main(path: Path, folder: Path) -> None:
    traces = read_traces(path)
    runs = [run for run in RUNS if (folder / f"{run}.after").exists()]
    if not runs:
        print("ok - traces of the module # SKIP no type was chosen")
    for run in runs:
        for kind, (chosen, served) in read_served(folder, run).items():
            judge_type(run, kind, traces[run, kind], chosen, served)
    report("the planted copy passes while its faults are off",
           list(faults("ed25519", traces["planted-none", "ed25519"])))
    for fault in "branch", "index":
        judge_planted(fault, traces[f"planted-{fault}", "ed25519"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
