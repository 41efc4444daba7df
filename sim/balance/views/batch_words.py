"""A batch as a verdict and tables."""

from sim.balance.examples import Example
from sim.balance.results import Batch, Token
from sim.balance.views.phrases import (
    Cell,
    Table,
    Verdict,
    cautions,
    chance_in_full,
    percent,
    rate,
    tactics_table,
    unmodelled_table,
)
from sim.engine.terms import NEUTRAL_TEAM
from sim.story.phrases import count

# The least share of the decided fights that the followed team wins, for each judgement.
_JUDGEMENTS = [
    (0.95, "A walkover for {}"),
    (0.8, "Strongly favours {}"),
    (0.6, "Favours {}"),
    (0.4, "An even fight"),
    (0.2, "Leans against {}"),
    (0.05, "Stacked against {}"),
    (0.0, "Hopeless for {}"),
]
_VAGUE = 0.15  # a margin too wide for a judgement
_WORTH_A_WORD = 0.02  # a share of the fights


def side(team: str) -> str:
    return "the party" if team.casefold() == "party" else team


def unit(batch: Batch) -> str:
    return "day" if batch.is_day else "fight"


def subtitle(batch: Batch) -> str:
    return f"{count(batch.runs, unit(batch))}, seed {batch.seed}"


def judgement(batch: Batch) -> str:
    if batch.win.margin > _VAGUE:
        return f"Too few {unit(batch)}s to judge"
    if 2 * batch.draws > batch.runs:
        return "A stalemate"
    share = batch.win.count / (batch.runs - batch.draws)
    return next(words for least, words in _JUDGEMENTS if share >= least).format(side(batch.team))


def verdict(batch: Batch) -> Verdict:
    warnings = cautions(batch.unmodelled, batch.interrupted)
    if not batch.runs:
        return Verdict(f"No {unit(batch)} was finished", [], warnings)
    rounds, team = batch.rounds, side(batch.team)
    sentences = [
        f"The chance of a win for {team} is {chance_in_full(batch.win)}, and of a wipe {rate(batch.wipe_chance)}.",
        f"A {unit(batch)} lasts {batch.mean_rounds:.1f} rounds on average"
        + (f"; nine in ten last from {rounds.p5} to {rounds.p95}." if rounds.p5 < rounds.p95 else "."),
        _most_at_risk(batch),
    ]
    outplayed = (batch.runs - batch.win.count - batch.draws - batch.wipe_chance.count) / batch.runs
    if outplayed > _WORTH_A_WORD and any(stage.scenario.goals for stage in batch.setup.stages):
        sentences.insert(1, f"In {percent(outplayed, 0)} it loses to another team's goal, with someone still standing.")
    if batch.is_day and batch.win.count < batch.runs:
        number, stage = max(enumerate(batch.stages, 1), key=lambda pair: pair[1].won.of - pair[1].won.count)
        sentences.append(f"The stage that ends most days is number {number}, {stage.name}.")
    if batch.across:
        low, high = (percent(pick(each.win.value for each in batch.across), 0) for pick in (min, max))
        sentences.append(f"Other tactics and targets move the chance of a win from {low} to {high}.")
    if batch.draw_chance.value > _WORTH_A_WORD:
        warnings.append(f"{rate(batch.draw_chance)} are draws: the sides may be unable to reach or hurt each other.")
    for number, stage in enumerate(batch.stages, 1):
        if stage.refused_rests:
            warnings.append(f"The rules refused a rest after stage {number}, {count(stage.refused_rests, 'time')}.")
    return Verdict(judgement(batch), sentences, warnings)


def _most_at_risk(batch: Batch) -> str:
    own = [each for each in batch.tokens if each.team == batch.team and each.down.count]
    if not own:
        return f"Nobody of {side(batch.team)} ever went down."
    token = max(own, key=lambda each: (each.down.count, each.death.count))
    cause, down = next(iter(token.felled_by)), percent(token.down.value, 0)
    dead = percent(token.dead_at_end.value, 0)
    return f"{token.name} is most at risk: down in {down}, most often to {cause}, and dead at the end in {dead}."


def outcomes(batch: Batch) -> Table:
    chances = [(f"win for {team}", each) for team, each in batch.win_chance.items()]
    chances += [("draw", batch.draw_chance), (f"wipe of {batch.team}", batch.wipe_chance)]
    rows: list[list[Cell]] = [[label, f"{each.count:,}", each] for label, each in chances]
    return Table("Outcomes", ["", f"{unit(batch)}s", "chance"], rows, bar=2)


