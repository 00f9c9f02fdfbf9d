"""The rooms that this server owns: it opens them, gives each one thing to do at a time, and puts them away.

Nobody is shown a change before it is committed. If a commit fails, memory is ahead of the database, so the room is
dropped and opened again from what is stored.
"""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any, TypeAlias

from ai_rpg_engine.match import GameFailed, Refused

from .cluster import Alone
from .database import StorageError
from .games import Games
from .limits import Limits
from .messages import Act, Gone, Moved, Request, Sessions, Watch, now_ms
from .room import Change, Room, log
from .saving import Save
from .store import Store
from .tasks import Tasks

_Shown: TypeAlias = list[tuple[list[str], str]]
_LONGEST_SLEEP_MS = 3600_000


class _Held:
    """A room in memory. Whoever holds `turn` has it to themselves. Its `epoch` is 0 until it is open."""

    room: Room
    game: str

    def __init__(self, code: str) -> None:
        self.code, self.epoch, self.turn = code, 0, asyncio.Lock()
        self.watchers: dict[str, list[str]] = {}
        """The viewers at each server."""
        self.empty_since = time.monotonic()
        self.timer: asyncio.TimerHandle | None = None
        self.due: int | None = None


class Owner:
    def __init__(
        self,
        games: Games,
        store: Store,
        cluster: Alone,
        limits: Limits,
        tasks: Tasks,
        announce: Callable[[str, dict[str, Any]], None],
    ) -> None:
        self._games, self._store, self._cluster = games, store, cluster
        self._limits, self._tasks, self._announce = limits, tasks, announce
        self.rooms: dict[str, _Held] = {}
        self._warm: OrderedDict[_Held, None] = OrderedDict()
        self._dropped: set[str] = set()
        self._closing = False

    async def answer(self, server: str, request: Request) -> int:
        """Returns the room's epoch. Raises `Refused`, or `Moved` if it is to be asked again."""
        if isinstance(request, Act):
            return await self._with_room(request.code, self._act, request)
        return await self._with_room(request.code, self._watch, server, request)

    async def _with_room(self, code: str, work: Callable[..., Awaitable[None]], *arguments: Any) -> int:
        if self._closing:
            raise Moved
        if (held := self.rooms.get(code)) is None:
            held = self.rooms[code] = _Held(code)
        async with held.turn:
            if self.rooms.get(code) is not held:
                raise Moved(self._cluster.name)
            try:
                if not held.epoch:
                    await self._open(held)
                await work(held, *arguments)
                return held.epoch
            except (Refused, Moved):
                raise
            except StorageError as error:
                log.error("Room %s cannot be saved or read. %s", code, error)
                self._drop(held, reopen=True)
                raise Moved from None
            except Exception:
                log.exception("Room %s failed, and goes back to its last saved change.", code)
                self._drop(held)
                raise Refused("moduleError") from None
            except BaseException:
                self._drop(held, reopen=True)
                raise
            finally:
                if held.epoch:
                    self._arm(held)
                    self._keep_warm(held)
                else:
                    self._drop(held)

    async def _open(self, held: _Held) -> None:
        stored = await self._store.claim(held.code, self._cluster.name)
        try:
            if len(self.rooms) > self._limits.live_rooms:
                self._make_space()
            ledger = await self._games.load(held.code, stored)
        except Refused:
            await self._store.release(held.code, stored.epoch, ticking=False)
            raise
        held.room, held.game, held.epoch = Room(held.code, ledger, self._limits, now_ms()), stored.game, stored.epoch

    def _make_space(self) -> None:
        empty = [held for held in self.rooms.values() if held.epoch and not held.watchers and not held.turn.locked()]
        if not empty:
            raise Refused("serverFull")
        oldest = min(empty, key=lambda held: held.empty_since)
        self._tasks.start(self._put_away(oldest, ticking=False))

    async def _act(self, held: _Held, act: Act) -> None:
        if act.epoch != held.epoch:
            raise Moved(self._cluster.name)
        room = held.room
        if held.due is not None:
            # A move must not slip in ahead of a deadline that has passed.
            await self._wake(held)
        try:
            played = await self._games.call(held.game, _play, room, act)
        except GameFailed as failure:
            log.warning("Room %s: %s", held.code, failure.details["problem"])
            raise Refused(failure.code) from None
        await self._publish(held, *played)

    async def _wake(self, held: _Held) -> None:
        if (due := held.room.due) is not None and due <= now_ms():
            await self._publish(held, *await self._games.call(held.game, _tick, held.room))

    async def _publish(self, held: _Held, change: Change | None, save: Save | None, shown: _Shown) -> None:
        if save and not await self._store.save(held.code, held.epoch, save, ticking=held.room.due is not None):
            self._drop(held)
            raise Moved
        self._show(held, shown)
        for event in change.events if change else ():
            self._announce(held.code, event)

    async def _watch(self, held: _Held, server: str, watch: Watch) -> None:
        room, before = held.room, held.room.connected
        watchers = {name: viewers for name, viewers in {**held.watchers, server: watch.viewers}.items() if viewers}
        room.attend({viewer for viewers in watchers.values() for viewer in viewers}, watch.newcomer, now_ms())
        greet = watch.greet if server in held.watchers else watch.viewers
        held.watchers, held.empty_since = watchers, time.monotonic()
        after = room.connected
        viewers = greet if after == before else room.online
        self._show(held, await self._games.call(held.game, room.sessions, viewers, (), now_ms()))
        for player_id in sorted({*before} ^ {*after}):
            self._announce(
                held.code, {"type": "connect" if player_id in after else "disconnect", "playerId": player_id}
            )

    def _show(self, held: _Held, shown: _Shown) -> None:
        for server, viewers in held.watchers.items():
            theirs = shown if len(held.watchers) == 1 else [one for one in shown if not {*one[0]}.isdisjoint(viewers)]
            if theirs:
                self._cluster.tell(server, Sessions(held.code, theirs))

    def _keep_warm(self, held: _Held) -> None:
        self._warm.pop(held, None)
        if self.rooms.get(held.code) is held:
            self._warm[held] = None
        if len(self._warm) > self._limits.warm_rooms:
            # One that is busy comes back to the list when it is done.
            oldest, _ = self._warm.popitem(last=False)
            if not oldest.turn.locked():
                oldest.room.fold()

    def _arm(self, held: _Held) -> None:
        due = held.room.due if self.rooms.get(held.code) is held else None
        if due == held.due:
            return
        if held.timer:
            held.timer.cancel()
        held.due, held.timer = due, None
        if due is not None:
            seconds = max(1, min(due - now_ms(), _LONGEST_SLEEP_MS)) / 1000
            held.timer = asyncio.get_running_loop().call_later(seconds, self._ring, held)

    def _ring(self, held: _Held) -> None:
        held.due = None
        self._in_background(held.code, self._wake)

    def _in_background(self, code: str, work: Callable[..., Awaitable[None]], *arguments: Any) -> None:
        async def quietly() -> None:
            with suppress(Refused, Moved):
                await self._with_room(code, work, *arguments)

        self._tasks.start(quietly())

    def _drop(self, held: _Held, *, reopen: bool = False) -> None:
        if held.timer:
            held.timer.cancel()
        self._warm.pop(held, None)
        if self.rooms.get(held.code) is held:
            del self.rooms[held.code]
            if reopen and held.epoch:
                self._dropped.add(held.code)

    def drop_all(self) -> None:
        for held in list(self.rooms.values()):
            self._drop(held)

    def forget(self, code: str) -> None:
        """The room has been deleted."""
        if held := self.rooms.get(code):
            self._drop(held)
            for server in held.watchers.keys() - {self._cluster.name}:
                self._cluster.tell(server, Gone(code))

    async def sweep(self, alive: Collection[str]) -> None:
        """Put idle rooms away, see off the viewers of dead servers, and take over timers that nobody is running."""
        idle_before = time.monotonic() - self._limits.idle_seconds
        for held in list(self.rooms.values()):
            for server in held.watchers:
                if server not in alive:
                    self._in_background(held.code, self._watch, server, Watch(held.code, [], []))
            if not held.watchers and held.empty_since < idle_before and not held.turn.locked():
                self._tasks.start(self._put_away(held, ticking=False))
        orphans = await self._store.orphans()
        dropped, self._dropped = self._dropped, set()
        for code in [*dropped, *orphans[: max(0, self._limits.live_rooms - len(self.rooms))]]:
            self._in_background(code, self._wake)

    async def _put_away(self, held: _Held, *, ticking: bool) -> None:
        async with held.turn:
            if self.rooms.get(held.code) is not held or not held.epoch or (held.watchers and not self._closing):
                return
            ticking = ticking and held.room.due is not None
            try:
                if held.room.ledger.has_tail:
                    await self._store.save(held.code, held.epoch, held.room.ledger.save(), ticking=ticking)
                await self._store.release(held.code, held.epoch, ticking=ticking)
            except StorageError as error:
                log.error("Room %s keeps every move, but could not be tidied away. %s", held.code, error)
            finally:
                self._drop(held)

    async def close(self) -> None:
        self._closing = True
        await asyncio.gather(*(self._put_away(held, ticking=True) for held in list(self.rooms.values())))


def _play(room: Room, act: Act) -> tuple[Change | None, Save | None, _Shown]:
    now = now_ms()
    if change := room.act(act.visitor, act.event, act.payload, act.id, now):
        return _outcome(room, change, now)
    return None, None, room.sessions([act.visitor.id], (), now)


def _tick(room: Room) -> tuple[Change | None, Save | None, _Shown]:
    now = now_ms()
    return _outcome(room, change, now) if (change := room.wake(now)) else (None, None, [])


def _outcome(room: Room, change: Change, now: int) -> tuple[Change, Save, _Shown]:
    try:
        shown = room.sessions(room.online, change.fx, now)
    except Refused as refused:
        # A refusal promises that nothing has changed, and by now something has.
        raise RuntimeError("The game refused to be looked at.") from refused
    return change, room.ledger.save(change.step), shown
