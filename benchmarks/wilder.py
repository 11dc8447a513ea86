"""The odds of 144 checks in A Wilder World, beside icepool and dyce."""

from collections.abc import Iterator

from benchmarks.race import Entry, race
from benchmarks.table import Row

SWEEPS = "benchmarks.wilder_sweeps"


def rows() -> Iterator[Row]:
    for work, goal, shared in (
        ("odds of 144 Wilder checks", 1, False),
        ("the same, peers sharing 12 pools", None, True),
    ):
        yield race(
            work,
            goal,
            Entry("tablewright", "with_tablewright()", SWEEPS),
            Entry("dyce", f"with_dyce({shared=})", SWEEPS),
            Entry("icepool", f"with_icepool({shared=})", SWEEPS),
        )
