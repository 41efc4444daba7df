"""What a creature is and can do. None of it changes in a game. Distances are in feet; keywords are those of `terms`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import final

from mypy_extensions import i64

from sim.engine.terms import (
    ACTION,
    CREATURE,
    ENEMY,
    GRANTS_NOTHING,
    LONG,
    MEDIUM,
    NO_AREA,
    NO_REST,
    NO_SAVE,
    NOBODY,
    WHEN_HIT,
)
from sim.grid.model import Box, Vector


@final
@dataclass
class Dice:
    """`count` dice of `sides`, plus `bonus`, plus `more`. A negative count subtracts."""

    count: i64 = 0
    sides: i64 = 1
    bonus: i64 = 0
    more: Dice | None = None

    def doubled_mean(self) -> i64:
        own = self.count * (self.sides + 1) + 2 * self.bonus
        return own if self.more is None else own + self.more.doubled_mean()


@final
@dataclass
class Damage:
    dice: Dice
    type: str = ""  # any word, in lower case


@final
@dataclass
class Condition:
    """E2: a state that changes its bearer, for a time or (as a trait) for good."""

    name: str
    marks: i64 = 0  # bits of `marks`
    ac: i64 = 0
    speed: i64 = 0  # added to each speed that the bearer has
    attack: Dice | None = None  # added to attack rolls
    save: Dice | None = None
    check: Dice | None = None
    damage: Dice | None = None  # added to the damage of the bearer's hits
    resists: frozenset[str] = frozenset()
    harms: Damage | None = None  # at the start of each of the bearer's turns
    heals: Dice | None = None  # likewise


@final
@dataclass
class Infliction:
    """E2: a condition, and the terms on which it ends."""

    condition: Condition
    rounds: i64 = 0  # it ends as its source's turn begins this many times; 0 is no limit
    through_turn: bool = False  # or as that turn ends
    save: i64 = NO_SAVE  # the bearer repeats this save as each of its turns ends
    escape: bool = False  # the bearer may spend an action on Athletics or Acrobatics
    dc: i64 = 0  # of either
    rest: i64 = NO_REST  # this rest, or a longer one, ends it
    concentration: bool = False


@final
@dataclass
class Outcome:
    """E1: what befalls a target. A successful `save` stops it all, but for `half` the damage."""

    damage: list[Damage] = field(default_factory=list)
    heal: Dice | None = None
    shield: Dice | None = None  # energy shield restored
    push: i64 = 0
    inflicts: list[Infliction] = field(default_factory=list)
    cures: frozenset[str] = frozenset()
    save: i64 = NO_SAVE
    dc: i64 = 0
    half: bool = False


@final
@dataclass
class Rider:
    """E1: more that a hit brings. Damage without a type takes the attack's. Riders of one name share their `once`."""

    name: str
    outcome: Outcome
    once: bool = False  # a turn
    needs: i64 = 0  # indexes RIDER_NEEDS
    pool: i64 = NOBODY  # as an action's, but spent only on a hit
    spends: i64 = 1


@final
@dataclass
class Action:
    """E1. With neither `attack_roll` nor a save it always works. A `payload` (C4) is a sphere with a Dexterity save."""

    name: str
    outcome: Outcome
    cost: i64 = ACTION
    aim: i64 = ENEMY  # whom a tactic aims it at; only SELF binds a player
    attack_roll: bool = True
    to_hit: i64 = 0
    critical: i64 = 20
    reach: i64 = 5  # 0 if it has only a range
    normal_range: i64 = 0
    long_range: i64 = 0
    repeats: i64 = 1  # rays or darts, shared among the targets in turn
    targets: i64 = 1  # the most that it may name
    shape: i64 = NO_AREA  # a sphere or cube lies at the aim; a cone or line starts at the user, as does any SELF area
    extent: i64 = 0  # radius, side or length
    spares_allies: bool = False
    payload: bool = False
    magical: bool = False  # passes "nonmagical <type>" defences, and meets magic resistance
    riders: list[Rider] = field(default_factory=list)
    grants: i64 = GRANTS_NOTHING
    reacts_to: i64 = WHEN_HIT  # a reaction's cue; its outcome befalls the reactor if it aims at SELF, else the attacker
    halves: bool = False  # a reaction to a hit that halves its damage
    shots: i64 = 0  # 0 is no limit, as for uses
    uses: i64 = 0
    refresh: i64 = LONG
    recharge_die: i64 = 0
    recharge_on: i64 = 0
    power: bool = False
    pool: i64 = -1  # indexes the creature's pools
    spends: i64 = 1


@final
@dataclass
class Pool:
    """E1: a store that actions share, such as the spell slots of one level."""

    name: str
    size: i64
    refresh: i64 = LONG


@final
@dataclass
class Routine:
    """The attacks that one action buys. Each slot has bit i set if the creature's i-th action may fill it."""

    slots: list[int]


@final
@dataclass
class Teleporter:
    """X1 to X3."""

    range: i64
    through_walls: bool = False
    cost: i64 = 0
    costs_all: bool = False
    needs_sight: bool = False
    uses: i64 = 0
    refresh: i64 = LONG


@final
@dataclass
class Origin:
    """Chapter O; the words are in lower case."""

    body: str
    atmosphere: str
    factors: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()


@final
@dataclass
class Creature:
    """A token as the scenario gives it."""

    id: str
    start: Box  # a box of several cells means a free place in it, by the dice
    name: str = ""  # as told and shown
    team: str = "party"
    kind: i64 = CREATURE
    size: i64 = MEDIUM
    height: i64 = 6
    weight: i64 = 180
    scores: list[int] = field(default_factory=lambda: [10] * 6)  # in the order of ABILITIES
    saves: list[int] = field(default_factory=lambda: [0] * 6)  # total bonuses, as are the next three
    athletics: i64 = 0
    acrobatics: i64 = 0
    initiative: i64 = 0
    ac: i64 = 10
    hp: i64 = 10
    shield: i64 = 0
    wounds: i64 = 0  # health missing at the start
    hit_dice: i64 = 0
    hit_die: i64 = 8
    walk: i64 = 30
    fly: i64 = 0
    swim: i64 = 0
    climb: i64 = 0
    hover: bool = False
    origin: Origin | None = None
    mounted: bool = False
    magnetic: bool = False
    thrust: i64 = 0
    velocity: Vector = (0.0, 0.0, 0.0)
    teleport: Teleporter | None = None
    restoration: i64 = 0
    actions: list[Action] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    pools: list[Pool] = field(default_factory=list)
    resists: frozenset[str] = frozenset()  # damage types, or "nonmagical <type>"
    vulnerable: frozenset[str] = frozenset()
    immune: frozenset[str] = frozenset()  # those, and the names of conditions
    traits: list[Condition] = field(default_factory=list)
    conditions: list[Infliction] = field(default_factory=list)  # at the start; prone is one
    reserve: bool = False  # off the map until it is brought in (E4)
    hidden: bool = False
    tactic: str = ""  # empty leaves it to the batch
    target_choice: i64 = -1  # indexes TARGET_CHOICES; -1 leaves it to the batch
    picture: str = ""
    unmodelled: list[str] = field(default_factory=list)  # what its stat block has that the fields above do not
