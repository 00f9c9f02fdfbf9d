"""The starter Chapel Threshold, played by the labels that a player reads, and the facts that hosts rely on."""

from ai_rpg_engine.core import Engine, load_world
from ai_rpg_engine.core.replays import verify
from recordings import SEEDS, follow, recorded
from scenes import kinds, reraise

WORLD = load_world("chapel-threshold")


def begin():
    return Engine(WORLD, SEEDS["chapel-threshold"], on_error=reraise)


def test_the_recorded_win_talks_loots_recruits_and_lays_the_warden_to_rest():
    engine = begin()
    happened = set(kinds(follow(engine, *recorded("chapel-threshold-laid-to-rest"))))

    assert engine.state.ending == {"id": "laid-to-rest", "outcome": "victory"}
    assert happened >= {"quest.completed", "companion.recruited", "ability.used", "boss.phase.transition"}
    verify(engine)


def test_whoever_walks_into_the_crypt_and_only_waits_loses():
    engine = begin()
    follow(engine, "Go to the Nave", "Go to the Vestry Passage", "Go to the Crypt")
    engine.advance_round(30)

    assert engine.state.ending == {"id": "tenth-night", "outcome": "defeat"}


def test_the_zones_and_people_are_where_hosts_expect_them():
    state = begin().state

    assert {key: set(zone.neighbors) for key, zone in state.zones.items()} == {
        "chapel-entrance": {"chapel-nave", "chapel-alcove"},
        "chapel-alcove": {"chapel-entrance"},
        "chapel-nave": {"chapel-entrance", "vestry-door"},
        "vestry-door": {"chapel-nave", "crypt-chamber"},
        "crypt-chamber": {"vestry-door"},
    }
    assert not any(zone.entry_gate for zone in state.zones.values())
    assert {key for key, zone in state.zones.items() if "safe" in zone.tags} >= {"chapel-entrance", "chapel-alcove"}
    places = [state.entities[key].zone_id for key in ("pilgrim", "ash-ghoul", "crypt-warden")]
    assert places == ["chapel-entrance", "crypt-chamber", "crypt-chamber"]
