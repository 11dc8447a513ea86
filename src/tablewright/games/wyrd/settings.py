"""How a table plays: its settings, and each player's standing preference."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from tablewright.content.fields import Between
from tablewright.games.wyrd.resolution import MAX_REACH, USUAL_REACH, Criticals
from tablewright.games.wyrd.rolls import CRITICALS
from tablewright.table.characters import SeatField, seat_named
from tablewright.table.fields import labelled
from tablewright.table.moves import Move
from tablewright.table.state import Record
from tablewright.table.turn import Turn

MAX_NUDGE = 20

Rolls = Literal["none", "will", "both"]
Nudge = Annotated[int, Between(-MAX_NUDGE, MAX_NUDGE)]
Reach = Annotated[int, Between(0, MAX_REACH)]
OwnReach = Annotated[
    Reach | None,
    Field(description="Leave it out for the table's."),
]

ROLLS = {"will": "The Will die", "both": "Both dice", "none": "Neither: the GM rolls"}


@dataclass(frozen=True)
class Options(Record, kind="wyrd.settings"):
    base_nudge: int = 0
    reach: int = USUAL_REACH
    criticals: Criticals = "off"
    auto_success: bool = False


@dataclass(frozen=True)
class Preference(Record, kind="wyrd.preference"):
    """Of the seat with this id."""

    rolls: Rolls = "will"
    knows: bool = True


class ChangeOptions(Move):
    """Change the table's settings. Those that are left out stay as they are."""

    TYPE, LABEL = "wyrd_settings", "Save the settings"

    base_nudge: Annotated[
        Nudge | None,
        Field(
            title="Base nudge",
            description="For every outcome, never the oracle. Try 2 for a lone hero.",
        ),
    ] = None
    reach: Annotated[Reach | None, Field(description="The largest difference that succeeds.")] = (
        None
    )
    criticals: Annotated[Criticals | None, labelled("Criticals", CRITICALS)] = None
    auto_success: Annotated[
        bool | None,
        Field(title="Players may defy the Wyrd", description="The outcome succeeds, for one debt."),
    ] = None

    def decide(self, turn: Turn) -> None:
        now = turn.put(replace(turn.state.get(Options), **self.given()))
        defying = "may" if now.auto_success else "may not"
        turn.log(
            title="Table settings",
            text=f"Base nudge {now.base_nudge}, reach {now.reach}. Criticals: "
            f"{CRITICALS[now.criticals].lower()}. Players {defying} defy the Wyrd.",
        )


class Prefer(Move):
    """Say which dice a player likes to roll, and whether they want to know the Wyrd die."""

    TYPE, LABEL, FOR_PLAYERS = "prefer", "Save", True

    seat: SeatField = None
    rolls: Annotated[Rolls | None, labelled("Likes to roll", ROLLS)] = None
    knows: Annotated[bool | None, Field(title="Wants to know the Wyrd die")] = None

    def decide(self, turn: Turn) -> None:
        seat = seat_named(turn, self.seat) if self.seat else turn.seat
        turn.require_own(seat.id, "change a preference")
        turn.put(replace(turn.state.get(Preference, seat.id), **self.given("seat")))
        turn.summary = f"Changed how {seat.name} likes to roll"
