"""Zones, and what is fixed to them."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from ...values.frozen import EMPTY
from .base import Amount, Definition, Id, Map, Several, Text
from .grammar import Condition, Effect, Passage


class Exit(Definition):
    """A way out of a zone. A zone's id will do in its place."""

    target_zone_id: Id
    label: str | None = None
    """What the way is called."""
    condition: Condition | None = None
    """It must hold to go this way. It does not guard the way back."""
    reason: str | None = None
    """What whoever is turned back is told."""
    one_way: bool = False


def _as_exit(written: Any) -> Any:
    return written if isinstance(written, dict) else {"targetZoneId": written}


class GateDefinition(Definition):
    """What it takes to enter a zone, from any side."""

    conditions: Several[Condition]
    """All of these must hold."""
    mode: Literal["hard", "soft"] = "hard"
    """A `soft` gate only warns."""
    reason: str | None = None
    """What whoever is turned back is told."""


class SceneDefinition(Definition):
    """How a host might dress a zone."""

    biome: str | None = None
    time_of_day: str | None = None
    dressing_density: str | None = None
    variant_tags: tuple[str, ...] = ()


class ZoneDefinition(Definition):
    """A place. Once it is loaded, `neighbors` lists every zone that can be walked to from here."""

    id: Id
    name: Text
    tags: tuple[str, ...] = ()
    """Any words. The rules know `safe`, `chokepoint` and `ambush_entry`."""
    description: Passage = ()
    neighbors: tuple[Id, ...] = ()
    """One-way links, as World Forge writes them. With this key, the zone's `exits` are one-way too."""
    exits: tuple[Annotated[Exit, BeforeValidator(_as_exit, json_schema_input_type=Id | Exit)], ...] = ()
    """Each leads both ways, unless it is `oneWay`."""
    entry_gate: GateDefinition | None = None
    light: Amount | None = None
    """Below 5 it is easier to hide, and above 5 harder."""
    noise: Amount | None = None
    """It makes someone who hides harder to notice."""
    stability: Amount | None = None
    """For hosts and rule modules, as is `authority`."""
    authority: Map[Amount] = EMPTY
    interactables: tuple[str, ...] = ()
    """Things to look at. A landmark of the same name describes one."""
    hazards: tuple[str, ...] = ()
    """Labels with no effect. See `hazardRefs`."""
    hazard_refs: tuple[Id, ...] = ()
    """The ids of the zone's hazards, from `hazardDefinitions`."""
    scene: SceneDefinition | None = None
    entities: tuple[Id, ...] = ()
    """Who stands here, as an alternative to their `zoneId`."""
    items: tuple[Id, ...] = ()
    """What lies here, as an alternative to its `zoneId`."""


class Connection(Definition):
    """A way between two zones, written apart from both."""

    id: str | None = None
    from_zone_id: Id | None = None
    to_zone_id: Id | None = None
    bidirectional: bool = True
    label: str | None = None
    condition: Condition | None = None


class Transition(Definition):
    """A one-way exit, as World Forge writes it."""

    id: str | None = None
    zone_id: Id
    target_zone_id: Id | None = None
    label: str | None = None


class Building(Definition):
    """A way between a zone and an interior, as World Forge writes it."""

    id: str | None = None
    name: str | None = None
    zone_id: Id | None = None
    interior_zone_id: Id | None = None


class SpawnPoint(Definition):
    """Where a hero may begin, if the world has no `start`."""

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
    """It cannot be seen unless this holds."""
    effects: Several[Effect] = ()
