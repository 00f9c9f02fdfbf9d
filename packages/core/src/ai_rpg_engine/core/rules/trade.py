"""`buy` and `sell`, and their prices."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..content.intake import Advisory, Dropped, Note
from ..content.schema.things import Item, Market
from ..content.world import World
from ..kernel import Entity, Hint, Module, Offer, Payload, Refusal, State, Steps, Turn
from ..values.frozen import Record, Scalar, frozen
from .districts import district_of
from .factions import reputation
from .inventory import gain_item, lose_item
from .items import COIN, TargetWord, ToolWord, find_carried, item_and_person, item_of, pick, without
from .markets import deals_in, market_of, needed_items, stock_of, supply_category, wares
from .names import item_name, measure_name, person_name
from .people import afford, alive, cap_name, change_resource, foes, pay, with_heroes
from .sight import find_standing, in_sight
from .zone_state import condition_of

rules = Module("trade-core", depends_on=["inventory-core", "faction-cognition", "zone-state"])

_VALUES = {"common": 10, "uncommon": 25, "rare": 60, "legendary": 150}
_RESALE = 0.4
# A merchant's asking price at this reputation or below.
_ATTITUDES = ((-60, 1.5), (-30, 1.3), (-10, 1.1), (10, 1.0), (30, 0.95), (60, 0.9))
_BELOVED = 0.85
# Scarcity follows what a hero can see of a zone, as its district's numbers are secret.
_SHORTAGES = {"occupied": 1.25, "strained": 1.5, "damaged": 1.5, "ruined": 2.0}
_DEMAND_STEP, _MAX_DEMAND, _ROUNDS_TO_SETTLE = 0.1, 5, 5


class Demand(Record):
    """Purchases less sales of an item with a merchant, and when. It settles with time, so it is never rewritten."""

    level: int
    round: int


DEMAND = rules.table("demand", Demand)


class Deal(NamedTuple):
    price: int
    merchant: Entity
    market: Market


class _Traded(Payload):
    hint = Hint(("objective",), "normal", ("trade.coins",))
    private = ("value",)
    secret = ("district_id",)

    entity_id: str
    item_id: str
    merchant_id: str
    supply_category: str
    value: int
    currency: str
    district_id: str | None = None


@rules.event
class Bought(_Traded):
    event_type = "item.bought"

    def worded(self, mine: bool) -> str:
        return "{actor:buy/buys} {item_id:item} from {merchant_id:who}" + (" for {value} {=coin}." if mine else ".")


@rules.event
class Sold(_Traded):
    event_type = "item.sold"

    def worded(self, mine: bool) -> str:
        return "{actor:sell/sells} {item_id:item} to {merchant_id:who}" + (" for {value} {=coin}." if mine else ".")


@rules.event
class Received(Payload):
    """A purchase has reached its buyer's bag."""

    event_type = "inventory.item.received"
    reach = "private"

    entity_id: str
    item_id: str


def _value(item: Item) -> int:
    return _VALUES.get(item.rarity or "", _VALUES["common"]) if item.value is None else item.value


