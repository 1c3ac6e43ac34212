# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The x86-64 instructions that the back ends use, in AT&T's order.  A flag with no model becomes unknown."""
import re
from collections.abc import Callable
from functools import cache, partial

from proof import Unproved, require
from proof.lanes import Lanes
from proof.listing import Instruction, Listing, immediate
from proof.machine import CALLER, CARRY, FLAGS, OVERFLOW, RESULT, STACK, STACK_SIZE, Machine, Region
from proof.terms import Number, combine, multiply
from proof.values import Cells, Pointer, Value, Values, row, width_of

GENERAL = ("rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", *(f"r{i}" for i in range(8, 16)))
_SETS_FLAGS = r"(add|sub|adc|sbb|xor|and|test|cmp|neg|imul|sh[lr]d?|btr?)[lq]? |call|ret"


@cache
def _register(operand: str) -> tuple[str, int]:
    """Its whole register, and the bits of it that are meant."""
    name = operand.removeprefix("%")
    if match := re.fullmatch(r"([xy])mm(\d+)", name):
        return f"ymm{match[2]}", 128 if match[1] == "x" else 256
    for whole in *GENERAL, "rsp":
        if name in (whole, whole + "d" if whole[1].isdigit() else "e" + whole[1:]):
            return whole, 64 if name == whole else 32
    raise Unproved("this operand has no model")


