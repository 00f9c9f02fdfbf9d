"""The browser page, and the few requests that it makes."""

from __future__ import annotations

import asyncio
import io
import time
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ai_rpg_engine.audio_director import sounds_of
from ai_rpg_engine.match import Game, Refused, WorldGame
from ai_rpg_engine.soundpack_core import SoundPackError

from .database import StorageError
from .door import address_of
from .limits import Allowances
from .refusals import sentence
from .room import log
from .sockets import too_deep
from .store import tidy_code

if TYPE_CHECKING:
    from .server import RoomServer

_PAGE = Path(__file__).parent / "page"
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "media-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'self'"
    ),
    "x-content-type-options": "nosniff",
    # The link is the invitation.
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}
_STATUS = {
    "badOrigin": 403,
    "notAllowed": 403,
    "noRoom": 404,
    "noSound": 404,
    "tooLarge": 413,
    "tooFast": 429,
    "serverFull": 503,
    "unavailable": 503,
}
_UNUSED_MS = 24 * 3600 * 1000


class _NewRoom(msgspec.Struct, forbid_unknown_fields=True):
    options: dict[str, Any] | None = None
    pace: str | None = None
    game: str | None = None


class Web:
    """An ASGI app. `options` are those of a new room, where its maker gives no others."""

    def __init__(self, server: RoomServer, options: Mapping[str, Any]) -> None:
        self._server, self._options = server, options
        self._new_rooms = Allowances(server.limits.new_rooms_per_minute)
        self._sounds: dict[tuple[WorldGame, str], bytes] = {}
        self._rendering = asyncio.Lock()
        routes = [
            Route("/", lambda _: FileResponse(_PAGE / "index.html")),
            Mount("/page", StaticFiles(directory=_PAGE, check_dir=False)),
            Route("/api/game", self._refusing(self._game)),
            Route("/api/rooms", self._refusing(self._new_room), methods=["POST"]),
            Route("/sounds/{sound}.wav", self._refusing(self._sound)),
        ]
        self._app: ASGIApp = CORSMiddleware(
            ExceptionMiddleware(Router(routes)), server.door.origins, allow_methods=["GET", "POST"]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http":
            await self._app(scope, receive, send_guarded)
        else:
            await send({"type": "websocket.close"})

    def _refusing(self, endpoint: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
        async def guarded(request: Request) -> Response:
            try:
                return await endpoint(request)
            except StorageError as error:
                log.error("%s", error)
                refused = Refused("unavailable")
            except ClientDisconnect:
                refused = Refused("badMessage")
            except Refused as error:
                refused = error
            body = {"error": sentence(refused, self._server.locale), "code": refused.code}
            return JSONResponse(body, _STATUS.get(refused.code, 400))

        return guarded

    async def _game_for(self, request: Request) -> Game:
        """Among several games, `?room=CODE` asks for that room's. A wrong code is not told from a right one."""
        games, name = self._server.games, None
        if len(games.by_name) > 1 and (code := tidy_code(request.query_params.get("room"))):
            await self._server.start()
            name = await self._server.store.game_of(code)
        return games.by_name[games.pick(name)]

    async def _game(self, request: Request) -> Response:
        game = await self._game_for(request)
        kind = "world" if isinstance(game, WorldGame) else "module"
        body = {"meta": game.meta, "namespace": self._server.namespace, "kind": kind}
        # The page offers this timer first. The other options are nobody's business.
        body |= {name: value for name, value in self._options.items() if name == "turnSeconds"}
        return Response(msgspec.json.encode(body), media_type="application/json")

    async def _new_room(self, request: Request) -> Response:
        server, now = self._server, time.monotonic()
        if not server.door.allows(request.scope):
            raise Refused("badOrigin")
        if not self._new_rooms.of(address_of(request.scope), now).take(now):
            raise Refused("tooFast")
        await server.door.identify(None, {}, request.scope)
        body = b""
        async for piece in request.stream():
            if len(body := body + piece) > server.limits.message_bytes:
                raise Refused("tooLarge")
        try:
            asked = msgspec.json.decode(body or b"{}", type=_NewRoom)
        except (ValueError, RecursionError) as error:
            raise Refused("badMessage", problem=f"{error}.") from None
        if too_deep(asked.options) or "content" in (asked.options or ()):
            raise Refused("badMessage")
        options = {**self._options, **(asked.options or {})}
        code = await server.create_room(
            game=asked.game, options=options, pace=asked.pace or "normal", unused_ms=_UNUSED_MS
        )
        return JSONResponse({"code": code})

    async def _sound(self, request: Request) -> Response:
        if not isinstance(game := await self._game_for(request), WorldGame):
            raise Refused("noSound")
        key = game, request.path_params["sound"]
        if key not in self._sounds:
            async with self._rendering:
                self._sounds[key] = self._sounds.get(key) or await asyncio.to_thread(_wav, *key)
        return Response(self._sounds[key], media_type="audio/wav", headers={"cache-control": "max-age=3600"})


def _wav(game: WorldGame, sound_id: str) -> bytes:
    try:
        import soundfile

        from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE, SoundBank

        samples = SoundBank(sounds_of(game.world)).samples(sound_id)
    except ImportError:
        raise Refused("noSound", problem="Sound needs an extra: pip install 'ai-rpg-engine-rooms[audio]'") from None
    except SoundPackError:
        raise Refused("noSound") from None
    file = io.BytesIO()
    soundfile.write(file, samples, SAMPLE_RATE, "PCM_16", format="WAV")
    return file.getvalue()
