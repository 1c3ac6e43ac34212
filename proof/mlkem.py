# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The proofs of ML-KEM's routines: the contract of mlkem/impl.h, by FIPS 202 and 203."""
from collections.abc import Iterator
from functools import reduce

from proof import Unproved, bits, require
from proof.bits import Bits
from proof.call import Call
from proof.listing import Listing
from proof.modular import Modular
from proof.operations import compare
from proof.polynomials import Polynomial, PrimeField
from proof.prime_fields import Signed
from proof.values import Pointer, row

Q, N = 3329, 256
ROUNDS = {"arm": 12, "arm64": 24}  # in a call
FIELD = PrimeField(Q)

# A transformed polynomial is the remainders mod X^2 - gamma, for each of these.
GAMMAS = [pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(N // 2)]


def ntt(f: list[Polynomial]) -> list[Polynomial]:
    return [Polynomial.sum(FIELD, ((pow(gamma, k, Q), f[2 * k + odd]) for k in range(N // 2)))
            for gamma in GAMMAS for odd in (0, 1)]


def inverse_ntt(f: list[Polynomial]) -> list[Polynomial]:
    return [Polynomial.sum(FIELD, ((pow(128 * pow(gamma, k, Q), -1, Q), f[2 * i + odd])
                                   for i, gamma in enumerate(GAMMAS)))
            for k in range(N // 2) for odd in (0, 1)]


def multiply(a: list[Polynomial], b: list[Polynomial]) -> list[Polynomial]:
    return [c for gamma, a0, a1, b0, b1 in zip(GAMMAS, a[::2], a[1::2], b[::2], b[1::2])
            for c in (a0 * b0 + gamma * a1 * b1, a0 * b1 + a1 * b0)]


def keccak_round(unknowns: bits.Unknowns, a: list[Bits], constant: Bits) -> list[Bits]:
    """The lane at (x, y) is a[x + 5 y]."""
    def rotate(lane: Bits, by: int) -> Bits:
        return lane[-by % 64:] + lane[:-by % 64]

    c = [reduce(bits.add, a[x::5]) for x in range(5)]
    a = [bits.add(lane, bits.add(c[(i - 1) % 5], rotate(c[(i + 1) % 5], 1))) for i, lane in enumerate(a)]
    b, x, y = a[:], 1, 0
    for t in range(24):
        b[y + 5 * ((2 * x + 3 * y) % 5)] = rotate(a[x + 5 * y], (t + 1) * (t + 2) // 2)
        x, y = y, (2 * x + 3 * y) % 5
    a = [bits.add(b[y + x], unknowns.both(bits.add(b[y + (x + 1) % 5], (1,) * 64), b[y + (x + 2) % 5]))
         for y in range(0, 25, 5) for x in range(5)]
    return [bits.add(a[0], constant), *a[1:]]


def _rounds(call: Call) -> None:
    rounds = ROUNDS[call.machine.listing.arch]
    state, table = call.region("the state", 2 * 8 * 25, True), call.region("the constants", 8 * rounds)
    lanes, constants = ([call.values.input_bits(64) for _ in range(count)] for count in (25, rounds))
    call.write(state, row(64, lanes))
    call.write(table, row(64, constants))
    call.run(state, table)
    for constant in constants:
        lanes = keccak_round(call.values.unknowns, lanes, constant)
    require(call.values.lanes(call.result(state, 8 * 25), 64) == lanes,
            "its result is not that of the specification")


class _Polynomials:
    def __init__(self, call: Call, table: str) -> None:
        self.call, self.layout = call, Signed(call, Modular(FIELD, call.integers), 16, [0], 1,
                                              [(1 - Q, Q - 1)])
        data = call.machine.listing.tables.get(table, b"")
        self.table = call.region("its table", len(data))
        call.write(self.table,
                   row(16, (int.from_bytes(data[i:i + 2], "little") for i in range(0, len(data), 2))))

    def given(self, name: str, count: int, writable: bool = False) -> tuple[Pointer, list[Polynomial]]:
        at = self.call.region(name, 2 * N * count, writable)
        f = [self.layout.variable(f"{name}{i}") for i in range(N * count)]
        for i, coefficient in enumerate(f):
            self.layout.place(at + 2 * i, coefficient)
        return at, f

    def result(self, at: Pointer) -> list[Polynomial]:
        return [self.layout.result(at + 2 * i) for i in range(N)]


def prove(listing: Listing, name: str) -> Iterator[Call]:
    call = Call(listing, name, True)
    match name.removeprefix("mlkem_neon_"):
        case "rounds":
            _rounds(call)
        case "ntt" | "inverse_ntt" as what:
            memory = _Polynomials(call, name + "_table")
            at, f = memory.given("f", 1, True)
            call.run(at, memory.table)
            compare(memory.result(at), ntt(f) if what == "ntt" else inverse_ntt(f))
        case "dot_3" | "dot_4" as what:
            memory, rank = _Polynomials(call, "mlkem_neon_dot_table"), int(what[-1])
            r = call.region("its result", 2 * N, True)
            (a_at, a), (b_at, b) = memory.given("a", rank), memory.given("b", rank)
            call.run(r, memory.table, a_at, b_at)
            products = (multiply(a[i:i + N], b[i:i + N]) for i in range(0, N * rank, N))
            compare(memory.result(r), [sum(column[1:], column[0]) for column in zip(*products)])
        case _:
            raise Unproved("it has no specification")
    yield call
