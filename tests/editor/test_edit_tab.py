from pathlib import Path

import numpy as np
import pygame
import pytest

import sim
from sim.cli import run
from sim.files.data import get
from sim.files.drafts import autosave, barriers
from sim.files.drafts.storage import new_draft, open_draft, save
from sim.grid.model import Box
from sim.ui.scene import Scene
from sim.ui.screen import SCREENS, Screen
from tests.editor.builder import Builder
from tests.ui.driver import RIGHT
from tests.ui.monkey import Monkey, sandbox

EVERYTHING = Path(__file__).parents[1] / "scenarios" / "everything.toml"


@pytest.fixture
def user():
    with Builder() as builder:
        yield builder


def filled(user):
    return sorted(map(tuple, np.argwhere(user.draft.grid.voxels).tolist()))


def test_build_save_play_quit_resume_replay_and_export():
    with Builder() as user:
        user.fill_in("Name", "Two decks")
        user.stroke((0, 2, 0), (8, 12, 0))
        user.stroke((14, 2, 0), (22, 12, 0))
        user.click("Gravity")
        user.stroke((9, 3, 0), (13, 15, 0))
        user.click("Transmat")
        user.click(user.at(3, 5, 1))
        user.click(user.at(19, 5, 1))
        user.add_token("fighter 3", (3, 7, 1))
        user.add_token("raider", (20, 9, 1))
        assert user.problems == []
        user.key("Ctrl+S")
        user.key("Enter")
        assert not user.draft.unsaved
        user.key("F5")
        user.click("End turn")
        user.settle()
        user.key("F5")
        assert user.window.tab == "Edit"
        user.click("Play")
        user.key("Ctrl+S")
        user.key("Enter")
        user.close()
        assert not user.window.is_open
    scenario = sim.load("two-decks.toml").scenario
    grid = scenario.grid
    assert grid.solid().sum() == 2 * 9 * 11
    assert [(field.g, field.box.low[2], field.box.high[2]) for field in grid.fields] == [(0, 0, 5)]
    assert [node.at for node in grid.networks[0].nodes] == [(3, 5, 1), (19, 5, 1)]
    assert [(each.team, each.start.low) for each in scenario.creatures] == [("party", (3, 7, 1)), ("foe", (20, 9, 1))]
    with Builder() as user:
        assert user.dialog is None
        user.click("Play")
        user.drop("two-decks.driftgrid")
        assert user.screen.session.position == 1
        user.click("End turn")
        state = user.screen.session.game.snapshot()
        user.click("Replay")
        user.click("To the end")
        user.click("Export")
        user.click("Scenario with its script and dice")
        user.key("Enter")
    exported = sim.run("two-decks-replay.toml")
    assert exported.ok and exported.game.snapshot() == state


def test_a_fast_stroke_is_unbroken_and_one_step_to_undo(user):
    user.key("B")
    user.key("PgUp")
    user.stroke((2, 3, 1), (9, 3, 1), (9, 5, 1))
    assert filled(user) == [(x, 3, 1) for x in range(2, 10)] + [(9, 4, 1), (9, 5, 1)]
    user.key("Ctrl+Z")
    assert filled(user) == []
    user.key("Ctrl+Y")
    assert len(filled(user)) == 10


def test_escape_takes_back_a_stroke(user):
    user.key("B")
    user.send(pygame.MOUSEBUTTONDOWN, pos=user.at(2, 2, 0), button=1)
    user.key("Esc")
    user.send(pygame.MOUSEBUTTONUP, pos=user.at(2, 2, 0), button=1)
    assert (filled(user), user.draft.redo_label) == ([], "")


def test_fill_pick_and_erase(user):
    user.key("V")
    user.stroke((2, 2, 0), (6, 6, 0), hold="shift")
    user.key("F")
    user.click("water")
    user.click(user.at(4, 4, 0))
    assert (user.draft.grid.voxels == 8).sum() == 9
    user.key("I")
    user.click(user.at(2, 2, 0))
    user.click(user.at(10, 10, 0))
    user.key("E")
    user.stroke((2, 2, 0), (6, 2, 0))
    assert ((user.draft.grid.voxels == 1).sum(), user.draft.grid.voxels[10, 10, 0]) == (12, 1)


