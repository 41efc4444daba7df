"""The Balance tab."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect

from sim.balance.api import Options
from sim.balance.axes import suggestions
from sim.balance.batch import DEFAULT_RUNS
from sim.balance.fights.setup import set_up
from sim.balance.replays import showing_of_fight
from sim.balance.results import Batch, Finding
from sim.engine.terms import TACTICS, TARGET_CHOICES
from sim.files.disk import file_stem
from sim.files.errors import FileError
from sim.files.recordings import SUFFIX, Session, is_recording, read_recording
from sim.files.scenarios.load import Loaded, load
from sim.files.scenarios.shipped import shipped
from sim.grid.model import Colour
from sim.ui import theme, viewport
from sim.ui.balance.blocks import Block, Blocks
from sim.ui.balance.heat_map import HeatMap
from sim.ui.balance.job import Job
from sim.ui.balance.questions import ENQUIRIES, Answers
from sim.ui.dialogs import Menu, Question
from sim.ui.screen import HelpSection, Screen
from sim.ui.widgets import Command, Scroll, Ui

if TYPE_CHECKING:
    from sim.ui.window import Window

_SIDE_WIDTH = 400
_RUNS = (200, DEFAULT_RUNS, 10_000, 100_000, 1_000_000)
_HELP: HelpSection = (
    "Balance",
    (
        ("Enter", "Run, or stop and keep what is finished"),
        ("1, 2, 3", "Show where tokens stand, are hurt or die"),
        ("T", "Show or hide the tokens"),
        ("Point at a cell", "Read its figure"),
    ),
)


class BalanceScreen(Screen):
    covers_all = True

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.loaded: Loaded | None = None
        self.map: HeatMap | None = None
        self.runs, self.tactic, self.target = DEFAULT_RUNS, TACTICS[0], TARGET_CHOICES[0]
        self.enquiry = "Batch"
        self.findings: dict[str, Finding | FileError] = {}
        self.job: Job | None = None
        self._answers: dict[str, Answers] = {}
        self._offered: Loaded | None = None
        self._colours: dict[str, Colour] = {}
        self._scroll = Scroll()
        self._laid_out: tuple[object, list[Block]] = None, []

    def open(self, path: Path) -> None:
        self._begin(read_recording(path).loaded if is_recording(path) else load(path))

    def take(self, work: object, sender: str) -> None:
        loaded = work.loaded if isinstance(work, Session) else work
        if isinstance(loaded, Loaded) and loaded is not self.loaded:
            self._begin(loaded)

    def offer(self) -> Loaded | None:
        return self.loaded

    def enter(self, previous: Screen | None) -> None:
        """Follows what is open in the other tab, unless that is only this scenario again, or a stage of this day."""
        offered = previous.offer() if previous else None
        if (draft := getattr(previous, "draft", None)) and draft.problems():
            self.window.toast(f"{draft.name} cannot be fought until its problems are mended in Edit.", theme.WARNING)
        if offered is None or offered is self._offered:
            return
        self._offered = offered
        known = [self.loaded, *self.loaded.stages] if self.loaded else []
        if all(_essence(offered) != _essence(each) for each in known):
            self._begin(offered)

    def close(self) -> None:
        if self.job:
            self.job.watcher.stop()
            self.job.wait()

    def _begin(self, loaded: Loaded) -> None:
        teams = [team for stage in loaded.every_stage for team in stage.start().teams]
        self.map, self.loaded, self.title = HeatMap(loaded), loaded, loaded.name
        self._colours = {team: theme.team_colour(n) for n, team in enumerate(dict.fromkeys(teams))}
        self.findings, self._answers, self.enquiry = {}, {}, "Batch"
        self._start()

    def _start(self) -> None:
        loaded, name, runs = self.loaded, self.enquiry, self.runs
        assert loaded is not None
        answers, options = self._answers.get(name, {}), Options(tactic=self.tactic, target=self.target)
        if self.job:
            self.job.watcher.stop()
        self.job = Job(
            lambda watcher: ENQUIRIES[name].ask(loaded, answers, runs, options | {"watcher": watcher}),
            self.window.post,
            partial(self._finish, name),
        )

    def _finish(self, name: str, job: Job, finding: Finding | FileError) -> None:
        if job is not self.job:
            return
        self.job, self.findings[name], self._laid_out = None, finding, (None, [])
        if job.failure:
            self.window.push(Question("The fights stopped early", job.failure))
        if name == self.enquiry:
            self._select(name)

    def _select(self, name: str) -> None:
        self.enquiry, self._scroll = name, Scroll()
        finding = self.findings.get(name)
        if self.map and isinstance(finding, Batch) and finding.runs:
            self.map.show(finding)

    def _ask(self) -> None:
        """Runs the chosen enquiry, after a form if it has one."""
        from sim.ui.forms import Entry, Form

        assert self.loaded is not None
        name, enquiry = self.enquiry, ENQUIRIES[self.enquiry]
        if not enquiry.hint:
            self._start()
            return

        def submit(answers: Answers) -> None:
            if not any(answers.values()):
                raise ValueError("Name a field.")
            self._answers[name] = answers
            self._start()

        answers = self._answers.get(name) or enquiry.entries(suggestions(set_up(self.loaded))[0])
        self.window.push(Form(name, [Entry(*each) for each in answers.items()], submit, enquiry.hint, "Run"))

    def _watch(self, batch: Batch, name: str) -> None:
        self.window.hand("Replay", showing_of_fight(batch.fight(name), batch.setup.loaded))

    def _choose_file(self) -> None:
        from sim.ui.forms import FileChooser

        self.window.push(FileChooser("Open a scenario, a day or a saved game", self.open, suffixes=[".toml", SUFFIX]))

    def _offer_files(self) -> None:
        entries = [Command(name, partial(self.open, path)) for name, path in shipped().items()]
        self.window.push(Menu([Command("A file…", self._choose_file), *entries]))

    def _save_report(self) -> None:
        from sim.ui.forms import FileChooser

        finding = self.findings[self.enquiry]
        assert isinstance(finding, Finding)

        def save(path: Path) -> None:
            finding.report(path)
            self.window.toast(f"Wrote {path}")

        start = Path(f"{file_stem(f'{self.title} {self.enquiry}', 'report')}.html")
        self.window.push(FileChooser("Save the report", save, start, [".html"], saving=True))

    def commands(self) -> Sequence[Command]:
        ready = isinstance(self.findings.get(self.enquiry), Finding)
        return [
            Command("Open", self._offer_files, "Ctrl+O"),
            Command("Save report", self._save_report, "Ctrl+S", "" if ready else "There is no result yet."),
        ]

    def help(self) -> Sequence[HelpSection]:
        return [_HELP, viewport.HELP]

    def draw(self, ui: Ui, area: Rect) -> None:
        if self.map is None:
            ui.box(area, theme.SPACE, 0)
            line = Rect(area.x, area.centery - 60, area.width, 30)
            ui.text("Fight a scenario thousands of times, and see how it goes.", line, 17, align="centre")
            ui.button(
                Rect(area.centerx - 80, area.centery - 10, 160, 36),
                "Open a scenario",
                self._offer_files,
                style="primary",
            )
            return
        width = min(_SIDE_WIDTH, area.width * 11 // 20)
        self.map.draw(ui, Rect(area.topleft, (area.width - width, area.height)))
        side = Rect(area.right - width, area.y, width, area.height)
        ui.panel(side)
        top = self._controls(ui, Rect(side.x + 14, side.y + 10, width - 26, 30))
        body = Rect(side.x + 14, top, width - 20, side.bottom - top - 8)
        blocks = self._blocks(ui, body.width - 12)
        for index, row in ui.rows(body, self._scroll, [each.height for each in blocks]):
            blocks[index].draw(Rect(row.topleft, (body.width - 12, row.height)))

    def _controls(self, ui: Ui, row: Rect) -> int:
        step = row.width // len(ENQUIRIES)
        for n, (name, enquiry) in enumerate(ENQUIRIES.items()):
            rect, chosen = Rect(row.x + n * step, row.y, step - 3, 30), name == self.enquiry
            ui.button(rect, name, partial(self._select, name), tooltip=enquiry.about, selected=chosen, style="flat")
        settings: list[tuple[str, Sequence[object], str, str]] = [
            ("runs", _RUNS, "{:,} runs", "How many fights to play"),
            ("tactic", TACTICS, "{}", "Who plays the tokens that name no tactic"),
            ("target", TARGET_CHOICES, "target {}", "Whom they go for, if they name no target"),
        ]
        step = row.width // len(settings)
        for n, (what, choices, shape, tooltip) in enumerate(settings):
            rect, now = Rect(row.x + n * step, row.y + 38, step - 4, 28), getattr(self, what)
            entries = [
                Command(shape.format(each), partial(setattr, self, what, each), selected=each == now)
                for each in choices
            ]
            menu = partial(self.window.push, Menu(entries, rect.bottomleft))
            ui.button(rect, shape.format(now), menu, tooltip=tooltip, size=12)
        row = Rect(row.x, row.y + 74, row.width - 4, 32)
        if job := self.job:
            words = f"{job.done:,} of {job.expected:,} fights" if job.done else "Starting the workers"
            ui.text(
                "Stopping" if job.watcher.stopped else words, Rect(row.topleft, (row.width - 90, 20)), 12, theme.MUTED
            )
            ui.bar(Rect(row.x, row.y + 22, row.width - 90, 6), job.done / max(1, job.expected), theme.ACCENT)
            ui.button(Rect(row.right - 80, row.y, 80, 32), "Stop", job.watcher.stop, "Enter", style="danger")
        else:
            ui.button(row, "Run", self._ask, "Enter", style="primary")
        return row.bottom + 12

    def _blocks(self, ui: Ui, width: int) -> list[Block]:
        finding = self.findings.get(self.enquiry)
        key = finding, self.enquiry, width, ui.scale
        if self._laid_out[0] != key:
            blocks = Blocks(ui, width, self._colours, self._watch)
            if isinstance(finding, Finding):
                self._laid_out = key, blocks.of(finding)
            elif finding:
                self._laid_out = key, [blocks.words(str(finding), colour=theme.DANGER)]
            else:
                self._laid_out = key, [blocks.words(ENQUIRIES[self.enquiry].about, colour=theme.MUTED)]
        return self._laid_out[1]


def _essence(loaded: Loaded) -> object:
    """All that a fight depends on."""
    return loaded.document(script=False, pictures=False)
