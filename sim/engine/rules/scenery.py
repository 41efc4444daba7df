"""E4: changing the named fields, zones, nodes and platforms of a map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from sim.engine.body import FLOATING, UNPROPPED
from sim.engine.command import Refusal
from sim.engine.events import Switched
from sim.engine.geometry import NO_PULL, from_feet
from sim.engine.rules import momentum, space
from sim.engine.terms import ON_MAP, TOP_SPEED
from sim.engine.terrain import G_UNIT
from sim.grid.model import POWERS, SIDES, Vector

if TYPE_CHECKING:
    from sim.engine.game import Game
STRONGEST_G: Final = 1000


def switched(game: Game, kind: str, id: str, value: str) -> None:
    """Falls follow at once."""
    game.unsettled = game.unjudged = True
    if game.telling:
        game.events.append(Switched("E6", kind, id, value))


def set_node(game: Game, id: str, online: bool) -> Refusal | None:
    if id not in [node.id for node in game.world.nodes]:
        return space.absent(None, id)
    if not game.stops(None):
        game.world.set_node(id, online)
        switched(game, "node", id, "online" if online else "offline")
    return None


def set_field(game: Game, id: str, g: float | None, pull: str | None) -> Refusal | None:
    world, terrain = game.world, game.terrain
    fields = [index for index in range(len(world.fields)) if world.fields[index].id == id]
    if not fields or (pull is not None and pull not in SIDES):
        return space.absent(None, pull if fields and pull else id)
    if g is not None and not 0 <= g <= STRONGEST_G:
        return Refusal("G1", "bad_number", "g", 0, STRONGEST_G)
    if game.stops(None):
        return None
    for field in fields:
        strength = terrain.strengths[field] if g is None else round(g * G_UNIT)
        world.set_field(field, strength, terrain.bearings[field] if pull is None else SIDES.index(pull))
    for body in game.bodies:
        body.prop = UNPROPPED if body.prop == FLOATING else body.prop
    now = fields[0]
    described = f"{int(terrain.strengths[now]) / G_UNIT:g} g {SIDES[terrain.bearings[now]]}" if game.telling else ""
    switched(game, "field", id, "zero-g" if terrain.pulls[now] == NO_PULL else described)
    return None


def set_zone(game: Game, id: str, power: str) -> Refusal | None:
    zones = [index for index in range(len(game.world.zones)) if game.world.zones[index].id == id]
    if not zones or power not in POWERS:
        return space.absent(None, power if zones else id)
    if not game.stops(None):
        for zone in zones:
            game.world.set_zone(zone, POWERS.index(power))
        switched(game, "zone", id, power)
    return None


def too_fast(velocity: Vector, id: str) -> Refusal | None:
    if abs(velocity[0]) <= TOP_SPEED and abs(velocity[1]) <= TOP_SPEED and abs(velocity[2]) <= TOP_SPEED:
        return None
    return Refusal("Z3", "past_top_speed", id, 0, TOP_SPEED)


def set_platform(game: Game, id: str, velocity: Vector) -> Refusal | None:
    craft = game.world.craft(id)
    if craft is None or craft.place != ON_MAP:
        return Refusal("S1", "unknown_name" if craft is None else "not_on_map", id)
    refusal = too_fast(velocity, id)
    if refusal is not None or game.stops(None):
        return refusal
    momentum.steer(game, craft, from_feet(velocity), "A2", "set")
    return None
