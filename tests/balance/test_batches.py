"""What a batch counts, against the same fights told one by one."""

import csv
import doctest
import json
import re
import shlex
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.engine.events import FateChanged, Hurt, Spent

RUNS = 25


def test_the_tallies_are_those_of_the_fights(brawl):
    batch = sim.simulate(brawl, RUNS, seed=3, tactic="rush", heat=True)
    winners, rounds, downs, taken, darts, left = Counter(), Counter(), Counter(), Counter(), 0, 0
    for number in range(RUNS):
        fight = batch.fight(number)
        events = fight.play()
        winners[fight.game.winner] += 1
        rounds[fight.game.last_round] += 1
        left += fight.game.body("ana").hp
        downs.update({each.who for each in events if isinstance(each, FateChanged) and each.fate in ("down", "dead")})
        darts += sum(each.amount for each in events if isinstance(each, Spent))
        for each in events:
            if isinstance(each, Hurt):
                taken[each.who] += each.lost
    assert Counter(batch.wins) == winners and batch.rounds.counts == rounds
    assert {each.id: each.down.count for each in batch.tokens} == downs
    assert {each.id: round(each.taken * RUNS) for each in batch.tokens} == taken
    assert [(each.resource, round(each.amount * RUNS)) for each in batch.spent] == [("dart", darts)]
    assert batch.wipe_chance.count == winners["foe"]
    stage = batch.stages[0]
    assert stage.health["party"][0] == 1 and stage.health_after == pytest.approx(left / 14 / RUNS)
    assert sum(stage.heat["hurt", "party"].values()) == pytest.approx(taken["ana"] / RUNS)
    assert sim.simulate(brawl, 2).stages[0].heat == {}


def test_falls_are_a_source_of_damage(duel):
    batch = sim.simulate(duel(), 10, overrides={"map.size": [2, 1, 30], "token.orc.at": [1, 0, 29]})
    assert [(each.team, each.name, each.share) for each in batch.damage] == [("foe", "fall", 1)]
    assert batch.tokens[1].felled_by == {"fall": 1}


def test_the_json_has_the_fixed_keys(cli, duel):
    status, result, _ = cli("batch", duel(30, 30, rounds=2), "--runs", 7, "--seed", -1, "--jobs", 2, "--json")
    assert status == 0
    fixed = {key: result[key] for key in ("runs", "wins", "draws", "mean_rounds", "turns")}
    assert fixed == {"runs": 7, "wins": {"party": 0, "foe": 0}, "draws": 7, "mean_rounds": 2, "turns": 28}
    assert result["draw_chance"]["ci95"] == pytest.approx([0.6457, 1], abs=1e-4)


@pytest.mark.parametrize("file", ["brawl", "day"])
def test_each_printed_command_replays_its_fight(cli, request, tmp_path, file):
    from sim.files.recordings import read_recording

    options = ["--seed", 5, "--tactic", "Rush", "--target", "weakest", "--set", "token.rat.hp = 5"]
    _, result, _ = cli("batch", request.getfixturevalue(file), "--runs", 15, "--json", *options)
    examples = result["examples"]
    assert (examples["best"]["outcome"], examples["worst"]["outcome"]) == ("won", "lost")
    for example in examples.values():
        assert cli(*shlex.split(example["command"])[1:], "--out", tmp_path / "fight.driftgrid", "--force")[0] == 0
        recording = read_recording(tmp_path / "fight.driftgrid")
        game = recording.game_at(len(recording.entries))
        rats = game.body("rat1").hp + game.body("rat2").hp
        assert 100 * game.body("ana").hp // 14 - 10 * rats == example["margin"]


def test_a_day_wears_the_party_down(day):
    batch = sim.simulate(day, 30)
    first, second, third = batch.stages
    assert first.reached.count == 30 and second.reached.count == first.won.count
    assert third.won.count == batch.wins["party"] < first.won.count
    assert first.health_after < second.health["party"][0] < 1
    assert "hit dice" in [each.resource for each in first.spent]
    assert sum(each.amount for each in batch.spent if each.resource == "dart") <= 1
    assert "Attrition" in str(batch)


def test_a_teams_settings_can_be_overridden_through_a_day(day):
    batch = sim.simulate(day, 1, overrides=["team.foe.tactic=hold"])
    assert list(batch.tactics["foe"]) == ["hold, target best"]


def test_one_who_is_brought_back_died_but_does_not_stay_dead(duel):
    batch = sim.simulate(duel(2, 8), 30, overrides=["token.ana.kind=risen"])
    ana = batch.tokens[0]
    assert ana.death.count > ana.dead_at_end.count == batch.wins["foe"]
    assert "stays dead" in str(batch)


