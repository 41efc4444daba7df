"""Everything that the engine can say has words."""

import ast
import random
from pathlib import Path

import pytest

import sim
from sim.engine import events
from sim.engine.command import Refusal
from sim.story import Line, Teller, markdown
from sim.story import events as words
from sim.story.refusals import REASONS

ENGINE = Path(sim.__file__).parent / "engine"


def keywords(function, position):
    """The words that the engine's source passes as one argument of a function, directly or through a variable."""
    found = set()
    for path in ENGINE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            if ast.unparse(call.func).split(".")[-1] == function and len(call.args) > position:
                argument = call.args[position]
                assigned = (n for n in nodes if isinstance(n, ast.Assign) and isinstance(argument, ast.Name))
                for value in [argument, *(n.value for n in assigned if ast.unparse(n.targets[0]) == argument.id)]:
                    found |= constants(value)
    return found


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) | constants(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def test_every_event_has_words():
    kinds = {each for each in vars(events).values() if isinstance(each, type) and issubclass(each, events.Event)}
    assert kinds - {events.Event} == words.WORDS.keys()


def test_every_refusal_has_words():
    reasons = keywords("Refusal", 1)
    assert "gap_too_wide_standing" in reasons
    assert reasons - REASONS.keys() == set()
    for reason in reasons:
        assert str(Teller().refusal(Refusal("M1", reason, "bo", 15, 7), "ana")).startswith("M1: ")


@pytest.mark.parametrize(
    ("function", "position", "table"),
    [
        ("shift", 4, words.SHIFTS),
        ("launch", 4, words.IMPULSES),
        ("meet_fate", 3, words.FATES),
        ("leave", 3, words.FATES),
        ("switched", 1, words.SETTINGS),
        ("_end", 2, words.ENDINGS),
        ("tell", 3, words.DEEDS),
    ],
)
def test_every_keyword_of_an_event_has_words(function, position, table):
    used = keywords(function, position)
    assert used
    assert used - table.keys() == set()


def test_a_refusal_names_the_rule_and_the_numbers():
    told = Teller().refusal(Refusal("J2", "gap_too_wide_standing", "Ana", 15, 7), "ana")
    assert str(told) == "J2: the gap is 15 ft, and Ana's standing jump clears 7"


def test_a_run_of_drift_is_one_line_for_each_body():
    drift = [
        events.Shifted("T2", who, (x, y, 0), (x + 1, y, 0), "drift", x) for x in range(3) for y, who in enumerate("ab")
    ]
    assert [str(line) for line in sim.tell(drift)] == [
        "A drifts to [3, 0, 0] (from [0, 0, 0]) [T2]",
        "B drifts to [3, 1, 0] (from [0, 1, 0]) [T2]",
    ]


def test_a_roll_shows_its_edge():
    roll = events.Roll([4, 16], 4, [], 20, ["floating"], [])
    [line] = sim.tell([events.Attacked("A3", "raider", "bo", "rifle", roll, 17, "half", True, False, True)])
    assert (line.headline, line.rule, line.who) == ("Raider attacks Bo with rifle: hit", "A3", "raider")
    assert line.detail == "advantage (floating): 4, 16 +4 = 20 vs AC 17, with half cover"


def test_markdown_keeps_names_as_text():
    lines = [Line("Round 1", kind="round"), Line("<script> *dies*\n# now", "[a](b)", "C3")]
    assert markdown(lines) == "## Round 1\n\n- \\<script\\> \\*dies\\* \\# now *(\\[a\\](b))* `C3`\n"


def test_whatever_comes_of_commands_in_any_order_is_told():
    loaded = sim.load(Path(__file__).parent / "scenarios" / "everything.toml")
    teller, luck, told = Teller(loaded.scenario), random.Random(1), set()
    steps = [step for step in loaded.script if not isinstance(step.command, sim.rulings.Surprise)]
    for seed in range(20):
        game = loaded.start(seed)
        for step in luck.choices(steps, k=100):
            result = game.apply(sim.rulings.Ruled(step.command, force=luck.random() < 0.3))
            lines = [teller.refusal(result.refusal, "ana")] if result.refusal else teller.tell(result.events)
            assert all(line.headline and line.rule and "{" not in str(line) for line in lines)
            told |= {type(event) for event in result.events}
    assert len(told) > 15


def test_what_a_deed_implies_is_not_told_again():
    game = sim.load("barrow").start(0)
    for command in (sim.commands.Dodge(), sim.commands.Drop(), sim.commands.Stand()):
        assert len(sim.tell(game.apply(command).events)) == 1


def test_a_healed_hero_comes_to_where_it_lies():
    game = sim.load("barrow").start(0)
    game.apply(sim.rulings.SetToken("wizard", hp=0))
    told = [line.headline for line in sim.tell(game.apply(sim.rulings.SetToken("wizard", hp=5)).events)]
    assert "Wizard is no longer unconscious" in told
    assert not any("is back at" in each for each in told)


def test_an_opportunity_attack_is_called_one():
    roll = events.Roll([4], 4, [], 8, [], [])
    [line] = sim.tell([events.Attacked("M8", "raider", "bo", "cutter", roll, 17, "none", False, False, False)])
    assert line.headline == "Raider makes an opportunity attack on Bo with cutter: miss"


def test_a_recharge_is_told_in_the_turn_that_it_opens():
    recharged = events.Recharged("C5", "ana", "flare", [6], 6, True)
    lines = sim.tell([recharged, events.TurnBegan("T1", "ana", 2, 60, (0, 0, 0))])
    assert [line.kind for line in lines] == ["turn", "event"]
