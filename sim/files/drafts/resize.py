"""Changing a map's size, and making it independent of its base map. Both work out the new keys and change nothing."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from sim.files.data import Table, appended, get, listed, put, without
from sim.files.drafts import terrain, things
from sim.files.drafts.cast import PLACE_KEYS
from sim.files.drafts.draft import Draft, Refused, Stored
from sim.files.drafts.keys import box_of, with_box
from sim.files.maps import layers
from sim.files.maps.document import box_keys, map_document
from sim.files.maps.save import relative_path
from sim.files.maps.spec import within_limits
from sim.grid.boxes import overlap, shifted
from sim.grid.model import Box, Cell
from sim.text import plain


@dataclass(frozen=True)
class Resizing:
    keys: Table
    losses: list[str]  # what the user should agree to first


def detached(draft: Draft) -> Table:
    """The keys with all that the base map gives written into them."""
    if draft.base is None:
        return draft.editable
    if any(problem.place[:1] == ("map",) for problem in draft.problems()):
        raise Refused("Mend the map's problems first.")
    whole = without(map_document(draft.grid), "format")
    for n, picture in enumerate(draft.grid.pictures):
        if picture.data is None:
            linked = {"file": relative_path(picture.path, draft.path), **box_keys(picture.box)}
            whole = put(whole, ("picture", n), linked)
    return draft.keys | {"map": whole}


def resized(draft: Draft, size: Cell, offset: Cell = (0, 0, 0)) -> Resizing:
    """All that is on the map moves by `offset`, which adds room to the west, north or below."""
    try:
        within_limits(size)
    except ValueError as error:
        raise Refused(f"{error}.") from None
    old, bounds, losses = draft.grid, Box.sized((0, 0, 0), size), []
    kept = overlap(shifted(old.box, offset), bounds)
    if not any(offset) and kept == old.box:
        return Resizing(put(draft.editable, ("map", "size"), list(size)), [])
    if draft.base:
        losses.append(f"the link to {draft.editable['map']['base']}, whose contents are copied into this file")
    whole = Draft(_with_included_places(draft, detached(draft), offset), draft.path, Stored())
    voxels = np.zeros(size, np.uint16)
    if kept:
        voxels[kept.slices] = whole.grid.voxels[shifted(kept, offset, -1).slices]
    if cut := int(np.count_nonzero(old.voxels) - np.count_nonzero(voxels)):
        losses.append(f"{cut:,} cell{'s' * (cut != 1)} of terrain")
    keys = _fit_things(whole, things.moved(whole.editable, (), offset), offset, bounds, losses)
    drawn, symbols = terrain.symbols_for(without(keys["map"], "fill"), whole.grid.materials, np.unique(voxels).tolist())
    return Resizing(keys | {"map": drawn | {"size": list(size), "layers": layers.to_text(voxels, symbols)}}, losses)


def _with_included_places(draft: Draft, keys: Table, offset: Cell) -> Table:
    """Included files do not move, so the places that they give are written here."""
    if not any(offset):
        return keys
    for member in draft.cast.members:
        place = {key: member.keys[key] for key in PLACE_KEYS if key in member.keys}
        if place and member.index is None:
            keys = appended(keys, ("token",), {"id": member.id} | place)
        elif place and member.index is not None:
            keys = put(keys, ("token", member.index), keys["token"][member.index] | place)
    for name, team in draft.cast.teams.items():
        if box := box_of(team):
            own = next((each for each in keys.get("team", ()) if plain(each) == plain(name)), name)
            keys = put(keys, ("team", own), with_box(get(keys, ("team", own)) or {}, box))
    return keys


def _fit_things(draft: Draft, keys: Table, offset: Cell, bounds: Box, losses: list[str]) -> Table:
    """Cuts boxes down to the map, and removes what is left outside."""
    doomed, trimmed = [], []
    for thing in things.things(draft):
        table, box = get(keys, thing.place), shifted(thing.box, offset)
        part = overlap(box, bounds)
        pads = [pad for pad in listed(table, ("pads",)) if (at := box_of({"at": pad})) and at.low in bounds]
        if part is None or (part != box and "at" in table):
            doomed.append(replace(thing, keys=table))
        elif part != box:
            keys = put(keys, thing.place, with_box(table, part))
            trimmed.append(f"part of {thing.name}")
        elif pads != listed(table, ("pads",)):
            keys = put(keys, (*thing.place, "pads"), pads or None)
            trimmed.append(f"pads of {thing.name}")
    named = Counter([*(thing.name + "'s start box" * (thing.kind == "team") for thing in doomed), *trimmed])
    losses += [name if count == 1 else f"{name} (×{count:,})" for name, count in named.items()]
    return things.cleared(keys, doomed)
