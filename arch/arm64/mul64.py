# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""arm64 on four 64-bit words, with MUL and UMULH, for the cores of cores.h.

Their time depends on the operands on a Cortex-A53, so no other back end has them.
Products are inline, and only x4 to x17 are used, so nothing is saved.  The arguments
stay in their registers.
"""
from arch.arm64 import a64
from gen import words
from gen.backend import Backend
from gen.fields import P256, P25519, Field
from gen.word_formulas import formulas_of
from gen.words import Slot

HEADER = "arch/arm64/cpu.h"
PREAMBLE = ()

ACC = ["x4", "x5", "x6", "x7"]  # and the high half of a product
LOW = ["x8", "x9", "x10", "x11"]
OPERAND = ["x12", "x13", "x14", "x15"]
TOP, SPARE = "x16", "x17"
ONES = 2**64 - 1


class Mul64(words.Machine):
    word_bits = 64
    reserved = 0

    def constant(self, register: str, word: int) -> str:
        """This leaves the flags alone."""
        if not word:
            return "xzr"
        if (run := word | word - 1) & run + 1 == 0 or word > ONES - 2**16:
            self.emit(f"mov {register}, #{word:#x}")
            return register
        parts = [(word >> shift & 0xffff, shift) for shift in range(0, 64, 16) if word >> shift & 0xffff]
        self.emit(*(f"mov{'k' if i else 'z'} {register}, #{part:#x}, lsl #{shift}"
                    for i, (part, shift) in enumerate(parts)))
        return register

    def constants(self, value: int) -> list[str]:
        made = {word: self.constant(register, word)
                for register, word in zip(OPERAND, dict.fromkeys(self.words(value)))}
        return [made[word] for word in self.words(value)]

    def at(self, slot: Slot, offset: int) -> str:
        return f"[x{0 if slot.argument is None else 1 + slot.argument}, #{slot.offset + offset}]"

    def move(self, op: str, registers: list[str], slot: Slot) -> list[str]:
        self.emit(*(f"{op} {registers[i]}, {registers[i + 1]}, {self.at(slot, 8 * i)}" for i in (0, 2)))
        return registers

    def chain(self, sign: int, targets: list[str], lefts: list[str], rights: list[str]) -> None:
        first, rest = ("adds", "adcs") if sign > 0 else ("subs", "sbcs")
        self.emit(*(f"{rest if i else first} {', '.join(registers)}"
                    for i, registers in enumerate(zip(targets, lefts, rights))))

    def choose(self, registers: list[str], condition: str) -> None:
        self.emit(*(f"csel {kept}, {other}, {kept}, {condition}" for kept, other in zip(ACC, registers)))

    def enter(self, name: str) -> None:
        pass

    def leave(self) -> None:
        self.emit("ret")

    def repeat(self, count: int, shift_bits: bool) -> None:
        self.emit(*["lsl w2, w2, #1"] * shift_bits,
                  f"sub w{1 + count}, w{1 + count}, #1", f"cbnz w{1 + count}, 1b")

    def load(self, slot: Slot, packed: bool = False) -> None:
        self.move("ldp", ACC, slot)

    def store(self, slot: Slot, packed: bool = False) -> None:
        self.move("stp", ACC, slot)

    def load_constant(self, value: int) -> None:
        for register, word in zip(ACC, self.words(value)):
            if self.constant(register, word) != register:
                self.emit(f"mov {register}, xzr")

    def select(self, slot: Slot) -> None:
        self.emit("cmp w2, #0")
        self.choose(self.move("ldp", OPERAND, slot), "mi")

    def add(self, slot: Slot, sign: int) -> None:
        self.chain(sign, ACC, ACC, self.move("ldp", OPERAND, slot))

    def add_constant(self, value: int) -> None:
        self.chain(1, ACC, ACC, self.constants(value))

    def add_if(self, condition: str, value: int, count: int) -> None:
        sources = self.constants(value)[:count]
        self.emit(*(f"csel {source}, {source}, xzr, {condition}"
                    for source in dict.fromkeys(sources) if source != "xzr"))
        self.chain(1, ACC, ACC, sources)

    def add_if_wrapped(self, value: int, sign: int, words: int) -> None:
        self.add_if("cs" if sign > 0 else "cc", value, words)

    def set_top(self, carry: bool) -> None:
        self.emit(f"cset {TOP}, cs" if carry else f"mov {TOP}, xzr")

    def add_halves(self, op: str, targets: list[str], factors: list[str], digit: str, temporary: str) -> None:
        """Start a chain of carries that adds the low or high halves of the factors times the digit."""
        for i, (target, factor) in enumerate(zip(targets, factors)):
            self.emit(f"{op} {temporary}, {factor}, {digit}",
                      f"{'adcs' if i else 'adds'} {target}, {target}, {temporary}")

    def row(self, targets: list[str], factors: list[str], digit: str, temporary: str) -> None:
        """targets += factors digit, where the last target is a new word."""
        self.add_halves("mul", targets, factors, digit, temporary)
        self.emit(f"cset {targets[-1]}, cs")
        self.add_halves("umulh", targets[1:], factors, digit, temporary)

    def first_row(self, targets: list[str], factors: list[str], digit: str, temporary: str) -> None:
        self.emit(*(f"mul {target}, {factor}, {digit}" for target, factor in zip(targets, factors)),
                  f"umulh {targets[-1]}, {factors[-1]}, {digit}")
        self.add_halves("umulh", targets[1:-1], factors, digit, temporary)
        self.emit(f"adc {targets[-1]}, {targets[-1]}, xzr")

    def add_multiple(self, slot: Slot, factor: int) -> None:
        self.row([*ACC, TOP], self.move("ldp", OPERAND, slot), self.constant(LOW[0], factor), SPARE)

    def add_top(self, factor: int) -> None:
        sources = self.constants(factor)
        self.emit(*(f"mul {source}, {source}, {TOP}" for source in dict.fromkeys(sources) if source != "xzr"))
        self.chain(1, ACC, ACC, sources)

    def lower_top(self) -> None:
        bits = self.field.bits % 64
        self.emit(f"extr {TOP}, {TOP}, {ACC[-1]}, #{bits}", f"and {ACC[-1]}, {ACC[-1]}, #{2**bits - 1:#x}")

    def reduce_once(self) -> None:
        self.chain(-1, [*LOW, "xzr"], [*ACC, TOP], [*self.constants(self.p), "xzr"])
        self.choose(LOW, "cs")

    def halve(self) -> None:
        self.emit(f"tst {ACC[0]}, #1")
        self.add_if("ne", self.p, self.n)
        self.set_top(carry=True)
        self.emit(*(f"extr {word}, {above}, {word}, #1" for word, above in zip(ACC, [*ACC[1:], TOP])))

    def multiply(self, a: list[str], b: Slot) -> None:
        column = LOW + ACC
        for i in range(self.n):
            self.emit(f"ldr {TOP}, {self.at(b, 8 * i)}")
            (self.row if i else self.first_row)(column[i:i + self.n + 1], a, TOP, SPARE)

    def square(self, a: list[str]) -> None:
        column = LOW + ACC
        for i in range(self.n - 1):
            (self.row if i else self.first_row)(column[2 * i + 1:i + self.n + 1], a[i + 1:], a[i], SPARE)
        self.chain(1, column[1:-1], column[1:-1], column[1:-1])
        self.emit(f"cset {column[-1]}, cs", f"mul {column[0]}, {a[0]}, {a[0]}")
        for k, word in enumerate(column[1:], 1):
            self.emit(f"{'umulh' if k % 2 else 'mul'} {SPARE}, {a[k // 2]}, {a[k // 2]}",
                      f"{'adcs' if k > 1 else 'adds'} {word}, {word}, {SPARE}")

    def reduce_p256(self) -> None:
        """Each low word q is its own quotient, and q (p + 1) is q 2^96 + q (2^64 - 2^32 + 1) 2^192."""
        up, down, third = OPERAND[:3]
        for i in range(self.n):
            q, *rest = LOW[i:] + LOW[:i]
            self.emit(f"lsl {up}, {q}, #32", f"lsr {down}, {q}, #32")
            self.chain(-1, [third, q], [q, q], [up, down])
            self.chain(1, [*rest, q], [*rest, q], [up, down, third, "xzr"])
        self.chain(1, ACC, ACC, LOW)
        self.set_top(carry=True)
        self.reduce_once()

    def reduce_by_folding(self) -> None:
        factor = self.constant(OPERAND[0], self.radix % self.p)
        self.row([*LOW, TOP], ACC, factor, SPARE)
        bits = self.field.bits % 64
        self.emit(f"extr {TOP}, {TOP}, {LOW[-1]}, #{bits}", f"and {LOW[-1]}, {LOW[-1]}, #{2**bits - 1:#x}")
        self.emit(f"mul {TOP}, {TOP}, {self.constant(factor, self.gap)}")
        self.chain(1, ACC, LOW, [TOP, "xzr", "xzr", "xzr"])

    def product(self, a: Slot, b: Slot) -> None:
        factors = self.move("ldp", OPERAND, a)
        if a == b:
            self.square(factors)
        else:
            self.multiply(factors, b)
        (self.reduce_p256 if self.montgomery else self.reduce_by_folding)()

    def lookup(self) -> None:
        self.emit(*a64.lookup(2 * self.size))


def backends(fields: list[Field]) -> list[Backend]:
    found = [words.backend(Mul64(field), "mul64", "0", formulas_of(field, coz=True, comb=True))
             for field in fields if field in (P256, P25519)]
    for backend in found:
        backend.only_on = f"EC_CPU_MUL64_{backend.field_name.upper()}"
    return found
