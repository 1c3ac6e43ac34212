# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Finds the proof of each routine by its name."""
import re
from collections.abc import Iterator, Mapping

from proof import Unproved, binary, mlkem, prime, rsa
from proof.call import Call
from proof.listing import Listing
from proof.prime_fields import Prime

_BACKENDS = "neon|umaddl|umaal|mulx|mul64|pmull8?|vmull8|v?pclmul"
_CURVE_ROUTINE = re.compile(rf"ec_([pf]\d+|of_\w+?)_({_BACKENDS})_(\w+)")


def prove(listing: Listing, name: str, primes: Mapping[str, Prime]) -> Iterator[Call]:
    """Yields each call that the proof has, once that is proved."""
    match = _CURVE_ROUTINE.fullmatch(name)
    if match and match[1] in primes:
        return prime.prove(listing, name, primes[match[1]], match[2], match[3])
    if match and match[1] in binary.FIELDS:
        return binary.prove(listing, name, binary.FIELDS[match[1]], match[3])
    if name.startswith("rsa_"):
        return rsa.prove(listing, name)
    if name.startswith("mlkem_"):
        return mlkem.prove(listing, name)
    raise Unproved("it has no specification")
