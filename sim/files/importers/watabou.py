"""Watabou's One Page Dungeon: rooms and corridors as rectangles cut out of solid stone."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from sim.files.importers.common import Foreign, Many, Point, checked_size, counted, title_of, understand
from sim.files.importers.storeys import COLUMN, INDEX, Door, Storey
from sim.files.schema import Coordinate
from sim.files.source import Source
from sim.text import one_line

MOST_ROOM_SQUARES = 2**24
_OPENINGS = (0, 2)
_STAIRS = (3, 8, 9)
_DOOR_NAMES = {4: "portcullis", 5: "gate", 6: "secret", 7: "barred"}  # any other type is a plain door
_AIR, _WALL = INDEX["air"], INDEX["wall"]


class Room(Foreign):
    x: Coordinate
    y: Coordinate
    w: Annotated[Coordinate, Field(gt=0)]
    h: Annotated[Coordinate, Field(gt=0)]
    rotunda: bool = False


class Doorway(Point):
    dir: Point | None = None
    type: int = 1


class Dungeon(Foreign):
    title: str | None = None
    story: str | None = None
    rects: Annotated[Many[Room], Field(min_length=1)]
    doors: Many[Doorway] | None = None
    columns: Many[Point] | None = None
    water: Many[Point] | None = None
    notes: list[Any] | None = None


def read(source: Source) -> Storey:
    dungeon = understand(Dungeon, source)
    rooms = dungeon.rects
    west, north = min(room.x for room in rooms), min(room.y for room in rooms)
    east, south = max(room.x + room.w for room in rooms), max(room.y + room.h for room in rooms)
    width, depth, _ = checked_size((east - west, south - north, 1), source.path)
    if sum(room.w * room.h for room in rooms) > MOST_ROOM_SQUARES:
        raise source.error(("rects",), "the rooms are over the limit of 2^24 squares in all")
    name = one_line(dungeon.title or "")[:200] or title_of(source.path)
    storey = Storey(source.path, name, (west, north), np.full((width, depth), _WALL, np.uint16), surround=_WALL)

    centres = np.zeros((width, depth, 2))  # of the room that each square is in
    for room in rooms:
        area = np.s_[room.x - west : room.x - west + room.w, room.y - north : room.y - north + room.h]
        storey.squares[area][_round_floor(room) if room.rotunda else ...] = _AIR
        centres[area] = room.x + room.w / 2, room.y + room.h / 2
    strays = 0
    for point in dungeon.water or ():
        if square := _floor_square(storey, point.x, point.y):
            storey.squares[square] = INDEX["water"]
        strays += not square
    strays += _add_doors(storey, dungeon.doors or [], rooms)
    strays += _add_columns(storey, dungeon.columns or [], centres)
    storey.left_out += counted(strays, "thing that is in no room", "things that are in no room")
    storey.left_out += counted(len(dungeon.notes or ()), "room note") + (["the story"] if dungeon.story else [])
    return storey


def _round_floor(room: Room) -> NDArray[np.bool_]:
    x, y = np.ogrid[: room.w, : room.h]
    return np.asarray(((2 * x + 1) / room.w - 1) ** 2 + ((2 * y + 1) / room.h - 1) ** 2 <= 1)


def _square(storey: Storey, x: float, y: float) -> tuple[int, int] | None:
    column, row = math.floor(x - storey.origin[0]), math.floor(y - storey.origin[1])
    return (column, row) if 0 <= column < storey.squares.shape[0] and 0 <= row < storey.squares.shape[1] else None


def _floor_square(storey: Storey, x: float, y: float) -> tuple[int, int] | None:
    square = _square(storey, x, y)
    return square if square and storey.squares[square] != _WALL else None


def _add_doors(storey: Storey, doorways: list[Doorway], rooms: list[Room]) -> int:
    """A doorway is a whole square. Its door hangs on the side that one enters by, so a secret one lies flush."""
    in_rotunda = np.zeros(storey.squares.shape, bool)
    for room in rooms:
        if room.rotunda and (corner := _square(storey, room.x, room.y)):
            in_rotunda[corner[0] : corner[0] + room.w, corner[1] : corner[1] + room.h] = True
    strays = 0
    for doorway in doorways:
        if not (square := _floor_square(storey, doorway.x, doorway.y)):
            strays += 1
            continue
        way = doorway.dir or Point(x=0, y=0)
        axis = (
            int(abs(way.y) > abs(way.x)) if way.x or way.y else int(not _floor_square(storey, doorway.x + 1, doorway.y))
        )
        ahead = -1 if (way.x, way.y)[axis] < 0 else 1
        steps = [(sign * (1 - axis), sign * axis) for sign in (-ahead, ahead)]
        for dx, dy in steps:  # a doorway off a round room's middle would otherwise end at its curved wall
            x, y = doorway.x + dx, doorway.y + dy
            while (cut := _square(storey, x, y)) and in_rotunda[cut] and storey.squares[cut] == _WALL:
                storey.squares[cut] = _AIR
                x, y = x + dx, y + dy
        if doorway.type in _STAIRS:
            storey.squares[square] = INDEX["stairs"]
        elif doorway.type not in _OPENINGS:
            beside = (_floor_square(storey, doorway.x + dx, doorway.y + dy) for dx, dy in steps)
            face = (axis, *min(square, next(filter(None, beside), square)))
            name = _DOOR_NAMES.get(doorway.type, "door")
            storey.doors.append(Door([face], name, bars=name == "portcullis", secret=name == "secret"))
    return strays


def _add_columns(storey: Storey, columns: list[Point], centres: NDArray[np.float64]) -> int:
    """Columns stand on the corners of squares. Each takes the square towards the middle of its room."""
    strays = crowded = 0
    for column in columns:
        square = _square(storey, column.x, column.y)
        x, y = centres[square] if square else (column.x, column.y)
        square = _floor_square(storey, column.x - 0.01 * (x < column.x), column.y - 0.01 * (y < column.y))
        if not square:
            strays += 1
        elif storey.squares[square] != COLUMN:
            around = storey.squares[max(square[0] - 1, 0) : square[0] + 2, max(square[1] - 1, 0) : square[1] + 2]
            # With floor all round it, a solid column can never close a way.
            free = around.size == 9 and not np.isin(around, (_WALL, COLUMN)).any()
            storey.squares[square] = COLUMN if free else INDEX["low"]
            crowded += not free
    for things in counted(crowded, "column"):
        storey.notes.append(f"Too near a wall or each other to fill a square, and so low obstacles here: {things}.")
    return strays
