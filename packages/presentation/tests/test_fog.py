"""Two worlds that differ only in what a viewer cannot know send that viewer the same bytes."""

import copy
import json
import random
from importlib.resources import files

import msgspec
import pytest
import yaml

from ai_rpg_engine.core import Action, Engine, Module, Payload, Public, Record, Round, load_world
from ai_rpg_engine.core.values.digest import hash_text, short_hash
from ai_rpg_engine.core.values.patches import apply_patches
from ai_rpg_engine.presentation import View, describe_scene
from random_play import play_at_random
from scenes import person, reraise, stage

CHAPEL = yaml.safe_load((files("ai_rpg_engine.core") / "starters/chapel-threshold.yaml").read_bytes())
# What a second hero needs for a whole game of their own, under other ids, where the viewer can never go.
SHARED = {"statuses", "abilities", "endings", "progressionTrees"}
TWINNED = [key for key, value in CHAPEL.items() if isinstance(value, list) and key not in SHARED]
FLAGS = ["lamp-restored", "name-spoken", "pilgrim-warned", "aldric-told", "ring-shown", "register-explained"]


def with_an_annex(secret):
    ids = {record["id"] for key in TWINNED for record in CHAPEL[key] if "id" in record} | {*FLAGS, *CHAPEL["factions"]}

    def renamed(value):
        if isinstance(value, dict):
            return {key: renamed(member) for key, member in value.items()}
        if isinstance(value, list):
            return [renamed(member) for member in value]
        return f"annex-{value}" if isinstance(value, str) and value in ids else value

    world = copy.deepcopy(CHAPEL)
    for key in TWINNED:
        world[key] += renamed(CHAPEL[key])
    world["factions"] |= {f"annex-{key}": renamed(faction) for key, faction in CHAPEL["factions"].items()}
    # The annex's opening quest would be offered to every hero, the viewer too.
    world["quests"] = [quest for quest in world["quests"] if quest["id"] != "annex-the-wardens-rest"]
    for record in (*world["zones"], *world["entities"], *world["items"]):
        if record["id"].startswith("annex-"):
            record["name"] += f" {secret}"
    for record in world["entities"]:
        record["custom"] = {**record.get("custom", {}), "motive": secret}
    world["globals"] = {"password": secret}
    world["playerTemplate"]["baseResources"]["hp"] = 400
    return load_world(world)


def received(engine, view, commits):
    """Everything that a fogged connection is sent, or could ask for, at this point."""
    update = view.follow(commits)
    rows = engine.list_actions()
    guesses = [
        engine.action(verb, [name]) for verb in ("inspect", "attack", "move") for name in ("annex-pilgrim", "spy")
    ]
    previews = [
        [seen[:4] for seen in view.preview(action)] for action in (*guesses, *(row.bare.action for row in rows))
    ]
    sent = [seen[:4] for seen in update.events], describe_scene(engine.state), rows, previews
    return view.document.delta(update.writes), view.document.hashes(version=2), msgspec.json.encode(sent)


def transcript(world, seed, spy_seed, modules=()):
    engine = Engine(world, seed, modules=modules, on_error=reraise)
    engine.command("join", heroId="spy", name=f"Spy {spy_seed}", zoneId="annex-chapel-entrance")
    view, mine, theirs = View(engine), random.Random(seed), random.Random(spy_seed)
    sent = [view.document.snapshot()]
    while engine.tick < 400 and not engine.state.ending:
        for hero_id, rng in (("player", mine), ("spy", theirs), ("spy", theirs)):
            choices = engine.available_actions(hero_id)
            verb = rng.choice([*dict.fromkeys(choice.action.verb for choice in choices), "move", "move", "attack"])
            action = rng.choice([c.action for c in choices if c.action.verb == verb] or [Action("yodel", hero_id)])
            sent.append(received(engine, view, [engine.submit(action)]))
        sent.append(received(engine, view, [engine.submit(Round()) for _ in range(mine.randint(0, 2))]))
    sent += [msgspec.json.encode([seen[:4] for seen in view.replay()]), View(engine).document.snapshot()]
    return sent, {event.type for event in engine.query_events() if "player" not in event.witnesses}


