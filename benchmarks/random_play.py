"""A million random commands, with every invariant checked: python benchmarks/random_play.py [COMMANDS [FIRST_SEED]]"""

import sys
import time
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.engine.random_play import play

PER_GAME = 250


def main(commands: int = 1_000_000, first_seed: int = 0) -> int:
    seeds = range(first_seed, first_seed + max(1, commands // PER_GAME))
    allowed, faults, slowest = Counter[type](), 0, (0.0, 0)
    for seed in seeds:
        start = time.process_time()
        try:
            allowed += play(seed, PER_GAME)[1]
        except Exception:
            faults += 1
            traceback.print_exc(-2)
        slowest = max(slowest, (time.process_time() - start, seed))
    print(f"{len(seeds) * PER_GAME:,} commands in {len(seeds):,} games, {time.process_time():.0f} s of CPU")
    print(f"{allowed.total():,} were allowed, of {len(allowed)} kinds; {faults} games had a fault")
    print(f"the slowest game took {slowest[0]:.2f} s (seed {slowest[1]})")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
