"""What a batch fights, and who plays it. Fight number N of a setup is the same wherever and whenever it is played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sim.engine.events import Event
from sim.engine.game import Game
from sim.engine.memo import MASK
from sim.engine.rules import goals
from sim.engine.scenario import Day, Scenario, Stage
from sim.engine.series import Course, Series
from sim.engine.spec import Creature
from sim.engine.tactics.players import Players, Tactic
from sim.engine.terms import NEUTRAL_TEAM, OBJECT, TACTICS, TARGET_CHOICES
from sim.files.errors import FileError, unknown
from sim.files.scenarios.load import Loaded, load
from sim.files.scenarios.overrides import Overrides, gathered, paths_and_values
from sim.files.toml.text import value_text
from sim.text import plain

if TYPE_CHECKING:
    from sim.files.recordings import Recording

ScenarioOrFile = Loaded | Path | str

MOST_RUNS = 10**9


@dataclass(frozen=True)
class Imposed:
    """A tactic or a choice of target for a whole team, whatever its tokens name."""

    team: str
    tactic: str = ""
    target: str = ""

    def on(self, creature: Creature) -> Creature:
        if creature.team != self.team:
            return creature
        choice = TARGET_CHOICES.index(self.target) if self.target else creature.target_choice
        return replace(creature, tactic=self.tactic or creature.tactic, target_choice=choice)


@dataclass(frozen=True)
class Fight:
    """One fight of a batch, with its first turn begun. `loaded` is its scenario: in a day, that of its stage."""

    loaded: Loaded
    game: Game
    players: Players

    def play(self) -> list[Event]:
        """Play it out, and give all of its events."""
        with self.loaded.blamed():
            self.players.play_out()
        return self.game.events

    def record(self) -> "Recording":
        """Play it out as a recording, for `sim.export`."""
        from sim.files.recordings.sources import record_fight

        return record_fight(self.loaded, self.game, self.players.next_command)


@dataclass(frozen=True, eq=False)
class Setup:
    """`team` is the side whose fortunes are followed. `file`, if known, and `changes` are how a command names it."""

    loaded: Loaded
    seed: int
    team: str
    tactic: str = TACTICS[0]
    target: str = TARGET_CHOICES[0]
    custom: Mapping[str, Tactic] = field(default_factory=dict)
    file: str = ""
    changes: tuple[str, ...] = ()
    imposed: Imposed | None = None

    @property
    def stages(self) -> tuple[Loaded, ...]:
        return self.loaded.every_stage

    @cached_property
    def day(self) -> Day:
        stages = self.loaded.day.stages if self.loaded.day else [Stage(self.loaded.scenario)]
        return Day([Stage(self._as_played(each.scenario), each.rests) for each in stages], self.loaded.name, self.team)

    @cached_property
    def teams(self) -> list[str]:
        """The followed team comes first."""
        return list(dict.fromkeys([self.team, *_teams(self.loaded)]))

    @cached_property
    def roster(self) -> dict[str, Creature]:
        """The tokens that are followed through a whole run: in a day, only those that go through it."""
        creatures = [each for stage in self.day.stages for each in stage.scenario.creatures]
        return {each.id: each for each in creatures if not self.loaded.day or each.team == self.team}

    def changed(self, overrides: Overrides) -> "Setup":
        """It keeps its seed, unless the overrides set the scenario's."""
        overrides = gathered(overrides)
        loaded = self.loaded.changed(overrides)
        sets_seed = "seed" in dict(paths_and_values(overrides, loaded.path))
        seed = loaded.scenario.seed if sets_seed or loaded.scenario.seed != self.loaded.scenario.seed else self.seed
        return replace(self, loaded=loaded, seed=seed, changes=self.changes + _texts(overrides)).checked()

    def checked(self) -> "Setup":
        for stage in self.stages:
            if not goals.contested(stage.start(self.seed)):
                message = f'there is nothing to win in "{stage.name}": a batch needs two teams, or a goal'
                raise FileError.of(self.loaded.path, message)
        if self.team not in _teams(self.loaded):
            raise FileError.of(self.loaded.path, unknown("team", self.team, _teams(self.loaded)))
        return self

    def series(self, first: int, count: int, *, heat: bool = False, rows: bool = False) -> Series:
        """Play and tally some fights. The games are kept from call to call, for their caches."""
        course, players = self._seated
        series = Series(course, [each.play_out for each in players], self.teams, list(self.roster), heat)
        with self.loaded.blamed():
            series.play(self.seed & MASK, first, count, rows)
        return series

    def fight(self, number: int, stage: int | None = None) -> Fight:
        """Set up one fight, to be told or shown. A day's `stage` counts from 1, and is by default the last reached."""
        if not 0 <= number < MOST_RUNS:
            raise FileError.of("--fight", f"must be from 0 to {MOST_RUNS - 1:,}")
        if stage is not None:
            self.loaded.stage(stage)  # refuses one that there is not
        course, players = self._seat()
        index, last = 0, (stage or len(self.stages)) - 1
        with self.loaded.blamed():
            while index < last:
                course.begin(index, self.seed & MASK, number)
                players[index].play_out()
                if not course.goes_on(index):
                    if stage:
                        raise FileError.of(self.loaded.path, f"in fight {number} the day ends at stage {index + 1}")
                    break
                course.rest(index)
                index += 1
            course.games[index].telling = True
            return Fight(self.stages[index], course.begin(index, self.seed & MASK, number), players[index])

    def player_of(self, creature: Creature) -> str:
        """In words, who decides for a token."""
        if own := self.custom.get(creature.id) or self.custom.get(creature.team):
            return f"{getattr(own, '__name__', type(own).__name__)} (your own)"
        target = self.target if creature.target_choice < 0 else TARGET_CHOICES[creature.target_choice]
        return f"{creature.tactic or self.tactic}, target {target}"

    @cached_property
    def _seated(self) -> tuple[Course, list[Players]]:
        return self._seat()

    def _seat(self) -> tuple[Course, list[Players]]:
        with self.loaded.blamed():
            games = [Game(stage.scenario, self.seed) for stage in self.day.stages]
        for game in games:
            game.telling = False
        return Course(self.day, games), [Players(game, self.tactic, self.target, self._own(game)) for game in games]

    def _own(self, game: Game) -> dict[str, Tactic] | None:
        return {name: own for name, own in self.custom.items() if name in game.indices or name in game.teams} or None

    def _as_played(self, scenario: Scenario) -> Scenario:
        if self.imposed is None:
            return scenario
        return replace(scenario, creatures=[self.imposed.on(each) for each in scenario.creatures])


