"""What survives a crash, a restart, a failing disk and an upgrade, with SQLite."""

import asyncio
import json
import resource
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from ai_rpg_engine.match import replay_match
from ai_rpg_engine.rooms import StorageError, create_room_server
from room_clients import COUNTER, HERE, eventually, kill

pytestmark = pytest.mark.anyio


def lasting(session):
    return {key: value for key, value in session.items() if key not in ("fx", "fxSeq", "connected")}


@pytest.mark.parametrize("moves", [5, 45])
async def test_sigkill_loses_nothing_of_a_world(stage, moves):
    site = await stage.spawn("chapel-threshold")
    code, *players = await site.table("Ada", "Ben", options={"turnSeconds": 3600})
    for turn in range(moves):
        player = players[turn % 2]
        await player.sees(lambda session: session["moves"] == turn)  # noqa: B023
        calm = [one for one in player.session["actions"] if not one.get("free") and one["name"] in ("take", "wait")]
        last = {"name": calm[0]["name"], "args": calm[0].get("args"), "id": turn}
        await player.does("move", **last)
    await players[1].sees(lambda session: session["moves"] == moves)
    await kill(site.process)

    site = await stage.serve("chapel-threshold")
    for player in players:
        back = await site.visit(code, playerId=player.token)
        assert lasting(back.session) == lasting(player.session)
    ada = await site.visit(code, playerId=players[0].token)
    await ada.does("move", **last)
    await back.plays("wait")
    assert back.session["moves"] == moves + 1
    assert (await site.visit(code, playerId="seat_" + "0" * 40)).fatal == "That is not a seat token."

    match = (await site.rooms.get_room(code)).match
    assert replay_match(match.game, match.record()).position.digest() == match.position.digest()


async def test_sigkill_amid_a_stream_of_moves_keeps_each_that_was_acknowledged(stage):
    site = await stage.spawn(events_per_second=10_000)
    tables = [await site.table("Mira") for _ in range(4)]
    acknowledged = {code: 0 for code, _ in tables}

    async def stream(code, player):
        with suppress(Exception):
            while True:
                await player.does("move", name="add", args={"mark": acknowledged[code]}, id=acknowledged[code])
                acknowledged[code] += 1

    streams = asyncio.gather(*(stream(*table) for table in tables))
    await eventually(lambda: min(acknowledged.values()) > 40)
    await kill(site.process)
    await streams

    site = await stage.serve()
    for code, player in tables:
        back, unsure = await site.visit(code, playerId=player.token), acknowledged[code]
        await back.does("move", name="add", args={"mark": unsure}, id=unsure)
        assert back.session["view"]["marks"] == list(range(unsure + 1))


async def test_timers_run_on_after_a_crash_before_anyone_is_back(stage):
    site = await stage.spawn()
    code, mira = await site.table("Mira", options={"turnSeconds": 2})
    await kill(site.process)

    events = []
    site = await stage.serve(on_event=lambda _, event: events.append(event))
    await eventually(lambda: events)
    [timeout] = (await site.rooms.get_room(code)).match.record().moves
    assert (events[0]["timed"], timeout.timed) == (True, True)
    assert timeout.at >= mira.session["view"]["deadline"]


async def test_a_move_that_cannot_be_written_is_neither_shown_nor_acknowledged(stage):
    site = await stage.spawn(lease_seconds=0.3)
    _, mira, oren = await site.table("Mira", "Oren")
    await mira.plays("add", mark=1)
    limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert await mira.refused("move", name="add", args={"mark": 2}) == "unavailable"
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)

    await mira.plays("add", mark=3)
    await oren.sees(lambda session: session["view"]["marks"] == [1, 3])
    assert not [seen for seen in oren.sessions if seen["view"] and 2 in seen["view"]["marks"]]


async def test_a_crashed_room_opens_as_it_was_under_an_edited_game(stage):
    edited = stage.folder / "edited.py"
    edited.write_text(COUNTER.read_text().replace(".append(mark)", ".append(-mark)"))
    site = await stage.spawn()
    code, mira = await site.table("Mira")
    await mira.plays("add", mark=1)
    await kill(site.process)

    back = await (await stage.serve(edited)).visit(code, playerId=mira.token)
    await back.plays("add", mark=2)
    assert back.session["view"]["marks"] == [1, -2]


async def test_a_format_1_database_still_opens(stage):
    """Each room has a checkpoint and a tail, as after a crash. Never make the fixture again."""
    shutil.copy(HERE / "fixtures/rooms-format-1.sqlite3", stage.file)
    tokens = json.loads((HERE / "fixtures/rooms-format-1.json").read_text())
    site = await stage.serve({"counter": stage.game(COUNTER), "vault": stage.game(HERE / "games/vault.yaml")})

    mira = await site.visit("COUNTER", playerId=tokens["Mira"])
    await mira.does("move", name="add", args={"mark": 39}, id=39)
    assert (mira.session["view"]["marks"], mira.session["view"]["hand"]) == (list(range(40)), "hand-of-Mira")
    ada = await site.visit("VAULT", playerId=tokens["Ada"])
    await ada.plays("move", targetIds=["hall"])
    await ada.plays("move", targetIds=["vault"])


async def test_the_default_file_is_private_and_in_the_data_folder(stage, monkeypatch):
    monkeypatch.setenv("AI_RPG_ENGINE_HOME", str(stage.folder))
    async with create_room_server(stage.game("tic-tac-toe")):
        assert (stage.folder / "rooms/tic-tac-toe.sqlite3").stat().st_mode & 0o777 == 0o600


async def test_a_database_that_cannot_be_used_says_why(stage):
    game, newer, text = stage.game(COUNTER), stage.folder / "newer", stage.folder / "notes.txt"
    text.write_text("Not a database. " * 100)
    await (await stage.serve(database=newer)).rooms.close()
    with closing(sqlite3.connect(newer)) as connection, connection:
        connection.execute("INSERT INTO room_schema VALUES (99)")
    await stage.serve()

    problems = {
        stage.file: "Another server is using it",
        newer: "schema 99",
        text: "not a database",
        text / "below": "File exists",
        "mysql://host/name": "postgresql://",
    }
    for database, problem in problems.items():
        with pytest.raises(StorageError, match=problem):
            await create_room_server(game, database=database).start()
    assert text.read_text() == "Not a database. " * 100
