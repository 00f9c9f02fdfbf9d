"""Events as one hero perceives them: only those they witnessed or overheard, and only the fields that they learn."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from msgspec import UNSET
from msgspec.structs import replace

from ai_rpg_engine.core import Event, Hint, Hook, Payload, State
from ai_rpg_engine.core.values.codec import checked
from ai_rpg_engine.core.values.frozen import EMPTY

from .prose import Narrator

Filter: TypeAlias = Callable[[Event[Any], str, str], Event[Any] | None]
FILTER: Hook[Filter] = Hook()
"""`filter(event, channel, viewer_id)` returns the event, a changed copy, or None to keep it off that channel."""
_OBJECTIVE = ("objective",)


class NoiseHeard(Payload):
    """Something happened next door. It exists only in a viewer's events."""

    event_type = "world.noise.heard"
    hint = Hint(("objective",), "normal", ("combat.distant",))

    zone_id: str
    text: str

    def worded(self, mine: bool) -> str:
        return "{text}"


class _Where(Payload):
    """All that the wording of a noise is told."""

    zone_id: str
    overheard_as: str

    def worded(self, mine: bool) -> str:
        return self.overheard_as


class Presented(NamedTuple):
    event: Event[Any]
    channel: str
    """The first of the event's channels that let it through."""
    filtered: bool
    text: str
    source_id: str
    """The id of the raw event, which is not for the viewer."""


class Perception:
    """With `prose` off, every `text` is left empty, which saves the work of wording it."""

    def __init__(self, state: State, viewer_id: str, *, prose: bool = True, fresh: bool = True) -> None:
        self._viewer_id, self._prose = viewer_id, prose
        self._narrator = Narrator(state, viewer_id, fresh)
        self._filters = state.hooks(FILTER)

    def present(self, events: Iterable[Event[Any]]) -> Iterator[Presented]:
        """`events` holds whole inputs' worth, because a viewer's events are numbered among themselves within each."""
        viewer_id, prefix, count = self._viewer_id, "-", 0
        noises: list[NoiseHeard] = []
        for raw in events:
            if (seen := viewer_id in raw.witnesses) or viewer_id in raw.heard_by:
                if not raw.id.startswith(prefix):
                    prefix, count, noises = raw.id[: raw.id.rfind("_") + 1], 0, []
                event = self._seen(raw, f"{prefix}{count}") if seen else self._heard(raw, f"{prefix}{count}", noises)
                if event and (presented := self._through_channels(event, raw.id)):
                    count += 1
                    yield presented

    def _seen(self, raw: Event[Any], event_id: str) -> Event[Any]:
        payload, actor_id = raw.payload, raw.actor_id
        if not isinstance(payload, Payload):
            # Its class is gone, and with it the list of its secrets.
            return Event(event_id, raw.tick, raw.type, EMPTY)
        mine = actor_id == self._viewer_id
        if withheld := payload.secret if mine else payload.secret + payload.private:
            payload = replace(payload, **dict.fromkeys(withheld, UNSET))
        if payload.reach == "everyone" and not mine:
            return Event(event_id, raw.tick, raw.type, payload, presentation=raw.presentation)
        return Event(event_id, raw.tick, raw.type, payload, actor_id, raw.target_ids, raw.presentation)

    def _heard(self, raw: Event[Any], event_id: str, so_far: list[NoiseHeard]) -> Event[Any] | None:
        """The same noise from the same place is heard once a tick, so blows cannot be counted through a wall."""
        where = _Where(raw.heard_from or "", getattr(raw.payload, "overheard", ""))
        noise = NoiseHeard(where.zone_id, self._narrator.tell(Event("", 0, "", where)))
        if noise in so_far:
            return None
        so_far.append(noise)
        return Event(event_id, raw.tick, noise.event_type, noise, presentation=noise.hint)

    def _through_channels(self, event: Event[Any], source_id: str) -> Presented | None:
        for channel in event.presentation.channels if event.presentation else _OBJECTIVE:
            passed = self._filter(event, channel) if self._filters else event
            if passed:
                return Presented(
                    passed, channel, passed is not event, self._tell(passed) if self._prose else "", source_id
                )
        return None

    def _filter(self, event: Event[Any], channel: str) -> Event[Any] | None:
        passed: Event[Any] | None = event
        try:
            for rule in self._filters:
                passed = passed and rule(passed, channel, self._viewer_id)
            if passed and passed is not event:
                checked(passed, Any)
        except Exception:
            logging.getLogger("ai_rpg_engine").exception("A filter failed, so %s is kept off %s.", event.type, channel)
            return None
        return passed

    def _tell(self, event: Event[Any]) -> str:
        try:
            return self._narrator.tell(event)
        except Exception:
            logging.getLogger("ai_rpg_engine").exception("The wording of %s is broken.", event.type)
            return ""


def present_all(state: State, events: Iterable[Event[Any]], viewer_id: str | None = None) -> list[Presented]:
    """What a hero, by default the first, perceives of the events that an engine has just returned, with sentences."""
    return list(Perception(state, viewer_id or state.player_id).present(events))
