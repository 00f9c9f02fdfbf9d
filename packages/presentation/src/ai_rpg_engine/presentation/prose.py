"""Turns an event's wording into a sentence, from one viewer's side."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import Any

from ai_rpg_engine.core import Event, Payload, State, World
from ai_rpg_engine.core.rules.names import in_a_sentence, item_name, measure_name, person_name
from ai_rpg_engine.core.rules.people import is_hero
from ai_rpg_engine.core.rules.sight import sees
from ai_rpg_engine.core.rules.statuses import definitions


@lru_cache(maxsize=1024)
def _parts(wording: str) -> list[tuple[str, str | None, str]]:
    return [(text, field, form or "") for text, field, form, _ in Formatter().parse(wording)]


def _definitions(world: World) -> Mapping[str, Mapping[str, Any]]:
    statuses = world.derived(definitions)
    return {"zone": world.zones, "status": statuses, "ability": world.abilities, "faction": world.factions}


class Narrator:
    """`fresh` says that the events have only just happened, so whoever they name may still be looked up."""

    def __init__(self, state: State, viewer_id: str, fresh: bool) -> None:
        self._state, self._viewer_id, self._fresh = state, viewer_id, fresh

    def tell(self, event: Event[Any]) -> str:
        """The event's sentence, which is empty for bookkeeping. What is put into a wording is never read as one."""
        payload = event.payload
        if not isinstance(payload, Payload):
            return ""
        sentence = ""
        for text, field, form in _parts(payload.worded(event.actor_id == self._viewer_id)):
            sentence += text
            if field is None:
                continue
            named = field.startswith("=")
            words = self._thing(field[1:], "measure") if named else self._words(_value(event, field), form)
            begins = not sentence or (bool(form) and sentence.endswith((". ", "! ", "? ")))
            sentence += words[:1].upper() + words[1:] if begins else words
        return sentence

    def _words(self, value: Any, form: str) -> str:
        if isinstance(value, tuple) and "/" not in form:
            *most, last = [self._words(member, form) for member in value] or ["nothing"]
            return f"{', '.join(most)} and {last}" if most else last
        if form in ("who", "whose") or "/" in form:
            mine = value == self._viewer_id
            name = "you" if mine else self._person(value)
            if form == "whose":
                return "your" if mine else f"{name}'s"
            return name if form == "who" else f"{name} {form.split('/')[not mine]}"
        if not isinstance(value, (str, int, float)):
            return "something"
        if isinstance(value, str):
            return self._thing(value, form) if form else value
        return str(abs(value)) if form == "abs" else format(value, form)

    def _thing(self, thing_id: str, form: str) -> str:
        world = self._state.world
        if form == "item":
            return item_name(world, thing_id)
        if form == "measure":
            return measure_name(world, thing_id)
        defined = world.derived(_definitions)[form].get(thing_id)
        return in_a_sentence(defined.name) if defined else thing_id.replace("-", " ").replace("_", " ")

    def _person(self, person_id: Any) -> str:
        state = self._state
        person = state.entities.get(person_id)
        # Later on, what has become of someone out of sight is a secret, and that includes whether they still exist.
        if person and (self._fresh or is_hero(person) or sees(state.entities[self._viewer_id], person)):
            return person_name(person)
        if blueprint := state.world.blueprints.get(person_id):
            return person_name(blueprint)
        return hazard.name if (hazard := state.world.hazards.get(person_id)) else "someone"


def _value(event: Event[Any], field: str) -> Any:
    if field == "actor":
        return event.actor_id
    if field == "target":
        return event.target_ids[0] if event.target_ids else None
    return getattr(event.payload, field)
