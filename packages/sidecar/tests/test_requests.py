"""The handshake, the order of checks, and what bad requests are told."""

import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_rpg_engine.sidecar.methods import METHODS
from wire_hosts import Peer, chapel, kinds, request

ALWAYS = {"preview": True, "hashes": True, "replay": True, "snapshot": True}


def test_a_plain_handshake():
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
    hello = Peer(chapel(name="inn")).call("initialize", capabilities={"novel": 1})
    hello.pop("packIntake", None)
    assert hello == {
        "serverName": "inn",
        "engineVersion": project["version"],
        "capabilities": ALWAYS,
        "tick": 0,
        "packId": "chapel-threshold",
        "playerId": "player",
        "locationId": "chapel-entrance",
    }


@pytest.mark.parametrize(
    ("wanted", "echo"),
    [
        ({"role": "observer"}, {"writes": False}),
        ({"role": "writer", "writes": True}, {"writes": True}),
        ({"canonicalHashes": True, "listActions": True}, {"canonicalHashes": True, "listActions": True}),
        ({"canonicalHashes": False, "listActions": False, "hashes": False, "audio": False}, {}),
    ],
)
def test_capabilities_are_echoed(wanted, echo):
    assert Peer(chapel()).call("initialize", capabilities=wanted)["capabilities"] == ALWAYS | echo


@pytest.mark.parametrize(
    "wanted",
    [{"role": "observer", "writes": True}, {"role": "king"}, {"audio": 1}, {"digest": 3}, {"writes": None}, []],
)
def test_a_refused_handshake_can_be_tried_again(wanted):
    host = Peer(chapel())
    error = host.error("initialize", capabilities=wanted)
    assert error["code"] == -32602
    assert error["message"].startswith("params.capabilities")
    assert host.attach().mirror["locationId"] == "chapel-entrance"


@pytest.mark.parametrize(
    ("name", "wanted", "version"),
    [("kit", {}, None), ("kit", {"digest": 2.0}, 2), ("ai-rpg-stage/ci", {}, 2), ("ai-rpg-stage", {"digest": 1}, None)],
)
def test_each_host_gets_the_digest_that_it_can_verify(name, wanted, version):
    host = Peer(chapel())
    host.hello = host.call("initialize", clientName=name, capabilities={"canonicalHashes": True, **wanted})
    host.call("snapshot")
    assert host.hello.get("digest_spec_version") == version
    assert "canonicalHash" in host.move("chapel-alcove")


def test_the_first_failing_check_decides():
    sidecar = chapel()
    host, writer = Peer(sidecar), Peer(sidecar).initialize()

    def code(**changes):
        message = {"jsonrpc": "2.0", "id": "x", "method": "advance", "params": {"rounds": 0}} | changes
        host.write(json.dumps(message).encode())
        return host.messages[-1]["error"]["code"]

    assert code(jsonrpc=2, method="fly") == code(method=7) == -32600
    assert code(method="fly", params=[]) == -32601
    assert code(params=[]) == code(params={"speed": 1}) == -32602
    assert "'speed'" in host.messages[-1]["error"]["message"]
    assert code() == code(params=None) == -32000
    host.initialize(role="observer")
    assert code(method="initialize", params={"clientName": ""}) == -32001
    assert code() == -32002
    assert writer.error("advance", rounds=0)["code"] == -32602
    writer.call("shutdown")
    assert code() == -32004
    assert code(params={"speed": 1}) == -32602


def test_a_request_without_an_id_is_logged_and_not_run():
    log = []
    sidecar = chapel(log=log.append)
    host = Peer(sidecar).initialize()
    host.write(request(None, "advance"))
    host.write(request(None, "fly"))
    assert (sidecar.engine.tick, len(host.messages)) == (0, 1)
    assert "advance came without an id" in log[1]
    host.write(request(None, "shutdown"))
    assert host.messages[1:] == [{"jsonrpc": "2.0", "method": "sim/closing", "params": {}}]


