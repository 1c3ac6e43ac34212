# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The figures as Markdown tables, each under a name by which the docs include it."""
from collections.abc import Iterable, Sequence

from bench import cores
from bench.results import (HYBRIDS, IN_TREE, KEM_OPERATIONS, MLKEM, MONTGOMERY, OPENSSL, PRIME, RSA, SCALAR,
                           TITLES, Key, Results, curves, speedup, targets)
from bench.sizes import LIMITS
from bench.variants import HELPED, KARATSUBA, LANES, RSA_PRODUCTS, SCHOOLBOOK, SLOWED, rsa_method

OPERATIONS = {"keygen": "Key pair", "shared": "Shared secret", "sign": "Sign", "verify": "Verify"}
PROTOCOLS = {"sign-verified": "Sign, verified", "mqv": "ECMQV", "hpke-seal": "HPKE seal",
             "hpke-open": "HPKE open"}
HEADLINE = (*PRIME, *MONTGOMERY[:2], "nist-b283")

# Time with the thesis's dual multiply over time without, at 256, 384 and 521 bits
THESIS: dict[str, dict[str, tuple[float, ...]]] = {
    "arm": {"add": (.75, .76, .74), "double": (.72, .71, .70), "shared": (.80,), "mqv": (.85,),
            "sign": (.92,)},
    "arm64": {"shared": (.81, .77, .82), "mqv": (.86, .81, .88), "sign": (.90, .88, .92),
              "verify": (.85, .81, .86)},
}


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *(row for row in rows if any(row[1:]))]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cost(results: Results, key: Key) -> str:
    """Thousands of cycles, or microseconds."""
    if key not in results:
        return ""
    return f"{results[key]:,.1f}" if key.arch == "x86_64" else f"{results[key] / 1000:,.0f}"


def _compared(results: Results, key: Key, over: str = OPENSSL) -> str:
    known = key._replace(impl=over) in results
    return _cost(results, key) + (f" ({speedup(results, key, over):.1f}×)" if known else "")


def _operations(results: Results, arch: str) -> str:
    extra = {} if arch == "x86_64" else PROTOCOLS
    ops = OPERATIONS | extra
    return _table(["Curve", *ops.values()],
                  ([curve, *(_compared(results, Key(arch, curve, op)) for op in ops)]
                   for curve in (*curves(), *RSA)))


def _kems(results: Results, arches: list[str]) -> str:
    return _table(["CPU", "Key", *KEM_OPERATIONS.values()],
                  ([TITLES[arch], name, *(_compared(results, Key(arch, name, op)) for op in KEM_OPERATIONS)]
                   for arch in arches for name in MLKEM + HYBRIDS if Key(arch, name, "keygen") in results))


def _in_tree(results: Results, arches: list[str]) -> str:
    ops = ("keygen", "shared", "verify")

    def cell(key: Key) -> str:
        theirs = key._replace(impl=IN_TREE)
        if theirs not in results:
            return ""
        return f"{_cost(results, theirs)} ({speedup(results, key, IN_TREE):.0f}×)"

    return _table(["Core", "Curve", *(OPERATIONS[op] for op in ops)],
                  ([TITLES[arch], curve, *(cell(Key(arch, curve, op)) for op in ops)]
                   for arch in arches for curve in PRIME))


def _dual(results: Results, arches: list[str]) -> str:
    names = {"add": "Point addition", "double": "Doubling", **OPERATIONS, "mqv": "ECMQV"}

    def cell(arch: str, op: str, i: int) -> str:
        thesis = THESIS[arch].get(op, ())[i:i + 1]
        ratio = 1 / speedup(results, Key(arch, PRIME[i], op), SCALAR)
        return f"{ratio:.2f}" + "".join(f" ({value:.2f})" for value in thesis)

    return _table(["Core", "Operation", *PRIME],
                  ([TITLES[arch], name, *(cell(arch, op, i) for i in range(len(PRIME)))]
                   for arch in arches for op, name in names.items()))


