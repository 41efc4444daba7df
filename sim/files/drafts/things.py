"""Whatever has a place on the map and is not terrain: finding, adding, moving and removing it."""

import itertools
from collections.abc import Container, Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from sim.engine.geometry import side_of
from sim.files.data import Table, appended, get, listed, put, without
from sim.files.disk import file_stem
from sim.files.drafts import names, shapes
from sim.files.drafts.cast import Member
from sim.files.drafts.draft import Draft, Refused
from sim.files.drafts.keys import box_of, fresh_name, with_box
from sim.files.errors import Place
from sim.files.scenarios.tokens import shown_name
from sim.grid.boxes import overlap, plus, shifted
from sim.grid.model import Box, Cell
from sim.text import plain

MAP_LISTS = ("barrier", "gravity", "zone", "platform", "picture")
STORY_LISTS = ("switch", "goal", "trigger")
KINDS = (*MAP_LISTS, "node", *STORY_LISTS, "token", "team")
_STEMS = {"gravity": "field", "zone": "zone", "platform": "platform", "switch": "switch"}


@dataclass(frozen=True)
class Thing:
    kind: str  # the key of its list, or "node"
    place: Place
    box: Box
    keys: Table

    @property
    def name(self) -> str:
        """As a message calls it: "token ana", "door2", "goal bring"."""
        if self.kind == "barrier":
            return str(self.keys.get("id") or self.keys.get("kind") or "wall")
        word = str(self.keys.get("id") or (self.place[-1] if self.kind == "team" else self.keys.get("kind", "")))
        return word if word.startswith(self.kind) else f"{self.kind} {word}".strip()


def things(draft: Draft, kinds: Container[str] = KINDS) -> Iterator[Thing]:
    """Those that the draft's own file holds."""
    keys = draft.editable
    lists: list[tuple[str, Place]] = [(kind, ("map", kind)) for kind in MAP_LISTS]
    lists += [("node", ("map", "network", n, "nodes")) for n in range(len(listed(keys, ("map", "network"))))]
    lists += [(kind, (kind,)) for kind in (*STORY_LISTS, "token")]
    places = [(kind, (*place, n)) for kind, place in lists if kind in kinds for n in range(len(listed(keys, place)))]
    places += [("team", ("team", name)) for name in keys.get("team", ()) if "team" in kinds]
    return filter(None, (_thing(draft, kind, place, get(keys, place)) for kind, place in places))


def thing_at(draft: Draft, place: Place) -> Thing | None:
    """The innermost thing that a place is in."""
    keys = draft.editable
    for depth, kinds in ((5, ("nodes",)), (3, (*MAP_LISTS, "fill")), (2, (*STORY_LISTS, "token", "team"))):
        if len(place) >= depth and place[depth - 2] in kinds:
            kind = "node" if depth == 5 else str(place[depth - 2])
            return _thing(draft, kind, place[:depth], get(keys, place[:depth]))
    return None


def _thing(draft: Draft, kind: str, place: Place, table: Any) -> Thing | None:
    box = box_of(table)
    if box and kind == "platform":
        built = (each.box for each in draft.grid.platforms if each.id == str(table.get("id")).strip())
        box = next(built, box)
    elif box and kind == "token":
        box = footprint(next(each for each in draft.cast.members if each.index == place[1])) or box
    return Thing(kind, place, box, table) if box else None


def moved(table: Any, place: Place, offset: Cell) -> Any:
    """What stands at a place, with all of its cells shifted."""

    def change(shape: shapes.Shape, value: Any) -> Any:
        box = box_of({"at": value}) if shape.kind == "cell" else None
        return list(plus(box.low, offset)) if box else value

    return shapes.rewritten(shapes.descend(shapes.scenario(), None, place)[0], table, change)


def move(draft: Draft, thing: Thing, offset: Cell, gesture: object = None) -> None:
    """Moves it from where `thing` says that it was, as far as the map allows."""
    target = shifted(thing.box, offset)
    offset = plus(offset, plus(draft.on_map(target.low), target.low, -1))
    offset = plus(offset, plus(draft.on_map(plus(thing.box.high, offset)), plus(thing.box.high, offset), -1))
    own = moved(without(thing.keys, "steps"), thing.place, offset)
    draft.change(f"Move {thing.name}", put(draft.editable, thing.place, thing.keys | own), gesture)


def without_places(keys: Table, places: list[Place]) -> Table:
    """The keys less some entries, and less the lists and networks that are then empty."""
    for place in sorted(places, key=lambda place: [(isinstance(part, str), part) for part in place], reverse=True):
        keys = put(keys, place, None)
        if place[-2] == "nodes" and not get(keys, place[:-1]):
            place = place[:-2]
            keys = put(keys, place, None)
        if not get(keys, place[:-1]):
            keys = put(keys, place[:-1], None)
    return keys


