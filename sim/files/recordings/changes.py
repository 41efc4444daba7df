"""The one generic difference between two states. It knows nothing of the rules."""

from sim.engine.snapshots import Snapshot


def difference(before: Snapshot, after: Snapshot) -> Snapshot:
    """The keys whose values changed. Tables are compared key by key, and anything else as a whole."""
    return {
        key: difference(before[key], value) if isinstance(value, dict) and key in before else value
        for key, value in after.items()
        if key not in before or value != before[key]
    }


def patched(state: Snapshot, changes: Snapshot) -> Snapshot:
    """A new state, which shares with the old one all that did not change."""
    return state | {
        key: patched(state[key], value) if isinstance(value, dict) and key in state else value
        for key, value in changes.items()
    }
