"""What a newcomer with only the tutorial wrote, and what they are told."""

import pytest

from ai_rpg_engine.core import Engine, load_world
from ai_rpg_engine.core.authoring import add_record, create_starter, validate_world

HALL = {"id": "hall", "name": "Hall"}
PELL = {"id": "pell", "name": "Pell", "zoneId": "hall", "baseResources": {"hp": 5}}
SWORD = {"id": "sword", "name": "Sword", "zoneId": "hall", "slot": "weapon"}


def ending(when):
    return {"endings": [{"id": "end", "outcome": "victory", "when": when, "text": "Done."}]}


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ({"items": [{**SWORD, "statModifiers": {"damage": 3}}]}, "Did you mean 'vigor'?"),
        ({"items": [{**SWORD, "damage": 3}]}, "Did you mean 'statModifiers'?"),
        ({"items": [{**SWORD, "price": 3}]}, "Did you mean 'value'?"),
        ({"entities": [{**PELL, "type": "merchant"}]}, "tags: [merchant]"),
        ({"zones": [{**HALL, "entryGate": True}]}, "Its keys are conditions"),
        (ending({"quest-done": "q"}), "Did you mean 'quest-completed'?"),
        (ending({"resource": {"coin": 3}}), "It takes id, value"),
        ({"triggers": [{"event": "world.waited", "effect": {"pay": 3}}]}, "Did you mean 'currency'?"),
    ],
)
def test_a_first_try_is_pointed_to_what_works(written, told):
    report = validate_world({"zones": [HALL], **written})
    assert told in "\n".join(map(str, (*report.errors, *report.warnings)))


def test_a_scaffolded_dialogue_goes_to_whoever_it_names(tmp_path):
    create_starter(tmp_path)
    add_record("companion", "Aldous", tmp_path)
    add_record("merchant", "Pell the Pedlar", tmp_path)
    add_record("dialogue", "Pell", tmp_path)

    engine = Engine.from_world(tmp_path)
    assert engine.world.dialogues["pell"].speakers == ("pell-the-pedlar",)
    assert "Ask Aldous to join you" in [choice.label for choice in engine.available_actions()]


def test_an_ending_can_wait_for_a_quest():
    stage = {"id": "s", "name": "Wait", "when": {"round": 2}}
    quest = {
        "id": "q",
        "name": "Q",
        "triggers": [{"event": "world.zone.entered", "effect": "offer"}],
        "stages": [stage],
    }
    engine = Engine.from_world({"zones": [HALL], "quests": [quest], **ending({"quest-completed": "q"})})
    engine.advance_round()
    assert not engine.state.ending
    engine.advance_round()
    assert engine.state.ending


def test_a_save_takes_in_a_new_name_and_recast_takes_in_the_rest():
    save = Engine.from_world({"zones": [HALL], "entities": [PELL]}).serialize()
    edited = load_world({"zones": [HALL], "entities": [{**PELL, "name": "Orla", "baseResources": {"hp": 30}}]})
    engine = Engine.deserialize(save, edited)

    assert engine.catch_up()
    assert (engine.state.entities["pell"].name, engine.state.entities["pell"].resources["hp"]) == ("Orla", 5)
    engine.command("recast", entityIds=["pell"])
    assert engine.state.entities["pell"].resources["hp"] == 30
