"""Random input for a screen, with its invariants checked: python benchmarks/random_input.py SCREEN [COUNT [FIRST_SEED]]

SCREEN is start, play, edit, replay or balance. To repeat a fault, give a COUNT of 1000 and the seed that it names.
"""

import sys
import time
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.ui import monkey

PER_WINDOW = 1000


def main(screen: str, count: int = 100_000, first_seed: int = 0) -> int:
    seed, total, faults, used = first_seed, 0, 0, Counter[str]()
    while total + faults * PER_WINDOW < count:
        try:
            sent, pressed = monkey.run(screen, seed, PER_WINDOW)
            total, used = total + sent, used + pressed
        except Exception:
            faults += 1
            traceback.print_exc(-5)
        seed += 1
    print(f"{screen}: {total:,} events in {seed - first_seed} windows, {time.process_time():.0f} s of CPU")
    print(f"{len(used)} different buttons were pressed; {faults} windows had a fault")
    return int(faults > 0)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in monkey.SCREENS:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
