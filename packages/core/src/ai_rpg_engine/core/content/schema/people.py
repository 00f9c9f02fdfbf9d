"""People, and the numbers that describe them."""

from __future__ import annotations

from ...values.frozen import EMPTY
from .base import Amount, Chance, Definition, Id, Map, Several, Text, Value
from .grammar import Condition, Effect, Passage


class Mind(Definition):
    profile_id: Id
    goals: tuple[str, ...] = ()
    fears: tuple[str, ...] = ()
    alert_level: Amount = 0
    knowledge: Map[Value] = EMPTY


class Phase(Definition):
    """What changes when a boss falls to this share of its hit points."""

    hp_threshold: Chance
    narrative_key: Id
    text: str | None = None
    add_tags: tuple[str, ...] = ()
    remove_tags: tuple[str, ...] = ()
    spawn_entity_ids: tuple[Id, ...] = ()
    effects: Several[Effect] = ()


class Blueprint(Definition):
    """Someone as written. Once it is loaded, `zone_id`, `ai` and `faction` hold all that the pack says of them."""

    id: Id
    name: Text
    type: Text = "npc"
    description: Passage = ()
    tags: tuple[str, ...] = ()
    base_stats: Map[Amount] = EMPTY
    base_resources: Map[Amount] = EMPTY
    inventory: tuple[Id, ...] = ()
    equipment: Map[Id | None] = EMPTY
    abilities: tuple[Id, ...] = ()
    relations: Map[Value] = EMPTY
    custom: Map[Value] = EMPTY
    faction: Id | None = None
    rule_profile_id: Id | None = None
    resistances: Map[str] = EMPTY
    ai_profile: Id | None = None
    ai: Mind | None = None
    starting_statuses: tuple[Id, ...] = ()
    hidden: bool = False
    zone_id: Id | None = None
    spawn_condition: Condition | None = None
    loot_table_id: Id | None = None
    phases: tuple[Phase, ...] = ()


class Placement(Definition):
    entity_id: Id
    zone_id: Id
    spawn_condition: Condition | None = None
    dialogue_id: Id | None = None


class PlayerTemplate(Definition):
    """The hero that a game starts with, before any build is applied."""

    name: Text = "Wanderer"
    description: Passage = ()
    default_archetype_id: Id | None = None
    default_background_id: Id | None = None
    base_stats: Map[Amount] = EMPTY
    base_resources: Map[Amount] = EMPTY
    starting_inventory: tuple[Id, ...] = ()
    starting_equipment: Map[Id] = EMPTY
    abilities: tuple[Id, ...] = ()
    spawn_point_id: str | None = None
    tags: tuple[str, ...] = ()
    custom: Map[Value] = EMPTY


class StatMapping(Definition):
    """Which stats play the three parts that the formulas know."""

    attack: Id = "vigor"
    precision: Id = "instinct"
    resolve: Id = "will"


class RuleProfile(Definition):
    stat_mapping: StatMapping


class Measure(Definition):
    id: Id
    name: str | None = None
    min: Amount | None = None
    max: Amount | None = None
    default: Amount | None = None
    regen_rate: Amount | None = None


class Ruleset(Definition):
    id: Id = "standard-v1"
    name: str | None = None
    stats: tuple[Measure, ...] = ()
    resources: tuple[Measure, ...] = ()
    stat_mapping: StatMapping | None = None
    safe_tags: tuple[str, ...] = ("safe",)
