"""`RoomServer`: what an embedding app holds. It wires the parts together, and starts and stops them."""

from __future__ import annotations

import asyncio
import inspect
import os
import re
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import msgspec
from platformdirs import user_data_path
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp

from ai_rpg_engine.match import Game, Match, Refused

from .cluster import Alone, Cluster
from .database import Database, StorageError, driver_for
from .door import Door
from .games import Games
from .gateway import Gateway
from .limits import Limits
from .messages import Gone, Notice, Sessions, now_ms
from .owner import Owner
from .room import log, new_seed
from .saving import Ledger
from .seats import Identify
from .sockets import Sockets
from .store import Store, tidy_code
from .tasks import Tasks
from .web import Web

OnEvent: TypeAlias = Callable[[str, dict[str, Any]], object]
_CLOSING_SECONDS = 2


@dataclass(frozen=True)
class RoomInfo:
    code: str
    game: str
    match: Match
    """A copy as of the last commit, secrets included. Changing it does not change the room."""
    assets: dict[str, Any]


class RoomServer:
    """Rooms of one game, or of several by name. It serves one event loop, and cannot be started again once closed.

    `database` is a SQLite file, or a `postgresql://` address that several servers may share. `identify` may return an
    `Identity`, return None for a guest, or raise `Refused`. `on_event(code, event)` is called after each commit.
    Either may be async. `origins` are the web addresses, besides the server's own, whose pages may connect.
    """

    store: Store
    gateway: Gateway

    def __init__(
        self,
        game: Game | Mapping[str, Game],
        *,
        namespace: str = "/tablecraft",
        database: str | os.PathLike[str] | None = None,
        identify: Identify | None = None,
        on_event: OnEvent | None = None,
        assets: Mapping[str, Any] | None = None,
        origins: Iterable[str] | None = None,
        locale: str = "en",
        limits: Limits = Limits(),  # noqa: B008
    ) -> None:
        games = game if isinstance(game, Mapping) else {_described(game).meta.name: game}
        if not games:
            raise ValueError("A server needs at least one game.")
        if not re.fullmatch(r"/[\w./-]*", namespace):
            raise ValueError(f"A namespace is a path such as /tablecraft, not {namespace!r}.")
        self.games = Games({name: _described(one) for name, one in games.items()})
        self.namespace, self.locale, self.limits = namespace, locale, limits
        self.door, self.tasks = Door(origins, identify), Tasks()
        self._driver = driver_for(_default_file(games) if database is None else database, limits.lease_seconds)
        self._on_event, self._assets = on_event, assets or {}
        self._sockets = Sockets(self)
        self._changing, self._closed = asyncio.Lock(), False
        self._sweeper: asyncio.Task[None] | None = None

    @property
    def database_name(self) -> str:
        return self._driver.name

    @property
    def live_rooms(self) -> list[str]:
        """The codes of the rooms that are in this server's memory."""
        return list(self._owner.rooms) if self._sweeper else []

    async def start(self) -> None:
        """Open the database and resume running timers. The first use does this by itself. Raises `StorageError`."""
        async with self._changing:
            if self._closed:
                raise StorageError("The server has been closed.")
            if self._sweeper:
                return
            database = self._database = Database(self._driver)
            self.store = Store(database, self.games.by_name)
            cluster = Cluster(database, self.limits.lease_seconds, self.tasks) if self._driver.shared else Alone()
            self._cluster = cluster
            self._owner = Owner(self.games, self.store, cluster, self.limits, self.tasks, self._announce)
            self.gateway = Gateway(cluster, self._owner, self.store, self.limits, self.tasks)
            cluster.on_request, cluster.on_notice, cluster.on_lost = self._owner.answer, self._heed, self._start_afresh
            try:
                await self.store.migrate()
                await cluster.renew()
            except BaseException:
                await database.close()
                raise
            self._sweeper = asyncio.create_task(self._sweep())

    async def close(self) -> None:
        """Put every room away, for the next server to open at once. The games stay open."""
        async with self._changing:
            sweeper, self._sweeper, self._closed = self._sweeper, None, True
            if sweeper:
                self.gateway.closing = True
                await self._owner.close()
                await self._sockets.close()
                sweeper.cancel()
                await asyncio.wait([sweeper])
                with suppress(StorageError):
                    await self._cluster.leave()
                await self.tasks.finish(_CLOSING_SECONDS)
                await self._database.close()
            await self.games.close()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _sweep(self) -> None:
        failure = ""
        while True:
            try:
                alive = await self._cluster.renew()
                if self._cluster.leased:
                    await self._owner.sweep(alive)
                    await self.gateway.sweep()
                failure = ""
            except StorageError as error:
                if not failure:
                    log.error("%s", failure := str(error))
            await asyncio.sleep(min(self.limits.lease_seconds, self.limits.idle_seconds) / 4)

    def _heed(self, notice: Notice) -> None:
        if isinstance(notice, Sessions):
            self.gateway.show(notice)
        else:
            self._owner.forget(notice.code)
            self.gateway.dismiss(notice.code, Refused("roomDeleted"))

    def _start_afresh(self) -> None:
        self._owner.drop_all()
        self.gateway.lose_all()

    def _announce(self, code: str, event: dict[str, Any]) -> None:
        if self._on_event:
            # A copy, because the room's own record shares the event's values.
            self.tasks.start(_call(self._on_event, code, msgspec.json.decode(msgspec.json.encode(event))))

    async def create_room(
        self,
        *,
        game: str | Game | None = None,
        code: str | None = None,
        content: Any = None,
        options: Mapping[str, Any] | None = None,
        pace: str = "normal",
        assets: Mapping[str, Any] | None = None,
        seed: int | None = None,
        unused_ms: int | None = None,
    ) -> str:
        """Returns the code, in upper case. Raises `Refused`, as with `codeTaken` or `badOption`.

        The game finds `content` among its options. `assets` replace the server's. With `unused_ms`, a room in which
        nobody has done anything by then may be deleted.
        """
        await self.start()
        name = self.games.pick(game)
        if (code := tidy_code(secrets.token_hex(5) if code is None else code)) is None:
            raise Refused("badCode")
        options = {**({} if content is None else {"content": content}), **(options or {})}
        match = Match(self.games.by_name[name], seed=new_seed() if seed is None else seed, options=options, pace=pace)
        if options:
            await self.games.call(name, _try_options, match)
        save, now = Ledger(match, dict(self._assets if assets is None else assets)).save(), now_ms()
        await self.store.create(code, name, save, now, unused_ms and now + unused_ms, self.limits.rooms)
        self._announce(code, {"type": "create", "game": name})
        return code

    async def get_room(self, code: str) -> RoomInfo | None:
        await self.start()
        if (tidy := tidy_code(code)) is None or (stored := await self.store.read(tidy)) is None:
            return None
        ledger = await self.games.load(tidy, stored)
        return RoomInfo(tidy, stored.game, ledger.match, ledger.assets)

    async def delete_room(self, code: str) -> bool:
        """Whoever is in it is sent `fatal`. False if there was no such room."""
        await self.start()
        if (tidy := tidy_code(code)) is None or not (owners := await self.store.delete(tidy)):
            return False
        for server in {self._cluster.name, owners[0] or self._cluster.name}:
            self._cluster.tell(server, Gone(tidy))
        self._announce(tidy, {"type": "delete"})
        return True

    def asgi_app(self, page: bool = True, *, options: Mapping[str, Any] | None = None) -> ASGIApp:
        """`socket.io/`, and with `page` the browser page, where visitors make rooms that have these `options`.

        A mounted app hears nothing of start-up and shutdown, so the outer one should call `start` and `close`.
        """

        @asynccontextmanager
        async def lifespan(_: object) -> AsyncIterator[None]:
            async with self:
                yield

        routes = [
            Route("/socket.io/", self._sockets, methods=["GET", "POST", "OPTIONS"]),
            WebSocketRoute("/socket.io/", self._sockets),
        ]
        return Router(routes, default=Web(self, options or {}) if page else None, lifespan=lifespan)


