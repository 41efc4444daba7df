"""S1 to S5: where bodies are, how far apart, and where there is room for one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i16, i64

from sim.engine.body import UNPROPPED, Body
from sim.engine.command import Refusal
from sim.engine.events import Shifted
from sim.engine.geometry import (
    FOOT,
    NO_PULL,
    STRAIGHTEST_FIRST,
    Point,
    cube_cell,
    feet_up,
    gap,
    rise,
    side_of,
    span,
    steps,
    subtract,
    zero,
)
from sim.engine.rules import conditions, cover, harm, platforms, triggers
from sim.engine.sites import FITS, field_at, passes, stands
from sim.engine.terms import DEAD, GONE, NO_MODE, NOBODY

if TYPE_CHECKING:
    from sim.engine.game import Game
_WIDEST_LOOK: Final = 24  # cells, in search of room where nothing connects


def site(game: Game, body: Body) -> i64:
    return game.world.sites(body.girth).at(body.cell)


def pull(game: Game, body: Body) -> i64:
    """G1: a body feels the cell at its position."""
    return game.terrain.pulls[game.terrain.field(body.cell)]


def between(a: Body, b: Body) -> Point:
    return gap(a.at, a.side, b.at, b.side)


def distance(game: Game, a: Body, b: Body) -> i64:
    return span(between(a, b), game.rules.diagonals)


def distance_to(game: Game, body: Body, at: Point) -> i64:
    return span(gap(body.at, body.side, at, 1), game.rules.diagonals)


def adjacent(a: Body, b: Body) -> bool:
    return steps(between(a, b)) <= 1


def out_of_touch(game: Game, body: Body, other: Body, rule: str, feet: i64 = 5) -> Refusal | None:
    """Whether one is too far from the other to lay a hand on it, or has a wall between."""
    apart = distance(game, body, other)
    if apart > feet * FOOT:
        return Refusal(rule, "out_of_reach", other.id, feet_up(apart), feet)
    return Refusal("S7", "total_cover", other.id) if cover.shielded(game, body, other) else None


def absent(body: Body | None, id: str) -> Refusal:
    return Refusal("S1", "unknown_name" if body is None else "not_on_map", id)


def part(game: Game, cell: i64, side: i64, number: i64) -> i64:
    if not number:
        return cell
    x, y, z = cube_cell(zero(), side, number)
    return cell + x + y * game.terrain.row + z * game.terrain.layer


def occupant(game: Game, cell: i64, side: i64, besides: i64) -> i64:
    """The index of a body with a cell in this cube, which must lie on the map."""
    for number in range(side * side * side):
        index = i64(game.occupants[part(game, cell, side, number)]) - 1
        if index != NOBODY and index != besides:
            return index
    return NOBODY


def in_the_way(game: Game, body: Body, direction: i64) -> i64:
    """The index of a body that this one would run into. The dead run into nobody."""
    if not body.blocks():
        return NOBODY
    return occupant(game, body.cell + game.terrain.offsets[direction], body.side, body.index)


def no_room(game: Game, body: Body, at: Point) -> Refusal | None:
    """Whether it could be put there at its full size."""
    size = body.creature.size
    if not game.terrain.contains(at, side_of(size)):
        return Refusal("S1", "off_map", body.id)
    cell = game.terrain.index(at)
    if not game.world.sites(size).fits(cell):
        return Refusal("S2", "solid", body.id)
    other = i64(NOBODY) if body.life == DEAD else occupant(game, cell, side_of(size), body.index)
    return None if other == NOBODY else Refusal("M3", "occupied", game.bodies[other].id)


def lift(game: Game, body: Body) -> None:
    game.changes += 1
    for number in range(body.side * body.side * body.side):
        cell = part(game, body.cell, body.side, number)
        if i64(game.occupants[cell]) == body.index + 1:
            game.occupants[cell] = 0


def set_down(game: Game, body: Body, at: Point, girth: i64) -> None:
    """A body that is only passing through another's cell leaves that cell to the other."""
    game.changes += 1
    body.at, body.cell, body.girth, body.side = at, game.terrain.index(at), girth, side_of(girth)
    if body.blocks():
        for number in range(body.side * body.side * body.side):
            cell = part(game, body.cell, body.side, number)
            if not game.occupants[cell]:
                game.occupants[cell] = i16(body.index + 1)


