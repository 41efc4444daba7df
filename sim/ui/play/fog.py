"""What one team sees and has seen, worked out from the game's history, and so true after an undo or a resume."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.events import Fell, Jumped, Moved, Shifted
from sim.engine.game import Game
from sim.engine.previews import sight
from sim.files.recordings import Entry, Session
from sim.grid.model import MATERIALS, Box, Cell
from sim.grid.tables import FACE_CLEAR, FACE_SHIFT, FACE_STOPS
from sim.ui.play.secret_doors import Disguise
from sim.ui.scene.views import Mask
from sim.ui.scene.world import grown, true_box

MOST_REMEMBERED = 20_000_000  # cells, in the views that are kept
_NEVER = np.iinfo(np.int32).max
_WALL = [material.name for material in MATERIALS].index("wall")
Place = tuple[Cell, int]


class Fog:
    """Call `catch_up` after the game changes. A position counts commands, as in a recording."""

    def __init__(self, session: Session, team: str) -> None:
        self.session, self.team = session, team
        self.grid = session.game.scenario.grid
        self._solid = self.grid.solid()
        self._first_seen = np.full(self.grid.size, _NEVER, np.int32)  # the position, for each cell
        self._entries: list[Entry] = []  # those that have been taken in
        self.tokens_at: list[set[str]] = []  # seen at each position
        self._doors_at: list[list[bool]] = []  # as last seen
        self._view: tuple[object, Mask] | None = None
        self._views: dict[object, NDArray[np.int32]] = {}  # of single creatures, the latest last
        self._past: Game | None = None
        self.disguise = Disguise(self.grid)
        self._secrets = {barrier.id for barrier in self.grid.barriers if barrier.secret}
        self._unfound: set[str] = set()  # the secret doors that it has never seen open
        self.seen: Mask = np.zeros(self.grid.size, bool)
        self.known: Mask = self.seen
        self.catch_up()

    @property
    def tokens(self) -> set[str]:
        return self.tokens_at[-1]

    @property
    def doors(self) -> list[bool]:
        return self._doors_at[-1]

    def catch_up(self) -> None:
        session = self.session
        entries = session.history.entries[: session.position]
        pairs = enumerate(zip(self._entries, entries, strict=False))
        shared = next((n for n, (old, new) in pairs if old is not new), min(len(entries), len(self._entries)))
        if shared < len(self._entries):
            self._first_seen[self._first_seen > shared] = _NEVER
            del self.tokens_at[shared + 1 :], self._doors_at[shared + 1 :]
        self._entries = entries
        for position in range(len(self.tokens_at), len(entries) + 1):
            self._take_in(position, self._game_at(position))
        self.seen = self._look(session.game).copy()
        self.known = (self._first_seen <= session.position) | self.seen
        secrets = (door for door in session.game.world.doors if door.id in self._secrets)
        self._unfound = {door.id for door in secrets if not any(doors[door.index] for doors in self._doors_at)}
        self.disguise.update(self._unfound, self.known, self.seen)
        self.__dict__.pop("game", None)

    def _game_at(self, position: int) -> Game:
        if position == self.session.position:
            return self.session.game
        if self._past is None:
            self._past = self.session.history.game_at(position)
        self.session.history.seek(self._past, position)
        return self._past

    def _take_in(self, position: int, game: Game) -> None:
        before = self._view
        seen = self._look(game)
        passed = self._passed(game, self._entries[position - 1]) if position else []
        if passed or self._view is not before or not self.tokens_at:
            glimpsed = seen | self._cells_seen(game, passed) if passed else seen
            self._first_seen[glimpsed & (self._first_seen == _NEVER)] = position
        self.tokens_at.append(sight.tokens_seen(game, self.team))
        earlier = self._doors_at[-1] if self._doors_at else [door.starts_open for door in game.world.doors]
        self._doors_at.append(
            [
                door.open if door.open != was and self._shows(seen, game, list(door.cells), door.axis) else was
                for door, was in zip(game.world.doors, earlier, strict=True)
            ]
        )

    def _shows(self, seen: Mask, game: Game, cells: list[int], axis: int) -> bool:
        terrain = game.terrain
        beside = (terrain.point(cell + step) for cell in cells for step in (0, terrain.stride(axis)))
        return any(terrain.contains(cell) and seen[cell] for cell in beside)

    def _passed(self, game: Game, entry: Entry) -> list[Place]:
        """Where the team's creatures looked about on their way."""
        sides = {body.id: int(body.side) for body in sight.eyes(game, self.team)}
        places: list[Place] = []
        for event in entry.events:
            if isinstance(event, Moved | Jumped | Fell) and event.who in sides:
                places += [(cell, sides[event.who]) for cell in event.path[1:-1]]
            elif isinstance(event, Shifted) and event.cause == "drift" and event.who in sides:
                places.append((event.start, sides[event.who]))
        return [place for place in dict.fromkeys(places) if game.terrain.contains(*place)]

    def _look(self, game: Game) -> Mask:
        places = [(body.at, int(body.side)) for body in sight.eyes(game, self.team)]
        key = places, game.terrain.shape_key
        if self._view is None or self._view[0] != key:
            self._view = key, self._cells_seen(game, places)
        return self._view[1]

    def _cells_seen(self, game: Game, places: list[Place]) -> Mask:
        """The open cells in sight, and the solid ones that touch them."""
        flags = np.zeros(len(game.terrain.cells), bool)
        for place in places:
            flags[self._seen_from(game, place)] = True
        seen = self._unbordered(flags)
        box = grown(true_box(seen) or self.grid.box, 1)
        part = tuple(slice(max(low, 0), high + 1) for low, high in zip(box.low, box.high, strict=True))
        near, words = seen[part].copy(), self._unbordered(np.asarray(game.terrain.cells))[part]
        for axis in range(3):
            face = np.moveaxis(words, axis, 0)[:-1] >> FACE_SHIFT + 4 * axis
            clear = (face & FACE_STOPS == 0) | (face & FACE_CLEAR != 0)
            lined = np.moveaxis(near, axis, 0)
            before = lined.copy()
            lined[1:] |= before[:-1] & clear
            lined[:-1] |= before[1:] & clear
        seen = seen.copy()
        seen[part] |= near & self._solid[part]
        return seen

    def _seen_from(self, game: Game, place: Place) -> NDArray[np.int32]:
        key = place, game.terrain.shape_key
        found = self._views.pop(key, None)
        if found is None:
            found = np.flatnonzero(np.asarray(sight.cells_seen(game, *place))).astype(np.int32)
        self._views[key] = found
        while sum(map(len, self._views.values())) > MOST_REMEMBERED or len(self._views) > 600:
            del self._views[next(iter(self._views))]
        return found

    def _unbordered(self, table: NDArray[Any]) -> NDArray[Any]:
        """One of the engine's tables, indexed as the grid is."""
        return table.reshape([side + 2 for side in reversed(self.grid.size)])[1:-1, 1:-1, 1:-1].T

    @cached_property
    def game(self) -> Game:
        """A game in which unknown cells are solid and unseen tokens absent, to ask previews of."""
        real, grid, known = self.session.game, self.disguise.grid, self.known.copy()
        for body in real.bodies:
            if body.id in self.tokens:
                known[Box.sized(body.at, (body.side,) * 3).slices] = True
        networks = [replace(each, nodes=tuple(node for node in each.nodes if known[node.at])) for each in grid.networks]
        voxels = np.where(known, grid.voxels, _WALL).astype(np.uint16)
        game = sight.stand_in(
            real, replace(grid, voxels=voxels, networks=tuple(each for each in networks if each.nodes))
        )
        doors = [self.doors[door.index] for door in real.world.doors if door.id not in self._unfound]
        sight.mirror(real, game, self.tokens, doors)
        return game
