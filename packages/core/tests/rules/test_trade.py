import random
from itertools import product

import pytest

from ai_rpg_engine.core import Engine, load_world
from scenes import Play, payloads, person, reraise, stage

ITEMS = [
    {"id": "sword", "slot": "weapon", "value": 100},
    {"id": "rope", "slot": "tool"},
    {"id": "crown", "slot": "accessory", "rarity": "legendary"},
    {"id": "poppy", "slot": "trinket", "provenance": {"flags": ["contraband"]}},
    {"id": "seal", "slot": "tool"},
]
BLIGHT = {"adjust-district": {"id": "town", "metric": "commerce", "delta": -30}}
ZONES = [
    {"id": "hall", "name": "Hall", "exits": ["vault"]},
    {"id": "vault", "name": "Vault", "entryGate": {"conditions": {"has-item": "seal"}}},
]


def shop(*bag, coin=1000, standing=0, smith=None, others=(), **market):
    world = stage(
        person("smith", faction="guild", **(smith or {})),
        *others,
        zones=ZONES,
        items=ITEMS,
        factions={"guild": {"id": "guild", "name": "Guild", "reputation": standing}},
        districts=[{"id": "town", "name": "Town", "zoneIds": ["hall"]}],
        marketNodes=[{"id": "forge", "zoneId": "hall", "merchantEntityId": "smith", **market}],
        landmarks=[{"id": "granary", "name": "Granary", "zoneId": "hall", "effects": BLIGHT}],
        playerTemplate={"startingInventory": list(bag), "baseResources": {"coin": coin}},
    )
    return Play(world)


def prices(play):
    return {choice.action.tool_id: choice.costs["coin"] for choice in play.offered("buy")}


def test_a_purchase_costs_what_was_offered_and_the_next_is_dearer_for_a_while():
    play = shop(stock=["sword"], priceModifier=1.2, smith={"inventory": ["crown"]})
    assert prices(play) == {"sword": 120}
    play.does("buy sword")
    assert (play.hero.resources["coin"], play.hero.inventory) == (880, ("sword",))
    assert prices(play) == {"sword": 132}
    play.rounds(5)
    assert prices(play) == {"sword": 120}


def test_a_shortage_raises_prices():
    play = shop(stock=["sword"])
    play.does("inspect granary")
    assert prices(play) == {"sword": 150}


def test_friends_pay_less_and_are_paid_more():
    def terms(standing):
        play = shop("sword", standing=standing, stock=["sword"])
        return prices(play)["sword"], payloads(play.does("sell sword"), "item.sold")[0].value

    assert [terms(standing) for standing in (-30, 0, 80)] == [(130, 31), (100, 40), (85, 47)]


def test_what_is_sold_can_be_bought_back_once():
    play = shop("crown", stock=["rope"])
    play.does("sell smith", tool="crown")
    play.does("buy crown")
    play.is_refused("buy crown", because="buy.not_sold")


@pytest.mark.parametrize(("standing", "modifier"), list(product((-50, 100), (0, 0.5, 3))))
def test_no_round_of_trades_makes_money(standing, modifier):
    pedlar = person("pedlar", tags=["merchant"])
    play = shop(standing=standing, priceModifier=modifier, others=[pedlar], coin=10_000)
    play.does("inspect granary")
    for seller, buyer in product(("smith", "pedlar"), repeat=2):
        before = play.hero.resources["coin"]
        play.does(f"buy {seller}", tool="sword")
        play.does(f"sell {buyer}", tool="sword")
        assert play.hero.resources["coin"] < before


def test_a_market_with_no_stock_sells_ordinary_goods_and_its_merchants_bag():
    assert list(prices(shop(smith={"inventory": ["crown", "seal"]}))) == ["sword", "rope", "crown"]
    assert list(prices(shop(supplyCategories=["tools"]))) == ["rope"]


def test_contraband_needs_a_black_market():
    shop("poppy").is_refused("sell poppy", because="sell.contraband")
    fence = shop("poppy", contrabandAvailable=True)
    assert "poppy" in prices(fence)
    fence.does("sell poppy")


def test_the_seal_for_the_vault_cannot_be_sold_unless_it_can_always_be_bought():
    shop("seal").is_refused("sell seal", because="sell.needed")
    shop("seal", stock=["seal"]).does("sell seal")


def test_a_seal_given_to_a_merchant_can_be_bought_back():
    play = shop("seal")
    play.does("give smith seal")
    play.does("buy seal")
    play.does("move vault")


@pytest.mark.parametrize("smith", [{"type": "enemy"}, {"baseResources": {"hp": 0}}, {"zoneId": "vault"}])
def test_trade_needs_a_living_friendly_merchant_in_sight(smith):
    shop(smith=smith).is_refused("buy sword", because="trade.no_merchant")


def test_an_empty_purse_buys_nothing():
    shop(coin=5).is_refused("buy sword", because="action.too_costly")


@pytest.mark.parametrize("pack", ["chapel", "genre-fantasy", "mode-district", "salt-road", "vocabulary-coverage-4.7"])
def test_real_exports_survive_a_rummage(shared, pack):
    verbs = (
        "move",
        "inspect",
        "search",
        "take",
        "drop",
        "give",
        "use",
        "equip",
        "unequip",
        "loot",
        "buy",
        "sell",
        "rest",
    )
    play, dice = Play(load_world(shared / "packs" / pack)), random.Random(pack)
    for _ in range(60):
        choices = [choice for choice in play.engine.available_actions() if choice.action.verb in verbs]
        verb = dice.choice(sorted({choice.action.verb for choice in choices}))
        action = dice.choice([choice.action for choice in choices if choice.action.verb == verb])
        assert play.engine.submit(action).events[0].type == "action.declared"
        if play.state.ending:
            break
    saved = Engine.deserialize(play.engine.serialize(), play.engine.world, play.modules, reraise)
    assert saved.state_hash() == play.engine.state_hash()
