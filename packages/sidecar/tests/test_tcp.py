"""What only real sockets show."""

import json
import socket

import pytest

from ai_rpg_engine.core import Entity, Module, Offer, Turn
from ai_rpg_engine.sidecar import TokenRequired, frame, serve_tcp
from wire_hosts import STROLL, Server, chapel, request

rules = Module("bulk")
CRATES = rules.table("crates", str)


@rules.verb("hoard")
def hoard(turn: Turn, actor: Entity, megabytes: int):
    yield Offer("Hoard")
    turn.put(CRATES, "big", "mw"[turn.tick % 2] * 2**20 * megabytes)


@pytest.fixture
def server():
    with Server(rules) as running:
        yield running


def test_a_name_sent_a_byte_at_a_time_and_two_requests_in_one_write(server):
    host = server.connect().initialize()
    host.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in frame(request(7, "submitAction", verb="Zoë 测试 🐉")):
        host.socket.sendall(bytes([byte]))
    host.socket.sendall(frame(request(8, "advance"), request(9, "advance")))
    first, *others = (host.answer(number)["result"] for number in (7, 8, 9))
    assert first["events"][0]["payload"]["verb"] == "Zoë 测试 🐉"
    assert [result["tick"] for result in others] == [2, 3]


@pytest.mark.parametrize(
    ("opening", "said"),
    [(b"\x02\x00\x00\x00{}", "put_data"), (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", "HTTP")],
    ids=["put_utf8_string", "http"],
)
def test_a_stream_that_is_not_frames_is_told_why_and_closed_unrun(server, opening, said):
    player, stray = server.connect().attach(), server.connect()
    stray.socket.sendall(opening + frame(request(1, "initialize"), request(2, "advance")))
    error, closing = stray.last_words()
    assert said in error["error"]["message"]
    assert said in closing["params"]["reason"]
    assert player.move("chapel-alcove")["tick"] == 1


def test_only_a_host_that_never_initializes_times_out():
    with Server(initialize_within=0.3) as server:
        idle, silent = server.connect().initialize(), server.connect()
        assert "did not initialize" in silent.last_words()[0]["params"]["reason"]
        assert idle.move("chapel-alcove")["tick"] == 1


def test_a_reader_that_falls_behind_is_dropped_but_not_for_one_large_frame(server):
    slow, writer = server.connect().attach(role="observer", hashes=False), server.connect().initialize(hashes=False)
    writer.call("submitAction", verb="hoard", parameters={"megabytes": 12})
    writer.move("chapel-alcove")
    assert [slow.read()["params"]["tick"] for _ in range(2)] == [1, 2]

    while len(server.sidecar.connections) == 2:
        assert writer.call("submitAction", verb="hoard", parameters={"megabytes": 2})["tick"] < 50
    assert server.logs("dropped") == "client 1 dropped: it left over 4 MiB unread"


def test_a_host_that_asks_for_much_at_once_and_stops_sending_gets_it_all(server):
    host = server.connect().initialize()
    host.call("submitAction", verb="hoard", parameters={"megabytes": 1})
    moves = [request(n, "submitAction", verb="move", targetIds=[STROLL[n % 2]]) for n in range(21, 100)]
    reads = [request(n, "snapshot") for n in range(20)]
    host.socket.sendall(frame(*reads, request(20, "advance", rounds=50), *moves))
    host.socket.shutdown(socket.SHUT_WR)
    while data := host.socket.recv(2**20):
        host.reader.feed(data)
    messages = map(json.loads, iter(host.reader.read, None))
    assert [message["id"] for message in messages if "result" in message] == list(range(100))


def test_a_long_advance_does_not_starve_an_observer(server):
    runner, observer = server.connect().initialize(), server.connect().initialize(role="observer")
    runner.socket.sendall(frame(*(request(n, "advance", rounds=1000) for n in range(3))))
    while (seen := observer.call("snapshot", collections=["meta"])["tick"]) % 1000 == 0 and seen < 3000:
        pass
    assert seen % 1000
    assert runner.answer(2)["result"]["tick"] == 3000


def test_visitors_that_leave_are_forgotten(server):
    for _ in range(100):
        visitor = server.connect().initialize()
        visitor.socket.sendall(b"Content-Length: 99\r\n\r\n{")
        visitor.socket.close()
    server.logs("client 100 detached")
    server.connect().initialize()
    assert len(server.sidecar.connections) == 1


def test_shutdown_is_the_last_thing_that_anyone_hears(server):
    writer, observer = server.connect().initialize(), server.connect().initialize(role="observer")
    writer.socket.sendall(frame(request(2, "shutdown"), request(3, "advance")))
    done, closing = writer.last_words()
    assert done["result"] == {"ok": True}
    assert observer.last_words() == [closing] == [{"jsonrpc": "2.0", "method": "sim/closing", "params": {}}]


def test_listening_beyond_loopback_needs_a_token():
    with pytest.raises(TokenRequired):
        serve_tcp(chapel(), "0.0.0.0")
