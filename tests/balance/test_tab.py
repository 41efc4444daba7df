"""The Balance tab, and what plain `driftgrid` does with no display."""

import pygame

import sim
from sim.cli import welcome
from tests.ui.driver import Driver


def finish(user):
    if user.screen.job:
        user.screen.job.wait()
    user.settle()
    return user.screen.findings[user.screen.enquiry]


def test_a_batch_runs_in_the_background_and_colours_the_map(brawl):
    with Driver("Balance", (1280, 900)) as user:
        user.screen.runs = 20
        user.drop(brawl)
        assert user.find("Stop")
        batch = finish(user)
        assert batch.wins == sim.simulate(brawl, 20).wins
        user.click("Die")
        user.click("foe")
        assert user.screen.map.cells == batch.stages[0].heat["die", "foe"]
        assert set(map(tuple, user.screen.map.view.scene.tints[0].cells.tolist())) == user.screen.map.cells.keys()
        user.click("Worst")
        assert user.window.tab == "Replay" and f"fight {batch.examples['worst'].fight}" in user.screen.title
        user.click("Balance")
        assert user.screen.job is None and user.screen.findings["Batch"] is batch

        user.click("What if")
        user.key("Enter")
        user.key("Enter")
        comparison = finish(user)
        assert comparison.b.setup.changes == ("token.rat.count=5",) and comparison.win.value < 0


def test_stopping_and_a_scenario_with_nothing_to_win(brawl, write):
    with Driver("Balance") as user:
        user.screen.runs = 10**6
        user.drop(brawl)
        user.click("Stop")
        assert finish(user).interrupted
        user.drop(write("size = [3, 3, 1]"))
        assert "nothing to win" in str(finish(user))
        assert user.find("Save report").disabled


def test_workers_that_are_lost_are_reported_in_the_window(brawl):
    with Driver("Balance") as user:
        user.screen.runs = 10**6
        user.drop(brawl)
        user.screen.job.watcher.on_failure("the workers keep dying")
        user.screen.job.watcher.stop()
        assert finish(user).interrupted and user.dialog.title == "The fights stopped early"


def test_with_no_display_the_opening_is_told(cli, monkeypatch, brawl):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")
    monkeypatch.setattr("sim.ui.play.recent.remember", lambda path: None)
    monkeypatch.setattr(welcome, "shipped", lambda: {"breach": brawl})
    monkeypatch.setattr(welcome, "_RUNS", 10)
    status, out, err = cli()
    assert status == 0 and "cannot open a window" in err
    assert "Round 1" in out and "95% interval" in out
