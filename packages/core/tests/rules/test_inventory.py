import pytest

from scenes import Play, kinds, payloads, person, stage

DRAUGHT = {"id": "draught", "name": "Red Draught", "slot": "tool", "useEffects": {"heal": 8}}
BOMB = {"id": "bomb", "name": "Bomb", "useEffects": {"damage": 3}}
PEBBLE = {"id": "pebble"}


def carrying(*items, people=(), hp=10, **content):
    hero = {"startingInventory": [item["id"] for item in items], "baseResources": {"hp": hp, "maxHp": 20}}
    catalog = list({item["id"]: item for item in items}.values())
    return Play(stage(*people, items=catalog, playerTemplate=hero, **content))


@pytest.mark.parametrize(("words", "tool"), [("use draught", None), ("use", "draught"), ("use player", "red draught")])
def test_a_draught_heals_and_one_copy_is_gone(words, tool):
    play = carrying(DRAUGHT, DRAUGHT)
    events = play.does(words, tool=tool)
    assert play.hero.resources["hp"] == 18
    assert play.hero.inventory == ("draught",)
    assert payloads(events, "item.used")[0].consumed


@pytest.mark.parametrize(
    ("words", "tool"), [("use monk", "draught"), ("use draught monk", None), ("use monk draught", None)]
)
def test_a_draught_can_go_to_someone_else(words, tool):
    play = carrying(DRAUGHT, people=[person("monk", baseResources={"hp": 1, "maxHp": 12})])
    play.does(words, tool=tool)
    assert (play["monk"].resources["hp"], play.hero.resources["hp"]) == (9, 10)


def test_a_bomb_needs_a_target_and_a_draught_is_not_for_a_foe():
    play = carrying(DRAUGHT, BOMB, people=[person("ghoul", type="enemy")])
    assert [choice.label for choice in play.offered("use")] == ["Use the Red Draught", "Use the Bomb on the Ghoul"]
    play.is_refused("use bomb", because="use.no_target")
    play.is_refused("use ghoul", tool="draught", because="use.wrong_target")
    play.does("use ghoul", tool="bomb")
    assert play["ghoul"].resources["hp"] == 5


def test_a_draught_at_full_health_is_marked_rash():
    assert [choice.rash for choice in carrying(DRAUGHT, hp=20).offered("use")] == [True]


def test_an_item_with_no_effect_is_refused_and_kept():
    play = carrying(PEBBLE)
    play.is_refused("use pebble", because="use.no_effect")
    play.is_refused("use crown", because="item.not_carried")


def test_a_bell_rings_only_in_the_yard_and_is_kept():
    bell = {"id": "bell", "useCondition": {"in-zone": "yard"}, "useEffects": {"set-flag": "rung"}, "consumed": False}
    play = carrying(bell)
    play.is_refused("use bell", because="use.not_now")
    play.does("move yard")
    play.does("use bell")
    assert play.state.globals["rung"]
    assert play.hero.inventory == ("bell",)


def test_a_forge_ration_is_eaten_not_worn():
    play = carrying({"id": "ration", "slot": "trinket", "resourceModifiers": {"hp": 4}})
    play.is_refused("equip ration", because="equip.not_gear")
    play.does("use ration")
    assert (play.hero.resources["hp"], play.hero.inventory) == (14, ())
    assert any("ration" in note.message for note in play.engine.intake.advisories)


def test_a_gift_changes_bags():
    play = carrying(PEBBLE, people=[person("monk"), person("hermit", "yard")])
    play.is_refused("give hermit", tool="pebble", because="target.not_here")
    events = play.does("give monk", itemId="pebble")
    assert kinds(events)[1:4] == ["item.given", "item.lost", "item.acquired"]
    assert (play.hero.inventory, play["monk"].inventory) == ((), ("pebble",))


def test_a_companion_wields_a_gift_and_hands_it_back():
    mace = {"id": "mace", "slot": "weapon"}
    play = carrying(mace, people=[person("squire", tags=["recruitable"])])
    play.does("recruit squire")
    play.does("give squire mace")
    assert play["squire"].equipment == {"weapon": "mace"}
    play.does("take mace")
    assert (play["squire"].equipment, play.hero.inventory) == ({}, ("mace",))


def test_an_offering_is_taken_from_wherever_has_item_finds_it():
    ring = {"id": "ring", "slot": "accessory", "grantedTags": ["noble"]}
    effects = [{"remove-item": {"itemId": "ring", "count": 2}}, {"grant-item": {"itemId": "feather", "count": 3}}]
    altar = {"id": "altar", "name": "Altar", "zoneId": "hall", "effects": effects}
    play = carrying(ring, ring, people=[person("squire", tags=["recruitable"])], landmarks=[altar])
    play.does("recruit squire")
    play.does("equip ring")
    play.does("give squire ring")
    play.does("inspect altar")
    assert play.hero.inventory == ("feather",) * 3
    assert "noble" not in play.hero.tags + play["squire"].tags
