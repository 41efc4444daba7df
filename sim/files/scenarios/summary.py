"""Checking a file of any kind through, and counting what it holds."""

from collections import Counter
from pathlib import Path

from sim.engine.spec import Creature
from sim.files.data import Table
from sim.files.maps.load import IMPORTED_SUFFIXES
from sim.files.scenarios.bestiary import Bestiary, Shelf, read_shelf
from sim.files.scenarios.kinds import kind_of_file
from sim.files.scenarios.load import Loaded, load, load_source
from sim.files.scenarios.parts import Parts
from sim.files.scenarios.places import Mistakes, Where
from sim.files.scenarios.shipped import locate
from sim.files.scenarios.spec import BestiarySpec, PartSpec
from sim.files.scenarios.tokens import bestiary_creature, build_tokens
from sim.files.source import read_toml
from sim.files.srd.file import holds_monsters


def summarise(file: Path | str) -> Table:
    """A FileError, or JSON-ready facts. A scenario's game is started too, which finds misplaced tokens."""
    path = locate(file)
    if holds_monsters(path):
        return _bestiary(read_shelf(path), path.stem)
    if path.suffix.lower() in IMPORTED_SUFFIXES:
        return _scenario(load(path))
    source = read_toml(path)
    kind = kind_of_file(source.data)
    if kind == "party":
        return _party(Where(source))
    if kind == "bestiary":
        spec = Where(source).read(BestiarySpec)
        return _bestiary(Shelf(Where(source)), spec.name or path.stem)
    loaded = load_source(source)
    if loaded.day is None:
        return _scenario(loaded)
    stages = [_scenario(stage) for stage in loaded.stages]
    return {
        "kind": "day",
        "name": loaded.name,
        "size": stages[0]["size"],
        "solid": stages[0]["solid"],
        "stages": stages,
    }


def _scenario(loaded: Loaded) -> Table:
    scenario = loaded.scenario
    if scenario.creatures:
        loaded.start()
    return {
        "kind": "scenario" if scenario.creatures or loaded.script else "map",
        "name": loaded.name,
        "size": list(scenario.grid.size),
        "solid": int(scenario.grid.solid().sum()),
        **_cast(scenario.creatures),
        "goals": len(scenario.goals),
        "triggers": len(scenario.triggers),
        "steps": len(loaded.script),
    }


def _cast(creatures: list[Creature]) -> Table:
    return {
        "tokens": len(creatures),
        "teams": dict(Counter(each.team for each in creatures)),
        "unmodelled": {each.id: each.unmodelled for each in creatures if each.unmodelled},
    }


def tokens_in(path: Path) -> list[Creature] | None:
    """Those of a party or a scenario. None for any other file."""
    source = read_toml(path) if path.suffix.lower() == ".toml" else None
    kind = kind_of_file(source.data) if source else ""
    if source and kind == "party":
        return _members(Where(source))
    return load_source(source).scenario.creatures if source and kind == "scenario" and "map" in source.data else None


def _party(where: Where) -> Table:
    return {"kind": "party", "name": where.read(PartSpec).name or where.source.stem, **_cast(_members(where))}


def _members(where: Where) -> list[Creature]:
    parts, mistakes = Parts(where.read(PartSpec), where), Mistakes()
    bestiary = Bestiary([*parts.shelves, *parts.own_shelves])
    creatures: list[Creature] = []
    for token in parts.tokens.values():
        token.keys.setdefault("start", ((0, 0, 0), where))  # the scenario that includes it will place it
        with mistakes.noted():
            creatures += build_tokens(token, None, bestiary, None)
    mistakes.raise_any()
    return creatures


def _bestiary(shelf: Shelf, name: str) -> Table:
    bestiary, mistakes = Bestiary([shelf]), Mistakes()
    for entry in bestiary.entries(shipped=False):
        with mistakes.noted():
            bestiary_creature(entry.name, bestiary)
    mistakes.raise_any()
    return {"kind": "bestiary", "name": name, "creatures": len(shelf.entries), "conditions": len(shelf.conditions)}
