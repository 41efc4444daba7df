"""Running a recording again under today's rules, to find where they part from it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from sim.engine.command import Answers
from sim.engine.events import Event
from sim.engine.game import Game
from sim.engine.scenario import ScenarioError
from sim.engine.snapshots import Snapshot
from sim.files.errors import FileError, shorten
from sim.files.recordings.changes import patched
from sim.files.recordings.recording import Entry, Recording, blank_game
from sim.files.recordings.shapes import event_document
from sim.files.scenarios.scope import Scope
from sim.files.scenarios.steps import step_from
from sim.text import printable


@dataclass(frozen=True)
class Difference:
    """`step` counts commands from 1; 0 is the setting up."""

    step: int
    command: str
    message: str

    def __str__(self) -> str:
        return printable(f"step {self.step} ({self.command}) differs: {self.message}")


def verify(recording: Recording) -> Difference | None:
    """The first step that goes otherwise when it is played again with its recorded dice and choices."""
    setting = recording.setting
    game, state = blank_game(setting.loaded, setting.state), setting.state
    if setting.carried:
        recording.seek(game, 0)
    elif message := _compared(setting.events, game.opening, state, game):
        return Difference(0, "the start", message)
    scope = _scope(game)
    for number, entry in enumerate(recording.entries, 1):
        if entry.newcomer:
            game.enlist(entry.newcomer.creature)
            scope = _scope(game)
        state = patched(state, entry.changes)
        if message := _played_again(entry, game, scope, state):
            return Difference(number, " ".join(filter(None, (entry.actor, shorten(entry.step["do"])))), message)
    return None


def _scope(game: Game) -> Scope:
    creatures = [body.creature for body in game.bodies]
    return Scope(replace(game.scenario, creatures=creatures, conditions=list(game.conditions.values())))


def _played_again(entry: Entry, game: Game, scope: Scope, state: Snapshot) -> str:
    try:
        step = step_from(entry.step, scope, "its command")
    except FileError as error:
        return str(error.problems[0])
    answers = Answers(step.dice or [], step.reactions or [])
    try:
        result = game.apply(step.command, answers)
    except ScenarioError as error:
        return str(error)
    if question := result.question:
        wanted = f"a d{question.sides}" if question.sides else "a choice"
        return f"it now needs {wanted} for {question.about}, which was not recorded"
    if result.refusal and not entry.refusal:
        return f"rule {result.refusal.rule} now refuses it"
    if entry.refusal and not result.refusal:
        return f"rule {entry.refusal.rule} refused it, and now it is allowed"
    unused = "" if result.answers == answers else "it now uses fewer dice or choices than were recorded"
    return _compared(entry.events, result.events, state, game) or unused


def _compared(recorded: list[Event], events: list[Event], state: Snapshot, game: Game) -> str:
    for old, new in zip_longest(map(event_document, recorded), map(event_document, events), fillvalue={"event": None}):
        if old["event"] != new["event"]:
            return f"it had the event {old['event'] or 'none'} where it now has {new['event'] or 'none'}"
        if message := next(_differences(old, new, str(old["event"])), ""):
            return message
    return next(_differences(state, game.snapshot(), "state"), "")


def _differences(old: Any, new: Any, place: str) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), f"{place}.{key}")
    else:
        was, now = (shorten(json.dumps(each, ensure_ascii=False), 120) for each in (old, new))
        yield f"{place} was {was}, and is now {now}"
