"""The odds of 144 checks in A Wilder World, beside icepool and dyce."""

from collections.abc import Iterator

from benchmarks.race import Entry, race
from benchmarks.table import Row

SWEEPS = "benchmarks.wilder_sweeps"


def rows() -> Iterator[Row]:
    yield race(
        "odds of 144 Wilder checks",
        1,
        Entry("tablewright", "with_tablewright()", SWEEPS),
        Entry("dyce", "with_dyce()", SWEEPS),
        Entry("icepool", "with_icepool()", SWEEPS),
    )
