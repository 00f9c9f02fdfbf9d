"""The tables that every game has, in the shapes that hosts know."""

from collections.abc import Container, Mapping
from operator import attrgetter
from typing import Any

from ..values.frozen import EMPTY, Number, Record, Scalar
from .events import Event
from .tables import Index, Table

HERO = "player"
"""The entity type of heroes."""


class Status(Record):
    id: str
    status_id: str
    applied_at_tick: int
    stacks: int = 1
    source_id: str | None = None
    expires_at_round: int | None = None
    data: Mapping[str, Scalar] = EMPTY


class Ai(Record):
    profile_id: str
    goals: tuple[str, ...]
    fears: tuple[str, ...]
    alert_level: Number
    knowledge: Mapping[str, Scalar]


class Visibility(Record):
    hidden: bool
    detectable_by: tuple[str, ...] = ()
    """Who has spotted this hidden entity."""


class Entity(Record):
    id: str
    blueprint_id: str
    type: str
    name: str
    tags: tuple[str, ...]
    stats: Mapping[str, Number]
    resources: Mapping[str, Number]
    statuses: tuple[Status, ...]
    zone_id: str | None = None
    inventory: tuple[str, ...] = ()
    equipment: Mapping[str, str] = EMPTY
    abilities: tuple[str, ...] = ()
    relations: Mapping[str, Scalar] = EMPTY
    visibility: Visibility | None = None
    ai: Ai | None = None
    resistances: Mapping[str, str] = EMPTY
    faction: str | None = None
    leader_id: str | None = None
    """The hero whose party this entity has joined."""
    rule_profile_id: str | None = None
    custom: Mapping[str, Scalar] = EMPTY


class Scenery(Record):
    biome: str | None = None
    time_of_day: str | None = None
    dressing_density: str | None = None
    variant_tags: tuple[str, ...] = ()


class Zone(Record):
    id: str
    room_id: str
    name: str
    tags: tuple[str, ...]
    neighbors: tuple[str, ...]
    light: Number | None = None
    noise: Number | None = None
    stability: Number | None = None
    authority: Mapping[str, Number] = EMPTY
    hazards: tuple[str, ...] = ()
    interactables: tuple[str, ...] = ()
    hazard_refs: tuple[str, ...] = ()
    scene: Scenery | None = None
    entry_gate: Mapping[str, Any] | None = None
    """For hosts to read. The rules ask the world's definition."""


def check_place(key: str, entity: Any, zone_ids: Container[str]) -> None:
    if entity.id != key:
        raise ValueError(f"entities.{key} has the id {entity.id!r}")
    if entity.zone_id is not None and entity.zone_id not in zone_ids:
        raise ValueError(f"entities.{key} is in {entity.zone_id!r}, which is not a zone")


META: Table[Any] = Table(("meta",), Any)
ENTITIES: Table[Entity] = Table(("entities",), Entity)
ZONES: Table[Zone] = Table(("zones",), Zone)
GLOBALS: Table[Scalar] = Table(("globals",), Scalar)
PLAYER_ID: Table[str] = Table(("playerId",), str, single=True)
LOCATION_ID: Table[str] = Table(("locationId",), str, single=True)
EVENT_LOG: Table[tuple[Any, ...]] = Table(("eventLog",), tuple[Event[Any], ...], single=True)
# Hosts expect the key. It stays empty, because a module keeps what it has delayed in a table of its own.
PENDING: Table[tuple[()]] = Table(("pending",), tuple[()], single=True)
DRAWS: Table[int] = Table(("modules", "dice", "draws"), int)
TABLES: tuple[Table[Any], ...] = (META, ENTITIES, ZONES, GLOBALS, PLAYER_ID, LOCATION_ID, EVENT_LOG, PENDING, DRAWS)

BY_ZONE = Index(ENTITIES, attrgetter("zone_id"))
HEROES_BY_ZONE = Index(ENTITIES, lambda entity: entity.zone_id if entity.type == HERO else None)
HEROES = Index(ENTITIES, lambda entity: "" if entity.type == HERO else None)
INDEXES = (BY_ZONE, HEROES_BY_ZONE, HEROES)

LOG_WINDOW = 32
"""How many recent events `eventLog` holds. The rest are in the history."""
