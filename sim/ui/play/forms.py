"""The Architect's commands that need numbers or names. Each opens a form, which stays open if the rules refuse."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any

from sim.engine import commands, marks, rulings
from sim.engine.body import Body
from sim.engine.command import Command as Order
from sim.engine.geometry import FOOT, Point
from sim.engine.spec import Dice
from sim.engine.terms import NEUTRAL_TEAM, ON_MAP, RESTS
from sim.engine.terrain import G_UNIT
from sim.engine.world import Craft
from sim.files.scenarios.dice import parse_dice
from sim.grid.model import SIDES, Box, Cell, Vector
from sim.ui.play.bestiary import CreaturePicker
from sim.ui.play.tools.pointing import SpotTool

if TYPE_CHECKING:
    from sim.ui.play.board import Board

Filled = dict[str, Any]
Line = tuple[str, str | int | float | bool] | tuple[str, str, Sequence[str]]
LARGEST = 1_000_000_000
_VELOCITY = "Velocity (ft a round)"


def _ask(
    board: "Board", title: str, lines: Sequence[Line], submit: Callable[[Filled], object], words: str = ""
) -> None:
    from sim.ui.forms import Entry, Form

    def checked(filled: Filled) -> None:
        for label, value in filled.items():
            if not isinstance(value, str) and abs(value) > LARGEST:
                raise ValueError(f"{label} is too large.")
        submit(filled)

    board.window.push(Form(title, [Entry(*line) for line in lines], checked, words))


def _order(
    board: "Board", title: str, lines: Sequence[Line], make: Callable[[Filled], list[Order]], words: str = ""
) -> None:
    def submit(filled: Filled) -> None:
        orders = make(filled)
        for order in orders:
            if refusal := board.match.game.check(order):
                raise ValueError(board.words(refusal))
        if orders:
            board.match.do(orders)

    _ask(board, title, lines, submit, words)


def _dice(written: str) -> Dice:
    try:
        return parse_dice(written)
    except ValueError as error:
        raise ValueError(f"Dice: {error}") from None


def _vector_text(velocity: Point) -> str:
    return ", ".join(f"{part / FOOT:g}" for part in velocity)


def _vector(written: str) -> Vector:
    try:
        east, south, up = map(float, re.split(r"[\s,]+", written.strip("[]() ")))
        if math.isfinite(east + south + up):
            return east, south, up
    except ValueError:
        pass
    raise ValueError("A velocity is three numbers: east, south and up.")


def _counts(filled: Filled, *labels: str) -> None:
    for label in labels:
        if filled[label] < 0:
            raise ValueError(f"{label} cannot be negative.")


def bonus(board: "Board") -> None:
    def submit(filled: Filled) -> None:
        if abs(filled["Bonus"]) > 100:
            raise ValueError("The bonus must be from -100 to 100.")
        board.match.rule(bonus=filled["Bonus"])

    _ask(board, "Bonus", [("Bonus", board.match.ruling.bonus)], submit, "It is added to the next command's d20 rolls.")


def roll(board: "Board") -> None:
    _order(board, "Roll dice", [("Dice", "1d20")], lambda filled: [rulings.RollDice(_dice(filled["Dice"]))])


def hazard(board: "Board", token: str | None, box: Box | None) -> None:
    def make(filled: Filled) -> list[Order]:
        _counts(filled, "Dexterity DC")
        low, high = (box.low, box.high) if box else (None, None)
        return [rulings.Hazard(_dice(filled["Dice"]), filled["Type"].lower(), token, low, high, filled["Dexterity DC"])]

    title = f"Damage {board.name(token)}" if token else "Damage all in the area"
    lines: list[Line] = [("Dice", "2d6"), ("Type", ""), ("Dexterity DC", 0)]
    _order(board, title, lines, make, "Dice, or a plain number. A save halves it; DC 0 allows none.")


def change_token(board: "Board", body: Body) -> None:
    now: dict[str, str | int | bool] = {"Health": int(body.hp), "Shield": int(body.shield)}
    now |= {"Initiative": int(body.initiative), _VELOCITY: _vector_text(body.velocity)}
    now |= {"Prone": body.has(marks.PRONE), "Hidden": body.hidden}

    def make(filled: Filled) -> list[Order]:
        new = {label: value for label, value in filled.items() if value != now[label]}
        velocity = _vector(new[_VELOCITY]) if _VELOCITY in new else None
        health, shield, prone, hidden, place = map(new.get, ("Health", "Shield", "Prone", "Hidden", "Initiative"))
        return [rulings.SetToken(body.id, None, health, shield, velocity, prone, hidden, place)] if new else []

    _order(
        board, board.name(body.id), list(now.items()), make, "Health above 0 revives. A velocity is east, south, up."
    )


def timed_condition(board: "Board", token: str) -> None:
    def make(filled: Filled) -> list[Order]:
        _counts(filled, "Rounds")
        return [rulings.SetCondition(token, filled["Condition"], True, filled["Rounds"])]

    names = sorted(board.match.game.conditions)
    _order(board, board.name(token), [("Condition", names[0], names), ("Rounds", 1)], make)


def _labelled(board: "Board", bodies: Sequence[Body], suffix: str = "") -> dict[str, Body]:
    """By name or, where names are shared, by id."""
    names = [board.name(body.id) for body in bodies]
    return {
        (name if names.count(name) == 1 else body.id) + suffix: body for name, body in zip(names, bodies, strict=True)
    }


def initiative(board: "Board") -> None:
    bodies = _labelled(board, [body for body in board.match.game.order if body.place == ON_MAP])

    def make(filled: Filled) -> list[Order]:
        changed = [(body, filled[label]) for label, body in bodies.items() if filled[label] != body.initiative]
        return [rulings.SetToken(body.id, initiative=value) for body, value in changed]

    _order(board, "Initiative", [(label, int(body.initiative)) for label, body in bodies.items()], make)


def wait(board: "Board") -> None:
    def make(filled: Filled) -> list[Order]:
        return [commands.Wait(filled["Rounds"], filled["Minutes"])]

    _order(board, "Let time pass", [("Rounds", 1), ("Minutes", 0)], make, "Everyone passes. Drifts and falls go on.")


def rest(board: "Board") -> None:
    game = board.match.game
    teams = game.teams or [NEUTRAL_TEAM]
    team = game.winner or (game.actor.creature.team if game.actor else teams[0])
    spenders = _labelled(board, [body for body in game.bodies if body.hit_dice and body.place == ON_MAP], "'s Hit Dice")
    spent = {f"Minutes of {what}": what for what in ("travel", "march", "combat", "watch")}

    def make(filled: Filled) -> list[Order]:
        _counts(filled, "Minutes in all", *spent)
        typed = {body: filled[label] for label, body in spenders.items() if body.creature.team == filled["Team"]}
        if not all(text.isdecimal() and len(text) < 6 for text in typed.values() if text):
            raise ValueError("Hit Dice must be a whole number, or blank.")
        dice = {body.id: int(text) for body, text in typed.items() if text} or None
        minutes = {what: filled[label] for label, what in spent.items() if filled[label]}
        return [commands.Rest(filled["Kind"], filled["Minutes in all"] or None, minutes, dice, filled["Team"])]

    lines: list[Line] = [("Kind", "short", RESTS), ("Team", team, teams), ("Minutes in all", 0)]
    lines += [*((label, 0) for label in spent), *((label, "") for label in spenders)]
    words = "0 minutes means the least that counts. With all Hit Dice blank, each spends as many as are of use."
    _order(board, "Rest", lines, make, words)


def gravity(board: "Board", index: int) -> None:
    game = board.match.game
    name = game.world.fields[index].id or ""

    def make(filled: Filled) -> list[Order]:
        _counts(filled, "g")
        return [rulings.SetField(name, filled["g"], filled["Pull"])]

    lines: list[Line] = [
        ("g", game.terrain.strengths[index] / G_UNIT),
        ("Pull", SIDES[game.terrain.bearings[index]], SIDES),
    ]
    _order(board, f"Gravity of {name}", lines, make, "Under 0.05 is zero-g. Falls follow at once.")


def platform(board: "Board", craft: Craft) -> None:
    def make(filled: Filled) -> list[Order]:
        return [rulings.SetPlatform(craft.id, _vector(filled[_VELOCITY]))]

    _order(board, craft.id, [(_VELOCITY, _vector_text(craft.velocity))], make, "East, south, up.")


def add_creature(board: "Board", at: Cell | None) -> None:
    """Picks from the bestiary, then asks where, unless that is known."""
    match = board.match

    def add(creature: str, team: str, hidden: bool, cell: Cell) -> None:
        stem = re.sub(r"[^a-z0-9]+", "-", creature.lower()).strip("-") or "token"
        taken = {name.lower() for name in (*match.game.indices, *(craft.id for craft in match.game.world.crafts))}
        number = next(n for n in count(1) if (f"{stem}{n}" if n > 1 else stem) not in taken)
        suffix = str(number) if number > 1 else ""
        token = {"id": stem + suffix, "name": f"{creature} {suffix}".strip()}
        match.add_token({**token, "creature": creature, "team": team, "hidden": hidden, "at": list(cell)})

    def chosen(creature: str, team: str, hidden: bool) -> None:
        if at:
            add(creature, team, hidden, at)
        else:
            board.use(SpotTool(board, f"Add {creature}", lambda cell: add(creature, team, hidden, cell)))

    board.window.push(CreaturePicker(match.session.loaded.bestiary, match.game.teams, chosen))
