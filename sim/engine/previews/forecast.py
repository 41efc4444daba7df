"""A what-if: commands are tried with other dice, the clock is run on, and the game is put back as it was."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final, final

from sim.engine.command import Answers, Command
from sim.engine.events import Checked, Collided, Event, FateChanged, Fell, Jumped, Roll, Shifted
from sim.engine.game import Game
from sim.engine.geometry import nearest_foot
from sim.engine.luck import Luck
from sim.engine.previews import odds
from sim.engine.rules import architect, gravity, momentum
from sim.engine.terms import ON_MAP, TICKS_PER_ROUND
from sim.engine.terrain import G_UNIT
from sim.grid.model import Cell

ROUNDS: Final = 8
_SURE: Final = 1000  # a bonus with which the actor passes every check, and so meets them all


@final
@dataclass
class Stop:
    """A point on a body's course. `kind` is "start", "round", "placed", "edge", "fall", "impact" or "gone"."""

    kind: str
    at: Cell
    round: int = 0  # counted from now
    feet: int = 0  # of a fall, or of an impact's speed
    dice: int = 0  # d6 of damage
    dc: int = 0  # that avoids an impact's damage
    what: str = ""  # what is hit, or how a fall ends


@final
@dataclass
class Test:
    """A check that the actor would have to make. A contest has no `dc`."""

    rule: str
    skill: str
    dc: int
    chance: float


@final
@dataclass
class Forecast:
    courses: dict[str, list[Stop]] = field(default_factory=dict)  # of the bodies that would drift or fall
    tests: list[Test] = field(default_factory=list)
    leap: list[Cell] = field(default_factory=list)
    leap_kind: str = ""
    feet: int = 0  # of the actor's movement
    speeds: dict[str, int] = field(default_factory=dict)  # of those that would be drifting


def forecast(game: Game, commands: list[Command], force: bool = False, edge: int = 0, bonus: int = 0) -> Forecast:
    """With no commands, it is where those already adrift are going. Nobody takes a reaction."""
    before, events, found = game.snapshot(), game.events, Forecast()
    actor = game.actor
    spent = 0 if actor is None else actor.spent
    try:
        game.luck = Luck(0, -1)
        game.luck.record(Answers(None, [False] * 10_000))
        game.events = []
        for command in commands:
            if architect.rule(game, command, force, edge, _SURE + bonus) is not None:
                return found
            game.follow_up()
        found.feet = 0 if actor is None else nearest_foot(actor.spent - spent)
        _read(game, found, 0)
        for body in game.bodies:
            if body.place == ON_MAP and (body.drifting() or body.fallen):
                found.courses.setdefault(body.id, [Stop("start", body.at)])
                found.speeds[body.id] = momentum.speed_of(body.velocity)
        _run_on(game, found)
    finally:
        game.restore(before)
        game.events = events
    return found


def _run_on(game: Game, found: Forecast) -> None:
    for round in range(1, ROUNDS + 1):
        moving = [body for body in game.bodies if body.place == ON_MAP and (body.drifting() or body.fallen)]
        if not moving:
            return
        game.events = []
        momentum.advance(game, game.tick + TICKS_PER_ROUND)
        _read(game, found, round)
        for body in moving:
            course = found.courses.setdefault(body.id, [Stop("start", body.at)])
            if body.place == ON_MAP and (body.drifting() or course[-1].round < round):
                course.append(Stop("round", body.at, round))


def _read(game: Game, found: Forecast, round: int) -> None:
    for number, event in enumerate(game.events):
        if isinstance(event, Jumped):
            found.leap, found.leap_kind = event.path, event.kind
        elif isinstance(event, Checked):
            if event.roll.bonus > _SURE // 2:
                found.tests.append(_test(game, event, game.events[min(number + 1, len(game.events) - 1)]))
        else:
            _note(game, found, event, round)


def _net(roll: Roll) -> int:
    return int(bool(roll.advantages)) - int(bool(roll.disadvantages))


def _test(game: Game, event: Checked, following: Event) -> Test:
    body, bonus, net = game.body(event.who), int(event.roll.bonus) - _SURE, _net(event.roll)
    if event.rule == "M9" and isinstance(following, Checked):
        other = game.body(following.who)
        return Test(
            "M9", event.test, 0, odds.to_win(body, bonus, net, other, following.roll.bonus, _net(following.roll))
        )
    return Test(event.rule, event.test, event.dc, odds.to_pass(body, bonus, event.dc, net))


def _note(game: Game, found: Forecast, event: Event, round: int) -> None:
    courses = found.courses
    if isinstance(event, Fell):
        ground = gravity.ENDINGS.index(event.ending) <= gravity.INTO_WATER
        dice = gravity.impact_dice(game, event.feet * G_UNIT) if ground else 0
        courses.setdefault(event.who, []).append(Stop("edge", event.path[0], round))
        courses[event.who].append(Stop("fall", event.path[-1], round, event.feet, dice, 0, event.ending))
    elif isinstance(event, Collided) and event.who in courses:
        dc = momentum.collision_dc(game, event.speed)
        dice = dc - game.rules.collision_dc  # Z5: the DC rises by one for each die
        courses[event.who].append(Stop("impact", event.at, round, event.speed, dice, dc, event.other))
    elif isinstance(event, Shifted) and event.cause in ("pushed", "thrown"):
        courses.setdefault(event.who, [Stop("start", event.start)]).append(Stop("placed", event.end))
    elif isinstance(event, FateChanged) and event.fate == "gone":
        courses.setdefault(event.who, []).append(Stop("gone", event.at, round))
