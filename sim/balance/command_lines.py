"""The command lines that a batch suggests: to watch one of its fights, and to vary one of its fields."""

import re
import shlex
from pathlib import Path

from sim.balance.fights.setup import Setup
from sim.engine.terms import TACTICS, TARGET_CHOICES

_SAFE_IN_DOUBLE_QUOTES = re.compile(r"[\w\s@+=:,./'()\[\]{}-]+")  # in a POSIX shell, PowerShell and cmd.exe alike


def replay_command(setup: Setup, fight: int, stage: int) -> str | None:
    """None where no command line could say it: for a scenario that is in no file, or a user's own tactic."""
    if not setup.file or setup.custom or setup.imposed:
        return None
    which = ["--fight", str(fight), "--seed", str(setup.seed), *(["--stage", str(stage)] if setup.loaded.day else [])]
    return _line("replay", setup, which)


def survey_commands(setup: Setup, fields: list[str]) -> list[str]:
    """A sweep of each field, and a tuning of the first."""
    if not setup.file:
        return []
    team = ["--team", setup.team] if setup.team != "party" else []
    sweeps = [_line("sweep", setup, [each, *team]) for each in fields]
    return sweeps + [_line("tune", setup, [each, "--win", "70%", *team]) for each in fields[:1]]


def _line(command: str, setup: Setup, arguments: list[str]) -> str:
    words = ["driftgrid", command, Path(setup.file).as_posix(), *arguments]
    words += [word for change in setup.changes for word in ("--set", change)]
    words += ["--tactic", setup.tactic] if setup.tactic != TACTICS[0] else []
    words += ["--target", setup.target] if setup.target != TARGET_CHOICES[0] else []
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """In double quotes if they will do, since cmd.exe knows no others."""
    posix = shlex.quote(word)
    return f'"{word}"' if posix != word and _SAFE_IN_DOUBLE_QUOTES.fullmatch(word) else posix
