from collections import Counter

from scenes import Play, payloads, person, stage

ITEMS = [
    {"id": "mail", "slot": "armor", "resourceModifiers": {"hp": 5}},
    {"id": "bone"},
    {"id": "gem"},
    {"id": "crown"},
]


def corpse(**fields):
    return person("bandit", baseResources={"hp": 0, "maxHp": 8, "coin": fields.pop("coin", 0)}, **fields)


def test_a_body_gives_up_its_bag_gear_coin_and_loot_once():
    table = {"id": "bones", "entries": [{"itemId": "bone", "quantity": {"min": 2, "max": 2}}]}
    bandit = corpse(inventory=["gem"], equipment={"armor": "mail"}, coin=7, lootTableId="bones")
    play = Play(stage(bandit, person("monk"), items=ITEMS, lootTables=[table]))
    play.join("mara", zoneId="yard")
    play.is_refused("loot monk", because="loot.standing")
    play.does("loot bandit")
    assert Counter(play.hero.inventory) == {"gem": 1, "mail": 1, "bone": 2}
    assert (play.hero.resources["coin"], play["bandit"].resources["hp"]) == (7, 0)
    play.is_refused("loot bandit", because="loot.stripped")

    play.does("move hall", by="mara")
    (found,) = payloads(play.does("loot bandit", by="mara"), "item.looted")
    assert (found.item_ids, found.coin) == ((), 0)


def test_the_offer_is_the_same_for_a_rich_body_and_a_bare_one():
    rich, bare = (Play(stage(body, items=ITEMS)) for body in (corpse(inventory=["crown"], coin=99), corpse()))
    assert rich.offered("loot") == bare.offered("loot") != []


def test_rolls_follow_weights_and_conditions():
    entries = [
        {"itemId": "bone", "weight": 4},
        {"itemId": "gem", "weight": 1},
        {"itemId": "crown", "weight": 50, "condition": "never"},
    ]
    table = {"id": "hoard", "rolls": 100, "entries": entries}
    play = Play(stage(corpse(lootTableId="hoard"), items=ITEMS, lootTables=[table]))
    play.does("loot bandit")
    found = Counter(play.hero.inventory)
    assert found["bone"] + found["gem"] == found.total() == 100
    assert 8 <= found["gem"] <= 32