create_room_server = RoomServer


def _described(game: Game) -> Game:
    if not hasattr(game, "meta"):
        raise TypeError(f"{game!r} is not a game. Pass what ai_rpg_engine.match.open_game returns.")
    return game


def _default_file(games: Iterable[str]) -> Path:
    """Named for the first game, so that servers of different games can run side by side."""
    home = os.environ.get("AI_RPG_ENGINE_HOME") or user_data_path("ai-rpg-engine", appauthor=False)
    stem = re.sub(r"\W+", "-", next(iter(games)).casefold()).strip("-")[:60]
    return Path(home, "rooms", f"{stem or 'game'}.sqlite3")


def _try_options(match: Match) -> None:
    """Options cannot be changed later, so wrong ones would make a room that can never start."""
    trial, meta = Match(match.game, seed=0, options=match.options), match.game.meta
    try:
        seats = [seat.id for seat in meta.seats for _ in range(seat.max or meta.min_players)]
        for place in range(meta.min_players):
            trial.join(f"p{place}", seat=seats[place % len(seats)] if seats else None)
        trial.start(0)
    except Refused as refused:
        if refused.code == "badOption":
            raise


async def _call(on_event: OnEvent, code: str, event: dict[str, Any]) -> None:
    try:
        if inspect.isawaitable(pending := on_event(code, event)):
            await pending
    except Exception:
        log.exception("on_event failed for room %s. The change stands.", code)
