"""What a move is, how one is read, and how one is decided."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from tablewright.content.faults import faults_of
from tablewright.content.names import suggestion
from tablewright.dice.errors import InputError
from tablewright.dice.text import quoted
from tablewright.table.entries import Entry
from tablewright.table.seats import Seat
from tablewright.table.state import State
from tablewright.table.turn import Context, Event, NotYoursError, Turn


class Move(BaseModel):
    """Something that a seat asks for. A subclass's docstring describes it to users."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", val_json_bytes="base64", defer_build=True
    )

    TYPE: ClassVar[str]
    LABEL: ClassVar[str]
    """What its button says."""
    FOR_PLAYERS: ClassVar[bool] = False
    """A move is the GM's alone unless it says otherwise."""

    @abstractmethod
    def decide(self, turn: Turn) -> None:
        """Emit the move's events, or raise an `InputError` that says why it cannot be made."""

    def preview(self, turn: Turn) -> object:
        """What the mover may know beforehand, such as the odds. It throws no dice."""
        return None

    @classmethod
    def open_to(cls, seat: Seat) -> bool:
        return seat.is_gm or cls.FOR_PLAYERS

    def given(self, *but: str) -> dict[str, Any]:
        """The fields that were sent with a value, for moves that change only those."""
        sent = self.model_fields_set.difference(but)
        return {name: value for name, value in self if name in sent and value is not None}

    def repeated(self) -> dict[str, Any]:
        """This move as JSON, to be made again with new dice."""
        fields = self.model_dump(mode="json", exclude_unset=True, exclude={"dice"})
        return {"type": self.TYPE, **fields}


def read_move(sent: object, known: Mapping[str, type[Move]], seat: Seat, gm_title: str) -> Move:
    """The move that a JSON object asks for, if it is well formed and this seat's to make."""
    if not isinstance(sent, dict) or not isinstance(sent.get("type"), str):
        raise InputError('A move is an object with a "type", such as {"type": "undo"}.', "type")
    fields = dict(sent)
    name = fields.pop("type")
    if name not in known:
        raise InputError(f"There is no move {quoted(name)}. {suggestion(name, known)}", "type")
    if not known[name].open_to(seat):
        raise NotYoursError(f"Only the {gm_title} may do that.")
    try:
        return known[name].model_validate(fields)
    except ValidationError as error:
        faults = faults_of(error, known[name])
        message = " ".join(f"{fault.place}: {fault.cause}" for fault in faults[:5])
        raise InputError(message, faults[0].place) from None


class Decision(NamedTuple):
    events: tuple[Event, ...]
    summary: str


def decide(state: State, move: Move, context: Context) -> Decision:
    """The events of a move. Nothing changes until they are applied."""
    turn = Turn(state, context)
    move.decide(turn)
    gists = (event.gist for event in turn.events if isinstance(event, Entry))
    return Decision(tuple(turn.events), turn.summary or next(gists, move.LABEL))
