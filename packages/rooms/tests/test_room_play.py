"""Timers, bots, secrets and games that fail."""

import asyncio

import pytest

from ai_rpg_engine.core import Engine
from ai_rpg_engine.match import PACES, GameModule, replay_match
from room_clients import COUNTER, HERE

pytestmark = pytest.mark.anyio
VAULT = HERE / "games/vault.yaml"


@pytest.fixture
def quick_bots(monkeypatch):
    monkeypatch.setitem(PACES, "normal", (40, 0))


async def test_an_idle_player_cannot_block_a_bot_and_the_timeout_replays(stage, quick_bots):
    game = stage.game("chapel-threshold")
    site = await stage.serve(game)
    code = await site.new_room(options={"turnSeconds": 1}, seed=3)
    [idler] = await site.seat(code, "Idler")
    await idler.does("addBot")
    await idler.does("start")
    first = idler.session["view"]["round"]
    await idler.sees(lambda session: session["view"]["round"] > first and session["view"]["acted"])

    match = (await site.rooms.get_room(code)).match
    record = match.record()
    assert {(move.player_id, move.timed) for move in record.moves} == {("bot_000001", False), (None, True)}
    assert replay_match(game, record).position.digest() == match.position.digest()


async def test_a_stream_of_events_cannot_keep_the_bots_waiting(stage, quick_bots):
    site = await stage.serve()
    code = await site.new_room()
    [mira], heckler = await site.seat(code, "Mira"), await site.visit(code)
    await mira.does("addBot")
    await mira.does("start")
    for _ in range(150):
        await asyncio.gather(heckler.does("leave"), mira.plays("whisper"), asyncio.sleep(0.01))
        if mira.session["view"]["marks"]:
            break
    assert mira.session["view"]["marks"][:1] == ["bot"]


async def test_nobody_is_sent_what_they_cannot_know(stage):
    site = await stage.serve(VAULT)
    code, ada, ben = await site.table("Ada", "Ben")
    watcher = await site.visit(code)
    for name, target in (("move", "study"), ("take", "canary")):
        await ada.plays(name, targetIds=[target])
        unseen = await ben.ask("move", name="take", args={"targetIds": ["canary"]})
        assert unseen == await ben.ask("move", name="take", args={"targetIds": ["nothing"]})
        await ben.plays("wait")
    back = await site.visit(code, playerId=ben.token)
    await watcher.sees(lambda session: session["moves"] == 4)

    seed = (await site.rooms.get_room(code)).match.seed
    assert seed.bit_length() > 64
    assert "CANARY-7" in ada.frames[-1] + ada.frames[-2]
    received = "".join(ben.frames + back.frames + watcher.frames).lower()
    assert [word for word in ("canary", '"seed', '"rng', str(seed), f"{seed:x}", ada.token) if word in received] == []
    assert watcher.session["view"].keys() == {"type", "title", "round", "acted", "waitingFor", "deadline"}


async def test_a_locked_gate_is_refused_in_the_engines_own_words(stage):
    site = await stage.serve(VAULT)
    code, ada = await site.table("Ada")
    before = (await site.rooms.get_room(code)).match.dump()
    ack = await ada.ask("move", name="move", args={"targetIds": ["vault"]})

    engine = Engine.from_world(VAULT, seed=1)
    verdict = engine.check(engine.action("move", ["vault"]))
    assert ack == {"ok": False, "code": verdict.code, "error": verdict.reason}
    assert verdict.code == "move.gated"
    assert (await site.rooms.get_room(code)).match.dump() == before


async def test_a_failing_move_tells_the_log_and_not_the_player(stage, caplog):
    site = await stage.serve()
    _, mira, _ = await site.table("Mira", "Oren")
    assert await mira.refused("move", name="crash") == "moduleError"
    assert "hand-of-Oren" not in "".join(mira.frames)
    assert "counter.py" in caplog.text
    await mira.plays("add", mark=1)
    assert mira.session["moves"] == 1


async def test_a_sandboxed_game_that_hangs_delays_no_other_room(stage):
    game = stage.stack.enter_context(GameModule(COUNTER, timeout_ms=3000))
    site = await stage.serve(game)
    (_, stuck), (_, mira) = await site.table("Stuck"), await site.table("Mira")
    spinning = asyncio.create_task(stuck.refused("move", name="spin"))
    for mark in range(5):
        await mira.plays("add", mark=mark)

    assert not spinning.done()
    assert await spinning == "moduleError"
    await stuck.plays("add", mark="alive")
