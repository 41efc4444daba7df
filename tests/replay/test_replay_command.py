import json
import shlex
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

import sim
from sim.balance.command_lines import replay_command
from sim.balance.fights.setup import set_up
from sim.cli import run
from sim.files.recordings import read_recording
from sim.ui import theme
from sim.ui.replay import encoders
from tests.replay.games import SAVED, STOWAWAY, rewritten

BRAWL = """map.size = [7, 5, 1]
creature = [{ name = "thug", hp = 14, actions = [{ name = "club", to_hit = 4, damage = "1d6+1" }] }]
token = [
  { id = "ana", creature = "thug", hp = 60, at = [0, 0, 0] },
  { id = "foe", creature = "thug", hp = 6, team = "gang", count = 2, from = [4, 0, 0], to = [6, 4, 0] },
]"""


@pytest.fixture
def saved():
    assert run(["replay", str(STOWAWAY), "--out", "game.driftgrid"]) == 0
    return "game.driftgrid"


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_a_film_moves(suffix):
    assert run(["replay", str(SAVED), "--out", f"x.{suffix}", "--size", "320x200", "--first", "3", "--last", "5"]) == 0
    with Image.open(f"x.{suffix}") as film:
        first = film.convert("RGB").tobytes()
        film.seek(film.n_frames - 1)
        assert (film.size, film.format) == ((320, 200), suffix.upper())
        assert film.n_frames > 10 and film.convert("RGB").tobytes() != first


def test_the_story_has_captions_dice_and_refusals_and_needs_no_pygame():
    program = f"import sys, sim.cli; sim.cli.run(['replay', {str(STOWAWAY)!r}, '--out', 'x.md', '--verify'])\n"
    subprocess.run([sys.executable, "-c", program + "assert 'pygame' not in sys.modules"], check=True)
    story = Path("x.md").read_text("utf-8")
    for part in ("# The stowaway", "> Zoë fires across the gap.", "18 +5 = 23", "Refused: ", "## Round 2"):
        assert part in story


def test_verify_names_the_first_step_that_a_changed_rule_changes(saved, capsys):
    assert run(["replay", saved, "--verify"]) == 0
    assert "8 steps" in capsys.readouterr().out
    rewritten(saved, "old.driftgrid", 2, lambda line: line["scenario"].update(rules={"collision_dc": 14}))
    assert run(["replay", "old.driftgrid", "--verify"]) == 1
    assert "step 4 (zoe end_turn) differs: Checked.dc was 12, and is now 16" in capsys.readouterr().err
    assert read_recording("old.driftgrid").state_at(8) == read_recording(saved).state_at(8)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda line: line["step"].update(dice=[18]), "needs a d6"),
        (lambda line: line["step"].update(dice=[18, 6, 1]), "fewer dice"),
        (lambda line: line["step"].update(do="sing"), "unknown command"),
        (lambda line: line["changes"]["tokens"]["rat"].update(shield=2), "state.tokens.rat.shield was 2, and is now 0"),
    ],
)
def test_verify_says_what_differs(saved, change, words):
    difference = sim.verify(read_recording(rewritten(saved, saved, 4, change)))
    assert difference.step == 1 and words in difference.message


def test_an_export_is_a_test_that_can_fail(saved):
    assert run(["replay", saved, "--out", "x.toml"]) == 0
    assert run(["run", "x.toml"]) == 0
    assert [step.caption for step in sim.load("x.toml").script][:2] == [
        each.caption for each in sim.load(STOWAWAY).script
    ][:2]
    Path("x.toml").write_text(Path("x.toml").read_text("utf-8").replace("1d6+3", "1d6-3"), "utf-8")
    assert run(["run", "x.toml"]) == 1


@pytest.mark.parametrize("fight", [0, 7])
def test_a_numbered_fight_is_the_batchs_own(fight):
    Path("brawl.toml").write_text(BRAWL)
    setup = set_up("brawl.toml", seed=5, tactic="rush", target="weakest", overrides=["token.foe.count=3"])
    course, players = setup._seat()
    played = course.begin(0, 5, fight)
    players[0].play_out()
    command = shlex.split(replay_command(setup, fight, 1))[1:]
    assert run([*command, "--out", "x.driftgrid", "--verify"]) == run([*command, "--out", "x.toml"]) == 0
    for game in (sim.Session.open("x.driftgrid").game, sim.run("x.toml").game):
        assert (game.winner, game.last_round) == (played.winner, played.last_round)
        assert [(body.id, body.hp, body.at) for body in game.bodies] == [(b.id, b.hp, b.at) for b in played.bodies]


