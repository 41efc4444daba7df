"""Seeded random input for any screen, checking after each gesture what must hold whatever is pressed.

Each run has a window and a temporary folder of its own, and cannot write outside that folder.
"""

import multiprocessing.util
import os
import random
import shutil
import sys
import tempfile
import threading
from collections import Counter, deque
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest import mock

from sim.engine.tactics.players import Players
from sim.files.recordings import SUFFIX, Session
from sim.files.scenarios.load import load
from sim.files.scenarios.shipped import shipped
from sim.ui.forms import FileChooser, Typed
from sim.ui.screen import SCREENS as TABS
from tests.engine.random_play import check_body, check_places
from tests.ui.driver import LEFT, MIDDLE, RIGHT, Driver, pygame

SCREENS = {"start": "Play", "play": "Play", "edit": "Edit", "replay": "Replay", "balance": "Balance"}
HOMES = (
    "HOME",
    "XDG_STATE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)
SIZES = ((640, 420), (800, 600), (1000, 450), (660, 900), (1280, 720))
KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789[],.-+", "Space", "Tab", "Enter", "Esc", "Del", "Backspace", "Home"]
KEYS += ["End", "Left", "Right", "Up", "Down", "PgUp", "PgDn", "F1", "F2", "F5"]
WORDS = ("0", "1", "3", "7", "20", "-4", "2.5", "1e9", "9" * 30, "nan", "2d6 + 1", "rat", "foe", "party", " ", "Жук 火")
WORDS += ("<b>&", "[1, 2, 0]", '"', "{", "a\tb", "x" * 300)
MOST_FIGHTS = 20  # of a batch, so that the time goes on input

_only_in: list[Path] = []


def _forbid_other_writes(event, arguments):
    if _only_in and event == "open" and not isinstance(arguments[0], int) and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        path = Path(os.fsdecode(arguments[0])).resolve()
        allowed = path.is_relative_to(_only_in[0]) or "__pycache__" in path.parts or path.parts[1] == "dev"
        assert allowed, f"it would have written {path}"


sys.addaudithook(_forbid_other_writes)


@contextmanager
def sandbox():
    """A folder that is the home, the working folder and the only place from which a file can be chosen."""
    multiprocessing.util.get_temp_dir()  # made once for the process, so it must outlast the folder
    with tempfile.TemporaryDirectory() as name:
        folder, choose = Path(name).resolve(), FileChooser._choose
        (work := folder / "work").mkdir()

        def choose_inside(chooser, path):
            return choose(chooser, path) if Path(os.path.realpath(path)).is_relative_to(folder) else chooser.cancel()

        with (
            chdir(work),
            mock.patch.dict(os.environ, dict.fromkeys(HOMES, str(folder))),
            mock.patch.object(tempfile, "tempdir", str(folder)),
            mock.patch.object(FileChooser, "_choose", choose_inside),
        ):
            threads = set(threading.enumerate())
            _only_in.append(folder)
            try:
                yield work
            finally:
                for thread in set(threading.enumerate()) - threads:
                    if not thread.daemon:
                        thread.join(60)
                _only_in.clear()


def sample_files(folder, dice):
    """A scenario, a recording of it, and others to drop, good and bad."""
    shutil.copytree(shipped()["breach"].parent, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__*"))
    scenario = folder / dice.choice(sorted(path.name for path in shipped().values()))
    session = Session.start(load(scenario), dice.randrange(1000))
    players = Players(session.game)
    while session.position < 40 and not session.game.over:
        assert not session.apply(players.next_command(""), automatic=True).refusal
    session.save(recording := folder / f"game{SUFFIX}")
    others = {"bare.toml": b"size = [6, 5, 3]", "bad.toml": b"size = [", "empty.toml": b"", "noise.vox": b"\xff\0" * 9}
    others[f"cut{SUFFIX}"] = recording.read_bytes()[:-40]
    for name, data in others.items():
        (folder / name).write_bytes(data)
    return scenario, recording, [folder / name for name in (*others, "missing.toml", "parties")]


class Monkey(Driver):
    """`used` counts the buttons that it pressed, by name, and the commands that it gave."""

    def __init__(self, name, seed, folder):
        self.name, self.dice = name, random.Random(f"{name} {seed}")
        self.sent, self.used, self.latest = 0, Counter(), deque(maxlen=8)
        scenario, recording, others = sample_files(folder, self.dice)
        self.files = [scenario, recording, *others]
        super().__init__(SCREENS[name], self.dice.choice(SIZES))
        self.target, self._checked = self.window, None
        if name == "balance":
            self.screen.runs = MOST_FIGHTS
        if name == "play":
            self.window.hand("Play", Session.start(load(scenario), seed, journal=True))
        elif name != "start":
            self.drop(recording if name == "replay" else scenario)

    def send(self, kind, **fields):
        """As in the real loop, several events may come before a frame."""
        if self.window.is_open and self.target.is_open:
            self.sent += 1
            self.latest.append((pygame.event.event_name(kind), fields, pygame.key.get_mods()))
            self.window.handle(pygame.Event(kind, fields, window=self.target.native))
            if self.name == "balance" and self.window.tab == "Balance":
                self.screen.runs = min(self.screen.runs, MOST_FIGHTS)
            if self.window.is_open and self.dice.random() < 0.25:
                self.wait(self.dice.choice((0, 0.016, 0.1, 0.1, 1)))

    def views(self):
        """The maps in sight, found by the handlers of their regions."""
        return [region.on_event.__self__ for region in self.target.input.regions if region.name == "map"]

    def somewhere(self):
        """A pixel, more often than not on a token or near one."""
        dice, (width, height) = self.dice, self.target.native.size
        rects = [view.scene.token_rect(token.id) for view in self.views() for token in view.scene.tokens]
        rects = [rect for rect in rects if rect]
        if rects and dice.random() < 0.7:
            rect, spread = dice.choice(rects), dice.choice((0, 1, 3))
            return tuple(round(dice.gauss(middle, spread * rect.width)) for middle in rect.center)
        return dice.randrange(-5, width + 5), dice.randrange(-5, height + 5)

    def held_keys(self):
        return self.dice.choice([""] * 9 + ["ctrl", "shift", "alt", "ctrl+shift"])

    def press_a_button(self):
        regions = [each for each in self.target.input.regions if each.name and each.rect and each.name not in TABS]
        if regions:
            region = self.dice.choice(regions)
            self.used[region.name] += 1
            self.click(self.target.ui.pixels(region.rect).center)

    def press_a_shortcut(self):
        keys = [key for key in self.target.input.shortcuts if key and not (key[:-1] == "ctrl+" and key[-1].isdigit())]
        self.key(self.dice.choice(keys or KEYS))

    def press_any_key(self):
        self.key("+".join(filter(None, (self.held_keys(), self.dice.choice(KEYS)))))

    def click_somewhere(self):
        self.click(self.somewhere(), self.dice.choice((LEFT, LEFT, LEFT, LEFT, RIGHT)), self.held_keys())

    def drag_somewhere(self):
        path = [self.somewhere() for _ in range(self.dice.randint(2, 4))]
        self.drag(*path, button=self.dice.choice((LEFT, LEFT, LEFT, MIDDLE, RIGHT)), hold=self.held_keys())

    def half_a_click(self):
        """Leaves a button down across other gestures, or lets go of one that was never pressed."""
        button = self.dice.choice((LEFT, LEFT, MIDDLE, RIGHT))
        down = self._buttons[button - 1] = self.dice.randrange(2)
        self.send(pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, pos=self.somewhere(), button=button)

    def type_something(self):
        self.type(self.dice.choice(WORDS))
        if self.dice.random() < 0.6:
            self.key(self.dice.choice(("Tab", "Enter", "Enter")))

    def change_size(self):
        self.target.native.size = size = self.dice.choice(SIZES)
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def gesture(self):
        others = [window for window in self.window.others if window.is_open]
        self.target = self.dice.choice([self.window, self.window, *others])
        typing = bool(self.target.dialogs) and isinstance(self.target.dialogs[-1], Typed)
        weights = {
            self.press_a_button: 60 if self.target.dialogs else 20,
            self.press_a_shortcut: 14,
            self.press_any_key: 6,
            self.click_somewhere: 24,
            self.drag_somewhere: 6,
            self.half_a_click: 2,
            self.type_something: 60 if typing else 3,
            lambda: self.move(self.somewhere()): 14,
            lambda: self.wheel(self.somewhere(), self.dice.choice((-3, -1, 0, 1, 2))): 4,
            lambda: self.send(self.dice.choice((pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.WINDOWEXPOSED))): 1,
            lambda: self.drop(self.dice.choice(self.files)): 5 if self.name == "start" else 0.2,
            self.change_size: 0.5,
            self.close: 0.05,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()

    def come_back(self):
        """To the screen under test, after a short stay wherever the input led."""
        if not self.dialog and self.dice.random() < 0.4:
            self.window.show(SCREENS[self.name])
            if self.name in ("start", "play") and self.screen.table:
                self.screen.at_start = self.name == "start"
                self.window.redraw()

    def check(self):
        assert len(self.window.dialogs) < 6, "dialogs pile up"
        for view in self.views():
            assert 0 <= view.camera.level < view.scene.grid.size[2], "the cut is outside the map"
        if self.window.tab == "Play" and self.screen.table:
            self.check_game(self.screen.session, self.screen.table.board)

    def check_game(self, session, board):
        game = session.game
        assert game.snapshot() == session.history.state_at(session.position), "the game and its recording differ"
        if session.last is not self._checked:
            self._checked = session.last
            self.used["a command"] += 1
            check_places(game)
            for body in game.bodies:
                check_body(game, body)
        if board.team and not board.stage.busy and not self.screen.at_start:
            self.window.draw()
            shown = {token.id for token in board.view.scene.tokens} & game.indices.keys()
            assert all(map(board.sees, shown)), "player view shows a hidden token"


def run(name, seed, count):
    """Sends about `count` events, or fewer if they close the window. Returns how many, and what was used."""
    random.seed(seed)
    with sandbox() as folder, Monkey(name, seed, folder) as monkey:
        try:
            while monkey.sent < count and monkey.window.is_open:
                monkey.gesture()
                if monkey.window.is_open:
                    monkey.come_back()
                    monkey.check()
        except Exception as error:
            error.add_note("\n".join([f"{name}, seed {seed}, event {monkey.sent}, after:", *map(str, monkey.latest)]))
            raise
        return monkey.sent, monkey.used
