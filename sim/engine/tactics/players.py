"""Who plays each token, and the loop that plays a fight out."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import EndTurn
from sim.engine.game import CACHE_BITS, Game
from sim.engine.tactics import plain, tactician
from sim.engine.tactics.mind import Mind
from sim.engine.terms import NOBODY, TACTICS, TARGET_CHOICES

Tactic = Callable[[Game, Body], Command | None]

MOST_COMMANDS: Final = 60  # in one turn
_TACTICIAN: Final = 0
_RUSH: Final = 1
_CUSTOM: Final = 3
_END_TURN: Final = EndTurn()


@final
class Players:
    """`tactic` and `target` are for tokens that name none. `custom` gives a team or a token a tactic of your own.

    A tactic is called with the game and the acting body until it returns `EndTurn`, None or a refused command.
    """

    def __init__(
        self,
        game: Game,
        tactic: str = "tactician",
        target: str = "best",
        custom: dict[str, Tactic] | None = None,
        cache_bits: i64 = CACHE_BITS,
    ) -> None:
        self.game: Final = game
        self.default: i64 = TACTICS.index(tactic)
        self.custom = custom or {}
        self.mind: Final = Mind(game, TARGET_CHOICES.index(target), cache_bits)
        self.tactics = vec[i64]()
        self.turn: i64 = -1
        self.commands: i64 = 0  # given in that turn

    def next_command(self, tactic: str = "") -> Command:
        """A command for the acting token that the rules allow. `tactic` plays it in place of its own."""
        command = self._propose(TACTICS.index(tactic) if tactic else NOBODY)
        return command if self.game.check(command) is None else self._end_turn()

    def play_out(self) -> None:
        """Until the fight is decided. One that nobody can win is left as it is."""
        game = self.game
        self.turn = -1
        while not game.over and game.actor is not None and game.round <= game.rules.max_rounds:
            if game.perform(self._propose(NOBODY)) is not None:
                game.perform(self._end_turn())

    def _end_turn(self) -> Command:
        self.turn = -1
        return _END_TURN

    def _propose(self, tactic: i64) -> Command:
        game, mind, body = self.game, self.mind, self.game.actor
        self.commands = self.commands + 1 if self.turn == game.turns else i64(1)
        self.turn = game.turns
        if body is None or self.commands > MOST_COMMANDS:
            return self._end_turn()
        if tactic == NOBODY:
            tactic = self._tactic_of(body)
        command: Command | None
        if tactic == _CUSTOM:
            command = (self.custom.get(body.id) or self.custom[body.creature.team])(game, body)
        else:
            command = plain.upkeep(mind, body)
            if command is None and body.can_act():
                if tactic == _TACTICIAN:
                    command = tactician.tactician(mind, body)
                else:
                    command = plain.rush(mind, body) if tactic == _RUSH else plain.hold(mind, body)
        return self._end_turn() if command is None else command

    def _tactic_of(self, body: Body) -> i64:
        while len(self.tactics) <= body.index:
            creature = self.game.sheets[len(self.tactics)].creature
            if creature.id in self.custom or creature.team in self.custom:
                self.tactics = append(self.tactics, _CUSTOM)
            else:
                self.tactics = append(
                    self.tactics, i64(TACTICS.index(creature.tactic)) if creature.tactic else self.default
                )
        return self.tactics[body.index]
