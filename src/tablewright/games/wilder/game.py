"""A Wilder World, as the table knows it."""

from tablewright.games.wilder.rolls import CHECK
from tablewright.table.game import Game


class Wilder(Game):
    id = "wilder"
    name = "A Wilder World"
    summary = "Three dice and an attribute. Sixes surge, ones flub, and experts drop their worst."
    credit = "by Alexandra Erin"
    rolls = (CHECK,)


GAME = Wilder()
