"""Events as lines of the story."""

from __future__ import annotations

from collections.abc import Iterable

from .face import Line, Style
from .pages import surroundings
from .picture import Json, Picture

_STYLES: dict[str, Style] = {
    "dialogue.node.entered": "speech",
    "dialogue.choice.selected": "reply",
    "story.narrated": "prose",
    "boss.phase.transition": "prose",
    "world.noise.heard": "faint",
    "combat.contact.miss": "faint",
    "status.expired": "faint",
    "world.zone.gate.refused": "refusal",
    "world.zone.gate.warned": "refusal",
    "encounter.spawned": "harm",
    "companion.recruited": "gain",
    "game.ended": "ending",
}


def is_refusal(event: Json) -> bool:
    return bool(event["type"].endswith((".rejected", ".gate.refused")))


def line_of(event: Json, picture: Picture) -> Line:
    kind = event["type"]
    if is_refusal(event):
        return Line(event["text"], "refusal")
    if kind in _STYLES:
        return Line(event["text"], _STYLES[kind])
    if "damage" in kind or "defeated" in kind:
        ours = {picture.hero_id, *(person.id for person in picture.people if person.friend)}
        return Line(event["text"], "blow" if ours.isdisjoint(event.get("targetIds", ())) else "harm")
    return Line(event["text"], "gain" if kind.startswith(("quest.", "progression.")) else "event")


def tell(events: Iterable[Json], picture: Picture) -> list[Line]:
    lines = []
    for event in events:
        mine = event.get("actorId") == picture.hero_id
        if (
            mine
            and event["type"] in ("world.zone.entered", "world.zone.inspected")
            and event["payload"]["zoneId"] == picture.zone["id"]
        ):
            lines += surroundings(picture)
        elif event.get("text"):
            lines.append(line_of(event, picture))
    return lines
