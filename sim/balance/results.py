"""What a batch found, worked out from its totals. Amounts are means for a run unless they say otherwise."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from sim.balance import stats
from sim.balance.examples import Example, examples
from sim.balance.fights.chunks import Totals
from sim.balance.fights.setup import Fight, Setup
from sim.balance.stats import Chance, Spread, chance
from sim.engine.spec import Creature
from sim.engine.tally import CHARTED_ROUNDS
from sim.engine.terms import OBJECT
from sim.files.schema import FORMAT_VERSION
from sim.grid.model import Cell

Sums = Counter[tuple[Any, ...]]
Heat = dict[tuple[str, str], dict[Cell, float]]  # by kind (tally.HEATS) and team: the mean for a fight in each cell
Cast = Mapping[str, Creature]

PRIVATE = {"json": False}


@dataclass(frozen=True)
class Blow:
    """Damage to a team from one cause. `source` names a kind of token, and is empty for a fall or the like."""

    team: str
    source: str
    cause: str
    damage: float
    share: float  # of all the damage to that team
    felled: float  # tokens that it was the first to bring down

    @property
    def name(self) -> str:
        return _blow_name(self.source, self.cause)


@dataclass(frozen=True)
class Token:
    """To be `down` is to have dropped to 0 health or left the map. `felled_by` has each cause's share of that."""

    id: str
    name: str
    team: str
    down: Chance
    death: Chance
    dead_at_end: Chance  # less than `death` if it can be brought back
    dealt: float
    taken: float
    felled_by: dict[str, float]


@dataclass(frozen=True)
class Spending:
    team: str
    token: str
    resource: str
    amount: float


@dataclass(frozen=True)
class Stage:
    """One encounter, over the runs that reached it. Health is a share of the team's most."""

    name: str
    reached: Chance
    won: Chance
    wiped: dict[str, Chance]
    rounds: Spread
    health: dict[str, list[float]]  # by team: at the start, then after each round; a finished fight keeps its last
    health_after: float  # of the followed team, before any rest
    lost: float  # of the followed team: tokens dead or gone by the end of it, rests included
    refused_rests: int
    tokens: list[Token]
    spent: list[Spending]
    heat: Heat = field(repr=False, metadata=PRIVATE)

    def health_before(self, team: str) -> float:
        """Objects have no share in a team's health, so a team of nothing else has none."""
        return self.health.get(team, [0.0])[0]

    @property
    def last_charted(self) -> int:
        """The last round for which `health` has a figure."""
        return min((len(shares) - 1 for shares in self.health.values()), default=0)


@dataclass(frozen=True)
class Variant:
    """The followed team's chance to win when all of one `team` take a `tactic` or a `target`."""

    team: str
    tactic: str
    target: str
    win: Chance


class Finding:
    """The answer to a question of balance. As text, it is what the command line prints."""

    def json(self) -> dict[str, Any]:
        return {"format": FORMAT_VERSION, **as_json(self)}

    def report(self, path: Path | str) -> None:
        """Write it as one HTML file that needs no network."""
        from sim.balance.views.report import write_report

        write_report(self, Path(path))

    def __str__(self) -> str:
        from sim.balance.views.terminal import told

        return told(self)


@dataclass(frozen=True)
class Batch(Finding):
    """A run is one fight, or one whole day. A day is won by winning every stage."""

    name: str
    seed: int
    team: str
    runs: int
    wins: dict[str, int]
    draws: int
    mean_rounds: float
    turns: int
    interrupted: bool
    win_chance: dict[str, Chance]
    draw_chance: Chance
    wipe_chance: Chance
    rounds: Spread
    tokens: list[Token]
    damage: list[Blow]
    spent: list[Spending]
    stages: list[Stage]
    tactics: dict[str, dict[str, list[str]]]  # team, then who plays, then token ids
    unmodelled: dict[str, list[str]]  # by token id
    examples: dict[str, Example]
    setup: Setup = field(repr=False, compare=False, metadata=PRIVATE)
    across: list[Variant] = field(default_factory=list)

    @property
    def win(self) -> Chance:
        """The followed team's."""
        return self.win_chance[self.team]

    @property
    def deaths(self) -> float:
        """The mean number of the followed team that die."""
        return sum(each.death.value for each in self.tokens if each.team == self.team)

    @property
    def is_day(self) -> bool:
        return self.setup.loaded.day is not None

    def fight(self, which: int | str) -> Fight:
        """One of its fights, to be played again: by number, or "typical", "closest", "best" or "worst"."""
        return self.setup.fight(self.examples[which].fight if isinstance(which, str) else which)


