import random
from dataclasses import replace
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from sim.grid.model import MATERIALS, SIDE_STEPS, SIDES, Barrier, Box, Grid, Material, Picture
from sim.ui.scene import MapState, Scene, Tint, TokenView, floor_of
from tests.ui.samples import NUMBER, cargo_ring, crew, showroom, station, voxels

SIZE = (640, 440)
VIEWS = list(product(range(4), (False, True)))


def staged(grid, rotation=0, plan=False):
    scene = Scene(grid)
    scene.camera.rect = pygame.Rect((0, 0), SIZE)
    scene.camera.set_view(rotation, plan)
    scene.fit()
    return scene


def pixels(scene):
    surface = pygame.Surface(SIZE, depth=32)
    assert scene.draw(surface)
    return pygame.surfarray.array3d(surface).astype(int)


def pixel_of(scene, point):
    return tuple(map(int, scene.camera.project(point)))


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
@pytest.mark.parametrize("unit", [2, 6, 14, 30, 96])
def test_the_picked_cell_is_the_one_drawn_at_that_pixel(rotation, plan, unit):
    primaries = [Material(name, colour, solid=True) for name, colour in zip("rgb", np.eye(3) * 200, strict=True)]
    chance = np.random.default_rng(unit + rotation)
    cells = chance.integers(0, 3, (36, 7, 4)) + len(MATERIALS)
    cells[chance.random(cells.shape) < 0.6] = 0
    scene = staged(Grid(cells.astype(np.uint16), (*MATERIALS, *primaries), open=True), rotation, plan)
    scene.camera.level, scene.camera.low_walls = 2, False
    scene.camera.look_at((31, 3, 1), unit)
    drawn = pixels(scene)
    hits = 0
    for offset in chance.uniform(-1, 1, (300, 2)) * min(5 * unit, 200):
        pixel = tuple((offset + scene.camera.rect.center).astype(int).tolist())
        pick = scene.pick(pixel)
        darkest, second, brightest = sorted(drawn[pixel])
        assert (pick is not None) == (second == 0 and brightest > darkest)
        if pick:
            hits += 1
            assert cells[pick.cell] - len(MATERIALS) == drawn[pixel].argmax()
            assert tuple(np.add(pick.cell, SIDE_STEPS[SIDES.index(pick.side)])) == pick.place
            assert pick.place[2] > 2 or pick.place not in scene.grid.box or not cells[pick.place]
    assert hits > 30


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_every_cell_of_a_walled_room_can_be_clicked(rotation, plan):
    scene = staged(
        Grid(voxels((7, 6, 4), ("wall", (0, 0, 0), (6, 5, 3)), ("air", (1, 1, 0), (5, 4, 3)))), rotation, plan
    )
    for cell in product(range(1, 6), range(1, 5), [0]):
        assert scene.pick(pixel_of(scene, floor_of(cell))).place == cell
        above = (*cell[:2], 3)
        assert scene.camera.cell_at(pixel_of(scene, floor_of(above)), 3) == above


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_doors_platforms_and_crates_are_picked(rotation, plan):
    scene = staged(showroom(), rotation, plan)
    scene.camera.level = 1
    assert scene.pick(pixel_of(scene, (3.5, 10, 0.3))).barrier.id == "front"
    assert scene.pick(pixel_of(scene, (3.5, 7.5, 0.7))).place == (3, 7, 0)
    scene.set_state(MapState(platforms={"lift": (14.2, 9, 1)}))
    on_lift = scene.pick(pixel_of(scene, (14.7, 9.5, 2)))
    assert (on_lift.platform, on_lift.place) == ("lift", (14, 9, 2))


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_zoom_keeps_the_point_under_the_pointer(rotation, plan):
    camera = staged(showroom(), rotation, plan).camera
    camera.look_at((3, 3, 0))
    point = camera.point_at((100, 77), 0)
    for steps in (1, 3, -9, 30):
        camera.zoom(steps, (100, 77))
        assert camera.project(camera.point_at((100, 77), 0)) == pytest.approx((100, 77))
        assert camera.point_at((100, 77), 0) == pytest.approx(point, abs=0.6)


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_changes_look_as_they_would_if_drawn_afresh(rotation, plan):
    chance = random.Random(rotation)
    scene = staged(showroom(), rotation, plan)
    for step in range(4):
        pixels(scene)
        cell = chance.randrange(20), chance.randrange(16), chance.randrange(3)
        scene.grid.voxels[cell] = chance.randrange(9)
        scene.invalidate(Box(cell, cell))
        state = MapState(
            {"front": step % 2 == 1},
            {"tilt": (chance.choice([0, 1, 2]), chance.choice(SIDES))},
            {"dark": chance.choice(["abundant", "standard"])},
            {"Hub": step % 2 == 0},
            {"lift": (chance.uniform(10, 16), 8, 1)},
        )
        scene.set_state(state)
        on = ("auto", "volume", "north", "air")[step]
        scene.tints = [Tint([(chance.randrange(20), chance.randrange(16), 0) for _ in range(9)], on=on)]
        fresh = staged(scene.grid, rotation, plan)
        fresh.camera, fresh.tints = scene.camera, scene.tints
        fresh.set_state(state)
        assert (pixels(scene) == pixels(fresh)).all()


