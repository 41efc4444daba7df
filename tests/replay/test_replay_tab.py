import threading
from pathlib import Path

import pytest

import sim
from sim.files.recordings import read_recording
from sim.story.manual import rule_text
from tests.replay.games import SAVED, STOWAWAY
from tests.ui.driver import Driver


@pytest.fixture
def user():
    with Driver("Replay") as user:
        user.drop(SAVED)
        user.key("Ctrl+Home")
        yield user


def tokens(user):
    return {token.id: token for token in user.screen.reel.stage.view.scene.tokens}


def test_it_runs_to_the_end_pauses_and_comes_to_rest(user):
    reel = user.screen.reel
    user.key("Space")
    for _ in range(7):
        user.wait(0.05)
    user.click("Pause")
    assert reel.stage.busy
    held = reel.position, reel.stage.time
    user.settle()
    assert (reel.position, reel.stage.time) == held and reel.caption == "Zoë fires across the gap."
    user.click("1×")
    user.click("8×")
    user.click("Run")
    user.settle()
    assert reel.at_end and tokens(user)["rat"].dead and "help" in tokens(user)
    assert not user.wait(0.1)


def test_stepping_by_command_goes_both_ways(user):
    user.key(".")
    user.settle()
    assert tokens(user)["rat"].dead
    user.key(",")
    assert not tokens(user)["rat"].dead and user.find("Back a command").disabled


def test_stepping_by_tick_retraces_the_same_moments(user):
    reel, seen = user.screen.reel, []
    for tick in range(1, 50):
        reel.step_tick(1)
        assert reel.tick == tick
        seen.append((reel.stage.tableau.state.platforms["sled"], reel.stage.tableau.tokens))
    assert len({sled for sled, _ in seen}) > 5
    for tick in range(48, 0, -1):
        reel.step_tick(-1)
        assert (reel.stage.tableau.state.platforms["sled"], reel.stage.tableau.tokens) == seen[tick - 1]
    user.key("Shift+.")
    user.click("Forward a tick")
    user.key("Shift+,")
    assert reel.tick == 2


def test_the_timeline_is_dragged_and_its_marks_are_visited(user):
    reel, line = user.screen.reel, user.find("Timeline").rect
    user.drag(line.midleft, line.center)
    assert reel.position == 5 and reel.game.snapshot() == reel.recording.state_at(5)
    user.drag(line.center, (line.right + 90, 3))
    assert reel.at_end
    assert [(mark.position, mark.kind) for mark in reel.marks][:4] == [
        (0, "round"),
        (1, "death"),
        (4, "collision"),
        (6, "round"),
    ]
    user.key("Ctrl+Home")
    for key, position in (("N", 1), ("N", 4), ("Shift+N", 1)):
        user.key(key)
        assert reel.position == position


def test_a_line_of_the_log_opens_its_rule(user):
    user.key(".")
    user.settle()
    user.click("C3: Rat dies")
    assert user.dialog.words == rule_text("C3")


def test_the_camera_is_free_until_it_is_told_to_follow(user):
    camera = user.screen.reel.stage.view.camera
    user.wheel((400, 300), 6)
    origin = camera.origin
    user.key("N")
    user.key("N")
    user.settle()
    assert camera.origin == origin
    user.key("F")
    user.key("N")
    user.settle()
    assert camera.rect.scale_by(0.65).collidepoint(camera.project(tokens(user)["zoe"].centre))


def test_play_from_here_leaves_the_original_whole(user):
    original, before = user.screen.reel.recording, SAVED.read_bytes()
    user.key("N")
    user.click("Play from here")
    session = user.screen.session
    assert (user.window.tab, session.path) == ("Play", None)
    assert session.game.snapshot() == original.state_at(1)
    user.click("End turn")
    user.click("Replay")
    assert user.screen.reel.recording is original and original.entries == read_recording(SAVED).entries
    user.click("My game")
    assert [entry.step["do"] for entry in user.screen.reel.recording.entries] == ["attack", "end_turn"]
    assert SAVED.read_bytes() == before


def test_play_save_quit_resume_replay_and_export():
    with Driver("Play") as user:
        user.drop(STOWAWAY)
        user.click("End turn")
        user.settle()
        user.key("Ctrl+S")
        user.key("Enter")
        user.close()
        assert not user.window.is_open
    with Driver("Play") as user:
        user.drop("the-stowaway.driftgrid")
        user.click("End turn")
        state = user.screen.session.game.snapshot()
        user.click("Replay")
        user.click("To the end")
        assert user.screen.reel.game.snapshot() == state
        user.click("Export")
        user.click("Scenario with its script and dice")
        user.key("Enter")
    exported = sim.run("the-stowaway-replay.toml")
    assert exported.ok and exported.game.snapshot() == state


def test_a_fight_is_chosen_by_its_number(user):
    user.click("Fight")
    user.type("4")
    user.click("Watch")
    assert user.screen.title == "The stowaway, fight 4"
    assert user.screen.reel.recording.state_at(0)["game"]["fight"] == 4


def test_a_damaged_file_is_explained_and_what_was_open_stays(user):
    Path("bad.driftgrid").write_text("what?\n")
    user.drop("bad.driftgrid")
    assert "not a Driftgrid recording" in user.dialog.words and user.screen.reel.length == 10


@pytest.mark.parametrize("tab", ["Play", "Replay"])
def test_a_file_that_was_cut_short_says_so(tab):
    Path("cut.driftgrid").write_bytes(SAVED.read_bytes()[:-20])
    with Driver(tab) as user:
        user.drop("cut.driftgrid")
        assert any("last whole command" in toast.words for toast in user.window.toasts)


def test_a_shipped_scenario_is_one_click_away_in_the_smallest_window():
    with Driver("Replay", size=(640, 420)) as user:
        user.click("Breach")
        user.key("Ctrl+End")
        assert user.screen.reel.position == len(sim.load("breach").script)


def test_a_film_that_fails_says_why_whatever_the_terminals_encoding(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1251")  # as on Windows, it is not the locale's
    (folder := tmp_path / "Жук").mkdir()
    with Driver("Play") as user:
        user.drop(STOWAWAY)
        user.click("End turn")
        user.click("Replay")
        user.click("Export")
        user.click("Animated GIF")
        user.type("Жук/film")
        threads = set(threading.enumerate())
        user.key("Enter")
        folder.rmdir()
        folder.touch()
        for thread in set(threading.enumerate()) - threads:
            thread.join()
        user.wait()
        assert "Жук" in user.dialog.words
