import pytest

from ai_rpg_engine.core import BadInput, Command, Round
from ai_rpg_engine.core.rules.factions import FEUD_ROUNDS, reputation
from ai_rpg_engine.core.rules.people import foes
from ai_rpg_engine.core.rules.sight import sees
from scenes import Play, kinds, payloads, person, stage

# One sure blow, so that a scene need not wait on the dice.
DAGGER = {"id": "dagger", "name": "Dagger", "consumed": False, "useTarget": "friend", "useEffects": {"damage": 99}}
ARMED = {"items": [DAGGER], "playerTemplate": {"startingInventory": ["dagger"], "baseResources": {"hp": 500}}}
GUILD = {"factions": {"guild": {"id": "guild", "name": "The Guild"}}}
QUARTER = {
    "districts": [{"id": "docks", "name": "Docks", "zoneIds": ["hall", "yard"], "baseMetrics": {"stability": 45}}]
}


def town(*bystanders):
    guard = person("guard", "field", faction="guild", aiProfile="territorial")
    return Play(stage(person("clerk", faction="guild"), guard, *bystanders, **ARMED, **GUILD, **QUARTER))


def visit_the_guard(play):
    play.does("move yard")
    play.rounds(2)
    play.does("move field")
    return [event for event in play.rounds(3) if event.type.startswith("combat.contact") and event.actor_id == "guard"]


def test_a_witnessed_killing_reaches_the_faction_and_its_guard_attacks_on_sight():
    play = town(person("beggar"))
    play.does("use clerk", tool="dagger")

    assert visit_the_guard(play)
    assert reputation(play.state, "guild") == -10
    assert payloads(play.engine.query_events(), "rumor.belief.propagated")[0].source_entity_id == "beggar"
    play.does("move yard")
    play.engine.advance_round(FEUD_ROUNDS)
    assert not foes(play.state, play["guard"], play.hero)


@pytest.mark.parametrize("bystanders", [[], [person("beggar", "yard")], [person("beggar", tags=["silenced"])]])
def test_an_unwitnessed_killing_does_not_and_nor_does_one_whose_witness_dies(bystanders):
    play = town(*bystanders)
    play.does("use clerk", tool="dagger")
    if bystanders and "silenced" in play["beggar"].tags:
        play.does("use beggar", tool="dagger")

    assert not visit_the_guard(play)
    assert reputation(play.state, "guild") == 0


def test_a_shock_damages_a_district_in_its_round_and_repairs_undo_it():
    play = town()
    events = play.engine.submit(
        Round((Command("shock", {"districtId": "docks", "metric": "stability", "delta": -25}),))
    ).events
    changes = payloads(events, "world.zone.state.changed")

    assert [(change.zone_id, change.from_, change.to) for change in changes] == [
        ("hall", "intact", "damaged"),
        ("yard", "intact", "damaged"),
    ]
    assert "props:rubble" in play.state.zones["yard"].scene.variant_tags
    assert payloads(play.does("move yard"), "world.zone.entered")[0].tone == "volatile"
    mended = play.engine.command("shock", districtId="docks", metric="stability", delta=25)
    assert payloads(mended, "world.zone.state.changed")[0].to == "intact"
    with pytest.raises(BadInput, match="Did you mean 'docks'"):
        play.engine.command("shock", districtId="dock", metric="stability", delta=1)


def test_companions_follow_open_gates_and_stay_where_they_are_dismissed():
    zones = [
        {"id": "hall", "name": "Hall", "exits": ["yard"]},
        {"id": "yard", "name": "Yard", "entryGate": {"conditions": "party-size:>=2", "reason": "It takes two."}},
    ]
    play = Play(stage(person("ana", tags=["recruitable", "healer"]), person("bo"), zones=zones))
    play.is_refused("move yard", because="move.gated")
    play.is_refused("recruit bo", because="recruit.unwilling")

    assert payloads(play.does("recruit ana"), "companion.recruited")[0].role == "healer"
    play.does("move yard")
    play.does("dismiss ana")
    play.does("move hall")
    assert (play["ana"].zone_id, play["ana"].leader_id) == ("yard", None)


