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
from sim.engine.terms import DANGEROUS, DEFEAT, NEAREST, ON_MAP, UP, WEAKEST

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
        self.kits = vec[Kit]()
        self.ways = Ways(game, cache_bits)
        self.posts: Shelf[list[Post]] = Shelf(max(0, cache_bits - 3))
        self.brinks = Memo(max(0, cache_bits - 4))
        self.ranks = vec[i64]([0] * (IN_MIND + 1))
        self.foes: i64 = 0
        self.has_goals = len(game.scenario.goals) > 0
        self.marked = {goal.token for goal in game.scenario.goals if goal.kind == DEFEAT}

    def kit(self, body: Body) -> Kit:
        if len(self.kits) <= body.index:
            self._meet_newcomers()
        return self.kits[body.index]

    def _meet_newcomers(self) -> None:
        for sheet in self.game.sheets[len(self.kits) :]:
            self.kits = append(self.kits, Kit(sheet))

    def choice(self, body: Body) -> i64:
        return self.target_choice if body.creature.target_choice < 0 else body.creature.target_choice

    def foe(self, number: i64) -> Body:
        return self.game.bodies[self.ranks[number] & ((1 << _INDEX_BITS) - 1)]

    def look(self, body: Body, after: i64 = -1) -> None:
        """Put the first few enemies in the order of its choice of target."""
        ranks, choice, diagonals = self.ranks, self.choice(body), self.game.rules.diagonals
        count: i64 = 0
        for other in self.game.bodies:
            if other.team == body.team or other.life != UP or other.place != ON_MAP:
                continue
            if (other.sheet.is_object or not other.hostile_to(body)) and not self.must_defeat(body, other):
                continue
            apart = gap(body.at, body.side, other.at, other.side)
            # By the choice, then by the rules' distance, then by the straight line.
            rank = (measure(apart, diagonals) >> 14) << 12 | min(dot(apart, apart), 4095)
            if choice > NEAREST:
                rank |= self._priority(body, other, choice) << 29
            rank = rank << _INDEX_BITS | other.index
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

    def _priority(self, body: Body, other: Body, choice: i64) -> i64:
        """16 bits, of which the least comes first."""
        most: i64 = (1 << 16) - 1
        if choice == WEAKEST:
            return min(most, other.hp + other.shield)
        if choice == DANGEROUS:
            return most - min(most, self.kit(other).threat >> 6)
        wounds = 255 - 255 * (other.hp + other.shield) // (other.creature.hp + other.creature.shield)
        return max(0, wounds) << 8 | mix(body.index, other.index) & 255
