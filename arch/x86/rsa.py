# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""RSA on x86-64 with BMI2 and ADX; rsa/mulx.c says what each routine does.

A step multiplies the eight words at %rsi by %rdx, and adds that to a window of eight
registers.  The lowest then leaves for the result at %rdi, and its register becomes the
highest, so eight steps restore the names.  %rcx walks along the other factor.
"""
from collections.abc import Iterator

PREAMBLE = ()

WINDOW = [f"%r{i}" for i in range(8, 16)]
STRIP = 8 * len(WINDOW)  # bytes
SAVED = ("%rbx", "%r12", "%r13", "%r14", "%r15")
END, INVERSE, CARRY = (f"{-8 * (len(SAVED) + i)}(%rbp)" for i in (1, 2, 3))
ADVANCE = [f"add ${STRIP}, %rcx", f"add ${STRIP}, %rdi"]
ZEROS = [f"xor {word}d, {word}d" for word in WINDOW]


def _row(i: int, count: int, leaves: list[str]) -> list[str]:
    """Step i, with so many words.  leaves runs once the lowest word is final."""
    window = (2 * WINDOW)[i:i + len(WINDOW) + 1]
    lines = []
    for k in range(count):
        lines += [f"mulx {8 * k}(%rsi), %rax, %rbx", f"adcx %rax, {window[k]}", *leaves * (k == 0),
                  f"adox %rbx, {window[k + 1]}"]
    return [*lines, f"adc $0, {window[count]}"]


def _step(i: int, count: int = len(WINDOW)) -> list[str]:
    return [f"mov {8 * i}(%rcx), %rdx", "xor %eax, %eax", f"adox {8 * i}(%rdi), {WINDOW[i]}",
            *_row(i, count, [f"mov {WINDOW[i]}, {8 * i}(%rdi)", f"mov $0, {WINDOW[i]}d"])]


def _rest() -> list[str]:
    """Whole steps, up to the end of the other factor."""
    return [f"cmp {END}, %rcx", "je 2f", "1:", *(line for i in range(len(WINDOW)) for line in _step(i)),
            *ADVANCE, f"cmp {END}, %rcx", "jne 1b", "2:"]


def _frame(body: list[str], *kept: str) -> list[str]:
    """kept are the registers for END, INVERSE and CARRY.  The window is stored last."""
    return ["push %rbp", "mov %rsp, %rbp", *(f"push {name}" for name in SAVED), "add %rcx, %rdx",
            *(f"push {name}" for name in kept), *body,
            *(f"mov {word}, {8 * i}(%rdi)" for i, word in enumerate(WINDOW)),
            f"add ${8 * len(kept)}, %rsp", *(f"pop {name}" for name in reversed(SAVED)), "pop %rbp", "RET"]


def _triangle() -> list[str]:
    head = [line for i in range(1, len(WINDOW)) for line in _step(i, i)]
    return ["mov %rsi, %rcx", *_frame([*ZEROS, *head, *ADVANCE, *_rest()], "%rdx")]


def _clear() -> list[str]:
    """The quotient takes the place of the words that it clears, and then multiplies the rest of m."""
    lines = [f"mov {8 * i}(%rdi), {word}" for i, word in enumerate(WINDOW)]
    for i, word in enumerate(WINDOW):
        lines += [f"mov {word}, %rdx", f"imul {INVERSE}, %rdx", f"mov %rdx, {8 * i}(%rdi)", "xor %eax, %eax",
                  *_row(i, len(WINDOW), [])]
    lines += ["mov %rdi, %rsi", *ADVANCE, *_rest(), "xor %eax, %eax", f"negq {CARRY}",
              *(f"adc {8 * i}(%rdi), {word}" for i, word in enumerate(WINDOW)), "adc %eax, %eax"]
    return ["mov %rcx, %r9", "mov %rsi, %rcx", *_frame(lines, "%rdx", "%r9", "%r8")]


def _diagonal() -> list[str]:
    """One chain of carries doubles, and the other adds.  LEA and JRCXZ disturb neither."""
    lines = ["mov %rdx, %rcx", "xor %eax, %eax", "1:"]
    for i in range(2):
        lines += [f"mov {8 * i}(%rsi), %rdx", "mulx %rdx, %rax, %rdx"]
        for place, half in (f"{16 * i}(%rdi)", "%rax"), (f"{16 * i + 8}(%rdi)", "%rdx"):
            lines += [f"mov {place}, %r8", "adcx %r8, %r8", f"adox {half}, %r8", f"mov %r8, {place}"]
    return [*lines, "lea 16(%rsi), %rsi", "lea 32(%rdi), %rdi", "lea -16(%rcx), %rcx", "jrcxz 2f", "jmp 1b",
            "2:", "RET"]


def _finish() -> list[str]:
    """MULX by the carry masks a word, and leaves the borrow alone."""
    words = [line for at in range(0, STRIP, 8) for line in (
        f"mulx {at}(%r8), %rax, %r9", f"mov {at}(%rsi), %r9", "sbb %rax, %r9", f"mov %r9, {at}(%rdi)")]
    return ["shr $6, %ecx", "clc", "1:", *words,
            *(f"lea {STRIP}({name}), {name}" for name in ("%r8", "%rsi", "%rdi")),
            "dec %ecx", "jnz 1b", "RET"]


def routines() -> Iterator[tuple[str, bool, list[str]]]:
    texts = {"strip": _frame([*ZEROS, *_rest()], "%rdx"), "triangle": _triangle(), "clear": _clear(),
             "diagonal": _diagonal(), "finish": _finish()}
    for name, text in texts.items():
        yield f"rsa_mulx_{name}", False, text
