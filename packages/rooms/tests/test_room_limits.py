"""Origins, limits, idle rooms, and the page's own requests."""

import asyncio
import io
import json
import wave

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from websockets.exceptions import InvalidStatus

from ai_rpg_engine.match import Refused, open_game
from ai_rpg_engine.rooms import Limits, create_room_server
from room_clients import eventually

pytestmark = pytest.mark.anyio


async def refusal(site, body="{}", **headers):
    response = await site.http("POST", "/api/rooms", body, **headers)
    return response.status, json.loads(response.body).get("code")


async def test_it_mounts_under_a_prefix_in_another_app(stage):
    def app(rooms):
        return Starlette(routes=[Mount("/play/here", rooms.asgi_app(options={"turnSeconds": 60}))])

    site = await stage.serve("chapel-threshold", app=app, prefix="/play/here")
    page = await site.http("GET", "/")
    policy = page.headers["content-security-policy"]
    assert b"<!doctype html>" in page.body
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    assert (await site.http("GET", "/page/index.html")).body == page.body
    game = json.loads((await site.http("GET", "/api/game")).body)
    assert (game["kind"], game["namespace"], game["meta"]["maxPlayers"]) == ("world", "/tablecraft", 6)

    _, code = await refusal(site, '{"pace":"fast"}')
    [mira] = await site.seat(code, "Mira")
    await mira.does("start")
    assert mira.session["pace"] == "fast"
    assert mira.session["view"]["deadline"] == mira.session["fxSeq"] + 60_000

    with wave.open(io.BytesIO((await site.http("GET", "/sounds/ui_click.wav")).body)) as sound:
        assert sound.getnframes() > 100
    for path in ("/sounds/none.wav", "/page/../web.py", "/page/%2e%2e/web.py", "/page/%00", "/other"):
        assert (await site.http("GET", path)).status == 404


async def test_without_the_page_visitors_cannot_make_rooms(stage):
    site = await stage.serve(app=lambda rooms: rooms.asgi_app(page=False))
    assert (await site.http("POST", "/api/rooms", "{}")).status == 404
    assert (await site.visit(await site.new_room())).session["status"] == "lobby"


async def test_identify_guards_the_making_of_rooms_too(stage):
    def identify(handshake):
        if handshake.headers.get("cookie") != "member":
            raise Refused("notAllowed")

    site = await stage.serve(identify=identify)
    assert await refusal(site) == (403, "notAllowed")
    assert (await refusal(site, Cookie="member"))[0] == 200


async def test_only_our_page_and_listed_origins_get_in(stage):
    site = await stage.serve(origins=["https://Friend.example/"])
    code = await site.new_room()
    for origin in (f"http://127.0.0.1:{site.port}", "https://friend.example"):
        assert (await site.visit(code, origin=origin)).sessions
        assert (await refusal(site, Origin=origin))[0] == 200
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus):
            await site.visit(code, origin=origin)
        assert await refusal(site, Origin=origin) == (403, "badOrigin")
        assert (await site.http("GET", "/socket.io/?EIO=4&transport=polling", Origin=origin)).status == 400
    assert await refusal(site, Origin="http://rebound.example", Host="rebound.example") == (403, "badOrigin")


async def test_a_wrong_request_for_a_room_is_told_why(stage):
    site = await stage.serve("chapel-threshold")
    deep = "[" * 100 + "]" * 100
    for body in (
        "{",
        "[]",
        '{"seed":1}',
        '{"options":3}',
        '{"options":{"content":1}}',
        f'{{"options":{{"a":{deep}}}}}',
    ):
        assert await refusal(site, body) == (400, "badMessage")
    assert await refusal(site, '{"pace":"warp"}') == (400, "badPace")
    assert await refusal(site, '{"options":{"turnSeconds":-1}}') == (400, "badOption")
    assert await refusal(site, " " * 70_000) == (413, "tooLarge")


async def test_rates_are_limited(stage):
    site = await stage.serve(limits=Limits(events_per_second=0.001, new_rooms_per_minute=1, wrong_codes_per_minute=1))
    _, code = await refusal(site)
    assert await refusal(site) == (429, "tooFast")
    [mira], [oren] = await site.seat(code, "Mira"), await site.seat(code, "Oren")
    assert [await mira.refused("start"), await oren.refused("leave")] == ["tooFast"] * 2
    assert (await site.visit("GUESS")).fatal == "There is no room with that code."
    assert (await site.visit(code)).fatal == "That is too much at once. Wait a moment."


async def test_the_number_of_rooms_is_limited_and_unused_ones_make_way(stage):
    site = await stage.serve(limits=Limits(rooms=2))
    used = await site.new_room(unused_ms=3600_000)
    unused = await site.new_room(unused_ms=1)
    await asyncio.sleep(0.01)
    await site.new_room()
    assert await refusal(site) == (503, "serverFull")
    assert [bool(await site.rooms.get_room(code)) for code in (used, unused)] == [True, False]


