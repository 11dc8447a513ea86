"""Streams: telling each seat, at once, of what has changed for it and of nothing else."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from starlette.concurrency import run_in_threadpool

from tablewright.campaign.errors import StorageError
from tablewright.campaign.moment import Moment
from tablewright.campaign.shelf import Shelf
from tablewright.campaign.views import Update, as_json, changed_entries, view_of
from tablewright.table.seats import Seat

MAX_STREAMS = 2_000
MAX_STREAMS_A_SEAT = 10
HEARTBEAT_SECONDS = 15
_WATCH_SECONDS = 0.25


class _Listener:
    """Holds only the newest moment, so a slow reader skips ahead and never piles up work."""

    def __init__(self, seat: Seat, moment: Moment) -> None:
        self.seat, self.moment = seat, moment
        self.woken = asyncio.Event()


class Hub:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._listeners: defaultdict[str, set[_Listener]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None
        self.closed = False
        shelf.listeners.append(self._announce)

    def _announce(self, moment: Moment) -> None:
        if self._loop and not self.closed and moment.listing.id in self._listeners:
            self._loop.call_soon_threadsafe(self._wake, moment)

    def _wake(self, moment: Moment) -> None:
        for listener in self._listeners.get(moment.listing.id, ()):
            if moment.seq >= listener.moment.seq and moment.revision >= listener.moment.revision:
                listener.moment = moment
                listener.woken.set()

    async def watch(self) -> None:
        """Notice what other processes write, such as a move from the terminal."""
        self._loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            known = {
                id: {(each.moment.revision, each.moment.seq) for each in listeners}
                for id, listeners in self._listeners.items()
            }
            if known:
                with suppress(StorageError):
                    for moment in await run_in_threadpool(self._moved_on, known):
                        self._wake(moment)

    def _moved_on(self, known: dict[str, set[tuple[int, int]]]) -> list[Moment]:
        moments = []
        for id, head in self._shelf.store.heads(known).items():
            # One campaign that cannot be read must not silence the others.
            with suppress(StorageError):
                if known[id] != {head}:
                    moments.append(self._shelf.campaign(id).now())
        return moments

    def close(self) -> None:
        self.closed = True
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.woken.set()

    def has_room(self, moment: Moment, seat: Seat) -> bool:
        own = sum(each.seat.id == seat.id for each in self._listeners.get(moment.listing.id, ()))
        return own < MAX_STREAMS_A_SEAT and sum(map(len, self._listeners.values())) < MAX_STREAMS

    @contextmanager
    def _listening(self, seat: Seat, moment: Moment) -> Iterator[_Listener]:
        listener, id = _Listener(seat, moment), moment.listing.id
        self._listeners[id].add(listener)
        try:
            yield listener
        finally:
            self._listeners[id].discard(listener)
            if not self._listeners[id]:
                del self._listeners[id]

    async def stream(
        self, moment: Moment, seat: Seat, still_seated: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        """The view now, then the view and the changed entries whenever either differs."""
        loop = asyncio.get_running_loop()
        # Since the request was let in, its seat may have been handed over, or its room taken.
        if not await run_in_threadpool(still_seated) or not self.has_room(moment, seat):
            return
        with self._listening(seat, moment) as listener:
            view = view_of(moment, seat)
            yield _event(Update(view))
            # The beat keeps its own time: one that a hidden move put off would give the move away.
            beat = loop.time() + HEARTBEAT_SECONDS
            while not self.closed:
                try:
                    async with asyncio.timeout_at(beat):
                        await listener.woken.wait()
                except TimeoutError:
                    beat = loop.time() + HEARTBEAT_SECONDS
                    yield b":\n\n"
                    continue
                listener.woken.clear()
                before, moment = moment, listener.moment
                if moment.revision != before.revision and not await run_in_threadpool(still_seated):
                    return
                last_view, view = view, view_of(moment, seat)
                entries = changed_entries(before, moment, seat)
                if entries or view != last_view:
                    yield _event(Update(view, entries))


def _event(update: Update) -> bytes:
    return b"data: " + as_json(update) + b"\n\n"
