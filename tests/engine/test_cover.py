"""S7's lines, against the plain geometry of segments and boxes."""

import random
from itertools import product

import numpy as np
import pytest

from sim.engine.rules import cover
from sim.files.scenarios.load import from_document

SIZE = (7, 6, 4)
CORNERS = np.array(list(product((1e-4, 1 - 1e-4), repeat=3)))
LEVELS = [0, 1, 1, 1, 1, 2, 2, 2, 3]  # by the lines blocked


def level(solids, start, end, margin):
    """A line that exactly grazes an edge is blocked if the `margin` is positive, and passes if it is negative."""
    eyes, aims = (start + CORNERS)[:, None, None], (end + CORNERS)[None, :, None]
    with np.errstate(divide="ignore"):
        near, far = (solids - margin - eyes) / (aims - eyes), (solids + 1 + margin - eyes) / (aims - eyes)
    enters, leaves = np.minimum(near, far).max(-1), np.maximum(near, far).min(-1)
    blocked = ((enters < leaves) & (enters < 1) & (leaves > 0)).any(-1)
    return LEVELS[blocked.sum(1).min()]


@pytest.mark.parametrize("seed", range(5))
def test_cover_is_what_the_lines_say(seed):
    luck = random.Random(seed)
    cells = luck.sample(list(product(*map(range, SIZE))), 80)
    solids, free = cells[:30], cells[30:]
    fill = [{"material": "wall", "from": list(cell)} for cell in solids]
    game, found = from_document({"map": {"size": list(SIZE), "fill": fill}}).start(), set()
    for _ in range(80):
        start, end = luck.sample(free, 2)
        least, most = (level(np.array(solids), np.array(start), np.array(end), margin) for margin in (-1e-8, 1e-8))
        found.add(actual := cover.level(cover.view(game, start, 1, end, 1)))
        assert least <= actual <= most, (start, end)
    assert found == set(LEVELS)
