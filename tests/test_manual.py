"""The manual, the cases and the engine know the same rules."""

import re
from pathlib import Path
from textwrap import dedent

from sim.story.manual import rule_ids, rule_text, rule_title

ROOT = Path(__file__).parent.parent


def test_every_rule_has_a_case():
    """A case's file name begins with the ids of the rules that it tries."""
    names = [case.stem.upper() for case in (ROOT / "tests" / "cases").glob("*.toml")]
    assert {found for name in names for found in re.findall(r"\b[A-Z]\d\b", name)} == set(rule_ids())


def test_every_rule_that_the_engine_cites_is_in_the_manual():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "sim" / "engine").rglob("*.py"))
    cited = set(re.findall(r'"([A-Z]\d)"', source))
    assert len(cited) > 40
    assert cited - set(rule_ids()) == set()


def test_a_rule_is_plain_text_with_its_rulings_marked():
    source, ruling = rule_text("j4").split("\n\n")
    assert rule_title("J4") == "Landing in difficult terrain"
    assert "DC 10 Acrobatics" in source and ruling.startswith("Ruling: ")
    assert not [rule for rule in rule_ids() if not rule_text(rule) or re.search(r"[`*#]", rule_text(rule))]
    assert rule_text("Q9") == ""


def test_the_architecture_page_quotes_the_code_as_it_is():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    example = dedent(re.search(r"```python\n(.*?) *```", page, re.DOTALL)[1])
    assert example in (ROOT / "sim" / "engine" / "rules" / "basics.py").read_text("utf-8")
    paths = re.findall(r"`((?:sim|tests|assets|docs)/[\w/.]+)`", page)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []
