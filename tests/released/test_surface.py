"""A program written against a release keeps working. `surface.txt` lists what it may have used.

Lines and parts may be added to that file, and a `!` removed. Nothing else in it may change.
"""

from pathlib import Path

import pytest

from tests.released.surface import surface

LINES = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {line.partition(":")[0]: line.partition(":")[2].split() for line in LINES}


def breaks(released, today):
    for thing, parts in released.items():
        if thing not in today:
            yield f"{thing} is gone"
            continue
        now = {part.rstrip("!") for part in today[thing]}
        yield from (f"{thing} lost {part}" for part in parts if part.rstrip("!") not in now)
        needed = (part for part in today[thing] if part.endswith("!") and part not in parts)
        yield from (f"{thing} now needs {part}" for part in needed)


def test_nothing_that_was_released_has_gone_or_become_needed():
    assert list(breaks(RELEASED, surface())) == []


def test_all_that_is_public_was_chosen_by_being_listed():
    unlisted = [
        (thing, set(parts) - set(RELEASED.get(thing, ())))
        for thing, parts in surface().items()
        if thing not in RELEASED or not set(parts) <= set(RELEASED[thing])
    ]
    assert unlisted == []


@pytest.mark.parametrize(
    ("today", "broken"),
    [
        ({"f": ["0=a!", "b", "c"], "g": ["0=x!"]}, False),
        ({"f": ["0=a", "b"]}, False),
        ({}, True),
        ({"f": ["0=a!"]}, True),
        ({"f": ["0=a!", "b!"]}, True),
        ({"f": ["0=a!", "b", "c!"]}, True),
        ({"f": ["0=c", "1=a!", "b"]}, True),
    ],
)
def test_an_addition_is_no_break_and_any_other_change_is(today, broken):
    assert bool(list(breaks({"f": ["0=a!", "b"]}, today))) == broken
