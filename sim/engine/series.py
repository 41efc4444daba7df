"""Many runs of an encounter or a day, played and tallied."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.memo import MASK, mix
from sim.engine.rules import days
from sim.engine.rules.turns import has_turn
from sim.engine.scenario import Day
from sim.engine.tally import DIED, STAYED_DEAD, WENT_DOWN, Bins, Counts, Tally, health_of, wiped
from sim.engine.terms import NOBODY, RESERVE

LOST: Final = 0
DRAWN: Final = 1
WON: Final = 2

# A run's row: these, and then the health left to each of the roster. Downs and deaths are those of the day's team.
COLUMNS: Final = ("outcome", "winner", "stage", "rounds", "turns", "wiped", "downs", "deaths", "margin")

Kind = tuple[int, int, int, int]  # of run: its outcome, last stage, margin and rounds
_MOST_ROUNDS: Final = 255  # longer runs are of one kind


@final
class Course:
    """E7: takes a team through the stages of a day, each in its own game. A lone encounter is a day of one stage."""

    def __init__(self, day: Day, games: list[Game]) -> None:
        self.day = day
        self.games = games
        self.survivors: list[Body] = []

    def begin(self, stage: i64, seed: i64, fight: i64) -> Game:
        game = self.games[stage]
        if stage:
            game.reset(mix(seed & MASK, stage), fight, self.survivors)  # or each stage would see the same dice
        else:
            game.reset(seed & MASK, fight)
        return game

    def goes_on(self, stage: i64) -> bool:
        return stage + 1 < len(self.games) and self.games[stage].winner == self.day.team

    def rest(self, stage: i64) -> i64:
        """Take the rests that follow a stage, and return how many the rules refused. The game has their events."""
        game = self.games[stage]
        game.events = []
        refused: i64 = 0
        for rest in self.day.stages[stage].rests:
            if game.perform(rest) is not None:
                refused += 1
        present = days.survivors(game, self.day.team)
        ids = [body.id for body in present]
        elsewhere = [body for body in self.survivors if stage and body.id not in ids]
        for body in elsewhere:
            body.rested_at -= game.tick
        self.survivors = present + elsewhere
        return refused


def margin(game: Game, team: i64) -> i64:
    """The percentage of its health that a team has left, less that of its enemies."""
    own: i64 = 0
    own_full: i64 = 0
    other: i64 = 0
    other_full: i64 = 0
    for body in game.bodies:
        if body.team == NOBODY or body.place == RESERVE or body.is_object():
            continue
        if body.team == team:
            own, own_full = own + health_of(body), own_full + body.creature.hp
        else:
            other, other_full = other + health_of(body), other_full + body.creature.hp
    return min(100, 100 * own // max(1, own_full)) - min(100, 100 * other // max(1, other_full))


def _turns_played(game: Game) -> i64:
    """A fight that is decided as a round ends has already opened a turn of the next."""
    actor = game.actor
    return game.turns - 1 if game.round > game.last_round and actor is not None and has_turn(actor) else game.turns


@final
class Series:
    """`plays` has, for each stage, what plays its game out. `roster` names the tokens followed through a whole run."""

    def __init__(
        self, course: Course, plays: list[Callable[[], object]], teams: list[str], roster: list[str], heat: bool
    ) -> None:
        self.course = course
        self.plays = plays
        self.teams = teams
        self.roster = roster
        self.tallies = [Tally(game, heat) for game in course.games]
        self.places = [vec[i64]([game.indices.get(id, NOBODY) for id in roster]) for game in course.games]
        self.fates = vec[i64]([0] * len(roster))  # in this run, as is the next
        self.health = vec[i64]([0] * len(roster))
        self.fight: i64 = 0

        self.turns: i64 = 0
        self.wipes: i64 = 0
        self.wins, self.rounds, self.refused = Bins(), Bins(), Bins()
        self.downs, self.deaths, self.lost = Bins(), Bins(), Bins()
        self.kinds: dict[int, int] = {}
        self.firsts: dict[int, int] = {}
        self.rows = vec[i64]()

    def play(self, seed: i64, first: i64, count: i64, rows: bool) -> None:
        for fight in range(first, first + count):
            self.fight = fight
            self._run(seed, rows)

    def _run(self, seed: i64, rows: bool) -> None:
        course = self.course
        stage: i64 = 0
        rounds: i64 = 0
        turns: i64 = 0
        for number in range(i64(len(self.roster))):
            self.fates[number] = self.health[number] = 0
        while True:
            game, tally = course.begin(stage, seed, self.fight), self.tallies[stage]
            tally.begin()
            self.plays[stage]()
            tally.read()
            tally.verdict()
            rounds, turns = rounds + game.last_round, turns + _turns_played(game)
            goes_on = course.goes_on(stage)
            if goes_on:
                self.refused.add(stage, course.rest(stage))
                tally.read()
            tally.end()
            self._follow_roster(stage)
            if not goes_on:
                break
            stage += 1
        self._count(stage, rounds, turns, rows)

    def _follow_roster(self, stage: i64) -> None:
        places, tally = self.places[stage], self.tallies[stage]
        for number in range(i64(len(places))):
            if places[number] != NOBODY:
                self.fates[number] = self.fates[number] & (WENT_DOWN | DIED) | tally.fates[places[number]]
                self.health[number] = health_of(tally.game.bodies[places[number]])

    def _count(self, stage: i64, rounds: i64, turns: i64, rows: bool) -> None:
        game, name = self.course.games[stage], self.course.day.team
        team = game.team_index(name)
        winner: i64 = self.teams.index(game.winner) if game.winner else NOBODY
        outcome: i64 = DRAWN if winner == NOBODY else WON if game.winner == name else LOST
        wipe: i64 = 1 if wiped(game, team) else 0
        self.turns += turns
        self.wipes += wipe
        self.wins.add(winner + 1, 1)
        self.rounds.add(rounds, 1)
        for number in range(i64(len(self.roster))):
            if self.fates[number] & WENT_DOWN:
                self.downs.add(number, 1)
            if self.fates[number] & DIED:
                self.deaths.add(number, 1)
            if self.fates[number] & STAYED_DEAD:
                self.lost.add(number, 1)
        lead = margin(game, team)
        kind: int = outcome << 24 | stage << 16 | (lead + 100) << 8 | min(rounds, _MOST_ROUNDS)
        seen = self.kinds.get(kind, 0)
        self.kinds[kind] = seen + 1
        if not seen:
            self.firsts[kind] = self.fight
        if rows:
            downs, deaths = self._casualties(WENT_DOWN), self._casualties(DIED)
            for value in vec[i64]([outcome, winner, stage, rounds, turns, wipe, downs, deaths, lead]):
                self.rows = append(self.rows, value)
            for value in self.health:
                self.rows = append(self.rows, value)

    def _casualties(self, fate: i64) -> i64:
        """How many of the day's team met a fate in this run."""
        count: i64 = 0
        for number in range(i64(len(self.roster))):
            if self.fates[number] & fate and self._of_the_team(number):
                count += 1
        return count

    def _of_the_team(self, number: i64) -> bool:
        for stage in range(len(self.places)):
            index = self.places[stage][number]
            if index != NOBODY:
                body = self.course.games[stage].bodies[index]
                return body.creature.team == self.course.day.team and not body.is_object()
        return False

    def counts(self) -> Counts:
        """Those of whole runs. Each stage's are its tally's."""
        counts: Counts = {("turns",): self.turns, ("wipes",): self.wipes}
        for name, bins, labels in [
            ("wins", self.wins, ["", *self.teams]),
            ("downs", self.downs, self.roster),
            ("deaths", self.deaths, self.roster),
            ("lost", self.lost, self.roster),
        ]:
            for number, total in bins.filled():
                counts[name, labels[number]] = total
        for name, bins in [("rounds", self.rounds), ("refused rests", self.refused)]:
            for number, total in bins.filled():
                counts[name, number] = total
        return counts

    def examples(self) -> dict[Kind, tuple[int, int]]:
        """For each kind of run: how many there were, and the number of the first."""
        return {
            (kind >> 24, kind >> 16 & 255, (kind >> 8 & 255) - 100, kind & 255): (count, self.firsts[kind])
            for kind, count in self.kinds.items()
        }

    def table(self) -> list[int]:
        """The rows, end to end."""
        return [value for value in self.rows]  # noqa: C416 (compiled, this loop is the fast way out of a vec)
