# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The proofs of the back ends for binary fields."""
from collections.abc import Iterator, Sequence
from functools import partial

from proof import Unproved, formulas
from proof.bits import Binary
from proof.call import CHOICE, Argument, Call, Layout
from proof.listing import Listing
from proof.operations import SCRATCH_SIZE, Operation, lookups
from proof.polynomials import BinaryField, Polynomial
from proof.values import Cells, Value, row

FIELDS = {f"f{exponents[0]}": BinaryField(exponents) for exponents in (
    (163, 7, 6, 3, 0), (193, 15, 0), (233, 74, 0), (239, 158, 0), (283, 12, 7, 5, 0), (409, 87, 0),
    (571, 10, 5, 2, 0))}

# C calls these with its temporaries in the upper half of the scratch area.
CALLED_BY_FORMULAS = "mul", "sqr", "add", "choose"


class Unreduced(Layout):
    """Any polynomial that fits the field's 64-bit words."""
    field: BinaryField

    def __init__(self, call: Call, field: BinaryField) -> None:
        super().__init__(call)
        self.field, self.binary = field, Binary(field, call.values.unknowns)
        self.widths = [64] * -(-field.exponents[0] // 64)
        self.size = -(-len(self.widths) // 2) * 16

    def new_pieces(self, meaning: Polynomial) -> Sequence[Value]:
        pieces = [self.call.values.input_bits(64) for _ in self.widths]
        self.binary.declare(sum(pieces, ()), meaning)
        return pieces

    def meaning(self, pieces: Sequence[Value]) -> Polynomial:
        weights: dict[tuple[int, ...], int] = {}
        for i, piece in enumerate(pieces):
            word = self.call.values.bits(piece, 64)
            weights[word] = weights.get(word, 0) ^ 1 << 64 * i
        return self.binary.of(weights)

    def number(self, data: bytes) -> int:
        return self.field.reduce(int.from_bytes(data, "little"))


class BinaryOperation(Operation):
    """After the scratch area come the fourth root of b, and a as a mask."""

    def __init__(self, listing: Listing, name: str, field: BinaryField, what: str, a: int = 0) -> None:
        super().__init__(listing, name, False)
        self.layout = layout = Unreduced(self.call, field)
        room = SCRATCH_SIZE // 2 if what in CALLED_BY_FORMULAS else SCRATCH_SIZE
        self.context = self.call.region("the context", SCRATCH_SIZE + 2 * layout.size, [range(room)], 32)
        self.b = layout.variable("root_b")**4
        self.fixed += layout.place(self.context + SCRATCH_SIZE, layout.variable("root_b"))
        self.call.write(self.context + (SCRATCH_SIZE + layout.size), row(64, [-a] * (layout.size // 8)))

    def entry(self) -> Cells:
        return row(64, (self.call.values.input_bits(64) for _ in range(self.layout.size // 8)))


def prove(listing: Listing, name: str, field: BinaryField, what: str) -> Iterator[Call]:
    new = partial(BinaryOperation, listing, name, field, what)
    op = new()
    match what:
        case "mul":
            yield op.apart("a, b", lambda a, b: [a * b])
        case "add":
            yield op.apart("a, b", lambda a, b: [a + b])
        case "sqr":
            r = op.room(1)
            yield op.repeat(r, lambda a: [a**2], between=[op.given("a", may_be=r)])
        case "choose":
            for swap, op in enumerate((op, new())):
                yield op.apart("x0 z0 x1 z1", lambda *state: state[2 * swap:][:2],
                               Argument(op.secret_bits(swap), CHOICE))
        case "dbl":
            for a, op in enumerate((op, new(1))):
                yield op.repeat(op.given("x l z", 3), partial(formulas.lambda_double, a=a))
        case "madd":
            yield op.add("x l z", "qx ql", formulas.lambda_add)
        case "ladder" | "koblitz_ladder" | "random_ladder":
            for swap, op in enumerate((op, new())):
                step = partial(formulas.binary_step, b=1 if what == "koblitz_ladder" else op.b, swap=swap)
                yield op.repeat(op.given("x0 z0 x1 z1 x", 5), step, swap=swap)
        case "lookup":
            yield from lookups(new)
        case _:
            raise Unproved("it has no specification")
