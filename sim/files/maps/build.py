"""From a map's keys to a Grid, with every check that needs more than one key."""

import base64
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from sim.files.errors import MOST_PROBLEMS_SHOWN, FileError, Place, Problem, in_order, unknown
from sim.files.maps import boxes, layers
from sim.files.maps.materials import Palette
from sim.files.maps.spec import (
    DOOR_KEYS,
    MOST_CELLS,
    MOST_COVERED,
    MOST_DOOR_CELLS,
    NODE_RANGE,
    PICTURE_SUFFIXES,
    WHOLE_MAP,
    MapSpec,
    NetworkSpec,
    PictureSpec,
    PlatformSpec,
    within_limits,
)
from sim.files.schema import BoxModel, off_map
from sim.files.source import Source
from sim.grid.model import (
    BODY_GRAVITY,
    Barrier,
    Box,
    Cell,
    Field,
    Grid,
    Network,
    Node,
    Picture,
    Platform,
    Voxels,
    Zone,
    solid_flags,
)

Named = TypeVar("Named", Barrier, Field, Zone, Platform, Network)


def build(spec: MapSpec, source: Source, place: Place, base: Grid | None) -> Grid:
    """The map that stands at a place in a source, laid over its base map."""
    return _Builder(spec, source, place, base).grid()


def find_picture(source: Source, written: str, place: Place) -> Path:
    """Recordings embed pictures, so one must not be just any file."""
    path = source.find(written, place).resolve()
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise source.error(place, f"should be an image: {', '.join(PICTURE_SUFFIXES)}")
    return path


def _default_id(kind: str, box: Box, side: str) -> str | None:
    """Commands name a door, so one without an id could never be opened."""
    corners = box.low if box.low == box.high else (*box.low, *box.high)
    return "-".join(map(str, ("door", *corners, side))) if kind == "door" else None


def _overlay(inherited: Sequence[Named], added: Iterable[Named]) -> tuple[Named, ...]:
    """An entry with the id of one in the base map takes its place; the rest follow."""
    entries: dict[str | int, Named] = {}
    for group in (inherited, added):
        for entry in group:
            entries[entry.id or len(entries)] = entry
    return tuple(entries.values())


