"""The legal destinations of a jump, a teleport and a transmat: those of one level, or else those with a footing."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine import routes
from sim.engine.body import Body
from sim.engine.commands import Jump
from sim.engine.game import Game
from sim.engine.geometry import CELL, TOWARDS, Point, same
from sim.engine.rules import jumping, space, teleporting, transmat
from sim.grid.model import FEET_PER_CELL, Cell, Network
from sim.grid.tables import FACES, FILLED, SOLID


def _bare(game: Game, cell: i64) -> bool:
    """A quick way to rule out the open air, where a body of one cell touches nothing."""
    terrain = game.terrain
    near = terrain.word(cell)
    for direction in TOWARDS:
        near |= terrain.word(cell + terrain.offsets[direction])
    return not near & (SOLID | FILLED | FACES)


def _around(game: Game, body: Body, centre: Point, radius: i64, level: int | None) -> list[Cell]:
    """The places near a cell in which the body has room."""
    terrain, mover = game.terrain, game.mover.of(body, game.bodies)
    found: list[Cell] = []
    for z in range(max(0, centre[2] - radius), min(terrain.size[2], centre[2] + radius + 1)):
        if level is not None and level != int(z):
            continue
        for y in range(max(0, centre[1] - radius), min(terrain.size[1], centre[1] + radius + 1)):
            for x in range(max(0, centre[0] - radius), min(terrain.size[0], centre[0] + radius + 1)):
                at: Point = (x, y, z)
                cell = terrain.index(at)
                if terrain.word(cell) & SOLID or (level is None and body.side == 1 and _bare(game, cell)):
                    continue
                if space.no_room(game, body, at) is None and (
                    level is not None or mover.footed(cell, mover.site(cell))
                ):
                    found.append(at)
    return found


def jumps(game: Game, body: Body, level: int | None, extend: bool) -> list[Cell]:
    places = _around(game, body, body.at, (jumping.limit(game, body) - body.spent) // CELL, level)
    return [at for at in places if game.check(Jump(at, None, extend)) is None]


def teleports(game: Game, body: Body, level: int | None) -> list[Cell]:
    source = body.creature.teleport
    if source is None:
        return []
    places = _around(game, body, body.at, source.range // FEET_PER_CELL, level)
    if not source.through_walls:
        teleporting.haunt(game, body, source)
        spent, body.spent = body.spent, 0  # X1 measures the way alone
        ways = {int(node.cell) for node in routes.flood(game)}
        body.spent = spent
        places = [at for at in places if game.terrain.index(at) in ways]
    return [
        at
        for at in places
        if not same(at, body.at) and teleporting.cannot_reach(game, body, source, body.at, at) is None
    ]


def transmats(game: Game, body: Body, network: Network, boost: bool, level: int | None) -> list[Cell]:
    places: set[Cell] = set()
    for node in network.nodes:
        for centre in node.pads or (node.at,):
            places.update(_around(game, body, centre, body.side + node.range // FEET_PER_CELL, level))
    return [at for at in sorted(places) if transmat.cannot_carry(game, network, body, body.at, at, boost) is None]
