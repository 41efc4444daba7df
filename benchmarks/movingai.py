"""Our route lengths against those published with the MovingAI maps: python benchmarks/movingai.py FOLDER [--rows N]

Each .map or .3dmap needs its .scen or .3dscen beside it. It exits with 1 if a length is more than 0.01% out.
"""

import argparse
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import sim
from sim.engine import routes
from sim.engine.geometry import CELL
from sim.files.maps.document import map_document
from sim.files.scenarios.load import from_document
from sim.grid.model import Cell, Grid

Blocks = NDArray[np.bool_]  # indexed [x, y, z]

TOLERANCE = 0.0001
TOP_SPEED = 100_000
QUERIES = {".map": ".scen", ".3dmap": ".3dscen"}


@dataclass(frozen=True)
class Query:
    line: int
    start: Cell
    goal: Cell
    length: float  # in cells


class Traveller:
    """A one-cell creature, alone among blocks."""

    def __init__(self, blocks: Blocks, diagonals: str, mode: str = "fly", feet: int = TOP_SPEED) -> None:
        start = np.unravel_index(blocks.argmin(), blocks.shape)
        speed = {"walk": feet} if mode == "walk" else {"fly": feet, "hover": True}
        document = {
            "map": map_document(Grid(blocks.astype(np.uint16))),  # air is material 0, and wall is 1
            "rules": {"diagonals": diagonals},
            "token": [{"id": "traveller", "at": [int(each) for each in start], "speed": speed}],
        }
        self.game = from_document(document).start()
        self.game.telling = False  # or a refusal would search on, to say what is in the way
        self.body = self.game.body("traveller")

    def put(self, at: Cell) -> None:
        if self.game.apply(sim.rulings.SetToken("traveller", at)).refusal or self.body.at != at:
            raise ValueError(f"the traveller cannot stay at {at}")

    def route(self, goal: Cell) -> routes.Route:
        return routes.plan(self.game, self.body, goal, None, None)


def read_blocks(path: Path) -> Blocks:
    lines = path.read_text().splitlines()
    if path.suffix == ".map":
        return np.array([[letter not in ".GS" for letter in row] for row in lines[4:] if row]).T[:, :, None]
    blocks = np.zeros([int(word) for word in lines[0].split()[1:]], bool)
    blocks[tuple(np.loadtxt(lines[1:], int, ndmin=2).T)] = True
    return blocks


def read_queries(path: Path, most: int) -> list[Query]:
    """A sample of those that go with a map. A smaller sample is the start of a larger one."""
    queries = []
    for number, line in enumerate(path.with_name(path.name + QUERIES[path.suffix]).read_text().splitlines(), 1):
        words = line.split()
        if len(words) == 9:
            x, y, to_x, to_y = map(int, words[4:8])
            queries.append(Query(number, (x, y, 0), (to_x, to_y, 0), float(words[8])))
        elif len(words) == 8:
            x, y, z, to_x, to_y, to_z = map(int, words[:6])
            queries.append(Query(number, (x, y, z), (to_x, to_y, to_z), float(words[6])))
    random.Random(0).shuffle(queries)
    return queries[:most]


def errors(path: Path, rows: int) -> list[tuple[float, Query, float]]:
    """For each sampled row: how far out we are as a share, the row, and our length, which is infinite for no route."""
    traveller, found = Traveller(read_blocks(path), "exact"), []
    for query in read_queries(path, rows):
        traveller.put(query.start)
        route = traveller.route(query.goal)
        ours = float("inf") if route.refusal and query.start != query.goal else route.cost / CELL
        found.append((abs(ours - query.length) / (query.length or 1), query, ours))
    return found


def maps_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix in QUERIES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=200, help="the most to sample for each map")
    options = parser.parse_args()
    if options.rows < 1:
        parser.error("--rows must be at least 1")
    if not maps_in(options.folder):
        parser.error(f"there is no .map or .3dmap file in {options.folder}")
    failed = False
    for path in maps_in(options.folder):
        began = time.process_time()
        try:
            found = errors(path, options.rows)
        except (OSError, ValueError) as error:
            parser.error(f"{path}: {error}")
        wrong = [(query, ours) for error, query, ours in found if error > TOLERANCE]
        worst, spent = max(error for error, _, _ in found), time.process_time() - began
        print(f"{path.name}: {len(found) - len(wrong)} of {len(found)} agree, at worst {worst:.5%} out ({spent:.1f} s)")
        for query, ours in wrong:
            print(f"  line {query.line}: {query.start} to {query.goal} is {query.length:.5f}, and ours is {ours:.5f}")
        sys.stdout.flush()
        failed |= bool(wrong)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
