"""The client's half of the protocol. It takes messages and returns messages, and touches no socket or clock."""

from __future__ import annotations

import logging
import sys
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeAlias

import msgspec

from .mirror import Mirror, Stale

Json: TypeAlias = dict[str, Any]
Settle: TypeAlias = Callable[["Json | SidecarError"], None]
SESSION_CLOSED = -32004
TIMED_OUT = -32603


class SidecarError(Exception):
    """An error reply, a timeout (`TIMED_OUT`), or a peer that has gone (`SESSION_CLOSED`)."""

    def __init__(self, code: int, message: str, data: Any = None) -> None:
        super().__init__(code, message, data)
        self.code, self.message, self.data = code, message, data

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"


def _ignore(_: Any) -> None:
    pass


def _complain(report: Stale) -> None:
    print(
        f"[sidecar client] stale at tick {report.tick}: expected {report.expected}, have {report.actual}",
        file=sys.stderr,
    )


@dataclass
class Listeners:
    """Each commit reaches `on_tick` and `on_felt` once, whether it came as a reply, as a tick or as both."""

    on_tick: Callable[[Json], None] = _ignore
    on_felt: Callable[[Json], None] = _ignore
    on_stale: Callable[[Stale], None] = _complain
    on_closing: Callable[[str], None] = _ignore


class Conversation:
    def __init__(self, listeners: Listeners) -> None:
        self.listeners = listeners
        self.mirror = Mirror()
        self.hello: Json = {}
        self.stale_reports: deque[Stale] = deque(maxlen=100)
        self.stale = False
        self.closed: str | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._snapshot_seq: int | None = None
        self._numbers = count(1)
        self._pending: dict[int, tuple[str, Settle]] = {}
        self._echo: tuple[Any, ...] | None = None

    def ask(self, method: str, params: Mapping[str, Any], settle: Settle) -> bytes:
        if self.closed is not None:
            raise SidecarError(SESSION_CLOSED, self.closed)
        number = next(self._numbers)
        body = msgspec.json.encode({"jsonrpc": "2.0", "id": number, "method": method, "params": params})
        self._pending[number] = method, settle
        return body

    def hear(self, body: bytes) -> None:
        try:
            message = msgspec.json.decode(body, type=dict[str, Any])
        except (ValueError, RecursionError):
            self.close("The sidecar sent something that is not a JSON object.")
            return
        method, params = message.get("method"), message.get("params") or {}
        if method == "sim/tick":
            self._tick(params)
        elif method == "sim/closing":
            self.close(params.get("reason") or "The sidecar has shut down.")
        elif method == "sim/resyncRequired":
            self._go_stale(Stale(self.mirror.state.get("meta", {}).get("tick", 0), "", params.get("reason", "")))
        elif pending := self._pending.pop(message.get("id"), None):  # type: ignore[arg-type]
            self._reply(message, *pending)

    def close(self, reason: str) -> None:
        if self.closed is None:
            self.closed = reason
            while self._pending:
                self._pending.popitem()[1][1](SidecarError(SESSION_CLOSED, reason))
            self.on_change()
            _tell(self.listeners.on_closing, reason)

    def _reply(self, message: Json, method: str, settle: Settle) -> None:
        if (error := message.get("error")) is not None:
            settle(SidecarError(error.get("code", 0), error.get("message", ""), error.get("data")))
            return
        result = message["result"]
        settle(result)
        if method == "initialize":
            self.hello = result
        elif method == "snapshot":
            self.mirror, self.stale, self._snapshot_seq = Mirror(), False, result["snapshotSeq"]
            self._follow(result)
        elif method in ("submitAction", "advance", "command"):
            # The reply is applied at once, so that the mirror is current when the call returns. Its tick follows.
            self._echo = _identity(result)
            self._commit(result)

    def _tick(self, update: Json) -> None:
        echo, self._echo = self._echo, None
        if echo != _identity(update) and self._snapshot_seq is not None and update["snapshotSeq"] >= self._snapshot_seq:
            self._commit(update)

    def _commit(self, update: Json) -> None:
        self._follow(update)
        self.on_change()
        _tell(self.listeners.on_tick, update)

    def _follow(self, update: Json) -> None:
        # Once stale, the mirror is left as it is: only a new snapshot mends it.
        if self._snapshot_seq is not None and not self.stale:
            self._snapshot_seq = update["snapshotSeq"]
            if report := self.mirror.apply(update):
                self._go_stale(report)
        if "felt" in update:
            _tell(self.listeners.on_felt, update["felt"])

    def _go_stale(self, report: Stale) -> None:
        self.stale = True
        self.stale_reports.append(report)
        _tell(self.listeners.on_stale, report)


def _tell(listener: Callable[[Any], None], news: Any) -> None:
    try:
        listener(news)
    except Exception:
        logging.getLogger("ai_rpg_engine.sidecar").exception("A listener raised. The client goes on.")


def _identity(update: Json) -> tuple[Any, ...]:
    return update["snapshotSeq"], update["tick"], update.get("hash")
