"""Tablecraft's wire, seats and the host's role, as a client meets them."""

import asyncio
import json
import shutil

import pytest

from ai_rpg_engine.match import Refused
from ai_rpg_engine.rooms import Identity, Limits
from room_clients import HERE, eventually, kill

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("transports", ["websocket", "polling", "polling,websocket"])
async def test_the_real_client_plays_a_whole_match(stage, transports):
    if not (shutil.which("node") and (HERE / "node/node_modules/socket.io-client").is_dir()):
        pytest.skip("needs node, and: npm install --prefix packages/rooms/tests/node")
    site = await stage.serve("tic-tac-toe")
    code = await site.new_room()
    arguments = HERE / "node/whole_match.js", f"http://127.0.0.1:{site.port}", code, transports
    node = await asyncio.create_subprocess_exec("node", *arguments, stdout=asyncio.subprocess.PIPE)
    stage.stack.push_async_callback(kill, node)
    report = json.loads((await asyncio.wait_for(node.communicate(), 60))[0])

    assert report["outOfTurn"] == {"ok": False, "error": "It is not your turn.", "code": "notYourTurn"}
    assert report["fatal"] == "There is no room with that code."
    assert (report["last"]["status"], report["last"]["moves"]) == ("finished", 5)
    assert report["last"]["result"]["winners"] == [report["firstId"]] == [report["last"]["you"]["id"]]


async def test_a_visitor_gets_hello_and_then_a_session_with_every_field(stage):
    site = await stage.serve(namespace="/table", assets={"board": "b.png"})
    assert await site.new_room(code="attic-1", pace="fast") == "ATTIC-1"
    mira = await site.visit("Attic-1")

    assert mira.events == ["hello", "session"]
    assert mira.session.pop("fxSeq") > 1.7e12
    assert mira.session == {
        **dict.fromkeys(["host", "you", "view", "viewError", "result"]),
        **{key: [] for key in ("players", "fx", "connected", "actions")},
        "code": "ATTIC-1",
        "assets": {"board": "b.png"},
        "status": "lobby",
        "meta": {"name": "Counter", "minPlayers": 1, "maxPlayers": 3},
        "moves": 0,
        "pace": "fast",
        "canBots": True,
    }


async def test_the_host_arranges_the_room_and_nobody_else_can(stage):
    site = await stage.serve()
    code = await site.new_room(seed=5)
    mira, oren = await site.seat(code, "Mira", "Oren")
    for event in ("addBot", "removeBot", "start", "restart", "setPace"):
        assert await oren.refused(event, id=3) == "hostOnly"

    await mira.does("addBot")
    assert [player["name"] for player in mira.session["players"]] == ["Mira", "Oren", "Bot 1"]
    await mira.does("removeBot", id=mira.session["players"][2]["id"])
    await mira.does("setPace", pace="slow")
    await mira.does("start")
    assert (mira.session["pace"], len(mira.session["players"])) == ("slow", 2)
    assert mira.session["fx"] == [{"type": "sound", "name": "shuffle"}]
    assert await mira.refused("start") == "started"

    await mira.does("restart")
    assert mira.session["status"] == "lobby"
    assert (await site.rooms.get_room(code)).match.seed.bit_length() > 64


async def test_names_are_short_lines_of_text(stage):
    site = await stage.serve()
    code = await site.new_room()
    nameless, long = await site.visit(code, name=7), await site.visit(code, name="x" * 500)
    await nameless.does("join", name=" ")
    await long.does("join")
    assert [player["name"] for player in long.session["players"]] == ["Guest", "x" * 40]
    await long.does("join", name="\x1b[2J<b>Zoë\n🐉")
    assert long.session["you"]["name"] == "[2J<b>Zoë 🐉"


