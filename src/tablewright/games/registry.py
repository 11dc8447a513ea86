"""The one place that names every game."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tablewright.table.plain_dice import PLAIN_DICE
from tablewright.table.quick import QuickRoll

if TYPE_CHECKING:
    from tablewright.table.game import Game

GAME_IDS = ("wyrd", "wilder", "wielder")


@cache
def games() -> dict[str, "Game"]:
    """Every game by its id. They load on first use, so that a plain roll starts quickly."""
    return {name: import_module(f"tablewright.games.{name}.game").GAME for name in GAME_IDS}


@cache
def quick_rolls() -> dict[str, QuickRoll]:
    rolls = [PLAIN_DICE, *(roll for game in games().values() for roll in game.rolls)]
    return {roll.id: roll for roll in rolls}
