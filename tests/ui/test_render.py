import pytest
from PIL import Image

from sim.cli import run

MAP = 'size = [9, 5, 3]\nfill = [{ material = "rock", from = [0, 0, 0], to = [2, 1, 1] }]'


@pytest.fixture
def render(tmp_path):
    (tmp_path / "map.toml").write_text(MAP)
    return lambda *options, out="x.png": run(
        ["render", str(tmp_path / "map.toml"), "--out", str(tmp_path / out), *options]
    )


def test_each_option_changes_the_picture(render, tmp_path):
    pictures = set()
    for options in ([], ["--plan"], ["--rotation", "90"], ["--level", "0"]):
        assert render("--size", "400x300", *options) == 0
        with Image.open(tmp_path / "x.png") as image:
            assert image.size == (400, 300)
            pictures.add(image.tobytes())
    assert len(pictures) == 4


@pytest.mark.parametrize("size", [(16, 16), (160, 90), (16, 900)])
def test_small_pictures_have_the_size_asked_for(render, tmp_path, size):
    assert render("--size", "{}x{}".format(*size)) == 0
    with Image.open(tmp_path / "x.png") as image:
        assert image.size == size
        assert len(image.getcolors(1 << 20)) > 10


@pytest.mark.parametrize(
    ("options", "out", "cause"),
    [(["--size", "big"], "x.png", "--size"), (["--level", "3"], "x.png", "0 to 2"), ([], "map.toml", ".png")],
)
def test_bad_options_are_explained_and_nothing_is_written(render, tmp_path, capsys, options, out, cause):
    assert render(*options, out=out) == 2
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == [MAP]


def test_a_plan_has_numbers_in_its_margin(render, tmp_path, capsys):
    assert render("--plan", "--size", "600x600") == 0
    assert capsys.readouterr().err.startswith("Wrote ")
    with Image.open(tmp_path / "x.png") as image:
        assert image.convert("L").crop((0, 0, 22, 600)).getextrema()[1] > 150
