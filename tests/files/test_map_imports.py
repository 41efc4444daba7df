import base64
import io
import json
import math
import random
import struct
import tracemalloc

import numpy as np
import pytest
from PIL import Image

import sim
from sim.cli import run
from sim.files.errors import FileError
from sim.files.importers.common import ImportOptions
from sim.files.importers.maps import import_map
from sim.files.maps.load import load_map
from sim.grid.model import SIDE_STEPS, SIDES, Box


@pytest.fixture
def write(tmp_path):
    def write(content, name="map.json"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return tmp_path / name

    return write


def reachable(grid, start, doors_open=False):
    """The cells that a flier can get to."""
    blocked = {}
    for barrier in grid.barriers:
        step = SIDE_STEPS[SIDES.index(barrier.side)]
        for offset in np.ndindex(grid.voxels[barrier.box.slices].shape):
            cell = np.add(barrier.box.low, offset)
            passable = barrier.open or (doors_open and barrier.kind == "door")
            blocked[frozenset((tuple(cell), tuple(cell + step)))] = not passable
    solid, seen, waiting = grid.solid(), {start}, [start]
    while waiting:
        here = waiting.pop()
        for step in SIDE_STEPS:
            there = tuple(a + b for a, b in zip(here, step, strict=True))
            if (
                there in grid.box
                and there not in seen
                and not solid[there]
                and not blocked.get(frozenset((here, there)))
            ):
                seen.add(there)
                waiting.append(there)
    return seen


def names(grid, *cells):
    return [grid.materials[grid.voxels[cell]].name for cell in cells]


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(walls=(), portals=(), size=(8, 8), origin=(0, 0), closed=True, **more):
    return {
        "resolution": {"map_origin": points(origin)[0], "map_size": points(size)[0]},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [{"bounds": points(*portal), "closed": closed} for portal in portals],
        **more,
    }


def image(size, kind="PNG"):
    stream = io.BytesIO()
    Image.new("RGB", size, "red").save(stream, kind)
    return base64.b64encode(stream.getvalue()).decode()


ROOM = [(3, 2), (2, 2), (2, 5), (5, 5), (5, 2), (4, 2)]
DOOR = [(3, 2), (4, 2)]


def test_a_room_has_few_walls_and_a_door(write):
    grid = load_map(write(uvtt([ROOM], [DOOR]), "room.DD2VTT"))
    assert len(grid.barriers) == 6
    door = grid.barriers[-1]
    assert (door.id, door.box, door.side, door.open) == ("door1", Box((3, 1, 0), (3, 1, 2)), "south", False)
    assert len(reachable(grid, (3, 3, 0))) == 3 * 3 * 3
    assert len(reachable(grid, (3, 3, 0), doors_open=True)) == 8 * 8 * 3


def test_narrow_or_open_portals_are_windows_on_request(write, tmp_path, capsys):
    export = uvtt([ROOM], [DOOR, [(2, 3.125), (2, 3.875)], [(5, 3), (5, 4)]])
    export["portals"][2]["closed"] = False
    for options, kinds, told in (
        ([], "door door door", "2 doors. Add"),
        (["--windows"], "door window window", "2 win"),
    ):
        assert run(["import", str(write(export)), "--out", str(tmp_path / "a.toml"), "--force", *options]) == 0
        assert told in capsys.readouterr().out
        assert [each.kind for each in load_map(tmp_path / "a.toml").barriers if each.id] == kinds.split()


def test_a_cropped_export_is_shifted_and_clipped(write):
    export = uvtt([[(-900, 22), (900, 22)], [(50, 50), (51, 51)]], [[(0, 0), (1, 0)]], origin=(10, 20))
    imported = import_map([write(export)], ImportOptions(height=1, headroom=2))
    assert [barrier.box for barrier in imported.grid.barriers] == [Box((0, 1, 0), (7, 1, 0))]
    assert imported.grid.size == (8, 8, 3)
    assert imported.left_out == ["1 wall segment outside the picture", "1 portal outside the picture"]


@pytest.mark.parametrize("seed", range(30))
def test_no_closed_outline_leaks(write, seed):
    luck = random.Random(seed)
    snap = luck.choice([1, 2, 1000])  # halves run through the centres of squares
    angles = [(n + luck.random() / 2) * math.tau / 9 for n in range(9)]
    corners = [[round((6.5 + luck.uniform(3, 5) * f(a)) * snap) / snap for f in (math.cos, math.sin)] for a in angles]
    sides = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    grid = import_map([write(uvtt(sides[2:], sides[:2], size=(13, 13)))], ImportOptions(height=1)).grid
    assert (0, 0, 0) not in reachable(grid, (6, 6, 0))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("size", ["tiny", "medium", "large"])
def test_nothing_leaves_a_closed_room_until_its_door_opens(write, size, seed):
    luck = random.Random(seed)
    west = [(2 + luck.random(), 7), (1.5, 4.5), (3.5, 1 + luck.random()), (7, 2)]
    room = [(7, 3), (7, 2), *reversed(west), (7, 7), (7, 5)]
    write(uvtt([room], [[(7, 3), (7, 5)]], size=(10, 10)), "room.dd2vtt")
    speed = "{ walk = 200, fly = 200, climb = 200 }"
    token = f'{{ id = "ana", at = [4, 3, 0], size = "{size}", str = 30, teleport = 100, speed = {speed} }}'
    game = sim.load(write(f'map = "room.dd2vtt"\ntoken = [{token}]'.encode(), "in.toml")).start()
    for outside in ((0, 4, 0), (4, 0, 0), (4, 8, 1), (7, 3, 0), (8, 8, 1)):
        for command in (sim.commands.Move, sim.commands.Jump, sim.commands.Teleport):
            assert game.apply(command(outside)).refusal
    assert not game.apply(sim.commands.Move((5 if size == "large" else 6, 3, 0))).refusal
    assert not game.apply(sim.commands.Door("door1")).refusal
    assert not game.apply(sim.commands.Move((8, 8, 0))).refusal


@pytest.mark.parametrize(
    "walls",
    [[[(0, 4), (3.47, 4)], [(3.53, 4), (8, 4)]], [[(0, 4), (4.46, 4)], [(4.53, 0), (4.53, 8)]]],
    ids=["end to end", "end to side"],
)
def test_a_crack_is_no_way_out(write, walls):
    assert (0, 7, 0) not in reachable(load_map(write(uvtt(walls))), (0, 0, 0))


def test_a_narrow_door_in_an_unbroken_wall_still_opens(write):
    export = uvtt(portals=[[(2.6, 4), (3.3, 4)]], closed=False, objects_line_of_sight=[points((0, 4), (8, 4))])
    grid = load_map(write(export))
    assert grid.barriers[-1].box.low == (2, 3, 0)
    assert (0, 7, 0) in reachable(grid, (0, 0, 0))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_padded_to_whole_squares(write, kind):
    grid = load_map(write(uvtt(size=(2.5, 2.0), image=image((25, 20), kind))))
    assert grid.size == (3, 2, 3)
    assert Image.open(io.BytesIO(grid.pictures[0].data)).size == (30, 20)


def test_a_path_in_place_of_a_picture_is_not_followed(write):
    other = write(base64.b64decode(image((8, 8))), "other.png")
    imported = import_map([write(uvtt(image=str(other)))])
    assert imported.grid.pictures == ()
    assert "the picture" in imported.left_out[0]


def test_storeys_have_floors_and_a_ladder_joins_them(write):
    paths = [write(uvtt([ROOM], [DOOR]), "a.uvtt"), write(uvtt([], [DOOR], size=(4, 4), origin=(2, 1)), "b.uvtt")]
    assert {z for _, _, z in reachable(import_map(paths).grid, (3, 3, 0))} == {0, 1, 2}
    grid = import_map(paths, ImportOptions(height=2, ladders=[(3, 3)])).grid
    assert [barrier.id for barrier in grid.barriers if barrier.id] == ["door1", "door2", "hatch1"]
    assert len(reachable(grid, (3, 3, 0))) == 2 * (3 * 3 + 4 * 4)
    assert names(grid, (3, 3, 2), (3, 3, 3)) == ["ladder", "air"]


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def dungeon(door_type=1):
    return {
        "title": "Two rooms",
        "rects": [rect(-5, -2, 5, 5), rect(0, -2), rect(1, -2, 5, 5, rotunda=True)],
        "doors": [{"x": 0, "y": -2, "dir": {"x": 1, "y": 0}, "type": door_type}],
        "columns": points(*((x, y) for x in range(-4, 0) for y in (-1, 2))),
        "water": points((3, 0), (99, 99)),
    }


def test_a_dungeon_has_rooms_columns_and_water(write):
    grid = load_map(write(dungeon()))
    assert (grid.name, grid.size) == ("Two rooms", (11, 5, 3))
    assert names(grid, (8, 2, 0), (8, 2, 1), (10, 0, 2), (1, 1, 2), (2, 1, 0)) == [
        "water",
        "air",
        "wall",
        "column",
        "low",
    ]
    assert len(reachable(grid, (0, 0, 0))) == 3 * (25 - 4)
    assert len(reachable(grid, (0, 0, 0), doors_open=True)) == (~grid.solid()).sum()


@pytest.mark.parametrize(
    ("door_type", "ids"),
    [(0, []), (2, []), (9, []), (1, ["door1"]), (4, ["portcullis1"]), (6, ["secret1"]), (77, ["door1"])],
)
def test_dungeon_doors_are_named_by_type(write, door_type, ids):
    assert [barrier.id for barrier in load_map(write(dungeon(door_type))).barriers] == ids


@pytest.mark.parametrize(("door_type", "seen_through"), [(4, True), (1, False)])
def test_a_portcullis_is_seen_through(write, tmp_path, door_type, seen_through):
    rooms = {"rects": [{"x": 0, "y": 0, "w": 3, "h": 1}], "doors": [{"x": 1, "y": 0, "type": door_type}]}
    run(["import", str(write(rooms)), "--out", str(tmp_path / "a.toml")])
    token = b'{ id = "ana", at = [0, 0, 0], teleport = { range = 30, sight = true, through_walls = true } }'
    game = sim.load(write(b'map = "a.toml"\ntoken = [%s]' % token, "b.toml")).start()
    assert game.apply(sim.commands.Move((2, 0, 0))).refusal
    assert (game.apply(sim.commands.Teleport((2, 0, 0))).refusal is None) == seen_through


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def chunk(kind, body):
    return kind + ints(len(body), 0) + body


def table(**entries):
    texts = [text.encode() for pair in entries.items() for text in pair]
    return ints(len(entries)) + b"".join(ints(len(text)) + text for text in texts)


def model(size, *voxels):
    return chunk(b"SIZE", ints(*size)) + chunk(b"XYZI", ints(len(voxels)) + b"".join(map(bytes, voxels)))


def transform(index, child, layer=0, hidden="0", **frame):
    return chunk(b"nTRN", ints(index) + table(_hidden=hidden) + ints(child, -1, layer, 1) + table(**frame))


def group(index, *children):
    return chunk(b"nGRP", ints(index) + table() + ints(len(children), *children))


def vox(*chunks):
    body = b"".join(chunks)
    return b"VOX " + ints(200) + b"MAIN" + ints(0, len(body)) + body


PALETTE = chunk(b"RGBA", b"".join(bytes((n, 0, 9, 255)) for n in range(256)))
SCENE = vox(
    model((3, 1, 1), (0, 0, 0, 1), (2, 0, 0, 2)),
    transform(0, 1),
    group(1, 2, 3, 4, 5),
    transform(2, 9),
    transform(3, 9, _t="5 0 0", _r="17"),  # a quarter turn to the left
    transform(4, 9, hidden="1", _t="50 0 0"),
    transform(5, 9, layer=1, _t="60 0 0"),
    chunk(b"nSHP", ints(9) + table() + ints(1, 0) + table()),
    chunk(b"LAYR", ints(1) + table(_hidden="1") + ints(-1)),
    chunk(b"MATL", ints(2) + table(_type="_glass")),
    chunk(b"NEW!", b"unknown"),
    PALETTE,
)


def test_voxels_keep_their_colours_and_are_not_mirrored(write):
    shape = model((3, 2, 1), (0, 0, 0, 2), (2, 1, 0, 216))
    grid = load_map(write(vox(shape, PALETTE), "a.vox"))
    assert (grid.size, np.argwhere(grid.solid()).tolist()) == ((3, 2, 4), [[0, 1, 0], [2, 0, 0]])
    assert grid.materials[grid.voxels[0, 1, 0]].colour == (1, 0, 9)
    default = load_map(write(vox(shape), "a.vox"))
    assert [material.colour for material in default.materials[-2:]] == [(255, 255, 204), (238, 0, 0)]


def test_a_scene_places_turns_and_hides_its_objects(write):
    imported = import_map([write(SCENE, "a.vox")])
    assert np.count_nonzero(imported.grid.voxels) == 4
    assert names(imported.grid, (0, 1, 0), (2, 1, 0), (5, 2, 0), (5, 0, 0)) == ["wall1", "glass2"] * 2
    assert imported.left_out == ["2 hidden objects"]


def test_colours_map_to_materials(write):
    swapped = chunk(b"IMAP", bytes([3, 2, 1, *range(4, 256), 0]))
    path = write(vox(model((4, 1, 1), *((x, 0, 0, x + 1) for x in range(4))), PALETTE, swapped), "a.vox")
    grid = import_map([path], ImportOptions(materials=["3=Water", "#010009 = air", "*=rock"])).grid
    assert names(grid, *((x, 0, 0) for x in range(4))) == ["water3", "air", "rock1", "rock4"]
    assert grid.materials[grid.voxels[0, 0, 0]].water
    with pytest.raises(FileError, match="no voxel has that colour"):
        import_map([path], ImportOptions(materials=["77=water"]))


def test_shrinking_keeps_thin_floors_and_drops_specks(write):
    floor = [(x, y, 0, 2 if x else 1) for x in range(9) for y in range(4)]
    path = write(vox(model((9, 4, 8), *floor, (0, 0, 7, 3))), "a.vox")
    grid = import_map([path], ImportOptions(voxels_per_cell=4, headroom=0)).grid
    assert (grid.size, np.count_nonzero(grid.voxels)) == ((3, 1, 2), 3)
    assert names(grid, (0, 0, 0), (2, 0, 0)) == ["wall2", "wall2"]


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (b"", "a.vox", "is empty"),
        (b"", "a.uvtt", "is empty"),
        (SCENE[:-9], "a.vox", "cut short"),
        (b'{"resolution": {', "a.uvtt", "cut short"),
        (b"{}", "a.vox", "not a MagicaVoxel file"),
        (b"\x89PNG", "a.dd2vtt", "not a Universal VTT"),
        ([{"name": "ogre"}], "a.json", "not a Universal VTT"),
        ({"resolution": {}, "portals": 3}, "a.uvtt", "resolution.map_size: is missing"),
        (uvtt(size=(5000, 5)), "a.uvtt", "1,024 cells a side"),
        (b'{"rects": [' + b"{}," * 2_000_001, "a.json", "limit of 2,000,000 values"),
        ({"rects": [rect(0, 0), rect(9000, 0)]}, "a.json", "1,024 cells a side"),
        (vox(model((1, 1, 1), (0, 0, 0, 1)), transform(0, 1), group(1, *[0] * 99)), "a.vox", "holds itself"),
        (vox(model((2000, 1, 1), (0, 0, 0, 1))), "a.vox", "--voxels-per-cell"),
    ],
    ids=range(13),
)
def test_a_bad_file_gets_one_line_and_writes_nothing(write, tmp_path, capsys, content, name, expected):
    assert run(["import", str(write(content, name)), "--out", str(tmp_path / "out.toml")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert name in line
    assert expected in line
    assert len(list(tmp_path.iterdir())) == 1


def test_damaged_vox_files_never_crash_or_balloon(write):
    luck, outcomes = random.Random(5), set()
    tracemalloc.start()
    try:
        for _ in range(600):
            data = bytearray(SCENE)
            for _ in range(luck.randint(1, 3)):
                at = luck.randrange(len(data) - len(PALETTE))
                patch = luck.choice([luck.randbytes(1), b"9", ints(luck.choice([-1, 0, 1, 2, 300, 2**31 - 1]))])
                data[at : at + len(patch)] = patch
            try:
                outcomes.add(
                    type(import_map([write(bytes(data), "a.vox")], ImportOptions(voxels_per_cell=luck.randint(1, 2))))
                )
            except FileError as error:
                outcomes.add(len(str(error).splitlines()))
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()
    assert len(outcomes) == 2
    assert 1 in outcomes


@pytest.mark.parametrize("export", [dungeon(), uvtt([ROOM], [DOOR], image=image((8, 8)))], ids=["dungeon", "uvtt"])
def test_damaged_json_never_crashes(write, export):
    luck, refused = random.Random(6), 0
    wrong = [None, True, -1, 0, 0.03, 2.5, 1e300, 10**400, float("nan"), "", "é\ud800", [], [[]], {}]
    for _ in range(300):
        part = damaged = json.loads(json.dumps(export))
        while True:
            key = luck.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[key], dict | list) or luck.random() < 0.2:
                break
            part = part[key]
        part[key] = luck.choice(wrong)
        try:
            import_map([write(damaged)])
        except FileError:
            refused += 1
    assert 0 < refused < 300


def test_the_command_reports_and_overwrites_only_when_told(write, tmp_path, capsys):
    source = write(uvtt([ROOM], [DOOR], image=image((8, 8)), lights=[{}]), "room.uvtt")
    out = tmp_path / "maps" / "room.toml"
    command = ["import", str(source), "--out", str(out)]
    assert run(command) == 0
    assert "8 × 8 × 3 cells, 5 thin walls, 1 door, 1 picture.\nLeft out: 1 light." in capsys.readouterr().out
    assert load_map(out).barriers == load_map(source).barriers
    assert run([*command, "--height", "5"]) == 2
    assert run([*command, "--height", "0", "--force"]) == 2
    assert load_map(out).size == (8, 8, 3)
    assert run([*command, "--height", "5", "--force"]) == 0
    assert load_map(out).size == (8, 8, 5)
    assert sorted(path.name for path in out.parent.iterdir()) == ["room-floor.png", "room.toml"]


def test_a_scenario_builds_on_another_tools_map(write):
    write(dungeon(), "crypt.json")
    path = write(b'map = { base = "crypt.json", fill = [{ material = "rubble", from = [0, 0, 0] }] }', "fight.toml")
    assert names(load_map(path), (0, 0, 0), (8, 2, 0)) == ["rubble", "water"]


def test_a_secret_door_stays_secret_in_the_written_map(write, tmp_path):
    run(["import", str(write(dungeon(6))), "--out", str(tmp_path / "a.toml")])
    assert [barrier.secret for barrier in load_map(tmp_path / "a.toml").barriers] == [True]
