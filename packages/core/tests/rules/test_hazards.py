import pytest

from ai_rpg_engine.core import Engine
from scenes import Play, kinds, payloads, person, stage

HURTS = {"kind": "damage", "amount": 2}


def yard_with(*effects, trigger="on-enter", people=(), tags=(), content=None, **fields):
    hazard = {"id": "pit", "name": "Pit", "trigger": trigger, "effects": list(effects), **fields}
    zones = [
        {"id": "hall", "name": "Hall", "exits": ["yard"]},
        {"id": "yard", "name": "Yard", "exits": ["field"], "hazardRefs": ["pit"]},
        {"id": "field", "name": "Field"},
    ]
    hero = {"tags": list(tags)}
    return Play(stage(*people, zones=zones, hazardDefinitions=[hazard], playerTemplate=hero, **(content or {})))


def harm(events):
    return sum(blow.damage for blow in payloads(events, "combat.damage.applied") if blow.cause)


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [("on-enter", [2, 0, 0, 0]), ("per-turn", [0, 8, 0, 0]), ("timed", [0, 4, 0, 0]), ("on-exit", [0, 0, 2, 0])],
)
def test_each_trigger_strikes_at_its_own_time(trigger, expected):
    play = yard_with(HURTS, trigger=trigger, everyRounds=2)
    steps = [play.does("move yard"), play.rounds(4), play.does("move field"), play.rounds(4)]
    assert [harm(events) for events in steps] == expected


def test_a_deadly_hazard_ends_the_game_in_the_move():
    events = yard_with({"kind": "instakill"}).does("move yard")
    assert {"hazard.damage.applied", "game.ended"} <= set(kinds(events))
    assert payloads(events, "combat.entity.defeated")[0].defeated_by == "pit"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"immuneTags": ["nimble"], "tags": ["nimble"]}, 0),
        ({"condition": {"has-flag": "sprung"}}, 0),
        ({"weatherConditions": ["storm"]}, 2),
        ({"weatherConditions": ["storm"], "content": {"globals": {"weather": "storm"}}}, 2),
        ({"weatherConditions": ["storm"], "content": {"globals": {"weather": "fair"}}}, 0),
    ],
)
def test_immunity_a_condition_and_the_weather_decide_who_is_hurt(fields, expected):
    assert harm(yard_with(HURTS, **fields).does("move yard")) == expected


def test_lingering_damage_is_a_share_of_hit_points_and_follows_the_victim_out():
    play = yard_with(
        {"kind": "damage", "amount": 0.1, "amountIsPercentMaxHp": True, "durationTicks": 2}, trigger="per-turn"
    )
    play.does("move yard")
    assert [harm(play.rounds()) for _ in range(3)] == [0, 2, 2]
    play.does("move field")
    assert [harm(play.rounds()) for _ in range(3)] == [2, 2, 0]


def test_fire_burns_without_any_status_being_written():
    play = yard_with({"kind": "ignite", "igniteChance": 1}, {"kind": "status", "statusId": "wet", "chance": 0})
    play.does("move yard")
    assert [status.status_id for status in play.hero.statuses] == ["burning"]
    assert harm(play.rounds(5)) == 3


@pytest.mark.parametrize(("stacking", "stacks", "ends"), [("stack", 2, 5), ("refresh", 1, 5), ("ignore", 1, 4)])
def test_a_hazards_status_stacks_as_it_says(stacking, stacks, ends):
    play = yard_with({"kind": "status", "statusId": "wet", "stacking": stacking}, trigger="per-turn")
    play.does("move yard")
    play.rounds(2)
    assert [(status.stacks, status.expires_at_round) for status in play.hero.statuses] == [(stacks, ends)]


def test_a_lasting_hazard_waits_for_a_hero_and_spares_those_who_live_there():
    people = [person("keeper", "yard"), person("rat", "yard", type="enemy", aiProfile="passive")]
    play = yard_with(HURTS, trigger="per-turn", people=people)
    assert harm(play.rounds(2)) == 0
    play.does("move yard")
    assert [blow.entity_id for blow in payloads(play.rounds(), "hazard.damage.applied")] == ["player", "rat"]


def test_hard_going_costs_stamina_but_never_stops_a_move():
    play = yard_with(moveCostDelta=5)
    for words in ("move yard", "move hall", "move yard", "move hall", "move yard"):
        play.does(words)
    assert play.hero.resources["stamina"] == 0


def test_only_fliers_cross_a_chasm_and_the_author_is_told_what_lies_beyond():
    play = yard_with(passable="flying-only")
    play.is_refused("move yard", because="move.impassable")
    assert any("cannot reach yard, field" in note.message for note in play.engine.intake.advisories)
    yard_with(passable="flying-only", tags=["flying"]).does("move yard")
    yard_with(passable="never", tags=["flying"]).is_refused("move yard", because="move.impassable")


def test_the_salt_roads_quay_is_slippery(shared):
    engine = Engine.from_world(shared / "packs" / "salt-road", start="weighing-floor")
    assert harm(engine.submit_action("move", ["long-quay"])) == 2
