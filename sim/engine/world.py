"""The map as it stands in one game: the terrain, its tables, and everything in it that can be switched or moved."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from sim.engine.bounds import Bounds
from sim.engine.geometry import Point, add, from_feet, subtract, zero
from sim.engine.mass import Mass
from sim.engine.memo import mix
from sim.engine.sites import Sites
from sim.engine.terms import MEDIUM, ON_MAP
from sim.engine.terrain import G_UNIT, Terrain
from sim.grid import model
from sim.grid.tables import OVERLAY, SOLID, material_words, pack_cells

WHOLE_MAP: Final = "map"  # the id of the field and the zone that lie under all others
_LAST_SIZE: Final = 5


@final
class Doorway:
    def __init__(self, index: i64, barrier: model.Barrier, word: i64, cells: list[int]) -> None:
        self.index = index
        self.id = barrier.id or ""
        self.low: Point = barrier.box.low
        self.high: Point = barrier.box.high
        self.axis: i64 = model.SIDES.index(barrier.side) // 2
        self.word = word
        self.cells = vec[i64](cells)  # on the negative side of each of its faces
        self.locked = barrier.locked
        self.starts_open = barrier.open
        self.open = False


@final
class Craft(Mass):
    """A2: a platform in play."""

    def __init__(self, index: i64, platform: model.Platform, grid: model.Grid) -> None:
        super().__init__(platform.id, index, platform.at)
        self.start: Point = platform.at
        self.start_velocity = from_feet(platform.velocity)
        shape = platform.voxels.shape
        self.extent: Point = (shape[0], shape[1], shape[2])
        self.words = vec[i32](material_words(platform.voxels, grid.materials).ravel())
        self.laid = False

    def far_corner(self) -> Point:
        return add(self.at, subtract(self.extent, (1, 1, 1)))

    def word(self, part: Point) -> i64:
        return i64(self.words[part[0] + self.extent[0] * (part[1] + self.extent[1] * part[2])])

    def meets(self, low: Point, high: Point, bits: i64 = SOLID) -> bool:
        """Whether it has a solid cell, or one with other `bits`, in a box of the map."""
        first, last = subtract(low, self.at), subtract(high, self.at)
        for z in range(max(0, first[2]), min(self.extent[2], last[2] + 1)):
            for y in range(max(0, first[1]), min(self.extent[1], last[1] + 1)):
                for x in range(max(0, first[0]), min(self.extent[0], last[0] + 1)):
                    if self.word((x, y, z)) & bits:
                        return True
        return False


@final
class World:
    """Changes go through the methods, which keep the tables and the cache keys true."""

    def __init__(self, grid: model.Grid) -> None:
        cells, doors = pack_cells(grid)
        self.grid: Final = grid
        self.terrain: Final = Terrain(grid, cells)
        self.gaps = any(barrier.gap is not None for barrier in grid.barriers)
        self.medium: Final = Sites(self.terrain, MEDIUM)
        self.sites_by_size: list[Sites | None] = [None] * (_LAST_SIZE + 1)
        self.sites_by_size[MEDIUM] = self.medium
        self.doors = [Doorway(index, barrier, word, faces) for index, (barrier, word, faces) in enumerate(doors)]
        self.crafts: Final = [Craft(index, platform, grid) for index, platform in enumerate(grid.platforms)]
        fields = [model.Field(grid.box, grid.g, "down", WHOLE_MAP), *grid.fields]
        zones = [model.Zone(grid.box, grid.power, WHOLE_MAP), *grid.zones]
        self.fields = fields
        self.zones = zones
        self.zone_boxes = [Bounds(zone.box) for zone in zones]
        self.start_strengths = vec[i64]([round(field.g * G_UNIT) for field in fields])
        self.start_bearings = vec[i64]([model.SIDES.index(field.pull) for field in fields])
        self.start_powers = vec[i64]([model.POWERS.index(zone.power) for zone in zones])
        self.powers = self.start_powers[:]
        self.nodes = [node for network in grid.networks for node in network.nodes]
        self.offline: set[str] = set()
        self.node_key: i64 = 0
        self.touched = True
        self.reset()

    def reset(self) -> None:
        if not self.touched:
            return
        for door in self.doors:
            self.set_door(door, door.starts_open)
        for field in range(len(self.fields)):
            self.set_field(field, self.start_strengths[field], self.start_bearings[field])
        self.powers = self.start_powers[:]
        for node in self.nodes:
            self.set_node(node.id, node.online)
        self.set_crafts([craft.start for craft in self.crafts], [ON_MAP] * len(self.crafts))
        for craft in self.crafts:
            craft.velocity, craft.offset = craft.start_velocity, zero()
        self.touched = len(self.crafts) > 0

    def sites(self, size: i64) -> Sites:
        """One-cell sizes differ only at a barrier with a gap, so they mostly share a table."""
        return self.medium if size == MEDIUM or (size < MEDIUM and not self.gaps) else self._sites_of(size)

    def _sites_of(self, size: i64) -> Sites:
        sites = self.sites_by_size[size]
        if sites is None:
            sites = self.sites_by_size[size] = Sites(self.terrain, size)
        return sites

    def key(self) -> i64:
        """The same whenever every way across the map is."""
        return self.terrain.shape_key ^ self.terrain.pull_key ^ self.node_key

    def _changed(self, low: Point, high: Point, shape: bool) -> None:
        self.touched = True
        for sites in self.sites_by_size:
            if sites is not None:
                sites.follow_change(low, high, shape)

    def door(self, id: str) -> Doorway | None:
        for door in self.doors:
            if id and door.id == id:
                return door
        return None

    def craft(self, id: str) -> Craft | None:
        for craft in self.crafts:
            if craft.id == id:
                return craft
        return None

    def set_door(self, door: Doorway, open: bool) -> None:
        if door.open == open:
            return
        door.open = open
        for cell in door.cells:
            self.terrain.cells[cell] ^= i32(door.word)
        self.terrain.shape_key ^= mix(1, door.index << 2)
        self._changed(subtract(door.low, (1, 1, 1)), add(door.high, (1, 1, 1)), True)

    def set_field(self, field: i64, strength: i64, bearing: i64) -> None:
        terrain = self.terrain
        if terrain.strengths[field] == strength and terrain.bearings[field] == bearing:
            return
        before = terrain.field_key(field)
        terrain.set_field(field, strength, bearing)
        terrain.pull_key ^= before ^ terrain.field_key(field)
        self._changed(self.fields[field].box.low, self.fields[field].box.high, False)

    def set_zone(self, zone: i64, power: i64) -> None:
        self.powers[zone] = power
        self.touched = True

    def power_at(self, at: Point) -> i64:
        for zone in range(len(self.zones) - 1, 0, -1):
            if self.zone_boxes[zone].meets(at, 1):
                return self.powers[zone]
        return self.powers[0]

    def set_node(self, id: str, online: bool) -> None:
        if online == (id in self.offline):
            self.offline ^= {id}
            self.node_key ^= mix(2, [node.id for node in self.nodes].index(id) << 2)
            self.touched = True

    def lay(self, craft: Craft, down: bool) -> None:
        """Put a platform's cells on the overlay, or take them off."""
        if craft.laid == down:
            return
        craft.laid = down
        terrain, extent = self.terrain, craft.extent
        part: i64 = 0
        for z in range(extent[2]):
            for y in range(extent[1]):
                row = terrain.index(add(craft.at, (0, y, z)))
                for x in range(extent[0]):
                    word = i64(craft.words[part])
                    if word:
                        terrain.cells[row + x] = i32(terrain.word(row + x) & ~OVERLAY | (word << 8 if down else i64(0)))
                    part += 1
        terrain.shape_key ^= mix(mix(3, craft.index << 2), terrain.index(craft.at))
        self._changed(craft.at, craft.far_corner(), True)

    def set_crafts(self, positions: list[model.Cell], places: list[int]) -> None:
        for craft in self.crafts:
            self.lay(craft, False)
        for craft in self.crafts:
            craft.at, craft.place = positions[craft.index], places[craft.index]
            self.lay(craft, craft.place == ON_MAP)
