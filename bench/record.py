# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The modelled figures that the docs give, against which each run is held."""
from bench.results import HERE, KEM_OPERATIONS, OURS, Results, read_csv, targets, write_csv

PATH = HERE / "recorded.csv"
TOLERANCE = .03
PROTOCOLS = ("mqv", "hpke-seal", "hpke-open")


def _rows(results: Results) -> Results:
    ops = {*PROTOCOLS, *KEM_OPERATIONS, *(target.key.op for target in targets())}
    return {key: value for key, value in results.items()
            if key.arch != "x86_64" and key.impl == OURS and key.op in ops}


def slower(results: Results, recorded: Results) -> list[str]:
    """A row with no record counts too, since nothing would watch it."""
    return [f"{key.arch} {key.curve} {key.op} takes {value:,.0f} cycles, and " +
            (f"{recorded[key]:,.0f} are recorded" if key in recorded else "has no record")
            for key, value in _rows(results).items() if value > recorded.get(key, 0) * (1 + TOLERANCE)]


def check(results: Results) -> list[str]:
    return slower(results, read_csv(PATH))


def update(results: Results) -> None:
    write_csv(read_csv(PATH) | _rows(results), PATH)
