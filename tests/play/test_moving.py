"""Every way of getting about, by the mouse."""

import pytest

from sim.ui.scene.camera import LARGEST_UNIT
from tests.play.player import RAT
from tests.ui.driver import MIDDLE

ANA = '{ id = "ana", at = [1, 1, 0], str = 20 }'
ZERO_G = "map.g = 0"


def test_a_route_is_priced_before_the_click_and_costs_that(play):
    user = play(ANA, RAT, keys='map.fill = [{ material = "rubble", from = [3, 0, 0], to = [3, 7, 0] }]')
    assert user.hover((5, 1, 0)) == "25 ft · 5 left"
    assert user.steps == []
    user.point((5, 1, 0))
    assert (user.status("ana").at, user.status("ana").moved) == ((5, 1, 0), 25)


@pytest.mark.parametrize("plan", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_clicks_find_their_cell_in_every_rotation_and_zoom(play, turns, plan):
    user = play('{ id = "ana", at = [0, 0, 0], speed = { walk = 300 } }')
    user.resize((640, 420))
    for key in ["]"] * turns + ["V"] * plan:
        user.key(key)
    camera, cell, unit = user.board.view.camera, (10, 3, 0), 0
    user.wheel(user.at(cell), -30)
    while camera.lens.unit > unit:
        unit = camera.lens.unit
        user.drag(user.at(cell), (300, 200), (230, 170), button=MIDDLE)
        user.point(cell)
        assert user.status("ana").at == cell
        user.key("Ctrl+Z")
        user.wheel(user.at(cell), 1)
    assert unit == LARGEST_UNIT


def test_the_second_band_dashes_first(play):
    user = play(ANA, RAT)
    near, far = ({tuple(cell) for cell in tint.cells.tolist()} for tint in user.board.view.scene.tints)
    assert (7, 1, 0) in near - far
    assert (8, 1, 0) in far - near
    assert user.hover((9, 1, 0)).startswith("Dash · 40 ft · 20 left")
    user.point((9, 1, 0))
    assert [step["do"] for step in user.steps] == ["dash", "move"]
    user.key("Ctrl+Z")
    assert user.steps == []
    user.key("Ctrl+Shift+Z")
    assert len(user.steps) == 2


def test_dragging_and_waypoints(play):
    user = play(ANA, RAT)
    user.drag(user.at("ana"), user.at((2, 3, 0)), user.at((3, 1, 0)))
    user.finish()
    assert user.status("ana").at == (3, 1, 0)
    user.point((3, 3, 0), hold="ctrl")
    user.point((5, 1, 0))
    assert (user.status("ana").at, user.status("ana").moved) == ((5, 1, 0), 30)


def test_a_sealed_room_says_why_and_the_architect_can_allow_it(play):
    user = play(ANA, RAT, keys='map.barrier = [{ kind = "window", from = [3, 0, 0], to = [3, 7, 3], side = "east" }]')
    user.key("V")
    assert "no way there" in user.hover((6, 1, 0))
    user.point((6, 1, 0))
    assert user.steps == []
    user.press("Allow it anyway")
    assert user.status("ana").at == (6, 1, 0)
    assert not user.board.match.ruling


def test_opportunity_attacks_are_marked_and_can_be_declined(play):
    guard = '{ id = "guard", team = "foe", at = [1, 2, 0], actions = [{ name = "club", to_hit = 99, damage = "1" }] }'
    user = play(ANA, guard)
    user.act("Jump")
    assert "Opportunity attack: Guard" in user.hover((4, 1, 0))
    user.key("Esc")
    assert "Opportunity attack: Guard" in user.hover((5, 1, 0))
    user.press("Players", "Ask before reactions: off")
    user.point((5, 1, 0))
    user.press("No")
    assert (user.status("ana").at, user.status("ana").hp) == ((5, 1, 0), 10)


def test_pointing_at_the_foot_of_a_drop_steps_off_it(play):
    ledge = 'map.fill = [{ material = "wall", from = [0, 0, 0], to = [2, 2, 1] }]'
    user = play('{ id = "ana", at = [1, 1, 2], hp = 50 }', RAT, keys=ledge)
    user.hover((3, 1, 0))
    assert user.board.plan.steers == {"ana"}
    user.point((3, 1, 0))
    assert (user.status("ana").at, user.status("ana").prone) == ((3, 1, 0), True)


def test_a_flier_changes_height_with_keys_or_buttons(play):
    user = play('{ id = "ana", at = [1, 1, 0], speed = { walk = 30, fly = 30 } }', RAT)
    user.key("E")
    user.press("Higher")
    user.point((4, 3, 2))
    assert (user.status("ana").at, user.status("ana").state) == ((4, 3, 2), "airborne")
    user.key("Q")
    user.point((5, 5, 1))
    assert user.status("ana").at == (5, 5, 1)


def test_a_jump_shows_its_checks(play):
    user = play(ANA, RAT, keys='map.fill = [{ material = "low", from = [2, 1, 0] }]')
    user.act("Jump")
    assert "Athletics DC 10 to clear the obstacle: 80%" in user.hover((4, 1, 0))
    user.press("Set DCs")
    user.fill(Low=15)
    assert "DC 15 to clear the obstacle: 55%" in user.hover((4, 1, 0))
    assert "gap" in user.hover((7, 1, 0))
    user.point((4, 1, 0))
    assert user.status("ana").at == (4, 1, 0)


def test_a_push_off_goes_where_it_was_shown_to(play):
    user = play(ANA, RAT, keys=ZERO_G)
    assert "zero-g" in user.find("Jump").disabled
    user.act("Push off")
    user.key("E")
    assert "10 ft a round" in user.hover((7, 1, 1))
    user.point((7, 1, 1))
    course = user.board.drifts.courses["ana"]
    assert (course[-1].kind, course[-1].dc, course[-1].dice) == ("impact", 11, 1)
    for stop in course[1:3]:
        user.press("End turn", "End turn")
        assert user.status("ana").at == stop.at
    user.act("Catch hold")
    assert user.game.body("ana").catching


def test_thrust_aims_at_next_round_and_brakes(play):
    user = play('{ id = "ana", at = [1, 1, 1], thrust = 20 }', RAT, keys=ZERO_G)
    user.act("Thrust")
    user.point((4, 1, 1))
    user.press("End turn", "End turn")
    assert user.status("ana").at == (4, 1, 1)
    user.press("Thrust", "Brake")
    assert user.status("ana").drift == 0


def test_teleport_lights_only_legal_places(play):
    user = play('{ id = "ana", at = [1, 1, 0], teleport = { range = 15 } }', RAT)
    user.act("Teleport")
    lit = {tuple(cell) for tint in user.board.view.scene.tints for cell in tint.cells.tolist()}
    assert ((4, 3, 0) in lit, (5, 3, 0) in lit) == (True, False)
    user.point((4, 3, 0))
    assert user.status("ana").at == (4, 3, 0)


def test_transmat_sends_several_at_once(play):
    nodes = 'map.network = [{ id = "net", nodes = [{ id = "a", at = [1, 2, 0] }, { id = "b", at = [9, 2, 0] }] }]'
    user = play(ANA, '{ id = "bo", at = [1, 4, 0] }', RAT, keys=nodes)
    user.act("Transmat")
    user.point((9, 1, 0))
    assert user.steps == []
    user.point((8, 3, 0))
    assert (user.status("ana").at, user.status("bo").at) == ((9, 1, 0), (8, 3, 0))


def test_doors_and_switches(play):
    keys = """
    map.barrier = [{ id = "hatch", kind = "door", from = [1, 1, 0], side = "east" }]
    switch = [{ id = "lever", at = [1, 2, 0] }]
    trigger = [{ switch = "lever", steps = [{ do = "set", door = "hatch", open = false }] }]
    """
    user = play(ANA, RAT, keys=keys)
    user.click(user.cell(user.board.view, (1, 1.3, -0.2), "east"))
    user.finish()
    assert user.game.world.door("hatch").open
    user.point((1, 2, 0))
    assert not user.game.world.door("hatch").open
    user.act("Open door")
    assert user.game.world.door("hatch").open


LOCKED = 'map.barrier = [{ id = "vault", kind = "door", locked = true, from = [1, 1, 0], side = "east" }]'


def test_a_locked_door_says_so_and_yields_to_the_architect(play):
    user = play(ANA, RAT, keys=LOCKED)
    assert "locked" in user.find("Open door").disabled
    user.click(user.cell(user.board.view, (1, 1.3, -0.2), "east"))
    assert "locked" in user.toasts[-1]
    assert user.steps == []
    user.press("Allow it anyway")
    assert user.game.world.door("vault").open


def test_players_cannot_tell_from_afar_that_a_door_is_locked(play):
    user = play('{ id = "ana", at = [6, 1, 0] }', RAT, keys=LOCKED)
    for words in ("locked door", "door"):
        user.move(user.cell(user.board.view, (1, 1.3, -0.2), "east"))
        assert user.board.place_words().startswith(words)
        user.key("F2")


def test_a_door_needs_no_id(play):
    user = play(ANA, RAT, keys='map.barrier = [{ kind = "door", from = [1, 1, 0], side = "east" }]')
    user.act("Open door")
    assert user.game.world.door("door-1-1-0-east").open


def test_the_ruler_measures_in_three_dimensions(play):
    user = play(ANA, RAT, keys='rules.diagonals = "exact"')
    user.press("Ruler", "Higher", "Higher", "Higher")
    assert user.hover((5, 1, 3)) == "26 ft · 20 across · 15 up\nclear line"
    user.key("Esc")
    assert user.board.tool.name == "Move"
