"""What the map importers share: their options, their result, and a lenient schema for other tools' JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from sim.files.errors import FileError
from sim.files.maps.spec import within_limits
from sim.files.schema import validate
from sim.files.source import Source
from sim.grid.model import Cell, Grid
from sim.text import one_line


@dataclass(frozen=True)
class ImportOptions:
    """None is the format's own default."""

    height: int | None = None  # of each storey of a flat map, in cells
    headroom: int | None = None  # open cells above the walls, or above the highest voxel
    ladders: Sequence[tuple[int, int]] = ()  # squares where a ladder joins the storeys
    windows: bool = False  # narrow portals are windows
    voxels_per_cell: int | None = None
    materials: Sequence[str] = ()  # such as "12=water", "#3a84cc=glass" or "*=rock"


@dataclass(frozen=True)
class Imported:
    grid: Grid
    notes: Sequence[str]  # choices made on the user's behalf
    left_out: Sequence[str]


class Foreign(BaseModel):
    """Other tools add keys as they please."""

    model_config = ConfigDict(extra="ignore", allow_inf_nan=False, defer_build=True)


T = TypeVar("T")
F = TypeVar("F", bound=Foreign)
Many = Annotated[list[T], Field(fail_fast=True)]
Squares = Annotated[float, Field(ge=-(10**6), le=10**6)]


class Point(Foreign):
    x: Squares
    y: Squares


def understand(schema: type[F], source: Source) -> F:
    """Nobody mends an export by hand, so its first fault is enough."""
    try:
        return validate(schema, source)
    except FileError as error:
        raise FileError(error.problems[:1]) from None


def checked_size(size: Cell, path: Path, advice: str = "") -> Cell:
    try:
        return within_limits(size)
    except ValueError as error:
        raise FileError.of(path, f"{error}{advice}") from None


def counted(count: int, one: str, many: str = "") -> list[str]:
    """["3 lights"], or no entry at all for none."""
    return [f"{count:,} {one if count == 1 else many or one + 's'}"] if count else []


def title_of(path: Path) -> str:
    words = one_line(path.stem.replace("_", " "))
    return words[:1].upper() + words[1:]
