"""Servers that share a PostgreSQL database: this one's lease, and its post to and from the others.

The post is LISTEN and NOTIFY, so servers need no way to each other but the database. If a letter may have been lost,
the server gives up its name and starts afresh under another, just as if it had crashed.
"""

from __future__ import annotations

import asyncio
import secrets
import threading
import time
from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec

from ai_rpg_engine.match import Refused

from .database import Database, Execute, StorageError
from .messages import Moved, Notice, Request
from .room import log
from .tasks import Tasks

_NOW = "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)"
# A notification holds less than 8,000 bytes.
_PIECE = 7900


class _Question(msgspec.Struct, tag=True):
    number: int
    request: Request


class _Answer(msgspec.Struct, tag=True):
    number: int
    epoch: int | None = None
    refusal: tuple[str, dict[str, Any]] | None = None


_decode = msgspec.json.Decoder(tuple[str, _Question | _Answer | Notice]).decode


class Alone:
    """A server that has its database to itself."""

    def __init__(self) -> None:
        self.name = secrets.token_hex(12)
        self.on_request: Callable[[str, Request], Awaitable[int]]
        self.on_notice: Callable[[Notice], None]
        self.on_lost: Callable[[], None]

    @property
    def leased(self) -> bool:
        return True

    async def renew(self) -> set[str]:
        """Returns the servers that are alive."""
        return {self.name}

    def ask(self, server: str, request: Request) -> Awaitable[int]:
        return self.on_request(self.name, request)

    def tell(self, server: str, notice: Notice) -> None:
        self.on_notice(notice)

    async def leave(self) -> None:
        """There is no lease to give up."""


class Cluster(Alone):
    def __init__(self, database: Database, lease_seconds: float, tasks: Tasks) -> None:
        super().__init__()
        self._database, self._seconds, self._tasks = database, lease_seconds, tasks
        self._leased_until = 0.0
        self._listener: _Listener | None = None
        self._former_names: list[str] = []
        self._numbers = count()
        self._asked: dict[int, asyncio.Future[_Answer]] = {}

    @property
    def leased(self) -> bool:
        """Writes are fenced anyway. This keeps a server that has just thawed from answering out of stale memory."""
        return time.monotonic() < self._leased_until

    async def renew(self) -> set[str]:
        joining, name, began = self._listener is None, self.name, time.monotonic()
        former, lease_ms = list(self._former_names), round(self._seconds * 1000)

        def work(execute: Execute) -> set[str]:
            if joining:
                execute(f"INSERT INTO room_servers VALUES (?, {_NOW} + ?)", (name, lease_ms))
            else:
                execute(f"UPDATE room_servers SET expires = {_NOW} + ? WHERE id = ?", (lease_ms, name))
            # A lease ends only by this deletion, which cannot overlap a renewal, and so the loser always finds out.
            dead = f"SELECT id FROM room_servers WHERE expires < {_NOW} OR id = ANY(?) FOR UPDATE SKIP LOCKED"
            execute(f"DELETE FROM room_servers WHERE id IN ({dead})", (former,))
            return {server for (server,) in execute("SELECT id FROM room_servers", ()).fetchall()}

        if joining:
            self._listener = _Listener(self._database, name, self._receive, self._lose)
            await self._listener.ready
        try:
            alive = await self._database.run(work)
        except StorageError:
            self._lose(name)
            raise
        if name in alive and name == self.name:
            self._leased_until, self._former_names = began + self._seconds, []
        else:
            self._lose(name)
        return alive

    def _lose(self, name: str) -> None:
        if name != self.name or self._listener is None:
            return
        if self._leased_until:
            log.warning("This server has lost its lease. Its rooms will be opened again from the database.")
        self._listener.stop()
        self._former_names = [*self._former_names[-9:], name]
        self.name, self._listener, self._leased_until = secrets.token_hex(12), None, 0.0
        self.on_lost()

    async def leave(self) -> None:
        listener, self._listener, self._leased_until = self._listener, None, 0.0
        if listener:
            listener.stop()
            await asyncio.to_thread(listener.join)
            await self._database.run(lambda run: run("DELETE FROM room_servers WHERE id = ?", (self.name,)).rowcount)

    async def ask(self, server: str, request: Request) -> int:
        if not self.leased:
            raise Moved
        if server == self.name:
            return await self.on_request(server, request)
        number = next(self._numbers)
        self._asked[number] = asyncio.get_running_loop().create_future()
        try:
            self._post(server, _Question(number, request))
            answer = await asyncio.wait_for(self._asked[number], self._seconds / 2)
        except TimeoutError:
            raise Moved from None
        finally:
            del self._asked[number]
        if answer.refusal:
            raise Refused(answer.refusal[0], **answer.refusal[1])
        if answer.epoch is None:
            raise Moved
        return answer.epoch

    def tell(self, server: str, notice: Notice) -> None:
        if server == self.name:
            self.on_notice(notice)
        else:
            self._post(server, notice)

    def _post(self, server: str, letter: object) -> None:
        name, text = self.name, b64encode(msgspec.json.encode((self.name, letter))).decode() + "."
        # One transaction's notifications arrive together and in order, but equal ones are merged, hence the numbers.
        pieces = [f"{next(self._numbers)} {text[at : at + _PIECE]}" for at in range(0, len(text), _PIECE)]

        def work(execute: Execute) -> None:
            for piece in pieces:
                execute("SELECT pg_notify(?, ?)", (f"rooms_{server}", piece))

        self._database.run(work).add_done_callback(lambda sent: self._lose(name) if sent.exception() else None)

    def _receive(self, name: str, data: bytes) -> None:
        if name != self.name:
            return
        sender, letter = _decode(data)
        if isinstance(letter, _Question):
            self._tasks.start(self._answer(sender, letter))
        elif not isinstance(letter, _Answer):
            self.on_notice(letter)
        elif (asked := self._asked.get(letter.number)) and not asked.done():
            asked.set_result(letter)

    async def _answer(self, sender: str, question: _Question) -> None:
        answer = _Answer(question.number)
        try:
            if self.leased:
                answer.epoch = await self.on_request(sender, question.request)
        except Refused as refused:
            answer.refusal = refused.code, refused.details
        except Moved:
            pass
        self._post(sender, answer)


class _Listener(threading.Thread):
    def __init__(
        self, database: Database, server: str, receive: Callable[[str, bytes], None], lose: Callable[[str], None]
    ) -> None:
        super().__init__(name="rooms-listener", daemon=True)
        self._driver, self._server, self._receive, self._lose = database.driver, server, receive, lose
        self._loop, self._wanted = asyncio.get_running_loop(), True
        self.ready: asyncio.Future[None] = self._loop.create_future()
        self.start()

    def stop(self) -> None:
        self._wanted = False

    def run(self) -> None:
        pieces: list[str] = []
        try:
            with self._driver.connect() as connection:
                connection.execute(f"LISTEN rooms_{self._server}")
                self._loop.call_soon_threadsafe(self._report, None)
                while self._wanted:
                    for notification in connection.notifies(timeout=0.25):
                        pieces.append(notification.payload.partition(" ")[2])
                        if pieces[-1].endswith("."):
                            self._loop.call_soon_threadsafe(self._receive, self._server, b64decode("".join(pieces)))
                            pieces = []
        except Exception as error:
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._report, error)

    def _report(self, error: Exception | None) -> None:
        if error:
            self._lose(self._server)
        if self.ready.done():
            return
        if error:
            self.ready.set_exception(StorageError(f"{self._driver.name}: {self._driver.explain(error)}"))
        else:
            self.ready.set_result(None)
