"""The keys of a map file. What depends on other keys is checked as the map is built."""

import math
import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from sim.files import schema
from sim.files.schema import BoxModel, Cell, Id, Listed, Model, OneOf
from sim.grid import model

MOST_CELLS_A_SIDE = 1024
MOST_CELLS = 2**24
MOST_MATERIALS = 4096
MOST_PLATFORMS = 500
MOST_COVERED = 2**27  # cells in the boxes of one list, added up
MOST_DOOR_CELLS = 2**22
DOOR_KEYS = ("open", "secret", "locked")
WHOLE_MAP = "map"  # the id of the map's own gravity and zone
NODE_RANGE = {"multi": 10, "single": 300}  # X5, X6
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MATERIAL_FLAGS = ("solid", "climbable", "clear", "difficult", "low", "stairs", "water")


def within_limits(size: model.Cell) -> model.Cell:
    """The size, or a ValueError that names the limit."""
    shown = " × ".join(f"{side:,}" if abs(side) < 10**30 else "a huge number" for side in size)
    if min(size) < 1:
        raise ValueError(f"{shown} cells is no space at all: each side should be at least 1")
    if max(size) > MOST_CELLS_A_SIDE:
        raise ValueError(f"{shown} cells is over the limit of {MOST_CELLS_A_SIDE:,} cells a side")
    if math.prod(size) > MOST_CELLS:
        raise ValueError(f"{shown} cells is over the limit of 2^24 ({MOST_CELLS:,}) cells in all")
    return size


def parse_colour(value: object) -> model.Colour:
    if isinstance(value, str) and (found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", value.strip().lower())):
        value = list(bytes.fromhex(found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])))
    if isinstance(value, list) and len(value) == 3 and all(type(part) is int and 0 <= part < 256 for part in value):
        return value[0], value[1], value[2]
    raise ValueError('should be a colour such as "#7c88a4", or [red, green, blue] from 0 to 255')


def _symbol(text: str) -> str:
    if len(text) != 1 or not text.isprintable():
        raise ValueError("a legend's symbol should be one printable character")
    return text


def _few_rows(layer: str) -> str:
    if layer.count("\n") > 2 * MOST_CELLS_A_SIDE:  # some may be blank
        raise ValueError(f"has more rows than the limit of {MOST_CELLS_A_SIDE:,} cells a side")
    return layer


Extent = Annotated[tuple[int, int, int], schema.Triple, AfterValidator(within_limits)]
Colour = Annotated[model.Colour, BeforeValidator(parse_colour, json_schema_input_type=str | list[int])]
Layers = Annotated[list[Annotated[str, AfterValidator(_few_rows)]], Field(max_length=MOST_CELLS_A_SIDE)]


class MaterialSpec(Model):
    like: Id | None = None
    colour: Colour | None = None
    solid: bool | None = None
    climbable: bool | None = None
    clear: bool | None = None
    difficult: bool | None = None
    low: bool | None = None
    stairs: bool | None = None
    water: bool | None = None


class FillSpec(BoxModel):
    material: Id


class BarrierSpec(BoxModel):
    side: schema.Side
    kind: Annotated[str, OneOf(model.BARRIER_KINDS)] = "wall"
    gap: schema.Size | None = None
    id: Id | None = None
    open: bool = False
    clear: bool = False
    secret: bool = False
    locked: bool = False


class GravitySpec(BoxModel):
    g: schema.Gravity = 1.0
    pull: schema.Side = "down"
    id: Id | None = None


class ZoneSpec(BoxModel):
    power: schema.Power
    id: Id | None = None


class PictureSpec(BoxModel):
    file: str
    data: str | None = None  # the image itself, in base64; `file` is then only its name


class PlatformSpec(Model):
    id: Id
    at: Cell
    size: Extent | None = None
    velocity: schema.Velocity = (0, 0, 0)
    hollow: bool = False
    material: Id | None = None
    layers: Layers | None = None


class NodeSpec(Model):
    id: Id
    at: Cell
    range: schema.Feet | None = None
    pads: Listed[Cell] = []
    online: bool = True


class NetworkSpec(Model):
    id: Id
    kind: Annotated[str, OneOf(NODE_RANGE)] = "multi"
    bandwidth: schema.Size = "medium"
    capacity: Annotated[int, Field(ge=1, le=500)] = 2
    nodes: Listed[NodeSpec]


class MapSpec(Model):
    format: schema.Version = schema.FORMAT_VERSION
    name: schema.Title | None = None
    base: str | None = None
    size: Extent | None = None
    open: bool | None = None
    body: schema.Word | None = None
    g: schema.Gravity | None = None
    power: schema.Power | None = None
    materials: Annotated[dict[Id, MaterialSpec], Field(max_length=MOST_MATERIALS)] = {}
    legend: dict[Annotated[str, AfterValidator(_symbol)], Id] = {}
    layers: Layers = []
    fill: Listed[FillSpec] = []
    barrier: Listed[BarrierSpec] = []
    gravity: Listed[GravitySpec] = []
    zone: Listed[ZoneSpec] = []
    platform: Annotated[list[PlatformSpec], Field(max_length=MOST_PLATFORMS)] = []
    network: Listed[NetworkSpec] = []
    picture: Listed[PictureSpec] = []
