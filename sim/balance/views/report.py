"""A finding as one HTML file, with no script and nothing to fetch. The templates are in assets/report."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.balance.axes import suggestions
from sim.balance.command_lines import replay_command, survey_commands
from sim.balance.comparison import Comparison
from sim.balance.results import Batch, Finding
from sim.balance.sweeps import Survey
from sim.balance.views import batch_words, charts, heat, phrases, survey_words
from sim.balance.views.plans import plans_of
from sim.files.disk import write_bytes

_MOST_SUGGESTIONS = 3


def write_report(finding: Finding, path: Path) -> None:
    theme = tomllib.loads(files("sim.assets").joinpath("theme.toml").read_text(encoding="utf-8"))
    environment = Environment(
        loader=PackageLoader("sim.assets", "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"theme": theme, "charts": charts, "heat": heat, "phrases": phrases}
    environment.filters |= {"percent": phrases.percent, "css": lambda share: f"{100 * share:.2f}%"}
    if isinstance(finding, Batch):
        page = environment.get_template("batch.html").render(_batch(_without_folders(finding), theme))
    else:
        assert isinstance(finding, Comparison | Survey)
        name = "comparison.html" if isinstance(finding, Comparison) else "survey.html"
        page = environment.get_template(name).render(result=finding, words=survey_words)
    write_bytes(path, page.encode(errors="replace"))


def _without_folders(batch: Batch) -> Batch:
    """A report is made to be passed on, and a path may tell whose machine it came from."""
    setup = replace(batch.setup, file=Path(batch.setup.file).name)
    examples = {
        name: replace(each, command=replay_command(setup, each.fight, each.stage))
        for name, each in batch.examples.items()
    }
    return replace(batch, setup=setup, examples=examples)


def _batch(batch: Batch, theme: dict[str, Any]) -> dict[str, Any]:
    setup = batch.setup
    plans = [
        plans_of(loaded.scenario, stage.heat, theme["colours"]["floor"], theme["heat"])
        for loaded, stage in zip(setup.stages, batch.stages, strict=True)
    ]
    colours = {team: theme["teams"][n % len(theme["teams"])] for n, team in enumerate(setup.teams)}
    commands = survey_commands(setup, _telling_fields(batch))
    return {"batch": batch, "words": batch_words, "plans": plans, "colours": colours, "commands": commands}


def _telling_fields(batch: Batch) -> list[str]:
    """Those of the enemies that deal most."""
    tokens = sorted((each for stage in batch.stages for each in stage.tokens), key=lambda each: -each.dealt)
    return suggestions(batch.setup, [each.id for each in tokens])[:_MOST_SUGGESTIONS]