async def test_only_the_token_opens_a_seat(stage):
    site = await stage.serve()
    code, mira, oren = await site.table("Mira", "Oren")
    await mira.plays("whisper")
    await oren.sees(lambda session: session["moves"] == 1)
    assert mira.session["fx"][0]["text"] == "hand-of-Mira"
    assert not any(secret in frame for frame in oren.frames for secret in (mira.token, "hand-of-Mira"))

    for made_up in (mira.id, mira.token[:-9] + "0" * 9, "seat_" + "a" * 40, ["x"]):
        thief = await site.visit(code, playerId=made_up)
        assert (thief.events, thief.fatal) == (["fatal"], "That is not a seat token.")

    watcher = await site.visit(code, playerId="g_0a1b2c3d")
    assert (watcher.session["you"], watcher.session["view"]["hand"]) == (None, None)
    assert watcher.session["connected"] == [mira.id, oren.id]
    assert await watcher.refused("move", name="end") == "notPlayer"

    elsewhere = await site.visit(await site.new_room(), playerId=mira.token)
    assert elsewhere.token == mira.token


async def test_a_reload_keeps_the_seat_while_the_old_socket_lingers(stage):
    site = await stage.serve()
    code, old, oren = await site.table("Mira", "Oren")
    await old.plays("add", mark=1)
    new = await site.visit(code, playerId=old.token)
    assert (new.id, new.session["view"]) == (old.id, old.session["view"])

    await old.close()
    await new.plays("add", mark=2)
    seen = await oren.sees(lambda session: session["moves"] == 2)
    assert [player["id"] for player in seen["players"]] == seen["connected"] == [new.id, oren.id]
    await new.close()
    await oren.sees(lambda session: session["connected"] == [oren.id])


async def test_a_move_resent_with_its_id_applies_once(stage):
    site = await stage.serve()
    code, mira, oren = await site.table("Mira", "Oren")
    again = await site.visit(code, playerId=mira.token)
    move = {"name": "add", "args": {"mark": "a"}, "id": "1"}
    await asyncio.gather(mira.does("move", **move), again.does("move", **move), mira.does("move", **move))
    assert await mira.refused("move", **{**move, "args": {"mark": "b"}}) == "idReused"
    await oren.does("move", **move)
    assert oren.session["view"]["marks"] == ["a", "a"]

    await mira.does("move", name="end", id=2)
    await mira.does("move", name="end", id=2)
    assert mira.session["moves"] == 3


async def test_the_host_role_is_handed_on(stage):
    site = await stage.serve(limits=Limits(host_away_seconds=0.05))
    code = await site.new_room()
    mira, oren, tam = await site.seat(code, "Mira", "Oren", "Tam")
    await mira.does("leave")
    assert mira.session["host"] == oren.id
    await oren.does("start")
    await oren.does("leave")
    assert oren.session["host"] == tam.id
    await tam.close()
    await oren.sees(lambda session: session["host"] == oren.id)
    await oren.does("restart")


MALFORMED = {
    "badMessage": [
        *["", "{", "[]", "null", '"join"', '{"join":{}}', '["join",{"name":"\\ud800"}]', '["move",{"id":1e999}]'],
        *['["join",[]]', '["join","x"]', '["join",{"name":5}]', '["join",{"seat":{}}]', '["leave",3]'],
        *['["addBot",{"seat":[]}]', '["removeBot"]', '["removeBot",{"id":[]}]', '["start",true]', '["restart",0]'],
        *['["move",{"name":"end","id":{}}]', f'["move",{{"name":"end","id":"{"x" * 101}"}}]'],
        *['["move",' + "[" * depth + "]" * depth + "]" for depth in (100, 20_000)],
    ],
    "unknownEvent": ['["dance"]', '["connect",{},{}]', '["disconnect"]', '["event",1,1]', "[[]]", "[null]", "[{}]"],
    "invalidMove": ['["move"]', '["move",null]', '["move",{"name":[]}]', '["move",{"name":"add","args":[1]}]'],
    "unknownMove": ['["move",{"name":"__class__"}]', '["move",{"name":"ring"}]'],
    "badPace": ['["setPace",{}]', '["setPace",{"pace":["fast"]}]'],
    "tooLarge": [f'["join",{{"name":"{"é" * 40_000}"}}]'],
}


