"""driftgrid edit"""

from pathlib import Path


def edit(file: Path | None = None, /) -> None:
    """Build or change a map or scenario in the window.

    Parameters
    ----------
    file
        A map, a scenario, another tool's map, the name of a shipped scenario, or a .toml file to create.
    """
    from sim.files.drafts.storage import is_new, new_draft, open_draft

    draft = None if file is None else new_draft(file) if is_new(file) else open_draft(file)

    from sim.ui.window import launch

    launch("Edit", draft)
