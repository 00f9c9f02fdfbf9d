"""One connection, on its own thread. All the work that is waiting shares a transaction, and so one flush to disk."""

from __future__ import annotations

import asyncio
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
Execute: TypeAlias = Callable[[str, Sequence[Any]], Any]
"""Runs SQL whose parameters are written `?`, and returns a cursor."""
_Job: TypeAlias = tuple[Callable[[Execute], Any], "asyncio.Future[Any]"]


class StorageError(Exception):
    """The database cannot be opened, or a transaction failed."""


class Driver(Protocol):
    name: str
    """For messages, so without a password."""
    shared: bool
    blob: str

    def connect(self) -> Any: ...

    def executor(self, connection: Any) -> Execute: ...

    def explain(self, error: Exception) -> str: ...


class Sqlite:
    shared, blob = False, "BLOB"

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)

    def connect(self) -> sqlite3.Connection:
        if self.name != ":memory:":
            path = Path(self.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds seeds and hidden hands.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
        connection = sqlite3.connect(self.name, timeout=1, isolation_level=None)
        try:
            # The lock makes this the only server, so after a crash the next one has no lease to wait out.
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def executor(self, connection: sqlite3.Connection) -> Execute:
        return connection.execute

    def explain(self, error: Exception) -> str:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            return "Another server is using it. Give each its own file, or share a PostgreSQL database."
        return f"{getattr(error, 'strerror', None) or error}."


class Postgres:
    shared, blob = True, "BYTEA"

    def __init__(self, url: str, lease_seconds: float) -> None:
        try:
            import psycopg
        except ImportError:
            raise StorageError("PostgreSQL needs an extra: pip install 'ai-rpg-engine[postgres]'") from None
        try:
            parts = psycopg.conninfo.conninfo_to_dict(url)
        except psycopg.Error:
            # The library's own message quotes the address, password and all.
            raise StorageError("The database's address is not like postgresql://user:password@host/name.") from None
        self.name = f"PostgreSQL database {parts.get('dbname', '')!r}"
        self._connect, self._url, self._lease_ms = psycopg.connect, url, round(lease_seconds * 1000)

    def connect(self) -> Any:
        connection = self._connect(
            self._url, autocommit=True, connect_timeout=5, keepalives_idle=5, tcp_user_timeout=10_000
        )
        # A server that freezes in mid-transaction would otherwise keep its rooms' rows locked against its heir.
        connection.execute(f"SET idle_in_transaction_session_timeout = {self._lease_ms // 2}")
        connection.execute("SET default_transaction_isolation = 'read committed'")
        return connection

    def executor(self, connection: Any) -> Execute:
        return lambda sql, parameters: connection.execute(sql.replace("?", "%s"), parameters)

    def explain(self, error: Exception) -> str:
        return " ".join(str(error).split())


def driver_for(database: str | os.PathLike[str], lease_seconds: float) -> Driver:
    scheme, address = re.fullmatch(r"(?:([\w+]{2,})://)?(.*)", os.fspath(database), re.DOTALL).groups()  # type: ignore[union-attr]
    if scheme in ("postgresql", "postgres"):
        return Postgres(os.fspath(database), lease_seconds)
    if scheme or not address:
        raise StorageError("A database is the path of a SQLite file, or an address that starts with postgresql://.")
    return Sqlite(database)


class Database:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Job] = []
        self._busy = self._closed = False
        self._batches: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._connection: Any = None
        self._thread = threading.Thread(target=self._serve, name="rooms-database", daemon=True)
        self._thread.start()

    def run(self, work: Callable[[Execute], T]) -> asyncio.Future[T]:
        """Done once it is committed. Work runs in the order given. Raises `StorageError`."""
        future: asyncio.Future[T] = self._loop.create_future()
        if self._closed:
            future.set_exception(StorageError("The server has been closed."))
            return future
        self._waiting.append((work, future))
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._hand_over)
        return future

    def _hand_over(self) -> None:
        batch, self._waiting = self._waiting, []
        self._busy = bool(batch)
        if batch:
            self._batches.put(batch)

    def _serve(self) -> None:
        while batch := self._batches.get():
            outcome: list[Any] | str
            try:
                outcome = self._commit(batch)
            except Exception as error:
                outcome = f"{self.driver.name}: {self.driver.explain(error)}"
                self._abandon()
            self._loop.call_soon_threadsafe(self._settle, batch, outcome)
        if self._connection:
            self._connection.close()

    def _commit(self, batch: list[_Job]) -> list[Any]:
        self._connection = self._connection or self.driver.connect()
        execute = self.driver.executor(self._connection)
        execute("BEGIN", ())
        results = [work(execute) for work, _ in batch]
        execute("COMMIT", ())
        return results

    def _abandon(self) -> None:
        if self._connection:
            try:
                self._connection.rollback()
            except Exception:
                self._connection.close()
                self._connection = None

    def _settle(self, batch: list[_Job], outcome: list[Any] | str) -> None:
        for place, (_, future) in enumerate(batch):
            if future.cancelled():
                continue
            if isinstance(outcome, str):
                future.set_exception(StorageError(outcome))
            else:
                future.set_result(outcome[place])
        self._hand_over()

    async def close(self) -> None:
        last = self.run(lambda _: None) if self._busy else None
        self._closed = True
        if last:
            with suppress(StorageError):
                await last
        self._batches.put(None)
        await asyncio.to_thread(self._thread.join)
