"""What a game is to the rest of Tablewright."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from tablewright.content.library import Library, PackEntry
from tablewright.table.backdrops import Backdrop
from tablewright.table.demos import Demo
from tablewright.table.moves import Move
from tablewright.table.quick import QuickRoll
from tablewright.table.rehearsals import Rehearsal
from tablewright.table.seats import Seat
from tablewright.table.shared import SHARED_MOVES
from tablewright.table.state import State
from tablewright.table.studies import Study


class Page(NamedTuple):
    """A tab of a campaign. A game's own are drawn by the template `<game>/<id>.html`."""

    id: str
    label: str
    gm_only: bool = False


class Game(Protocol):
    id: str
    name: str
    summary: str
    credit: str
    """Whose game it is."""
    gm_title: str = "GM"
    rolls: tuple[QuickRoll, ...]
    moves: tuple[type[Move], ...] = ()
    pages: tuple[Page, ...] = ()
    studies: tuple[Study, ...] = ()
    demo: Demo | None = None

    def view(self, state: State, seat: Seat, seats: Mapping[str, Seat]) -> object:
        """The game's own part of a seat's view, built field by field from what it may know."""
        return None

    def describe(self, entry: PackEntry, library: Library, tier: int = 1) -> str:
        """What an entry of a pack gives and does, in a line."""
        return ""

    def character_file(self, state: State, seat: Seat, id: str) -> tuple[str, str] | None:
        """A character's name and its sheet as TOML, if the game has sheets and the seat may."""
        return None

    def backdrop(self, state: State, seat: Seat, map: str) -> Backdrop | None:
        """The picture under a map ('' for the table's), as far as the seat may see it."""
        return None

    def rehearsal(self, state: State, id: str) -> Rehearsal | None:
        """What the GM has prepared under this id, ready to be simulated."""
        return None


def moves_of(game: Game) -> dict[str, type[Move]]:
    return {move.TYPE: move for move in (*SHARED_MOVES, *game.moves)}
