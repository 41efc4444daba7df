"""Driftgrid: a 3D tactical grid for tabletop role-playing games. Each name here is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sim.balance.api import compare as compare
    from sim.balance.api import simulate as simulate
    from sim.balance.api import sweep as sweep
    from sim.balance.api import tune as tune
    from sim.balance.replays import record as record
    from sim.engine import commands as commands
    from sim.engine import rulings as rulings
    from sim.engine.command import Answers as Answers
    from sim.engine.game import Game as Game
    from sim.engine.status import status as status
    from sim.files.errors import FileError as FileError
    from sim.files.recordings.session import Session as Session
    from sim.files.recordings.verify import verify as verify
    from sim.files.scenarios.load import load as load
    from sim.files.scenarios.script import run as run
    from sim.story import tell as tell
    from sim.ui.replay.outputs import export as export

# Each name, and the module that has it or, without a colon, that it is.
_EXPORTS = {
    "load": "sim.files.scenarios.load:load",
    "run": "sim.files.scenarios.script:run",
    "tell": "sim.story:tell",
    "simulate": "sim.balance.api:simulate",
    "compare": "sim.balance.api:compare",
    "sweep": "sim.balance.api:sweep",
    "tune": "sim.balance.api:tune",
    "Game": "sim.engine.game:Game",
    "Answers": "sim.engine.command:Answers",
    "status": "sim.engine.status:status",
    "commands": "sim.engine.commands",
    "rulings": "sim.engine.rulings",
    "Session": "sim.files.recordings.session:Session",
    "record": "sim.balance.replays:record",
    "verify": "sim.files.recordings.verify:verify",
    "export": "sim.ui.replay.outputs:export",
    "FileError": "sim.files.errors:FileError",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> object:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    module, _, attribute = _EXPORTS[name].partition(":")
    return getattr(import_module(module), attribute) if attribute else import_module(module)


def __dir__() -> list[str]:
    return sorted([*globals(), *_EXPORTS])
