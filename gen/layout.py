# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""How a field element is cut into signed 32-bit limbs with room to spare."""
from dataclasses import dataclass
from functools import cached_property

from gen.bounds import Range
from gen.fields import Field


@dataclass(frozen=True)
class Layout:
    """There are two kinds.

    With a radix, elements are in Montgomery form for R = 2^(radix count), and p must
    be -1 mod 2^radix unless the field is dense.  Limbs are about 0 to 2^radix, and the top one takes the sign
    and values up to `room` times 2^bits.

    Without one, 2^bits - p is sparse and the high half of a product wraps round.  The
    limbs share the bits evenly and are centred on zero, which saves a bit in each.
    """
    field: Field
    count: int
    radix: int = 0
    room: int = 1

    @property
    def centred(self) -> bool:
        return not self.radix

    @property
    def size(self) -> int:
        """Bytes in memory; limbs move two at a time."""
        return 8 * -(-self.count // 2)

    def position(self, i: int) -> int:
        """The weight of limb or column i, as a power of two."""
        return self.radix * i or -(-self.field.bits * i // self.count)

    def width(self, i: int) -> int:
        return self.position(i + 1) - self.position(i)

    def sparse(self, value: int) -> list[tuple[int, int]]:
        """A number with few runs of bits, as (limb, coefficient)."""
        digits: dict[int, int] = {}
        bit = limb = 0
        while value:
            limb += bit == self.position(limb + 1)
            if value & 1:
                digit = 2 - value % 4
                digits[limb] = digits.get(limb, 0) + (digit << bit - self.position(limb))
                value -= digit
            value, bit = value >> 1, bit + 1
        return sorted(digits.items())

    def limbs(self, value: int) -> list[int]:
        """Of a number below 2^bits, with a radix."""
        return [value >> self.position(i) & 2**self.radix - 1 for i in range(self.count)]

    @cached_property
    def modulus(self) -> list[int]:
        """The limbs of p, all but the top one centred on zero."""
        halves = [2**(self.radix - 1)] * (self.count - 1) + [0]
        raised = self.field.p + sum(half << self.position(i) for i, half in enumerate(halves))
        return [limb - half for limb, half in zip(self.limbs(raised), halves)]

    @cached_property
    def constants(self) -> list[int]:
        """The words that wait in a dense field's scratch area: the modulus and then -1 / p
        at the top of a word, each once for either lane, and the element a unless that is -3."""
        if not self.field.dense:
            return []
        p, a = self.field.p, self.field.a
        inverse = -pow(p, -1, 2**self.radix) % 2**self.radix << 32 - self.radix
        words = [word for word in (*self.modulus, inverse) for _ in range(2)]
        return words + (self.limbs((a << self.position(self.count)) % p) if a != -3 else [])

    @cached_property
    def overflow(self) -> list[tuple[int, int]]:
        """What 2^bits is worth mod p."""
        return self.sparse(2**self.field.bits - self.field.p)

    @cached_property
    def complement(self) -> list[int]:
        """Limbs that sum to zero; limb i of -x is complement[i] - limb i of x."""
        if self.centred:
            return [0] * self.count
        return [2**self.radix] + [2**self.radix - 1] * (self.count - 2) + [-1]

    @cached_property
    def ranges(self) -> list[Range]:
        """What every formula may assume of its inputs and must prove of its outputs."""
        if self.centred:
            lows = [-2**(self.width(i) - 1) - 2**(self.width(i) - 8) for i in range(self.count)]
        else:
            top = self.field.bits - self.position(self.count - 1)
            lows = [-2**(self.radix - 4)] * (self.count - 1) + [-self.room << top]
        return [(low, total - low) for low, total in zip(lows, self.complement)]


# Field.kind: count, and perhaps radix and room
_SHAPES = {
    "p256": (9, 29, 4),
    "p384": (14, 28, 16),
    "p521": (18,),
    "p25519": (10,),
    "p448": (16,),
    "p221": (8,),
    "dense256": (9, 29, 4),
    "dense384": (14, 28, 16),
    "dense512": (18, 29, 16),
}


def layout_of(field: Field) -> Layout:
    return Layout(field, *_SHAPES[field.kind])
