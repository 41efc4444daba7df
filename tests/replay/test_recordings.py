import doctest
import json
import random
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import sim
from sim import commands, rulings
from sim.engine import events
from sim.files.maps.document import picture_bytes
from sim.files.maps.load import load_map
from sim.files.recordings import Session, interrupted_games, is_recording, read_recording, write_recording
from sim.files.recordings.shapes import event_document, events_from
from sim.ui.replay.outputs import story_of
from tests.replay.games import FIXTURES, SAVED, STOWAWAY, random_game, rewritten

GAMES = [(STOWAWAY, 1), (STOWAWAY, 2), (STOWAWAY, 3), ("breach", 4), ("barge", 5)]


@pytest.fixture
def session():
    return Session.start(sim.load(STOWAWAY))


@pytest.mark.parametrize(("file", "seed"), GAMES)
def test_a_saved_game_opens_seeks_verifies_and_exports_as_it_was_played(file, seed):
    session, states = random_game(file, seed)
    session.save("game.driftgrid")
    recording = read_recording("game.driftgrid")
    assert recording.entries == session.recording.entries
    assert recording.loaded.scenario.creatures == session.loaded.scenario.creatures
    assert recording.loaded.document() == session.loaded.document(script=False)
    game = recording.game_at(0)
    for position in random.Random(seed).sample(range(len(states)), len(states)):
        recording.seek(game, position)
        assert game.snapshot() == states[position]
    assert sim.verify(recording) is None
    assert sim.export(recording, "again.toml") == []
    again = sim.run("again.toml").game
    assert [(each.id, each.hp, each.place) for each in again.bodies] == [
        (each.id, each.hp, each.place) for each in session.game.bodies
    ]


def test_every_kind_of_event_can_be_written_and_read():
    kinds = [kind for kind in vars(events).values() if isinstance(kind, type) and events.Event in kind.__bases__]
    blanks = events_from([{"event": kind.__name__, "path": [[1, 2, 3]]} for kind in kinds])
    assert [type(event) for event in blanks] == kinds and len(kinds) > 20
    assert events_from(json.loads(json.dumps([event_document(event) for event in blanks]))) == blanks


def test_seeking_past_snapshots_gives_the_state_that_playing_gave(session):
    states = [session.game.snapshot()]
    for number in range(430):
        session.apply(rulings.SetToken("zoe", hp=1 + number % 29) if number % 3 else commands.EndTurn())
        states.append(session.game.snapshot())
    session.save("long.driftgrid")
    recording = read_recording("long.driftgrid")
    assert [recording.state_at(position) for position in range(431)] == states
    rewritten("long.driftgrid", "bad.driftgrid", 203, lambda line: line["state"]["tokens"]["rat"].update(hp=99))
    with pytest.raises(sim.FileError, match=r"bad.driftgrid:203: is damaged"):
        read_recording("bad.driftgrid")


def test_a_recording_cut_at_any_byte_opens_up_to_its_last_whole_command():
    data, whole = SAVED.read_bytes(), read_recording(SAVED)
    ends = [index for index, byte in enumerate(data) if byte == ord("\n")]
    in_a_letter = data.index("Zoë fires".encode()) + 3
    cuts = {0, 1, in_a_letter, *(end + step for end in ends for step in (-1, 0, 1, 2))}
    for cut in cuts | set(random.Random(0).sample(range(len(data)), 120)):
        Path("cut.driftgrid").write_bytes(data[:cut])
        count = sum(end <= cut for end in ends) - 3
        if count < 0:
            with pytest.raises(sim.FileError, match="cut short before its game begins" if cut else "is empty"):
                read_recording("cut.driftgrid")
        else:
            recording = read_recording("cut.driftgrid")
            assert recording.entries == whole.entries[:count]
            assert recording.cut_short == (cut not in ends and data[:cut][-1] != ord("\n"))


