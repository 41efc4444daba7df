"""What the built-in tactics share: their knowledge of each creature, their caches, and the enemies in order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.geometry import dot, measure
from sim.engine.memo import Memo, Shelf, mix
from sim.engine.rules import space
from sim.engine.tactics.kit import Kit
from sim.engine.tactics.ways import Ways
from sim.engine.terms import BEST, DANGEROUS, DEFEAT, NEAREST, ON_MAP, SPREAD, UP, WEAKEST

if TYPE_CHECKING:
    from sim.engine.game import Game
    from sim.engine.tactics.posts import Post
IN_MIND: Final = 8  # enemies weighed at once
_INDEX_BITS: Final = 16


@final
class Mind:
    def __init__(self, game: Game, target_choice: i64, cache_bits: i64) -> None:
        self.game = game
        self.target_choice = target_choice
        self.kits: list[Kit] = []
        self.ways = Ways(game, cache_bits)
        self.posts: Shelf[list[Post]] = Shelf(max(0, cache_bits - 1))
        self.brinks = Memo(max(0, cache_bits - 4))
        self.ranks = vec[i64]([0] * (IN_MIND + 1))
        self.foes: i64 = 0
        self.marked = {goal.token for goal in game.scenario.goals if goal.kind == DEFEAT}

    def kit(self, body: Body) -> Kit:
        while len(self.kits) <= body.index:
            self.kits.append(Kit(self.game.sheets[len(self.kits)]))
        return self.kits[body.index]

    def choice(self, body: Body) -> i64:
        return self.target_choice if body.creature.target_choice < 0 else body.creature.target_choice

    def foe(self, number: i64) -> Body:
        return self.game.bodies[self.ranks[number] & ((1 << _INDEX_BITS) - 1)]

    def look(self, body: Body, after: i64 = -1) -> None:
        """Put the first few enemies in the order of its choice of target."""
        ranks, choice = self.ranks, self.choice(body)
        count: i64 = 0
        for other in self.game.bodies:
            if other.team == body.team or other.life != UP or other.place != ON_MAP:
                continue
            if (other.is_object() or not other.hostile_to(body)) and not self.must_defeat(body, other):
                continue
            rank = self._rank(body, other, choice) << _INDEX_BITS | other.index
            if rank > after:
                place = count
                while place and ranks[place - 1] > rank:
                    ranks[place] = ranks[place - 1]
                    place -= 1
                ranks[place], count = rank, min(count + 1, IN_MIND)
        self.foes = count

    def look_further(self, body: Body) -> bool:
        if self.foes < IN_MIND:
            return False
        self.look(body, self.ranks[IN_MIND - 1])
        return self.foes > 0

    def must_defeat(self, body: Body, other: Body) -> bool:
        if not len(self.marked) or other.id not in self.marked:
            return False
        for goal in self.game.scenario.goals:
            if goal.kind == DEFEAT and goal.token == other.id and goal.team == body.creature.team:
                return True
        return False

    def _rank(self, body: Body, other: Body, choice: i64) -> i64:
        """By the choice, then by the rules' distance, then by the straight line."""
        apart = space.between(body, other)
        distance = (measure(apart, self.game.rules.diagonals) >> 14) << 12 | min(dot(apart, apart), 4095)
        if choice == BEST or choice == NEAREST:
            return distance
        most: i64 = (1 << 16) - 1
        if choice == WEAKEST:
            first = min(most, other.hp + other.shield)
        elif choice == DANGEROUS:
            first = most - min(most, self.kit(other).threat >> 6)
        else:
            assert choice == SPREAD
            wounds = 255 - 255 * (other.hp + other.shield) // (other.creature.hp + other.creature.shield)
            first = max(0, wounds) << 8 | mix(body.index, other.index) & 255
        return first << 29 | min(distance, (1 << 29) - 1)
