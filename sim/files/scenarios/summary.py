"""Checking a file of any kind through, and counting what it holds."""

from collections import Counter
from pathlib import Path

from sim.files.maps.load import IMPORTED_SUFFIXES
from sim.files.scenarios.bestiary import Bestiary, Shelf
from sim.files.scenarios.load import Loaded, load, load_source
from sim.files.scenarios.places import Mistakes, Table, Where
from sim.files.scenarios.shipped import locate
from sim.files.scenarios.spec import BestiarySpec
from sim.files.scenarios.tokens import bestiary_creature
from sim.files.source import read_toml


def summarise(file: Path | str) -> Table:
    """A FileError, or JSON-ready facts. A scenario's game is started too, which finds misplaced tokens."""
    path = locate(file)
    if path.suffix.lower() in IMPORTED_SUFFIXES:
        return _scenario(load(path))
    source = read_toml(path)
    keys = source.data.keys()
    if keys & {"creature", "condition"} and keys <= BestiarySpec.model_fields.keys():
        return _bestiary(Where(source))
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
        "tokens": len(scenario.creatures),
        "teams": dict(Counter(each.team for each in scenario.creatures)),
        "goals": len(scenario.goals),
        "triggers": len(scenario.triggers),
        "steps": len(loaded.script),
        "unmodelled": {each.id: each.unmodelled for each in scenario.creatures if each.unmodelled},
    }


def _bestiary(where: Where) -> Table:
    spec = where.read(BestiarySpec)
    bestiary, mistakes = Bestiary([Shelf(where)]), Mistakes()
    for entry in bestiary.entries(shipped=False):
        with mistakes.noted():
            bestiary_creature(entry.name, bestiary)
    mistakes.raise_any()
    name = spec.name or where.source.path.stem
    return {"kind": "bestiary", "name": name, "creatures": len(spec.creature), "conditions": len(spec.condition)}