def killer(token: Token) -> str:
    return next((f"{cause} ({percent(share, 0)})" for cause, share in token.felled_by.items()), "")


def tokens(title: str, listed: list[Token]) -> Table:
    """A column that would only repeat "dies" is left out."""
    listed = [each for each in listed if each.taken or each.dealt or each.down.count or each.team != NEUTRAL_TEAM]
    columns: dict[str, list[Cell]] = {
        "token": [each.name for each in listed],
        "team": [each.team for each in listed],
        "felled most by": [killer(each) for each in listed],
        "goes down": [each.down for each in listed],
        "dies": [each.death for each in listed],
        "stays dead": [each.dead_at_end for each in listed],
        "deals": [f"{each.dealt:.1f}" for each in listed],
        "takes": [f"{each.taken:.1f}" for each in listed],
    }
    if columns["stays dead"] == columns["dies"]:
        del columns["stays dead"]
    if columns["goes down"] == columns["dies"]:
        columns = {"goes down and dies" if name == "goes down" else name: each for name, each in columns.items()}
        del columns["dies"]
    return Table(title, list(columns), list(zip(*columns.values(), strict=True)), labels=3)


def damage(batch: Batch) -> list[Table]:
    return [
        Table(
            f"Damage to {side(team)}",
            ["source", f"a {unit(batch)}", "share", "tokens felled"],
            [
                [each.name, f"{each.damage:.1f}", percent(each.share), f"{each.felled:.2f}"]
                for each in batch.damage
                if each.team == team
            ],
        )
        for team in damaged_teams(batch)
    ]


def damaged_teams(batch: Batch) -> list[str]:
    """Less those whose every figure would be shown as 0.0."""
    return list(dict.fromkeys(each.team for each in batch.damage if each.damage >= 0.05 or each.felled >= 0.005))


def spending(batch: Batch) -> Table:
    rows = [[each.token, each.resource, f"{each.amount:.2f}"] for each in batch.spent]
    return Table("Resources spent", ["token", "resource", f"a {unit(batch)}"], rows, labels=2)


def attrition(batch: Batch) -> Table:
    rows: list[list[Cell]] = [
        [
            f"{number}. {stage.name}",
            percent(stage.reached.value),
            stage.won,
            f"{percent(stage.health_before(batch.team), 0)} to {percent(stage.health_after, 0)}",
            f"{stage.lost:.2f}",
            f"{sum(each.amount for each in stage.spent if each.team == batch.team):.1f}",
            f"{stage.rounds.mean.value:.1f}",
        ]
        if stage.reached.count
        else [f"{number}. {stage.name}", "never", "", "", "", "", ""]
        for number, stage in enumerate(batch.stages, 1)
        if batch.is_day
    ]
    note = "Over the days that reach the stage. Health is before any rest; the dead are those so far."
    return Table("Attrition", ["stage", "reached", "won", "health", "dead", "uses spent", "rounds"], rows, note=note)


def health(batch: Batch) -> Table:
    """Up to the round by which nearly all fights are over."""
    stage = batch.stages[0]
    last = min(stage.rounds.p95, stage.last_charted)
    rounds = sorted({*range(0, last, 1 + last // 10), last})
    rows = [[team, *(percent(shares[n], 0) for n in rounds)] for team, shares in stage.health.items()]
    return Table("Health after each round", ["", "start", *map(str, rounds[1:])], [] if batch.is_day else rows)


def across(batch: Batch) -> Table:
    rows: list[list[Cell]] = [
        [each.team, f"tactic {each.tactic}" if each.tactic else f"target {each.target}", each.win]
        for each in batch.across
    ]
    return Table("Across tactics and targets", ["if all of", "take", f"win for {batch.team}"], rows, labels=2, bar=2)


def example(batch: Batch, fight: Example) -> str:
    where = f" at stage {fight.stage}" if batch.is_day and fight.outcome != "won" else ""
    return f"{fight.outcome}{where} in {count(fight.rounds, 'round')}, health lead {fight.margin:+} points"


def replay(name: str, fight: Example) -> str:
    return fight.command or f'batch.fight("{name}")'


def small_print(batch: Batch) -> list[Table]:
    return [tactics_table(batch.tactics), unmodelled_table(batch.unmodelled)]
