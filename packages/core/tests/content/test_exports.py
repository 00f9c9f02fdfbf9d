import pytest

from ai_rpg_engine.core import Engine, load_world, overlay, read_manifest, read_pack
from sample_packs import advice, drops, export, faults, person, talk, zone


def test_every_real_export_holds_together_alone_and_over_the_chapel(shared):
    chapel = load_world("chapel-threshold")
    folders = [file.parent for file in sorted(shared.glob("packs/*/content-pack.json"))]
    assert len(folders) >= 18
    for folder in folders:
        pack, manifest = read_pack(folder / "content-pack.json"), read_manifest(folder / "manifest.json")
        alone = load_world(folder)
        assert (alone.id, alone.title) == (manifest.id, manifest.title)
        assert all(dialogue.speakers for dialogue in alone.dialogues.values())
        for world in (alone, overlay(chapel, pack, manifest)):
            people = world.blueprints.keys()
            assert all(people >= set(dialogue.speakers) for dialogue in world.dialogues.values())
            assert all(anchor.enemy_ids and people >= set(anchor.enemy_ids) for anchor in world.anchors.values())
            assert all(world.blueprints[written.id].zone_id in world.zones for written in pack.content.entities)
            assert Engine.from_world(world, seed=1).state_hash()


def test_salt_roads_seal_lies_outside_the_warehouse(shared):
    world = load_world(shared / "packs/salt-road/content-pack.json")

    assert [(p.item_id, p.zone_id != "bonded-warehouse") for p in world.item_placements] == [("guild-seal", True)]
    assert "traversal-core" in world.wanted_modules
    assert drops(world) == {"zones[3](long-quay).hazards": "inert-without-pack-code"}
    assert "aiProfile" not in repr(world.intake)


def test_speakers_are_found_by_nickname_tag_and_placement():
    people = [person("master", "Guild Master Voss"), person("a", tags=["dialogue:gossip"]), person("b")]
    placements = [{"entityId": "b", "zoneId": "ford", "dialogueId": "gossip"}]
    dialogues = [talk("deal", "VOSS"), talk("gossip", "nobody")]
    world = load_world(export(entities=people, placements=placements, dialogues=dialogues))

    assert [dialogue.speakers for dialogue in world.dialogues.values()] == [("master",), ("a", "b")]
    assert "'master'" in advice(world)["dialogues[0](deal).speakers[0]"]
    assert "dialogues[1](gossip).speakers[0]" in drops(world)


def test_an_encounter_gets_an_enemy_or_is_dropped():
    unknown = {"id": "crypt", "zoneId": "ford", "encounterType": "undead", "enemyIds": ["bone-hound"]}
    empty = {"id": "brawl", "zoneId": "mill", "enemyIds": []}
    world = load_world(export(entities=[person("rat", type="enemy")], encounterAnchors=[unknown, empty]))

    assert [anchor.enemy_ids for anchor in world.anchors.values()] == [("bone-hound",), ("rat",)]
    hound = world.blueprints["bone-hound"]
    assert (hound.name, hound.type, hound.zone_id, hound.base_stats) == ("Bone Hound", "enemy", None, {})
    assert drops(load_world(export(encounterAnchors=[empty]))).keys() == {"encounterAnchors[0](brawl).enemyIds"}


def test_tags_name_factions_and_ids_become_names():
    people = [person("npc-keeper", "npc-keeper", tags=["faction:keepers"]), person("b", tags=["faction:UNKNOWN"])]
    world = load_world(export(entities=people, entityAi={"b": {"profileId": "cautious", "goals": ["hide"]}}))

    assert [(p.name, p.faction) for p in world.blueprints.values()] == [("Keeper", "keepers"), ("B", None)]
    assert (list(world.factions), world.blueprints["b"].ai.goals) == (["keepers"], ("hide",))


