# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Each form of instruction in the objects does in the prover what its bytes do under QEMU.

Operands are random or at the edges, and go in as constants, as integers with intervals, and as bits.
"""
import os
import random
import re
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

import emulator
from harness import host, proofs
from proof import Unproved
from proof.arm import GE
from proof.call import MACHINES
from proof.listing import TRIPLETS, Listing
from proof.machine import CARRY, FLAGS, OVERFLOW, RESULT, Region
from proof.terms import combine
from proof.values import Pointer, Values, row, width_of

THOROUGH = os.environ.get("ECC_NEON_THOROUGH") == "1"
INSTANCES, TRIALS = (6, 36) if THOROUGH else (2, 12)
BATCH = 150  # trials at a time, of a megabyte each
WINDOW = 256  # bytes of memory, with the operand in the middle

# test_mutations.py runs whole routines, which have these.
CALLS = r"bl |bx |ret|call|(pop|ldm|ldr).*pc"
BASE = r"\[(\w+)(?:, #(-?\d+))?|(?:(-?0x\w+))?\(%(\w+)\)|^(?:ldm|stm)\w* (\w+)|^v?(push|pop)"
BITS = {"arm": (31, 30, 29, 28), "arm64": (31, 30, 29, 28), "x86_64": (7, 6, 0, 11)}  # N, Z, C, V


def form_of(instruction):
    """With its registers numbered by their first use, and its numbers left out."""
    seen = {}

    def renamed(match):
        name = match[0]
        kind = re.match(r"%[xy]mm|%r\d+d|%e|%r|[wxdqv]|",
                        name)[0].translate({ord(c): None for c in "0123456789"})
        return f"{kind}<{seen.setdefault(name, len(seen))}>"

    text = re.sub(r"(?<=[#$])-?\w+|-?0x\w+", "", ", ".join(instruction.operands))
    return instruction.name, re.sub(r"%\w+|\b([rwxdqv]\d+|sl|fp|ip|lr)\b", renamed, text)


def instances(paths, rng, wanted):
    """Some of each form whose name is wanted, each with its listing, its place and its bytes."""
    forms = defaultdict(dict)
    for listing in map(Listing, paths):
        with tempfile.NamedTemporaryFile() as text:
            host.run(f"{TRIPLETS[listing.arch]}-objcopy", "-O", "binary", "-j", ".text", listing.path,
                     text.name)
            data = Path(text.name).read_bytes()
        known = {}
        for place, (instruction, after) in enumerate(zip(listing.code, listing.code[1:])):
            text = str(instruction)
            if text not in known and not instruction.leaves and not re.match(CALLS, text):
                known[text] = form_of(instruction)
                forms[known[text]][text] = listing, place, data[instruction.address:after.address]
    return [instance for (name, _), found in forms.items() if wanted(name)
            for instance in rng.sample(list(found.values()), min(INSTANCES, len(found)))]


def operand(rng, width):
    edges = 0, 1, 2**width - 1, 2**(width - 1), 2**(width - 1) - 1, 2**rng.randrange(width)
    return rng.choice([rng.choice(edges), -rng.choice(edges), rng.getrandbits(width),
                       rng.getrandbits(rng.randrange(1, width + 1))]) % 2**width


class Trial:
    def __init__(self, rng, listing, place, number):
        self.rng, self.arch, self.mode = rng, listing.arch, ("constant", "integer", "bits")[number % 3]
        self.values = Values(number % 2 == 0, rng.getrandbits(32))
        self.machine = machine = MACHINES[self.arch](listing, self.values)
        self.instruction = instruction = listing.code[place]
        instruction.notes = dict.fromkeys(FLAGS, number % 4 != 1)
        machine.place = place

        for name, width in (machine.REGISTERS | {machine.SP: machine.WORD}).items():
            machine.put(name, self.cells(width, name != machine.SP))
        machine.regions["memory"] = Region(WINDOW, [range(WINDOW)], 32)
        machine.fill(machine.regions["memory"], 0, self.cells(8 * WINDOW), 0)
        if (match := re.search(BASE, str(instruction))) and instruction.name != "lea":
            base = match[1] or match[4] or match[5] or machine.SP
            offset = int(match[2] or match[3] or "0", 0)
            machine.put(base, [(machine.WORD, Pointer("memory", WINDOW // 2 - (offset & -32)))])

        result, carry, overflow, ge = operand(rng,
                                              32), rng.getrandbits(1), rng.getrandbits(1), rng.getrandbits(4)
        machine.put(RESULT, [(32, result)])
        machine.put(CARRY, [(1, self.values.input(0, 1, carry) if self.mode == "integer" else carry)])
        machine.put(OVERFLOW, [(1, overflow)])
        machine.put(GE, row(8, (-(ge >> i & 1) for i in range(4))))
        flags = sum(bit << at
                    for bit, at in zip((result >> 31, not result, carry, overflow), BITS[self.arch]))
        self.before = emulator.State({name: self.sample(machine.registers[name][0])
                                      for name in emulator.REGISTERS[self.arch]}, self.memory())
        self.before.registers["flags"] = flags | (ge << 16) * (self.arch == "arm")
        self.error = None
        try:
            machine.step()
        except Unproved as error:
            self.error = error
        self.taken = machine.place != place + 1

    def cells(self, width, symbolic=True):
        lane = self.rng.choice([lane for lane in (16, 32, 32, 64, 64) if lane <= width])
        lane = min(width, 64) if self.mode == "bits" else lane
        return row(lane, (self.value(lane, symbolic) for _ in range(width // lane)))

    def value(self, width, symbolic):
        rng, number = self.rng, operand(self.rng, width)
        if self.mode == "constant" or not symbolic or not rng.randrange(5):
            return number
        if self.mode == "bits":
            return self.values.unknowns.fresh(width, number)
        k = rng.choice((1, 1, 1, -1, number & -number or 1))
        number = (number + (rng.choice((0, 0, -1, -1, 2)) << width)) // k
        below, above = (rng.choice((0, 1, rng.getrandbits(rng.randrange(1, width)))) for _ in range(2))
        return combine((k, self.values.input(number - below, number + above, number)))

    def sample(self, cells):
        return self.values.sample([(width,
                                    emulator.MEMORY + value.offset if isinstance(value, Pointer) else value)
                                   for width, value in cells])

    def memory(self):
        return self.sample(self.machine.load(Pointer("memory"), WINDOW)).to_bytes(WINDOW, "little")

    def differences(self, after):
        machine, flags = self.machine, after.registers["flags"]
        for name in emulator.REGISTERS[self.arch]:
            cells = machine.registers[name][0]
            known = self.sample([(width, -(value not in self.values.junk)) for width, value in cells])
            if (self.sample(cells) ^ after.registers[name]) & known:
                yield name
        negative, zero, carry, overflow = (flags >> at & 1 for at in BITS[self.arch])
        for name, bit in (CARRY, carry), (OVERFLOW, overflow):
            if name in machine.registers and self.sample(machine.registers[name][0]) != bit:
                yield name
        if RESULT in machine.registers:
            cells = machine.registers[RESULT][0]
            if (self.sample(cells) >> width_of(cells) - 1, not self.sample(cells)) != (negative, zero):
                yield RESULT
        if self.arch == "arm" and self.sample(machine.registers[GE][0]) != self.sample(
                row(8, (-(flags >> 16 + i & 1) for i in range(4)))):
            yield GE
        if self.memory() != after.memory:
            yield "memory"
        if self.taken != after.registers["taken"]:
            yield "the branch"


class Models(unittest.TestCase):
    def run_batch(self, target, rng, batch, natively=False):
        """Each trial, with the state that the instruction's bytes leave."""
        pieces, trials = [], []
        for listing, place, data in batch:
            instruction = listing.code[place]
            pieces.append([".byte " + ", ".join(map(str, data))] if instruction.target is None else
                          [f"{instruction.name} {', '.join([*instruction.operands, 'taken'])}"])
            for number in range(TRIALS):
                trial = Trial(rng, listing, place, number)
                # On other operands than constants a model may give up.
                self.assertFalse(trial.error and trial.mode == "constant", trial.error)
                if not trial.error:
                    trial.before.registers["piece"] = len(pieces) - 1
                    trials.append(trial)
        results = emulator.run(trials[0].arch, pieces, [trial.before for trial in trials],
                               thumb=target == proofs.THUMB, natively=natively)
        return list(zip(trials, results, strict=True))

    def compare(self, target, wanted=lambda name: "vpclmul" not in name, natively=False):
        rng = random.Random(target)
        chosen, step = instances(proofs.objects()[target], rng, wanted), BATCH // TRIALS
        self.assertTrue(chosen)
        wrong = {f"{trial.instruction} ({trial.mode}): {name}"
                 for start in range(0, len(chosen), step)
                 for trial, after in self.run_batch(target, rng, chosen[start:start + step], natively)
                 for name in trial.differences(after)}
        self.assertFalse(wrong, "\n".join(sorted(wrong)))

    def test_arm(self):
        self.compare("arm")

    def test_thumb(self):
        self.compare(proofs.THUMB)

    def test_arm64(self):
        self.compare("arm64")

    def test_x86_64(self):
        self.compare("x86_64")

    @unittest.skipUnless("vpclmulqdq" in Path("/proc/cpuinfo").read_text(),
                         "neither QEMU nor this CPU has it")
    def test_vpclmulqdq(self):
        self.compare("x86_64", lambda name: "vpclmul" in name, natively=True)

    def test_a_wrong_model_is_seen(self):
        rng = random.Random(0)
        chosen = instances(proofs.objects()["arm64"], rng, lambda name: name == "adcs")
        for trial, after in self.run_batch("arm64", rng, chosen):
            self.assertFalse(list(trial.differences(after)))
            after.registers[trial.instruction.operands[0]] ^= 1
            self.assertIn(trial.instruction.operands[0], trial.differences(after))
