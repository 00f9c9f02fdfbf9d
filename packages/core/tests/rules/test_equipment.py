import pytest

from ai_rpg_engine.core.rules.equipment import LOANS
from ai_rpg_engine.core.rules.people import might
from scenes import Play, payloads, person, stage

ITEMS = [
    {"id": "mace", "name": "Rusted Mace", "slot": "weapon", "statModifiers": {"vigor": 1}, "grantedVerbs": ["strike"]},
    {"id": "maul", "slot": "weapon", "statModifiers": {"vigor": 3}, "requiredTags": ["strong"]},
    {"id": "belt", "slot": "accessory", "grantedTags": ["strong"], "grantedVerbs": ["roar"]},
    {"id": "mail", "slot": "armor", "resourceModifiers": {"hp": 5}},
    {"id": "shroud", "slot": "armor", "resourceModifiers": {"hp": -30}},
    {"id": "thorn", "useEffects": {"damage": 22}, "useTarget": "self"},
    {"id": "tonic", "useEffects": {"grant-tag": "strong"}},
]
ROAR = {"id": "roar", "name": "Roar", "target": {"type": "self"}, "effects": {"set-flag": "roared"}}


def kitted(*bag, people=(), **hero):
    return Play(stage(*people, items=ITEMS, abilities=[ROAR], playerTemplate={"startingInventory": list(bag), **hero}))


def health(someone):
    return someone.resources["hp"], someone.resources["maxHp"]


@pytest.mark.parametrize("name", ["mace", "rusted mace", "weapon", None])
def test_a_weapon_counts_until_it_is_put_away(name):
    play = kitted("mace")
    play.does("equip")
    assert (might(play.state, play.hero), play.hero.inventory) == (4, ())
    play.does("unequip", tool=name)
    assert (might(play.state, play.hero), play.hero.inventory) == (3, ("mace",))


def test_a_belt_lends_the_strength_for_a_maul_and_takes_it_away_again():
    play = kitted("belt", "maul", startingEquipment={"weapon": "mace"})
    play.is_refused("equip", because="action.incomplete")
    play.is_refused("equip maul", because="equip.unfit")
    play.does("equip belt")
    assert payloads(play.does("equip maul"), "item.equipped")[0].displaced_item_id == "mace"
    assert (might(play.state, play.hero), play.hero.abilities) == (6, ("roar",))
    play.does("unequip belt")
    assert (play.hero.equipment, play.hero.abilities, play.hero.tags) == ({}, (), ("player",))
    assert sorted(play.hero.inventory) == ["belt", "mace", "maul"]


def test_a_tag_earned_while_it_is_lent_stays():
    play = kitted("tonic", startingEquipment={"accessory": "belt"})
    play.does("use tonic")
    play.does("unequip")
    assert "strong" in play.hero.tags


def test_putting_mail_on_again_and_again_heals_nothing():
    play = kitted("mail", "thorn")
    play.does("equip mail")
    assert health(play.hero) == (25, 25)
    play.does("use thorn")
    for _ in range(3):
        play.does("unequip mail")
        assert health(play.hero) == (1, 20)
        play.does("equip mail")
        assert health(play.hero) == (3, 25)


def test_cursed_gear_does_not_kill_and_comes_off_clean():
    play = kitted("shroud")
    play.does("equip")
    assert health(play.hero) == (1, 1)
    play.does("unequip")
    assert health(play.hero) == (20, 20)


def test_starting_gear_counts_once_for_heroes_and_others():
    play = kitted("mail", startingEquipment={"armor": "mail"}, people=[person("guard", equipment={"armor": "mail"})])
    play.join("mara")
    assert [health(play[key]) for key in ("player", "mara", "guard")] == [(25, 25), (25, 25), (13, 13)]
    assert play.hero.inventory == ()


def test_a_granted_verb_that_is_no_ability_is_named():
    assert "items(mace).grantedVerbs" in [note.path for note in kitted().engine.intake.dropped]


def test_a_spawned_enemy_wears_its_gear_and_leaves_no_loan_behind():
    horn = {"id": "horn", "useEffects": {"spawn": "ghoul"}}
    bomb = {"id": "bomb", "useEffects": {"damage": 50}}
    ghoul = person("ghoul", "field", type="enemy", equipment={"armor": "mail"})
    play = Play(stage(ghoul, items=[*ITEMS, horn, bomb], playerTemplate={"startingInventory": ["horn", "bomb"]}))
    play.does("use horn")
    (copy,) = (other for other in play.state.people_in("hall") if other.blueprint_id == "ghoul")
    assert health(copy) == (13, 13)
    play.does(f"use {copy.id}", tool="bomb")
    assert list(play.state[LOANS]) == ["ghoul"]
