"""MagicaVoxel: a whole scene as terrain, in its own colours."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.files.errors import FileError, shorten
from sim.files.importers.common import Imported, ImportOptions, checked_size, counted, title_of
from sim.files.importers.vox_file import Damaged, Model, VoxFile, parse
from sim.files.maps.spec import MOST_CELLS, MOST_CELLS_A_SIDE, parse_colour
from sim.files.schema import OneOf
from sim.grid.model import MATERIALS, Cell, Grid, Material, Voxels

DEFAULT_HEADROOM = 3  # so that the highest voxel can be stood on
MOST_VOXELS = 2**24
MOST_OBJECTS = 50_000
_PAINTS = 512  # more than there can be materials, so that a cell and a material pack into one number
_BY_NAME = {material.name: material for material in MATERIALS}
_FLIP_Y = np.diag([1, -1, 1])  # its y runs north

Numbers = NDArray[np.int64]


class Placed(NamedTuple):
    model: Model
    rotation: Numbers
    shift: Numbers

    def locate(self, points: NDArray[np.integer]) -> Numbers:
        """Where a model's voxels are in the scene. Their centres turn about the pivot, so a flipped axis loses one."""
        axes, signs = np.abs(self.rotation).argmax(axis=1), self.rotation.sum(axis=1)
        pivot = np.array(self.model.size)[axes] // 2
        return np.asarray(points[:, axes] * signs + (self.shift - pivot * signs - (signs < 0)))


