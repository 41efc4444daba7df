"""A game at one moment, as plain values to draw. It stays true while the game goes on."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

from sim.engine import marks, terms
from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.geometry import NO_PULL
from sim.engine.rules import airborne, momentum, space
from sim.engine.sites import field_at
from sim.engine.terrain import G_UNIT
from sim.grid.model import POWERS, SIDES, SIZES, Cell, Vector
from sim.ui.scene import MapState, Scene, TokenView
from sim.ui.scene.views import Mask
from sim.ui.text import title


@dataclass(frozen=True)
class Figure:
    """A token: how it looks, and what a list says of it."""

    view: TokenView
    state: str  # such as "grounded", "drifting 10 ft" or "dead"
    hp: int
    max_hp: int
    shield: int
    max_shield: int
    team: str
    initiative: int
    on_map: bool

    @property
    def name(self) -> str:
        return self.view.name or self.view.id

    def summary(self, exact: bool) -> str:
        """Without `exact`, only what anyone can see."""
        shield = f", shield {self.shield} of {self.max_shield}" if self.max_shield else ""
        health = f"Health {self.hp} of {self.max_hp}{shield}" if exact and not self.view.dead else ""
        return "\n".join(filter(None, [f"{self.name} · {self.state}", health, ", ".join(self.view.conditions)]))


@dataclass(frozen=True)
class Tableau:
    figures: dict[str, Figure]  # every token, by id
    order: tuple[str, ...]
    actor: str
    round: int
    tick: int
    power: str  # the zone that the actor is in
    gravity: tuple[float, str]  # the g and the pull there
    verdict: str  # empty until the fight is over
    state: MapState

    @property
    def tokens(self) -> list[TokenView]:
        return [figure.view for figure in self.figures.values() if figure.on_map]

    def put_on(self, scene: Scene) -> None:
        scene.tokens = self.tokens
        scene.set_state(self.state)


@dataclass(frozen=True, eq=False)
class Sight:
    """What one team may be shown. `known` and `seen` are as for `Scene.set_sight`."""

    team: str
    hidden: frozenset[str] = field(default_factory=frozenset)  # the ids of tokens that it does not see
    known: Mask | None = None
    seen: Mask | None = None
    doors: Mapping[str, bool] | None = None  # as it last saw them
    seen_before: Sequence[Set[str]] = ()  # the tokens that it saw at each position, if that is known

    def sees(self, at: Sequence[float]) -> bool:
        if self.seen is None:
            return True
        cell = tuple(round(part) for part in at)
        return all(0 <= part < side for part, side in zip(cell, self.seen.shape, strict=True)) and bool(self.seen[cell])


def tableau_of(game: Game, pictures: Mapping[str, bytes] | None = None) -> Tableau:
    """`pictures` are those of a recording; without one, a token's own file is used."""
    actor = game.actor
    winner = f"{title(game.winner)} won" if game.winner else "A draw"
    return Tableau(
        {body.id: _figure(game, body, (pictures or {}).get(body.id)) for body in game.bodies},
        tuple(body.id for body in game.order),
        actor.id if actor else "",
        game.round,
        game.tick,
        POWERS[game.world.power_at(actor.at) if actor else game.world.powers[0]],
        _gravity(game, field_at(space.site(game, actor)) if actor and actor.place == terms.ON_MAP else 0),
        winner if game.over else "",
        _map_state(game),
    )


def _vector(cell: Cell) -> Vector:
    """mypy takes the engine's integers for a cell's, but not for floats."""
    return cell


def _gravity(game: Game, field: int) -> tuple[float, str]:
    return game.terrain.strengths[field] / G_UNIT, SIDES[game.terrain.bearings[field]]


def _map_state(game: Game) -> MapState:
    world = game.world
    return MapState(
        doors={door.id: door.open for door in world.doors if door.id},
        fields={each.id: _gravity(game, n) for n, each in enumerate(world.fields) if each.id},
        zones={each.id: POWERS[world.powers[n]] for n, each in enumerate(world.zones) if each.id},
        nodes={node.id: node.id not in world.offline for node in world.nodes},
        platforms={craft.id: _vector(craft.at) if craft.place == terms.ON_MAP else None for craft in world.crafts},
        diagonals=terms.DIAGONALS[game.rules.diagonals],
    )


def _figure(game: Game, body: Body, picture: bytes | None) -> Figure:
    creature, on_map = body.creature, body.place == terms.ON_MAP
    posture = airborne.state(game, body)
    pull = game.terrain.pulls[field_at(space.site(game, body))] if on_map else NO_PULL
    state = _state(game, body, posture)
    notes = [state] if posture == terms.AIRBORNE and body.life != terms.DEAD else []
    notes += ["down"] if body.life == terms.DOWN and state != "down" else []
    notes += ["hidden"] if body.hidden else []
    if body.carrying != terms.NOBODY:
        load = game.bodies[body.carrying].creature
        notes.append(f"carrying {load.name or load.id}")
    traits = {trait.name for trait in creature.traits}
    view = TokenView(
        body.id,
        _vector(body.at),
        creature.name,
        body.team,
        SIZES[body.girth],
        int(body.hp) / int(body.max_hp()),
        int(body.shield) / int(creature.shield) if creature.shield else None,
        tuple(dict.fromkeys(each.name for each in body.conditions if each.name not in traits)),
        picture or (Path(creature.picture) if creature.picture else None),
        prone=body.has(marks.PRONE) or body.life == terms.DOWN,
        dead=body.life == terms.DEAD,
        is_object=body.is_object(),
        airborne=posture == terms.AIRBORNE or state == "climbing" or (on_map and pull == NO_PULL),
        pull="down" if pull == NO_PULL else SIDES[pull],
        note=", ".join(notes),
        active=body is game.actor,
    )
    return Figure(
        view, state, body.hp, body.max_hp(), body.shield, creature.shield, creature.team, body.initiative, on_map
    )


def _state(game: Game, body: Body, posture: int) -> str:
    if body.life == terms.DEAD:
        return "destroyed" if body.is_object() else "dead"
    if body.place != terms.ON_MAP:
        return "in reserve" if body.place == terms.RESERVE else terms.PLACES[body.place]
    if posture != terms.AIRBORNE:
        climbs = posture == terms.GROUNDED and body.gait == terms.CLIMB
        return "down" if body.life == terms.DOWN else "climbing" if climbs else terms.STATES[posture]
    if body.drifting():
        return f"drifting {momentum.speed_of(body.velocity)} ft"
    return "falling" if body.fallen else "flying" if airborne.flying(game, body) else "floating"
