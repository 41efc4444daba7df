"""Comparisons, sweeps and tunings as verdicts and tables."""

from itertools import pairwise

from sim.balance.axes import shown
from sim.balance.comparison import Comparison
from sim.balance.results import Batch, unite
from sim.balance.stats import Estimate
from sim.balance.sweeps import Point, Survey
from sim.balance.tuning import Tuning
from sim.balance.views.batch_words import side, unit
from sim.balance.views.phrases import (
    Cell,
    Table,
    Verdict,
    cautions,
    chance_in_full,
    change,
    percent,
    rate,
    tactics_table,
    unmodelled_table,
)
from sim.story.phrases import count


def title(batch: Batch) -> str:
    """Its name, and whatever was overridden."""
    changes = batch.setup.changes
    return batch.name + (f" with {', '.join(changes)}" if changes else "")


def comparison_subtitle(result: Comparison) -> str:
    return f"{count(result.runs, unit(result.a))} of each on the same luck, seed {result.a.seed}"


def _unmodelled(result: Comparison) -> dict[str, list[str]]:
    either = dict(result.a.unmodelled)
    unite(either, result.b.unmodelled)
    return either


def comparison_verdict(result: Comparison) -> Verdict:
    team, (points, between) = side(result.a.team), change(result.win, 100, 1)
    headline = f"B is {'easier' if result.win.value > 0 else 'harder'} for {team}"
    sentences = [
        f"A is {title(result.a)}. B is {title(result.b)}.",
        f"The chance of a win goes from {rate(result.a.win)} to {rate(result.b.win)}: "
        f"{points} points (95% interval {between}).",
        f"Only A was won in {result.only_a_won:,} of the pairs, and only B in {result.only_b_won:,}.",
    ]
    if result.saving and result.saving >= 1.05:
        sentences.append(f"Two separate batches would need {result.saving:.1f} times the runs to be as sure.")
    warnings = cautions(_unmodelled(result), result.interrupted)
    return Verdict("No clear difference" if result.win.covers(0) else headline, sentences, warnings)


def _in_points(difference: Estimate) -> tuple[str, str]:
    points, between = change(difference, 100, 1)
    return f"{points} points", between


def comparison_tables(result: Comparison) -> list[Table]:
    a, b = result.a, result.b
    rows: list[list[Cell]] = [
        [f"win for {a.team}", a.win, b.win, *_in_points(result.win)],
        [f"wipe of {a.team}", a.wipe_chance, b.wipe_chance, *_in_points(result.wipe)],
        [f"deaths in {a.team}", f"{a.deaths:.2f}", f"{b.deaths:.2f}", *change(result.deaths)],
        ["rounds", f"{a.mean_rounds:.2f}", f"{b.mean_rounds:.2f}", *change(result.rounds)],
    ]
    others = {each.id: each for each in b.tokens}
    downs: list[list[Cell]] = [
        [each.name, each.down, others[each.id].down] for each in a.tokens if each.team == a.team and each.id in others
    ]
    both = {f"{team} in {label}": each.tactics[team] for label, each in (("A", a), ("B", b)) for team in each.tactics}
    alike = all(a.tactics.get(team, {}).keys() == b.tactics.get(team, {}).keys() for team in a.tactics | b.tactics)
    return [
        Table("Differences", ["", "A", "B", "B less A", "95% interval"], rows),
        Table("Who goes down", ["token", "A", "B"], downs),
        tactics_table(a.tactics if alike else both),
        unmodelled_table(_unmodelled(result)),
    ]


def survey_subtitle(survey: Survey) -> str:
    runs = sum(each.win.of for each in survey.points)
    return f"{count(runs, 'run')} at {count(len(survey.points), 'point')}, seed {survey.seed}"


def _at(survey: Survey, point: Point) -> str:
    return ", ".join(f"{path}={shown(value)}" for path, value in zip(survey.fields, point.values, strict=True))


def survey_verdict(survey: Survey) -> Verdict:
    warnings = cautions(survey.unmodelled, survey.interrupted)
    if not survey.points:
        return Verdict("No point was finished", [], warnings)
    low, high = (pick(survey.points, key=lambda each: each.win.value) for pick in (min, max))
    ends = f"runs from {rate(low.win)} at {_at(survey, low)} to {rate(high.win)} at {_at(survey, high)}"
    flat = f"is {rate(low.win)} at every value tried"
    span = f"The chance of a win for {side(survey.team)} {flat if low is high else ends}."
    if isinstance(survey, Tuning):
        return _tuning_verdict(survey, span, warnings)
    if low.win.ci95[1] >= high.win.ci95[0]:
        return Verdict("No clear effect", [span], warnings)
    even = min(survey.points, key=lambda each: abs(each.win.value - 0.5))
    sentences = [span, f"It is nearest to even at {_at(survey, even)}: {chance_in_full(even.win)}."]
    return Verdict(f"From {percent(low.win.value, 0)} to {percent(high.win.value, 0)}", sentences, warnings)


def _tuning_verdict(tuning: Tuning, span: str, warnings: list[str]) -> Verdict:
    wanted = f"{100 * tuning.wanted:g}% ± {100 * tuning.tolerance:g}"
    if tuning.confirmed is None:
        return Verdict("Stopped before an answer", [span], warnings)
    setting = f"{tuning.fields[0]}={shown(tuning.nearest)}"
    check = (
        f"on {count(tuning.confirmed.of, 'fresh run')} (seed {tuning.fresh_seed}), the chance of a win for "
        f"{side(tuning.team)} is {chance_in_full(tuning.confirmed)}."
    )
    if tuning.confirmed.margin > tuning.tolerance:
        warnings.append("The interval is wider than the tolerance: more runs could change this answer.")
    if tuning.found:
        return Verdict(f"Set {setting}", [f"Confirmed: {check}", f"The aim was {wanted}."], warnings)
    for before, after in pairwise(tuning.points):
        if (before.win.value - tuning.wanted) * (after.win.value - tuning.wanted) < 0:
            span = (
                f"The chance jumps from {rate(before.win)} at {shown(before.values[0])} to {rate(after.win)} at "
                f"{shown(after.values[0])}: take the nearest, and tune a finer field such as health."
            )
    return Verdict(f"No value gives {wanted}", [span, f"The nearest is {setting}: {check}"], warnings)


def points_table(survey: Survey) -> Table:
    rows: list[list[Cell]] = [
        [
            *map(shown, each.values),
            each.win,
            percent(each.draw.value),
            percent(each.wipe.value),
            f"{each.deaths:.2f}",
            f"{each.mean_rounds:.1f}",
        ]
        for each in survey.points
    ]
    headers = [*survey.fields, f"win for {survey.team}", "draw", "wipe", "deaths", "rounds"]
    title = "Values tried" if isinstance(survey, Tuning) else "Each point"
    return Table(title, headers, rows, labels=len(survey.fields), bar=len(survey.fields))


def grid(survey: Survey) -> tuple[list[str], dict[str, dict[str, Point]]]:
    """A sweep of two fields: the second's values, and the points by the first's and the second's."""
    rows: dict[str, dict[str, Point]] = {}
    for point in survey.points:
        rows.setdefault(shown(point.values[0]), {})[shown(point.values[1])] = point
    return list(next(iter(rows.values()), {})), rows
