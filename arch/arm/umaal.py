# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ARMv7 without NEON: 32-bit words and UMAAL.  The text is both ARM and Thumb-2.

r0 is the scratch area throughout.  The accumulator's low words are in r4 and up;
those that do not fit follow the double-length product in the scratch area.
"""
from collections import deque
from collections.abc import Callable
from functools import partial

from gen import words
from gen.backend import Backend
from gen.fields import Field
from gen.word_formulas import formulas_of
from gen.words import ARGUMENTS_SIZE, MODULUS, Slot

HEADER = "arch/arm/cpu.h"
PREAMBLE = ("#ifdef CONFIG_ARM_UNWIND", "#define UNWIND(...) __VA_ARGS__",
            "#else", "#define UNWIND(...)", "#endif", ".syntax unified", ".arch armv7-a")

POINTER, TOP = "r1", "r2"
SAVED = [f"r{i}" for i in range(4, 12)]

# A product takes three words of b at a time, each with a carry of its own.
B, CARRY, A, COLUMN = ("r3", "r4", "r5"), ("r6", "r7", "r8"), ("r9", "r10", "r11"), ("r12", "lr")

Operand = Callable[[int, str], str]  # (word, free register) -> where that word now is
Action = Callable[[int, str, str], None]  # (word, accumulator's register, operand)


def wide(i: int) -> str:
    return f"[r0, #{ARGUMENTS_SIZE + 4 * i}]"


class Umaal(words.Machine):
    word_bits = 32

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.reserved = 3 * self.size
        self.acc = SAVED[:self.n if self.n <= len(SAVED) else 6]
        self.temps = ["r3", "r12", "lr", *SAVED[len(self.acc):]]

    def spilled(self, i: int) -> str:
        return wide(2 * self.n + i)

    def constant(self, register: str, word: int) -> str:
        if word >= 0xffffff00:
            self.emit(f"mvn {register}, #{word ^ 0xffffffff}")
        else:
            self.emit(f"movw {register}, #{word & 0xffff}")
            if word >> 16:
                self.emit(f"movt {register}, #{word >> 16}")
        return register

    def point(self, register: str, slot: Slot) -> None:
        if slot.argument is None:
            self.emit(f"add {register}, r0, #{slot.offset}")
        else:
            self.emit(f"ldr {register}, [r0, #{4 * slot.argument}]")
            if slot.offset:
                self.emit(f"add {register}, {register}, #{slot.offset}")

    def in_memory(self, slot: Slot) -> Operand:
        base = "r0" if slot.argument is None else POINTER
        if slot.argument is not None:
            self.emit(f"ldr {POINTER}, [r0, #{4 * slot.argument}]")

        def operand(i: int, free: str) -> str:
            self.emit(f"ldr {free}, [{base}, #{slot.offset + 4 * i}]")
            return free
        return operand

    def immediate(self, value: int, masked: bool = False) -> Operand:
        if self.field.dense and value == self.p and not masked:
            return self.in_memory(Slot(None, MODULUS))

        def operand(i: int, free: str) -> str:
            word = self.words(value)[i]
            if not masked or not word:
                return f"#{word}" if word < 256 else self.constant(free, word)
            if word == 0xffffffff:
                return TOP
            self.emit(f"and {free}, {TOP}, {self.immediate(value)(i, free)}")
            return free
        return operand

    def sweep(self, action: Action, operand: Operand, count: int = 0, spare: int = 0) -> None:
        """Act on each word of acc, loading as far ahead as the registers allow."""
        free = deque(self.temps[spare:])
        ready: deque[tuple[int, str, str, str]] = deque()

        def finish() -> None:
            i, register, temp, source = ready.popleft()
            action(i, register, source)
            free.append(temp)
            if i >= len(self.acc):
                self.emit(f"str {register}, {self.spilled(i)}")
                free.append(register)

        for i in range(count or self.n):
            while len(free) < 1 + (i >= len(self.acc)):
                finish()
            temp = free.popleft()
            ready.append((i, self.word(i, free.popleft() if i >= len(self.acc) else ""),
                          temp, operand(i, temp)))
        while ready:
            finish()

    def word(self, i: int, free: str) -> str:
        """A register with that word of acc."""
        if i < len(self.acc):
            return self.acc[i]
        self.emit(f"ldr {free}, {self.spilled(i)}")
        return free

    def chain(self, sign: int, operand: Operand, count: int = 0) -> None:
        first, rest = ("adds", "adcs") if sign > 0 else ("subs", "sbcs")
        self.sweep(lambda i, r, x: self.emit(f"{rest if i else first} {r}, {r}, {x}"),
                   operand, count)

    def copy_spilled(self, source: Callable[[int], str], target: Callable[[int], str]) -> None:
        for start in range(len(self.acc), self.n, len(self.temps)):
            group = list(zip(range(start, self.n), self.temps))
            self.emit(*(f"ldr {temp}, {source(i)}" for i, temp in group))
            self.emit(*(f"str {temp}, {target(i)}" for i, temp in group))

    def push(self, registers: str) -> None:
        self.emit("UNWIND(.fnstart)", f"UNWIND(.save {{{registers}}})", f"push {{{registers}}}")

    def enter(self, name: str) -> None:
        self.push("r4-r11, lr")
        self.emit("stm r0, {r1-r3}")

    def leave(self) -> None:
        self.emit("pop {r4-r11, pc}", "UNWIND(.fnend)")

    def repeat(self, count: int, shift_bits: bool) -> None:
        if shift_bits:
            self.emit("ldr r2, [r0, #4]", "lsl r2, r2, #1", "str r2, [r0, #4]")
        self.emit(f"ldr r1, [r0, #{4 * count}]", "subs r1, r1, #1",
                  f"str r1, [r0, #{4 * count}]", "bne 1b")

    def load(self, slot: Slot, packed: bool = False) -> None:
        self.point(POINTER, slot)
        self.emit(f"ldm {POINTER}, {{r4-{self.acc[-1]}}}")
        self.copy_spilled(lambda i: f"[{POINTER}, #{4 * i}]", self.spilled)

    def store(self, slot: Slot, packed: bool = False) -> None:
        self.point(POINTER, slot)
        self.emit(f"stm {POINTER}, {{r4-{self.acc[-1]}}}")
        self.copy_spilled(self.spilled, lambda i: f"[{POINTER}, #{4 * i}]")

    def load_constant(self, value: int) -> None:
        self.sweep(lambda i, r, x: self.emit(f"mov {r}, {x}"), self.immediate(value))

    def select(self, slot: Slot) -> None:
        self.emit(f"ldr {TOP}, [r0, #4]", f"asr {TOP}, {TOP}, #31", f"uadd8 {TOP}, {TOP}, {TOP}")
        self.sweep(lambda i, r, x: self.emit(f"sel {r}, {x}, {r}"), self.in_memory(slot))

    def add(self, slot: Slot, sign: int) -> None:
        self.chain(sign, self.in_memory(slot))

    def add_constant(self, value: int) -> None:
        self.chain(1, self.immediate(value))

    def add_if_wrapped(self, value: int, sign: int, words: int) -> None:
        self.emit(f"sbc {TOP}, {TOP}, {TOP}")
        if sign > 0:
            self.emit(f"mvn {TOP}, {TOP}")
        self.chain(1, self.immediate(value, masked=True), words)

    def set_top(self, carry: bool) -> None:
        self.emit(f"mov {TOP}, #0")
        if carry:
            self.emit(f"adc {TOP}, {TOP}, #0")

    def add_multiple(self, slot: Slot, factor: int) -> None:
        k = self.constant(self.temps[0], factor)
        self.set_top(carry=False)
        self.sweep(lambda i, r, x: self.emit(f"umaal {r}, {TOP}, {x}, {k}"),
                   self.in_memory(slot), spare=1)

    def add_top(self, factor: int) -> None:
        def operand(i: int, free: str) -> str:
            word = self.words(factor)[i]
            if word < 2:
                return TOP if word else "#0"
            self.emit(f"mul {free}, {TOP}, {self.constant(free, word)}")
            return free
        self.chain(1, operand)

    def lower_top(self) -> None:
        bits = self.field.bits % 32
        last = self.word(self.n - 1, "r3")
        self.emit(f"lsl {TOP}, {TOP}, #{32 - bits}", f"orr {TOP}, {TOP}, {last}, lsr #{bits}",
                  f"ubfx {last}, {last}, #0, #{bits}")
        if last not in self.acc:
            self.emit(f"str {last}, {self.spilled(self.n - 1)}")

    def reduce_once(self) -> None:
        self.chain(-1, self.immediate(self.p))
        self.emit(f"sbc {TOP}, {TOP}, #0")
        self.chain(1, self.immediate(self.p, masked=True))

    def halve(self) -> None:
        self.emit(f"sbfx {TOP}, r4, #0, #1")
        self.chain(1, self.immediate(self.p, masked=True))
        for i in reversed(range(self.n)):
            register = self.word(i, self.temps[i % 2])
            self.emit(f"rrxs {register}, {register}")
            if register not in self.acc:
                self.emit(f"str {register}, {self.spilled(i)}")

    def product(self, a: Slot, b: Slot) -> None:
        self.point("r1", a)
        if a != b:
            self.point("r2", b)
        self.emit(f"bl {self.symbol('square' if a == b else 'product')}")

    def quotient(self, rows: range) -> None:
        """Make B the words that clear those columns, when multiplied by a dense p."""
        self.emit(*(f"ldr {A[j - rows[0]]}, {wide(j)}" for j in rows))
        self.emit(*(f"mov {register}, #0" for register in (*B[:len(rows)], *CARRY[:len(rows)])))
        for j, word in enumerate(self.words(self.inverse)[:len(rows)]):
            digit = self.constant(COLUMN[j % 2], word)
            self.emit(*(f"umaal {B[i + j]}, {CARRY[j]}, {A[i]}, {digit}" for i in range(len(rows) - j)))

    def strip(self, rows: range, square: bool, reducing: bool = False) -> None:
        """Add a times those words of b (for a square, only a[i] a[j] with i > j).  In reducing,
        b is the quotient, and what passes the product's low half goes to the spilled acc.

        Going by columns chains each UMAAL to the next through its low word,
        which is ready when the multiplier is.
        """
        n, low = self.n, rows[0]
        first = low + 1 if square else 0

        def place(k: int) -> str:
            return self.spilled(k - n) if reducing and k >= n else wide(k)

        def fetch(k: int) -> None:
            if k - low < n:
                self.emit(f"ldr {A[(k - low) % 3]}, [r1, #{4 * (k - low)}]",
                          f"ldr {COLUMN[k % 2]}, {place(k)}" if low or reducing
                          else f"mov {COLUMN[k % 2]}, #0")

        loads = [f"ldr {B[j - low]}, [{'r1' if square else 'r2'}, #{4 * j}]" for j in rows if not reducing]
        self.emit(*loads[:1])
        fetch(low + first)
        self.emit(*loads[1:])
        self.emit(*(f"mov {CARRY[j - low]}, #0" for j in rows))
        for k in range(low + first, n + rows[-1] + 1):
            column = COLUMN[k % 2] if k < n + low else CARRY[k - n - low]
            for j in (low + 2, low + 1, low):
                if j in rows and (j + 1 if square else 0) <= k - j < n:
                    self.emit(f"umaal {column}, {CARRY[j - low]}, {A[(k - j) % 3]}, {B[j - low]}")
                if j == low + 2:
                    fetch(k + 1)
            if not reducing or k not in rows:
                self.emit(f"str {column}, {place(k)}")

    def diagonal(self) -> None:
        """Double the cross products and add the squares."""
        def fetch(i: int) -> None:
            self.emit(f"ldr {A[i % 2]}, [r1, #{4 * i}]")
            for k, register in ((2 * i, B[i % 2]), (2 * i + 1, CARRY[i % 2])):
                written = 0 < k < 2 * self.n - 1
                self.emit(f"ldr {register}, {wide(k)}" if written else f"mov {register}, #0")

        fetch(0)
        self.emit("mov r12, #0", "adds lr, r12, #0")
        for i in range(self.n):
            a, even, odd = A[i % 2], B[i % 2], CARRY[i % 2]
            if i + 1 < self.n:
                fetch(i + 1)
            self.emit(f"adcs {even}, {even}, {even}", f"adcs {odd}, {odd}, {odd}",
                      f"umaal {even}, lr, {a}, {a}",
                      f"umaal {odd}, lr, r12, r12" if i + 1 < self.n else f"add {odd}, {odd}, lr",
                      f"str {even}, {wide(2 * i)}", f"str {odd}, {wide(2 * i + 1)}")

    def montgomery_reduce(self) -> None:
        """p + 1 has only digits of 0 and +-1, so each column is a short signed sum.

        A low column is itself the quotient's word.  It waits in acc until the
        result's word of the same place has used it for the last time.
        """
        n, digits, rest = self.n, {}, self.p + 1
        for i in range(n + 1):
            digit = (rest + 1) % 2**32 - 1
            rest = (rest - digit) >> 32
            if digit:
                digits[i] = {1: ("adds", "adc"), -1: ("subs", "sbc")}[digit]

        self.emit(f"ldr r3, {wide(0)}", f"mov {TOP}, #0")
        for k in range(2 * n):
            column, following = ("r3", "r12") if k % 2 == 0 else ("r12", "r3")
            free = [POINTER, *self.temps[2:]]
            terms = [(digits[i], self.word(k - i, free.pop() if k - i >= len(self.acc) else ""))
                     for i in sorted(digits, reverse=True) if 0 <= k - i < n]
            if k + 1 < 2 * n:
                self.emit(f"ldr {following}, {wide(k + 1)}")
            if k > min(digits):
                self.emit(f"adds {column}, {column}, {TOP}",
                          f"asr {TOP}, {TOP}, #31", f"adc {TOP}, {TOP}, #0")
            result = self.acc[k % n] if k % n < len(self.acc) else column
            for left, ((low, high), term) in enumerate(terms, 1 - len(terms)):
                self.emit(f"{low} {column if left else result}, {column}, {term}",
                          f"{high} {TOP}, {TOP}, #0")
            if result == column:
                self.emit(f"str {column}, {self.spilled(k % n)}")
            elif not terms:
                self.emit(f"mov {result}, {column}")
        self.reduce_once()

    def dense_reduce(self) -> None:
        self.point("r1", Slot(None, MODULUS))
        for low in range(0, self.n, 3):
            self.quotient(range(self.n)[low:low + 3])
            self.strip(range(self.n)[low:low + 3], square=False, reducing=True)
        self.emit(*(f"ldr {register}, {self.spilled(i)}" for i, register in enumerate(self.acc)))
        self.add(Slot(None, ARGUMENTS_SIZE + 4 * self.n), 1)
        self.set_top(carry=True)
        self.reduce_once()

    def local_routines(self) -> dict[str, Callable[[], None]]:
        return {name: partial(self.product_routine, name == "square") for name in ("product", "square")}

    def product_routine(self, square: bool) -> None:
        self.push("lr")
        rows = range(self.n - 1 if square else self.n)
        for low in rows[::3]:
            self.strip(rows[low:low + 3], square)
        if square:
            self.diagonal()
        if self.field.dense:
            self.dense_reduce()
        elif self.montgomery:
            self.montgomery_reduce()
        else:
            self.load(Slot(None, ARGUMENTS_SIZE))
            self.add_multiple(Slot(None, ARGUMENTS_SIZE + 4 * self.n), self.radix % self.p)
            self.fold()
        self.emit("pop {pc}", "UNWIND(.fnend)")

    def lookup(self) -> None:
        """Six words at a time, from the last entry down; SEL keeps the wanted ones."""
        stride = 2 * self.size
        self.push("r4-r11, lr")
        self.emit(f"mov r12, #{stride}", "mul r3, r3, r12", "mul r2, r2, r12")
        for start in range(0, stride, 24):
            kept = SAVED[:min(6, (stride - start) // 4)]
            self.emit("mov lr, r2", "1:", f"sub lr, lr, #{stride}", "add r12, r1, lr",
                      "eor r10, lr, r3", "sub r10, r10, #1",
                      "asr r10, r10, #31", "uadd8 r10, r10, r10")
            for i in range(0, len(kept), 2):
                self.emit(f"ldrd r10, r11, [r12, #{start + 4 * i}]",
                          f"sel {kept[i]}, r10, {kept[i]}",
                          f"sel {kept[i + 1]}, r11, {kept[i + 1]}")
            self.emit("cmp lr, #0", "bne 1b", f"stm r0!, {{r4-{kept[-1]}}}")
        self.leave()


def backends(fields: list[Field]) -> list[Backend]:
    return [words.backend(Umaal(field), "umaal", "0", formulas_of(field)) for field in fields]
