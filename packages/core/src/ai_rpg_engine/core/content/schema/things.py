"""Items, where they lie, and who trades in them."""

from __future__ import annotations

from typing import Literal

from ...values.frozen import EMPTY
from .base import Amount, Count, Definition, Id, Map, Several
from .grammar import Condition, Effect


class Provenance(Definition):
    """Where an item came from."""

    origin: str | None = None
    faction_id: str | None = None
    flags: tuple[str, ...] = ()
    """`contraband` or `stolen` keeps it out of honest markets."""
    lore: str | None = None


class Item(Definition):
    """Something to carry, wear or use. Once it is loaded, `name` is never empty."""

    id: Id
    name: str = ""
    """By default it comes from the id."""
    description: str | None = None
    slot: Id | None = None
    """Any name, such as `weapon`. One item is worn in each slot."""
    rarity: str | None = None
    """`common`, `uncommon`, `rare` or `legendary`. It sets the price of an item with no `value`."""
    value: Count | None = None
    """Its price, in coin."""
    stat_modifiers: Map[Amount] = EMPTY
    """Added while it is worn."""
    resource_modifiers: Map[Amount] = EMPTY
    """Added to the resource and its cap while it is worn."""
    granted_tags: tuple[str, ...] = ()
    """Held while it is worn."""
    granted_verbs: tuple[str, ...] = ()
    """Abilities that are known while it is worn."""
    required_tags: tuple[str, ...] = ()
    """Needed to equip it."""
    provenance: Provenance | None = None
    use_condition: Condition | None = None
    use_effects: Several[Effect] = ()
    """What using it does. They land on the target, or else on the user."""
    use_target: Literal["self", "friend", "foe"] | None = None
    """Whom it can be used on. By default this follows from its effects."""
    consumed: bool = True
    """Whether using it uses it up."""
    zone_id: Id | None = None
    """Where a copy lies at the start."""


class ItemPlacement(Definition):
    """Where an item lies, or who carries it. Once it is loaded, it is always on the floor of `zone_id`."""

    item_id: Id
    entity_id: Id | None = None
    zone_id: Id | None = None
    hidden: bool = False
    """Unseen until a search, or a look at its `container`."""
    container: str | None = None
    """Where in the zone it lies, such as a landmark's name."""
    loot_table_id: Id | None = None
    """Rolled when it appears. The result lies beside it."""
    spawn_condition: Condition | None = None
    """It appears once this holds for a hero in the zone."""


class Quantity(Definition):
    """How many copies."""

    min: Count = 1
    max: Count = 1


class LootEntry(Definition):
    """One thing that a roll may give."""

    item_id: Id
    weight: Amount = 1
    """Its share of the chances."""
    quantity: Quantity | None = None
    condition: Condition | None = None


class LootTable(Definition):
    """Items given by chance."""

    id: Id
    rolls: Count = 1
    entries: tuple[LootEntry, ...]
    tags: tuple[str, ...] = ()


class Market(Definition):
    """A shop."""

    id: Id
    zone_id: Id
    merchant_entity_id: Id | None = None
    """Who keeps it. By default, someone in the zone who is tagged `merchant`."""
    supply_categories: tuple[str, ...] = ()
    """What kinds of thing it sells, if it has no `stock`."""
    price_modifier: Amount = 1
    """Above 1, it sells dearer and pays less."""
    contraband_available: bool = False
    stock: tuple[Id, ...] = ()
    """Items that never run out."""