@pytest.mark.parametrize("rotation", range(4))
def test_a_hole_in_a_deck_shows_the_deck_below(rotation):
    scene = staged(station(128, 16), rotation)
    scene.camera.level = 9
    scene.camera.look_at((64, 64, 9), 12)
    pixels(scene)
    hole = Box((58, 58, 8), (70, 70, 9))
    cells = scene.grid.voxels.copy()
    cells[hole.slices] = 0
    scene.set_grid(replace(scene.grid, voxels=cells), hole)
    fresh = Scene(scene.grid)
    fresh.camera = scene.camera
    assert (pixels(scene) == pixels(fresh)).all()
    assert 0 <= scene.pick(scene.camera.rect.center).cell[2] < 8


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_the_unknown_is_not_given_away(rotation, plan):
    grid = showroom()
    known = np.zeros(grid.size, bool)
    known[:7, :9] = True
    other = np.where(known, grid.voxels, np.random.default_rng(rotation).integers(0, 9, grid.size)).astype(np.uint16)
    secret = Barrier(Box((12, 12, 0), (13, 13, 1)), "east")
    unlike = replace(
        grid, voxels=other, barriers=(grid.barriers[-1], secret), fields=(), zones=(), networks=(), platforms=()
    )
    pictures = []
    for version in (grid, unlike):
        scene = staged(version, rotation, plan)
        scene.camera.level = 3
        pixels(scene)
        scene.set_sight(known, known)
        scene.fit()
        scene.tints = [Tint(product(range(20), range(16), [0]))]
        pictures.append(pixels(scene))
        assert scene.pick(pixel_of(scene, (15.5, 5.5, 0))) is None or not plan
    assert (pictures[0] == pictures[1]).all()


def test_what_is_remembered_is_dimmer_than_what_is_seen():
    scene = staged(showroom(), plan=True)
    known = np.ones(scene.grid.size, bool)
    scene.set_sight(known, known)
    at = pixel_of(scene, (7.5, 8.5, 0))
    seen = pixels(scene)[at].sum()
    scene.set_sight(known, ~known)
    assert 0.2 * seen < pixels(scene)[at].sum() < 0.6 * seen


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_a_picture_lies_on_its_cells(rotation, plan):
    image = Image.new("RGB", (80, 60), (0, 0, 250))
    image.paste((250, 0, 0), (60, 0, 80, 20))
    image.save(data := BytesIO(), "PNG")
    picture = Picture(Path("floor.png"), Box((1, 1, 0), (4, 3, 0)), data.getvalue())
    scene = staged(Grid(voxels((6, 5, 2)), pictures=(picture,)), rotation, plan)
    drawn = pixels(scene)
    for x, y in product(range(1, 5), range(1, 4)):
        expected = (250, 0, 0) if (x, y) == (4, 1) else (0, 0, 250)
        assert drawn[pixel_of(scene, (x + 0.5, y + 0.5, 0))] == pytest.approx(expected, abs=4)


