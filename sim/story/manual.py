"""The manual of the rules, looked up by the ids that events and refusals cite."""

import re
from functools import cache
from importlib import resources

_SECTION = re.compile(r"^### ([A-Z]\d+) (.+?)\n(.*?)(?=^#|\Z)", re.MULTILINE | re.DOTALL)


@cache
def _sections() -> dict[str, tuple[str, str]]:
    manual = resources.files("sim.assets").joinpath("rules.md").read_text("utf-8")
    return {rule_id: (title, _plain(text)) for rule_id, title, text in _SECTION.findall(manual)}


def _plain(markdown: str) -> str:
    unwrapped = re.sub(r"(?<!\n)\n(?!\n|- )", " ", markdown.strip())
    return unwrapped.replace("**Ruling.**", "Ruling:").replace("`", "")


def rule_ids() -> list[str]:
    """Every id, in the manual's order."""
    return list(_sections())


def rule_title(rule_id: str) -> str:
    """Such as "Long jump" for "J2". It is empty if there is no such rule."""
    return _sections().get(rule_id.strip().upper(), ("", ""))[0]


def rule_text(rule_id: str) -> str:
    """A rule as plain text without its title, a paragraph to a line. It is empty if there is no such rule."""
    return _sections().get(rule_id.strip().upper(), ("", ""))[1]
