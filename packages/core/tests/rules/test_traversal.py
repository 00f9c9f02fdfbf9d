import pytest

from scenes import Play, kinds, payloads, person, stage

KEY = {"items": [{"id": "key", "name": "Key", "zoneId": "hall"}]}


def behind(gate, way="yard", **content):
    zones = [{"id": "hall", "name": "Hall", "exits": [way]}, {"id": "yard", "name": "Yard", **gate}]
    return Play(stage(zones=zones, **content))


def test_a_far_zone_and_a_nonexistent_one_are_refused_alike():
    play = Play(stage())
    far, none = (
        payloads(play.is_refused(f"move {to}", because="move.no_way"), "action.rejected") for to in ("field", "moon")
    )
    assert far == none


def test_a_hard_gate_gives_the_authors_reason_until_its_key_is_carried():
    play = behind({"entryGate": {"conditions": [{"has-item": "key"}, "sorcery"], "reason": "Locked."}}, **KEY)
    events = play.is_refused("move yard", because="move.gated")

    assert kinds(events) == ["action.declared", "world.zone.gate.refused", "action.resolved"]
    assert events[1].payload.reason == "Locked."
    assert [(unmet.type, unmet.unevaluable) for unmet in events[1].payload.unmet] == [
        ("has-item", False),
        ("sorcery", True),
    ]
    assert any("'sorcery'" in note.detail for note in play.engine.intake.dropped)


def test_a_soft_gate_warns_and_lets_through():
    events = behind({"entryGate": {"conditions": "never", "mode": "soft"}}).does("move yard")
    assert kinds(events)[1:3] == ["world.zone.gate.warned", "world.zone.entered"]


def test_an_exit_has_a_condition_of_its_own():
    play = behind({}, way={"targetZoneId": "yard", "condition": {"has-item": "key"}}, **KEY)
    play.is_refused("move yard", because="move.gated")
    play.does("take", tool="key")
    play.does("move yard")
    assert play.engine.snapshot()["locationId"] == "yard"


@pytest.mark.parametrize(
    ("condition", "opens"),
    [
        ({"any": ["never", "always"]}, True),
        ({"all": ["always", "never"]}, False),
        ({"not": "never"}, True),
        ({"not": {"any": ["never", "flag:lit"]}}, False),
        ({"not": "tpyo"}, False),
        ({"any": ["tpyo", "always"]}, True),
        ({"global-equals": {"key": "lit", "value": 1}}, False),
        ({"global-compare": {"key": "coins", "op": ">", "value": 2}}, True),
        ({"stat": {"id": "vigor", "value": 3}}, True),
        ({"resource": {"id": "hp", "op": "<", "value": 3}}, False),
        ({"type": "time-of-day", "params": {"when": "dusk"}}, True),
        ("random:1", True),
        ("random:0", False),
        ({"visited": "yard"}, False),
    ],
)
def test_conditions_nest_and_a_typo_never_opens_a_door(condition, opens):
    play = behind({"entryGate": {"conditions": [condition]}}, globals={"lit": True, "coins": 3, "time-of-day": "dusk"})
    assert bool(play.offered("move")) == opens


BOLT = {"id": "bolt", "consumed": False, "useTarget": "friend", "useEffects": {"damage": 999}}
DEADLY = {"items": [BOLT], "playerTemplate": {"startingInventory": ["bolt"]}}


def test_the_last_boss_down_is_victory_and_then_actions_are_refused_while_rounds_tick():
    play = Play(stage(person("one", tags=["boss"]), person("two", tags=["role:boss"]), **DEADLY))
    assert "game.ended" not in kinds(play.does("use one", tool="bolt"))
    assert payloads(play.does("use two", tool="bolt"), "game.ended")[0].outcome == "victory"

    play.is_refused("wait", because="game.over")
    assert (play.rounds(), play.engine.tick, play.engine.available_actions()) == ([], 4, [])


def test_defeat_takes_every_hero_and_a_world_with_no_boss_is_open_ended():
    play = Play(stage(person("rat"), **DEADLY))
    play.join("mara")
    play.does("use rat", tool="bolt")
    play.does("use", tool="bolt")

    play.is_refused("wait", because="action.fallen")
    assert play.state.ending is None
    play.does("use", tool="bolt", by="mara")
    assert play.state.ending == {"id": "defeat", "outcome": "defeat"}


def test_an_ending_is_data():
    play = Play(stage(endings=[{"id": "away", "outcome": "draw", "when": {"in-zone": "yard"}, "text": "You leave."}]))
    assert payloads(play.does("move yard"), "game.ended")[0].text == "You leave."
