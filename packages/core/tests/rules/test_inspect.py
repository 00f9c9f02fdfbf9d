from ai_rpg_engine.core.rules.inspect import Feature, describe_surroundings
from scenes import Play, payloads, person, stage

PROSE = ["Dust hangs in the air.", {"text": "A hatch gapes.", "condition": {"has-flag": "pulled"}}]
ZONES = [
    {"id": "hall", "name": "Hall", "exits": ["yard"], "description": PROSE, "interactables": ["lever", "iron-gate"]},
    {"id": "yard", "name": "Yard"},
]
LANDMARKS = [
    {"id": "lever", "name": "Lever", "zoneId": "hall", "description": "It gives.", "effects": {"add-global": "pulled"}},
    {"id": "hatch", "name": "Hatch", "zoneId": "hall", "condition": {"has-flag": "pulled"}},
    {"id": "well", "name": "Well", "zoneId": "yard"},
]
THIEF = person("thief", hidden=True, baseStats={"instinct": 20})


def hall():
    people = [person("monk", description="Ink on his cuffs."), THIEF, person("hermit", "yard")]
    items = [
        {"id": "rope", "name": "Rope", "description": "Tarred.", "zoneId": "hall"},
        {"id": "gem", "zoneId": "yard"},
    ]
    return Play(stage(*people, zones=ZONES, landmarks=LANDMARKS, items=items))


def test_a_look_around_tells_only_of_what_is_in_sight():
    (seen,) = payloads(hall().does("inspect"), "world.zone.inspected")
    assert [figure.id for figure in seen.entities] == ["monk"]
    assert (seen.description, seen.exits, seen.item_ids) == ("Dust hangs in the air.", ("yard",), ("rope",))


def test_people_and_items_have_their_descriptions():
    play = hall()
    assert payloads(play.does("inspect monk"), "world.entity.inspected")[0].description == "Ink on his cuffs."
    assert payloads(play.does("inspect player"), "world.entity.inspected")[0].stats == play.hero.stats
    assert payloads(play.does("inspect rope"), "item.inspected")[0].description == "Tarred."
    play.does("take rope")
    assert payloads(play.does("inspect", tool="rope"), "item.inspected")[0].description == "Tarred."


def test_the_hidden_the_distant_and_the_absent_get_the_same_words():
    play = hall()
    unseen = ("thief", "hermit", "hatch", "well", "gem", "yard", "nothing")
    assert len({play.is_refused(f"inspect {word}", because="inspect.not_here")[-1].payload for word in unseen}) == 1


def test_a_lever_works_once_for_each_hero_and_reveals_a_hatch():
    play = hall()
    play.join("mara")
    for hero_id in ("player", "player", "mara"):
        play.does("inspect lever", by=hero_id)
    assert play.state.globals["pulled"] == 2
    around = describe_surroundings(play.state, play.hero)
    assert around.description == "Dust hangs in the air. A hatch gapes."
    assert around.landmarks == (Feature("lever", "Lever", "It gives."), Feature("hatch", "Hatch", ""))
    assert around.interactables == (Feature("iron-gate", "iron gate", ""),)
    assert around.items == (Feature("rope", "Rope", "Tarred."),)


def test_a_look_around_warns_of_the_hazards_that_threaten():
    zones = [{"id": "hall", "name": "Hall", "hazardRefs": ["rot", "flood"]}]
    hazards = [
        {"id": "rot", "name": "Rotten Boards", "trigger": "on-enter"},
        {"id": "flood", "name": "Flood", "trigger": "on-enter", "condition": {"has-flag": "rain"}},
    ]
    (seen,) = payloads(Play(stage(zones=zones, hazardDefinitions=hazards)).does("inspect"), "world.zone.inspected")
    assert seen.hazards == ("Rotten Boards",)
