import pytest

from ai_rpg_engine.core import BadInput, Engine, check_build, load_world, random_build
from ai_rpg_engine.core.rules.factions import reputation
from random_play import play_at_random
from scenes import Play, reraise, stage


def pick(name, **fields):
    return {"id": name, "name": name.title(), **fields}


def bonus(stat, amount):
    return {"type": "stat-modifier", "stat": stat, "amount": amount}


PAIR = {"archetypeId": "knight", "disciplineId": "occultist"}
CATALOG = {
    "statBudget": 3,
    "maxTraits": 2,
    "requiredFlaws": 1,
    "archetypes": [
        pick("knight", statPriorities={"vigor": 6, "instinct": 4, "will": 2}, startingTags=["divine"]),
        pick(
            "scout", statPriorities={"instinct": 2, "vigor": 1}, resourceOverrides={"hp": 14}, progressionTreeId="wood"
        ),
        pick("seer", progressionTreeId="stars", grantedVerbs=["scry"]),
    ],
    "backgrounds": [pick("orphan", statModifiers={"will": 1}, factionModifiers={"temple": 10})],
    "traits": [
        pick("sight", category="perk", effects=[bonus("instinct", 1)]),
        pick("iron", category="perk"),
        pick("cursed", category="flaw", effects=[bonus("will", -1)], incompatibleWith=["sight"]),
        pick("frail", category="flaw", effects=[{"type": "resource-modifier", "resource": "hp", "amount": -2}]),
    ],
    "disciplines": [pick("occultist", passive=bonus("will", 2), drawback=bonus("vigor", -1), requiredTags=["divine"])],
    "crossTitles": [{**PAIR, "title": "Grave Warden", "tags": ["warden"]}],
    "entanglements": [{**PAIR, "effects": [{"type": "grant-tag", "tag": "watched"}]}],
}


@pytest.fixture(scope="module")
def world():
    return stage(
        buildCatalog=CATALOG,
        playerTemplate={"baseStats": {"vigor": 5, "instinct": 4, "will": 3}, "defaultArchetypeId": "scout"},
        ruleset={"stats": [{"id": "vigor", "max": 8}]},
        progressionTrees=[pick(tree, nodes=[pick(f"{tree}-lore", cost=0)]) for tree in ("wood", "stars", "common")],
    )


def test_an_empty_build_is_the_template_with_its_default_archetype(world):
    play = Play(world)
    assert play.hero.stats == {"vigor": 6, "instinct": 6, "will": 3}
    assert (play.hero.resources["hp"], play.hero.resources["maxHp"]) == (14, 14)
    assert [choice.action.parameters["treeId"] for choice in play.offered("unlock")] == ["wood", "common"]
    assert any("scry" in note.detail for note in play.engine.intake.dropped)


def test_every_pick_of_a_full_build_shows_on_the_sheet(world):
    build = {
        **PAIR,
        "backgroundId": "orphan",
        "traitIds": ["sight", "frail"],
        "statAllocations": {"vigor": 2, "will": 1},
    }
    play = Play(world, hero={"name": "Edda", "build": build})
    hero = play.hero
    assert hero.stats == {"vigor": 7, "instinct": 5, "will": 6}
    assert (hero.resources["hp"], hero.resources["maxHp"]) == (18, 18)
    assert {"divine", "warden", "watched"} <= set(hero.tags)
    assert (hero.custom["title"], reputation(play.state, "temple")) == ("Grave Warden", 10)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"archetypeId": "night"}, "build.unknown"),
        ({"traitIds": ["iron"]}, "build.needs_flaw"),
        ({"traitIds": ["frail", "frail"]}, "build.repeated_trait"),
        ({"traitIds": ["frail", "iron", "sight"]}, "build.too_many_traits"),
        ({"traitIds": ["sight", "cursed"]}, "build.incompatible"),
        ({"disciplineId": "occultist"}, "build.needs_tag"),
        ({"statAllocations": {"will": 4}}, "build.over_budget"),
        ({"statAllocations": {"will": 5, "vigor": -2}}, "build.negative_points"),
        ({"statAllocations": {"vigor": 3}}, "build.stat_too_high"),
        ({"statAllocations": {"luck": 1}}, "build.unknown"),
        ({"statAllocations": {"will": 1.5}}, "build.malformed"),
        ({"class": "knight"}, "build.malformed"),
    ],
)
def test_a_build_that_breaks_a_rule_is_refused_and_changes_nothing(world, change, code):
    build, play = {"traitIds": ["frail"], **change}, Play(world)
    (fault,) = check_build(world, build)
    assert fault.code == code
    before = play.engine.state_hash()
    with pytest.raises(BadInput) as refusal:
        play.join("mara", build=build)
    assert (str(refusal.value), play.engine.state_hash()) == (fault.reason, before)


def test_a_partial_build_is_faulted_only_once_it_cannot_be_finished(world):
    assert check_build(world, {"traitIds": ["sight"]}, partial=True) == []
    assert check_build(world, {"traitIds": ["sight", "iron"]}, partial=True)[0].field == "traitIds"


def test_random_builds_are_legal_varied_and_repeatable(world):
    builds = [random_build(world, seed) for seed in range(40)]
    assert not any(check_build(world, build) for build in builds)
    assert {build["archetypeId"] for build in builds} == {"knight", "scout", "seer"}
    assert builds[7] == random_build(world, 7)
    assert random_build(stage(), 7) == {}


def test_a_random_hero_can_talk_and_grow_in_every_export(shared):
    seen = set()
    for folder in sorted(path.parent for path in (shared / "packs").glob("*/content-pack.json")):
        world = load_world(folder)
        engine = Engine(world, 3, hero={"build": random_build(world, 3)}, on_error=reraise)
        seen.update(event.type for commit in play_at_random(engine, 3, 120) for event in commit.events)
        assert Engine.deserialize(engine.serialize(), world).state_hash() == engine.state_hash()
    assert {"dialogue.choice.selected", "progression.node.unlocked"} <= seen
