"""The names in a draft: which there are to choose from, and keeping references right when one changes."""

from typing import Any

from sim.engine.condition_table import CONDITIONS
from sim.engine.terms import NEUTRAL_TEAM
from sim.files.data import Table, get, listed
from sim.files.drafts import shapes
from sim.files.drafts.draft import Draft
from sim.files.errors import Place
from sim.files.maps.spec import WHOLE_MAP
from sim.grid.model import BODY_GRAVITY
from sim.text import plain

# The list that an entry is in, and what a reference to it is called.
_DEFINES = {"barrier": "door", "gravity": "field", "nodes": "node", "materials": "material"} | {
    key: key for key in ("token", "switch", "network", "zone", "platform", "creature", "team")
}


def known(draft: Draft, what: str) -> list[str]:
    """The names of one kind of thing, as `Shape.refers` calls it."""
    grid, cast = draft.grid, draft.cast
    if what == "creature":
        return [entry.name for entry in cast.bestiary.entries()]
    creatures = [creature for member in cast.members for creature in member.creatures]
    names: dict[str, list[Any]] = {
        "token": [*(member.id for member in cast.members), *(creature.id for creature in creatures)],
        "team": ["party", *(each.keys.get("team") for each in cast.members), *cast.teams, "foe", NEUTRAL_TEAM],
        "action": [action.name for creature in creatures for action in creature.actions],
        "condition": [*(name for shelf in cast.bestiary.shelves for name in shelf.conditions), *CONDITIONS],
        "body": [*BODY_GRAVITY, grid.body],
        "material": [material.name for material in grid.materials],
        "switch": [get(switch, ("id",)) for switch in listed(draft.keys, ("switch",))],
        "door": [barrier.id for barrier in grid.barriers if barrier.kind == "door"],
        "field": [*(field.id for field in grid.fields), WHOLE_MAP],
        "zone": [*(zone.id for zone in grid.zones), WHOLE_MAP],
        "platform": [platform.id for platform in grid.platforms],
        "network": [network.id for network in grid.networks],
        "node": [node.id for network in grid.networks for node in network.nodes],
    }
    return list(dict.fromkeys(name for name in names.get(what, ()) if name and isinstance(name, str)))


def taken(draft: Draft, what: str) -> set[str]:
    """The plain names that a new thing of this kind may not have. Tokens and platforms share theirs."""
    kinds = ("token", "platform") if what in ("token", "platform") else (what,)
    names = [name for kind in kinds for name in known(draft, kind)]
    if what == "door":
        names += [barrier.id for barrier in draft.grid.barriers if barrier.id]
    return set(map(plain, names))


def defined_by(entry: Place) -> str:
    """What the entry at a place is called by those that refer to it, if any can."""
    return _DEFINES.get(str(entry[-2]), "") if len(entry) > 1 else ""


def followed(keys: Table, what: str, old: str, new: str) -> Table:
    """The keys with each reference to a thing changed to its new name."""

    def change(shape: shapes.Shape, value: Any) -> Any:
        return new if shape.refers == what and isinstance(value, str) and plain(value) == plain(old) else value

    changed: Table = shapes.rewritten(shapes.scenario(), keys, change)
    return changed
