"""A Grid as plain data, in the keys of a map file."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sim.files.data import Table
from sim.files.disk import read_bytes
from sim.files.errors import FileError
from sim.files.maps import layers
from sim.files.maps.materials import PLAIN
from sim.files.maps.spec import MATERIAL_FLAGS, NODE_RANGE
from sim.files.schema import FORMAT_VERSION
from sim.grid.model import BODY_GRAVITY, MATERIALS, Box, Grid, Material, Network, Picture, Platform


def map_document(grid: Grid, *, pictures: bool = True) -> Table:
    """The whole map as JSON-ready data that needs no other file; `build_map` turns it back.

    Pictures are embedded. Leave them out where nothing is drawn, as in a batch.
    """
    symbols = layers.choose_symbols(grid.materials)
    custom = zip(symbols[len(MATERIALS) :], grid.materials[len(MATERIALS) :], strict=True)
    document = {
        "format": FORMAT_VERSION,
        **_changed(grid, name=""),
        "size": list(grid.size),
        **_changed(grid, open=False, body="planet", g=BODY_GRAVITY.get(grid.body), power="standard"),
    }
    parts = {
        "materials": {each.name: material_keys(each) for each in grid.materials if each not in MATERIALS},
        "legend": {symbol: material.name for symbol, material in custom},
        "layers": layers.to_text(grid.voxels, symbols),
        "barrier": [
            _changed(each, id=None, kind="wall")
            | box_keys(each.box)
            | _changed(each, side=None, gap=None, open=False, clear=False, secret=False, locked=False)
            for each in grid.barriers
        ],
        "gravity": [
            _changed(each, id=None) | box_keys(each.box) | _changed(each, g=1, pull="down") for each in grid.fields
        ],
        "zone": [_changed(each, id=None) | box_keys(each.box) | {"power": each.power} for each in grid.zones],
        "platform": [_platform(each, grid.materials, symbols) for each in grid.platforms],
        "network": [_network(each) for each in grid.networks],
        "picture": _embedded(grid.pictures) if pictures else [],
    }
    return document | {key: part for key, part in parts.items() if part}


def box_keys(box: Box) -> Table:
    low, high = [int(n) for n in box.low], [int(n) for n in box.high]
    return {"from": low} if low == high else {"from": low, "to": high}


def _changed(thing: object, **defaults: object) -> Table:
    """Those of the named attributes that differ from their defaults."""
    return {key: value for key, default in defaults.items() if (value := getattr(thing, key)) != default}


def material_keys(material: Material) -> Table:
    def flags(other: Material) -> Table:
        return _changed(material, **{flag: getattr(other, flag) for flag in MATERIAL_FLAGS})

    colour = {"colour": "#" + bytes(material.colour).hex()}
    if any(material.name == other.name for other in MATERIALS):
        return colour
    like = next((other for other in MATERIALS[1:] if not flags(other)), None)
    return {"like": like.name} | colour if like else colour | flags(PLAIN)


def _platform(platform: Platform, materials: Sequence[Material], symbols: Sequence[str]) -> Table:
    voxels = platform.voxels
    table: Table = {"id": platform.id, "at": list(platform.at), "size": list(voxels.shape)}
    if any(platform.velocity):
        table["velocity"] = [int(part) if part == int(part) else part for part in platform.velocity]
    corner, inside = voxels[0, 0, 0], voxels[1:-1, 1:-1, 1:-1]
    unlike = (voxels != corner).sum()
    if unlike and (inside.any() or unlike != inside.size or not corner):
        return table | {"layers": layers.to_text(voxels, symbols)}
    if unlike:
        table["hollow"] = True
    return table if materials[corner].name == "wall" else table | {"material": materials[corner].name}


def _network(network: Network) -> Table:
    nodes = [
        {"id": node.id, "at": list(node.at)}
        | _changed(node, range=NODE_RANGE[network.kind], online=True)
        | ({"pads": [list(pad) for pad in node.pads]} if node.pads else {})
        for node in network.nodes
    ]
    return _changed(network, id=None, kind="multi", bandwidth="medium", capacity=2) | {"nodes": nodes}


def picture_bytes(picture: Picture) -> bytes:
    return read_bytes(picture.path) if picture.data is None else picture.data


def _embedded(pictures: Sequence[Picture]) -> list[Table]:
    tables = []
    texts: dict[Path | bytes, str] = {}  # one picture may be laid many times
    for picture in pictures:
        image = picture.path if picture.data is None else picture.data
        with suppress(FileError):  # a picture that has gone since the map was read must not cost a recording
            if image not in texts:
                texts[image] = base64.b64encode(picture_bytes(picture)).decode()
            tables.append({"file": picture.path.name, **box_keys(picture.box), "data": texts[image]})
    return tables
