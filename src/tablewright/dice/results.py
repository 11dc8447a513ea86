"""What a roll of an expression leaves behind: every die, and the sum."""

from collections.abc import Sequence
from typing import NamedTuple

from tablewright.dice.notation import writing
from tablewright.dice.notation.tree import COMPARISONS, Expression, Pool


class RolledDie(NamedTuple):
    """One die of a roll."""

    die: str
    """Its kind: 'd6', 'dF', 'd{1,2,5}' or 'coin'."""
    value: int
    """What it counts as, after any clamp or compounding."""
    faces: tuple[int, ...]
    """What it showed: one face, or more if it compounded."""
    kept: bool = True
    """False if it was dropped or rerolled."""
    exploded: bool = False
    counted: bool = False
    """Whether `cs` counted it."""


class Roll:
    """A rolled expression. The text forms are built only when asked for."""

    __slots__ = ("_against", "_parsed", "_pools", "_total")

    def __init__(
        self,
        parsed: Expression,
        total: int,
        against: int | None,
        pools: Sequence[Sequence[RolledDie]],
    ) -> None:
        self._parsed = parsed
        self._total = total
        self._against = against
        self._pools = pools

    @property
    def total(self) -> int:
        """The total; in a test, that of the left side."""
        return self._total

    @property
    def success(self) -> bool | None:
        """Whether the test passed, or None if there was no test."""
        if self._parsed.comparison is None or self._against is None:
            return None
        return COMPARISONS[self._parsed.comparison](self._total, self._against)

    @property
    def terms(self) -> tuple[tuple[str, tuple[RolledDie, ...]], ...]:
        """Each term of dice, left to right: its notation and its dice."""
        names = map(writing.pool_notation, self._parsed.pools)
        return tuple(zip(names, map(tuple, self._pools), strict=True))

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        """Every die, dropped and rerolled ones too."""
        return tuple(die for pool in self._pools for die in pool)

    @property
    def expression(self) -> str:
        """The expression in standard notation."""
        return writing.notation(self._parsed)

    @property
    def reading(self) -> str:
        """How the text was understood, in words."""
        return writing.reading(self._parsed)

    @property
    def working(self) -> str:
        """The sum, die by die: '4d6kh3 (~1~, 3, 4, 6) + 2 = 15'."""
        pools = iter(self._pools)

        def write_pool(pool: Pool) -> str:
            return f"{writing.pool_notation(pool)} ({', '.join(map(_written, next(pools)))})"

        text = f"{writing.write(self._parsed.total, write_pool)} = {self._total}"
        against = self._parsed.against
        if against is None:
            return text
        text += f", needing {self._parsed.comparison} {writing.write(against, write_pool)}"
        return text if isinstance(against, int) else f"{text} = {self._against}"

    def __str__(self) -> str:
        return self.working

    def __repr__(self) -> str:
        return f"<Roll {self.working}>"


def _written(rolled: RolledDie) -> str:
    _, value, faces, kept, exploded, counted = rolled
    text = str(faces[0]) if len(faces) == 1 else "+".join(map(str, faces))
    if value != sum(faces):
        text += f"->{value}"
    if exploded:
        text += "!"
    if counted:
        text += "*"
    return text if kept else f"~{text}~"
