"""Districts and factions."""

from __future__ import annotations

from ...values.frozen import EMPTY
from .base import Amount, Chance, Definition, Id, Map, Text


class District(Definition):
    """Zones that share a mood and a fortune."""

    id: Id
    name: Text
    zone_ids: tuple[Id, ...]
    tags: tuple[str, ...] = ()
    controlling_faction: Id | None = None
    base_metrics: Map[Amount] = EMPTY
    """Where `stability`, `commerce`, `morale` and `surveillance` start, from 0 to 100."""


class FactionDefinition(Definition):
    """A side that people belong to. Once it is loaded, a world has one for every faction that it mentions."""

    id: str = ""
    """The faction's key, which need not be repeated."""
    name: Text
    reputation: Amount = 0
    """What it thinks of the heroes at first. At -60 or below, its members are their foes."""
    disposition: str = "neutral"
    cohesion: Chance = 0.8
    """From 0.5, its members all turn on a hero who is seen to murder one of them."""


class PatrolRoute(Definition):
    """The stops of the faction's members whose `aiProfile` is `patrol`."""

    zone_ids: tuple[Id, ...]


class FactionPresence(Definition):
    """Where a faction is active."""

    faction_id: Id
    district_ids: tuple[Id, ...] = ()
    influence: Amount = 0
    alert_level: Amount = 0
    """Its usual alert, from 0 to 100."""
    patrol_routes: tuple[PatrolRoute, ...] = ()
