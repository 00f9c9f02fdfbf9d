"""People, and the numbers that describe them."""

from __future__ import annotations

from ...values.frozen import EMPTY
from .base import Amount, Chance, Definition, Id, Map, Several, Text, Value
from .grammar import Condition, Effect, Passage


class Mind(Definition):
    """How someone behaves. The built-in rules read only `profileId`; the rest is for hosts and rule modules."""

    profile_id: Id
    """The same as an entity's `aiProfile`."""
    goals: tuple[str, ...] = ()
    fears: tuple[str, ...] = ()
    alert_level: Amount = 0
    knowledge: Map[Value] = EMPTY


class Phase(Definition):
    """What changes when a boss falls to this share of its hit points."""

    hp_threshold: Chance
    narrative_key: Id
    """A name for hosts and triggers."""
    text: str | None = None
    """What the player reads."""
    add_tags: tuple[str, ...] = ()
    remove_tags: tuple[str, ...] = ()
    spawn_entity_ids: tuple[Id, ...] = ()
    """Who joins the fight."""
    effects: Several[Effect] = ()
    """The boss is the actor, and whoever dealt the harm is the target."""


class Blueprint(Definition):
    """A person or a creature. Once it is loaded, `zone_id`, `ai` and `faction` hold all that the pack says of them."""

    id: Id
    name: Text
    type: Text = "npc"
    """An `enemy` fights on sight. A lone `player` is the hero, if there is no `playerTemplate`."""
    description: Passage = ()
    tags: tuple[str, ...] = ()
    """Any words. The rules know some, such as `boss`, `merchant`, `recruitable`, `ranged` and `bodyguard`."""
    base_stats: Map[Amount] = EMPTY
    """The formulas use `vigor`, `instinct` and `will`, unless the ruleset maps others."""
    base_resources: Map[Amount] = EMPTY
    """Such as `hp`, `stamina` and `coin`."""
    inventory: tuple[Id, ...] = ()
    """The items that they carry."""
    equipment: Map[Id | None] = EMPTY
    """The item worn in each slot."""
    abilities: tuple[Id, ...] = ()
    relations: Map[Value] = EMPTY
    """What they feel toward heroes, such as `trust: 15`."""
    custom: Map[Value] = EMPTY
    """Values for hosts and rule modules, and a companion's `companionAbilities`."""
    faction: Id | None = None
    rule_profile_id: Id | None = None
    resistances: Map[str] = EMPTY
    """`immune`, `resistant` or `vulnerable`, by type of damage or by the tag of a status or a hazard."""
    ai_profile: Id | None = None
    """How they fight and roam, such as `aggressive`, `cautious`, `stationary`, `passive` or `patrol`."""
    ai: Mind | None = None
    starting_statuses: tuple[Id, ...] = ()
    hidden: bool = False
    """They begin in hiding."""
    zone_id: Id | None = None
    """Where they stand. Without a place, they wait for an encounter or the effect `spawn`."""
    spawn_condition: Condition | None = None
    """They appear once this holds for a hero in their zone."""
    loot_table_id: Id | None = None
    """Rolled by whoever first loots them."""
    phases: tuple[Phase, ...] = ()


class Placement(Definition):
    """Where someone stands, written apart from them."""

    entity_id: Id
    zone_id: Id
    spawn_condition: Condition | None = None
    dialogue_id: Id | None = None
    """A dialogue that they speak."""


class PlayerTemplate(Definition):
    """The hero that a game starts with, before any build is applied."""

    name: Text = "Wanderer"
    description: Passage = ()
    default_archetype_id: Id | None = None
    default_background_id: Id | None = None
    base_stats: Map[Amount] = EMPTY
    """The formulas use `vigor`, `instinct` and `will`, unless the ruleset maps others."""
    base_resources: Map[Amount] = EMPTY
    """Such as `hp`, `stamina` and `coin`."""
    starting_inventory: tuple[Id, ...] = ()
    starting_equipment: Map[Id] = EMPTY
    """The item worn in each slot."""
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
    """Other stats for those whose `ruleProfileId` names this."""

    stat_mapping: StatMapping


class Measure(Definition):
    """A stat or a resource."""

    id: Id
    name: str | None = None
    """What players read in place of the id. `hp`, `stamina` and `coin` can be renamed too."""
    min: Amount | None = None
    max: Amount | None = None
    default: Amount | None = None
    regen_rate: Amount | None = None
    """How much of a resource comes back in a round."""


class Ruleset(Definition):
    """The stats and resources of a world."""

    id: Id = "standard-v1"
    name: str | None = None
    stats: tuple[Measure, ...] = ()
    resources: tuple[Measure, ...] = ()
    stat_mapping: StatMapping | None = None
    safe_tags: tuple[str, ...] = ("safe",)
    """Heroes can rest in a zone that has one of these tags."""
