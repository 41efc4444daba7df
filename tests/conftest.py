"""With DRIFTGRID_INTERPRETED set, the engine's sources are loaded in place of the extensions built beside them."""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader

if os.environ.get("DRIFTGRID_INTERPRETED"):

    def sources_only(path):
        if f"{os.sep}sim{os.sep}engine" not in path:
            raise ImportError(path)
        return FileFinder(path, (SourceFileLoader, [".py"]))

    sys.path_hooks.insert(0, sources_only)
