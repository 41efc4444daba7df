"""Playing a script, and holding each step to its `dice`, `refused` and `expect`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sim.engine.command import Answers, Command, Question, Result
from sim.engine.commands import Attack
from sim.engine.events import Event
from sim.engine.game import Game
from sim.engine.rulings import Ruled
from sim.engine.scenario import ScenarioError
from sim.engine.status import status
from sim.files.errors import Problem
from sim.files.scenarios.load import Loaded, load
from sim.files.scenarios.places import Names, Where
from sim.files.scenarios.steps import DRAW, UNDECIDED, Step


@dataclass(frozen=True)
class Failure:
    """Something that a step said would hold, and did not. `keys` lead to it from the step."""

    keys: tuple[str, ...]
    expected: Any
    actual: Any
    message: str


@dataclass(frozen=True)
class Played:
    """What came of one step. `actor` is the id of the creature whose turn it was, or empty."""

    number: int  # from 1
    step: Step
    actor: str
    result: Result
    failures: list[Failure] = field(default_factory=list)

    def problems(self) -> list[Problem]:
        """Each failure, with the file and line of its step."""
        source, place = self.step.where.source, self.step.where.place
        return [
            Problem(str(source.path), f"step {self.number}: {each.message}", (), source.line(place + each.keys))
            for each in self.failures
        ]


@dataclass(frozen=True)
class Run:
    """A script played as far as it held. `game` is as the last step left it."""

    loaded: Loaded
    game: Game
    steps: list[Played]

    @property
    def ok(self) -> bool:
        return not any(played.failures for played in self.steps)

    @property
    def events(self) -> list[Event]:
        return [*self.game.opening, *(event for played in self.steps for event in played.result.events)]


def run(scenario: Loaded | Path | str, seed: int | None = None) -> Run:
    """Play the script of a scenario, or of the file or shipped scenario of that name."""
    loaded = scenario if isinstance(scenario, Loaded) else load(scenario)
    game = loaded.start(seed)
    return Run(loaded, game, list(play_script(game, loaded.script)))


def play_script(game: Game, script: list[Step]) -> Iterator[Played]:
    """Apply each step to the game in turn, and stop after the first that fails."""
    for number, step in enumerate(script, 1):
        actor = game.actor.id if game.actor else ""
        step = replace(step, command=_as_actor_spells_it(step.command, game, step.where))
        answers = None if step.dice is None and step.reactions is None else Answers(step.dice, step.reactions)
        try:
            result = game.apply(step.command, answers)
        except ScenarioError as error:
            raise step.where.error(str(error)) from None
        failures = list(_against_command(step, result)) or list(_against_state(step, game))
        yield Played(number, step, actor, result, failures)
        if failures:
            return


def _as_actor_spells_it(command: Command, game: Game, where: Where) -> Command:
    """Whose turn it is was not known when the file was read. An action that it lacks is a mistake, not a refusal."""
    if isinstance(command, Ruled):
        return Ruled(_as_actor_spells_it(command.command, game, where), command.force, command.edge, command.bonus)
    if isinstance(command, Attack) and game.actor:
        actions = Names("action", (each.name for each in game.actor.creature.actions))
        if command.action not in actions:
            raise where.at("action").error(f'it is the turn of "{game.actor.id}", who has no "{command.action}"')
        return Attack(actions.find(command.action, where.at("action")), command.target, command.at, command.others)
    return command


def _against_command(step: Step, result: Result) -> Iterator[Failure]:
    if result.question:
        yield _unanswered(step, result.question)
    elif result.refusal and not step.refused:
        yield Failure((), "allowed", "refused", "the rules refused it")
    elif step.refused and not result.refusal:
        yield Failure(("refused",), "refused", "allowed", "expected the rules to refuse it, but they allowed it")
    else:
        for key, listed, used in (
            ("dice", step.dice, result.answers.dice or []),
            ("reactions", step.reactions, result.answers.reactions or []),
        ):
            if listed is not None and len(used) != len(listed):
                message = f"too many {key}: it lists {_shown(listed)}, but used {_shown(used) if used else 'none'}"
                yield Failure((key,), listed, used, message)


def _unanswered(step: Step, question: Question) -> Failure:
    whose = f"{question.who}'s {question.about}" if question.who else question.about
    if not question.sides:
        message = f"too few reactions: after {_shown(step.reactions)} it needs a yes or no for {whose}"
        return Failure(("reactions",), step.reactions, None, message)
    if question.rejected:
        message = f"impossible dice: {_shown(step.dice)} has a face that the d{question.sides} for {whose} cannot show"
    else:
        message = f"too few dice: after {_shown(step.dice)} it needs a d{question.sides} for {whose}"
    return Failure(("dice",), step.dice, None, message)


def _against_state(step: Step, game: Game) -> Iterator[Failure]:
    compared: list[tuple[tuple[str, ...], Any, Any]] = []
    for subject, wanted in step.expect.items():
        found = status(game, subject)
        for key, expected in wanted.items():
            actual = getattr(found, key)
            if key == "speeds":
                compared += [((subject, key, mode), feet, actual.get(mode, 0)) for mode, feet in expected.items()]
            else:
                actual = sorted(set(actual)) if key == "conditions" else list(actual) if key == "at" else actual
                compared.append(((subject, key), expected, actual))
    if step.winner is not None:
        compared.append((("winner",), step.winner, (game.winner or DRAW) if game.over else UNDECIDED))
    for keys, expected, actual in compared:
        if expected != actual:
            message = f"{'.'.join(keys)}: expected {_shown(expected)}, but it is {_shown(actual)}"
            yield Failure(("expect", *keys), expected, actual, message)


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
