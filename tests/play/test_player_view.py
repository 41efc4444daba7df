"""A team is shown only what it sees and has seen."""

import pygame
import pytest

from sim.ui.play.fog import Fog
from tests.play.player import RAT

ANA = '{ id = "ana", at = [1, 1, 0], speed = { walk = 60 } }'
WALL = """
map.barrier = [
  { from = [4, 0, 0], to = [4, 7, 3], side = "east" },
  { id = "door", kind = "door", from = [4, 4, 0], side = "east" },
]
"""


def lit(board):
    return {tuple(cell) for tint in board.view.scene.tints for cell in tint.cells.tolist()}


def picture(user):
    user.move((0, 0))
    user.settle()
    return pygame.image.tobytes(user.window.native.get_surface(), "RGB")


def test_what_is_behind_a_wall_changes_no_pixel(play):
    pictures = []
    for rat, more in ((RAT, ""), ('{ id = "rat", team = "foe", at = [6, 2, 0] }', 'material = "rock"')):
        fill = f"map.fill = [{{ {more}, from = [5, 5, 0], to = [9, 5, 2] }}]" if more else ""
        user = play(ANA, rat, keys=WALL + fill)
        user.key("F2")
        pictures.append(picture(user))
    assert pictures[0] == pictures[1]


def test_opening_a_door_reveals_and_undoing_forgets(play):
    user = play('{ id = "ana", at = [4, 4, 0] }', RAT, keys=WALL)
    user.press("Player view", "As seen by party")
    assert [token.id for token in user.board.view.scene.tokens] == ["ana"]
    user.act("Open door")
    assert (8, 4, 0) in lit(user.board)
    assert user.board.sees("rat")
    user.act("Shut door")
    fog = user.board.fog
    assert (fog.known[8, 4, 0], fog.seen[8, 4, 0], user.board.sees("rat")) == (True, False, False)
    assert (Fog(user.session, "party").known == fog.known).all()
    user.press("Undo", "Undo")
    assert not fog.known[8, 4, 0]


def test_reach_stops_at_the_unseen(play):
    corner = 'map.fill = [{ material = "wall", from = [3, 0, 0], to = [3, 5, 3] }]'
    user = play(ANA, RAT, keys=corner)
    assert (5, 1, 0) in lit(user.board)
    user.key("F2")
    assert (5, 1, 0) not in lit(user.board)
    assert all(user.board.fog.known[cell] for cell in lit(user.board))


def test_a_hidden_token_leaves_no_hole_and_is_not_named(play):
    lurker = '{ id = "lurker", team = "foe", at = [5, 1, 0], hidden = true }'
    user = play(ANA, lurker)
    user.key("F2")
    assert (5, 1, 0) in lit(user.board)
    assert user.hover((7, 1, 0)) == "30 ft · 30 left"
    user.point((7, 1, 0))
    assert user.status("ana").at == (4, 1, 0)
    assert user.toasts == ["Something is in the way."]
    user.press("End turn")
    user.key("Tab")
    names = [region.name + region.tooltip + region.disabled for region in user.window.input.regions]
    assert "lurker" not in " ".join(names).lower()


def test_the_log_keeps_to_what_was_seen_at_the_time(play):
    user = play('{ id = "ana", at = [4, 4, 0] }', RAT, keys=WALL)
    user.press("End turn")
    user.point((8, 4, 0))
    user.press("End turn")
    user.act("Open door")
    user.key("F2")
    stage = user.board.stage
    assert user.board.sees("rat")
    assert stage.log.lines(2, stage.tableau) == []


def test_a_second_window_follows_the_game_and_can_act(play):
    user = play(ANA, RAT, keys=WALL)
    user.press("Player view", "Second window for party")
    second = user.screen.second
    board = second.screen.table.board
    user.settle()
    assert [token.id for token in board.view.scene.tokens] == ["ana"]
    pixel = user.cell(board.view, (2, 5, 0))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        user.send(kind, pos=pixel, button=pygame.BUTTON_LEFT, window=second.native)
    user.settle()
    assert [token.at for token in board.view.scene.tokens] == [user.status("ana").at] == [(2, 5, 0)]
    user.send(pygame.WINDOWCLOSE, window=second.native)
    user.press("End turn")
    assert user.window.is_open
    assert user.board.match.watchers == [user.board]


