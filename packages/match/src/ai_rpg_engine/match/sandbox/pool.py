"""The parent's side. A request is one line to the child, and a reply is one line back."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from ..game import GameFailed
from ..script import DONE, MAX_REPLY

MAX_CHILDREN = 4
# Starting Python is our cost and not the game's, and takes long on a busy machine.
_START_SECONDS = 30.0
_LOAD_SECONDS = 2.0
_WATCH_SECONDS = 0.05
_CHILD = Path(__file__).with_name("child.py")


class _Child:
    def __init__(self, filename: str) -> None:
        self._filename = filename
        # None of the parent's environment, which may hold secrets. A fixed hash seed keeps the order of sets the same.
        needed = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        self._process = subprocess.Popen(
            [sys.executable, "-S", "-P", "-B", str(_CHILD)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**needed, "PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._due: float | None = None
        self._late = self._ended = False
        self._called = threading.Event()
        threading.Thread(target=self._watch, name="sandbox-timer", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def _watch(self) -> None:
        """Ending the child ends a blocked write as well as a blocked read, and does so on every system."""
        while not self._ended:
            if (due := self._due) is None:
                self._called.wait()
                self._called.clear()
            elif (left := due - time.monotonic()) > 0:
                time.sleep(min(left, _WATCH_SECONDS))
            else:
                self._late = True
                self._process.kill()
                return

    def call(self, request: bytes, seconds: float) -> bytes:
        self._due = time.monotonic() + seconds
        if not self._called.is_set():
            self._called.set()
        try:
            self._requests.write(request + b"\n")
            self._requests.flush()
            reply = self._replies.readline(MAX_REPLY + 2)
        except (OSError, ValueError):
            reply = b""
        self._due = None
        if reply.endswith(b"\n") and not self._late:
            return reply[:-1]
        problem = f"It ran for more than {seconds * 1000:.0f} ms." if self._late else "Its process crashed."
        raise GameFailed("moduleError", problem=f"{self._filename}: {problem}")

    def end(self) -> None:
        self._ended = True
        self._called.set()
        self._process.kill()
        self._process.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


class Pool:
    """Children are started as they are needed, and kept. A caller waits while all `MAX_CHILDREN` are busy."""

    def __init__(self, source: str, filename: str, timeout_ms: int, memory_mb: int) -> None:
        self._filename, self._seconds = filename, timeout_ms / 1000
        self._load_seconds = max(_LOAD_SECONDS, self._seconds)
        paths = [path for path in sys.path if path]
        self._greeting = json.dumps([source, filename, memory_mb, self._load_seconds, paths]).encode()
        self._idle: list[_Child] = []
        # A queue of tokens is a semaphore that is written in C.
        self._places: SimpleQueue[int] = SimpleQueue()
        for place in range(MAX_CHILDREN):
            self._places.put(place)
        self.close = weakref.finalize(self, _end_all, self._idle)

    def answer(self, request: bytes) -> bytes:
        place, child = self._places.get(), None
        try:
            if (child := self._idle_child()) is None:
                child = _Child(self._filename)
                self._prepare(child)
            reply = child.call(request, self._seconds)
            self._idle.append(child)
        except BaseException:
            # After an interruption too, or the next caller would read this caller's reply.
            if child:
                child.end()
            raise
        finally:
            self._places.put(place)
        if not self.close.alive:
            _end_all(self._idle)
        return reply

    def _idle_child(self) -> _Child | None:
        try:
            while not (child := self._idle.pop()).alive:
                child.end()
        except IndexError:
            return None
        return child

    def _prepare(self, child: _Child) -> None:
        """The game's text runs only once the child has said that it is confined."""
        if (ready := child.call(self._greeting, _START_SECONDS)) != DONE:
            advice = "Install libseccomp (libseccomp2 on Debian), or run the file as trusted if you wrote it."
            why = ready.decode(errors="replace")
            raise GameFailed("moduleError", problem=f"{self._filename}: No sandbox can be set up ({why}). {advice}")
        child.call(b'["describe"]', self._load_seconds)


def _end_all(children: list[_Child]) -> None:
    with suppress(IndexError):
        while True:
            children.pop().end()
