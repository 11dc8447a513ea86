"""The party's luck, and the moves that spend and restore it."""

from dataclasses import dataclass, replace
from typing import Annotated

from tablewright.games.pluck.rolls import DARE

from tablewright.content.fields import Between
from tablewright.dice.analysis.methods import Exact
from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.table.moves import Move
from tablewright.table.odds import Odds, shown_odds
from tablewright.table.rolling import DiceMove
from tablewright.table.state import Record
from tablewright.table.turn import Turn


@dataclass(frozen=True)
class Fortune(Record, kind="pluck.fortune"):
    luck: int = 3
    doom: int = 0
    """The GM's secret."""


class Dare(DiceMove):
    """Dare, spending the party's luck."""

    TYPE, LABEL, FOR_PLAYERS = "dare", "Dare", True

    luck: Annotated[int, Between(0, 3)] = 0

    def preview(self, turn: Turn) -> Odds:
        return shown_odds(DARE.forecast(Exact(), self.luck))

    def play(self, turn: Turn, tray: Tray) -> None:
        fortune = turn.state.get(Fortune)
        if self.luck > fortune.luck:
            raise InputError(f"The party has only {fortune.luck} luck.", "luck")
        turn.put(replace(fortune, luck=fortune.luck - self.luck))
        self.log_roll(turn, tray, DARE.report(tray, self.luck))


class Tempt(Move):
    """Give the party 1 luck, and add secretly to its doom."""

    TYPE, LABEL = "tempt", "Tempt them"

    doom: Annotated[int, Between(0, 9)] = 1

    def decide(self, turn: Turn) -> None:
        fortune = turn.state.get(Fortune)
        turn.put(replace(fortune, luck=fortune.luck + 1, doom=fortune.doom + self.doom))
        turn.log(text="The party gains 1 luck.")
