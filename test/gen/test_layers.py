# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The binary-field generator, on a machine whose instructions are Python."""

import random
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from gen import gf2m, layers  # noqa: E402
from gen.layers import Costs, Layer  # noqa: E402
from gen.straight import Form, Place  # noqa: E402

WORD = 2**64 - 1


def clmul(a, b):
    total = 0
    for i in range(b.bit_length()):
        total ^= a * (b >> i & 1) << i
    return total


def modulo(a, field):
    while a >> field.bits:
        a = a % 2**field.bits ^ clmul(a >> field.bits, sum(1 << e for e in field.terms))
    return a


class Interpreter(gf2m.Machine):
    """Few registers and destructive instructions, so that most values are spilled."""
    REGISTERS = range(7)
    WINDOW = 8
    LOAD = STORE = MOVE = Form("{d} = {0}")
    XOR = Form("{d} ^= {1}", tied=True, commutes=True, memory=True)
    SWAP = Form("{d} = {0} >> 64 | ({0} & W) << 64", latency=2)
    top_bit = repeat = function = lookup = None

    def register(self, number):
        return f"r{number}"

    def address(self, place):
        return f"memory[{place.arg}][{place.offset}]"

    def product(self, a, b):
        code = f"{{d}} = clmul({{0}} >> {64 * a[1]} & W, {{1}} >> {64 * b[1]} & W)"
        return self.op(Form(code, latency=5), a[0], b[0])

    def word(self, number):
        return self.constant(f"{{d}} = {number}"), 0

    def shift(self, value, bits):
        half = f"<< {bits} & W" if bits > 0 else f">> {-bits}"
        return self.op(Form(f"{{d}} = (({{0}} & W) {half}) | ({{0}} >> 64 {half}) << 64"), value)

    def join(self, below, above):
        if below and above:
            return self.op(Form("{d} = {0} >> 64 | ({1} & W) << 64"), below, above)
        return self.op(Form("{d} = {0} >> 64" if below else "{d} = ({0} & W) << 64"), below or above)


def product_in_place(field, method, a, b):
    m = Interpreter(field, method)
    m.store(Place(1, 0), m.reduce(m.multiply(m.load(Place(2, 0)), m.load(Place(3, 0)))))
    code = m.block(2048)
    x, y = ({i: n >> 8 * i & 2**128 - 1 for i in range(0, field.size, 16)} for n in (a, b))
    exec("\n".join(m.setup + code), {"memory": [{}, x, x, y], "clmul": clmul, "W": WORD})
    return sum(n << 8 * i for i, n in x.items())


class Arithmetic(unittest.TestCase):
    def test_every_stack_and_reduction(self):
        rng = random.Random(1)
        for field in gf2m.FIELDS:
            used = 2**(64 * field.words) - 1
            for stack in layers.stacks(field.words):
                for by_shifts in False, True:
                    a, b = rng.getrandbits(8 * field.size), rng.getrandbits(8 * field.size)
                    got = product_in_place(field, gf2m.Method(stack, by_shifts), a, b)
                    self.assertEqual(modulo(got & used, field), modulo(clmul(a & used, b & used), field),
                                     (field, stack, by_shifts))

    def test_no_room_to_spill_is_an_error(self):
        field = gf2m.FIELDS[-1]
        m = Interpreter(field, gf2m.best_method(Costs(9, 1), field))
        m.store(Place(1, 0), m.reduce(m.multiply(m.load(Place(2, 0)), m.load(Place(3, 0)))))
        self.assertRaisesRegex(ValueError, "scratch", m.block, 32)


class Formula(unittest.TestCase):
    def test_products_of_even_cuts(self):
        for words in 2, 3, 4, 6, 8, 9:
            for stack in layers.stacks(words):
                size = products = 1
                for method, k in stack:
                    size *= k
                    products *= k * k if method == "S" else k * (k + 1) // 2
                if size == words:
                    self.assertEqual(layers.count(stack, words, True)[0], products, stack)

    def test_xors_of_schoolbook(self):
        for words in range(2, 10):
            self.assertEqual(layers.count((Layer("S", words),), words, True)[1], (words - 1)**2)

    def test_the_pick_follows_the_costs(self):
        self.assertEqual(Costs(product=100, xor=1).ranking(9)[0], (Layer("K", 3),) * 2)
        self.assertEqual(Costs(product=100, xor=1).ranking(4)[0], (Layer("K", 2),) * 2)
        self.assertEqual(Costs(product=1, xor=100).ranking(4)[0], (Layer("S", 4),))

    def test_the_reduction_follows_the_costs(self):
        pentanomial = gf2m.FIELDS[0]
        self.assertTrue(gf2m.best_method(Costs(product=38, xor=1), pentanomial).by_shifts)
        self.assertFalse(gf2m.best_method(Costs(product=1, xor=1), pentanomial).by_shifts)
