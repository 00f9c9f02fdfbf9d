"""What fuzzing found: saves that load, and that a view once could not show."""

import zlib

from ai_rpg_engine.core import Engine
from ai_rpg_engine.presentation import View
from forgery import forged


def walked():
    engine = Engine.from_world("chapel-threshold")
    engine.submit_action("move", ["chapel-alcove"])
    return engine


def test_a_memory_of_an_exit_to_nowhere_is_shown_without_it():
    def edit(state):
        state["modules"]["sight-core"]["memories"]["player/chapel-entrance"]["zone"]["neighbors"].append("moon")

    view = View(Engine.deserialize(forged(walked().serialize(), edit)))
    assert b'"moon":' not in view.document.text()


def test_events_with_ids_of_another_form_are_still_told():
    def edit(save):
        save["tail"]["data"] = zlib.compress(zlib.decompress(save["tail"]["data"]).replace(b"evt_0_", b"e"))

    view = View(Engine.deserialize(forged(walked().serialize(), edit_save=edit)))
    assert len(list(view.replay(type="world.zone.entered"))) == 2
