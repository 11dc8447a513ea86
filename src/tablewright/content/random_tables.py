"""Random tables: their rows, their checks, and drawing from one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate, groupby
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from tablewright.content.fields import Between, Roll, Written, id_in, one_line, slug
from tablewright.content.library import Library, PackEntry
from tablewright.dice.analysis.methods import Exact
from tablewright.dice.errors import InputError
from tablewright.dice.sources import Dice, parse_total
from tablewright.dice.text import plain, quoted

MAX_ROWS = 1_000
MAX_DEPTH = 10
MAX_DRAWS = 100

_ENDLESS = 10**18
_NUMBER = r"[+-]?[0-9]{1,9}"
_RANGE = re.compile(rf"({_NUMBER})(?: *(?:-|to|\.\.) *({_NUMBER})| *(\+|or more|or less))?")
_INSERT = re.compile(r"\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|[{}]")
_NESTED = re.compile(r"\s*table\s*:(.*)", re.IGNORECASE)


def span_of(text: str) -> range | None:
    """The totals that '4', '1-3', '11+' or '2 or less' stands for. '00' is 100, as on the dice."""
    match = _RANGE.fullmatch(plain(text).strip())
    if match is None:
        return None
    low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
    if match[3]:
        return range(-_ENDLESS, low + 1) if match[3] == "or less" else range(low, _ENDLESS)
    return range(low, high + 1)


def _range(text: str) -> str:
    if not span_of(text):
        raise ValueError(f"{quoted(text)} is not a range such as 4, 1-3, 11+ or 2 or less")
    return plain(text).strip()


def _result(text: str, info: ValidationInfo) -> str:
    """A row's text, with its dice checked and its tables named by id."""

    def checked(match: re.Match[str]) -> str:
        if match[0] in ("{", "}"):
            raise ValueError("a brace has no partner. For a plain brace, write it twice")
        if match[1] is None:
            return match[0]
        if nested := _NESTED.fullmatch(match[1]):
            id = (
                slug(nested[1]) if info.context is None else id_in(info.context, "table", nested[1])
            )
            return f"{{table:{id}}}"
        try:
            parse_total(match[1], 1)
        except InputError as error:
            raise ValueError(
                f"{quoted(match[0])} is neither dice nor {{table:name}}. {error}"
            ) from None
        return match[0]

    if not (text := one_line(text)):
        raise ValueError("this cannot be blank")
    return _INSERT.sub(checked, text)


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


class Row(Written):
    text: Annotated[
        str, Field(max_length=1_000), BeforeValidator(_as_text), AfterValidator(_result)
    ]
    """It may hold dice, as in {2d6}, and other tables, as in {table:omens}."""
    range: Annotated[
        Annotated[str, AfterValidator(_range)] | None,
        BeforeValidator(_as_text, json_schema_input_type=str | int | None),
    ] = None
    """The totals that give this row: 4, 1-3, 11+ or 2 or less."""
    weight: Annotated[int, Between(1, 1_000)] | None = None
    """How many times as likely as a row of weight 1."""

    def nested(self) -> list[str]:
        inserts = (_NESTED.fullmatch(match[1] or "") for match in _INSERT.finditer(self.text))
        return [nested[1] for nested in inserts if nested]


