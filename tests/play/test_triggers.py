"""What a scenario's triggers do at the table."""

from sim.ui.scene.features import gravity_words
from tests.play.player import RAT

ANA = '{ id = "ana", at = [1, 1, 0] }'
KILL = '{ do = "set", token = "rat", hp = 0 }'
ENDLESS = f'{{ on = "death", repeat = true, steps = [{{ do = "set", token = "rat", hp = 5 }}, {KILL}] }}'


def test_endless_triggers_pause_the_computer_and_say_why(play):
    user = play(ANA, RAT, keys=f"trigger = [{ENDLESS}, {{ round = 2, steps = [{KILL}] }}]")
    user.press("End turn", "Auto")
    for _ in range(30):
        user.wait(1)
    assert (user.dialog.title, len(user.window.dialogs)) == ("The game is paused", 1)
    assert "room.toml: trigger[0] and others cue each other for ever" in user.dialog.words
    user.key("Esc")
    user.wait(1)
    assert (user.dialog, user.game.round, user.board.has_turn) == (None, 1, True)


def test_a_command_that_cues_endless_triggers_can_be_previewed_and_is_taken_back(play):
    trap = f'{{ on = "entry", from = [2, 1, 0], to = [2, 1, 0], steps = [{KILL}] }}'
    user = play(ANA, RAT, keys=f"trigger = [{ENDLESS}, {trap}]")
    user.act("Jump")
    user.point((2, 1, 0))
    assert "for ever" in user.dialog.words
    assert (user.steps, user.status("ana").at) == ([], (1, 1, 0))


def test_a_trigger_that_cuts_the_gravity_is_announced_and_shown(play):
    cut = '{ round = 2, say = "Hold on!", steps = [{ do = "set", field = "map", g = 0 }] }'
    user = play(ANA, RAT, keys=f"trigger = [{cut}]")

    def floor_colour():
        user.settle()
        return user.window.native.get_surface().get_at(user.at((11, 0, 0)))

    user.board.view.scene.labels = False
    user.act("Ruler")
    before = floor_colour()
    user.press("End turn", "End turn")
    user.act("Ruler")
    assert user.toasts == ["Hold on!"]
    assert gravity_words(*user.board.stage.tableau.gravity) == "Zero-g"
    assert floor_colour() != before
