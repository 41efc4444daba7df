"""The tools that add what is not terrain: barriers, fields, zones, nodes, platforms, tokens and marks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil, floor, sqrt
from pathlib import Path

from pygame import Rect

from sim.files.data import Table, get, listed
from sim.files.drafts import barriers, fields, names, regions, things
from sim.files.drafts.draft import Refused
from sim.files.drafts.keys import with_box
from sim.files.maps.document import box_keys
from sim.files.maps.save import relative_path
from sim.files.maps.spec import PICTURE_SUFFIXES
from sim.files.scenarios.fields import MOST_TOKENS
from sim.grid.boxes import plus
from sim.grid.model import FEET_PER_CELL, POWERS, SIDES, Box, Cell, Colour
from sim.ui import theme
from sim.ui.edit import options
from sim.ui.edit.bench import Bench
from sim.ui.edit.options import Option
from sim.ui.edit.tool import Aim, Tool
from sim.ui.edit.wording import creature_notes
from sim.ui.scene import Overlay, TokenView
from sim.ui.scene.camera import corners
from sim.ui.viewport import Pointer
from sim.ui.widgets import Ui

BLANK = "Blank token"
_FLAT = ("Floor", "Hatch")


class Kinded(Tool):
    """A tool that makes one of several kinds of thing."""

    kinds: tuple[str, ...] = ()

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind = self.kinds[0]

    def options(self, ui: Ui) -> list[Option]:
        kinds = options.choice(ui, "", self.kinds, self.kind, self.set_kind)
        return [
            kinds,
            *self.more_options(ui),
            *[self.height_option(ui)] * (self.kind not in _FLAT),
            self.surface_option(ui),
        ]

    def more_options(self, ui: Ui) -> list[Option]:
        return []

    def set_kind(self, kind: str) -> None:
        self.kind = kind


class Walls(Kinded):
    name, key = "Wall", "W"
    hint = "Drag along the lines of the grid. For a room, a floor or a hatch, drag out its cells."
    kinds, colour, height = ("Thin wall", "Room", "Door", "Window", "Floor", "Hatch"), theme.DOOR, 2
    on_surface = True
    _points: tuple[tuple[float, float], tuple[float, float]] = ((0, 0), (0, 0))

    def set_kind(self, kind: str) -> None:
        """Walls stand on something, and floors go where there is nothing."""
        self.kind, self.on_surface = kind, kind not in _FLAT

    def aim(self, pointer: Pointer) -> Aim:
        """A door that is aimed at a wall stands at its foot, however high up the pointer is."""
        aim, wall = super().aim(pointer), pointer.pick and pointer.pick.barrier
        if self.kind == "Door" and self.on_surface != pointer.alt and wall and wall.side in SIDES[:4]:
            return replace(aim, cell=(*aim.cell[:2], wall.box.low[2]))
        return aim

    def _point(self, pointer: Pointer) -> tuple[float, float]:
        x, y, _ = self.bench.view.camera.point_at(pointer.pixel, (self.start or self.aim(pointer)).plane)
        return x, y

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._points = self._point(pointer), self._point(pointer)

    def drag(self, pointer: Pointer) -> None:
        super().drag(pointer)
        self._points = self._points[0], self._point(pointer)

    def _faces(self, pointer: Pointer | None) -> list[barriers.Faces]:
        box, aim = self.preview(pointer), self.start or (pointer and self.aim(pointer))
        if not aim:
            return []
        if self.kind == "Room":
            return barriers.around(box) if box else []
        if self.kind in _FLAT:
            z = aim.cell[2]
            return [(Box((*box.low[:2], z), (*box.high[:2], z)), "down")] if box else []
        points = (self._point(pointer),) * 2 if pointer and not self.start else self._points
        size, level = self.bench.draft.grid.size, aim.cell[2]
        levels = (level, min(level + self.height, size[2]) - 1) if self.height else (0, size[2] - 1)
        start, end = ((min(max(round(x), 0), size[0]), min(max(round(y), 0), size[1])) for x, y in points)
        if points[0] != points[1] and (line := barriers.along(start, end, levels, size)):
            return [line]
        x, y = points[0]
        nearest = min(range(4), key=(x % 1, -x % 1, y % 1, -y % 1).__getitem__)
        column = self.box((floor(x), floor(y), level), (floor(x), floor(y), level))
        return [(column, SIDES[nearest])] if column else []

    def release(self, pointer: Pointer) -> None:
        faces, self.start = self._faces(pointer) if self.start else [], None
        if faces:
            kind = {"Door": "door", "Hatch": "door", "Window": "window"}.get(self.kind, "wall")
            barriers.lay(self.bench.draft, faces, kind)
            self.show(faces[0][0])
            last = len(listed(self.bench.draft.keys, ("map", "barrier"))) - 1
            self.bench.select(("map", "barrier", last) if len(faces) == 1 else ("map", "barrier"))

    def draw(self, overlay: Overlay, pointer: Pointer | None) -> None:
        for n, (box, side) in enumerate(self._faces(pointer)):
            if n == 0:
                self.draw_guides(overlay, box, self.end if self.start else box.low)
            outline_faces(overlay, box, side, self.colour)
            if self.start and n == 0 and self.kind != "Room":
                overlay.label(corners(box)[3], f"{max(box.size[:2]) * FEET_PER_CELL} ft", self.colour)


def outline_faces(overlay: Overlay, box: Box, side: str, colour: Colour) -> None:
    overlay.side(box, side, colour, 3 if overlay.camera.plan else 2)


class Gravity(Kinded):
    name, key, hint = "Gravity", "G", "Drag out a field. Its strength and pull can be changed in the panel."
    kinds, colour, height = ("Zero-g", "0.16 g", "0.5 g", "1 g", "2.5 g"), theme.ZERO_G, 0
    pull, on_surface = "down", True

    def more_options(self, ui: Ui) -> list[Option]:
        pull = options.choice(ui, "Pull", SIDES[::-1], self.pull, partial(setattr, self, "pull"))
        return [pull] * (self.kind != "Zero-g")

    def finish(self, box: Box, pointer: Pointer) -> None:
        keys: Table = {"g": 0} if self.kind == "Zero-g" else {"g": float(self.kind.removesuffix(" g"))}
        keys |= {"pull": self.pull} if keys["g"] and self.pull != "down" else {}
        self.bench.select(things.add(self.bench.draft, "gravity", box_keys(box) | keys))


class Zone(Kinded):
    name, key, hint = "Zone", "Z", "Drag out a Power Zone."
    kinds, colour, height = tuple(power.title() for power in (*POWERS[1:], POWERS[0])), theme.POWER["abundant"], 0
    on_surface = True

    def finish(self, box: Box, pointer: Pointer) -> None:
        self.bench.select(things.add(self.bench.draft, "zone", box_keys(box) | {"power": self.kind.lower()}))


class Placing(Tool):
    """A tool that puts one thing in one cell."""

    on_surface, is_flat = True, True

    def dragged(self) -> Box | None:
        return self.box(self.end, self.end) if self.start else None


class Transmat(Placing):
    name, key, hint = "Transmat", "T", "Click to place a node. Two nodes of one network make a pair."
    colour = theme.NODE
    network = "transmat"

    def chosen(self) -> None:
        own = [str(get(each, ("id",))) for each in listed(self.bench.draft.keys, ("map", "network"))]
        self.network = self.network if self.network in own or not own else own[-1]

    def options(self, ui: Ui) -> list[Option]:
        def choose(rect: Rect) -> None:
            known = dict.fromkeys(names.known(self.bench.draft, "network"), "")
            self.bench.typing.ask(rect, self.network, partial(setattr, self, "network"), known)

        return [options.dropdown(ui, "Network", self.network or "a new one", choose), self.surface_option(ui)]

    def finish(self, box: Box, pointer: Pointer) -> None:
        place = things.add_node(self.bench.draft, self.network, box.low)
        self.network = str(get(self.bench.draft.keys, (*place[:3], "id")))
        self.bench.select(place)


class Platform(Kinded):
    name, key, hint = "Platform", "P", "Drag out a body that can move. To shape one, build it as terrain first."
    kinds, colour = ("Block", "Hollow", "From terrain"), theme.PLATFORM

    def finish(self, box: Box, pointer: Pointer) -> None:
        draft = self.bench.draft
        if self.kind == "From terrain":
            if not draft.grid.voxels[box.slices].any():
                raise Refused("There is no terrain in that box.")
            self.bench.select(regions.lift(draft, box))
            return
        keys: Table = {"at": list(box.low), "size": list(box.size)}
        self.bench.select(things.add(draft, "platform", keys | ({"hollow": True} if self.kind == "Hollow" else {})))


def _team_option(ui: Ui, bench: Bench, team: str, on_change: Callable[[str], object]) -> Option:
    def choose(rect: Rect) -> None:
        known = dict.fromkeys(names.known(bench.draft, "team"), "")
        bench.typing.ask(rect, team, lambda name: on_change(name or team), known)

    return options.dropdown(ui, "Team", team, choose)


class Token(Placing):
    name, key, hint = "Token", "C", "Click to place it; C chooses another. With a count, drag out their start box."
    colour = theme.ACCENT
    creature, team, count = "", "party", 1
    _asked = False

    def options(self, ui: Ui) -> list[Option]:
        def step(by: int) -> None:
            self.count = min(max(self.count + by, 1), MOST_TOKENS)

        creature = options.dropdown(ui, "Creature", self.creature or BLANK, self._choose)

        def draw_creature(rect: Rect) -> None:
            creature.draw(rect)
            if not self._asked:  # the bestiary opens by itself the first time
                self._asked = True
                self._choose(rect)

        return [
            replace(creature, draw=draw_creature),
            _team_option(ui, self.bench, self.team, partial(setattr, self, "team")),
            options.stepper(ui, "Count", str(self.count), step, ",."),
            self.surface_option(ui),
        ]

    def chosen_again(self) -> None:
        self._asked = False

    def _choose(self, rect: Rect) -> None:
        self.bench.typing.choose(rect, creature_notes(self.bench.draft) | {BLANK: "default statistics"}, self._take)

    def _take(self, name: str) -> None:
        self.creature, self.count = "" if name == BLANK else name, 1
        kind = self.bench.draft.cast.inherited({"creature": self.creature}).get("kind")
        if self.creature and self.team in ("party", "foe", "neutral"):
            self.team = {"hero": "party", "risen": "party", "object": "neutral"}.get(str(kind), self._foes())

    def _foes(self) -> str:
        return next((team for team in self.bench.figures.teams if team != "party"), "foe")

    def box(self, one: Cell, other: Cell) -> Box | None:
        """A click with a count gives a square that has room for them."""
        reach = ceil(sqrt(self.count) / 2) if self.count > 1 and one == other else 0
        return super().box(plus(one, (reach, reach, 0), -1), plus(other, (reach, reach, 0)))

    def dragged(self) -> Box | None:
        return Tool.dragged(self) if self.count > 1 else super().dragged()

    def ghosts(self, pointer: Pointer | None) -> list[TokenView]:
        box = self.preview(pointer)
        team = self.bench.figures.team_number(self.team)
        return [TokenView("", box.low, self.creature or "T", team, health=None, ghost=True)] if box else []

    def finish(self, box: Box, pointer: Pointer) -> None:
        draft = self.bench.draft
        if self.count == 1 and (there := things.token_on(draft, box.low)):
            raise Refused(f"{there.id} is there already.")
        self.bench.select(things.add_token(draft, self.creature, self.team, box, self.count))


class Mark(Kinded):
    name, key, hint = "Mark", "M", "Drag out a box, or click a cell. The rest is set in the panel."
    kinds, colour, on_surface = ("Goal", "Trigger", "Switch", "Start box", "Picture"), theme.GOOD, True
    team = "party"

    def more_options(self, ui: Ui) -> list[Option]:
        team = _team_option(ui, self.bench, self.team, partial(setattr, self, "team"))
        return [team] * (self.kind in ("Goal", "Start box"))

    def finish(self, box: Box, pointer: Pointer) -> None:
        bench, draft = self.bench, self.bench.draft
        if self.kind == "Start box":
            place = ("team", self.team)
            fields.write(draft, place, with_box(fields.read(draft, place)[1] or {}, box))
            bench.select(place)
        elif self.kind == "Picture":
            from sim.ui.forms import FileChooser

            add = partial(self._add_picture, box)
            bench.window.push(FileChooser("Choose a picture", add, draft.path.parent, PICTURE_SUFFIXES))
        else:
            keys: dict[str, Table] = {
                "Goal": {"team": self.team, "kind": "bring", **box_keys(box)},
                "Trigger": {"on": "entry", **box_keys(box)},
                "Switch": {"at": list(box.low)},
            }
            bench.select(things.add(draft, self.kind.lower(), keys[self.kind]))

    def _add_picture(self, box: Box, path: Path) -> None:
        draft = self.bench.draft
        self.bench.select(things.add(draft, "picture", {"file": relative_path(path, draft.path), **box_keys(box)}))


class Locate(Tool):
    """Gives a form the cell or the box that it asked for."""

    name, hint = "Locate", "Click the cell, or drag out the box. Esc cancels."
    colour, on_surface = theme.ACCENT, True

    def __init__(self, bench: Bench, on_done: Callable[[Box], object], is_box: bool) -> None:
        super().__init__(bench)
        self._on_done, self._is_box = on_done, is_box

    def options(self, ui: Ui) -> list[Option]:
        return [*[self.height_option(ui)] * self._is_box, self.surface_option(ui)]

    def dragged(self) -> Box | None:
        return self.box(self.start.cell if self._is_box else self.end, self.end) if self.start else None

    def finish(self, box: Box, pointer: Pointer) -> None:
        self.bench.use("Select")
        self._on_done(box)
