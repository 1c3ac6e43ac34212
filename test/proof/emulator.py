# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Runs pieces of machine code under QEMU, from a given state of all registers and some memory."""
import struct
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

from harness import host
from harness.targets import ARCHES
from proof.arm import CORE
from proof.x86 import GENERAL

STATE, SLOT = 0x10000000, 32  # a state is slots of registers, and then the memory
REGISTERS = {
    "arm": [*CORE, "sp", *(f"d{i}" for i in range(32))],
    "arm64": [*(f"x{i}" for i in range(31)), "sp", *(f"v{i}" for i in range(32))],
    "x86_64": [*GENERAL, "rsp", *(f"ymm{i}" for i in range(16))],
}
EXTRAS = "flags", "piece", "taken"
HEAD = 80 * SLOT
MEMORY = STATE + HEAD

# A piece may branch to the label "taken".
State = namedtuple("State", "registers memory")


def _slots(arch):
    return {name: SLOT * i for i, name in enumerate([*EXTRAS, *REGISTERS[arch]])}


def _arm(at, size):
    def address(register, value):
        return [f"movw {register}, #{value & 0xffff}", f"movt {register}, #{value >> 16}"]

    def call(number, fd):
        return [f"mov r0, #{fd}", *address("r1", STATE), *address("r2", size), f"mov r7, #{number}", "svc 0"]

    def move(op):
        return [line for name in REGISTERS["arm"][1:] for line in (
            (f"add r0, r0, #{at[name]}", f"v{op} {name}, [r0]", f"sub r0, r0, #{at[name]}") if name[0] == "d"
            else (f"{op} {name}, [r0, #{at[name]}]",))]

    def save(taken):
        return ["mcr p15, 0, r0, c13, c0, 2", *address("r0", STATE), *move("str"), "mrs r1, APSR",
                "str r1, [r0]", "mrc p15, 0, r1, c13, c0, 2", f"str r1, [r0, #{at['r0']}]",
                f"mov r1, #{taken}", f"str r1, [r0, #{at['taken']}]", *call(4, 1), "b _start"]

    start = [*call(3, 0), "cmp r0, #0", "bne 1f", "mov r7, #1", "svc 0", "1:", *address("r0", STATE),
             f"ldr r1, [r0, #{at['piece']}]", "movw r2, #:lower16:pieces", "movt r2, #:upper16:pieces",
             "ldr r1, [r2, r1, lsl #3]", "mov pc, r1"]
    load = ["ldr r1, [r0]", "msr APSR_nzcvqg, r1", *move("ldr"), f"ldr r0, [r0, #{at['r0']}]"]
    return [".syntax unified", ".arch armv7-a", ".fpu neon"], start, load, save, "b"


def _arm64(at, size):
    def call(number, fd):
        return [f"mov x0, #{fd}", f"mov x1, #{STATE}", f"mov x2, #{size & 0xffff}",
                f"movk x2, #{size >> 16}, lsl #16", f"mov x8, #{number}", "svc 0"]

    def move(op):
        return [f"{op} {name.replace('v', 'q')}, [x0, #{at[name]}]" for name in REGISTERS["arm64"][1:]
                if name != "sp"]

    def save(taken):
        return ["msr tpidr_el0, x0", f"mov x0, #{STATE}", *move("str"), "mrs x1, nzcv", "str x1, [x0]",
                "mrs x1, tpidr_el0", f"str x1, [x0, #{at['x0']}]", "mov x1, sp", f"str x1, [x0, #{at['sp']}]",
                f"mov x1, #{taken}", f"str x1, [x0, #{at['taken']}]", *call(64, 1), "b _start"]

    start = [*call(63, 0), "cbnz x0, 1f", "mov x8, #93", "svc 0", "1:", f"mov x0, #{STATE}",
             f"ldr x1, [x0, #{at['piece']}]", "adr x2, pieces", "ldr x1, [x2, x1, lsl #3]", "br x1"]
    load = ["ldr x1, [x0]", "msr nzcv, x1", f"ldr x1, [x0, #{at['sp']}]", "mov sp, x1", *move("ldr"),
            f"ldr x0, [x0, #{at['x0']}]"]
    return [".arch armv8-a+crypto"], start, load, save, "b"


def _x86_64(at, size):
    def call(number, fd):
        return [f"mov ${fd}, %edi", f"mov ${STATE}, %esi", f"mov ${size}, %edx", f"mov ${number}, %eax",
                "syscall"]

    def move(order):
        return [f"{'vmovdqu' if name[0] == 'y' else 'mov'} " +
                ", ".join([str(STATE + at[name]), "%" + name][::order]) for name in REGISTERS["x86_64"]]

    def save(taken):
        return [*move(-1), f"mov ${STATE + 8}, %rsp", "pushfq", f"movq ${taken}, {STATE + at['taken']}",
                *call(1, 1), "jmp _start"]

    start = [*call(0, 0), "test %eax, %eax", "jnz 1f", "mov $60, %eax", "syscall", "1:",
             f"mov {STATE + at['piece']}, %rax", "jmp *pieces(,%rax,8)"]
    return [], start, [f"mov ${STATE}, %rsp", "popfq", *move(1)], save, "jmp"


def run(arch, pieces, states, objects=(), thumb=False, natively=False):
    """Each state names its piece.  Returns the states afterwards, or None if the program fails."""
    at, size = _slots(arch), HEAD + len(states[0].memory)
    head, start, load, save, jump = globals()["_" + arch](at, size)
    if thumb:
        head, load, save = [*head, ".thumb"], _thumb(load), lambda taken, plain=save: _thumb(plain(taken))
    lines = [*head, ".text", ".globl _start", *[".thumb_func"] * thumb, "_start:", *start, "done:", *save(0),
             "far:", *save(1)]
    for i, piece in enumerate(pieces):
        lines += [f"piece{i}:", *load, *(line.replace("taken", "1f") for line in piece), f"{jump} done", "1:",
                  f"{jump} far"]
    lines += [".p2align 3", "pieces:", *(f".long piece{i}, 0" for i in range(len(pieces))),
              '.section .state, "aw", %nobits', f".zero {size}"]

    def packed(state):
        registers = bytearray(HEAD)
        for name, value in state.registers.items():
            registers[at[name]:at[name] + SLOT] = value.to_bytes(SLOT, "little")
        return bytes(registers) + state.memory

    host.install("qemu-user")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "main.s").write_text("\n".join([*lines, ""]))
        (folder / "in").write_bytes(b"".join(map(packed, states)))
        host.run(ARCHES[arch].cc(), "-static", "-nostdlib", f"-Wl,--section-start=.state={STATE:#x}",
                 "-Wl,--no-warn-execstack", "-o", "main", "main.s", *objects, cwd=folder)
        emulator = [] if natively else ARCHES[arch].emulator or ("qemu-x86_64", "-cpu", "max")
        with (folder / "in").open("rb") as given, (folder / "out").open("wb") as out:
            if subprocess.run(["prlimit", "--core=0", f"--cpu={2 + len(states) // 100}", *emulator, "./main"],
                              stdin=given, stdout=out, stderr=subprocess.DEVNULL, cwd=folder).returncode:
                return None
        return [State({name: int.from_bytes(registers[offset:offset + SLOT], "little")
                       for name, offset in at.items()}, memory)
                for registers,
                memory in struct.iter_unpack(f"{HEAD}s{size - HEAD}s", (folder / "out").read_bytes())]


def _thumb(lines):
    """Thumb-2 cannot add so much without "w"."""
    return [line.replace("add r0", "addw r0").replace("sub r0", "subw r0") for line in lines]