def read(path: Path, data: bytes, options: ImportOptions) -> Imported:
    try:
        file = parse(data)
        scene, left_out = _compose(file)
    except Damaged as error:
        raise FileError.of(path, str(error)) from None
    scale = options.voxels_per_cell or 1
    corners = np.concatenate([each.locate(np.array([(1, 1, 1), each.model.size]) - 1) for each in scene])
    low, extent = corners.min(axis=0), np.ptp(corners, axis=0) + 1
    width, depth, height = (-(-extent // scale)).tolist()
    checked_size((width, depth, height), path, "; import it with a higher --voxels-per-cell")

    materials, of_colour = _materials(file, options, path)
    cells, strays = _sample(scene, of_colour, low, extent, scale, (width, depth, height))
    left_out += counted(strays, "voxel outside its model", "voxels outside their models")
    if scale > 1:
        left_out.append(f"details of fewer than {scale * scale} voxels in a cell")
    highest = int(np.flatnonzero(cells.any(axis=(0, 1))).max(initial=-1))
    if highest < 0:
        raise FileError.of(path, "would make an empty map: no voxel is left")
    ceiling = highest + 1 + (DEFAULT_HEADROOM if options.headroom is None else options.headroom)
    if options.headroom is None:
        ceiling = min(ceiling, MOST_CELLS_A_SIDE, MOST_CELLS // (width * depth))
    checked_size((width, depth, max(height, ceiling)), path)
    cells = np.pad(cells, ((0, 0), (0, 0), (0, max(ceiling - height, 0))))

    used = np.zeros(len(materials), bool)
    used[cells] = used[: len(MATERIALS)] = True
    kept = tuple(material for material, wanted in zip(materials, used, strict=True) if wanted)
    return Imported(Grid((used.cumsum() - 1).astype(np.uint16)[cells], kept, name=title_of(path)), [], left_out)


def _rotation(packed: int) -> Numbers:
    first, second = packed & 3, packed >> 2 & 3
    if first == second or 3 in (first, second):
        raise Damaged("is damaged: an object has an impossible rotation")
    matrix = np.zeros((3, 3), np.int64)
    for row, column in enumerate((first, second, 3 - first - second)):
        matrix[row, column] = -1 if packed >> 4 + row & 1 else 1
    return matrix


def _compose(file: VoxFile) -> tuple[list[Placed], list[str]]:
    """Each visible model where the scene graph puts it, and what that leaves out."""
    origin = np.zeros(3, np.int64)
    scene = [] if file.nodes else [Placed(model, _FLIP_Y, origin) for model in file.models[:1]]
    waiting = [(0, _FLIP_Y, origin)] if file.nodes else []
    hidden = visits = 0
    while waiting:
        index, rotation, shift = waiting.pop()
        node = file.nodes.get(index)
        if node is None or not (node.model is None or 0 <= node.model < len(file.models)):
            raise Damaged("is damaged: its scene names an object that is not in the file")
        if node.hidden or node.layer in file.hidden_layers:
            hidden += 1
            continue
        visits += len(node.children)
        if visits > 2 * MOST_OBJECTS:  # each has a transform and a shape
            raise Damaged(f"has a scene that holds itself, or is over the limit of {MOST_OBJECTS:,} objects")
        if node.model is not None:
            scene.append(Placed(file.models[node.model], rotation, shift))
        rotation, shift = rotation @ _rotation(node.rotation), shift + rotation @ node.shift
        waiting += [(child, rotation, shift) for child in reversed(node.children)]
    scene = [each for each in scene if len(each.model.voxels) and min(each.model.size)]
    if not scene:
        raise Damaged("holds no visible voxels")
    if sum(len(each.model.voxels) for each in scene) > MOST_VOXELS:
        raise Damaged("is over the limit of 2^24 voxels in a scene")
    animated = file.animated or (not file.nodes and len(file.models) > 1)
    return scene, counted(hidden, "hidden object") + (["every animation frame but the first"] if animated else [])


def _materials(file: VoxFile, options: ImportOptions, path: Path) -> tuple[list[Material], Voxels]:
    """A material for each colour of the palette, and each colour's index among them."""
    likes = {colour: "glass" if colour in file.glass else "wall" for colour in range(1, 256)}
    for rule in sorted(options.materials, key=lambda rule: not rule.strip().startswith("*")):
        try:
            likes |= _apply(rule, file)
        except ValueError as error:
            raise FileError.of(path, f"--material {shorten(rule)}: {error}") from None
    materials, of_colour = list(MATERIALS), np.zeros(256, np.uint16)
    numbers = file.numbers if len(set(file.numbers[1:])) == 255 else range(256)
    for colour, like in likes.items():
        if like != "air":
            of_colour[colour] = len(materials)
            materials.append(replace(_BY_NAME[like], name=f"{like}{numbers[colour]}", colour=file.palette[colour]))
    return materials, of_colour


def _apply(rule: str, file: VoxFile) -> dict[int, str]:
    which, equals, name = (part.strip() for part in rule.partition("="))
    if not equals:
        raise ValueError("should be a palette number, a colour or *, then = and a material, such as 12=water")
    like = OneOf(_BY_NAME)(name)
    if which == "*":
        return {colour: like for colour in range(1, 256) if colour not in file.glass}
    by_number = which.isdecimal() and len(which) <= 3
    wanted, known = (int(which), file.numbers) if by_number else (parse_colour(which), file.palette)
    present = {int(colour) for model in file.models for colour in np.unique(model.voxels[:, 3]) if colour}
    if colours := [colour for colour in present if known[colour] == wanted]:
        return dict.fromkeys(colours, like)
    listed = [f"{file.numbers[colour]} (#{bytes(file.palette[colour]).hex()})" for colour in sorted(present)]
    raise ValueError(f"no voxel has that colour; the file uses {shorten(', '.join(listed), 400)}")


def _sample(
    scene: list[Placed], of_colour: Voxels, low: Numbers, extent: Numbers, scale: int, size: Cell
) -> tuple[Voxels, int]:
    """Each cell's material, and how many voxels lay outside their models. Where objects overlap, the later wins."""
    cells = np.zeros(size, np.uint16)
    spots, paints, strays = [], [], 0
    for placed in scene:
        for start in range(0, len(placed.model.voxels), 2**20):  # in slices, to bound the memory
            voxels = placed.model.voxels[start : start + 2**20]
            inside = (voxels[:, :3] < placed.model.size).all(axis=1)
            strays += len(voxels) - int(inside.sum())
            voxels = voxels[inside & (of_colour[voxels[:, 3]] > 0)]
            block, within = np.divmod(placed.locate(voxels) - low, scale)
            spots.append(np.ravel_multi_index(tuple(block.T), size) * scale**3 + within @ (scale * scale, scale, 1))
            paints.append(of_colour[voxels[:, 3]])
    spot, paint = np.concatenate(spots), np.concatenate(paints)
    del spots, paints
    if scale == 1:
        cells.reshape(-1)[spot] = paint
        return cells, strays

    spot, last = np.unique(spot[::-1], return_index=True)
    cell, paint = spot // scale**3, paint[::-1][last]
    del spot, last
    pairs, counts = np.unique(cell * _PAINTS + paint, return_counts=True)
    by_count = pairs[counts.argsort(kind="stable")]
    cells.reshape(-1)[by_count // _PAINTS] = by_count % _PAINTS  # the commonest is written last
    # A cell needs as many voxels as a sheet across it has, so that thin floors and walls survive.
    occupied, filled = np.unique(cell, return_counts=True)
    sides = np.sort(np.minimum(extent - scale * np.stack(np.unravel_index(occupied, size), axis=1), scale), axis=1)
    cells.reshape(-1)[occupied[filled < sides[:, 0] * sides[:, 1]]] = 0
    return cells, strays
