import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from sim.files.data import get
from sim.files.drafts import barriers, fields, regions, resize, shapes, things
from sim.files.drafts.draft import Refused
from sim.files.drafts.storage import new_draft, open_draft, save
from sim.files.errors import FileError
from sim.files.maps.document import map_document
from sim.files.maps.load import load_map
from sim.files.scenarios.load import load
from sim.files.scenarios.shipped import shipped
from sim.files.toml.spans import comments
from sim.grid.boxes import spanning
from sim.grid.model import SIDES, Box

BASE = """size = [8, 6, 4]
materials.moss = { like = "rock", colour = "#508040" }
fill = [{ material = "moss", from = [0, 0, 0], to = [7, 1, 1] }]
barrier = [{ from = [3, 3, 0], to = [3, 5, 1], side = "east" }]
"""
FILES = {
    "bare": '# a map\nlayers = ["""\n    ###.\n    # ~\n    """, "", "..o"] # drawn\n[materials] # none\n',
    "fills": """size = [9, 7, 3]
legend = { " " = "water", "." = "rock" }
layers = ["#  .\\n .\\n"]
fill = [
  { material = "wall", from = [0, 0, 0], to = [4, 4, 1] }, # outer
  { material = "air", from = [1, 1, 0], to = [3, 3, 1] }, # inner
  { material = "low", from = [8, 6, 2] },
]
""",
    "named": '# on a base\nmap = "base.toml" # shared\ninclude = "level-3"\n'
    "team.party = { from = [0, 3, 0], to = [2, 5, 0] }\n",
    "overlay": '[map]\nbase = "base.toml"\nlayers = ["""\n.\n   :\n"""]\n',
    "everything": (Path(__file__).parents[1] / "scenarios" / "everything.toml").read_text(),
}


def draft_from(text, name="file.toml"):
    Path("base.toml").write_text(BASE)
    Path(name).write_text(text)
    return open_draft(name)


def named_cells(grid):
    return np.array([material.name for material in grid.materials])[grid.voxels].tolist()


def edit_at_random(draft, dice):
    def cell():
        return tuple(dice.randrange(side) for side in draft.grid.size)

    def resized():
        size, offset = [dice.randint(3, 12) for _ in range(3)], [dice.randint(-1, 2) for _ in range(3)]
        draft.change("Resize", resize.resized(draft, tuple(size), tuple(offset)).keys)

    box, material = spanning(cell(), cell()), dice.randrange(len(draft.grid.materials))
    thing = dice.choice([*things.things(draft)] or [None])
    spot = cell()
    edits = [
        lambda: draft.paint("Box", box, material),
        lambda: draft.paint("Brush", Box(spot, spot), material),
        lambda: draft.paint("Brush", Box(spot, spot), material),
        lambda: regions.flood(draft, spot, material),
        lambda: regions.paste(draft, regions.copy(draft, box), spot),
        lambda: regions.clear(draft, box),
        lambda: regions.lift(draft, box),
        lambda: barriers.lay(draft, [(box, dice.choice(SIDES))], dice.choice(["wall", "door", "window"])),
        lambda: barriers.cut(draft, box, dice.choice(SIDES)),
        lambda: things.add(draft, "gravity", {"from": list(box.low), "to": list(box.high), "g": 0}),
        lambda: things.add_node(draft, dice.choice(["", "transmat"]), spot),
        lambda: things.add_token(draft, "Raider", "foe", box, dice.choice([1, 1, 2])),
        lambda: thing and things.move(draft, thing, (1, -1, 0)),
        lambda: thing and things.remove(draft, thing),
        lambda: fields.write(draft, ("map", "materials", f"m{dice.randrange(3)}", "colour"), "#123456"),
        lambda: fields.write(draft, ("about",), 'Two\n"lines" \\ é'),
        resized,
        draft.undo,
        draft.redo,
    ]
    with suppress(Refused):
        dice.choice(edits)()


def outcome(loader):
    try:
        document = loader().document()
    except FileError as error:
        return sorted(problem.message for problem in error.problems)
    for key in ("materials", "legend", "layers"):  # their order is free, so the cells are compared by name
        document["map"].pop(key, None)
    return document


