"""What merchants deal in, and what they will not let a hero part with."""

from collections.abc import Iterable, Iterator, Mapping

from ..content.schema.grammar import JOINERS, Condition, Trigger
from ..content.schema.things import Item, Market
from ..content.world import World
from ..kernel import Entity
from .items import is_usable, is_wearable, item_of

MAX_GUESSED_STOCK = 12
_PROVISIONS = ("food", "medicine")


def is_contraband(item: Item) -> bool:
    return item.provenance is not None and not {"contraband", "stolen"}.isdisjoint(item.provenance.flags)


def supply_category(item: Item) -> str:
    if is_contraband(item):
        return "contraband"
    return "weapons" if item.slot == "weapon" else "medicine" if is_usable(item) else "components"


def _stalls(world: World) -> Mapping[tuple[str, str], Market]:
    markets = reversed(list(world.markets.values()))
    return {("of", m.merchant_entity_id) if m.merchant_entity_id else ("in", m.zone_id): m for m in markets}


def _pedlar(world: World) -> Market:
    return Market.model_construct(id="", zone_id="")


def market_of(world: World, person: Entity) -> Market | None:
    """Their own. Someone who is only tagged `merchant` keeps the zone's unmanned market, or else sells the usual."""
    stalls = world.derived(_stalls)
    if own := stalls.get(("of", person.blueprint_id)):
        return own
    if "merchant" in person.tags:
        return stalls.get(("in", person.zone_id or "")) or world.derived(_pedlar)
    return None


def deals_in(market: Market, item: Item) -> bool:
    return market.contraband_available or item.id in market.stock or not is_contraband(item)


def _stocks(world: World) -> Mapping[str, tuple[str, ...]]:
    markets = (*world.markets.values(), world.derived(_pedlar))
    return {market.id: market.stock or _guess_stock(world, market) for market in markets}


def _guess_stock(world: World, market: Market) -> tuple[str, ...]:
    needed = world.derived(needed_items)
    ordinary = [
        item
        for item in world.items.values()
        if (is_wearable(item) or is_usable(item))
        and item.rarity in (None, "common", "uncommon")
        and item.id not in needed
        and deals_in(market, item)
    ]
    fitting = [item for item in ordinary if any(_fits(item, name) for name in market.supply_categories)]
    return tuple(item.id for item in (fitting or ordinary)[:MAX_GUESSED_STOCK])


def _fits(item: Item, category: str) -> bool:
    words = f"{item.id} {item.name} {item.slot or ''} {supply_category(item)}".casefold()
    return category.casefold().removesuffix("s") in words or (category in _PROVISIONS and is_usable(item))


def stock_of(world: World, market: Market) -> tuple[str, ...]:
    """What a market never runs out of."""
    return world.derived(_stocks)[market.id]


def wares(world: World, merchant: Entity, market: Market) -> list[str]:
    """The stock, and then what is for sale from the merchant's bag."""
    blueprint = world.blueprints.get(merchant.blueprint_id)
    # Of what an author put in the bag, a merchant keeps whatever the story needs, and all of it if a stock is listed.
    needed = world.derived(needed_items)
    own = [key for key in blueprint.inventory if market.stock or key in needed] if blueprint else []
    spare = (key for key in merchant.inventory if key not in own)
    return [*stock_of(world, market), *(key for key in spare if deals_in(market, item_of(world, key)))]


def needed_items(world: World) -> frozenset[str]:
    """The items that a gate, a quest, a conversation or an ending asks for."""
    return frozenset(item_id for condition in _story_conditions(world) for item_id in _asked_for(condition))


def _story_conditions(world: World) -> Iterator[Condition | None]:
    def of(triggers: Iterable[Trigger]) -> Iterator[Condition | None]:
        return (trigger.condition for trigger in triggers)

    for zone in world.zones.values():
        yield from zone.entry_gate.conditions if zone.entry_gate else ()
        yield from (way.condition for way in zone.exits)
    for quest in world.quests.values():
        yield from of(quest.triggers)
        for stage in quest.stages:
            yield from of(stage.triggers)
    for dialogue in world.dialogues.values():
        yield dialogue.condition
        yield from (reply.condition for node in dialogue.nodes.values() for reply in node.choices)
    yield from of(world.triggers)
    yield from (landmark.condition for landmark in world.landmarks.values())
    yield from (ending.when for ending in world.endings.values())


def _asked_for(condition: Condition | None, wanted: bool = True) -> Iterator[str]:
    if condition is None:
        return
    if condition.type in JOINERS:
        for member in condition.of:
            yield from _asked_for(member, wanted != (condition.type == "not"))
    elif wanted and condition.type in ("has-item", "wears"):
        yield str(condition.params.get("id", condition.value))
    elif wanted and condition.type == "payload-equals" and condition.params.get("key") == "itemId":
        yield str(condition.params.get("value"))
