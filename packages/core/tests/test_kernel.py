"""The module API, as someone who writes their own rules meets it."""

import pickle
from collections.abc import Mapping

import pytest

from ai_rpg_engine.core import (
    BadInput,
    Engine,
    Entity,
    Module,
    Nearby,
    Offer,
    Payload,
    Record,
    Refusal,
    RulesError,
    Turn,
    load_rules,
)
from scenes import Play, kinds, payloads, person, stage

rules = Module("gifts", depends_on=["people-core"])


class Tally(Record):
    count: int
    notes: Mapping[str, float]


TALLIES = rules.table("tallies", Tally)
GENEROUS = rules.index(TALLIES, lambda tally: "" if tally.count > 1 else None)


@rules.event
class Greeted(Payload):
    event_type = "gifts.greeted"

    times: int


@rules.verb("greet")
def greet(turn: Turn, actor: Entity, other: Nearby, times: int = 1):
    """Say hello."""
    if times > 3:
        raise Refusal("greet.too_keen", "That is too many.")
    yield Offer(f"Greet {other.name}", odds=100)
    turn.emit(Greeted(times), target_ids=(other.id,))


@rules.on(Greeted)
def keep_count(turn, event):
    known = turn[TALLIES].get(event.target_ids[0])
    turn.put(TALLIES, event.target_ids[0], Tally((known.count if known else 0) + event.payload.times, {"third": 1 / 3}))


@pytest.fixture(scope="module")
def hall():
    return stage(person("ana"), person("bo", "yard"), person("prototype"), person("7"), person("10"))


def beyond_the_log(engine):
    state = engine.snapshot()
    del state["eventLog"], state["meta"]["tick"]
    return state


def test_the_example_in_the_readme_of_core():
    engine = Engine.from_world("chapel-threshold", seed=71)
    events = engine.submit_action("move", target_ids=["chapel-nave"])
    events += engine.advance_round()

    assert "world.zone.entered" in kinds(events)
    assert (engine.tick, engine.state.round) == (2, 1)
    assert engine.query_events(from_tick=0)[-len(events) :] == events
    assert Engine.deserialize(engine.serialize()).state_hash() == engine.state_hash()


def test_a_users_verb_is_listed_refused_and_run_by_one_check(hall):
    play = Play(hall, modules=[rules])

    assert [choice.label for choice in play.offered("greet")] == ["Greet 10", "Greet 7", "Greet Ana", "Greet Prototype"]
    play.is_refused("greet ana", because="greet.too_keen", times=4)
    play.is_refused("greet ana", because="action.malformed", times=2.5)
    play.is_refused("greet ana", because="action.malformed", times=True)
    play.is_refused("greet", because="action.incomplete")
    events = play.does("greet ana", times=2.0)

    assert kinds(events) == ["action.declared", "gifts.greeted", "action.resolved"]
    assert payloads(play.engine.query_events(), "gifts.greeted") == [Greeted(2)]
    assert play.state[TALLIES]["ana"] == Tally(2, {"third": 0.333333})
    assert play.state.find(GENEROUS) == ("ana",)


def test_the_distant_and_the_nonexistent_are_refused_in_the_same_words(hall):
    play = Play(hall, modules=[rules])
    distant, nobody = (play.engine.check(play.action(f"greet {name}")) for name in ("bo", "nobody"))
    assert (distant.code, distant.reason) == (nobody.code, nobody.reason) != (None, None)


def test_nothing_can_be_changed_in_place(hall):
    play = Play(hall, modules=[rules])
    play.does("greet ana")
    fresh = Engine(hall)

    for mapping in (
        play.state.entities,
        play.hero.resources,
        fresh.state.entities["ana"].stats,
        play.state[TALLIES]["ana"].notes,
        hall.zones,
    ):
        with pytest.raises(TypeError):
            mapping["x"] = 1
    with pytest.raises(AttributeError):
        play.hero.name = "Other"
    assert pickle.loads(pickle.dumps(play.hero)) == play.hero


def _write(**fields):
    return lambda turn: turn.update("player", **fields)


@pytest.mark.parametrize(
    "blunder",
    [
        lambda turn: 1 / 0,
        lambda turn: turn.emit(Greeted("twice")),
        lambda turn: turn.put(TALLIES, "café", Tally(1, {})),
        _write(name="a\0"),
        _write(name="\ud800"),
        _write(resources={"hp": "lots"}),
        _write(resources={"hp": float("nan")}),
        _write(resources={"coin": 10**12}),
        _write(custom={"__proto__": 1}),
        _write(zone_id="nowhere"),
        lambda turn: turn.put(TALLIES, "ana", None),
    ],
)
@pytest.mark.parametrize("when", ["verb", "listener", "round"])
def test_a_rule_that_raises_or_writes_what_cannot_be_saved_changes_nothing(hall, blunder, when):
    broken = Module("broken")

    def misbehave(turn, *_):
        turn.update("ana", zone_id="field")
        turn.roll("ana", "luck")
        blunder(turn)

    @broken.verb("try")
    def attempt(turn, actor):
        yield Offer("Try")
        turn.emit(Greeted(1), target_ids=("ana",))
        if when == "verb":
            misbehave(turn)

    if when != "verb":
        (broken.on(Greeted) if when == "listener" else broken.on_round)(misbehave)
    errors = []
    engine = Engine(hall, modules=[rules, broken], on_error=errors.append)
    before = beyond_the_log(engine)
    before["meta"]["round"] += when == "round"

    events = engine.advance_round() if when == "round" else engine.submit_action("try")

    assert beyond_the_log(engine) == before
    assert (engine.tick, len(errors), kinds(events)[-1]) == (1, 1, "rule.failed")
    assert "ana" in [other.id for other in engine.state.people_in("hall")]


