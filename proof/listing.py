# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""An assembled object, as objdump prints it."""
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from proof import Unproved, require

TRIPLETS = {"arm": "arm-linux-gnueabihf", "arm64": "aarch64-linux-gnu", "x86_64": "x86_64-linux-gnu"}
_MACHINES = {40: "arm", 183: "arm64", 62: "x86_64"}
_OPERAND = re.compile(r"(?:\[[^]]*\]|\{[^}]*\}|\([^)]*\)|[^,])+")


@dataclass(eq=False)
class Instruction:
    """target is where a branch or call goes; leaves, whether that is the kernel's stand-in for a return."""
    address: int
    name: str
    operands: list[str]
    target: int | None = None
    leaves: bool = False
    notes: dict[str, bool] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.name} {', '.join(self.operands)}"


def immediate(operand: str) -> int:
    """On ARM it is written after #, and on x86-64 after $."""
    require(operand[0] in "#$", "this operand has no model")
    return int(operand[1:], 0)


def _objdump(arch: str, path: Path, *options: str) -> str:
    return subprocess.run([f"{TRIPLETS[arch]}-objdump", *options, path], check=True, text=True,
                          capture_output=True).stdout


class Listing:
    """A place is an index into code.  What pads one function out to the next belongs to neither."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            header = file.read(20)
        machine = int.from_bytes(header[18:], "little")
        if header[:4] != b"\x7fELF" or machine not in _MACHINES:
            raise Unproved(f"{path} is not an object for ARMv7, arm64 or x86-64")
        self.path, self.arch = path, _MACHINES[machine]
        table = _objdump(self.arch, path, "-t", "--special-syms")
        self.title = self.arch + " (Thumb-2)" * (" $t\n" in table)
        symbols = re.findall(r"^(\w+) (\w)\s+([FO]) (\S+)\s+(\w+) (\w+)$", table, re.M)
        spans = {name: (int(start, 16), int(size, 16)) for start, _, _, _, size, name in symbols}
        self.exported = [name
                         for _, scope, kind, _, _, name in sorted(symbols) if (scope, kind) == ("g", "F")]

        self.code: list[Instruction] = []
        self.routines: dict[str, range] = {}
        for text in _objdump(self.arch, path, "-drz", "--no-show-raw-insn").split("\n\n"):
            if match := re.match(r"\s*\w+ <(\w+)>:", text):
                first = len(self.code)
                self.read(text, spans, sum(spans[match[1]]))
                self.routines[match[1]] = range(first, len(self.code))
        self.places = {instruction.address: place for place, instruction in enumerate(self.code)}
        self.ends = {span.stop for span in self.routines.values()}

        self.tables: dict[str, bytes] = {}
        for _, _, kind, section, _, name in symbols:
            if kind == "O":
                rows = re.findall(r"^ \w+ (.{35})", _objdump(self.arch, path, "-s", "-j", section), re.M)
                self.tables[name] = bytes.fromhex("".join(rows))[spans[name][0]:sum(spans[name])]

    def read(self, text: str, spans: dict[str, tuple[int, int]], end: int) -> None:
        for address, line in re.findall(r"^\s+(\w+):\s+(.*)$", text, re.M):
            name, _, rest = " ".join(re.split(r"\s(?:@|//) ?", line)[0].split()).partition(" ")
            if int(address, 16) >= end:
                break
            if name.startswith("R_"):
                symbol = rest.removesuffix("-0x4")
                if self.code[-1].target is None:
                    self.code[-1].name += " (relocated)"
                self.code[-1].leaves = symbol == "__x86_return_thunk"
                self.code[-1].target = spans[symbol][0] if symbol in spans else None
                continue
            operands = [operand.strip() for operand in _OPERAND.findall(rest)]
            target = re.fullmatch(r"(\w+) <.*>", operands[-1]) if operands else None
            self.code.append(Instruction(int(address, 16), re.sub(r"\.[wn]$", "", name),
                                         operands[:-1] if target else operands,
                                         int(target[1], 16) if target else None))

    def destination(self, place: int) -> int | None:
        target = self.code[place].target
        return None if target is None else self.places.get(target)

    def where(self, place: int) -> str:
        name, span = next(item for item in self.routines.items() if place in item[1])
        return f"{name}+{self.code[place].address - self.code[span.start].address:#x}: {self.code[place]}"
