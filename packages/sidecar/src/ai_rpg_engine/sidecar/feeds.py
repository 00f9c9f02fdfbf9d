"""Feeds: what a connection is shown of the game. Connections that share a feed share the work of encoding it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ai_rpg_engine.core import Action, Choice, Commit, Document, Engine, VerbListing
from ai_rpg_engine.core.kernel.events import matching
from ai_rpg_engine.core.kernel.tables import Write

from .params import Replay


class Lens(NamedTuple):
    """How a connection has asked to see the game."""

    fogged: bool = False
    viewer_id: str | None = None
    prose: bool = False
    audio: bool = False


class Update(NamedTuple):
    """What some commits amount to, in one feed."""

    events: Sequence[Any]
    writes: Sequence[Write]
    """To the rows of the feed's document."""
    felts: Sequence[Any] = ()


def joined(updates: Sequence[Update] | Sequence[Commit]) -> Update:
    if len(updates) == 1:
        only = updates[0]
        return only if type(only) is Update else Update(only.events, only.writes)
    return Update(
        [event for update in updates for event in update.events],
        [write for update in updates for write in update.writes],
        [felt for update in updates if type(update) is Update for felt in update.felts],
    )


def feed_for(engine: Engine, lens: Lens) -> RawFeed:
    if lens == Lens():
        return RawFeed(engine, lens)
    # A host that asks for none of this does not wait for it to be imported.
    from .viewers import FoggedFeed, ViewerFeed

    return (FoggedFeed if lens.fogged else ViewerFeed)(engine, lens)


class RawFeed:
    """The whole game, secrets and all. The other feeds build on this one."""

    def __init__(self, engine: Engine, lens: Lens) -> None:
        self.lens = lens
        self.adopt(engine)

    def adopt(self, engine: Engine) -> None:
        self._engine = engine
        self.document: Document = engine.document

    def beside(self, felts: Sequence[Any] | None, with_loops: bool) -> bytes:
        """The members that travel beside a delta and are never hashed, each with a comma before it."""
        return b""

    def follow(self, commits: Sequence[Commit]) -> Update:
        """Called once with every commit, in order, before anything else is asked of the feed."""
        return joined(commits)

    def event_texts(self, events: Sequence[Any]) -> list[bytes]:
        return self.document.event_texts(events)

    def preview(self, action: Action) -> Sequence[Any]:
        with self._engine.trial():
            return self._engine.submit(action).events

    def replay(self, query: Replay, to_tick: int) -> Iterator[Any]:
        """Past events that pass the query's filters, found only as they are taken. The caller applies the limit."""
        wanted = matching(query.type, query.type_prefix, query.actor_id)
        return self._engine.history.events(query.from_tick, to_tick, wanted)

    def actions(self, actor_id: str) -> list[dict[str, Any]]:
        row = _row_with_prose if self.lens.prose else _row
        return [row(listing) for listing in self._engine.list_actions(actor_id)]


def _row(listing: VerbListing) -> dict[str, Any]:
    bare, legal = listing.bare, [choice for choice in listing.choices if choice.legal]
    row: dict[str, Any] = {"verb": listing.verb, "available": bare.legal or bool(legal)}
    if not bare.legal:
        row["reason"] = bare.reason
    if any(choice.action != bare.action for choice in legal):
        row["expansions"] = [_expansion(choice) for choice in legal]
    return row


def _expansion(choice: Choice) -> dict[str, Any]:
    action = choice.action
    fields = {
        "targetIds": action.target_ids,
        "toolId": action.tool_id,
        "parameters": action.parameters,
        "label": choice.label,
    }
    return {name: value for name, value in fields.items() if value}


def _row_with_prose(listing: VerbListing) -> dict[str, Any]:
    """Every legal way is an expansion here, the bare verb too, and the refused ways that a menu should show follow."""
    row = {**_row(listing), "help": listing.help, "free": listing.free}
    row.pop("expansions", None)
    for choice in listing.choices:
        if choice.legal:
            extras = {"odds": choice.odds, "costs": choice.costs or None, "rash": choice.rash or None}
            way = {**_expansion(choice), **{name: value for name, value in extras.items() if value is not None}}
            row.setdefault("expansions", []).append(way)
        elif choice.label:
            row.setdefault("refused", []).append({**_expansion(choice), "code": choice.code, "reason": choice.reason})
    return row
