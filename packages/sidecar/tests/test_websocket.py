"""The same protocol, for browsers."""

import json

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from wire_hosts import Host, Server, request


class Page(Host):
    def __init__(self, socket):
        super().__init__()
        self.socket = socket

    def write(self, body):
        self.socket.send(body.decode())

    def answer(self, number):
        while (message := self.take(self.socket.recv(20))).get("id") != number:
            pass
        return message


@pytest.fixture
def server():
    with Server(websocket_port=0, origins=["https://game.example"]) as running:
        yield running


def test_a_page_and_a_tcp_host_share_one_game(server):
    watcher = server.connect().attach(role="observer")
    with connect(server.url, origin="http://localhost:8060", proxy=None) as socket:
        page = Page(socket).attach()
        moved = page.move("chapel-nave")
        assert watcher.read()["params"] == moved
        assert page.call("advance", rounds=40)["tick"] == 41

        socket.send("{")
        assert page.answer(None) is not None
        while "error" not in page.messages[-1]:
            page.answer(None)
        assert page.messages[-1]["error"]["code"] == -32700

        page.call("shutdown")
        assert json.loads(socket.recv(20))["method"] == "sim/closing"
        with pytest.raises(ConnectionClosed):
            socket.recv(20)


@pytest.mark.parametrize("origin", ["https://game.example", "http://127.0.0.1:9", None])
def test_named_and_local_origins_are_let_in(server, origin):
    with connect(server.url, origin=origin, proxy=None) as socket:
        socket.send(request(1, "initialize").decode())
        assert json.loads(socket.recv(20))["result"]["packId"] == "chapel-threshold"


@pytest.mark.parametrize("origin", ["https://other.example", "http://localhost.other.example", "null"])
def test_any_other_page_is_turned_away(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(server.url, origin=origin, proxy=None)
    assert not server.sidecar.connections
