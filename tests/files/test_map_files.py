import json
import random
import textwrap
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from sim.files.disk import write_text
from sim.files.errors import FileError
from sim.files.maps.document import map_document, picture_bytes
from sim.files.maps.load import build_map, load_map
from sim.files.maps.save import save_map
from sim.grid.model import MATERIALS, Box, Grid, Material, Picture

EVERYTHING = '''
name = "Dock \\"9\\""
size = [9, 6, 5]
open = true
body = "moon"
power = "hindered"
materials.steel = { like = "wall", colour = "#112233" }
materials.vines = { climbable = true, difficult = true }
materials.water = { colour = [1, 2, 3] }
legend = { S = "steel", v = "vines" }
layers = ["""
S#%+
:o/H~v
"""]
barrier = [{ id = "lock", kind = "door", from = [1, 2, 0], to = [1, 3, 1], side = "east", gap = "tiny", open = true }]
gravity = [{ id = "well", from = [0, 0, 3], g = 0.25, pull = "up" }]
zone = [{ id = "dark", from = [0, 0, 0], to = [2, 2, 2], power = "stifled" }]
platform = [
  { id = "ship", at = [5, 2, 1], size = [3, 3, 3], hollow = true, material = "steel", velocity = [2.5, 0, -5] },
  { id = "raft", at = [0, 4, 4], layers = ["##\\n#."] },
]
network = [
  { id = "net", nodes = [{ id = "a", at = [0, 5, 0], pads = [[1, 5, 0]] }, { id = "b", at = [8, 5, 0], range = 0 }] },
  { id = "core", kind = "single", capacity = 3, bandwidth = "huge", nodes = [
    { id = "c", at = [4, 4, 0], online = false },
  ] },
]
'''