def test_the_second_window_waits_while_a_die_is_asked_for(play):
    user = play(ANA, RAT)
    user.press("Player view", "Second window for party", "Players", "Real dice: off")
    user.press("Architect", "Roll dice…")
    user.fill()
    end_turn = {"key": pygame.K_RETURN, "mod": 0, "unicode": "\r", "window": user.screen.second.native}
    user.send(pygame.KEYDOWN, **end_turn)
    assert user.steps == []
    user.press("7")
    user.send(pygame.KEYDOWN, **end_turn)
    assert [step["do"] for step in user.steps] == ["roll", "end_turn"]


def test_the_log_tells_a_team_only_its_own_health(play):
    user = play(ANA, RAT)
    for token in ("ana", "rat"):
        user.menu(token, "Damage…")
        user.fill(Dice=3)
    user.key("F2")
    stage = user.board.stage
    told = " ".join(str(line) for position in (1, 2) for line in stage.log.lines(position, stage.tableau))
    assert "7 health left" in told and "Rat takes 3" in told and "497" not in told


THICK = 'map.fill = [{{ material = "rock", from = [5, 0, 0], to = [5, 7, 3] }}{}]\n'
PASSAGE = ', { material = "air", from = [5, 4, 0], to = [5, 4, 1] }'
SECRET = '{ id = "way", kind = "door", secret = true, from = [4, 4, 0], to = [4, 4, 1], side = "east" }'
THIN = 'map.barrier = [{{ from = [4, 0, 0], to = [4, 7, 3], side = "east" }}, {}]'
CORNER = ', { material = "rock", from = [0, 3, 0], to = [4, 3, 3] }'
BY_THE_DOOR = '{ id = "ana", at = [4, 4, 0] }'


@pytest.mark.parametrize(
    "maps",
    [
        (THICK.format(""), THICK.format(PASSAGE) + f"map.barrier = [{SECRET}]"),
        (THICK.format(CORNER), THICK.format(CORNER + PASSAGE) + f"map.barrier = [{SECRET}]"),
        (THIN.format(""), THIN.format(SECRET)),
    ],
    ids=["thick wall", "corner", "thin wall"],
)
def test_a_secret_door_changes_no_pixel(play, maps):
    pictures = []
    for keys in maps:
        user = play(BY_THE_DOOR, RAT, keys=keys)
        user.key("F2")
        for key in ("]", "]", "V"):
            pictures.append(picture(user))
            user.key(key)
        pictures.append(picture(user))
        assert "Open door" not in [offer.label for offer in user.board.offers.first]
    assert pictures[:4] == pictures[4:]


def test_a_secret_door_is_found_once_seen_open_until_that_is_undone(play):
    user = play(BY_THE_DOOR, RAT, keys=THICK.format(PASSAGE) + f"map.barrier = [{SECRET}]")
    user.act("Open door")
    user.key("F2")
    user.act("Shut door")
    assert "Open door" in [offer.label for offer in user.board.offers.first]
    assert [barrier.id for barrier in user.board.view.scene.grid.barriers] == ["way"]
    user.press("Undo", "Undo")
    assert user.board.view.scene.grid.barriers == ()


def test_the_log_does_not_tell_a_team_what_the_architect_sets_behind_the_scenes(play):
    user = play('{ id = "ana", at = [1, 1, 0] }', '{ id = "rat", team = "foe", at = [2, 6, 0] }', keys=WALL)
    user.press("Architect", "Change the map…", "Open door")
    user.menu("rat", "Change…")
    user.fill(Health=7)
    stage = user.board.stage
    assert all(stage.log.lines(position, stage.tableau) for position in (1, 2))
    user.key("F2")
    assert not any(stage.log.lines(position, stage.tableau) for position in (1, 2))
