"""A token's state in one fight."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine import marks
from sim.engine.geometry import side_of
from sim.engine.luck import no_rolls
from sim.engine.mass import Mass
from sim.engine.sheet import Sheet
from sim.engine.spec import Condition, Infliction
from sim.engine.terms import DEAD, NO_MODE, NOBODY, ON_MAP, RESERVE, UP

# What keeps a body up where the terrain does not.
UNPROPPED: Final = 0
PERCHED: Final = 1  # G2: on top of another
HANGING: Final = 2  # J6, M9: from the other in a grapple
FLOATING: Final = 3  # G2: between opposed fields
NEVER: Final = -(1 << 40)  # a tick


@final
@mypyc_attr(acyclic=True)
class Body(Mass):
    def __init__(self, index: i64, sheet: Sheet) -> None:
        creature = sheet.creature
        super().__init__(creature.id, index, sheet.start_low)
        self.sheet: Final = sheet
        self.creature: Final = creature
        self.team = sheet.team
        self.place = RESERVE
        self.hidden = creature.hidden
        self.initiative: i64 = 0
        self.rolls = no_rolls()

        self.cell: i64 = 0  # `at` as an index of the terrain
        self.girth = creature.size  # one size less while it squeezes
        self.side = side_of(creature.size)
        self.gait: i64 = NO_MODE  # of its last step
        self.previous: i64 = NO_MODE  # O6
        self.prop: i64 = UNPROPPED
        self.frame: i64 = NOBODY  # A2: the platform that its velocity is relative to
        self.fallen: i64 = 0  # G2: thousandths of a foot, in a fall that goes on at `falls_at`
        self.falls_at: i64 = 0
        self.catching = False
        self.holding: i64 = NOBODY
        self.held_by: i64 = NOBODY
        self.carrying: i64 = NOBODY

        self.life: i64 = UP
        self.hp = creature.hp - creature.wounds
        self.shield = creature.shield
        self.successes: i64 = 0  # death saves
        self.failures: i64 = 0
        self.stock = sheet.stock[:]
        self.hit_dice = creature.hit_dice
        self.restoration = creature.restoration
        self.captured = False
        self.locked = False
        self.rested_at: i64 = NEVER

        # This turn. Feet are fixed-point.
        self.spent: i64 = 0
        self.odd_diagonal = False
        self.dashes: i64 = 0
        self.run_up: i64 = 0
        self.jumped: i64 = 0
        self.thrusted: i64 = 0
        self.pushed_off = False
        self.actions: i64 = 0
        self.struck: i64 = 0  # the attacks of the action under way, a base-64 digit each
        self.has_bonus = False
        self.has_reaction = True
        self.has_ghost = False
        self.riders_used: i64 = 0
        self.riders_turn: i64 = 0

        # These follow from its traits and the game's effects.
        self.conditions: list[Condition] = creature.traits
        self.marks: i64 = 0
        self.ac = creature.ac
        self.speed_bonus: i64 = 0

    def blocks(self) -> bool:
        """C3: the dead take up no room."""
        return self.place == ON_MAP and self.life != DEAD

    def can_act(self) -> bool:
        return (
            self.place == ON_MAP and self.life == UP and not self.marks & marks.INCAPACITATED and not self.is_object()
        )

    def is_object(self) -> bool:
        return self.sheet.is_object

    def has(self, mark: i64) -> bool:
        return self.marks & mark != 0

    def squeezed(self) -> bool:
        return self.girth < self.creature.size

    def max_hp(self) -> i64:
        return max(1, self.creature.hp // 2) if self.has(marks.HALF_HEALTH) else self.creature.hp

    def hostile_to(self, other: Body) -> bool:
        return self.team != other.team and self.team != NOBODY and other.team != NOBODY


@final
@mypyc_attr(acyclic=True)
class Effect:
    """E2: a condition on a body. `turns` counts down as each of its `clock`'s turns begins."""

    def __init__(self, terms: Infliction, bearer: i64, source: i64, clock: i64, turns: i64) -> None:
        self.terms = terms
        self.bearer = bearer
        self.source = source
        self.clock = clock
        self.turns = turns

    def timed(self) -> bool:
        return self.terms.rounds > 0 or self.terms.through_turn
