"""A recording as a scenario whose script has the game's dice, and expects what happened."""

from copy import deepcopy
from pathlib import Path

from sim.engine.snapshots import Snapshot
from sim.engine.terms import DEAD, GONE, ON_MAP
from sim.files.data import Table
from sim.files.disk import check_size, write_text
from sim.files.errors import Problem
from sim.files.recordings.changes import patched
from sim.files.recordings.recording import Entry, Recording, blank_game
from sim.files.scenarios.load import load
from sim.files.scenarios.script import run
from sim.files.scenarios.steps import DRAW
from sim.files.toml.patch import patched as patched_text
from sim.text import plain


def export_scenario(recording: Recording, path: Path | str) -> list[Problem]:
    """Writes the file and runs it. Returns what fails, as a step will if its rule has changed since."""
    text = patched_text("", {}, scenario_document(recording))
    check_size(text, path)
    write_text(Path(path), text)
    return [problem for played in run(load(path)).steps for problem in played.problems()]


def scenario_document(recording: Recording) -> Table:
    setting = recording.setting
    document, state = deepcopy(setting.document), setting.state
    document.pop("fight", None)
    document |= {key: state["game"][key] for key in ("seed", "fight") if key == "seed" or state["game"][key]}
    script = _carry_over(document, recording) if setting.carried else []
    platforms = [platform.id for platform in setting.loaded.scenario.grid.platforms]
    for entry in recording.entries:
        if entry.newcomer:
            _add_to_reserve(document, entry.newcomer.document)
        before, state = state, patched(state, entry.changes)
        script.append(_step(entry, _expected(before, state, entry.changes, platforms)))
    if script and state["game"]["over"]:
        script[-1].setdefault("expect", {})["winner"] = state["game"]["winner"] or DRAW
    return document | ({"script": script} if script else {})


def _step(entry: Entry, expect: Table) -> Table:
    step = {key: value for key, value in entry.step.items() if key != "dice" or value}
    more = {"refused": entry.refusal is not None, "caption": entry.caption, "expect": expect}
    return step | {key: value for key, value in more.items() if value}


def _expected(before: Snapshot, after: Snapshot, changes: Snapshot, platforms: list[str]) -> Table:
    expect = {id_: _outcome(keys, after["tokens"][id_]) for id_, keys in changes.get("tokens", {}).items()}
    for id_, old, new in zip(platforms, before["platforms"], after["platforms"], strict=True):
        expect[id_] = _outcome({key: new[key] for key in ("at", "place") if new[key] != old[key]}, new)
    return {id_: keys for id_, keys in expect.items() if keys}


def _outcome(changed: Table, now: Table) -> Table:
    keys: Table = {key: now[key] for key in ("at", "hp", "shield") if key in changed}
    if now["place"] != ON_MAP:
        keys.pop("at", None)
    if "place" in changed and now["place"] == GONE:
        keys["state"] = "gone"
    if "life" in changed:
        keys["dead"] = now["life"] == DEAD
    return keys


def _add_to_reserve(document: Table, newcomer: Table) -> None:
    document.setdefault("token", []).append(newcomer["token"][0] | {"reserve": True})
    for key in ("creature", "condition"):
        names = {plain(each["name"]) for each in document.get(key, ())}
        if new := [each for each in newcomer.get(key, ()) if plain(each["name"]) not in names]:
            document[key] = [*document.get(key, ()), *new]


def _carry_over(document: Table, recording: Recording) -> list[Table]:
    """What a day's earlier stages left, as far as a scenario can say it: it cannot say which uses are spent."""
    state = recording.setting.state
    fresh = blank_game(recording.loaded, state).snapshot()["tokens"]
    for token in document.get("token", ()):
        if left := state["tokens"].get(token["id"]):
            token |= {"reserve": True} if left["place"] == GONE else {}
            if left["restoration"] != fresh[token["id"]]["restoration"]:
                token["restoration"] = left["restoration"]
    return [
        {"do": "set", "token": id_, **keys}
        for id_, left in state["tokens"].items()
        if left["place"] == ON_MAP and (keys := {k: left[k] for k in ("hp", "shield") if left[k] != fresh[id_][k]})
    ]
