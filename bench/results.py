# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Figures, and the targets that they are held against."""
import csv
from pathlib import Path
from typing import NamedTuple

from gen import rows

HERE = Path(__file__).parent
OURS, SCALAR, OPENSSL, IN_TREE = "ecc_neon", "ecc_neon-scalar", "openssl", "in-tree"
TITLES = {"arm": "Cortex-A9", "arm64": "Cortex-A53", "x86_64": "x86-64"}
UNITS = {"arm": "cycles", "arm64": "cycles", "x86_64": "us"}
PRIME = ("nist-p256", "nist-p384", "nist-p521")
BRAINPOOL = ("brainpool-p256", "brainpool-p384", "brainpool-p512")
MONTGOMERY = ("curve25519", "curve448", "m221")
RSA = ("rsa2048", "rsa3072", "rsa4096")
MLKEM = ("ml-kem-768", "ml-kem-1024")
HYBRIDS = ("mlkem768-x25519", "mlkem768-p256", "mlkem1024-p384")
KEM_OPERATIONS = {"keygen": "Key pair", "import": "Load a public key", "encapsulate": "Encapsulate",
                  "decapsulate": "Decapsulate"}
SIZES = ("tables", "loop-code", "module")  # operations whose unit is bytes


class Key(NamedTuple):
    arch: str
    curve: str
    op: str
    impl: str = OURS


Results = dict[Key, float]

# The most that these may take, in modelled cycles
CEILINGS: Results = {Key(arch, MLKEM[0], op): 1000 * kcycles
                     for arch, row in (("arm", (315, 350, 425)), ("arm64", (115, 125, 135)))
                     for op, kcycles in zip(("keygen", "encapsulate", "decapsulate"), row)}


class Target(NamedTuple):
    key: Key
    speedup: float
    openssl_cycles: float | None


def targets() -> list[Target]:
    """Those of the curves that the module has."""
    names = {row.name for row in rows.read()} | rows.other_types() | set(RSA)
    lines = [line for line in (HERE / "speed-targets.tsv").read_text().splitlines() if line[0] != "#"]
    return [Target(Key(arch, curve, op), float(speedup), None if kcycles == "-" else 1000 * float(kcycles))
            for arch, curve, op, speedup, kcycles in map(str.split, lines[1:]) if curve in names]


def curves() -> list[str]:
    return list(dict.fromkeys([*PRIME, *BRAINPOOL, *MONTGOMERY, "ed25519",
                               *(target.key.curve for target in targets() if target.key.curve not in RSA)]))


def speedup(results: Results, key: Key, over: str = OPENSSL) -> float:
    return results[key._replace(impl=over)] / results[key]


def read_csv(path: Path) -> Results:
    with path.open(newline="") as file:
        return {Key(*(row[name] for name in Key._fields)): float(row["value"])
                for row in csv.DictReader(file)}


def write_csv(results: Results, path: Path) -> None:
    with path.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow([*Key._fields, "unit", "value"])
        table.writerows([*key, "bytes" if key.op in SIZES else UNITS[key.arch], f"{value:.10g}"]
                        for key, value in results.items())
