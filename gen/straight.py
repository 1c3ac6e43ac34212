# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Straight-line vector code: order it, and give its values registers.

What does not fit is spilled to ec_ctx::scratch, never to the stack.
"""
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Place(NamedTuple):
    """Memory behind an argument; argument 0 is the context."""
    arg: int
    offset: int

    def plus(self, size: int) -> "Place":
        return Place(self.arg, self.offset + size)

    @property
    def cell(self) -> Hashable:
        """Equal for places that may be one: an output may be an input as a whole."""
        return self.arg == 0, self.offset


@dataclass(frozen=True)
class Form:
    """Instructions that make {d} of {0}, {1}, ..."""
    code: str
    cost: float = 1
    latency: float = 1
    tied: bool = False  # {d} starts as a copy of {0}
    commutes: bool = False
    memory: bool = False  # {1} may be in memory


@dataclass(eq=False)
class Value:
    """The result of a form, an input at a place, a pinned register, or a store."""
    form: Form | None = None
    reads: tuple["Value", ...] = ()
    place: Place | None = None
    pinned: int | None = None


class Target(Protocol):
    LOAD: Form
    STORE: Form
    MOVE: Form
    WIDTH: int  # bytes in a register
    WINDOW: int  # how far ahead an instruction may be taken from

    def register(self, number: int) -> object: ...
    def address(self, place: Place) -> object: ...


class Step(NamedTuple):
    form: Form
    reads: Sequence[Hashable]
    writes: Hashable
    text: str = ""


def _schedule(steps: Sequence[Step], window: int) -> list[int]:
    """Always issue the first step in the window that would stall least."""
    waits: list[list[tuple[int, float]]] = []
    writer: dict[Hashable, int] = {}
    readers: dict[Hashable, list[int]] = {}
    for i, step in enumerate(steps):
        waits.append([(writer[r], steps[writer[r]].form.latency) for r in step.reads if r in writer]
                     + [(j, 0) for j in readers.get(step.writes, [])])
        for read in step.reads:
            readers.setdefault(read, []).append(i)
        writer[step.writes], readers[step.writes] = i, [i]

    issued: dict[int, float] = {}
    pending = list(range(len(steps)))
    now = 0.0
    while pending:
        best, start = 0, float("inf")
        for i in pending[:window]:
            ready = max((issued.get(j, start) + latency for j, latency in waits[i]), default=now)
            if ready < start:
                best, start = i, ready
                if ready <= now:
                    break
        pending.remove(best)
        issued[best] = max(now, start)
        now = issued[best] + steps[best].form.cost
    return list(issued)


def needed(values: Sequence[Value], roots: Iterable[Value]) -> list[Value]:
    """Those of values, which are in order of making, on which the roots depend."""
    live = set(roots)
    for value in reversed(values):
        if value in live:
            live.update(value.reads)
    return [value for value in values if value in live and value.form]


class _Allocator:
    """Evicts the value whose next use is furthest off."""

    def __init__(self, target: Target, order: Sequence[Value], registers: Iterable[int], room: int) -> None:
        self.target = target
        self.free = list(registers)
        self.slots = [Place(0, offset) for offset in range(0, room, target.WIDTH)]
        self.spilled: set[Value] = set()
        self.held: dict[Value, int] = {}
        self.uses: dict[Value, list[int]] = {}
        for time in reversed(range(len(order))):
            for value in order[time].reads:
                self.uses.setdefault(value, []).append(time)
        self.home = {value: value.place for value in self.uses if value.place and not value.form}
        self.steps: list[Step] = []

    def emit(self, form: Form, out: int | Place, *operands: int | Place) -> None:
        def text(operand: int | Place) -> object:
            return self.target.register(operand) if isinstance(operand, int) else self.target.address(operand)

        def key(operand: int | Place) -> Hashable:
            return operand if isinstance(operand, int) else operand.cell

        self.steps.append(Step(form, [key(o) for o in operands], key(out),
                               form.code.format(*map(text, operands), d=text(out))))

    def take(self, keep: Sequence[Value]) -> int:
        if not self.free:
            victim = max((v for v in self.held if v not in keep), key=lambda v: self.uses[v][-1])
            if victim not in self.home:
                if not self.slots:
                    raise ValueError("out of scratch memory")
                self.home[victim] = self.slots.pop(0)
                self.spilled.add(victim)
                self.emit(self.target.STORE, self.home[victim], self.held[victim])
            return self.held.pop(victim)
        return self.free.pop(0)

    def where(self, value: Value) -> int | Place:
        if value.pinned is not None:
            return value.pinned
        return self.held[value] if value in self.held else self.home[value]

    def fetch(self, value: Value, keep: Sequence[Value]) -> None:
        if isinstance(self.where(value), Place):
            self.held[value] = self.take(keep)
            self.emit(self.target.LOAD, self.held[value], self.home[value])

    def retire(self, reads: Sequence[Value]) -> None:
        for value in reads:
            self.uses[value].pop()
            if not self.uses[value]:
                if value in self.held:
                    self.free.append(self.held.pop(value))
                if value in self.spilled:
                    self.slots.append(self.home[value])
                self.home.pop(value, None)

    def store(self, value: Value, place: Place) -> None:
        for other in [v for v, home in self.home.items() if home.cell == place.cell]:
            self.fetch(other, [])
            del self.home[other]
        self.fetch(value, [])
        self.emit(self.target.STORE, place, self.where(value))
        self.home.setdefault(value, place)
        self.retire([value])

    def dies(self, value: Value, reads: Sequence[Value]) -> bool:
        return value in self.held and len(self.uses[value]) == reads.count(value)

    def compute(self, value: Value, form: Form) -> None:
        reads = list(value.reads)
        if form.commutes and not self.dies(reads[0], reads) and (
                self.dies(reads[1], reads) or reads[0] not in self.held):
            reads.reverse()
        for i, read in enumerate(reads):
            if not (form.memory and i == 1 or form.tied and i == 0):
                self.fetch(read, reads)
        operands = [self.where(read) for read in reads]

        if form.tied and self.dies(reads[0], reads):
            out = self.held.pop(reads[0])
        elif form.tied or "\n" in form.code or self.free or not any(self.dies(r, reads) for r in reads):
            out = self.take(reads)
            if form.tied:
                copy = self.target.MOVE if isinstance(operands[0], int) else self.target.LOAD
                self.emit(copy, out, operands[0])
                operands[0] = out
        else:
            out = self.held.pop(next(r for r in reads if self.dies(r, reads)))
        self.emit(form, out, *operands)
        self.retire(reads)
        self.held[value] = out


def assemble(target: Target, values: Sequence[Value], registers: Iterable[int], room: int) -> list[str]:
    """The code of the stores among values, then of those that refill pinned registers."""
    ends = [v for v in values if v.form and (v.place or v.pinned is not None)]
    refills = [v for v in ends if v.pinned is not None]
    body = [v for v in needed(values, ends) if v.pinned is None]
    order = [body[i] for i in _schedule([Step(v.form, v.reads, v) for v in body if v.form], target.WINDOW)]

    allocator = _Allocator(target, order + refills, registers, room)
    for value in order + refills:
        assert value.form
        if value.place:
            allocator.store(value.reads[0], value.place)
        elif value.pinned is not None:
            allocator.fetch(value.reads[0], [])
            allocator.emit(value.form, value.pinned, allocator.where(value.reads[0]))
            allocator.retire(value.reads)
        else:
            allocator.compute(value, value.form)
    steps = allocator.steps
    return [line for i in _schedule(steps, target.WINDOW) for line in steps[i].text.split("\n")]
