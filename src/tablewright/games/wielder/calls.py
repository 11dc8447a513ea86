"""A roll that is asked for and not yet settled, and how it is thrown and settled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tablewright.content.library import Library
from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wielder.beings import Being, being_with, readers_of, require_awake
from tablewright.games.wielder.rolls import RESULTS
from tablewright.games.wielder.scene import is_seen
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
from tablewright.games.wielder.trait_rolls import LESSER, Side, result_of, side, trait_roll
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
    library, rival = library_of(state), state.all(Call).get(call.rival)
    lone_coin = not call.rival or state.get(Options).lesser_compare == "coin"
    # Against a hidden opponent the point is spent all the same: a refusal would tell their trait.
    if call.ask.chance and lone_coin and rival and not rival.secret:
        theirs = terms_of(roller_of(state, rival), replace(rival.ask, chance=""), library)
        if theirs.trait == LESSER:
            raise InputError(
                "The other side's coin decides alone, so a Chance point cannot help. Keep it.",
                "chance",
            )
    return terms_of(roller_of(state, call), call.ask, library, lone_coin)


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
        details["full_report"] = judged
        judged = replace(thrown, meaning="Against a hidden NOD.")
    turn.log("roll", report=judged, text=earned, **details, **readers_of(being))
    turn.drop(call)


class _Throw(NamedTuple):
    """One side of a compare roll, thrown and not yet in the log."""

    call: Call
    side: Side
    report: Report
    details: dict[str, Any]


def _throw_side(turn: Turn, call: Call, tray: Tray, real: bool) -> _Throw:
    being, terms = roller_of(turn.state, call), terms_for(turn.state, call)
    start = len(tray.dice)
    thrown = side(tray, terms.trait, turn.state.get(Options).lesser_compare, terms.bonus)
    details = {
        "title": call.label,
        "text": settle_throw(turn, being, call.ask, thrown.heads),
        "faces": tuple(tray.faces[start:]),
        "real": real,
        **readers_of(being),
    }
    return _Throw(call, thrown, throw_report(tray, start, terms, thrown), details)


def _throw_for_narrator(turn: Turn, call: Call, tray: Tray, real: bool) -> _Throw:
    """The Narrator's side, which never takes a player's real dice and never holds a player up."""
    try:
        terms_for(turn.state, call)
    except InputError:
        # Its Chance point no longer holds, and the refusal would name a hidden being.
        call = replace(call, ask=replace(call.ask, chance=""))
    if not turn.seat.is_gm:
        tray, real = Tray(turn.context.dice), False
    return _throw_side(turn, call, tray, real)


def _answer_compare(turn: Turn, call: Call, tray: Tray, real: bool, more: dict[str, Any]) -> None:
    rival = turn.state.all(Call)[call.rival]
    owner = turn.context.seats.get(roller_of(turn.state, rival).seat)
    own = _throw_side(turn, call, tray, real)
    if rival.thrown is not None:
        _judge(turn, own, rival, rival.thrown, more)
    elif rival.secret or (owner and owner.is_gm and not rival.reason):
        other = _throw_for_narrator(turn, rival, tray, real)
        if call.secret and not rival.secret:
            # The verdict goes with the throw that players may see.
            own, other = other, own
        turn.log("roll", report=other.report, **other.details)
        _judge(turn, own, other.call, other.side, more)
    else:
        turn.put(replace(call, thrown=own.side, ask=replace(call.ask, chance="")))
        waiting = replace(own.report, meaning="The other side is still to roll.")
        turn.log("roll", report=waiting, **own.details)


def _judge(turn: Turn, own: _Throw, rival: Call, other: Side, more: dict[str, Any]) -> None:
    result = result_of(own.side, other)
    verdict, tone = RESULTS[result]
    told = None not in (own.side.total, other.total) and (own.call.secret or not rival.secret)
    meaning = f"{own.side.total} against {other.total}." if told else ""
    opponent = roller_of(turn.state, rival)
    if is_seen(turn.state, opponent):
        meaning = f"Against {opponent.name}. {meaning}"
    meaning += " Nothing changes." if result == "draw" else ""
    values = {**own.report.values, "result": result}
    judged = replace(
        own.report, verdict=verdict, tone=tone, meaning=" ".join(meaning.split()), values=values
    )
    turn.log("roll", report=judged, **own.details, **more)
    drop_call(turn, own.call)
