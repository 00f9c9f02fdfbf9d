import json
import wave

import pytest

from ai_rpg_engine.audio_director import Director
from ai_rpg_engine.core import Engine, load_world
from ai_rpg_engine.presentation import present_all
from random_play import play_at_random
from scenes import person, stage


class Listener:
    def __init__(self, engine, viewer_id=None):
        self.engine, self.viewer_id, self.director = engine, viewer_id, Director(engine.state, viewer_id)

    def hears(self, events):
        return self.director.direct(present_all(self.engine.state, events, self.viewer_id))


def orders(felt, domain=None):
    return [(order.action, order.resource_id) for order in felt.audio if domain in (None, order.domain)]


@pytest.mark.parametrize("seed", range(6))
def test_loops_never_pile_up_or_restart_and_every_duck_ends(seed):
    listener = Listener(Engine.from_world("chapel-threshold", seed))
    playing = {order.domain: order.resource_id for order in listener.director.loops().audio}
    for commit in play_at_random(listener.engine, seed, 300):
        felt = listener.hears(commit.events)
        effects = orders(felt, "sfx")
        assert len(set(effects)) == len(effects)
        assert [order.timing for order in felt.audio] == sorted(order.timing for order in felt.audio)
        for order in felt.audio:
            if order.action == "stop":
                assert playing.pop(order.domain) == order.resource_id
            elif order.action == "duck":
                assert order.params["durationMs"] > 0
            elif order.domain in ("music", "ambient") and order.action != "sting":
                assert order.domain not in playing
                playing[order.domain] = order.resource_id
        assert playing == {order.domain: order.resource_id for order in listener.director.loops().audio}


def test_a_fight_has_its_own_stem_and_a_win_brings_a_sting_and_the_old_stem_back():
    bolt = {"items": [{"id": "bolt", "useEffects": {"damage": 99}}], "playerTemplate": {"startingInventory": ["bolt"]}}
    engine = Engine(stage(person("rat", "yard", type="enemy"), **bolt))
    listener = Listener(engine)

    assert ("play", "music_combat") in orders(listener.hears(engine.submit_action("move", ["yard"])))
    won = listener.hears(engine.submit_action("use", ["rat"], "bolt"))
    assert orders(won, "music") == [("stop", "music_combat"), ("play", "music_calm"), ("sting", "music_victory_sting")]
    assert "flash" in [effect.type for effect in won.ui_effects]


def test_only_the_viewers_own_move_is_a_change_of_scene():
    engine = Engine(stage(person("ana", "yard")))
    assert Listener(engine).hears(engine.submit_action("move", ["hall"], actor_id="ana")).audio == ()


def test_every_line_is_voiced_in_order_with_the_beds_ducked_until_the_last_ends():
    nodes = {"one": {"text": "Mind the step.", "nextNodeId": "two"}, "two": {"text": "I mean it."}}
    engine = Engine(
        stage(
            person("old-marta"), dialogues=[{"id": "d", "speakers": "old-marta", "entryNodeId": "one", "nodes": nodes}]
        )
    )
    felt = Listener(engine).hears(engine.submit_action("speak", ["old-marta"]))
    first, second = (order for order in felt.audio if order.domain == "voice")

    assert (first.resource_id, first.params["entityId"], second.params["text"]) == (
        "voice.old-marta",
        "old-marta",
        "I mean it.",
    )
    assert all(
        order.params["durationMs"] > second.timing > 0
        for order in felt.audio
        if order.priority == 100 and order.action == "duck"
    )
    assert felt.speaker.text == "Mind the step. I mean it."


def test_loading_an_earlier_game_stops_stale_loops_and_mutes_nothing():
    engine = Engine(stage(person("rat", "yard", type="enemy")))
    listener, save = Listener(engine), engine.serialize()
    first = listener.hears(engine.submit_action("move", ["yard"]))
    listener.engine = Engine.deserialize(save, engine.world)
    listener.director.resume(listener.engine.state)

    assert ("stop", "music_combat") in orders(listener.hears([]))
    assert listener.hears(listener.engine.submit_action("move", ["yard"])) == first


def test_a_world_brings_its_own_sounds(tmp_path):
    (tmp_path / "noises").mkdir()
    with wave.open(str(tmp_path / "noises/creak.wav"), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes(bytes(882))
    entry = {"id": "creak", "domain": "sfx", "source": "file", "variants": ["creak.wav"], "durationClass": "oneshot"}
    (tmp_path / "noises/manifest.json").write_text(json.dumps({"name": "noises", "version": "1", "entries": [entry]}))
    zones = [{"id": "hall", "name": "Hall", "exits": ["yard"]}, {"id": "yard", "name": "Yard"}]
    (tmp_path / "world.json").write_text(
        json.dumps({"zones": zones, "sounds": {"pack": "noises", "cues": {"scene.enter": "creak"}}})
    )
    engine = Engine(load_world(tmp_path))

    assert orders(Listener(engine).hears(engine.submit_action("move", ["yard"])), "sfx") == [("play", "creak")]
