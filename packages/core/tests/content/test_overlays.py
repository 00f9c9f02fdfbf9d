import pytest

from ai_rpg_engine.core import Engine, WorldError, load_world, overlay, read_manifest, read_pack
from sample_packs import advice, by_hand, drops, export, person, saved, talk, zone

BASE = by_hand(
    entities=[person("miller", zoneId="mill"), person("pilgrim", zoneId="ford")],
    items=[{"id": "oar", "zoneId": "ford"}],
    dialogues=[talk("old-chat", "miller", "pilgrim")],
    districts=[{"id": "valley", "name": "Valley", "zoneIds": ["ford", "mill"]}],
    hazardDefinitions=[{"id": "rot", "name": "Rot", "trigger": "on-enter"}],
)


@pytest.fixture
def laid(tmp_path):
    def lay(pack, **manifest):
        pack = read_pack(saved(tmp_path / "pack.json", pack))
        manifest = read_manifest(saved(tmp_path / "manifest.json", {"engineVersion": "*", **manifest}))
        return overlay(load_world(saved(tmp_path / "base.json", BASE)), pack, manifest)

    return lay


def test_a_pack_builds_on_the_base_whose_hero_and_start_stay(laid):
    world = laid(
        {
            "start": "weir",
            "playerTemplate": {"name": "Usurper"},
            "zones": [{"id": "weir", "name": "Weir", "exits": ["mill"]}],
            "placements": [{"entityId": "miller", "zoneId": "weir"}],
            "itemPlacements": [{"itemId": "oar", "entityId": "pilgrim"}],
        }
    )

    assert (world.id, world.start, world.hero.name) == ("base", "ford", "Wanderer")
    assert world.zones["mill"].neighbors == ("ford", "weir")
    assert (world.blueprints["miller"].zone_id, world.blueprints["pilgrim"].inventory) == ("weir", ("oar",))
    assert drops(world)["pack.start"] == drops(world)["pack.playerTemplate"] == "session-scoped"


def test_the_world_holds_together_when_records_are_replaced(laid):
    world = laid(
        export(
            zones=[],
            entities=[person("miller", "New Miller"), person("grey", "Grey Pilgrim")],
            dialogues=[talk("new-chat", "miller"), talk("prayer", "pilgrim")],
            districts=[{"id": "works", "name": "Works", "zoneIds": ["mill"]}],
            hazardDefinitions=[{"id": "rot", "name": "Other", "trigger": "timed"}],
        )
    )

    assert (world.blueprints["miller"].name, world.blueprints["miller"].zone_id) == ("New Miller", "mill")
    assert [dialogue.speakers for dialogue in world.dialogues.values()] == [("pilgrim",), ("miller",), ("grey",)]
    assert [district.zone_ids for district in world.districts.values()] == [("ford",), ("mill",)]
    assert (world.hazards["rot"].name, "pack.hazardDefinitions" in drops(world)) == ("Rot", True)


def test_a_save_finds_the_base_and_its_packs_again(laid, tmp_path):
    engine = Engine.from_world(laid({"zones": [zone("weir", "ford")]}), seed=1)
    (tmp_path / "manifest.json").unlink()

    assert list(Engine.deserialize(engine.serialize()).world.zones) == ["ford", "mill", "weir"]


def test_a_pack_counts_its_collections_and_may_carry_fields_of_its_own(tmp_path):
    pack = read_pack(saved(tmp_path / "pack.json", {"zones": [zone("weir", wallpaper="blue")], "items": []}))

    assert pack.counts == {"zones": 1}
    assert "zones[0](weir).wallpaper" in drops(overlay(load_world(BASE), pack, None))


@pytest.mark.parametrize(
    "wanted",
    [">=3.8.0 <4.0.0", ">=4.0.0 <5.0.0", "2.0.0", "^3.8", "~4.1.2", "3.x", "1 || 4", "<=2.0.0", ">4.9", "^2.1.0"],
)
def test_a_range_that_admits_any_version_from_2_to_4_passes(laid, wanted):
    world = laid({}, engineVersion=wanted, modules=["arc-core"])

    assert world.wanted_modules == ("arc-core",)
    assert advice(world).keys() == {"gate.content-hash"} | ({"gate.engine-version"} if wanted == "2.0.0" else set())


@pytest.mark.parametrize(
    "wanted",
    [">=5", "<2.0.0", "^1.2.3", ">4.0.0 <3.0.0", "3.0.0 - 4.0.0", "3 ||", ">= 3", "3.1.2.3", "* || soon", "", 3, None],
)
def test_any_other_range_is_refused(laid, wanted):
    with pytest.raises(WorldError) as caught:
        laid({}, engineVersion=wanted)

    assert (caught.value.stage, [p.path for p in caught.value.problems]) == ("gate", ["gate.engine-version"])


def test_the_hash_covers_the_pack_as_javascript_spells_it(laid):
    pack = {"zones": [{"id": "a", "name": "Café", "light": 1.0}], "items": [{"id": "x"}], "dialogues": []}
    digest = "sha256:ad2902ac01828ec3b703363e6a22d531f7cf1fcd233b395ef1c0944ac72804dc"
    assert "a" in laid(pack, contentHash=digest).zones

    pack["zones"][0]["light"] = 2
    with pytest.raises(WorldError) as caught:
        laid(pack, contentHash=digest, modules="all")
    assert [problem.path for problem in caught.value.problems] == ["gate.content-hash", "gate.module-ids"]


@pytest.mark.parametrize("text", ["[]", "{", '{"id": "\\u0000"}'])
def test_a_broken_manifest_is_the_manifests_fault(tmp_path, text):
    saved(tmp_path / "content-pack.json", export())
    saved(tmp_path / "manifest.json", text)

    with pytest.raises(WorldError) as caught:
        load_world(tmp_path)
    assert caught.value.stage == "manifest"
