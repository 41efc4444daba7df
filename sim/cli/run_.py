"""driftgrid run. A module named `run` would replace the function of that name in `sim.cli`."""

import sys
from dataclasses import asdict
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from sim.cli.options import Flag
from sim.files.errors import FileError
from sim.text import printable

if TYPE_CHECKING:
    from sim.engine.events import Event
    from sim.files.scenarios.script import Played, Run
    from sim.story import Teller

PASSED, FAILED, BAD_FILE = 0, 1, 2
NO_SCRIPT = "There is no script to play. To have the computer fight it out, use: driftgrid replay FILE --out story.md"


def run(
    files: Annotated[list[Path], Parameter(name="FILE", negative="")],
    /,
    *,
    json: Flag = False,
    seed: int | None = None,
) -> int:
    """Play each script without a window, and tell what happened.

    Parameters
    ----------
    files
        Scenarios, or the names of shipped ones. Each stage of a day is played from its own start.
    json
        Print the events as JSON: one object, or a list of them for several files.
    seed
        Roll with this seed in place of the scenario's.
    """
    from sim.files.scenarios import script
    from sim.files.scenarios.load import load

    statuses, reports = [], []
    for file in files:
        try:
            loaded = load(file)
            runs = [script.run(stage, seed) for stage in loaded.every_stage]
        except FileError as error:
            print(error, file=sys.stderr)
            statuses.append(BAD_FILE)
            reports.append({"file": str(file), "ok": False, "errors": str(error).splitlines()})
            continue
        statuses.append(PASSED if all(each.ok for each in runs) else FAILED)
        if json:
            stages = [_report(each) for each in runs]
            whole = {"name": loaded.name, "ok": statuses[-1] == PASSED, "stages": stages}
            reports.append({"file": str(file), **(whole if loaded.day else stages[0])})
        for each in runs:
            if not json:
                print("\n".join(_told(each)), end="\n\n" if len(files) > 1 or len(runs) > 1 else "\n", flush=True)
            for error_line in _errors(each):
                print(error_line, file=sys.stderr)
    if json:
        print(dumps(reports if len(files) > 1 else reports[0]))
    elif len(files) > 1:
        print(f"{statuses.count(PASSED)} of {len(files)} files passed")
        for file, status in zip(files, statuses, strict=True):
            if status != PASSED:
                print(printable(f"  {'failed' if status == FAILED else 'not valid'}: {file}"))
    return max(statuses)


def _teller(run: "Run") -> "Teller":
    from sim.story import Teller

    return Teller(run.loaded.scenario)


def _told(run: "Run") -> list[str]:
    from sim.files.scenarios.steps import step_text
    from sim.story.phrases import count
    from sim.text import inert

    teller = _teller(run)
    lines = [inert(run.loaded.name), *(f"    {line}" for line in teller.tell(run.game.opening))]
    for played in run.steps:
        lines.append(inert(f"{played.number:>2}. {played.step.caption or step_text(played.step.command)}"))
        lines += [f"    {line}" for line in teller.tell(played.result.events)]
        if refusal := played.result.refusal:
            verdict = "Refused, as expected" if played.step.refused else "Refused"
            lines.append(f"    {verdict}. {teller.refusal(refusal, played.actor)}")
    if not run.ok:
        return [*lines, f"FAILED at step {len(run.steps)} of {len(run.loaded.script)}"]
    return [*lines, f"Passed: {count(len(run.steps), 'step')}" if run.steps else NO_SCRIPT]


def _errors(run: "Run") -> list[str]:
    if run.ok:
        return []
    last = run.steps[-1]
    why = f". {_teller(run).refusal(last.result.refusal, last.actor)}" if last.result.refusal else ""
    return [f"{problem}{why}" for problem in last.problems()]


def _report(run: "Run") -> dict[str, Any]:
    teller = _teller(run)
    steps = [_step(played, teller) for played in run.steps]
    return {
        "name": run.loaded.name,
        "ok": run.ok,
        "errors": _errors(run),
        "opening": _events(run.game.opening),
        "steps": steps,
    }


def _step(played: "Played", teller: "Teller") -> dict[str, Any]:
    from sim.files.scenarios.steps import step_document

    result, refusal = played.result, played.result.refusal
    return {
        "step": played.number,
        "actor": played.actor,
        "command": step_document(played.step.command, result.answers),
        "events": _events(result.events),
        "told": [str(line) for line in teller.tell(result.events)],
        "refusal": refusal and {**asdict(refusal), "told": str(teller.refusal(refusal, played.actor))},
        "failures": [asdict(each) for each in played.failures],
    }


def _events(events: "list[Event]") -> list[dict[str, Any]]:
    return [{"event": type(event).__name__, **asdict(event)} for event in events]
