"""What a player types, and what the game makes of it."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from terminal_players import NEW, TO_THE_KEY, at_the_mill, mill, play, summary, write_world  # noqa: F401


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("GO TO THE LOFT", "Flour hangs"),
        ("walk lo", "Flour hangs"),
        ("loft", "Flour hangs"),
        ("go north", "Flour hangs"),
        ("north", "Flour hangs"),
        ("n", "Flour hangs"),
        ("pick up the sack", "You take the Sack."),
        ("get all", "You take the Sack."),
        ("x chest", "The lid sticks."),
        ("open the chest", "The lid sticks."),
        ("search meal chest", "The lid sticks."),
        ("l", "Geese patrol"),
        ("talk to miller", "locked myself out"),
        ("buy bun", "You buy the Bun"),
        ("Inventory", "You carry nothing."),
    ],
)
def test_there_are_many_ways_to_say_it(typed, answer):
    assert answer in play(NEW, typed).after(typed)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("atack rat", 'Did you mean "attack rat"?'),
        ("attack ratt", 'Did you mean "Attack the Rat"?'),
        ("invnetory", 'Did you mean "inventory"?'),
        ("attack dragon", "no one here by that name"),
        ("give bun to rat", 'nothing called "bun"'),
        ("take rat with key", "cannot be done"),
        ("open door", "Which do you mean"),
        ("search door", "nothing like that"),
        ("go moon", "no way there"),
        ("go loft", "You are there already."),
        ("OPEN DOOR THEN GO NORTH", "One thing at a time"),
        ("go north. go south", "One thing at a time"),
        ("go yard; go loft", "One thing at a time"),
        ("", "Pick a number"),
        ("99", "Pick a number"),
        ("y", "Which do you mean?"),
        ("xyzzy", "means nothing here"),
        ("q" * 10_000, "more than 300 letters"),
        ("z" * 200_000, "more than 300 letters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_in_a_fight_is_answered_and_costs_nothing(typed, answer):
    assert answer in play(NEW, "go loft", typed).out.partition("Flour hangs")[2]
    assert (summary()["tick"], summary()["round"]) == (2, 1)


def test_nobody_peaceful_is_attacked_unless_they_are_named():
    game = play(NEW, "attack", "attack miller")
    assert "You have no foe here." in game.after("attack")
    assert summary()["round"] == 1
    assert "You have no foe here." in play(NEW, *TO_THE_KEY, "a").after("a")


def test_a_reply_is_given_by_its_words():
    assert "Try the loft." in play(NEW, "t miller", "find the key").after("find the key")


def test_searching_a_body_loots_it():
    world = mill()
    world["entities"][1]["inventory"] = ["bun"]
    write_world(world)
    assert "Bun" in play(NEW, *TO_THE_KEY, "search rat", "i").after("i")


def test_a_known_place_is_walked_to_a_turn_at_a_time():
    game = play(NEW, *TO_THE_KEY, "go back", "go hoist")
    assert "Geese patrol" in game.after("go back")
    assert re.search("Flour hangs.*A long way down", game.after("go hoist"), re.DOTALL)


def test_a_walk_stops_for_a_foe_and_knows_no_secret_way():
    game = play(NEW, "go hoi", "go loft", "go yard", "go hoist")
    assert "no way there" in game.after("go hoi")
    assert "Flour hangs" in game.after("go hoist")
    assert summary()["heroes"][0]["zoneId"] == "loft"


def lay_out_the_jumble():
    world = mill()
    world["items"] += [{"id": key, "name": key.replace("red-", "red ")} for key in ("t-shirt", "red-box", "red-block")]
    lying = ("t-shirt", "t-shirt", "red-box", "red-block", "red-block")
    world["itemPlacements"] = [{"itemId": key, "zoneId": "yard"} for key in lying]
    write_world(world)


def test_each_choice_of_a_question_can_be_typed_back():
    lay_out_the_jumble()
    question = play(NEW, "take red").after("take red")
    assert "Which do you mean?" in question
    offered = re.findall(r"\d\. (Take .*)", question)
    assert len(offered) == 2
    for label in offered:
        name = re.search("red \\w+", label)[0]
        for answer in (label, name, name.split()[1], str(offered.index(label) + 1)):
            assert f"You take the {name}" in play(NEW, "take red", answer).after(answer)


def test_a_slip_leaves_a_question_open():
    lay_out_the_jumble()
    assert "You take the red b" in play(NEW, "take red", "xyzzy", "2").after("2")


def test_two_of_a_kind_need_no_question_and_a_third_is_refused():
    lay_out_the_jumble()
    game = play(NEW, "take t-shirt", "take T-Shirt", "get t-shirt", "i")
    assert "You take" in game.after("take t-shirt")
    assert "You take" not in game.after("get t-shirt")
    assert "t-shirt x2" in game.after("i")


WORDS = st.sampled_from(["go", "take", "all", "use", "give", "to", "rat", "sack", "miller", "back", "more", "1", "7"])
LINES = st.lists(WORDS | st.text(st.characters(codec="utf-8"), max_size=6), max_size=4).map(" ".join)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(LINES, min_size=8, max_size=20))
def test_nothing_typed_breaks_the_game(lines):
    game = play(NEW, *lines)
    assert (game.status, game.err) == (0, "")
    assert "\x1b" not in game.out
    assert play("replay").status == 0


def test_a_door_is_tried_by_walking_and_it_is_the_one_foe():
    gate = {"conditions": {"has-item": "key"}, "reason": "The hatch is locked."}
    rat = {"id": "rat", "name": "Rat", "type": "enemy", "zoneId": "hall", "baseResources": {"hp": 50}}
    zones = [{"id": "hall", "exits": ["pit", "yard"]}, {"id": "pit", "entryGate": gate}, {"id": "yard"}]
    zones = [{**zone, "name": zone["id"].title()} for zone in zones]
    write_world({"zones": zones, "items": [{"id": "key", "name": "Key", "zoneId": "yard"}], "entities": [rat]})
    game = play(NEW, "unlock door", "open the pit", "hit it")

    assert "The hatch is locked." in game.after("unlock door")
    assert "The hatch is locked." in game.after("open the pit")
    assert re.search("You (hit|miss) the Rat", game.after("hit it"))


def test_a_world_is_played_in_its_own_words_for_health():
    told = play("run cold-berth --seed 1 --default-hero --mute", "sheet").after("sheet")
    assert re.search(r"\d+/\d+ Vitals, .*Wind.*Frame \d+, Reflex", told, re.DOTALL)
    assert " hp" not in told
