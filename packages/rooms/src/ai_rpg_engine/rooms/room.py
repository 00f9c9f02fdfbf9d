"""A room's rules: who may do what, when its timers are due, and what each viewer is sent. Times are given, in ms."""

from __future__ import annotations

import logging
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Any
from zlib import crc32

import msgspec

from ai_rpg_engine.match import Effect, Match, Refused, bot_delay, effects_for, is_bot

from .limits import Limits
from .saving import Ledger, Step
from .seats import Visitor

log = logging.getLogger("ai_rpg_engine.rooms")
# A move sent at the last moment still counts.
_DEADLINE_GRACE_MS = 50
# A game whose deadline does not clear itself, or keeps failing, must not spin.
_DEADLINE_GAP_MS, _DEADLINE_RETRY_MS = 250, 5000
_encode = msgspec.json.Encoder().encode
_sorted_json = msgspec.json.Encoder(order="sorted").encode


class _Nothing(msgspec.Struct):
    pass


class _Join(msgspec.Struct):
    seat: str | None = None
    name: str | None = None


class _AddBot(msgspec.Struct):
    seat: str | None = None


class _RemoveBot(msgspec.Struct):
    id: str


class _SetPace(msgspec.Struct):
    pace: Any = None


class _Move(msgspec.Struct):
    name: Any = None
    args: Any = None
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=100)] | int | None = None


_HOST_EVENTS: dict[str, type] = {
    "addBot": _AddBot,
    "removeBot": _RemoveBot,
    "start": _Nothing,
    "restart": _Nothing,
    "setPace": _SetPace,
}
EVENTS: dict[str, type] = {"join": _Join, "leave": _Nothing, "move": _Move, **_HOST_EVENTS}


@dataclass(slots=True)
class Change:
    """To be stored, then shown to everybody, and then told to `on_event`."""

    events: list[dict[str, Any]]
    fx: Sequence[Effect] = ()
    step: Step | None = None


def new_seed() -> int:
    return secrets.randbits(128)