def set_up(
    source: ScenarioOrFile,
    *,
    seed: int | None = None,
    tactic: str | Tactic | Mapping[str, Tactic] | None = None,
    target: str | None = None,
    team: str | None = None,
    overrides: Overrides = (),
) -> Setup:
    """`tactic` is a built-in one's name, a function for the followed team, or functions by team or token id."""
    overrides = gathered(overrides)
    loaded = source if isinstance(source, Loaded) else load(source)
    loaded = loaded.changed(overrides) if overrides else loaded
    followed = _followed(loaded, team)
    custom = {followed: tactic} if callable(tactic) else tactic if isinstance(tactic, Mapping) else {}
    ids = [each.id for stage in loaded.every_stage for each in stage.scenario.creatures]
    for name, own in custom.items():
        if not callable(own):
            raise TypeError(f"the tactic for {name!r} should be a function of a game and a body")
    return Setup(
        loaded,
        loaded.scenario.seed if seed is None else seed,
        followed,
        _one_of("tactic", tactic, TACTICS, "--tactic") if isinstance(tactic, str) else TACTICS[0],
        TARGET_CHOICES[0] if target is None else _one_of("choice of target", target, TARGET_CHOICES, "--target"),
        {_one_of("team or token", name, [*_teams(loaded), *ids], loaded.path): own for name, own in custom.items()},
        "" if isinstance(source, Loaded) else str(source),
        _texts(overrides),
    ).checked()


def _teams(loaded: Loaded) -> list[str]:
    """Those that could win."""
    scenarios = [stage.scenario for stage in loaded.every_stage]
    teams = [each.team for scenario in scenarios for each in scenario.creatures if each.kind != OBJECT]
    teams += [goal.team for scenario in scenarios for goal in scenario.goals]
    return [team for team in dict.fromkeys(teams) if team != NEUTRAL_TEAM]


def _followed(loaded: Loaded, team: str | None) -> str:
    teams = [loaded.day.team] if loaded.day else _teams(loaded)
    if team is not None:
        return _one_of("team to follow", team, teams, loaded.path)
    return next((each for each in teams if plain(each) == "party"), teams[0] if teams else "party")


def _one_of(what: str, word: str, choices: Sequence[str], blamed: Path | str) -> str:
    if word in choices:
        return word
    for choice in choices:
        if plain(choice) == plain(word):
            return choice
    raise FileError.of(blamed, unknown(what, word, choices))


def _texts(overrides: Overrides) -> tuple[str, ...]:
    if isinstance(overrides, Mapping):
        return tuple(f"{path}={value_text(value)}" for path, value in overrides.items())
    return tuple(overrides)