def test_ways_are_gathered_from_wherever_they_are_written():
    zones = [zone("ford", exits=[{"targetZoneId": "mill"}]), zone("mill", "ford"), *map(zone, ("loft", "hut", "isle"))]
    ladder = {"fromZoneId": "mill", "toZoneId": "loft", "bidirectional": False, "label": "up", "condition": "flag:lit"}
    world = load_world(
        export(
            zones=zones,
            connections=[ladder],
            transitions=[{"zoneId": "loft", "targetZoneId": "ford", "label": "the chute"}],
            buildings=[{"zoneId": "ford", "interiorZoneId": "hut"}],
            spawnPoints=[{"id": "a", "zoneId": "hut"}, {"id": "b", "zoneId": "mill", "isDefault": True}],
        )
    )

    assert {z.id: z.neighbors for z in world.zones.values()} == {
        "ford": ("mill", "hut"),
        "mill": ("ford", "loft"),
        "loft": ("ford",),
        "hut": ("ford", "isle"),
        "isle": ("hut",),
    }
    (way,) = world.zones["mill"].exits
    assert (way.label, way.condition.type, world.start) == ("up", "has-flag", "mill")


def test_a_lone_player_entity_is_the_hero():
    me = person("ada", type="player", inventory=["oar"], baseStats={"vigor": 7})
    world = load_world(export(entities=[me], placements=[{"entityId": "ada", "zoneId": "mill"}], items=[{"id": "oar"}]))

    assert (world.hero_id, world.start, world.blueprints, world.item_placements) == ("ada", "mill", {}, ())
    assert (world.hero.starting_inventory, world.hero.base_stats) == (("oar",), {"vigor": 7})


def test_the_earliest_exports_have_friends_placed_near_and_enemies_far():
    legacy = {key: [] for key in ("districts", "dialogues", "items", "progressionTrees")}
    legacy |= {"zones": export()["zones"], "entities": [person("rat", type="enemy"), person("tom")]}

    assert [(p.id, p.zone_id) for p in load_world(legacy).blueprints.values()] == [("rat", "mill"), ("tom", "ford")]


def test_no_key_is_left_behind_its_own_door():
    def locked(zone_id, key, *neighbors):
        gate = {"conditions": [{"type": "has-item", "params": {"id": key}}]}
        return zone(zone_id, *neighbors, entryGate=gate, interactables=["rope", "lamp"])

    zones = [zone("ford", "mill"), locked("mill", "rope", "ford", "loft"), locked("loft", "lamp", "mill")]
    world = load_world(export(zones=zones, items=[{"id": "item-rope", "name": "Rope"}, {"id": "lamp"}]))

    assert world.zones["mill"].entry_gate.conditions[0].params == {"id": "item-rope"}
    assert [(p.item_id, p.zone_id) for p in world.item_placements] == [("item-rope", "ford"), ("lamp", "mill")]


def test_loose_ends_are_tied_and_named():
    frost = {"id": "frost", "trigger": "on-enter", "effects": [{"kind": "status", "statusId": "status-chilled"}]}
    world = load_world(
        export(
            hazardDefinitions=[frost],
            archetypes=[{"id": "delver", "name": "Delver", "progressionTreeId": ""}],
            playerTemplate={"defaultArchetypeId": "delver", "defaultBackgroundId": "gone"},
            weatherFronts=[{"id": "squall"}],
            _debug={"timestamp": 1_800_000_000_000},
        )
    )

    assert (world.statuses["status-chilled"].name, world.hazards["frost"].name) == ("Chilled", "Frost")
    assert (world.build_catalog.archetypes[0].id, world.hero.default_background_id) == ("delver", None)
    assert drops(world).keys() == {
        "pack.weatherFronts",
        "pack.playerTemplate.defaultBackgroundId",
        "hazardDefinitions[0](frost)",
    }


@pytest.mark.parametrize("collections", [{"zones": [zone("ford", "weir")]}, {"start": "weir"}])
def test_a_missing_zone_is_never_guessed(collections):
    assert [problem.code for problem in faults(export(**collections)).values()] == ["pack.unknown_zone"]


def test_a_crowd_makes_few_notes():
    world = load_world(export(entities=[person(f"p{n}", f"p{n}", portrait="x.png") for n in range(1000)]))

    assert len(world.intake.dropped) + len(world.intake.advisories) <= 20
    assert advice(world)["entities[*].name"].startswith("992 more")
