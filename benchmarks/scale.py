"""How batches scale: memory over a million fights, two cores against one, and what `compare` saves.

    python benchmarks/scale.py [memory] [cores] [compare] [--scenario FILE] [--tactic NAME] [--runs N]

Each batch is a whole command, start-up included. It needs Linux or macOS, and exits with 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import sim

MOST_MB = 200
LEAST_SPEED_UP = 1.8
SCENARIO = str(Path(__file__).with_suffix(".toml"))
CHANGES = ["token.guard.hp=30", "token.guard.ac=18", "token.raider.hp=14", "token.raider.count=6"]


def batch(options: argparse.Namespace, runs: int, jobs: int) -> tuple[float, float, dict]:
    """The seconds that it took, the peak megabytes of the largest of its processes, and its result."""
    words = ["batch", options.scenario, "--tactic", options.tactic, "--runs", str(runs), "--jobs", str(jobs), "--json"]
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "sim", *words], stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return time.perf_counter() - began, megabytes, json.loads(printed)


def memory(options: argparse.Namespace) -> bool:
    for runs in (options.runs // 100, options.runs):
        seconds, megabytes, _ = batch(options, runs, 2)
        print(f"{runs:>9,} fights on 2 workers: {megabytes:.0f} MB in the largest process, {seconds:.1f} s")
    return megabytes < MOST_MB


def cores(options: argparse.Namespace) -> bool:
    runs = options.runs // 2
    (one, _, alone), (two, _, shared) = (batch(options, runs, jobs) for jobs in (1, 2))
    print(f"{runs:>9,} fights: {runs / one:,.0f} a second on one core, {runs / two:,.0f} on two: {one / two:.2f} times")
    print(f"{'':>9} the results are {'identical' if alone == shared else 'DIFFERENT'}")
    return one / two >= LEAST_SPEED_UP and alone == shared


def compare(options: argparse.Namespace) -> bool:
    savings = []
    for change in CHANGES:
        result = sim.compare(SCENARIO, runs=10_000, change=[change], seed=1, tactic=options.tactic)
        savings.append(result.saving or float("inf"))
        rates = f"{result.a.win.value:.1%} to {result.b.win.value:.1%}"
        print(f"{change}: {rates}; separate batches would need {savings[-1]:.1f} times the runs")
    return min(savings) >= 1


def main() -> int:
    parts = {part.__name__: part for part in (memory, cores, compare)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scenario", default=SCENARIO, help="for memory and cores")
    parser.add_argument("--tactic", default="rush")
    parser.add_argument("--runs", type=int, default=1_000_000, help="for memory; cores takes half")
    options = parser.parse_args()
    if strays := set(options.parts) - parts.keys():
        parser.error(f"there is no part called {strays.pop()}")
    missed = [name for name in options.parts if not parts[name](options)]
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
