"""Fog, prose and `felt`, as a host is sent them."""

import json

import pytest

from ai_rpg_engine.core import Engine, load_world
from ai_rpg_engine.sidecar import Sidecar
from wire_hosts import Peer, chapel, kinds

SEED = 987654321987654321987654321
HOUSE = {
    "meta": {"id": "house"},
    "start": "hall",
    "zones": [
        {"id": "hall", "name": "Hall", "description": "Bare boards.", "neighbors": ["attic", "yard"]},
        {"id": "attic", "name": "Attic", "neighbors": ["loft"]},
        {"id": "loft", "name": "Loft"},
        {"id": "yard", "name": "Yard"},
    ],
    "items": [{"id": "CANARY-7", "name": "CANARY-7"}],
    "itemPlacements": [{"itemId": "CANARY-7", "zoneId": "loft"}],
    "entities": [{"id": "rat", "name": "Rat", "type": "enemy", "zoneId": "attic", "baseResources": {"hp": 60}}],
}
ALL = {"prose": True, "audio": True}


@pytest.fixture
def house():
    sidecar = Sidecar(Engine(load_world(HOUSE), SEED))
    Peer(sidecar).attach().call("command", name="join", parameters={"heroId": "oren", "name": "Oren"})
    return sidecar


def test_no_byte_tells_of_what_another_hero_found(house):
    mara, oren = Peer(house).attach(presentation=True), Peer(house).attach(viewerId="oren", **ALL)
    oren.move("yard")
    mara.move("attic")
    mara.move("loft")
    mara.call("submitAction", verb="take", targetIds=["CANARY-7"])
    oren.call("advance")
    oren.call("submitAction", verb="attack", targetIds=["rat"])
    oren.call("preview", verb="move", targetIds=["hall"])
    oren.call("replay")
    oren.call("listActions")
    again = Peer(house).attach(viewerId="oren", **ALL)

    assert "CANARY-7" in mara.mirror["entities"][mara.hello["playerId"]]["inventory"]
    told = json.dumps(oren.messages + again.messages)
    for secret in ("CANARY", "loft", "Rat", str(SEED), f"{SEED:x}", "seed", "packIntake"):
        assert secret not in told


def test_a_fight_next_door_is_heard_and_not_seen(house):
    mara, oren = Peer(house).attach(presentation=True), Peer(house).attach(viewerId="oren", **ALL)
    mara.move("attic")
    mara.call("submitAction", verb="attack", targetIds=["rat"])

    (noise,) = (tick := oren.ticks[-1])["events"]
    assert (noise["type"], noise["payload"]["zoneId"]) == ("world.noise.heard", "attic")
    assert "Attic" in noise["text"]
    assert tick["felt"]["audio"]
    assert "rat" not in oren.mirror["entities"]


def test_a_connection_in_the_fog_acts_only_as_its_hero(house):
    oren, tick = Peer(house).attach(viewerId="oren"), house.engine.tick

    assert "only 'oren'" in oren.error("submitAction", verb="wait", actorId="player")["message"]
    assert "only 'oren'" in oren.error("listActions", actorId="player")["message"]
    assert oren.error("command", name="join", parameters={"heroId": "spy"})["code"] == -32002
    assert "no hero" in Peer(house).error("initialize", capabilities={"viewerId": "rat"})["message"]
    assert house.engine.tick == tick


def test_a_fogged_preview_gives_the_odds_and_not_the_dice(house):
    mara = Peer(house).attach(presentation=True)
    mara.move("attic")
    preview = mara.call("preview", verb="attack", targetIds=["rat"])

    assert kinds(preview) == ["action.declared", "action.offered"]
    assert 0 < preview["events"][1]["payload"]["odds"] <= 100


def test_a_load_without_the_viewers_hero_ends_that_connection_alone():
    sidecar = Sidecar(Engine(load_world(HOUSE), 1))
    host = Peer(sidecar).attach(presentation=True)
    before = host.call("save")["serialized"]
    Peer(sidecar).attach().call("command", name="join", parameters={"heroId": "oren"})
    oren = Peer(sidecar).attach(viewerId="oren")
    host.call("load", serialized=before)

    assert oren.closed
    assert host.move("yard")["tick"] == 1


@pytest.mark.parametrize("fog", [False, True])
def test_prose_and_felt_are_sent_only_when_asked_for_and_are_never_hashed(fog):
    sidecar = chapel()
    plain, rich = Peer(sidecar).attach(presentation=fog), Peer(sidecar).attach(presentation=fog, **ALL)
    bare, told = plain.move("chapel-nave"), rich.ticks[-1]

    assert bare["hash"] == told["hash"]
    assert not {"felt", "scene"} & bare.keys()
    assert not any("text" in event for event in bare["events"])
    assert told["scene"]["zone"]["id"] == "chapel-nave"
    assert any(event.get("text") for event in told["events"])
    assert told["felt"]["audio"]


def test_loops_come_with_a_snapshot_and_the_next_commit_and_then_only_when_they_change():
    host = Peer(chapel()).initialize(audio=True)

    def loops(result):
        return {cue["resourceId"] for cue in result["felt"]["audio"] if cue["domain"] in ("ambient", "music")}

    playing = loops(host.call("snapshot"))
    assert playing
    assert loops(host.call("advance")) == playing
    assert loops(host.call("advance")) == set()
    host.call("load", serialized=host.call("save")["serialized"])
    assert loops(host.call("advance")) == playing


def test_a_bad_command_is_refused_and_costs_no_tick(house):
    host, tick = Peer(house).attach(), house.engine.tick

    assert "There is no command 'smite'" in host.error("command", name="smite")["message"]
    assert "takes no wings" in host.error("command", name="join", parameters={"heroId": "x", "wings": 2})["message"]
    assert house.engine.tick == tick
