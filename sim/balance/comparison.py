"""Two setups on the same luck."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from sim.balance import stats
from sim.balance.batch import Effort
from sim.balance.fights.chunks import Rows, Totals, Wanted
from sim.balance.fights.setup import Setup
from sim.balance.fights.workers import Workers
from sim.balance.results import Batch, Finding, summarise
from sim.balance.stats import Estimate
from sim.engine.series import COLUMNS, WON


@dataclass(frozen=True)
class Comparison(Finding):
    """Each difference is B's less A's. `saving` is how many times the runs two separate batches would have needed."""

    runs: int
    interrupted: bool
    win: Estimate
    wipe: Estimate
    deaths: Estimate
    rounds: Estimate
    only_a_won: int
    only_b_won: int
    saving: float | None
    a: Batch
    b: Batch


def _measures(rows: Rows) -> dict[str, Rows]:
    columns = {name: rows[:, COLUMNS.index(name)] for name in ("wiped", "deaths", "rounds")}
    return columns | {"won": (rows[:, COLUMNS.index("outcome")] == WON).astype(np.int64)}


def run_comparison(a: Setup, b: Setup, effort: Effort, workers: Workers) -> Comparison:
    """Both have A's seed, so a token of the same id rolls the same dice in each."""
    setups = [a, replace(b, seed=a.seed)]
    totals = [Totals(), Totals()]
    changes: dict[str, Counter[int]] = {name: Counter() for name in ("won", "wiped", "deaths", "rounds")}

    def difference(name: str) -> Estimate:
        return stats.paired_difference(changes[name][1], changes[name][-1], totals[0].runs)

    for chunk in effort.chunks(setups, workers, Wanted(rows=True), lambda: difference("won").margin):
        for total, part in zip(totals, chunk.parts, strict=True):
            total.add(part, chunk.count)
        before, after = (_measures(part.rows) for part in chunk.parts)
        for name, counts in changes.items():
            values, times = np.unique(after[name] - before[name], return_counts=True)
            counts.update(dict(zip(values.tolist(), times.tolist(), strict=True)))

    stopped = workers.stopped
    first, second = (summarise(setup, total, stopped) for setup, total in zip(setups, totals, strict=True))
    win, gained, lost = difference("won"), changes["won"][1], changes["won"][-1]
    paired = (gained + lost) / max(1, first.runs) - win.value**2
    separate = sum(each.win.value * (1 - each.win.value) for each in (first, second))
    return Comparison(
        runs=first.runs,
        interrupted=stopped,
        win=win,
        wipe=difference("wiped"),
        deaths=stats.mean(changes["deaths"]),
        rounds=stats.mean(changes["rounds"]),
        only_a_won=lost,
        only_b_won=gained,
        saving=separate / paired if paired > 0 else None,
        a=first,
        b=second,
    )
