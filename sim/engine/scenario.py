"""An encounter, ready to be played: the map, the tokens, the house rules, the goals and the triggers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import final

from mypy_extensions import i64

from sim.engine.command import Command
from sim.engine.spec import Condition, Creature
from sim.engine.terms import EQUAL
from sim.grid.model import Box, Cell, Grid


@final
@dataclass
class Rules:
    """What a table may house-rule."""

    diagonals: i64 = EQUAL
    max_rounds: i64 = 100
    last_standing: bool = True  # E3: false leaves only the scenario's own goals
    half_cover: i64 = 2
    three_quarters_cover: i64 = 5
    fall_dice: i64 = 20  # G2: the most
    fall_per_round: i64 = 500
    collision_dc: i64 = 10
    run_up: i64 = 10
    obstacle_dc: i64 = 10
    landing_dc: i64 = 10
    extend_dc: i64 = 11
    death_save_dc: i64 = 10
    revive_range: i64 = 5
    carry_per_strength: i64 = 15
    base_speed: dict[str, dict[str, int]] = field(default_factory=dict)  # O1: origin body, current body, feet


@final
@dataclass
class Goal:
    """E3: a team wins by meeting any of its goals, and is out once it can meet none."""

    team: str
    kind: i64
    token: str = ""  # to bring (empty: any of the team) or to defeat
    box: Box | None = None  # to bring it to, or to hold
    rounds: i64 = 1  # to hold the box, or to survive
    by: i64 = 0  # the last round in which it counts; 0 is no limit


@final
@dataclass
class Switch:
    """E4: a lever or console, which a creature within 5 ft may use."""

    id: str
    at: Cell


@final
@dataclass
class Trigger:
    """E4: the Architect's steps, run on a cue."""

    cue: i64
    steps: list[Command]
    say: str = ""
    round: i64 = 0
    token: str = ""  # that dies or enters; empty is any of `team`, and both empty is anyone
    team: str = ""
    box: Box | None = None
    switch: str = ""
    once: bool = True  # false repeats it; on a round, every round from that one on


@final
@dataclass
class Scenario:
    grid: Grid
    creatures: list[Creature] = field(default_factory=list)
    name: str = ""
    seed: i64 = 0
    listed: bool = False  # turns go in the order of `creatures`, not by initiative
    rules: Rules = field(default_factory=Rules)
    conditions: list[Condition] = field(default_factory=list)  # all that its files define
    goals: list[Goal] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    switches: list[Switch] = field(default_factory=list)
    surprised: list[str] = field(default_factory=list)  # teams


@final
@dataclass
class Stage:
    """E7: one encounter of a day, and the `Rest` commands that follow it."""

    scenario: Scenario
    rests: list[Command] = field(default_factory=list)


@final
@dataclass
class Day:
    """E7: tokens of `team` keep their state from one stage to the next, matched by id."""

    stages: list[Stage]
    name: str = ""
    team: str = "party"


class ScenarioError(Exception):
    """A scenario that cannot be played. `token` is the id of the one at fault, if any."""

    def __init__(self, message: str, token: str = "") -> None:
        super().__init__(message)
        self.token = token
