"""Keeps the latest masked pictures, since a whole table asks for the same one at once."""

from collections.abc import Callable
from threading import Lock

from tablewright.table.backdrops import Backdrop, masked

_KEPT = 16


class Backdrops:
    def __init__(self) -> None:
        self._made: dict[Backdrop, bytes] = {}
        # One at a time: a decoded picture can take hundreds of megabytes.
        self._making = Lock()

    def jpeg(self, backdrop: Backdrop, read: Callable[[str], bytes]) -> bytes:
        if made := self._made.get(backdrop):
            return made
        with self._making:
            if backdrop not in self._made:
                if len(self._made) >= _KEPT:
                    del self._made[next(iter(self._made))]
                self._made[backdrop] = masked(read(backdrop.file), backdrop.covered)
            return self._made[backdrop]
