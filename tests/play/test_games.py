"""Whole games: opening, undoing, handing to the computer, saving and resuming."""

import sim
from sim.cli import run
from sim.files.recordings import Session, interrupted_games
from sim.files.scenarios.shipped import shipped
from tests.play.player import RAT, Player

FIGHTER = '{{ id = "{}", team = "{}", at = {}, hp = 12, actions = [{{ name = "axe", to_hit = 5, damage = "1d8" }}] }}'
ANA, ORC = FIGHTER.format("ana", "party", [1, 1, 0]), FIGHTER.format("orc", "foe", [6, 4, 0])


def skip_until(user, done):
    for _ in range(2000):
        if done():
            return
        user.key("Space")
    raise AssertionError("the computer never finished")


def test_the_start_screen_opens_a_shipped_scenario(user):
    assert all(user.find(name) for name in list(shipped())[:2])
    user.click("breach")
    assert user.screen.title == sim.load("breach").name


def test_a_bad_file_leaves_the_game_as_it_was(play, tmp_path):
    user = play(ANA, RAT)
    user.point((3, 1, 0))
    (tmp_path / "bad.toml").write_text("map.size = 3")
    user.drop(tmp_path / "bad.toml")
    assert "bad.toml" in user.dialog.words
    assert user.status("ana").at == (3, 1, 0)


def test_the_command_reports_a_bad_file_without_a_window(capsys):
    assert run(["play", "no-such-scenario"]) == 2
    assert "no such file" in capsys.readouterr().err


def test_undo_passes_over_the_computers_turns(play):
    user = play(ANA, ORC)
    user.press("Players", "Foe: a person…", "The computer")
    user.point((2, 2, 0))
    before = user.game.snapshot()
    user.key("Enter")
    skip_until(user, lambda: user.board.has_turn)
    after = user.game.snapshot()
    assert user.status("orc").at != (6, 4, 0)
    user.key("Ctrl+Z")
    user.settle()
    assert user.game.snapshot() == before
    user.key("Ctrl+Shift+Z")
    assert user.game.snapshot() == after


def test_the_computer_can_play_one_turn_or_all(play):
    user = play(ANA, ORC)
    user.press("Auto")
    skip_until(user, lambda: user.board.has_turn)
    assert user.game.actor.id == "orc"
    user.menu("ana", "Played by…", "The computer, as rush")
    user.press("Let the computer play team foe")
    skip_until(user, lambda: user.game.over)
    user.settle()
    user.wait(1)
    assert not user.wait(1), "an idle window draws nothing"
    user.press("Play again", "Don't save")
    assert (user.game.over, user.board.match.team_tactics["foe"]) == (False, "own tactic")


def test_a_turn_lent_to_the_computer_is_undone_as_one(play):
    user = play(ANA, ORC)
    user.point((2, 2, 0))
    before = user.game.snapshot()
    user.press("Auto")
    skip_until(user, lambda: user.board.has_turn)
    after = user.game.snapshot()
    assert len(user.steps) > 2
    user.key("Ctrl+Z")
    assert user.game.snapshot() == before
    user.key("Ctrl+Y")
    assert user.game.snapshot() == after


def test_saving_and_taking_up_from_the_recent_files(play, tmp_path):
    user = play(ANA, RAT)
    user.point((3, 1, 0))
    user.close()
    assert user.window.is_open
    user.key("Esc")
    user.key("Ctrl+S")
    user.wait(0.1)
    user.key("Enter")
    assert (tmp_path / "room.driftgrid").is_file()
    user.point((3, 4, 0))
    user.key("Ctrl+S")
    user.close()
    assert not user.window.is_open
    assert interrupted_games() == []
    with Player("Play", (1400, 1000)) as later:
        later.click("room.driftgrid")
        assert later.status("ana").at == (3, 4, 0)
        later.key("Ctrl+Z")
        assert later.status("ana").at == (3, 1, 0)


def test_a_killed_game_is_offered_back(play):
    user = play(ANA, RAT)
    user.point((3, 1, 0))
    user.window.crashed = True
    user.window.close()
    with Player("Play") as later:
        later.click("Resume")
        assert later.status("ana").at == (3, 1, 0)


def test_a_session_handed_over_is_played_on(play, tmp_path):
    user = play(ANA, RAT)
    session = Session.start(sim.load(tmp_path / "room.toml"))
    session.apply(sim.commands.EndTurn())
    user.screen.take(session, "Replay")
    user.wait()
    user.point((8, 6, 0))
    assert sim.status(session.game, "rat").at == (8, 6, 0)
    assert user.find("Back to Replay")


def test_a_day_carries_wounds_to_its_next_encounter(play, tmp_path):
    user = play(ANA, RAT)
    (tmp_path / "day.toml").write_text('stage = [{ scenario = "room.toml" }, { scenario = "room.toml" }]')
    user.drop(tmp_path / "day.toml")
    for token, damage in (("ana", 5), ("rat", 500)):
        user.menu(token, "Damage…")
        user.fill(Dice=damage)
    user.press("Next encounter", "Don't save")
    assert (user.status("ana").hp, user.status("rat").hp) == (7, 500)


def test_the_rest_between_encounters_is_told(play, tmp_path):
    user = play(ANA, RAT)
    (tmp_path / "day.toml").write_text(
        'stage = [{ scenario = "room.toml", rest = "short" }, { scenario = "room.toml" }]'
    )
    user.drop(tmp_path / "day.toml")
    user.menu("rat", "Damage…")
    user.fill(Dice=500)
    user.press("Next encounter", "Don't save")
    assert "Team party takes a short rest" in user.toasts


def test_end_turn_stays_in_its_place(play):
    user = play(ANA, RAT)
    place = user.find("End turn").rect
    user.press("End turn")
    assert (user.game.actor.id, user.find("End turn").rect) == ("rat", place)


def test_the_place_under_the_pointer_is_named(play):
    user = play(ANA, RAT, keys='map.fill = [{ material = "rock", from = [5, 2, 0] }]')
    user.hover((5, 2, 1))
    assert user.board.place_words() == "rock · [5, 2, 1] · 5 ft"


def test_a_large_map_opens_on_the_acting_creature(user, tmp_path):
    (tmp_path / "wide.toml").write_text(f'name = "Ana\'s plain"\nmap.size = [80, 60, 2]\ntoken = [{ANA}]')
    user.drop(tmp_path / "wide.toml")
    camera = user.board.view.camera
    assert camera.lens.unit >= 17
    assert camera.rect.scale_by(0.7).collidepoint(camera.project((1, 1, 0)))
    user.key("Home")
    assert camera.rect.collidepoint(camera.project((80, 60, 0)))
    user.key("Ctrl+S")
    user.key("Enter")
    assert (tmp_path / "anas-plain.driftgrid").exists()
