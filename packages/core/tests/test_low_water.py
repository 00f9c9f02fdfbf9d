"""The starter Low Water, played by the labels that a player reads."""

import pytest

from ai_rpg_engine.core import Engine, load_world
from ai_rpg_engine.core.rules.zone_state import condition_of
from recordings import SEEDS, follow, labels, recorded
from scenes import kinds, reraise

WORLD = load_world("low-water")


def ending(engine):
    return engine.state.ending and engine.state.ending["id"]


@pytest.fixture
def engine():
    return Engine(WORLD, SEEDS["low-water"], on_error=reraise)


def test_the_case_is_won_without_a_blow(engine):
    events = follow(engine, *recorded("low-water-come-out-even"))
    assert engine.state.ending == {"id": "come-out-even", "outcome": "victory"}
    assert not [kind for kind in kinds(events) if kind.startswith("combat.")]


def test_she_can_be_taken_by_force_and_the_town_hears_of_it(engine):
    events = follow(engine, *recorded("low-water-by-the-back-door"))
    assert engine.state.ending == {"id": "by-the-back-door", "outcome": "victory"}
    assert "rumor.belief.propagated" in kinds(events)
    assert condition_of(engine.state, "fish-market") == "occupied"


def test_signing_the_claim_loses(engine):
    follow(engine, *recorded("low-water-signed-and-sealed"))
    assert engine.state.ending == {"id": "signed-and-sealed", "outcome": "defeat"}


@pytest.mark.parametrize(("beats", "last_round"), [((), 100), (("offshore-wind",), 130)])
def test_the_tide_comes_in_when_it_was_said_to(engine, beats, last_round):
    for beat in beats:
        engine.command("beat", beatId=beat)
    engine.advance_round(last_round - 1)
    assert ending(engine) is None
    assert condition_of(engine.state, "fish-market") == "strained"
    engine.advance_round()
    assert ending(engine) == "high-water"


@pytest.mark.parametrize(("hushed", "expected"), [(True, "fair-copy"), (False, "come-out-even")])
def test_the_lie_holds_only_if_the_lookout_kept_quiet(engine, hushed, expected):
    steps = ["Wheat." if step == "Sand." else step for step in recorded("low-water-come-out-even")]
    if hushed:
        at = steps.index("Talk to Dace")
        follow(engine, *steps[:at])
        while "Talk to Mab" not in labels(engine):
            follow(engine, "Search the area")
        steps = ["Talk to Mab", "Tib, have a word with her.", *steps[at:]]
    follow(engine, *steps)
    assert ending(engine) == expected


def test_a_wrong_name_shuts_the_court_and_leaves_the_boat(engine):
    follow(engine, *recorded("low-water-come-out-even", until="Mr Amory."), "Madam Vosper.", "Talk to Justice Penhale")
    assert not [choice for choice in engine.available_actions() if choice.action.verb == "choose"]
    quests = engine.snapshot()["quests"]
    assert (quests["the-good-intent"]["status"], quests["the-back-door"]["status"]) == ("failed", "active")


def test_hiding_gets_past_the_watchman(engine):
    follow(engine, "Go to the Fish Market", "Go to the Custom House")
    assert "world.zone.gate.warned" in kinds(follow(engine, "Go to the Bond Yard"))
    assert "Go to the Bond Store" not in labels(engine)
    while "Hide" in labels(engine):
        follow(engine, "Hide")
    assert "Go to the Bond Store" in labels(engine)
    follow(engine, "Talk to Old Noy")
    assert "Go to the Bond Store" not in labels(engine)


def test_one_hero_can_argue_what_another_found_out(engine):
    engine.command("join", heroId="junior")
    steps = recorded("low-water-come-out-even")
    in_court = steps.index("Talk to Justice Penhale")
    follow(engine, *steps[:in_court])
    follow(
        engine, "Go to the Fish Market", "Go to Capstan Hill", "Go to the Moot Hall", *steps[in_court:], hero="junior"
    )
    assert ending(engine) == "come-out-even"


def test_the_key_can_be_stolen_and_she_runs_once_the_tide_has_turned(engine):
    events = follow(engine, *recorded("low-water-by-the-back-door", until="Attack Hosken"))
    while "Hide" in labels(engine):
        events += follow(engine, "Hide")
    events += follow(engine, "Examine Hosken's Pocket", *["Wait"] * 40, "Talk to Jenet Carne")
    follow(engine, "I have the key, and Gannet has a boat. Leave Polgarrow, now.")
    assert ending(engine) == "by-the-back-door"
    assert not [kind for kind in kinds(events) if kind.startswith("combat.")]


def test_hush_money_makes_a_hard_winter(engine):
    steps = recorded("low-water-come-out-even")
    follow(engine, *("It was quite empty." if step.startswith("Sell at last") else step for step in steps))
    assert ending(engine) == "hard-winter"


def test_a_host_can_start_the_riot_and_loosen_the_witness(engine):
    engine.command("beat", beatId="bread-riot")
    engine.command("beat", beatId="wick-finds-his-nerve")
    assert condition_of(engine.state, "custom-house") == "damaged"
    follow(engine, "Go to the Fish Market", "Talk to Pell")
    assert "What burns white and leaves no smell?" in labels(engine)
