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
    "world.zone.gate.refused": "refusal",
    "world.zone.gate.warned": "refusal",
    "encounter.spawned": "harm",
    "companion.recruited": "gain",
    "game.ended": "ending",
}


def is_refusal(event: Json) -> bool:
    return bool(event["type"].endswith((".rejected", ".gate.refused")))


def line_of(event: Json, hero_id: str) -> Line:
    kind = event["type"]
    if is_refusal(event):
        return Line(event["text"], "refusal")
    harmed = hero_id in event.get("targetIds", ()) and ("damage" in kind or "defeated" in kind)
    gained = kind.startswith(("quest.", "progression."))
    return Line(event["text"], _STYLES.get(kind) or ("harm" if harmed else "gain" if gained else "event"))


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
            lines.append(line_of(event, picture.hero_id))
    return lines
