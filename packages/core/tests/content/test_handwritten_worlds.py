import codecs
import gc
import json

import pytest

from ai_rpg_engine.core import Engine, load_world, starters
from sample_packs import advice, by_hand, drops, faults, person, refusal, saved, zone

MILL = """\
meta: {name: Le Moulin}
zones:
  - id: ford
    name: Gué
    description: 12:30
    exits: [mill, {targetZoneId: weir, oneWay: true}]
    items: [oar]
  - {id: mill, name: 2024-05-01, entities: [miller], light: null}
  - {id: weir, name: on}
entities:
  - &folk {id: miller, name: Zoë, tags: ["faction:millers"], aiProfile: passive}
  - {<<: *folk, id: boy, zoneId: ford}
items: [{id: oar}, {id: flour-sack, zoneId: mill}]
dialogues:
  - id: chat
    speakers: miller
    entryNodeId: 1
    nodes:
      1: {text: Flour?, choices: [{text: No}, {text: Yes, id: choice-1}]}
"""


@pytest.mark.parametrize("starter", starters(), ids=lambda starter: starter.id)
def test_a_starter_loads_by_its_id_with_nothing_to_remark(starter):
    world = load_world(starter.id)

    assert (world.id, world.title, world.source.base) == (starter.id, starter.title, starter.id)
    assert (drops(world), advice(world)) == ({}, {})
    assert starter.tagline


def test_an_unknown_name_is_offered_the_starters():
    error = refusal("chapel-treshold")

    assert error.stage == "world"
    assert "Did you mean 'chapel-threshold'?" in str(error)


def test_a_world_is_written_without_ceremony(tmp_path):
    world = load_world(saved(tmp_path / "Old Mill.yaml", MILL))

    assert (world.id, world.title, world.start) == ("old-mill", "Le Moulin", "ford")
    assert {z.id: z.neighbors for z in world.zones.values()} == {
        "ford": ("mill", "weir"),
        "mill": ("ford",),
        "weir": (),
    }
    assert [z.name for z in world.zones.values()] == ["Gué", "2024-05-01", "on"]
    assert world.zones["ford"].description[0].text == "12:30"
    assert [(p.zone_id, p.faction, p.ai.profile_id) for p in world.blueprints.values()] == [
        ("mill", "millers", "passive"),
        ("ford", "millers", "passive"),
    ]
    assert world.factions["millers"].name == "Millers"
    assert [(p.item_id, p.zone_id) for p in world.item_placements] == [("oar", "ford"), ("flour-sack", "mill")]
    assert world.items["flour-sack"].name == "Flour Sack"
    node = world.dialogues["chat"].nodes["1"]
    assert [(node.id, r.id, r.text) for r in node.choices] == [("1", "no", "No"), ("1", "choice-1", "Yes")]


def test_a_loaded_world_cannot_be_changed_and_leaves_its_source_alone():
    written = by_hand(factions={"guild": {"name": "Guild"}}, start=None)
    before = json.dumps(written)
    world = load_world(written)

    with pytest.raises(TypeError):
        world.zones["weir"] = world.zones["ford"]
    assert (json.dumps(written), world.source, gc.isenabled()) == (before, None, True)


@pytest.mark.parametrize("suffix", [".yaml", ".json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_the_same_however_it_was_saved(tmp_path, suffix, encoding):
    written = by_hand(entities=[person("zoe", "Zoë 🗡", zoneId="ford")])
    file = tmp_path / f"world{suffix}"
    file.write_bytes(codecs.encode(json.dumps(written, indent=1, ensure_ascii=False).replace("\n", "\r\n"), encoding))

    assert Engine.from_world(file, seed=1).state_hash() == Engine.from_world(written, seed=1).state_hash()


def test_a_folder_is_merged_in_name_order_without_its_other_files(tmp_path):
    saved(tmp_path / "b/mill.json", {"zones": [zone("mill", "ford")], "globals": {"rain": True}})
    saved(tmp_path / "a.yaml", {"zones": [zone("ford", "mill")], "globals": {"day": 1}, "sounds": {"pack": "audio"}})
    for other in (".draft.yaml", ".git/x.json", "manifest.old.json", "pack-meta.json", "audio/cues.json", "notes.txt"):
        saved(tmp_path / other, "[not a world")
    world = load_world(tmp_path)

    assert (list(world.zones), world.globals) == (["ford", "mill"], {"day": 1, "rain": True})
    assert world.sound_packs == (tmp_path.resolve() / "audio",)


def test_a_fault_in_a_folder_names_its_own_file(tmp_path):
    saved(tmp_path / "a.yaml", "start: ford\nzones: [{id: ford, name: Ford}]")
    second = saved(tmp_path / "b.yaml", "start: mill\nzones:\n- {id: mill, name: Mill}\n- {id: ford, name: Again}")

    assert [(p.file, p.line, p.path) for p in refusal(tmp_path).problems] == [
        (str(second), 1, "start"),
        (str(second), 4, "zones[1](ford).id"),
    ]


@pytest.mark.parametrize("name", ["../outside", "link", "absent"])
def test_a_sound_pack_must_lie_inside_the_worlds_folder(tmp_path, name):
    (tmp_path / "outside").mkdir()
    file = saved(tmp_path / "world" / "world.json", by_hand(sounds={"pack": name}))
    (file.parent / "link").symlink_to(tmp_path / "outside")

    assert faults(file)["sounds.pack"].code == "pack.bad_path"


def test_nothing_is_guessed_for_an_author():
    world = load_world(by_hand(entities=[person("ghost")], items=[{"id": "oar"}], pressureHotspots=[{"id": "flood"}]))

    assert (world.blueprints["ghost"].zone_id, world.item_placements) == (None, ())
    assert "ghost" in advice(world)["pack.placements"]
    assert drops(world) == {"pack.pressureHotspots": "evaluated-not-mapped"}


def test_a_choice_keeps_its_made_up_id_when_choices_are_reordered():
    choices = [{"text": text} for text in ("Any work?", "Да", "Нет", "...")]
    choices += [{"text": "Go on.", "nextNodeId": "hi"}, {"text": "Go on."}]

    def ids(written):
        dialogue = {"id": "d", "entryNodeId": "hi", "nodes": {"hi": {"text": "Well?", "choices": written}}}
        return [reply.id for reply in load_world(by_hand(dialogues=[dialogue])).dialogues["d"].nodes["hi"].choices]

    assert ids(choices) == ids(choices[::-1])[::-1]
    assert [ids(choices)[n] for n in (0, 4, 5)] == ["any-work", "go-on-hi", "go-on-end"]
    assert all(name.isascii() for name in ids(choices))


def test_a_stage_may_end_by_when_or_by_an_effect_elsewhere():
    def quest(quest_id, **first):
        stages = [{"id": "a", "name": "A", "failStage": "b", **first}, {"id": "b", "name": "B"}]
        return {"id": quest_id, "name": "Q", "stages": stages}

    quests = [quest("walk", when={"visited": "mill"}), quest("told")]
    world = load_world(by_hand(quests=quests, beats=[{"id": "done", "effects": {"complete-quest": "told"}}]))
    assert list(world.quests) == ["walk", "told"]


def test_a_person_may_carry_two_of_an_item():
    rat = {"id": "rat", "name": "Rat", "zoneId": "mill", "inventory": ["oar", "oar"]}
    assert load_world(by_hand(items=[{"id": "oar"}], entities=[rat])).blueprints["rat"].inventory == ("oar", "oar")
