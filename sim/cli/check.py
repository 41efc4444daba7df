"""driftgrid check"""

from json import dumps
from pathlib import Path
from typing import Any

from sim.cli.options import Flag
from sim.cli.words import wrapped
from sim.files.errors import FileError
from sim.text import printable


def check(file: Path, /, *, json: Flag = False) -> None:
    """Validate a map, scenario, day, party or bestiary, and say what it holds.

    Parameters
    ----------
    file
        The file, or the name of a shipped scenario.
    json
        Print the findings as JSON.
    """
    from sim.files.scenarios.summary import summarise

    try:
        summary = summarise(file)
    except FileError as error:
        if json:
            print(dumps({"ok": False, "errors": str(error).splitlines()}))
        raise
    print(dumps({"ok": True, **summary}) if json else "\n".join(map(printable, _told(file, summary))))


def _told(file: Path, summary: dict[str, Any]) -> list[str]:
    from sim.balance.views.phrases import some

    lines = [f'{file}: a valid {summary["kind"]}, "{summary["name"]}"']
    if "stages" in summary:
        return lines + [f"  {n}. {each['name']}: {_contents(each)}" for n, each in enumerate(summary["stages"], 1)]
    lines.append(f"  {_contents(summary)}")
    alike: dict[tuple[str, ...], list[str]] = {}
    for token, things in summary.get("unmodelled", {}).items():
        alike.setdefault(tuple(things), []).append(token)
    for things, tokens in alike.items():
        lines.append(f"  not modelled for {some(tokens)}:")
        lines += [line for thing in things for line in wrapped("    - ", printable(thing))]
    return lines


def _contents(summary: dict[str, Any]) -> str:
    from sim.story.phrases import count

    parts = []
    if "size" in summary:
        parts.append(f"{' × '.join(map(str, summary['size']))} cells, {summary['solid']:,} of them solid")
    for thing in ("creature", "condition", "token", "goal", "trigger", "step"):
        if summary.get(f"{thing}s"):
            teams = ", ".join(f"{team} {size}" for team, size in summary.get("teams", {}).items())
            parts.append(count(summary[f"{thing}s"], thing) + (f" ({teams})" if thing == "token" and teams else ""))
    return "; ".join(parts) or "nothing in it"
