"""Parse, roll and write out an expression, beside d20. Both keep their parse caches."""

from collections.abc import Callable, Iterator
from timeit import timeit

import d20  # type: ignore[import-untyped]

import tablewright
from benchmarks.table import Row

EXPRESSIONS = ("1d20+5", "4d6kh3", "8d6+2d8+4")
ROUNDS, ROLLS = 25, 400


def rows() -> Iterator[Row]:
    for text in EXPRESSIONS:
        rounds = [(_time(tablewright.roll, text), _time(d20.roll, text)) for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        yield Row(f"roll and write `{text}`", ours, "d20", theirs, 3)


def _time(roll: Callable[[str], object], text: str) -> float:
    return timeit(lambda: str(roll(text)), "import gc; gc.enable()", number=ROLLS) / ROLLS
