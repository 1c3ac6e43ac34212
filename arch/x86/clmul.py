# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""x86-64: binary curves on PCLMULQDQ, and two products at a time on VPCLMULQDQ."""
from gen import binary
from gen.backend import PARAMETERS, SCRATCH_SIZE, Backend
from gen.gf2m import Element, Field, Machine, Method
from gen.layers import Costs, Word
from gen.straight import Form, Place, Value

HEADER = "arch/x86/cpu.h"
PREAMBLE: list[str] = []

POINTERS = "%rdi", "%rsi", "%rdx", "%rcx"
NUMBERS = "%edi", "%esi", "%edx", "%ecx"


def _logic(name: str) -> Form:
    return Form(name + " {1}, {d}", 0.25, 2, tied=True, commutes=True, memory=True)


class Sse(Machine):
    COSTS = Costs(product=2, xor=1 / 3)  # Zen 5; an XOR often needs a copy
    WHOLE_WORDS = True
    REGISTERS = range(16)
    WINDOW = 32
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


def _vex(name: str, latency: int = 2, commutes: bool = False) -> Form:
    return Form(name + " {1}, {0}, {d}", 0.25, latency, commutes=commutes, memory=True)


class Pairs(Sse):
    """Each 128-bit lane of a register belongs to an element of its own."""
    COSTS = Costs(product=2, xor=0.45)  # with fewer products to wait for, an XOR's latency shows
    WIDTH = 32
    LOAD = Form("vmovdqa {0}, {d}", 0.25, 0)
    STORE = MOVE = LOAD
    XOR = _vex("vpxor", commutes=True)
    AND = _vex("vpand", commutes=True)
    SWAP = Form("vpshufd $0x4e, {0}, {d}", 0.25, 2)

    def __init__(self, field: Field, method: Method) -> None:
        super().__init__(field, method)
        self.room = SCRATCH_SIZE
        self.ending: list[str] = []

    def register(self, number: int) -> str:
        return f"%ymm{number}"

    def product(self, a: Word, b: Word) -> Value:
        return self.op(Form(f"vpclmulqdq $0x{b[1]}{a[1]}, {{1}}, {{0}}, {{d}}", 0.5, 5,
                            commutes=a[1] == b[1], memory=True), a[0], b[0])

    def word(self, number: int) -> Word:
        return self.constant(f"movabs ${number:#x}, %rax\nmov %rax, (%rdi)\nvpbroadcastq (%rdi), {{d}}"), 0

    def shift(self, value: Value, bits: int) -> Value:
        return self.op(Form(f"vps{'l' if bits > 0 else 'r'}lq ${abs(bits)}, {{0}}, {{d}}", 0.25, 2), value)

    def join(self, below: Value | None, above: Value | None) -> Value:
        if below and above:
            return self.op(_vex("vpalignr $8,"), above, below)
        only = below or above
        assert only
        return self.op(Form(f"vps{'r' if below else 'l'}ldq $8, {{0}}, {{d}}", 0.25, 2), only)

    def top_bit(self, arg: int) -> Value:
        bits = self.constant(f"mov {NUMBERS[arg]}, (%rdi)\nvpbroadcastd (%rdi), {{d}}")
        self.refill([bits], [self.op(_vex("vpaddd"), bits, bits)])
        return self.op(Form("vpsrad $31, {0}, {d}", 0.25, 2), bits)

    def function(self, code: list[str]) -> list[str]:
        return [*code, *self.ending, "vzeroupper", "RET"]

    def lookup(self) -> list[str]:
        point = range(self.field.registers)
        scan = ["vpcmpeqd %ymm11, %ymm15, %ymm13", "vpaddd %ymm14, %ymm15, %ymm15"]
        for i in point:
            scan += [f"vpand {32 * i}(%rsi), %ymm13, %ymm12", f"vpor %ymm12, %ymm{i}, %ymm{i}"]
        return self.function(["vmovd %ecx, %xmm15", "vpbroadcastd %xmm15, %ymm15",
                              "vpcmpeqd %ymm14, %ymm14, %ymm14",
                              *(f"vpxor %xmm{i}, %xmm{i}, %xmm{i}" for i in (*point, 11)),
                              *self.repeat([*scan, f"add ${2 * self.field.size}, %rsi"], count=2),
                              *(f"vmovdqu %ymm{i}, {32 * i}(%rdi)" for i in point)])

    def lanes(self, a: Element, lane_a: int, b: Element, lane_b: int) -> Element:
        """One lane of a, then one of b."""
        form = (_vex("vpblendd $0xf0,") if (lane_a, lane_b) == (0, 1)
                else _vex(f"vperm2i128 $0x{2 + lane_b}{lane_a},", 4))
        return [self.op(form, x, y) for x, y in zip(a, b)]

    def pack(self, first: Place, second: Place, returned: bool = False) -> Place:
        """Copy two elements to the top of the scratch memory on entry, and perhaps back."""
        self.room -= 2 * self.field.size
        for i in range(0, self.field.size, 16):
            low, high = (self.address(place.plus(i)) for place in (first, second))
            pair = self.address(Place(0, self.room + 2 * i))
            self.setup += [f"vmovdqa {low}, %xmm0", f"vinserti128 $1, {high}, %ymm0, %ymm0",
                           f"vmovdqa %ymm0, {pair}"]
            if returned:
                self.ending += [f"vmovdqa {pair}, %ymm0", f"vmovdqa %xmm0, {low}",
                                f"vextracti128 $1, %ymm0, {high}"]
        return Place(0, self.room)

    def times(self, a: Element, b: Element) -> Element:
        return self.reduce(self.square(a) if a is b else self.multiply(a, b))


