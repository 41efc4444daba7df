"""Games as they were played. A recording is also the saved game; docs/replay.md has its file format.

session = Session.start(load("breach"), journal=True)   # or Session(read_recording(path), path=path)
result = session.apply(command, answers)                # as Game.apply; a refusal or a question records nothing
session.add_token({"id": "brute", "creature": "raider", "team": "foe", "at": [3, 4, 1]})
session.undo(), session.redo(), session.save(path)      # `session.game` is always the same object
session.close()                                         # without this, `interrupted_games()` lists it next time
Session(recording.until(12), journal=True)              # play on from a point, leaving the original whole
"""

from sim.files.recordings.codec import SUFFIX, is_recording, read_recording, write_recording
from sim.files.recordings.journal import Interrupted, interrupted_games
from sim.files.recordings.recording import Entry, Recording
from sim.files.recordings.session import Session

__all__ = [
    "SUFFIX",
    "Entry",
    "Interrupted",
    "Recording",
    "Session",
    "interrupted_games",
    "is_recording",
    "read_recording",
    "write_recording",
]