def cleared(keys: Table, doomed: list[Thing]) -> Table:
    """The keys less some things. A team loses only its start box."""
    for team in (thing for thing in doomed if thing.kind == "team"):
        keys = put(keys, team.place, without(team.keys, "from", "to"))
    return without_places(keys, [thing.place for thing in doomed if thing.kind != "team"])


def add(draft: Draft, kind: str, table: Table, gesture: object = None) -> Place:
    """Appends to one of the lists, with an id if things of that kind are known by one."""
    place: Place = ("map", kind) if kind in MAP_LISTS else (kind,)
    if stem := "door" if table.get("kind") == "door" else _STEMS.get(kind):
        table = {"id": fresh_name(stem, names.taken(draft, stem))} | table
    draft.change(f"Add {kind}", appended(draft.editable, place, table), gesture)
    return (*place, len(listed(draft.keys, place)) - 1)


def add_token(draft: Draft, creature: str, team: str, box: Box, count: int = 1) -> Place:
    """One token, or several in a start box. With no creature it has the default statistics."""
    stem = file_stem(creature, "").rstrip("-0123456789").replace("-", "_") or "token"
    taken = names.taken(draft, "token")
    token = _group(stem, count, taken) if count > 1 else {"id": fresh_name(stem, taken)}
    token |= {"creature": creature} if creature else {}
    token |= {"team": team} if team != "party" else {}
    if count > 1:
        return add(draft, "token", with_box(token | {"count": count}, box))
    return add(draft, "token", token | {"at": list(box.low)})


def _group(stem: str, count: int, taken: set[str]) -> Table:
    """Its tokens will be numbered, so a second group of raiders is told apart by a letter: Raider B 1."""
    marks = (letter * n for n in itertools.count(1) for letter in ascii_lowercase[1:])
    lettered = ({"id": f"{stem}_{mark}", "name": f"{shown_name(stem)} {mark.upper()}"} for mark in marks)
    groups = itertools.chain([{"id": stem}], lettered)
    return next(each for each in groups if all(plain(f"{each['id']}{n or ''}") not in taken for n in range(count + 1)))


def footprint(member: Member) -> Box | None:
    """The cells that a token with a fixed place fills."""
    if member.box is None or member.box.low != member.box.high:
        return None
    side = side_of(member.creatures[0].size) if member.creatures else 1
    return Box.sized(member.box.low, (side,) * 3)


def token_on(draft: Draft, cell: Cell, besides: str | None = None) -> Member | None:
    present = (each for each in draft.cast.members if each.id != besides and not each.keys.get("reserve"))
    return next((each for each in present if (box := footprint(each)) and overlap(box, Box(cell, cell))), None)


def adopt(draft: Draft, member: Member, gesture: object = None) -> Place:
    """The place of a token's own entry. One from an included file is given an entry that can change it."""
    if member.index is None:
        draft.change(f"Change {member.id}", appended(draft.editable, ("token",), {"id": member.id}), gesture)
    return "token", len(draft.keys["token"]) - 1 if member.index is None else member.index


def put_token(draft: Draft, member: Member, cell: Cell, gesture: object = None) -> Place:
    """Gives a token that cell, or the same start box with that as its lowest corner."""
    if member.index is None:  # it may have been adopted since
        member = next(each for each in draft.cast.members if each.id == member.id)
    gesture = gesture or object()
    place = adopt(draft, member, gesture)
    token = get(draft.keys, place)
    if member.box and "count" in member.keys:
        box = shifted(member.box, plus(cell, member.box.low, -1))
        token = with_box(token, Box(box.low, draft.on_map(box.high)))
    else:
        token = without(token, "from", "to") | {"at": list(cell)}
    draft.change(f"Move {member.id}", put(draft.editable, place, token), gesture)
    return place


def nodes_of(draft: Draft, keys: Table, network: str) -> tuple[Table, Place]:
    """The place of the nodes of the file's network of that id, and the keys with a new network if there was none."""
    place = ("map", "network")
    ids = [plain(str(get(each, ("id",)))) for each in listed(keys, place)]
    index = ids.index(plain(network)) if plain(network) in ids else len(ids)
    if index == len(ids):
        keys = appended(keys, place, {"id": fresh_name(network or "transmat", names.taken(draft, "network"))})
    return keys, (*place, index, "nodes")


def add_node(draft: Draft, network: str, cell: Cell) -> Place:
    keys, nodes = nodes_of(draft, draft.editable, network)
    node = {"id": fresh_name("node", names.taken(draft, "node")), "at": list(cell)}
    draft.change("Add node", appended(keys, nodes, node))
    return (*nodes, len(listed(keys, nodes)))


def remove(draft: Draft, thing: Thing) -> None:
    draft.change(f"Remove {thing.name}", cleared(draft.editable, [thing]))


def remove_token(draft: Draft, member: Member) -> None:
    if member.index is None:
        raise Refused(f"{member.id} comes from an included file. Remove it there, or put it in reserve here.")
    draft.change(f"Remove {member.id}", without_places(draft.editable, [("token", member.index)]))