def _row(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class RandomTable(PackEntry, section="table"):
    """A table of prompts. Its rows are plain texts, or have weights, or all have ranges."""

    GM_ONLY = True

    dice: Roll | None = None
    """What to roll against the ranges. If they run from 1, one die of that size is assumed."""
    rows: Annotated[
        tuple[Annotated[Row, BeforeValidator(_row, json_schema_input_type=Row | str)], ...],
        Field(max_length=MAX_ROWS),
    ]

    @model_validator(mode="after")
    def _one_way_to_pick(self) -> Self:
        ranged = [row.range is not None for row in self.rows]
        if not ranged:
            raise ValueError("rows: a table needs at least one")
        if any(ranged) and (not all(ranged) or any(row.weight for row in self.rows)):
            raise ValueError(
                "rows: either every row has a range and none a weight, or none has a range"
            )
        if any(row.weight for row in self.rows) and self.dice:
            raise ValueError("dice: a table with weights picks its own die")
        if not self.dice and not 0 < max(span.stop - 1 for span in self.spans) <= 1_000_000:
            raise ValueError("dice: say what to roll, since the ranges do not show it")
        if not self.dice and min(span.start for span in self.spans) != 1:
            raise ValueError("dice: say what to roll, such as 2d6, or start the ranges at 1")
        return self

    @cached_property
    def spans(self) -> list[range]:
        """The totals that give each row."""
        if self.rows[0].range is not None:
            return [span_of(row.range or "") or range(0) for row in self.rows]
        weights = [row.weight or 1 for row in self.rows]
        return [
            range(end - n + 1, end + 1) for n, end in zip(weights, accumulate(weights), strict=True)
        ]

    @property
    def roll(self) -> str:
        return self.dice or f"d{max(span.stop - 1 for span in self.spans)}"

    def faults(self, library: Library) -> Iterable[str]:
        yield from self._coverage_faults()
        try:
            _draws(self.id, library.all(RandomTable), (), {})
        except InputError as error:
            yield f"rows: {error}"

    def _coverage_faults(self) -> Iterator[str]:
        if not self.dice and self.rows[0].range is None:
            return
        try:
            odds = Exact(seconds=0.05).of_expression(self.roll) if self.dice else None
        except InputError as error:
            yield f"dice: {error}"
            return
        if odds and odds.cut_off:
            yield "dice: exploding dice have no highest total, so no table can cover them."
            return
        # Which rows hold a total changes only at a row's edge, so only those need looking at.
        edges = {
            edge + step
            for span in self.spans
            for edge in (span.start, span.stop)
            for step in (-1, 0)
        }
        top = max(span.stop for span in self.spans)
        totals = list(odds) if odds else sorted(edge for edge in edges if 1 <= edge < top)
        holders = {t: tuple(n for n, span in enumerate(self.spans, 1) if t in span) for t in totals}
        for rows, run in groupby(totals, holders.get):
            first, *rest = run
            stretch = f"{first} to {rest[-1]}" if rest else str(first)
            if not rows:
                yield f"rows: there is a gap: no row has {stretch}."
            elif len(rows) > 1:
                yield f"rows: {' and '.join(map(str, rows[:5]))} overlap on {stretch}."
        reached = {number for rows in holders.values() for number in rows}
        for number in range(1, len(self.rows) + 1):
            if number not in reached:
                yield f"rows: number {number} can never come up on {self.roll}."


def _draws(
    id: str,
    tables: Mapping[str, RandomTable],
    path: tuple[str, ...],
    known: dict[tuple[str, int], int],
) -> int:
    """The most tables that one draw can go through."""
    if id in path:
        raise InputError(
            f"the tables go round in a loop: {' → '.join((*path[path.index(id) :], id))}."
        )
    if len(path) == MAX_DEPTH:
        raise InputError(f"tables nest more than {MAX_DEPTH} deep from here.")
    if id in tables and (id, len(path)) not in known:
        each_row = (
            sum(_draws(inner, tables, (*path, id), known) for inner in row.nested())
            for row in tables[id].rows
        )
        known[id, len(path)] = 1 + max(each_row)
        if known[id, len(path)] > MAX_DRAWS:
            raise InputError(f"one draw could go through more than {MAX_DRAWS} tables.")
    return known.get((id, len(path)), 1)


class Drawn(NamedTuple):
    text: str
    steps: tuple[str, ...]
    """Each roll that went into it, in order."""


def draw(dice: Dice, table: RandomTable, library: Library) -> Drawn:
    """Roll for a row, then fill in its dice and tables from left to right."""
    total = dice.total(table.roll)
    row = next(row for row, span in zip(table.rows, table.spans, strict=True) if total in span)
    steps = [f"{table.marked_name}: {table.roll} = {total}"]

    def filled(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        if nested := _NESTED.fullmatch(match[1]):
            inner = draw(dice, library.all(RandomTable)[nested[1]], library)
            steps.extend(inner.steps)
            return inner.text
        rolled = dice.total(match[1])
        steps.append(f"{match[1]} = {rolled}")
        return str(rolled)

    return Drawn(_INSERT.sub(filled, row.text), tuple(steps))
