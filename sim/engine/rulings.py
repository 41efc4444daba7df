"""E6: the Architect's commands, which triggers (E4) use too. They cost no creature anything."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from sim.engine.command import Command, Refusal
from sim.engine.rules import architect, doors, scenery
from sim.engine.spec import Dice
from sim.grid.model import Cell, Vector

if TYPE_CHECKING:
    from sim.engine.game import Game


@final
@dataclass
class Ruled(Command):
    """A command forced past its refusal, or with advantage (1), disadvantage (-1) or a bonus on the actor's d20s."""

    command: Command
    force: bool = False
    edge: i64 = 0
    bonus: i64 = 0

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.rule(game, self.command, self.force, self.edge, self.bonus)

    def keeps_run_up(self) -> bool:
        return self.command.keeps_run_up()


@final
@dataclass
class SetToken(Command):
    token: str
    at: Cell | None = None
    hp: int | None = None
    shield: int | None = None
    velocity: Vector | None = None
    prone: bool | None = None
    hidden: bool | None = None
    initiative: int | None = None

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.set_token(game, self)


@final
@dataclass
class SetCondition(Command):
    """Give a token a condition, for some rounds or (0) until it is lifted, or lift it."""

    token: str
    condition: str
    on: bool = True
    rounds: i64 = 0

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.set_condition(game, self.token, self.condition, self.on, self.rounds)


@final
@dataclass
class SetDoor(Command):
    door: str
    open: bool

    def carry_out(self, game: Game) -> Refusal | None:
        return doors.overrule(game, self.door, self.open)


@final
@dataclass
class SetNode(Command):
    node: str
    online: bool

    def carry_out(self, game: Game) -> Refusal | None:
        return scenery.set_node(game, self.node, self.online)


@final
@dataclass
class SetField(Command):
    """Change a named gravity field; "map" is the pull wherever no field lies."""

    field: str
    g: float | None = None
    pull: str | None = None

    def carry_out(self, game: Game) -> Refusal | None:
        return scenery.set_field(game, self.field, self.g, self.pull)


@final
@dataclass
class SetZone(Command):
    """Change a named Power Zone; "map" is the zone wherever no other lies."""

    zone: str
    power: str

    def carry_out(self, game: Game) -> Refusal | None:
        return scenery.set_zone(game, self.zone, self.power)


@final
@dataclass
class SetPlatform(Command):
    platform: str
    velocity: Vector

    def carry_out(self, game: Game) -> Refusal | None:
        return scenery.set_platform(game, self.platform, self.velocity)


@final
@dataclass
class Enter(Command):
    """Bring a token in from the reserve: at its own start, or in the free cell nearest to `at`."""

    token: str
    at: Cell | None = None

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.enter(game, self.token, self.at)

    def brings_in(self) -> str:
        return self.token


@final
@dataclass
class Remove(Command):
    token: str

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.remove(game, self.token)


@final
@dataclass
class Surprise(Command):
    """A team loses its next turn, and has no reactions until that has passed."""

    team: str

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.surprise(game, self.team)


@final
@dataclass
class RollDice(Command):
    dice: Dice

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.roll(game, self.dice)


@final
@dataclass
class Hazard(Command):
    """Damage one token, or all in the box from `low` to `high`; with a `dc`, a Dexterity save halves it."""

    dice: Dice
    type: str = ""
    token: str | None = None
    low: Cell | None = None
    high: Cell | None = None
    dc: i64 = 0

    def carry_out(self, game: Game) -> Refusal | None:
        return architect.hazard(game, self)
