# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The ARMv7 instructions that the back ends use, in the ARM and the Thumb-2 encoding."""
import re
from collections.abc import Callable
from functools import cache, partial

from proof import require
from proof.lanes import Lanes
from proof.listing import Instruction, Listing, immediate
from proof.machine import CALLER, CARRY, RESULT, STACK, STACK_SIZE, Machine
from proof.terms import Number, combine, multiply
from proof.values import Cells, Pointer, Value, Values, row, width_of

CORE = (*(f"r{i}" for i in range(10)), "sl", "fp", "ip", "lr")
GE = "greater-or-equal"  # as a mask of bytes


@cache
def _members(operand: str) -> tuple[str, ...]:
    """The registers of a list, or the halves of a quadword."""
    if match := re.fullmatch(r"\{d(\d+)-d(\d+)\}", operand):
        return tuple(f"d{i}" for i in range(int(match[1]), int(match[2]) + 1))
    if operand[0] == "q":
        return f"d{2 * int(operand[1:])}", f"d{2 * int(operand[1:]) + 1}"
    return tuple(operand.strip("{}").split(", "))


@cache
def _address(operand: str) -> tuple[str, int, int, bool]:
    """Base, offset, alignment, and whether the base is written back."""
    match = re.fullmatch(r"\[(\w+)(?:, #(-?\d+))?(?: :(\d+))?\](!?)", operand)
    require(match, "this address has no model")
    assert match
    return match[1], int(match[2] or 0), int(match[3] or 32) // 8, bool(match[4])


