"""A creature in a bestiary, of any format."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from sim.files.data import Table
from sim.files.scenarios.places import Where
from sim.files.scenarios.token_spec import CreatureSpec


@dataclass(frozen=True, eq=False)
class Entry:
    """`convert` gives it in our keys, if it was `written` in another format."""

    name: str
    index: str
    written: Where
    convert: Callable[[], Where] | None = None

    @classmethod
    def at(cls, where: Where) -> "Entry":
        return cls(str(where.data["name"]).strip(), where.data.get("index") or "", where)

    @cached_property
    def where(self) -> Where:
        return self.convert() if self.convert else self.written

    @property
    def document(self) -> Table:
        return dict(self.where.data)

    @cached_property
    def spec(self) -> CreatureSpec:
        return self.where.read(CreatureSpec)
