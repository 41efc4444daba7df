"""Driftgrid: a 3D tactical grid for tabletop role-playing games."""
