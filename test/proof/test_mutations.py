# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The prover rejects changes to the assembly that change a result, and accepts those that only reorder it.

Which is which is for QEMU to say: it runs the routine before and after, on the proof's samples.
"""
import functools
import os
import random
import re
import tempfile
import unittest
from collections import Counter
from itertools import islice
from pathlib import Path

import emulator
from harness import host, proofs
from harness.targets import ARCHES
from proof import Unproved, routines
from proof.listing import Listing
from proof.prime_fields import primes
from proof.values import Pointer

THOROUGH = os.environ.get("ECC_NEON_THOROUGH") == "1"
HARMFUL, HARMLESS = (200, 50) if THOROUGH else (12, 3)
STACK = 1024
PRIMES = primes()

REGISTER = r"%\w+|\b(?:[rwxdqv]\d+|ip|lr|sp)\b"
CONTROL = r"\d:|\.|UNWIND|(b|bl|bx|bne|b\.ne|cbnz|tbn?z|ret|RET|call|j\w+|v?push|v?pop|vzeroupper)\b"
FLAGS = (r"(adc|sbc|sbb|adds|subs|cmp|tst|test|cs|cmov|rrx|sel|[us](add|sub)8|ad[co]x|bt|clc|cmc)"
         r"|(add|sub|xor|and|neg|dec|imul|sh[lr]d?)[lq]? .*%")
WITHOUT_CARRY = {"adcs": "adds", "adc": "add", "sbcs": "subs", "sbc": "sub", "sbb": "sub", "adcx": "add",
                 "adox": "add", **dict.fromkeys(("ssra", "srsra", "vsra.s64", "vrsra.s64"), "")}


@functools.cache
def source(path):
    """The text before the functions, each one's lines, and the text after them."""
    text = path.with_suffix(".S").read_text()
    functions = re.findall(r"(SYM_FUNC_START\w*\((\w+)\)\n.*?SYM_FUNC_END\(\w+\)\n)", text, re.DOTALL)
    return (text[:text.index("SYM_FUNC_START")], {name: body.splitlines() for body, name in functions},
            text[text.rindex(functions[-1][0]) + len(functions[-1][0]):])


class Routine:
    """One with the functions that it calls, as a file of its own."""

    def __init__(self, arch, path, name):
        self.arch, self.name = arch, name
        self.head, functions, self.tail = source(path)
        names = [name]
        for caller in names:
            names += {callee for line in functions[caller]
                      for callee in re.findall(r"\b(?:bl|call) (\w+)", line)
                      if callee not in names}
        self.lines = [line.strip() for name in sorted(names) for line in functions[name]]

    def assemble(self, lines, folder):
        path = Path(folder) / "routine.S"
        path.write_text(self.head + "\n".join([*lines, self.tail]))
        status, _ = host.attempt(ARCHES[self.arch].cc(), f"-I{host.ROOT}", *["-marm"] * (self.arch == "arm"),
                                 "-Wa,--fatal-warnings", "-c", "-o", path.with_suffix(".o"), path)
        return None if status else path.with_suffix(".o")

    def complaint(self, path):
        try:
            for _ in routines.prove(Listing(path), self.name, PRIMES):
                pass
        except Unproved as error:
            return str(error)
        return ""

    @functools.cached_property
    def calls(self):
        with tempfile.TemporaryDirectory() as folder:
            proof = routines.prove(Listing(self.assemble(self.lines, folder)), self.name, PRIMES)
            return list(islice(proof, 12, 14) if "lookup" in self.name else islice(proof, 2))

    def state(self, call):
        """And the address of each region."""
        places, memory = {}, bytearray(STACK)
        for name, region in call.before.items():
            places[name] = emulator.MEMORY + len(memory)
            data = bytearray(b"\xa5" * (region.size + -region.size % 64))
            for offset, (width, value, _) in region.cells.items():
                data[offset:offset + width // 8] = call.values.sample([(width, value)]).to_bytes(width // 8,
                                                                                                 "little")
            memory += data
        registers = {call.machine.SP: emulator.MEMORY + STACK}
        for name, cells in zip(call.machine.ARGUMENTS, call.arguments):
            value = cells[0][1]
            registers[name] = (places[value.region] + value.offset if isinstance(value, Pointer) else
                               call.values.sample(cells))
        return emulator.State(registers, bytes(memory)), places

    def outputs(self, path, call):
        """The bytes of each, or None after a crash."""
        state, places = self.state(call)
        after = emulator.run(self.arch, [[f"{'call' if self.arch == 'x86_64' else 'bl'} {self.name}"]],
                             [state], [path])
        starts = [places[output.at.region] - emulator.MEMORY + output.at.offset for output in call.outputs]
        return after and [after[0].memory[start:][:output.size]
                          for start, output in zip(starts, call.outputs)]

    def results(self, path):
        return [(found := self.outputs(path, call)) and
                [output.number(data) for output, data in zip(call.outputs, found)]
                for call in self.calls]

    @functools.cached_property
    def right(self):
        with tempfile.TemporaryDirectory() as folder:
            results = self.results(self.assemble(self.lines, folder))
        assert all(results), self.name
        return results


