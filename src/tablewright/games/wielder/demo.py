"""The demo."""

from tablewright.table.demos import Demo, Play


def _set_up(play: Play) -> None:
    play("night")


DEMO = Demo(
    "The Kiln",
    "A scene for you to try, with four characters.",
    "fight",
    ("Roll.", "Roll again."),
    _set_up,
)
