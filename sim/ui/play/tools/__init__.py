"""The ways of aiming a command with the pointer. Each asks `sim.engine.previews` what a click would do."""
