"""The peers, each installed when first wanted into a folder of its own, from the registries that pip and npm know."""

import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from benchmarks.figures import Skipped

INSTALLED = Path(__file__).with_name("installed")
VERSIONS = {"dnd-combat-simulator": "0.3.15", "dnd5e-engine": "0.7.0", "dijkstra3d": "1.15.2", "tcod": "21.2.5"}


def output(*command: object, given: str = "", **environment: str) -> str:
    """What a command prints. If it fails, the peer is skipped."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, input=given, env=os.environ | environment, capture_output=True, text=True)
    except OSError as error:
        raise Skipped(f"{words[0]}: {error.strerror}") from None
    if done.returncode:
        raise Skipped((done.stderr.strip() or f"{words[0]} failed").splitlines()[-1].replace("|", "/"))
    return done.stdout


def _installed(name: str, runtime: str, *command: object) -> Path:
    """`command` ends in the option that takes the folder."""
    folder = INSTALLED / f"{name}-{VERSIONS[name]}-{runtime}"
    if not (folder / "complete").exists():
        print(f"Installing {name} {VERSIONS[name]}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        output(*command, folder)
        (folder / "complete").touch()
    return folder


def from_npm(name: str) -> Path:
    options = ("--no-package-lock", "--no-save", "--no-audit", "--ignore-scripts", "--prefix")
    return _installed(name, "node", "npm", "install", f"{name}@{VERSIONS[name]}", *options) / "node_modules"


def from_pypi(name: str, python: str = sys.executable) -> Path:
    runtime = output(python, "-c", "import sys; print(sys.implementation.cache_tag)").strip()
    return _installed(name, runtime, python, "-m", "pip", "install", f"{name}=={VERSIONS[name]}", "--target")


def library(name: str) -> ModuleType:
    sys.path.append(str(from_pypi(name)))  # last, so that it shares our numpy
    try:
        return import_module(name)
    except ImportError as error:
        raise Skipped(str(error)) from None


def python_3_12() -> str:
    """That or a later one: this interpreter, one of pyenv's, or the one on the path."""
    if sys.version_info >= (3, 12):
        return sys.executable
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    return str(min(pyenv.glob("versions/3.1[2-9]*/bin/python"), default="python3.12"))
