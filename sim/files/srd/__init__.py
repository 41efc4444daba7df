"""Monsters in the JSON format of the 5e-bits database, turned into bestiary entries."""
