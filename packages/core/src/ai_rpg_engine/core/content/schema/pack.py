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
    """What a world is called."""

    id: Id | None = None
    """Saved games are kept under this. By default it comes from the name of the file or folder."""
    name: str | None = None
    tagline: str | None = None
    """One line, for a list of worlds."""
    description: str | None = None
    """What a player reads as the game begins."""


class Sounds(Definition):
    """A world's own sounds."""

    pack: str | None = None
    """A sound pack's folder or manifest, relative to the world's own folder."""
    cues: Map[str] = EMPTY
    """The sound to play for each cue."""


class ContentPack(Definition):
    """A world, or one file of it. A world needs only a zone."""

    meta: About | None = None
    start: Id | None = None
    """The zone where the hero begins. By default, the first."""
    ruleset: Ruleset | None = None
    player_template: PlayerTemplate | None = None
    globals: Map[Value] = EMPTY
    """The flags that a game begins with."""
    zones: tuple[ZoneDefinition, ...] = ()
    connections: tuple[Connection, ...] = ()
    stratum_links: tuple[Connection, ...] = ()
    """The same as `connections`."""
    transitions: tuple[Transition, ...] = ()
    buildings: tuple[Building, ...] = ()
    spawn_points: tuple[SpawnPoint, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    entities: tuple[Blueprint, ...] = ()
    """Every person and creature."""
    placements: tuple[Placement, ...] = ()
    entity_ai: Map[Mind] = EMPTY
    """Minds, by the id of their entity."""
    rule_profiles: Map[RuleProfile] = EMPTY
    items: tuple[Item, ...] = ()
    item_placements: tuple[ItemPlacement, ...] = ()
    loot_tables: tuple[LootTable, ...] = ()
    market_nodes: tuple[Market, ...] = ()
    dialogues: tuple[Dialogue, ...] = ()
    quests: tuple[Quest, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    """Effects that follow events, anywhere in the world."""
    beats: tuple[Beat, ...] = ()
    endings: tuple[Ending, ...] = ()
    """Defeats are tried first, and the rest in order."""
    statuses: tuple[StatusDefinition, ...] = ()
    abilities: tuple[Ability, ...] = ()
    progression_trees: tuple[ProgressionTree, ...] = ()
    build_catalog: BuildCatalog | None = None
    archetypes: tuple[Archetype, ...] = ()
    """These and `backgrounds` join those of `buildCatalog`."""
    backgrounds: tuple[Background, ...] = ()
    districts: tuple[District, ...] = ()
    factions: Map[FactionDefinition] = EMPTY
    """By id. A faction can be named without being defined."""
    faction_presences: tuple[FactionPresence, ...] = ()
    hazard_definitions: tuple[Hazard, ...] = ()
    encounter_anchors: tuple[Anchor, ...] = ()
    sounds: Sounds | None = None
