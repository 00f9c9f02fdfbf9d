"""A journal: a file that holds a game as it is played. Each input is written before it counts."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Self

from filelock import FileLock, Timeout

from .engine import Engine
from .journal_records import write_record
from .kernel.simulation import Commit
from .saves import SaveError, read_file

# Records are folded into the save once they outweigh it and this, which keeps the cost per input flat.
_FOLD_BYTES = 2**20


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever goes wrong, `path` holds either what it held before or all of `data`."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> SaveError:
    return SaveError("save.unwritable", f"{path} cannot be written: {error.strerror}. What it held is unharmed.")


class Journal:
    """Only one process can hold a journal. If a record cannot be written, its input is undone and raises `SaveError`.

    A record survives a kill at once. It survives a power cut once the system has flushed it, or after the next fold.
    """

    def __init__(self, path: str | os.PathLike[str], begin: Callable[[Path], Engine]) -> None:
        """Use `create` or `open`."""
        self.path = Path(path).resolve()
        self._file: BinaryIO | None = None
        self._stop_watching: Callable[[], None] = lambda: None
        self._lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=0, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise SaveError("save.in_use", f"{path} is being played by another process.") from None
        except OSError as error:
            raise _unwritable(self.path, error) from error
        try:
            self.engine = begin(self.path)
            self.follow(self.engine)
        except BaseException:
            self._lock.release()
            raise

    @classmethod
    def create(cls, path: str | os.PathLike[str], engine: Engine) -> Self:
        """Start a journal of a game. It never takes the place of a file."""

        def begin(file: Path) -> Engine:
            if file.exists():
                raise SaveError("save.exists", f"{path} already exists. Open it, or choose another name.")
            return engine

        return cls(path, begin)

    @classmethod
    def open(cls, path: str | os.PathLike[str], *arguments: Any, **options: Any) -> Self:
        """Go on from a journal's last whole input, or from a save. The rest is as for `Engine.deserialize`."""
        return cls(path, lambda file: Engine.deserialize(read_file(file), *arguments, **options))

    def follow(self, engine: Engine) -> None:
        """Hold this game from now on, in place of the last: after loading a save, say."""
        self._fold(engine)
        self._let_go()
        self.engine = engine
        self._projection = engine.document.project(omit_event_log=True)
        engine.keep(self._append)
        self._stop_watching = engine.watch(self._fold_when_due)

    def close(self) -> None:
        self._let_go()
        self._close_file()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _let_go(self) -> None:
        self.engine.keep(None)
        self._stop_watching()

    def _append(self, commit: Commit, seal: str) -> None:
        record = write_record(commit, seal, self.engine.document, self._projection)
        try:
            file = self._file = self._file or self._reopen()
            written = file.write(record)
            while written < len(record):
                written += file.write(record[written:])
        except BaseException as error:
            self._close_file()
            if isinstance(error, OSError):
                raise _unwritable(self.path, error) from error
            raise
        self._size += len(record)

    def _reopen(self) -> BinaryIO:
        # This also cuts off the stump that a failed write may have left.
        os.truncate(self.path, self._size)
        return self.path.open("ab", buffering=0)

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _fold_when_due(self, _: Commit) -> None:
        if self._size > self._fold_at:
            try:
                self._fold(self.engine)
            except SaveError:
                # The records are all there, so nothing is lost by trying again later.
                self._fold_at += _FOLD_BYTES

    def _fold(self, engine: Engine) -> None:
        save = engine.serialize()
        # Windows cannot replace a file that is open.
        self._close_file()
        write_atomically(self.path, save)
        self._size = len(save)
        self._fold_at = len(save) + max(len(save), _FOLD_BYTES)
