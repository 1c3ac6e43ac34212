# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Write an emitter's assembly (to a .S file) or its tables (to a .c file), or the prime curves."""
import argparse
import importlib
import sys
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from gen import backend, rows
from gen.fields import DENSE_BITS, P221, P448, P25519, Field


def fields(curves: Iterable[rows.Row], without: Collection[str] = ()) -> list[Field]:
    """Those of a build that have back ends."""
    primes = dict.fromkeys(row.field for row in curves if not row.field.dense or row.field.bits in DENSE_BITS)
    return [*primes, replace(P25519, eddsa="ED25519" not in without),
            *(field for family, field in (("X448", P448), ("M221", P221)) if family not in without)]


def _lines(args: argparse.Namespace) -> list[str]:
    curves = rows.read(args.curves, args.without)
    if args.emitter == "curves":
        return rows.table(curves)
    emitter = importlib.import_module(args.emitter)
    if hasattr(emitter, "routines"):
        arrays = backend.constants(emitter.constants()) if hasattr(emitter, "constants") else []
        return backend.assembly(emitter.PREAMBLE, emitter.routines()) + arrays
    backends = emitter.backends(fields(curves, args.without))
    if args.output.suffix == ".S":
        return backend.assembly(emitter.PREAMBLE, backend.routines(backends))
    return backend.tables(emitter.HEADER, args.emitter.rpartition(".")[2], backends)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emitter", help='a module, such as arch.arm.neon; or "curves"')
    parser.add_argument("output", type=Path)
    parser.add_argument("--without", action="append", default=[], metavar="FAMILY",
                        help="leave out a family of config/switches.mk, such as X448")
    parser.add_argument("--curves", action="append", default=[], metavar="FILE", type=Path,
                        help="add the prime curves of this file")
    args = parser.parse_args()
    try:
        lines = _lines(args)
    except rows.BadRow as error:
        sys.exit(f"ecc_neon: {error}")
    args.output.write_text("\n".join([f"/* Generated ({args.emitter}): do not edit. */", *lines, ""]))


if __name__ == "__main__":
    main()
