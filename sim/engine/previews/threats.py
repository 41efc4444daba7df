"""M8: the opportunity attacks that a way would provoke."""

from __future__ import annotations

from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.rules import moving
from sim.grid.model import Cell


def provoked(game: Game, body: Body, path: list[Cell], sides: list[int]) -> dict[str, Cell]:
    """Who would strike, and where. `sides` are the body's in each cell of the path, which begins where it is."""
    found: dict[str, Cell] = {}
    for watcher in moving.threats(game, body, len(path) - 1) or []:
        for step in range(len(path) - 1):
            if moving.provokes(game, watcher, body, path[step], sides[step], path[step + 1], sides[step + 1]):
                found[watcher.id] = path[step]
                break
    return found
