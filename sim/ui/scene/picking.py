"""What is under a pixel: a ray through exactly the shapes that are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from math import floor, inf
from typing import NamedTuple

from sim.grid.model import SIDES, Barrier, Cell, Vector
from sim.ui.scene.camera import turn, turn_cell, turn_side
from sim.ui.scene.items import U, V, Z
from sim.ui.scene.layout import Layout
from sim.ui.scene.terrain import Terrain, chunk_of

PLAN_WALL_REACH = 0.13


@dataclass(frozen=True)
class Pick:
    cell: Cell  # what was hit; z is -1 for the floor of a closed map. For a barrier, the cell behind it
    side: str  # the face of `cell` that was hit
    place: Cell  # where a body would be: the cell in front of that face, or `cell` itself if that is not solid
    point: Vector
    barrier: Barrier | None = None
    platform: str | None = None

    @property
    def edge(self) -> str:
        """The upright side of `place` that the point is nearest to."""
        x, y = self.point[0] - self.place[0], self.point[1] - self.place[1]
        return SIDES[min(range(4), key=(x, 1 - x, y, 1 - y).__getitem__)]


class _Hit(NamedTuple):
    z: float
    cell: Cell
    axis: int
    solid: bool
    barrier: Barrier | None


def _cast(
    terrain: Terrain, at: Callable[[int, int], Layout | None], u0: float, v0: float, slope: float, top: int
) -> _Hit | None:
    """Follows the points (u0 + slope × z, v0 + slope × z, z) down from z = top."""
    world = terrain.world
    u, v, z = floor(u0 + slope * top), floor(v0 + slope * top), top - 1
    entered, axis = float(top), Z
    while z >= -1:
        exits = ((u - u0) / slope, (v - v0) / slope, z) if slope else (-inf, -inf, z)
        left = max(exits)
        leaving = Z if left == z else exits.index(left)
        if (layout := at(u, v)) is not None:
            index = u - layout.corner[U], v - layout.corner[V], z - layout.corner[Z]
            height = layout.heights.item(index) / 100 if 0 <= index[Z] < layout.heights.shape[Z] else 0
            if height and left <= z + height:
                solid = bool(world.solid[layout.voxels.item(index)])
                return _Hit(min(entered, z + height), (u, v, z), axis if entered <= z + height else Z, solid, None)
            barrier, reach = layout.barriers.get((leaving, u, v, z), (None, 0.0))
            if barrier and left <= z + reach and not (world.is_open(barrier) and barrier.kind == "door"):
                return _Hit(left, (u - (leaving == U), v - (leaving == V), z - (leaving == Z)), leaving, True, barrier)
        u, v, z = u - (leaving == U), v - (leaving == V), z - (leaving == Z)
        entered, axis = left, leaving
    return None


def _layout_at(terrain: Terrain, u: int, v: int) -> Layout | None:
    x, y = turn_cell(u, v, -terrain.cut.rotation)
    width, depth, _ = terrain.world.grid.size
    return terrain.chunk(chunk_of(x, y)) if -1 <= x <= width and -1 <= y <= depth else None


def _cast_at_platform(terrain: Terrain, layout: Layout, u0: float, v0: float, slope: float) -> _Hit | None:
    width, depth, height = layout.heights.shape

    def at(u: int, v: int) -> Layout | None:
        return layout if 0 <= u - layout.corner[U] < width and 0 <= v - layout.corner[V] < depth else None

    return _cast(terrain, at, u0, v0, slope, height)


def pick(terrain: Terrain, u0: float, v0: float, slope: float) -> Pick | None:
    """The first thing on the line of sight that meets z = 0 at (u0, v0)."""
    hit = _cast(terrain, lambda u, v: _layout_at(terrain, u, v), u0, v0, slope, terrain.cut.level + 1)
    owner = None
    for platform, layout, (du, dv, dz) in terrain.platforms():
        found = _cast_at_platform(terrain, layout, u0 + slope * dz - du, v0 + slope * dz - dv, slope)
        if found and (hit is None or found.z + dz >= hit.z):
            cell = found.cell[U] + round(du), found.cell[V] + round(dv), found.cell[Z] + round(dz)
            hit, owner = found._replace(z=found.z + dz, cell=cell), platform.id
    if hit is None:
        return None
    back = -terrain.cut.rotation
    u, v, z = hit.cell
    front = (u + (hit.axis == U), v + (hit.axis == V), z + (hit.axis == Z)) if hit.solid else hit.cell
    point = u0 + slope * hit.z, v0 + slope * hit.z
    return Pick(
        (*turn_cell(u, v, back), z),
        SIDES[turn_side(2 * hit.axis + 1, back)],
        (*turn_cell(front[U], front[V], back), front[Z]),
        (*turn(*point, back), hit.z),
        hit.barrier or _barrier_beside(terrain, front, *point),
        owner,
    )


def _barrier_beside(terrain: Terrain, cell: Cell, at_u: float, at_v: float) -> Barrier | None:
    """A ray misses open doors, and upright barriers in the plan, so a point at their foot counts."""
    u, v, z = cell
    faces = ((at_u - u, U, u, v), (u + 1 - at_u, U, u + 1, v), (at_v - v, V, u, v), (v + 1 - at_v, V, u, v + 1))
    for distance, axis, front_u, front_v in sorted(faces):
        layout = _layout_at(terrain, front_u, front_v) if distance < PLAN_WALL_REACH else None
        if layout and (found := layout.barriers.get((axis, front_u, front_v, z))):
            return found[0]
    return None
