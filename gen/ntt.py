# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""ML-KEM's transforms and products, on vectors of eight 16-bit coefficients.

A routine is one or two loops.  Each vector knows which coefficients it holds in the loop's
first round, and how large they may be; the constants follow from the former, and the
reductions from the latter.  mlkem/impl.h has the contract.

A product with a constant z is Barrett's: b z - q round(b z' / 2^15), for z' = round(2^15 z / q).
"""
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gen.program import TABLE, VECTOR, Address, Instr, Machine, Program, Value
from gen.schedule import assemble

Q, N, LANES = 3329, 256, 8
LIMIT = 2**15 - 1
POLY_SIZE, VECTOR_SIZE = 2 * N, 2 * LANES
RESULT, FACTORS = "arg0", ("arg1", "arg2")
POINTERS = (RESULT, TABLE, *FACTORS)  # in the order of the arguments


@dataclass
class Target:
    machine: Machine
    advance: Callable[[str, int], str]  # moves one of POINTERS by so many bytes
    repeat: Callable[[int, list[str], list[str]], list[str]]  # so often: a body, and its pointers' steps
    frame: Callable[[list[str]], list[str]]
    bias: int = 0  # added to the factors' pointers, so that a load reaches four polynomials


class _Vector(NamedTuple):
    value: Value
    holds: tuple[int, ...]
    bound: int


def _zeta(power: int) -> int:
    return pow(17, int(f"{power:07b}"[::-1], 2), Q)


def _twiddle(index: int, span: int) -> int:
    return _zeta(N // 2 // span + index // (2 * span))


def _centred(z: int) -> int:
    return (z + Q // 2) % Q - Q // 2


def _quotient(z: int, shift: int) -> int:
    return ((z << shift) + Q // 2) // Q


class _Loop:
    """Each of so many rounds works `step` coefficients further on, with its own row of the table."""

    def __init__(self, target: Target, rounds: int, step: int) -> None:
        self.target, self.rounds, self.step = target, rounds, step
        self.program = Program(target.machine)
        self.columns: dict[tuple[tuple[int, ...], ...], Value] = {}

    def emit(self, name: str, *ins: Value) -> Value:
        return self.program.emit(VECTOR, name, *ins, wide=True)

    def constant(self, of_index: Callable[[int], int], holds: Sequence[int] = range(LANES)) -> Value:
        column = tuple(tuple(of_index(i + self.step * k) for i in holds) for k in range(self.rounds))
        home = Address(TABLE, VECTOR_SIZE * len(self.columns))
        return self.columns.setdefault(column, Value(VECTOR, True, home))

    def wide_constant(self, number: int) -> Value:
        halves = (number + 2**15) % 2**16 - 2**15, number >> 16
        return self.constant(lambda i: halves[i % 2])

    def load(self, first: int, bound: int = Q - 1, at: Address = Address(RESULT, 0)) -> _Vector:
        return _Vector(Value(VECTOR, True, at.plus(2 * first)), tuple(range(first, first + LANES)), bound)

    def store(self, a: _Vector) -> None:
        assert a.holds == tuple(range(a.holds[0], a.holds[0] + LANES))
        value, at = self.fit(a, Q - 1).value, Address(RESULT, 2 * a.holds[0])
        self.program.instrs.append(Instr(VECTOR, "wstore", (), (value,), address=at))

    def times(self, a: _Vector, z: Callable[[int], int] | None) -> _Vector:
        """With no z, this only reduces."""
        factor = z or (lambda i: 1)
        quotient = self.emit("high", a.value,
                             self.constant(lambda i: _quotient(_centred(factor(i)), 15), a.holds))
        low = a.value
        if z:
            low = self.emit("mul", low, self.constant(lambda i: _centred(factor(i)), a.holds))
        return _Vector(self.emit("mls", low, quotient, self.constant(lambda i: Q)), a.holds,
                       Q * (2**15 + a.bound) // 2**16 + 1)

    def fit(self, a: _Vector, bound: int) -> _Vector:
        return a if a.bound <= bound else self.times(a, None)

    def sum_and_difference(self, a: _Vector, b: _Vector) -> tuple[_Vector, _Vector]:
        if a.bound + b.bound > LIMIT:
            a, b = self.fit(a, LIMIT // 2), self.fit(b, LIMIT // 2)
        return (_Vector(self.emit("add", a.value, b.value), a.holds, a.bound + b.bound),
                _Vector(self.emit("sub", a.value, b.value), b.holds, a.bound + b.bound))

    def transpose(self, a: _Vector, b: _Vector, width: int) -> tuple[_Vector, _Vector]:
        """Exchange each second group of so many lanes in a with each first in b."""
        name = f"trn{16 * width}"
        if name in self.target.machine.ops[VECTOR]:
            first, second = Value(VECTOR, True), Value(VECTOR, True)
            self.program.instrs.append(Instr(VECTOR, name, (first, second), (a.value, b.value)))
        else:
            first, second = (self.emit(f"{name}_{half}", a.value, b.value) for half in (1, 2))

        def holds(start: int) -> tuple[int, ...]:
            return tuple(i for at in range(start, LANES, 2 * width) for v in (a, b)
                         for i in v.holds[at:at + width])

        bound = max(a.bound, b.bound)
        return _Vector(first, holds(0), bound), _Vector(second, holds(width), bound)

    def text(self, pointers: Sequence[str]) -> tuple[list[str], list[int]]:
        """The loop and its table.  It leaves the table's pointer at the end of that."""
        rows = [[lane for column in self.columns for lane in column[k]] for k in range(self.rounds)]
        steps = [self.target.advance(pointer, 2 * self.step) for pointer in pointers]
        onwards = self.target.advance(TABLE, 2 * len(rows[0]))
        body = assemble(self.program, 0)
        if all(row == rows[0] for row in rows):
            return [*self.target.repeat(self.rounds, body, steps), onwards], rows[0]
        return self.target.repeat(self.rounds, body, [*steps, onwards]), sum(rows, [])


