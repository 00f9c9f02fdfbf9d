"""A world as one SVG picture: a box for each zone, listing its gates, people and items, and a line for each way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle
from textwrap import wrap
from typing import NamedTuple

from ai_rpg_engine.core import Module, World
from ai_rpg_engine.core.authoring.prospects import Prospects
from ai_rpg_engine.core.authoring.vocabulary import vocabulary
from ai_rpg_engine.core.content.schema.grammar import JOINERS, Condition
from ai_rpg_engine.core.content.ways import locks
from ai_rpg_engine.core.rules.people import is_boss

from .map_layout import RANK_GAP, Box, Layout, lay_out

SIGNATURE = '<svg xmlns="http://www.w3.org/2000/svg" class="ai-rpg-engine-map"'
_WIDTH, _LINE, _MARGIN, _MOST_ROWS = 224, 18, 32, 9
_PLAIN, _GATE, _ALARM, _INK = "#e4e0d6", "#b26a00", "#c0262d", "#26231e"
_TINTS = ("#cfe3f4", "#d6ebcd", "#f6dfc0", "#e4d6f1", "#f5d3d8", "#cbebe6", "#f1edbb", "#d9dcf7")
# Each kind has a shape of its own as well as a colour. They are drawn, since no font is sure to have them.
_MARKS = {
    "start": '<path d="M-4-5 6 0-4 5z" fill="#1d7a3c"/>',
    "gate": f'<path d="M-5-1h10v7h-10z" fill="{_GATE}"/><path d="M-3-1v-2a3 3 0 0 1 6 0v2" fill="none" '
    f'stroke="{_GATE}" stroke-width="1.6"/>',
    "person": '<circle r="4.5" fill="#2563a8"/>',
    "enemy": f'<path d="M0-5 5.5 5h-11z" fill="{_ALARM}"/>',
    "boss": f'<path d="M-6 5v-9l3 4 3-6 3 6 3-4v9z" fill="{_ALARM}"/>',
    "item": '<path d="M0-5 4 0 0 5-4 0z" fill="#6b6455"/>',
    "hazard": '<path d="M2-6-4 1h3l-1 5 6-7h-3z" fill="#7b3fb0"/>',
    "unreachable": f'<path d="M-4-4 4 4M4-4-4 4" stroke="{_ALARM}" stroke-width="2"/>',
}


class _Card(NamedTuple):
    heading: list[str]
    rows: list[tuple[str, str]]
    """A mark and a line of text. A line that carries on has no mark."""

    @property
    def heading_height(self) -> int:
        return len(self.heading) * _LINE + 12

    @property
    def height(self) -> int:
        return self.heading_height + (len(self.rows) * _LINE + 10 if self.rows else 0)


def draw_map(world: World, modules: Sequence[Module] = ()) -> str:
    contents = _contents(world, modules)
    cards = {key: _card(zone.name, contents[key]) for key, zone in world.zones.items()}
    layout = lay_out(world, {key: (_WIDTH, card.height) for key, card in cards.items()})
    tints = dict(zip(world.districts, cycle(_TINTS), strict=False))
    tint_of = {key: tints[district.id] for district in world.districts.values() for key in district.zone_ids}
    width = max(layout.width + RANK_GAP / 2, 480) + 2 * _MARGIN
    used = {mark for card in cards.values() for mark, _ in card.rows}
    keys = [(_MARKS[mark], mark) for mark in _MARKS if mark in used]
    keys += [(f'<path d="M-7-6h14v12h-14z" fill="{t}"/>', world.districts[key].name) for key, t in tints.items()]
    legend, top = _legend(keys, width)
    height = top + layout.height + RANK_GAP
    parts = [
        f'{SIGNATURE} viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" height="{height:.0f}" '
        f'font-family="Helvetica, Arial, DejaVu Sans, sans-serif" font-size="12" fill="{_INK}">',
        f"<title>{_safe(world.title)}</title>",
        '<defs><marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">'
        '<path d="M0 0 10 5 0 10z" fill="#6b6455"/></marker></defs>',
        '<rect width="100%" height="100%" fill="#faf8f3"/>',
        f'<text x="{_MARGIN}" y="44" font-size="22" font-weight="bold">{_safe(world.title)}</text>',
        *legend,
        f'<g transform="translate({_MARGIN} {top})">',
        *_ways(world, layout),
        *(_zone(key, cards[key], box, tint_of.get(key, _PLAIN)) for key, box in layout.boxes.items()),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def _contents(world: World, modules: Sequence[Module]) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = defaultdict(list, {world.start: [("start", "Start")]})
    prospects = None if modules else Prospects(world, vocabulary().grammar)
    for key, zone in world.zones.items():
        if prospects and ("zone", key) not in prospects:
            found[key].append(("unreachable", "No hero can get here"))
        if gate := zone.entry_gate:
            needs = " and ".join(_asked(world, condition) for condition in gate.conditions)
            found[key].append(("gate", f"{'Needs' if gate.mode == 'hard' else 'Warns without'} {needs}"))
        for way in zone.exits:
            if way.condition:
                found[key].append(
                    ("gate", f"To {world.zones[way.target_zone_id].name}: {_asked(world, way.condition)}")
                )
    for person in sorted(world.blueprints.values(), key=lambda person: not is_boss(person)):
        hostile = person.type == "enemy" or not {"enemy", "hostile"}.isdisjoint(person.tags)
        found[person.zone_id or ""].append(
            ("boss" if is_boss(person) else "enemy" if hostile else "person", person.name)
        )
    for placement in world.item_placements:
        remark = " (guessed)" if placement.item_id in world.guessed_items else " (hidden)" if placement.hidden else ""
        found[placement.zone_id or ""].append(("item", _item_name(world, placement.item_id) + remark))
    for key, zone in world.zones.items():
        found[key] += [("hazard", world.hazards[hazard_id].name) for hazard_id in zone.hazard_refs]
    return found


def _item_name(world: World, item_id: str) -> str:
    return world.items[item_id].name if item_id in world.items else item_id


def _asked(world: World, condition: Condition) -> str:
    if condition.type in JOINERS:
        parts = [f"({_asked(world, part)})" if part.of[1:] else _asked(world, part) for part in condition.of]
        return ("not " if condition.type == "not" else "") + (" or " if condition.type == "any" else " and ").join(
            parts
        )
    given = " ".join(str(value) for value in (condition.value, *condition.params.values()) if value is not None)
    if condition.type == "has-item":
        return _item_name(world, given)
    return f"{condition.type.removeprefix('has-')} {given}".strip()


def _card(name: str, contents: list[tuple[str, str]]) -> _Card:
    if len(contents) > _MOST_ROWS:
        contents = [*contents[: _MOST_ROWS - 1], ("", f"and {len(contents) - _MOST_ROWS + 1:,} more")]
    rows = [("" if n else mark, line) for mark, text in contents for n, line in enumerate(_lines(text, 29))]
    return _Card(_lines(name, 24), rows)


def _lines(text: str, letters: int) -> list[str]:
    # Chinese, Japanese and Korean letters are twice as wide.
    return wrap(text, letters // 2 if max(text, default="") >= "\u2e80" else letters, max_lines=3, placeholder="…")


def _zone(zone_id: str, card: _Card, box: Box, tint: str) -> str:
    lost = any(mark == "unreachable" for mark, _ in card.rows)
    edge = f'stroke="{_ALARM}" stroke-dasharray="5 3"' if lost else 'stroke="#8c8574"'
    parts = [
        f'<g transform="translate({box.x:.0f} {box.y:.0f})"><title>{_safe(zone_id)}</title>',
        f'<rect width="{_WIDTH}" height="{card.height}" rx="5" fill="#fff"/>',
        f'<rect width="{_WIDTH}" height="{card.heading_height}" rx="5" fill="{tint}"/>',
        f'<rect width="{_WIDTH}" height="{card.height}" rx="5" fill="none" {edge}/>',
    ]
    for number, line in enumerate(card.heading):
        parts.append(f'<text x="10" y="{20 + number * _LINE}" font-size="13" font-weight="bold">{_safe(line)}</text>')
    for number, (mark, line) in enumerate(card.rows):
        parts.append(_marked(_MARKS.get(mark, ""), line, 16, card.heading_height + 14 + number * _LINE))
    return "".join([*parts, "</g>"])


def _marked(mark: str, text: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f})">{mark}<text x="13" y="4">{_safe(text)}</text></g>'


def _legend(keys: list[tuple[str, str]], width: float) -> tuple[list[str], int]:
    """Its parts, and where the map can begin below it."""
    parts, x, y = [], _MARGIN, 68
    for mark, name in keys:
        room = 40 + 7 * len(name := name[:40])
        if x + room > width - _MARGIN:
            x, y = _MARGIN, y + _LINE
        parts.append(_marked(mark, name, x + 7, y))
        x += room
    return parts, y + 28


def _ways(world: World, layout: Layout) -> Iterator[str]:
    ways = {origin: locks(world.zones, origin) for origin in world.zones}
    for origin in ways:
        for target in ways[origin]:
            both_ways = origin in ways[target]
            if both_ways and origin >= target:
                continue
            gated = ways[origin][target] or ways[target].get(origin)
            points = _curve(layout, origin, target)
            path = "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*(n for p in points for n in p))
            style = f'stroke="{_GATE}" stroke-dasharray="6 3"' if gated else 'stroke="#8c8574"'
            arrow = "" if both_ways else ' marker-end="url(#arrow)"'
            yield f'<path d="{path}" fill="none" stroke-width="1.8" {style}{arrow}/>'


def _curve(layout: Layout, origin: str, target: str) -> list[tuple[float, float]]:
    """A Bézier curve's four points. Ways join boxes of one rank or of two next to each other, and run between them."""
    ends = [layout.boxes[key].turned() if layout.sideways else layout.boxes[key] for key in (origin, target)]
    one, other = sorted(ends, key=lambda box: (box.rank, box.place))
    (x1, y1), x2 = (one.x + one.width / 2, one.y + one.height), other.x + other.width / 2
    if one.rank != other.rank:
        bend = other.y - RANK_GAP / 2
        points = [(x1, y1), (x1, bend + 8), (x2, bend - 8), (x2, other.y)]
    elif other.place == one.place + 1:
        y = one.y + min(one.height, other.height) / 2
        points = [(one.x + one.width, y), (one.x + one.width + 1, y), (other.x - 1, y), (other.x, y)]
    else:
        x1, x2, bend = x1 + one.width / 4, x2 - other.width / 4, one.y - RANK_GAP * 0.6
        points = [(x1, one.y), (x1, bend), (x2, bend), (x2, one.y)]
    points = points if one == ends[0] else points[::-1]
    return [(y, x) for x, y in points] if layout.sideways else points


def _safe(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))
