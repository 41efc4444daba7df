"""How a form gets a value: by typing, from a menu, from the map or from the file chooser."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from sim.files.data import Table
from sim.files.drafts import fields, names, shapes
from sim.files.drafts.keys import with_box
from sim.files.drafts.shapes import Shape
from sim.files.errors import Place
from sim.files.maps.save import relative_path
from sim.files.scenarios.shipped import shipped_parties
from sim.grid.model import BODY_GRAVITY, Box
from sim.ui.dialogs import Menu
from sim.ui.edit import wording
from sim.ui.edit.bench import Bench
from sim.ui.edit.feature_tools import Kinded, Locate
from sim.ui.widgets import Command

# The lists whose entries are added on the map: the tool, and its kind.
_BY_TOOL: dict[Place, tuple[str, str]] = {
    ("token",): ("Token", ""),
    ("switch",): ("Mark", "Switch"),
    ("map", "barrier"): ("Wall", ""),
    ("map", "gravity"): ("Gravity", ""),
    ("map", "zone"): ("Zone", ""),
    ("map", "platform"): ("Platform", ""),
    ("map", "picture"): ("Mark", "Picture"),
}


def _suggestions(bench: Bench, shape: Shape, place: Place) -> dict[str, str]:
    if shape.refers == "creature":
        return wording.creature_notes(bench.draft)
    if place[:1] == ("include",):
        return dict.fromkeys(shipped_parties(), "shipped")
    notes = {body: f"{g:g} g" for body, g in BODY_GRAVITY.items()} if shape.refers == "body" else {}
    return {name: notes.get(name, "") for name in names.known(bench.draft, shape.refers)}


def _menu(bench: Bench, rect: Rect, words: list[str], act: Callable[[str], object], now: object = None) -> None:
    entries = [Command(word.replace("_", " "), bench.doing(act, word), selected=word == now) for word in words]
    bench.window.push(Menu(entries, rect.bottomleft))


def ask_value(
    bench: Bench, rect: Rect, place: Place, shape: Shape, now: Any, on_tab: Callable[[int], object] | None = None
) -> None:
    write = partial(fields.write, bench.draft, place)
    if shape.kind == "choice":
        _menu(bench, rect, list(shape.choices), write, now)
    else:
        words, known = wording.written(now), _suggestions(bench, shape, place)
        bench.typing.ask(rect, words, lambda typed: write(shape.parse(typed)), known, on_tab)


def ask_file(bench: Bench, place: Place) -> None:
    from sim.ui.forms import FileChooser

    def chosen(path: Path) -> None:
        bench.attempt(fields.write, bench.draft, place, relative_path(path, bench.draft.path))

    bench.window.push(FileChooser("Choose a file", chosen, bench.draft.path.parent))


def ask_place(bench: Bench, place: Place) -> None:
    """`from` takes the whole box that is dragged out."""
    draft = bench.draft

    def located(box: Box) -> None:
        if draft.keys is not asked_of:
            return  # an undo may have taken the entry away
        if place[-1] == "from":
            fields.write(draft, place[:-1], with_box(fields.read(draft, place[:-1])[1] or {}, box))
        else:
            fields.write(draft, place, list(box.low))

    asked_of = draft.keys
    bench.use(Locate(bench, located, place[-1] == "from"))


def ask_verb(bench: Bench, rect: Rect, place: Place) -> None:
    """Makes a step, or changes its verb. It keeps the keys that the new verb has too."""
    draft = bench.draft
    shape, step = fields.read(draft, place[:-1])[0].child(0), fields.read(draft, place)[1] or {}

    def chosen(name: str) -> None:
        new = shapes.new_step(name.replace(" ", "_") if name[:4] != "set " else name)
        kept = {key: value for key, value in step.items() if key in shape.fitted(new).fields and key != "do"}
        fields.write(draft, place, fields.starter(draft, shape, place, new | kept))
        bench.select(place)

    verbs = [name.replace("_", " ") for name in shapes.step_names(shape.model == "trigger")]
    bench.typing.choose(rect, dict.fromkeys(verbs, ""), chosen)


def ask_name(bench: Bench, rect: Rect, place: Place) -> None:
    def renamed(name: str) -> None:
        if name:
            fields.rename(bench.draft, place, name)
            bench.select((*place[:-1], name))
            if place[:2] == ("map", "materials") and bench.material_name == place[-1]:
                bench.material_name = name

    bench.typing.ask(rect, str(place[-1]), renamed)


def add_entry(bench: Bench, rect: Rect, place: Place) -> None:
    """Adds to the list or the table of names at a place."""
    draft = bench.draft
    shape, value = fields.read(draft, place)
    item, value = shape.child(""), shape.full(value)
    last = (*place, len(value))

    def start(at: Place, given: Table | None = None) -> None:
        if at[-1] and at[-1] not in value if shape.kind == "names" else True:
            given = {"like": "wall"} if place == ("map", "materials") else given
            fields.write(draft, at, fields.starter(draft, shape.child(at[-1]), at, given))
        if at[-1] != "" and shape.child(at[-1]).is_branch:
            bench.select(at)

    kind_key, kinds = shapes.variants(item)
    if place in _BY_TOOL:
        name, kind = _BY_TOOL[place]
        bench.use(name)
        if kind and isinstance(bench.tool, Kinded):
            bench.tool.set_kind(kind)
    elif shape.kind == "names" and shape.choices:
        _menu(bench, rect, list(shape.choices), lambda name: start((*place, name)))
    elif shape.kind == "names":
        known = _suggestions(bench, shape, place) | ({"winner": ""} if item.model == "Expected" else {})
        bench.typing.ask(rect, "", lambda name: start((*place, name)), known)
    elif item.kind == "step":
        ask_verb(bench, rect, last)
    elif kinds:
        _menu(bench, rect, list(kinds), lambda kind: start(last, {kind_key: kind}))
    elif item.kind == "cell":
        ask_place(bench, last)
    elif item.short == "name" and len(place) > 1:  # a condition, which its name alone refers to
        ask_value(bench, rect, last, item.child("name"), None)
    elif item.short == "condition":
        ask_value(bench, rect, last, item.child("condition").child("name"), None)
    elif item.is_branch:
        start(last)
    else:
        ask_value(bench, rect, last, item, None)
