"""The Python client, against real sidecars and against peers that misbehave."""

import asyncio
import json
import random
import socket
import sys

import pytest

from ai_rpg_engine.core import Module
from ai_rpg_engine.sidecar import SESSION_CLOSED, TIMED_OUT, AsyncSidecarClient, SidecarClient, SidecarError, frame
from wire_hosts import Server, chapel

SERVE = """
from ai_rpg_engine.core import Engine
from ai_rpg_engine.sidecar import Sidecar, serve_stdio
serve_stdio(Sidecar(Engine.from_world("chapel-threshold", seed=71)))
"""


@pytest.fixture(params=["memory", "tcp", "stdio"])
def client(request):
    if request.param == "tcp":
        with Server() as server, SidecarClient.connect(server.port) as opened:
            yield opened
        return
    in_memory = request.param == "memory"
    with (
        SidecarClient.in_memory(chapel())
        if in_memory
        else SidecarClient.spawn(command=[sys.executable, "-c", SERVE]) as opened
    ):
        yield opened


@pytest.mark.parametrize("capabilities", [{}, {"presentation": True}, {"notifications": False}])
def test_the_mirror_follows_play_a_save_and_a_load(client, capabilities):
    rng = random.Random(5)
    client.initialize(**capabilities)
    client.snapshot()
    saved = client.save()["serialized"]
    for step in range(60):
        row = rng.choice([row for row in client.list_actions()["actions"] if row["available"]] or [{"verb": "wait"}])
        way = rng.choice(row.get("expansions", [{}]))
        client.submit_action(row["verb"], way.get("targetIds"), way.get("toolId"), way.get("parameters"))
        assert client.advance()["tick"] == client.mirror["meta"]["tick"]
        if step == 40:
            client.load(saved)
    followed = client.mirror
    client.snapshot()

    assert not client.stale_reports
    assert followed == client.mirror


def test_an_error_reply_raises_and_the_session_goes_on(client):
    client.initialize()
    with pytest.raises(SidecarError, match="rounds") as raised:
        client.advance(0)
    assert raised.value.code == -32602
    assert client.advance()["tick"] == 1


def test_every_call_after_a_shutdown_fails(client):
    client.initialize()
    client.shutdown()
    with pytest.raises(SidecarError) as raised:
        client.snapshot()
    assert raised.value.code == SESSION_CLOSED


def test_felt_reaches_the_writer_and_an_observer_once_each():
    heard = {"writer": [], "observer": []}
    with (
        Server() as server,
        SidecarClient.connect(server.port, on_felt=heard["writer"].append) as writer,
        SidecarClient.connect(server.port, on_felt=heard["observer"].append) as observer,
    ):
        for role, one in (("writer", writer), ("observer", observer)):
            one.initialize(role=role, audio=True)
            one.snapshot()
            heard[role].clear()
        felt = writer.submit_action("move", ["chapel-nave"])["felt"]
        writer.list_actions()
        assert observer.wait(20)

    assert felt["audio"]
    assert heard == {"writer": [felt], "observer": [felt]}


def test_a_stale_mirror_is_reported_once_and_left_alone_until_a_snapshot(capsys):
    with SidecarClient.in_memory(chapel()) as client:
        client.initialize()
        client.snapshot()
        client.mirror["meta"]["gameId"] = "meddled"
        client.advance()
        client.advance()
        assert client.stale
        assert [report.tick for report in client.stale_reports] == [1]
        assert client.mirror["meta"]["tick"] == 1
        assert capsys.readouterr().err.count("stale at tick 1") == 1

        client.snapshot()
        client.advance()
        assert not client.stale
        assert client.mirror["meta"]["tick"] == 3


def test_keys_that_sort_as_numbers_are_hashed_as_the_sidecar_hashes_them():
    rules = Module("shelves")
    jars = rules.table("jars", dict[str, float])

    @rules.command("stock")
    def stock(turn, key: str):
        turn.remove(jars, key) if key in turn[jars] else turn.put(jars, key, {"10": 0.5, "9": 1e-6})

    with SidecarClient.in_memory(chapel(rules)) as client:
        client.initialize()
        client.snapshot()
        for key in ["b", "10", "9", "a", "10", "b", "9", "a", "2"]:
            client.command("stock", key=key)
        assert client.mirror["modules"]["shelves"]["jars"].keys() == {"2"}
        assert not client.stale


def test_a_listener_that_raises_is_logged_and_play_goes_on(caplog):
    with Server() as server, SidecarClient.connect(server.port, on_tick=lambda tick: tick["nonesuch"]) as client:
        client.initialize()
        client.advance()
        assert client.advance()["tick"] == 2
    assert "nonesuch" in caplog.text


async def against(script, play, **options):
    """Run `play(client)` against a peer that answers each request with the next list of messages, or hangs up."""

    async def peer(reader, writer):
        for messages in script:
            await reader.read(2**16)
            writer.write(frame(*(json.dumps(message).encode() for message in messages)))
        await reader.read(1)
        writer.close()

    async with await asyncio.start_server(peer, "127.0.0.1", 0) as server:
        async with await AsyncSidecarClient.connect(server.sockets[0].getsockname()[1], **options) as client:
            result = await play(client)
        await asyncio.sleep(0.05)
        return result


def update(tick, seq):
    return {"tick": tick, "snapshotSeq": seq, "delta": [{"op": "set", "path": ["n"], "value": tick}]}


def test_a_tick_from_before_the_snapshot_is_dropped_and_a_resync_makes_the_mirror_stale():
    ticks = [{"method": "sim/tick", "params": update(*at)} for at in ((4, 1), (6, 2))]
    resync = {"method": "sim/resyncRequired", "params": {"reason": "Too large."}}
    script = [[{"id": 1, "result": update(5, 2)}, *ticks], [resync, {"id": 2, "result": {}}]]
    seen, stale = [], []

    async def play(client):
        await client.snapshot()
        await client.save()
        return client.mirror

    assert asyncio.run(against(script, play, on_tick=seen.append, on_stale=stale.append)) == {"n": 6}
    assert [tick["tick"] for tick in seen] == [6]
    assert [report.actual for report in stale] == ["Too large."]


@pytest.mark.parametrize(("script", "timeout", "code"), [([], 30, SESSION_CLOSED), ([[], [], []], 0.3, TIMED_OUT)])
def test_pending_calls_fail_when_the_peer_goes_or_stays_silent(script, timeout, code):
    async def play(client):
        return await asyncio.gather(client.save(), client.advance(), return_exceptions=True)

    assert [error.code for error in asyncio.run(against(script, play, timeout=timeout))] == [code, code]


def test_a_sidecar_that_is_not_there_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(SidecarError, match=r"No sidecar answers at 127\.0\.0\.1"):
            SidecarClient.connect(unused.getsockname()[1])
    with pytest.raises(SidecarError, match="cannot be started"):
        SidecarClient.spawn(command=["no-such-program"])
