"""The feeds that have a viewer: fog of war, prose and `felt`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.json import encode

from ai_rpg_engine.audio_director import Director, Felt
from ai_rpg_engine.core import Action, Commit, Engine, Event
from ai_rpg_engine.presentation import Perception, Presented, View, describe_scene

from .feeds import Lens, RawFeed, Update, joined
from .params import Replay


class ViewerFeed(RawFeed):
    """The whole game, with a hero's sentences and sounds beside it."""

    def __init__(self, engine: Engine, lens: Lens) -> None:
        self._director = Director(engine.state, lens.viewer_id) if lens.audio else None
        super().__init__(engine, lens)

    def adopt(self, engine: Engine) -> None:
        super().adopt(engine)
        self.viewer_id = self.lens.viewer_id or engine.state.player_id
        self._perception = Perception(engine.state, self.viewer_id, prose=self.lens.prose)
        if self._director:
            self._director.resume(engine.state)

    def follow(self, commits: Sequence[Commit]) -> Update:
        events, writes, _ = joined(commits)
        seen = list(self._perception.present(events))
        return Update(self._told(events, seen), writes, self._felt(seen))

    def event_texts(self, events: Sequence[tuple[Event[Any], str]]) -> list[bytes]:
        texts = self.document.event_texts([event for event, _ in events])
        return [_with_text(text, b"", sentence) for text, (_, sentence) in zip(texts, events, strict=True)]

    def preview(self, action: Action) -> Sequence[Any]:
        with self._engine.trial():
            events = self._engine.submit(action).events
            return self._told(events, list(self._perception.present(events)))

    def replay(self, query: Replay, to_tick: int) -> Iterator[Any]:
        past = Perception(self._engine.state, self.viewer_id, prose=self.lens.prose, fresh=False)
        for event in super().replay(query, to_tick):
            yield from self._told([event], list(past.present([event])))

    def beside(self, felts: Sequence[Felt] | None, with_loops: bool) -> bytes:
        members = b""
        if self._director and felts is not None:
            felt = felts[0] if len(felts) == 1 else _merged(felts)
            members += b',"felt":%b' % encode(self._director.with_loops(felt) if with_loops else felt)
        if self.lens.prose:
            members += b',"scene":%b' % encode(describe_scene(self._engine.state, self.viewer_id))
        return members

    def _felt(self, seen: Sequence[Presented]) -> tuple[Felt, ...]:
        return (self._director.direct(seen),) if self._director else ()

    def _told(self, events: Sequence[Event[Any]], seen: Sequence[Presented]) -> list[tuple[Event[Any], str]]:
        sentences = {one.source_id: one.text for one in seen}
        return [(event, sentences.get(event.id, "")) for event in events]


class FoggedFeed(ViewerFeed):
    """Only what the viewer knows."""

    def adopt(self, engine: Engine) -> None:
        super().adopt(engine)
        self._view = View(engine, self.viewer_id, prose=self.lens.prose)
        self.document = self._view.document

    def follow(self, commits: Sequence[Commit]) -> Update:
        events, writes = self._view.follow(commits)
        return Update(events, writes, self._felt(events))

    def event_texts(self, events: Sequence[Any]) -> list[bytes]:
        texts = self.document.event_texts([seen.event for seen in events])
        return [
            _with_text(
                text, b',"_channel":"%b","_filtered":%b' % (seen.channel.encode(), _JSON[seen.filtered]), seen.text
            )
            for text, seen in zip(texts, events, strict=True)
        ]

    def preview(self, action: Action) -> Sequence[Any]:
        return self._view.preview(action)

    def replay(self, query: Replay, to_tick: int) -> Iterator[Any]:
        return self._view.replay(
            type=query.type,
            type_prefix=query.type_prefix,
            actor_id=query.actor_id,
            from_tick=query.from_tick,
            to_tick=to_tick,
        )


_JSON = {False: b"false", True: b"true"}


def _with_text(event: bytes, members: bytes, sentence: str) -> bytes:
    """These go on the event as it is sent, and not into `eventLog`, which is hashed."""
    return (
        b'%b%b,"text":%b}' % (event[:-1], members, encode(sentence)) if sentence else b"%b%b}" % (event[:-1], members)
    )


def _merged(felts: Sequence[Felt]) -> Felt:
    speaker = next((felt.speaker for felt in reversed(felts) if felt.speaker), None)
    effects = {effect.type: effect for felt in felts for effect in felt.ui_effects}
    return Felt(tuple(command for felt in felts for command in felt.audio), speaker, tuple(effects.values()))
