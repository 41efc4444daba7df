import pytest

import sim
from sim import cli

HUGE = "map.size = [1024, 1024, 16]\n"
WHOLE = "from = [0, 0, 0], to = [1023, 1023, 15]"
PAIR = 'map.size = [4, 4, 2]\ntoken = [{ id = "a", at = [0, 0, 0] }, { id = "b", at = [1, 0, 0] }]\n'
KILL = '{ do = "set", token = "b", hp = 0 }'
ENDLESS = f'{{ on = "death", repeat = true, steps = [{{ do = "set", token = "b", hp = 5 }}, {KILL}] }}'

PAST_A_LIMIT = {
    "values": (lambda: "goal = [" + "{}," * 2_000_001 + "]", "limit of 2,000,000"),
    "entries": (lambda: "size = [2, 2, 2]\nfill = [" + "{},".ljust(11) * 200_001 + "]", "limit of 200,000"),
    "keys": (lambda: PAIR + "".join(f"k{n} = 1\n" for n in range(10_001)), "limit of 10,000"),
    "rows": (lambda: 'layers = ["""' + "\n" * 5000 + '#"""]', "limit of 1,024"),
    "layer": (lambda: 'layers = ["""' + "#" * 60_000_000 + '"""]', "limit of 1,024"),
    "layers": (lambda: "layers = [" + ('"""' + ("#" * 1000 + "\n") * 1000 + '""",') * 60 + "]", "limit of 2^24"),
    "expected": (lambda: PAIR + f'script = [{{ do = "check", expect.a.hp = 0x{"f" * 9000} }}]', "over the limit"),
    "digits": (lambda: f"size = [0x{'f' * 9000}, 1, 1]", "limit of 1,024"),
    "barriers": (lambda: HUGE + "map.barrier = [" + f'{{ {WHOLE}, side = "up" }},' * 9 + "]", "barriers cover"),
    "doors": (lambda: HUGE + f'map.barrier = [{{ {WHOLE}, side = "up", kind = "door" }}]', "doors cover"),
    "gravity": (lambda: HUGE + "map.gravity = [" + f"{{ {WHOLE} }}," * 9 + "]", "boxes cover"),
    "triggers": (lambda: PAIR + f"trigger = [{ENDLESS}]\nscript = [{KILL}]", "for ever"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_file_past_a_limit_gets_one_line_that_names_it(write, capsys, case):
    text, named = PAST_A_LIMIT[case]
    assert cli.run(["run", str(write(text()))]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "fight.toml" in line
    assert named in line


def test_the_symbols_of_a_layer_are_not_values(write):
    layer = "'''\n" + ("," * 1024 + "\n") * 1024 + "'''"
    assert cli.run(["check", str(write(f'legend = {{ "," = "rubble" }}\nlayers = [{layer}, {layer}]'))]) == 0


def test_running_out_of_memory_is_no_traceback(room, monkeypatch, capsys):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr("numpy.zeros", exhausted)
    assert cli.run(["run", str(room(""))]) == 2
    assert "not enough memory" in capsys.readouterr().err


@pytest.mark.parametrize("key", ["include", "bestiary"])
def test_an_empty_file_is_not_passed_over(room, write, capsys, key):
    write("", "lost.toml")
    assert cli.run(["check", str(room(f'{key} = "lost.toml"'))]) == 2
    assert "lost.toml: is empty" in capsys.readouterr().err


def test_triggers_that_never_end_leave_a_session_as_it_was(write):
    session = sim.Session.start(sim.load(write(PAIR + f"trigger = [{ENDLESS}]")))
    before = session.game.snapshot()
    with pytest.raises(sim.FileError, match="for ever"):
        session.apply(sim.rulings.SetToken("b", hp=0))
    assert session.game.snapshot() == before
    assert not session.apply(sim.commands.EndTurn()).refusal


def test_a_start_box_that_is_too_small_in_one_fight_is_blamed_on_the_file(write):
    box = "from = [0, 0, 0], to = [2, 1, 0]"
    tokens = f"token = [{{ id = 'a', {box} }}, {{ id = 'b', team = 'foe', size = 'large', {box} }}]"
    file = write(f"seed = 3\nfight = 1\nmap.size = [3, 2, 2]\n{tokens}")
    sim.load(file).start()
    for attempt in (lambda: sim.simulate(file, 1), lambda: sim.record(file, fight=0)):
        with pytest.raises(sim.FileError, match="no room left"):
            attempt()


def test_triggers_that_no_longer_end_are_a_difference_from_a_recording(write, tmp_path):
    session = sim.Session.start(sim.load(write(PAIR + f"trigger = [{ENDLESS.replace('true', 'false')}]")))
    session.apply(sim.rulings.SetToken("b", hp=0))
    session.save(path := tmp_path / "game.driftgrid")
    path.write_text(path.read_text().replace('"repeat":false', '"repeat":true'))
    assert "for ever" in str(sim.verify(sim.Session.open(path).recording))
