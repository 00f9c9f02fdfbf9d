"""The ways between zones: however they were written, they end as `neighbors` and `exits`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from .documents import At
from .draft import Draft
from .schema.grammar import Condition
from .schema.pack import ContentPack
from .schema.places import Exit, ZoneDefinition


def link_zones(draft: Draft) -> None:
    ways = _Ways(draft.zones)
    for number, zone in enumerate(draft.content.zones):
        listed = "neighbors" in zone.model_fields_set
        for position, way in enumerate(zone.exits):
            if ways.open(zone.id, way.target_zone_id) and listed:
                message = f"{way.target_zone_id!r} is not among the neighbors, so it is added to them."
                draft.findings.advise(("zones", number, "exits", position), message)
    for zone in draft.content.zones:
        for way in () if "neighbors" in zone.model_fields_set else zone.exits:
            if not way.one_way:
                ways.open(way.target_zone_id, zone.id)
    for at, origin, target, label, condition in _written_apart(draft.content):
        if origin and target and origin != target:
            if ways.open(origin, target) and draft.pack.exported:
                draft.findings.advise(at, f"This opens a way from {origin!r} to {target!r}, which the zone omits.")
            ways.describe(origin, target, label, condition)
    if draft.pack.exported:
        _join_strays(draft, ways)
    ways.write()


class _Ways:
    def __init__(self, zones: dict[str, ZoneDefinition]) -> None:
        self._zones = zones
        self.out = {zone.id: dict.fromkeys(zone.neighbors) for zone in zones.values()}

    def open(self, origin: str, target: str) -> bool:
        """Returns whether the way is new."""
        is_new = target not in self.out[origin]
        self.out[origin][target] = None
        return is_new

    def describe(self, origin: str, target: str, label: str | None, condition: Condition | None) -> None:
        """What an exit already says of itself stands."""
        if label or condition:
            zone = self._zones[origin]
            exits = {way.target_zone_id: way for way in zone.exits}
            way = exits.get(target) or Exit.model_construct(target_zone_id=target)
            exits[target] = way.model_copy(
                update={"label": way.label or label, "condition": way.condition or condition}
            )
            self._zones[origin] = zone.model_copy(update={"exits": tuple(exits.values())})

    def write(self) -> None:
        for zone_id, zone in self._zones.items():
            if (neighbors := tuple(self.out[zone_id])) != zone.neighbors:
                self._zones[zone_id] = zone.model_copy(update={"neighbors": neighbors})


def _written_apart(content: ContentPack) -> Iterator[tuple[At, str | None, str | None, str | None, Condition | None]]:
    for key, links in (("connections", content.connections), ("stratumLinks", content.stratum_links)):
        for number, link in enumerate(links):
            yield (key, number), link.from_zone_id, link.to_zone_id, link.label, link.condition
            if link.bidirectional:
                yield (key, number), link.to_zone_id, link.from_zone_id, link.label, link.condition
    for number, transition in enumerate(content.transitions):
        yield ("transitions", number), transition.zone_id, transition.target_zone_id, transition.label, None
    for number, building in enumerate(content.buildings):
        yield ("buildings", number), building.zone_id, building.interior_zone_id, building.name, None
        yield ("buildings", number), building.interior_zone_id, building.zone_id, None, None


def _join_strays(draft: Draft, ways: _Ways) -> None:
    """Give a way in to each of an export's zones that has none, and a way out likewise."""
    zones = draft.content.zones
    into = defaultdict(list)
    for zone in zones:
        for target in ways.out[zone.id]:
            into[target].append(zone.id)
    meant = {link.to_zone_id for link in draft.content.connections if not link.bidirectional}
    for number, zone in enumerate(zones):
        leads_out = ways.out[zone.id] or zone.id in meant
        if len(zones) > 1 and not (leads_out and (into[zone.id] or zone.id == draft.entrance)):
            other = next(iter(into[zone.id] or ways.out[zone.id]), zones[number - 1 if number else 1].id)
            ways.open(zone.id, other)
            ways.open(other, zone.id)
            into[other].append(zone.id)
            message = f"This zone could not be both entered and left, so it is joined to {other!r}."
            draft.findings.advise(("zones", number, "neighbors"), message)


def locks(zones: Mapping[str, ZoneDefinition], origin: str) -> dict[str, list[Condition]]:
    """What must hold to step to each of a zone's neighbors."""
    on_exit = {way.target_zone_id: [way.condition] for way in zones[origin].exits if way.condition}
    gates = {target: zones[target].entry_gate for target in zones[origin].neighbors}
    return {
        target: [*on_exit.get(target, ()), *(gate.conditions if gate and gate.mode == "hard" else ())]
        for target, gate in gates.items()
    }


def keys_to(condition: Condition) -> list[str]:
    """The items that a condition asks for."""
    if condition.type == "has-item":
        return [str(condition.params.get("id", condition.value))]
    return [] if condition.type == "not" else [key for part in condition.of for key in keys_to(part)]


def reachable(zones: Mapping[str, ZoneDefinition], start: str, carrying: Collection[str] | None = None) -> list[str]:
    """Zones, nearest first. Given what is carried, only those to which nothing else bars the way."""

    def opens(lock: Condition) -> bool:
        return lock.type == "always" or (lock.type == "has-item" and keys_to(lock)[0] in (carrying or ()))

    found, seen = [start], {start}
    for origin in found:
        for target, needs in locks(zones, origin).items():
            if target not in seen and (carrying is None or all(map(opens, needs))):
                seen.add(target)
                found.append(target)
    return found
