"""X1 to X3: teleporting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import BODY_DIAGONAL, FOOT, Point, feet_up, same, span, subtract
from sim.engine.rules import cover, resources, space, speeds
from sim.engine.spec import Teleporter
from sim.engine.terms import BONUS, EXACT, ON_MAP

if TYPE_CHECKING:
    from sim.engine.game import Game


def cannot_start(game: Game, body: Body, source: Teleporter) -> Refusal | None:
    refusal = resources.cannot_pay(body, BONUS)
    if refusal is None and source.uses and not body.stock[body.sheet.teleports]:
        return Refusal("X1", "no_uses", "teleport")
    if refusal is None and source.costs_all and body.spent:
        return Refusal("X3", "moved_already", body.id, feet_up(body.spent))
    return refusal or (
        speeds.lacks("X3", body, source.cost * FOOT, speeds.most(game.bodies, body)) if source.cost else None
    )


def cannot_reach(game: Game, body: Body, source: Teleporter, start: Point, to: Point) -> Refusal | None:
    """All but X1's way there."""
    apart = span(subtract(to, start), game.rules.diagonals)
    if apart > source.range * FOOT:
        return Refusal("X1", "out_of_range", "", feet_up(apart), source.range)
    if source.needs_sight and (body.has(marks.BLIND) or not cover.in_sight(cover.view(game, start, body.side, to, 1))):
        return Refusal("X1", "unseen", body.id)
    return None


def haunt(game: Game, body: Body, source: Teleporter) -> None:
    """Make `game.mover` go wherever the creature could squeeze along if it flew."""
    # S5: adjacent cells are always within 5 ft.
    game.mover.of(body, game.bodies).haunt(
        max(source.range * FOOT, BODY_DIAGONAL if game.rules.diagonals == EXACT else 0)
    )


def has_way(game: Game, body: Body, source: Teleporter, start: Point, to: Point) -> bool:
    if source.through_walls:
        return True
    haunt(game, body, source)
    return game.search.find(start, to, 0, 0) is not None


def teleport(game: Game, body: Body, to: Point) -> Refusal | None:
    source = body.creature.teleport
    if source is None:
        return Refusal("X1", "no_teleport", body.id)
    refusal = space.no_room(game, body, to) if body.place == ON_MAP else space.absent(body, body.id)
    if refusal is not None or same(to, body.at):
        return refusal or Refusal("X1", "already_there", body.id)
    refusal = cannot_start(game, body, source) or cannot_reach(game, body, source, body.at, to)
    if refusal is None and not has_way(game, body, source, body.at, to):
        refusal = Refusal("X1", "no_way_through", body.id, 0, source.range)
    if game.stops(refusal):
        return refusal
    resources.pay(body, BONUS)
    if source.uses:
        resources.spend(game, body, body.sheet.teleports, 1, "teleport")
    body.spent += speeds.most(game.bodies, body) if source.costs_all else source.cost * FOOT
    space.place(game, body, to, "X1", "teleport")
    return None
