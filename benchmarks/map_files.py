"""CPU time to load large maps, against the targets: python benchmarks/map_files.py"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from sim.files.maps.load import load_map
from sim.files.maps.save import save_map
from sim.grid.model import MATERIALS, Grid


def main() -> int:
    luck, missed = np.random.default_rng(0), False
    with tempfile.TemporaryDirectory() as folder:
        cases = []
        for size, target in (((256, 256, 32), 0.5), ((1024, 1024, 16), 5)):
            path = Path(folder, f"{size[0]}.toml")
            save_map(Grid(luck.integers(len(MATERIALS), size=size, dtype=np.uint16)), path)
            cases.append((f"{size} as layers", path, target))
        corners = luck.integers((1024, 1024, 16), size=(20_000, 2, 3)).tolist()
        fills = "".join(f'{{ material = "wall", from = {a}, to = {b} }},\n' for a, b in corners)
        path = Path(folder, "fills.toml")
        path.write_text(f"size = [1024, 1024, 16]\nfill = [\n{fills}]")
        for name, file, target in (*cases, ("20,000 huge overlapping fills", path, 5)):
            start = time.process_time()
            load_map(file)
            spent = time.process_time() - start
            missed |= spent > target
            print(f"{name:32} {spent:5.2f} s (target {target} s)")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
