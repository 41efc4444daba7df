"""What the editor's tools and panels share: the draft, the view of it, and what is selected."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sim.files.data import get
from sim.files.drafts import things
from sim.files.drafts.draft import Draft, Refused
from sim.files.drafts.regions import Clip
from sim.files.drafts.terrain import material_index
from sim.files.errors import Place, Problem
from sim.grid.boxes import overlap
from sim.grid.model import Box
from sim.ui import theme
from sim.ui.edit.figures import Figures
from sim.ui.input import Action
from sim.ui.viewport import Viewport

if TYPE_CHECKING:
    from sim.ui.edit.tool import Tool
    from sim.ui.edit.typing_box import TypingBox
    from sim.ui.window import Window

# Seconds of rest before problems are looked for. On a large map that takes long enough to hold up the next stroke.
CHECK_DELAY, LARGE_CHECK_DELAY, LARGE_MAP = 0.25, 1.0, 2**18
MOST_REPAINTS = 64  # boxes; past this it is quicker to draw everything


class Bench:
    tool: "Tool"
    tools: dict[str, "Tool"]

    def __init__(self, window: "Window", draft: Draft) -> None:
        self.window = window
        self.material_name = "wall"
        self.clip: Clip | None = None
        self.clip_depth = 0  # how far under the cut it was copied from
        self.load(draft)

    def load(self, draft: Draft) -> None:
        self.draft = draft
        self.view = Viewport(draft.grid)
        self.figures = Figures(draft)
        self.place: Place = ()  # what the side panel shows
        self.guest = ""  # the id of a selected token that only an included file has
        self.region: Box | None = None
        self.problems: list[Problem] = []
        self._checked: object = None
        self._rested = LARGE_CHECK_DELAY

    @cached_property
    def typing(self) -> "TypingBox":
        from sim.ui.edit.typing_box import TypingBox

        return TypingBox(self.window)

    @property
    def material(self) -> int:
        index = material_index(self.draft.grid, self.material_name)
        return 1 if index is None else index

    @property
    def level(self) -> int:
        return min(self.view.camera.level, self.draft.grid.size[2] - 1)

    @property
    def selected(self) -> things.Thing | None:
        return things.thing_at(self.draft, self.place)

    def select(self, place: Place, guest: str = "") -> None:
        self.place, self.guest, self.region = place, guest, None

    def deselect(self) -> None:
        self.select(())

    def use(self, tool: "Tool | str") -> None:
        self.tool.cancel()
        self.tool = self.tools[tool] if isinstance(tool, str) else tool
        self.tool.chosen()

    def attempt(self, edit: Callable[..., object], *arguments: Any) -> None:
        try:
            edit(*arguments)
        except Refused as refusal:
            self.window.toast(str(refusal), theme.WARNING)

    def doing(self, edit: Callable[..., object], *arguments: Any) -> Action:
        return lambda: self.attempt(edit, *arguments)

    def refresh(self) -> None:
        """Brings the view and the selection up to date with the draft."""
        draft, scene = self.draft, self.view.scene
        boxes = draft.take_repaint()
        if boxes is None or len(boxes) > MOST_REPAINTS:
            if draft.grid.size != scene.grid.size:
                self.view.fit()
            scene.set_grid(draft.grid)
            self.view.set_level(self.view.camera.level)
        elif boxes or scene.grid is not draft.grid:
            first, *rest = boxes or [Box((0, 0, 0), (0, 0, 0))]
            if scene.grid is draft.grid:
                scene.invalidate(first)
            else:
                scene.set_grid(draft.grid, first)
            for box in rest:
                scene.invalidate(box)
        if self.figures.keys is not draft.keys:
            self.figures, self._rested = Figures(draft), 0
        self.region = self.region and overlap(self.region, draft.grid.box)
        for depth, key in enumerate(self.place[:3]):  # an entry that is gone, as after an undo
            if isinstance(key, int) and get(draft.editable, self.place[: depth + 1]) is None:
                self.place = self.place[:depth]
                break

    def check(self, seconds: float) -> bool:
        """Looks for problems once the user pauses. Returns whether it did."""
        self._rested += seconds
        delay = CHECK_DELAY if self.draft.grid.voxels.size < LARGE_MAP else LARGE_CHECK_DELAY
        if self._checked is self.draft.keys or self.view.pressed or self._rested < delay:
            return False
        self.problems, self._checked = self.draft.problems(), self.draft.keys
        return True
