"""Creatures and conditions by name: a scenario's own, those of the bestiaries that it lists, and the shipped ones."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from pathlib import Path

from sim.engine.condition_table import CONDITIONS
from sim.engine.marks import MARKS
from sim.engine.spec import Condition, Damage
from sim.files.data import Table
from sim.files.errors import FileError, unknown
from sim.files.scenarios.action_spec import ConditionSpec
from sim.files.scenarios.entry import Entry
from sim.files.scenarios.places import Where, refuse_twins
from sim.files.scenarios.spec import BestiarySpec
from sim.files.source import Source, read_toml
from sim.text import plain

_BUILT_IN = {plain(name): condition for name, condition in CONDITIONS.items()}


class Shelf:
    """The creatures and conditions of one file. `entries` are given for a file of another format."""

    def __init__(self, where: Where, entries: list[Entry] | None = None) -> None:
        self.entries = entries or [Entry.at(each) for each in _listed(where, "creature")]
        refuse_twins("a creature named", ((plain(each.name), each.written.at("name")) for each in self.entries))
        self.creatures = {plain(each.index or each.name): each for each in self.entries}
        self.creatures |= {plain(each.name): each for each in self.entries}
        conditions = [(plain(each.data["name"]), each) for each in _listed(where, "condition")]
        refuse_twins("a condition named", conditions)
        self.conditions = dict(conditions)
        for name in self.conditions.keys() & _BUILT_IN.keys():
            raise self.conditions[name].at("name").error("is a built-in condition; give this one another name")


def _listed(where: Where, key: str) -> list[Where]:
    return [where.at(key, n) for n in range(len(where.data.get(key, ())))]


def read_shelf(path: Path) -> Shelf:
    if path.suffix.lower() == ".json":
        from sim.files.srd.file import read_monsters

        return Shelf(Where(Source(path, {})), read_monsters(path))
    if path.suffix.lower() != ".toml":
        raise FileError.of(path, "is not a bestiary, whose name ends in .toml or .json")
    where = Where(read_toml(path))
    if not where.data:
        raise where.error("is empty: it holds no creatures or conditions")
    where.read(BestiarySpec)
    return Shelf(where)


@cache
def _shipped() -> list[Shelf]:
    folder = Path(str(resources.files("sim.assets"))) / "bestiary"
    return [Shelf(Where(read_toml(path))) for path in sorted(folder.glob("*.toml"))]


class Bestiary:
    """Shelves searched from the last to the first, and then the shipped ones. It remembers what was used."""

    def __init__(self, shelves: Iterable[Shelf] = ()) -> None:
        self.shelves = list(shelves)
        self.used_creatures: dict[Entry, None] = {}
        self.used_conditions: dict[str, Where] = {}
        self.conditions: dict[str, Condition] = {}  # those in use that are not built in

    @classmethod
    def of(cls, *paths: Path | str) -> "Bestiary":
        return cls(read_shelf(Path(path)) for path in paths)

    def _searched(self) -> Iterator[Shelf]:
        yield from reversed(self.shelves)
        yield from _shipped()

    def entries(self, *, shipped: bool = True) -> list[Entry]:
        """Every creature that a name can reach, in the order of their names."""
        found: dict[str, Entry] = {}
        for shelf in self._searched() if shipped else reversed(self.shelves):
            found = {plain(entry.name): entry for entry in shelf.entries} | found
        return [found[name] for name in sorted(found)]

    def find(self, name: str, where: Where | None = None) -> Entry:
        """A creature by its name or index. `where` is the place that asks for it."""
        if entry := self._reached_by(name):
            self.used_creatures[entry] = None
            return entry
        message = unknown("creature", name, [entry.name for entry in self.entries()])
        if not any(entry.convert for entry in self.entries()):
            message += ' (an SRD monster needs bestiary = "5e-SRD-Monsters.json")'
        raise where.error(message) if where else FileError.of("bestiary", message)

    def _reached_by(self, name: str) -> Entry | None:
        key = plain(name)
        return next((shelf.creatures[key] for shelf in self._searched() if key in shelf.creatures), None)

    def on_one_shelf(self, entries: Iterable[Entry]) -> list[Table]:
        """Their documents, in which each name and index reaches the creature that it reaches here."""
        documents = []
        for entry in dict.fromkeys(entries):
            document = entry.document
            if entry.index and self._reached_by(entry.index) is not entry:
                del document["index"]
            if self._reached_by(entry.name) is entry:
                documents.append(document)
            elif document.get("index"):  # a later shelf has taken its name
                documents.append(document | {"name": entry.index})
        return documents

    def condition(self, name: str, where: Where) -> Condition:
        key = plain(name)
        if known := _BUILT_IN.get(key) or self.conditions.get(key):
            return known
        for shelf in self._searched():
            if written := shelf.conditions.get(key):
                self.used_conditions[key] = written
                return self.conditions.setdefault(key, _condition(written.read(ConditionSpec)))
        defined = [each.data["name"] for shelf in self._searched() for each in shelf.conditions.values()]
        names = [*CONDITIONS, *defined, *(each.name for each in self.conditions.values())]
        raise where.error(unknown("condition", name, names))

    def use_condition(self, spec: ConditionSpec, where: Where) -> Condition:
        """The condition that a table names or, if it has more than a name, defines."""
        if spec.model_fields_set == {"name"}:
            return self.condition(spec.name, where)
        if plain(spec.name) in _BUILT_IN:
            raise where.error(f'"{spec.name}" is a built-in condition; give this one another name')
        condition = _condition(spec)
        self.conditions.setdefault(plain(spec.name), condition)
        return condition


def _condition(spec: ConditionSpec) -> Condition:
    return Condition(
        name=spec.name,
        marks=sum(1 << MARKS.index(mark) for mark in set(spec.marks)),
        ac=spec.ac,
        speed=spec.speed,
        attack=spec.attack,
        save=spec.save,
        check=spec.check,
        damage=spec.damage,
        resists=frozenset(spec.resists),
        harms=Damage(spec.harms.damage, spec.harms.type) if spec.harms else None,
        heals=spec.heals,
    )