@pytest.mark.parametrize(
    "body", [b"{nope", b"\xff\xfe", b"[" * 100_000, b"[]", b"", b'{"id":1,"x":"\\v"}'], ids=lambda body: repr(body[:9])
)
def test_bad_json_is_answered_and_the_connection_lives(body):
    host = Peer(chapel()).attach()
    host.write(body)
    assert (host.messages[-1]["id"], host.messages[-1]["error"]["code"]) == (None, -32700)
    assert host.move("chapel-alcove")["tick"] == 1


@pytest.mark.parametrize(
    ("params", "place"),
    [
        ('{"verb":""}', "verb"),
        ('{"verb":"\\ud800"}', "verb"),
        ('{"verb":"a\\u0000"}', "verb"),
        ('{"verb":"move","targetIds":"chapel-nave"}', "targetIds"),
        ('{"verb":"move","targetIds":["\\ud800"]}', "targetIds"),
        ('{"verb":"move","toolId":null}', "toolId"),
        ('{"verb":"move","parameters":{"n":[]}}', "parameters.n"),
        ('{"verb":"move","parameters":{"n":1e400}}', "parameters.n"),
        ('{"verb":"move","parameters":{"n":1e21}}', "parameters.n"),
        ('{"verb":"move","parameters":{"\\ud800":1}}', "parameters"),
    ],
)
def test_bad_params_are_named_and_cost_no_tick(params, place):
    sidecar = chapel()
    host = Peer(sidecar).attach()
    host.write(b'{"jsonrpc":"2.0","id":9,"method":"submitAction","params":%b}' % params.encode())
    error = host.answer(9)["error"]
    assert (error["code"], sidecar.engine.tick) == (-32602, 0)
    assert place in error["message"]


def test_whole_floats_are_integers_as_godot_sends_them():
    godot, plain = Peer(chapel()).attach(), Peer(chapel()).attach()
    godot.write(request(7.0, "advance", rounds=2.0))
    assert godot.answer(7)["result"] == plain.call("advance", rounds=2)
    wave = {"verb": "wave", "parameters": {"count": 2.0}}
    assert godot.call("submitAction", **wave) == plain.call("submitAction", verb="wave", parameters={"count": 2})
    assert {godot.error("advance", rounds=rounds)["code"] for rounds in (2.5, True, "2", 1001, None)} == {-32602}


def test_a_seed_beyond_a_double_survives_a_host_that_has_only_doubles():
    host = Peer(chapel(seed=2**53 + 1)).attach()
    assert int(host.mirror["meta"]["seed"], 16) == 2**53 + 1


def test_control_characters_that_godot_leaves_unescaped_are_accepted():
    host = Peer(chapel()).attach()
    host.write(b'{"jsonrpc":"2.0","id":9,"method":"submitAction","params":{"verb":"a\x01\x1b\x0b"}}')
    assert host.answer(9)["result"]["events"][0]["payload"]["verb"] == "a\x01\x1b\x0b"
    assert "action.rejected" in kinds(host.ticks[-1])


def test_an_id_that_cannot_be_echoed_is_refused():
    host = Peer(chapel()).initialize()
    for number in (b"1e400", b'"%b"' % (b"x" * 1000)):
        host.write(b'{"jsonrpc":"2.0","id":%b,"method":"advance"}' % number)
        assert (host.messages[-1]["id"], host.messages[-1]["error"]["code"]) == (None, -32600)


@pytest.mark.parametrize("given_token", [{}, {"token": "sésame"}])
def test_a_host_without_the_token_is_turned_away(given_token):
    sidecar = chapel(token="sesame")
    stranger = Peer(sidecar)
    assert stranger.error("initialize", **given_token)["code"] == -32006
    assert stranger.closed
    assert not sidecar.connections
    assert Peer(sidecar).call("initialize", token="sesame")["tick"] == 0


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("name", [name for name, method in METHODS.items() if method.params.model_fields])
@given(data=st.data())
def test_no_params_cause_an_internal_error(name, data):
    host = Peer(chapel())
    if name != "initialize":
        host.attach()
    keys = st.sampled_from(list(METHODS[name]._keys))
    params = data.draw(st.dictionaries(keys, ANYTHING | st.just("move"), max_size=3))
    assert host.answer(host.ask(name, **params)).get("error", {"code": -32602})["code"] == -32602
