"""The players who are connected to this server. It finds each room's owner, and finds it again when that changes."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Protocol

from ai_rpg_engine.match import Refused

from .cluster import Alone
from .limits import Limits
from .messages import Act, Moved, Sessions, Watch
from .owner import Owner
from .seats import Visitor
from .store import Store
from .tasks import Tasks

_PAUSE_SECONDS = 0.2
# How many leases to wait for a room. That outlasts a takeover.
_PATIENCE = 3


class Client(Protocol):
    code: str
    visitor: Visitor

    def show(self, session: str) -> None: ...

    def dismiss(self, why: Refused) -> None: ...


@dataclass
class _Link:
    code: str
    clients: dict[str, list[Client]] = field(default_factory=dict)
    owner: str | None = None
    epoch: int = 0
    """Under which the owner was told who is here. 0 if it has yet to be."""
    mending: bool = False


class Gateway:
    def __init__(self, cluster: Alone, owner: Owner, store: Store, limits: Limits, tasks: Tasks) -> None:
        self._cluster, self._owner, self._store, self._limits, self._tasks = cluster, owner, store, limits, tasks
        self._links: dict[str, _Link] = {}
        self.closing = False
        self._prefix, self._numbers = cluster.name[:10], count()

    async def enter(self, client: Client) -> None:
        """The client has been shown a session by the time this returns, unless it raises `Refused`."""
        link = self._links.setdefault(client.code, _Link(client.code))
        sockets = link.clients.setdefault(client.visitor.id, [])
        sockets.append(client)
        if len(sockets) > self._limits.sockets_per_player:
            sockets.pop(0).dismiss(Refused("replaced"))
        try:
            await self._insist(link, self._watch, client.visitor.id)
        except Refused as refused:
            self.leave(client, tell=refused.code in ("roomFull", "unavailable"))
            raise

    def leave(self, client: Client, *, tell: bool = True) -> None:
        link = self._links.get(client.code)
        if link is None or client not in (sockets := link.clients.get(client.visitor.id, [])):
            return
        sockets.remove(client)
        if not sockets:
            del link.clients[client.visitor.id]
            if tell:
                self._tasks.start(self._mend(link))
            elif not link.clients:
                del self._links[link.code]

    async def act(self, client: Client, event: str, payload: Any) -> None:
        if (link := self._links.get(client.code)) is None:
            raise Refused("noRoom")
        # The id lets the event be sent again to a new owner, when the old one may or may not have committed it.
        act = Act(link.code, 0, client.visitor, event, payload, f"{self._prefix}{next(self._numbers)}")
        await self._insist(link, self._act, act)

    async def _act(self, link: _Link, act: Act) -> None:
        if not link.epoch:
            await self._watch(link, None)
        act.epoch = link.epoch
        await self._cluster.ask(link.owner or self._cluster.name, act)

    async def _watch(self, link: _Link, newcomer: str | None) -> None:
        # Links of one room are made and dropped while this waits, and only the latest knows who is here.
        viewers = list(self._links.get(link.code, link).clients)
        greet = viewers if not link.epoch else [newcomer] if newcomer else []
        server = link.owner or self._cluster.name
        epoch = await self._cluster.ask(server, Watch(link.code, viewers, greet, newcomer))
        link.owner, link.epoch = server, epoch

    async def _insist(self, link: _Link, attempt: Callable[[_Link, Any], Awaitable[None]], argument: Any) -> None:
        until = time.monotonic() + _PATIENCE * self._limits.lease_seconds
        while True:
            try:
                return await attempt(link, argument)
            except Moved as moved:
                link.owner, link.epoch = moved.owner, 0
                if self.closing or time.monotonic() > until:
                    raise Refused("unavailable") from None
                await asyncio.sleep(0 if moved.owner else _PAUSE_SECONDS)

    async def _mend(self, link: _Link) -> None:
        """Tell the owner who is here."""
        link.mending = True
        try:
            await self._insist(link, self._watch, None)
        except Refused as refused:
            if refused.code == "unavailable":
                # The next sweep tries again.
                return
            if self._links.get(link.code) is link:
                self.dismiss(link.code, Refused("roomDeleted") if refused.code == "noRoom" else refused)
        finally:
            link.mending = False
        if not link.clients and self._links.get(link.code) is link:
            del self._links[link.code]

    def show(self, notice: Sessions) -> None:
        if link := self._links.get(notice.code):
            for viewers, session in notice.sessions:
                for viewer in viewers:
                    for client in link.clients.get(viewer, ()):
                        client.show(session)

    def dismiss(self, code: str, why: Refused) -> None:
        with suppress(KeyError):
            link = self._links.pop(code)
            clients, link.clients = link.clients, {}
            for sockets in clients.values():
                for client in sockets:
                    client.dismiss(why)

    def lose_all(self) -> None:
        for link in self._links.values():
            link.owner, link.epoch = None, 0

    async def sweep(self) -> None:
        """Follow the rooms that have changed hands, so that a player who only waits is not left behind."""
        here = self._owner.rooms
        links = {
            code: (link, link.epoch)
            for code, link in self._links.items()
            if not link.mending and (code not in here or here[code].epoch != link.epoch)
        }
        abroad = [code for code, (link, _) in links.items() if link.owner != self._cluster.name]
        epochs = await self._store.epochs(abroad) if abroad else {}
        for code, (link, epoch) in links.items():
            if link.epoch == epoch and epochs.get(code) != epoch and self._links.get(code) is link:
                link.owner, link.epoch = None, 0
                self._tasks.start(self._mend(link))
