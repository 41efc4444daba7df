"""What happened, as plain data. Tokens are named by id; distances are in feet.

Events marked "tallied" are kept whenever `Game.tallying` is set; the others only when `Game.telling` is too.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import final

from mypy_extensions import i64, mypyc_attr

from sim.grid.model import Cell


@mypyc_attr(acyclic=True, serializable=True)
@dataclass(init=False)
class Event:
    rule: str


@final
@dataclass
class Roll:
    """A d20 roll. `faces` is empty where the roller fails without one."""

    faces: list[int]
    bonus: i64
    extra: list[int]  # faces of dice that conditions add
    total: i64
    advantages: list[str]
    disadvantages: list[str]


@final
@dataclass
class InitiativeRolled(Event):
    who: str
    roll: Roll


@final
@mypyc_attr(acyclic=True)
@dataclass(init=False)
class RoundBegan(Event):
    """Tallied, with every token's health in the order of `Game.bodies`."""

    round: i64
    health: list[int]

    def __init__(self, rule: str, round: i64, health: list[int]) -> None:
        self.rule = rule
        self.round = round
        self.health = health


@final
@mypyc_attr(acyclic=True)
@dataclass(init=False)
class TurnBegan(Event):
    """Tallied."""

    who: str
    round: i64
    tick: i64
    at: Cell

    def __init__(self, rule: str, who: str, round: i64, tick: i64, at: Cell) -> None:
        self.rule = rule
        self.who = who
        self.round = round
        self.tick = tick
        self.at = at


@final
@dataclass
class Moved(Event):
    """A stretch of a move. `path` begins where it began; each step has a mode, or "crawl"."""

    who: str
    path: list[Cell]
    modes: list[str]
    feet: i64


@final
@dataclass
class Jumped(Event):
    who: str
    path: list[Cell]
    kind: str  # long, high, pull-up, or short for one that fell short
    running: bool
    feet: i64


@final
@dataclass
class Fell(Event):
    who: str
    path: list[Cell]
    feet: i64
    ending: str  # ground, water, zero-g, floating, falling or gone


@final
@dataclass
class Shifted(Event):
    """A token or platform changed cell, other than by moving, jumping or falling."""

    who: str
    start: Cell
    end: Cell
    cause: str  # drift, platform, carried, pushed, dragged, displaced, teleport, transmat, thrown, dropped or placed
    tick: i64


@final
@dataclass
class VelocityChanged(Event):
    who: str  # a token or platform
    velocity: Cell  # to the nearest foot a round
    speed: i64
    cause: str  # push_off, thrust, pushed, recoil, thrown, joined, stopped, entered or set


@final
@dataclass
class Collided(Event):
    who: str
    other: str  # a token or platform, or empty for the terrain
    speed: i64
    at: Cell


@final
@dataclass
class Checked(Event):
    """An ability check or a save. One side of a contest has the other's total as its `dc`."""

    who: str
    test: str  # athletics, acrobatics, an ability for its save, death or concentration
    roll: Roll
    dc: i64
    success: bool


@final
@dataclass
class Used(Event):
    """An action without an attack roll."""

    who: str
    action: str
    targets: list[str]


@final
@dataclass
class Attacked(Event):
    who: str
    target: str
    action: str
    roll: Roll
    ac: i64  # cover included
    cover: str
    hit: bool
    critical: bool
    ranged: bool


@final
@dataclass
class Burst(Event):
    """An area took effect. `cells` is empty if a round flew out of the map."""

    who: str
    action: str
    at: Cell
    cells: list[Cell]
    flew_on: bool


@final
@dataclass
class DiceRolled(Event):
    who: str
    purpose: str  # a damage type, damage, healing, shield, hit dice, or architect
    faces: list[int]
    total: i64


@final
@mypyc_attr(acyclic=True)
@dataclass(init=False)
class Hurt(Event):
    """Tallied. `amount` is what got past the defences, `absorbed` the shield's part, and `lost` the health's."""

    who: str
    source: str  # a token, or empty
    cause: str  # an action's or condition's name, fall, collision or hazard
    rolled: i64
    amount: i64
    absorbed: i64
    lost: i64
    hp: i64
    at: Cell

    def __init__(
        self,
        rule: str,
        who: str,
        source: str,
        cause: str,
        rolled: i64,
        amount: i64,
        absorbed: i64,
        lost: i64,
        hp: i64,
        at: Cell,
    ) -> None:
        self.rule = rule
        self.who = who
        self.source = source
        self.cause = cause
        self.rolled = rolled
        self.amount = amount
        self.absorbed = absorbed
        self.lost = lost
        self.hp = hp
        self.at = at


@final
@dataclass
class Healed(Event):
    who: str
    cause: str
    health: i64  # gained, as is the next
    shield: i64
    hp: i64


@final
@mypyc_attr(acyclic=True)
@dataclass(init=False)
class FateChanged(Event):
    """Tallied."""

    who: str
    fate: str  # down, stable, dead, destroyed, gone, removed, entered or revived
    at: Cell

    def __init__(self, rule: str, who: str, fate: str, at: Cell) -> None:
        self.rule = rule
        self.who = who
        self.fate = fate
        self.at = at


@final
@dataclass
class ConditionChanged(Event):
    who: str
    condition: str
    gained: bool


@final
@mypyc_attr(acyclic=True)
@dataclass(init=False)
class Spent(Event):
    """Tallied. The resource is an action's or pool's name, teleport, restoration or hit dice."""

    who: str
    resource: str
    amount: i64

    def __init__(self, rule: str, who: str, resource: str, amount: i64) -> None:
        self.rule = rule
        self.who = who
        self.resource = resource
        self.amount = amount


@final
@dataclass
class Recharged(Event):
    who: str
    action: str
    faces: list[int]
    needed: i64
    success: bool


@final
@dataclass
class Did(Event):
    """A deed that needs no more than its name and its object.

    The deeds: dash, disengage, dodge, help, stand, drop, reload, grapple, shove, escape, release, catch, let_pass,
    capture, heal, resurrect, revive, transmat, pick_up, put_down, throw, use, open, close and stabilize.
    """

    who: str
    deed: str
    target: str


@final
@dataclass
class Switched(Event):
    """A named part of the map, or of a token, was set."""

    kind: str  # door, field, zone, node, hp, shield, hidden or initiative
    id: str
    value: str


@final
@dataclass
class TimePassed(Event):
    rounds: i64
    rest: str  # its kind, or empty for a wait
    team: str


@final
@dataclass
class Triggered(Event):
    cue: str
    say: str


@final
@dataclass
class Overruled(Event):
    """The Architect forced a command past this refusal's rule."""

    reason: str


@final
@dataclass
class FightEnded(Event):
    winner: str  # empty for a draw
    reason: str  # standing, a goal's kind, deadline, rounds or nobody
    round: i64
