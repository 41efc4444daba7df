"""The command line: one thin function for each command, imported only when it is called."""

import gc
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from cyclopts import App, CycloptsError, MissingArgumentError

from sim.files.errors import FileError
from sim.text import printable

# Each command's name, its function, and its line in --help. A function returns its exit status, or None for 0.
COMMANDS: list[tuple[str, str, str]] = [
    ("play", "sim.cli.play:play", "Open the table."),
    ("edit", "sim.cli.edit:edit", "Build or change a map or scenario in the window."),
    ("replay", "sim.cli.replay:replay", "Watch a script, a recording or a fight of a batch, or write it as a film."),
    ("run", "sim.cli.run_:run", "Play scripts without a window, and tell what happened."),
    ("batch", "sim.cli.balance:batch", "Fight a scenario many times, and say how it goes."),
    ("compare", "sim.cli.balance:compare", "Fight two scenarios on the same luck."),
    ("sweep", "sim.cli.balance:sweep", "Vary one or two fields, and plot the win rate."),
    ("tune", "sim.cli.balance:tune", "Search a field for a win rate."),
    ("check", "sim.cli.check:check", "Validate a map, scenario, day, party or bestiary."),
    ("bestiary", "sim.cli.bestiary:bestiary", "List creatures, or show one."),
    ("schema", "sim.cli.schema:schema", "Print the JSON Schema of the files."),
    ("import", "sim.cli.import_:import_", "Convert another tool's map."),
    ("render", "sim.cli.render:render", "Draw a map or scenario as a picture."),
]


def _version() -> str:
    from importlib import metadata, util

    game = util.find_spec("sim.engine.game")
    engine = "interpreted" if game and str(game.origin).endswith(".py") else "compiled"
    return f"driftgrid {metadata.version('driftgrid')} (engine: {engine})"


app = App(
    name="driftgrid",
    help="A 3D tactical grid for tabletop role-playing games.",
    help_format="plaintext",
    version=_version,
    result_action="return_value",
    print_error=False,
    exit_on_error=False,
)
for _place, (_name, _function, _summary) in enumerate(COMMANDS):
    app.command(_function, name=_name, help=_summary, sort_key=_place)


def _complaint(error: CycloptsError) -> str:
    if isinstance(error, MissingArgumentError) and error.argument and not error.unused_tokens:
        command = " ".join(error.command_chain or ())
        return f"{command} needs {error.argument.name}: see driftgrid {command} --help"
    return " ".join(str(error).split())


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status: 0 done, 1 a script failed, 2 a bad file or bad arguments."""
    try:
        arguments = sys.argv[1:] if arguments is None else arguments
        status = app(arguments) if arguments else resolve_name("sim.cli.welcome:welcome")()
        print(end="", flush=True)
    except SystemExit as stop:
        status = stop.code
    except CycloptsError as error:
        print(f"driftgrid: {printable(_complaint(error))}", file=sys.stderr)
        return 2
    except FileError as error:
        print(error, file=sys.stderr)
        return 2
    except MemoryError:
        print("driftgrid: there is not enough memory for this; try a smaller map, or fewer of them", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except OSError as error:  # such as a full disk under the output
        print(f"driftgrid: {printable(str(error))}", file=sys.stderr)
        return 2
    return int(status or 0)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # else numpy spends start-up time on threads that we never use
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            # Windows gives a redirected stream an old code page. A name that cannot be shown must not end the command.
            reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="backslashreplace")
    gc.set_threshold(50_000)  # imports make many objects and little garbage
    status = run()
    try:
        print(end="", flush=True)
    except OSError:  # `run` has dealt with it, and Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # spares the collection that Python would make as it exits
    sys.exit(status)
