import pytest

from ai_rpg_engine.core import Engine, Round
from ai_rpg_engine.core.replays import Divergence, replay, verify
from scenes import Play, kinds, payloads, person, stage

POISON = {
    "id": "poison",
    "name": "Poison",
    "tags": ["poison", "debuff"],
    "stacking": "stack",
    "maxStacks": 2,
    "duration": {"value": 3},
    "eachRound": {"damage": 1},
}
PRICK = {"event": "combat.damage.applied", "effect": {"damage": {"amount": 2, "triggerTarget": "attacker"}}}
THORNS = {"id": "thorns", "name": "Thorns", "triggers": [PRICK]}


def ability(name, *effects, aim="single"):
    return {"id": name, "name": name.title(), "target": {"type": aim}, "effects": list(effects)}


def duel(status, *abilities, seed=7, **foe):
    """The hero can `hex` the troll with the status, `wear` it, and `jab` for 1. The troll only stands there."""
    laying = {"apply-status": status["id"]}
    known = [ability("hex", laying), ability("wear", laying, aim="self"), ability("jab", {"damage": 1}), *abilities]
    troll = person("troll", **{"type": "enemy", "aiProfile": "passive", "baseResources": {"hp": 30}, **foe})
    return Play(stage(troll, statuses=[status], abilities=known), seed)


def use(play, name, on=""):
    return play.does(f"use-ability {on}", abilityId=name)


def borne(bearer):
    return [status.status_id for status in bearer.statuses if ":" not in status.status_id]


def pulses(events):
    return [pulse.amount for pulse in payloads(events, "status.periodic.damage")]


def test_poison_stacks_to_its_cap_strikes_once_a_round_and_runs_out():
    play = duel(POISON)
    for _ in range(3):
        use(play, "hex", "troll")
    events = play.rounds(5)
    assert pulses(events) == [2, 2, 2]
    assert {"status.periodic.expired", "status.expired"} <= set(kinds(events))
    assert borne(play["troll"]) == []


def test_a_kill_by_poison_is_the_poisoners_however_far_they_have_gone():
    play = duel(POISON, baseResources={"hp": 2})
    use(play, "hex", "troll")
    play.does("move yard")
    (fall,) = payloads(play.rounds(3), "combat.entity.defeated")
    assert (fall.defeated_by, fall.status_id) == (play.hero.id, "poison")


@pytest.mark.parametrize(
    ("nature", "told", "rounds"),
    [("immune", "immune", 0), ("resistant", "resisted", 1), ("vulnerable", "vulnerable", 6)],
)
def test_resistances_go_by_a_statuss_tags(nature, told, rounds):
    play = duel(POISON, resistances={"poison": nature})
    assert f"ability.status.{told}" in kinds(use(play, "hex", "troll"))
    assert len(pulses(play.rounds(8))) == rounds


def test_the_originals_periodic_data_keeps_its_period():
    drip = {"statusId": "poison", "duration": 5, "periodicKind": "damage", "amount": 3, "periodTicks": 2}
    play = duel({"id": "poison", "name": "Poison"}, ability("drip", {"apply-status": drip}))
    use(play, "drip", "troll")
    assert [pulses(play.rounds()) for _ in range(6)] == [[3], [], [3], [], [3], []]


def test_a_cure_lifts_statuses_by_tag():
    play = duel(POISON, ability("cure", {"remove-status-by-tag": "fear, poison"}, aim="self"))
    use(play, "wear")
    assert "ability.status.removed" in kinds(use(play, "cure"))
    assert borne(play.hero) == []


@pytest.mark.parametrize(
    "ending",
    [{"removal": {"in-zone": "yard"}}, {"duration": {"type": "conditional", "condition": {"in-zone": "hall"}}}],
)
def test_a_status_can_hang_on_a_condition(ending):
    play = duel({"id": "awe", "name": "Awe", **ending})
    use(play, "wear")
    play.rounds(3)
    assert borne(play.hero) == ["awe"]
    play.does("move yard")
    play.rounds()
    assert borne(play.hero) == []


def test_the_stunned_can_only_wait_and_a_stun_with_no_duration_lasts_a_round():
    play = duel({"id": "dazed", "name": "Dazed", "tags": ["control"]})
    use(play, "wear")
    play.is_refused("move yard", because="action.stunned")
    assert [choice.action.verb for choice in play.engine.available_actions()] == ["wait"]
    play.rounds()
    play.does("move yard")


