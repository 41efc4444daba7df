"""Selecting things and regions, and moving, copying, pasting and deleting them."""

from dataclasses import replace
from math import prod

import numpy as np

from sim.files.drafts import regions, things
from sim.files.drafts.cast import Member
from sim.files.drafts.draft import Refused
from sim.grid.boxes import plus, shifted
from sim.grid.model import SIDES, Box, Cell, Colour
from sim.text import plain
from sim.ui import theme
from sim.ui.edit import options
from sim.ui.edit.bench import Bench
from sim.ui.edit.feature_tools import outline_faces
from sim.ui.edit.options import Option
from sim.ui.edit.tool import IN_THE_BASE, Aim, Tool
from sim.ui.scene import Overlay, Pick, Tint, TokenView, floor_of
from sim.ui.viewport import Pointer
from sim.ui.widgets import Command, Ui

MOST_PREVIEWED, MOST_OUTLINED = 1500, 60  # the cells and the things of a clip that follow the pointer
_NOTHING = "Select a thing, or drag out a region, first."


def selected_member(bench: Bench) -> Member | None:
    index = bench.place[1] if bench.place[:1] == ("token",) and len(bench.place) > 1 else None
    members = bench.draft.cast.members
    if index is None:
        return next((each for each in members if bench.guest and each.id == bench.guest), None)
    return next((each for each in members if each.index == index), None)


def select_member(bench: Bench, member: Member) -> None:
    if member.index is None:
        bench.select(("token",), member.id)
    else:
        bench.select(("token", member.index))


def delete(bench: Bench) -> None:
    if bench.region:
        regions.clear(bench.draft, bench.region)
    elif member := selected_member(bench):
        things.remove_token(bench.draft, member)
    elif thing := bench.selected:
        things.remove(bench.draft, thing)
    bench.deselect()


def copy(bench: Bench) -> None:
    thing = bench.selected
    if bench.region:
        bench.clip, bench.clip_depth = regions.copy(bench.draft, bench.region), bench.level - bench.region.low[2]
    elif thing and thing.kind not in ("team", "fill"):
        bench.clip, bench.clip_depth = regions.copy_thing(bench.draft, thing), bench.level - thing.box.low[2]
    else:
        raise Refused("That cannot be copied.")
    bench.window.toast("Copied. Ctrl+V pastes it.")


def cut(bench: Bench) -> None:
    copy(bench)
    delete(bench)


def nudge(bench: Bench, offset: Cell) -> None:
    draft = bench.draft
    if (member := selected_member(bench)) and member.box:
        bench.select(things.put_token(draft, member, draft.on_map(plus(member.box.low, offset))))
    elif thing := bench.selected:
        things.move(draft, thing, offset)


def commands(bench: Bench) -> list[Command]:
    """What can be done with the selection."""
    single = "" if bench.selected or selected_member(bench) else "Select a thing first."
    empty = _NOTHING if single and not bench.region else ""
    return [
        Command("Copy", bench.doing(copy, bench), "Ctrl+C", empty),
        Command("Cut", bench.doing(cut, bench), "Ctrl+X", empty),
        Command("Paste", lambda: bench.use(Paste(bench)), "Ctrl+V", "" if bench.clip else "Copy something first."),
        Command("Raise", bench.doing(nudge, bench, (0, 0, 1)), "Shift+PgUp", single),
        Command("Lower", bench.doing(nudge, bench, (0, 0, -1)), "Shift+PgDn", single),
        Command("Delete", bench.doing(delete, bench), "Del", empty, style="danger"),
    ]


def draw_selection(bench: Bench, overlay: Overlay) -> None:
    thing, member = bench.selected, selected_member(bench)
    if bench.region:
        overlay.box(bench.region, theme.ACCENT, 2, dashed=True)
    elif thing and not (member and things.footprint(member)):
        _outline(overlay, thing, thing.box, theme.TEXT)


def _side_of(thing: things.Thing) -> str:
    return plain(str(thing.keys.get("side")))


def _outline(overlay: Overlay, thing: things.Thing, box: Box, colour: Colour) -> None:
    if thing.kind == "barrier" and _side_of(thing) in SIDES:
        outline_faces(overlay, box, _side_of(thing), colour)
    else:
        overlay.box(box, colour, 1)


