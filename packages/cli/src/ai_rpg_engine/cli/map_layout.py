"""Where each zone's box stands on a map: in ranks, by how many steps it is from the start."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from fast_sugiyama import from_edges

from ai_rpg_engine.core import World

RANK_GAP = 64
BOX_GAP = 28
_SCREEN_SHAPE = 1.6
# Swapping neighbours to save a few more crossings takes minutes on a world much larger than this.
_TIDIED_UP_TO = 400


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    rank: int
    place: int
    """Its position within its rank."""

    def turned(self) -> Box:
        return Box(self.y, self.x, self.height, self.width, self.rank, self.place)


class Layout(NamedTuple):
    boxes: dict[str, Box]
    sideways: bool
    """Whether the ranks run from left to right, and not downward."""
    width: float
    height: float


def lay_out(world: World, sizes: Mapping[str, tuple[float, float]]) -> Layout:
    """Downward or sideways, whichever is larger on a screen."""
    islands = _islands(world)
    layouts = [_fitted(islands, sizes, sideways) for sideways in (False, True)]
    return min(layouts, key=lambda layout: max(layout.width / _SCREEN_SHAPE, layout.height))


def _islands(world: World) -> list[list[list[tuple[float, str]]]]:
    """For each group of joined zones, its ranks, and in each rank the zones with their offsets in boxes."""
    joined: dict[str, dict[str, None]] = {key: dict.fromkeys(zone.neighbors) for key, zone in world.zones.items()}
    for zone in world.zones.values():
        for key in zone.neighbors:
            joined[key][zone.id] = None
    steps: dict[str, int] = {}
    islands, strays = [], []
    for first in (world.start, *world.zones):
        if first in steps:
            continue
        steps[first], found = 0, [first]
        for zone_id in found:
            for key in joined[zone_id]:
                if key not in steps:
                    steps[key] = steps[zone_id] + 1
                    found.append(key)
        if len(found) == 1:
            strays.append(first)
            continue
        # The library numbers names in an order that differs from run to run, so it is given numbers.
        numbers = {key: number for number, key in enumerate(found)}
        onward = [(numbers[one], numbers[key]) for one in found for key in joined[one] if steps[key] > steps[one]]
        spots = from_edges(onward, vertex_spacing=100, dummy_vertices=False, transpose=len(found) <= _TIDIED_UP_TO)
        ranks = defaultdict(list)
        for number, (x, _) in spots.to_dict().items():  # type: ignore[no-untyped-call]
            ranks[steps[found[number]]].append((x / 100, found[number]))
        islands.append([sorted(ranks[rank]) for rank in range(len(ranks))])
    if strays:
        across = int(len(strays) ** 0.5) + 1
        islands.append([list(enumerate(strays[n : n + across])) for n in range(0, len(strays), across)])
    return islands


def _fitted(
    islands: list[list[list[tuple[float, str]]]], sizes: Mapping[str, tuple[float, float]], sideways: bool
) -> Layout:
    """Worked out as if the ranks ran downward, and turned at the end."""
    sizes = {key: (height, width) for key, (width, height) in sizes.items()} if sideways else sizes
    pitch = sum(width for width, _ in sizes.values()) / len(sizes) + BOX_GAP
    boxes: dict[str, Box] = {}
    margin = 0.0
    for ranks in islands:
        leftmost = min(rank[0][0] for rank in ranks)
        y = reach = 0.0
        for number, rank in enumerate(ranks):
            free, depth = margin, max(sizes[key][1] for _, key in rank)
            for place, (offset, key) in enumerate(rank):
                width, height = sizes[key]
                x = max(free, margin + (offset - leftmost) * pitch + (pitch - BOX_GAP - width) / 2)
                boxes[key] = Box(x, y, width, height, number, place)
                free = x + width + BOX_GAP
            y, reach = y + depth + RANK_GAP, max(reach, free)
        margin = reach + BOX_GAP
    boxes = {key: box.turned() for key, box in boxes.items()} if sideways else boxes
    width, height = max(box.x + box.width for box in boxes.values()), max(box.y + box.height for box in boxes.values())
    return Layout(boxes, sideways, width, height)
