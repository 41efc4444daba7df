import subprocess
import sys
import threading

import pygame
import pytest
from pygame import Rect

from sim.files.maps.load import load_map
from sim.ui import viewport
from sim.ui.dialogs import Menu, Question
from sim.ui.forms import Entry, FileChooser, Form
from sim.ui.input import key_name
from sim.ui.screen import Screen
from sim.ui.widgets import Command, Scroll
from tests.ui.driver import MIDDLE, RIGHT, Driver
from tests.ui.samples import cargo_ring, crew


class Sample(Screen):
    title = "<b>王\0</b>"

    def __init__(self, window):
        super().__init__(window)
        self.told, self.scroll, self.unsaved = [], Scroll(), False
        self.view = viewport.Viewport(cargo_ring())
        self.view.scene.tokens = crew()
        self.view.on_click = self.told.append
        self.view.on_drag = lambda _: self.told.append("drag")
        self.view.on_menu = lambda _: window.push(Menu([Command("Heal", self.tell("heal"))]))

    def tell(self, what):
        return lambda: self.told.append(what)

    def open(self, path):
        self.told.append(load_map(path).size)

    def may_close(self, proceed):
        if self.unsaved:
            self.window.push(Question("Unsaved", "Lose it?", [Command("Discard", proceed, style="danger")]))
        return not self.unsaved

    def ask(self):
        entries = [
            Entry("Name", "Ana"),
            Entry("Health", 30),
            Entry("Size", "small", ("small", "huge")),
            Entry("Up", False),
        ]
        self.window.push(Form("Token", entries, self.told.append))

    def commands(self):
        return [Command("Undo", self.tell("undo"), "Ctrl+Z"), Command("Form", self.ask, "F")]

    def help(self):
        return [viewport.HELP]

    def draw(self, ui, area):
        self.view.draw(ui, area)
        left = area.right - 200
        ui.button(Rect(left, 60, 90, 50), "Dash", self.tell("dash"), "D")
        ui.button(Rect(left + 100, 60, 90, 50), "Jump", self.tell("jump"), "J", disabled="No footing")
        for index, row in ui.rows(Rect(left, 150, 190, 100), self.scroll, [20] * 1000):
            ui.card(row, f"row {index}", self.tell(index))


@pytest.fixture(params=[1.0, 1.5])
def user(request):
    with Driver(Sample, scale=request.param) as driver:
        driver.settle()
        yield driver


def test_buttons_answer_to_clicks_and_keys_and_say_why_they_cannot(user):
    user.click("Dash")
    user.key("D")
    user.key("Ctrl+Z")
    user.click("Jump")
    user.key("J")
    user.drag("Dash", "Jump")
    assert user.screen.told == ["dash", "dash", "undo"]
    assert user.toasts == ["No footing"]


def test_a_held_key_acts_once_and_is_not_typed_into_the_form_that_it_opens(user):
    for _ in range(3):
        user.send(pygame.KEYDOWN, key=pygame.K_f, mod=0, unicode="f")
        user.type("f")
    user.send(pygame.KEYUP, key=pygame.K_f, mod=0)
    user.key("Enter")
    assert user.screen.told[0]["Name"] == "Ana"
    assert user.dialog is None


def test_lists_scroll(user):
    user.wheel("row 1", -5)
    user.click("row 11")
    assert user.screen.told == [11]


@pytest.mark.parametrize("height", [0, -30])
@pytest.mark.parametrize("rows", [[], [26]])
def test_a_list_with_no_room_shows_nothing(user, height, rows):
    assert list(user.window.ui.rows(Rect(0, 100, 200, height), Scroll(), rows, gap=0)) == []