class Select(Tool):
    name, key, hint = "Select", "S", "Click a thing to change it, and drag it to move it. Drag elsewhere for a region."
    colour, height, on_surface, takes_away = theme.ACCENT, 0, True, True
    _held: things.Thing | Member | None = None
    _moved = _rests = False
    _grip = (0.0, 0.0)  # from the pointer to the foot of a held token

    def options(self, ui: Ui) -> list[Option]:
        buttons = [
            options.button(ui, each.label, each.action, each.key, each.disabled) for each in commands(self.bench)
        ]
        return [*buttons, self.height_option(ui), self.surface_option(ui)]

    def under(self, pointer: Pointer) -> list[things.Thing]:
        """The things at the pointer, smallest first."""
        pick, cell = pointer.pick, self.aim(pointer).cell
        found: list[things.Thing] = []
        for thing in things.things(self.bench.draft):
            if thing.kind == "barrier":
                hit = pick and pick.barrier and (thing.box, _side_of(thing)) == (pick.barrier.box, pick.barrier.side)
            elif thing.kind == "platform":
                hit = pick and pick.platform == thing.keys.get("id")
            else:
                hit = (pick and pick.place in thing.box) or cell in thing.box
            found = [thing, *found] if hit else found  # a later entry covers an earlier one
        return sorted(found, key=lambda each: 0 if each.kind in ("barrier", "platform") else prod(each.box.size))

    def choose(self, pointer: Pointer, cycle: bool = True) -> None:
        """Another click at the same place goes on to the next thing there."""
        bench = self.bench
        if pointer.token:
            select_member(bench, bench.figures.members[pointer.token.id])
        elif places := [thing.place for thing in self.under(pointer)]:
            now = places.index(bench.place) if bench.place in places else None
            bench.select(places[0 if now is None else (now + cycle) % len(places)])
        else:
            bench.deselect()
            if pointer.pick and _is_inherited(bench, pointer.pick):
                bench.window.toast(IN_THE_BASE)

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        bench, self._moved, self._held = self.bench, False, None
        if token := pointer.token:
            self._held, self._rests = bench.figures.members[token.id], not token.airborne
            cell = self._held.box.low if self._held.box and "count" in self._held.keys else _cell_of(token)
            self.start = Aim(cell, cell[2])
            x, y = bench.view.camera.project(floor_of(cell))
            self._grip = x - pointer.pixel[0], y - pointer.pixel[1]
            return
        selected = bench.selected
        movable = (each for each in self.under(pointer) if each == selected or each.kind in ("node", "switch"))
        if thing := next(movable, None):
            self._held = thing
            height = pointer.pick.point[2] if pointer.pick else bench.level
            self.start = Aim(Aim(thing.box.low, height).under(bench, pointer), height)

    def drag(self, pointer: Pointer) -> None:
        bench, held = self.bench, self._held
        if self.start is None:
            return
        self._moved = True
        if isinstance(held, Member):
            foot = pointer.pixel[0] + self._grip[0], pointer.pixel[1] + self._grip[1]
            pick = bench.view.scene.pick(foot) if self._rests and not pointer.alt else None
            cell = bench.draft.on_map(pick.place if pick else self.start.under(bench, replace(pointer, pixel=foot)))
            if things.token_on(bench.draft, cell, besides=held.id) is None:
                bench.select(things.put_token(bench.draft, held, cell, self.gesture))
        elif held:
            things.move(bench.draft, held, plus(self.start.under(bench, pointer), self.start.cell, -1), self.gesture)
            bench.select(held.place)
        else:
            super().drag(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.start and not self._moved:
            self.choose(pointer)
        elif self.start and self._held is None:
            self.bench.deselect()
            self.bench.region = self.dragged()
        self.start = None

    def preview(self, pointer: Pointer | None) -> Box | None:
        return self.dragged() if self._moved and self._held is None else None


def _is_inherited(bench: Bench, pick: Pick) -> bool:
    """Is there something at a pick that the base map gives?"""
    if (base := bench.draft.base) is None:
        return False
    boxes = [*(field.box for field in base.fields), *(zone.box for zone in base.zones)]
    boxes += [Box(node.at, node.at) for network in base.networks for node in network.nodes]
    return bool(pick.barrier or pick.platform) or any(pick.place in box for box in boxes)


def _cell_of(token: TokenView) -> Cell:
    x, y, z = map(int, token.at)
    return x, y, z


class Paste(Tool):
    name = "Paste"
    hint = "Click to paste, as often as you like. R turns it, PgUp and PgDn raise and lower it, and Esc ends."
    colour = theme.ACCENT
    with_air = False

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        assert bench.clip
        self.clip = bench.clip
        self.on_surface = self.clip.voxels.shape[2] == 1 and not self.clip.voxels.any()
        self._tint: tuple[object, list[Tint]] = None, []

    def options(self, ui: Ui) -> list[Option]:
        def change(word: str) -> None:
            self.with_air = word == "Erase"

        def turn() -> None:
            self.clip = regions.turned(self.clip)

        air = options.choice(ui, "Empty cells", ("Skip", "Erase"), "Erase" if self.with_air else "Skip", change)
        return [options.button(ui, "Turn it", turn, "R"), air, self.surface_option(ui)]

    def aim(self, pointer: Pointer) -> Aim:
        """It lands as far under the cut as it was when copied, so changing the level raises or lowers it."""
        if self.on_surface != pointer.alt:
            return super().aim(pointer)
        z = self.bench.draft.on_map((0, 0, self.bench.level - self.bench.clip_depth))[2]
        return Aim(self.bench.view.camera.cell_at(pointer.pixel, z), z)

    def box(self, one: Cell, other: Cell) -> Box | None:
        return Box.sized(other, self.clip.voxels.shape) if other in self.bench.draft.grid.box else None

    def measure(self, box: Box) -> str:
        return ", ".join(map(str, box.low))

    def draw(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if box := self.preview(pointer):
            for thing in self.clip.things[:MOST_OUTLINED]:
                _outline(overlay, thing, shifted(thing.box, box.low), theme.DOOR)
        super().draw(overlay, pointer)

    def tints(self, pointer: Pointer | None) -> list[Tint]:
        box = self.preview(pointer)
        if self._tint[0] != (box, self.clip):
            few = box and np.count_nonzero(self.clip.voxels) <= MOST_PREVIEWED
            cells = np.argwhere(self.clip.voxels) + box.low if box and few else ()
            self._tint = (box, self.clip), [Tint(cells, theme.ACCENT, "volume", 0.5)]
        return self._tint[1]

    def finish(self, box: Box, pointer: Pointer) -> None:
        if left_out := regions.paste(self.bench.draft, self.clip, box.low, self.with_air):
            self.bench.window.toast(f"These did not fit on the map: {', '.join(left_out[:6])}.", theme.WARNING)
