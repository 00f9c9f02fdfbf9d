from ai_rpg_engine.core.rules.floor import piles_in
from scenes import Play, kinds, payloads, stage


def strewn(*placements, **content):
    items = [{"id": name, "name": name.title()} for name in ("rope", "key", "gem")]
    return Play(stage(items=items, itemPlacements=[{"zoneId": "hall", **one} for one in placements], **content))


def lying(play, zone_id="hall"):
    return {pile.item_id: pile.count for pile in piles_in(play.state, zone_id)}


def test_what_one_hero_drops_another_can_take():
    play = strewn({"itemId": "rope", "container": "crate"}, {"itemId": "rope"})
    play.join("mara", zoneId="yard")
    assert [choice.label for choice in play.offered("take")] == ["Take the Rope (x2) from the crate"]
    play.is_refused("take rope", by="mara", because="take.not_here")
    play.does("take rope")
    play.does("move yard")
    play.does("drop rope")
    play.does("take rope", by="mara")
    assert (play.hero.inventory, play["mara"].inventory, lying(play, "yard")) == (("rope",), ("rope",), {})


def test_a_hidden_key_is_like_no_key_until_a_search_finds_it_once():
    play, bare = strewn({"itemId": "key", "hidden": True}), strewn()
    assert play.engine.list_actions() == bare.engine.list_actions()
    assert play.is_refused("take key", because="take.not_here") == bare.is_refused("take key", because="take.not_here")
    assert payloads(play.does("search"), "item.found")[0].item_id == "key"
    play.does("take key")
    assert "world.search.failed" in kinds(play.does("search"))
    assert lying(play) == {}


def test_a_look_at_the_font_finds_only_what_is_in_it():
    font = {"id": "font", "name": "Stone Font", "zoneId": "hall"}
    hidden = [{"itemId": "key", "hidden": True, "container": "stone font"}, {"itemId": "gem", "hidden": True}]
    play = strewn(*hidden, landmarks=[font])
    play.does("inspect font")
    assert lying(play) == {"key": 1}


def test_a_cache_appears_with_its_loot_when_its_time_comes():
    table = {"id": "hoard", "rolls": 3, "entries": [{"itemId": "gem"}]}
    play = strewn({"itemId": "key", "lootTableId": "hoard", "spawnCondition": {"round": 2}}, lootTables=[table])
    play.rounds()
    assert lying(play) == {}
    play.rounds(3)
    assert lying(play) == {"gem": 3, "key": 1}