def test_a_later_stage_of_a_day_starts_with_the_wounds_of_the_first():
    Path("brawl.toml").write_text(BRAWL)
    Path("day.toml").write_text('stage = [{ scenario = "brawl.toml" }, { scenario = "brawl.toml" }]')
    first, second = (sim.record("day.toml", fight=2, stage=stage) for stage in (1, 2))
    assert second.game_at(0).body("ana").hp == first.game_at(len(first.entries)).body("ana").hp < 60
    assert sim.verify(second) is None
    assert sim.export(second, "x.toml") == []


def test_a_scenario_without_a_script_shows_its_first_fight():
    Path("brawl.toml").write_text(BRAWL)
    assert sim.record("brawl.toml").entries == sim.record("brawl.toml", fight=0).entries != []


def test_a_failing_script_is_written_as_far_as_it_goes(capsys):
    Path("brawl.toml").write_text(BRAWL + '\nscript = [{ do = "dodge" }, { do = "check", expect.ana.hp = 1 }]')
    assert run(["replay", "brawl.toml", "--out", "x.md"]) == 1
    assert "brawl.toml:7: step 2: ana.hp" in capsys.readouterr().err and "odge" in Path("x.md").read_text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--out", "x.avi"], ".gif"),
        (["--out", "game.driftgrid"], "would be lost"),
        (["--out", "x.md", "--fight", "1"], "its own dice"),
        (["--out", "x.md", "--first", "99"], "--first"),
        (["--out", "x.toml", "--first", "2"], "--first"),
        (["--out", "x.gif", "--speed", "0"], "--speed"),
    ],
)
def test_bad_options_are_explained_and_nothing_is_written(options, words, capsys):
    shutil.copy(SAVED, "game.driftgrid")
    assert run(["replay", "game.driftgrid", *options]) == 2
    assert words in capsys.readouterr().err
    assert [path.read_bytes() for path in Path().iterdir()] == [SAVED.read_bytes()]


def test_a_scenario_is_replaced_only_by_force(saved, capsys):
    Path("mine.toml").write_text("# a day's work")
    assert run(["replay", str(saved), "--out", "mine.toml"]) == 2
    assert "--force" in capsys.readouterr().err and Path("mine.toml").read_text() == "# a day's work"
    assert run(["replay", str(saved), "--out", "mine.toml", "--force"]) == 0 and sim.run("mine.toml").ok


def test_a_gif_holds_its_frames_exactly():
    frames = [Image.new("RGB", (9, 7), theme.PANEL) for _ in range(4)]
    frames[1].paste(theme.DANGER, (2, 1, 5, 6))
    frames[1].paste(theme.PANEL, (3, 2, 4, 4))
    with Image.open(BytesIO(encoders.gif(iter(frames), [70, 140, 70, 2500]))) as film:
        shown = [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]
    assert shown == list(zip([frame.tobytes() for frame in frames], [70, 140, 70, 2500], strict=True))


def test_each_line_of_the_file_is_json(saved):
    lines = [json.loads(text) for text in Path(saved).read_text("utf-8").splitlines()]
    assert lines[0] == {"driftgrid": "recording", "format": 1, "name": "The stowaway"}
    assert lines[3]["step"] == {"do": "attack", "action": "pistol", "target": "rat", "dice": [18, 6]}
    assert lines[3]["changes"]["tokens"]["rat"]["hp"] == 0


def test_render_draws_the_tokens_of_a_scenario_and_of_a_recording():
    pictures = set()
    for file in (STOWAWAY.with_name("hold.toml"), STOWAWAY, SAVED):
        assert run(["render", str(file), "--out", "x.png", "--size", "320x200"]) == 0
        pictures.add(Path("x.png").read_bytes())
    assert len(pictures) == 3
