"""Times Driftgrid beside its peers, in CPU time on one core, and prints a Markdown table.

An optimisation must leave every signature as it is. The exit status is 1 if a target is missed.
It needs Linux or macOS; the peers are installed into benchmarks/peers/installed.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

from benchmarks import batches, processes, searches, timing
from benchmarks.figures import HEADING, Figure, Options, Skipped, sign
from benchmarks.peers.install import output

PARTS = {
    part.__name__: part
    for part in (
        batches.skirmish,
        batches.scenarios,
        batches.scaling,
        searches.reach,
        searches.routes,
        searches.flat,
        processes.commands,
        processes.loading,
    )
}


def hardware() -> str:
    try:
        if sys.platform == "darwin":
            return output("sysctl", "-n", "machdep.cpu.brand_string").strip()
        lines = (line.partition(":") for line in output("lscpu", LC_ALL="C").splitlines())
        facts = {name.strip(): value.strip(" -") for name, _, value in lines}
        return facts.get("Model name") or facts.get("Vendor ID") or "an unnamed processor"
    except Skipped:
        return "an unnamed processor"


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="where the MovingAI maps are, at any depth")
    parser.add_argument("--quick", action="store_true", help="short runs: rougher figures, and the same signatures")
    given = parser.parse_intermixed_args()
    if strays := [name for name in given.names if name not in PARTS]:
        parser.error(f"there is no benchmark called {strays[0]}: choose from {', '.join(PARTS)}")
    if given.data and not given.data.is_dir():
        parser.error(f"there is no folder {given.data}")

    if sys.platform == "linux":  # the processes that we start inherit this
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    version = timing.process("-m", "sim", "--version").printed.strip()
    machine = f"{hardware()} ({platform.system()} {platform.machine()}), Python {platform.python_version()}"
    print(f"{version} on one core of {machine}. CPU time{', quick runs' if given.quick else ''}.\n\n{HEADING}")

    figures: list[Figure] = []
    notes: list[str] = []
    for name in given.names or PARTS:
        try:
            for figure in PARTS[name](Options(given.quick, given.data)):
                figures.append(figure)
                print(figure.row(notes), flush=True)
        except Skipped as why:
            figures.append(Figure(name, beside=str(why), target="–"))
            print(figures[-1].row(notes), flush=True)

    print("".join(f"\n{number}. {note}" for number, note in enumerate(notes, 1)))
    results = [figure.met for figure in figures if figure.target]
    signature = sign(sorted(figure.signature for figure in figures if figure.signature))
    tally = f"{results.count(True)} met, {results.count(False)} missed, {results.count(None)} skipped"
    print(f"\n{tally}. Signature of these rows: {signature}")
    return int(False in results)


if __name__ == "__main__":
    sys.exit(main())
