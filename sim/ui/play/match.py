"""A game in progress at the table: who plays each token, what the Architect has ruled, and the way to act."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from sim.engine.body import Body
from sim.engine.command import Answers, Command, Question, Refusal, Result, TurnCommand
from sim.engine.commands import Move
from sim.engine.events import Triggered
from sim.engine.rulings import Ruled
from sim.engine.tactics.players import Players
from sim.files.data import Table
from sim.files.errors import FileError
from sim.files.recordings import Entry, Session
from sim.story import Teller
from sim.ui import theme
from sim.ui.dialogs import Dialog
from sim.ui.dialogs import Question as Message
from sim.ui.input import Action
from sim.ui.play.questions import DieDialog, ask_reaction
from sim.ui.text import title
from sim.ui.window import Window

Step = Callable[[Answers | None], Result | None]
OWN_TACTIC = "own tactic"  # the one that the scenario gives a token, or else the tactician


class Watcher(Protocol):
    def game_changed(self, animate: bool) -> None: ...

    def terms_changed(self) -> None:
        """The ruling, or who plays what."""


@dataclass
class Ruling:
    """E6: how the next command of a creature is overruled."""

    force: bool = False
    edge: int = 0
    bonus: int = 0

    def __bool__(self) -> bool:
        return bool(self.force or self.edge or self.bonus)


class Match:
    def __init__(self, window: Window, session: Session) -> None:
        self.window, self.session, self.game = window, session, session.game
        self.ruling = Ruling()
        self.team_tactics: dict[str, str] = {}  # a team or token that is in neither is played by a person
        self.token_tactics: dict[str, str] = {}
        self.real_dice = False
        self.asks_reactions = False
        self.paused = False
        self.hurrying = False  # the tactics' turns are being skipped through
        self.plays_on = False  # after the verdict
        self.watchers: list[Watcher] = []
        self._lent_turn = self._lent_at = -1  # the turn that Auto plays, and the position at which it took over
        self._joined: dict[int, Entry | None] = {}  # by position: what one click did after its first command
        self._question: Dialog | None = None
        self._players = Players(self.game)
        self._teller = Teller(session.recording.scenario)

    @property
    def names(self) -> dict[str, str]:
        return self._teller.names

    def name(self, token: str) -> str:
        return self._teller.name(token)

    def words(self, refusal: Refusal) -> str:
        actor = self.game.actor
        told = self._teller.refusal(refusal, actor.id if actor else "").headline
        return f"{title(told)} ({refusal.rule})"

    def touch(self) -> None:
        for watcher in self.watchers:
            watcher.terms_changed()
        self.window.redraw()

    def _tell_watchers(self, animate: bool) -> None:
        self.plays_on &= self.game.over
        if len(self.names) != len(self.game.bodies):
            self._teller = Teller(self.session.recording.scenario)
        for watcher in self.watchers:
            watcher.game_changed(animate)

    def rule(self, **changes: int) -> None:
        vars(self.ruling).update(changes)
        self.touch()

    @property
    def players_team(self) -> str:
        teams = self.game.teams
        return "party" if "party" in teams else next(iter(teams), "")

    def tactic_of(self, body: Body) -> str:
        """Empty if a person plays it."""
        return self.token_tactics.get(body.id, self.team_tactics.get(body.creature.team, ""))

    def hand_team(self, team: str, tactic: str) -> None:
        self.team_tactics[team] = tactic
        for body in self.game.bodies:
            if body.creature.team == team:
                self.token_tactics.pop(body.id, None)
        self.pause(False)

    def hand_token(self, token: str, tactic: str) -> None:
        self.token_tactics[token] = tactic
        self.pause(False)

    def lend_turn(self) -> None:
        """Has a tactic play the rest of this turn."""
        self._lent_turn, self._lent_at = self.game.turns, self.session.position
        self.pause(False)

    def play_past_the_verdict(self) -> None:
        self.plays_on = True
        self.touch()

    @property
    def has_ended(self) -> bool:
        return self.game.over and not self.plays_on

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._lent_turn = -1 if paused else self._lent_turn
        self.touch()

    @property
    def is_automatic(self) -> bool:
        """Whether the turn under way is a tactic's."""
        actor = self.game.actor
        return bool(actor and not self.game.over and (self.tactic_of(actor) or self._lent_turn == self.game.turns))

    def play_a_command(self) -> None:
        """One command of a tactic."""
        assert self.game.actor is not None
        tactic = self.tactic_of(self.game.actor)
        command = self._players.next_command("" if tactic == OWN_TACTIC else tactic)
        joined = self._lent_turn == self.game.turns and self.session.position > self._lent_at
        self._try(
            partial(self._apply, command, automatic=True), self._join if joined else None, partial(self.pause, True)
        )

    def _join(self) -> None:
        """The last command is undone with the one before it."""
        self._joined[self.session.position] = self.session.last

    def _apply(self, command: Command, answers: Answers | None, automatic: bool = False) -> Result | None:
        """None if the scenario is at fault, as with triggers that never end."""
        try:
            return self.session.apply(command, answers, automatic=automatic)
        except FileError as error:
            advice = "The command was taken back. Do something else, or mend the scenario in the Edit tab."
            self.window.push(
                Message("The game is paused" if automatic else "That cannot be done", f"{error}\n\n{advice}")
            )
            return None

    def do(
        self, commands: list[Command], on_refusal: Callable[[Refusal], object] | None = None, joined: bool = False
    ) -> None:
        """Carries out commands until one is refused. The ruling goes with the last, and they are undone as one."""
        command, *rest = commands
        ruled = bool(self.ruling) and not rest and isinstance(command, TurnCommand)
        ruled &= self.ruling.force or not isinstance(command, Move)  # which rolls nothing, and would waste it
        if ruled:
            command = Ruled(command, self.ruling.force, self.ruling.edge, self.ruling.bonus)

        def done() -> None:
            if ruled:
                self.ruling = Ruling()
            if joined:
                self._join()
            if rest:
                self.do(rest, on_refusal, joined=True)

        self._try(partial(self._apply, command), done, on_refusal=on_refusal)

    def add_token(self, token: Table) -> None:
        self._try(partial(self.session.add_token, token))

    def _try(
        self,
        step: Step,
        then: Action | None = None,
        on_failure: Action | None = None,
        on_refusal: Callable[[Refusal], object] | None = None,
        answers: Answers | None = None,
        rolls_itself: bool = False,
    ) -> None:
        """Applies a step again with each answer, until it needs no more."""
        if answers is None and (self.real_dice or self.asks_reactions):
            answers = Answers([] if self.real_dice else None, [] if self.asks_reactions else None)
        result = step(answers)
        while answers and result and (question := result.question):
            body = self.game.find(question.who)
            if not (rolls_itself and question.sides) and not (body and self.tactic_of(body)):
                self._ask(
                    question, answers, partial(self._try, step, then, on_failure, on_refusal, answers), on_failure
                )
                return
            _answer(answers, random.randint(1, question.sides) if question.sides else True)
            result = step(answers)
        if result and result.refusal:
            (on_refusal or self.refused)(result.refusal)
        elif result:
            self._tell_watchers(animate=True)
            for event in result.events:
                if isinstance(event, Triggered) and event.say:
                    self.window.toast(event.say)
        if after := then if result and not result.refusal else on_failure:
            after()
        if self.session.problem:
            self.window.toast(self.session.problem, theme.WARNING)
        self.touch()

    def refused(self, refusal: Refusal) -> None:
        self.window.toast(self.words(refusal), theme.WARNING)

    def _ask(self, question: Question, answers: Answers, again: Callable[[bool], None], cancel: Action | None) -> None:
        def reply(answer: int | bool, rolls_itself: bool = False) -> None:
            _answer(answers, answer)
            again(rolls_itself)

        who = self.name(question.who) if question.who else "The Architect"
        if question.sides:
            self._question = DieDialog(who, question, answers.dice or [], reply, cancel)
        else:
            self._question = ask_reaction(who, question, reply, cancel)
        self.window.push(self._question)

    @property
    def is_asking(self) -> bool:
        """Whether a command is waiting for a die or a reaction."""
        return self._question in self.window.dialogs

    def _had_choice(self) -> bool:
        """Whether undo and redo stop at this position: a person chose the command that follows it."""
        session = self.session
        following = session.history.entries[session.position] if session.can_redo else None
        if following and self._joined.get(session.position + 1) is following:
            return False
        has_people = any(not self.tactic_of(body) for body in self.game.order)
        return not (has_people and self.is_automatic and (following is None or following.automatic))

    def undo(self) -> None:
        self._lent_turn = -1
        while self.session.undo() and not self._had_choice():
            pass
        self._tell_watchers(animate=False)
        self.pause(self.is_automatic)

    def redo(self) -> None:
        while self.session.redo() and not self._had_choice():
            pass
        self._tell_watchers(animate=False)
        self.pause(self.is_automatic and self.session.can_redo)


def _answer(answers: Answers, answer: int | bool) -> None:
    if isinstance(answer, bool):
        answers.reactions = [*(answers.reactions or ()), answer]
    else:
        answers.dice = [*(answers.dice or ()), answer]