class _Builder:
    def __init__(self, spec: MapSpec, source: Source, place: Place, base: Grid | None) -> None:
        self.spec, self.source, self.place = spec, source, place
        self.problems: list[Problem] = []
        self.base = base or Grid(np.zeros((0, 0, 0), np.uint16))
        self.palette = Palette(self.base.materials, spec.materials, self.complain)
        names = layers.DEFAULT_LEGEND | spec.legend
        self.legend = {symbol: self.palette.index(name, ("legend", symbol)) for symbol, name in names.items()}
        self.platform_cells = 0
        self.decoded = cache(base64.b64decode)  # one picture may be laid many times
        self.drawing = layers.split_rows(spec.layers, " " in self.legend)
        self.size = self.choose_size()

    def complain(self, place: Place, message: str, row: int = 0) -> None:
        problem = self.source.problem(self.place + place, message)
        if row and problem.line and problem.line != self.source.line(self.place + place[:-1]):
            problem = replace(problem, line=problem.line + row)
        self.problems.append(problem)
        if len(self.problems) > MOST_PROBLEMS_SHOWN:
            raise self.failure()

    def failure(self) -> FileError:
        return FileError(in_order(self.problems))

    def choose_size(self) -> Cell:
        size, inherited = self.spec.size, self.base.size
        if size and any(new < old for new, old in zip(size, inherited, strict=True)):
            self.complain(("size",), f"is smaller than the base map, which is {list(inherited)}")
        elif size or self.spec.base:
            return size or inherited
        elif not any(self.drawing):
            self.complain(("size",), "is missing: a map needs a size, layers or a base")
        else:
            try:
                return within_limits(layers.extent(self.drawing))
            except ValueError as error:
                self.complain(("layers",), str(error))
        raise self.failure()

    def grid(self) -> Grid:
        spec, base = self.spec, self.base
        self.check_entries()
        default_g = BODY_GRAVITY.get(spec.body or "", base.g)
        barriers = (
            Barrier(
                b.box,
                b.side,
                b.kind,
                b.gap,
                b.id or _default_id(b.kind, b.box, b.side),
                b.open,
                b.clear,
                b.secret,
                b.locked,
            )
            for b in spec.barrier
        )
        platforms = [self.platform(each, ("platform", n)) for n, each in enumerate(spec.platform)]
        pictures = [self.picture(each, ("picture", n)) for n, each in enumerate(spec.picture)]
        grid = Grid(
            voxels=self.terrain(),
            materials=tuple(self.palette.materials),
            open=base.open if spec.open is None else spec.open,
            body=spec.body or base.body,
            g=default_g if spec.g is None else spec.g,
            power=spec.power or base.power,
            barriers=_overlay(base.barriers, barriers),
            fields=_overlay(base.fields, (Field(each.box, each.g, each.pull, each.id) for each in spec.gravity)),
            zones=_overlay(base.zones, (Zone(each.box, each.power, each.id) for each in spec.zone)),
            platforms=_overlay(base.platforms, filter(None, platforms)),
            networks=_overlay(base.networks, map(_network, spec.network)),
            pictures=(*base.pictures, *filter(None, pictures)),
            name=base.name if spec.name is None else spec.name,
        )
        self.check_platforms_fit(grid)
        if self.problems:
            raise self.failure()
        return grid

    def terrain(self) -> Voxels:
        voxels = np.zeros(self.size, np.uint16)
        voxels[self.base.box.slices] = self.base.voxels
        self.draw(voxels, self.drawing, ("layers",))
        fills = self.spec.fill
        values = [self.palette.index(fill.material, ("fill", n, "material")) for n, fill in enumerate(fills)]
        boxes.paint(voxels, [fill.box for fill in fills], values)
        return voxels

    def draw(self, voxels: Voxels, drawing: layers.Drawing, place: Place) -> None:
        for z, y, message in layers.draw(voxels, drawing, self.legend):
            self.complain((*place, z), message, row=y)

    def on_map(self, cell: Cell | None, place: Place) -> None:
        if cell and (message := off_map(cell, self.size)):
            self.complain(place, message)

    def check_entries(self) -> None:
        spec = self.spec
        for key in ("fill", "barrier", "gravity", "zone", "picture"):
            entries: list[BoxModel] = getattr(spec, key)
            for n, entry in enumerate(entries):
                self.on_map(entry.start, (key, n, "from"))
                self.on_map(entry.to, (key, n, "to"))
        for key in ("barrier", "gravity", "zone", "platform", "network"):
            taken = {WHOLE_MAP: "the whole map"} if key in ("gravity", "zone") else {}
            for n, named in enumerate(getattr(spec, key)):
                self.claim(named.id, (key, n), f"{key}[{n}]", taken)
        self.check_cover()
        if spec.body and spec.body not in BODY_GRAVITY and spec.g is None:
            self.complain(("body",), f'{unknown("body", spec.body, BODY_GRAVITY)} (one of your own needs a "g")')
        for n, barrier in enumerate(spec.barrier):
            for key in DOOR_KEYS:
                if getattr(barrier, key) and barrier.kind != "door":
                    self.complain(("barrier", n, key), f'only a barrier with kind = "door" can be {key}')
        replaced = {network.id for network in spec.network}
        kept = [network for network in self.base.networks if network.id not in replaced]
        taken = {node.id: "a node of the base map" for network in kept for node in network.nodes}
        for n, network in enumerate(spec.network):
            for k, node in enumerate(network.nodes):
                place = ("network", n, "nodes", k)
                self.claim(node.id, place, f"network[{n}].nodes[{k}]", taken)
                self.on_map(node.at, (*place, "at"))
                for index, pad in enumerate(node.pads):
                    self.on_map(pad, (*place, "pads", index))

    def check_cover(self) -> None:
        """The engine visits each cell of each of these boxes, however they overlap."""
        spec = self.spec
        for key, what, entries, most in (
            ("barrier", "barriers", spec.barrier, MOST_COVERED),
            ("barrier", "doors", [each for each in spec.barrier if each.kind == "door"], MOST_DOOR_CELLS),
            ("gravity", "boxes", spec.gravity, MOST_COVERED),
        ):
            if not self.problems and sum(math.prod(each.box.size) for each in entries) > most:
                self.complain((key,), f"its {what} cover more than the limit of {most:,} cells, added up")

    def claim(self, name: str | None, place: Place, owner: str, taken: dict[str, str]) -> None:
        if name and taken.setdefault(name, owner) != owner:
            self.complain((*place, "id"), f'"{name}" is already the id of {taken[name]}')

    def platform(self, spec: PlatformSpec, place: Place) -> Platform | None:
        drawing = layers.split_rows(spec.layers or [], " " in self.legend)
        size = spec.size or layers.extent(drawing)
        self.platform_cells += math.prod(size)
        if spec.layers is not None and (spec.hollow or spec.material):
            self.complain(place, "a platform with layers takes neither hollow nor material")
        elif not all(size):
            self.complain(place, "a platform needs a size or layers")
        elif message := off_map(spec.at, self.size) or off_map(Box.sized(spec.at, size).high, self.size):
            self.complain((*place, "at"), f"the platform does not fit: {message}")
        elif self.platform_cells > MOST_CELLS:
            self.complain(place, "the platforms are over the limit of 2^24 cells in all")
        else:
            voxels = np.zeros(size, np.uint16)
            if spec.layers is None:
                voxels[:] = self.palette.index(spec.material or "wall", (*place, "material"))
            if spec.hollow:
                voxels[1:-1, 1:-1, 1:-1] = 0
            self.draw(voxels, drawing, (*place, "layers"))
            return Platform(spec.id, spec.at, voxels, spec.velocity)
        return None

    def check_platforms_fit(self, grid: Grid) -> None:
        if not grid.platforms:
            return
        solid = solid_flags(grid.materials)
        owners = grid.solid().astype(np.uint16)  # 0 is free, 1 terrain, and 2 the first platform
        names = ["", "solid terrain", *(f'the platform "{platform.id}"' for platform in grid.platforms)]
        places: dict[str, Place] = {each.id: ("platform", n, "at") for n, each in enumerate(self.spec.platform)}
        for owner, platform in enumerate(grid.platforms, 2):
            region, body = owners[platform.box.slices], solid[platform.voxels]
            if (clash := body & (region > 0)).any():
                offset = np.unravel_index(clash.argmax(), clash.shape)
                message = f"{names[owner]} overlaps {names[region[offset]]} at {np.add(offset, platform.at).tolist()}"
                self.complain(places.get(platform.id, ("base",)), message)
            region[body] = owner

    def picture(self, spec: PictureSpec, place: Place) -> Picture | None:
        try:
            if spec.data is not None:
                return Picture(Path(Path(spec.file).name), spec.box, self.decoded(spec.data))
            return Picture(find_picture(self.source, spec.file, (*self.place, *place, "file")), spec.box)
        except FileError as error:
            self.complain((*place, "file"), error.problems[0].message)
        except ValueError:
            self.complain((*place, "data"), "is not base64")
        return None


def _network(spec: NetworkSpec) -> Network:
    nodes = tuple(
        Node(node.id, node.at, NODE_RANGE[spec.kind] if node.range is None else node.range, (*node.pads,), node.online)
        for node in spec.nodes
    )
    return Network(spec.id, nodes, spec.kind, spec.bandwidth, spec.capacity)
