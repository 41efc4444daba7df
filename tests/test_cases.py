"""Every file in cases/ is a scenario whose script must hold."""

from pathlib import Path

import pytest

from sim.cli import run

CASES = sorted((Path(__file__).parent / "cases").glob("*.toml"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_the_script_holds(case, capsys):
    status = run(["run", str(case)])
    told = capsys.readouterr()
    assert status == 0, told.out + told.err
    assert "Passed" in told.out
