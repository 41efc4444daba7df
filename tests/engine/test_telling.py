"""What the cases sound like: a refusal names the rule and the numbers."""

from pathlib import Path

import pytest

import sim
from sim.story import Teller

CASES = Path(__file__).parent.parent / "cases"


@pytest.mark.parametrize(
    ("case", "step", "words"),
    [
        ("m3-hostiles-block", 1, "M3: Ana has no way there past Guard"),
        ("z2-pushing-off", 1, "Z1: Ana has no way there: in zero-g it can only climb along holds, fly or push off"),
        ("g3-stepping-in", 1, "G3: Ana has no way there: a walk ends in the first cell of zero-g"),
        ("m4-m6-edges", 3, "G2: Ana has no way there: nothing in that place would hold it up"),
        ("m6-waypoints", 4, "M1: Ana has no way there: its fly speed is 0"),
        ("o1-o4-bodies", 6, "M5: Wisp has no way there without swimming"),
        ("s3-doors", 1, "M6: Ana has no way there with the 30 ft of movement that it has left"),
        ("m1-switching-speeds", 2, "M6: it takes 15 ft of movement, and Ana has 10 left"),
        ("m9-grapple", 16, "M9: Titan is Huge, and Ana can wrestle nothing above Large"),
        ("j5-high-jump", 2, "J6: it is 15 ft up, and Ana's jump reaches 13"),
        ("j2-j3-g1-large-and-sideways", 2, "J2: the gap is 20 ft, and Ogre's running jump clears 15"),
        ("j2-j3-g1-large-and-sideways", 4, "J5: something is in the way of the jump"),
        ("x4-x5-pads", 1, "X4: Ana is Medium, and the bandwidth is Small"),
        ("x4-x5-pads", 3, "X5: the nearest node would take Imp only on one of its pads"),
        ("x4-x5-pads", 7, "X5: the nearest node would take Imp only on one of its pads"),
        ("x5-multi-node", 1, "X5: that place is 15 ft from the node that could receive Ana, whose range is 10"),
        ("x5-multi-node", 3, "X5: Cy is 15 ft from the nearest working node, whose range is 10"),
        ("x5-multi-node", 6, "X5: there is no working node to receive Ana"),
    ],
)
def test_a_refusal_says_why(case, step, words):
    run = sim.run(CASES / f"{case}.toml")
    played = run.steps[step - 1]
    assert str(Teller(run.loaded.scenario).refusal(played.result.refusal, played.actor)) == words


@pytest.mark.parametrize(
    ("case", "step", "headlines"),
    [
        ("m9-grapple", 1, ["Ana tries to grapple Foe", "Foe wins the contest"]),
        ("m2-crawling-in-rubble", 1, ["Ana crawls to [1, 0, 0]"]),
        ("g2-landings", 3, ["Ana is placed at [5, 0, 4]", "Ana falls 20 ft to [6, 0, 0]"]),
    ],
)
def test_what_belongs_together_is_told_together(case, step, headlines):
    run = sim.run(CASES / f"{case}.toml")
    told = sim.tell(run.steps[step - 1].result.events, run.loaded.scenario)
    assert [line.headline for line in told][:2] == headlines
