"""Zones, and what is fixed to them."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from ...values.frozen import EMPTY
from .base import Amount, Definition, Id, Map, Several, Text
from .grammar import Condition, Effect, Passage


class Exit(Definition):
    target_zone_id: Id
    label: str | None = None
    condition: Condition | None = None
    reason: str | None = None
    """What whoever is turned back is told."""
    one_way: bool = False


def _as_exit(written: Any) -> Any:
    return written if isinstance(written, dict) else {"targetZoneId": written}


class GateDefinition(Definition):
    conditions: Several[Condition]
    mode: Literal["hard", "soft"] = "hard"
    reason: str | None = None


class SceneDefinition(Definition):
    biome: str | None = None
    time_of_day: str | None = None
    dressing_density: str | None = None
    variant_tags: tuple[str, ...] = ()


class ZoneDefinition(Definition):
    """A place. Once it is loaded, `neighbors` lists every zone that can be walked to from here."""

    id: Id
    name: Text
    tags: tuple[str, ...] = ()
    description: Passage = ()
    neighbors: tuple[Id, ...] = ()
    exits: tuple[Annotated[Exit, BeforeValidator(_as_exit, json_schema_input_type=Id | Exit)], ...] = ()
    entry_gate: GateDefinition | None = None
    light: Amount | None = None
    noise: Amount | None = None
    stability: Amount | None = None
    authority: Map[Amount] = EMPTY
    interactables: tuple[str, ...] = ()
    hazards: tuple[str, ...] = ()
    hazard_refs: tuple[Id, ...] = ()
    scene: SceneDefinition | None = None
    entities: tuple[Id, ...] = ()
    items: tuple[Id, ...] = ()


class Connection(Definition):
    """A way between two zones, written apart from both. Loading turns this and the next two into exits."""

    id: str | None = None
    from_zone_id: Id | None = None
    to_zone_id: Id | None = None
    bidirectional: bool = True
    label: str | None = None
    condition: Condition | None = None


class Transition(Definition):
    id: str | None = None
    zone_id: Id
    target_zone_id: Id | None = None
    label: str | None = None


class Building(Definition):
    id: str | None = None
    name: str | None = None
    zone_id: Id | None = None
    interior_zone_id: Id | None = None


class SpawnPoint(Definition):
    id: str
    zone_id: Id
    is_default: bool = False


class Landmark(Definition):
    """Something in a zone that rewards a closer look. Its effects run the first time a hero inspects it."""

    id: Id
    name: Text
    zone_id: Id
    description: Passage = ()
    tags: tuple[str, ...] = ()
    condition: Condition | None = None
    effects: Several[Effect] = ()
