"""Events and refusals as lines, with what belongs together told together."""

from collections.abc import Iterable
from dataclasses import replace

from sim.engine.command import Refusal
from sim.engine.events import (
    Attacked,
    Checked,
    Collided,
    ConditionChanged,
    DiceRolled,
    Did,
    Event,
    FateChanged,
    Fell,
    Healed,
    Hurt,
    Recharged,
    RoundBegan,
    Shifted,
    TimePassed,
    TurnBegan,
    VelocityChanged,
)
from sim.engine.scenario import Scenario
from sim.story.events import WORDS, contest, dice_detail, harm
from sim.story.line import Line
from sim.story.phrases import clauses
from sim.story.refusals import word_refusal

_GRADUAL = ("drift", "platform", "dragged", "pushed")
_IMPLIED = {"down": "unconscious", "stand": "prone", "drop": "prone", "dodge": "dodging", "disengage": "disengaged"}
_KINDS: dict[type[Event], str] = {RoundBegan: "round", TurnBegan: "turn"}


class Teller:
    """Calls tokens by their names in a scenario or, without one, by their ids."""

    def __init__(self, scenario: Scenario | None = None) -> None:
        self.names = {each.id: each.name or each.id for each in scenario.creatures} if scenario else {}

    def name(self, id_: str) -> str:
        return self.names.get(id_) or id_[:1].upper() + id_[1:]

    def line(self, event: Event) -> Line:
        """One event on its own."""
        try:
            headline, detail = WORDS[type(event)](event, self.name)
        except LookupError:  # another release's recording may have words that this one lacks
            headline, detail = f"{self.name(getattr(event, 'who', 'something'))}: {type(event).__name__}", ""
        return Line(headline, detail, event.rule, getattr(event, "who", ""), _KINDS.get(type(event), "event"))

    def tell(self, events: Iterable[Event]) -> list[Line]:
        """The events of a command. A run of drift is one line for each body, and a hit is one with its damage."""
        lines: list[Line] = []
        dice: list[DiceRolled] = []  # rolled, and not yet told
        hit: Attacked | None = None  # what the last line tells, while its damage may yet follow
        waited = False  # rounds have passed without being announced
        previous: Event | None = None
        for event in _condensed(events):
            if isinstance(event, DiceRolled) and event.purpose != "architect":
                dice.append(event)
                continue
            line = self.line(event)
            if waited and isinstance(event, TurnBegan):
                line = replace(line, detail=f"round {event.round}")
            waited = isinstance(event, TimePassed) or (waited and not isinstance(event, RoundBegan | TurnBegan))
            if isinstance(event, Hurt | Healed):
                line = replace(line, detail=clauses(*map(dice_detail, dice), line.detail))
            else:
                lines += map(self.line, dice)
            if hit and isinstance(event, Hurt) and (event.who, event.cause) == (hit.target, hit.action):
                told = lines.pop()
                line = replace(
                    told, headline=f"{told.headline}, {harm(event)}", detail=clauses(told.detail, line.detail)
                )
            if isinstance(previous, Checked) and isinstance(event, Checked) and _opposed(previous, event):
                headline, detail = contest(previous, event, self.name)
                line = replace(lines.pop(), headline=headline, detail=detail)
            lines.append(line)
            previous = event
            dice, hit = [], event if isinstance(event, Attacked) and event.hit else None
        return lines + [self.line(each) for each in dice]

    def refusal(self, refusal: Refusal, actor: str = "") -> Line:
        """Why a command of the token with the id `actor` was refused. As text it is "J2: the gap is ..."."""
        words = word_refusal(refusal, self.name(actor) if actor else "the creature", self.names)
        return Line(words, "", refusal.rule, actor, "refusal")


def tell(events: Iterable[Event], scenario: Scenario | None = None) -> list[Line]:
    """Events in plain words. The scenario gives the tokens their names."""
    return Teller(scenario).tell(events)


def _condensed(events: Iterable[Event]) -> list[Event]:
    """Bodies drift a cell at a time, in step with each other. Each one's unbroken run becomes one event."""
    merged: list[Event] = []
    runs: dict[tuple[str, str], tuple[int, Shifted]] = {}
    for event in events:
        if isinstance(event, Shifted) and event.cause == "carried":
            continue  # the platform's own line says as much
        if not (isinstance(event, Shifted) and event.cause in _GRADUAL):
            runs.clear()
            if merged and isinstance(event, Collided | Fell) and _stops(merged[-1], event.who):
                merged.pop()  # the collision or fall says as much
            elif merged and isinstance(event, Fell) and _was_falling(merged[-1], event.who):
                merged.pop()  # it glanced off another body, and the feet carry on
            elif merged and _comes_to(merged[-1], event):
                merged.pop()  # it never left its place
            if isinstance(event, TurnBegan):
                merged.insert(_start_of_turn(merged, event.who), event)
            elif not (merged and _goes_without_saying(merged[-1], event)):
                merged.append(event)
        elif (key := (event.who, event.cause)) in runs:
            index, first = runs[key]
            merged[index] = Shifted(first.rule, first.who, first.start, event.end, first.cause, event.tick)
        else:
            runs[key] = len(merged), event
            merged.append(event)
    return merged


def _start_of_turn(events: list[Event], who: str) -> int:
    """A turn is announced only once its recharges are rolled and its conditions have ended. They belong under it."""
    place = len(events)
    while place and isinstance(last := events[place - 1], Recharged | ConditionChanged) and last.who == who:
        place -= 1
    return place


def _goes_without_saying(previous: Event, event: Event) -> bool:
    """One that has just fallen unconscious need not be called unconscious, nor one that dodges dodging."""
    if not (isinstance(previous, FateChanged | Did) and isinstance(event, ConditionChanged)):
        return False
    cause = previous.deed if isinstance(previous, Did) else previous.fate
    return previous.who == event.who and _IMPLIED.get(cause) == event.condition


def _comes_to(previous: Event, event: Event) -> bool:
    revived = isinstance(previous, FateChanged) and previous.fate == "revived"
    return revived and isinstance(event, ConditionChanged) and event.condition == "unconscious"


def _opposed(first: Checked, second: Checked) -> bool:
    return first.rule == second.rule == "M9" and first.who != second.who and first.dc == second.roll.total


def _was_falling(event: Event, who: str) -> bool:
    return isinstance(event, Fell) and event.who == who and event.ending == "falling"


def _stops(event: Event, who: str) -> bool:
    return isinstance(event, VelocityChanged) and event.who == who and not event.speed