class Arm(Machine):
    WORD = 32
    REGISTERS = dict.fromkeys(CORE, 32) | {f"d{i}": 64 for i in range(32)}
    ARGUMENTS = CORE[:4]
    SAVED = dict.fromkeys(CORE[4:12], 32) | {f"d{i}": 64 for i in range(8, 16)}
    SP = "sp"
    STACK_ALIGNMENT = 8
    READS = {CARRY: r"adc|sbc|.*rrx"}
    WRITES = {CARRY: r"adds|subs|adcs|sbcs|rrxs|movs|cmp|bl |bx |pop .*pc"}

    def __init__(self, listing: Listing, values: Values) -> None:
        super().__init__(listing, values)
        self.lanes = Lanes(values)

    def enter(self) -> None:
        self.put("sp", [(32, Pointer(STACK, STACK_SIZE))])
        self.put("lr", [(32, Pointer(CALLER))])

    def model(self, instruction: Instruction) -> Callable[[], None] | None:
        name, _, kind = instruction.name.partition(".")
        operands = instruction.operands
        if name[0] == "v":
            if not (method := getattr(self, "neon_" + name, None)):
                return None
            return partial(method, kind, *operands)
        if kind:
            return None
        if name in ("add", "adds", "adc", "adcs", "sub", "subs", "sbc", "sbcs", "addw", "subw"):
            return partial(self.arithmetic, name.removesuffix("w"), *operands)
        if name in ("lsl", "lsr", "asr"):
            return lambda: self.set(operands[0], self.second(operands[1], f"{name} {operands[2]}"))
        method = getattr(self, "do_" + name, None)
        return partial(method, *operands) if method else None

    def value(self, register: str) -> Value:
        require(register in CORE or register == "sp", "this operand has no model")
        return self.values.join(self.get(register))

    def number(self, register: str) -> Number:
        return self.values.number(self.value(register))

    def set(self, register: str, value: Value) -> None:
        require(register in CORE or register == "sp", "this operand has no model")
        self.put(register, [(32, value)])

    def second(self, operand: str, shift: str = "") -> Value:
        if operand[0] == "#":
            return immediate(operand)
        if not shift:
            return self.value(operand)
        kind, bits = shift[:3], immediate(shift[4:])
        require(kind in ("lsl", "lsr", "asr"), "this shift has no model")
        if kind == "asr":
            return self.integers.shift_right(self.number(operand), 32, bits, True)
        return self.values.shift(self.value(operand), 32, bits if kind == "lsl" else -bits)

    def invert_carry(self) -> None:
        if CARRY in self.registers:
            self.put(CARRY, [(1, combine((1, 1), (-1, self.flag(CARRY))))])

    def arithmetic(self, name: str, out: str, *operands: str) -> None:
        """After a subtraction the carry flag is the opposite of a borrow."""
        first, *rest = operands if len(operands) > 1 else (out, *operands)
        sign = 1 if name[0] == "a" else -1
        carry = None
        if name[2] == "c":
            carry = self.flag(CARRY) if sign > 0 else combine((1, 1), (-1, self.flag(CARRY)))
        a, b = (0, 0) if sign < 0 and [first] == rest else (self.value(first), self.second(*rest))
        result = self.sum_with_flags(a, sign, b, 32, carry) if name[3:] else self.sum(a, sign, b, 32, carry)
        if name[3:] and sign < 0:
            self.invert_carry()
        if out:
            self.set(out, result)

    def do_cmp(self, *operands: str) -> None:
        self.arithmetic("subs", "", *operands)

    def do_rsb(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.sum(self.second(*b), -1, self.value(a), 32))

    def do_nop(self, *hint: str) -> None:
        pass

    def do_mov(self, out: str, *operand: str) -> None:
        self.set(out, self.second(*operand))

    do_movw = do_mov

    def do_movt(self, out: str, operand: str) -> None:
        self.set(out, self.values.join([*self.values.cut(self.get(out), 0, 16), (16, immediate(operand))]))

    def do_mvn(self, out: str, *operand: str) -> None:
        self.set(out, self.sum(-1, -1, self.second(*operand), 32))

    def do_and(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.values.both(self.value(a), self.second(*b), 32))

    def do_orr(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.values.either(self.value(a), self.second(*b), 32))

    def do_eor(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.values.differ(self.value(a), self.second(*b), 32))

    def do_rrxs(self, out: str, a: str) -> None:
        low, high = self.integers.split(self.integers.unsigned(self.number(a), 32), 1)
        self.set(out, combine((1, high), (1 << 31, self.flag(CARRY))))
        self.put(CARRY, [(1, low)])
        self.put(RESULT, self.get(out))

    def do_movs(self, out: str, a: str, shift: str = "") -> None:
        require(shift == "rrx", "this form has no model")
        self.do_rrxs(out, a)

    def do_ubfx(self, out: str, a: str, start: str, bits: str, signed: bool = False) -> None:
        self.set(out, self.integers.field(self.number(a), 32, immediate(start), immediate(bits), signed))

    def do_sbfx(self, out: str, a: str, start: str, bits: str) -> None:
        self.do_ubfx(out, a, start, bits, True)

    def do_clz(self, out: str, a: str) -> None:
        self.set(out, 32 - self.known(self.value(a), 32).bit_length())

    def do_mul(self, out: str, a: str, b: str) -> None:
        self.put(out, self.lanes.multiply(self.get(a), self.get(b), 32))

    def set_pair(self, low: str, high: str, total: Number, whole: Number) -> None:
        bottom, top = self.integers.split(total, 32)
        self.set(low, self.integers.both(whole, bottom, 32))
        self.set(high, top)

    def do_smull(self, low: str, high: str, a: str, b: str) -> None:
        product = self.word(self.lanes.multiply_long(self.get(a), self.get(b), 32))
        self.set_pair(low, high, product, product)

    def do_smlal(self, low: str, high: str, a: str, b: str) -> None:
        product = self.word(self.lanes.multiply_long(self.get(a), self.get(b), 32))
        bottom = self.number(low)
        total = combine((1, self.integers.unsigned(bottom, 32)), (1 << 32, self.number(high)), (1, product))
        self.set_pair(low, high, total, combine((1, bottom), (1, product)))

    def do_umaal(self, low: str, high: str, a: str, b: str) -> None:
        w, x, y, z = (self.integers.unsigned(self.number(register), 32) for register in (low, high, a, b))
        total = combine((1, w), (1, x), (1, multiply(y, z)))
        self.set_pair(low, high, total, total)

    def bytewise(self, out: str, a: str, b: str, signed: bool) -> None:
        """UADD8 or SSUB8, on constants."""
        x, y = ([self.known(self.value(register), 32) >> i & 255 for i in range(0, 32, 8)]
                for register in (a, b))
        exact = [(i ^ 128) - (j ^ 128) if signed else i + j for i, j in zip(x, y)]
        self.set(out, self.values.sample(row(8, exact)))
        self.put(GE,
                 [(32, self.values.sample(row(8, (-(byte >= (0 if signed else 256)) for byte in exact))))])

    def do_uadd8(self, out: str, a: str, b: str) -> None:
        self.bytewise(out, a, b, False)

    def do_ssub8(self, out: str, a: str, b: str) -> None:
        self.bytewise(out, a, b, True)

    def do_sel(self, out: str, a: str, b: str) -> None:
        self.put(out, self.values.insert(self.get(GE), self.get(b), self.get(a)))

    def move(self, loads: bool, registers: tuple[str, ...], at: Pointer, alignment: int = 4) -> None:
        """Each register keeps its own marks."""
        back: Cells = ()
        for register in registers:
            self.marks, size = 0, 8 if register[0] == "d" else 4
            if not loads:
                self.store(at, self.get(register), alignment)
            elif register == "pc":
                back = self.load(at, size)
            else:
                self.put(register, self.load(at, size, alignment))
            at, alignment = at + size, 4
        if back:
            self.go_back(back)
        self.marks = 0

    def single(self, loads: bool, registers: tuple[str, ...], address: str, step: str = "") -> None:
        base, offset, alignment, back = _address(address)
        at = self.pointer(self.value(base), offset)
        if back:
            self.set(base, at)
        self.move(loads, registers, at, alignment)
        if step:
            self.set(base, at + immediate(step))

    def do_ldr(self, register: str, *address: str) -> None:
        self.single(True, (register,), *address)

    def do_str(self, register: str, *address: str) -> None:
        self.single(False, (register,), *address)

    def do_ldrd(self, first: str, *rest: str) -> None:
        second, *address = (CORE[CORE.index(first) + 1], *rest) if rest[0][0] == "[" else rest
        self.single(True, (first, second), *address)

    def multiple(self, loads: bool, base: str, registers: str) -> None:
        members = _members(registers)
        at = self.pointer(self.value(base.rstrip("!")))
        self.move(loads, members, at)
        if base[-1] == "!":
            self.set(base[:-1], at + len(members) * (8 if members[0][0] == "d" else 4))

    def do_ldm(self, base: str, registers: str) -> None:
        self.multiple(True, base, registers)

    def do_stm(self, base: str, registers: str) -> None:
        self.multiple(False, base, registers)

    do_ldmia, do_stmia = do_ldm, do_stm

    def do_stmdb(self, base: str, registers: str) -> None:
        require(base == "sp!", "this address has no model")
        members = _members(registers)
        at = self.pointer(self.value("sp"), -len(members) * (8 if members[0][0] == "d" else 4))
        self.set("sp", at)
        self.move(False, members, at)

    def do_push(self, registers: str) -> None:
        self.do_stmdb("sp!", registers)

    def do_pop(self, registers: str) -> None:
        self.multiple(True, "sp!", registers)

    def do_bl(self) -> None:
        self.put("lr", self.return_address())
        self.branch(1)

    def do_bx(self, register: str) -> None:
        self.go_back(self.get(register))

    def do_bne(self) -> None:
        self.branch_unless_zero(self.get(RESULT))

    # NEON.  kind is the type after the dot.

    def vector(self, operand: str) -> Cells:
        require(re.fullmatch(r"[dq]\d+", operand), "this operand has no model")
        return [cell for register in _members(operand) for cell in self.get(register)]

    def assign(self, operand: str, cells: Cells) -> None:
        assert width_of(cells) == 64 * len(_members(operand))
        for i, register in enumerate(_members(operand)):
            self.put(register, self.values.cut(cells, 64 * i, 64))

    def repeated(self, operand: str, width: int, value: Value) -> Cells:
        return [(width, value)] * (64 * len(_members(operand)) // width)

    @staticmethod
    def size(kind: str, types: str) -> int:
        require(re.fullmatch(f"[{types}]?(8|16|32|64)", kind), "this type has no model")
        return int(kind.lstrip(types))

    def neon_vldr(self, kind: str, register: str, address: str) -> None:
        self.single(True, _members(register), address)

    def neon_vstr(self, kind: str, register: str, address: str) -> None:
        self.single(False, _members(register), address)

    def neon_vld1(self, kind: str, registers: str, address: str, loads: bool = True) -> None:
        base, _, alignment, back = _address(address)
        at = self.pointer(self.value(base))
        if registers.endswith("[]}"):
            require(kind == "32" and not back and "-" not in registers and "," not in registers,
                    "this form has no model")
            self.put(registers[1:-3], [*self.load(at, 4)] * 2)
            return
        self.move(loads, _members(registers), at, alignment)
        if back:
            self.set(base, at + 8 * len(_members(registers)))

    def neon_vst1(self, kind: str, registers: str, address: str) -> None:
        self.neon_vld1(kind, registers, address, False)

    def neon_vpush(self, kind: str, registers: str) -> None:
        self.do_push(registers)

    def neon_vpop(self, kind: str, registers: str) -> None:
        self.do_pop(registers)

    def neon_vmov(self, kind: str, out: str, value: str) -> None:
        self.assign(out, self.repeated(out, self.size(kind, "i"), immediate(value)))

    def neon_vdup(self, kind: str, out: str, register: str) -> None:
        require(kind == "32", "this type has no model")
        self.assign(out, self.repeated(out, 32, self.value(register)))

    def neon_vswp(self, kind: str, a: str, b: str) -> None:
        first, second = self.vector(a), self.vector(b)
        self.assign(a, second)
        self.assign(b, first)

    def neon_vtrn(self, kind: str, a: str, b: str) -> None:
        first, second = self.vector(a), self.vector(b)
        require(a != b, "its result is unpredictable")
        for odd, out in enumerate((a, b)):
            self.assign(out, self.lanes.transpose(first, second, self.size(kind, "i"), odd))

    def neon_vext(self, kind: str, out: str, a: str, b: str, skipped: str) -> None:
        require(kind == "8", "this type has no model")
        self.assign(out, self.lanes.extract(self.vector(a), self.vector(b), immediate(skipped)))

    def neon_vrev64(self, kind: str, out: str, a: str) -> None:
        self.assign(out, [cell for word in self.lanes.pieces(self.vector(a), 64)
                          for piece in self.lanes.pieces(word, self.size(kind, "i"))[::-1] for cell in piece])

    def neon_veor(self, kind: str, out: str, a: str, b: str) -> None:
        self.assign(out, self.values.bitwise(self.values.differ, self.vector(a), self.vector(b)))

    def neon_vand(self, kind: str, out: str, a: str, b: str) -> None:
        self.assign(out, self.values.bitwise(self.values.both, self.vector(a), self.vector(b)))

    def neon_vorr(self, kind: str, out: str, a: str, b: str) -> None:
        self.assign(out, self.vector(a) if a == b else
                    self.values.bitwise(self.values.either, self.vector(a), self.vector(b)))

    def neon_vbic(self, kind: str, out: str, a: str, b: str = "") -> None:
        if b:
            self.assign(out, self.values.bitwise(self.values.but, self.vector(a), self.vector(b)))
        else:
            mask = self.repeated(out, self.size(kind, "i"), immediate(a))
            self.assign(out, self.values.bitwise(self.values.but, self.vector(out), mask))

    def neon_vbit(self, kind: str, out: str, a: str, mask: str) -> None:
        self.assign(out, self.values.insert(self.vector(mask), self.vector(out), self.vector(a)))

    def neon_vceq(self, kind: str, out: str, a: str, zero: str) -> None:
        width = self.size(kind, "i")
        self.assign(out, self.lanes.equal(self.vector(a), self.repeated(out, width, immediate(zero)), width))

    def neon_vadd(self, kind: str, out: str, a: str, b: str, sign: int = 1) -> None:
        self.assign(out, self.lanes.add(self.vector(a), sign, self.vector(b), self.size(kind, "i")))

    def neon_vsub(self, kind: str, out: str, a: str, b: str) -> None:
        self.neon_vadd(kind, out, a, b, -1)

    def neon_vaddw(self, kind: str, out: str, a: str, b: str, sign: int = 1) -> None:
        width = self.size(kind, "s")
        self.assign(out,
                    self.lanes.add(self.vector(a), sign, self.lanes.widen(self.vector(b), width), 2 * width))

    def neon_vsubw(self, kind: str, out: str, a: str, b: str) -> None:
        self.neon_vaddw(kind, out, a, b, -1)

    def neon_vneg(self, kind: str, out: str, a: str) -> None:
        self.assign(out, self.lanes.negate(self.vector(a), self.size(kind, "s")))

    def neon_vmovl(self, kind: str, out: str, a: str) -> None:
        self.assign(out, self.lanes.widen(self.vector(a), self.size(kind, "s")))

    def neon_vmovn(self, kind: str, out: str, a: str) -> None:
        self.assign(out, self.lanes.narrow(self.vector(a), self.size(kind, "i")))

    def neon_vmul(self, kind: str, out: str, a: str, b: str) -> None:
        self.assign(out, self.lanes.multiply(self.vector(a), self.vector(b), self.size(kind, "i")))

    def neon_vmls(self, kind: str, out: str, a: str, b: str) -> None:
        width = self.size(kind, "i")
        product = self.lanes.multiply(self.vector(a), self.vector(b), width)
        self.assign(out, self.lanes.add(self.vector(out), -1, product, width))

    def neon_vqrdmulh(self, kind: str, out: str, a: str, b: str) -> None:
        self.assign(out, self.lanes.multiply_high(self.vector(a), self.vector(b), self.size(kind, "s")))

    def neon_vmull(self, kind: str, out: str, a: str, b: str) -> None:
        self.assign(out, self.lanes.carryless(self.vector(a), self.vector(b), 8) if kind == "p8" else
                    self.lanes.multiply_long(self.vector(a), self.vector(b), self.size(kind, "s")))

    def neon_vmlal(self, kind: str, out: str, a: str, b: str, sign: int = 1) -> None:
        width = self.size(kind, "s")
        product = self.lanes.multiply_long(self.vector(a), self.vector(b), width)
        self.assign(out, self.lanes.add(self.vector(out), sign, product, 2 * width))

    def neon_vmlsl(self, kind: str, out: str, a: str, b: str) -> None:
        self.neon_vmlal(kind, out, a, b, -1)

    def neon_vshl(self, kind: str, out: str, a: str, bits: str) -> None:
        self.assign(out, self.lanes.shift(self.vector(a), self.size(kind, "s"), immediate(bits)))

    def shifted(self, kind: str, a: str, bits: str, rounded: bool) -> Cells:
        if kind[0] == "u" and not rounded:
            return self.lanes.shift(self.vector(a), self.size(kind, "u"), -immediate(bits))
        return self.lanes.shift_signed(self.vector(a), self.size(kind, "s"), immediate(bits), rounded)

    def neon_vshr(self, kind: str, out: str, a: str, bits: str) -> None:
        self.assign(out, self.shifted(kind, a, bits, False))

    def neon_vrshr(self, kind: str, out: str, a: str, bits: str) -> None:
        self.assign(out, self.shifted(kind, a, bits, True))

    def neon_vsra(self, kind: str, out: str, a: str, bits: str, rounded: bool = False) -> None:
        self.assign(out, self.lanes.add(self.vector(out), 1, self.shifted(kind, a, bits, rounded),
                                        self.size(kind, "su")))

    def neon_vrsra(self, kind: str, out: str, a: str, bits: str) -> None:
        self.neon_vsra(kind, out, a, bits, True)

    def neon_vrshrn(self, kind: str, out: str, a: str, bits: str) -> None:
        self.assign(out,
                    self.lanes.shift_rounded_narrow(self.vector(a), self.size(kind, "i"), immediate(bits)))

    def neon_vsri(self, kind: str, out: str, a: str, bits: str) -> None:
        width, right = self.size(kind, "i"), immediate(bits)
        mask = self.repeated(out, width, (1 << width - right) - 1)
        shifted = self.lanes.shift(self.vector(a), width, -right)
        self.assign(out, self.values.insert(mask, self.vector(out), shifted))
