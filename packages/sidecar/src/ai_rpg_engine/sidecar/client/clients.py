"""The async client, and the blocking one, which runs it on a loop of its own."""

from __future__ import annotations

import asyncio
import shutil
import sysconfig
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from .calls import Calls
from .conversation import SESSION_CLOSED, TIMED_OUT, Conversation, Json, Listeners, SidecarError
from .links import Link, MemoryLink, StreamLink

if TYPE_CHECKING:
    from ..server import Sidecar

TIMEOUT = 30.0


class AsyncSidecarClient(Calls[Coroutine[Any, Any, Json]]):
    """Make one with `connect`, `spawn` or `in_memory`. Their options are `timeout`, in seconds, and the `Listeners`."""

    def __init__(self, link: Callable[[Conversation], Link], timeout: float | None = TIMEOUT, **listeners: Any) -> None:
        self.timeout = timeout
        self._conversation = Conversation(Listeners(**listeners))
        self._link = link(self._conversation)

    @classmethod
    async def connect(cls, port: int, host: str = "127.0.0.1", **options: Any) -> Self:
        try:
            async with asyncio.timeout(options.get("timeout", TIMEOUT) or None):
                reader, writer = await asyncio.open_connection(host, port)
        except (OSError, UnicodeError) as error:
            raise SidecarError(
                SESSION_CLOSED, f"No sidecar answers at {host}:{port}: {error or 'timed out'}"
            ) from error
        return cls(lambda conversation: StreamLink(conversation, reader, writer), **options)

    @classmethod
    async def spawn(
        cls, *arguments: str, command: Sequence[str] = ("ai-rpg-engine", "sidecar"), **options: Any
    ) -> Self:
        """Start a sidecar on stdio, with a world and flags. It ends when this client is closed."""
        pipe = asyncio.subprocess.PIPE
        # A virtual environment that has not been activated is not on PATH.
        program = shutil.which(command[0], path=sysconfig.get_path("scripts")) or command[0]
        try:
            process = await asyncio.create_subprocess_exec(program, *command[1:], *arguments, stdin=pipe, stdout=pipe)
        except OSError as error:
            raise SidecarError(SESSION_CLOSED, f"{command[0]} cannot be started: {error.strerror}") from error
        reader, writer = process.stdout, process.stdin
        assert reader
        assert writer
        return cls(lambda conversation: StreamLink(conversation, reader, writer, process), **options)

    @classmethod
    def in_memory(cls, sidecar: Sidecar, **options: Any) -> Self:
        return cls(lambda conversation: MemoryLink(conversation, sidecar), **options)

    async def request(self, method: str, params: Mapping[str, Any] | None = None) -> Json:
        reply: asyncio.Future[Json | SidecarError] = asyncio.get_running_loop().create_future()
        # A reply that comes after its timeout still moves the mirror, but has nobody left to go to.
        self._link.write(
            self._conversation.ask(method, params or {}, lambda got: None if reply.done() else reply.set_result(got))
        )
        if not reply.done():
            try:
                async with asyncio.timeout(self.timeout or None):
                    await reply
            except TimeoutError:
                raise SidecarError(TIMED_OUT, f"{method} had no reply within {self.timeout:g} s.") from None
        if isinstance(result := reply.result(), SidecarError):
            raise result
        return result

    async def close(self) -> None:
        self._conversation.close("This client has been closed.")
        await self._link.end()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class SidecarClient(Calls[Json]):
    """Ticks are taken in, and listeners called, during any call or `wait`. In an event loop, use the async one."""

    def __init__(self, opening: Callable[[], Awaitable[AsyncSidecarClient]]) -> None:
        self._loop = asyncio.new_event_loop()
        try:
            self._client = self._loop.run_until_complete(opening())
        except BaseException:
            self._loop.close()
            raise
        self._conversation = self._client._conversation

    @classmethod
    def connect(cls, port: int, host: str = "127.0.0.1", **options: Any) -> Self:
        return cls(lambda: AsyncSidecarClient.connect(port, host, **options))

    @classmethod
    def spawn(cls, *arguments: str, **options: Any) -> Self:
        return cls(lambda: AsyncSidecarClient.spawn(*arguments, **options))

    @classmethod
    def in_memory(cls, sidecar: Sidecar, **options: Any) -> Self:
        async def opening() -> AsyncSidecarClient:
            return AsyncSidecarClient.in_memory(sidecar, **options)

        return cls(opening)

    def request(self, method: str, params: Mapping[str, Any] | None = None) -> Json:
        if self._loop.is_closed():
            raise SidecarError(SESSION_CLOSED, "This client has been closed.")
        return self._loop.run_until_complete(self._client.request(method, params))

    def wait(self, seconds: float) -> bool:
        """Until somebody's tick comes, or the sidecar goes. Returns False if the time ran out first."""

        async def waiting() -> bool:
            stirred = asyncio.Event()
            self._conversation.on_change = stirred.set
            with suppress(TimeoutError):
                await asyncio.wait_for(stirred.wait(), seconds)
            return stirred.is_set()

        return self.closed or self._loop.run_until_complete(waiting())

    def close(self) -> None:
        if not self._loop.is_closed():
            self._loop.run_until_complete(self._client.close())
            self._loop.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
