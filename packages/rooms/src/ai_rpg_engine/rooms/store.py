"""Rooms in SQL. Every statement here serves both SQLite and PostgreSQL.

A server's lease is its row in `room_servers`. A room may be claimed when its owner has no such row. Each claim raises
the room's epoch, and a write must name the current one, so a server that has lost a room cannot change it.
"""

from __future__ import annotations

import re
from collections.abc import Awaitable, Collection
from typing import Any, NamedTuple

from ai_rpg_engine.match import Refused

from .database import Database, Execute, StorageError
from .messages import Moved
from .saving import Save

# Each entry takes the schema up one version. Add to the list, and never edit what has been released.
MIGRATIONS = [
    [
        "CREATE TABLE room_servers (id TEXT PRIMARY KEY, expires BIGINT NOT NULL)",
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY, game TEXT NOT NULL, owner TEXT, epoch BIGINT NOT NULL,
            ticking INTEGER NOT NULL, expires BIGINT, tail {blob} NOT NULL)""",
        "CREATE INDEX rooms_ticking ON rooms (owner) WHERE ticking = 1",
        "CREATE INDEX rooms_expiring ON rooms (expires) WHERE expires IS NOT NULL",
        "CREATE TABLE room_checkpoints (code TEXT PRIMARY KEY, data {blob} NOT NULL)",
    ],
]
_UNOWNED = "NOT EXISTS (SELECT 1 FROM room_servers WHERE room_servers.id = rooms.owner)"
_FENCE = "code = ? AND epoch = ?"
_AT_ONCE = 500


class Stored(NamedTuple):
    game: str
    epoch: int
    checkpoint: bytes
    tail: bytes


class Store:
    def __init__(self, database: Database, games: Collection[str]) -> None:
        self._run, self._driver, self._games = database.run, database.driver, list(games)
        self._ours = f"game IN ({_marks(games)})"

    async def migrate(self) -> None:
        def work(execute: Execute) -> int:
            if self._driver.shared:
                # Servers that start together would all try to make the tables.
                execute("SELECT pg_advisory_xact_lock(hashtext('room_schema'))", ())
            execute("CREATE TABLE IF NOT EXISTS room_schema (version INTEGER PRIMARY KEY)", ())
            found: int = execute("SELECT max(version) FROM room_schema", ()).fetchone()[0] or 0
            for version, statements in enumerate(MIGRATIONS[found:], found + 1):
                for statement in statements:
                    execute(statement.format(blob=self._driver.blob), ())
                execute("INSERT INTO room_schema VALUES (?)", (version,))
            return found

        if (found := await self._run(work)) > len(MIGRATIONS):
            problem = f"It has schema {found}, and this version reads up to {len(MIGRATIONS)}. Upgrade ai-rpg-engine."
            raise StorageError(f"{self._driver.name}: {problem}")

    async def create(self, code: str, game: str, save: Save, now: int, expires: int | None, most: int) -> None:
        """With `expires`, the room is dropped then unless it has changed."""

        def work(execute: Execute) -> str | None:
            for (unused,) in execute("DELETE FROM rooms WHERE expires < ? RETURNING code", (now,)).fetchall():
                execute("DELETE FROM room_checkpoints WHERE code = ?", (unused,))
            if execute("SELECT count(*) FROM rooms", ()).fetchone()[0] >= most:
                return "serverFull"
            # Epochs start from the time, so the owner of a deleted room cannot write to a new one with its code.
            row = (code, game, now * 1000, expires, save.tail)
            if not execute("INSERT INTO rooms VALUES (?, ?, NULL, ?, 0, ?, ?) ON CONFLICT DO NOTHING", row).rowcount:
                return "codeTaken"
            execute("INSERT INTO room_checkpoints VALUES (?, ?)", (code, save.checkpoint))
            return None

        if refusal := await self._run(work):
            raise Refused(refusal)

    def _read(self, execute: Execute, code: str) -> Stored | None:
        sql = "SELECT game, epoch, data, tail FROM rooms JOIN room_checkpoints USING (code)"
        row = execute(f"{sql} WHERE code = ? AND {self._ours}", (code, *self._games)).fetchone()
        return Stored(*row) if row else None

    def read(self, code: str) -> Awaitable[Stored | None]:
        return self._run(lambda execute: self._read(execute, code))

    def game_of(self, code: str) -> Awaitable[str | None]:
        return self._run(lambda execute: self._column(execute, "game", code))

    def _column(self, execute: Execute, name: str, code: str) -> Any:
        row = execute(f"SELECT {name} FROM rooms WHERE code = ? AND {self._ours}", (code, *self._games)).fetchone()
        return row and row[0]

    async def claim(self, code: str, server: str) -> Stored:
        """Raises `Moved` if a living server has the room."""

        def work(execute: Execute) -> Stored | Exception | None:
            claim = f"UPDATE rooms SET owner = ?, epoch = epoch + 1 WHERE {_FENCE} AND (owner = ? OR {_UNOWNED})"
            if (epoch := self._column(execute, "epoch", code)) is None:
                return None
            if execute(claim, (server, code, epoch, server)).rowcount:
                return self._read(execute, code)
            return Moved(self._column(execute, "owner", code))

        if not isinstance(found := await self._run(work), Stored):
            raise found or Refused("noRoom")
        return found

    def save(self, code: str, epoch: int, save: Save, *, ticking: bool) -> Awaitable[bool]:
        """False if the room is no longer this server's. A `ticking` room is opened again after a crash, unasked."""

        def work(execute: Execute) -> bool:
            sql = f"UPDATE rooms SET tail = ?, ticking = ?, expires = NULL WHERE {_FENCE}"
            if (held := execute(sql, (save.tail, int(ticking), code, epoch)).rowcount) and save.checkpoint:
                execute("UPDATE room_checkpoints SET data = ? WHERE code = ?", (save.checkpoint, code))
            return bool(held)

        return self._run(work)

    def release(self, code: str, epoch: int, *, ticking: bool) -> Awaitable[object]:
        sql = f"UPDATE rooms SET owner = NULL, ticking = ? WHERE {_FENCE}"
        return self._run(lambda execute: execute(sql, (int(ticking), code, epoch)).rowcount)

    def delete(self, code: str) -> Awaitable[list[str | None]]:
        """The room's owner, in a list that is empty if there was no such room."""

        def work(execute: Execute) -> list[str | None]:
            sql = f"DELETE FROM rooms WHERE code = ? AND {self._ours} RETURNING owner"
            if rows := execute(sql, (code, *self._games)).fetchall():
                execute("DELETE FROM room_checkpoints WHERE code = ?", (code,))
            return [owner for (owner,) in rows]

        return self._run(work)

    def orphans(self) -> Awaitable[list[str]]:
        """Some of the rooms whose timers nobody is running."""
        sql = f"SELECT code FROM rooms WHERE ticking = 1 AND {self._ours} AND {_UNOWNED} LIMIT {_AT_ONCE}"
        return self._run(lambda execute: [code for (code,) in execute(sql, self._games).fetchall()])

    def epochs(self, codes: list[str]) -> Awaitable[dict[str, int]]:
        """Of those that a living server owns."""

        def work(execute: Execute) -> dict[str, int]:
            found: dict[str, int] = {}
            for start in range(0, len(codes), _AT_ONCE):
                some = codes[start : start + _AT_ONCE]
                sql = f"SELECT code, epoch FROM rooms WHERE code IN ({_marks(some)}) AND NOT {_UNOWNED}"
                found.update(execute(sql, some).fetchall())
            return found

        return self._run(work)


def _marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))


def tidy_code(code: object) -> str | None:
    """In upper case, as it is stored. None if no room could have it."""
    return code.upper() if isinstance(code, str) and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", code) else None
