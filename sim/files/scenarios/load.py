"""Every way to get a scenario or a day: from a file, from a document, or by changing one that is loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from sim.engine.command import Command
from sim.engine.commands import Rest
from sim.engine.game import Game
from sim.engine.scenario import Day, Scenario, ScenarioError, Stage
from sim.files.data import Table
from sim.files.errors import FileError
from sim.files.maps.load import IMPORTED_SUFFIXES, build_map, load_map, map_in
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.build import Encounter
from sim.files.scenarios.kinds import MAP_KEYS, kind_of_file
from sim.files.scenarios.overrides import Overrides, apply_overrides, by_names
from sim.files.scenarios.places import Where
from sim.files.scenarios.scope import Scope
from sim.files.scenarios.shipped import locate, locate_from
from sim.files.scenarios.spec import DaySpec, ScenarioSpec
from sim.files.scenarios.steps import Step, arguments
from sim.files.schema import FORMAT_VERSION
from sim.files.source import Source, read_toml
from sim.grid.model import Grid

_NAMED_UNDER = {"party": "include", "bestiary": "bestiary"}


@dataclass(frozen=True, eq=False)
class Loaded:
    """A scenario, ready to play. For a day, `day` and `stages` are set, and the rest is that of its first stage."""

    path: Path
    _encounter: Encounter = field(repr=False)
    day: Day | None = field(default=None, repr=False)
    stages: tuple["Loaded", ...] = field(default=(), repr=False)
    _day_keys: Table = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return (self.day or self.scenario).name

    @property
    def about(self) -> str:
        return str((self._day_keys or self._encounter.where.data).get("about", ""))

    @property
    def scenario(self) -> Scenario:
        return self._encounter.scenario

    @property
    def script(self) -> list[Step]:
        return self._encounter.script

    @property
    def bestiary(self) -> Bestiary:
        return self._encounter.bestiary

    @property
    def every_stage(self) -> tuple["Loaded", ...]:
        """A lone scenario is its own only stage."""
        return self.stages or (self,)

    def stage(self, number: int) -> "Loaded":
        """Counting from 1, as --stage does."""
        if not 1 <= number <= len(self.every_stage):
            raise FileError.of(self.path, f"--stage must be from 1 to {len(self.every_stage)}")
        return self.every_stage[number - 1]

    def start(self, seed: int | None = None, fight: int | None = None) -> Game:
        """A new game. A token that cannot stand where it was put is a FileError that names its place."""
        try:
            return Game(self.scenario, seed, self._encounter.fight if fight is None else fight)
        except ScenarioError as error:
            raise self._encounter.token_places.get(error.token, self._encounter.where).error(str(error)) from None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Makes a FileError of what only play brings out: a start box that runs out of room, or endless triggers."""
        try:
            yield
        except ScenarioError as error:
            raise FileError.of(self.path, str(error)) from None

    def document(self, *, script: bool = True, pictures: bool = True) -> Table:
        """JSON-ready data that needs no other file; `from_document` turns it back. Tokens' pictures are left out."""
        from sim.files.maps.document import map_document

        if self.day:
            stages = [
                deepcopy(keys) | {"scenario": stage.document(script=script, pictures=pictures)}
                for keys, stage in zip(self._day_keys["stage"], self.stages, strict=True)
            ]
            return {"format": FORMAT_VERSION, **self._day_keys, "name": self.name, "stage": stages}
        keys = {key: value for key, value in self._encounter.keys().items() if script or key != "script"}
        return deepcopy(keys) | {"map": map_document(self.scenario.grid, pictures=pictures)}

    def changed(self, overrides: Overrides, *, script: bool = False) -> "Loaded":
        """A copy with `path=value` overrides. The script was written for the original, so it goes unless asked for."""
        document = apply_overrides(self.document(script=script), overrides, self.path)
        shelves = [shelf for stage in self.every_stage for shelf in stage.bestiary.shelves]
        try:
            return _Reader(on_disk=False, fallback=Bestiary(shelves)).anything(Where(Source(self.path, document)))
        except FileError as error:
            raise FileError(
                replace(each, place=by_names(document, each.place)) if each.file == str(self.path) else each
                for each in error.problems
            ) from None


