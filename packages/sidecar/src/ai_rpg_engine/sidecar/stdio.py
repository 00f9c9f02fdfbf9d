"""A sidecar on standard input and output. Plain blocking reads work on files and on Windows pipes too."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import FileIO
from typing import TYPE_CHECKING, NamedTuple

from .framing import FrameReader, FramingError, frame

if TYPE_CHECKING:
    from .server import Sidecar

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Pipes(NamedTuple):
    requests: FileIO
    replies: FileIO

    def send(self, bodies: Sequence[bytes]) -> None:
        unsent = memoryview(frame(*bodies))
        while unsent:
            unsent = unsent[self.replies.write(unsent) :]

    def close(self) -> None:
        """They stay open, since requests that have been read by now are still answered."""


def claim_stdio() -> Pipes:
    """Keep standard input and output for frames alone. From here on, whatever is printed goes to standard error."""
    pipes = Pipes(FileIO(os.dup(0), "r"), FileIO(os.dup(1), "w"))
    with FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


class _Stopped(Exception):
    pass


class _Stop:
    """A signal ends a wait for input at once, but lets a request finish. A second signal ends the process."""

    def __init__(self) -> None:
        self._asked = self._reading = False

    @contextmanager
    def on_signals(self) -> Iterator[None]:
        ours = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
        before = {number: signal.signal(number, self._ask) for number in ours}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _ask(self, number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        self._asked = True
        if self._reading:
            raise _Stopped

    def read(self, requests: FileIO) -> bytes:
        self._reading = True
        try:
            if self._asked:
                raise _Stopped
            return requests.read(2**16)
        finally:
            self._reading = False


def serve_stdio(sidecar: Sidecar, pipes: Pipes | None = None, *, ready: Callable[[], None] | None = None) -> None:
    """Serve one host until its input ends, it shuts down, or a signal comes. Raises `FramingError`.

    Pass the result of an earlier `claim_stdio` if anything might print before this is called.
    """
    pipes, stop, reader = pipes or claim_stdio(), _Stop(), FrameReader()
    with pipes.requests, pipes.replies, stop.on_signals():
        if ready:
            ready()
        connection = sidecar.connect(pipes)
        try:
            while not (sidecar.closed or connection.gone) and (data := stop.read(pipes.requests)):
                reader.feed(data)
                while (body := reader.read()) is not None:
                    connection.receive(body)
            if reader.pending and not (sidecar.closed or connection.gone):
                sidecar.log("framing error: truncated: The input ended inside a frame. Lines end with CR LF.")
        except _Stopped:
            sidecar.close()
        except FramingError as error:
            connection.garbled(error)
            raise
        finally:
            connection.lost()
