"""The way to a place on the map, through the places that the hero has been to."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from .parser import names_it
from .picture import Picture


def route(picture: Picture, words: Sequence[str]) -> list[str]:
    """The steps to the nearest known zone of that name. There are none if no such zone is known."""
    zones, here = picture.mirror["zones"], picture.zone["id"]
    came_from: dict[str, str] = {here: here}
    waiting = deque([here])
    while waiting:
        if (zone_id := waiting.popleft()) != here and words and names_it(words, zones[zone_id]["name"]):
            steps = [zone_id]
            while came_from[steps[-1]] != here:
                steps.append(came_from[steps[-1]])
            return steps[::-1]
        for neighbor in zones[zone_id]["neighbors"]:
            if neighbor not in came_from:
                came_from[neighbor] = zone_id
                waiting.append(neighbor)
    return []