def test_undo_and_redo_have_no_limit_and_a_new_command_ends_redo(session):
    start = session.game.snapshot()
    for _ in range(5):
        session.apply(commands.EndTurn())
    end = session.game.snapshot()
    while session.undo():
        pass
    assert (session.game.snapshot(), session.unsaved) == (start, False)
    while session.redo():
        pass
    assert (session.game.snapshot(), session.unsaved) == (end, True)
    session.save("game.driftgrid")
    session.undo()
    session.apply(commands.Dodge())
    assert (session.can_redo, session.unsaved, session.position) == (False, True, 5)


def test_refusals_and_open_questions_are_not_recorded(session):
    assert session.apply(commands.Move((11, 0, 1))).refusal
    assert session.apply(commands.Attack("pistol", "rat"), sim.Answers([18])).question
    assert session.position == 0
    session.apply(commands.Attack("pistol", "rat"), sim.Answers([18, 2]))
    assert session.last.step["dice"] == [18, 2]


def test_undoing_a_new_token_frees_its_id_and_its_team(session):
    start = session.game.snapshot()
    session.add_token({"id": "x", "creature": "drone", "team": "bots", "at": [1, 1, 1]})
    session.undo()
    assert (session.game.snapshot(), session.game.teams) == (start, ["party", "crew"])
    session.add_token({"id": "x", "hp": 77, "team": "CREW", "at": [1, 1, 1]})
    assert (session.game.body("x").hp, session.game.teams) == (77, ["party", "crew"])
    with pytest.raises(sim.FileError, match='already a token or platform "x"'):
        session.add_token({"id": "x", "at": [2, 1, 1]})


