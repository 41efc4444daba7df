"""S3: opening and shutting doors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import add, overlaps, subtract
from sim.engine.rules import basics, resources, scenery, space
from sim.engine.terms import ON_MAP
from sim.engine.world import Doorway

if TYPE_CHECKING:
    from sim.engine.game import Game


def borders(game: Game, body: Body, door: Doorway) -> bool:
    if not overlaps(body.at, body.side, subtract(door.low, (1, 1, 1)), add(door.high, (1, 1, 1))):
        return False
    for cell in door.cells:
        if _covers(game, body, cell) or _covers(game, body, cell + game.terrain.stride(door.axis)):
            return True
    return False


def _covers(game: Game, body: Body, cell: i64) -> bool:
    at = game.terrain.point(cell)
    return overlaps(body.at, body.side, at, at)


def _jammed(game: Game, door: Doorway, open: bool) -> Refusal | None:
    """A door cannot shut on a body that is in the doorway."""
    stride = game.terrain.stride(door.axis)
    if open or not door.open:
        return None
    for cell in door.cells:
        for body in game.bodies:
            if (
                body.place == ON_MAP
                and body.side > 1
                and _covers(game, body, cell)
                and _covers(game, body, cell + stride)
            ):
                return Refusal("S3", "doorway_blocked", body.id)
    return None


def use(game: Game, body: Body, id: str, open: bool) -> Refusal | None:
    """It is free, from a cell that the door borders."""
    door = game.world.door(id)
    if door is None:
        return space.absent(None, id)
    refusal = _jammed(game, door, open)
    if refusal is not None:
        return refusal
    refusal = resources.unable(body) or (None if borders(game, body, door) else Refusal("S3", "not_at_door", id))
    refusal = refusal or (Refusal("S3", "door_locked", id) if door.locked else None)
    if game.stops(refusal):
        return refusal
    basics.tell(game, "S3", body, "open" if open else "close", id)
    game.world.set_door(door, open)
    game.unsettled = True
    return None


def overrule(game: Game, id: str, open: bool) -> Refusal | None:
    door = game.world.door(id)
    if door is None:
        return space.absent(None, id)
    refusal = _jammed(game, door, open)
    if refusal is not None or game.stops(None):
        return refusal
    game.world.set_door(door, open)
    scenery.switched(game, "door", id, "open" if open else "shut")
    return None
