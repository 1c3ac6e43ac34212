# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""stack.py BUILD PREFIX [OBJECT...]: the deepest call chain of the modules built in BUILD.

Frames and direct calls are read from the disassembly, so assembly counts too.  A call
through a pointer may go to any function that the sources give to a member of that name.
The kernel's functions count as nothing.  Further OBJECTs replace functions of the modules.
"""

import functools
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

BUDGET = 2048

Name = tuple[str, str]  # the object, or "" for a global symbol, and the function
Member = tuple[str, str]  # the structure and its member

# What the sources call a pointer to each structure that they call through.
STRUCTURES = {"impl": "ec_impl", "form": "ec_form", "l": "ec_limbs", "ops": "ecc_type_ops",
              "signer": "ecc_signer", "agreement": "ecc_agreement", "kem": "ecc_kem",
              "cipher": "ecc_cipher", "coding": "ecc_coding"}
IN_RSA = {"impl": "rsa_impl", "words": "rsa_words", "lanes": "rsa_lanes"}  # the same, in rsa/
IN_MLKEM = {"impl": "mlkem_impl", "mlkem_step": "mlkem_impl", "mlkem_neon_impl": "mlkem_impl"}
HYBRIDS, CURVES = "api/mlkem/hybrid.o", "api/ec/ops.o"  # the first calls no type but the second's

_CONDITION = r"(?:eq|ne|cs|cc|mi|pl|hi|ls|ge|lt|gt|le)?"
_BRANCH = re.compile(rf"(?:bl?x?{_CONDITION}(?:\.\w+)?|[ct]bn?z|call|j\w+) ")
_INDIRECT = re.compile(rf"(?:bl?x{_CONDITION} (?!lr)\w+$|bl?r |(?:call|jmp) \*(?!.*%rip))")
_NUMBER = r"(0x[0-9a-f]+|\d+)"


@dataclass
class Function:
    frame: int = 0
    calls: set[Name] = field(default_factory=set)
    indirect: bool = False


def _list_bytes(registers: str) -> int:
    total = 0
    for item in registers.split(", "):
        numbers = re.findall(r"\d+", item)
        count = int(numbers[1]) - int(numbers[0]) + 1 if "-" in item else 1
        total += count * (8 if item[0] == "d" else 4)
    return total


def growth(instruction: str) -> int:
    """By how much an instruction can move the stack pointer down."""
    if match := re.match(r"(?:v?push\S*|stm(?:db|fd)\S* sp!,) \{(.*)\}", instruction):
        return _list_bytes(match[1])
    if instruction.startswith("push"):
        return 8
    # Its immediate is a byte shorter than that of adding 128.
    if instruction == "sub $0xffffffffffffff80,%rsp":
        return 0
    if match := (re.search(rf"\[sp, #-{_NUMBER}\]!", instruction)
                 or re.fullmatch(rf"sub\S* sp, (?:sp, )?#{_NUMBER}", instruction)
                 or re.fullmatch(rf"sub \${_NUMBER},%rsp", instruction)):
        return int(match[1], 0)
    if match := re.fullmatch(r"(?:add|and) \$(0xf{8}[0-9a-f]{8}),%rsp", instruction):
        return 2**64 - int(match[1], 0)
    if re.match(r"(?:sub|bic|and)\S* (?:sp, (?!fp)|.*,%rsp$)", instruction):
        raise ValueError(f"cannot size the frame made by '{instruction}'")
    return 0


def read_object(objdump: str, path: Path) -> dict[Name, Function]:
    text = subprocess.run([objdump, "-tdr", "--no-show-raw-insn", path], check=True, text=True,
                          stdout=subprocess.PIPE).stdout
    x86 = "x86-64" in text.split("\n", 2)[1]
    symbols = re.findall(r"^([0-9a-f]+) ([lg]) +F (\S+)\t([0-9a-f]+) (\S+)$", text, re.MULTILINE)
    local = {name for _, scope, _, _, name in symbols if scope == "l"}
    known = {name for *_, name in symbols}

    def name_of(symbol: str) -> Name:
        symbol = symbol.removesuffix(".cold")
        return str(path) if symbol in local else "", symbol

    def target(symbol: str, addend: int) -> Name:
        for start, _, section, size, name in symbols:
            if section == symbol and 0 <= addend + 4 * x86 - int(start, 16) < int(size, 16):
                return name_of(name)
        if symbol.startswith("."):
            raise ValueError(f"{path}: cannot tell what is at {symbol}+{addend}")
        return name_of(symbol)

    functions: dict[Name, Function] = {}
    current = Function()
    lines = text[text.find("Disassembly of"):].splitlines()
    for line, following in zip(lines, [*lines[1:], ""]):
        if match := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            if match[1] in known:
                current = functions.setdefault(name_of(match[1]), Function(8 * x86))
        elif line.startswith("Disassembly"):
            current = Function()
        elif match := re.match(r" *[0-9a-f]+:\t(?:cs )?([^@;]*)", line):
            instruction = " ".join(match[1].split())
            current.frame += growth(instruction)
            if _INDIRECT.match(instruction) or "__x86_indirect" in following:
                current.indirect = True
            elif _BRANCH.match(instruction):
                if moved := re.search(r"R_\w+\t([\w.]+)([-+]0x\w+)?", following):
                    current.calls.add(target(moved[1], int(moved[2] or "0", 0)))
                elif near := re.search(r"<([\w.]+)", instruction):
                    current.calls.add(name_of(near[1]))
    return functions


class Sources:
    """What the C says about calls through pointers."""

    def __init__(self, build: Path, objects: list[Path]) -> None:
        self.bodies: dict[Name, str] = {}
        self.targets: dict[Member, set[Name]] = {}
        for path in *objects, *build.glob("ec/*.h"), *build.glob("api/*/*.h"):
            source = path.with_suffix(".c") if path.suffix == ".o" else path
            if source.exists():
                self._read(source.read_text(), str(path) if path.suffix == ".o" else "")

    def _read(self, text: str, scope: str) -> None:
        for static, name, body in re.findall(r"^(static )?\w[^;{(]*?(\w+)\([^;{]*\)\n\{(.*?)^\}", text,
                                             re.MULTILINE | re.DOTALL):
            # A header may have a stub for a build without the function.
            self.bodies.setdefault((scope if static else "", name), body)
        structures = "|".join([*STRUCTURES.values(), *IN_RSA.values(), *IN_MLKEM.values()])
        for structure, body in re.findall(rf"struct ({structures}) \w+(?:\[\w*\])? = \{{(.*?)^\}};",
                                          text, re.MULTILINE | re.DOTALL):
            for member, name in re.findall(r"\.(\w+)\s*= (\w+)(?:,| \})", body):
                # A function that a macro defines has no body here.
                names = {self.find(scope, name), (scope, name)}
                self.targets.setdefault((structure, member), set()).update(names)

    def find(self, scope: str, name: str) -> Name:
        return (scope, name) if (scope, name) in self.bodies else ("", name)

    def pointer_targets(self, scope: str, name: str) -> set[Name]:
        """Of this function, and of all that the compiler may have inlined into it."""
        folder = "" if "/api/" in scope else Path(scope).parent.name
        structures = {"rsa": IN_RSA, "mlkem": IN_MLKEM}.get(folder, STRUCTURES)
        found: set[Name] = set()
        seen: set[Name] = set()
        waiting = [self.find(scope, name.split(".")[0])]
        while waiting:
            function = waiting.pop()
            if function in seen:
                continue
            seen.add(function)
            body = self.bodies.get(function, "")
            for pointer, member in re.findall(r"(\w+)(?:\(\w+\))?(?:->|\.)(\w+)\(", body):
                if pointer in structures:
                    found |= self.targets.get((structures[pointer], member), set())
            waiting += (self.find(scope, callee) for callee in re.findall(r"(?<![>\w])(\w+)\(", body))
        return {target for target in found if target[0].endswith(CURVES) or not scope.endswith(HYBRIDS)}


def read_modules(build: Path, objdump: str) -> dict[Name, Function]:
    objects = [build / line for name in ("ecc_neon", "ecc_neon_afalg")
               for line in (build / f"{name}.mod").read_text().split()]
    sources = Sources(build, objects)
    functions: dict[Name, Function] = {}
    for path in objects:
        for name, function in read_object(objdump, path).items():
            if function.indirect:
                function.calls |= sources.pointer_targets(str(path), name[1])
            functions[name] = function

    reached = {callee for function in functions.values() for callee in function.calls}
    for (structure, member), targets in sources.targets.items():
        if missed := targets & set(functions) - reached:
            raise ValueError(f"no call was found through {structure}.{member} to {missed}")
    return functions


def main(build: str, prefix: str, *more: str) -> int:
    functions = read_modules(Path(build), prefix + "objdump")
    for path in more:
        functions |= read_object(prefix + "objdump", Path(path))

    @functools.cache
    def deepest(name: Name) -> tuple[int, list[str]]:
        function = functions[name]
        depth, chain = max((deepest(callee) for callee in function.calls & functions.keys() - {name}),
                           default=(0, []))
        return function.frame + depth, [f"{name[1]} {function.frame}", *chain]

    depth, chain = max(map(deepest, functions))
    print(f"# {depth} bytes: {' > '.join(chain)}{': over the budget' * (depth > BUDGET)}")
    return depth > BUDGET


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