def test_clicks_reach_the_cell_after_turning_zooming_and_panning(user):
    view, cell = user.screen.view, (9, 6, 1)
    for button in (RIGHT, MIDDLE, RIGHT, MIDDLE):
        user.click("Turn")
        user.click("Fit")
        user.wheel(user.cell(view, cell), 2)
        x, y = user.cell(view, cell)
        user.drag((x, y), (500, 400), button=button)
        assert user.cell(view, cell) == (500, 400)
        user.click((500, 400), hold="ctrl")
        assert (user.screen.told[-1].pick.place, user.screen.told[-1].ctrl) == (cell, True)
    assert user.dialog is None


def test_tokens_drags_and_menus(user):
    at = user.token(user.screen.view, "Ana")
    user.click(at)
    user.drag(at, (600, 300))
    user.click(at, button=RIGHT)
    user.click("Heal")
    assert user.screen.told[0].token.id == "Ana"
    assert user.screen.told[1:] == ["drag", "heal"]


def test_the_level_and_view_keys(user):
    camera = user.screen.view.camera
    user.click("5 ft")
    user.key("PgUp")
    assert camera.level == 2
    for _ in range(4):
        user.key("PgDn")
    user.key("V")
    user.key("[")
    assert (camera.level, camera.plan, camera.rotation) == (0, True, 3)


def test_an_idle_window_is_not_redrawn_but_wakes_for_other_threads(user):
    assert not any(user.wait(0.1) for _ in range(20))
    thread = threading.Thread(target=user.window.post, args=[user.screen.tell("done")])
    thread.start()
    thread.join()
    assert user.wait()
    assert user.screen.told == ["done"]


def test_a_dialog_keeps_input_from_the_screen(user):
    dash = user.window.ui.pixels(user.find("Dash").rect).center
    user.key("F1")
    user.click(dash)
    user.key("D")
    user.key("Esc")
    assert (user.screen.told, user.dialog) == ([], None)


def test_dropped_files_open_and_bad_ones_are_explained(user, tmp_path):
    (tmp_path / "good.toml").write_text("size = [2, 3, 4]")
    user.drop(tmp_path / "good.toml")
    user.drop(tmp_path / "gone.toml")
    assert user.screen.told == [(2, 3, 4)]
    assert "gone.toml" in user.dialog.words


def test_a_screen_can_object_to_closing(user):
    user.screen.unsaved = True
    user.close()
    user.close()
    user.key("Enter")
    user.click("Cancel")
    assert user.window.is_open
    assert user.dialog is None
    user.close()
    user.click("Discard")
    assert not user.window.is_open


def test_a_form_keeps_what_was_typed_until_it_is_right(user):
    user.click("Form")
    user.type("<b>Bo</b>")
    user.key("Tab")
    user.type("many")
    user.key("Enter")
    assert user.dialog.problem == "Health must be a whole number."
    user.resize((1100, 700))
    user.key("Tab")
    user.type("12")
    for name in ("Size", "huge", "Up", "OK"):
        user.click(name)
    assert user.screen.told == [{"Name": "<b>Bo</b>", "Health": 12, "Size": "huge", "Up": True}]


def test_saving_over_a_file_asks_first(user, tmp_path):
    (tmp_path / "old.toml").touch()
    for name, answers in (("new", []), ("old", ["Cancel", "Cancel"]), ("old", ["Replace"])):
        user.window.push(FileChooser("Save", user.screen.told.append, tmp_path / "zzz", (".toml",), saving=True))
        user.wait()
        user.type(name)
        user.key("Enter")
        for answer in answers:
            user.click(answer)
        assert user.dialog is None
    assert user.screen.told == [tmp_path / "new.toml", tmp_path / "old.toml"]


def test_choosing_a_file_by_mouse_and_by_name(user, tmp_path):
    (tmp_path / "maps").mkdir()
    for name in ("Cave.Toml", "notes.txt"):
        (tmp_path / "maps" / name).touch()
    repeat = pygame.key.get_repeat()
    user.window.push(FileChooser("Open", user.screen.told.append, tmp_path, (".toml",)))
    user.wait()
    user.type("x" * 300)
    user.key("Enter")
    assert user.dialog.problem == "There is no such file."
    user.click("maps")
    assert "notes.txt" not in [region.name for region in user.window.input.regions]
    user.click("Cave.Toml")
    user.click("Cave.Toml")
    assert user.screen.told == [tmp_path / "maps" / "Cave.Toml"] and pygame.key.get_repeat() == repeat


