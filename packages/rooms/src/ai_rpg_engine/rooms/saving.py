"""A room as bytes: a checkpoint of the whole match, and a short tail of what the moves since have changed.

A match's dump grows with its age, so a move writes only the tail. Opening runs no rule, so a room opens the same after
an upgrade or an edit to its game.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple, Self

import msgspec

from ai_rpg_engine.match import Game, Match

FORMAT = 1
# A small game's tail stays within one page of the database, and any other within its checkpoint's size.
_TAIL_MOVES, _SMALL_TAIL, _LARGE_TAIL = 32, 3500, 2**16
RECEIPTS = 128
"""How many of each player's ids are remembered."""
_encode = msgspec.json.Encoder().encode


class Step(msgspec.Struct, array_like=True, gc=False):
    """One move, with its receipt if a player sent it."""

    receipt: tuple[str, str, int] | None = None


class _Head(msgspec.Struct):
    format: int
    assets: dict[str, Any]
    receipts: dict[str, dict[str, int]]


class Save(NamedTuple):
    tail: bytes
    checkpoint: bytes | None


class Ledger:
    """A match, with the ids of the events that it has taken."""

    def __init__(self, match: Match, assets: dict[str, Any]) -> None:
        self.match, self.assets = match, assets
        self._game, self._folded = match.game, b""
        self._receipts: dict[str, dict[str, int]] = {}
        self._tail: list[Step] = []
        self.size = 0
        """Of the last checkpoint."""

    def fold(self) -> None:
        """Keep the match as bytes until it is next used. A world's caches take far more space than its dump."""
        if "match" in vars(self):
            self._folded = self.match.dump()
            del self.match

    @cached_property
    def match(self) -> Match:
        match, self._folded = Match.load(self._game, self._folded), b""
        return match

    @property
    def has_tail(self) -> bool:
        return bool(self._tail)

    def receipt(self, player_id: str, event_id: str) -> int | None:
        """The checksum of the event that had this id."""
        return self._receipts.get(player_id, {}).get(event_id)

    def note(self, player_id: str, event_id: str, checksum: int) -> None:
        if player_id not in self._receipts and len(self._receipts) >= 2 * self.match.game.meta.max_players:
            del self._receipts[next(known for known in self._receipts if not self.match.player(known))]
        receipts = self._receipts.setdefault(player_id, {})
        receipts[event_id] = checksum
        if len(receipts) > RECEIPTS:
            del receipts[next(iter(receipts))]

    def save(self, step: Step | None = None) -> Save:
        """What to store after a move, or after any other change."""
        if step and len(self._tail) < _TAIL_MOVES and (changes := self.match.changes()):
            self._tail.append(step)
            if len(tail := b"%b\n%b" % (_encode(self._tail), changes)) <= max(_SMALL_TAIL, min(self.size, _LARGE_TAIL)):
                return Save(tail, None)
        self._tail = []
        checkpoint = _encode(_Head(FORMAT, self.assets, self._receipts)) + b"\n" + self.match.checkpoint()
        self.size = len(checkpoint)
        return Save(b"", checkpoint)

    @classmethod
    def load(cls, game: Game, checkpoint: bytes, tail: bytes) -> Self:
        line, _, dump = checkpoint.partition(b"\n")
        head = msgspec.json.decode(line, type=_Head)
        if head.format != FORMAT:
            raise ValueError(f"It has format {head.format}, and this version reads format {FORMAT}.")
        steps, _, changes = tail.partition(b"\n")
        ledger = cls(Match.load(game, dump, changes), head.assets)
        ledger._receipts, ledger.size = head.receipts, len(checkpoint)
        ledger._tail = msgspec.json.decode(steps or b"[]", type=list[Step])
        for step in ledger._tail:
            if step.receipt:
                ledger.note(*step.receipt)
        return ledger
