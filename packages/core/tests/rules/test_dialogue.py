import copy

import pytest

from ai_rpg_engine.core import Engine
from ai_rpg_engine.core.rules.dialogue import CONVERSATIONS
from scenes import Play, kinds, payloads, person, stage

ITEMS = [{"id": "rope", "name": "Rope"}, {"id": "token", "name": "Token"}]
TALK = {
    "id": "talk",
    "speakers": ["village-elder"],
    "entryNodeId": "greet",
    "nodes": {
        "greet": {
            "speaker": "elder",
            "text": [{"text": "You again.", "condition": "flag:met"}, "What is it?"],
            "effects": {"set-flag": "met"},
            "choices": [
                {"id": "secret", "text": "Swordfish.", "condition": "flag:password", "nextNodeId": "bye"},
                {"id": "beg", "text": "Spare a rope?", "effects": {"grant-item": "rope"}, "nextNodeId": "sigh"},
                {"id": "name", "text": "Who are you?", "once": True, "nextNodeId": "greet"},
                {"id": "insult", "text": "Old fool.", "effects": "make-hostile", "nextNodeId": "greet"},
                {"id": "leave", "text": "Nothing."},
            ],
        },
        "sigh": {"text": "If I must.", "nextNodeId": "bye"},
        "bye": {"text": "Go well."},
    },
}


def village(*dialogues, people=(), **content):
    return stage(person("village-elder"), *people, dialogues=list(dialogues or [TALK]), items=ITEMS, **content)


def one_liner(name, speaker="village-elder", **fields):
    return {"id": name, "speakers": [speaker], "entryNodeId": "a", "nodes": {"a": {"text": name}}, **fields}


def lines(events):
    return [line.text for line in payloads(events, "dialogue.node.entered")]


def answers(play, by=None):
    return [choice.action.parameters["choiceId"] for choice in play.offered("choose", by)]


def test_a_talk_runs_through_its_chain_and_is_remembered():
    play = Play(village())

    (greeting,) = payloads(play.does("speak village-elder"), "dialogue.node.entered")
    assert (greeting.speaker, greeting.speaker_id, greeting.text) == ("Village Elder", "village-elder", "What is it?")
    assert [choice.id for choice in greeting.choices] == answers(play) == ["beg", "name", "insult", "leave"]

    events = play.does("choose", choiceIndex=0)
    assert lines(events) == ["If I must.", "Go well."]
    assert payloads(events, "dialogue.ended")[0].reason is None
    play.is_refused("choose", because="choose.no_conversation", choiceIndex=0)
    assert lines(play.does("speak village-elder")) == ["You again. What is it?"]


@pytest.mark.parametrize("answer", [{"choiceId": "secret"}, {"choiceId": "x"}, {"choiceIndex": 4}, {"choiceIndex": -1}])
def test_an_answer_that_is_not_on_offer_cannot_be_given(answer):
    play = Play(village())
    play.does("speak village-elder")
    play.is_refused("choose", because="choose.no_choice", **answer)


def test_each_hero_gets_a_gift_once_and_asks_a_question_once():
    play = Play(village())
    play.join("mara")
    for hero in ("player", "player", "mara"):
        play.does("speak village-elder", by=hero)
        play.does("choose", by=hero, choiceId="beg")
    assert play.hero.inventory == play["mara"].inventory == ("rope",)

    play.does("speak village-elder")
    play.does("speak village-elder", by="mara")
    play.does("choose", choiceId="name")
    assert "name" not in answers(play)
    assert "name" in answers(play, "mara")


@pytest.mark.parametrize(
    ("choice", "node", "ropes"),
    [
        ({}, {}, 1),
        ({}, {"repeatGifts": True}, 2),
        ({"condition": "item:token", "effects": {"remove-item": "token"}}, {}, 2),
    ],
)
def test_a_gift_repeats_only_when_it_is_meant_to_or_paid_for(choice, node, ropes):
    nodes = {
        "a": {"text": "Rope?", "choices": [{"id": "yes", "text": "Yes.", "nextNodeId": "b", **choice}]},
        "b": {"text": "Here.", "effects": {"grant-item": "rope"}, **node},
    }
    play = Play(village(one_liner("shop", nodes=nodes), playerTemplate={"startingInventory": ["token", "token"]}))
    for _ in range(2):
        play.does("speak village-elder")
        play.does("choose", choiceId="yes")
    assert play.hero.inventory.count("rope") == ropes


def test_walking_away_or_giving_offence_ends_the_talk():
    play = Play(village())
    play.does("speak village-elder")
    assert payloads(play.does("move yard"), "dialogue.ended")[0].reason == "left"
    play.is_refused("speak village-elder", because="target.not_here")

    play.does("move hall")
    play.does("speak village-elder")
    assert payloads(play.does("choose", choiceId="insult"), "dialogue.ended")[0].reason == "hostile"
    assert not play.state[CONVERSATIONS]


