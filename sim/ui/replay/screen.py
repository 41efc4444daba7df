"""The Replay tab."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING, Any

from pygame import Rect

from sim.balance.replays import Showing, showing_of
from sim.engine.terms import TACTICS, TARGET_CHOICES
from sim.files.disk import file_stem
from sim.files.errors import FileError
from sim.files.recordings import SUFFIX, Recording, Session, write_recording
from sim.files.scenarios.load import Loaded
from sim.files.scenarios.shipped import shipped
from sim.ui import theme, viewport
from sim.ui.chrome import BAR_HEIGHT
from sim.ui.dialogs import Menu, Question
from sim.ui.replay import transport
from sim.ui.replay.outputs import FILMS, OUTPUTS, export
from sim.ui.replay.reel import Reel
from sim.ui.screen import HelpSection, Screen
from sim.ui.stage import SIDE_WIDTH
from sim.ui.stage.landmarks import draw_landmarks
from sim.ui.widgets import Command, Ui

if TYPE_CHECKING:
    from sim.ui.window import Window

SPEEDS = (0.25, 0.5, 1, 1.5, 2, 4, 8)
HELP: HelpSection = (
    "Watching",
    (
        ("Space", "Run or pause"),
        (", and .", "Back or forward a command; so does the wheel over the timeline"),
        ("Shift+, and Shift+.", "Back or forward a tick"),
        ("N, Shift+N", "The next or last round, death (red cross) or collision (yellow diamond)"),
        ("Ctrl+Home, Ctrl+End", "The start or the end"),
        ("S, Shift+S", "Faster or slower"),
        ("F", "Have the camera follow the action"),
        ("P", "Play from here; the original stays whole"),
        ("Click a line of the log", "Read its rule"),
        ("Ctrl+O, Ctrl+E", "Open or export"),
    ),
)


class ReplayScreen(Screen):
    covers_all = True

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.reel: Reel | None = None
        self.showing: Showing | None = None
        self._timeline: transport.Timeline | None = None
        self._table: Session | None = None  # the game in the Play tab, as last seen
        self._branch: Session | None = None  # the game that "Play from here" began
        self._offered: Loaded | None = None  # the scenario that is open in the tab before

    def open(self, path: Path) -> None:
        self.take(showing_of(path), "")

    def take(self, work: object, sender: str) -> None:
        """Also a `Recording` or a `Showing`."""
        if isinstance(work, Loaded):
            work = showing_of(work)
        elif isinstance(work, Session | Recording):
            recording = work.recording if isinstance(work, Session) else work
            work = Showing(recording, recording.name, recording.loaded)
        if not isinstance(work, Showing):
            super().take(work, sender)
            return
        old, self.reel = self.reel, Reel(work.recording, self.window.push)
        self.showing, self.title, self._timeline = work, work.title, transport.Timeline(self.reel)
        self.reel.stage.speed = old.stage.speed if old else 1
        self.reel.stage.view.covered_below = transport.HEIGHT + 16
        self.reel.stage.view.on_first_fit = self.reel.stage.close_in
        self.reel.seek(work.start)
        self.reel.play()
        if work.recording.cut_short:
            self.window.toast("The file was cut short. It plays up to its last whole command.", theme.WARNING)
        if work.problems:
            self.window.push(Question("The script fails at its last step shown", str(FileError(work.problems))))

    def offer(self) -> Loaded | None:
        return self.showing.source if self.showing else None

    def enter(self, previous: Screen | None) -> None:
        """Coming from a game shows that game, unless it is a branch of what is on show."""
        self._offered = previous.offer() if previous and not self.reel else None
        session = getattr(previous, "session", None)
        if isinstance(session, Session) and session.position:
            self._table = session
            shown = self.reel.recording.entries[-1:] if self.reel else []
            if session is not self._branch and not (shown and shown[0] is session.last):
                self.take(session, "Play")

    def leave(self) -> None:
        if self.reel:
            self.reel.pause()

    def update(self, seconds: float) -> bool:
        return bool(self.reel and not self.window.dialogs and self.reel.update(seconds))

    def help(self) -> list[HelpSection]:
        return [HELP, viewport.HELP]

    def commands(self) -> list[Command]:
        closed = "" if self.reel else "Open something first."
        mine = [Command("My game", partial(self.take, self._table, "Play"), tooltip="Watch the game in the Play tab")]
        return [
            *(mine if self._table else ()),
            Command("Open", self._choose_file, "Ctrl+O"),
            Command("Fight", self._choose_fight, disabled=closed, tooltip="Watch one fight of a batch, by its number"),
            Command("Export", self._choose_output, "Ctrl+E", closed),
        ]

    def draw(self, ui: Ui, area: Rect) -> None:
        if not (self.reel and self._timeline):
            self._draw_welcome(ui, area)
            return
        reel, stage = self.reel, self.reel.stage
        side_width = min(SIDE_WIDTH, area.width // 3)
        table = Rect(area.x, area.y, area.width - side_width, area.height)
        stage.draw_map(ui, table, partial(draw_landmarks, game=reel.game))
        stage.draw_side(ui, Rect(table.right, area.y, side_width, area.height))
        bar = Rect(0, 0, min(table.width - 24, 1100), transport.HEIGHT)
        bar.midbottom = table.centerx, table.bottom - 12
        transport.draw_caption(ui, Rect(table.x, table.y, table.width, bar.top - table.y), reel.caption)
        commands = [
            Command(f"{stage.speed:g}×", self._choose_speed, tooltip="Speed (S, Shift+S)"),
            Command("Follow", self._toggle_following, "F", "", "Keep the action in view", stage.follows),
            Command("Play from here", self._play_from_here, "P", "", "Take over; the original stays whole"),
        ]
        transport.draw_transport(ui, bar, self._timeline, commands)
        for key, way in (("", 1), ("Shift+", -1)):
            ui.shortcut(f"{key}N", partial(reel.jump_to_mark, way > 0))
            faster = SPEEDS[min(max(SPEEDS.index(stage.speed) + way, 0), len(SPEEDS) - 1)]
            ui.shortcut(f"{key}S", partial(setattr, stage, "speed", faster))

    def _draw_welcome(self, ui: Ui, area: Rect) -> None:
        ui.box(area, theme.SPACE, 0)
        names = list(shipped())
        box = Rect(0, 0, min(560, area.width - 32), 190 + 44 * -(-len(names) // 3))
        box.center = area.center
        ui.text("Watch a game again", Rect(box.x, box.y, box.width, 32), 22, bold=True)
        words = "Open or drop a saved game or a scenario. A game in the Play tab shows up by itself."
        ui.paragraph(words, Rect(box.x, box.y + 40, box.width, 0), 13, theme.MUTED)
        ui.button(Rect(box.x, box.y + 88, 140, 36), "Open a file", self._choose_file, style="primary")
        if self._offered:
            rect = Rect(box.x + 148, box.y + 88, box.width - 156, 36)
            ui.button(rect, f"Watch {self._offered.name}", partial(self.take, self._offered, ""))
        ui.text("Or watch a shipped scenario", Rect(box.x, box.y + 148, box.width, 28), 13, theme.MUTED)
        for index, name in enumerate(names):
            rect = Rect(box.x + index % 3 * box.width // 3, box.y + 184 + index // 3 * 44, box.width // 3 - 8, 36)
            ui.button(rect, name.replace("-", " ").capitalize(), partial(self.open, shipped()[name]))

    def _choose_speed(self) -> None:
        assert self.reel
        stage = self.reel.stage
        choose = partial(setattr, stage, "speed")
        self.window.push(Menu([Command(f"{n:g}×", partial(choose, n), selected=n == stage.speed) for n in SPEEDS]))

    def _toggle_following(self) -> None:
        assert self.reel
        stage = self.reel.stage
        stage.follows = stage.finds_level = not stage.follows
        if stage.follows and (actor := stage.tableau.figures.get(stage.tableau.actor)):
            stage.view.look_at(actor.view.centre, max(stage.view.camera.lens.unit, self.window.ui.px(36)))
            stage.look_at_the_action()

    def _play_from_here(self) -> None:
        assert self.reel
        self._branch = Session(self.reel.recording.until(self.reel.position), journal=True)
        self.window.hand("Play", self._branch)

    def _choose_file(self) -> None:
        from sim.ui.forms import FileChooser

        self.window.push(FileChooser("Open a saved game or a scenario", self.open, None, (SUFFIX, ".toml")))

    def _choose_fight(self) -> None:
        from sim.ui.forms import Entry, Form

        assert self.showing
        source = self.showing.source
        entries = [
            Entry("Fight", 0),
            Entry("Seed", int(source.scenario.seed)),
            Entry("Tactic", TACTICS[0], TACTICS),
            Entry("Target", TARGET_CHOICES[0], TARGET_CHOICES),
            *([Entry("Stage", 1)] if source.day else []),
        ]

        def watch(answers: dict[str, Any]) -> None:
            self.take(showing_of(source, **{label.lower(): answer for label, answer in answers.items()}), "")

        words = "It goes exactly as in a batch with the same seed and tactics. Fights count from 0."
        self.window.push(Form("Watch a fight", entries, watch, words, "Watch"))

    def _choose_output(self) -> None:
        entries = [Command(label, partial(self._name_output, suffix)) for suffix, label in OUTPUTS.items()]
        self.window.push(Menu(entries, (self.window.ui.area.right, BAR_HEIGHT)))

    def _name_output(self, suffix: str) -> None:
        from sim.ui.forms import FileChooser

        start = Path.cwd() / f"{file_stem(self.title, 'game')}-replay{suffix}"
        self.window.push(FileChooser(f"Export: {OUTPUTS[suffix]}", self._export, start, (suffix,), saving=True))

    def _export(self, path: Path) -> None:
        assert self.reel
        if path.suffix.lower() in FILMS:
            self.window.toast(f"Drawing {path.name}. You can go on meanwhile.")
            Thread(target=self._film, args=(self.reel.recording, path, self.reel.stage.speed)).start()
        else:
            self._report(path, str(FileError(export(self.reel.recording, path))))

    def _film(self, recording: Recording, path: Path, speed: float) -> None:
        """In a process of its own, since pygame's fonts and surfaces cannot be shared between threads."""
        try:
            with TemporaryDirectory() as folder:
                write_recording(recording, copy := Path(folder, f"game{SUFFIX}"))
                arguments = ["replay", str(copy), "--out", str(path.absolute()), "--speed", str(speed)]
                command, utf8 = [sys.executable, "-P", "-m", "sim", *arguments], {"PYTHONIOENCODING": "utf-8"}
                done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | utf8)
            trouble = (done.stderr or "The film could not be drawn.") if done.returncode else ""
        except (OSError, FileError) as error:
            trouble = str(error)
        self.window.post(partial(self._report, path, trouble))

    def _report(self, path: Path, trouble: str) -> None:
        if trouble:
            self.window.push(Question(f"There is a problem with {path.name}", trouble))
        else:
            self.window.toast(f"Wrote {path}", theme.GOOD)