@pytest.mark.parametrize("turns", range(4))
def test_walls_and_doors_go_where_they_are_dragged_from_any_side(user, turns):
    for _ in range(turns):
        user.key("]")
    user.key("W")
    user.drag(user.corner(3, 4, 0), user.corner(9, 4, 0))
    user.key("V")
    user.click("Door")
    user.click(user.corner(5.5, 4.1, 0))
    user.key("E")
    user.click(user.corner(8.5, 4.05, 0))
    made = [(each.kind, each.side, each.box) for each in user.draft.grid.barriers]
    assert ("door", "north", Box((5, 4, 0), (5, 4, 1))) in made
    walls = {(x, 0) for kind, _, box in made for x in range(24) if kind == "wall" and (x, 4, 0) in box}
    assert walls == {(3, 0), (4, 0), (6, 0), (7, 0)}


def test_a_door_clicked_high_on_a_wall_stands_on_the_floor(user):
    barriers.lay(user.draft, [(Box((2, 2, 0), (8, 2, 2)), "north")], "wall")
    user.key("Shift+V")
    user.click("10 ft")
    user.key("W")
    user.click("Door")
    user.click(user.corner(4.5, 2, 1.5))
    [door] = [each for each in user.draft.grid.barriers if each.kind == "door"]
    assert (door.box.low[::2], door.box.high[::2]) == ((4, 0), (4, 1)) and user.problems == []


def test_a_floor_goes_on_the_level_in_hand(user):
    user.click("10 ft")
    user.key("W")
    user.click("Floor")
    user.stroke((2, 2, 2), (5, 6, 2))
    assert [(each.side, each.box) for each in user.draft.grid.barriers] == [("down", Box((2, 2, 2), (5, 6, 2)))]


def test_a_region_is_copied_with_its_things_and_can_be_turned(user):
    user.key("V")
    user.stroke((2, 2, 0), (4, 2, 0))
    user.add_token("raider", (2, 3, 0))
    user.key("S")
    user.stroke((4, 3, 0), (2, 2, 0))
    user.key("Ctrl+C")
    user.key("Ctrl+V")
    user.key("R")
    user.click(user.at(10, 8, 0))
    assert filled(user)[3:] == [(11, 8, 0), (11, 9, 0), (11, 10, 0)]
    assert [(each["id"], each["at"]) for each in user.draft.keys["token"]] == [
        ("raider", [2, 3, 0]),
        ("raider2", [10, 8, 0]),
    ]
    user.key("Ctrl+Z")
    assert (len(filled(user)), len(user.draft.keys["token"])) == (3, 1)


def test_a_token_is_dragged_onto_a_ledge_changed_and_removed(user):
    user.stroke((8, 8, 0), (11, 11, 0))
    user.add_token("raider", (2, 2, 0))
    user.key("S")
    grip = pygame.Vector2(user.token(user.screen.view, "raider")) - user.at(2, 2, 0)
    user.drag(*(tuple(map(int, grip + user.at(*cell))) for cell in ((2, 2, 0), (5, 5, 0), (10, 10, 1))))
    user.reach("Health")
    user.type("25")
    user.key("Tab")
    user.answer("6")
    user.reach("Speed")
    user.fill_in("Fly", "40")
    [raider] = user.draft.load().scenario.creatures
    assert (raider.start.low, raider.hp, raider.shield, raider.walk, raider.fly) == ((10, 10, 1), 25, 6, 30, 40)
    user.click(user.token(user.screen.view, "raider"), button=RIGHT)
    user.click("Delete")
    assert "token" not in user.draft.keys


def test_a_click_places_a_group_and_the_next_creature_comes_alone(user):
    user.add_token("grave hound", (1, 1, 0))
    user.key(".")
    user.key(".")
    user.click(user.at(6, 6, 0))
    user.add_token("fighter 3", (12, 6, 0))
    assert user.problems == []
    names = [creature.name for creature in user.draft.load().scenario.creatures]
    assert names == ["Grave hound", "Grave hound B 1", "Grave hound B 2", "Grave hound B 3", "Fighter"]


def test_a_recording_opens_as_a_copy_of_its_scenario(user):
    sim.export(sim.record("breach"), "game.driftgrid")
    user.drop("game.driftgrid")
    assert user.problems == [] and not user.draft.stored.writable
    assert (user.draft.grid.voxels == sim.load("breach").scenario.grid.voxels).all()


def test_a_bad_number_is_refused_and_a_bad_value_is_a_problem(user):
    user.add_token("raider", (2, 2, 0))
    user.fill_in("Health", "lots")
    assert user.dialog and "hp" not in user.draft.keys["token"][0]
    user.key("Ctrl+A")
    user.answer("0")
    assert user.problems == ["should be at least 1, not 0"]
    user.click("Scenario")
    user.key("F5")
    assert user.window.tab == "Edit"
    user.click("Clear Health")
    assert user.problems == []


