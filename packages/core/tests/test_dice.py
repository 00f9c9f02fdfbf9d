import statistics
from collections import Counter

import pytest

from ai_rpg_engine.core import Engine, Module, Offer
from scenes import person, stage


def throws(seed, script):
    """A letter for each input: the hero throws (h), someone far away does (f), a refusal (x), a round (r)."""
    rules, thrown = Module("cup"), []

    @rules.verb("throw")
    def throw(turn, actor):
        yield Offer("Throw")
        face = turn.roll(actor.id, "throw")
        if actor.id == "player":
            thrown.append(face)

    engine = Engine(HALL, seed, modules=[rules])
    for letter in script:
        if letter == "r":
            engine.advance_round()
        else:
            engine.submit_action("yodel" if letter == "x" else "throw", actor_id="far" if letter == "f" else None)
    return thrown


HALL = stage(person("far", "field"))
SERIES = {
    "one round": lambda: throws(1, "h" * 6000),
    "round after round": lambda: throws(2**127 + 1, "hr" * 6000),
    "seed after seed": lambda: [throws(seed, "h")[0] for seed in range(2000)],
}


@pytest.mark.parametrize("series", SERIES)
def test_dice_are_uniform_and_uncorrelated(series):
    faces = SERIES[series]()
    counts, expected = Counter(faces), len(faces) / 100
    chi_squared = sum((counts[face] - expected) ** 2 / expected for face in range(1, 101))

    assert set(faces) == set(range(1, 101))
    # The central 99.8% of chi-squared with 99 degrees of freedom.
    assert 61.1 < chi_squared < 148.2
    for lag in (1, 2, 3):
        assert abs(statistics.correlation(faces[lag:], faces[:-lag])) < 3.3 / len(faces) ** 0.5


def test_no_roll_is_moved_by_a_refusal_or_by_what_happens_out_of_sight():
    assert throws(9, "hhrhh") == throws(9, "fhxffhfrxhfh") != throws(10, "hhrhh")


def test_a_large_seed_is_kept_in_hex_and_survives_a_save():
    engine = Engine(HALL, 2**128 - 1)
    assert engine.snapshot()["meta"]["seed"] == "0x" + "f" * 32
    assert Engine.deserialize(engine.serialize(), HALL).seed == 2**128 - 1
