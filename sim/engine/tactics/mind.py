"""What the built-in tactics share: their knowledge of each creature, their caches, and the enemies in order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.geometry import dot, gap, measure
from sim.engine.memo import Memo, Shelf, mix
from sim.engine.tactics.kit import Kit
from sim.engine.tactics.ways import Ways
from sim.engine.terms import DANGEROUS, DEFEAT, HOLD, NEAREST, ON_MAP, UP, WEAKEST

if TYPE_CHECKING:
    from sim.engine.game import Game
    from sim.engine.tactics.posts import Post
IN_MIND: Final = 8  # enemies weighed at once
_INDEX_BITS: Final = 16


@final
class Mind:
    def __init__(self, game: Game, target_choice: i64, cache_bits: i64) -> None:
        self.game: Final = game
        self.target_choice = target_choice
        self.kits = vec[Kit]()
        self.ways: Final = Ways(game, cache_bits)
        self.posts: Final[Shelf[list[Post]]] = Shelf(max(0, cache_bits - 3))
        self.brinks: Final = Memo(max(0, cache_bits - 4))
        self.ranks = vec[i64]()  # of the `seen` enemies; as many as are `ordered` come first
        self.seen: i64 = 0
        self.ordered: i64 = 0
        self.first: i64 = 0
        self.foes: i64 = 0  # in mind, from the `first` on
        self.outlook: i64 = -1  # who looked, and when
        self.has_goals = len(game.scenario.goals) > 0
        goals = game.scenario.goals
        self.holds = [game.goal_boxes[number] for number in range(len(goals)) if goals[number].kind == HOLD]

    def kit(self, body: Body) -> Kit:
        if len(self.kits) <= body.index:
            self._meet_newcomers()
        return self.kits[body.index]

    def _meet_newcomers(self) -> None:
        for sheet in self.game.sheets[len(self.kits) :]:
            self.kits = append(self.kits, Kit(sheet, self.game.scenario.goals))
            self.ranks = append(self.ranks, 0)

    def choice(self, body: Body) -> i64:
        return self.target_choice if body.creature.target_choice < 0 else body.creature.target_choice

    def foe(self, number: i64) -> Body:
        place = self.first + number
        while self.ordered <= place:
            self._order_next()
        index = self.ranks[place] & ((1 << _INDEX_BITS) - 1)
        return self.game.bodies[index]

    def _order_next(self) -> None:
        """Most choices need only the first enemy."""
        ranks, place = self.ranks, self.ordered
        least = ranks[place]
        for later in range(place + 1, self.seen):
            rank = ranks[later]
            ranks[later], least = max(rank, least), min(rank, least)
        ranks[place], self.ordered = least, place + 1

    def look(self, body: Body) -> None:
        """Have the first few enemies in mind, in the order of its choice of target."""
        outlook, choice = self.game.changes << _INDEX_BITS | body.index, self.choice(body)
        if outlook != self.outlook or choice > NEAREST:
            self.outlook = outlook
            self._rank(body, choice)
        self.first, self.foes = 0, min(self.seen, IN_MIND)

    def look_further(self) -> bool:
        if self.seen <= self.first + IN_MIND:
            return False
        self.first += IN_MIND
        self.foes = min(self.seen - self.first, IN_MIND)
        return True

    def _rank(self, body: Body, choice: i64) -> None:
        """By the choice, then by the rules' distance, then by the straight line."""
        if len(self.kits) < len(self.game.bodies):
            self._meet_newcomers()
        ranks, diagonals = self.ranks, self.game.rules.diagonals
        count: i64 = 0
        for other in self.game.bodies:
            if other.team == body.team or other.life != UP or other.place != ON_MAP:
                continue
            if (other.sheet.is_object or not other.hostile_to(body)) and not self.must_defeat(body, other):
                continue
            apart = gap(body.at, body.side, other.at, other.side)
            rank = (measure(apart, diagonals) >> 14) << 12 | min(dot(apart, apart), 4095)
            if choice > NEAREST:
                rank |= self._priority(body, other, choice) << 29
            ranks[count] = rank << _INDEX_BITS | other.index
            count += 1
        self.seen, self.ordered = count, 0

    def must_defeat(self, body: Body, other: Body) -> bool:
        if not self.kit(other).hunted:
            return False
        for goal in self.game.scenario.goals:
            if goal.kind == DEFEAT and goal.token == other.id and goal.team == body.creature.team:
                return True
        return False

    def _priority(self, body: Body, other: Body, choice: i64) -> i64:
        """16 bits, of which the least comes first."""
        most: i64 = (1 << 16) - 1
        if choice == WEAKEST:
            return min(most, other.hp + other.shield)
        if choice == DANGEROUS:
            return most - min(most, self.kit(other).threat >> 6)
        wounds = 255 - 255 * (other.hp + other.shield) // (other.creature.hp + other.creature.shield)
        return max(0, wounds) << 8 | mix(body.index, other.index) & 255
