"""Edits to many cells at once: flooding, copying, pasting, clearing, and turning terrain into a platform and back."""

from dataclasses import dataclass, replace

import numpy as np

from sim.files.data import Table, appended, get, listed, put
from sim.files.drafts import barriers, names, terrain, things
from sim.files.drafts.draft import Draft, Refused
from sim.files.drafts.keys import cell_of, fresh_name, with_box
from sim.files.errors import Place
from sim.files.maps import layers
from sim.files.maps.document import material_keys
from sim.grid.boxes import overlap, plus, shifted, spanning
from sim.grid.model import SIDES, Box, Cell, Grid, Material, Voxels
from sim.text import plain

_COPIED = ("barrier", "gravity", "zone", "switch", "token", "node", "platform")


def flooded(grid: Grid, start: Cell) -> terrain.Mask:
    """The cells of one level, as [x, y], that are joined to a cell and share its material. Barriers stop the flood."""
    x, y, z = start
    open_ = grid.voxels[:, :, z] == grid.voxels[start]
    walled = np.zeros((2, grid.size[0] + 1, grid.size[1] + 1), bool)  # the west and north faces of each cell
    for barrier in grid.barriers:
        axis, positive = divmod(SIDES.index(barrier.side), 2)
        if axis < 2 and barrier.box.low[2] <= z <= barrier.box.high[2]:
            walled[axis][shifted(barrier.box, (1 - axis, axis, 0), positive).slices[:2]] = True
    # Each unbroken run of cells along y gets a number, and the search is over runs.
    begins = np.ones_like(open_)
    begins[:, 1:] = ~(open_[:, 1:] & open_[:, :-1]) | walled[1, :-1, 1:-1]
    runs = begins.cumsum().reshape(open_.shape)
    touching = open_[1:] & open_[:-1] & ~walled[0, 1:-1, :-1]
    touching[:, 1:] &= ~touching[:, :-1] | begins[1:, 1:] | begins[:-1, 1:]  # once for each pair of runs
    neighbours: dict[int, list[int]] = {}
    for one, other in zip(runs[1:][touching].tolist(), runs[:-1][touching].tolist(), strict=True):
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    reached, waiting = np.zeros(runs[-1, -1] + 1, bool), [runs[x, y]]
    while waiting:
        if not reached[run := waiting.pop()]:
            reached[run] = True
            waiting += neighbours.get(run, ())
    mask: terrain.Mask = reached[runs]
    return mask


def flood(draft: Draft, start: Cell, material: int, levels: Box | None = None) -> None:
    """Fills on a cell's own level, or in the same shape on all the levels of a box."""
    low, high = (levels.low[2], levels.high[2]) if levels else (start[2], start[2])
    box = Box((0, 0, low), (*draft.grid.box.high[:2], high))
    draft.paint("Fill", box, material, flooded(draft.grid, start)[:, :, None])


@dataclass(frozen=True, eq=False)
class Clip:
    """A piece of a map, with its things placed relative to its lowest corner. It can go into another map."""

    voxels: Voxels
    materials: tuple[Material, ...]
    things: list[things.Thing]
    networks: dict[Place, str]  # the id of each node's network
    hulls: dict[Place, Voxels]  # the cells of each platform that has a drawing


def _within(draft: Draft, box: Box) -> list[things.Thing]:
    return [each for each in things.things(draft) if each.kind in _COPIED and overlap(each.box, box) == each.box]


def copy(draft: Draft, box: Box) -> Clip:
    """Barriers are cut to the box; other things are taken if they are wholly inside it."""
    found = [each for each in _within(draft, box) if each.kind != "barrier"]
    for each in things.things(draft):
        if each.kind == "barrier" and (part := overlap(each.box, box)):
            found.append(things.Thing(each.kind, each.place, part, with_box(each.keys, part)))
    return _clip(draft, box, draft.grid.voxels[box.slices].copy(), found)


def copy_thing(draft: Draft, thing: things.Thing) -> Clip:
    box = overlap(thing.box, draft.grid.box)
    if box is None:
        raise Refused("It is not on the map.")
    return _clip(draft, box, np.zeros(box.size, np.uint16), [thing])


def _clip(draft: Draft, box: Box, voxels: Voxels, found: list[things.Thing]) -> Clip:
    back = plus((0, 0, 0), box.low, -1)
    relative = [
        replace(each, box=shifted(each.box, back), keys=things.moved(each.keys, each.place, back)) for each in found
    ]
    networks = {each.place: str(get(draft.keys, (*each.place[:3], "id"))) for each in found if each.kind == "node"}
    hulls = {each.id: each.voxels for each in draft.grid.platforms}
    drawn = {
        each.place: hulls[id_] for each in found if "layers" in each.keys and (id_ := str(each.keys.get("id"))) in hulls
    }
    return Clip(voxels, draft.grid.materials, relative, networks, drawn)