def _demand(state: State, merchant: Entity, item: Item) -> int:
    if (demand := state[DEMAND].get(f"{merchant.id}/{item.id}")) is None:
        return 0
    left = max(0, abs(demand.level) - (state.round - demand.round) // _ROUNDS_TO_SETTLE)
    return left if demand.level > 0 else -left


def _worth(state: State, merchant: Entity, item: Item) -> float:
    shortage = _SHORTAGES.get(condition_of(state, merchant.zone_id or ""), 1.0)
    return _value(item) * shortage * (1 + _DEMAND_STEP * _demand(state, merchant, item))


def _markup(state: State, customer: Entity, merchant: Entity, market: Market) -> float:
    district = district_of(state.world, merchant.zone_id)
    faction_id = merchant.faction or (district.controlling_faction if district else None)
    standing = reputation(state, faction_id, customer) if faction_id else 0
    attitude = next((factor for most, factor in _ATTITUDES if standing <= most), _BELOVED)
    return attitude * max(0.1, market.price_modifier)


# Half an item's value lies between every bid and every asking price, so no round of trades can turn a profit.
def _asked(state: State, customer: Entity, merchant: Entity, market: Market, item: Item) -> Deal:
    price = round(_worth(state, merchant, item) * _markup(state, customer, merchant, market))
    return Deal(max(_value(item) // 2 + 1, price), merchant, market)


def _bid(state: State, customer: Entity, merchant: Entity, market: Market, item: Item) -> Deal:
    price = round(_worth(state, merchant, item) * _RESALE / _markup(state, customer, merchant, market))
    return Deal(min(_value(item) // 2, max(1, price)), merchant, market)


def _merchants(state: State, actor: Entity, people: list[Entity]) -> list[tuple[Entity, Market]]:
    return [
        (person, market)
        for person in people
        if (market := market_of(state.world, person))
        and alive(person)
        and not with_heroes(person)
        and not foes(state, actor, person)
    ]


def _counters(state: State, actor: Entity, merchant_id: str | None) -> list[tuple[Entity, Market]]:
    """The merchant who was named, or else every one in sight."""
    people = in_sight(state, actor) if merchant_id is None else [find_standing(state, actor, merchant_id)]
    if found := _merchants(state, actor, people):
        return found
    who = "Nobody here will" if merchant_id is None else "They will not"
    raise Refusal("trade.no_merchant", f"{who} trade with you.")


def _on_sale(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    for merchant, market in _merchants(state, actor, in_sight(state, actor)):
        for item_id in dict.fromkeys(wares(state.world, merchant, market)):
            yield {"item": item_id, "merchant": merchant.id}


def _to_sell(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    for merchant, _ in _merchants(state, actor, in_sight(state, actor)) if actor.inventory else ():
        for item_id in dict.fromkeys(actor.inventory):
            yield {"item": item_id, "merchant": merchant.id}


@rules.verb("buy", options=_on_sale, free=True)
def buy(turn: Turn, actor: Entity, merchant: TargetWord | None = None, item: ToolWord | None = None) -> Steps:
    """Buy something from a merchant, by default the cheapest in sight."""
    world, (word, merchant_id) = turn.world, item_and_person(turn, actor, merchant, item)
    offers = [
        (_asked(turn, actor, seller, market, item_of(world, item_id)), item_id)
        for seller, market in _counters(turn, actor, merchant_id)
        if (item_id := pick(world, word, wares(world, seller, market)))
    ]
    if not offers:
        raise Refusal("buy.not_sold", "That is not for sale here.")
    deal, item_id = min(offers, key=lambda offer: offer[0].price)
    seller, costs = deal.merchant, frozen({COIN: deal.price})
    label = f"Buy {item_name(world, item_id)} from {person_name(seller)}"
    afford(turn, actor, costs, label)
    yield Offer(label, costs=costs)
    _strike(turn, Bought, actor, deal, item_of(world, item_id))
    pay(turn, actor.id, costs)
    if item_id not in stock_of(world, deal.market):
        turn.update(seller.id, inventory=without(seller.inventory, item_id))
    gain_item(turn, actor.id, item_id, reason="bought", from_id=seller.id)
    turn.emit(Received(actor.id, item_id))


@rules.verb("sell", options=_to_sell, free=True)
def sell(turn: Turn, actor: Entity, merchant: TargetWord | None = None, item: ToolWord | None = None) -> Steps:
    """Sell something to a merchant, by default the best bidder in sight."""
    world, (word, merchant_id) = turn.world, item_and_person(turn, actor, merchant, item)
    thing = find_carried(turn, actor, word)
    counters = _counters(turn, actor, merchant_id)
    bids = [_bid(turn, actor, buyer, market, thing) for buyer, market in counters if deals_in(market, thing)]
    label = f"Sell {item_name(world, thing.id)}"
    if not bids:
        raise Refusal("sell.contraband", "No honest trader will touch that.", label=label)
    deal = max(bids, key=lambda bid: bid.price)
    buyer, stocked = deal.merchant, thing.id in stock_of(world, deal.market)
    if not stocked and thing.id in world.derived(needed_items):
        raise Refusal("sell.needed", "Something tells you to hold on to that.", label=label)
    if deal.price == 0:
        raise Refusal("sell.worthless", "Nobody would pay for that.", label=label)
    if (purse := actor.resources.get(cap_name(COIN))) is not None and actor.resources.get(COIN, 0) + deal.price > purse:
        raise Refusal("sell.purse_full", "You cannot carry that much.", label=label)
    yield Offer(f"{label} to {person_name(buyer)} for {deal.price} {measure_name(world, COIN)}")
    _strike(turn, Sold, actor, deal, thing)
    lose_item(turn, actor.id, thing.id, reason="sold", to_id=buyer.id)
    change_resource(turn, actor.id, COIN, deal.price)
    if not stocked:
        turn.update(buyer.id, inventory=(*buyer.inventory, thing.id))


def _strike(turn: Turn, kind: type[_Traded], customer: Entity, deal: Deal, item: Item) -> None:
    merchant, district = deal.merchant, district_of(turn.world, customer.zone_id)
    level = _demand(turn, merchant, item) + (1 if kind is Bought else -1)
    turn.put(DEMAND, f"{merchant.id}/{item.id}", Demand(max(-_MAX_DEMAND, min(_MAX_DEMAND, level)), turn.round))
    district_id = district.id if district else None
    traded = kind(customer.id, item.id, merchant.id, supply_category(item), deal.price, COIN, district_id)
    turn.emit(traded, customer.id, (merchant.id,))


@rules.review
def name_the_stock(world: World) -> Iterator[Note]:
    if not world.markets:
        return
    staffed = {person.zone_id for person in world.blueprints.values() if "merchant" in person.tags}
    for key, market in world.markets.items():
        path = f"marketNodes({key})"
        if market.merchant_entity_id not in world.blueprints and (
            market.merchant_entity_id or market.zone_id not in staffed
        ):
            detail = "Nobody keeps this market. Give it a merchantEntityId, or tag someone in its zone as merchant."
            yield Dropped(path, "no-runtime-field", detail)
        elif not market.stock:
            guess = ", ".join(stock_of(world, market)) or "nothing else"
            yield Advisory(path, f"This lists no stock, so it sells what its merchant carries, and {guess}.")
        elif market.supply_categories:
            yield Dropped(
                f"{path}.supplyCategories", "no-runtime-field", "These only choose a stock where none is listed."
            )
