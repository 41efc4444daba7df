"""The files that a recording can be written as. Only a film needs pygame."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sim.files.disk import write_text
from sim.files.errors import FileError, Problem
from sim.files.recordings import SUFFIX, Recording, write_recording
from sim.story import Line, Teller, markdown
from sim.story.line import escape_markdown

OUTPUTS = {
    ".gif": "Animated GIF",
    ".webp": "Animated WebP",
    ".md": "The story, as Markdown",
    ".toml": "Scenario with its script and dice",
    SUFFIX: "Recording",
}
FILMS = (".gif", ".webp")
FILM_SIZE = (1120, 630)
Progress = Callable[[Iterable[Any], int], Iterable[Any]]  # given a film's frames and their number, it passes them on


def check_output(path: Path, source: Path) -> None:
    if path.suffix.lower() not in OUTPUTS:
        raise FileError.of(path, f"--out must end in {', '.join(OUTPUTS)}")
    if path.resolve() == source.resolve():
        raise FileError.of(path, "is the file being replayed, which would be lost; choose another name")


def export(
    recording: Recording,
    path: Path | str,
    *,
    size: tuple[int, int] = FILM_SIZE,
    speed: float = 1,
    first: int = 1,
    progress: Progress | None = None,
) -> list[Problem]:
    """By the path's suffix. A film or a story may begin at step `first`. Returns what fails in an exported script."""
    path = Path(path)
    check_output(path, recording.loaded.path)
    suffix = path.suffix.lower()
    if suffix in FILMS:
        from sim.ui.replay.film import Film

        Film(recording, size, speed, first - 1).write(path, progress)
    elif suffix == ".md":
        write_text(path, story_of(recording, first))
    elif first != 1:
        raise FileError.of(path, "must hold a game from its start, so --first does not apply")
    elif suffix == SUFFIX:
        write_recording(recording, path)
    else:
        from sim.files.recordings.export import export_scenario

        return export_scenario(recording, path)
    return []


def story_of(recording: Recording, first: int = 1) -> str:
    teller = Teller(recording.scenario)
    lines = teller.tell(recording.setting.events) if first == 1 else []
    for entry in recording.entries[first - 1 :]:
        lines += [Line(entry.caption, kind="caption")] if entry.caption else []
        lines += [teller.refusal(entry.refusal, entry.actor)] if entry.refusal else teller.tell(entry.events)
    return f"# {escape_markdown(recording.name)}\n\n{markdown(lines)}"
