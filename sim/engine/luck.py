"""The one chooser: every die and every reaction is decided here, by the seed or by a person."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.command import Answers, Question
from sim.engine.memo import MASK, mix
from sim.engine.spec import Dice

if TYPE_CHECKING:
    from sim.engine.body import Body

PURPOSES: Final = (
    "initiative",
    "attack",
    "damage",
    "save",
    "check",
    "healing",
    "recharge",
    "death save",
    "impact",
    "bonus die",
    "start",
    "roll",
)
FOR_INITIATIVE: Final = 0
FOR_ATTACK: Final = 1
FOR_DAMAGE: Final = 2
FOR_SAVE: Final = 3
FOR_CHECK: Final = 4
FOR_HEALING: Final = 5
FOR_RECHARGE: Final = 6
FOR_DEATH: Final = 7
FOR_IMPACT: Final = 8
FOR_BONUS: Final = 9
FOR_START: Final = 10
FOR_ARCHITECT: Final = 11
PURPOSE_COUNT: Final = 12


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.about)
        self.question = question


def no_rolls() -> vec[i64]:
    return vec[i64]([0] * PURPOSE_COUNT)


@final
class Luck:
    """A face depends on the seed, the fight, the roller's id, the purpose, and how many such it has rolled."""

    def __init__(self, seed: i64, fight: i64) -> None:
        self.key = mix(mix(0, seed & MASK), fight)
        self.rolls = no_rolls()  # the Architect's
        self.recording = False
        self.given: Answers | None = None
        self.faces: list[int] = []
        self.choices: list[bool] = []

    def record(self, given: Answers | None) -> None:
        self.recording = True
        self.given = given
        self.faces = []
        self.choices = []

    def drawn(self, roller: Body | None, purpose: i64, sides: i64) -> i64:
        """A face by the seed alone."""
        rolls = self.rolls if roller is None else roller.rolls
        key = self.key if roller is None else self.key ^ roller.sheet.key
        count = rolls[purpose]
        rolls[purpose] = count + 1
        return ((mix(key, count << 4 | purpose) >> 31) * sides >> 31) + 1

    def die(self, roller: Body | None, purpose: i64, sides: i64) -> i64:
        face = self.drawn(roller, purpose, sides)
        return self._recorded(roller, purpose, sides, face) if self.recording else face

    def _recorded(self, roller: Body | None, purpose: i64, sides: i64, face: i64) -> i64:
        given = self.given
        if given is not None and given.dice is not None:
            offered = len(self.faces) < len(given.dice)
            if not offered or not 1 <= given.dice[len(self.faces)] <= int(sides):
                raise Unanswered(Question("" if roller is None else roller.id, PURPOSES[purpose], sides, offered))
            face = given.dice[len(self.faces)]
        self.faces.append(face)
        return face

    def total(self, roller: Body | None, purpose: i64, dice: Dice, times: i64 = 1) -> i64:
        """`times` multiplies the number of dice, and not the bonus."""
        total: i64 = 0
        for _ in range(abs(dice.count) * times):
            total += self.die(roller, purpose, dice.sides)
        total = dice.bonus + (total if dice.count > 0 else -total)
        more = dice.more
        return total if more is None else total + self.total(roller, purpose, more, times)

    def reacts(self, body: Body, reaction: str) -> bool:
        choice = True
        given = self.given
        if given is not None and given.reactions is not None:
            if len(self.choices) == len(given.reactions):
                raise Unanswered(Question(body.id, reaction))
            choice = given.reactions[len(self.choices)]
        if self.recording:
            self.choices.append(choice)
        return choice
