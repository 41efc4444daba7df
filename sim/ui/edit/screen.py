"""The Edit tab."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect

from sim.files.drafts import storage
from sim.files.drafts.draft import Draft
from sim.files.errors import FileError
from sim.files.scenarios.load import Loaded
from sim.grid.model import Box
from sim.ui import theme, viewport
from sim.ui.dialogs import Menu
from sim.ui.edit import feature_tools, selecting, terrain_tools, toolbar
from sim.ui.edit.bench import Bench
from sim.ui.edit.filing import Filing
from sim.ui.edit.panel import Panel
from sim.ui.input import Action
from sim.ui.scene import Overlay
from sim.ui.screen import HelpSection, Screen
from sim.ui.viewport import Pointer, Viewport
from sim.ui.widgets import Command, Ui

if TYPE_CHECKING:
    from sim.ui.window import Window

PANEL_WIDTH = 340
TOOLS = (
    selecting.Select,
    terrain_tools.Brush,
    terrain_tools.BoxTool,
    terrain_tools.Fill,
    terrain_tools.Erase,
    terrain_tools.Pick,
    feature_tools.Walls,
    feature_tools.Gravity,
    feature_tools.Zone,
    feature_tools.Transmat,
    feature_tools.Platform,
    feature_tools.Token,
    feature_tools.Mark,
)
_KEYS: HelpSection = (
    "Editing",
    (
        ("0 to 9", "Choose a material"),
        (", and .", "Less or more height"),
        ("Alt", "While held, swap between this level and the surface under the pointer"),
        ("Right click", "Copy, raise, lower or delete what is there"),
        ("Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut and paste a region or a thing"),
        ("Ctrl+A, Del", "Select the whole map; delete the selection"),
        ("Shift+PgUp, Shift+PgDn", "Raise or lower the selected thing"),
        ("Esc", "Take back a drag, put the tool down, or select nothing"),
        ("Tab, Backspace", "In the panel: the next field; back"),
        ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
        ("Ctrl+S, Ctrl+Shift+S", "Save, and save as"),
        ("F5", "Try it in play; F5 there comes back"),
    ),
)


class EditScreen(Screen):
    covers_all = True

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._blank = storage.new_draft()
        self.bench = bench = Bench(window, self._blank)
        bench.tools = {tool.name: tool(bench) for tool in TOOLS}
        bench.tool = bench.tools["Select"]
        self.panel = Panel(bench)
        self.filing = Filing(bench, self._loaded)
        self._greeted = False
        self._loaded()

    @property
    def draft(self) -> Draft:
        return self.bench.draft

    @property
    def view(self) -> Viewport:
        return self.bench.view

    @property
    def title(self) -> str:  # type: ignore[override]
        return "• " * self.draft.unsaved + self.draft.name

    def _loaded(self) -> None:
        bench, view = self.bench, self.view
        view.on_press = lambda pointer: bench.attempt(bench.tool.press, pointer)
        view.on_drag = lambda pointer: bench.attempt(bench.tool.drag, pointer)
        view.on_release = lambda pointer: bench.attempt(bench.tool.release, pointer)
        view.on_hover = self._set_scene
        view.on_menu = self._menu
        view.covered_below = toolbar.USUAL_HEIGHT
        empty = not (self.draft.grid.voxels.any() or self.draft.grid.barriers or bench.figures.views)
        view.set_level(0 if empty else view.camera.level)
        bench.use("Box" if empty else "Select")

    def draw(self, ui: Ui, area: Rect) -> None:
        bench = self.bench
        if bench.tool.start and not self.view.pressed:  # the release was lost
            bench.tool.cancel()
        bench.refresh()
        side = Rect(area.right - min(PANEL_WIDTH, area.width * 2 // 5), area.y, area.width, area.height).clip(area)
        table = Rect(area.topleft, (area.width - side.width, area.height))
        self._set_scene(self.view.pointer)
        self.view.draw(ui, table, self._draw_under, self._draw_over)
        for command in self._keys():
            ui.shortcut(command.key, command.action, command.disabled)
        toolbar.draw_toolbar(ui, table, bench)
        self.panel.draw(ui, side)

    def _set_scene(self, pointer: Pointer | None) -> None:
        bench, member = self.bench, selecting.selected_member(self.bench)
        views = [replace(each, active=bench.figures.members[each.id] is member) for each in bench.figures.views]
        self.view.scene.tokens = views + bench.tool.ghosts(pointer)
        self.view.scene.tints = bench.tool.tints(pointer)

    def _draw_under(self, overlay: Overlay) -> None:
        bench, grid = self.bench, self.draft.grid
        if (bench.level and not bench.tool.on_surface) or (grid.open and not bench.level):
            plane = Box((0, 0, bench.level), grid.box.high)
            overlay.side(plane, "down", theme.mix(theme.ACCENT, theme.SPACE, 0.6), 1, dashed=True)
        bench.figures.draw(overlay)
        selecting.draw_selection(bench, overlay)

    def _draw_over(self, overlay: Overlay) -> None:
        self.bench.tool.draw(overlay, self.view.pointer)

    def update(self, seconds: float) -> bool:
        if not self._greeted and not self.window.dialogs:
            self._greeted = True
            self.filing.offer_leftover()
        self.filing.keep_copy(seconds)
        return self.bench.check(seconds)

    def _settled(self, command: Command) -> Command:
        """A command must not act under a drag that still refers to what was there."""

        def act() -> None:
            self.bench.tool.cancel()
            self.bench.attempt(command.action)

        return replace(command, action=act)

    def _file_commands(self) -> list[Command]:
        filing = self.filing
        return [
            Command("New…", filing.ask_new, "Ctrl+N"),
            Command("Open…", filing.ask_open, "Ctrl+O"),
            Command("Save as…", filing.ask_save, "Ctrl+Shift+S"),
        ]

    def _keys(self) -> list[Command]:
        redo = Command("Redo", self.draft.redo, "Ctrl+Shift+Z")
        others = [
            *self._file_commands(),
            *selecting.commands(self.bench),
            redo,
            Command("All", self._select_all, "Ctrl+A"),
        ]
        return [*map(self._settled, others), Command("Esc", self._escape, "Esc")]

    def commands(self) -> Sequence[Command]:
        draft = self.draft
        undone, redone = draft.undo_label, draft.redo_label
        commands = [
            Command("File", lambda: self.window.push(Menu(self._file_commands()))),
            Command("Undo", draft.undo, "Ctrl+Z", "" if undone else "There is nothing to undo.", undone),
            Command("Redo", draft.redo, "Ctrl+Y", "" if redone else "There is nothing to redo.", redone),
            Command("Save", self.filing.save, "Ctrl+S"),
            Command("Try it", self._try, "F5", "", "Play it as it stands, without saving"),
        ]
        return [*map(self._settled, commands)]

    def help(self) -> Sequence[HelpSection]:
        tools = [(f"{tool.key}: {tool.name}", tool.hint) for tool in TOOLS]
        return ("Tools", tools), _KEYS, viewport.HELP

    def _select_all(self) -> None:
        self.bench.use("Select")
        self.bench.deselect()
        self.bench.region = self.draft.grid.box

    def _escape(self) -> None:
        bench = self.bench
        if bench.tool.start:
            self.draft.abandon(bench.tool.gesture)
            bench.tool.cancel()
        elif bench.tool is not bench.tools["Select"]:
            bench.use("Select")
        else:
            bench.deselect()

    def _menu(self, pointer: Pointer) -> None:
        bench, select = self.bench, self.bench.tools["Select"]
        bench.tool.cancel()
        if bench.region is None and isinstance(select, selecting.Select):
            select.choose(pointer, cycle=False)
        self.window.push(Menu(selecting.commands(bench)))

    def _try(self) -> None:
        if problems := self.draft.problems():
            self.panel.go_to(problems[0])
            self.window.toast("Mend the problems in the panel first.", theme.WARNING)
        elif not self.draft.cast.members:
            self.window.toast("Add a token first: there is nobody to play.", theme.WARNING)
        else:
            self.window.hand("Play", self.draft.load())

    def open(self, path: Path) -> None:
        self.filing.open(path)

    def take(self, work: object, sender: str) -> None:
        if isinstance(work, Draft):
            self.filing.replace(work)
        elif not isinstance(work, Loaded):
            super().take(work, sender)
        elif work.path.absolute() != self.draft.path or not (self.draft.stored.text or self.draft.unsaved):
            self.filing.replace(storage.draft_of(work))

    def offer(self) -> Loaded | None:
        return None if self.draft.problems() or not self.draft.cast.members else self.draft.load()

    def enter(self, previous: Screen | None) -> None:
        """Until something is done here, the editor opens whatever the tab before it had."""
        untouched = self.draft is self._blank and not (self.draft.undo_label or self.draft.redo_label)
        if previous and untouched and (offered := previous.offer()):
            try:
                self.filing.load(storage.draft_of(offered))
            except FileError as error:
                self.window.toast(str(error), theme.WARNING)

    def leave(self) -> None:
        self.bench.tool.cancel()
        self.filing.keep_copy()

    def may_close(self, proceed: Action) -> bool:
        if "typing" in vars(self.bench):
            self.bench.typing.commit()
        if not self.draft.unsaved:
            return True
        self.window.show("Edit")
        self.filing.guard(proceed)
        return False

    def close(self) -> None:
        self.filing.close()
