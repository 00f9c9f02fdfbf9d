"""Events as lines of the story."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .face import Line, Style
from .pages import listed, surroundings
from .picture import Json, Picture

REFUSALS = (".rejected", ".gate.refused")
_RECAP_LINES = 3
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
}


def is_refusal(event: Json) -> bool:
    return bool(event["type"].endswith(REFUSALS))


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
            hazards = event["payload"].get("hazards")
            lines += surroundings(picture) + ([Line(f"Beware: {listed(hazards)}.", "harm")] if hazards else [])
        elif event["type"] == "game.ended":
            lines += ending([event])
        elif event.get("text"):
            lines.append(line_of(event, picture))
    return lines


def ending(events: Iterable[Json]) -> list[Line]:
    for event in events:
        if event["type"] == "game.ended":
            return [Line(event["payload"]["outcome"].capitalize(), "title"), Line(event.get("text", ""), "ending")]
    return []


def present(picture: Picture) -> list[Line]:
    """Where things stand, for a player who has not just seen them come about."""
    talk = picture.conversation
    return surroundings(picture) + ([Line(f"{talk['speaker']}: {talk['text']}", "speech")] if talk else [])


def _worth_retelling(events: Iterable[Json]) -> list[Json]:
    return [event for event in events if event.get("text") and not event["type"].startswith(("world.zone.", "game."))]


def begun(events: Iterable[Json], picture: Picture) -> list[Line]:
    return surroundings(picture) + [line_of(event, picture) for event in _worth_retelling(events)]


def resumed(events: Sequence[Json], picture: Picture) -> list[Line]:
    past = [event for event in _worth_retelling(events) if not event["type"].startswith("dialogue.")]
    recap = " ".join(event["text"] for event in past[-_RECAP_LINES:])
    opening = f"You go on with {picture.scene['title']}." + (f" Last time: {recap}" if recap else "")
    return [Line(opening, "faint"), *(ending(events) or present(picture))]