@pytest.fixture(scope="module")
def twins():
    return with_an_annex("CANARY-7"), with_an_annex("LINNET-90")


@pytest.mark.parametrize("seed", range(4))
def test_what_the_viewer_cannot_know_changes_no_byte(twins, seed):
    (one, unseen), (other, _) = transcript(twins[0], seed, 100 + seed), transcript(twins[1], seed, 200 + seed)

    assert one == other
    assert "CANARY" not in repr(one)
    assert {kind.partition(".")[0] for kind in unseen} >= {"combat", "item", "dialogue", "world", "progression"}


class Toll(Record):
    count: int


class Gossip(Payload):
    event_type = "leak.gossip"
    reach = "everyone"

    text: str


def leaky(how):
    rules = Module("leak")
    tolls = rules.table("tolls", Toll, public=Public("everyone"))
    rules.event(Gossip)

    @rules.on("world.zone.entered")
    def blab(turn, event):
        if how == "table":
            turn.put(tolls, "doors", Toll(turn[tolls].get("doors", Toll(0)).count + 1))
        else:
            turn.emit(Gossip("A door bangs."))

    return rules


@pytest.mark.parametrize("how", ["table", "event"])
def test_a_leaky_module_is_caught(twins, how):
    assert transcript(twins[0], 1, 101, [leaky(how)])[0] != transcript(twins[1], 1, 201, [leaky(how)])[0]


def test_someone_hiding_in_the_same_room_changes_no_byte_and_nor_does_a_strangers_sheet():
    def seen(*people):
        engine = Engine(stage(*people, items=[{"id": "knife"}]), 3)
        view = View(engine)
        steps = [engine.action("wait"), Round(), engine.action("attack", ["lurker"]), engine.action("inspect", ["ana"])]
        return [view.document.snapshot(), *(received(engine, view, [engine.submit(step)]) for step in steps)]

    lurker = person("lurker", hidden=True, baseStats={"instinct": 30})
    armed = person("ana", inventory=["knife"], baseStats={"will": 9}, baseResources={"coin": 7}, custom={"plot": "x"})
    assert seen(person("ana")) == seen(armed, lurker)


@pytest.mark.parametrize("seed", range(4))
def test_a_view_that_follows_commits_equals_a_fresh_one_and_its_mirror_verifies(seed):
    engine = Engine.from_world("chapel-threshold", seed, on_error=reraise)
    view = View(engine)
    mirror = apply_patches({}, json.loads(view.document.snapshot()))
    lasting = view.document.project(omit_event_log=True)
    for step in range(120):
        update = view.follow(list(play_at_random(engine, f"{seed}:{step}", 1 + step % 3)))
        apply_patches(mirror, json.loads(view.document.delta(update.writes)))
        assert short_hash(hash_text(mirror)) == view.document.hashes()[0]
        assert View(engine).document.text(lasting) == view.document.text(lasting)


def test_a_zone_stays_as_it_was_last_seen():
    district = {"id": "ward", "name": "Ward", "zoneIds": ["hall"]}
    engine = Engine(stage(person("ana"), districts=[district]))
    view = View(engine)
    engine.watch(lambda commit: view.follow([commit]))

    def zones():
        return json.loads(view.document.text())["zones"]

    assert zones().keys() == {"hall", "yard"}
    assert zones()["yard"]["unexplored"]
    engine.submit_action("move", ["yard"])
    engine.command("shock", districtId="ward", metric="stability", delta=-45)
    assert "scene" not in zones()["hall"]
    assert "ana" not in json.loads(view.document.text())["entities"]
    engine.submit_action("move", ["hall"])
    assert "dressing:ruined" in zones()["hall"]["scene"]["variantTags"]
