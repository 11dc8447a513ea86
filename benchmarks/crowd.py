"""Many tables' phones, as a client that is light enough to share the machine with the server."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

LABEL = re.compile(rb'"(?:title|text)":"(move \d+)"')

_CUT_OFF = OSError, asyncio.IncompleteReadError
_RETRY_SECONDS = 0.5
_numbers = count()

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Answer(NamedTuple):
    status: int
    body: bytes


@dataclass
class Phone:
    """One seat. It keeps a stream open as the manual says to: connect, then read the log."""

    port: int
    campaign: str
    token: str
    is_gm: bool = False
    seen: dict[str, float] = field(default_factory=dict)
    """When it first learnt of each move."""
    live: asyncio.Event = field(default_factory=asyncio.Event)
    connections: int = 0

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Connection]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        try:
            yield reader, writer
        finally:
            writer.close()

    async def _ask(self, connection: Connection, route: str, key: str = "") -> tuple[int, bytes]:
        """The status and the headers. With a key, it is a move that has the key as its label."""
        roll = {"type": "roll", "expression": "2d6", "label": key}
        # The GM's move changes the state, so that every seat's view is built again.
        move = {"type": "night", "title": key} if self.is_gm else roll
        body = json.dumps(move) if key else ""
        connection[1].write(
            f"{'POST' if key else 'GET'} /api/campaigns/{self.campaign}/{route} HTTP/1.1\r\n"
            f"Host: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
            f"Idempotency-Key: {key}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await connection[0].readuntil(b"\r\n\r\n")
        return int(head.split()[1]), head

    async def request(self, route: str, key: str = "") -> Answer:
        async with self._connected() as connection:
            status, head = await self._ask(connection, route, key)
            length = int(head.lower().partition(b"content-length:")[2].split()[0])
            return Answer(status, await connection[0].readexactly(length))

    def _note(self, received: bytes) -> None:
        now = time.perf_counter()
        for label in LABEL.findall(received):
            self.seen.setdefault(label.decode(), now)

    async def listen(self) -> None:
        while True:
            with suppress(*_CUT_OFF):
                await self._follow_the_stream()
            self.live.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _follow_the_stream(self) -> None:
        async with self._connected() as connection:
            if (await self._ask(connection, "stream"))[0] != 200:
                return
            while size := int(await connection[0].readuntil(b"\r\n"), 16):
                self._note(await connection[0].readexactly(size + 2))
                if not self.live.is_set():
                    log = await self.request("log?limit=1000")
                    if log.status != 200:
                        return
                    self._note(log.body)
                    self.connections += 1
                    self.live.set()


@dataclass
class Table:
    phones: list[Phone]
    acknowledged: dict[str, float] = field(default_factory=dict)
    """When each such move was first sent."""
    refused: list[str] = field(default_factory=list)
    """Moves that were answered 'Nothing was changed', and not sent again."""
    retried: int = 0
    _turns: Iterator[int] = field(default_factory=lambda: count(next(_numbers)))

    async def move(self) -> None:
        """Send a move until it is known to be stored, or known not to be."""
        number, sent = next(_numbers), time.perf_counter()
        label, phone = f"move {number}", self.phones[next(self._turns) % len(self.phones)]
        for attempt in count():
            with suppress(*_CUT_OFF):
                status, body = await phone.request("moves", label)
                if status == 200:
                    self.acknowledged[label] = sent
                    return
                if status != 503 or not json.loads(body)["detail"]:
                    raise AssertionError(f"A move got {status}: {body!r}")
                if not attempt and b"Nothing was changed" in body:
                    self.refused.append(label)
                    return
            self.retried += not attempt
            await asyncio.sleep(_RETRY_SECONDS)

    def is_caught_up(self) -> bool:
        return all(phone.seen.keys() >= self.acknowledged.keys() for phone in self.phones)

    def delays(self, since: float) -> list[float]:
        """From each move's POST to the last of the streams."""
        return [
            max(phone.seen[label] for phone in self.phones) - sent
            for label, sent in self.acknowledged.items()
            if sent >= since
        ]
