"""The socket.io side: handshakes and events in, `hello`, `session`, `fatal` and acks out."""

from __future__ import annotations

import time
from contextlib import suppress
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs

import engineio
import msgspec
import socketio
from socketio import packet
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ai_rpg_engine.match import Refused
from ai_rpg_engine.match.borders import deeper_than

from .database import StorageError
from .door import address_of
from .limits import Allowance, Allowances
from .refusals import sentence
from .room import EVENTS, log
from .seats import Visitor, admit
from .store import tidy_code
from .websocket import WebSocket

if TYPE_CHECKING:
    from .server import RoomServer

_encode = msgspec.json.Encoder().encode
_OK = {"ok": True}
_WIRE, _ALLOWANCE = "ai_rpg_engine.websocket", "allowance"
_MAX_NESTING = 64
# A client this many messages behind is not reading. It can connect again, and gets a whole session then.
_MAX_BACKLOG = 500


class _Packet(packet.Packet):  # type: ignore[misc]
    """Every event goes to one handler, so a malformed one is still answered, and none can pose as `connect`."""

    packet_type: int
    uses_binary_events = False
    json = SimpleNamespace(dumps=lambda value, **_: _encode(value).decode(), loads=msgspec.json.Decoder().decode)

    def __init__(self, *arguments: Any, **named: Any) -> None:
        if not isinstance(frame := named.get("encoded_packet", "unsaid"), str) or not frame:
            named = {"packet_type": packet.ACK}
        super().__init__(*arguments, **named)

    def decode(self, encoded_packet: str) -> int:
        attachments = 0
        try:
            attachments = super().decode(encoded_packet) or 0
        except (ValueError, TypeError, RecursionError):
            self.data = None
        if self.packet_type == packet.EVENT:
            self.data = ["event", self.data, len(encoded_packet.encode(errors="replace"))]
        elif self.packet_type == packet.BINARY_EVENT:
            self.data = ["event", None, 0]
        elif self.packet_type not in (packet.CONNECT, packet.DISCONNECT):
            # We ask for no acks, so this one is ignored.
            self.packet_type, self.id = packet.ACK, None
        return attachments


class _Client:
    def __init__(self, sockets: Sockets, sid: str, code: str, visitor: Visitor, token: str) -> None:
        self._sockets, self._sid, self.code, self.visitor = sockets, sid, code, visitor
        self._token: str | None = token

    def show(self, session: str) -> None:
        if self._token:
            self._sockets.send(self._sid, "hello", _encode({"playerId": self._token}).decode())
            self._token = None
        self._sockets.send(self._sid, "session", session)

    def dismiss(self, why: Refused) -> None:
        self._sockets.server.tasks.start(self._sockets.turn_away(self._sid, why))