def test_a_stunned_enemy_loses_its_turns():
    play = duel({"id": "dazed", "name": "Dazed", "tags": ["stun"], "duration": {"value": 2}}, aiProfile="aggressive")
    use(play, "hex", "troll")
    acted = [{one.verb for one in payloads(play.rounds(), "action.declared")} - {"wait"} for _ in range(3)]
    assert [bool(verbs) for verbs in acted] == [False, False, True]


def test_thorns_against_thorns_prick_once():
    play = duel(THORNS, startingStatuses=["thorns"])
    use(play, "wear")
    use(play, "jab", "troll")
    assert (play.hero.resources["hp"], play["troll"].resources["hp"]) == (18, 29)


def test_statuses_that_would_set_each_other_off_for_ever_are_halted():
    echo = {"event": "status.trigger.fired", "effect": {"damage": 1, "target": "zone"}}
    play = duel({**THORNS, "triggers": [PRICK, echo]}, startingStatuses=["thorns"])
    use(play, "wear")
    told = kinds(use(play, "jab", "troll"))
    assert (told.count("status.trigger.fired"), told.count("status.trigger.halted")) == (1, 1)


def test_a_status_can_answer_its_bearers_fall():
    burst = {"event": "combat.entity.defeated", "effect": {"damage": 5, "target": "target"}}
    play = duel({**THORNS, "triggers": [burst]}, startingStatuses=["thorns"], baseResources={"hp": 1})
    use(play, "jab", "troll")
    assert play.hero.resources["hp"] == 15


def test_a_status_can_answer_its_bearers_deed_and_be_used_up():
    venom = {"event": "combat.damage.applied", "bearer": "actor", "once": True}
    play = duel({"id": "venom", "name": "Venom", "triggers": [{**venom, "effect": {"damage": 4, "target": "target"}}]})
    for name in ("wear", "jab", "jab"):
        use(play, name, "troll" if name == "jab" else "")
    assert (play["troll"].resources["hp"], borne(play.hero)) == (24, [])


def test_nobody_is_told_of_a_hidden_status():
    play = duel({"id": "doom", "name": "Doom", "tags": ["hidden"], "duration": {"value": 1}})
    events = use(play, "hex", "troll")
    assert borne(play["troll"]) == ["doom"]
    assert "doom" not in repr([event for event in events + play.rounds(2) if "player" in event.witnesses])


def thorns_and_poison(reload):
    spit = {**ability("spit", {"damage": 1}, {"apply-status": "poison"}), "cooldown": 2}
    toad = person("toad", type="enemy", abilities=["spit"], startingStatuses=["thorns"], baseResources={"hp": 40})
    hero = {"abilities": ["spit"], "baseResources": {"hp": 90}}
    world = stage(toad, statuses=[POISON, THORNS], abilities=[spit], playerTemplate=hero)
    engine = Engine.from_world(world, 11)
    spitting, striking = (
        engine.action("use-ability", ["toad"], None, {"abilityId": "spit"}),
        engine.action("attack", ["toad"]),
    )
    for given in [spitting, Round(), striking, Round()] * 4:
        engine.submit(given)
        if reload:
            engine = Engine.deserialize(engine.serialize(), world)
    return engine


def test_a_fight_of_thorns_and_poison_is_the_same_unbroken_reloaded_and_replayed():
    unbroken, reloaded = thorns_and_poison(reload=False), thorns_and_poison(reload=True)
    assert {"status.trigger.fired", "status.periodic.damage"} <= set(kinds(unbroken.query_events()))
    replayed, commits = replay(reloaded)
    assert len(list(commits)) == 16
    assert unbroken.query_events() == reloaded.query_events() == replayed.query_events()
    assert unbroken.state_hash() == reloaded.state_hash() == replayed.state_hash()


def test_an_edited_input_is_named_by_its_tick(monkeypatch):
    fight = thorns_and_poison(reload=True)
    entries = list(fight.history.entries())
    at = next(number for number, entry in enumerate(entries) if getattr(entry.input, "verb", "") == "attack")
    entries[at] = type(entries[at])(entries[at].tick, fight.action("wait"), entries[at].events)
    monkeypatch.setattr(fight.history, "entries", lambda: iter(entries))
    with pytest.raises(Divergence, match="at tick 2:"):
        verify(fight)
