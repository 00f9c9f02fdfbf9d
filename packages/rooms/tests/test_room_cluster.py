"""Several servers on one real PostgreSQL, in a cluster that these tests start and throw away."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest

from ai_rpg_engine.rooms import Limits, StorageError, create_room_server
from ai_rpg_engine.rooms.database import Database, driver_for
from ai_rpg_engine.rooms.messages import Moved
from ai_rpg_engine.rooms.saving import Save
from ai_rpg_engine.rooms.store import Store
from room_clients import COUNTER, eventually, kill

psycopg = pytest.importorskip("psycopg")
pytestmark = pytest.mark.anyio
QUICK = {"lease_seconds": 1.5, "events_per_second": 10_000}
_names = count()


@pytest.fixture(scope="module")
def postgres():
    places = [os.environ["PATH"], *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)]
    if (initdb := shutil.which("initdb", path=os.pathsep.join(places))) is None:
        pytest.skip("needs PostgreSQL's initdb and pg_ctl")
    # PostgreSQL will not run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        run("initdb", "--auth=trust", "--username=rooms", "--no-sync", "--encoding=UTF8", "--no-locale")
        run("pg_ctl", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -c fsync=off", "start")
        yield f"postgresql://rooms@127.0.0.1:{port}"
        run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture
def database(postgres):
    name = f"rooms_{next(_names)}"
    sql(f"{postgres}/postgres", f"CREATE DATABASE {name}")
    return f"{postgres}/{name}"


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


async def split_table(first, second, **settings):
    """The first server owns the room, and each server has one of its players."""
    code = await second.new_room(**settings)
    [mira], [oren] = await first.seat(code, "Mira"), await second.seat(code, "Oren")
    await mira.does("start")
    await oren.sees(lambda session: session["view"])
    return code, mira, oren


async def test_players_meet_through_any_server(stage, database):
    first, second = await asyncio.gather(stage.serve(database=database), stage.serve(database=database))
    code, mira, oren = await split_table(first, second)
    assert (first.rooms.live_rooms, second.rooms.live_rooms) == ([code], [])

    long = "🐉 x" * 2000
    await oren.send(f'["move",{{"name":"add","args":{{"mark":"{long}"}}}}]')
    await mira.plays("whisper")
    assert await oren.ask("start") == {"ok": False, "code": "hostOnly", "error": "Only the host can do that."}
    assert oren.session["view"]["marks"] == mira.session["view"]["marks"] == [long]
    assert oren.session["connected"] == [mira.id, oren.id]
    assert "hand-of-Mira" not in "".join(oren.frames)
    assert (await second.rooms.get_room(code)).match.moves == 2

    await second.rooms.delete_room(code)
    for player in (mira, oren):
        await eventually(lambda: player.gone)  # noqa: B023
        assert player.fatal == "This room has been closed."


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
async def test_play_outlives_the_owner_with_each_move_once(stage, database, blow):
    """With the default lease. An event that waited longer than 12 s would be refused, and fail this."""
    fast = {"events_per_second": 10_000}
    first, second = (
        await stage.spawn(database=database, **fast),
        await stage.serve(database=database, limits=Limits(**fast)),
    )
    code, mira, oren = await split_table(first, second)
    await mira.plays("add", mark="mira")
    sent = []

    async def stream():
        while len(sent) < 60:
            await oren.plays("add", mark=len(sent))
            sent.append(len(sent))

    streaming = asyncio.create_task(stream())
    await oren.sees(lambda session: session["moves"] > 20)
    first.process.send_signal(blow)
    struck = len(sent)
    await asyncio.wait_for(oren.until(lambda: len(sent) > struck + 2), 10)
    await streaming
    assert oren.session["view"]["marks"] == ["mira", *sent]
    assert (second.rooms.live_rooms, oren.session["connected"]) == ([code], [oren.id])

    if blow == signal.SIGSTOP:
        late = asyncio.create_task(mira.plays("add", mark="thawed"))
        await asyncio.sleep(0.05)
        first.process.send_signal(signal.SIGCONT)
        await late
    else:
        mira = await second.visit(code, playerId=mira.token)
        await mira.plays("add", mark="thawed")
    await oren.sees(lambda session: session["moves"] == 62)
    assert oren.session["view"]["marks"] == mira.session["view"]["marks"] == ["mira", *sent, "thawed"]


async def test_a_dead_servers_timers_are_taken_over_unasked(stage, database):
    events = []
    first = await stage.spawn(database=database, **QUICK)
    await stage.serve(database=database, limits=Limits(**QUICK), on_event=lambda _, event: events.append(event))
    await first.table("Mira", options={"turnSeconds": 2})
    await kill(first.process)
    await eventually(lambda: events)
    assert [event["name"] for event in events] == ["ring"]


async def test_a_closing_server_hands_over_and_a_waiting_player_follows(stage, database):
    first, second = [await stage.serve(database=database, limits=Limits(**QUICK)) for _ in range(2)]
    code, mira, oren = await split_table(first, second)
    await first.rooms.close()
    await oren.sees(lambda session: session["connected"] == [oren.id])
    await (await second.visit(code, playerId=mira.token)).plays("add", mark=1)
    await oren.sees(lambda session: session["moves"] == 1)
    assert mira.fatal is None


async def test_play_goes_on_after_the_database_drops_every_connection(stage, database):
    first, second = [await stage.serve(database=database, limits=Limits(**QUICK)) for _ in range(2)]
    _, mira, oren = await split_table(first, second)
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    sql(database, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
    await asyncio.gather(mira.plays("add", mark=1), oren.plays("add", mark=2))
    for player in (mira, oren):
        await player.sees(lambda session: sorted(session["view"]["marks"]) == [1, 2])


async def test_an_owner_frozen_in_mid_transaction_is_fenced_off(stage, database):
    site = await stage.serve(database=database)
    code = await site.new_room()
    driver = driver_for(database, 0.5)
    connection = Database(driver)
    stage.stack.push_async_callback(connection.close)
    store = Store(connection, ["Counter"])
    sql(database, "INSERT INTO room_servers VALUES ('old', 9e15)")
    stale = await store.claim(code, "old")
    with pytest.raises(Moved, match="old"):
        await store.claim(code, "other")

    frozen = driver.connect()
    stage.stack.callback(frozen.close)
    frozen.execute("BEGIN; UPDATE rooms SET tail = 'half a move'")
    sql(database, "UPDATE room_servers SET expires = 0 WHERE id = 'old'")
    await site.seat(code, "Mira")
    assert not await store.save(code, stale.epoch, Save(b"", stale.checkpoint), ticking=False)
    assert len((await site.rooms.get_room(code)).match.players) == 1


async def test_a_wrong_address_is_explained_without_its_password(stage, postgres):
    for address in (f"{postgres}/missing", f"{postgres}/x?nonsense"):
        with pytest.raises(StorageError, match=r"does not exist|address") as raised:
            await create_room_server(stage.game(COUNTER), database=address.replace("@", ":hunter2@")).start()
        assert "hunter2" not in str(raised.value)
