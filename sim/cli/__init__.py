"""The command line: one thin function for each command, imported only when it is called."""

from cyclopts import App

app = App(name="driftgrid", help="A 3D tactical grid for tabletop role-playing games.")


def main() -> None:
    app()
