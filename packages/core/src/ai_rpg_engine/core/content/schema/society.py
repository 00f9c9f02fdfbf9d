"""Districts and factions."""

from __future__ import annotations

from ...values.frozen import EMPTY
from .base import Amount, Chance, Definition, Id, Map, Text


class District(Definition):
    id: Id
    name: Text
    zone_ids: tuple[Id, ...]
    tags: tuple[str, ...] = ()
    controlling_faction: Id | None = None
    base_metrics: Map[Amount] = EMPTY


class FactionDefinition(Definition):
    """Once it is loaded, a world has one of these for every faction that it mentions anywhere."""

    id: str = ""
    """The faction's key, which need not be repeated."""
    name: Text
    reputation: Amount = 0
    disposition: str = "neutral"
    cohesion: Chance = 0.8


class PatrolRoute(Definition):
    zone_ids: tuple[Id, ...]


class FactionPresence(Definition):
    faction_id: Id
    district_ids: tuple[Id, ...] = ()
    influence: Amount = 0
    alert_level: Amount = 0
    patrol_routes: tuple[PatrolRoute, ...] = ()
