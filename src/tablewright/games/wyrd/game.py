"""The Wyrd System, as the table knows it."""

from tablewright.games.wyrd.rolls import ROLL
from tablewright.table.game import Game


class Wyrd(Game):
    id = "wyrd"
    name = "The Wyrd System"
    summary = "Set your Will against the Wyrd. The closer the two dice, the better it goes."
    credit = "by TheWyrd"
    rolls = (ROLL,)


GAME = Wyrd()