def test_a_tactic_of_ones_own(duel):
    def idle(game, body):
        return sim.commands.EndTurn()

    batch = sim.simulate(duel(), 10, tactic=idle)
    assert batch.wins == {"party": 0, "foe": 10} and "idle (your own)" in str(batch)
    assert batch.examples["best"].command is None
    assert sim.simulate(duel(), 10, tactic={"Orc": idle}).wins["party"] == 10
    with pytest.raises(sim.FileError, match='did you mean "orc"'):
        sim.simulate(duel(), tactic={"ork": idle})


def test_across_tactics_overrules_the_tokens_own(duel):
    apart = {"map.size": [4, 1, 1], "token.orc.at": [3, 0, 0], "rules.max_rounds": 6, "token.orc.hp": 1}
    batch = sim.simulate(duel(), 4, across=True, overrides=apart)
    wins = {(each.team, each.tactic or each.target): each.win.count for each in batch.across}
    assert len(wins) == 16 and batch.draws == 4
    assert wins["party", "hold"] == 0 < wins["party", "rush"]


def test_what_is_not_modelled_is_in_every_result(duel, tmp_path):
    loaded = sim.load(duel(), {"token.orc.unmodelled": ["Legendary Actions"]})
    results = [
        sim.simulate(loaded, 3),
        sim.compare(duel(), loaded, 3),
        sim.sweep(loaded, {"map.g": [1]}, 3),
        sim.tune(loaded, "token.ana.hp", [1], 0.5, 3),
    ]
    for result in results:
        result.report(tmp_path / "report.html")
        for told in (str(result), str(result.json()), (tmp_path / "report.html").read_text("utf-8")):
            assert "Legendary Actions" in told


def test_names_stay_text(cli, duel, tmp_path):
    names = ['token.orc.team="=1+1"', 'token.ana.name="<script>"', 'name="</title><script>"', 'about="<script>"']
    names += ['token.orc.actions.axe.name="<script>"', 'token.ana.id="@cmd"']
    files = tmp_path / "rows.csv", tmp_path / "report.html"
    options = [word for name in names for word in ("--set", name)]
    status, out, _ = cli("batch", duel(), "--runs", 20, "--csv", files[0], "--report", files[1], *options)
    assert status == 0 and "<script>" in out
    page = files[1].read_text("utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page and "http:" not in page and "https:" not in page
    rows = list(csv.DictReader(files[0].open(encoding="utf-8")))
    assert [row["fight"] for row in rows] == [str(n) for n in range(20)]
    assert {(row["outcome"], row["winner"]) for row in rows} == {("won", "party"), ("lost", "'=1+1")}
    assert all((row["hp @cmd"] == "0") == (row["outcome"] == "lost") for row in rows)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("batch --runs 0", "--runs: must be from 1"),
        ("batch --jobs 0", "--jobs: must be from 1"),
        ("batch --precision 5", "should be a percentage"),
        ("batch --precision 0%", "at least 0.01%"),
        ("batch --tactic rsuh", 'did you mean "rush"'),
        ("batch --team nobody", "choose from party, foe"),
        ("batch --set token.orc.team=party", "nothing to win"),
        ("batch --set token.ork.hp=3", 'did you mean "orc"'),
        ("batch --report duel.toml", "must end in .html"),
        ("batch --csv duel.toml", "must end in .csv"),
        ("compare", "compare it with what"),
        ("sweep token.orc.hp", "such as token.raider.count=2..8"),
        ("sweep token.orc.hp=1..x", "is not a range"),
        ("sweep token.orc.hp=1..9:0", "more than 0"),
        ("sweep token.orc.hp=1..999999999:1", "limit of 400"),
        ("sweep token.orc.hp=5,-1", "hp"),
        ("tune token.orc.hp=1..9 --win 70", "should be a percentage"),
    ],
)
def test_bad_arguments(cli, duel, words, message):
    command, *rest = words.split()
    status, out, err = cli(command, duel(), *rest)
    assert (status, out) == (2, "") and message in err


def test_the_manuals_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "balancing.md"), False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(("floor", "titles"), [(True, ["Levels 0 to 1", "Levels 2 to 3"]), (False, ["The map"])])
def test_the_report_has_a_plan_for_each_storey(write, tmp_path, floor, titles):
    deck = 'map.barrier = [{ from = [0, 0, 2], to = [3, 3, 2], side = "down" }]\n' * floor
    tokens = 'token = [{ id = "a", at = [0, 0, 0] }, { id = "b", team = "foe", at = [3, 3, 2] }]'
    scenario = write(f"map.size = [4, 4, 4]\nrules.max_rounds = 2\n{deck}{tokens}")
    sim.simulate(scenario, 1, heat=True).report(tmp_path / "report.html")
    assert re.findall("<h3>(.*), from above", (tmp_path / "report.html").read_text("utf-8")) == titles


