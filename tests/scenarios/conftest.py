import pytest

import sim

ROOM = 'initiative = "listed"\nmap.size = [8, 6, 3]\n'


@pytest.fixture
def write(tmp_path):
    def write(text, name="fight.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def room(write):
    """Write a scenario on an empty map. Its own text starts on line 3."""
    return lambda text, name="fight.toml": write(ROOM + text, name)


@pytest.fixture
def token(room):
    """The creature that a token's keys make."""
    return lambda keys: sim.load(room(f'token = [{{ id = "ana", at = [0, 0, 0], {keys} }}]')).scenario.creatures[0]
