"""Exact odds of dice expressions, beside icepool and dyce."""

from collections.abc import Iterator
from functools import partial

from benchmarks.race import Entry, race
from benchmarks.table import Row

icepool, dyce = partial(Entry, "icepool"), partial(Entry, "dyce")

DEPTH = 9

# The expression, the goal, and each promising way to write it for a peer.
CASES: list[tuple[str, float, list[Entry]]] = [
    ("100d6", 50, [dyce("100 @ H(6)"), icepool("100 @ d(6)")]),
    ("100d100", 500, [icepool("100 @ d(100)"), dyce("100 @ H(100)")]),
    (
        "50d20kh25",
        100,
        [
            icepool("d(20).highest(50, 25)"),
            icepool("d(20).pool(50).highest(25).sum()"),
            dyce("(50 @ P(20)).at(slice(25, None))"),
        ],
    ),
    (
        "100d10kh50",
        50,
        [
            icepool("d(10).pool(100).highest(50).sum()"),
            icepool("d(10).highest(100, 50)"),
            dyce("(100 @ P(10)).at(slice(50, None))"),
        ],
    ),
    (
        "10d6!",
        10,
        [icepool(f"10 @ d(6).explode(depth={DEPTH})"), dyce(f"10 @ explode_n(H(6), n={DEPTH})")],
    ),
    (
        "12d10dl4dh4",
        5,
        [dyce("(12 @ P(10)).at(slice(4, 8))"), icepool("d(10).pool(12)[4:8].sum()")],
    ),
    ("3d6", 1, [dyce("3 @ H(6)"), icepool("3 @ d(6)")]),
    ("4d6kh3", 1, [dyce("(4 @ P(6)).at(slice(1, None))"), icepool("d(6).highest(4, 3)")]),
    ("30d10cs>=8", 1, [dyce("30 @ H(10).ge(8)"), icepool("30 @ (d(10) >= 8)")]),
]


def rows() -> Iterator[Row]:
    for text, goal, peers in CASES:
        work = f"odds of `{text}`" + (f", depth {DEPTH}" if "!" in text else "")
        yield race(work, goal, Entry("tablewright", f"odds({text!r}, depth={DEPTH})"), *peers)