def test_a_trigger_and_a_goal_are_made_without_typing_toml(user):
    user.add_token("raider", (2, 2, 0))
    user.reach("Reserve")
    user.add_token("fighter 3", (5, 5, 0))
    for name in ("Scenario", "Triggers", "Add", "round", "Steps", "Add"):
        user.click(name)
    user.answer("enter")
    for name in ("Scenario", "Goals", "Add", "hold", "Point From"):
        user.click(name)
    user.stroke((8, 8, 0), (9, 10, 0))
    assert user.draft.keys["trigger"] == [{"on": "round", "round": 1, "steps": [{"do": "enter", "token": "raider"}]}]
    assert user.draft.keys["goal"] == [{"kind": "hold", "from": [8, 8, 0], "to": [9, 10, 0]}]
    assert user.problems == []


def test_shrinking_asks_before_anything_is_lost(user):
    user.add_token("raider", (20, 2, 0))
    user.click("Map")
    user.fill_in("Size", "10")
    assert "token raider" in user.dialog.words
    user.key("Enter")
    assert user.draft.grid.size[0] == 24
    user.click("Resize")
    assert (user.draft.grid.size[0], get(user.draft.keys, ("token",))) == (10, None)


def test_closing_asks_and_a_failed_save_keeps_the_window(user):
    Path("mine.toml").write_text("size = [8, 8, 2]\n")
    user.drop("mine.toml")
    user.click(user.at(1, 1, 0))
    Path("mine.toml").write_text("size = [9, 9, 2]\n")
    user.close()
    user.click("Save")
    assert (user.window.is_open, user.dialog.title) == (True, "The file has changed")
    user.click("Overwrite")
    assert not user.window.is_open
    assert sim.load("mine.toml").scenario.grid.voxels.sum() == 1


def test_work_comes_back_after_a_kill_but_not_after_discarding(user):
    user.click(user.at(1, 1, 0))
    user.wait(autosave.INTERVAL)
    with Builder() as meanwhile:
        assert meanwhile.dialog is None
    [copy] = autosave.folder().glob("*.json")
    copy.rename(copy.with_stem("of-a-window-that-was-killed"))
    with Builder() as later:
        later.click("Restore")
        assert filled(later) == [(1, 1, 0)]
        later.close()
        later.click("Discard")
    assert autosave.leftovers() == []


def test_the_editor_opens_what_the_table_has():
    with Builder() as user:
        user.click("Play")
        user.drop("breach")
        user.click("Edit")
        assert (user.draft.path.name, user.draft.stored.writable) == ("breach.toml", False)


def test_a_bad_file_is_refused_before_the_window_opens(capsys):
    Path("bad.toml").write_text("size = [")
    assert run(["edit", "bad.toml"]) == 2
    assert "bad.toml" in capsys.readouterr().err


class Elsewhere(Screen):
    def draw(self, ui, area):
        pass


def picture(scene):
    surface = pygame.Surface(scene.camera.rect.bottomright)
    scene.tokens, scene.tints = (), ()
    scene.draw(surface)
    return pygame.surfarray.array3d(surface)


@pytest.mark.parametrize(("seed", "file"), [(0, None), (1, EVERYTHING), (2, "canyon")])
def test_after_random_input_what_is_shown_is_what_is_saved(seed, file, monkeypatch):
    for tab in ("Play", "Replay", "Balance"):
        monkeypatch.setitem(SCREENS, tab, Elsewhere)
    with sandbox() as folder, Monkey("edit", seed, folder) as user:
        user.files, user.close = [folder / "bad.toml"], user.wait
        user.screen.filing.load(open_draft(file) if file else new_draft())
        while user.sent < 300:
            user.gesture()
            user.window.show("Edit")
        user.window.draw()
        draft = user.screen.draft
        scene, fresh = user.screen.view.scene, Scene(draft.grid)
        fresh.camera = scene.camera
        assert (picture(scene) == picture(fresh)).all()
        save(draft, Path("last.toml"))
        again = open_draft("last.toml")
        assert (again.editable, again.grid.size) == (draft.editable, draft.grid.size)


def test_a_floor_is_not_asked_for_a_height(user):
    user.key("W")
    for kind, has_height in (("Floor", False), ("Hatch", False), ("Door", True)):
        user.click(kind)
        assert ("More height" in [region.name for region in user.window.input.regions]) == has_height
