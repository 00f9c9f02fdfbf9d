import copy
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_rpg_engine.core import Engine, WorldError, load_world
from sample_packs import by_hand, export, faults, person, refusal, saved, talk, zone

BROKEN = """\
zones:
  - id: ford
    nmae: Ford
    exits: [mil]
  - id: mill
    name: Mill
    light: bright
    light: brighter
    entryGate: {conditions: {has-item: key}, mode: hrad}
entites: []
"""


def test_every_fault_is_told_at_once_with_its_line_and_a_hint(tmp_path):
    file = saved(tmp_path / "mill.yaml", BROKEN)
    error = refusal(file)

    assert error.stage == "content"
    assert [(p.line, p.path, p.code, p.hint) for p in error.problems] == [
        (3, "zones[0](ford).nmae", "pack.unknown_key", "Did you mean 'name'?"),
        (4, "zones[0](ford).exits[0]", "pack.unknown_zone", "Did you mean 'mill'?"),
        (8, "zones[1](mill).light", "pack.duplicate_key", "Keep one of the two."),
        (8, "zones[1](mill).light", "pack.bad_value", "Write digits, with a point for a fraction."),
        (9, "zones[1](mill).entryGate.mode", "pack.bad_value", "Did you mean 'hard'?"),
        (10, "entites", "pack.unknown_key", "Did you mean 'entities'?"),
    ]
    assert str(error).startswith(f"{file}:3: zones[0](ford).nmae: ")


def test_json_faults_have_lines_too(tmp_path):
    text = '{"zones": [\n{"id": "a", "name": "[\\"{,", "tags": []},\n{"id": "b"},\n'
    text += '{"id": "c", "name": "C",\n"name": "D"}]}'

    assert [(p.line, p.path) for p in refusal(saved(tmp_path / "w.json", text)).problems] == [
        (3, "zones[1](b).name"),
        (5, "zones[2](c).name"),
    ]


RAT = person("rat")
OAR = [{"id": "oar"}]
STAGES = [{"id": "one", "name": "One"}, {"id": "two", "name": "Two", "failStage": "three"}]


def district(district_id, *zone_ids):
    return {"id": district_id, "name": "Ward", "zoneIds": list(zone_ids)}


@pytest.mark.parametrize(
    ("collections", "codes"),
    [
        ({"entities": [RAT, RAT]}, "duplicate_id"),
        ({"entities": [person("player")]}, "duplicate_id"),
        ({"entities": [RAT], "placements": [{"entityId": "rat", "zoneId": "ford"}] * 2}, "placed_twice"),
        ({"districts": [district("a", "ford"), district("b", "ford", "weir")]}, "two_districts unknown_zone"),
        ({"items": OAR, "entities": [person("rat", inventory=["oar", "oar", "ore"])]}, "unknown_item"),
        ({"items": OAR, "archetypes": [{"id": "a", "name": "A", "startingInventory": ["ore"]}]}, "unknown_item"),
        ({"items": OAR, "itemUseEffects": [{"itemId": "ore"}]}, "unknown_item"),
        ({"itemPlacements": [{"itemId": "oar", "entityId": "rat"}]}, "unknown_entity"),
        ({"entities": [person("old-elder")], "dialogues": [talk("chat", "elder")]}, "unknown_entity"),
        ({"dialogues": [{**talk("chat"), "entryNodeId": "bye"}]}, "unknown_node"),
        ({"encounterAnchors": [{"id": "a", "zoneId": "ford", "enemyIds": ["rat"]}]}, "unknown_entity"),
        ({"encounterAnchors": [{"id": "a", "zoneId": "ford"}]}, "missing"),
        ({"zones": [zone("ford", hazardRefs=["rot"])]}, "unknown_hazard"),
        ({"quests": [{"id": "q", "name": "Q", "stages": STAGES}]}, "dead_end unknown_stage"),
        ({"statuses": [{"id": "a", "name": "A"}], "entities": [person("x", startingStatuses=["b"])]}, "unknown_status"),
        ({"factions": {"guild": {"name": "G"}}, "entities": [person("rat", faction="gild")]}, "unknown_faction"),
        ({"start": "weir"}, "unknown_zone"),
        ({"zones": []}, "no_zones"),
    ],
)
def test_a_world_that_does_not_hold_together_is_refused(collections, codes):
    assert [p.code.removeprefix("pack.") for p in refusal(by_hand(**collections)).problems] == codes.split()


