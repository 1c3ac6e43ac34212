# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The prime fields that have back ends of their own."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    name: str  # as in ec_curve::field
    p: int
    a24: int = 0  # (a + 2) / 4 if its curve is a Montgomery curve

    @property
    def bits(self) -> int:
        return self.p.bit_length()


P256 = Field("p256", 2**256 - 2**224 + 2**192 + 2**96 - 1)
P384 = Field("p384", 2**384 - 2**128 - 2**96 + 2**32 - 1)
P521 = Field("p521", 2**521 - 1)
P25519 = Field("p25519", 2**255 - 19, (486662 + 2) // 4)
P448 = Field("p448", 2**448 - 2**224 - 1, (156326 + 2) // 4)
P221 = Field("p221", 2**221 - 3, (117050 + 2) // 4)
