"""How the rules' own events read."""

import pytest

from ai_rpg_engine.core import Engine, random_build, starters
from ai_rpg_engine.presentation import present_all
from random_play import play_at_random
from scenes import Play, person, reraise, stage


def told(play, events):
    return [seen.text for seen in present_all(play.state, events) if seen.text]


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        ({"damage": 5}, "You take 5 damage."),
        ({"heal": 50}, "You recover 8 hp."),
        ({"resource-modify": {"resource": "hp", "amount": -2}}, "You take 2 damage."),
        ({"resource-modify": {"resource": "coin", "amount": -9}}, "You lose 2 coin."),
        ({"heal": {"resource": "coin", "amount": 3}}, "You gain 3 coin."),
    ],
)
def test_no_harm_or_healing_is_silent(effect, sentence):
    hero = {"baseResources": {"hp": 12, "maxHp": 20, "coin": 2}}
    play = Play(stage(beats=[{"id": "it", "effects": effect}], playerTemplate=hero))
    assert told(play, play.engine.command("beat", beatId="it")) == [sentence]


def test_an_ability_names_its_target_and_then_its_harm():
    smite = {"id": "smite", "name": "Smite", "target": {"type": "single"}, "effects": {"damage": 6}}
    play = Play(stage(person("ghoul", type="enemy"), abilities=[{**smite, "ui": {"hitText": "Light falls."}}]))
    sentences = told(play, play.does("use-ability ghoul", abilityId="smite"))
    assert sentences[:2] == ["You use Smite on the Ghoul. Light falls.", "The Ghoul takes 6 damage."]


def test_a_status_that_strikes_back_is_named():
    thorns = {"id": "thorns", "name": "Thorns", "eachRound": {"damage": 2}}
    play = Play(stage(statuses=[thorns], beats=[{"id": "it", "effects": {"apply-status": "thorns"}}]))
    play.engine.command("beat", beatId="it")
    assert "You take 2 damage (Thorns)." in told(play, play.rounds())


@pytest.mark.parametrize("starter", [starter.id for starter in starters()])
def test_every_wording_that_play_reaches_makes_a_sentence(starter):
    for seed in range(3):
        engine = Engine.from_world(starter, seed, on_error=reraise)
        engine.command("join", heroId="built", build=random_build(engine.world, seed))
        for commit in play_at_random(engine, seed, 150):
            for seen in present_all(engine.state, commit.events):
                assert bool(seen.text) == bool(seen.event.payload.worded(seen.event.actor_id == "player"))


@pytest.mark.parametrize(
    ("name", "read"), [("Your Locker", "your Locker"), ("Her Ring", "Her Ring"), ("Herb", "the Herb")]
)
def test_a_name_with_an_owner_takes_no_article(name, read):
    play = Play(stage(items=[{"id": "it", "name": name, "zoneId": "hall"}]))
    assert told(play, play.does("take it")) == [f"You take {read}."]


def test_a_long_name_does_not_split_the_verb():
    play = Play(stage(landmarks=[{"id": "berth", "name": "berth at the far end", "zoneId": "hall"}]))
    assert told(play, play.does("inspect berth")) == ["You look over the berth at the far end."]