class Sockets:
    """An ASGI app."""

    def __init__(self, server: RoomServer) -> None:
        self.server, self._namespace = server, server.namespace
        self._opening = "2" if server.namespace == "/" else f"2{server.namespace},"
        self._clients: dict[str, _Client] = {}
        self._open: dict[str, Any] = {}
        self._wrong_codes = Allowances(server.limits.wrong_codes_per_minute)
        self._io = socketio.AsyncServer(
            async_mode="asgi",
            serializer=_Packet,
            namespaces=[server.namespace],
            # A socket's events then wait for its handshake, and for each other.
            async_handlers=False,
            always_connect=True,
            max_http_buffer_size=16 * server.limits.message_bytes,
            cors_allowed_origins=lambda _origin, environ: server.door.allows(environ["asgi.scope"]),
            cors_credentials="*" not in server.door.origins,
        )
        self._io.on("connect", self._connect, server.namespace)
        self._io.on("disconnect", self._disconnect, server.namespace)
        self._io.on("event", self._event, server.namespace)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not await self._takes(scope):
            await (Response(status_code=503) if scope["type"] == "http" else WebSocketClose(1013))(scope, receive, send)
            return
        if scope["type"] == "http":
            await self._io.handle_request(scope, receive, send)
            return
        wire = WebSocket(receive, self._io.eio.max_http_buffer_size)
        try:
            # The library raises these for a frame that is not engine.io, and the connection ends.
            with suppress(ValueError, RecursionError):
                await self._io.handle_request({**scope, _WIRE: wire}, wire.receive, send)
        finally:
            await wire.end()

    async def _takes(self, scope: Scope) -> bool:
        try:
            await self.server.start()
        except StorageError as error:
            log.warning("A connection is turned away. %s", error)
            return False
        query = parse_qs(scope["query_string"].decode(errors="replace"))
        # Connections that have yet to shake hands count too, with a margin so that most can be told why.
        return len(self._io.eio.sockets) < 2 * self.server.limits.connections or "sid" in query

    async def _connect(self, sid: str, environ: dict[str, Any], auth: Any) -> None:
        auth, scope, server = auth if isinstance(auth, dict) else {}, environ["asgi.scope"], self.server
        if (socket := self._io.eio.sockets.get(self._io.manager.eio_sid_from_sid(sid, self._namespace))) is None:
            return
        self._open[sid] = socket
        if _WIRE in scope:
            scope[_WIRE].adopt(socket)
        # It belongs to the connection, so leaving the namespace and joining it again does not refill it.
        rate = server.limits.events_per_second
        again = _ALLOWANCE in socket.session
        allowance = socket.session.setdefault(_ALLOWANCE, Allowance(rate, 4 * rate, time.monotonic()))
        guesses = self._wrong_codes.of(address_of(scope), time.monotonic())
        try:
            if len(self._open) > server.limits.connections:
                raise Refused("serverFull")
            if not guesses.has(time.monotonic()) or (again and not allowance.take(time.monotonic())):
                raise Refused("tooFast")
            if (code := tidy_code(auth.get("room"))) is None:
                raise Refused("noRoom")
            client = _Client(self, sid, code, *admit(auth, await server.door.identify(code, auth, scope)))
            if sid in self._open:
                self._clients[sid] = client
                await server.gateway.enter(client)
        except Refused as refused:
            if refused.code == "noRoom":
                guesses.take(time.monotonic())
            if refused.code == "unavailable":
                # Unlike `fatal`, a dropped connection makes a client try again by itself.
                await _hang_up(socket)
            else:
                await self.turn_away(sid, refused)

    async def turn_away(self, sid: str, why: Refused) -> None:
        self.send(sid, "fatal", _encode(sentence(why, self.server.locale)).decode())
        await self._io.disconnect(sid, self._namespace)

    def _disconnect(self, sid: str, _reason: str) -> None:
        self._open.pop(sid, None)
        if client := self._clients.pop(sid, None):
            self.server.gateway.leave(client)

    async def _event(self, sid: str, message: Any, size: int) -> dict[str, Any]:
        try:
            if (client := self._clients.get(sid)) is None or not self._is_reading(sid):
                raise Refused("unavailable")
            if not self._open[sid].session[_ALLOWANCE].take(time.monotonic(), 1 + size // 1024):
                raise Refused("tooFast")
            if size > self.server.limits.message_bytes:
                raise Refused("tooLarge")
            if not isinstance(message, list) or not message or (size > 2 * _MAX_NESTING and too_deep(message)):
                raise Refused("badMessage")
            if not isinstance(message[0], str) or message[0] not in EVENTS:
                raise Refused("unknownEvent")
            await self.server.gateway.act(client, message[0], message[1] if len(message) > 1 else None)
        except Refused as refused:
            return {"ok": False, "error": sentence(refused, self.server.locale), "code": refused.code}
        return _OK

    def send(self, sid: str, event: str, json: str) -> None:
        """Straight onto the socket's queue: `emit` would encode the JSON again, and start a task for each message."""
        if self._is_reading(sid):
            message = engineio.packet.Packet(engineio.packet.MESSAGE, f'{self._opening}["{event}",{json}]')
            self._open[sid].queue.put_nowait(message)

    def _is_reading(self, sid: str) -> bool:
        if (socket := self._open.get(sid)) and socket.queue.qsize() >= _MAX_BACKLOG:
            del self._open[sid]
            while not socket.queue.empty():
                socket.queue.get_nowait()
                socket.queue.task_done()
            self.server.tasks.start(_hang_up(socket))
        return sid in self._open

    async def close(self) -> None:
        """Clients see a dropped connection, and so keep trying until a server is back."""
        for socket in list(self._io.eio.sockets.values()):
            await _hang_up(socket)
        await self._io.shutdown()


async def _hang_up(socket: Any) -> None:
    await socket.close(wait=False)
    socket.queue.put_nowait(None)


def too_deep(value: object) -> bool:
    return deeper_than(value, _MAX_NESTING)
