# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The rows that describe prime curves (docs/curves.md), and their table in C."""
import configparser
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from gen.fields import SPARSE_PRIMES, Field
from gen.weierstrass import Curve

TOP = Path(__file__).resolve().parent.parent
OWN = TOP / "ec/prime_curves.ini"
NUMBERS = "p", "a", "b", "gx", "gy", "n"
OPTIONAL = "oid", "switch", "hpke_kem", "hpke_kdf"
MAX_NAME_LEN = 23  # ECC_NEON_CURVE_NAME_LEN, less the NUL
MAX_OID_LEN = 32
MAX_FILE_SIZE = 2**16


class BadRow(Exception):
    pass


@dataclass(frozen=True)
class Row:
    path: Path
    name: str
    curve: Curve
    oid: bytes
    switch: str
    hpke_kem: int
    hpke_kdf: int

    @property
    def field(self) -> Field:
        """As the back ends see it, which work on the twin if there is one."""
        p, a = self.curve.p, -3 if self.curve.twin else self.curve.a
        own = Field("of_" + self.name.replace("-", "_"), p, a=a, dense=True)
        return next((field for field in SPARSE_PRIMES if (field.p, field.a) == (p, a)), own)

    @property
    def answer(self) -> int:
        """ec_curve::answer, for the k of test_scalar() in ec/group.c."""
        n = self.curve.n
        seed = bytes((157 * i + 91) % 256 for i in range(-(-n.bit_length() // 8) + 8))
        point = self.curve.multiple(int.from_bytes(seed, "big") % (n - 1) + 1)
        assert point
        return point[0] % 2**128


def _number(key: str, text: str) -> int:
    try:
        return int(re.sub(r"[\s:]", "", text), 16)
    except ValueError:
        raise BadRow(f"{key} is not a number in hex") from None


def _oid(text: str) -> bytes:
    """The contents of its DER."""
    if not re.fullmatch(r"([01]\.[1-3]?[0-9]|2\.[0-9]{1,40})(\.[0-9]{1,40})+", text):
        raise BadRow("oid is not an object identifier, such as 1.3.132.0.10")
    first, second, *rest = map(int, text.split("."))
    der = bytes(arc >> shift & 0x7f | 0x80 * bool(shift) for arc in (40 * first + second, *rest)
                for shift in reversed(range(0, max(arc.bit_length(), 1), 7)))
    if len(der) > MAX_OID_LEN:
        raise BadRow(f"oid takes more than {MAX_OID_LEN} bytes")
    return der


def _row(path: Path, name: str, given: Mapping[str, str]) -> Row:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > MAX_NAME_LEN:
        raise BadRow(f"a name is up to {MAX_NAME_LEN} lower-case letters, digits and inner hyphens")
    # Suites and switches are the project's to assign.
    for key in sorted(given.keys() - {*NUMBERS, *(OPTIONAL if path == OWN else ["oid"])}):
        raise BadRow(f"{key!r} is not one of {', '.join(NUMBERS)} and oid")
    for key in sorted(set(NUMBERS) - given.keys()):
        raise BadRow(f"{key} is missing")
    numbers = {key: _number(key, given[key]) for key in NUMBERS}
    numbers["a"] += numbers["p"] * (numbers["a"] < 0)
    return Row(path, name, Curve(**numbers), _oid(given["oid"]) if "oid" in given else b"",
               given.get("switch", ""),
               *(_number(key, given.get(key, "0")) for key in ("hpke_kem", "hpke_kdf")))


def _read(path: Path) -> Iterator[Row]:
    parser = configparser.ConfigParser(delimiters="=", inline_comment_prefixes="#", interpolation=None)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_SIZE + 1)
        if len(data) > MAX_FILE_SIZE:
            raise BadRow(f"{path}: larger than {MAX_FILE_SIZE} bytes")
        parser.read_file(data.decode("utf-8-sig").splitlines(), path.name)
    except (OSError, UnicodeError, configparser.Error) as error:
        raise BadRow(f"{path}: {getattr(error, 'strerror', error)}") from None
    if not parser.sections():
        raise BadRow(f"{path}: there is no curve in it")
    for name in parser.sections():
        try:
            yield _row(path, name, parser[name])
        except BadRow as error:
            raise BadRow(f"{path}: curve {name!r}: {error}") from None


def other_types() -> set[str | bytes]:
    """The names and object identifiers of the key types that are written in C."""
    text = "".join(path.read_text() for path in (*TOP.glob("ec/*.c"), *TOP.glob("api/*/*.c")))
    return {*re.findall(r'\bname\s*= "([^"]+)"', text),
            *(bytes.fromhex(oid.replace("\\x", "")) for oid in re.findall(r'EC_OID\("([^"]+)"\)', text))}


def read(extra: Iterable[Path] = (), without: Collection[str] = ()) -> list[Row]:
    """The module's own rows, then those of the extra files, but for the families left out."""
    rows = [row for path in (OWN, *extra) for row in _read(path)]
    taken = other_types()
    for row in rows:
        names: dict[str, str | bytes] = {"name": row.name, "oid": row.oid}
        for what, value in names.items():
            if value and value in taken:
                raise BadRow(f"{row.path}: curve {row.name!r}: another key type has that {what}")
            taken.add(value)
    return [row for row in rows if row.switch not in without]


def _entry(row: Row) -> list[str]:
    curve = row.curve
    if flaw := curve.flaw():
        raise BadRow(f"{row.path}: curve {row.name!r}: {flaw}")
    numbers = {key: getattr(curve, key) for key in NUMBERS}
    numbers |= {"twin": curve.twin} if curve.twin else {}
    oid = "".join(f"\\x{byte:02x}" for byte in row.oid)
    return ["\t{", f'\t\t.name = "{row.name}", .field = "{row.field.name}", .kind = EC_PRIME,',
            f"\t\t.bits = {curve.p.bit_length()}, .order_bits = {curve.n.bit_length()}, .cofactor = 1,",
            f'\t\t.hpke_kem = {row.hpke_kem:#x}, .hpke_kdf = {row.hpke_kdf}, EC_OID("{oid}"),',
            *(f'\t\t.{key} = "{value:x}",' for key, value in numbers.items()),
            f'\t\t.answer = "{row.answer:x}",', "\t},"]


def table(rows: Iterable[Row]) -> list[str]:
    """This is where each curve is checked."""
    return ['#include "ec/curves.h"', "", "const struct ec_curve ec_prime_curves[] = {",
            *(line for row in rows for line in _entry(row)), "\t{ }", "};"]
