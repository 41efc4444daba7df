"""The other combat simulators, given a scenario's stat lines and timed in processes of their own."""

import json
from pathlib import Path

import numpy as np

from benchmarks.peers.install import from_npm, from_pypi, output, python_3_12
from sim.engine.scenario import Scenario
from sim.engine.spec import Creature

HERE = Path(__file__).parent


def yardstick(scenario: Scenario, seconds: float) -> float:
    """Fights a second."""
    modules = from_npm("dnd-combat-simulator")
    return _rate(output("node", HERE / "yardstick.js", given=_brief(scenario, seconds), NODE_PATH=str(modules)))


def dnd5e_engine(scenario: Scenario, seconds: float) -> float:
    python = python_3_12()
    folder = from_pypi("dnd5e-engine", python)
    return _rate(output(python, HERE / "dnd5e.py", given=_brief(scenario, seconds), PYTHONPATH=str(folder)))


def _rate(printed: str) -> float:
    result = json.loads(printed)
    return result["fights"] / result["seconds"]


def _brief(scenario: Scenario, seconds: float) -> str:
    """The map is flattened: what is solid above head height is a wall, and a terrace is level ground."""
    grid = scenario.grid
    difficult = np.array([material.difficult for material in grid.materials])[grid.voxels[:, :, 0]]
    return json.dumps(
        {
            "seconds": seconds,
            "size": grid.size,
            "blocked": np.argwhere(grid.solid()[:, :, 1]).tolist(),
            "difficult": np.argwhere(difficult).tolist(),
            "tokens": [_stat_line(creature) for creature in scenario.creatures],
        }
    )


def _stat_line(creature: Creature) -> dict[str, object]:
    action = creature.actions[0]
    dice = action.outcome.damage[0].dice
    return {
        **{key: getattr(creature, key) for key in ("id", "team", "hp", "ac", "initiative")},
        **{key: getattr(dice, key) for key in ("count", "sides", "bonus")},
        "at": creature.start.low[:2],
        "str": creature.scores[0],
        "dex": creature.scores[1],
        "action": action.name,
        "to_hit": action.to_hit,
        "range": action.normal_range or action.reach,
    }
