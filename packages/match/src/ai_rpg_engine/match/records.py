"""A match's record: all that is needed to play it again, and hashes to tell whether it came out the same."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self, TypeVar

import msgspec

from ai_rpg_engine.core import Record
from ai_rpg_engine.core.values.frozen import EMPTY

from .game import Player

FORMAT = 1
T = TypeVar("T")


class _Stamp(msgspec.Struct):
    format: int = FORMAT


def read_stored(text: bytes | str, shape: type[T]) -> T:
    """Raises `ValueError`. The format is looked at first, because a newer one may have any other field."""
    if (found := msgspec.json.decode(text, type=_Stamp).format) != FORMAT:
        raise ValueError(f"It is in format {found}, and this version reads format {FORMAT}. Upgrade ai-rpg-engine.")
    return msgspec.json.decode(text, type=shape)


class LoggedMove(Record):
    at: int
    player_id: str | None
    name: str
    args: Mapping[str, Any] = EMPTY
    timed: bool = False
    """A deadline made it."""
    digest: str = ""
    """Of the position that it led to, if one was taken."""


class MatchRecord(Record, omit_defaults=False):
    """It holds the seed and every move, so it gives away all secrets."""

    seed: int
    players: tuple[Player, ...]
    options: Mapping[str, Any]
    started_at: int
    moves: tuple[LoggedMove, ...]
    first_digest: str
    digest: str
    result: Mapping[str, Any] | None
    format: int = FORMAT

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, text: bytes | str) -> Self:
        """Raises `ValueError`, with the place at fault."""
        return read_stored(text, cls)


class Diverged(Exception):
    """A replay did not come out as recorded. `move` counts from 1, and 0 is the set-up."""

    def __init__(self, move: int, how: str) -> None:
        super().__init__(move, how)
        self.move, self.how = move, how

    def __str__(self) -> str:
        return f"The replay differs at {f'move {self.move}' if self.move else 'the set-up'}: {self.how}"
