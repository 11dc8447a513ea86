"""Rolling an event's dice, each by the seat that is to roll it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wyrd.events import (
    Event,
    EventOrOnly,
    Knowers,
    Wish,
    event_in_play,
    wishes_of,
)
from tablewright.games.wyrd.resolution import WILL_SIDES, WYRD_SIDES
from tablewright.table.entries import Entry
from tablewright.table.report import DiceGroup, Report, ShownDie
from tablewright.table.rolling import DiceMove
from tablewright.table.seats import Seat
from tablewright.table.state import State
from tablewright.table.turn import NotYoursError, Turn


def _log_die(
    turn: Turn, name: str, sides: int, face: int, meaning: str = "", **details: Any
) -> Entry:
    dice = (DiceGroup("", (ShownDie(f"d{sides}", str(face)),)),)
    report = Report(
        f"The {name} die", f"{name} {face}", meaning, "plain", dice, (), {name.lower(): face}
    )
    return turn.log("roll", report=report, faces=(str(face),), **details)


def log_wyrd_die(turn: Turn, event: Event, to: Knowers, **details: Any) -> None:
    assert event.wyrd is not None
    entry = _log_die(
        turn, "Wyrd", WYRD_SIDES, event.wyrd, title=event.title, **to.as_readers(), **details
    )
    turn.put(replace(event, telling=(*event.telling, entry.id)))


def log_will_die(turn: Turn, title: str, face: int, real: bool, meaning: str = "") -> None:
    _log_die(turn, "Will", WILL_SIDES, face, meaning, title=title, real=real)


def roller_among(seats: Mapping[str, Seat], chosen: str) -> str:
    """The seat that was chosen to roll a die, or the GM's if that player has left the table."""
    return chosen if chosen in seats else next(id for id, seat in seats.items() if seat.is_gm)


def dice_due(
    state: State, event: Event, seat: Seat, seats: Mapping[str, Seat], everyones: bool
) -> tuple[bool, list[Wish]]:
    """Whether the seat is to roll the Wyrd die, and the outcomes whose Will dice it is to roll."""

    def theirs(roller: str) -> bool:
        return everyones or roller_among(seats, roller) == seat.id

    in_doubt = [wish for wish in wishes_of(state, event) if not (wish.defied_by or wish.resolved)]
    wyrd = bool(in_doubt) and event.wyrd is None and theirs(event.roller)
    return wyrd, [wish for wish in in_doubt if wish.will is None and theirs(wish.roller)]


class RollEvent(DiceMove):
    """Roll this seat's dice for an event: the Wyrd die if it is theirs, then their Will dice."""

    TYPE, LABEL, FOR_PLAYERS = "roll_event", "Roll", True

    event: EventOrOnly = None
    everyones: Annotated[
        bool, Field(description="For the GM: roll all that is still unrolled.")
    ] = False

    def play(self, turn: Turn, tray: Tray) -> None:
        event, real = event_in_play(turn, self.event), self.dice is not None
        if self.everyones and not turn.seat.is_gm:
            raise NotYoursError("Only the GM rolls for others.")
        wyrd, wishes = dice_due(turn.state, event, turn.seat, turn.context.seats, self.everyones)
        if not wyrd and not wishes:
            raise InputError("You have no die to roll in this event.")
        if wyrd:
            log_wyrd_die(turn, replace(event, wyrd=tray.roll(WYRD_SIDES)), event.knowers, real=real)
        for wish in wishes:
            will = tray.roll(WILL_SIDES)
            turn.put(replace(wish, will=will))
            log_will_die(turn, wish.text, will, real)
