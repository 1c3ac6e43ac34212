# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Proves the assembled routines against their specifications; docs/proof.md has the method."""


class Unproved(Exception):
    """The code is wrong, or is right for a reason that the prover cannot find."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Unproved(complaint)