def relocate(game: Game, body: Body, at: Point, girth: i64) -> None:
    """Every change of cell comes through here."""
    before, side = body.at, body.side
    lift(game, body)
    set_down(game, body, at, girth)
    body.prop = UNPROPPED
    if body.carrying != NOBODY:
        game.bodies[body.carrying].at = at
    if game.entangled:
        game.unsettled = True
    if game.awaits_arrivals:
        game.unjudged = True
    if game.watches_entries:
        triggers.notice_entry(game, body, before, side)


def shift(game: Game, body: Body, at: Point, rule: str, cause: str) -> None:
    """Relocate a body that does not move itself."""
    if game.telling:
        game.events.append(Shifted(rule, body.id, body.at, at, cause, game.tick))
    relocate(game, body, at, body.girth)


def place(game: Game, body: Body, at: Point, rule: str, cause: str) -> None:
    """Put a body, at its full size, where there is room for it. Falls follow."""
    if game.telling:
        game.events.append(Shifted(rule, body.id, body.at, at, cause, game.tick))
    relocate(game, body, at, body.creature.size)
    body.offset, body.fallen, body.falls_at, body.gait = zero(), 0, 0, NO_MODE
    platforms.board(game, body)
    game.unsettled = True


def leave(game: Game, body: Body, rule: str, fate: str) -> None:
    """S1: take a body off the map, with whatever it carries."""
    lift(game, body)
    body.place, body.velocity, body.fallen, body.frame = GONE, zero(), 0, NOBODY
    body.gait, body.prop, body.offset, body.falls_at = NO_MODE, UNPROPPED, zero(), 0
    if body.carrying != NOBODY:
        load = game.bodies[body.carrying]
        body.carrying = NOBODY
        leave(game, load, rule, fate)
    conditions.end_concentration(game, body)
    harm.meet_fate(game, body, rule, fate)
    triggers.notice_death(game, body)


def nearest_room(game: Game, body: Body, start: i64, level: i64 = NO_PULL) -> i64:
    """The nearest free cell that the body could get to from `start`, keeping level under that pull; or 0.

    Of those equally near, it takes one with a floor.
    """
    sites, terrain = game.world.sites(body.girth), game.terrain
    ring, seen = [int(start)], {int(start)}
    while ring:
        free: i64 = 0
        for cell in ring:
            found = sites.at(cell)
            if found & FITS and occupant(game, cell, body.side, body.index) == NOBODY:
                if stands(found, terrain.pulls[field_at(found)]):
                    return cell
                free = free or i64(cell)
        if free:
            return free
        inner, ring = ring, []
        for cell in inner:
            for direction in STRAIGHTEST_FIRST:
                neighbour = int(cell + terrain.offsets[direction])
                if passes(sites.at(cell), direction) and not rise(level, direction) and neighbour not in seen:
                    seen.add(neighbour)
                    ring.append(neighbour)
    return 0


def room_near(game: Game, body: Body, at: Point) -> i64:
    """The nearest free cell for the body, through walls if there is none within them; or 0."""
    terrain = game.terrain
    cell = nearest_room(game, body, terrain.index(at))
    radius: i64 = 1
    while not cell and radius <= _WIDEST_LOOK:
        side = 2 * radius + 1
        for number in range(side * side * side):
            near = cube_cell(subtract(at, (radius, radius, radius)), side, number)
            if not cell and steps(subtract(near, at)) == radius and terrain.contains(near):
                cell = nearest_room(game, body, terrain.index(near))
        radius += 1
    return cell


def make_room(game: Game, body: Body, rule: str) -> None:
    """Move a body that is left in another's cell to the nearest free one."""
    if not body.blocks() or (body.side == 1 and i64(game.occupants[body.cell]) == body.index + 1):
        return
    if occupant(game, body.cell, body.side, body.index) == NOBODY:
        set_down(game, body, body.at, body.girth)
        return
    cell = room_near(game, body, body.at)
    if cell:
        shift(game, body, game.terrain.point(cell), rule, "displaced")
    else:
        leave(game, body, rule, "gone")