@functools.cache
def exported(path):
    """QEMU has no VPCLMULQDQ."""
    return [name for name in Listing(path).exported if "vpclmul" not in name]


routine = functools.cache(Routine)


def any_routine(rng):
    arch = rng.choice(list(ARCHES))
    path = rng.choice(proofs.objects()[arch])
    return routine(arch, path, rng.choice(exported(path)))


def is_plain(line):
    return not re.match("SYM_|" + CONTROL, line)


def other_operand(rng, lines, i):
    if not (found := list(re.finditer(REGISTER, lines[i]))):
        return None
    old = rng.choice(found)
    near = sorted({name for line in lines[max(i - 8, 0):i + 8] for name in re.findall(REGISTER, line)
                   if name[0] == old[0][0] and name != old[0]})
    return near and [lines[i][:old.start()] + rng.choice(near) + lines[i][old.end():], lines[i + 1]]


def other_constant(rng, lines, i):
    if not (found := list(re.finditer(r"(?<=[#$])-?(0x\w+|\d+)|-?\d+(?=\()", lines[i]))):
        return None
    old = rng.choice(found)
    step = rng.choice((1, -1)) * (rng.choice((8, 16)) if re.search(r"[(\[]", lines[i]) else 1)
    return [f"{lines[i][:old.start()]}{int(old[0], 0) + step}{lines[i][old.end():]}", lines[i + 1]]


def dropped_carry(rng, lines, i):
    name, _, rest = lines[i].partition(" ")
    return name in WITHOUT_CARRY and [WITHOUT_CARRY[name] and f"{WITHOUT_CARRY[name]} {rest}", lines[i + 1]]


def swapped(rng, lines, i):
    return is_plain(lines[i + 1]) and not independent(lines[i], lines[i + 1]) and [lines[i + 1], lines[i]]


