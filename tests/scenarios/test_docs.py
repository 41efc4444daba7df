"""The manual's examples work, and it names every key."""

import doctest
import re
from pathlib import Path

import pytest

import sim
from sim.cli import run
from sim.engine.marks import MARKS
from sim.files.scenarios import action_spec, spec, step_spec, token_spec
from sim.files.schema import Model

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / f"{page}.md").read_text("utf-8") for page in ("scenarios", "creatures", "scripts"))


@pytest.fixture
def examples(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [write(text, name).name for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL)]


def test_the_example_files_are_valid(examples):
    assert len(examples) == MANUAL.count("```toml")
    assert {run(["check", name]) for name in examples} == {0}
    assert run(["run", "pit.toml", "day.toml"]) == 0


def test_the_example_overrides_apply(examples):
    overrides = re.search(r"```overrides\n(.*?)```", MANUAL, re.DOTALL)[1].split()
    assert sim.load("ambush.toml", overrides).scenario.goals[0].by == 6


def test_the_python_examples(examples):
    outcome = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_every_key_is_in_the_manual():
    tables = [each for module in (action_spec, spec, step_spec, token_spec) for each in vars(module).values()]
    tables = [each for each in tables if isinstance(each, type) and issubclass(each, Model)]
    keys = {field.alias or name for table in tables for name, field in table.model_fields.items()}
    keys |= {*MARKS, *step_spec.TURN_STEPS, *step_spec.ARCHITECT_STEPS}
    assert keys - set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", MANUAL.replace("```", "`"))))) == set()