def turned(clip: Clip) -> Clip:
    """A quarter turn clockwise, as seen from above."""
    depth = clip.voxels.shape[1]
    sides = {"north": "east", "east": "south", "south": "west", "west": "north"}

    def cell(at: Cell) -> Cell:
        return depth - 1 - at[1], at[0], at[2]

    def turn(thing: things.Thing) -> things.Thing:
        box, keys = spanning(cell(thing.box.low), cell(thing.box.high)), thing.keys
        keys = keys | {"at": list(box.low)} if "at" in keys else with_box(keys, box)
        keys |= {key: sides[keys[key]] for key in ("side", "pull") if str(keys.get(key)) in sides}
        if thing.kind == "platform":
            keys["size"] = list(box.size)
        if "pads" in keys:
            keys["pads"] = [list(cell(at)) for pad in listed(keys, ("pads",)) if (at := cell_of(pad))]
        match keys.get("velocity"):
            case [east, int() | float() as south, up]:
                keys["velocity"] = [-south, east, up]
        return replace(thing, box=box, keys=keys)

    hulls = {place: np.rot90(voxels) for place, voxels in clip.hulls.items()}
    return replace(clip, voxels=np.rot90(clip.voxels), things=[*map(turn, clip.things)], hulls=hulls)


def clear(draft: Draft, box: Box, label: str = "Clear") -> None:
    gesture = object()
    keys = things.cleared(draft.editable, [each for each in _within(draft, box) if each.kind != "barrier"])
    draft.change(label, barriers.cut_within(draft, keys, box), gesture)
    draft.paint(label, box, 0, gesture=gesture)


def paste(draft: Draft, clip: Clip, corner: Cell, with_air: bool = False) -> list[str]:
    """Returns the names of the things that did not fit on the map."""
    gesture, keys = object(), draft.editable
    used = sorted({index for cells in (clip.voxels, *clip.hulls.values()) for index in np.unique(cells).tolist()})
    for material in (clip.materials[index] for index in used):
        if terrain.material_index(draft.grid, material.name) is None:
            keys = put(keys, ("map", "materials", material.name), material_keys(material))
    draft.change("Paste", keys, gesture)
    indexes = np.zeros(len(clip.materials), np.uint16)
    indexes[used] = [terrain.material_index(draft.grid, clip.materials[index].name) or 0 for index in used]
    draft.paint(
        "Paste", Box.sized(corner, clip.voxels.shape), indexes[clip.voxels], with_air | (clip.voxels > 0), gesture
    )
    keys, left_out = draft.editable, []
    taken: dict[str, set[str]] = {}
    for thing in clip.things:
        box, table = shifted(thing.box, corner), things.moved(thing.keys, thing.place, corner)
        part = overlap(box, draft.grid.box)
        if part is None or (part != box and "at" in table):
            left_out.append(thing.name)
            continue
        table = table if part == box else with_box(table, part)
        if "id" in table:
            what = names.defined_by(thing.place)
            ids = taken[what] = taken.get(what) or names.taken(draft, what)
            table = table | {"id": fresh_name(str(table["id"]), ids)}
            ids.add(plain(table["id"]))
        if thing.place in clip.hulls:
            keys, drawing = _drawn(draft, keys, indexes[clip.hulls[thing.place]])
            table = table | {"layers": drawing}
        place = thing.place[:-1]
        if thing.kind == "node":
            keys, place = things.nodes_of(draft, keys, clip.networks[thing.place])
        keys = appended(keys, place, table)
    draft.change("Paste", keys, gesture)
    return left_out


def _drawn(draft: Draft, keys: Table, cells: Voxels) -> tuple[Table, list[str]]:
    """The keys with all the symbols that some cells need, and their layers."""
    own, symbols = terrain.symbols_for(keys["map"], draft.grid.materials, np.unique(cells).tolist())
    return keys | {"map": own}, layers.to_text(cells, symbols)


def lift(draft: Draft, box: Box) -> Place:
    """Makes the terrain of a box into a platform."""
    gesture, cells = object(), draft.grid.voxels[box.slices].copy()
    draft.paint("Add platform", box, 0, gesture=gesture)
    keys, drawing = _drawn(draft, draft.editable, cells)
    platform = {"at": list(box.low), "size": list(box.size), "layers": drawing}
    draft.change("Add platform", keys, gesture)
    return things.add(draft, "platform", platform, gesture)


def set_down(draft: Draft, thing: things.Thing) -> None:
    """Makes a platform into terrain, which can be painted and lifted again."""
    gesture = object()
    platform = next((each for each in draft.grid.platforms if each.id == thing.keys.get("id")), None)
    if platform is None:
        raise Refused("Mend this platform's problems first.")
    draft.change("Set platform down", things.cleared(draft.editable, [thing]), gesture)
    draft.paint("Set platform down", platform.box, platform.voxels, platform.voxels > 0, gesture)