def _variants(results: Results, arches: list[str]) -> str:
    columns = {SCALAR: "In sequence", LANES: "Two lanes", HELPED: "Lanes and scalar multiplier",
               SLOWED: "The same, slow multiplier", SCHOOLBOOK: "Lanes, schoolbook",
               KARATSUBA: "Lanes, Karatsuba"}
    keys = [Key(arch, curve, op) for arch in arches for curve in PRIME + MONTGOMERY
            for op in (("double", "add", "ladder-step") if curve in PRIME else ("ladder-step",))]
    return _table(["Core", "Curve", "Step", *columns.values()],
                  ([TITLES[key.arch], key.curve, key.op,
                    *(f"{results[k]:,.0f}" if (k := key._replace(impl=impl)) in results else ""
                      for impl in columns)] for key in keys))


def _rsa(results: Results, arches: list[str]) -> str:
    def cell(key: Key) -> str:
        text = f"{results[key]:,.0f}"
        return f"**{text}**" if key.impl == rsa_method(key) else text

    columns = [(op, method) for op in RSA_PRODUCTS for method in (SCHOOLBOOK, KARATSUBA)]
    return _table(["Core", "Key", "Product, schoolbook", "Product, Karatsuba", "Square, schoolbook",
                   "Square, Karatsuba"],
                  ([TITLES[arch], name, *(cell(Key(arch, name, op, method)) for op, method in columns)]
                   for arch in arches for name in RSA))


def _cores(results: Results) -> str:
    def cell(core: str, curve: str) -> str:
        cycles = [results[Key("arm64", curve, f"step-on-{core}", impl)] for impl in ("neon", "mul64")]
        text = f"{cycles[0]:,.0f} to {cycles[1]:,.0f} ({cores.gain(results, core, curve):.0%})"
        return f"**{text}**" if curve in cores.listed().get(core, ()) else text

    return _table(["Core", *cores.FIELDS],
                  ([core, *(cell(core, curve) for curve in cores.FIELDS)]
                   for core in (*cores.listed(), *cores.UNLISTED)))


def _first_use(results: Results, arches: list[str]) -> str:
    def cell(arch: str, curve: str) -> str:
        cost = results[Key(arch, curve, "first-use")]
        time = f"{cost / 1e3:.1f} ms" if arch == "x86_64" else f"{cost / 1e6:.0f} M cycles"
        return f"{time}, {results[Key(arch, curve, 'tables')] / 1024:.0f} KiB"

    return _table(["Curve", *(TITLES[arch] for arch in arches)],
                  ([curve, *(cell(arch, curve) for arch in arches)] for curve in curves()))


def largest(results: Results, arch: str, op: str) -> float:
    return max(value for key, value in results.items() if (key.arch, key.op) == (arch, op))


def _sizes(results: Results, arches: list[str]) -> str:
    names = {"loop-code": "Largest inner loop", "tables": "Largest tables", "module": "Stripped module"}
    return _table(["KiB", "Limit", *(TITLES[arch] for arch in arches)],
                  ([name, str(LIMITS[op] >> 10),
                    *(f"{largest(results, arch, op) / 1024:.1f}" for arch in arches)]
                   for op, name in names.items()))


def _targets(results: Results) -> str:
    rows = [(target, speedup(results, target.key)) for target in targets() if target.key in results]
    short = [[TITLES[target.key.arch], *target.key[1:3], f"{reached:.2f}×", f"{target.speedup:g}×",
              f"{int(100 * reached / target.speedup)}%"]
             for target, reached in rows if reached < target.speedup]
    return f"{len(rows) - len(short)} of {len(rows)} targets are met.\n" + (
        "\n" + _table(["CPU", "Curve", "Operation", "Reached", "Target", "Share"], short) if short else "")


def tables(results: Results, arches: list[str]) -> dict[str, str]:
    arms = [arch for arch in arches if arch != "x86_64"]
    found = {arch: _operations(results, arch) for arch in arches}
    if arms:
        found |= {"in-tree": _in_tree(results, arms), "dual": _dual(results, arms),
                  "variants": _variants(results, arms), "rsa": _rsa(results, arms)}
    if "arm64" in arches:
        found["cores"] = _cores(results)
    units = {arch: "µs, measured" if arch == "x86_64" else "thousand cycles, modelled" for arch in arches}
    return found | {
        "kems": _kems(results, arches),
        "first-use": _first_use(results, arches),
        "sizes": _sizes(results, arches),
        "headline": _table(["Shared secret", *(f"{TITLES[arch]}: {units[arch]}" for arch in arches)],
                           ([curve, *(_compared(results, Key(arch, curve, "shared")) for arch in arches)]
                            for curve in HEADLINE)),
        "targets": _targets(results),
    }
