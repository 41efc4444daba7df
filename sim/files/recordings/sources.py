"""Recordings of games that nobody plays by hand: a script, and a fight between tactics."""

from collections.abc import Callable

from sim.engine.command import Command
from sim.engine.game import Game
from sim.files.errors import Problem
from sim.files.recordings.recording import Recording
from sim.files.recordings.session import Session
from sim.files.scenarios.load import Loaded
from sim.files.scenarios.script import play_script


def record_script(loaded: Loaded, seed: int | None = None) -> tuple[Recording, list[Problem]]:
    """The script as far as it holds, and what went wrong with its last step, if anything."""
    session, problems = Session.start(loaded, seed), []
    for played in play_script(session.game, session.loaded.script):
        if not played.result.question:
            session.note(played.step.command, played.result, played.actor, caption=played.step.caption)
        problems = played.problems()
    return session.recording, problems


def record_fight(loaded: Loaded, game: Game, next_command: Callable[[], Command]) -> Recording:
    """Plays out a game that has just been set up."""
    carried = game.snapshot() != loaded.start(game.seed, game.fight).snapshot()
    session = Session.of(loaded, game, carried=carried)
    while not game.over and game.actor is not None and game.round <= game.rules.max_rounds:
        command = next_command()
        if refusal := session.apply(command, automatic=True).refusal:
            raise ValueError(f"a tactic chose {command!r}, which {refusal.rule} forbids ({refusal.reason})")
    return session.recording
