"""The machine-readable protocol says what the sidecar really sends."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from ai_rpg_engine.sidecar import describe_protocol
from wire_hosts import Peer, chapel


@pytest.fixture(scope="module")
def protocol():
    described = json.loads(json.dumps(describe_protocol()))
    # Hosts are told to ignore fields that they do not know, but this test must notice them.
    for name, schema in described["components"]["schemas"].items():
        if "properties" in schema and name != "Capabilities":
            schema["additionalProperties"] = False
    return described


@pytest.mark.parametrize("lens", [{}, {"prose": True, "audio": True}, {"presentation": True, "prose": True}])
def test_real_traffic_fits_the_description(protocol, lens):
    methods = {method["name"]: method for method in protocol["methods"]}
    peer, rng, called = Peer(chapel()), random.Random(3), set()

    def fits(schema, value):
        Draft202012Validator({**schema, "components": protocol["components"]}).validate(value)

    def call(method, **params):
        called.add(method)
        declared = {param["name"]: param for param in methods[method]["params"]}
        assert {name for name, param in declared.items() if param["required"]} <= params.keys()
        for name, value in params.items():
            fits(declared[name]["schema"], value)
        fits(methods[method]["result"]["schema"], result := peer.call(method, **params))
        return result

    call("initialize", capabilities={"canonicalHashes": True, **lens})
    call("snapshot", omitEventLog=True)
    for _ in range(25):
        row = rng.choice([row for row in call("listActions")["actions"] if row["available"]] or [{"verb": "wait"}])
        way = rng.choice(row.get("expansions", [{}]))
        params = {"verb": row["verb"], **{key: way[key] for key in ("targetIds", "toolId", "parameters") if key in way}}
        call("preview", **params)
        call("submitAction", **params)
        call("advance", rounds=1)
    if "presentation" not in lens:
        peer.call("snapshot")
        fits(methods["command"]["result"]["schema"], peer.call("command", name="join", parameters={"heroId": "mara"}))
        for event in call("replay", fromTick=0)["events"]:
            fits(protocol["x-events"][event["type"]], event["payload"])
        for key, schema in protocol["x-state"].items():
            fits(schema, peer.mirror[key])
    call("load", serialized=call("save")["serialized"])
    call("shutdown")

    assert called | {"command", "replay"} == methods.keys()
    for message in peer.messages:
        if "method" in message:
            fits(protocol["x-notifications"][message["method"]], message["params"])
