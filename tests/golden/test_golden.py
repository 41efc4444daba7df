"""A seed gives the same fight on every machine, compiled or not. After a change of rule or tactic: `make golden`."""

import os
import subprocess
import sys

import pytest

from sim.engine import game
from sim.files.scenarios.shipped import shipped
from tests.golden.fights import kept, told


@pytest.mark.parametrize("name", shipped())
def test_a_fight_is_told_as_it_was(name):
    assert told(name) == kept(name).read_text("utf-8")


def test_the_switch_decides_which_engine_is_tested():
    assert game.__file__.endswith(".py") or "DRIFTGRID_INTERPRETED" not in os.environ


@pytest.mark.skipif(game.__file__.endswith(".py"), reason="the engine is not compiled")
def test_the_interpreter_agrees():
    command = [sys.executable, "-m", "pytest", "-q", __file__]
    ran = subprocess.run(command, env=os.environ | {"DRIFTGRID_INTERPRETED": "1"}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
