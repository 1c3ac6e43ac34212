# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Fit a program into the registers: when they run out, drop the value needed last."""
from collections import defaultdict, deque
from dataclasses import replace

from gen.program import SCRATCH, Address, Instr, Machine, Value

SOON = 24  # instructions


class _Spiller:
    def __init__(self, machine: Machine, instrs: list[Instr], room: range) -> None:
        self.machine = machine
        self.out: list[Instr] = []
        self.room = {pool: max(len(regs) - machine.spare, 1) for pool, regs in machine.registers().items()}
        # A value that is loaded again is a new one; this gives its current name.
        self.held: dict[int, dict[Value, Value]] = {pool: {} for pool in self.room}
        self.homes: dict[Value, Address] = {}
        self.free: dict[tuple[str, int], deque[Address]] = defaultdict(deque)
        self.spilled: set[Value] = set()
        self.floor, self.bottom = room.start, room.stop
        self.uses: dict[Value, deque[int]] = defaultdict(deque)
        for index, instr in enumerate(instrs):
            for value in instr.ins:
                self.uses[value].append(index)

    def registers(self, value: Value) -> dict[Value, Value]:
        return self.held[self.machine.pool(value)]

    def slot(self, value: Value) -> Address:
        free = self.free[value.unit.name, value.size]
        if free:
            return free.popleft()
        self.bottom = (self.bottom // value.size - 1) * value.size
        if self.bottom < self.floor:
            raise ValueError("the spills do not fit in ec_ctx::scratch")
        return Address(SCRATCH, self.bottom)

    def make_room(self, like: Value, keep: tuple[Value, ...]) -> None:
        held = self.registers(like)
        while len(held) >= self.room[self.machine.pool(like)]:
            victim = max((v for v in held if v not in keep), key=lambda v: self.uses[v][0])
            name = held.pop(victim)
            if victim not in self.homes and not victim.recipe:
                self.homes[victim] = self.slot(victim)
                self.spilled.add(victim)
                self.out.append(Instr(victim.unit, "wstore" if victim.wide else "store", (), (name,),
                                      address=self.homes[victim]))

    def is_next(self, value: Value, before: Value) -> bool:
        """Whether it will have to be loaded soon after the other, and one load can fetch both."""
        at = self.homes[before]
        return ((value.home or self.homes.get(value)) == at.plus(before.size) and
                bool(self.machine.pair_address(at)) and
                value not in self.registers(value) and bool(self.uses[value]) and
                self.uses[value][0] < self.uses[before][0] + SOON)

    def fetch(self, value: Value, keep: tuple[Value, ...]) -> Value:
        if value.home:
            self.homes[value] = value.home
        if value not in self.registers(value):
            self.make_room(value, keep)
            name = self.registers(value)[value] = Value(value.unit, value.wide)
            if value.recipe:
                self.out.append(Instr(value.unit, value.recipe[0], (name,), imm=value.recipe[1]))
            elif (after := value.after) and self.is_next(after, value):
                self.homes[after] = self.homes[value].plus(value.size)
                self.make_room(after, (*keep, value))
                self.registers(after)[after] = Value(after.unit, after.wide)
                self.out.append(Instr(value.unit, "load2", (name, self.registers(after)[after]),
                                      address=self.homes[value]))
            else:
                self.out.append(Instr(value.unit, "wload" if value.wide else "load", (name,),
                                      address=self.homes[value]))
        return self.registers(value)[value]

    def run(self, instr: Instr) -> None:
        names = [self.fetch(value, instr.ins) for value in instr.ins]
        for value in instr.ins:
            self.uses[value].popleft()

        overwritten: list[Value] = []
        for i, value in enumerate(instr.ins[:self.machine.op(instr).tied]):
            wanted = self.uses[value] and value not in self.homes and not value.recipe
            if wanted or names[i] in names[i + 1:]:
                self.make_room(value, (*instr.ins, *overwritten))
                copy = Value(value.unit, value.wide)
                self.registers(copy)[copy] = copy
                self.out.append(Instr(value.unit, "wcopy" if value.wide else "copy", (copy,), (names[i],)))
                names[i] = value = copy
            overwritten.append(value)
        for value in overwritten:
            del self.registers(value)[value]

        for value in instr.ins:
            if not self.uses[value]:
                self.registers(value).pop(value, None)
                if value in self.spilled:
                    self.spilled.remove(value)
                    self.free[value.unit.name, value.size].append(self.homes.pop(value))
        for value in instr.outs:
            self.make_room(value, instr.ins + instr.outs)
            self.registers(value)[value] = value
        for value in instr.outs:
            if not self.uses[value]:
                del self.registers(value)[value]

        for i, stored in enumerate(instr.ins if instr.address else ()):
            assert instr.address
            at = instr.address.plus(i * stored.size)
            if any(home == at and self.uses[value] for value, home in self.homes.items()):
                raise ValueError(f"{at} is overwritten while it is still needed")
            self.homes.setdefault(stored, at)
        self.out.append(replace(instr, ins=tuple(names)))


def spill(machine: Machine, instrs: list[Instr], room: range) -> list[Instr]:
    """Add the loads, spills and copies; spills use that part of the scratch area."""
    spiller = _Spiller(machine, instrs, room)
    for instr in instrs:
        spiller.run(instr)
    return spiller.out
