"""Something that a GM has prepared, played many times over to see how it tends to go."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, Protocol

from tablewright.dice.sources import Source
from tablewright.table.entries import Entry

_Z_95 = 1.96


class Rehearsal(Protocol):
    """It is pickled, to be played in other processes."""

    def __call__(self, dice: Source, log: list[Entry] | None = None) -> Any:
        """Play it once. Its entries are added to `log`, if that is given."""

    def summary(self, outcomes: Sequence[Any]) -> object:
        """What the outcomes so far come to. `<game>/rehearsal.html` draws it."""


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, which stays honest near 0 and 1."""
    pull = _Z_95**2
    middle = (successes + pull / 2) / (trials + pull)
    half = _Z_95 * sqrt(successes * (trials - successes) / trials + pull / 4) / (trials + pull)
    return max(0.0, middle - half), min(1.0, middle + half)
