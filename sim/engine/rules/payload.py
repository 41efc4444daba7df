"""C4: rounds that burst, and that fly on past a flier who dodges."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.events import Burst
from sim.engine.geometry import Point, nearest_cell, same
from sim.engine.lines import OPEN, centre, obstruction
from sim.engine.rules import airborne, areas, cover, outcomes
from sim.engine.spec import Action
from sim.engine.terms import NO_COVER
from sim.grid.tables import OUTSIDE

if TYPE_CHECKING:
    from sim.engine.game import Game


def flight(game: Game, body: Body, aim: Point, past: bool) -> i64:
    """The last free cell before the first surface on the line through `aim`, or 0 if it leaves the map.

    With `past`, the round has already got as far as the aim.
    """
    terrain, start = game.terrain, nearest_cell(body.at, body.side, aim)
    if same(start, aim):
        return terrain.index(aim)
    cell = terrain.index(aim if past else start)
    game.ray.cast(centre(start), centre(aim))
    while True:
        direction = game.ray.advance()
        if obstruction(terrain, cell, direction) != OPEN:
            return cell
        cell += terrain.offsets[direction]
        if terrain.word(cell) & OUTSIDE:
            return 0


def bursts_at(game: Game, body: Body, aim: Point) -> i64:
    """Where a round that is aimed at a cell bursts."""
    return flight(game, body, aim, False) if cover.hidden_cell(game, body, aim) else game.terrain.index(aim)


def fire(game: Game, body: Body, action: Action, target: Body | None, aim: Point) -> None:
    verdict: i64 = 0
    if target is None:
        cell = bursts_at(game, body, aim)
    else:
        saved = outcomes.saves(game, body, action, action.outcome, target, NO_COVER)
        verdict = outcomes.verdict(game, action, action.outcome, target, saved)
        cell = flight(game, body, aim, True) if saved and airborne.flying(game, target) else game.terrain.index(aim)
    if cell:
        areas.burst(game, body, action, areas.Area(game, body, action, game.terrain.point(cell)), target, verdict)
    elif game.telling:
        game.events.append(Burst("C4", body.id, action.name, aim, [], True))
