"""New, Open and Save, the questions that guard unsaved work, and getting it back after a crash."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from sim.files.disk import file_stem
from sim.files.drafts import autosave, storage
from sim.files.drafts.draft import Draft
from sim.files.errors import FileError
from sim.files.maps.load import IMPORTED_SUFFIXES
from sim.files.maps.spec import within_limits
from sim.files.recordings import SUFFIX
from sim.ui import theme
from sim.ui.dialogs import Question
from sim.ui.edit.bench import Bench
from sim.ui.edit.resizing import SIDES
from sim.ui.input import Action
from sim.ui.widgets import Command


class Filing:
    def __init__(self, bench: Bench, on_load: Action) -> None:
        self.bench, self.window, self._on_load = bench, bench.window, on_load
        self._autosave = autosave.Autosave(bench.draft)
        self._discarded: object = None  # the keys that the user agreed to lose
        self._warned = False

    def load(self, draft: Draft) -> None:
        self._autosave.discard()
        self._autosave = autosave.Autosave(draft)
        self.bench.load(draft)
        self._on_load()

    def replace(self, draft: Draft) -> None:
        self.guard(partial(self.load, draft))

    def open(self, path: Path) -> None:
        draft = storage.open_draft(path)  # a bad file is refused before any question
        if self.bench.draft.unsaved:
            self.guard(lambda: self.load(storage.open_draft(path)))  # the answer may be to save that very file
        else:
            self.load(draft)

    def guard(self, proceed: Action) -> None:
        """Goes on at once if all is saved, and otherwise asks."""
        draft = self.bench.draft

        def discard() -> None:
            self._discarded = draft.keys
            proceed()

        if not draft.unsaved:
            proceed()
            return
        answers = [Command("Discard", discard, style="danger"), Command("Save", partial(self.save, proceed))]
        self.window.push(Question("Save your changes?", f"{draft.name} has changes that are not saved.", answers))

    def ask_new(self) -> None:
        from sim.ui.forms import Entry, Form

        def make(answers: dict[str, Any]) -> None:
            width, depth, height = (answers[label] for label in SIDES)
            self.replace(storage.new_draft(size=within_limits((width, depth, height))))

        entries = [Entry(label, side) for label, side in zip(SIDES, storage.NEW_SIZE, strict=True)]
        self.window.push(
            Form("New map", entries, make, "A cell is a 5-ft cube. The size can be changed later.", "Create")
        )

    def ask_open(self) -> None:
        from sim.ui.forms import FileChooser

        suffixes = ".toml", SUFFIX, *IMPORTED_SUFFIXES
        self.window.push(FileChooser("Open", self.open, self._suggested().parent, suffixes))

    def _suggested(self) -> Path:
        draft = self.bench.draft
        path = draft.path
        if not (draft.stored.text or draft.stored.writable) and path.stem == "untitled":
            path = path.with_name(f"{file_stem(draft.name, path.stem)}.toml")
        return Path.cwd() / path.name if storage.is_shipped(path) or not path.parent.is_dir() else path

    def save(self, then: Action | None = None) -> None:
        if self.bench.draft.stored.writable:
            self._write(None, then)
        else:
            self.ask_save(then)

    def ask_save(self, then: Action | None = None) -> None:
        from sim.ui.forms import FileChooser

        write: Callable[[Path], None] = partial(self._write, then=then)
        self.window.push(FileChooser("Save as", write, self._suggested(), (".toml",), saving=True))

    def _write(self, path: Path | None, then: Action | None, overwrite: bool = False) -> None:
        draft, elsewhere = self.bench.draft, Command("Save as…", partial(self.ask_save, then))
        try:
            storage.save(draft, path, overwrite=overwrite)
        except storage.ChangedOnDisk:
            words = f"{draft.path} has been changed by something else. Saving over it would lose those changes."
            anyway = Command("Overwrite", partial(self._write, path, then, True), style="danger")
            self.window.push(Question("The file has changed", words, [anyway, elsewhere]))
        except (FileError, ValueError) as error:
            self.window.push(Question("It was not saved", f"{error}\n\nYour work is still here.", [elsewhere]))
        else:
            self._autosave.discard()
            count = len(draft.problems())
            note = f", with {count} problem{'s' * (count != 1)}" if count else ""
            self.window.toast(f"Saved {draft.path.name}{note}.", theme.WARNING if count else theme.GOOD)
            if then:
                then()

    def keep_copy(self, seconds: float = autosave.INTERVAL) -> None:
        """Lets time pass for the autosave. By default, it is written now."""
        try:
            self._autosave.tick(seconds)
        except FileError as error:
            if not self._warned:
                self.window.toast(f"Unsaved work is not safe from a crash: {error}", theme.WARNING)
            self._warned = True

    def close(self) -> None:
        """Work that was not given up on purpose is kept, as when an error ends the program."""
        if self._discarded is self.bench.draft.keys:
            self._autosave.discard()
        else:
            self.keep_copy()
            self._autosave.release()

    def offer_leftover(self) -> None:
        leftover = next(iter(autosave.leftovers()), None)
        if leftover is None:
            return

        def restore() -> None:
            self.load(leftover.draft())
            self._autosave.write()
            leftover.discard()

        def discard() -> None:
            leftover.discard()
            self.offer_leftover()

        when = f"{leftover.written.day} {leftover.written:%B at %H:%M}"
        words = f"Changes to {leftover.name} were not saved. The last copy is from {when}."
        answers = [Command("Discard", discard, style="danger"), Command("Restore", partial(self.guard, restore))]
        self.window.push(Question("Restore unsaved work?", words, answers))
