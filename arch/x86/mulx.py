# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""x86-64 with BMI2 and ADX: 64-bit words, MULX, and two carry chains at once.

%rdi points into the scratch area throughout.  The accumulator is in %r8 and up,
and takes the high half of a product.  The low half is in %r12 to %r15 if it has
four words, else in the scratch area.  %rbp is left to the unwinder.
"""
from collections.abc import Callable
from functools import partial

from gen import words
from gen.backend import Backend
from gen.fields import P256, P384, P448, P521, Field
from gen.word_formulas import formulas_of
from gen.words import ARGUMENTS_SIZE, MODULUS, Slot

HEADER = "arch/x86/cpu.h"
PREAMBLE = ()

TOP = "%rax"
WORDS = [*(f"%r{i}" for i in range(8, 16)), "%rcx"]
SAVED = ("%rbx", "%r12", "%r13", "%r14", "%r15")
BIAS = 128  # of %rdi: twice as many displacements then fit a byte
ONES = 2**64 - 1


def scratch(offset: int) -> str:
    return f"{offset - BIAS}(%rdi)"


def low_half(register: str) -> str:
    return register + "d" if register[2].isdigit() else "%e" + register[2:]


class Mulx(words.Machine):
    word_bits = 64

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        n = self.n
        self.small = 2 * n <= 8
        self.inline = False
        self.reserved = 0 if self.small else 2 * self.size
        self.acc = WORDS[:n]
        self.montgomery = field.dense or field in (P256, P448)
        # Where a product ends, and the register of each of its words while it grows.
        self.high = WORDS[1:n + 1] if field == P384 else self.acc
        self.spill = [scratch(ARGUMENTS_SIZE + 8 * k) for k in range(2 * n)]
        self.low = WORDS[n:2 * n] if self.small else self.spill[:n]
        self.column = (self.low if self.small else self.high) + self.high

    def constant(self, register: str, word: int) -> str:
        """This leaves the flags alone."""
        self.emit(f"mov ${word:#x}, {register if word >> 32 else low_half(register)}")
        return register

    def immediate(self, word: int, free: str) -> str:
        signed = word - (word >> 63 << 64)
        return f"${signed}" if -2**31 <= signed < 2**31 else self.constant(free, word)

    def at(self, slot: Slot, free: str = "%rsi") -> list[str]:
        if slot.argument is None:
            return [scratch(slot.offset + 8 * i) for i in range(self.n)]
        self.emit(f"mov {scratch(8 * slot.argument)}, {free}")
        return [f"{slot.offset + 8 * i}({free})" for i in range(self.n)]

    def move(self, sources: list[str], targets: list[str], op: str = "mov") -> None:
        self.emit(*(f"{op} {source}, {target}" for source, target in zip(sources, targets)))

    def chain(self, sign: int, sources: list[str] | list[int], targets: list[str]) -> None:
        first, rest = ("add", "adc") if sign > 0 else ("sub", "sbb")
        for i, (source, target) in enumerate(zip(sources, targets)):
            operand = self.immediate(source, "%rbx") if isinstance(source, int) else source
            self.emit(f"{rest if i else first} {operand}, {target}")

    def add_masked(self, value: int, count: int) -> None:
        """Add value to the low words of acc if top is all ones."""
        if self.field.dense:  # ADCX leaves the zero flag alone
            self.emit(f"test {TOP}, {TOP}")
            for word, register in zip(self.words(value)[:count], self.acc):
                self.emit(f"cmovz {TOP}, {self.constant('%rbx', word)}", f"adcx %rbx, {register}")
            return
        free, sources = ["%rsi", "%rdx", "%rbx"], []
        for word in self.words(value)[:count]:
            sources.append(TOP if word == ONES else free.pop() if word else "$0")
            if word == 2**32 - 1:
                self.emit(f"mov %eax, {low_half(sources[-1])}")
            elif 0 < word < ONES:
                self.emit(f"and {TOP}, {self.constant(sources[-1], word)}")
        self.chain(1, sources, self.acc)

    def enter(self, name: str) -> None:
        self.inline = self.small and name in ("madd", "tooth", "ladder", "" if self.field.a24 else "dbl")
        self.emit(f"sub $-{BIAS}, %rdi")
        self.move(["%rsi", "%rdx", "%rcx"], [scratch(8 * i) for i in range(3)])

    def leave(self) -> None:
        """Put a frame round all that was written, and save what that may change."""
        text = " ".join(self.lines)
        saved = [name for name in SAVED if "call" in text or name in text or low_half(name) in text]
        self.lines = ["push %rbp", "mov %rsp, %rbp", *(f"push {name}" for name in saved), *self.lines,
                      *(f"pop {name}" for name in reversed(saved)), "pop %rbp", "RET"]

    def repeat(self, count: int, shift_bits: bool) -> None:
        if shift_bits:
            self.emit(f"shll $1, {scratch(8)}")
        self.emit(f"subl $1, {scratch(8 * count)}", "jnz 1b")

    def packing(self, packed: bool) -> list[str]:
        short = packed and 0 < self.field.bits % 64 <= 32
        return [*self.acc[:-1], low_half(self.acc[-1])] if short else self.acc

    def load(self, slot: Slot, packed: bool = False) -> None:
        self.move(self.at(slot), self.packing(packed))

    def store(self, slot: Slot, packed: bool = False) -> None:
        self.move(self.packing(packed), self.at(slot))

    def load_constant(self, value: int) -> None:
        for register, word in zip(self.acc, self.words(value)):
            self.constant(register, word)

    def select(self, slot: Slot) -> None:
        self.emit(f"cmpl $0, {scratch(8)}")
        self.move(self.at(slot), self.acc, "cmovs")

    def add(self, slot: Slot, sign: int) -> None:
        self.chain(sign, self.at(slot), self.acc)

    def add_constant(self, value: int) -> None:
        self.chain(1, self.words(value), self.acc)

    def add_if_wrapped(self, value: int, sign: int, words: int) -> None:
        self.emit(f"sbb {TOP}, {TOP}")
        self.add_masked(value, words)

    def set_top(self, carry: bool) -> None:
        self.constant(TOP, 0)
        if carry:
            self.emit("adc %eax, %eax")

    def row(self, sources: list[str], targets: list[str], top: str, finished: str = "") -> None:
        """top:targets = targets + %rdx sources.  top may be the first target, if
        that comes to zero or is to be stored in the place "finished"."""
        zero = "%eax" if top in targets else low_half(top)
        self.emit(f"xor {zero}, {zero}")
        for i, (source, above) in enumerate(zip(sources, [*targets[1:], top])):
            self.emit(f"mulx {source}, %rax, %rbx", f"adcx %rax, {targets[i]}")
            if finished and not i:
                self.emit(f"mov {top}, {finished}")
                self.constant(top, 0)
            self.emit(f"adox %rbx, {above}")
        self.emit(f"adc $0, {top}")

    def first_row(self, sources: list[str], targets: list[str], finished: str = "") -> None:
        """targets = %rdx sources"""
        self.emit(f"mulx {sources[0]}, {targets[0]}, {targets[1]}")
        if finished:
            self.emit(f"mov {targets[0]}, {finished}")
        for i in range(1, len(sources)):
            self.emit(f"mulx {sources[i]}, %rax, {targets[i + 1]}",
                      f"{'adc' if i > 1 else 'add'} %rax, {targets[i]}")
        self.emit(f"adc $0, {targets[-1]}")

    def add_multiple(self, slot: Slot, factor: int) -> None:
        self.constant("%rdx", factor)
        self.row(self.at(slot), self.acc, WORDS[self.n])
        self.emit(f"mov {WORDS[self.n]}, {TOP}")

    def add_top(self, factor: int) -> None:
        free, sources = ["%rsi", "%rdx", "%rbx"], []
        for word in self.words(factor):
            sources.append("$0" if not word else TOP if word == 1 else free.pop())
            if word >> 31:
                self.emit(f"imul {TOP}, {self.constant(sources[-1], word)}")
            elif word > 1:
                self.emit(f"imul ${word}, {TOP}, {sources[-1]}")
        self.chain(1, sources, self.acc)

    def lower_top(self) -> None:
        bits, last = self.field.bits % 64, self.acc[-1]
        if bits == 63:
            self.emit(f"btr $63, {last}", f"adc {TOP}, {TOP}")
        else:
            self.emit(f"shld ${64 - bits}, {last}, {TOP}", f"and ${2**bits - 1}, {last}")

    def reduce_once(self) -> None:
        if self.small:
            self.move(self.acc, self.low)
        self.chain(-1, self.words(self.p), self.acc)
        self.emit(f"sbb $0, {TOP}")
        if self.small:
            self.move(self.low, self.acc, "cmovc")
        else:
            self.add_masked(self.p, self.n)

    def halve(self) -> None:
        self.emit("bt $0, %r8")
        self.add_if_wrapped(self.p, 1, self.n)
        self.set_top(carry=True)
        self.move([*self.acc[1:], TOP], self.acc, "shrd $1,")

    def multiply(self, a: list[str], b: list[str]) -> None:
        n, column = self.n, self.column
        crowded = "%rcx" in self.acc  # which held the address of b
        if crowded:
            self.emit(f"mov %rcx, {scratch(24)}")
        for i in range(n):
            finished = "" if self.small else self.low[i]
            if crowded and i:
                self.emit(f"mov {scratch(24)}, %rdx", f"mov {8 * i}(%rdx), %rdx")
            else:
                self.emit(f"mov {b[i]}, %rdx")
            if i:
                self.row(a, column[i:i + n], column[i + n], finished)
            else:
                self.first_row(a, column[:n + 1], finished)

    def square(self, a: list[str]) -> None:
        n, column = self.n, self.column
        for i in range(n - 1):
            self.emit(f"mov {a[i]}, %rdx")
            if i:
                self.row(a[i + 1:], column[2 * i + 1:i + n], column[i + n])
            else:
                self.first_row(a[1:], column[1:n + 1])
            if not self.small:
                self.move(column[2 * i + 1:min(2 * i + 3, n)], self.low[2 * i + 1:])

        # One chain doubles the cross products, the other adds the squares.
        self.emit(f"xor {low_half(column[-1])}, {low_half(column[-1])}")
        for k, place in enumerate(self.low + self.high):
            if k % 2 == 0:
                self.emit(f"mov {a[k // 2]}, %rdx", "mulx %rdx, %rax, %rbx")
            register = place if place in WORDS else "%rdx"
            if k and register != place:
                self.emit(f"mov {place}, %rdx")
            if k:
                self.emit(f"adcx {register}, {register}",
                          f"adox {'%rbx' if k % 2 else '%rax'}, {register}")
            if register != place or not k:
                self.emit(f"mov {register if k else '%rax'}, {place}")

    def reduce_by_folding(self) -> None:
        self.constant("%rdx", self.radix % self.p)
        self.emit("xor %eax, %eax")
        for i, (register, low) in enumerate(zip(self.acc, self.low)):
            high, before = ("%rax", "%rbx") if (self.n - i) % 2 else ("%rbx", "%rax")
            self.emit(f"mulx {register}, {register}, {high}", f"adcx {low}, {register}")
            if i:
                self.emit(f"adox {before}, {register}")
        self.emit("mov $0, %ebx", f"adox %rbx, {TOP}", f"adc $0, {TOP}")
        self.fold()

    def reduce_p256(self) -> None:
        """Each low word q is its own quotient, and q (p + 1) is q 2^96 + q p[3] 2^192."""
        self.constant("%rdx", self.words(self.p)[3])
        for i in range(4):
            q, *rest = self.low[i:] + self.low[:i]
            self.emit(f"mov {q}, %rbx", f"mov {q}, %rcx", "shl $32, %rbx", "shr $32, %rcx",
                      f"mulx {q}, %rax, {q}")
            self.chain(1, ["%rbx", "%rcx", "%rax", "$0"], [*rest, q])
        self.chain(1, self.low, self.acc)
        self.set_top(carry=True)
        self.reduce_once()

    def reduce_dense(self) -> None:
        """Clear the low half a word at a time, and add the high half to what is left."""
        n, low, high = self.n, self.low if self.small else self.acc, self.spill[self.n:]
        if not self.small:
            self.move(self.acc, high)
            self.move(self.low, low)
        self.constant("%rcx", self.words(self.inverse)[0])
        for i in range(n):
            window = low[i:] + low[:i]
            self.emit(f"mov {window[0]}, %rdx", "imul %rcx, %rdx")
            self.row(self.at(Slot(None, MODULUS)), window, window[0])
        self.chain(1, low if self.small else high, self.acc)
        self.set_top(carry=True)
        self.reduce_once()

    def shift_up(self, registers: list[str]) -> None:
        """Multiply by 2^32."""
        self.move(registers[-2::-1], registers[:0:-1], "shld $32,")
        self.emit(f"shl $32, {registers[0]}")

    def reduce_p384(self) -> None:
        """R is c = 1 + 2^128 + 2^32 (2^64 - 1) mod p; fold twice with that.

        The second fold takes away one p too many, unless it carries.
        """
        high, t = self.spill[6:], [*WORDS[:8], "%rcx"]
        self.move(self.high, high)
        self.emit(f"mov {t[6]}, {t[7]}", f"shr $32, {t[7]}")
        self.shift_up(self.high)
        self.emit("xor %r8d, %r8d", "xor %ecx, %ecx")
        self.chain(-1, [*t[1:8], "$0"], t)
        self.chain(1, [*high, "$1", "$0", "$0"], t)
        self.chain(1, [*self.low, "$0", "$0", "$0"], t)
        self.chain(1, [*high, "$0"], t[2:])

        u, v = t[6:], ["%rax", "%rbx", "%rdx", "%rsi"]
        self.move(u, v[1:])
        self.shift_up(v[1:])
        self.emit("xor %eax, %eax")
        self.chain(-1, [*v[1:], "$0"], v)
        self.chain(1, [*u, "$0"], v)
        self.chain(1, [*u[:2], "$0"], [*v[2:], u[2]])
        self.chain(1, [*v, u[2], "$0"], self.acc)
        self.emit("cmc")
        self.add_if_wrapped(self.p, 1, 6)

    def reduce_p521(self) -> None:
        """Add the bits above p to the others, and leave the fold to the caller."""
        self.emit(f"mov {self.low[8]}, %rax", "mov %rax, %rbx", "and $511, %ebx")
        self.move([*self.acc[-2::-1], "%rax"], self.acc[::-1], "shld $55,")
        self.chain(1, [*self.low[:8], "%rbx"], self.acc)

    def product_bound(self, most: int) -> int:
        if self.field != P521:
            return super().product_bound(most)
        words.require(self.p + (most >> 521) < self.radix, "factors too large")
        return self.p + (most >> 521)

    def reduce_p448(self) -> None:
        """With t = 2^224, -1/p is 1 - t: the whole quotient q is low - low t mod R,
        with some borrow, and the result is high + q - (q div t) - that borrow."""
        shifted, q = ["%rbx", "%rdx", "%rsi", "%rcx"], ["%r15", "%rbx", "%rdx", "%rsi"]
        self.move(self.low, shifted)
        self.shift_up(shifted)
        for i in range(4):
            self.emit(f"mov {self.low[3 + i]}, {q[i]}",
                      f"{'sbb' if i else 'sub'} {shifted[i]}, {q[i]}")
        self.emit("sbb %rcx, %rcx")
        self.chain(1, self.low[:3] + q, self.acc)
        self.set_top(carry=True)
        self.move(q[1:], q, "shrd $32,")
        self.emit(f"shr $32, {q[3]}", "neg %rcx")
        self.move(q + ["$0"] * 4, [*self.acc, TOP], "sbb")
        self.reduce_once()

    def product_body(self, a: list[str], b: list[str]) -> None:
        if a == b:
            self.square(a)
        else:
            self.multiply(a, b)
        own = {P256: self.reduce_p256, P384: self.reduce_p384,
               P448: self.reduce_p448, P521: self.reduce_p521}
        own.get(self.field, self.reduce_dense if self.field.dense else self.reduce_by_folding)()

    def product(self, a: Slot, b: Slot) -> None:
        first = self.at(a)
        second = first if a == b else self.at(b, "%rcx")
        if self.inline:
            self.product_body(first, second)
            return
        self.emit(f"lea {first[0]}, %rsi")
        if a != b:
            self.emit(f"lea {second[0]}, %rcx")
        self.emit(f"call {self.symbol('square' if a == b else 'product')}")

    def local_routines(self) -> dict[str, Callable[[], None]]:
        return {name: partial(self.product_routine, name == "square") for name in ("product", "square")}

    def product_routine(self, square: bool) -> None:
        a, b = ([f"{8 * i}({base})" for i in range(self.n)] for base in ("%rsi", "%rcx"))
        self.product_body(a, a if square else b)
        self.emit("RET")

    def lookup(self) -> None:
        """CMOV loads its operand whether or not it keeps it.  A round scans four entries;
        a table of one or two joins it part of the way through."""
        stride = 2 * self.size
        kept = [*WORDS[:8], "%rbx"][:2 * self.n if self.small else self.n]
        for start in range(0, stride, 8 * len(kept)):
            offsets = range(start, stride, 8)
            self.emit("push %rdx")
            for count, label in (1, "3f"), (2, "2f"):
                self.emit(f"lea {(count - 4) * stride}(%rsi), %rax", f"cmp ${count}, %edx", f"je {label}")
            self.emit("mov %rsi, %rax")
            for entry, label in enumerate(("1:", "", "2:", "3:")):
                self.emit(*label.split(), "sub $1, %ecx")
                self.move([f"{entry * stride + offset}(%rax)" for offset in offsets], kept, "cmovc")
            self.emit(f"add ${4 * stride}, %rax", "sub $4, %edx", "jg 1b", "pop %rdx", "add %edx, %ecx")
            self.move(kept, [f"{offset}(%rdi)" for offset in offsets])
        self.leave()


def backends(fields: list[Field]) -> list[Backend]:
    """On the larger prime curves the co-Z ladder is no faster than the window."""
    return [words.backend(Mulx(field), "mulx", "EC_CPU_ADX",
                          formulas_of(field, coz=field.bits <= 256, comb=True))
            for field in fields]
