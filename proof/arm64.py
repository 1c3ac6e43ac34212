# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The A64 instructions that the back ends use."""
import re
from collections.abc import Callable
from functools import cache, partial

from proof import Unproved, require
from proof.lanes import Lanes
from proof.listing import Instruction, Listing, immediate
from proof.machine import CALLER, CARRY, OVERFLOW, RESULT, STACK, STACK_SIZE, Machine
from proof.terms import Number, combine, multiply
from proof.values import Cells, Pointer, Value, Values, row, width_of

_WIDTHS = {"w": 32, "x": 64, "b": 8, "h": 16, "s": 32, "d": 64, "q": 128}


@cache
def _register(operand: str) -> tuple[str, int, int]:
    """Its whole register, the bits of it that are meant, and those of a lane."""
    if operand == "sp":
        return operand, 64, 64
    if match := re.fullmatch(r"v(\d+)\.(\d+)([bhsdq])", operand):
        return f"v{match[1]}", int(match[2]) * _WIDTHS[match[3]], _WIDTHS[match[3]]
    if match := re.fullmatch(r"([wxdq])(\d+|zr)", operand):
        return ("x" if match[1] in "wx" else "v") + match[2], _WIDTHS[match[1]], _WIDTHS[match[1]]
    raise Unproved("this operand has no model")


def _lsl(shift: str) -> int:
    require(shift[:4] in ("", "lsl "), "this shift has no model")
    return immediate(shift[4:]) if shift else 0


def _width(operand: str) -> int:
    return _register(operand)[1]


def _lane(operand: str) -> int:
    return _register(operand)[2]


