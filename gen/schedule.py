# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""Order a spilled program for an in-order pipeline, and name its registers.

Each unit's instructions are a queue.  One may overtake those before it when they
would stall, if that leaves them the registers they were promised.  Two that may not
be neighbours (Op.never_after) change places or get a third between them, a nop at worst.
"""
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from gen.program import Immediate, Instr, Machine, Op, Program, Unit, Value
from gen.spill import spill

ISSUE_WIDTH = 2
WINDOW = 96
MORE = "more"  # in the order: the next instruction of an operation that is spread


@dataclass(eq=False)
class _Node:
    instr: Instr
    op: Op
    queue: "_Queue"
    position: int
    successors: list[tuple["_Node", int]] = field(default_factory=list)
    waiting: int = 0
    earliest: int = 0
    forwarded: int = -9  # the cycle for which the accumulator is forwarded
    deadline: float = 0


@dataclass
class _Queue:
    nodes: list[_Node] = field(default_factory=list)
    # For each pool, the registers in use at each node that has not been issued
    pressure: dict[int, list[int]] = field(default_factory=dict)
    issued: set[int] = field(default_factory=set)
    head: int = 0


def _link(nodes: list[_Node]) -> None:
    makers: dict[Value, _Node] = {}
    readers: dict[Value | tuple[str, int], list[_Node]] = defaultdict(list)
    writers: dict[tuple[str, int], _Node] = {}

    def edge(before: _Node, after: _Node, delay: int) -> None:
        before.successors.append((after, delay))
        after.waiting += 1

    for node in nodes:
        instr, op = node.instr, node.op
        for i, value in enumerate(instr.ins):
            maker = makers[value].op
            chained = maker.multiplies and op.multiplies and i == 0 and value.wide
            edge(makers[value], node, maker.busy if chained else maker.latency + op.early)
            if i < op.tied:
                for reader in readers[value]:
                    edge(reader, node, 0)
            readers[value].append(node)
        makers.update((value, node) for value in instr.outs)

        if instr.address:
            for offset in range(0, sum(value.size for value in instr.outs or instr.ins), 4):
                word = instr.address.plus(offset).key
                if word in writers:
                    edge(writers[word], node, 1)
                if instr.outs:
                    readers[word].append(node)
                else:
                    for reader in readers.pop(word, []):
                        edge(reader, node, 0)
                    writers[word] = node


class _Scheduler:
    def __init__(self, machine: Machine, instrs: list[Instr]) -> None:
        self.machine = machine
        self.sizes = {pool: len(regs) for pool, regs in machine.registers().items()}
        self.uses = Counter(value for instr in instrs for value in instr.ins)
        queues: dict[Unit, _Queue] = defaultdict(_Queue)
        self.nodes = []
        for instr in instrs:
            queue = queues[instr.unit]
            queue.nodes.append(_Node(instr, machine.op(instr), queue, len(queue.nodes)))
            self.nodes.append(queue.nodes[-1])
        _link(self.nodes)
        self.order: list[Instr] = []
        self.tail: list[_Node] = []  # what is left of an operation that is spread

        for queue in queues.values():
            self.measure(queue)
        # When each must issue for no later one to stall, were the queues to run in step
        for node in reversed(self.nodes):
            node.deadline = min([node.position * len(self.nodes) / len(node.queue.nodes)] +
                                [after.deadline - delay for after, delay in node.successors])

    def measure(self, queue: _Queue) -> None:
        left, live = self.uses.copy(), dict.fromkeys(self.sizes, 0)
        queue.pressure = {pool: [] for pool in self.sizes}
        for node in queue.nodes:
            before = dict(live)
            for value in node.instr.ins:
                left[value] -= 1
                live[self.machine.pool(value)] -= not left[value]
            for value in node.instr.outs:
                live[self.machine.pool(value)] += 1
            for pool, column in queue.pressure.items():
                column.append(max(before[pool], live[pool]))
            for value in node.instr.outs:
                live[self.machine.pool(value)] -= not left[value]

    def growth(self, node: _Node) -> dict[int, int]:
        change: dict[int, int] = defaultdict(int)
        for value in node.instr.outs:
            change[self.machine.pool(value)] += 1
        for value in set(node.instr.ins):
            change[self.machine.pool(value)] -= self.uses[value] == node.instr.ins.count(value)
        return change

    def has_registers(self, node: _Node) -> bool:
        queue = node.queue
        return node.position == queue.head or all(
            more <= 0 or max(queue.pressure[pool][queue.head:node.position]) + more <= self.sizes[pool]
            for pool, more in self.growth(node).items())

    def issue(self, node: _Node, cycle: int, ready: list[_Node]) -> None:
        queue = node.queue
        if self.tail and node is self.tail[-1]:
            self.tail.pop()
            return
        if node.op.spread:
            self.tail = [_Node(Instr(node.instr.unit, MORE), Op("", node.op.slots), queue, queue.head,
                               deadline=node.deadline) for _ in node.op.text.split("; ")[1:]]
        for pool, more in self.growth(node).items():
            column = queue.pressure[pool]
            if more:
                column[queue.head:node.position] = [n + more for n in column[queue.head:node.position]]
        for column in queue.pressure.values():
            column[node.position] = -WINDOW
        queue.issued.add(node.position)
        while queue.head in queue.issued:
            queue.head += 1
        self.uses.subtract(node.instr.ins)

        ready.remove(node)
        for after, delay in node.successors:
            after.earliest = max(after.earliest, cycle + delay)
            if node.op.multiplies and delay == 1 < node.op.latency - 2:
                after.forwarded = cycle + 1
            after.waiting -= 1
            if not after.waiting:
                ready.append(after)

    def may_follow(self, node: _Node) -> bool:
        return (not node.op.never_after or not self.order or
                node.op.never_after not in self.machine.op(self.order[-1]).slots)

    def pick(self, candidates: Iterable[_Node], taken: tuple[str, ...],
             but: _Node | None = None) -> _Node | None:
        for node in candidates:
            slots = taken + node.op.slots
            if self.tail and node.queue is self.tail[-1].queue and node is not self.tail[-1]:
                continue
            if (node is not but and all(slots.count(slot) <= self.machine.slots[slot] for slot in slots)
                    and (node.instr.name == MORE or self.has_registers(node))):
                return node
        return None

    def leader(self, candidates: list[_Node], taken: tuple[str, ...]) -> _Node | None:
        """What a cycle should start with, even if that takes a nop first."""
        node = self.pick(candidates, taken)
        if not node:
            return None
        beside = taken + node.op.slots
        partner = self.pick(candidates, beside, node)
        if not partner:
            # Rather than issue alone, wait for a partner behind one that fills the cycle.
            full = [other for other in candidates if len(set(other.op.slots)) < len(other.op.slots)]
            return self.pick(full, taken) or node
        if not self.may_follow(node):
            spacers = [other for other in candidates if node.op.never_after not in other.op.slots]
            return self.pick(spacers, beside, node) or node
        if partner.op.never_after in node.op.slots and self.may_follow(partner):
            return partner
        return node

    def pad(self, node: _Node | None) -> bool:
        """Issue a nop if the node needs one before it."""
        if not node or self.may_follow(node):
            return False
        self.order.append(Instr(node.instr.unit, "nop"))
        return True

    def run(self) -> list[Instr]:
        ready = [node for node in self.nodes if not node.waiting]
        cycle = room = 0
        held: list[tuple[int, str]] = []  # slots, and the cycle when each is free again
        while ready or self.tail:
            held = [(until, slot) for until, slot in held if until > cycle]
            # A forwarded accumulator that is not taken at once comes two cycles later.
            candidates = sorted((node for node in ready + self.tail
                                 if node.earliest <= cycle != node.forwarded + 1
                                 and node.position < node.queue.head + WINDOW),
                                key=lambda node: node.deadline)
            taken = tuple(slot for _, slot in held)
            if room:  # in the cycle before, where a nop costs nothing
                self.pad(self.pick(candidates, taken))
            node = self.leader(candidates, taken)
            room = ISSUE_WIDTH - self.pad(node)
            while node and room:
                self.issue(node, cycle, ready)
                self.order.append(node.instr)
                candidates.remove(node)
                held += [(cycle + node.op.busy, slot) for slot in node.op.slots]
                taken += node.op.slots
                room -= 1
                node = self.pick(filter(self.may_follow, candidates), taken)
            cycle += 1
        return self.order


def _render(machine: Machine, instrs: list[Instr]) -> list[str]:
    free = {pool: deque(regs) for pool, regs in machine.registers().items()}
    uses = Counter(value for instr in instrs for value in instr.ins)
    given: dict[Value, int] = {}
    lines: list[str] = []
    tail: list[str] = []
    for instr in instrs:
        if instr.name == MORE:
            lines.append(tail.pop(0))
            continue
        op = machine.op(instr)
        uses.subtract(instr.ins)
        for value in dict.fromkeys(instr.ins[op.tied:]):
            if not uses[value]:
                free[machine.pool(value)].append(given[value])
        for i, value in enumerate(instr.outs):
            given[value] = given[instr.ins[i]] if i < op.tied else free[machine.pool(value)].popleft()
        for value in instr.outs:
            if not uses[value]:
                free[machine.pool(value)].append(given[value])

        address, after = (machine.address(instr.address.plus(offset)) if instr.address else ""
                          for offset in (0, 4 * instr.unit.lanes))
        if instr.address and len(instr.outs + instr.ins) == 2:
            address = machine.pair_address(instr.address) or ""
        text = op.text.format(*(machine.register(value, given[value]) for value in instr.outs + instr.ins),
                              imm=Immediate(instr.imm), address=address, after=after).split("; ")
        if op.spread:
            text, tail = text[:1], text[1:]
        lines += text
    return lines


def assemble(program: Program, scratch: int) -> list[str]:
    """The program's text; it spills to the scratch area below the given offset."""
    machine = program.machine
    floor = 0 if machine.constants_last else program.stored_at.stop
    instrs = spill(machine, program.needed(), range(floor, scratch))
    return _render(machine, _Scheduler(machine, instrs).run())
