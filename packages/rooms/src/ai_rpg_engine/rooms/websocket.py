"""A shorter way in and out of one engine.io WebSocket.

The library starts a task and a timer for each frame that it awaits, in either direction, which costs about as much as
a move. Its pings already end a dead connection, so events can do without.
"""

from __future__ import annotations

from typing import Any

from engineio.packet import MESSAGE, Packet
from starlette.types import Message, Receive

_EVENT = f"{MESSAGE}2"


class WebSocket:
    def __init__(self, receive: Receive, longest: int) -> None:
        self._receive, self._longest = receive, longest
        self._socket: Any = None
        self._sent: Any = None

    def adopt(self, socket: Any) -> None:
        self._socket, socket.poll = socket, self._poll

    async def receive(self) -> Message:
        """Hands events straight to the socket, and returns any other frame for the library's own loop."""
        while True:
            message, socket = await self._receive(), self._socket
            text = message.get("text") or ""
            if socket is None or socket.closed or not text.startswith(_EVENT) or len(text) > self._longest:
                return message
            await socket.receive(Packet(MESSAGE, text[1:]))

    async def _poll(self) -> list[Any]:
        if self._sent:
            # The library holds on to it until the next one, and a session is large.
            self._sent.data = self._sent.encode_cache = None
        packet = self._sent = await self._socket.queue.get()
        self._socket.queue.task_done()
        return [packet] if packet else []

    async def end(self) -> None:
        if self._socket:
            self._socket.queue.put_nowait(None)
            await self._socket.close(wait=False, abort=True)