async def test_a_match_cannot_grow_without_end(stage):
    site = await stage.serve(limits=Limits(room_bytes=5000))
    _, mira = await site.table("Mira")
    await mira.plays("add", mark="x" * 4000)
    assert await mira.refused("move", name="end") == "roomTooLarge"
    await mira.does("restart")
    await mira.does("start")
    await mira.plays("end")


async def test_spectators_and_spare_sockets_cannot_crowd_out_a_player(stage):
    site = await stage.serve(limits=Limits(spectators=1, sockets_per_player=1, connections=4))
    code, mira = await site.table("Mira")
    watcher, extra = await site.visit(code), await site.visit(code)
    assert (watcher.fatal, extra.fatal) == (None, "This room has no place for more spectators.")
    again = await site.visit(code, playerId=mira.token)
    await mira.until(lambda: mira.gone)
    await again.plays("add", mark=1)

    visitors = [await site.visit(await site.new_room()) for _ in range(3)]
    assert [visitor.fatal for visitor in visitors] == [None, None, "This server is full. Try again later."]


async def test_a_client_that_never_reads_is_dropped(stage):
    site = await stage.serve(limits=Limits(events_per_second=10_000))
    code, mira, oren = await site.table("Mira", "Oren")
    await oren.close()
    await mira.sees(lambda session: session["connected"] == [mira.id])
    path = "/socket.io/?EIO=4&transport=polling"
    path += "&sid=" + json.loads((await site.http("GET", path)).body[1:])["sid"]
    await site.http("POST", path, "40/tablecraft," + json.dumps({"room": code, "playerId": oren.token}))
    await mira.sees(lambda session: session["connected"] == [mira.id, oren.id])
    for _ in range(35):
        await site.http("POST", path, "\x1e".join(['42/tablecraft,1["dance"]'] * 15))
    await mira.sees(lambda session: session["connected"] == [mira.id])


@pytest.mark.parametrize("frame", ["", "x", "4" + "[" * 15_000, "42" + " " * 2000], ids=["empty", "x", "deep", "huge"])
async def test_a_frame_that_is_not_engine_io_or_is_huge_ends_only_its_connection(stage, caplog, frame):
    site = await stage.serve(limits=Limits(message_bytes=100 if frame[:2] == "42" else 1000))
    _, mira, oren = await site.table("Mira", "Oren")
    await oren.wire.send(frame)
    await mira.sees(lambda session: session["connected"] == [mira.id])
    await mira.plays("end")
    assert not [record for record in caplog.records if record.exc_info]


async def test_an_idle_room_leaves_memory_and_comes_back(stage):
    site = await stage.serve(limits=Limits(idle_seconds=0.1))
    (kept, _), (code, mira) = await site.table("Oren"), await site.table("Mira", options={"turnSeconds": 3600})
    await mira.plays("add", mark=1)
    await mira.close()
    await eventually(lambda: site.rooms.live_rooms == [kept])
    back = await site.visit(code, playerId=mira.token)
    assert (back.id, back.session["view"]) == (mira.id, mira.session["view"])


async def test_a_room_that_is_kept_as_bytes_plays_the_same(stage):
    plays = []
    for warm_rooms in (1, 2):
        site = await stage.serve("chapel-threshold", database=":memory:", limits=Limits(warm_rooms=warm_rooms))
        (_, mira), (_, oren) = await site.table("Mira", seed=4), await site.table("Oren")
        for turn in range(10):
            moves = [move for move in mira.session["actions"] if not move.get("free")]
            if moves:
                await mira.does("move", **moves[turn * 7 % len(moves)])
            await oren.plays("wait")
        plays.append(json.dumps([session["view"] for session in mira.sessions]).replace(mira.id, "mira"))
    assert plays[0] == plays[1]
    assert mira.session["moves"] > 3


async def test_a_full_server_swaps_out_an_empty_room(stage):
    seen = []
    site = await stage.serve(limits=Limits(live_rooms=1), on_event=lambda _, event: seen.append(event["type"]))
    (_, mira), other = await site.table("Mira"), await site.new_room()
    assert (await site.visit(other)).fatal == "This server is full. Try again later."
    await mira.close()
    await eventually(lambda: "disconnect" in seen)
    assert (await site.visit(other)).sessions
    await eventually(lambda: site.rooms.live_rooms == [other])


@pytest.mark.parametrize("settings", [{"namespace": "a,b"}, {"origins": ["example.org"]}, {"origins": "http://a/b"}])
def test_wrong_settings_are_refused_at_once(settings):
    with pytest.raises(ValueError, match=r"namespace|origin"):
        create_room_server(open_game("tic-tac-toe"), **settings)
