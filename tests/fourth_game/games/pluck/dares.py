"""The rule."""

from typing import NamedTuple

from tablewright.dice.sources import Dice


class Dared(NamedTuple):
    total: int
    success: bool


def dare(dice: Dice, luck: int = 0) -> Dared:
    """A d6 and any luck that is spent must come to 5."""
    total = dice.roll(6) + luck
    return Dared(total, total >= 5)
