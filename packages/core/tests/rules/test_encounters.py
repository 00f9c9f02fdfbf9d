import pytest

from ai_rpg_engine.core import Engine
from random_play import play_at_random
from scenes import CAREFUL, Play, payloads, person, reraise, stage

RAT = {"id": "rat", "name": "Rat", "type": "enemy", "aiProfile": "passive"}
BLAST = {"id": "blast", "name": "Blast", "target": {"type": "all-enemies"}, "effects": {"damage": 99}}


def lair(*people, content=None, **fields):
    anchor = {"id": "nest", "zoneId": "yard", "enemyIds": ["rat", "rat"], "probability": 1, **fields}
    return stage(*(people or [RAT]), encounterAnchors=[anchor], abilities=[BLAST], **(content or {}))


def visit(play):
    if play.hero.zone_id == "yard":
        play.does("move hall")
    return [
        name for group in payloads(play.does("move yard"), "encounter.spawned") for name in group.spawned_entity_names
    ]


def test_an_ambush_is_told_once_and_its_members_can_be_told_apart():
    play = Play(lair())
    events = play.does("move yard")
    assert [group.spawned_entity_names for group in payloads(events, "encounter.spawned")] == [("Rat", "Rat 2")]
    assert {declared.actor_id for declared in payloads(events, "action.declared")} == {"player"}
    assert visit(Play(lair({**RAT, "zoneId": "field"}))) == ["Rat 2", "Rat 3"]


def test_no_second_group_comes_while_one_lives_or_during_the_cooldown_after_it():
    play = Play(lair(cooldownTurns=2))
    assert visit(play)
    play.rounds(3)
    assert not visit(play)
    play.does("use-ability", abilityId="blast")
    play.rounds()
    assert not visit(play)
    play.rounds()
    assert visit(play)


def test_the_state_does_not_grow_with_the_number_of_fights():
    armed = {**RAT, "equipment": {"armor": "hide"}, "startingStatuses": ["mange"]}
    hide = {"id": "hide", "slot": "armor", "resourceModifiers": {"hp": 2}}
    play, sizes = Play(lair(armed, content={"items": [hide]})), []
    for _ in range(4):
        assert visit(play) == ["Rat", "Rat 2"]
        play.does("use-ability", abilityId="blast")
        play.rounds()
        sizes.append({table: len(play.state[table]) for table in play.state.rulebook.tables})
    assert sizes[1] == sizes[3]


@pytest.mark.parametrize(
    ("probability", "safety", "least", "most"), [(0, -50, 0, 0), (1, 50, 200, 200), (0.5, 0, 80, 120), (0.5, 20, 8, 35)]
)
def test_a_safe_district_sways_any_chance_but_0_and_1(probability, safety, least, most):
    town = {
        "districts": [{"id": "town", "name": "Town", "zoneIds": ["yard"]}],
        "globals": {"district_town_safety": safety},
    }
    engine, met = Engine.from_world(lair(probability=probability, content=town)), 0
    for seed in range(200):
        with engine.trial(seed):
            met += len(payloads(engine.submit_action("move", ["yard"]), "encounter.spawned"))
    assert least <= met <= most


def test_an_anchor_waits_for_its_condition():
    play = Play(lair(condition={"round": 1}))
    assert not visit(play)
    play.rounds()
    assert visit(play)


def test_a_boss_and_a_neighbour_are_never_copied():
    king = {**RAT, "id": "king", "name": "Rat King", "tags": ["boss"]}
    queen = person("queen", "field", type="enemy", tags=["boss"])
    play = Play(lair(RAT, king, queen, person("miller", "field"), enemyIds=["king", "king", "queen", "miller", "rat"]))
    assert visit(play) == ["Rat King", "Rat"]
    assert (play["king"].zone_id, play["queen"].zone_id) == ("yard", "field")
    play.does("use-ability", abilityId="blast")
    play.rounds()
    assert visit(play) == ["Rat"]
    assert any("queen, miller" in note.detail for note in play.engine.intake.dropped)


def test_summoning_has_a_limit_and_old_bodies_are_cleared():
    beats = [{"id": "call", "effects": {"spawn": {"entityId": "rat", "count": 15}}}]
    play = Play(stage(RAT, beats=beats, abilities=[BLAST]))
    for bodies in (0, 8, 8):
        play.engine.command("beat", beatId="call")
        play.engine.command("beat", beatId="call")
        assert len({one.name for one in play.state.people_in("hall")}) == 1 + 20 + bodies
        play.does("use-ability", abilityId="blast")
        play.rounds()


def test_a_new_group_can_come_before_any_round_has_passed():
    play = Play(lair({**RAT, "aiProfile": "aggressive"}))
    visit(play)
    play.rounds()
    play.does("use-ability", abilityId="blast")
    assert visit(play) == ["Rat 3", "Rat 4"]
    assert "rule.failed" not in {event.type for event in play.rounds(2)}


def test_someone_awaited_comes_only_when_a_hero_is_there_to_see_it():
    play = Play(
        stage(*(person(name, "yard", spawnCondition={"round": due}) for name, due in (("early", 1), ("late", 3))))
    )
    play.rounds(2)
    assert play["early"].zone_id is None
    play.does("move yard")
    assert (play["early"].zone_id, play["late"].zone_id) == ("yard", None)
    play.rounds()
    assert play["late"].zone_id == "yard"


@pytest.mark.parametrize("pack", ["minimal", "mode-dungeon", "mode-ocean", "salt-road", "vocabulary-coverage-4.7"])
def test_real_exports_survive_their_own_dangers(shared, pack):
    world = Engine.from_world(shared / "packs" / pack).world
    (anchor,) = world.anchors.values()
    start = world.zones[anchor.zone_id].neighbors[0]
    engine = Engine.from_world(world, 5, start=start, modules=[CAREFUL], on_error=reraise)
    for commit in play_at_random(engine, 5, 200):
        assert "rule.failed" not in {event.type for event in commit.events}
    assert Engine.deserialize(engine.serialize(), world, [CAREFUL]).state_hash() == engine.state_hash()
