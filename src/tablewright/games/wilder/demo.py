"""The demo."""

from tablewright.table.demos import Demo, Play


def _set_up(play: Play) -> None:
    play("night")


DEMO = Demo(
    "The Chase",
    "A scene for you to try, with four characters.",
    "sheets",
    ("Roll.", "Roll again."),
    _set_up,
)
