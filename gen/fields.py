# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The prime fields that have back ends."""
from dataclasses import dataclass, field

DENSE_BITS = 256, 384, 512  # the sizes of dense primes that have back ends


@dataclass(frozen=True)
class Field:
    name: str  # as in ec_curve::field
    p: int
    a24: int = 0  # (a + 2) / 4 if its curve is a Montgomery curve
    a: int = -3  # if it is not
    dense: bool = False  # no use is made of p's form
    eddsa: bool = field(default=False, compare=False)  # whether it also serves Ed25519

    @property
    def bits(self) -> int:
        return self.p.bit_length()

    @property
    def kind(self) -> str:
        """The name under which an emitter has its tuning."""
        return f"dense{self.bits}" if self.dense else self.name


P256 = Field("p256", 2**256 - 2**224 + 2**192 + 2**96 - 1)
P384 = Field("p384", 2**384 - 2**128 - 2**96 + 2**32 - 1)
P521 = Field("p521", 2**521 - 1)
P25519 = Field("p25519", 2**255 - 19, (486662 + 2) // 4)
P448 = Field("p448", 2**448 - 2**224 - 1, (156326 + 2) // 4)
P221 = Field("p221", 2**221 - 3, (117050 + 2) // 4)

SPARSE_PRIMES = P256, P384, P521
