"""The Wyrd System, as the table knows it."""

from collections.abc import Mapping

from tablewright.games.wyrd import characters, framing, nudges, resolving, settings, throwing
from tablewright.games.wyrd.demo import DEMO
from tablewright.games.wyrd.oracle import BESIDE, ORACLE
from tablewright.games.wyrd.rolls import ROLL
from tablewright.games.wyrd.studies import STUDIES
from tablewright.games.wyrd.views import WyrdView, wyrd_view
from tablewright.table.game import Game, Page
from tablewright.table.seats import Seat
from tablewright.table.state import State


class Wyrd(Game):
    id = "wyrd"
    name = "The Wyrd System"
    summary = "Set your Will against the Wyrd. The closer the two dice, the better it goes."
    credit = "by TheWyrd"
    studies = STUDIES
    demo = DEMO
    rolls = (ROLL, ORACLE, BESIDE)
    moves = (
        resolving.PlainEvent,
        framing.Frame,
        framing.EditEvent,
        framing.AddOutcome,
        framing.EditOutcome,
        framing.ShowWyrd,
        framing.DropEvent,
        nudges.Describe,
        nudges.CountNudge,
        nudges.Defy,
        throwing.RollEvent,
        resolving.Resolve,
        resolving.RevealBand,
        resolving.Ask,
        characters.CreateCharacter,
        characters.EditCharacter,
        characters.RemoveCharacter,
        characters.ChangeDebt,
        settings.ChangeOptions,
        settings.Prefer,
    )
    pages = (
        Page("events", "Events"),
        Page("solo", "Solo", gm_only=True),
        Page("cast", "Cast"),
    )

    def view(self, state: State, seat: Seat, seats: Mapping[str, Seat]) -> WyrdView:
        return wyrd_view(state, seat, seats)


GAME = Wyrd()