async def test_every_malformed_event_is_refused_in_its_ack(stage, caplog):
    site = await stage.serve()
    _, mira = await site.table("Mira")
    seen = len(mira.sessions)
    for junk in ("4", "4x", "49", "44", "43/tablecraft,9[]", "42/other,1[]", b"\x00"):
        await mira.wire.send(junk)
    for code, texts in MALFORMED.items():
        for text in texts:
            ack = await mira.send(text)
            assert (ack["ok"], ack["code"], ack["error"][-1]) == (False, code, "."), text[:50]
    binary = await mira.send('["move",{"_placeholder":true,"num":0}]', kind="51-", then=[b"\x01"])
    assert binary["code"] == "badMessage"

    assert len(mira.sessions) == seen
    await mira.plays("add", mark=1)
    assert not [record for record in caplog.records if record.exc_info]


async def test_identify_names_users_and_can_refuse(stage, caplog):
    async def identify(handshake):
        await asyncio.sleep(0)
        if (key := handshake.auth.get("key")) == "banned":
            raise Refused("banned", reason="You are banned.")
        return key and {"k1": Identity("user-1", "Mira"), "k2": Identity("bot_000001")}[key]

    site = await stage.serve(identify=identify)
    code = await site.new_room()
    mira = await site.visit(code, key="k1", name="Other")
    await mira.does("join", name="Another")
    assert [mira.session["you"][field] for field in ("id", "userId", "name")] == ["user-1", "user-1", "Mira"]
    assert (await site.visit(code, key="k1", playerId="stale")).id == "user-1"
    assert (await site.visit(code, playerId=mira.token)).session["you"] is None

    turned_away = [(await site.visit(code, key=key)).fatal for key in ("banned", "k2", "unknown")]
    assert turned_away == ["You are banned.", "That id cannot be used.", "You may not enter."]
    assert "identify failed" in caplog.text


@pytest.mark.parametrize("waits", [False, True])
async def test_on_event_sees_every_change_in_order_and_cannot_break_one(stage, waits):
    seen = []

    def note(code, event):
        seen.append((code, event["type"], event.get("timed") or event.get("bot")))
        event.get("payload", {}).get("args", {}).clear()
        raise RuntimeError("The journal is down.")

    async def note_later(code, event):
        note(code, event)

    site = await stage.serve(on_event=note_later if waits else note)
    code, mira = await site.table("Mira", options={"turnSeconds": 0.01})
    await mira.sees(lambda session: session["view"]["rings"])
    await mira.plays("add", mark=1)
    assert await mira.refused("move", name="nothing") == "unknownMove"
    await mira.plays("end")
    await mira.does("setPace", pace="fast")
    await mira.close()
    await eventually(lambda: seen[-1][1] == "disconnect")
    assert (await site.rooms.get_room(code)).match.record().moves[1].args == {"mark": 1}
    await site.rooms.delete_room(code)
    await eventually(lambda: seen[-1][1] == "delete")

    kinds = "create join host start timed move move finish setPace disconnect delete"
    assert ["timed" if how else kind for _, kind, how in seen] == kinds.split()
    assert {room for room, _, _ in seen} == {code}


async def test_rooms_are_made_read_and_deleted(stage):
    games = {"counter": stage.game(HERE / "games/counter.py"), "chapel": stage.game("chapel-threshold")}
    site = await stage.serve(games, assets={"a": 1}, locale="es-MX")
    rooms = site.rooms
    code, mira = await site.table("Mira", content={"deck": [1]}, assets={"b": 2}, seed=9)
    assert (mira.session["view"]["content"], mira.session["assets"]) == ({"deck": [1]}, {"b": 2})
    room = await rooms.get_room(code.lower())
    assert (room.code, room.game, room.match.seed, room.match.status) == (code, "counter", 9, "playing")
    assert (await rooms.get_room(await rooms.create_room(game=games["chapel"]))).game == "chapel"

    wrong = {
        "codeTaken": {"code": code.lower()},
        "badCode": {"code": "a b"},
        "noGame": {"game": "chess"},
        "badPace": {"pace": "warp"},
        "badOption": {"game": "chapel", "options": {"turnSeconds": "soon"}},
    }
    for why, settings in wrong.items():
        with pytest.raises(Refused, match=why):
            await rooms.create_room(**settings)

    assert [await rooms.delete_room(code), await rooms.delete_room(code)] == [True, False]
    await mira.until(lambda: mira.gone)
    assert mira.fatal == "Esta sala se ha cerrado."
    assert await rooms.get_room(code) is None
    await rooms.create_room(code=code)
    assert (await site.visit(code)).session["players"] == []
