"""The ways to a sidecar. Each carries message bodies, and tells the conversation when the peer has gone."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from ..framing import FrameReader, FramingError, frame
from .conversation import Conversation

if TYPE_CHECKING:
    from ..server import Sidecar

_GONE = "The sidecar has gone."
_EXIT_SECONDS = 3


class Link(Protocol):
    def write(self, body: bytes) -> None: ...

    async def end(self) -> None: ...


class StreamLink:
    """A socket, or the pipes of a process that ends with the link."""

    def __init__(
        self,
        conversation: Conversation,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        process: asyncio.subprocess.Process | None = None,
    ) -> None:
        self._conversation, self._writer, self._process = conversation, writer, process
        self._reading = asyncio.ensure_future(self._read(reader))

    def write(self, body: bytes) -> None:
        self._writer.write(frame(body))

    async def _read(self, reader: asyncio.StreamReader) -> None:
        frames, reason = FrameReader(), _GONE
        try:
            while data := await reader.read(2**18):
                frames.feed(data)
                while (body := frames.read()) is not None:
                    self._conversation.hear(body)
        except (OSError, FramingError) as error:
            reason = f"{_GONE} {error}"
        except (LookupError, TypeError, AttributeError) as error:
            reason = f"The peer does not speak the sidecar protocol: {error!r}"
        finally:
            self._conversation.close(reason)

    async def end(self) -> None:
        self._writer.close()
        if process := self._process:
            try:
                await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
            except TimeoutError:
                process.kill()
                await process.wait()
        self._reading.cancel()
        with suppress(asyncio.CancelledError):
            await self._reading
        with suppress(OSError):
            await self._writer.wait_closed()


class MemoryLink:
    """It is its own `Transport`. A reply has come by the time that `write` returns."""

    def __init__(self, conversation: Conversation, sidecar: Sidecar) -> None:
        self._conversation = conversation
        self._connection = sidecar.connect(self)

    def write(self, body: bytes) -> None:
        self._connection.receive(body)

    async def end(self) -> None:
        self._connection.lost()

    def send(self, bodies: Sequence[bytes]) -> None:
        for body in bodies:
            self._conversation.hear(body)

    def close(self) -> None:
        self._conversation.close(_GONE)
