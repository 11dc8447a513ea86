"""Resolving outcomes, and telling the players as much as the GM likes."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tablewright.content.fields import Line, Text
from tablewright.dice.analysis.methods import Exact
from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wyrd.events import (
    SECRECY,
    Event,
    Knowers,
    OutcomeOrOnly,
    Secrecy,
    Wish,
    close,
    knowers_for,
    net_nudge,
    open_wish,
    outcome_of,
    reach_of,
    wishes_of,
)
from tablewright.games.wyrd.oracle import ORACLE
from tablewright.games.wyrd.resolution import Criticals, resolve
from tablewright.games.wyrd.rolls import BANDS, explain, odds_of
from tablewright.games.wyrd.settings import Nudge, Options, OwnReach
from tablewright.games.wyrd.throwing import log_will_die
from tablewright.table.entries import Amendment, Entry
from tablewright.table.fields import AudienceField, Id, Ref, labelled
from tablewright.table.moves import Move
from tablewright.table.odds import Odds, shown_odds
from tablewright.table.report import Report, Value
from tablewright.table.rolling import DiceMove
from tablewright.table.state import State
from tablewright.table.turn import Turn

_REVEAL = labelled(
    "Tell the players",
    {
        "nothing": "Only what I narrate",
        "band": "The band too: how well it went",
        "everything": "Everything, dice and all",
    },
)


def report_of(state: State, event: Event, wish: Wish) -> Report | None:
    """The verdict as things stand, if there is one yet."""
    if wish.defied_by:
        verdict, tone, _ = BANDS["success"]
        values: dict[str, Value] = {"band": "success", "success": True, "outcome": wish.words}
        return Report("Defied", verdict, f"{wish.defied_by} defied the Wyrd.", tone, (), (), values)
    outcome = outcome_of(state, event, wish)
    if outcome is None:
        return None
    report = explain(outcome, net_nudge(state, wish), reach_of(state, wish))
    instead = f" Instead: {wish.contrary}" if wish.contrary and not outcome.success else ""
    return replace(
        report, meaning=report.meaning + instead, values={**report.values, "outcome": wish.words}
    )


def _tell_band(turn: Turn, report: Report) -> None:
    """The band alone. Not the strength of a reversal, from which the Wyrd die could be found."""
    band = next(band for band in BANDS if band == report.values["band"])
    verdict, tone, meaning = BANDS[band]
    title = str(report.values.get("outcome", "Wyrd roll"))
    told = Report(title, verdict, meaning, tone, (), (), {"band": band})
    turn.log("roll", title="Revealed", report=told, discloses=True)


class Resolve(Move):
    """Settle an outcome with its nudges as they stand, and narrate it."""

    TYPE, LABEL = "resolve", "Resolve"

    outcome: OutcomeOrOnly = None
    narration: Annotated[
        Text, Field(description="Everyone reads this. You can just say it, too.")
    ] = ""
    reveal: Annotated[Literal["nothing", "band", "everything"], _REVEAL] = "nothing"

    def decide(self, turn: Turn) -> None:
        event, wish = open_wish(turn, self.outcome)
        report = report_of(turn.state, event, wish)
        if report is None:
            raise InputError("Both dice must be rolled first. You can roll for everyone.")
        knowers = (
            Knowers(open=True) if self.reveal == "everything" or wish.defied_by else event.knowers
        )
        title = wish.text or event.title
        if knowers.open:
            turn.log(
                "roll",
                title=title,
                text=self.narration,
                report=report,
                discloses=not event.open,
            )
            turn.put(replace(event, told=event.told or not wish.defied_by))
        else:
            entry = turn.log("roll", title=title, report=report, **knowers.as_readers())
            turn.put(replace(event, telling=(*event.telling, entry.id)))
            if self.reveal == "band":
                _tell_band(turn, report)
            if self.narration or self.reveal == "nothing":
                turn.log(title=title or wish.words, text=self.narration or "The Wyrd has decided.")
        turn.put(replace(wish, resolved=True))
        if all(each.resolved for each in wishes_of(turn.state, event)):
            close(turn, event)


class RevealBand(Move):
    """Show everyone the band of a secret roll, and nothing else of it."""

    TYPE, LABEL = "reveal_band", "Reveal the band"

    entry: Annotated[Id, Ref(Entry)]

    def decide(self, turn: Turn) -> None:
        entry = turn.need_entry(self.entry)
        if entry.report is None or entry.report.values.get("band") not in BANDS:
            raise InputError("That entry has no band.", "entry")
        if entry.audience == "everyone" or turn.state.get(Amendment, entry.id).revealed:
            raise InputError("Everyone can see that already.")
        _tell_band(turn, entry.report)


class PlainEvent(DiceMove):
    """A whole event at once: one outcome, a net nudge, and the GM rolls both dice."""

    TYPE, LABEL = "plain_event", "Roll both dice"

    nudge: Nudge = 0
    outcome: Annotated[Line, Field(title="Willed-for outcome")] = ""
    reach: OwnReach = None
    secrecy: Annotated[Secrecy, SECRECY] = "preference"

    def _terms(self, turn: Turn) -> tuple[int, int, Criticals]:
        options = turn.state.get(Options)
        reach = options.reach if self.reach is None else self.reach
        return options.base_nudge + self.nudge, reach, options.criticals

    def preview(self, turn: Turn) -> Odds:
        return odds_of(*self._terms(turn))

    def play(self, turn: Turn, tray: Tray) -> None:
        nudge, reach, criticals = self._terms(turn)
        knowers = knowers_for(turn, self.secrecy)
        outcome = resolve(tray, nudge, reach, criticals)
        report = explain(outcome, nudge, reach)
        if self.outcome:
            report = replace(report, values={**report.values, "outcome": self.outcome})
        if not knowers.open:
            real = self.dice is not None
            log_will_die(turn, self.outcome, outcome.will, real, "Against a secret Wyrd.")
        self.log_roll(
            turn, tray, report, title=self.outcome, again=self.repeated(), **knowers.as_readers()
        )
        turn.summary = f"{report.title}: {report.verdict}"


class Ask(DiceMove):
    """Ask the oracle. The table's reach and criticals apply, but never its base nudge."""

    TYPE, LABEL, FOR_PLAYERS = "ask", "Ask", True

    question: Line = ""
    nudge: Annotated[Nudge, Field(title="Likelihood")] = 0
    audience: AudienceField = "everyone"

    def _inputs(self, turn: Turn) -> dict[str, object]:
        options = turn.state.get(Options)
        return {
            "question": self.question,
            "nudge": self.nudge,
            "reach": options.reach,
            "criticals": options.criticals,
        }

    def preview(self, turn: Turn) -> Odds:
        return shown_odds(ORACLE.forecast(Exact(), **self._inputs(turn)))

    def play(self, turn: Turn, tray: Tray) -> None:
        report = ORACLE.report(tray, **self._inputs(turn))
        self.log_roll(turn, tray, report, audience=self.audience, again=self.repeated())
