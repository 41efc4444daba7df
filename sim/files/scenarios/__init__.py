"""Scenarios, days and bestiaries: from their files to the engine's objects. `load` is the way in."""
