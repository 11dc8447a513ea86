"""A cache for pure functions of records, which are immutable but costly or impossible to hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def by_identity(most: int) -> Callable[[Callable[[*Arguments], T]], Callable[[*Arguments], T]]:
    """Remember results for the very same argument objects. A move leaves most of them the same."""

    def decorate(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
        # Each result keeps its arguments alive, so that their ids cannot be used again.
        known: dict[tuple[int, ...], tuple[T, object]] = {}

        @wraps(function)
        def remembered(*arguments: *Arguments) -> T:
            key = tuple(map(id, arguments))
            if (found := known.get(key)) is None:
                if len(known) >= most:
                    known.clear()
                found = known[key] = function(*arguments), arguments
            return found[0]

        return remembered

    return decorate
