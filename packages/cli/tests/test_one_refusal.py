"""A locked gate gives the same code and sentence by terminal, sidecar and room, and changes nothing."""

import sys
from pathlib import Path

import pytest

from ai_rpg_engine.core import Engine
from ai_rpg_engine.sidecar import SidecarClient
from room_clients import anyio_backend, stage  # noqa: F401
from terminal_players import NEW, at_the_mill, journals, play  # noqa: F401

REFUSAL = "move.gated", "The office is locked."


def beyond_the_log(state):
    return {**state, "eventLog": None, "meta": {**state["meta"], "tick": None}}


def test_the_terminal_says_the_sentence_and_logs_the_code():
    game = play(NEW, "go office")

    [journal] = journals()
    played = Engine.deserialize(journal.read_bytes())
    [refused] = played.query_events(type="world.zone.gate.refused")
    assert (refused.payload.code, game.after("go office").strip()) == REFUSAL
    assert played.tick == 1
    assert beyond_the_log(played.snapshot()) == beyond_the_log(Engine.from_world("mill.json", 7).snapshot())


@pytest.mark.parametrize("fog", [False, True])
def test_the_sidecar_sends_both(fog, monkeypatch):
    # As in a virtual environment that has not been activated.
    monkeypatch.setenv("PATH", "")
    with SidecarClient.spawn("mill.json") as client:
        client.initialize(presentation=fog, prose=True)
        client.snapshot()
        commit = client.submit_action("move", ["office"])

    [refused] = [event for event in commit["events"] if event["type"] == "world.zone.gate.refused"]
    assert (refused["payload"]["code"], refused["payload"]["reason"]) == REFUSAL
    assert (refused["text"], commit["tick"]) == (REFUSAL[1], 1)
    assert {tuple(patch["path"]) for patch in commit["delta"] if patch["path"][0] != "eventLog"} == {("meta", "tick")}


@pytest.mark.anyio
async def test_a_room_answers_with_both_and_the_turn_is_not_spent(stage):  # noqa: F811
    command = Path(sys.executable).with_name("ai-rpg-engine"), "serve", "mill.json"
    site = await stage.launch(*command, "--port", 0, "--database", stage.file, "--turn-seconds", 600)
    code, mira = await site.table("Mira")
    before = mira.session

    answer = await mira.ask("move", name="move", args={"targetIds": ["office"]})

    assert (answer["ok"], answer["code"], answer["error"]) == (False, *REFUSAL)
    back = await site.visit(code, playerId=mira.token)
    assert (back.session["view"], back.session["moves"]) == (before["view"], before["moves"])
    await back.plays("move", targetIds=["loft"])
