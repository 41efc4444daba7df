"""What a TOML file holds, judged by its keys."""

from sim.files.data import Table
from sim.files.maps.spec import MapSpec
from sim.files.scenarios.spec import BestiarySpec, PartSpec, ScenarioSpec

MAP_KEYS = MapSpec.model_fields.keys() - ScenarioSpec.model_fields.keys()
_SCENARIO_KEYS = ScenarioSpec.model_fields.keys() - MapSpec.model_fields.keys()


def kind_of_file(data: Table) -> str:
    """A day, map, bestiary, party or scenario. With a token placed, it is a scenario, even one that lacks its map."""
    keys = data.keys() & _SCENARIO_KEYS
    if "stage" in data:
        return "day"
    if not keys:
        return "scenario" if "map" in map(str.casefold, data) else "map"
    if data.keys() & MAP_KEYS:
        return "scenario"
    if keys & {"creature", "condition"} and keys <= BestiarySpec.model_fields.keys():
        return "bestiary"
    tokens = data.get("token")
    unplaced = isinstance(tokens, list) and all(isinstance(each, dict) and "at" not in each for each in tokens)
    return "party" if tokens and unplaced and keys <= PartSpec.model_fields.keys() else "scenario"