@pytest.fixture
def load(tmp_path):
    def load(text, name="map.toml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_map(tmp_path / name)

    return load


@pytest.fixture
def mistakes(load, tmp_path):
    def mistakes(text):
        with pytest.raises(FileError) as caught:
            load(text)
        return str(caught.value).replace(str(tmp_path / "map.toml"), "map.toml").splitlines()

    return mistakes


def names(grid, z=0):
    return [[grid.materials[index].name for index in row] for row in grid.voxels[:, :, z].T]


def assert_same(one, other):
    assert np.array_equal(one.voxels, other.voxels)
    for field in fields(Grid):
        if field.name not in ("voxels", "platforms"):
            assert getattr(one, field.name) == getattr(other, field.name)
    for a, b in zip(one.platforms, other.platforms, strict=True):
        assert (a.id, a.at, a.velocity, a.voxels.tolist()) == (b.id, b.at, b.velocity, b.voxels.tolist())


def test_every_key_reaches_the_grid(load):
    grid = load(EVERYTHING)
    assert (grid.size, grid.open, grid.g, grid.power) == ((9, 6, 5), True, 0.16, "hindered")
    assert names(grid)[1][:7] == ["rubble", "low", "stairs", "ladder", "water", "vines", "air"]
    assert grid.materials[grid.voxels[0, 0, 0]] == Material("steel", (17, 34, 51), solid=True)
    assert (grid.fields[0].box, grid.fields[0].pull) == (Box((0, 0, 3), (0, 0, 3)), "up")
    assert np.count_nonzero(grid.platforms[0].voxels) == 26
    assert grid.platforms[1].voxels[:, :, 0].tolist() == [[1, 1], [1, 0]]
    assert [node.range for network in grid.networks for node in network.nodes] == [10, 0, 300]


def test_a_file_as_windows_saves_it_is_the_same(load):
    assert_same(load(b"\xef\xbb\xbf" + EVERYTHING.replace("\n", "\r\n").encode()), load(EVERYTHING))


def test_an_indented_file_is_the_same(load):
    assert_same(load(textwrap.indent(EVERYTHING, "\t  ")), load(EVERYTHING))


def test_keywords_ignore_case_and_corners_their_order(load):
    grid = load('size = [3, 1, 1]\nbody = " Giant"\nfill = [{ material = "ROCK ", from = [2, 0, 0], to = [1, 0, 0] }]')
    assert (grid.g, names(grid)) == (2.5, [["air", "rock", "rock"]])


def test_ragged_layers_give_the_size_and_keep_their_shape(load):
    grid = load('layers = ["""\n    #\n   ###  \n  """, """\n     #\n"""]')
    assert grid.size == (3, 2, 2)
    assert np.argwhere(grid.solid()).tolist() == [[0, 1, 0], [1, 0, 0], [1, 1, 0], [2, 0, 1], [2, 1, 0]]


def test_many_overlapping_fills_apply_in_order():
    luck, size = random.Random(1), (160, 160, 40)
    expected, fills = np.zeros(size, np.uint16), []
    for _ in range(300):
        low, high = zip(*(sorted(luck.choices(range(side), k=2)) for side in size), strict=True)
        index = expected[Box(low, high).slices] = luck.randrange(len(MATERIALS))
        fills.append({"from": low, "to": high, "material": MATERIALS[index].name})
    assert np.array_equal(build_map({"size": size, "fill": fills}).voxels, expected)


def test_every_mistake_is_told_with_its_line(mistakes):
    assert mistakes('''\
[map]
size = [3, 3, 1]  # [not] = "a key"
layers = ["""
###
#?#
"""]
g = nan
opne = true
fill = [
  { material = "wall", from = [0, true, 0] },
  { material = "wal", from = [3, 0, 0] },
]
[[map.barrier]]
from = [0, 0, 0]
side = "up"
[[map.barrier]]
from = [0, 0, 0]
"side" = "nort"
''') == [
        'map.toml:5: map.layers[0]: "?" at [1, 1, 0] is not in the legend, which has . # % + : o / H ~',
        "map.toml:7: map.g: should be a finite number, not nan",
        'map.toml:8: map.opne: unknown key; did you mean "open"?',
        "map.toml:10: map.fill[0].from[1]: should be a whole number, not true",
        "map.toml:11: map.fill[1].from: [3, 0, 0] is outside the map, whose cells run from [0, 0, 0] to [2, 2, 0]",
        'map.toml:11: map.fill[1].material: unknown material "wal"; did you mean "wall"?',
        'map.toml:18: map.barrier[1].side: unknown value "nort"; did you mean "north"?',
    ]


SMALL = "size = [4, 4, 4]\n"
BLOCK = '{ id = "%s", at = [0, 0, 0], size = [2, 2, 2] }'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "size: is missing"),
        ("sise = [1, 1, 1]", 'did you mean "size"'),
        ("size = [1025, 1, 1]", "limit of 1,024 cells a side"),
        ("size = [1024, 1024, 17]", "limit of 2^24"),
        ("size = [0, 1, 1]", "at least 1"),
        ("map = 3", "should be a table"),
        ('map = "nowhere.toml"', "there is no file"),
        ('size = [1, 1, 1]\nname = "cut', "map.toml:2: is not valid TOML"),
        ("name =\xa0'a'", "column 7, a no-break space"),
        (b"\x89PNG\r\n", "not UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep lists"),
        pytest.param("a." * 50_000 + "a = 1", "nested too deeply", id="deep keys"),
        pytest.param("g = " + "9" * 5000, "too many digits", id="long number"),
        (SMALL + "format = 2", "newer Driftgrid"),
        (SMALL + '"\\u001b[2J" = 1', "\\x1b[2J: unknown key"),
        (SMALL + 'layers = ["#####"]', "row 0 has 5 cells"),
        (SMALL + 'layers = ["#", "#", "#", "#", "#"]', "this is level 4"),
        (SMALL + 'materials = { a = { like = "b" }, b = { like = "a" } }', "leads back"),
        (SMALL + "materials.air.solid = true", "only its colour"),
        (SMALL + 'gravity = [{ id = "map", from = [0, 0, 0] }]', "the id of the whole map"),
        (SMALL + 'barrier = [{ from = [0, 0, 0], side = "up", open = true }]', "can be open"),
        (SMALL + 'barrier = [{ from = [0, 0, 0], side = "up", locked = true }]', "can be locked"),
        (SMALL + 'picture = [{ from = [0, 0, 0], file = "map.toml" }]', "should be an image"),
        (SMALL + f"platform = [{BLOCK % 'a'}, {BLOCK % 'a'}]", "already the id of platform[0]"),
        (SMALL + f"platform = [{BLOCK % 'a'}, {BLOCK % 'b'}]", 'overlaps the platform "a" at [0, 0, 0]'),
        (SMALL + f'layers = [".#"]\nplatform = [{BLOCK % "a"}]', "overlaps solid terrain at [1, 0, 0]"),
        (SMALL + 'platform = [{ id = "a", at = [3, 0, 0], size = [2, 1, 1] }]', "does not fit"),
        (SMALL + 'network = [{ id = "n", nodes = [{ id = "a", at = [0, 0, 0], range = 100001 }] }]', "100,000"),
    ],
)
def test_a_bad_map_gets_one_clear_line(mistakes, text, expected):
    [line] = mistakes(text)
    assert expected in line


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.toml").open("wb") as stream:
        stream.truncate(64 * 2**20 + 1)
    with pytest.raises(FileError, match="64 MB"):
        load_map(tmp_path / "big.toml")


