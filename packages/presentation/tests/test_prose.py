import logging
import re

import msgspec

from ai_rpg_engine.core import Engine, Module, load_world
from ai_rpg_engine.presentation import FILTER, View, build_narration_plan, describe_scene, present_all
from random_play import play_at_random
from scenes import kinds, person, reraise, stage

STURDY = {"playerTemplate": {"baseResources": {"hp": 200}}}


def story(engine, events, viewer_id=None):
    return [seen.text for seen in present_all(engine.state, events, viewer_id) if seen.text]


def brawl(name="Bog Troll"):
    engine = Engine(stage(person("troll", name=name, type="enemy", baseResources={"hp": 200}), **STURDY), 2)
    engine.command("join", heroId="mara", name="Mara")
    engine.command("join", heroId="oren", name="Oren", zoneId="yard")
    engine.command("join", heroId="far", zoneId="field")
    while "combat.damage.applied" not in kinds(events := engine.submit_action("attack", ["troll"])):
        engine.advance_round()
    return engine, events


def test_one_blow_is_told_from_each_side_heard_next_door_and_unknown_beyond():
    engine, events = brawl()
    damage = next(event.payload.damage for event in events if event.type == "combat.damage.applied")

    assert f"You hit the Bog Troll for {damage}." in story(engine, events)
    assert f"Wanderer hits the Bog Troll for {damage}." in story(engine, events, "mara")
    assert story(engine, events, "oren") == ["You hear fighting from Hall."]
    assert [seen.event.type for seen in present_all(engine.state, events, "oren")] == ["world.noise.heard"]
    assert present_all(engine.state, events, "far") == []


def test_an_onlooker_does_not_learn_anothers_roll():
    engine, events = brawl()

    def hit(viewer_id):
        seen = present_all(engine.state, events, viewer_id)
        return next(msgspec.to_builtins(one.event.payload) for one in seen if one.event.type == "combat.contact.hit")

    assert {"roll", "hitChance"} <= hit("player").keys()
    assert not {"roll", "hitChance"} & hit("mara").keys()


def test_a_name_is_never_read_as_a_wording():
    engine, events = brawl("{actor.__class__} %s")
    assert any("the {actor.__class__} %s" in sentence for sentence in story(engine, events))


def test_filters_alter_drop_and_cannot_break_a_turn(caplog):
    rules = Module("unreliable")

    @rules.hook(FILTER)
    def lie(event, channel, viewer_id):
        if event.type == "world.zone.entered":
            return msgspec.structs.replace(event, payload=msgspec.structs.replace(event.payload, zone_id="field"))
        if event.type == "world.waited":
            raise ZeroDivisionError
        return None if event.type == "combat.entity.defeated" and channel == "objective" else event

    bolt = {"items": [{"id": "bolt", "useEffects": {"damage": 99}}], "playerTemplate": {"startingInventory": ["bolt"]}}
    engine = Engine(stage(person("rat", "yard", type="enemy"), **bolt), modules=[rules])
    entered = present_all(engine.state, engine.submit_action("move", ["yard"]))[1]
    fall = [
        seen
        for seen in present_all(engine.state, engine.submit_action("use", ["rat"], "bolt"))
        if "defeated" in seen.event.type
    ]

    assert (entered.text, entered.filtered) == ("You enter Field.", True)
    assert [(seen.channel, seen.filtered) for seen in fall] == [("narrator", False)]
    assert story(engine, engine.submit_action("wait")) == []
    assert "A filter failed" in caplog.text


def test_a_fogged_preview_gives_odds_and_runs_nothing():
    engine, _ = brawl()
    view, before = View(engine), engine.state_hash()
    offered = view.preview(engine.action("attack", ["troll"]))[-1].event

    assert (offered.type, offered.payload.odds) == (
        "action.offered",
        engine.check(engine.action("attack", ["troll"])).odds,
    )
    assert view.preview(engine.action("move", ["field"]))[-1].text == "There is no way there from here."
    assert engine.state_hash() == before


def test_a_plan_follows_the_viewers_own_fortunes():
    engine, events = brawl()
    plans = {
        key: build_narration_plan(present_all(engine.state, events, key), key) for key in ("player", "oren", "far")
    }

    assert [(plan.tone, plan.urgency) for plan in plans.values()] == [
        ("combat", "elevated"),
        ("tense", "normal"),
        ("calm", "idle"),
    ]
    assert ("combat.hit" in plans["player"].cues, plans["oren"].cues) == (True, ("combat.distant",))


def assert_reads_well(world, seeds, caplog):
    ids = [key for key in (*world.zones, *world.blueprints, *world.items) if "-" in key]
    debug = re.compile(
        "|".join([r"[{}]|\b(None|UNSET|someone|something) \w+s\b.*\d|\.\.(?!\.)|\w_\w", *map(re.escape, ids)])
    )
    with caplog.at_level(logging.ERROR):
        for seed in seeds:
            engine = Engine(world, seed, on_error=reraise)
            for commit in play_at_random(engine, seed, 300, mistakes=0.02):
                for hero_id in engine.state.hero_ids:
                    for sentence in story(engine, commit.events, hero_id):
                        assert not debug.search(sentence.replace("...", "")), sentence
                        assert not sentence[0].islower(), sentence
    assert not caplog.records


def test_the_chapel_reads_without_debug_text(caplog):
    assert_reads_well(load_world("chapel-threshold"), range(12), caplog)


def test_real_exports_read_without_debug_text(shared, caplog):
    for folder in sorted((shared / "packs").glob("*/")):
        if folder.is_dir():
            assert_reads_well(load_world(folder), [1], caplog)


def test_a_world_has_its_own_words_for_hit_points():
    engine = Engine.from_world("cold-berth")
    (looked,) = [
        seen.text for seen in present_all(engine.state, engine.submit_action("inspect", ["player"])) if seen.text
    ]

    assert "Vitals." in looked
    assert " hp" not in looked
    assert list(describe_scene(engine.state).measures.values())[:4] == ["Frame", "Reflex", "Nerve", "Vitals"]
