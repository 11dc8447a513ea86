"""A result, and the table of them."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    seconds: float
    peer: str
    peer_seconds: float
    goal: float | None
    """The least ratio that holds. 'Within 4 times' of a baseline is 1/4. None sets no goal."""

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds

    @property
    def holds(self) -> bool:
        return self.goal is None or self.ratio >= self.goal


def table(rows: Iterable[Row]) -> str:
    """Markdown, to read as it is or to paste into docs/speed.md."""
    head = ("Work", "Tablewright", "Peer or baseline", "Times faster", "Goal", "Holds")
    body = [_cells(row) for row in rows]
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    lines = [head, tuple("-" * width for width in widths), *body]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _cells(row: Row) -> tuple[str, ...]:
    return (
        row.work,
        _duration(row.seconds),
        f"{_duration(row.peer_seconds)}, {row.peer}",
        _ratio(row.ratio, ",.0f" if row.ratio >= 100 else ".1f" if row.ratio >= 10 else ".2f"),
        "none" if row.goal is None else _ratio(row.goal, ".3g"),
        "" if row.goal is None else "yes" if row.holds else "NO",
    )


def _ratio(ratio: float, style: str) -> str:
    return f"1/{1 / ratio:.0f}" if ratio < 0.1 else format(ratio, style)


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} us"