class X86(Machine):
    WORD = 64
    REGISTERS = dict.fromkeys(GENERAL, 64) | {f"ymm{i}": 256 for i in range(16)}
    ARGUMENTS = "rdi", "rsi", "rdx", "rcx", "r8", "r9"
    SAVED = dict.fromkeys(("rbx", "rbp", "r12", "r13", "r14", "r15"), 64)
    SP = "rsp"
    STACK_ALIGNMENT = 8
    READS = {CARRY: r"adc|sbb|cmovb|cmc", OVERFLOW: r"adox"}
    WRITES = {CARRY: _SETS_FLAGS + "|adcx|clc", OVERFLOW: _SETS_FLAGS + "|adox|dec"}

    def __init__(self, listing: Listing, values: Values) -> None:
        super().__init__(listing, values)
        self.lanes = Lanes(values)
        self.width = 0  # of the instruction's operands
        self.vex = False
        self.at = Pointer(STACK)  # its operand in memory

    def enter(self) -> None:
        self.regions[STACK] = Region(STACK_SIZE, [range(STACK_SIZE - 8)], self.STACK_ALIGNMENT)
        self.put("rsp", [(64, Pointer(STACK, STACK_SIZE - 8))])
        self.fill(self.regions[STACK], STACK_SIZE - 8, [(64, Pointer(CALLER))], 0)

    def model(self, instruction: Instruction) -> Callable[[], None] | None:
        name, operands = instruction.name, instruction.operands
        name = "ret" if instruction.leaves and name == "jmp" else name
        registers = [operand for operand in operands if operand[0] == "%"]
        self.width = _register(registers[-1])[1] if registers else {"l": 32, "q": 64}.get(name[-1], 0)
        if not registers and operands and self.width:
            name = name[:-1]
        self.vex = name[0] == "v"
        method: Callable[..., None]
        if match := re.fullmatch(r"v?pclmul([hl])q([hl])qdq", name):
            method = partial(self.carryless, 64 * (match[1] == "h"), 64 * (match[2] == "h"))
        elif hasattr(self, name := "do_" + name.removeprefix("v")):
            method = getattr(self, name)
        else:
            return None

        def action() -> None:
            for operand in operands:
                if operand[0] not in "%$":
                    if not (match := re.fullmatch(r"(-?0x\w+)?\(%(\w+)\)", operand)):
                        raise Unproved("this address has no model")
                    base, offset = self.values.join(self.get(match[2])), int(match[1] or "0", 16)
                    if name == "do_lea":
                        return self.set(operands[1], self.sum(base, 1, offset, self.width))
                    self.at = self.pointer(base, offset)
            method(*operands)

        return action

    def cells(self, operand: str, width: int = 0, aligned: bool = False) -> Cells:
        """SSE wants its operands in memory aligned."""
        width = width or self.width
        if operand[0] == "$":
            return [(width, immediate(operand))]
        if operand[0] == "%":
            return self.values.cut(self.get(_register(operand)[0]), 0, width)
        return self.load(self.at, width // 8, width // 8 if aligned or width == 128 and not self.vex else 4)

    def assign(self, operand: str, cells: Cells, aligned: bool = False) -> None:
        """The rest of the register becomes zero, but for SSE."""
        if operand[0] != "%":
            self.store(self.at, cells, width_of(cells) // 8 if aligned else 4)
            return
        name, width = _register(operand)
        assert width_of(cells) == width
        if width == 128 and not self.vex:
            # No back end mixes SSE with wider registers, so what is kept counts as anything.
            cells = [*cells, *row(64, (self.values.anything(64) for _ in range(2)))]
        elif width in (32, 128):
            cells = [*cells, *row(min(width, 64), [0] * -(-width // 64))]
        self.put(name, cells)

    def value(self, operand: str) -> Value:
        return self.values.join(self.cells(operand))

    def number(self, operand: str) -> Number:
        return self.word(self.cells(operand))

    def set(self, operand: str, value: Value) -> None:
        self.assign(operand, [(self.width, value)])

    def do_mov(self, source: str, out: str) -> None:
        self.assign(out, self.cells(source))

    do_movabs = do_mov

    def do_lea(self, source: str, out: str) -> None:
        raise Unproved("this address has no model")

    def do_endbr64(self) -> None:
        pass

    def arithmetic(self, source: str, out: str, sign: int, carries: bool = False) -> Value:
        carry = self.flag(CARRY) if carries else None
        a, b = (0, 0) if sign < 0 and source == out else (self.value(out), self.value(source))
        return self.sum_with_flags(a, sign, b, self.width, carry)

    def do_add(self, source: str, out: str) -> None:
        self.set(out, self.arithmetic(source, out, 1))

    def do_adc(self, source: str, out: str) -> None:
        self.set(out, self.arithmetic(source, out, 1, True))

    def do_sub(self, source: str, out: str) -> None:
        self.set(out, self.arithmetic(source, out, -1))

    def do_sbb(self, source: str, out: str) -> None:
        self.set(out, self.arithmetic(source, out, -1, True))

    def do_cmp(self, source: str, out: str) -> None:
        self.arithmetic(source, out, -1)

    def do_neg(self, out: str) -> None:
        self.set(out, self.sum_with_flags(0, -1, self.value(out), self.width))

    def do_dec(self, out: str) -> None:
        result = self.sum(self.value(out), -1, 1, self.width)
        self.set(out, result)
        self.put(RESULT, [(self.width, result)])
        self.forget(OVERFLOW)

    def do_adcx(self, source: str, out: str, flag: str = CARRY) -> None:
        self.set(out, self.sum(self.value(out), 1, self.value(source), self.width, self.flag(flag), flag))

    def do_adox(self, source: str, out: str) -> None:
        self.do_adcx(source, out, OVERFLOW)

    def do_clc(self) -> None:
        self.put(CARRY, [(1, 0)])

    def do_cmc(self) -> None:
        self.put(CARRY, [(1, combine((1, 1), (-1, self.flag(CARRY))))])

    def logical(self, result: Value) -> Value:
        self.put(RESULT, [(self.width, result)])
        for flag in CARRY, OVERFLOW:
            self.put(flag, [(1, 0)])
        self.chains.clear()
        return result

    def do_xor(self, source: str, out: str) -> None:
        self.set(out, self.logical(0 if source == out else
                                   self.values.differ(self.value(out), self.value(source), self.width)))

    def do_and(self, source: str, out: str) -> None:
        self.set(out, self.logical(self.values.both(self.value(out), self.value(source), self.width)))

    def do_test(self, source: str, out: str) -> None:
        value = self.value(out)
        self.logical(value if source == out else self.values.both(value, self.value(source), self.width))

    def do_bt(self, bit: str, out: str) -> None:
        self.forget(*FLAGS)
        self.put(CARRY, [(1, self.integers.field(self.number(out), self.width, immediate(bit), 1, False))])

    def do_btr(self, bit: str, out: str) -> None:
        require(immediate(bit) == self.width - 1, "this form has no model")
        self.do_bt(bit, out)
        self.set(out, self.integers.field(self.number(out), self.width, 0, self.width - 1, False))

    def shifted(self, out: str, result: Value) -> None:
        self.set(out, result)
        self.forget(*FLAGS)

    def do_shl(self, *operands: str, sign: int = 1) -> None:
        bits = immediate(operands[0]) % self.width if operands[1:] else 1
        self.shifted(operands[-1], self.values.shift(self.value(operands[-1]), self.width, sign * bits))

    def do_shr(self, *operands: str) -> None:
        self.do_shl(*operands, sign=-1)

    def do_shld(self, bits: str, source: str, out: str) -> None:
        self.shifted(out, self.values.funnel(self.value(out), self.value(source), self.width,
                                             self.width - immediate(bits) % self.width))

    def do_shrd(self, bits: str, source: str, out: str) -> None:
        self.shifted(out, self.values.funnel(self.value(source), self.value(out), self.width,
                                             immediate(bits) % self.width))

    def product(self, a: str, b: str) -> Number:
        return multiply(*(self.integers.unsigned(self.number(factor), self.width) for factor in (a, b)))

    def do_imul(self, *operands: str) -> None:
        require(operands[1:], "this form has no model")
        self.shifted(operands[-1], self.product(*operands[:2]))

    def do_mulx(self, source: str, low: str, high: str) -> None:
        for out, half in zip((low, high), self.integers.split(self.product(source, "%rdx"), self.width)):
            self.set(out, half)

    def do_cmovb(self, source: str, out: str) -> None:
        self.assign(out, self.select(self.flag(CARRY), self.cells(out), self.cells(source)))

    def do_cmove(self, source: str, out: str) -> None:
        self.assign(out, self.select(self.is_nonzero(self.get(RESULT)), self.cells(source), self.cells(out)))

    def do_cmovs(self, source: str, out: str) -> None:
        self.assign(out, self.select(self.is_negative(), self.cells(out), self.cells(source)))

    def push(self, cells: Callable[[], Cells]) -> None:
        at = self.pointer(self.values.join(self.get("rsp")), -8)
        self.put("rsp", [(64, at)])
        self.store(at, cells())

    def pop(self) -> Cells:
        at = self.pointer(self.values.join(self.get("rsp")))
        cells = self.load(at, 8)
        marks, self.marks = self.marks, 0
        self.put("rsp", [(64, at + 8)])
        self.marks = marks
        return cells

    def do_push(self, register: str) -> None:
        require(register[0] == "%" and register != "%rsp", "this operand has no model")
        self.push(lambda: self.cells(register))

    def do_pop(self, register: str) -> None:
        require(register[0] == "%", "this operand has no model")
        self.assign(register, self.pop())

    def do_call(self) -> None:
        self.push(self.return_address)
        self.branch(1)

    def do_ret(self) -> None:
        self.go_back(self.pop())

    def do_jmp(self) -> None:
        self.branch(1)

    def do_jne(self) -> None:
        self.branch_unless_zero(self.get(RESULT))

    def do_je(self) -> None:
        self.branch(1 - self.known(self.is_nonzero(self.get(RESULT)), 1))

    def do_jg(self) -> None:
        self.branch(self.known(self.is_nonzero(self.get(RESULT)), 1) & ~self.is_less())

    def do_jrcxz(self) -> None:
        self.branch(1 - self.known(self.is_nonzero(self.get("rcx")), 1))

    # SSE, whose last operand is also a source, and AVX, which has one more.

    def do_movdqa(self, source: str, out: str) -> None:
        self.assign(out, self.cells(source, aligned=True), True)

    def do_movdqu(self, source: str, out: str) -> None:
        require(self.vex, "this form has no model")
        self.do_mov(source, out)

    def do_movd(self, source: str, out: str, width: int = 32) -> None:
        require(source[1] in "er" and self.width == 128, "this form has no model")
        self.assign(out, [*self.cells(source, width), *row(32, [0] * (4 - width // 32))])

    def do_movq(self, source: str, out: str) -> None:
        self.do_movd(source, out, 64)

    def do_pbroadcastd(self, source: str, out: str, width: int = 32) -> None:
        self.assign(out, [*self.cells(source, width)] * (self.width // width))

    def do_pbroadcastq(self, source: str, out: str) -> None:
        self.do_pbroadcastd(source, out, 64)

    def do_zeroupper(self) -> None:
        for i in range(16):
            self.marks = 0
            self.put(f"ymm{i}", [*self.values.cut(self.registers[f"ymm{i}"][0], 0, 128), (64, 0), (64, 0)])

    def two(self, operands: tuple[str, ...]) -> tuple[Cells, Cells]:
        """In Intel's order."""
        return self.cells(operands[1]), self.cells(operands[0])

    def zeros(self) -> Cells:
        return row(64, [0] * (self.width // 64))

    def halves(self, cells: Cells) -> list[Cells]:
        return self.lanes.pieces(cells, 128)

    def gather(self, out: str, parts: list[Cells]) -> None:
        self.assign(out, [cell for part in parts for cell in part])

    def do_pxor(self, *operands: str) -> None:
        self.assign(operands[-1], self.zeros() if operands[0] == operands[1] else
                    self.values.bitwise(self.values.differ, *self.two(operands)))

    def do_pand(self, *operands: str) -> None:
        self.assign(operands[-1], self.values.bitwise(self.values.both, *self.two(operands)))

    def do_por(self, *operands: str) -> None:
        self.assign(operands[-1], self.values.bitwise(self.values.either, *self.two(operands)))

    def do_paddd(self, *operands: str) -> None:
        a, b = self.two(operands)
        self.assign(operands[-1], self.lanes.add(a, 1, b, 32))

    def do_pcmpeqd(self, *operands: str) -> None:
        self.assign(operands[-1], row(32, [-1] * (self.width // 32)) if operands[0] == operands[1] else
                    self.lanes.equal(*self.two(operands), 32))

    def do_psllq(self, bits: str, *operands: str, sign: int = 1) -> None:
        left = sign * min(immediate(bits), 64)
        self.assign(operands[-1], self.lanes.shift(self.cells(operands[0]), 64, left))

    def do_psrlq(self, bits: str, *operands: str) -> None:
        self.do_psllq(bits, *operands, sign=-1)

    def do_psrad(self, bits: str, *operands: str) -> None:
        right = min(immediate(bits), 31)
        self.assign(operands[-1], self.lanes.shift_signed(self.cells(operands[0]), 32, right))

    def align(self, out: str, high: Cells, low: Cells, skipped: int) -> None:
        require(0 <= skipped <= 16, "this form has no model")
        self.gather(out,
                    [self.lanes.extract(a, b, skipped) for a, b in zip(self.halves(low), self.halves(high))])

    def do_palignr(self, skipped: str, *operands: str) -> None:
        self.align(operands[-1], *self.two(operands), immediate(skipped))

    def do_pslldq(self, count: str, *operands: str) -> None:
        self.align(operands[-1], self.cells(operands[0]), self.zeros(), 16 - immediate(count))

    def do_psrldq(self, count: str, *operands: str) -> None:
        self.align(operands[-1], self.zeros(), self.cells(operands[0]), immediate(count))

    def do_pshufd(self, order: str, source: str, out: str) -> None:
        picks = [immediate(order) >> i & 3 for i in range(0, 8, 2)]
        if picks == [2, 3, 0, 1]:
            self.align(out, self.cells(source), self.cells(source), 8)
        else:
            self.gather(out, [self.values.cut(half, 32 * i, 32) for half in self.halves(self.cells(source))
                              for i in picks])

    def do_pblendd(self, chosen: str, *operands: str) -> None:
        mask = row(32, (-(immediate(chosen) >> i & 1) for i in range(self.width // 32)))
        self.assign(operands[-1], self.values.insert(mask, *self.two(operands)))

    def do_perm2i128(self, order: str, *operands: str) -> None:
        require(not immediate(order) & 0xcc, "this form has no model")
        sources = [half for cells in self.two(operands) for half in self.halves(cells)]
        self.gather(operands[-1], [sources[immediate(order) >> i & 3] for i in (0, 4)])

    def do_inserti128(self, half: str, source: str, rest: str, out: str) -> None:
        halves = self.halves(self.cells(rest))
        halves[immediate(half) & 1] = self.cells(source, 128)
        self.gather(out, halves)

    def do_extracti128(self, half: str, source: str, out: str) -> None:
        self.assign(out, self.halves(self.cells(source, 256))[immediate(half) & 1])

    def carryless(self, first: int, second: int, *operands: str) -> None:
        (a, b), cut = self.two(operands), self.values.cut
        self.gather(operands[-1], [self.lanes.carryless(cut(x, first, 64), cut(y, second, 64), 64)
                                   for x, y in zip(self.halves(a), self.halves(b))])
