"""A sidecar on a TCP port. A request is answered inside the callback that read it, with no task or stream between."""

from __future__ import annotations

import asyncio
import ipaddress
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, cast

from .framing import FrameReader, FramingError, frame
from .stdio import STOP_SIGNALS

if TYPE_CHECKING:
    from .connection import Connection
    from .server import Sidecar

MAX_BACKLOG = 4 * 2**20
_REQUESTS_AT_A_TIME = 16
_LINGER_SECONDS = 2


class TokenRequired(ValueError):
    """Whoever reaches the port controls the game, so an address that other machines can reach needs a token."""


def serve_tcp(
    sidecar: Sidecar,
    host: str = "127.0.0.1",
    port: int | None = 0,
    *,
    websocket_port: int | None = None,
    origins: Sequence[str] = (),
    ready: Callable[[], None] | None = None,
    initialize_within: float = 30,
) -> None:
    """Serve on either port or both, until `shutdown` or a signal. Raises `TokenRequired`, or `OSError` from binding."""
    with ExitStack() as stack:
        listener, websocket = (
            None if at is None else stack.enter_context(_bind(sidecar, host, at)) for at in (port, websocket_port)
        )
        asyncio.run(_Port(sidecar, initialize_within).serve(listener, websocket, origins, ready))


def _bind(sidecar: Sidecar, host: str, port: int) -> socket.socket:
    # IPv4 comes first, because launchers cannot read an address with colons in the `listening` line.
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda found: found[0])
    if not (sidecar.token or ipaddress.ip_address(address[0]).is_loopback):
        raise TokenRequired(f"Other machines can reach {host}, so a sidecar that listens there needs a token.")
    return socket.create_server(address, family=family)


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class _Port:
    def __init__(self, sidecar: Sidecar, initialize_within: float) -> None:
        self.sidecar, self.initialize_within = sidecar, initialize_within
        # One serves every link, since each empties it before it returns. Otherwise each read allocates its own.
        self.buffer = memoryview(bytearray(2**18))
        self.links: set[_Link] = set()
        self.changed = asyncio.Event()

    async def serve(
        self,
        listener: socket.socket | None,
        websocket: socket.socket | None,
        origins: Sequence[str],
        ready: Callable[[], None] | None,
    ) -> None:
        sidecar, loop = self.sidecar, asyncio.get_running_loop()
        sidecar.later, sidecar.on_close = loop.call_soon, self.changed.set
        for number in STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if sys.platform == "win32":
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(sidecar.close))
            else:
                loop.add_signal_handler(number, sidecar.close)
        servers: list[Any] = [await loop.create_server(lambda: _Link(self), sock=listener)] if listener else []
        if websocket:
            from .websocket import open_websocket

            servers.append(await open_websocket(sidecar, websocket, origins, self.initialize_within))
        if ready:
            ready()
        if websocket:
            sidecar.log(f"websocket ws://{_address(websocket)}")
        if listener:
            sidecar.log(f"listening {_address(listener)}")
        while self.links or not sidecar.closed:
            await self.changed.wait()
            self.changed.clear()
            for server in servers if sidecar.closed else ():
                server.close()
        if websocket:
            await servers[-1].wait_closed()


class _Link(asyncio.BufferedProtocol):
    """One socket. It is read only as fast as its requests are answered and its replies are taken."""

    def __init__(self, port: _Port) -> None:
        self._port, self._loop, self._reader = port, asyncio.get_running_loop(), FrameReader()
        self._closed = self._paused = self._backed_up = self._woken = False
        self._largest_write = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port.links.add(self)
        seconds = self._port.initialize_within
        self._timer = self._loop.call_later(seconds, lambda: self._connection.dismiss_if_silent(seconds))
        self._connection: Connection = self._port.sidecar.connect(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed = True
        self._timer.cancel()
        self._connection.lost()
        # The two refer to each other, and what they hold should not wait for the collector.
        del self._connection, self._reader
        self._port.links.discard(self)
        self._port.changed.set()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._port.buffer

    def buffer_updated(self, nbytes: int) -> None:
        if not self._closed:
            self._reader.feed(self._port.buffer[:nbytes])
            self._serve()

    def _serve(self) -> None:
        reader, connection = self._reader, self._connection
        for _ in range(_REQUESTS_AT_A_TIME):
            if self._closed:
                return
            if self._backed_up or connection.waiting:
                self._pause(True)
                return
            try:
                body = reader.read() if reader.pending else None
            except FramingError as error:
                connection.garbled(error)
                return
            if body is None:
                self._pause(False)
                return
            connection.receive(body)
        if not self._closed:
            self._pause(True)
            self._wake_soon()

    def _pause(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            (self._socket.pause_reading if paused else self._socket.resume_reading)()

    def _wake_soon(self) -> None:
        if not self._woken:
            self._woken = True
            self._loop.call_soon(self._wake)

    def _wake(self) -> None:
        self._woken = False
        if not self._closed:
            self._serve()

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False
        self._wake_soon()

    def send(self, bodies: Sequence[bytes]) -> None:
        if self._paused:
            self._wake_soon()
        if self._closed or self._socket.is_closing():
            return
        data = frame(*bodies)
        self._largest_write = max(len(data), self._largest_write) if self._backed_up else len(data)
        self._socket.write(data)
        if self._backed_up and self._socket.get_write_buffer_size() - self._largest_write > MAX_BACKLOG:
            behind = f"{MAX_BACKLOG // 2**20} MiB"
            self._port.sidecar.log(f"client {self._connection.number} dropped: it left over {behind} unread")
            self._closed = True
            self._socket.abort()

    def close(self) -> None:
        """Closing a socket that has unread bytes can cost the host our last words, so it gets time to hang up first."""
        if not self._closed:
            self._closed = True
            self._timer.cancel()
            self._timer = self._loop.call_later(_LINGER_SECONDS, self._socket.abort)
            self._pause(False)
            self._socket.write_eof()
