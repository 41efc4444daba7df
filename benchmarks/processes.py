"""Whole processes, start-up included: the command line, and the loading of large maps."""

import re
from collections.abc import Iterator

from benchmarks import timing
from benchmarks.figures import Figure, Options, duration
from benchmarks.variants import SKIRMISH

MOST_MB = 1000
MEMORY = "The peak of a process that makes, saves and loads all of these maps, so loading alone takes no more."


def commands(options: Options) -> Iterator[Figure]:
    for words, most in ((["--help"], 0.25), (["run", "breach"], 0.5)):
        done = _best(words, options.rounds + 2)  # the first may have bytecode to write
        yield _within(f"`driftgrid {' '.join(words)}`, whole process", done.seconds, most)
    for tactic in ["rush"] if options.quick else ["rush", "tactician"]:
        words = ["batch", SKIRMISH, "--runs", 1000, "--seed", 1, "--jobs", 1, "--tactic", tactic]
        done = _best(words, options.rounds)
        yield Figure(
            f"`driftgrid batch` of 1,000 skirmishes, `{tactic}`, whole process",
            f"{duration(done.seconds)}, {done.megabytes:.0f} MB",
        )


def loading(_: Options) -> Iterator[Figure]:
    done = timing.process(SKIRMISH.parents[1] / "map_files.py", statuses=(0, 1))
    for line in done.printed.splitlines():
        name, spent, most = re.fullmatch(r"(.+?) +([\d.]+) s \(target ([\d.]+) s\)", line).groups()
        yield _within(f"Loading a map: {name}", float(spent), float(most))
    peak = done.megabytes
    yield Figure("Loading 2^24 cells: memory", f"{peak:.0f} MB", target="≤ 1 GB", met=peak <= MOST_MB, note=MEMORY)


def _best(words: list[object], times: int) -> timing.Process:
    return min((timing.process("-m", "sim", *words) for _ in range(times)), key=lambda done: done.seconds)


def _within(work: str, spent: float, most: float) -> Figure:
    ratio = f"{spent / most:.2f}× the target"
    return Figure(work, duration(spent), ratio=ratio, target=f"≤ {most:g} s", met=spent <= most)
