"""What a viewer learns of a person or a zone. Each is built from named fields, so a new field stays secret."""

from __future__ import annotations

from collections.abc import Mapping

from ai_rpg_engine.core import Entity, Record, World, Zone
from ai_rpg_engine.core.kernel import Scenery
from ai_rpg_engine.core.values.frozen import EMPTY, FrozenMap, Number, Scalar


class SeenStatus(Record):
    id: str
    status_id: str
    stacks: int = 1
    expires_at_round: int | None = None


class Cover(Record):
    hidden: bool


class SeenPerson(Record):
    """In the shape of an entity. For anyone outside the viewer's party, `tags` and `stats` are empty."""

    id: str
    type: str
    name: str
    tags: tuple[str, ...]
    stats: Mapping[str, Number]
    resources: Mapping[str, Number]
    statuses: tuple[SeenStatus, ...]
    zone_id: str | None = None
    equipment: Mapping[str, str] = EMPTY
    inventory: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    resistances: Mapping[str, str] = EMPTY
    leader_id: str | None = None
    visibility: Cover | None = None
    custom: Mapping[str, Scalar] = EMPTY


class SeenZone(Record):
    """In the shape of a zone. One that is only the name of an exit is `unexplored`."""

    id: str
    name: str
    tags: tuple[str, ...]
    neighbors: tuple[str, ...]
    light: Number | None = None
    noise: Number | None = None
    interactables: tuple[str, ...] = ()
    scene: Scenery | None = None
    unexplored: bool = False


_HIDDEN = Cover(hidden=True)


def _statuses(world: World, person: Entity, with_expiry: bool) -> tuple[SeenStatus, ...]:
    written = world.statuses
    return tuple(
        SeenStatus(status.id, status.status_id, status.stacks, status.expires_at_round if with_expiry else None)
        for status in person.statuses
        if status.status_id not in written or "hidden" not in written[status.status_id].tags or with_expiry
    )


def stranger(world: World, person: Entity) -> SeenPerson:
    health = FrozenMap({name: person.resources[name] for name in ("hp", "maxHp") if name in person.resources})
    statuses = _statuses(world, person, with_expiry=False) if person.statuses else ()
    return SeenPerson(
        person.id, person.type, person.name, (), EMPTY, health, statuses, person.zone_id, person.equipment
    )


def sheet(world: World, person: Entity) -> SeenPerson:
    """The viewer's own, or a companion's. Who has spotted them, and who laid a status on them, stay secret."""
    return SeenPerson(
        person.id,
        person.type,
        person.name,
        person.tags,
        person.stats,
        person.resources,
        _statuses(world, person, with_expiry=True) if person.statuses else (),
        person.zone_id,
        person.equipment,
        person.inventory,
        person.abilities,
        person.resistances,
        person.leader_id,
        _HIDDEN if person.visibility and person.visibility.hidden else None,
        # An author's notes on a companion are not for the player.
        EMPTY if person.leader_id else person.custom,
    )


def explored(zone: Zone) -> SeenZone:
    return SeenZone(
        zone.id, zone.name, zone.tags, zone.neighbors, zone.light, zone.noise, zone.interactables, zone.scene
    )


def exit_to(world: World, zone_id: str) -> SeenZone:
    return SeenZone(zone_id, world.zones[zone_id].name, (), (), unexplored=True)
