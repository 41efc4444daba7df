"""driftgrid schema"""

import json
from typing import Literal


def schema(kind: Literal["any", "scenario", "map", "day", "bestiary", "party"] = "any", /) -> None:
    """Print the JSON Schema of Driftgrid's files, for completion in a text editor.

    Parameters
    ----------
    kind
        Describe only this kind of file.
    """
    from sim.files.scenarios.json_schema import json_schema

    print(json.dumps(json_schema(kind), indent=2))