def load(file: Path | str, overrides: Overrides = ()) -> Loaded:
    """Read a scenario, a day or a map, by its path or its shipped name. Any mistake is a FileError.

    With `overrides` the script is left out: see `Loaded.changed`.
    """
    path = locate(file)
    if path.suffix.lower() in IMPORTED_SUFFIXES:
        loaded = _bare_map(path, load_map(path))
    else:
        loaded = load_source(read_toml(path))
    return loaded.changed(overrides) if overrides else loaded


def load_source(source: Source) -> Loaded:
    """The same for a text that has been parsed, such as an editor's. The files that it names are read."""
    return _Reader(on_disk=True).anything(Where(source))


def from_document(document: Table, label: Path | str = "scenario") -> Loaded:
    """Build what `Loaded.document` gave. It opens no file that the document names; `label` is for errors."""
    return _Reader(on_disk=False).anything(Where(Source(Path(label), document)))


def _bare_map(path: Path, grid: Grid) -> Loaded:
    where = Where(Source(path, {"map": {}}))
    return Loaded(path, Encounter(ScenarioSpec.model_construct(map={}), where, grid))


@dataclass(frozen=True)
class _Reader:
    on_disk: bool
    fallback: Bestiary | None = None

    def anything(self, where: Where) -> Loaded:
        if not isinstance(where.data, dict):
            raise where.error("should be a table")
        if not where.data:
            raise where.error("is empty: it holds no map, scenario or day")
        return self.day(where) if "stage" in where.data else self.scenario(where)

    def scenario(self, where: Where) -> Loaded:
        path, data = where.source.path, where.data
        kind = kind_of_file(data)
        if kind == "map":
            return _bare_map(path, self.grid(where, where))
        if key := _NAMED_UNDER.get(kind):
            raise where.at("map").error(f'is missing: this is a {kind}, which a scenario names under "{key}"')
        if key := next((each for each in data if each in MAP_KEYS), None):
            raise where.at(key).error(f"is a key of a map, and the others here are a scenario's: write map.{key}")
        spec = where.read(ScenarioSpec)
        if not self.on_disk and (spec.names_files or isinstance(spec.map, str)):
            raise where.error("an embedded scenario cannot name other files")
        return Loaded(path, Encounter(spec, where, self.grid(where, where.at("map")), self.fallback))

    def grid(self, scenario: Where, map_: Where) -> Grid:
        source = scenario.source
        if self.on_disk and not scenario.place:
            return map_in(source)
        try:
            if self.on_disk:
                return map_in(Source(source.path, {"map": map_.data}))
            return build_map(map_.data, source.path)
        except FileError as error:  # the map's reader took it for the whole file
            raise FileError(
                source.problem(map_.place + each.place[self.on_disk :], each.message)
                if each.file == str(source.path)
                else each
                for each in error.problems
            ) from None

    def day(self, where: Where) -> Loaded:
        spec = where.read(DaySpec)
        stages = tuple(self.stage(where.at("stage", n, "scenario")) for n in range(len(spec.stage)))
        team = Scope(stages[0].scenario).find("team", spec.team, where.at("team"))
        day = Day([], spec.name or where.source.stem, team)
        for n, (keys, stage) in enumerate(zip(spec.stage, stages, strict=True)):
            here, scope = where.at("stage", n), Scope(stage.scenario)
            if team not in scope.names["team"].names:
                raise here.at("scenario").error(f'has no team spelled "{team}", the one that goes through the day')
            rests: list[Command] = [
                Rest(**arguments(rest, here.at("rest", k), scope, Rest), team=team) for k, rest in enumerate(keys.rest)
            ]
            day.stages.append(Stage(stage.scenario, rests))
        return Loaded(where.source.path, stages[0]._encounter, day, stages, where.data)

    def stage(self, where: Where) -> Loaded:
        if isinstance(where.data, dict):
            return self.scenario(where)
        if not (self.on_disk and isinstance(where.data, str)):
            raise where.error("should be the name of a file" if self.on_disk else "should be a table")
        inner = Where(read_toml(locate_from(where.data, where)))
        if "stage" in inner.data:
            raise where.error("is itself a day, and a stage should be a scenario")
        return self.anything(inner)
