"""The kernel's promises, over seeded random play."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_rpg_engine.core import Action, Engine, Module, Offer, Record, load_world
from ai_rpg_engine.core.kernel.history import CHUNK_INPUTS
from ai_rpg_engine.core.replays import verify
from ai_rpg_engine.core.values.digest import canonical_text, hash_text, short_hash
from ai_rpg_engine.core.values.patches import apply_patches
from random_play import next_input, play_at_random
from scenes import CAREFUL, kinds, person, reraise, stage

CHAPEL = load_world("chapel-threshold")
seeds = st.integers(0, 2**128 - 1)
few = settings(max_examples=8)


def strictly(root, patches):
    """Apply only what every known host applies alike: no missing parent, no hole, and no key that one host skips."""
    for patch in patches:
        *parents, last = patch["path"]
        node = root
        for key in parents:
            node = node[key]
        assert isinstance(last, int) == isinstance(node, list)
        assert not {"constructor", "prototype"} & set(patch["path"])
        assert last <= len(node) if isinstance(node, list) else patch["op"] == "set" or last in node
        apply_patches(root, [patch])


def assert_mirrored(engine, mirror, projection=None):
    document = engine.document
    assert mirror == apply_patches({}, json.loads(document.snapshot(projection)))
    for version in (1, 2):
        from_scratch = short_hash(hash_text(mirror, version)), short_hash(canonical_text(mirror, version))
        assert document.hashes(projection, version) == from_scratch


@few
@given(seeds, st.sampled_from([{}, {"omit_event_log": True}, {"collections": ["modules", "meta", "nothing"]}]))
def test_a_mirror_built_from_deltas_equals_a_snapshot_and_has_the_cached_hashes(seed, wanted):
    engine, rng = Engine(CHAPEL, seed, on_error=reraise), random.Random(seed)
    projection = engine.document.project(**wanted)
    mirror = apply_patches({}, json.loads(engine.document.snapshot(projection)))
    for _ in range(40):
        writes = [
            write
            for commit in play_at_random(engine, rng.random(), rng.choice([1, 1, 1, 12]))
            for write in commit.writes
        ]
        with engine.trial():
            engine.advance_round()
            engine.state_hash()
        strictly(mirror, json.loads(engine.document.delta(writes, projection)))
        assert_mirrored(engine, mirror, projection)


class Cell(Record):
    value: dict[str, float | bool | str]


keys = st.sampled_from(
    ["0", "9", "10", "07", "4294967295", "!", "a", "B", "prototype", 'q"\\', *(f"n{n}" for n in range(400))]
)
values = (
    st.floats(-9e9, 9e9)
    | st.sampled_from([1, True, 1.0, 1e-6, 5e-7, -0.0])
    | st.text(st.characters(min_codepoint=1, codec="utf-8"))
)
cells = st.none() | st.dictionaries(st.sampled_from(["2", "10", "x"]), values, max_size=3)


@given(st.integers(0, 400), st.lists(st.lists(st.tuples(st.booleans(), keys, cells), max_size=4), max_size=8))
def test_awkward_keys_and_numbers_hash_as_hosts_hash_them(filled, script):
    rules = Module("grid")
    tables = rules.table("cells", Cell), rules.table("more", Cell)
    rules.on_setup(lambda turn: [turn.put(tables[0], f"n{n}", Cell({"x": "y" * 80})) for n in range(filled)])

    @rules.verb("write")
    def write(turn, actor, step: int):
        yield Offer("Write")
        for which, key, cell in script[step]:
            turn.remove(tables[which], key) if cell is None else turn.put(tables[which], key, Cell(cell))

    engine = Engine(stage(person("ana")), modules=[rules], on_error=reraise)
    mirror = engine.snapshot()
    for step in range(len(script)):
        commit = engine.submit(engine.action("write", parameters={"step": step}))
        strictly(mirror, json.loads(engine.document.delta(commit.writes)))
        assert_mirrored(engine, mirror)
    assert Engine.deserialize(engine.serialize(), engine.world, [rules]).state_hash() == engine.state_hash()


@few
@given(seeds)
def test_a_preview_is_exact_and_a_refusal_leaves_only_tick_and_log(seed):
    def beyond_the_log():
        return engine.document.text(lasting), {**engine.state.meta, "tick": None}

    engine, rng = Engine(CHAPEL, seed, on_error=reraise), random.Random(seed)
    lasting = tuple(key for key in engine.document.everything if key not in ("eventLog", "meta"))
    for _ in range(120):
        given = next_input(engine, rng, mistakes=0.3)
        if not isinstance(given, Action):
            engine.submit(given)
            continue
        whole, before, legal = engine.state_hash(), beyond_the_log(), engine.check(given).legal
        arguments = given.verb, given.target_ids, given.tool_id, given.parameters, given.actor_id
        foreseen = engine.preview(*arguments)
        assert engine.state_hash() == whole
        assert engine.submit_action(*arguments) == foreseen
        assert legal or beyond_the_log() == before
        assert not legal or "action.rejected" not in kinds(foreseen)


@few
@given(seeds)
def test_saving_and_loading_after_every_input_changes_nothing(seed):
    unbroken, resumed = Engine(CHAPEL, seed, on_error=reraise), Engine(CHAPEL, seed)
    for commit in play_at_random(unbroken, seed, 80):
        assert resumed.submit(commit.input).events == commit.events
        resumed = Engine.deserialize(resumed.serialize(), CHAPEL)
        assert resumed.available_actions() == unbroken.available_actions()
    assert resumed.serialize() == unbroken.serialize()


@few
@given(seeds)
def test_the_built_in_rules_pass_the_checks_that_a_users_rules_get(seed):
    trusted, careful = Engine(CHAPEL, seed), Engine(CHAPEL, seed, modules=[CAREFUL], on_error=reraise)
    for commit in play_at_random(trusted, seed, 200):
        assert careful.submit(commit.input).events == commit.events
        for rows, key, _ in commit.writes:
            # Hashing a record fails if a list or a plain dict has got into it.
            assert key not in rows or hash(rows[key]) is not None
    assert careful.state.entities == trusted.state.entities


def test_history_stays_whole_while_the_log_stays_short():
    engine = Engine(stage(person("ana")), 3)
    events = engine.query_events()
    for commit in play_at_random(engine, 3, 2 * CHUNK_INPUTS + 50):
        events += commit.events
    loaded = Engine.deserialize(engine.serialize(), engine.world)
    middle = range(CHUNK_INPUTS - 5, CHUNK_INPUTS + 5)

    assert (len(loaded.history.sealed), len(loaded.state.event_log)) == (2, 32)
    assert loaded.query_events() == engine.query_events() == events
    assert len({event.id for event in events}) == len(events)
    assert loaded.query_events(from_tick=middle[0], to_tick=middle[-1], type_prefix="action.", actor_id="player") == [
        event
        for event in events
        if event.tick in middle and event.type.startswith("action.") and event.actor_id == "player"
    ]
    assert loaded.query_events(limit=0) == []
    verify(loaded)


@pytest.mark.parametrize(
    "case", json.loads((Path(__file__).parent / "vectors/wire-patches.json").read_bytes())["apply"]
)
def test_patches_apply_as_hosts_apply_them(case):
    assert apply_patches(case["before"], case["delta"]) == case["after"]