def test_a_rule_modules_own_status_needs_no_definition():
    rat = person("rat", startingStatuses=["combat:exposed"])

    assert list(load_world(by_hand(statuses=[{"id": "wet", "name": "Wet"}], entities=[rat])).statuses) == ["wet"]


def test_an_empty_world_is_refused():
    assert faults({})["zones"].code == "pack.no_zones"


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "a\0b"},
        {"name": "\ud800"},
        {"id": "café"},
        {"id": "__proto__"},
        {"custom": {"__proto__": 1}},
        {"custom": {"é": 1}},
        {"custom": {"n": float("nan")}},
        {"custom": {"n": 1e10}},
        {"custom": {"n": [1]}},
        {"baseStats": {"vigor": 10**400}},
    ],
)
def test_what_state_could_not_hash_is_refused(fields):
    (problem,) = refusal(export(entities=[{**RAT, **fields}])).problems

    assert problem.path.startswith("entities[0]")
    assert str(problem).encode()


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50))


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("w.json", '{"zones": [1,]}', "file.syntax"),
        ("w.json", "[]", "file.not_a_mapping"),
        ("w.json", "[" * 200_000, "file.too_deep"),
        ("w.json", '{"a":' * 100 + "1" + "}" * 100, "file.too_deep"),
        ("w.yaml", "[\n" * 200_000, "file.too_deep"),
        ("w.yaml", BOMB, "file.too_many_aliases"),
        ("w.yaml", "zones: &loop [*loop]", "file.syntax"),
        ("w.yaml", "zones: !!python/name:os.getcwd", "file.syntax"),
        ("w.yaml", "a: 1\n---\nb: 2", "file.syntax"),
        ("w.yaml", "a: b: c", "file.syntax"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, name, text, code):
    assert [problem.code for problem in refusal(saved(tmp_path / name, text)).problems] == [code]


@pytest.mark.parametrize("name", ["w.json", "w.yaml"])
def test_another_encoding_is_refused_and_not_misread(tmp_path, name):
    (tmp_path / name).write_bytes('{"zones":\n[{"id": "a", "name": "Café"}]}'.encode("cp1252"))

    assert [(p.code, p.line) for p in refusal(tmp_path / name).problems] == [("file.encoding", 2)]


def test_a_pipe_and_a_huge_file_are_refused_unread(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    os.truncate(saved(tmp_path / "huge.json", ""), 2**30)

    assert faults(tmp_path / "pipe.json")[""].code == "file.not_a_file"
    assert faults(tmp_path / "huge.json")[""].code == "file.too_big"


def test_thousands_of_faults_are_counted_not_listed():
    problems = refusal(by_hand(entities=[person(f"p{n}", zoneId="weir") for n in range(2000)])).problems

    assert (len(problems), problems[-1].message) == (501, "There are 1,500 more faults.")


WHOLE = export(
    zones=[zone("ford", "mill", exits=[{"targetZoneId": "mill"}]), zone("mill", entryGate={"conditions": "item:oar"})],
    entities=[person("elder", "Old Tom", tags=["faction:x"]), person("rat", type="enemy"), person("me", type="player")],
    placements=[{"entityId": "elder", "zoneId": "ford", "dialogueId": "chat"}],
    dialogues=[talk("chat", "tom")],
    items=OAR,
    itemPlacements=[{"itemId": "ore", "entityId": "me"}],
    connections=[{"fromZoneId": "ford", "toZoneId": "mill", "condition": {"type": "has-item", "params": {"id": "x"}}}],
    encounterAnchors=[{"id": "a", "zoneId": "mill", "enemyIds": ["wolf"]}],
    districts=[district("ward", "ford")],
)


def slots(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(member, (dict, list)):
            yield from slots(member)


JUNK = [None, "", "mill", "me", "player", "é", 7, -1.5, True, [], [[]], [None], ["rat"], {}, {"id": {}}, {"type": []}]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 999), st.sampled_from(JUNK)), min_size=1, max_size=2))
def test_a_damaged_pack_is_refused_or_plays(damage):
    written = copy.deepcopy(WHOLE)
    for number, junk in damage:
        places = list(slots(written))
        holder, key = places[number % len(places)]
        holder[key] = copy.deepcopy(junk)
    try:
        world = load_world(written)
    except WorldError as error:
        problems = error.problems
    else:
        problems = ()
        assert Engine.from_world(world, seed=1).state_hash()
    assert all(problem.path and problem.hint for problem in problems)
