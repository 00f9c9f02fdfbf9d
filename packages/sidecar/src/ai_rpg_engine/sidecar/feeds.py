"""Feeds: what a connection is shown of the game. Connections that share a feed share the work of encoding it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from ai_rpg_engine.core import Action, Choice, Commit, Document, Engine, VerbListing
from ai_rpg_engine.core.kernel.tables import Write

from .params import Replay


class Update(NamedTuple):
    """What some commits amount to, in one feed."""

    events: Sequence[Any]
    writes: Sequence[Write]
    """To the rows of the feed's document."""


def joined(updates: Sequence[Update] | Sequence[Commit]) -> Update:
    if len(updates) == 1:
        return Update(updates[0].events, updates[0].writes)
    return Update(
        [event for update in updates for event in update.events],
        [write for update in updates for write in update.writes],
    )


class Feed(Protocol):
    document: Document

    def follow(self, commits: Sequence[Commit]) -> Update:
        """Called once with every commit, in order, before anything else is asked of the feed."""

    def event_texts(self, events: Sequence[Any]) -> list[bytes]:
        """The JSON of events that this feed gave."""

    def preview(self, action: Action) -> Sequence[Any]: ...

    def replay(self, query: Replay, to_tick: int) -> Iterator[Any]:
        """Past events that pass the query's filters, found only as they are taken. The caller applies the limit."""

    def actions(self, actor_id: str) -> list[dict[str, Any]]:
        """The rows of `listActions`."""


class RawFeed:
    """The whole game, secrets and all."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.document = engine.document

    def follow(self, commits: Sequence[Commit]) -> Update:
        return joined(commits)

    def event_texts(self, events: Sequence[Any]) -> list[bytes]:
        return self.document.event_texts(events)

    def preview(self, action: Action) -> Sequence[Any]:
        with self._engine.trial():
            return self._engine.submit(action).events

    def replay(self, query: Replay, to_tick: int) -> Iterator[Any]:
        prefix, kind, actor_id = query.type_prefix, query.type, query.actor_id
        return self._engine.history.events(
            query.from_tick,
            to_tick,
            lambda event: (
                event.type.startswith(prefix) and kind in (None, event.type) and actor_id in (None, event.actor_id)
            ),
        )

    def actions(self, actor_id: str) -> list[dict[str, Any]]:
        return [_row(listing) for listing in self._engine.list_actions(actor_id)]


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
