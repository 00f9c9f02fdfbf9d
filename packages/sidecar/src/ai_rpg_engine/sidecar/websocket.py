"""The same messages over WebSocket, one in each text frame, for browsers and web exports, which cannot open TCP."""

from __future__ import annotations

import asyncio
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

try:
    from websockets import ConnectionClosed
    from websockets.asyncio.server import Server, ServerConnection, serve
except ModuleNotFoundError as missing:
    message = "--websocket needs an extra. Run: pip install 'ai-rpg-engine-sidecar[websocket]'"
    raise ModuleNotFoundError(message, name=missing.name) from missing

from .framing import MAX_BODY
from .tcp import MAX_BACKLOG

if TYPE_CHECKING:
    from .server import Sidecar

_LOCAL_PAGE = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_WAIT_SECONDS = 0.005


async def open_websocket(
    sidecar: Sidecar, listener: socket.socket, origins: Sequence[str], initialize_within: float
) -> Server:
    """Any page that a player opens could dial this port, so only pages from `origins`, or from this machine, may."""

    async def attend(peer: ServerConnection) -> None:
        await _Peer(sidecar, peer).run(initialize_within)

    # A program that is not a browser sends no origin.
    allowed = [None, _LOCAL_PAGE, *origins]
    return await serve(attend, sock=listener, origins=allowed, max_size=MAX_BODY, compression=None, close_timeout=2)  # type: ignore[arg-type]


class _Peer:
    def __init__(self, sidecar: Sidecar, peer: ServerConnection) -> None:
        self._sidecar, self._peer = sidecar, peer
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._backlog = self._largest = 0
        self._connection = sidecar.connect(self)

    async def run(self, initialize_within: float) -> None:
        connection, writing = self._connection, asyncio.ensure_future(self._write())
        timer = asyncio.get_running_loop().call_later(
            initialize_within, connection.dismiss_if_silent, initialize_within
        )
        try:
            with suppress(ConnectionClosed):
                while True:
                    connection.receive(await self._peer.recv(decode=False))
                    # It is read only as fast as it is answered, and the others get their turn.
                    await asyncio.sleep(0)
                    while (connection.waiting or self._backlog > MAX_BACKLOG // 4) and not writing.done():
                        await asyncio.sleep(_WAIT_SECONDS)
        finally:
            timer.cancel()
            writing.cancel()
            connection.lost()

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while (body := await self._outbox.get()) is not None:
                await self._peer.send(body, text=True)
                self._backlog -= len(body)
            await self._peer.close()

    def send(self, bodies: Sequence[bytes]) -> None:
        size = sum(map(len, bodies))
        self._largest = max(size, self._largest) if self._backlog else size
        self._backlog += size
        if self._backlog - self._largest > MAX_BACKLOG:
            self._sidecar.log(
                f"client {self._connection.number} dropped: it left over {MAX_BACKLOG // 2**20} MiB unread"
            )
            self._peer.transport.abort()
            raise ConnectionError
        for body in bodies:
            self._outbox.put_nowait(body)

    def close(self) -> None:
        self._outbox.put_nowait(None)
