# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""x86-64: binary curves on PCLMULQDQ."""
from gen import binary
from gen.backend import Backend
from gen.gf2m import FIELDS, Machine
from gen.layers import Costs, Word
from gen.straight import Form, Place, Value

HEADER = "arch/x86/cpu.h"
PREAMBLE: list[str] = []

POINTERS = "%rdi", "%rsi", "%rdx", "%rcx"
NUMBERS = "%edi", "%esi", "%edx", "%ecx"


def _logic(name: str) -> Form:
    return Form(name + " {1}, {d}", 0.25, 2, tied=True, commutes=True, memory=True)


class Sse(Machine):
    COSTS = Costs(product=2, xor=0.25)
    REGISTERS = range(16)
    WINDOW = 1
    LOAD = Form("movdqa {0}, {d}", 0.25, 0)
    STORE = MOVE = LOAD
    XOR = _logic("pxor")
    AND = _logic("pand")
    SWAP = Form("pshufd $0x4e, {0}, {d}", 0.25, 2)

    def register(self, number: int) -> str:
        return f"%xmm{number}"

    def address(self, place: Place) -> str:
        return f"{place.offset}({POINTERS[place.arg]})"

    def product(self, a: Word, b: Word) -> Value:
        return self.op(Form(f"pclmulqdq $0x{b[1]}{a[1]}, {{1}}, {{d}}", 0.5, 5, tied=True,
                            commutes=a[1] == b[1], memory=True), a[0], b[0])

    def word(self, number: int) -> Word:
        return self.constant(f"movabs ${number:#x}, %rax\nmovq %rax, {{d}}"), 0

    def shift(self, value: Value, bits: int) -> Value:
        return self.op(Form(f"ps{'l' if bits > 0 else 'r'}lq ${abs(bits)}, {{d}}", 0.25, 2, tied=True), value)

    def join(self, below: Value | None, above: Value | None) -> Value:
        if below and above:
            return self.op(Form("palignr $8, {1}, {d}", 0.25, 2, tied=True, memory=True), above, below)
        only = below or above
        assert only
        return self.op(Form(f"ps{'r' if below else 'l'}ldq $8, {{d}}", 0.25, 2, tied=True), only)

    def top_bit(self, arg: int) -> Value:
        return self.op(Form(f"movd {NUMBERS[arg]}, {{d}}\npshufd $0, {{d}}, {{d}}\npsrad $31, {{d}}"))

    def repeat(self, body: list[str], count: int, bits: int | None = None) -> list[str]:
        shift = [f"shl {NUMBERS[bits]}"] if bits else []
        return ["1:", *body, *shift, f"dec {NUMBERS[count]}", "jnz 1b"]

    def function(self, code: list[str]) -> list[str]:
        return [*code, "RET"]

    def lookup(self) -> list[str]:
        point = range(2 * self.field.registers)
        # %xmm15 counts down from the index, and is zero at the entry that is wanted.
        scan = ["pxor %xmm13, %xmm13", "pcmpeqd %xmm15, %xmm13", "paddd %xmm14, %xmm15"]
        for i in point:
            scan += [f"movdqa {16 * i}(%rsi), %xmm12", "pand %xmm13, %xmm12", f"por %xmm12, %xmm{i}"]
        return self.function(["movd %ecx, %xmm15", "pshufd $0, %xmm15, %xmm15", "pcmpeqd %xmm14, %xmm14",
                              *(f"pxor %xmm{i}, %xmm{i}" for i in point),
                              *self.repeat([*scan, f"add ${2 * self.field.size}, %rsi"], count=2),
                              *(f"movdqa %xmm{i}, {16 * i}(%rdi)" for i in point)])


MACHINES = {"pclmul": Sse}


def backends() -> list[Backend]:
    return binary.family("pclmul", "EC_CPU_PCLMUL", Sse, FIELDS, inline_points=5, inline_ladder=9)
