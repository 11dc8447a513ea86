"""Matching a typed name to a known one."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from tablewright.dice.errors import InputError
from tablewright.dice.text import plain, quoted

T = TypeVar("T")

_MOST_LISTED = 12
_LONGEST_REMEMBERED = 60


def remembering_short(spell: Callable[[str], str]) -> Callable[[str], str]:
    """Reading a pack spells the same few keys and names anew many thousands of times."""
    remembered = lru_cache(maxsize=4_096)(spell)
    return lambda name: spell(name) if len(name) > _LONGEST_REMEMBERED else remembered(name)


@remembering_short
def folded(name: str) -> str:
    """A name without its letter case, or the way that its words are parted."""
    return " ".join(plain(name).casefold().replace("_", " ").replace("-", " ").split())


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else lists them."""
    known = {folded(name): name for name in names}
    if near := get_close_matches(folded(typed[:80]), known, n=1):
        return f"Did you mean {quoted(known[near[0]])}?"
    if not known:
        return "There are none yet."
    listed = ", ".join(list(known.values())[:_MOST_LISTED])
    return f"Choose from: {listed}{', …' if len(known) > _MOST_LISTED else '.'}"


def find(typed: str, known: Mapping[str, T], what: str) -> T:
    """What a name stands for, in any letter case. `what` is its kind, as in 'damage type'."""
    if typed in known:
        return known[typed]
    wanted = folded(typed)
    for name, value in known.items():
        if folded(name) == wanted:
            return value
    raise InputError(f"There is no {what} {quoted(typed)}. {suggestion(typed, known)}")
