"""The skirmish, and larger versions of it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import sim
from sim.files.maps.document import map_document
from sim.files.scenarios.load import Loaded, from_document

SKIRMISH = Path(__file__).parent / "fights" / "skirmish.toml"


def crowded() -> Loaded:
    """Ten of each token, on the free ground nearest to where the one stood."""
    loaded = sim.load(SKIRMISH)
    document = loaded.document()
    heights = loaded.scenario.grid.solid().argmin(axis=2)
    free = [(x, y, int(z)) for (x, y), z in np.ndenumerate(heights) if z <= 1]  # not the tops of pillars
    tokens = []
    for copy in range(10):
        for token in document["token"]:
            at = free.pop(int(np.square(np.subtract(free, token["at"])).sum(axis=1).argmin()))
            tokens.append(token | {"id": f"{token['id']}-{copy}", "at": list(at)})
    return from_document(document | {"token": tokens})


def spacious() -> Loaded:
    """The same tokens in the same places, on the map laid out five times by two."""
    loaded = sim.load(SKIRMISH)
    grid = loaded.scenario.grid
    tiled = replace(grid, voxels=np.tile(grid.voxels, (5, 2, 1)))
    return from_document(loaded.document() | {"map": map_document(tiled)})
