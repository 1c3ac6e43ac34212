# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The proofs of the back ends for prime fields."""
from collections.abc import Iterator
from functools import partial

from proof import Unproved, formulas
from proof.call import CHOICE, Argument, Call
from proof.formulas import EXTENDED, JACOBIAN, XYZZ, Point
from proof.listing import Listing
from proof.operations import SCRATCH_SIZE, TOOTH_POINTS, Operation, compare, lookups
from proof.polynomials import Operand, Polynomial
from proof.prime_fields import IN_MONTGOMERY_FORM, Prime, Weighted, Words, limbs, words
from proof.values import Cells, Pointer, row

IN_LIMBS = "neon", "umaddl"
IN_WORDS = "umaal", "mulx", "mul64"
LIMBS_SCRATCH = SCRATCH_SIZE - 80  # ec/limbs.c has the rest
WORDS_MODULUS = 1024


class PrimeOperation(Operation):
    """For a dense p, ec_impl::prepare has put constants in the scratch area, which must stay."""
    layout: Weighted

    def __init__(self, listing: Listing, name: str, prime: Prime, backend: str) -> None:
        super().__init__(listing, name, backend in IN_LIMBS)
        call = self.call
        self.prime = prime
        self.a: Operand = prime.a
        self.layout = limbs(call, prime) if backend in IN_LIMBS else words(call, prime, backend)
        self.top = LIMBS_SCRATCH if backend in IN_LIMBS else SCRATCH_SIZE
        self.context = call.region("the scratch area", self.top, True, 32)
        if not prime.dense:
            return

        if backend in IN_WORDS:
            start, constants = WORDS_MODULUS, [prime.p >> shift for shift in range(0, prime.bits, 32)]
            size = 4 * len(constants)
        else:
            constants = [word for word in self.modulus() for lane in (0, 1)]
            size = 4 * len(constants) + self.layout.size * (prime.a != -3)
            start = self.top - size if listing.arch == "arm" else 0
            if prime.a != -3:
                self.a = self.layout.variable("a")
                self.layout.place(self.context + (start + 4 * len(constants)), self.a)
        call.write(self.context + start, row(32, (word % 2**32 for word in constants)))
        call.machine.regions[self.context.region].writable = [range(start), range(start + size, self.top)]
        self.top = start or self.top

    def modulus(self) -> list[int]:
        """The centred limbs of p, and -1 / p at the top of a word."""
        count, radix, _ = IN_MONTGOMERY_FORM[self.prime.bits]
        digits, rest = [], self.prime.p
        for _ in range(count - 1):
            digits.append((rest + 2**(radix - 1)) % 2**radix - 2**(radix - 1))
            rest = rest - digits[-1] >> radix
        return [*digits, rest, pow(-self.prime.p, -1, 2**radix) << 32 - radix]

    def entry(self) -> Cells:
        width = self.layout.widths[0]
        return row(width,
                   (self.call.values.input(0, 2**width - 1) for _ in range(8 * self.layout.size // width)))

    def keeps(self, state: Point) -> dict[Pointer, Polynomial]:
        """A doubling on limbs may keep Z^2."""
        if self.call.integers.in_limbs and len(state) == 3:
            return {self.context + (self.top - self.layout.size): state[2]**2}
        return {}

    def convert(self, inward: bool) -> Call:
        """Between an element and a fully reduced number of whole 32-bit words."""
        plain = Words(self.call, self.layout.modular, self.layout.widths[0], -(-self.prime.bits // 32) * 32,
                      1,
                      self.prime.p - 1)
        plain.size = sum(plain.widths) // 8
        source, target = (plain, self.layout) if inward else (self.layout, plain)
        r = self.call.region("its result", target.size, True, 4)
        a = self.call.region("its input", source.size, alignment=4, may_be=r)
        source.place(a, source.variable("a"))
        self.call.run(self.context, r, a)
        compare([target.result(r)], [source.variable("a")])
        return self.call

    def negate(self, mask: int) -> Call:
        p = self.given("x y", 2)
        self.call.run(self.context, p, Argument(mask, CHOICE))
        x, y = self.variables()
        compare(self.results(p, 2), [x, -y if mask else y])
        return self.call

    def add_co_z(self) -> Call:
        p, q, ratio = self.given("x y z", 3), self.given("qx qy", 2), self.room(1)
        self.call.run(self.context, p, q, ratio)
        compare(self.results(p, 3) + self.results(q, 2) + self.results(ratio, 1),
                formulas.add_co_z(*self.variables()))
        return self.call


def prove(listing: Listing, name: str, prime: Prime, backend: str, what: str) -> Iterator[Call]:
    new = partial(PrimeOperation, listing, name, prime, backend)
    op, edwards = new(), prime.montgomery_curve
    match what:
        case "load" | "store":
            yield op.convert(what == "load")
        case "mul":
            yield op.apart("a, b", lambda a, b: [a * b])
        case "sub":
            yield op.apart("a, b", lambda a, b: [a - b])
        case "sqr":
            at = op.given("a", 1)
            yield op.repeat(at, lambda a: [a**2], between=[at])
        case "equation" if edwards:
            yield op.apart("y x z t, a d", formulas.edwards_equation)
        case "equation":
            yield op.apart("x y, a b", formulas.equation)
        case "scale":
            yield op.apart("x y, z", (lambda x, y, z: (x * z, y * z)) if edwards else formulas.scale)
        case "negate":
            yield from (new().negate(mask) for mask in (0, -1))
        case "dbl" if edwards:
            yield op.repeat(op.given("y x z t", 4), formulas.edwards_double, EXTENDED)
        case "dbl":
            yield op.repeat(op.given("x y z", 3), partial(formulas.double, a=op.a), JACOBIAN)
        case "madd" if edwards:
            yield op.add("y x z t", "qy qx", formulas.edwards_add, EXTENDED)
        case "madd":
            yield op.add("x y z", "qx qy", formulas.add, JACOBIAN)
        case "zadd":
            yield op.add_co_z()
        case "tooth":
            # On full words, C does the fetching.
            for index in range(TOOTH_POINTS) if backend in IN_LIMBS else [None]:
                yield (new().tooth("y x z t qy qx", formulas.edwards_add, EXTENDED, index) if edwards else
                       new().tooth("x y zz zzz qx qy", formulas.add_xyzz, XYZZ, index))
        case "ladder":
            for swap, op in enumerate((op, new())):
                step = (partial(formulas.montgomery_step, a=prime.a, swap=swap) if edwards else
                        partial(formulas.co_z_step, swap=swap))
                yield op.repeat(op.given("x0 z0 x1 z1 x" if edwards else "x d y w g", 5), step, swap=swap)
        case "lookup":
            yield from lookups(new)
        case _:
            raise Unproved("it has no specification")