def test_an_upper_storeys_picture_lies_on_its_thin_floor():
    Image.new("RGB", (8, 8), (0, 250, 0)).save(data := BytesIO(), "PNG")
    storey = Box((0, 0, 2), (3, 3, 2))
    picture = Picture(Path("upper.png"), storey, data.getvalue())
    scene = staged(Grid(voxels((6, 5, 4)), barriers=(Barrier(storey, "down"),), pictures=(picture,)))
    scene.camera.level = 3
    assert pixels(scene)[pixel_of(scene, (1.5, 1.5, 2))] == pytest.approx((0, 250, 0), abs=4)


def test_a_drop_line_ends_on_a_platform():
    scene = staged(showroom())
    assert scene.ground_under((16, 8, 3)) == (16.5, 8.5, 2)
    scene.set_state(MapState(platforms={"lift": None}))
    assert scene.ground_under((16, 8, 3)) == (16.5, 8.5, 0)


def test_every_material_looks_different():
    looks = {pixels(staged(Grid(voxels((1, 1, 3), (name, (0, 0, 0)))))).tobytes() for name in NUMBER}
    assert len(looks) == len(NUMBER)


@pytest.mark.parametrize("rotation", range(4))
def test_stairs_rise_towards_their_ledge(rotation):
    cells = voxels((3, 3, 3), ("stairs", (1, 1, 0)), ("wall", (2, 1, 0)), ("wall", (1, 0, 0), (1, 0, 2)))
    scene = staged(Grid(cells), rotation, plan=True)
    drawn = pixels(scene)
    treads = [drawn[pixel_of(scene, (x, 1.5, 0))].sum() for x in (1.125, 1.375, 1.625, 1.875)]
    assert treads == sorted(set(treads))


@pytest.mark.parametrize(("rotation", "plan"), VIEWS)
def test_tokens_are_picked_where_they_are_drawn(rotation, plan, tmp_path):
    Image.new("RGB", (30, 50), (0, 250, 0)).save(tmp_path / "face.png")
    scene = staged(cargo_ring(), rotation, plan)
    scene.tokens = [
        *crew()[:2],
        TokenView("\0王\u200b", (20, 11.5, 1), size="huge", picture=tmp_path / "face.png"),
        TokenView("lost", (10, 3, 1), dead=True, picture=tmp_path / "missing.png"),
    ]
    drawn = pixels(scene)
    for token in scene.tokens:
        assert scene.token_at(scene.token_rect(token.id).center) == token
    assert drawn[scene.token_rect(scene.tokens[2].id).center] == pytest.approx((0, 250, 0), abs=5)
    assert scene.token_at((1, 1)) is None


def test_a_token_behind_terrain_shows_faintly():
    def brightest(*fills):
        scene = staged(Grid(voxels((6, 6, 6), *fills)))
        scene.camera.level, scene.tokens = 5, [TokenView("a", (1, 1, 0))]
        drawn, rect = pixels(scene), scene.token_rect("a")
        area = drawn[rect.left : rect.right, rect.top : rect.centery]
        return (area[..., 2] - area[..., 0]).max()

    assert 70 < brightest(("wall", (2, 2, 0), (4, 4, 3))) < brightest() - 20


def test_the_first_level_shown_is_under_the_first_ceiling():
    assert Scene(station(24, 16)).camera.level == 7
    thin = Barrier(Box((0, 0, 3), (4, 4, 3)), "down")
    assert Scene(Grid(voxels((5, 5, 6)), barriers=(thin,))).camera.level == 2
