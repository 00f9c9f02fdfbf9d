"""Items, where they lie, and who trades in them."""

from __future__ import annotations

from typing import Literal

from ...values.frozen import EMPTY
from .base import Amount, Count, Definition, Id, Map, Several
from .grammar import Condition, Effect


class Provenance(Definition):
    origin: str | None = None
    faction_id: str | None = None
    flags: tuple[str, ...] = ()
    lore: str | None = None


class Item(Definition):
    """Once it is loaded, `name` is never empty."""

    id: Id
    name: str = ""
    description: str | None = None
    slot: Id | None = None
    rarity: str | None = None
    value: Count | None = None
    stat_modifiers: Map[Amount] = EMPTY
    resource_modifiers: Map[Amount] = EMPTY
    granted_tags: tuple[str, ...] = ()
    granted_verbs: tuple[str, ...] = ()
    required_tags: tuple[str, ...] = ()
    provenance: Provenance | None = None
    use_condition: Condition | None = None
    use_effects: Several[Effect] = ()
    use_target: Literal["self", "friend", "foe"] | None = None
    consumed: bool = True
    zone_id: Id | None = None


class ItemPlacement(Definition):
    """Once it is loaded, this is always an item on the floor of `zone_id`; carried ones are in their blueprints."""

    item_id: Id
    entity_id: Id | None = None
    zone_id: Id | None = None
    hidden: bool = False
    container: str | None = None
    loot_table_id: Id | None = None
    spawn_condition: Condition | None = None


class Quantity(Definition):
    min: Count = 1
    max: Count = 1


class LootEntry(Definition):
    item_id: Id
    weight: Amount = 1
    quantity: Quantity | None = None
    condition: Condition | None = None


class LootTable(Definition):
    id: Id
    rolls: Count = 1
    entries: tuple[LootEntry, ...]
    tags: tuple[str, ...] = ()


class Market(Definition):
    id: Id
    zone_id: Id
    merchant_entity_id: Id | None = None
    supply_categories: tuple[str, ...] = ()
    price_modifier: Amount = 1
    contraband_available: bool = False
    stock: tuple[Id, ...] = ()