def as_json(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: as_json(getattr(value, each.name)) for each in fields(value) if each.metadata != PRIVATE}
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items()}
    return [as_json(each) for each in value] if isinstance(value, list | tuple) else value


def unite(lists: dict[str, list[str]], more: Mapping[str, Sequence[str]]) -> None:
    """Adds to each list whatever it lacks."""
    for key, entries in more.items():
        lists[key] = list(dict.fromkeys([*lists.get(key, []), *entries]))


def name_of(creature: Creature) -> str:
    return creature.name or creature.id


def kind_of(creature: Creature) -> str:
    """Raider 1 and Raider 2 are both Raider."""
    return re.sub(r"(?<=\D) ?\d+$", "", name_of(creature)).strip() or name_of(creature)


def _blow_name(source: str, cause: str) -> str:
    return f"{source}: {cause}" if source else cause


def _named(sums: Sums, name: str) -> list[tuple[Any, ...]]:
    """The keys of one count, each with its total at the end. Sorted, so that no result depends on the chunks."""
    return sorted((*key[1:], total) for key, total in sums.items() if key[0] == name)


def summarise(setup: Setup, totals: Totals, interrupted: bool = False) -> Batch:
    runs, counts = totals.runs, totals.counts
    casts = [{each.id: each for each in stage.scenario.creatures} for stage in setup.day.stages]
    played = list(zip(casts, totals.stages or [Counter() for _ in casts], strict=True))
    rounds = stats.spread(dict(_named(counts, "rounds")))
    tactics: dict[str, dict[str, list[str]]] = {team: {} for team in setup.teams}
    for creature in (each for cast in casts for each in cast.values() if each.kind != OBJECT):
        unite(tactics.setdefault(creature.team, {}), {setup.player_of(creature): [creature.id]})
    unmodelled: dict[str, list[str]] = {}
    for creature in (each for cast in casts for each in cast.values() if each.unmodelled):
        unite(unmodelled, {creature.id: creature.unmodelled})
    return Batch(
        name=setup.loaded.name,
        seed=setup.seed,
        team=setup.team,
        runs=runs,
        wins={team: counts["wins", team] for team in setup.teams},
        draws=counts["wins", ""],
        mean_rounds=float(rounds.mean.value),
        turns=counts["turns",],
        interrupted=interrupted,
        win_chance={team: chance(counts["wins", team], runs) for team in setup.teams},
        draw_chance=chance(counts["wins", ""], runs),
        wipe_chance=chance(counts["wipes",], runs),
        rounds=rounds,
        tokens=_tokens(setup, setup.roster, counts, played, runs),
        damage=_blows(setup, played, runs),
        spent=_spending(setup, played, runs),
        stages=[_stage(setup, number, *each, totals) for number, each in enumerate(played)],
        tactics=tactics,
        unmodelled=unmodelled,
        examples=examples(setup, totals),
        setup=setup,
    )


def _rank(setup: Setup, team: str) -> int:
    return setup.teams.index(team) if team in setup.teams else len(setup.teams)


