"""The starter Cold Berth, played by the labels that a player reads."""

import pytest

from ai_rpg_engine.core import Engine, load_world
from recordings import SEEDS, follow, labels, recorded
from scenes import kinds, payloads, reraise

WORLD = load_world("cold-berth")
WIN = "cold-berth-nine-fifteen"
LAND = ("Talk to the Helm", "What if we land now?", "Wake them. Take us down.")
SIT = ("Talk to the Helm", "What if we wait for spring?", "I will take the chair.")


def begin(start=None):
    return Engine(WORLD, SEEDS["cold-berth"], start=start, on_error=reraise)


def run(engine, effect, **params):
    engine.command("effect", type=effect, params=params)


def ending(events):
    (ended,) = payloads(events, "game.ended")
    return ended


@pytest.fixture(scope="module")
def captain_down():
    engine = begin()
    follow(engine, *recorded(WIN, until="Talk to the Helm"))
    return engine.serialize()


@pytest.fixture
def at_the_helm(captain_down):
    return Engine.deserialize(captain_down, WORLD, on_error=reraise)


def test_the_recorded_win_goes_through_every_phase_and_ends_with_marga_in_the_chair():
    engine = begin()
    events = follow(engine, *recorded(WIN))
    assert engine.state.ending == {"id": "nine-fifteen", "outcome": "victory"}
    phases = [phase.narrative_key for phase in payloads(events, "boss.phase.transition")]
    assert phases == ["earthed", "all-hands", "general-alarm", "tired"]


def test_a_robber_can_creep_past_the_loader_and_desert():
    engine = begin()
    events = follow(engine, *recorded("cold-berth-seats-one"))
    assert engine.state.ending == {"id": "seats-one", "outcome": "draw"}
    assert "stealth.hidden" in kinds(events)
    assert "loader" not in [fall.entity_id for fall in payloads(events, "combat.entity.defeated")]


def test_the_landing_remembers_what_was_found(at_the_helm):
    ended = ending(follow(at_the_helm, *LAND))
    assert (ended.ending_id, ended.outcome) == ("landfall", "victory")
    assert "valley steams" in ended.text
    assert "barley" in ended.text
    assert "open ice" not in ended.text


@pytest.mark.parametrize(("mended", "expected"), [(True, "long-watch"), (False, "the-list-goes-on")])
def test_taking_the_chair_ends_the_list_only_if_the_pump_is_mended(at_the_helm, mended, expected):
    run(at_the_helm, "set-flag", flag="pump-mended", value=mended)
    assert ending(follow(at_the_helm, *SIT)).ending_id == expected


def test_a_hero_who_joins_late_can_walk_to_the_bridge_and_give_the_order(at_the_helm):
    at_the_helm.command("join", heroId="late")
    way = ("Go to the Thaw Ward", "Go to the Spine", "Go to the Wardroom", "Go to the Bridge")
    assert ending(follow(at_the_helm, *way, *LAND, hero="late")).ending_id == "landfall"


def test_each_of_a_party_finds_a_hood_and_none_can_desert():
    engine = begin("stores")
    engine.command("join", heroId="second", zoneId="stores")
    for hero in engine.state.hero_ids:
        follow(engine, "Examine the Hood Rack", hero=hero)
        assert "Equip the Vacuum Hood" in labels(engine, hero)
    run(engine, "teleport", zoneId="boat-bay")
    follow(engine, "Examine Captain's Gig")
    assert "launch-card" not in engine.state.entities[engine.state.player_id].inventory


@pytest.mark.parametrize(("heroes", "mates"), [(1, []), (2, ["first-mate"]), (3, ["first-mate", "second-mate"])])
def test_the_bridge_is_manned_to_suit_the_party(heroes, mates):
    engine = begin("bridge")
    for number in range(1, heroes):
        engine.command("join", heroId=f"hero-{number}")
    engine.advance_round()
    assert [key for key in ("first-mate", "second-mate") if engine.state.entities[key].zone_id] == mates


def test_the_hull_needs_a_hood_and_the_air_runs_out():
    engine = begin("boat-bay")
    assert "Go to the Hull" not in labels(engine)
    run(engine, "grant-item", itemId="vacuum-hood")
    run(engine, "teleport", who="limpet", zoneId="stores")
    events = follow(engine, "Equip the Vacuum Hood", "Go to the Hull") + engine.advance_round(8)
    assert "hazard.damage.applied" not in kinds(events)
    assert "hazard.damage.applied" in kinds(engine.advance_round(5))


def test_the_chair_mends_the_captain_between_visits():
    engine = begin("bridge")
    follow(engine, "Use Haymaker on Captain Teague")
    wounded = engine.state.entities["captain"].resources["hp"]
    engine.advance_round()
    assert engine.state.entities["captain"].resources["hp"] == wounded < 120
    run(engine, "teleport", zoneId="cabin")
    engine.advance_round(4)
    assert engine.state.entities["captain"].resources["hp"] == 120


def test_tally_stands_in_for_marga():
    engine = begin()
    run(engine, "set-flag", flag="power-on")
    follow(engine, "Talk to Tally", "I am short of hands, and you have six.")
    assert engine.state.entities["tally"].leader_id == engine.state.player_id


@pytest.mark.parametrize(
    ("beat", "sign"),
    [("brownout", "effect.resource.modified"), ("sweep", "world.zone.entered"), ("clerical-error", "item.acquired")],
)
def test_a_host_can_fire_each_beat(beat, sign):
    assert {"story.narrated", sign} <= set(kinds(begin().command("beat", beatId=beat)))
