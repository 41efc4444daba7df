"""Where a value was written and what a name stands for, so that each mistake is reported at its own place."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from sim.files.data import Table, get
from sim.files.errors import MOST_PROBLEMS_SHOWN, FileError, Place, Problem, shorten, unknown
from sim.files.schema import validate
from sim.files.source import Source
from sim.text import plain

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Where:
    source: Source
    place: Place = ()

    def at(self, *keys: str | int) -> "Where":
        """A place further in. Where one value was written for a list of one, the place stops at that value."""
        place, data = self.place, self.data
        for key in keys:
            if isinstance(key, str) or isinstance(data, list):
                place, data = (*place, key), get(data, (key,))
        return Where(self.source, place)

    @property
    def data(self) -> Any:
        return get(self.source.data, self.place)

    def error(self, message: str) -> FileError:
        return self.source.error(self.place, message)

    def read(self, schema: type[M]) -> M:
        return validate(schema, self.source, self.place)


class Layers(Generic[M]):
    """Tables of one schema laid over each other, key by key. Each key remembers where it was written."""

    def __init__(self, schema: type[M]) -> None:
        self.schema = schema
        self.keys: dict[str, tuple[Any, Where]] = {}
        self.top: Where | None = None

    def lay(self, table: BaseModel, where: Where) -> None:
        self.top = where
        for name, field in type(table).model_fields.items():
            if name in table.model_fields_set:
                self.keys[name] = getattr(table, name), where.at(field.alias or name)

    def forget(self, *names: str) -> None:
        for name in names:
            self.keys.pop(name, None)

    def merged(self) -> M:
        return self.schema.model_construct(**{name: value for name, (value, _) in self.keys.items()})

    def where(self, name: str = "") -> Where:
        assert self.top is not None
        return self.keys[name][1] if name in self.keys else self.top

    def as_written(self) -> Table:
        return {str(where.place[-1]): where.data for _, where in self.keys.values()}


class Names:
    """The names of one kind of thing. A name as spelled wins; any other spelling must fit only one."""

    def __init__(self, what: str, names: Iterable[str]) -> None:
        self.what = what
        self.names = dict.fromkeys(names)
        self.alike: dict[str, list[str]] = {}
        for name in self.names:
            self.alike.setdefault(plain(name), []).append(name)

    def __contains__(self, word: str) -> bool:
        return plain(word) in self.alike

    def find(self, word: str, where: Where) -> str:
        if word in self.names:
            return word
        fits = self.alike.get(plain(word), [])
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise where.error(f'"{shorten(word)}" could be "{fits[0]}" or "{fits[1]}"; spell it as one of them')
        raise where.error(unknown(self.what, word, self.names) + ("" if self.names else "; there are none"))


def refuse_twins(what: str, names: Iterable[tuple[str, Where]]) -> None:
    seen = set()
    for name, where in names:
        if name in seen:
            raise where.error(f'there is already {what} "{name}"')
        seen.add(name)


class Mistakes:
    """Gathers the errors of independent entries, to report them all at once."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.problems.update(dict.fromkeys(error.problems))
            if len(self.problems) > MOST_PROBLEMS_SHOWN:
                self.raise_any()

    def raise_any(self) -> None:
        if self.problems:
            raise FileError(self.problems) from None
