"""What a batch counts in one encounter. All are sums of integers, so the tallies of any split of the fights add up."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.events import FateChanged, Hurt, RoundBegan, Spent, TurnBegan
from sim.engine.game import Game
from sim.engine.rules import goals
from sim.engine.terms import DEAD, GONE, NOBODY, RESERVE
from sim.grid.model import Cell

Counts = dict[tuple[Any, ...], int]  # a key is the name of a count, and then what it is of

CHARTED_ROUNDS: Final = 100  # health is followed for so many

# What befell a token in one fight.
WENT_DOWN: Final = 1
DIED: Final = 2
STAYED_DEAD: Final = 4
_ABSENT: Final = 8

HEATS: Final = ("stand", "hurt", "die")
_STAND: Final = 0
_HURT: Final = 1
_DIE: Final = 2


@final
class Bins:
    """Sums by number, in a table that grows to fit."""

    def __init__(self) -> None:
        self.sums = vec[i64]()

    def add(self, number: i64, amount: i64) -> None:
        while number >= len(self.sums):
            self.sums = append(self.sums, 0)
        self.sums[number] += amount

    def filled(self) -> list[tuple[int, int]]:
        return [(number, self.sums[number]) for number in range(len(self.sums)) if self.sums[number]]


@final
class Labels:
    """Numbers each pair of a token and a word, such as an attacker and its weapon."""

    def __init__(self) -> None:
        self.pairs: list[tuple[str, str]] = []
        self.numbers: dict[str, dict[str, int]] = {}

    def number(self, token: str, word: str) -> i64:
        words = self.numbers.get(token)
        if words is None:
            words = self.numbers[token] = {}
        number = words.get(word)
        if number is None:
            number = words[word] = len(self.pairs)
            self.pairs.append((token, word))
        return number


def health_of(body: Body) -> i64:
    return i64(0) if body.place == GONE else body.hp


def wiped(game: Game, team: i64) -> bool:
    """It came to the fight, and none of it is left standing."""
    came = False
    for body in game.bodies:
        if body.team == team and body.place != RESERVE and not body.is_object():
            if goals.standing(game, body):
                return False
            came = True
    return came


@final
class Tally:
    """For each fight: `begin`, `read` the events, note the `verdict`, perhaps `read` a rest's, and `end`."""

    def __init__(self, game: Game, heat: bool) -> None:
        self.game: Final = game
        self.size: i64 = len(game.bodies)
        self.mapping = game.mapping = heat
        self.fates = vec[i64]([0] * self.size)  # in this fight
        self.last_blows = vec[i64]([0] * self.size)
        self.charted: i64 = 0  # rounds of this fight whose health is counted
        self.blows, self.resources = Labels(), Labels()

        self.fights: i64 = 0
        self.wins, self.wipes, self.rounds = Bins(), Bins(), Bins()  # the first bin of `wins` has the draws
        self.downs, self.deaths, self.lost = Bins(), Bins(), Bins()
        self.health, self.final_health = Bins(), Bins()  # by round and token
        self.damage, self.felled = Bins(), Bins()  # by blow and victim
        self.spent = Bins()
        self.heat: dict[int, int] = {}

    def begin(self) -> None:
        self.fights += 1
        self.charted = 0
        for index in range(self.size):
            self.fates[index] = _ABSENT if self.game.bodies[index].place == GONE else 0
            self.last_blows[index] = NOBODY

    def read(self) -> None:
        for event in self.game.events:
            if isinstance(event, TurnBegan):
                if self.mapping:
                    self._turn(event)
            elif isinstance(event, Hurt):
                self._hurt(event)
            elif isinstance(event, RoundBegan):
                self._round(event)
            elif isinstance(event, FateChanged):
                self._fate(event)
            elif isinstance(event, Spent):
                self.spent.add(self.resources.number(event.who, event.resource), event.amount)

    def verdict(self) -> None:
        game = self.game
        self.wins.add(game.team_index(game.winner) + 1, 1)
        self.rounds.add(game.last_round, 1)
        for team in range(i64(len(game.teams))):
            if wiped(game, team):
                self.wipes.add(team, 1)
        for index in range(self.size):
            self.final_health.add(self.charted * self.size + index, health_of(game.bodies[index]))

    def end(self) -> None:
        for index in range(self.size):
            body = self.game.bodies[index]
            if self.fates[index] & WENT_DOWN:
                self.downs.add(index, 1)
            if self.fates[index] & DIED:
                self.deaths.add(index, 1)
            if body.life == DEAD or body.place == GONE:
                self.fates[index] |= STAYED_DEAD
                self.lost.add(index, 1)

    def _index(self, token: str) -> i64:
        """NOBODY for a token that the scenario does not list."""
        index: i64 = self.game.indices[token]
        return index if index < self.size else i64(NOBODY)

    def _turn(self, event: TurnBegan) -> None:
        index = self._index(event.who)
        if index != NOBODY:
            self._warm(_STAND, index, event.at, 1)

    def _round(self, event: RoundBegan) -> None:
        if event.round > self.game.last_round or event.round > CHARTED_ROUNDS:
            return
        while self.charted < event.round:
            for index in range(self.size):
                if not self.fates[index] & _ABSENT:
                    self.health.add(self.charted * self.size + index, event.health[index])
            self.charted += 1

    def _hurt(self, event: Hurt) -> None:
        index, amount = self._index(event.who), event.absorbed + event.lost
        if index == NOBODY:
            return
        blow = self.blows.number(event.source, event.cause)
        self.damage.add(blow * self.size + index, amount)
        self.last_blows[index] = i64(NOBODY) if event.hp else blow
        if self.mapping and amount:
            self._warm(_HURT, index, event.at, amount)

    def _fate(self, event: FateChanged) -> None:
        index, fate = self._index(event.who), event.fate
        if index == NOBODY:
            return
        fatal = fate == "dead" or fate == "destroyed" or fate == "gone"
        if fatal or fate == "down":
            if not self.fates[index] & WENT_DOWN:
                blow = self.last_blows[index]
                if fate == "gone" or blow == NOBODY:
                    blow = self.blows.number("", "leaving the map" if fate == "gone" else "a trigger")
                self.felled.add(blow * self.size + index, 1)
            self.fates[index] |= WENT_DOWN | DIED if fatal else WENT_DOWN
            if fatal and self.mapping:
                self._warm(_DIE, index, event.at, 1)
        if fate == "gone" or fate == "removed":
            self.fates[index] |= _ABSENT
        elif fate == "entered":
            self.fates[index] &= ~_ABSENT

    def _warm(self, kind: i64, index: i64, at: Cell, amount: i64) -> None:
        x, y, z = i64(at[0]), i64(at[1]), i64(at[2])
        if self.game.terrain.contains((x, y, z)):
            key: int = (self.game.bodies[index].team + 1) << 32 | kind << 30 | x << 20 | y << 10 | z
            self.heat[key] = self.heat.get(key, 0) + int(amount)

    def counts(self) -> Counts:
        """Tokens and teams by name; the team "" is a draw's, or the neutral one. Rounds of health count from 0."""
        ids, teams, size = [body.id for body in self.game.bodies], ["", *self.game.teams], int(self.size)
        counts: Counts = {("fights",): self.fights}
        for name, bins, labels in [
            ("wins", self.wins, teams),
            ("wipes", self.wipes, self.game.teams),
            ("downs", self.downs, ids),
            ("deaths", self.deaths, ids),
            ("lost", self.lost, ids),
        ]:
            for number, total in bins.filled():
                counts[name, labels[number]] = total
        for number, total in self.rounds.filled():
            counts["rounds", number] = total
        for name, bins in [("health", self.health), ("final health", self.final_health)]:
            for number, total in bins.filled():
                counts[name, ids[number % size], number // size] = total
        for name, bins in [("damage", self.damage), ("felled", self.felled)]:
            for number, total in bins.filled():
                source, cause = self.blows.pairs[number // size]
                counts[name, ids[number % size], source, cause] = total
        for number, total in self.spent.filled():
            token, resource = self.resources.pairs[number]
            counts["spent", token, resource] = total
        for key, total in self.heat.items():
            counts["heat", HEATS[key >> 30 & 3], teams[key >> 32], key >> 20 & 1023, key >> 10 & 1023, key & 1023] = (
                total
            )
        return counts
