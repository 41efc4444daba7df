"""Boxes to cells, and cells to boxes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.grid.model import Box, Voxels

_CHEAP_CELLS = 2**21  # filling this many cells costs about as much as splitting a region


def paint(voxels: Voxels, boxes: Sequence[Box], values: Sequence[int]) -> None:
    """Fill boxes in order. What later boxes hide is mostly skipped, so huge overlapping ones stay quick."""
    if boxes:
        _paint(voxels, np.array([(*box.low, *box.high, value) for box, value in zip(boxes, values, strict=True)]))


def _paint(region: Voxels, rows: NDArray[np.int64]) -> None:
    """Each row is a low corner, a high corner and a value; the boxes may stick out of the region."""
    last = np.array(region.shape) - 1
    rows = np.hstack([np.maximum(rows[:, :3], 0), np.minimum(rows[:, 3:6], last), rows[:, 6:]])
    volumes = np.maximum(rows[:, 3:6] - rows[:, :3] + 1, 0).prod(axis=1)
    visible = volumes > 0
    visible[: np.flatnonzero(volumes == region.size).max(initial=0)] = False
    rows = rows[visible]
    if volumes[visible].sum() <= 2 * region.size + _CHEAP_CELLS + 500 * len(rows):
        for x0, y0, z0, x1, y1, z1, value in rows.tolist():
            region[x0 : x1 + 1, y0 : y1 + 1, z0 : z1 + 1] = value
        return
    # Halve the axis along which the boxes are shortest: that parts them best.
    axis = int(((rows[:, 3:6] - rows[:, :3] + 1).mean(axis=0) / region.shape).argmin())
    half = region.shape[axis] // 2
    near, far = np.split(region, [half], axis=axis)
    _paint(near, rows)
    rows[:, [axis, axis + 3]] -= half
    _paint(far, rows)


def cover(mask: NDArray[np.bool_]) -> list[Box]:
    """A few boxes that hold just the marked cells, each cell once."""
    left = mask.copy()
    boxes = []
    for x, y, z in np.argwhere(mask).tolist():
        if not left[x, y, z]:
            continue
        spans = [slice(x, x + 1), slice(y, y + 1), slice(z, z + 1)]
        for axis in (2, 1, 0):
            start = spans[axis].start
            spans[axis] = slice(start, None)
            whole = np.ravel(left[tuple(spans)].all(axis=tuple({0, 1, 2} - {axis})))
            spans[axis] = slice(start, start + (len(whole) if whole.all() else int(whole.argmin())))
        left[tuple(spans)] = False
        boxes.append(Box((x, y, z), (spans[0].stop - 1, spans[1].stop - 1, spans[2].stop - 1)))
    return boxes
