# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Compare ecc_neon with OpenSSL and the kernel's own drivers."""
import argparse
import re
import sys

from bench import cores, measure, record, report
from bench.chart import chart
from bench.results import CEILINGS, TITLES, Results, read_csv, write_csv
from bench.sizes import LIMITS, sizes
from bench.variants import variants, wrong_rsa_methods
from harness import host

MODELLED = {"calls in a guest kernel": measure.in_guest, "point operations and first use": measure.parts,
            "OpenSSL's ML-KEM": measure.rival, "variants of the product": variants,
            "newer cores": cores.cores, "sizes": sizes}
MEASURED = {"timing this machine": measure.native, "sizes": sizes}


def _run(arch: str) -> Results:
    results: Results = {}
    for what, step in (MEASURED if arch == "x86_64" else MODELLED).items():
        host.say(f"{arch}: {what}")
        results |= step(arch)
    write_csv(results, measure.folder_of(arch) / "bench.csv")
    return results


def _update_docs(results: Results, fresh: list[str]) -> None:
    """An architecture that was left out keeps the figures of its last run."""
    for arch in TITLES:
        if arch not in fresh:
            results = results | read_csv(measure.folder_of(arch) / "bench.csv")
    record.update(results)
    tables = report.tables(results, list(TITLES))
    for page in host.ROOT / "README.md", host.ROOT / "docs/performance.md":
        page.write_text(re.sub(r"(<!-- bench: (\S+) -->\n).*?(<!-- end -->)",
                               lambda match: f"{match[1]}\n{tables[match[2]]}\n{match[3]}",
                               page.read_text(), flags=re.DOTALL))
    (host.ROOT / "docs/speed.svg").write_text(chart(results, list(TITLES)))


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("arch", nargs="?", choices=TITLES, help="BENCH_ARCH: only this one")
    parser.add_argument("--docs", action="store_true", help="BENCH_DOCS=1: record the figures")
    args = parser.parse_args()
    arches = [args.arch] if args.arch else list(TITLES)

    results = {key: value for arch in arches for key, value in _run(arch).items()}
    write_csv(results, host.BUILD / "bench.csv")
    (host.BUILD / "bench.svg").write_text(chart(results, arches))
    print("\nARM: thousands of cycles, modelled (variants: cycles).  x86-64: microseconds, measured.\n"
          "docs/performance.md explains each table.")
    for name, table in report.tables(results, arches).items():
        print(f"\n== {name}\n{table}", end="")
    print("\nwritten: build/bench.csv, build/bench.svg")
    if args.docs:
        _update_docs(results, arches)

    faults = record.check(results) + wrong_rsa_methods(results)
    faults += [f"{op} on {arch} is over its limit" for arch in arches for op, limit in LIMITS.items()
               if report.largest(results, arch, op) >= limit]
    faults += [f"{key.curve} {key.op} on {key.arch} is over its limit"
               for key, limit in CEILINGS.items() if results.get(key, 0) > limit]
    faults += [f"mul64 gains too little for {curve} on {core}"
               for core, curves in cores.listed().items() for curve in curves
               if "arm64" in arches and cores.gain(results, core, curve) < cores.LEAST_GAIN]
    if faults:
        raise host.Error("\n".join(faults))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (host.Error, OSError) as error:
        sys.exit(f"make bench: {error}")