def test_a_loss_to_a_goal_is_told(duel):
    goal = 'goal=[{ team = "foe", kind = "survive", rounds = 1 }]'
    assert "In 100% it loses to another team's goal" in str(sim.simulate(duel(99, 99), 5, overrides=[goal]))


def test_a_sweep_of_the_seed_rolls_with_each(brawl):
    points = sim.sweep(brawl, {"seed": [1, 2]}, RUNS).points
    assert [each.mean_rounds for each in points] == [sim.simulate(brawl, RUNS, seed=n).mean_rounds for n in (1, 2)]


def test_a_search_puts_its_numbers_in_order(duel):
    tried = [each.values[0] for each in sim.tune(duel(), "token.orc.hp", [9, 1, 20, 5], 0.5, 20).points]
    assert tried == [1, 5, 9, 20]


def test_an_old_csv_stays_until_the_new_one_is_whole(duel, tmp_path):
    def fails_late(game, body):
        if game.fight == 3:
            raise ValueError("a slip")
        return sim.commands.EndTurn()

    rows = tmp_path / "out" / "rows.csv"
    sim.simulate(duel(), 5, csv=rows)
    old = rows.read_text()
    with pytest.raises(ValueError, match="a slip"):
        sim.simulate(duel(), 5, csv=rows, tactic=fails_late, jobs=1)
    assert [each.read_text() for each in rows.parent.iterdir()] == [old]
    sim.simulate(duel(), 7, csv=rows)
    assert (len(old.splitlines()), len(rows.read_text().splitlines())) == (6, 8)


def test_a_quoted_id_may_hold_an_equals_sign(cli, duel, write):
    file = write(duel().read_text().replace('"orc"', '"a=b"'))
    words = ["sweep", file, 'token."a=b".ac=5,6', "--set", 'token."a=b".hp=1000', "--runs", "20"]
    status, out, _ = cli(*words)
    assert status == 0 and "is 0.0% at every value tried" in out


def test_a_report_names_no_folder(duel, tmp_path):
    batch = sim.simulate(duel(), 5, heat=True)
    batch.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "driftgrid replay duel.toml" in page and "driftgrid sweep duel.toml" in page
    assert tmp_path.name not in page


def test_a_printed_command_suits_any_shell(brawl, monkeypatch):
    """The Windows command prompt takes single quotes for part of a word."""
    monkeypatch.chdir(brawl.parent)
    brawl.rename("große Höhle.toml")
    command = sim.simulate("große Höhle.toml", 1, overrides=["token.ana.at=[1, 1, 0]"]).examples["best"].command
    assert command == 'driftgrid replay "große Höhle.toml" --fight 0 --seed 0 --set "token.ana.at=[1, 1, 0]"'
    command = sim.simulate("große Höhle.toml", 1, overrides=["name=$HOME `x` !"]).examples["best"].command
    assert command.endswith("--set 'name=$HOME `x` !'")


@pytest.mark.parametrize("foe", ["creature", "object"])
@pytest.mark.parametrize("days", [False, True])
def test_a_team_of_objects_alone_is_told(write, tmp_path, foe, days):
    tokens = "{ id = 'a', kind = 'object', at = [0, 0, 0] }, "
    tokens += f"{{ id = 'b', kind = '{foe}', at = [2, 0, 0], team = 'x' }}"
    file = write(f"map.size = [3, 1, 1]\ngoal = [{{ kind = 'survive', rounds = 2 }}]\ntoken = [{tokens}]")
    batch = sim.simulate(write("stage = [{ scenario = 'fight.toml' }]", "day.toml") if days else file, 2, heat=True)
    batch.report(tmp_path / "report.html")
    for told in (str(batch), (tmp_path / "report.html").read_text("utf-8")):
        assert "The chance of a win for the party is 0.0%" in told


def test_a_swept_seed_is_the_one_played(duel):
    swept = sim.sweep(duel(), {"seed": "0..1"}, 200, seed=7)
    assert [each.win for each in swept.points] == [sim.simulate(duel(), 200, seed=seed).win for seed in (0, 1)]


def test_values_may_come_from_numpy_or_a_generator(duel):
    swept = sim.sweep(duel(), {"token.orc.hp": np.arange(3, 5)}, 5, overrides={"map.size": np.array([3, 1, 1])})
    assert json.dumps([each["values"] for each in swept.json()["points"]]) == "[[3], [4]]"
    assert swept.setup.changes == ("map.size=[3, 1, 1]",)
    assert "with token.orc.hp=9" in str(sim.compare(duel(), None, 5, change=(each for each in ["token.orc.hp=9"])))


def test_a_pool_is_no_larger_than_windows_allows(monkeypatch):
    from sim.balance.fights.executors import Pool

    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr("sim.balance.fights.executors.ProcessPoolExecutor", lambda jobs, *_: jobs)
        pool = Pool(64, spawned=True)
    assert pool.executor == pool.width() == 61
