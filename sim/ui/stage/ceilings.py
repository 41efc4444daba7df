"""Where to cut the map so that a token can be seen."""

from sim.grid.model import Grid, Vector
from sim.ui.scene import MapState


def ceiling_over(grid: Grid, state: MapState, at: Vector) -> int:
    """The lowest level over a cell that covers it with a solid or a thin floor, or else the map's height."""
    x, y, z = map(int, at)
    covers = [grid.size[2]]
    blocks = [(each.voxels, state.platforms.get(each.id, each.at)) for each in grid.platforms]
    for voxels, corner in [(grid.voxels, (0, 0, 0)), *blocks]:
        if (
            corner
            and 0 <= (u := x - int(corner[0])) < voxels.shape[0]
            and 0 <= (v := y - int(corner[1])) < voxels.shape[1]
        ):
            column = enumerate(voxels[u, v].tolist(), int(corner[2]))
            covers += [level for level, material in column if grid.materials[material].solid]
    for floor in grid.barriers:
        if floor.side in ("down", "up") and (x, y, floor.box.low[2]) in floor.box:
            covers += [level + (floor.side == "up") for level in range(floor.box.low[2], floor.box.high[2] + 1)]
    return min((level for level in covers if level > z), default=z + 1)
