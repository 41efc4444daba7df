"""The examples in the README, the tutorial and the tactics page work, and every link leads somewhere."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from sim.cli import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    return [words[1:] for words in lines if words[:1] == ["driftgrid"] and words[1] != "play"]


@pytest.mark.parametrize("words", commands("docs/tutorial.md") + commands("README.md"), ids=" ".join)
def test_a_command_works(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ford.toml").write_text(*blocks("docs/tutorial.md", "toml"), "utf-8")
    few = ["--runs", "200", "--jobs", "1"] if words[0] in ("batch", "compare") else []
    assert run([*words, *few]) == 0
    written = [words[place + 1] for place, word in enumerate(words) if word in ("--out", "--report")]
    assert all(Path(name).stat().st_size for name in written)


def test_an_encounter_of_ones_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in blocks("docs/encounter.md", "toml"):
        Path(text.split()[1]).write_text(text, "utf-8")
    squares = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 48, "y": 27}, "pixels_per_grid": 64}
    Path("tomb.dd2vtt").write_text(json.dumps({"format": 0.3, "resolution": squares, "line_of_sight": []}))
    scores = dict.fromkeys(["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"], 10)
    monsters = [{"name": name, "armor_class": 12, "hit_points": 20, **scores} for name in ("Wight", "Ghoul")]
    Path("5e-SRD-Monsters.json").write_text(json.dumps(monsters))
    for words in [*commands("docs/encounter.md"), ["bestiary", "party.toml", "paladin"]]:
        assert run([*words, *(["--runs", "2", "--jobs", "1"] if words[0] in ("batch", "sweep") else [])]) == 0
    assert "Ghouls crawl from the pit" in Path("fight.md").read_text("utf-8")


def test_a_tactic_of_ones_own():
    outcome = doctest.testfile(str(ROOT / "docs" / "tactics.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")] == []
