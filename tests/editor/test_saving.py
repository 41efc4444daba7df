import errno
import json
import os
import struct
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from sim.files.drafts import autosave, fields, things
from sim.files.drafts.draft import Refused
from sim.files.drafts.storage import ChangedOnDisk, new_draft, open_draft, save
from sim.files.errors import FileError
from sim.files.maps.document import picture_bytes
from sim.files.maps.load import load_map
from sim.files.scenarios.load import load
from sim.files.scenarios.shipped import shipped
from sim.grid.model import Box
from tests.files.test_map_imports import ROOM, image, uvtt

TEXT = "# mine\nsize = [4, 4, 2]\n"
CORNER = Box((0, 0, 0), (0, 0, 0))


def edited(text=TEXT):
    Path("map.toml").write_bytes(text.encode())
    draft = open_draft("map.toml")
    draft.paint("Brush", CORNER, 1)
    return draft


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, path in shipped().items()
        if "[[stage]]" not in path.read_text() and "stage =" not in path.read_text()
    ],
)
def test_a_shipped_scenario_is_saved_only_as_a_copy_that_plays_the_same(name):
    draft = open_draft(name)
    with pytest.raises(Refused):
        save(draft)
    with pytest.raises(FileError, match="shipped"):
        save(draft, shipped()[name])
    save(draft, Path("copy.toml"))
    assert ".." not in str(draft.keys.get("include", "")) + str(draft.editable["map"].get("base", ""))
    assert load("copy.toml").document() == load(name).document()


def test_an_imported_map_is_saved_beside_its_source():
    chunks = b"SIZE" + struct.pack("<5i", 12, 0, 2, 2, 2) + b"XYZI" + struct.pack("<3i4B", 8, 0, 1, 0, 0, 0, 1)
    data = b"VOX " + struct.pack("<i", 150) + b"MAIN" + struct.pack("<2i", 0, len(chunks)) + chunks
    Path("ship.vox").write_bytes(data)
    draft = open_draft("ship.vox")
    assert not draft.stored.writable
    save(draft, draft.path)
    assert Path("ship.vox").read_bytes() == data
    assert (load_map("ship.toml").voxels == load_map("ship.vox").voxels).all()


def test_an_imported_picture_gets_a_file_of_its_own():
    Path("inn.dd2vtt").write_text(json.dumps(uvtt([ROOM], image=image((80, 80)))))
    draft = open_draft("inn.dd2vtt")
    draft.paint("Brush", CORNER, 1)
    save(draft, Path("out/inn.toml"))
    draft.undo()
    save(draft)
    saved, imported = load_map("out/inn.toml"), load_map("inn.dd2vtt")
    assert (saved.barriers, picture_bytes(saved.pictures[0])) == (
        imported.barriers,
        picture_bytes(imported.pictures[0]),
    )
    assert sorted(path.name for path in Path("out").iterdir()) == ["inn-floor.png", "inn.toml"]


