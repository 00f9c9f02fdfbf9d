"""What the server knows of each host's copy of the state, and the text that brings that copy up to date."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from ai_rpg_engine.core import Projection

from .feeds import RawFeed, Update, joined

# Counted in events and writes. Beyond this, it is cheaper to send the state than to remember what changed.
MAX_MISSED = 50_000
Texts: TypeAlias = dict[Any, tuple[bytes, bytes, bytes, bytes, bytes]]
"""The texts made so far for one tick, so that mirrors which are alike share one delta, one encoding and one hash."""


class Mirror:
    def __init__(self, feed: RawFeed, *, pushed: bool, hashed: bool, digest: Literal[1, 2] | None) -> None:
        self.feed, self.hashed, self.digest = feed, hashed, digest
        self.pushed = pushed
        """Whether the host wants ticks. If not, it is brought up to date by the replies to its own commits."""
        self.projection = feed.document.everything
        self.seq = 0
        self.exists = False
        """Whether the host has taken a snapshot."""
        self.whole = False
        """Whether the next delta must set everything anew."""
        self.owed_loops = True
        """Older hosts take sound only from commits, so the first after a snapshot or a load repeats what is playing."""
        self._missed: list[Update] = []
        self._weight = 0

    @property
    def behind(self) -> bool:
        return bool(self._missed)

    def hashes(self, projection: Projection) -> tuple[bytes, bytes]:
        """The members `hash` and `canonicalHash`, each with a comma before it, or empty where it is not wanted."""
        if not (self.hashed or self.digest):
            return b"", b""
        plain, canonical = self.feed.document.hashes(projection, self.digest)
        return (
            b',"hash":"%b"' % plain.encode() if self.hashed else b"",
            b',"canonicalHash":"%b"' % canonical.encode() if canonical else b"",
        )

    def miss(self, update: Update) -> None:
        self._missed.append(update)
        self._weight += len(update.events) + len(update.writes)

    def trim(self) -> None:
        if self._weight > MAX_MISSED:
            self.forget(whole=True)

    def forget(self, *, whole: bool) -> None:
        self.owed_loops = whole or (self.owed_loops and not self._missed)
        self._missed.clear()
        self._weight, self.whole = 0, whole

    def commit(self, tick: int, texts: Texts, *, with_events: bool = True) -> bytes:
        """The fields of a commit that covers all that the host has missed."""
        # Every mirror's missed updates end with its feed's latest, so their count tells which they are.
        key = (self.feed, self.projection, self.hashed, self.digest, self.whole, self.owed_loops, len(self._missed))
        if (shared := texts.get(key)) is None:
            document, (events, writes, felts) = self.feed.document, joined(self._missed)
            delta = document.snapshot(self.projection) if self.whole else document.delta(writes, self.projection)
            told, beside = b",".join(self.feed.event_texts(events)), self.feed.beside(felts or None, self.owed_loops)
            shared = texts[key] = (*self.hashes(self.projection), told, delta, beside)
        plain, canonical, told, delta, beside = shared
        if not with_events:
            told, canonical = b"", canonical + b',"eventsOmitted":true'
        fields = (tick, plain, told, delta, self.seq, canonical, beside)
        return b'{"tick":%d%b,"events":[%b],"delta":%b,"snapshotSeq":%d%b%b}' % fields
