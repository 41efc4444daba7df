"""Each monster against the level-5 party, and the share that is modelled: python benchmarks/srd.py FILE [RUNS]"""

import sys
import time
from collections import Counter
from pathlib import Path

from sim.balance.api import simulate
from sim.files.scenarios.load import load_source
from sim.files.source import Source
from sim.files.srd.file import block_of, read_monsters

SHARES = {"whole": "whole", "part": "in part", "none": "not", "moot": "no part in a fight"}


def encounter(file: Path, name: str) -> Source:
    """A hall with a pool at the monster's end, for those that only swim."""
    keys = {
        "bestiary": [file.name],
        "include": ["level-5"],
        "map": {"size": [16, 12, 6], "fill": [{"material": "water", "from": [10, 0, 0], "to": [15, 11, 0]}]},
        "team": {"party": {"from": [1, 3, 0], "to": [3, 8, 0]}},
        "token": [{"id": "monster", "creature": name, "team": "foe", "at": [10, 4, 0]}],
    }
    return Source(file.with_name("encounter.toml"), keys)


def main(file: Path, runs: int) -> None:
    entries, start = read_monsters(file), time.process_time()
    print(f"{'Monster':32} {'wins':>5} {'draws':>6} {'rounds':>7} {'dealt':>6}")
    for entry in entries:
        batch = simulate(load_source(encounter(file, entry.name)), runs, seed=1, jobs=1)
        dealt = next(token.dealt for token in batch.tokens if token.id == "monster")
        wins = batch.wins.get("foe", 0)
        print(f"{entry.name:32} {wins:5} {batch.draws:6} {batch.mean_rounds:7.1f} {dealt:6.0f}", flush=True)
    print(f"{len(entries)} monsters completed {runs} fights each in {time.process_time() - start:.0f} s of CPU\n")

    shares = Counter(share for entry in entries for share in block_of(entry.name, entry.written).shares)
    for section in ("action", "trait", "reaction", "legendary"):
        total = sum(shares[section, share] for share in SHARES)
        parts = (f"{shares[section, share] / max(total, 1):.0%} {label}" for share, label in SHARES.items())
        print(f"{section:10} {total:4}: {', '.join(parts)}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 20)