@pytest.mark.parametrize("name", FILES)
def test_saving_then_loading_gives_the_same_scenario(name):
    for seed in range(14):
        dice, draft = random.Random(seed), draft_from(FILES[name])
        first = named_cells(draft.grid)
        for step in range(12):
            edit_at_random(draft, dice)
            if step % 4 == 3:
                save(draft)
                again = open_draft("file.toml")
                assert named_cells(again.grid) == named_cells(draft.grid), seed
                assert outcome(lambda: load("file.toml")) == outcome(draft.load), seed
                assert sorted(comments(Path("file.toml").read_text())) == sorted(comments(FILES[name])), seed
        while draft.undo_label:
            draft.undo()
        assert named_cells(draft.grid) == first, seed
        assert Path("base.toml").read_text() == BASE


def test_painting_changes_only_those_letters():
    text = '# mine\nsize = [4, 2, 1]\nlegend.W = "wall"\nlayers = ["""\n    WWW.\n    W\n    """]\n'
    draft = draft_from(text)
    draft.paint("Brush", Box((3, 0, 0), (3, 0, 0)), 1)
    save(draft)
    assert Path("file.toml").read_text() == text.replace("WWW.", "WWWW").replace('    """', '"""')


def test_levels_that_stay_empty_are_not_written():
    draft = new_draft(size=(2, 1, 4))
    draft.paint("Paste", draft.grid.box, [1, 0, 0, 0])
    assert draft.keys["map"]["layers"] == ["##\n"]


def test_a_turned_piece_turns_large_tokens_and_velocities():
    token = '{ id = "ogre", size = "large", at = [0, 0, 0], velocity = [10, 5, 0] }'
    draft = draft_from(f"map.size = [8, 8, 2]\ntoken = [{token}]\n")
    regions.paste(draft, regions.turned(regions.copy(draft, Box((0, 0, 0), (3, 2, 1)))), (4, 4, 0))
    assert draft.keys["token"][1] == {"id": "ogre2", "size": "large", "at": [5, 4, 0], "velocity": [-5, 10, 0]}


def test_painting_over_a_base_keeps_the_link():
    draft = draft_from(FILES["named"])
    draft.paint("Brush", Box((5, 4, 0), (5, 4, 0)), 1)
    save(draft)
    Path("base.toml").write_text(BASE.replace('"moss", from', '"glass", from'))
    cells = named_cells(load_map("file.toml"))
    assert (cells[5][4][0], cells[6][1][0]) == ("wall", "glass")


def test_a_gesture_is_one_step_and_a_new_edit_ends_redo():
    draft, stroke = new_draft(), object()
    for x in range(5):
        draft.paint("Brush", Box((x, 0, 0), (x, 0, 0)), 1, gesture=stroke)
    draft.undo()
    assert (draft.grid.voxels.any(), draft.unsaved, draft.redo_label) == (False, False, "Brush")
    draft.redo()
    assert draft.grid.voxels.sum() == 5
    draft.undo()
    things.add_node(draft, "", (0, 0, 0))
    assert draft.redo_label == ""


def test_a_flood_stops_at_thin_walls_and_passes_gaps():
    draft = new_draft(size=(8, 8, 1))
    barriers.lay(draft, barriers.around(Box((2, 2, 0), (4, 5, 0))), "wall")
    assert regions.flooded(draft.grid, (3, 3, 0)).sum() == 12
    barriers.cut(draft, Box((5, 4, 0), (5, 4, 0)), "west")
    assert regions.flooded(draft.grid, (3, 3, 0)).sum() == 64


def test_resizing_names_all_that_it_would_lose():
    draft = draft_from(FILES["everything"])
    draft.paint("Box", Box((11, 3, 0), (11, 3, 1)), 1)
    losses = resize.resized(draft, (9, 6, 5)).losses
    assert losses[:4] == ["2 cells of terrain", "platform lift", "node east", "goal bring"]
    assert "part of gravity well" in losses


