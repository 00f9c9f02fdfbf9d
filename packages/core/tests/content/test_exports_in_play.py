"""Real exports are games, and not only files that load."""

import random

import pytest

from ai_rpg_engine.core import Engine, load_world
from random_play import next_input


@pytest.mark.parametrize("share", range(6))
def test_each_survives_500_random_inputs_with_saves_and_loads(shared, share):
    folders = [file.parent for file in sorted(shared.glob("packs/*/content-pack.json"))][share::6]
    assert folders
    for folder in folders:
        world, rng, faults = load_world(folder), random.Random(folder.name), []
        engine = Engine(world, 1, on_error=faults.append)
        for step in range(500):
            events = engine.submit(next_input(engine, rng, mistakes=0)).events
            assert not [event for event in events if event.type == "action.rejected"], folder.name
            if engine.state.ending:
                engine = Engine(world, step, on_error=faults.append)
            elif step % 50 == 49:
                saved_hash = engine.state_hash()
                engine = Engine.deserialize(engine.serialize(), world, on_error=faults.append)
                assert engine.state_hash() == saved_hash
        assert not faults, folder.name
