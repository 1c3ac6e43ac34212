# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The generator's bounds hold where they should, and fail the build where they do not."""
import itertools
import random
import unittest

from arch.arm64 import a64
from gen import bounds, formulas, generate, rows
from gen.expand import Expansion, Target
from gen.fields import P384, P521, Field
from gen.formulas import Formula
from gen.layout import Layout, layout_of
from gen.product import Method

LAYOUTS = {field.name: layout_of(field) for field in generate.fields(rows.read())}


def expand(layout, formula, lanes=True):
    return Expansion(Target(layout, a64.machine(), Method(3) if lanes else None, Method(3)), formula)


class Bounds(unittest.TestCase):
    def test_span_holds_every_value(self):
        rng = random.Random(1)
        for _ in range(200):
            ranges = [sorted((rng.randint(-3, 3), rng.randint(-3, 3))) for _ in range(3)]
            unknowns = [bounds.unknown(*span) for span in ranges]
            left, right = ([rng.randint(-3, 3) for _ in ranges] for _ in range(2))
            low, high = bounds.span(bounds.product(bounds.combine(zip(left, unknowns)),
                                                   bounds.combine(zip(right, unknowns))))
            for point in itertools.product(*(range(a, b + 1) for a, b in ranges)):
                value = sum(map(int.__mul__, left, point)) * sum(map(int.__mul__, right, point))
                self.assertTrue(low <= value <= high, (ranges, left, right, point))

    def test_fit_is_exact_at_both_ends(self):
        self.assertEqual(bounds.fit(bounds.unknown(-2**31, 2**31 - 1), 32), (-2**31, 2**31 - 1))
        for span in (-2**31 - 1, 0), (0, 2**31):
            with self.assertRaises(bounds.Overflow):
                bounds.fit(bounds.unknown(*span), 32)


class Layouts(unittest.TestCase):
    def test_sparse_forms_and_complements(self):
        for layout in LAYOUTS.values():
            def value(digits):
                return sum(digit << layout.position(i) for i, digit in digits)

            self.assertEqual(value(layout.overflow), 2**layout.field.bits - layout.field.p)
            self.assertEqual(value(enumerate(layout.complement)), 0)

    def test_store_sees_values_between_minus_p_and_p(self):
        """What ec_limbs_store() relies on, after its product by 1 if there is one."""
        for layout in LAYOUTS.values():
            for end in 0, 1:
                extreme = abs(sum(span[end] << layout.position(i) for i, span in enumerate(layout.ranges)))
                limit = layout.field.p if layout.centred else 2**layout.position(layout.count)
                self.assertLess(extreme, limit)


class Expansions(unittest.TestCase):
    def test_a_carry_pass_is_placed_where_one_is_needed(self):
        for lanes in True, False:
            for factor, needed in (1, False), (2, True):
                formula = Formula("f", "a b", ", r", f"r = ({factor} a)(2 b)")
                remedies = expand(LAYOUTS["p521"], formula, lanes).remedies.values()
                self.assertEqual(any(remedy.carries for remedy in remedies), needed)

    def test_a_dense_sum_is_folded_when_one_term_is_small_already(self):
        for top in 0x81, 0xc1, 0xf1, 0xff:
            layout = layout_of(Field("dense", (top << 248) + 3**150, dense=True))
            for formula in formulas.DBL, formulas.DBL_ANY, formulas.MADD:
                self.assertTrue(expand(layout, formula, lanes=False).parts)

    def test_limbs_that_are_too_wide_fail(self):
        for layout, bits in (Layout(P384, 13, radix=30), 64), (Layout(P521, 17), 32):
            with self.assertRaisesRegex(bounds.Overflow, f"times what {bits} bits hold"):
                expand(layout, formulas.MUL)

    def test_a_factor_that_leaves_its_lane_fails(self):
        for lanes in True, False:
            with self.assertRaisesRegex(bounds.Overflow, "times what 32 bits hold"):
                expand(LAYOUTS["p256"], Formula("f", "a b", ", r", "r = (4 a)(b)"), lanes)

    def test_an_output_that_is_no_fit_input_fails(self):
        with self.assertRaisesRegex(bounds.Overflow, "limb . is in"):
            expand(LAYOUTS["p256"], Formula("f", "a b", ", r", "r = (a)(b) + 12 a"))

    def test_reading_what_is_gone_fails(self):
        for text in "r = (a)(c)", "r = (a)(b) | s = (a)(a)", "r = (a)(b)\ns = (r)(a)":
            with self.assertRaisesRegex(ValueError, "not there"):
                Formula("f", "a b", "r s", text)


if __name__ == "__main__":
    unittest.main()
