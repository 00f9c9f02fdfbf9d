"""What one hero's player is sent. Each part is begun when it is first asked for, and then follows the commits."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from ai_rpg_engine.core import Commit, Engine
from ai_rpg_engine.presentation import Presented, View, describe_scene, present_all

from .game import Json, plain

if TYPE_CHECKING:
    from ai_rpg_engine.audio_director import Director

LOG_LINES = 40
# A log that is begun late looks back this far.
_LOG_TICKS = 200


class Viewpoint:
    def __init__(self, engine: Engine, hero_id: str, log: Iterable[Json] | None = None) -> None:
        self._engine, self._hero_id = engine, hero_id
        self.log = None if log is None else deque(log, LOG_LINES)
        """It is saved with the match, because lines worded later could no longer name whoever has left the scene."""
        self.new_lines = 0
        """How many the log has gained since the last checkpoint."""
        self._director: Director | None = None

    @cached_property
    def known(self) -> View:
        """The fogged state, with no prose."""
        return View(self._engine, self._hero_id, prose=False)

    def listen(self) -> Json:
        """Have `follow` give sound from now on. Returns the loops that should be playing."""
        from ai_rpg_engine.audio_director import Director

        self._director = self._director or Director(self._engine.state, self._hero_id)
        return plain(self._director.loops())

    def follow(self, commits: Sequence[Commit]) -> Json | None:
        """Returns what the hero hears and feels of the commits, if they are listening and there is anything."""
        if "known" in vars(self):
            self.known.follow(commits)
        if self.log is None and self._director is None:
            return None
        events = [event for commit in commits for event in commit.events]
        presented = present_all(self._engine.state, events, self._hero_id)
        if self.log is not None:
            self.log.extend(lines := _lines(presented))
            self.new_lines += len(lines)
        felt = self._director.direct(presented) if self._director else None
        return plain(felt) if felt and (felt.audio or felt.ui_effects) else None

    def picture(self) -> dict[str, Any]:
        engine, document = self._engine, self.known.document
        if self.log is None:
            self.log = deque(_lines(View(engine, self._hero_id).replay(from_tick=engine.tick - _LOG_TICKS)), LOG_LINES)
            self.new_lines = len(self.log)
        return {
            # `log` stands in for the state's own `eventLog`.
            "state": msgspec.json.decode(document.text(document.project(omit_event_log=True))),
            "scene": plain(describe_scene(engine.state, self._hero_id)),
            "log": plain(list(self.log)),
        }


def _lines(presented: Iterable[Presented]) -> list[dict[str, Any]]:
    return [
        {
            "id": seen.event.id,
            "tick": seen.event.tick,
            "type": seen.event.type,
            "text": seen.text,
            "channel": seen.channel,
            "actorId": seen.event.actor_id,
            "targetIds": seen.event.target_ids,
            "payload": seen.event.payload,
        }
        for seen in presented
        if seen.text
    ]
