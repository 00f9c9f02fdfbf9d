from ai_rpg_engine.core import Engine
from ai_rpg_engine.core.rules.progression import balance
from ai_rpg_engine.core.rules.quests import QUESTS
from scenes import Play, kinds, payloads, person, stage
from story_scenes import arriving, deadly, ghoul, says

UNDEAD = {"event": "combat.entity.defeated", "condition": {"payload-entity-has-tag": "undead"}}
ASHES = {
    "id": "ashes",
    "name": "Ashes",
    "triggers": [arriving("yard", "offer")],
    "stages": [
        {"id": "cross", "name": "Cross", "triggers": [arriving("field", "advance")], "nextStage": "rest"},
        {"id": "rest", "name": "Lay them to rest", "triggers": [{**UNDEAD, "effect": {"progress": 2}}]},
    ],
    "rewards": [{"currency": {"currencyId": "coin", "amount": 7}}, {"type": "item", "params": {"itemId": "urn"}}],
}
URN = [{"id": "urn", "name": "Urn"}]


def errand(*stages, **fields):
    return {"id": "errand", "name": "Errand", "triggers": [arriving("hall", "offer")], "stages": list(stages), **fields}


def standing(play, key="errand"):
    quest = play.state[QUESTS][key]
    return quest.status, quest.current_stage


def test_a_quest_is_offered_counts_a_companions_kill_and_pays():
    squire = person("squire", tags=["recruitable"])
    play = deadly(stage(squire, *(ghoul(name, "field") for name in "abc"), quests=[ASHES], items=URN))
    play.does("recruit squire")
    assert "quest.offered" in kinds(play.does("move yard"))
    assert payloads(play.does("move field"), "quest.stage.advanced")[0].from_stage_id == "cross"

    play.does("fell a", by="squire")
    shown = QUESTS.public.show(play.engine.world, play.state[QUESTS]["ashes"])
    assert (shown.name, shown.stage_name, shown.progress, shown.needed) == ("Ashes", "Lay them to rest", 1, 2)

    (done,) = payloads(play.does("fell b"), "quest.completed")
    assert done.reward_summary == ("7 coin", "Urn")
    assert (balance(play.state, play.hero, "coin"), play.hero.inventory) == (7, ("urn",))
    assert play.engine.snapshot()["quests"]["ashes"]["stageStatuses"] == {"cross": "completed", "rest": "completed"}
    assert "quest.offered" not in kinds(play.does("move yard"))


def test_killing_too_early_does_not_strand_a_quest():
    play = deadly(stage(ghoul("a"), ghoul("b", "field"), quests=[ASHES], items=URN))
    for words in ("fell a", "move yard", "move field", "fell b"):
        play.does(words)
    assert standing(play, "ashes") == ("completed", "rest")


def test_each_hero_has_their_own_quest():
    play = Play(stage(quests=[ASHES], items=URN))
    play.join("mara")
    play.does("move yard", by="mara")
    assert list(play.state[QUESTS]) == ["mara/ashes"]
    play.does("move yard")
    play.does("move field")
    assert (standing(play, "ashes"), standing(play, "mara/ashes")) == (("active", "rest"), ("active", "cross"))


def test_the_offering_event_does_not_also_advance():
    play = Play(stage(quests=[errand({"id": "back", "name": "Back", "triggers": [arriving("hall", "advance")]})]))
    assert standing(play) == ("active", "back")


def test_a_stage_is_done_when_its_condition_holds_early_or_late():
    stages = [
        {"id": "here", "name": "Be here", "when": {"visited": "hall"}, "nextStage": "fetch"},
        {"id": "fetch", "name": "Fetch", "when": "item:urn", "nextStage": "wait"},
        {"id": "wait", "name": "Wait", "when": {"round": 2}},
    ]
    world = stage(person("priest"), quests=[errand(*stages)], items=URN, dialogues=[says("priest", {"item": "urn"})])
    play = Play(world)
    assert standing(play) == ("active", "fetch")
    play.does("speak priest")
    assert standing(play) == ("active", "wait")
    assert "quest.completed" in kinds(play.rounds(2))


def test_a_ring_of_finished_stages_does_not_hang():
    ring = [{"id": a, "name": a, "when": "always", "nextStage": b} for a, b in ("xy", "yx")]
    assert standing(Play(stage(quests=[errand(*ring)]))) == ("active", "x")


def test_a_setback_leads_to_the_fail_stage_and_a_fail_condition_ends_it():
    stages = [
        {"id": "stay", "name": "Stay", "triggers": [arriving("yard", "fail")], "failStage": "atone"},
        {"id": "atone", "name": "Atone"},
    ]
    play = deadly(stage(person("ward", "yard"), quests=[errand(*stages, failConditions={"defeated": "ward"})]))
    assert payloads(play.does("move yard"), "quest.stage.advanced")[0].via == "fail"
    assert "quest.failed" in kinds(play.does("fell ward"))
    assert standing(play) == ("failed", "atone")


def test_people_give_steer_and_close_a_quest_that_opens_a_gate():
    stages = [{"id": "one", "name": "One", "nextStage": "two"}, {"id": "two", "name": "Two"}]
    effects = {"giver": "start-quest", "guide": "advance-quest", "judge": "complete-quest", "cynic": "fail-quest"}
    gate = {"conditions": ["quest:errand:completed"], "mode": "hard"}
    world = stage(
        *map(person, effects),
        zones=[{"id": "hall", "name": "Hall", "exits": ["yard"]}, {"id": "yard", "name": "Yard", "entryGate": gate}],
        quests=[errand(*stages, triggers=[])],
        dialogues=[says(who, {effect: "errand"}) for who, effect in effects.items()],
    )
    play = Play(world)
    for who in ("judge", "giver", "guide"):
        play.does(f"speak {who}")
    assert standing(play) == ("active", "two")
    play.is_refused("move yard", because="move.gated")
    for words in ("speak judge", "speak cynic", "move yard"):
        play.does(words)
    assert standing(play) == ("completed", "two")


def test_a_quest_goes_on_after_its_stage_is_cut():
    play = Play(stage(quests=[errand({"id": "old", "name": "Old"})]))
    edited = stage(quests=[errand({"id": "new", "name": "New"})])
    play.engine = Engine.deserialize(play.engine.serialize(), edited, play.modules)
    assert play.engine.catch_up()
    assert standing(play) == ("active", "new")


def test_a_stage_that_is_already_done_is_not_announced():
    first = {"id": "out", "name": "Go out", "when": {"visited": "yard"}, "nextStage": "hall"}
    done = {"id": "hall", "name": "See the hall", "when": {"visited": "hall"}, "nextStage": "field"}
    last = {"id": "field", "name": "See the field", "when": {"visited": "field"}}
    play = Play(stage(quests=[errand(first, done, last)]))
    advances = payloads(play.does("move yard"), "quest.stage.advanced")
    assert [one.stage_id for one in advances if one.worded(True)] == ["field"]
