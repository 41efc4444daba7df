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