def test_the_map_is_fitted_again_when_the_window_shrinks(user):
    user.resize((700, 460))
    user.key("Ctrl+-")
    camera = user.screen.view.camera
    assert all(camera.rect.collidepoint(camera.project(corner)) for corner in ((0, 14, 0), (24, 0, 0), (24, 14, 0)))


def test_a_second_window_takes_its_own_input_and_closes_alone(user):
    second = user.window.open_second(Sample)
    user.wait()
    user.send(pygame.KEYDOWN, key=pygame.K_d, mod=0, unicode="d", window=second.native)
    assert (second.screen.told, user.screen.told) == (["dash"], [])
    user.send(pygame.WINDOWCLOSE, window=second.native)
    assert (second.is_open, user.window.is_open) == (False, True)


def test_starting_is_quiet_and_leaves_the_forms_library_alone():
    code = "import sys, sim.ui.window, sim.ui.viewport; sys.exit('pygame_gui' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env={"PYTHONUTF8": "1"})
    assert (done.returncode, done.stdout) == (0, b"")


@pytest.mark.parametrize(
    ("key", "scancode", "mod", "typed", "name"),
    [
        ("я", pygame.KSCAN_Z, pygame.KMOD_LCTRL, "я", "ctrl+z"),  # Russian
        ("б", pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT, "Б", "shift+,"),
        ("μ", pygame.KSCAN_M, 0, "μ", "m"),  # Greek
        ("z", pygame.KSCAN_Y, pygame.KMOD_LCTRL, "\x1a", "ctrl+z"),  # German
        ("8", pygame.KSCAN_8, pygame.KMOD_RALT, "[", "["),
        ("8", pygame.KSCAN_8, pygame.KMOD_LCTRL | pygame.KMOD_RALT, "[", "["),  # AltGr on Windows
        ("5", pygame.KSCAN_5, pygame.KMOD_LALT, "[", "["),  # Option on a Mac
        ("1", pygame.KSCAN_1, pygame.KMOD_LSHIFT, "1", "1"),  # French
        (";", pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT, ".", "."),
        ("1", pygame.KSCAN_1, pygame.KMOD_LCTRL, "1", "ctrl+1"),
        ("=", pygame.KSCAN_EQUALS, pygame.KMOD_LGUI | pygame.KMOD_LSHIFT, "+", "ctrl++"),
        ("s", pygame.KSCAN_S, pygame.KMOD_LGUI, "s", "ctrl+s"),  # Cmd
    ],
)
def test_shortcuts_work_on_any_keyboard(key, scancode, mod, typed, name):
    pygame.display.init()
    assert key_name(pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode, mod=mod, unicode=typed)) == name


def test_keys_repeat_as_before_after_a_form(user):
    before = pygame.key.get_repeat()
    user.key("F")
    user.key("Enter")
    assert pygame.key.get_repeat() == before


def test_a_form_keeps_the_joiners_of_a_name(user):
    name = "\u0645\u06cc\u200c\u0631\u0648"
    user.window.push(Form("Token", [Entry("Name", name)], user.screen.told.append))
    user.key("Enter")
    assert user.screen.told == [{"Name": name}]


def test_a_new_window_leaves_room_for_its_frame_and_lets_the_screen_sleep():
    with Driver(Sample, size=None) as user:
        (width, height), (most_wide, most_high) = user.window.native.size, pygame.display.get_desktop_sizes()[0]
        assert width < most_wide and height <= most_high - 60
        assert pygame.display.get_allow_screensaver()
