"""Hashing, and a cache of bounded size for what is dear to work out and the same in every fight."""

from typing import Final, Generic, TypeVar, final

from librt.vecs import vec
from mypy_extensions import i64

MASK: Final = (1 << 62) - 1  # compiled products wrap and interpreted ones do not; their low bits agree
MISSING: Final = -1
T = TypeVar("T")


def mix(key: i64, value: i64) -> i64:
    """Fold a value into a 62-bit key. The key must be a constant or well mixed, or pairs will share a result."""
    x = ((key ^ value) * 0x1F58476D1CE4E5B9 + 0x1E3779B97F4A7C15) & MASK
    x = ((x ^ (x >> 29)) * 0x14D049BB133111EB) & MASK
    x = ((x ^ (x >> 31)) * 0x2545F4914F6CDD1D) & MASK
    return x ^ (x >> 32)


def beside(key: i64, cell: i64) -> i64:
    """As `mix`, but the entries of neighbouring cells lie together in memory."""
    return (key + cell) & MASK


@final
class Memo:
    """Values from 0 to 255 by a key from `mix`. A new entry replaces the one in its place."""

    def __init__(self, bits: i64) -> None:
        self.mask: i64 = (1 << max(8, bits)) - 1  # the place stands for the key's low byte
        self.entries: Final = vec[i64]([MISSING] * (self.mask + 1))

    def get(self, key: i64) -> i64:
        entry = self.entries[key & self.mask]
        return entry & 255 if entry >> 8 == key >> 8 else i64(MISSING)

    def put(self, key: i64, value: i64) -> None:
        self.entries[key & self.mask] = key >> 8 << 8 | value


@final
class Shelf(Generic[T]):
    """A `Memo` of objects."""

    def __init__(self, bits: i64) -> None:
        self.mask: i64 = (1 << bits) - 1
        self.keys: Final = vec[i64]([MISSING] * (1 << bits))
        self.things: Final[list[T | None]] = [None] * (1 << bits)

    def get(self, key: i64) -> T | None:
        return self.things[key & self.mask] if self.keys[key & self.mask] == key else None

    def put(self, key: i64, thing: T) -> None:
        self.keys[key & self.mask] = key
        self.things[key & self.mask] = thing