def touched(line):
    """What it names, and what of that it may write; too much does no harm."""
    def wholes(text):
        found = set()
        for name in re.findall(REGISTER, text):
            if name[0] == "%":
                found.add(re.sub(r"^%[rexy](?=\D)|(?<=\d)d$", "", name))
            elif name[0] in "dqv":
                number = int(name[1:])
                found |= {f"v{n}" for n in (number, number // 2)}
            else:
                found.add({"ip": "r12", "lr": "r14"}.get(name, re.sub("^[wx]", "r", name)))
        return found

    operands = re.split(r", (?![^[({]*[\])}])", line.partition(" ")[2])
    named = wholes(line) | {"dx"} & {"dx" * line.startswith("mulx")}
    written = wholes(" ".join(operands[-2:] if "%" in line else operands[:2]))
    if re.search(r"!|\], |\{", line):
        written = named = named | {f"{kind}{i}" for kind in "rv" for i in range(32) if "-" in line}
    flags = {"flags"} if re.match(FLAGS, line) else set()
    memory = {"memory"} if re.search(r"[(\[]|^(ld|st)m", line) else set()
    loads = re.match("v?ld", line) or "%" in line and operands[-1][0] == "%"
    return named | flags | memory, written | flags | (set() if loads else memory)


def independent(first, second):
    (named, written), (other_named, other_written) = touched(first), touched(second)
    return not (written & other_named or other_written & named)


def rescheduled(rng, lines):
    lines = list(lines)
    for _ in range(4 * len(lines)):
        i = rng.randrange(len(lines) - 1)
        if is_plain(lines[i]) and is_plain(lines[i + 1]) and independent(*lines[i:i + 2]):
            lines[i:i + 2] = lines[i + 1], lines[i]
    return lines


class Mutations(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())

    def test_harmful(self):
        rng, kinds, count = random.Random(1), (other_operand, other_constant, dropped_carry,
                                               swapped), Counter()
        while count.total() < HARMFUL:
            mutate, victim = min(kinds, key=count.__getitem__), any_routine(rng)
            places = [i for i, line in enumerate(victim.lines) if is_plain(line)]
            rng.shuffle(places)
            i, new = next(((i, new) for i in places if (new := mutate(rng, victim.lines, i))), (0, None))
            path = new and victim.assemble([*victim.lines[:i], *new, *victim.lines[i + 2:]], self.folder)
            if path and victim.results(path) != victim.right:
                count[mutate] += 1
                with self.subTest(f"{victim.name}: {victim.lines[i:i + 2]} as {new}"):
                    self.assertTrue(victim.complaint(path))

    def test_harmless(self):
        rng, count = random.Random(2), 0
        while count < HARMLESS:
            victim = any_routine(rng)
            if (lines := rescheduled(rng, victim.lines)) != victim.lines:
                count += 1
                with self.subTest(victim.name):
                    path = victim.assemble(lines, self.folder)
                    self.assertEqual(victim.results(path), victim.right)
                    self.assertEqual(victim.complaint(path), "")

    def test_whole_routines_agree_with_qemu(self):
        """Which also tries the models of calls and returns."""
        for arch, file, name in (("arm", "umaal", "ec_p384_umaal_madd"), ("arm", "rsa", "rsa_neon_mul_1536"),
                                 ("arm64", "umaddl", "ec_p521_umaddl_zadd"),
                                 ("x86_64", "mulx", "ec_p448_mulx_madd")):
            victim = self.named(arch, file, name)
            call = victim.calls[0]
            self.assertEqual(victim.outputs(victim.assemble(victim.lines, self.folder), call),
                             [call.values.sample(call.read(output.at, output.size)).to_bytes(output.size,
                                                                                             "little")
                              for output in call.outputs])

    @staticmethod
    def named(arch, file, name):
        return routine(arch, next(path for path in proofs.objects()[arch] if path.stem == file), name)

    def test_faults_that_no_sample_shows(self):
        """Each puts new text in place of the first line that matches."""
        for arch, file, name, pattern, text, complaint in (
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "udiv x4, x4, x5; ret", "no model"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "cbnz x4, 9f; 9: ret", "depends on data"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret",
             "and x4, x4, #8; add x4, x0, x4; ldr x4, [x4]; ret",
             "depends on data"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "ldr x4, [x2, #32]; ret", "outside"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "ldr x4, [x2]; ret", "may be the same memory"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "str x4, [x3]; ret", "where it may not"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "str x4, [sp, #-8]; ret", "below the stack"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "mov x19, x4; ret", "changes x19"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "ret", "nop", "runs off"),
            ("arm64", "mul64", "ec_p256_mul64_negate", "cmp w2", "cbnz w2, 9f; 9: cmp w2, #0", "on a secret"),
            ("arm64", "mul64", "ec_p256_mul64_lookup", "add w3", "add x4, x1, w3, sxtw; ldr x4, [x4]",
             "on a secret"),
            ("arm64", "mul64", "ec_p256_mul64_ladder", "lsl w2", "lsl w2, w2, #2", "next bit"),
            ("arm64", "mul64", "ec_p256_mul64_dbl", "sub w2", "sub w2, w2, #2", "miscounts"),
            ("arm64", "mul64", "ec_p256_mul64_dbl", "sub w2", "add x0, x0, #32; sub w2, w2, #1",
             "next something"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "csel x7", "mov x7, x11",
             "too large|carry|residue|part of"),
            ("arm64", "mul64", "ec_p256_mul64_mul", "sbcs xzr", "cmp x16, #1", "too large"),
            ("x86_64", "mulx", "ec_p25519_mulx_mul", r"adc \$0, %rax", "", "carry"),
            ("arm", "umaal", "ec_of_brainpool_p256_umaal_mul", "pop .r4",
             "str r4, [r0, #1024]; pop {r4-r11, pc}",
             "where it may not"),
        ):
            victim = self.named(arch, file, name)
            i = next(i for i, line in enumerate(victim.lines) if re.match(pattern, line))
            with self.subTest(f"{name}: {text}"):
                path = victim.assemble([*victim.lines[:i], text, *victim.lines[i + 1:]], self.folder)
                self.assertRegex(victim.complaint(path), complaint)

    def test_a_routine_without_a_proof_fails_the_run(self):
        victim = self.named("arm64", "mul64", "ec_p256_mul64_sub")
        for start, complaint in ("SYM_FUNC_START", "no specification"), ("SYM_FUNC_START_LOCAL",
                                                                         "no proof reaches"):
            path = victim.assemble([*victim.lines, f"{start}(stray)", "ret", "SYM_FUNC_END(stray)"],
                                   self.folder)
            status, output = host.attempt("python3", "-B", "-m", "proof", path, cwd=host.ROOT)
            self.assertEqual(status, 1)
            self.assertRegex(output, f"stray is not proved: .*{complaint}.*\narm64: 1 routines proved")