class Room:
    """A method that raises `Refused` has changed nothing."""

    def __init__(self, code: str, ledger: Ledger, limits: Limits, now: int) -> None:
        self.code, self.ledger, self._limits = code, ledger, limits
        self.online: Collection[str] = ()
        self._snapshots: dict[str | None, bytes] = {}
        self._constants = _encode({"code": code, "assets": ledger.assets})[1:-1]
        self._bot_due: int | None = None
        self._bots_waiting_since = self._no_deadline_before = 0
        self._host_due: int | None = None
        self._arm_bots((), now)

    @property
    def match(self) -> Match:
        return self.ledger.match

    def fold(self) -> None:
        self.ledger.fold()
        self._snapshots.clear()

    def act(self, visitor: Visitor, event: str, payload: Any, event_id: str, now: int) -> Change | None:
        """None if it is accepted, and there was nothing left to do."""
        host, checksum = self.match.host, crc32(_sorted_json((event, payload)))
        # Before the host check, because the event may itself have handed the role on.
        if self._is_resent(visitor, event_id, checksum):
            return None
        if event in _HOST_EVENTS and host not in (None, visitor.id):
            raise Refused("hostOnly")
        try:
            fields: Any = msgspec.convert({} if payload is None else payload, EVENTS[event])
        except msgspec.ValidationError as error:
            raise Refused("badMessage", problem=f"{error}.") from None
        change = Change([{"type": event, "playerId": visitor.id, "payload": payload or {}}])
        if event == "move":
            if fields.id is not None:
                event_id = f"id:{fields.id}"
                if self._is_resent(visitor, event_id, checksum):
                    return None
            if self.ledger.size > self._limits.room_bytes:
                raise Refused("roomTooLarge")
            change.fx = self.match.move(visitor.id, fields.name, fields.args, now)
            change.step = Step((visitor.id, event_id, checksum))
        elif event == "start":
            change.fx = self.match.start(now)
        elif not self._arrange(visitor, event, fields):
            return None
        self.ledger.note(visitor.id, event_id, checksum)
        if host != self.match.host:
            change.events.append({"type": "host", "playerId": self.match.host})
        return self._played(change, now) if event in ("move", "start") else self._changed(change, now)

    def _is_resent(self, visitor: Visitor, event_id: str, checksum: int) -> bool:
        if (known := self.ledger.receipt(visitor.id, event_id)) not in (None, checksum):
            raise Refused("idReused")
        return known is not None

    def _arrange(self, visitor: Visitor, event: str, fields: Any) -> bool:
        """Whether anything changed."""
        match = self.match
        before = match.players, match.host, match.pace, match.seed
        if event == "join":
            # A user whom the embedding app has named cannot pass for another.
            name = visitor.name if visitor.user_id else (fields.name or "").strip() or visitor.name
            match.join(visitor.id, name=name, seat=fields.seat, user_id=visitor.user_id)
        elif event == "leave":
            match.leave(visitor.id)
            if match.host == visitor.id and (heir := self._heir()):
                match.hand_host(heir)
        elif event == "addBot":
            match.add_bot(fields.seat)
        elif event == "removeBot":
            match.remove_bot(fields.id)
        elif event == "setPace":
            match.set_pace(fields.pace)
        else:
            match.restart(new_seed())
            self._bot_due, self._no_deadline_before = None, 0
        return before != (match.players, match.host, match.pace, match.seed)

    def _played(self, change: Change, now: int) -> Change:
        self._arm_bots(change.fx, now)
        if self.match.result is not None:
            change.events.append({"type": "finish", "result": msgspec.to_builtins(self.match.result)})
        return self._changed(change, now)

    def _changed(self, change: Change, now: int) -> Change:
        self._snapshots.clear()
        self._mind_host(now)
        return change

    @property
    def connected(self) -> list[str]:
        """Spectators are not listed."""
        return [player.id for player in self.match.players if player.id in self.online]

    def attend(self, online: Collection[str], newcomer: str | None, now: int) -> None:
        seated = {player.id for player in self.match.players}
        watching = sum(viewer not in seated for viewer in online)
        if watching > self._limits.spectators and not (newcomer is None or newcomer in (*seated, *self.online)):
            raise Refused("roomFull")
        self.online = online
        self._mind_host(now)

    def _heir(self) -> str | None:
        return next((player_id for player_id in self.connected if player_id != self.match.host), None)

    def _mind_host(self, now: int) -> None:
        if self.match.host in self.online or self._heir() is None:
            self._host_due = None
        elif self._host_due is None:
            self._host_due = now + round(self._limits.host_away_seconds * 1000)

    def _arm_bots(self, fx: Sequence[Effect], now: int) -> None:
        if self.match.status != "playing" or not any(is_bot(player.id) for player in self.match.players):
            self._bot_due = None
            return
        if self._bot_due is None:
            self._bots_waiting_since = now
        # Each move gives people time to take it in, but a stream of free moves cannot keep the bots waiting for ever.
        delay = bot_delay(self.match.pace, fx)
        self._bot_due = min(now + delay, self._bots_waiting_since + 2 * delay)

    def _deadline_due(self) -> int | None:
        deadline = self.match.deadline()
        return None if deadline is None else max(deadline.at + _DEADLINE_GRACE_MS, self._no_deadline_before)

    @property
    def due(self) -> int | None:
        """When to call `wake`."""
        timers = [at for at in (self._deadline_due(), self._bot_due, self._host_due) if at is not None]
        return min(timers) if timers else None

    def wake(self, now: int) -> Change | None:
        """Run one timer that is due."""
        if (due := self._deadline_due()) is not None and due <= now:
            return self._time_up(now)
        if self._bot_due is not None and self._bot_due <= now:
            self._bot_due = None
            if moved := self.match.next_bot(now):
                player_id, name, args = moved.player.id, moved.move.name, msgspec.to_builtins(moved.move.args)
                event = _move_event(player_id, name, args, bot=True)
                return self._played(Change([event], moved.fx, Step()), now)
        elif self._host_due is not None and self._host_due <= now and (heir := self._heir()):
            self.match.hand_host(heir)
            return self._changed(Change([{"type": "host", "playerId": heir}]), now)
        return None

    def _time_up(self, now: int) -> Change | None:
        deadline = self.match.deadline()
        assert deadline
        try:
            fx = self.match.apply_deadline(now)
        except Refused as refused:
            log.error("Room %s: the deadline's move was refused, and will be tried again: %r", self.code, str(refused))
            self._no_deadline_before = now + _DEADLINE_RETRY_MS
            return None
        self._no_deadline_before = now + _DEADLINE_GAP_MS
        event = _move_event(deadline.player_id, deadline.move.name, msgspec.to_builtins(deadline.move.args), timed=True)
        return self._played(Change([event], fx, Step()), now)

    def sessions(self, viewers: Collection[str], fx: Sequence[Effect], now: int) -> list[tuple[list[str], str]]:
        """A view is worked out once for each change, and all spectators share one."""
        seated = {player.id for player in self.match.players}
        groups: dict[str | None, list[str]] = {}
        for viewer in viewers:
            groups.setdefault(viewer if viewer in seated else None, []).append(viewer)
        shared = b'%b,"connected":%b,"fxSeq":%d' % (self._constants, _encode(self.connected), now)
        sessions = []
        for player_id, group in groups.items():
            if (snapshot := self._snapshots.get(player_id)) is None:
                snapshot = self._snapshots[player_id] = _encode(self.match.snapshot(player_id))[:-1]
            effects = _encode(effects_for(fx, player_id)) if fx else b"[]"
            sessions.append((group, (b'%b,%b,"fx":%b}' % (snapshot, shared, effects)).decode()))
        return sessions


def _move_event(player_id: str | None, name: str, args: Any, **how: bool) -> dict[str, Any]:
    return {"type": "move", "playerId": player_id, "name": name, "payload": {"name": name, "args": args}, **how}
