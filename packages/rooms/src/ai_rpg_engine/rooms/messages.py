"""What passes between the server that has a player's socket and the one that owns the room. Often they are one."""

from __future__ import annotations

import time
from typing import Any, TypeAlias

import msgspec

from .seats import Visitor


class Watch(msgspec.Struct, tag=True):
    """All who are in the room through one server, so it does no harm to send it twice. Answered with the epoch."""

    code: str
    viewers: list[str]
    greet: list[str]
    """Those to be sent a session even if nothing has changed."""
    newcomer: str | None = None


class Act(msgspec.Struct, tag=True):
    """A client's event. It takes effect once for each `id`."""

    code: str
    epoch: int
    """Under which the sender last watched. A room that has been opened again since then has to be told anew."""
    visitor: Visitor
    event: str
    payload: Any
    id: str


class Sessions(msgspec.Struct, tag=True):
    code: str
    sessions: list[tuple[list[str], str]]
    """Viewers, and the JSON that they are sent."""


class Gone(msgspec.Struct, tag=True):
    code: str


Request: TypeAlias = Watch | Act
Notice: TypeAlias = Sessions | Gone


class Moved(Exception):
    """Ask again: of `owner` if it is known, and otherwise after a pause."""

    def __init__(self, owner: str | None = None) -> None:
        super().__init__(owner)
        self.owner = owner


def now_ms() -> int:
    return time.time_ns() // 1_000_000
