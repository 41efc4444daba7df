"""What the editor shows that a scene does not draw by itself: tokens before the game, start boxes, goals and cues."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

import numpy as np

from sim.engine import terms
from sim.engine.spec import Creature
from sim.files.drafts.cast import Member, name_of
from sim.files.drafts.draft import Draft
from sim.files.drafts.things import Thing, things
from sim.grid.boxes import overlap
from sim.grid.model import SIZES, Box, Cell
from sim.ui import theme
from sim.ui.scene import Overlay, TokenView, floor_of, middle_of
from sim.ui.scene.world import World

MOST_CELLS_TRIED = 2000
_MARKED = ("switch", "goal", "trigger", "team")


class Figures:
    def __init__(self, draft: Draft) -> None:
        self.keys, self.cast, self._grid = draft.keys, draft.cast, draft.grid
        teams = dict.fromkeys(map(_team_of, self.cast.members))
        self.teams = [team for team in teams if team != terms.NEUTRAL_TEAM]
        self.marks = list(things(draft, _MARKED))
        self.members: dict[str, Member] = {}  # by the id of each view
        self._filled: set[Cell] = {
            each.box.low for each in self.cast.members if each.box and each.box.low == each.box.high
        }
        views = [view for member in self.cast.members for view in self._views(member)]
        floored = World(self._grid).floored(np.array([view.at for view in views], np.int64)) if views else ()
        self.views = [replace(view, airborne=not held) for view, held in zip(views, floored, strict=True)]

    def team_number(self, team: object) -> int:
        return terms.NOBODY if team == terms.NEUTRAL_TEAM else [*self.teams, team].index(team)

    def look_of(self, member: Member, creature: Creature | None = None) -> TokenView:
        """How a token looks, anywhere. One with a mistake has only its name and team."""
        creature = creature or next(iter(member.creatures), None)
        if creature is None:
            team = self.team_number(_team_of(member))
            return TokenView(member.id, (0, 0, 0), name_of(member), team, health=None)
        return TokenView(
            creature.id,
            (0, 0, 0),
            creature.name,
            self.team_number(creature.team),
            SIZES[creature.size],
            health=1 - int(creature.wounds) / int(creature.hp) if creature.wounds else None,
            picture=Path(creature.picture) if creature.picture else None,
            is_object=terms.KINDS[creature.kind] == "object",
            note="in reserve" if creature.reserve else "hidden" if creature.hidden else "",
        )

    def _views(self, member: Member) -> Iterator[TokenView]:
        """The dice will place those that have a start box; here they fill it from its lowest corner."""
        box = member.box and overlap(member.box, self._grid.box)
        if box is None:
            return
        free = self._free_cells(box)
        for look in [self.look_of(member, each) for each in member.creatures] or [self.look_of(member)]:
            self.members[look.id] = member
            yield replace(look, at=box.low if box.low == box.high else next(free, box.low))

    def _free_cells(self, box: Box) -> Iterator[Cell]:
        xs, ys, zs = (range(part.start, part.stop) for part in box.slices)
        for z, y, x in islice(product(zs, ys, xs), MOST_CELLS_TRIED):
            if (x, y, z) not in self._filled and not self._grid.materials[self._grid.voxels[x, y, z]].solid:
                self._filled.add((x, y, z))
                yield x, y, z

    def draw(self, overlay: Overlay) -> None:
        for member in self.cast.members:
            if member.box and member.box.low != member.box.high and "from" in member.keys:
                overlay.side(member.box, "down", theme.team_colour(self.look_of(member).team), dashed=True)
        for thing in self.marks:
            if thing.box.low[2] <= overlay.camera.level + 1:
                self._draw_mark(overlay, thing)

    def _draw_mark(self, overlay: Overlay, thing: Thing) -> None:
        if thing.kind == "switch":
            overlay.marker(middle_of(thing.box.low), str(thing.keys.get("id", "switch"))[:24], theme.DOOR)
            return
        colour, words = {
            "team": (theme.team_colour(self.team_number(thing.place[-1])), f"{thing.place[-1]} starts"),
            "goal": (theme.GOOD, f"Goal: {thing.keys.get('kind', '')}"),
            "trigger": (theme.WARNING, "Trigger"),
        }[thing.kind]
        overlay.side(thing.box, "down", colour, dashed=True)
        overlay.label(floor_of((*thing.box.high[:2], thing.box.low[2])), words[:40], colour, 18, minor=True)


def _team_of(member: Member) -> str:
    return member.creatures[0].team if member.creatures else str(member.keys.get("team", "party"))
