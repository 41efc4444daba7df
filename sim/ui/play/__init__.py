"""The Play tab.

- `screen`: the tab, which shows the `start` screen or a game.
- `match`: a game in progress, with who plays each token and what the Architect has ruled.
- `board`: a match on a map, as the Architect or one team sees it. Its `tools` aim each command.
- `offers` and `bar`: what the acting creature can do. `architect` and `sheet`: what the Architect can.
"""