def test_reactions_that_never_end_are_undone(hall):
    echo = Module("echo")
    echo.on(Greeted)(lambda turn, event: turn.emit(Greeted(1), target_ids=("ana",)))
    errors = []
    engine = Engine(hall, modules=[rules, echo], on_error=errors.append)

    assert "action.rejected" in kinds(engine.submit_action("greet", ["ana"]))
    assert "keep setting each other off" in str(errors[0])
    assert not engine.state[TALLIES]


def test_a_verb_may_not_write_before_its_offer(hall):
    hasty = Module("hasty")

    @hasty.verb("rush")
    def rush(turn, actor):
        turn.update(actor.id, name="Hasty")
        yield Offer("Rush")

    errors = []
    engine = Engine(hall, modules=[hasty], on_error=errors.append)
    before = engine.state_hash()

    assert "rush" not in [choice.action.verb for choice in engine.available_actions()]
    assert engine.state_hash() == before
    assert "must yield an Offer before" in str(errors[0])


@pytest.mark.parametrize(
    "arguments",
    [
        {"verb": "a\0"},
        {"verb": "\ud800"},
        {"verb": "x" * 5000},
        {"verb": 7},
        {"verb": "move", "target_ids": "yard"},
        {"verb": "move", "target_ids": ["yard"] * 65},
        {"verb": "move", "parameters": {"n": float("inf")}},
        {"verb": "move", "parameters": {"n": 10**10}},
        {"verb": "move", "parameters": {"é": 1}},
        {"verb": "move", "parameters": {"n": [1]}},
    ],
)
def test_what_could_not_be_logged_costs_no_tick(hall, arguments):
    engine = Engine(hall)
    before = engine.state_hash()
    with pytest.raises(BadInput):
        engine.submit_action(**arguments)
    assert engine.state_hash() == before


def test_a_hero_joins_by_a_logged_input_and_a_bad_command_is_no_input(hall):
    engine = Engine(hall)
    for name, parameters, complaint in [
        ("dance", {}, "no command 'dance'"),
        ("join", {}, "heroId is missing"),
        ("join", {"heroId": "ana"}, "already has the id"),
        ("join", {"heroId": "mara", "zoneId": "yrad"}, "Did you mean 'yard'"),
        ("join", {"heroId": "mara", "colour": "red"}, "takes no colour"),
    ]:
        with pytest.raises(BadInput, match=complaint):
            engine.command(name, **parameters)
    engine.command("join", heroId="mara", name="Mara", zoneId="yard")

    assert (engine.tick, engine.state.hero_ids, engine.state.player_id) == (1, ("mara", "player"), "player")


def test_a_trial_is_undone_and_can_have_dice_of_its_own(hall):
    dice = Module("dice-cup")

    @dice.verb("throw")
    def throw(turn, actor):
        yield Offer("Throw")
        turn.emit(Greeted(turn.roll(actor.id, "throw", 10**6)), target_ids=("ana",))

    engine = Engine(hall, 5, modules=[rules, dice])
    before, seen = engine.state_hash(), []
    engine.watch(seen.append)
    with engine.trial(seed=6):
        guessed = engine.submit_action("throw")
        engine.advance_round(2)
        assert engine.state_hash() != before
    foreseen = engine.preview("throw")

    assert (engine.state_hash(), seen) == (before, [])
    assert engine.submit_action("throw") == foreseen != guessed


def test_modules_that_do_not_fit_together_are_named(hall):
    again, needy, one, other = (
        Module("again"),
        Module("needy", depends_on=["absent"]),
        Module("a", depends_on=["b"]),
        Module("b", depends_on=["a"]),
    )
    again.verb("move")(greet)
    for modules, complaint in [
        ([again], "override=True"),
        ([needy], "'absent', which is not loaded"),
        ([one, other], "a -> b -> a"),
        ([rules, rules], "'gifts' is registered twice"),
    ]:
        with pytest.raises(RulesError, match=complaint):
            Engine(hall, modules=modules)


def test_a_rules_file_that_fails_names_its_line(tmp_path):
    file = tmp_path / "mine.py"
    for source, complaint in [
        ("x = 1\ny = nope\n", r"mine\.py:2: NameError"),
        ("def f(:\n", "line 1"),
        ("", "no rule module"),
    ]:
        file.write_text(source)
        with pytest.raises(RulesError, match=complaint):
            load_rules(file)