def test_no_wrong_value_gives_a_traceback(load):
    luck, refused = random.Random(2), 0
    document = json.dumps(map_document(load(EVERYTHING)))
    wrong = [True, -1, 0, 10**40, float("inf"), "", "x", [], [[]], {}, {"a": 1}, [9, 9, 9], "\0"]
    for _ in range(500):
        part = damaged = json.loads(document)
        while True:
            key = luck.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[key], dict | list) or luck.random() < 0.3:
                break
            part = part[key]
        part[key] = luck.choice(wrong)
        try:
            build_map(damaged)
        except FileError:
            refused += 1
    assert refused > 300


def test_a_map_lays_changes_over_its_base(load, tmp_path):
    (tmp_path / "maps").mkdir()
    load(EVERYTHING, "maps/dock.toml")
    grid = load("""
        [map]
        base = "maps/dock.toml"
        size = [9, 6, 6]
        layers = [". ."]
        fill = [{ material = "steel", from = [3, 0, 0] }]
        barrier = [{ id = "lock", kind = "door", from = [1, 2, 0], side = "east" }]
    """)
    assert names(grid)[0][:4] == ["air", "wall", "air", "steel"]
    assert [barrier.open for barrier in grid.barriers] == [False]
    assert (grid.size, grid.g, len(grid.platforms)) == ((9, 6, 6), 0.16, 2)


def test_bases_in_a_circle_are_refused(mistakes, tmp_path):
    (tmp_path / "other.toml").write_text('base = "map.toml"')
    assert "map.toml -> other.toml -> map.toml" in mistakes('base = "other.toml"')[0]


def test_a_document_needs_no_file(load, tmp_path):
    (tmp_path / "floor.png").write_bytes(b"image")
    grid = load(EVERYTHING + 'picture = [{ file = "floor.png", from = [0, 0, 0], to = [8, 5, 0] }]')
    document = json.loads(json.dumps(map_document(grid)))
    (tmp_path / "floor.png").unlink()
    rebuilt = build_map(document)
    assert picture_bytes(rebuilt.pictures[0]) == b"image"
    assert_same(replace(rebuilt, pictures=grid.pictures), grid)
    with pytest.raises(FileError, match="cannot name other files"):
        build_map({"base": str(tmp_path / "map.toml")})


def test_a_saved_map_reads_back_the_same(load, tmp_path):
    grid = load(EVERYTHING)
    save_map(grid, tmp_path / "saved.toml")
    assert_same(load_map(tmp_path / "saved.toml"), grid)
    assert "\nS#%+.....\n:o/H~V...\n" in (tmp_path / "saved.toml").read_text()


def test_saving_finds_symbols_for_any_number_of_materials(tmp_path):
    materials = (*MATERIALS, *(Material(f"paint {n}", (n % 256, 0, 0), solid=True) for n in range(600)))
    grid = Grid(np.arange(len(materials), dtype=np.uint16).reshape(29, 7, 3), materials)
    save_map(grid, tmp_path / "saved.toml")
    assert_same(load_map(tmp_path / "saved.toml"), grid)


def test_a_saved_picture_replaces_no_other_file(load, tmp_path):
    grid = load("size = [1, 1, 1]")
    (tmp_path / "new-floor.png").write_bytes(b"theirs")
    save_map(replace(grid, pictures=(Picture(Path("a.png"), grid.box, b"ours"),)), tmp_path / "new.toml")
    assert (tmp_path / "new-floor.png").read_bytes() == b"theirs"
    assert picture_bytes(load_map(tmp_path / "new.toml").pictures[0]) == b"ours"


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write_text(tmp_path / "a.toml", "old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="no space left"):
        write_text(tmp_path / "a.toml", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
