"""Fights through `sim.simulate` in one process. Each batch starts with cold caches, and its set-up is timed too."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import sim
from benchmarks import variants
from benchmarks.figures import Figure, Options, Skipped, duration, rounded, sign
from benchmarks.peers import simulators
from sim.balance.fights.setup import Setup, set_up
from sim.engine.scenario import Scenario
from sim.files.scenarios.load import Loaded
from sim.files.scenarios.shipped import shipped

SEED = 1
SHARES = {"rush": 3, "tactician": 6}  # the yardstick may be so many times as fast
LEAST_RUSH = 10_000  # fights a second
YARDSTICK = (
    "The yardstick is dnd-combat-simulator, warmed up, with the same stat lines. "
    "It does less: dice alone, with no map, movement, sight, cover, criticals or statistics. "
    "Our batch starts with cold caches, and is what counts; “then” is the pace of further fights."
)
DND5E_ENGINE = (
    "dnd5e-engine plays the map flattened, with its nearest weapons for the party, and every foe fights hand to hand. "
    "It has more of the 2024 rules, and builds every event."
)
DAYS = "Shipped scenarios are played by `tactician`, unless a token names another. A run of a day is all its stages."


@dataclass(frozen=True)
class Pace:
    turns: float  # a second, as is the next
    fights: float
    setup: Setup = field(repr=False)
    runs: int

    def onwards(self) -> "Pace":
        """The pace of new fights, a quarter as many, on the caches that the batch has filled."""
        runs, began = self.runs // 4, time.process_time()
        turns = self.setup.series(self.runs, runs).turns
        spent = time.process_time() - began
        return Pace(turns / spent, runs / spent, self.setup, self.runs + runs)


def pace(loaded: Loaded, tactic: str, seconds: float) -> Pace:
    """Batches grow until one takes about so long."""
    runs = 4
    while True:
        began = time.process_time()
        batch = sim.simulate(loaded, runs, seed=SEED, jobs=1, tactic=tactic)
        spent = time.process_time() - began
        if spent >= 0.7 * seconds:
            return Pace(batch.turns / spent, runs / spent, batch.setup, runs)
        runs = round(runs * min(20, 1.1 * seconds / spent))


def signature(loaded: Loaded, tactic: str, runs: int) -> str:
    """Of each fight's winner, rounds, turns and deaths, and the health left to every token."""
    return sign(set_up(loaded, seed=SEED, tactic=tactic).series(0, runs, rows=True).table())


def _seconds(options: Options) -> float:
    return 0.4 if options.quick else 2


def _peer(timed: Callable[[Scenario, float], float], loaded: Loaded, options: Options) -> tuple[float, str]:
    """Its fights a second; or 0, and why it was skipped."""
    try:
        return timed(loaded.scenario, _seconds(options)), ""
    except Skipped as why:
        return 0, str(why)


def skirmish(options: Options) -> Iterator[Figure]:
    loaded = sim.load(variants.SKIRMISH)
    ours, warm, theirs = dict.fromkeys(SHARES, 0.0), dict.fromkeys(SHARES, 0.0), 0.0
    for _ in range(options.rounds):  # in turn, so that a busy spell cannot fall on one side alone
        rate, why = _peer(simulators.yardstick, loaded, options)
        theirs = max(theirs, rate)
        for tactic in SHARES:
            own = pace(loaded, tactic, _seconds(options))
            ours[tactic], warm[tactic] = max(ours[tactic], own.fights), max(warm[tactic], own.onwards().fights)
    shown = {tactic: f"{rounded(rate)} fights/s" for tactic, rate in ours.items()}

    for tactic, share in SHARES.items():
        yield Figure(
            f"Skirmish, `{tactic}`",
            f"{shown[tactic]} (then {rounded(warm[tactic])})",
            f"yardstick {rounded(theirs)} fights/s" if theirs else f"yardstick: {why}",
            f"{ours[tactic] / theirs:.3g}× the rate" if theirs else "",
            f"≥ 1/{share}",
            ours[tactic] * share >= theirs if theirs else None,
            signature(loaded, tactic, 200),
            YARDSTICK,
        )
    yield Figure("Skirmish, `rush`", shown["rush"], target=f"≥ {LEAST_RUSH:,}/s", met=ours["rush"] >= LEAST_RUSH)
    theirs, why = _peer(simulators.dnd5e_engine, loaded, options)
    yield Figure(
        "Skirmish, `tactician`",
        shown["tactician"],
        f"dnd5e-engine {rounded(theirs)} fights/s" if theirs else f"dnd5e-engine skipped: {why}",
        f"{rounded(ours['tactician'] / theirs)}× the rate" if theirs else "",
        note=DND5E_ENGINE,
    )


def scenarios(options: Options) -> Iterator[Figure]:
    base = pace(sim.load(variants.SKIRMISH), "tactician", _seconds(options)).turns
    for name, path in shipped().items():
        loaded = sim.load(path)
        own = pace(loaded, "tactician", _seconds(options))
        yield Figure(
            f"Scenario `{name}`",
            f"{rounded(own.turns)} turns/s (then {rounded(own.onwards().turns)}), {rounded(own.fights)} runs/s",
            f"skirmish {rounded(base)} turns/s",
            f"{own.turns / base:.3g}× the rate",
            "≥ 1/4",
            own.turns * 4 >= base,
            signature(loaded, "tactician", 20),
            DAYS,
        )


def scaling(options: Options) -> Iterator[Figure]:
    larger = [("tokens", variants.crowded(), 3, 5), ("area", variants.spacious(), 1.5, 50)]
    for tactic in SHARES:
        base = pace(sim.load(variants.SKIRMISH), tactic, _seconds(options)).turns
        for what, loaded, most, signed in larger:
            own = pace(loaded, tactic, _seconds(options)).turns
            yield Figure(
                f"Ten times the {what}, `{tactic}`",
                f"{duration(1 / own)} a turn",
                f"skirmish {duration(1 / base)}",
                f"{base / own:.2f}× the time",
                f"≤ {most}×",
                base <= most * own,
                signature(loaded, tactic, signed),
            )
