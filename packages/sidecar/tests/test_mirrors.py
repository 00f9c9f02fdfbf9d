"""Commits, ticks, saves and reads: whatever happens, a host's mirror is right or the host is told."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_rpg_engine.core import Command, Entity, Module, Offer, Payload, Turn
from ai_rpg_engine.sidecar import mirrors
from wire_hosts import STROLL, Loop, Peer, chapel, kinds

rules = Module("bulk")
CRATES = rules.table("crates", str)


@rules.event
class Droned(Payload):
    event_type = "bulk.droned"

    text: str


@rules.verb("drone")
def drone(turn: Turn, actor: Entity, megabytes: int):
    yield Offer("Drone on")
    for _ in range(megabytes):
        turn.emit(Droned("m" * 2**20))


@rules.verb("hoard")
def hoard(turn: Turn, actor: Entity, megabytes: int):
    yield Offer("Hoard")
    turn.put(CRATES, "big", "m" * 2**20 * megabytes)


def test_a_reply_and_its_tick_leave_in_one_write_and_observers_get_the_same_tick():
    sidecar = chapel()
    writer, observer, latecomer = Peer(sidecar).attach(), Peer(sidecar).attach(role="observer"), Peer(sidecar)
    latecomer.initialize()
    result = writer.move("chapel-alcove")
    assert list(result) == ["tick", "hash", "events", "delta", "snapshotSeq", "canonicalHash"]
    assert len(writer.writes[-1]) == 2
    assert writer.ticks == observer.ticks == [result]
    assert observer.mirror == sidecar.engine.snapshot()
    assert not latecomer.ticks


def test_a_commit_before_the_first_snapshot_has_only_its_own_delta():
    sidecar = chapel()
    watcher, blind = Peer(sidecar).attach(), Peer(sidecar).initialize()
    watcher.move("chapel-alcove")
    assert blind.move("chapel-entrance") == watcher.ticks[-1] | {"snapshotSeq": 0}
    assert not blind.ticks


def test_a_projection_lasts_until_the_next_snapshot():
    host = Peer(chapel()).initialize()
    host.call("snapshot", collections=["locationId", "eventLog", "weather"], omitEventLog=True)
    assert "world.zone.entered" in kinds(host.move("chapel-alcove"))
    assert host.mirror == {"locationId": "chapel-alcove"}
    whole = host.call("preview", verb="wait")["hash"]
    assert host.call("snapshot")["hash"] == whole
    assert host.move("chapel-entrance")["snapshotSeq"] == 2


def test_hashes_can_be_declined():
    host = Peer(chapel()).attach(hashes=False, canonicalHashes=False)
    assert list(host.move("chapel-alcove")) == ["tick", "events", "delta", "snapshotSeq"]
    assert list(host.call("preview", verb="wait")) == ["tick", "events"]


def test_a_host_that_declines_ticks_catches_up_by_its_own_replies():
    sidecar = chapel()
    quiet, other = Peer(sidecar).attach(notifications=False), Peer(sidecar).attach()
    missed = other.move("chapel-alcove")["events"] + other.call("advance", rounds=3)["events"]
    assert quiet.move("chapel-entrance")["events"] == missed + other.ticks[-1]["events"]
    assert quiet.mirror == other.mirror
    assert not quiet.ticks


def test_after_missing_very_much_it_is_sent_the_whole_state(monkeypatch):
    monkeypatch.setattr(mirrors, "MAX_MISSED", 20)
    sidecar = chapel()
    quiet, other = Peer(sidecar).attach(notifications=False), Peer(sidecar).attach()
    for zone_id in STROLL * 10:
        other.move(zone_id)
    assert [patch["path"] for patch in quiet.call("advance")["delta"]] == [[key] for key in sorted(other.mirror)]
    assert quiet.mirror == other.mirror


def test_a_load_ticks_every_mirror_and_then_replies():
    donor = Peer(chapel(rules, seed=5)).attach()
    donor.move("chapel-nave")
    sidecar = chapel(rules)
    loader, observer = Peer(sidecar).attach(), Peer(sidecar).attach(role="observer", digest=2)
    loader.call("submitAction", verb="hoard", parameters={"megabytes": 1})
    result = loader.call("load", serialized=donor.call("save")["serialized"])
    assert loader.messages[-2]["params"].items() >= {"events": [], **result}.items()
    assert result["snapshotSeq"] == 2
    assert loader.mirror == observer.mirror == donor.mirror
    assert loader.call("advance")["hash"] == donor.call("advance")["hash"]
    assert "packIntake" not in Peer(sidecar).call("initialize")


def test_a_bad_save_changes_nothing():
    host = Peer(chapel()).attach()
    good, modded = host.call("save")["serialized"], Peer(chapel(rules)).initialize().call("save")["serialized"]
    for text, said in [(good[:-40], "cut short"), ('{"world":{}}', "TypeScript"), ("é", "not an"), (modded, "'bulk'")]:
        error = host.error("load", serialized=text)
        assert error["code"] == -32602
        assert error["message"].startswith("load refused: ")
        assert said in error["message"]
    assert host.move("chapel-alcove")["snapshotSeq"] == 1


def test_every_listed_action_is_accepted_just_as_it_was_previewed():
    host = Peer(chapel()).attach()
    save, rows = host.call("save")["serialized"], {row["verb"]: row for row in host.call("listActions")["actions"]}
    assert rows["wait"] == {"verb": "wait", "available": True}
    assert rows["move"]["reason"]
    assert sorted(way["targetIds"] for way in rows["move"]["expansions"]) == [["chapel-alcove"], ["chapel-nave"]]
    for row in filter(lambda row: row["available"], rows.values()):
        for way in row.get("expansions", [{"label": row["verb"]}]):
            assert way.pop("label")
            foreseen = host.call("preview", verb=row["verb"], **way)
            assert host.call("submitAction", verb=row["verb"], **way)["events"] == foreseen["events"]
            assert "action.rejected" not in kinds(foreseen)
            host.call("load", serialized=save)
    assert not any(row["available"] for row in host.call("listActions", actorId="nobody")["actions"])


def test_replay_filters_combine():
    host = Peer(chapel()).attach()
    moves = [host.move(zone_id)["events"] for zone_id in STROLL * 2]
    entered = [event for events in moves for event in events if event["type"] == "world.zone.entered"]
    assert host.call("replay", fromTick=1, toTick=2) == {"fromTick": 1, "toTick": 2, "events": moves[1] + moves[2]}
    query = {"fromTick": 1, "typePrefix": "world.", "type": "world.zone.entered", "actorId": "player"}
    assert host.call("replay", limit=2, **query)["events"] == entered[1:3]
    assert host.call("replay", limit=0)["events"] == host.call("replay", actorId="nobody")["events"] == []
    assert host.error("replay", fromTick=5)["code"] == host.error("replay", limit=-1)["code"] == -32602


def test_a_commit_too_large_for_a_frame_still_reaches_every_mirror():
    sidecar = chapel(rules)
    host, quiet = Peer(sidecar).initialize(), Peer(sidecar).initialize(notifications=False)
    for each in (host, quiet):
        each.call("snapshot", omitEventLog=True)
    assert quiet.error("submitAction", verb="drone", parameters={"megabytes": 17})["code"] == -32005
    assert host.ticks[-1].items() >= {"events": [], "eventsOmitted": True}.items()
    quiet.move("chapel-alcove")
    assert host.mirror == quiet.mirror

    assert host.error("snapshot")["data"]["retry"] == {"omitEventLog": True}
    assert host.move("chapel-entrance")["snapshotSeq"] == 1
    retry = host.error("replay")["data"]["retry"]
    assert kinds(host.call("replay", **retry)).count("bulk.droned") == 15


def test_a_host_is_told_when_not_even_the_delta_fits():
    host = Peer(chapel(rules)).attach()
    assert host.error("submitAction", verb="hoard", parameters={"megabytes": 17})["code"] == -32005
    assert host.messages[-1]["method"] == "sim/resyncRequired"
    host.move("chapel-alcove")
    assert not host.ticks
    host.call("snapshot", collections=["locationId"])
    host.move("chapel-entrance")
    assert host.mirror == {"locationId": "chapel-entrance"}


def test_the_rounds_before_a_failure_reach_the_mirror():
    host = Peer(chapel(round_commands=lambda number: [Command("quake")] if number == 3 else [])).attach()
    assert "quake" in host.error("advance", rounds=5)["message"]
    assert host.mirror["meta"]["round"] == 2


def test_a_full_sidecar_refuses_and_a_freed_slot_is_taken():
    log = []
    sidecar = chapel(max_connections=1, log=log.append)
    first, second = Peer(sidecar).attach(), Peer(sidecar)
    second.ask("initialize")
    assert [message["params"]["reason"] for message in second.messages] == [log[1]]
    assert log[1].startswith("refused:")
    assert second.closed
    first.connection.lost()
    assert Peer(sidecar).attach().move("chapel-alcove")["tick"] == 1
    assert log[2:] == ["client 1 detached", "client 2 attached"]


@pytest.mark.parametrize("method", ["advance", "shutdown"])
def test_a_failed_write_harms_nobody_else(method):
    sidecar = chapel()
    leaver, observer = Peer(sidecar).attach(), Peer(sidecar).attach(role="observer")
    leaver.broken = True
    leaver.ask(method)
    assert observer.messages[-1]["method"] == {"advance": "sim/tick", "shutdown": "sim/closing"}[method]
    assert sidecar.connections == (observer.connection,)


def test_others_read_during_a_long_advance_and_write_after_it_in_connect_order():
    sidecar = chapel()
    loop = Loop(sidecar)
    first, second, runner = (Peer(sidecar).attach() for _ in range(3))
    advance, own_read = runner.ask("advance", rounds=100), runner.ask("listActions")
    back, then_read = second.ask("submitAction", verb="move", targetIds=[STROLL[1]]), second.ask("replay", limit=0)
    there = first.ask("submitAction", verb="move", targetIds=[STROLL[0]])
    loop.step()
    visitor = Peer(sidecar).attach(role="observer")
    assert 0 < visitor.mirror["meta"]["round"] < 100
    assert runner.answer(own_read) is second.answer(then_read) is first.answer(there) is None

    loop.finish()
    assert runner.answer(advance)["result"] == Peer(chapel()).attach().call("advance", rounds=100)
    assert (first.answer(there)["result"]["tick"], second.answer(back)["result"]["tick"]) == (101, 102)
    assert second.answer(then_read)["result"]["toTick"] == 102
    assert runner.answer(own_read)["result"]["actions"]
    assert visitor.mirror == runner.mirror == sidecar.engine.snapshot()


def test_two_busy_writers_cannot_keep_a_third_waiting():
    sidecar = chapel()
    loop = Loop(sidecar)
    *busy, third = (Peer(sidecar).attach() for _ in range(3))
    for host in busy * 3:
        host.ask("advance", rounds=10)
    wait = third.ask("submitAction", verb="wait")
    loop.finish()
    assert third.answer(wait)["result"]["tick"] == 31
    assert sidecar.engine.tick == 61


def test_a_shutdown_stands_though_its_sender_has_left():
    sidecar = chapel()
    loop, stage = Loop(sidecar), Peer(sidecar).attach()
    stage.ask("advance", rounds=20)
    stage.ask("shutdown")
    stage.connection.lost()
    loop.finish()
    assert (sidecar.engine.tick, sidecar.closed) == (20, True)


VIEWS = [{}, {"omitEventLog": True}, {"collections": ["modules", "eventLog"]}]
DEEDS = st.sampled_from(["act", "act", "act", "advance", "snapshot", "save", "load"])


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 3), DEEDS, st.integers(0, 999)), min_size=10, max_size=30))
def test_mirrors_of_every_kind_follow_random_play(script):
    sidecar = chapel()
    wanted = [{}, {"digest": 2}, {"notifications": False}, {"notifications": False}]
    hosts = [Peer(sidecar).attach(**capabilities) for capabilities in wanted]
    save = hosts[0].call("save")["serialized"]
    for who, deed, pick in script:
        host = hosts[who]
        if deed == "act":
            rows = [row for row in host.call("listActions")["actions"] if row["available"]] or [{"verb": "wait"}]
            ways = [{"verb": row["verb"], "label": "", **way} for row in rows for way in row.get("expansions", [{}])]
            host.call("submitAction", **{k: v for k, v in ways[pick % len(ways)].items() if k != "label"})
        elif deed == "save":
            save = host.call("save")["serialized"]
        else:
            params = {"advance": {"rounds": 1 + pick % 3}, "snapshot": VIEWS[pick % 3], "load": {"serialized": save}}
            host.call(deed, **params[deed])
    for host in hosts:
        host.call("advance")
        assert host.mirror.items() <= sidecar.engine.snapshot().items()
