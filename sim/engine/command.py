"""What every command is, and what comes of one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.events import Event

if TYPE_CHECKING:
    from sim.engine.body import Body
    from sim.engine.game import Game


@final
@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Refusal:
    """Why the rules forbid a command. `sim.story` has the words for each `reason`."""

    rule: str
    reason: str
    name: str  # the token, action or other thing concerned
    needed: i64
    allowed: i64

    def __init__(self, rule: str, reason: str, name: str = "", needed: i64 = 0, allowed: i64 = 0) -> None:
        self.rule = rule
        self.reason = reason
        self.name = name
        self.needed = needed
        self.allowed = allowed


@mypyc_attr(acyclic=True, serializable=True)
class Command:
    def carry_out(self, game: Game) -> Refusal | None:
        """Refuse, with nothing changed, or do it all."""
        raise NotImplementedError

    def keeps_run_up(self) -> bool:
        return False

    def brings_in(self) -> str:
        """The id of the reserve token that it puts on the map, if any."""
        return ""


@mypyc_attr(acyclic=True, serializable=True)
class TurnCommand(Command):
    """A command of the creature whose turn it is."""

    def carry_out(self, game: Game) -> Refusal | None:
        actor = game.actor
        return Refusal("T1", "no_actor") if actor is None else self.by(game, actor)

    def by(self, game: Game, actor: Body) -> Refusal | None:
        raise NotImplementedError


@final
@dataclass
class Answers:
    """What people have said so far in one command. None leaves the dice to the seed, and reactions to the engine."""

    dice: list[int] | None = None
    reactions: list[bool] | None = None


@final
@dataclass
class Question:
    """A command needs one more answer: a die's face if `sides` is set, or else whether to take a reaction."""

    who: str
    about: str  # what the die is for, or the reaction's name
    sides: i64 = 0
    rejected: bool = False  # the last face given is not on this die


@final
@dataclass
class Result:
    """With a refusal or a question, nothing has changed. `answers` are the faces and choices that were used."""

    events: list[Event]
    answers: Answers
    refusal: Refusal | None = None
    question: Question | None = None
