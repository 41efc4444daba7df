"""From walls drawn anywhere to the faces between squares.

A face is blocked where a wall crosses the line between the centres of its two squares. So a closed outline always
gives a closed ring of faces, however it slants or curves.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.files.importers.storeys import Face

Segments = NDArray[np.float64]  # [segment, end, x or y], in squares
Indexes = NDArray[np.intp]

# Ties: everything moves a hair east, and less far south, so that no wall runs exactly through a centre.
_NUDGE = np.array([0.00131, 0.00047])
CRACK = 0.1  # a gap this narrow, in squares, is a slip of the mouse and no way through
_MOST_NEIGHBOURS = 300  # looked at for each end, so that a scribble in one spot stays quick
_ROW = 4096  # more than a map has squares a side, so that a square's x and y pack into one key


def clip(segments: Segments, size: Sequence[int]) -> tuple[Segments, Indexes]:
    """The parts on the map or just beside it, and which segments they are of."""
    start, step = segments[:, 0], segments[:, 1] - segments[:, 0]
    safe_step = np.where(np.abs(step) < 1e-12, 1e-12, step)
    bounds = np.stack([(-0.25 - start) / safe_step, (np.add(size, 0.25) - start) / safe_step])
    enter, leave = bounds.min(axis=0).max(axis=1), bounds.max(axis=0).min(axis=1)
    kept = np.flatnonzero(np.maximum(enter, 0) <= np.minimum(leave, 1))
    clipped = segments[kept]
    for end, (share, cut) in enumerate(((enter[kept], enter[kept] > 0), (leave[kept], leave[kept] < 1))):
        clipped[cut, end] = start[kept][cut] + share[cut, None] * step[kept][cut]
    return clipped, kept


def lengths(segments: Segments) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1))


def _expand(counts: Indexes) -> tuple[Indexes, Indexes]:
    """For counts [2, 3]: the owners [0, 0, 1, 1, 1] and their own counters [0, 1, 0, 1, 2]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def crossings(segments: Segments, size: Sequence[int]) -> tuple[Indexes, Indexes]:
    """The faces inside the map that the segments block, as rows of Face, and the segment that blocks each."""
    points = segments + _NUDGE - 0.5  # centres are now whole numbers
    found, blockers = [], []
    for axis in (0, 1):
        across, along = points[:, :, axis], points[:, :, 1 - axis]
        first, stop = np.ceil(np.sort(along, axis=1)).clip(0, size[1 - axis]).astype(np.intp).T
        owners, counter = _expand(stop - first)
        line = first[owners] + counter
        share = (line - along[owners, 0]) / (along[owners, 1] - along[owners, 0])
        square = np.floor(across[owners, 0] + share * (across[owners, 1] - across[owners, 0])).astype(np.intp)
        inside = (square >= 0) & (square < size[axis] - 1)
        x, y = (line, square) if axis else (square, line)
        found.append(np.stack([np.full_like(x, axis), x, y], axis=1)[inside])
        blockers.append(owners[inside])
    return np.concatenate(found), np.concatenate(blockers)


def bridges(segments: Segments, strokes: Indexes) -> Segments:
    """Short walls across the cracks between the end of one stroke and any other, or its own other end."""
    if not len(segments):
        return segments
    firsts = np.flatnonzero(np.diff(strokes, prepend=-1))
    lasts = np.append(firsts[1:], len(strokes)) - 1
    loops = np.stack([segments[firsts, 0], segments[lasts, 1]], axis=1)
    found = [loops[lengths(loops) <= CRACK]]

    # Index the segments by the squares that they pass through, sampled every half square.
    steps = np.ceil(2 * lengths(segments)).astype(np.intp) + 1
    owners, counter = _expand(steps + 1)
    samples = segments[owners, 0] + (counter / steps[owners])[:, None] * (segments[owners, 1] - segments[owners, 0])
    keys = np.floor(samples).astype(np.intp) @ (_ROW, 1)
    order = keys.argsort()
    keys, owners = keys[order], owners[order]

    ends, end_strokes = loops.reshape(-1, 2), np.repeat(strokes[firsts], 2)
    matters = (np.abs(ends % 1 - 0.5) <= CRACK + _NUDGE).any(axis=1)  # else no bridge could cross a centre line
    for end, stroke in zip(ends[matters], end_strokes[matters], strict=True):
        key = np.floor(end - 0.5).astype(np.intp) @ (_ROW, 1)
        a, b, c, d = keys.searchsorted([key, key + 2, key + _ROW, key + _ROW + 2])
        near = np.concatenate([owners[a:b][:_MOST_NEIGHBOURS], owners[c:d][:_MOST_NEIGHBOURS]])
        near = near[strokes[near] != stroke]
        start, step = segments[near, 0], segments[near, 1] - segments[near, 0]
        share = (((end - start) * step).sum(axis=1) / np.maximum((step * step).sum(axis=1), 1e-12)).clip(0, 1)
        spans = np.stack([np.broadcast_to(end, start.shape), start + share[:, None] * step], axis=1)
        gaps = lengths(spans)
        by_gap = gaps.argsort()[: (gaps <= CRACK).sum()]
        found.append(spans[by_gap[np.unique(strokes[near[by_gap]], return_index=True)[1]]])
    return np.concatenate(found)


def nearest_face(door: Segments, walls: NDArray[np.bool_]) -> Face | None:
    """The wall face that best stands for a door too narrow to cross any line between centres."""
    middle, extent = door.mean(axis=0), np.abs(door[1] - door[0])
    if (middle < 0.5).any() or (middle > np.array(walls.shape[1:]) - 0.5).any():
        return None  # it is in the map's outer edge
    low = np.maximum(middle.astype(int) - 1, 0)
    faces = np.argwhere(walls[:, low[0] : low[0] + 3, low[1] : low[1] + 3]) + np.append(0, low)
    distances = np.linalg.norm(faces[:, 1:] + 0.5 + np.eye(2)[faces[:, 0]] / 2 - middle, axis=1)
    if not len(faces) or distances.min() > 0.75:
        return None
    axis, x, y = faces[(distances + 0.3 * (faces[:, 0] != extent.argmin())).argmin()].tolist()
    return axis, x, y
