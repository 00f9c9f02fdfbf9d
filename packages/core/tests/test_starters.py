"""What holds of the starters together: they are clean, and between them they put every built-in rule to work."""

import pytest

from ai_rpg_engine.core import Engine, load_world, random_build, starters
from ai_rpg_engine.core.authoring import validate_world
from ai_rpg_engine.core.rules.builtin import BUILTIN
from random_play import play_at_random
from recordings import FOLDER, SEEDS, follow, recorded
from scenes import reraise

STARTERS = [starter.id for starter in starters()]


def _done_by(engine, event, kind):
    return event.type == kind and engine.world.blueprints.get(event.actor_id)


def _profile(blueprint):
    return blueprint and blueprint.ai and blueprint.ai.profile_id


def _heard_next_door(engine, event):
    return bool(event.heard_by)


def _a_built_hero_joins(engine, event):
    return event.type == "hero.joined" and "traitIds" in engine.state.entities[event.actor_id].custom


def _a_bystander_hits_back(engine, event):
    who = _done_by(engine, event, "combat.contact.hit")
    return who and who.type == "npc" and engine.state.player_id in event.target_ids


def _an_enemy_strikes(engine, event):
    who = _done_by(engine, event, "combat.contact.hit")
    return who and who.type == "enemy"


def _the_cautious_guard(engine, event):
    return _profile(_done_by(engine, event, "combat.guard.start")) == "cautious"


def _a_patrol_walks_unwatched(engine, event):
    # With no hero at the far end, it is not a chase.
    return _profile(_done_by(engine, event, "world.zone.entered")) == "patrol" and not event.witnesses


def _a_status_runs_out(engine, event):
    return event.type == "status.expired"


SIGNS = {
    "sight-core": _heard_next_door,
    "character-creation": _a_built_hero_joins,
    "combat-sides": _a_bystander_hits_back,
    "cognition-core": _an_enemy_strikes,
    "cognition-profiles": _the_cautious_guard,
    "cognition-roaming": _a_patrol_walks_unwatched,
    "combat-recovery": _a_status_runs_out,
}
"""For each module that has no events of its own, an event that only its work brings about."""


def _games(starter):
    world = load_world(starter)
    for path in sorted(FOLDER.glob(f"{starter}-*.txt")):
        engine = Engine(world, SEEDS[starter], on_error=reraise)
        yield engine, follow(engine, *recorded(path.stem))
    for seed in range(4):
        engine = Engine(world, seed, on_error=reraise)
        events = engine.command("join", heroId="built", build=random_build(world, seed))
        for beat in world.beats if seed == 0 else ():
            events += engine.command("beat", beatId=beat)
        yield engine, events + [event for commit in play_at_random(engine, seed, 150) for event in commit.events]


@pytest.fixture(scope="module")
def happened():
    return [(engine, event) for starter in STARTERS for engine, events in _games(starter) for event in events]


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_validates_without_remark(starter):
    report = validate_world(starter)
    assert (report.errors, report.warnings, report.notes) == ((), (), ())


@pytest.mark.parametrize("module", BUILTIN, ids=lambda module: module.id)
def test_some_starter_uses_the_module(happened, module):
    if own := {kind for kind, _ in module.events}:
        assert own & {event.type for _, event in happened}
    else:
        assert any(SIGNS[module.id](engine, event) for engine, event in happened)