def test_the_file_needs_no_other(tmp_path):
    folder = tmp_path / "campaign"
    folder.mkdir()
    Image.new("RGB", (8, 8), "red").save(folder / "face.png")
    files = {
        "map.toml": 'size = [5, 5, 2]\npicture = [{ file = "face.png", from = [0, 0, 0], to = [4, 4, 0] }]',
        "party.toml": 'token = [{ id = "ana", at = [0, 0, 0], picture = "face.png" }]',
        "beasts.toml": 'creature = [{ name = "newt", hp = 3 }, { name = "eel", hp = 41, picture = "face.png" }]',
        "fight.toml": 'map = "map.toml"\ninclude = "party.toml"\nbestiary = "beasts.toml"\n'
        'token = [{ id = "newt", creature = "newt", team = "foe", at = [3, 3, 0] }]',
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    face = (folder / "face.png").read_bytes()
    session = Session.start(sim.load(folder / "fight.toml"))
    session.add_token({"id": "eel", "creature": "eel", "team": "foe", "at": [2, 2, 0]})
    session.save("game.driftgrid")
    folder.rename("elsewhere")
    opened = Session.open("game.driftgrid")
    assert [body.hp for body in opened.game.bodies] == [10, 3, 41]
    assert opened.history.pictures == {"ana": face, "eel": face}
    assert picture_bytes(opened.game.scenario.grid.pictures[0]) == face
    assert "campaign" not in Path("game.driftgrid").read_text()


def test_a_killed_game_is_offered_back_and_a_running_one_is_not():
    program = (
        "import sys, sim\n"
        f"session = sim.Session.start(sim.load({str(STOWAWAY)!r}), journal=True)\n"
        "for hp in (5, 6, 7): session.apply(sim.rulings.SetToken('zoe', hp=hp))\n"
        "session.undo(); session.undo(); session.apply(sim.rulings.SetToken('zoe', hp=21))\n"
        "print(flush=True); sys.stdin.read()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        assert interrupted_games() == []
        child.kill()
    [game] = interrupted_games()
    session = Session.resume(game)
    assert (game.name, session.position, session.game.body("zoe").hp) == ("The stowaway", 2, 21)
    assert session.unsaved and interrupted_games() == []
    session.close()
    assert list(game.path.parent.iterdir()) == []


def test_play_goes_on_when_the_journal_cannot_be_written():
    Path("home").write_text("a file where the folder should be")
    session = Session.start(sim.load(STOWAWAY), journal=True)
    session.apply(commands.EndTurn())
    assert session.position == 1 and "crash" in session.problem
    Path("home").unlink()
    session.apply(commands.EndTurn())
    assert not session.problem and len(read_recording(session.journal.path).entries) == 2
    session.close()


def test_a_full_disk_costs_neither_the_saved_game_nor_the_journal_so_far():
    resource = pytest.importorskip("resource")
    session = Session.start(sim.load(STOWAWAY), journal=True)
    for hp in (5, 6):
        session.apply(rulings.SetToken("zoe", hp=hp))
    session.save("game.driftgrid")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (session.journal.path.stat().st_size + 20, before[1]))
    try:
        for hp in (7, 8):
            session.apply(rulings.SetToken("zoe", hp=hp))
        with pytest.raises(sim.FileError, match="cannot be written"):
            session.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert session.unsaved and "crash" in session.problem
    assert [len(read_recording(path).entries) for path in (session.path, session.journal.path)] == [2, 2]
    session.apply(commands.EndTurn())
    assert not session.problem and read_recording(session.journal.path).state_at(5) == session.game.snapshot()
    session.close()


def test_a_read_only_game_is_not_saved_over(session):
    session.save("game.driftgrid")
    session.path.chmod(0o444)
    session.apply(commands.EndTurn())
    with pytest.raises(sim.FileError, match="read-only"):
        session.save()
    assert session.unsaved and read_recording(session.path).entries == []


def test_the_files_of_format_1_still_open():
    assert load_map(FIXTURES / "hold.toml").size == (12, 5, 4)
    assert len(sim.load(STOWAWAY).script) == 8
    session = Session.open(SAVED)
    game = session.game
    assert [(body.id, body.at, body.hp) for body in game.bodies] == [
        ("zoe", (4, 2, 3), 30),
        ("rat", (9, 2, 1), 0),
        ("boss", (9, 3, 1), 20),
        ("help", (2, 1, 2), 16),
    ]
    assert sim.status(game, "boss").conditions == ["poisoned"] and game.world.door("hatch").open
    assert "Zoë attacks Rat with pistol" in story_of(session.recording)
    assert session.apply(commands.EndTurn()).refusal is None


def test_another_releases_fields_and_words_do_not_stop_it():
    def newer(line):
        line["changes"]["tokens"]["zoe"]["morale"] = 3
        line["events"] += [{"event": "Cheered"}, {"event": "Did", "who": "zoe", "deed": "cheer", "volume": 11}]

    rewritten(SAVED, "newer.driftgrid", 4, newer)
    rewritten("newer.driftgrid", "newer.driftgrid", 3, lambda line: line["state"]["tokens"]["zoe"].pop("dashes"))
    recording = read_recording("newer.driftgrid")
    assert recording.game_at(10).snapshot() == Session.open(SAVED).game.snapshot()
    assert "Rat dies" in story_of(recording)


@pytest.mark.parametrize("more", [[], [0, 0]], ids=["older", "newer"])
def test_a_release_may_have_other_counters_and_other_fields_in_its_lists(more):
    tables = [json.loads(text) for text in SAVED.read_text("utf-8").splitlines()]
    for holder, key in list(places_in(tables[2:])):
        if key in ("rolls", "stock"):
            holder[key] = holder[key] + more if more or holder[key][-1] else holder[key][:-1]
        elif key == "offset" and not any(holder[key]) and "hidden" not in holder and "place" in holder:
            holder["spin"] = holder.pop(key)  # of a platform
    Path("other.driftgrid").write_text("".join(json.dumps(table) + "\n" for table in tables))
    assert read_recording("other.driftgrid").state_at(10) == read_recording(SAVED).state_at(10)


def test_an_unknown_refusal_and_half_a_character_are_still_told():
    odd = {"caption": "half \ud800, whole \U0001f600", "refusal": {"rule": "Q9", "reason": "too_shy"}}
    recording = read_recording(rewritten(SAVED, "odd.driftgrid", 4, lambda line: line.update(odd)))
    sim.export(recording, "odd.md")
    assert all(words in Path("odd.md").read_text("utf-8") for words in ("half ?, whole \U0001f600", "do not allow it"))


@pytest.mark.parametrize("padding", [b"\n" * 250_001, b"[]," * 5_000_001], ids=["lines", "values"])
def test_a_file_that_would_fill_the_memory_is_refused_unread(padding):
    Path("huge.driftgrid").write_bytes(SAVED.read_bytes() + padding)
    with pytest.raises(sim.FileError, match="over the limits"):
        read_recording("huge.driftgrid")


def test_a_picture_that_is_a_program_is_never_run(monkeypatch):
    from PIL import EpsImagePlugin

    from sim.ui.scene import pictures

    monkeypatch.setattr(EpsImagePlugin, "Ghostscript", lambda *_: pytest.fail("it was run"))
    assert pictures.load(BytesIO(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\n"), 64) is None


def test_other_line_ends_and_another_name_make_no_difference():
    Path("game.txt").write_bytes(b"\xef\xbb\xbf" + SAVED.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert is_recording("game.txt") and not is_recording(STOWAWAY)
    assert read_recording("game.txt").entries == read_recording(SAVED).entries


@pytest.mark.parametrize(
    ("line", "change", "complaint"),
    [
        (1, lambda line: line.update(format=2), "needs a newer Driftgrid"),
        (1, lambda line: line.clear(), "not a Driftgrid recording"),
        (2, lambda line: line["scenario"].update(include="party.toml"), "cannot name other files"),
        (2, lambda line: line["scenario"]["token"][0].update(hp="many"), r"token\[0\].hp"),
        (3, lambda line: line["state"]["tokens"]["zoe"].update(at=[99, 0, 0]), "zoe.at: is off the map"),
        (3, lambda line: line["state"].update(order=["nobody"]), "names nothing"),
        (4, lambda line: line["events"][0].update(who=7), r"events\[0\].who: should be text"),
        (4, lambda line: line["changes"].update(game={"slot": 3}), "slot"),
        (4, lambda line: line["step"].update(to=[None]), "step: should hold no null"),
        (4, lambda line: line["step"].update(to=json.loads("[" * 99 + "]" * 99)), "step: is nested too deeply"),
        (5, lambda line: line.update(n=7), "step 2 should be here"),
        (12, lambda line: line["adds"]["token"][0].update(picture="face.png"), "cannot name other files"),
    ],
)
def test_damage_is_named_with_its_line(line, change, complaint):
    with pytest.raises(sim.FileError, match=rf"^bad.driftgrid:{line}: .*{complaint}"):
        read_recording(rewritten(SAVED, "bad.driftgrid", line, change))


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def test_any_wrong_value_is_either_refused_or_can_be_watched():
    from sim.ui.replay.reel import Reel

    luck, refused = random.Random(1), 0
    for _ in range(120):
        tables = [json.loads(text) for text in SAVED.read_text("utf-8").splitlines()]
        holder, key = luck.choice(list(places_in(tables[2:])))
        holder[key] = luck.choice([None, -1, 0, 3, 4000, 2**70, 0.5, "", "rat", [], [1, 2, 3], {}, True])
        Path("bad.driftgrid").write_text("".join(json.dumps(table) + "\n" for table in tables))
        try:
            recording = read_recording("bad.driftgrid")
        except sim.FileError:
            refused += 1
            continue
        reel = Reel(recording)
        reel.play()
        while reel.update(0.4):
            reel.stage.set_scene()
        assert reel.at_end and story_of(recording)
        write_recording(recording, "copy.driftgrid")
    assert 30 < refused < 120


def test_the_manuals_example_works():
    manual = Path(__file__).parents[2] / "docs" / "replay.md"
    outcome = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
