"""A token or platform as people speak of it: what a script's `expect` and a token's sheet show."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.game import Game
from sim.engine.geometry import nearest_foot
from sim.engine.rules import airborne, momentum, platforms, speeds
from sim.engine.terms import CLIMB, DEAD, FLY, JUMP, MODES, STATES, SWIM, WALK
from sim.grid.model import Cell


@final
@dataclass
class Status:
    at: Cell
    state: str
    drift: i64
    hp: i64 = 0
    shield: i64 = 0
    dead: bool = False
    prone: bool = False
    grappled: bool = False
    restoration: i64 = 0
    moved: i64 = 0
    speeds: dict[str, int] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)


def status(game: Game, id: str) -> Status:
    craft = game.world.craft(id)
    if craft is not None:
        return Status(craft.at, STATES[platforms.state(game, craft)], momentum.speed_of(craft.velocity))
    body = game.body(id)
    return Status(
        body.at,
        STATES[airborne.state(game, body)],
        momentum.speed_of(body.velocity),
        body.hp,
        body.shield,
        body.life == DEAD,
        body.has(marks.PRONE),
        body.has(marks.GRAPPLED),
        body.restoration,
        nearest_foot(body.spent),
        {MODES[mode]: speeds.speed(body, mode) for mode in (WALK, FLY, SWIM, CLIMB, JUMP)},
        [condition.name for condition in body.conditions],
    )
