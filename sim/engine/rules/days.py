"""E7: what a party carries from one encounter of a day to the next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.body import Body
from sim.engine.rules import conditions
from sim.engine.terms import DEAD, DOWN, GONE, RESERVE, RISEN

if TYPE_CHECKING:
    from sim.engine.game import Game


def survivors(game: Game, team: str) -> list[Body]:
    """The team as the encounter left it. Their times of rest are made relative to the present."""
    found = [body for body in game.bodies if body.creature.team == team and body.place != RESERVE]
    for body in found:
        body.rested_at -= game.tick
    return found


def carry_over(game: Game, starters: list[Body], earlier: list[Body]) -> list[Body]:
    """Returns those that take part: the lost stay lost, and so do the dead unless they are Risen."""
    for old in earlier:
        body = game.find(old.id)
        if body is None:
            continue
        body.life, body.hp, body.shield = old.life, min(old.hp, body.creature.hp), min(old.shield, body.creature.shield)
        body.hit_dice, body.restoration, body.rested_at = old.hit_dice, old.restoration, old.rested_at
        body.locked, body.captured = old.locked, old.captured
        body.successes, body.failures = old.successes, old.failures
        _carry_stock(old, body)
        if old.place == GONE or (old.life == DEAD and body.creature.kind != RISEN):
            body.place = GONE
        elif old.life == DOWN:
            conditions.inflict(game, body, conditions.UNCONSCIOUS, None)
    return [body for body in starters if body.place != GONE]


def _carry_stock(old: Body, body: Body) -> None:
    """What was spent stays spent, by name, since an encounter may give a token other actions."""
    for place, name in enumerate(old.sheet.stock_names):
        spent = old.sheet.stock[place] - old.stock[place]
        if spent and name in body.sheet.stock_names:
            now = body.sheet.stock_names.index(name)
            body.stock[now] = max(0, body.stock[now] - spent)