def _paired_ladder(m: Pairs) -> list[str]:
    """binary.LADDERS in three products and two squarings, of which three lie on the longest path."""
    at = binary.LADDERS[False].places(m.field)
    p_at, q_at = m.pack(at["x0"], at["z0"], returned=True), m.pack(at["z1"], at["x1"], returned=True)
    p, q, fixed = m.load(p_at), m.load(q_at), m.load(m.pack(at["x"], at["root_b"]))

    tu = m.times(p, q)
    xz = m.select(m.top_bit(2), p, m.lanes(q, 1, q, 0))
    wv = m.times(m.lanes(xz, 0, fixed, 1), m.lanes(xz, 1, xz, 1))
    ut = m.lanes(tu, 1, tu, 0)
    sv = m.add(m.lanes(tu, 0, wv, 1), m.lanes(tu, 1, xz, 0))
    zv = m.times(sv, sv)
    terms = m.times(m.lanes(fixed, 0, ut, 1), m.lanes(zv, 0, tu, 1))
    vw = m.lanes(zv, 1, wv, 0)
    m.store(p_at, m.times(vw, vw))
    m.store(q_at, m.lanes(zv, 0, m.add(terms, m.lanes(terms, 1, terms, 0)), 1))
    return binary.finish(m, m.repeat(m.block(m.room), count=3))


SINGLE = binary.Family("pclmul", "EC_CPU_PCLMUL", Sse, inline_points=5, inline_ladder=5)


class Paired(binary.Family):
    """What it has no pairs for, it leaves to the single back end."""

    def backend(self, field: Field, method: Method) -> Backend:
        b, single = self.empty(field, method), SINGLE.backend(field, method)
        b.routines = {"ladder": lambda: _paired_ladder(Pairs(field, method)),
                      "lookup": lambda: Pairs(field, method).lookup()}
        for what in "mul", "sqr", "dbl", "madd", "scale":
            names = (parameter.split()[-1].lstrip("*") for parameter in PARAMETERS[what])
            b.c_data += f"static void {single.symbol(what)}_op({', '.join(PARAMETERS[what])});\n"
            b.c_bodies[what] = f"{single.symbol(what)}_op({', '.join(names)});"
        return b


FAMILIES = [Paired("vpclmul", "EC_CPU_PCLMUL | EC_CPU_AVX2 | EC_CPU_VPCLMUL", Pairs), SINGLE]


def backends(primes: object) -> list[Backend]:
    return [backend for family in FAMILIES for backend in family.backends()]
