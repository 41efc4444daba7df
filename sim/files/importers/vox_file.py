"""The chunks of a MagicaVoxel file. No count in it is trusted further than the bytes that back it."""

import struct
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.grid.model import Colour

MAGIC = b"VOX "
MOST_CHUNKS = 200_000


class Damaged(Exception):
    """Its text says what is wrong with the file."""


class Model(NamedTuple):
    size: tuple[int, ...]
    voxels: NDArray[np.uint8]  # rows of x, y, z and a colour from 1 to 255


@dataclass
class Node:
    """A transform, a group or a shape of the scene graph."""

    hidden: bool = False
    children: tuple[int, ...] = ()
    layer: int = -1
    rotation: int = 4  # packed; 4 turns nothing
    shift: tuple[int, ...] = (0, 0, 0)
    model: int | None = None


def _default_palette() -> list[Colour]:
    cube = [(r, g, b) for r, g, b in product(range(255, -1, -51), repeat=3)][:-1]
    ramp = [level for level in range(238, 0, -17) if level % 51]
    tints = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1))
    return [(0, 0, 0), *cube, *((r * level, g * level, b * level) for r, g, b in tints for level in ramp)]


@dataclass
class VoxFile:
    models: list[Model] = field(default_factory=list)
    nodes: dict[int, Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)
    palette: list[Colour] = field(default_factory=_default_palette)  # by a voxel's colour
    numbers: list[int] = field(default_factory=lambda: list(range(256)))  # each colour's number in the editor
    glass: set[int] = field(default_factory=set)
    animated: bool = False


class _Cursor:
    def __init__(self, data: memoryview) -> None:
        self.data, self.at = data, 0

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.data) - self.at:
            raise Damaged("is cut short or damaged")
        self.at += count
        return self.data[self.at - count : self.at]

    def numbers(self, count: int) -> tuple[int, ...]:
        data = self.take(4 * count)
        return struct.unpack(f"<{count}i", data)

    def number(self) -> int:
        return self.numbers(1)[0]

    def text(self) -> bytes:
        return bytes(self.take(self.number()))

    def table(self) -> dict[bytes, bytes]:
        count = self.number()
        if count > 256:  # real ones have a dozen at most
            raise Damaged("is damaged: a chunk has too many attributes")
        return {self.text(): self.text() for _ in range(count)}


def parse(data: bytes) -> VoxFile:
    if not data.startswith(MAGIC):
        raise Damaged("is not a MagicaVoxel file" if data else "is empty")
    header = _Cursor(memoryview(data))
    if bytes(header.take(12))[8:] != b"MAIN":
        raise Damaged("is damaged: it has no MAIN chunk")
    own, children = header.numbers(2)
    header.take(own)
    body = _Cursor(header.take(children or len(data) - header.at))  # some exporters leave the length at 0
    file, size = VoxFile(), None
    for _ in range(MOST_CHUNKS):
        if body.at == len(body.data):
            return file
        kind = bytes(body.take(4))
        own, children = body.numbers(2)
        chunk = _Cursor(body.take(own))
        body.take(children)
        if kind == b"SIZE":
            size = chunk.numbers(3)
        elif kind == b"XYZI":
            if size is None or min(size) < 0 or max(size) > 2048:
                raise Damaged("is damaged: a model has no valid size")
            file.models.append(Model(size, np.frombuffer(chunk.take(4 * chunk.number()), np.uint8).reshape(-1, 4)))
        elif kind in (b"nTRN", b"nGRP", b"nSHP"):
            _read_node(kind, chunk, file)
        else:
            _read_looks(kind, chunk, file)
    raise Damaged(f"is over the limit of {MOST_CHUNKS:,} chunks")


def _read_node(kind: bytes, chunk: _Cursor, file: VoxFile) -> None:
    """Of an animation, only the first frame is read."""
    index = chunk.number()
    node = file.nodes[index] = Node(hidden=chunk.table().get(b"_hidden") == b"1")
    if kind == b"nGRP":
        node.children = chunk.numbers(chunk.number())
        return
    if kind == b"nSHP":
        frames = chunk.number()
        node.model = chunk.number() if frames else None
    else:
        child, _, node.layer, frames = chunk.numbers(4)
        node.children = (child,)
        frame = chunk.table() if frames else {}
        try:
            node.rotation = int(frame.get(b"_r", b"4"))
            x, y, z = (int(part) for part in frame.get(b"_t", b"0 0 0").split())
        except ValueError:
            raise Damaged("is damaged: an object's position or rotation is not in whole numbers") from None
        node.shift = x, y, z
        if max(map(abs, node.shift)) > 2**31:
            raise Damaged("is damaged: an object lies impossibly far away")
    file.animated |= frames > 1


def _read_looks(kind: bytes, chunk: _Cursor, file: VoxFile) -> None:
    if kind == b"RGBA":
        file.palette[1:] = [(r, g, b) for r, g, b, _ in struct.iter_unpack("4B", chunk.take(4 * 255))]
    elif kind == b"IMAP":
        for shown, colour in enumerate(chunk.take(256)[:255], 1):
            file.numbers[colour] = shown
    elif kind in (b"LAYR", b"MATL"):
        index, table = chunk.number(), chunk.table()
        if kind == b"LAYR" and table.get(b"_hidden") == b"1":
            file.hidden_layers.add(index)
        if kind == b"MATL" and table.get(b"_type") == b"_glass":
            file.glass.add(index)
