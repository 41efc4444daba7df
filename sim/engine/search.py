"""A* over the step function. Its work is bounded by what it visits, never by the size of the map."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from sim.engine.frontier import Frontier
from sim.engine.geometry import CELL, DIRECTIONS, Point, add, dot, gap, measure, steps, subtract, unit, zero
from sim.engine.steps import LOOSE, Mover, cost_of, mode_of, state_after
from sim.engine.terms import ALTERNATING, EQUAL, EXACT, FLY

# M6: a node's rank orders routes by cost, then by steps, then by steps flown.
_COST: Final = 1 << 24
_STEP: Final = 1 << 12
_NODE_BITS: Final = 28
_UNSEEN: Final = (1 << 62) - 1
_BIT_NUMBERS: Final = vec[i64]([[(1 << n) % 37 for n in range(36)].index(r) if r else 0 for r in range(37)])
_FARTHEST_OFF_LINE: Final = (1 << 22) - 1


@final
@mypyc_attr(acyclic=True)
class Node:
    def __init__(self, index: i64) -> None:
        self.index = index
        self.cell: i64 = 0
        self.at = zero()
        self.state: i64 = 0
        self.spent: i64 = 0
        self.rank: i64 = 0
        self.step: i64 = 0  # that led here
        self.parent: i64 = -1
        self.twin: i64 = -1  # the same cell in another state
        self.closed = False


@final
class Search:
    """`aim` or `flood`, `begin`, then `pop` and `expand` until the wanted node comes."""

    def __init__(self, mover: Mover) -> None:
        self.mover: Final = mover
        self.nodes = vec[Node]()
        self.count: i64 = 0
        # Each cell has 1 + the index of its latest node, or 0. That picks its entry in `ranks`.
        self.slots: Final = vec[i32]([0] * len(mover.terrain.cells))
        self.ranks = vec[i64]([_UNSEEN])
        self.offsets: Final = mover.terrain.offsets
        self.diagonal_extras = vec[i64]([0] * DIRECTIONS)
        for direction in range(i64(DIRECTIONS if mover.diagonals == EXACT else 0)):
            self.diagonal_extras[direction] = max(0, measure(unit(direction), EXACT) - CELL) * _COST
        self.frontier: Final = Frontier()
        self.aimed = False
        self.goal = zero()
        self.goal_side: i64 = 1
        self.own_side: i64 = 1
        self.slack: i64 = 0
        self.start = zero()
        self.limit: i64 = 0

    def flood(self) -> None:
        self.aimed = False

    def aim(self, goal: Point, goal_side: i64 = 1, own_side: i64 = 1, slack: i64 = 0) -> None:
        """Head for a cube, of which any place within `slack` will do."""
        self.aimed, self.goal, self.goal_side, self.own_side, self.slack = True, goal, goal_side, own_side, slack

    def begin(self, at: Point, spent: i64, state: i64) -> None:
        for index in range(self.count):
            self.slots[self.nodes[index].cell] = 0
        self.count = 0
        self.frontier.clear()
        self.start, self.limit = at, self.mover.limit()
        node = self._add(self.mover.terrain.index(at), at, state, -1)
        node.spent, node.rank, node.step, node.parent, node.closed = spent, spent * _COST, 0, -1, False
        self.ranks[1] = node.rank
        self.frontier.push(0, 0)

    def pop(self) -> Node | None:
        while self.frontier.waiting():
            node = self.nodes[self.frontier.pop() & ((1 << _NODE_BITS) - 1)]
            if not node.closed:
                node.closed = True
                return node
        return None

    def is_spent(self, node: Node) -> bool:
        """Whether even the cheapest step from it would go past the limit."""
        return node.spent + CELL > self.limit

    def expand(self, node: Node) -> None:
        if node.step & LOOSE or self.is_spent(node):
            return
        mover = self.mover
        directions = mover.directions(node.cell)
        if mover.diagonals != ALTERNATING and not mover.climber:
            directions &= self._improvable(node, directions)
        while directions:
            bit = directions & -directions
            directions ^= bit
            direction = _BIT_NUMBERS[bit % 37]
            step = mover.step(node.cell, direction, node.spent, node.state)
            if step:
                self.offer(node, node.cell + self.offsets[direction], add(node.at, unit(direction)), step)

    def _improvable(self, node: Node, directions: i64) -> i64:
        """A bit for each neighbour whose best route so far is worse than the cheapest step from here could be."""
        mover, slots, ranks, offsets, extras = self.mover, self.slots, self.ranks, self.offsets, self.diagonal_extras
        cell, straight = node.cell, mover.full.at(node.cell)
        least = node.rank + CELL * _COST + _STEP
        if mover.fly and mover.walk and not mover.footed(cell, mover.site(cell)):
            least += 1
        found: i64 = 0
        for first in range(i64(0), i64(DIRECTIONS), 9):
            if directions >> first & 511:
                for direction in range(first, first + 9):  # without branches, which could not be predicted
                    bound = least + (extras[direction] & -(straight >> direction & 1))
                    found |= ((bound - ranks[i64(slots[cell + offsets[direction]])]) >> 63 & 1) << direction
        return found

    def offer(self, parent: Node, cell: i64, at: Point, step: i64) -> i64:
        """The index of the node that this step is now the best way to, or -1."""
        spent = parent.spent + cost_of(step)
        rank = parent.rank + cost_of(step) * _COST + _STEP + (1 if mode_of(step) == FLY and self.mover.walk else 0)
        left = zero()
        estimate: i64 = 0
        if self.aimed:
            left = gap(at, self.own_side, self.goal, self.goal_side)
            estimate = max(0, self._least_cost(left) - self.slack)
        if spent + estimate > self.limit:
            return -1
        first = index = self._find(cell)
        while index >= 0 and self.nodes[index].state != state_after(step):
            index = self.nodes[index].twin
        if index >= 0 and self.nodes[index].rank <= rank:
            return -1
        node = self.nodes[index] if index >= 0 else self._add(cell, at, state_after(step), first)
        node.spent, node.rank, node.step, node.parent, node.closed = spent, rank, step, parent.index, False
        self.ranks[node.index + 1] = rank
        if not self.aimed:
            self.frontier.push(rank, node.index)
            return node.index
        # Among equals, go on from the one nearest to the goal, and then to the straight line.
        key = rank + estimate * _COST + max(0, steps(left) - self.slack // CELL) * _STEP
        self.frontier.push(key, (steps(left) << 22 | self._off_line(at)) << _NODE_BITS | node.index)
        return node.index

    def _least_cost(self, left: Point) -> i64:
        mover = self.mover
        if mover.diagonals == EQUAL or not mover.on_foot():
            return measure(left, mover.diagonals)
        # M4: a ledge gains height for nothing.
        level = measure((left[0], left[1], 0), mover.diagonals) if mover.terrain.upright else i64(0)
        return max(level, steps(left) * CELL)

    def _off_line(self, at: Point) -> i64:
        line, here = subtract(self.goal, self.start), subtract(at, self.start)
        along = dot(line, here)
        return min(dot(line, line) * dot(here, here) - along * along, _FARTHEST_OFF_LINE)

    def is_best(self, node: Node) -> bool:
        """Whether no other state of its cell is cheaper."""
        index = self._find(node.cell)
        while index >= 0:
            twin = self.nodes[index]
            if twin.rank < node.rank or (twin.rank == node.rank and index < node.index):
                return False
            index = twin.twin
        return True

    def has_seen(self, cell: i64) -> bool:
        return self._find(cell) >= 0

    def _find(self, cell: i64) -> i64:
        return i64(self.slots[cell]) - 1

    def _add(self, cell: i64, at: Point, state: i64, twin: i64) -> Node:
        if self.count == len(self.nodes):
            self.nodes, self.ranks = append(self.nodes, Node(self.count)), append(self.ranks, 0)
        node = self.nodes[self.count]
        node.cell, node.at, node.state, node.twin = cell, at, state, twin
        self.count += 1
        self.slots[cell] = i32(self.count)
        return node

    def trail(self, node: Node, route: vec[i64]) -> vec[i64]:
        """`route`, and then the steps that lead to the node."""
        first = len(route)
        while node.parent >= 0:
            route = append(route, node.step)
            node = self.nodes[node.parent]
        last = len(route) - 1
        while first < last:
            route[first], route[last] = route[last], route[first]
            first, last = first + 1, last - 1
        return route

    def find(self, start: Point, goal: Point, spent: i64, state: i64) -> Node | None:
        self.aim(goal)
        self.begin(start, spent, state)
        wanted = self.mover.terrain.index(goal)
        node = self.pop()
        while node is not None and node.cell != wanted:
            self.expand(node)
            node = self.pop()
        return node