def test_the_first_dialogue_that_holds_is_spoken_and_a_shadowed_one_is_a_topic():
    world = village(one_liner("late", condition="flag:late"), one_liner("usual"), one_liner("the-harvest"))
    play = Play(world)
    assert lines(play.does("speak village-elder")) == ["usual"]
    assert [choice.label for choice in play.offered("speak")] == [
        "Talk to Village Elder",
        "Talk to Village Elder about the harvest",
    ]
    assert lines(play.does("speak village-elder", dialogueId="the-harvest")) == ["the-harvest"]
    play.is_refused("speak village-elder", because="speak.no_topic", dialogueId="late")


def test_a_bystander_has_a_stock_line_and_a_foe_speaks_only_if_written_to():
    people = [person("farmer"), person("wolf", type="enemy"), person("bandit", type="enemy")]
    play = Play(village({**TALK, "speakers": ["bandit"]}, people=people))
    assert len(lines(play.does("speak farmer"))) == 1
    play.is_refused("speak wolf", because="speak.hostile")
    play.does("speak bandit")
    assert "dialogue.ended" in kinds(play.does("choose", choiceId="leave"))


def test_lines_that_lead_to_each_other_are_said_once():
    nodes = {"a": {"text": "Tick.", "nextNodeId": "b"}, "b": {"text": "Tock.", "nextNodeId": "a"}}
    assert lines(Play(village(one_liner("clock", nodes=nodes))).does("speak village-elder")) == ["Tick.", "Tock."]


def test_a_save_made_in_mid_talk_survives_an_inserted_and_a_reworded_choice():
    play = Play(village())
    play.does("speak village-elder")
    edited = copy.deepcopy(TALK)
    choices = edited["nodes"]["greet"]["choices"]
    choices[1]["text"] = "Any rope going?"
    choices.insert(0, {"id": "weather", "text": "Fine day."})

    play.engine = Engine.deserialize(play.engine.serialize(), village(edited), play.modules)
    assert answers(play)[:2] == ["weather", "beg"]
    (chosen,) = payloads(play.does("choose", choiceIndex=0), "dialogue.choice.selected")
    assert chosen.choice_text == "Any rope going?"


def test_a_talk_whose_node_was_cut_is_closed_on_catching_up():
    play = Play(village())
    play.does("speak village-elder")
    play.engine = Engine.deserialize(play.engine.serialize(), village(one_liner("talk")), play.modules)
    assert answers(play) == []
    assert play.engine.catch_up()
    assert not play.state[CONVERSATIONS]


def test_the_choices_of_a_wordless_node_stand_under_the_line_before():
    nodes = {"a": {"text": "Well?", "nextNodeId": "ask"}, "ask": {"text": "", "choices": [{"text": "Nothing."}]}}
    play = Play(village(one_liner("talk", nodes=nodes)))
    play.does("speak village-elder")
    talk = play.state[CONVERSATIONS][play.hero.id]
    assert (talk.node_id, talk.speaker, talk.text) == ("ask", "Village Elder", "Well?")


def test_a_line_is_said_before_its_effects_which_still_decide_its_choices():
    choices = [
        {"id": "thanks", "text": "Thanks.", "condition": {"has-item": "rope"}},
        {"id": "beg", "text": "A rope?", "condition": {"not": {"has-item": "rope"}}},
    ]
    node = {"text": "Take this.", "effects": {"grant-item": "rope"}, "choices": choices}
    play = Play(village({**one_liner("talk"), "nodes": {"a": node}}))

    events = play.does("speak village-elder")

    assert kinds(events).index("dialogue.node.entered") < kinds(events).index("item.acquired")
    (line,) = payloads(events, "dialogue.node.entered")
    assert [choice.id for choice in line.choices] == answers(play) == ["thanks"]


def test_a_choice_that_stands_under_two_lines_is_one_choice():
    shared = [
        {"id": "name", "text": "Who are you?", "once": True, "nextNodeId": "b"},
        {"id": "beg", "text": "A rope?", "effects": {"grant-item": "rope"}, "nextNodeId": "b"},
    ]
    nodes = {
        "a": {"text": "Well?", "choices": [*shared, {"id": "ask", "text": "How?", "once": True, "nextNodeId": "b"}]},
        "b": {"text": "And?", "choices": [*shared, {"id": "ask", "text": "Why?", "once": True}]},
    }
    play = Play(village({**one_liner("talk"), "nodes": nodes}))

    for first in ("name", "ask", "beg"):
        play.does("speak village-elder")
        events = play.does("choose", choiceId=first)

    assert answers(play) == ["beg", "ask"]
    assert kinds(events + play.does("choose", choiceId="beg")).count("item.acquired") == 1
