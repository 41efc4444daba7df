"""The Architect's rulings, by the mouse."""

from tests.play.player import RAT

ANA = '{ id = "ana", at = [1, 1, 0], hp = 40, hit_dice = "3d8" }'


def test_shift_drag_moves_anyone_for_nothing(play):
    user = play(ANA, RAT)
    user.drag(user.at("rat"), user.at((6, 6, 0)), user.at((4, 5, 0)))
    assert user.steps == []
    user.drag(user.at("rat"), user.at((6, 6, 0)), user.at((4, 5, 0)), hold="shift")
    assert (user.status("rat").at, user.status("rat").moved) == ((4, 5, 0), 0)


def test_changing_a_token(play):
    user = play(ANA, RAT)
    user.key("Tab")
    user.press("Overrule…", "Change…")
    user.fill(Health=7, Shield=3, Prone=True)
    assert (user.status("rat").hp, user.status("rat").shield, user.status("rat").prone) == (7, 3, True)
    user.menu("ana", "Conditions…", "Blinded")
    user.menu("ana", "Conditions…", "For some rounds…")
    user.fill(Condition="charmed", Rounds=2)
    assert user.status("ana").conditions == ["blinded", "charmed"]
    user.press("×")
    user.menu("rat", "Remove")
    user.press("Architect", "Bring in…", "Rat")
    user.point((5, 5, 0))
    assert user.status("rat").at == (5, 5, 0)


def test_a_bad_answer_keeps_the_form_open(play):
    user = play(ANA, RAT)
    for answers in ({"Health": -1}, {"Health": 10**30}, {"Velocity": "nan 0 0"}, {"Velocity": "1e9 0 0"}):
        user.menu("rat", "Change…")
        user.fill(**answers)
        assert user.dialog.problem
        user.key("Esc")
    user.press("Architect", "Roll dice…")
    user.fill(Dice="5000d6")
    assert user.dialog.problem
    assert user.steps == []


def test_adding_creatures_to_a_bare_map(play):
    user = play()
    user.press("Add a creature…")
    user.type("raider")
    user.press("Raider")
    user.point((3, 3, 0))
    user.menu((6, 3, 0), "Add a creature here…")
    user.type("raider")
    user.press("Raider")
    assert [(body.id, body.at) for body in user.game.bodies] == [("raider", (3, 3, 0)), ("raider2", (6, 3, 0))]
    assert len({body.team for body in user.game.bodies}) == 2
    assert user.board.has_turn
    user.key("Ctrl+Z")
    assert [token.id for token in user.board.view.scene.tokens] == ["raider"]


def test_changing_the_map(play):
    keys = """
    map.barrier = [{ id = "hatch", kind = "door", from = [4, 1, 0], side = "east" }]
    map.platform = [{ id = "lift", at = [8, 0, 0], size = [2, 2, 1] }]
    map.network = [{ id = "net", nodes = [{ id = "a", at = [1, 5, 0] }, { id = "b", at = [5, 5, 0] }] }]
    """
    user = play(ANA, RAT, keys=keys)
    user.menu((1, 5, 0), "Switch a off")
    user.press("Architect", "Change the map…", "Open hatch")
    user.menu((8, 0, 1), "Velocity of lift…")
    user.fill(Velocity="0, 5, 0")
    user.menu((6, 6, 0), "Gravity of map…")
    user.fill(Pull="up", g=0.1)
    world = user.game.world
    assert (world.offline, world.door("hatch").open, user.status("lift").drift) == ({"a"}, True, 5)
    assert user.status("ana").at == (1, 1, 3)


def test_hazards_rests_and_time(play):
    user = play(ANA, RAT)
    user.press("Architect", "Damage an area…")
    user.point((0, 3, 0))
    user.point((4, 0, 0))
    user.fill(Dice=30)
    assert (user.status("ana").hp, user.status("rat").hp) == (10, 500)
    user.press("Architect", "Rest…")
    user.fill(**{"Ana's": 2})
    assert user.game.body("ana").hit_dice == 1
    user.press("Architect", "Let time pass…")
    user.fill(Rounds=2)
    user.press("Architect", "Roll dice…")
    user.fill(Dice="3d6")
    user.press("Architect", "Surprise…", "Foe")
    assert [step["do"] for step in user.steps] == ["hazard", "rest", "wait", "roll", "surprise"]


def test_typing_the_initiative(play):
    user = play(ANA, RAT, '{ id = "bo", at = [3, 3, 0] }')
    user.press("Architect", "Type the initiative…")
    user.fill(Ana=20, Rat=5, Bo=12)
    assert [body.id for body in user.game.order] == ["ana", "bo", "rat"]


def test_forcing_lights_what_was_dimmed(play):
    user = play(ANA, RAT)
    user.act("Dash")
    user.key("D")
    assert "no action left" in user.toasts[-1]
    user.key("F")
    user.key("D")
    assert user.game.body("ana").dashes == 2
