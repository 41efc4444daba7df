"""Thin walls, doors and floors: laying them along lines of the grid, and cutting pieces out of them."""

from typing import Any

from sim.files.data import Table, appended, listed, put
from sim.files.drafts import names
from sim.files.drafts.draft import Draft
from sim.files.drafts.keys import box_of, fresh_name, with_box
from sim.grid.boxes import overlap, shifted
from sim.grid.model import SIDE_STEPS, SIDES, Box, Cell
from sim.text import plain

Corner = tuple[int, int]  # where lines of the grid cross
Faces = tuple[Box, str]  # one side of every cell of a box


def along(start: Corner, end: Corner, levels: tuple[int, int], size: Cell) -> Faces | None:
    """The faces on a line from one corner towards another, along whichever axis it runs further."""
    (x0, y0), (x1, y1) = start, end
    low, high = levels
    if start == end:
        return None
    if abs(x1 - x0) >= abs(y1 - y0):
        y, side = (y0, "north") if y0 < size[1] else (y0 - 1, "south")
        return Box((min(x0, x1), y, low), (max(x0, x1) - 1, y, high)), side
    x, side = (x0, "west") if x0 < size[0] else (x0 - 1, "east")
    return Box((x, min(y0, y1), low), (x, max(y0, y1) - 1, high)), side


def around(box: Box) -> list[Faces]:
    (x0, y0, z0), (x1, y1, z1) = box.low, box.high
    return [
        (Box(box.low, (x0, y1, z1)), "west"),
        (Box((x1, y0, z0), box.high), "east"),
        (Box(box.low, (x1, y0, z1)), "north"),
        (Box((x0, y1, z0), box.high), "south"),
    ]


def lay(draft: Draft, faces: list[Faces], kind: str) -> None:
    """Adds barriers in place of whatever the file had on those faces."""
    keys = draft.editable
    for box, side in faces:
        keys = _cut(draft, keys, box, side)
        entry: Table = {"id": fresh_name("door", names.taken(draft, "door"))} if kind == "door" else {}
        entry |= {"kind": kind} if kind != "wall" else {}
        keys = appended(keys, ("map", "barrier"), with_box(entry, box) | {"side": side})
    draft.change(f"Add {kind}", keys)


def cut(draft: Draft, box: Box, side: str, gesture: object = None) -> None:
    draft.change("Erase", _cut(draft, draft.editable, box, side), gesture)


def cut_within(draft: Draft, keys: Table, box: Box) -> Table:
    """The keys less the barriers of a box's own cells."""
    return _cut(draft, keys, box, None)


def _cut(draft: Draft, keys: Table, hole: Box, side: str | None) -> Table:
    entries: list[Any] = []
    taken: set[str] = set()
    for entry in listed(keys, ("map", "barrier")):
        box = box_of(entry)
        seen = box and _seen_from(hole, side, plain(str(entry.get("side"))))
        if not (box and seen and (shared := overlap(box, seen))):
            entries.append(entry)
            continue
        for n, piece in enumerate(_less(box, shared)):
            if n and "id" in entry:
                taken = taken or names.taken(draft, "door")
                entry = entry | {"id": fresh_name(str(entry["id"]), taken)}
                taken.add(plain(entry["id"]))
            entries.append(with_box(entry, piece))
    changed: Table = put(keys, ("map", "barrier"), entries or None)
    return changed


def _seen_from(hole: Box, side: str | None, own_side: str) -> Box | None:
    """The cells whose `own_side` is one of the hole's faces: a face lies between two cells, and either may own it."""
    if side in (None, own_side):
        return hole
    index = SIDES.index(str(side))
    return shifted(hole, SIDE_STEPS[index]) if own_side == SIDES[index ^ 1] else None


def _less(box: Box, hole: Box) -> list[Box]:
    pieces, low, high = [], list(box.low), list(box.high)

    def piece(axis: int, start: int, end: int) -> Box:
        (x0, x1), (y0, y1), (z0, z1) = ((start, end) if n == axis else (low[n], high[n]) for n in range(3))
        return Box((x0, y0, z0), (x1, y1, z1))

    for axis in range(3):
        spans = (low[axis], hole.low[axis] - 1), (hole.high[axis] + 1, high[axis])
        pieces += [piece(axis, start, end) for start, end in spans if start <= end]
        low[axis], high[axis] = hole.low[axis], hole.high[axis]
    return pieces