def test_a_party_has_room_for_three_and_leaves_a_murderer():
    friends = [person(name, tags=["recruitable"]) for name in ("a", "b", "c", "d")]
    play = Play(stage(*friends, person("x"), person("y"), **ARMED))
    for name in "abc":
        play.does(f"recruit {name}")
    play.is_refused("recruit d", because="recruit.full")
    play.does("use x", tool="dagger")

    assert [left.npc_id for left in payloads(play.does("use y", tool="dagger"), "companion.departed")] == [
        "a",
        "b",
        "c",
    ]
    play.is_refused("recruit a", because="recruit.unwilling")


def test_a_hidden_hero_walks_past_a_sentry_until_noticed():
    zones = [{"id": "hall", "name": "Hall", "light": 0, "exits": ["yard"]}, {"id": "yard", "name": "Yard", "light": 0}]
    play = Play(stage(person("sentry", "yard", type="enemy"), zones=zones, **ARMED))
    while "stealth.hidden" not in kinds(play.does("hide")):
        pass
    play.is_refused("hide", because="hide.already")
    play.does("move yard")
    while not sees(play["sentry"], play.hero):
        assert not any(kind.startswith("combat.") for kind in kinds(play.engine.query_events()))
        play.rounds()

    assert "player" not in play.engine.query_events(type="stealth.spotted")[0].witnesses
    assert any(kind.startswith("combat.contact") for kind in kinds(play.rounds(2)))


def test_a_lurker_is_no_target_until_a_search_finds_them():
    play = Play(stage(person("thief", hidden=True, baseStats={"instinct": 12})), seed=1)
    play.is_refused("inspect thief", because=play.engine.check(play.action("inspect nobody")).code)
    while "stealth.spotted" not in kinds(play.does("search")):
        pass
    play.does("inspect thief")


def test_trust_debts_leverage_and_standing_open_a_door():
    asked = [
        {"npc-relationship-at-least": {"npcId": "ana", "axis": "trust", "amount": 20}},
        {"obligation-exists": {"npcId": "ana", "direction": "npc-owes-player"}},
        {"leverage-at-least": {"currency": "favor", "amount": 5}},
        {"faction-access": {"factionId": "guild", "minLevel": "normal"}},
        "faction:guild:>=5",
    ]
    given = [
        {"relationship-adjust": {"npcId": "ana", "axis": "trust", "delta": 5}},
        {"set-obligation": {"npcId": "ana", "direction": "npc-owes-player"}},
        {"leverage-adjust": {"currency": "favor", "delta": 5}},
        {"grant-access": {"factionId": "guild", "level": "privileged"}},
        {"adjust-standing": {"faction": "guild", "amount": 5}},
    ]
    zones = [
        {"id": "hall", "name": "Hall", "exits": ["yard"]},
        {"id": "yard", "name": "Yard", "entryGate": {"conditions": asked}},
    ]
    letter = {"items": [{"id": "letter", "useEffects": given}], "playerTemplate": {"startingInventory": ["letter"]}}
    play = Play(stage(person("ana", relations={"player-trust": 15}), zones=zones, **letter, **GUILD))

    assert len(payloads(play.is_refused("move yard", because="move.gated"), "world.zone.gate.refused")[0].unmet) == 5
    play.does("use", tool="letter")
    play.does("move yard")


def test_a_gate_can_ask_for_hiding_and_speaking_ends_it_before_the_first_word():
    gate = {"conditions": ["hidden"]}
    zones = [{"id": "hall", "name": "Hall", "exits": ["yard"]}, {"id": "yard", "name": "Yard", "entryGate": gate}]
    play = Play(stage(person("cook", "yard"), zones=zones))
    play.is_refused("move yard", because="move.gated")
    while "stealth.hidden" not in kinds(play.does("hide")):
        pass
    play.does("move yard")

    assert kinds(play.does("speak cook"))[1:3] == ["stealth.revealed", "dialogue.started"]