def test_a_full_disk_leaves_the_old_file_and_the_unsaved_work(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    draft = edited()
    monkeypatch.setattr(os, "fsync", full)
    for target in (None, Path("elsewhere/other.toml")):
        with pytest.raises(FileError, match="no space left"):
            save(draft, target)
    assert (Path("map.toml").read_text(), draft.unsaved, draft.path.name) == (TEXT, True, "map.toml")
    assert [path.name for path in Path().rglob("*") if path.is_file()] == ["map.toml"]


def test_a_read_only_file_is_left_alone():
    draft = edited()
    Path("map.toml").chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        save(draft)


def test_a_file_that_changed_or_appeared_meanwhile_is_not_overwritten_unasked():
    for draft in (edited(), new_draft(Path("new.toml"))):
        draft.path.write_text("# theirs\n")
        for target in (None, draft.path):
            with pytest.raises(ChangedOnDisk):
                save(draft, target)
        assert draft.path.read_text() == "# theirs\n"
        save(draft, overwrite=True)
        assert load_map(draft.path).size == draft.grid.size


def test_saving_elsewhere_keeps_the_files_that_it_names_even_after_undo():
    Path("base.toml").write_text(TEXT)
    Path("party.toml").write_text('token = [{ id = "ana", at = [1, 1, 0] }]')
    Image.new("RGB", (2, 2)).save("bo.png")
    draft = edited(
        'map = "base.toml"\ninclude = "party.toml"\ntoken = [{ id = "bo", at = [2, 2, 0], picture = "bo.png" }]'
    )
    for used in ("base.toml", "party.toml"):
        with pytest.raises(FileError, match="built from"):
            save(draft, Path(used))
    save(draft, Path("deep/er/copy.toml"))
    draft.undo()
    save(draft)
    assert [each.id for each in load("deep/er/copy.toml").scenario.creatures] == ["ana", "bo"]


def test_a_map_file_stays_one_until_it_has_tokens():
    draft = edited("\ufeff" + TEXT.replace("\n", "\r\n"))
    save(draft)
    assert Path("map.toml").read_bytes().startswith(b"# mine\r\nsize = [4, 4, 2]\r\nlayers")
    things.add_token(draft, "Raider", "foe", Box((1, 1, 0), (1, 1, 0)))
    save(draft)
    assert Path("map.toml").read_text().startswith("# mine\ntoken = ")
    assert load_map("map.toml").voxels.sum() == len(load("map.toml").scenario.creatures) == 1


@pytest.mark.parametrize("text", ["", "# the cellar\n"])
def test_an_empty_file_is_a_new_map(text):
    save(edited(text))
    assert load_map("map.toml").solid().sum() == 1 and Path("map.toml").read_text().startswith(text)


def test_a_file_with_mistakes_opens_and_can_be_mended():
    draft = edited(
        'map.size = [4, 4, 2]\nmap.zone = [{ from = [9, 9, 9], power = "x" }]\ntoken = [{ id = "a", hpp = 3 }]'
    )
    assert {problem.place for problem in draft.problems()} >= {("map", "zone", 0, "power"), ("token", 0, "hpp")}
    for place, value in ((("map", "zone", 0), None), (("token", 0, "hpp"), None), (("token", 0, "at"), [1, 1, 0])):
        fields.write(draft, place, value)
    assert draft.problems() == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('name = "Notes"', "holds no map"),
        ("format = 2\nmap.size = [2, 2, 2]", "newer Driftgrid"),
        ("stage = []", "is a day"),
        ("size = [2, 2, 2]\n" + "a." * 450 + "a = 1", "nested too deeply"),
        ("map = 3", "map: should be a table"),
        ("base = 3", "base: should be"),
        ('\nlayers = ["?"]', "map.toml:2: layers"),
        ('map = "gone.toml"', "there is no file"),
    ],
)
def test_what_cannot_be_edited_is_refused_with_the_reason(text, words):
    with pytest.raises(FileError, match=words):
        edited(text)


def test_a_crash_loses_only_seconds():
    draft = edited()
    (running := autosave.Autosave(draft)).tick(autosave.INTERVAL)
    assert autosave.leftovers() == []
    running.release()  # as the end of its process does
    (autosave.folder() / "junk.json").write_text("[")
    [leftover] = autosave.leftovers()
    back = leftover.draft()
    assert (back.keys, back.unsaved, Path("map.toml").read_text()) == (draft.keys, True, TEXT)
    save(back)
    leftover.discard()
    autosave.Autosave(back).write()
    assert (autosave.leftovers(), Path("map.toml").read_text()[:7]) == ([], "# mine\n")


@pytest.mark.parametrize(("letter", "count"), [(",", 2_000_001), ("é", 12_000_000)])
def test_unsaved_work_is_offered_back_when_its_copy_is_past_the_limits_of_a_file(letter, count):
    draft = edited()
    draft.stored = replace(draft.stored, text=f"{TEXT}# {letter * count}\n")
    (running := autosave.Autosave(draft)).write()
    running.release()
    assert [leftover.draft().keys for leftover in autosave.leftovers()] == [draft.keys]
