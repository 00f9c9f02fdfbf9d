import pytest

from ai_rpg_engine.core import BadInput, Engine
from scenes import Play, payloads, person, stage
from story_scenes import arriving, deadly


def told(events):
    return [story.text for story in payloads(events, "story.narrated")]


def test_a_trigger_fires_for_the_hero_and_not_again_for_their_companion():
    triggers = [arriving("yard", {"narrate": "Crows."}, once=True), arriving("yard", {"narrate": "Mud."})]
    play = Play(stage(person("squire", tags=["recruitable"]), triggers=triggers))
    play.does("recruit squire")
    assert told(play.does("move yard")) == ["Crows.", "Mud."]
    play.does("move hall")
    assert told(play.does("move yard")) == ["Mud."]


def test_a_once_trigger_stays_spent_when_it_is_reworded_and_moved():
    play = Play(stage(triggers=[arriving("yard", {"narrate": "Crows."}, once=True)]))
    play.does("move yard")
    edited = [arriving("field", {"narrate": "Wheat."}, once=True), arriving("yard", {"narrate": "Rooks."}, once=True)]
    play.engine = Engine.deserialize(play.engine.serialize(), stage(triggers=edited), play.modules)
    assert told(play.does("move field") + play.does("move yard")) == ["Wheat."]


def test_what_a_hero_watches_someone_else_do_sets_a_trigger_off():
    trigger = {"event": "combat.entity.defeated", "effect": {"narrate": "A scream."}}
    play = deadly(stage(person("cain"), person("abel"), triggers=[trigger]))
    assert told(play.does("fell abel", by="cain")) == ["A scream."]


def test_the_host_fires_a_beat_by_name():
    play = Play(stage(beats=[{"id": "bell", "effects": [{"narrate": "A bell."}, {"set-flag": "rung"}]}]))
    assert told(play.engine.command("beat", beatId="bell")) == ["A bell."]
    assert play.state.globals["rung"] is True
    with pytest.raises(BadInput, match="Did you mean 'bell'"):
        play.engine.command("beat", beatId="bel")
    with pytest.raises(BadInput, match="no hero 'ghost'"):
        play.engine.command("beat", beatId="bell", heroId="ghost")
