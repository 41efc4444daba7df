"""Attacks and every other action, by the mouse."""

import pytest

from tests.play.player import RAT

GUNNER = """{ id = "ana", at = [1, 1, 0], actions = [
  { name = "rifle", to_hit = 4, damage = "1d8", range = [30, 90], shots = 2 },
  { name = "grenade", damage = "2d6", range = 60, payload = 10, dc = 13, uses = 1 },
  { name = "darts", damage = "1", range = 60, repeats = 3 },
  { name = "surge", cost = "free", grants = "action", uses = 1 },
] }"""
WRESTLER = '{ id = "ana", at = [1, 1, 0], str = 20, skills = { athletics = 40 } }'
NEAR = '{ id = "rat", team = "foe", at = [2, 1, 0] }'


def test_an_attack_shows_its_odds_and_reasons(play):
    user = play(GUNNER, RAT, keys='map.fill = [{ material = "low", from = [9, 5, 0], to = [9, 6, 0] }]')
    user.press("Rifle")
    lines = user.hover("rat").splitlines()
    assert lines[:3] == ["Rifle on Rat: 42% to hit", "+4 vs AC 12 · half cover · 45 ft", "Disadvantage: long range"]
    user.press("Architect", "Give advantage")
    assert "65% to hit" in user.hover("rat")
    user.point("rat")
    assert user.steps[-1]["action"] == "rifle"
    assert user.steps[-1]["advantage"]
    assert "no action left" in user.find("Rifle").disabled
    user.press("Surge")
    user.act("Reload")
    assert [step["do"] for step in user.steps] == ["attack", "attack", "reload"]


def test_a_bare_click_on_an_enemy_spends_nothing_lasting(play):
    user = play(GUNNER, RAT)
    user.point("rat")
    assert user.steps[-1]["action"] in ("rifle", "darts")


def test_an_area_shows_its_cells_and_who_is_in_them(play):
    user = play(GUNNER, RAT, '{ id = "bo", at = [8, 7, 0], hp = 500 }')
    user.key("2")
    words = user.hover("rat")
    assert "Rat: 60% to fail" in words
    assert "Bo (ally)" in words
    shown = {tuple(cell) for cell in user.board.plan.tints[0].cells.tolist()}
    user.point("rat")
    assert shown == set(next(event.cells for event in user.session.last.events if hasattr(event, "cells")))
    assert user.status("bo").hp < 500


def test_several_targets_are_chosen_one_by_one(play):
    user = play(GUNNER, RAT, '{ id = "bat", team = "foe", at = [6, 1, 0] }')
    user.press("Darts")
    for target in ("rat", "bat", "rat"):
        user.point(target)
    assert (user.status("rat").hp, user.status("bat").hp) == (498, 9)


def test_real_dice_are_clicked_or_typed(play):
    user = play(GUNNER, '{ id = "rat", team = "foe", at = [4, 1, 0], hp = 50 }')
    user.press("Players", "Real dice: off", "Rifle")
    user.point("rat")
    user.key("Esc")
    assert user.steps == []
    user.point("rat")
    for key in ("2", "1", "Enter", "Backspace", "0", "Enter"):
        user.key(key)
    user.press("8", "3")
    assert (user.steps[-1]["dice"], user.status("rat").hp) == ([20, 8, 3], 39)


def test_a_contest_shows_its_chance(play):
    user = play('{ id = "ana", at = [1, 1, 0], str = 16 }', NEAR)
    user.act("Grapple")
    assert "Athletics contest: 62% to win" in user.hover("rat")


@pytest.mark.parametrize(
    ("button", "field", "value"),
    [("Shove", "at", (3, 1, 0)), ("Knock prone", "prone", True), ("Grapple", "grappled", True)],
)
def test_wrestling(play, button, field, value):
    user = play(WRESTLER, NEAR)
    user.act(button)
    user.point("rat")
    assert getattr(user.status("rat"), field) == value


def test_release_escape_and_help(play):
    user = play(WRESTLER, NEAR)
    user.act("Grapple")
    user.point("rat")
    user.press("End turn")
    user.act("Escape")
    user.press("End turn")
    user.act("Release")
    user.act("Help against")
    user.point("rat")
    assert [step["do"] for step in user.steps if step["do"] != "end_turn"] == ["grapple", "escape", "release", "help"]


@pytest.mark.parametrize("buttons", [["Dash"], ["Dodge"], ["Disengage"], ["Drop prone", "Stand up"]])
def test_actions_that_need_no_aim(play, buttons):
    user = play(WRESTLER, RAT)
    for button in buttons:
        user.act(button)
    assert [step["do"] for step in user.steps] == [button.split()[0].lower() for button in buttons]


def test_carrying(play):
    user = play(WRESTLER, RAT, '{ id = "box", kind = "object", team = "neutral", weight = 10, at = [2, 2, 0] }')
    for button, cell in (("Put down", (2, 0, 0)), ("Throw", (4, 1, 0))):
        user.act("Pick up")
        user.point("box")
        user.act(button)
        user.point(cell)
        assert user.status("box").at == cell
        user.press("End turn", "End turn")


def test_ghosts(play):
    risen = '{{ id = "{}", kind = "risen", restoration = 5, at = [1, {}, 0] }}'
    user = play(risen.format("ana", 1), risen.format("bo", 2), RAT)

    def set_health(hp):
        user.menu("ana", "Change…")
        user.fill(Health=hp)

    set_health(2)
    user.act("Ghost heal")
    assert user.status("ana").hp == 10
    set_health(0)
    user.press("End turn", "End turn", "End turn")
    user.act("Resurrect")
    assert not user.status("ana").dead
    user.menu((6, 6, 0), "Power of map…", "Hindered")
    user.press("End turn", "End turn", "End turn")
    set_health(0)
    user.act("Capture")
    user.press("End turn")
    user.act("Revive")
    user.point("ana")
    assert (user.status("ana").dead, user.status("ana").restoration) == (False, 2)


def test_stabilize(play):
    user = play(WRESTLER, '{ id = "bo", kind = "hero", at = [2, 1, 0] }', RAT)
    user.menu("bo", "Damage…")
    user.fill(Dice=10)
    user.act("Stabilize")
    assert "DC 10: 55%" in user.hover("bo")
    user.point("bo")
    assert user.steps[-1]["do"] == "stabilize"
