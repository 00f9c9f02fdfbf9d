"""A content pack: one file's worth of definitions."""

from __future__ import annotations

from ...values.frozen import EMPTY
from .base import Definition, Id, Map, Value
from .dangers import Anchor, Hazard
from .grammar import Trigger
from .growth import Archetype, Background, BuildCatalog, ProgressionTree
from .people import Blueprint, Mind, Placement, PlayerTemplate, RuleProfile, Ruleset
from .places import Building, Connection, Landmark, SpawnPoint, Transition, ZoneDefinition
from .powers import Ability, StatusDefinition
from .society import District, FactionDefinition, FactionPresence
from .story import Beat, Dialogue, Ending, Quest
from .things import Item, ItemPlacement, LootTable, Market


class About(Definition):
    id: Id | None = None
    name: str | None = None
    tagline: str | None = None
    description: str | None = None


class Sounds(Definition):
    pack: str | None = None
    """A sound pack's folder or manifest, relative to the world's own folder."""
    cues: Map[str] = EMPTY


class ContentPack(Definition):
    meta: About | None = None
    start: Id | None = None
    ruleset: Ruleset | None = None
    player_template: PlayerTemplate | None = None
    globals: Map[Value] = EMPTY
    zones: tuple[ZoneDefinition, ...] = ()
    connections: tuple[Connection, ...] = ()
    stratum_links: tuple[Connection, ...] = ()
    transitions: tuple[Transition, ...] = ()
    buildings: tuple[Building, ...] = ()
    spawn_points: tuple[SpawnPoint, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    entities: tuple[Blueprint, ...] = ()
    placements: tuple[Placement, ...] = ()
    entity_ai: Map[Mind] = EMPTY
    rule_profiles: Map[RuleProfile] = EMPTY
    items: tuple[Item, ...] = ()
    item_placements: tuple[ItemPlacement, ...] = ()
    loot_tables: tuple[LootTable, ...] = ()
    market_nodes: tuple[Market, ...] = ()
    dialogues: tuple[Dialogue, ...] = ()
    quests: tuple[Quest, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    beats: tuple[Beat, ...] = ()
    endings: tuple[Ending, ...] = ()
    statuses: tuple[StatusDefinition, ...] = ()
    abilities: tuple[Ability, ...] = ()
    progression_trees: tuple[ProgressionTree, ...] = ()
    build_catalog: BuildCatalog | None = None
    archetypes: tuple[Archetype, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    districts: tuple[District, ...] = ()
    factions: Map[FactionDefinition] = EMPTY
    faction_presences: tuple[FactionPresence, ...] = ()
    hazard_definitions: tuple[Hazard, ...] = ()
    encounter_anchors: tuple[Anchor, ...] = ()
    sounds: Sounds | None = None
