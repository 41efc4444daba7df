"""driftgrid bestiary"""

import os
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from sim.cli.options import Flag
from sim.cli.words import wrapped
from sim.files.errors import FileError, Problem, unknown
from sim.text import printable

if TYPE_CHECKING:
    from sim.engine.spec import Creature
    from sim.files.scenarios.entry import Entry

_SRD = " (for an SRD monster, put the path of 5e-SRD-Monsters.json before its name)"


def bestiary(file: str = "", name: str = "", /, *, json: Flag = False, toml: Flag = False) -> None:
    """List a bestiary's creatures, or show one, with whatever of it is not modelled.

    Parameters
    ----------
    file
        A bestiary, party or scenario (.toml), or 5e-bits monsters (.json). Default: the shipped creatures.
    name
        The creature to show. Part of a name lists those that have it.
    json
        Print the entries as JSON: a list, or an object for one creature.
    toml
        Print the entries as a bestiary file, to keep and change.
    """
    from sim.files.scenarios.bestiary import Bestiary
    from sim.files.scenarios.summary import tokens_in
    from sim.files.scenarios.tokens import bestiary_creature
    from sim.files.toml.text import section_text
    from sim.text import plain

    if json and toml:
        raise FileError.of("--json and --toml", "give only one of them")
    if file and not (name or Path(file).suffix or os.sep in file or os.path.lexists(file)):
        file, name = "", file
    if file and (tokens := tokens_in(Path(file))):
        if json or toml:
            raise FileError.of(file, "holds tokens, and --json and --toml print the entries of a bestiary")
        print(*map(printable, _tokens(file, tokens, name)), sep="\n")
        return
    book = Bestiary.of(*[file] * bool(file))
    entries = book.entries(shipped=not file)
    exact = [each for each in entries if name and plain(name) in (plain(each.name), plain(each.index))]
    chosen = exact[:1] or [each for each in entries if plain(name) in plain(each.name)]
    if name and not chosen:
        problem = unknown("creature", name, [each.name for each in entries])
        raise FileError.of(file, problem) if file else FileError.of("the shipped bestiary", problem + _SRD)
    # One faulty entry should not hide the rest.
    creatures: dict[Entry, Creature] = {}
    problems: list[Problem] = []
    for entry in chosen:
        try:
            creatures[entry] = bestiary_creature(entry.name, book)
        except FileError as error:
            problems += error.problems
    single = bool(name) and len(chosen) == 1
    if problems and not creatures:
        raise FileError(problems)
    if json:
        documents = [entry.document for entry in creatures]
        print(dumps(documents[0] if single else documents))
    elif toml:
        sections = [section_text(("condition", 0), each.data) for each in book.used_conditions.values()]
        sections += [section_text(("creature", 0), entry.document) for entry in creatures]
        print("".join(sections).strip())
    else:
        lines = _shown(creatures[chosen[0]], chosen[0].spec.about) if single else _listed(list(creatures.values()))
        print(*map(printable, lines), sep="\n")
    if problems:
        raise FileError(problems)


def _tokens(file: str, tokens: "list[Creature]", name: str) -> list[str]:
    from sim.text import plain

    exact = [each for each in tokens if plain(name) in (plain(each.id), plain(each.name))]
    chosen = exact[:1] or [each for each in tokens if plain(name) in plain(each.name)]
    if not chosen:
        raise FileError.of(file, unknown("token", name, [each.id for each in tokens]))
    return _shown(chosen[0]) if name and len(chosen) == 1 else _listed(chosen)


def _listed(creatures: "list[Creature]") -> list[str]:
    from sim.files.scenarios.stat_block import speeds
    from sim.files.srd.convert import MOOT
    from sim.grid.model import SIZES
    from sim.story.phrases import count

    rows = [("Name", "Size", "AC", "Health", "Speed", "Not modelled")]
    for each in creatures:
        titles = (note.split(": ")[0].replace(", in part", " (part)") for note in each.unmodelled)
        gaps = "; ".join(dict.fromkeys(title for title in titles if title != MOOT))
        rows.append((each.name, SIZES[each.size], str(each.ac), str(each.hp), speeds(each), gaps))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [*lines, f"{count(len(creatures), 'creature')}. Add a name to see one in full."]


def _shown(creature: "Creature", about: str = "") -> list[str]:
    from sim.files.scenarios.stat_block import stat_block

    rows = stat_block(creature)
    indent = min(24, max(len(label) for label, _ in rows)) + 2
    lines = [creature.name, *wrapped("", about), ""]
    lines += [line for label, value in rows for line in wrapped(f"{label}  ".ljust(indent), value)]
    lines += ["", "Not modelled:" if creature.unmodelled else "Nothing is listed as not modelled."]
    return lines + [line for note in creature.unmodelled for line in wrapped("- ", note)]
