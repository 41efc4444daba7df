"""What the tab can ask of a scenario, and the words with which a user asks it."""

from collections.abc import Callable
from dataclasses import dataclass

from sim.balance import api
from sim.balance.axes import split_field
from sim.balance.results import Finding
from sim.balance.views.phrases import parse_share
from sim.files.scenarios.load import Loaded

Answers = dict[str, str]


@dataclass(frozen=True)
class Enquiry:
    """`entries` has the form's labels and first values, from a field that is worth varying. With none, it just runs."""

    about: str
    ask: Callable[[Loaded, Answers, int, api.Options], Finding]
    entries: Callable[[str], Answers] = lambda _: {}
    hint: str = ""


def _batch(loaded: Loaded, _: Answers, runs: int, options: api.Options) -> Finding:
    return api.simulate(loaded, runs, heat=True, **options)


def _tactics(loaded: Loaded, _: Answers, runs: int, options: api.Options) -> Finding:
    return api.simulate(loaded, runs, heat=True, across=True, **options)


def _what_if(loaded: Loaded, answers: Answers, runs: int, options: api.Options) -> Finding:
    return api.compare(loaded, None, runs, change=[each for each in answers.values() if each], **options)


def _sweep(loaded: Loaded, answers: Answers, runs: int, options: api.Options) -> Finding:
    return api.sweep(loaded, dict(split_field(each) for each in answers.values() if each), runs, **options)


def _tune(loaded: Loaded, answers: Answers, runs: int, options: api.Options) -> Finding:
    win = parse_share("Win rate", answers["Win rate"])
    return api.tune(loaded, *split_field(answers["Field"]), win, runs, **options)


def _one_change(field: str) -> Answers:
    path, values = split_field(field)
    return {"Change": f"{path}={values.partition(':')[0].rpartition('..')[2].partition(',')[0]}", "And": ""}


_RANGES = "A field and its values: token.raider.count=2..8, token.ogre.hp=40..80:10 or map.g=0,0.5,1."

ENQUIRIES = {
    "Batch": Enquiry("Is this fight fair, who falls, and where?", _batch),
    "Tactics": Enquiry("How much do the tactics and the choice of target matter?", _tactics),
    "What if": Enquiry(
        "What difference does a change make? Both versions have the same luck.",
        _what_if,
        _one_change,
        "A field and its new value: token.raider.count=5, token.ogre.hp=40 or map.g=0.5.",
    ),
    "Sweep": Enquiry(
        "How does the win rate move with a field or two?", _sweep, lambda field: {"Field": field, "And": ""}, _RANGES
    ),
    "Tune": Enquiry(
        "Which value of a field gives the win rate that you want?",
        _tune,
        lambda field: {"Field": field.partition(":")[0], "Win rate": "70%"},
        _RANGES,
    ),
}
