"""The dialogs for a map's size and for parting it from its base."""

from typing import Any

from sim.files.drafts import resize
from sim.ui.dialogs import Question
from sim.ui.edit.bench import Bench
from sim.ui.widgets import Command

SIDES = ("Cells west to east", "Cells north to south", "Levels")
_ENDS = (("east", "west", "both"), ("south", "north", "both"), ("top", "bottom", "both"))
_AT = ("Width changes at", "Depth changes at", "Height changes at")
MOST_NAMED = 30


def ask_size(bench: Bench) -> None:
    from sim.ui.forms import Entry, Form

    draft, old = bench.draft, bench.draft.grid.size

    def apply(answers: dict[str, Any]) -> None:
        width, depth, height = size = [answers[label] for label in SIDES]
        shares = [(0, 2, 1)[ends.index(answers[label])] for label, ends in zip(_AT, _ENDS, strict=True)]
        x, y, z = ((new - was) * share // 2 for new, was, share in zip(size, old, shares, strict=True))
        result = resize.resized(draft, (width, depth, height), (x, y, z))
        change = bench.doing(draft.change, "Resize", result.keys)
        if not result.losses:
            change()
            return
        more = [f"and {len(result.losses) - MOST_NAMED} more"] * (len(result.losses) > MOST_NAMED)
        words = "\n".join(["This would remove:", *(f"•  {loss}" for loss in result.losses[:MOST_NAMED]), *more])
        bench.window.push(Question("Resize the map?", words, [Command("Resize", change, style="danger")]))

    entries = [Entry(label, side) for label, side in zip(SIDES, old, strict=True)]
    entries += [Entry(label, ends[0], ends) for label, ends in zip(_AT, _ENDS, strict=True)]
    bench.window.push(Form("Size of the map", entries, apply, "A cell is a 5-ft cube.", "Resize"))


def ask_detach(bench: Bench) -> None:
    words = "All that it holds is written into this file, and can be changed. Later changes to it will not show here."
    change = bench.doing(bench.draft.change, "Copy the base in", resize.detached(bench.draft))
    bench.window.push(Question("Copy the base map in?", words, [Command("Copy it in", change)]))
