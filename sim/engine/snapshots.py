"""A game's state as plain data and back, for undo, what-if and recordings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine import start
from sim.engine.body import Body, Effect
from sim.engine.luck import Luck
from sim.engine.rules import conditions, space
from sim.engine.spec import Infliction
from sim.engine.terms import ON_MAP

if TYPE_CHECKING:
    from sim.engine.game import Game

Snapshot = dict[str, Any]

_GAME: Final = ("seed", "fight", "slot", "round", "tick", "turns", "over", "winner", "last_round", "progress", "fired")
_MASS: Final = ("place", "at", "velocity", "offset")
_BODY: Final = (
    *_MASS,
    *("hidden", "initiative", "rolls", "girth", "gait", "previous", "prop", "frame", "fallen", "falls_at", "catching"),
    *("holding", "held_by", "carrying", "life", "hp", "shield", "successes", "failures", "stock", "hit_dice"),
    *("restoration", "captured", "locked", "rested_at", "spent", "odd_diagonal", "dashes", "run_up", "jumped"),
    *("thrusted", "pushed_off", "actions", "struck", "has_bonus", "has_reaction", "has_ghost"),
    *("riders_used", "riders_turn"),
)
_EFFECT: Final = ("bearer", "source", "clock", "turns")
_TERMS: Final = ("rounds", "through_turn", "save", "escape", "dc", "rest", "concentration")


def _read(thing: object, names: tuple[str, ...]) -> Snapshot:
    values = {name: getattr(thing, name) for name in names}
    return {name: value if isinstance(value, int | str) else list(value) for name, value in values.items()}


def _write(thing: object, values: Snapshot) -> None:
    for name, value in values.items():
        setattr(thing, name, _like(getattr(thing, name), value) if isinstance(value, list) else value)


def _like(old: object, values: list[int]) -> object:
    return tuple(values) if isinstance(old, tuple) else vec[i64]([i64(value) for value in values])


def take(game: Game) -> Snapshot:
    world = game.world
    return {
        "game": _read(game, _GAME),
        "rolls": list(game.luck.rolls),
        "order": [body.id for body in game.order],
        "tokens": {body.id: _read(body, _BODY) for body in game.bodies},
        "effects": [
            {"condition": effect.terms.condition.name, "terms": _read(effect.terms, _TERMS), **_read(effect, _EFFECT)}
            for effect in game.effects
        ],
        "doors": [door.open for door in world.doors],
        "fields": [[game.terrain.strengths[field], game.terrain.bearings[field]] for field in range(len(world.fields))],
        "zones": list(world.powers),
        "offline": sorted(world.offline),
        "platforms": [_read(craft, _MASS) for craft in world.crafts],
    }


def restore(game: Game, snapshot: Snapshot) -> None:
    """Tokens enlisted since the snapshot go back to the reserve."""
    start.clear(game)
    _restore_world(game, snapshot)
    _write(game, snapshot["game"])
    game.luck = Luck(game.seed, game.fight)
    _write(game.luck, {"rolls": snapshot["rolls"]})
    game.effects = []
    for effect in snapshot["effects"]:
        terms = Infliction(game.conditions[effect["condition"]], **effect["terms"])
        game.effects.append(Effect(terms, effect["bearer"], effect["source"], effect["clock"], effect["turns"]))
    for body in game.bodies:
        _write(body, snapshot["tokens"].get(body.id) or _read(Body(body.index, body.sheet), _BODY))
        conditions.derive(game, body)
        if body.place == ON_MAP:
            space.set_down(game, body, body.at, body.girth)
    game.order = [game.body(id) for id in snapshot["order"]]
    game.actor = game.order[game.slot] if game.order else None
    game.unsettled = game.unjudged = False


def _restore_world(game: Game, snapshot: Snapshot) -> None:
    world = game.world
    for door, open in zip(world.doors, snapshot["doors"], strict=True):
        world.set_door(door, open)
    for field, (strength, bearing) in enumerate(snapshot["fields"]):
        world.set_field(field, strength, bearing)
    for zone, power in enumerate(snapshot["zones"]):
        world.set_zone(zone, power)
    for node in world.nodes:
        world.set_node(node.id, node.id not in snapshot["offline"])
    crafts = snapshot["platforms"]
    world.set_crafts([tuple(craft["at"]) for craft in crafts], [craft["place"] for craft in crafts])
    for craft, values in zip(world.crafts, crafts, strict=True):
        _write(craft, values)
