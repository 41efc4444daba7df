"""Other tools' maps, told apart by what they hold."""

from collections.abc import Sequence
from pathlib import Path

from sim.files.disk import read_bytes
from sim.files.errors import FileError
from sim.files.importers import storeys, vox, vox_file, watabou
from sim.files.importers.common import Imported, ImportOptions
from sim.files.source import read_json

_NOT_A_MAP = "is not a Universal VTT, MagicaVoxel or One Page Dungeon map"


def import_map(paths: Sequence[Path], options: ImportOptions | None = None) -> Imported:
    """Convert one file, or several flat ones as storeys from the ground up. No other file is ever opened."""
    options = options or ImportOptions()
    plans = []
    for path in paths:
        data = read_bytes(path)
        if data.startswith(vox_file.MAGIC) or path.suffix.lower() == ".vox":
            if len(paths) > 1 or options.height or options.ladders or options.windows:
                raise FileError.of(path, "is not flat, which stacking, --height, --ladder and --windows are for")
            return vox.read(path, data, options)
        if options.voxels_per_cell or options.materials:
            raise FileError.of(path, "is no MagicaVoxel file, which --voxels-per-cell and --material are for")
        if data.strip() and b"{" not in data[:1000]:
            raise FileError.of(path, _NOT_A_MAP)
        plans.append(_read_storey(path, options))
    return storeys.stack(plans, options)


def _read_storey(path: Path, options: ImportOptions) -> storeys.Storey:
    source = read_json(path)
    keys = source.data if isinstance(source.data, dict) else {}
    if "rects" in keys:
        return watabou.read(source)
    if "resolution" in keys or "line_of_sight" in keys:
        from sim.files.importers import uvtt  # brings in Pillow

        return uvtt.read(source, options.windows)
    raise FileError.of(path, _NOT_A_MAP)
