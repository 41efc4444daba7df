"""Scenarios, days, parties and bestiaries. Start at `load`.

The `*spec` modules list the keys. `parts` gathers included files, and `build` makes the engine's Scenario with
`tokens`, `actions` and `steps`, looking names up in the `bestiary` and the `scope`. `script` plays the steps.
"""
