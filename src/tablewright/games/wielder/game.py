"""Wielder, as the table knows it."""

from tablewright.games.wielder.damage_roll import DAMAGE
from tablewright.games.wielder.rolls import COMPARE, TRAIT_ROLL
from tablewright.table.game import Game


class Wielder(Game):
    id = "wielder"
    name = "Wielder"
    summary = "Two dice for what you are good at, and a coin for what you are not."
    credit = "by its authors at wieldergame.com"
    gm_title = "Narrator"
    rolls = (TRAIT_ROLL, COMPARE, DAMAGE)


GAME = Wielder()
