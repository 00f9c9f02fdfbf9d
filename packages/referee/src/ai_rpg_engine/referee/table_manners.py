"""What the audit can tell from a table's views alone: faces that should be hidden, and what is hard to follow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ai_rpg_engine.match import Json, check_view

from .sightings import Note


def table_notes(views: Mapping[str | None, Json], *, waiting: bool) -> Iterator[Note]:
    """`views` has each player's, and under None a spectator's. `waiting` means that the game needs someone to act."""
    tables = {}
    for viewer, view in views.items():
        if problems := check_view(view):
            yield from (Note("error", "scene", problem, viewer) for problem in problems)
        elif view["type"] != "tabletop":
            yield Note("warn", "not_tabletop", f"A view has the type {view['type']!r}, which is not a table.", viewer)
        else:
            tables[viewer] = view
    things = {viewer: {one["id"]: one for one in view["scene"].get("objects", [])} for viewer, view in tables.items()}
    for viewer, view in tables.items():
        zones = {zone["id"]: zone for zone in view["scene"].get("zones", [])}
        for key, thing in things[viewer].items():
            theirs = [own.get(key, {}) for other, own in things.items() if other and other != viewer]
            yield from _object_notes(viewer, thing, zones.get(str(thing.get("zone")), {}), theirs, len(views) > 2)
        hud = view.get("hud", {})
        if viewer and "log" not in hud:
            yield Note("warn", "no_log", "The view has no `hud.log`, so nobody can tell what just happened.", viewer)
        seats = [
            one for part in (hud.get("players"), view["scene"].get("seats")) if isinstance(part, list) for one in part
        ]
        if viewer and waiting and not any(isinstance(seat, dict) and seat.get("active") for seat in seats):
            yield Note("info", "no_active_player", "No player is marked `active`, though one must act.", viewer)


def _object_notes(viewer: str | None, thing: Json, zone: Json, theirs: Sequence[Json], rivals: bool) -> Iterator[Note]:
    who, kind, owner = "a player" if viewer else "a spectator", thing["kind"], zone.get("seat")
    down, foreign = thing.get("faceUp") is False, owner not in (None, viewer)
    if _has_face(thing) and rivals:
        held_up = any(_has_face(one) and one.get("faceUp") is not False for one in theirs)
        if down and (foreign or held_up or not viewer or all(map(_has_face, theirs))):
            yield Note(
                "error", "leak_face_down", f"A face-down {kind} is sent to {who} with its face.", viewer, thing["id"]
            )
        elif not viewer and any(one and not _has_face(one) for one in theirs):
            message = f"A spectator is sent the face of a {kind} that is hidden from a player, who could watch too."
            yield Note("error", "leak_spectator", message, viewer, thing["id"])
    if kind == "card" and not down:
        if foreign and zone.get("layout") == "fan":
            yield Note(
                "warn", "leak_opponent_hand", f"A card in another's hand is shown to {who}.", viewer, thing["id"]
            )
        if zone and not (owner or zone.get("label")):
            yield Note(
                "info", "unlabelled_zone", f"The zone {zone['id']!r} has cards, and no `seat` or `label`.", viewer
            )


def _has_face(thing: Json) -> bool:
    return thing.get("face") is not None


def log_of(view: Json) -> list[Json]:
    hud = view.get("hud")
    return hud["log"] if isinstance(hud, dict) and isinstance(hud.get("log"), list) else []


def new_lines(before: list[Json], after: list[Json]) -> list[Json]:
    """A log is a window that slides, so the new lines are those after its longest overlap with the last one."""
    return next(after[len(before) - at :] for at in range(len(before) + 1) if after[: len(before) - at] == before[at:])