class Arm64(Machine):
    WORD = 64
    REGISTERS = {f"x{i}": 64 for i in range(31)} | {f"v{i}": 128 for i in range(32)}
    ARGUMENTS = tuple(f"x{i}" for i in range(8))
    SAVED = {f"x{i}": 64 for i in range(18, 30)} | {f"v{i}": 64 for i in range(8, 16)}
    SP = "sp"
    STACK_ALIGNMENT = 16
    READS = {CARRY: r"adc|sbc|cs.*, c[cs]$"}
    WRITES = {CARRY: r"adds|subs|adcs|sbcs|cmp|tst|bl |ret"}

    def __init__(self, listing: Listing, values: Values) -> None:
        super().__init__(listing, values)
        self.lanes = Lanes(values)

    def enter(self) -> None:
        self.put("sp", [(64, Pointer(STACK, STACK_SIZE))])
        self.put("x30", [(64, Pointer(CALLER))])

    def model(self, instruction: Instruction) -> Callable[[], None] | None:
        name, operands = instruction.name, instruction.operands
        if operands and operands[0][0] == "v":
            if name[-1] == "2" and name != "trn2":
                return self.upper(name[:-1], *operands)
            method = getattr(self, "neon_" + name, None)
        elif name in ("add", "adds", "adc", "adcs", "sub", "subs", "sbc", "sbcs"):
            return partial(self.arithmetic, name, *operands)
        elif name in ("lsl", "lsr", "asr", "ror"):
            out, a, bits = operands
            return lambda: self.set(out, self.second(out, a, f"{name} {bits}"))
        else:
            method = getattr(self, "do_" + name.replace(".", "_"), None)
        return partial(method, *operands) if method else None

    def cells(self, operand: str) -> Cells:
        name, width, _ = _register(operand)
        return [(width, 0)] if name == "xzr" else self.values.cut(self.get(name), 0, width)

    def assign(self, operand: str, cells: Cells) -> None:
        """The rest of the register becomes zero."""
        name, width, _ = _register(operand)
        assert width_of(cells) == width
        require(name != "x18", "it changes x18")
        if name != "xzr":
            rest = (128 if name[0] == "v" else 64) - width
            self.put(name, [*cells, (rest, 0)] if rest else cells)

    def value(self, operand: str) -> Value:
        return self.values.join(self.cells(operand))

    def number(self, operand: str) -> Number:
        return self.word(self.cells(operand))

    def set(self, operand: str, value: Value) -> None:
        self.assign(operand, [(_width(operand), value)])

    def second(self, like: str, operand: str, shift: str = "") -> Value:
        if operand[0] == "#":
            return immediate(operand) << _lsl(shift)
        if not shift:
            require(_width(operand) == _width(like), "this operand has no model")
            return self.value(operand)
        if shift == "sxtw":
            return self.integers.signed(self.number(operand), 32)
        kind, bits, width, value = shift[:3], immediate(shift[4:]), _width(like), self.value(operand)
        require(kind in ("lsl", "lsr", "asr", "ror") and shift[3] == " ", "this shift has no model")
        if kind == "asr":
            return self.integers.shift_right(self.values.number(value), width, bits, True)
        if kind == "ror":
            return self.values.funnel(value, value, width, bits)
        return self.values.shift(value, width, bits if kind == "lsl" else -bits)

    def arithmetic(self, name: str, out: str, first: str, *rest: str) -> None:
        """After a subtraction the carry flag is the opposite of a borrow."""
        sign = 1 if name[0] == "a" else -1
        carry = self.holds("cs" if sign > 0 else "cc") if name[2] == "c" else None
        a, b = self.value(first), self.second(out, *rest)
        self.set(out, self.sum_with_flags(a, sign, b, _width(out), carry) if name[3:] else
                 self.sum(a, sign, b, _width(out), carry))
        if name[3:] and sign < 0 and CARRY in self.registers:
            self.put(CARRY, [(1, self.holds("cc"))])

    def holds(self, condition: str) -> Number:
        tests: dict[str, Callable[[], Number]] = {
            "cs": lambda: self.flag(CARRY), "ne": lambda: self.is_nonzero(self.get(RESULT)),
            "mi": self.is_negative, "lt": self.is_less}
        if condition in tests:
            return tests[condition]()
        opposites = {"cc": "cs", "eq": "ne", "ge": "lt"}
        require(condition in opposites, "this condition has no model")
        return combine((1, 1), (-1, tests[opposites[condition]]()))

    def do_nop(self) -> None:
        pass

    def do_bti(self, kind: str) -> None:
        pass

    def do_cmp(self, a: str, *b: str) -> None:
        self.arithmetic("subs", a[0] + "zr", a, *b)

    def do_neg(self, out: str, *a: str) -> None:
        self.arithmetic("sub", out, out[0] + "zr", *a)

    def do_tst(self, a: str, *b: str) -> None:
        self.put(RESULT, [(_width(a), self.values.both(self.value(a), self.second(a, *b), _width(a)))])
        for flag in CARRY, OVERFLOW:
            self.put(flag, [(1, 0)])

    def do_mov(self, out: str, a: str) -> None:
        self.assign(out, [(_width(out), immediate(a))] if a[0] == "#" else self.cells(a))

    def do_movk(self, out: str, part: str, shift: str = "") -> None:
        old = self.known(self.value(out), _width(out))
        self.set(out, old & ~(0xffff << _lsl(shift)) | immediate(part) << _lsl(shift))

    def do_movi(self, out: str, value: str) -> None:
        self.set(out, immediate(value))

    def do_and(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.values.both(self.value(a), self.second(out, *b), _width(out)))

    def do_bic(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.values.but(self.value(a), self.second(out, *b), _width(out)))

    def do_eor(self, out: str, a: str, *b: str) -> None:
        self.set(out, self.values.differ(self.value(a), self.second(out, *b), _width(out)))

    def do_extr(self, out: str, high: str, low: str, bits: str) -> None:
        self.set(out, self.values.funnel(self.value(high), self.value(low), _width(out), immediate(bits)))

    def do_sxtw(self, out: str, a: str) -> None:
        self.set(out, self.second(out, a, "sxtw"))

    def do_ubfx(self, out: str, a: str, start: str, bits: str, signed: bool = False) -> None:
        self.set(out,
                 self.integers.field(self.number(a), _width(a), immediate(start), immediate(bits), signed))

    def do_sbfx(self, out: str, a: str, start: str, bits: str) -> None:
        self.do_ubfx(out, a, start, bits, True)

    def do_csel(self, out: str, a: str, b: str, condition: str) -> None:
        self.assign(out, self.select(self.holds(condition), self.cells(b), self.cells(a)))

    def do_cset(self, out: str, condition: str) -> None:
        self.set(out, self.holds(condition))

    def do_csetm(self, out: str, condition: str) -> None:
        self.set(out, multiply(self.holds(condition), -1))

    def product(self, a: str, b: str) -> Number:
        return multiply(*(self.integers.unsigned(self.number(factor), 64) for factor in (a, b)))

    def do_mul(self, out: str, a: str, b: str) -> None:
        self.assign(out, [(64, self.product(a, b))] if out[0] == "x" else
                    self.lanes.multiply(self.cells(a), self.cells(b), 32))

    def do_umulh(self, out: str, a: str, b: str) -> None:
        self.set(out, self.integers.split(self.product(a, b), 64)[1])

    def do_smaddl(self, out: str, a: str, b: str, total: str, sign: int = 1) -> None:
        product = self.lanes.multiply_long(self.cells(a), self.cells(b), 32)
        self.assign(out, self.lanes.add(self.cells(total), sign, product, 64))

    def do_smsubl(self, out: str, a: str, b: str, total: str) -> None:
        self.do_smaddl(out, a, b, total, -1)

    def do_smull(self, out: str, a: str, b: str) -> None:
        self.do_smaddl(out, a, b, "xzr")

    def move(self, loads: bool, registers: tuple[str, ...], address: str, step: str = "") -> None:
        """Each register keeps its own marks."""
        match = re.fullmatch(r"\[(\w+)(?:, #(-?\d+))?\](!?)", address)
        if not match:
            raise Unproved("this address has no model")
        at = self.pointer(self.value(match[1]), int(match[2] or 0))
        if match[3]:
            self.set(match[1], at)
        if match[1] == "sp":
            require(not self.pointer(self.value("sp")).offset % 16, "the stack pointer is not aligned")
        for i, register in enumerate(registers):
            size = _width(register) // 8
            if loads:
                self.assign(register, self.load(at + i * size, size))
            else:
                self.store(at + i * size, self.cells(register))
            self.marks = 0
        if step:
            self.set(match[1], at + immediate(step))

    def do_ldr(self, register: str, *address: str) -> None:
        self.move(True, (register,), *address)

    def do_str(self, register: str, *address: str) -> None:
        self.move(False, (register,), *address)

    do_ldur, do_stur = do_ldr, do_str

    def do_ldp(self, first: str, second: str, *address: str) -> None:
        self.move(True, (first, second), *address)

    def do_stp(self, first: str, second: str, *address: str) -> None:
        self.move(False, (first, second), *address)

    def do_bl(self) -> None:
        self.put("x30", self.return_address())
        self.branch(1)

    def do_ret(self) -> None:
        self.go_back(self.get("x30"))

    def do_b_ne(self) -> None:
        self.branch_unless_zero(self.get(RESULT))

    def do_cbnz(self, register: str) -> None:
        self.branch_unless_zero(self.cells(register))

    def do_tbnz(self, register: str, bit: str, flip: int = 0) -> None:
        self.branch(self.public(self.value(register), _width(register)) >> immediate(bit) & 1 ^ flip)

    def do_tbz(self, register: str, bit: str) -> None:
        self.do_tbnz(register, bit, 1)

    # NEON

    def upper(self, name: str, out: str, *sources: str) -> Callable[[], None] | None:
        """The same on the sources' upper halves."""
        if name not in ("smull", "smlal", "pmull"):
            return None
        return partial(getattr(self, "neon_" + name), out, *sources, start=64)

    def half(self, operand: str, start: int) -> Cells:
        return self.values.cut(self.cells(operand), start, 64)

    def repeated(self, like: str, value: Value) -> Cells:
        return row(_lane(like), [value] * (_width(like) // _lane(like)))

    def neon_mov(self, out: str, a: str) -> None:
        self.assign(out, self.cells(a))

    def neon_movi(self, out: str, value: str, shift: str = "") -> None:
        self.assign(out, self.lanes.tidy(self.repeated(out, immediate(value) << _lsl(shift))))

    def neon_dup(self, out: str, a: str) -> None:
        require(_lane(out) == _width(a), "this form has no model")
        self.assign(out, self.repeated(out, self.value(a)))

    def neon_eor(self, out: str, a: str, b: str) -> None:
        self.assign(out, self.values.bitwise(self.values.differ, self.cells(a), self.cells(b)))

    def neon_and(self, out: str, a: str, b: str) -> None:
        self.assign(out, self.values.bitwise(self.values.both, self.cells(a), self.cells(b)))

    def neon_bic(self, out: str, value: str, shift: str = "") -> None:
        mask = self.repeated(out, immediate(value) << _lsl(shift))
        self.assign(out, self.values.bitwise(self.values.but, self.cells(out), mask))

    def neon_bit(self, out: str, a: str, mask: str) -> None:
        self.assign(out, self.values.insert(self.cells(mask), self.cells(out), self.cells(a)))

    def neon_cmeq(self, out: str, a: str, zero: str) -> None:
        self.assign(out, self.lanes.equal(self.cells(a), self.repeated(a, immediate(zero)), _lane(a)))

    def neon_ext(self, out: str, a: str, b: str, skipped: str) -> None:
        self.assign(out, self.lanes.extract(self.cells(a), self.cells(b), immediate(skipped)))

    def neon_trn1(self, out: str, a: str, b: str, odd: int = 0) -> None:
        self.assign(out, self.lanes.transpose(self.cells(a), self.cells(b), _lane(a), odd))

    def neon_trn2(self, out: str, a: str, b: str) -> None:
        self.neon_trn1(out, a, b, 1)

    def neon_uzp1(self, out: str, a: str, b: str) -> None:
        self.assign(out, self.lanes.narrow([*self.cells(a), *self.cells(b)], 2 * _lane(a)))

    def neon_xtn(self, out: str, a: str) -> None:
        self.assign(out, self.lanes.narrow(self.cells(a), _lane(a)))

    def neon_sxtl(self, out: str, a: str) -> None:
        self.assign(out, self.lanes.widen(self.cells(a), _lane(a)))

    def neon_add(self, out: str, a: str, b: str, sign: int = 1) -> None:
        self.assign(out, self.lanes.add(self.cells(a), sign, self.cells(b), _lane(out)))

    def neon_sub(self, out: str, a: str, b: str) -> None:
        self.neon_add(out, a, b, -1)

    def neon_saddw(self, out: str, a: str, b: str, sign: int = 1) -> None:
        self.assign(out, self.lanes.add(self.cells(a), sign, self.lanes.widen(self.cells(b), _lane(b)),
                                        _lane(out)))

    def neon_ssubw(self, out: str, a: str, b: str) -> None:
        self.neon_saddw(out, a, b, -1)

    def neon_neg(self, out: str, a: str) -> None:
        self.assign(out, self.lanes.negate(self.cells(a), _lane(a)))

    def neon_mul(self, out: str, a: str, b: str) -> None:
        self.assign(out, self.lanes.multiply(self.cells(a), self.cells(b), _lane(a)))

    def neon_mls(self, out: str, a: str, b: str) -> None:
        product = self.lanes.multiply(self.cells(a), self.cells(b), _lane(a))
        self.assign(out, self.lanes.add(self.cells(out), -1, product, _lane(a)))

    def neon_sqrdmulh(self, out: str, a: str, b: str) -> None:
        self.assign(out, self.lanes.multiply_high(self.cells(a), self.cells(b), _lane(a)))

    def neon_smull(self, out: str, a: str, b: str, start: int = 0) -> None:
        self.assign(out, self.lanes.multiply_long(self.half(a, start), self.half(b, start), _lane(a)))

    def neon_smlal(self, out: str, a: str, b: str, start: int = 0, sign: int = 1) -> None:
        product = self.lanes.multiply_long(self.half(a, start), self.half(b, start), _lane(a))
        self.assign(out, self.lanes.add(self.cells(out), sign, product, _lane(out)))

    def neon_smlsl(self, out: str, a: str, b: str) -> None:
        self.neon_smlal(out, a, b, sign=-1)

    def neon_pmull(self, out: str, a: str, b: str, start: int = 0) -> None:
        self.assign(out, self.lanes.carryless(self.half(a, start), self.half(b, start), _lane(a)))

    def neon_shl(self, out: str, a: str, bits: str) -> None:
        self.assign(out, self.lanes.shift(self.cells(a), _lane(a), immediate(bits)))

    def neon_ushr(self, out: str, a: str, bits: str) -> None:
        self.assign(out, self.lanes.shift(self.cells(a), _lane(a), -immediate(bits)))

    def neon_sshr(self, out: str, a: str, bits: str, rounded: bool = False) -> None:
        self.assign(out, self.lanes.shift_signed(self.cells(a), _lane(a), immediate(bits), rounded))

    def neon_srshr(self, out: str, a: str, bits: str) -> None:
        self.neon_sshr(out, a, bits, True)

    def neon_ssra(self, out: str, a: str, bits: str, rounded: bool = False) -> None:
        carry = self.lanes.shift_signed(self.cells(a), _lane(a), immediate(bits), rounded)
        self.assign(out, self.lanes.add(self.cells(out), 1, carry, _lane(a)))

    def neon_srsra(self, out: str, a: str, bits: str) -> None:
        self.neon_ssra(out, a, bits, True)

    def neon_rshrn(self, out: str, a: str, bits: str) -> None:
        self.assign(out, self.lanes.shift_rounded_narrow(self.cells(a), _lane(a), immediate(bits)))