def test_room_added_to_the_west_moves_everything():
    Path("party.toml").write_text('token = [{ id = "guest", at = [2, 2, 0] }]')
    draft = draft_from('include = "party.toml"\n' + FILES["everything"])
    grown = resize.resized(draft, (15, 6, 5), (3, 0, 0))
    draft.change("Resize", grown.keys)
    assert (grown.losses, draft.problems()) == ([], [])
    assert draft.keys["script"][0]["via"] == [[3, 1, 0]]
    assert draft.keys["script"][8]["moves"] == {"ana": [13, 0, 0]}
    assert draft.keys["script"][5]["change"] == [-5, 0, 0]
    assert draft.load().scenario.creatures[0].start.low == (5, 2, 0)


def test_references_follow_a_new_name():
    draft = draft_from(FILES["everything"])
    for place, name in (
        (("token", 0, "id"), "ann"),
        (("map", "barrier", 0, "id"), "lock"),
        (("creature", 0, "name"), "X"),
    ):
        fields.write(draft, place, name)
    fields.rename(draft, ("team", "foe"), "them")
    assert draft.problems() == []
    assert draft.keys["goal"][2] == {"team": "them", "kind": "defeat", "token": "ann"}


def test_changing_part_of_an_inherited_key_keeps_the_rest():
    draft = new_draft()
    place = things.add_token(draft, "Raider", "foe", Box((1, 1, 0), (1, 1, 0)))
    before = draft.load().scenario.creatures[0].actions
    fields.write(draft, (*place, "actions", 0, "to_hit"), 9)
    after = draft.load().scenario.creatures[0].actions
    assert ([each.name for each in after], after[0].to_hit) == ([each.name for each in before], 9)


def test_problems_arise_and_go():
    draft = new_draft()
    things.add_token(draft, "Raider", "foe", Box((1, 1, 0), (1, 1, 0)))
    things.add(draft, "platform", {"at": [5, 5, 0], "size": [2, 2, 1]})
    draft.paint("Box", Box((1, 1, 0), (1, 1, 0)), 1)
    assert [(each.place, "solid" in each.message) for each in draft.problems()] == [(("token", 0, "at"), True)]
    draft.undo()
    draft.paint("Box", Box((5, 5, 0), (5, 5, 0)), 1)
    assert [each.place for each in draft.problems()] == [("map", "platform", 0, "at")]
    assert len(draft.grid.platforms) == 1
    draft.undo()
    assert draft.problems() == []


def test_a_material_in_use_cannot_be_removed_but_can_be_renamed():
    draft = new_draft()
    fields.write(draft, ("map", "materials", "moss"), {"like": "rock"})
    draft.paint("Brush", Box((0, 0, 0), (0, 0, 0)), 9)
    with pytest.raises(Refused, match="still has cells"):
        fields.write(draft, ("map", "materials", "moss"), None)
    fields.rename(draft, ("map", "materials", "moss"), "lichen")
    assert named_cells(draft.grid)[0][0][0] == "lichen"


def test_terrain_becomes_a_platform_and_back():
    draft = new_draft()
    draft.paint("Box", Box((2, 2, 1), (4, 3, 1)), 2)
    before = map_document(draft.grid)
    place = regions.lift(draft, Box((1, 1, 1), (4, 4, 2)))
    assert (draft.grid.voxels.any(), draft.grid.platforms[0].voxels.sum()) == (False, 12)
    regions.set_down(draft, things.thing_at(draft, place))
    assert map_document(draft.grid) == before


def test_every_key_that_files_use_has_a_field():
    def check(shape, value, place):
        shape = shape.fitted(value)
        if not shape.is_branch:
            assert not isinstance(value, dict) and (shape.kind in ("cell", "triple")) == isinstance(value, list), place
            return
        value = shape.full(value)
        for key in value if isinstance(value, dict) else range(len(value)):
            assert shape.kind != "table" or key in shape.fields, (*place, key)
            check(shape.child(key), get(value, (key,)), (*place, key))

    check(shapes.scenario(), draft_from(FILES["everything"]).keys, ())
    for path in shipped().values():
        if load(path).day is None:
            check(shapes.scenario(), open_draft(path).keys, (path.name,))
    entries = [entry.document for entry in new_draft().cast.bestiary.entries()]
    check(shapes.scenario(), {"creature": entries}, ())
