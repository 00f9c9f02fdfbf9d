"""Checks a view's shape: that it has a type, and that a table's zones and objects refer only to each other."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from .game import Json

_MOST_FAULTS = 10
_HEX_PLACES = {"cell": 2, "vertex": 3, "edge": 3}


def check_view(view: Json) -> list[str]:
    """The first few faults, as sentences."""
    if not isinstance(view, dict) or not isinstance(view.get("type"), str):
        return ["The view has no `type`."]
    return list(islice(_table_faults(view), _MOST_FAULTS)) if view["type"] == "tabletop" else []


def _table_faults(view: dict[str, Any]) -> Iterator[str]:
    scene, hud = view.get("scene"), view.get("hud", {})
    if not isinstance(scene, dict) or not all(isinstance(scene.get(part, []), list) for part in ("zones", "objects")):
        yield "A tabletop view needs a `scene` with lists of `zones` and `objects`."
        return
    if not isinstance(hud, dict) or not isinstance(hud.get("log", []), list):
        yield "`hud` must be a dict, and its `log` a list."
    zones: dict[str, Any] = {}
    objects: dict[str, Any] = {}
    yield from _index("zone", scene.get("zones", []), zones)
    yield from _index("object", scene.get("objects", []), objects)
    earlier = set(zones)
    for key, thing in objects.items():
        earlier.add(key)
        for fault in _object_faults(thing, zones, objects, earlier):
            yield f"The object {key!r} {fault}."


def _index(noun: str, listed: list[Any], by_id: dict[str, Any]) -> Iterator[str]:
    for at, node in enumerate(listed):
        key = node.get("id") if isinstance(node, dict) else None
        if not key or not isinstance(key, str):
            yield f"The {noun} at index {at} has no `id`."
        elif key in by_id:
            yield f"Two {noun}s have the id {key!r}."
        else:
            by_id[key] = node


def _object_faults(
    thing: dict[str, Any], zones: dict[str, Any], objects: dict[str, Any], earlier: set[str]
) -> Iterator[str]:
    if not thing.get("kind"):
        yield "has no `kind`"
    for field, known in (("zone", zones), ("enterFrom", earlier), ("anchor", objects)):
        if thing.get(field) is not None and str(thing[field]) not in known:
            yield f"has the `{field}` {thing[field]!r}, which is not in the scene"
    if thing.get("kind") == "link":
        for end in ("from", "to"):
            if str(thing.get(end)) not in objects and str(thing.get(end)) not in zones:
                yield f"is a link whose `{end}` is not in the scene"
    elif zones.get(str(thing.get("zone")), {}).get("layout") == "hex":
        yield from _hex_faults(thing)


def _hex_faults(thing: dict[str, Any]) -> Iterator[str]:
    if not any(field in thing for field in (*_HEX_PLACES, "at")):
        yield "is in a hex zone, and has no `cell`, `vertex`, `edge` or `at`"
    for field, size in _HEX_PLACES.items():
        place = thing.get(field, [0] * size)
        if not (isinstance(place, list) and len(place) == size and all(type(part) is int for part in place)):
            yield f"needs {size} whole numbers as its `{field}`"
        elif size == 3 and not 0 <= place[2] <= 5:
            yield f"needs a corner or side from 0 to 5 at the end of its `{field}`"
