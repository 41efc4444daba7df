import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sim.cli import run


def test_bad_arguments_exit_with_2(capsys):
    assert run(["imprt"]) == 2
    assert "import" in capsys.readouterr().err
    assert run(["batch", "breach", "--runs", "\x1b[31m[/x]"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "\\x1b[31m[/x]" in line


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([sys.executable, "-m", "sim", "check", "nave"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


def test_the_version_says_how_the_engine_runs(capsys):
    assert run(["--version"]) == 0
    assert re.fullmatch(r"driftgrid \S+ \(engine: (compiled|interpreted)\)\n", capsys.readouterr().out)


def test_help_imports_nothing_heavy():
    code = "import sys, sim.cli; sim.cli.run(['--help']); sys.exit(len({'numpy', 'pydantic'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "a.json").write_text('{"rects": [{"x": 0, "y": 0, "w": 1, "h": 1}]}')
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "sim", "import", tmp_path / "a.json", "--out", tmp_path / "a.toml"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_is_quiet(monkeypatch, tmp_path, capsys):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("sim.files.importers.maps.import_map", interrupt)
    assert run(["import", "a.vox", "--out", str(tmp_path / "a.toml")]) == 130
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("words", "needed"), [(["batch"], "FILE"), (["tune", "breach", "map.g=0..1"], "--win")])
def test_a_missing_argument_is_named(words, needed, capsys):
    assert run(words) == 2
    assert capsys.readouterr().err == f"driftgrid: {words[0]} needs {needed}: see driftgrid {words[0]} --help\n"


def test_an_import_is_named_after_its_source_and_replaces_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("old.crypt.json").write_text('{"rects": [{"x": 0, "y": 0, "w": 1, "h": 1}]}')
    assert [run(["import", "old.crypt.json"]) for _ in range(2)] == [0, 2]
    assert "old.crypt.toml: already exists" in capsys.readouterr().err


def test_a_story_says_where_it_went(tmp_path, capsys):
    assert run(["replay", "breach", "--out", str(tmp_path / "a.md")]) == 0
    assert capsys.readouterr().err == f"Wrote {tmp_path / 'a.md'}\n"


TWINS = 'token = [{ id = "twin", creature = "raider", count = 2, hp = 77, unmodelled = ["Hide, at will", "Luck"] }]\n'


def test_check_lists_each_gap_once_on_a_line_of_its_own(tmp_path, capsys):
    (tmp_path / "a.toml").write_text(TWINS)
    assert run(["check", str(tmp_path / "a.toml")]) == 0
    assert capsys.readouterr().out.endswith("for twin1 and twin2:\n    - Hide, at will\n    - Luck\n")


@pytest.mark.parametrize("more", ["", "map.size = [4, 4, 2]\nteam.party = { from = [0, 0, 0], to = [3, 3, 0] }"])
def test_bestiary_shows_the_tokens_of_a_party_or_scenario(more, tmp_path, capsys):
    file = tmp_path / "a.toml"
    file.write_text(TWINS + more)
    assert run(["bestiary", str(file)]) == run(["bestiary", str(file), "Twin 2"]) == 0
    assert re.search(r"2 creatures.*Twin 2\n.*Health +77", capsys.readouterr().out, re.DOTALL)
    assert run(["bestiary", str(file), "twim1"]) == run(["bestiary", str(file), "--toml"]) == 2
    assert 'did you mean "twin1"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("keys", "advice"),
    [("strength = 9", 'did you mean "str"?'), ('actions = [{ name = "a", range = "20/60" }]', "[20, 60]")],
)
def test_a_stat_blocks_own_words_get_advice(keys, advice, tmp_path, capsys):
    (tmp_path / "a.toml").write_text(f'token = [{{ id = "a", {keys} }}]')
    assert run(["check", str(tmp_path / "a.toml")]) == 2
    assert advice in capsys.readouterr().err


def test_a_stat_block_says_how_much_is_spent_and_sums_up_exhaustion(tmp_path, capsys):
    levels = [f"exhaustion {level}" for level in range(1, 6)]
    heal = '{ name = "mend", heal = 5, pool = "hands", spends = 5 }'
    file = tmp_path / "a.toml"
    file.write_text(f'token = [{{ id = "a", immune = {levels}, pools.hands = 15, actions = [{heal}] }}]')
    assert run(["bestiary", str(file), "a"]) == 0
    assert re.search(r"Immune +exhaustion\n.*spends 5 of hands", capsys.readouterr().out, re.DOTALL)
