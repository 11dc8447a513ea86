"""A roll that is asked for and not yet settled, and how it is thrown and settled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from tablewright.content.library import Library
from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wielder.beings import Being, being_with, readers_of, require_awake
from tablewright.games.wielder.rolls import RESULTS
from tablewright.games.wielder.settings import Options
from tablewright.games.wielder.sheet_rolls import (
    Ask,
    Terms,
    compare_odds,
    settle_throw,
    terms_of,
    throw_report,
    trait_odds,
)
from tablewright.games.wielder.trait_rolls import Side, result_of, side, trait_roll
from tablewright.games.wielder.traits import Trait
from tablewright.table.odds import Odds
from tablewright.table.packs import library_of
from tablewright.table.report import Report
from tablewright.table.seats import Seat
from tablewright.table.state import Record, State
from tablewright.table.turn import Turn


@dataclass(frozen=True)
class Call(Record, kind="wielder.call", noun="roll that is called for"):
    """One being's roll. A compare roll is two of these, each the other's rival."""

    being: str
    ask: Ask
    label: str = ""
    secret: bool = False
    """Whether the being is one whose numbers only the Narrator knows."""
    picks: bool = False
    """Whether the player is still to pick their trait of a split roll."""
    nod: int | None = None
    hidden: bool = False
    rival: str = ""
    reason: str = ""
    """Why a Chance point should count. While it is here, the Narrator has not yet said."""
    thrown: Side | None = None

    def known_to(self, seat: Seat) -> bool:
        return seat.is_gm or not self.secret

    def misfits(self, library: Library) -> Iterable[str]:
        ids = filter(None, (self.ask.trait, self.ask.second, self.ask.chance))
        if any(id not in library.all(Trait) for id in ids):
            yield "A roll that is called for uses a trait that would go. Cancel it first."


def roller_of(state: State, call: Call) -> Being:
    being = being_with(state, call.being)
    assert being is not None
    return being


def drop_call(turn: Turn, call: Call) -> None:
    turn.drop(call)
    if call.rival in turn.state.all(Call):
        turn.drop(turn.state.all(Call)[call.rival])


def drop_calls_of(turn: Turn, being: Being) -> None:
    for call in list(turn.state.all(Call).values()):
        if call.being == being.id:
            drop_call(turn, call)


def terms_for(state: State, call: Call) -> Terms:
    lone_coin = not call.rival or state.get(Options).lesser_compare == "coin"
    return terms_of(roller_of(state, call), call.ask, library_of(state), lone_coin)


def odds_for(state: State, call: Call, seat: Seat, rival: Call | None = None) -> Odds:
    """A call's odds, from only what the seat may know."""
    terms, rival = terms_for(state, call), rival or state.all(Call).get(call.rival)
    if rival is None:
        return trait_odds(terms, call.nod if seat.is_gm or not call.hidden else None)
    other = terms_for(state, rival) if rival.known_to(seat) else None
    return compare_odds(terms, other, state.get(Options).lesser_compare)


def answer(turn: Turn, call: Call, tray: Tray, real: bool, **details: Any) -> None:
    """Throw a call's dice, and settle it if nobody else is still to throw."""
    if call.reason:
        raise InputError("The Narrator has not yet answered about the Chance point.")
    require_awake(roller_of(turn.state, call))
    if call.rival:
        _answer_compare(turn, call, tray, real, details)
        return
    being, terms, nod = roller_of(turn.state, call), terms_for(turn.state, call), call.nod or 0
    success, total, heads = trait_roll(tray, nod, terms.trait, terms.split, terms.bonus)
    thrown = throw_report(tray, 0, terms, Side(total, heads))
    details |= {"title": call.label, "faces": tuple(tray.faces), "real": real}
    earned = settle_throw(turn, being, call.ask, heads)
    meaning = f"{thrown.verdict} {'meets' if success else 'misses'} the NOD of {nod}."
    judged = replace(
        thrown,
        verdict="Success" if success else "Failure",
        tone="good" if success else "bad",
        meaning=meaning if total is not None else f"{thrown.verdict}: the coin decides alone.",
        values={**thrown.values, "success": success},
    )
    if call.hidden and total is not None and not call.secret:
        turn.log("roll", report=judged, audience="gm_no_trace", **details)
        judged = replace(thrown, meaning="Against a hidden NOD.")
    turn.log("roll", report=judged, text=earned, **details, **readers_of(being))
    turn.drop(call)


def _throw_side(
    turn: Turn, call: Call, tray: Tray, real: bool
) -> tuple[Side, Report, dict[str, Any]]:
    being, terms = roller_of(turn.state, call), terms_for(turn.state, call)
    start = len(tray.dice)
    thrown = side(tray, terms.trait, turn.state.get(Options).lesser_compare, terms.bonus)
    earned = settle_throw(turn, being, call.ask, thrown.heads)
    details = {
        "title": call.label,
        "text": earned,
        "faces": tuple(tray.faces[start:]),
        "real": real,
    }
    return thrown, throw_report(tray, start, terms, thrown), details | readers_of(being)


def _answer_compare(turn: Turn, call: Call, tray: Tray, real: bool, more: dict[str, Any]) -> None:
    rival = turn.state.all(Call)[call.rival]
    opponent = roller_of(turn.state, rival)
    own, report, details = _throw_side(turn, call, tray, real)
    other = rival.thrown
    narrators = (
        turn.context.seats.get(opponent.seat, turn.seat).is_gm
        and opponent.seat in turn.context.seats
    )
    if other is None and narrators and not rival.reason:
        # The Narrator's side is thrown at once, but never with a player's real dice.
        theirs = tray if turn.seat.is_gm else Tray(turn.context.dice)
        other, their_report, their_details = _throw_side(
            turn, rival, theirs, real and turn.seat.is_gm
        )
        if call.secret and not rival.secret:
            # The verdict goes with the throw that players may see.
            turn.log("roll", report=report, **details)
            call, rival, own, other = rival, call, other, own
            report, details = their_report, their_details
        else:
            turn.log("roll", report=their_report, **their_details)
    if other is None:
        turn.put(replace(call, thrown=own, ask=replace(call.ask, chance="")))
        turn.log(
            "roll", report=replace(report, meaning="The other side is still to roll."), **details
        )
        return
    result = result_of(own, other)
    verdict, tone = RESULTS[result]
    told = own.total is not None and other.total is not None and (call.secret or not rival.secret)
    meaning = f"{own.total} against {other.total}." if told else ""
    meaning += " Nothing changes." if result == "draw" else ""
    values = {**report.values, "result": result}
    judged = replace(report, verdict=verdict, tone=tone, meaning=meaning.strip(), values=values)
    turn.log("roll", report=judged, **details, **more)
    if call.secret and not rival.secret:
        outcome = {"win": "loses", "draw": "draws", "loss": "wins"}[result]
        turn.log(title=call.label, text=f"{opponent.name} {outcome} the compare roll.")
    drop_call(turn, call)
