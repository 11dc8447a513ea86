"""Drawing from a random table into the log."""

from typing import Annotated

from tablewright.content.library import Library
from tablewright.content.random_tables import RandomTable, draw
from tablewright.dice.tray import Tray
from tablewright.table.fields import AudienceField, Id, Ref
from tablewright.table.packs import library_of
from tablewright.table.report import Report, group
from tablewright.table.rolling import DiceMove
from tablewright.table.turn import Turn


def drawn_report(tray: Tray, table: RandomTable, library: Library) -> Report:
    text, steps = draw(tray, table, library)
    values = {"table": table.id, "text": text}
    return Report(table.marked_name, text, "", "plain", (group("", tray.dice),), steps, values)


class Draw(DiceMove):
    """Draw a prompt from a random table. It is only a suggestion: nothing follows from it."""

    TYPE, LABEL = "draw", "Draw"

    table: Annotated[Id, Ref(RandomTable)]
    audience: AudienceField = "gm_no_trace"

    def play(self, turn: Turn, tray: Tray) -> None:
        library = library_of(turn.state)
        report = drawn_report(tray, library.find(RandomTable, self.table, "table"), library)
        self.log_roll(turn, tray, report, audience=self.audience, again=self.repeated())
