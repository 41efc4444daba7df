"""Fighting one setup many times."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from sim.balance import stats
from sim.balance.fights.chunks import Chunk, Rows, Totals, Wanted
from sim.balance.fights.setup import MOST_RUNS, Imposed, Setup
from sim.balance.fights.workers import Workers
from sim.balance.results import Batch, Variant, summarise
from sim.engine.terms import TACTICS, TARGET_CHOICES
from sim.files.errors import FileError

DEFAULT_RUNS = 2000
FINEST_PRECISION = 0.0001


@dataclass(frozen=True)
class Effort:
    """So many `runs`, or as many as bring the 95% interval within ± `precision`. With both, `runs` is the most."""

    runs: int | None = None
    precision: float | None = None

    def __post_init__(self) -> None:
        if self.runs is not None and not 1 <= self.runs <= MOST_RUNS:
            raise FileError.of("--runs", f"must be from 1 to {MOST_RUNS:,}")
        if self.precision is not None and not FINEST_PRECISION <= self.precision < 0.5:
            raise FileError.of("--precision", f"must be at least {FINEST_PRECISION:.2%}, and under 50%")

    @property
    def least(self) -> int:
        if self.precision is None:
            return self.runs or DEFAULT_RUNS
        return min(self.runs or MOST_RUNS, stats.next_look(self.precision, 0, 1))

    def chunks(
        self, setups: Sequence[Setup], workers: Workers, wanted: Wanted, margin: Callable[[], float]
    ) -> Iterator[Chunk]:
        """The interval is looked at only after numbers of runs that the results decide, never the chunks."""
        done, goal, most = 0, self.least, self.runs or MOST_RUNS
        while done < goal and not workers.stopped:
            yield from workers.play(setups, done, goal, wanted)
            done = goal
            if self.precision is not None and not workers.stopped:
                goal = min(most, stats.next_look(self.precision, done, margin()))
                needed = min(most, stats.runs_for(self.precision, done, margin()))
                workers.expect((needed - done) * len(setups))


def run_batch(
    setup: Setup,
    effort: Effort,
    workers: Workers,
    *,
    heat: bool = False,
    on_rows: Callable[[int, Rows], None] | None = None,
) -> Batch:
    """If the workers are stopped, the result is that of the fights before the first unfinished one."""
    totals = Totals()

    def margin() -> float:
        return max(stats.chance(totals.counts["wins", team], totals.runs).margin for team in setup.teams)

    for chunk in effort.chunks([setup], workers, Wanted(heat, on_rows is not None), margin):
        totals.add(chunk.parts[0], chunk.count)
        if on_rows:
            on_rows(chunk.first, chunk.parts[0].rows)
    return summarise(setup, totals, workers.stopped)


def across_tactics(batch: Batch, effort: Effort, workers: Workers) -> list[Variant]:
    """One change at a time, on the same luck."""
    setup = batch.setup
    changes = [(tactic, "") for tactic in TACTICS] + [("", target) for target in TARGET_CHOICES]
    plans = [Imposed(team, *change) for team in setup.teams for change in changes]
    creatures = [each for stage in setup.stages for each in stage.scenario.creatures]
    novel = [
        plan for plan in plans if any(setup.player_of(plan.on(each)) != setup.player_of(each) for each in creatures)
    ]
    workers.expect(effort.least * len(novel))
    variants = []
    for plan in plans:
        played = run_batch(replace(setup, imposed=plan), effort, workers) if plan in novel else batch
        if played.interrupted:
            break
        variants.append(Variant(plan.team, plan.tactic, plan.target, played.win))
    return variants