def _tokens(setup: Setup, cast: Cast, fates: Sums, played: Sequence[tuple[Cast, Sums]], runs: int) -> list[Token]:
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    felled: dict[str, Counter[str]] = {}
    for everyone, sums in played:
        for victim, source, _, total in _named(sums, "damage"):
            dealt[source] += total
            taken[victim] += total
        for victim, source, cause, total in _named(sums, "felled"):
            felled.setdefault(victim, Counter())[_blow_name(_source(everyone, source), cause)] += total
    return [
        Token(
            id,
            name_of(creature),
            creature.team,
            chance(fates["downs", id], runs),
            chance(fates["deaths", id], runs),
            chance(fates["lost", id], runs),
            dealt[id] / max(1, runs),
            taken[id] / max(1, runs),
            {cause: total / felled[id].total() for cause, total in felled.get(id, Counter()).most_common()},
        )
        for id, creature in sorted(cast.items(), key=lambda pair: _rank(setup, pair[1].team))
    ]


def _source(cast: Cast, id: str) -> str:
    return kind_of(cast[id]) if id in cast else id


def _blows(setup: Setup, played: Sequence[tuple[Cast, Sums]], runs: int) -> list[Blow]:
    sums: dict[str, Counter[tuple[str, str, str]]] = {"damage": Counter(), "felled": Counter()}
    for cast, stage in played:
        for name, by_blow in sums.items():
            for victim, source, cause, total in _named(stage, name):
                by_blow[cast[victim].team, _source(cast, source), cause] += total
    damage, felled = sums.values()
    suffered: Counter[str] = Counter()
    for (team, _, _), total in damage.items():
        suffered[team] += total
    keys = sorted(damage + felled, key=lambda key: (_rank(setup, key[0]), key[0], -damage[key], key))
    return [Blow(*key, damage[key] / runs, damage[key] / max(1, suffered[key[0]]), felled[key] / runs) for key in keys]


def _spending(setup: Setup, played: Sequence[tuple[Cast, Sums]], runs: int) -> list[Spending]:
    spent: Counter[tuple[str, str, str]] = Counter()
    for cast, sums in played:
        for id, resource, total in _named(sums, "spent"):
            spent[cast[id].team, kind_of(cast[id]), resource] += total
    keys = sorted(spent, key=lambda key: (_rank(setup, key[0]), key))
    return [Spending(*key, spent[key] / runs) for key in keys]


def _stage(setup: Setup, number: int, cast: Cast, sums: Sums, totals: Totals) -> Stage:
    fights, rounds = sums["fights",], stats.spread(dict(_named(sums, "rounds")))
    sides = {
        team: [each for each in cast.values() if each.team == team and each.kind != OBJECT] for team in setup.teams
    }
    sides = {team: members for team, members in sides.items() if members}
    last = min(max(rounds.counts, default=0), CHARTED_ROUNDS)
    health = {team: _health(members, sums, last, fights) for team, members in sides.items()}
    heat: Heat = {}
    for kind, team, x, y, z, total in _named(sums, "heat"):
        heat.setdefault((kind, team), {})[x, y, z] = total / fights
    return Stage(
        name=setup.stages[number].name,
        reached=chance(fights, totals.runs),
        won=chance(sums["wins", setup.team], fights),
        wiped={team: chance(sums["wipes", team], fights) for team in sides},
        rounds=rounds,
        health=health,
        health_after=health.get(setup.team, [0.0])[-1],
        lost=sum(sums["lost", each.id] for each in sides.get(setup.team, [])) / max(1, fights),
        refused_rests=totals.counts["refused rests", number],
        tokens=_tokens(setup, cast, sums, [(cast, sums)], fights),
        spent=_spending(setup, [(cast, sums)], fights),
        heat=heat,
    )


def _health(members: Sequence[Creature], sums: Sums, last: int, fights: int) -> list[float]:
    def by_round(name: str) -> list[int]:
        return [sum(sums[name, each.id, round] for each in members) for round in range(last + 1)]

    most = max(1, fights * sum(each.hp for each in members))
    return [
        (on + ended) / most for on, ended in zip(by_round("health"), accumulate(by_round("final health")), strict=True)
    ]