_Butterfly = Callable[[_Loop, _Vector, _Vector, int], tuple[_Vector, _Vector]]


def _forward(loop: _Loop, a: _Vector, b: _Vector, span: int) -> tuple[_Vector, _Vector]:
    return loop.sum_and_difference(a, loop.times(b, lambda i: _twiddle(i, span)))


def _backward(loop: _Loop, a: _Vector, b: _Vector, span: int) -> tuple[_Vector, _Vector]:
    """The last layer also divides by 128."""
    scale = 128 if span == N // 2 else 1
    a, b = loop.sum_and_difference(a, b)
    if scale > 1:
        a = loop.times(a, lambda i: pow(scale, -1, Q))
    return a, loop.times(b, lambda i: pow(scale * _twiddle(i, span), -1, Q))


def _layers(loop: _Loop, vectors: list[_Vector], butterfly: _Butterfly, spans: Sequence[int]) -> None:
    """Pair the vectors whose coefficients are each span apart."""
    for span in spans:
        places = {vector.holds: i for i, vector in enumerate(vectors)}
        for holds, i in places.items():
            if not holds[0] & span:
                j = places[tuple(index + span for index in holds)]
                vectors[i], vectors[j] = butterfly(loop, vectors[i], vectors[j], span)


def _transpose(loop: _Loop, vectors: list[_Vector], width: int) -> None:
    for i in range(0, len(vectors), 2):
        vectors[i], vectors[i + 1] = loop.transpose(vectors[i], vectors[i + 1], width)


def _outer(target: Target, butterfly: _Butterfly, spans: Sequence[int]) -> _Loop:
    loop = _Loop(target, 4, LANES)
    vectors = [loop.load(first) for first in range(0, N, 4 * LANES)]
    _layers(loop, vectors, butterfly, spans)
    for vector in vectors:
        loop.store(vector)
    return loop


def _inner(target: Target, butterfly: _Butterfly, steps: Sequence[int]) -> _Loop:
    """A step is a layer's span, or less than 0 for the transposition that such a layer needs."""
    loop = _Loop(target, 4, 8 * LANES)
    for group in 0, 4 * LANES:
        vectors = [loop.load(group + first) for first in range(0, 4 * LANES, LANES)]
        for step in steps:
            if step < 0:
                _transpose(loop, vectors, -step)
            else:
                _layers(loop, vectors, butterfly, [step])
        for vector in vectors:
            loop.store(vector)
    return loop


def _transform(target: Target, first: _Loop, second: _Loop) -> tuple[list[str], list[int]]:
    (before, head), (after, tail) = first.text([RESULT]), second.text([RESULT])
    rewind = target.advance(RESULT, -2 * first.step * first.rounds)
    return target.frame([*before, rewind, *after]), head + tail


def _dot(target: Target, rank: int) -> tuple[list[str], list[int]]:
    """Sums of products are 32 bits wide, in two halves.  Even and odd coefficients part meanwhile."""
    loop = _Loop(target, N // (2 * LANES), 2 * LANES)
    sums: dict[str, list[Value]] = {}
    assert 2 * rank * Q * Q < 2**29  # so that the quotient below is off by less than 5/8

    def accumulate(name: str, a: Value, b: Value) -> None:
        sums[name] = [loop.emit("mlal" + half, sums[name][i], a, b) if name in sums else
                      loop.emit("mull" + half, a, b) for i, half in enumerate(("", "2"))]

    def reduce(name: str) -> Value:
        quotients = [loop.emit("high32", half, loop.wide_constant(_quotient(1, 31))) for half in sums[name]]
        return loop.emit("mls", loop.emit("narrow", *sums[name]), loop.emit("narrow", *quotients),
                         loop.constant(lambda i: Q))

    for j in range(rank):
        (a0, a1), (b0, b1) = (loop.transpose(loop.load(0, at=at), loop.load(LANES, at=at), 1)
                              for at in (Address(base, POLY_SIZE * j - target.bias) for base in FACTORS))
        for name, a, b in ("high", a1, b1), ("odd", a0, b1), ("even", a0, b0), ("odd", a1, b0):
            accumulate(name, a.value, b.value)
    high, odd = reduce("high"), reduce("odd")
    accumulate("even", high, loop.constant(lambda i: _centred(17 * _zeta(i // 2)**2), a0.holds))
    for vector in loop.transpose(_Vector(reduce("even"), a0.holds, Q - 1), _Vector(odd, a1.holds, Q - 1), 1):
        loop.store(vector)

    text, table = loop.text([RESULT, *FACTORS])
    biases = [target.advance(base, target.bias) for base in FACTORS if target.bias]
    return target.frame([*biases, *text]), table


def build(target: Target) -> tuple[list[tuple[str, bool, list[str]]], dict[str, list[int]]]:
    """The routines, and their tables."""
    made = {"ntt": _transform(target, _outer(target, _forward, (128, 64, 32)),
                              _inner(target, _forward, (16, 8, -4, 4, -2, 2, -2, -4))),
            "inverse_ntt": _transform(target, _inner(target, _backward, (-4, -2, 2, -2, 4, -4, 8, 16)),
                                      _outer(target, _backward, (32, 64, 128))),
            "dot_3": _dot(target, 3), "dot_4": _dot(target, 4)}
    assert made["dot_3"][1] == made["dot_4"][1]
    return ([(f"mlkem_neon_{name}", False, text) for name, (text, _) in made.items()],
            {f"mlkem_neon_{name.rstrip('_34')}_table": table for name, (_, table) in made.items()})
