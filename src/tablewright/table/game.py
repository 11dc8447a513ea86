"""What a game is to the rest of Tablewright."""

from typing import Protocol

from tablewright.table.quick import QuickRoll


class Game(Protocol):
    id: str
    name: str
    summary: str
    credit: str
    """Whose game it is."""
    rolls: tuple[QuickRoll, ...]
