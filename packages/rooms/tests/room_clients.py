"""A server on loopback, and players who speak socket.io to it frame by frame, so a test sees every byte."""

import asyncio
import json
import re
import socket
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest
import uvicorn
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from ai_rpg_engine.match import open_game
from ai_rpg_engine.rooms import create_room_server

HERE = Path(__file__).parent
COUNTER = HERE / "games" / "counter.py"
PATIENCE = 30
_FRAME = re.compile(r"4(\d)(?:/[^,]*,)?(\d*)(.*)", re.DOTALL)


class Player:
    def __init__(self, wire, namespace):
        self.wire, self.namespace = wire, namespace
        self.frames, self.events, self.sessions = [], [], []
        self.token = self.fatal = None
        self.gone = False
        self._acks, self._numbers, self._news = {}, count(), asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.wire:
                self.frames.append(frame)
                if frame == "2":
                    await self.wire.send("3")
                elif parts := _FRAME.fullmatch(frame):
                    self._hear(parts[1], parts[2], json.loads(parts[3] or "null"))
                self._news.set()
        self.gone = True
        self._news.set()

    def _hear(self, kind, number, data):
        if kind == "3":
            self._acks[int(number)] = data[0]
        elif kind == "1":
            self.gone = True
        elif kind == "2":
            self.events.append(data[0])
            if data[0] == "hello":
                self.token = data[1]["playerId"]
            elif data[0] == "fatal":
                self.fatal = data[1]
            else:
                self.sessions.append(data[1])

    @property
    def session(self):
        return self.sessions[-1]

    @property
    def id(self):
        return self.session["you"]["id"]

    async def until(self, happened):
        async with asyncio.timeout(PATIENCE):
            while not happened():
                if self.gone:
                    raise ConnectionError(self.fatal)
                self._news.clear()
                await self._news.wait()

    async def sees(self, wanted):
        await self.until(lambda: wanted(self.session))
        return self.session

    async def send(self, text, kind="2", then=()):
        number = next(self._numbers)
        for frame in (f"4{kind}{self.namespace},{number}{text}", *then):
            await self.wire.send(frame)
        await self.until(lambda: number in self._acks)
        return self._acks.pop(number)

    async def ask(self, event, **payload):
        return await self.send(json.dumps([event, payload]))

    async def does(self, event, **payload):
        assert await self.ask(event, **payload) == {"ok": True}

    async def plays(self, name, **args):
        await self.does("move", name=name, args=args)

    async def refused(self, event, **payload):
        return (await self.ask(event, **payload))["code"]

    async def close(self):
        await self.wire.close()
        await self._reader


class Site:
    def __init__(self, stack, port, rooms=None, prefix="", namespace="/tablecraft"):
        self.stack, self.port, self.rooms, self.prefix, self.namespace = stack, port, rooms, prefix, namespace

    async def visit(self, room, origin=None, **auth):
        """Returns once the player has a session, or has been turned away."""
        url = f"ws://127.0.0.1:{self.port}{self.prefix}/socket.io/?EIO=4&transport=websocket"
        wire = await connect(url, origin=origin, proxy=None, max_size=None, close_timeout=0.1)
        player = Player(wire, self.namespace)
        self.stack.push_async_callback(player.close)
        await wire.send(f"40{self.namespace},{json.dumps({'room': room, **auth})}")
        await player.until(lambda: player.sessions or player.gone)
        return player

    async def seat(self, room, *names):
        players = []
        for name in names:
            players.append(await self.visit(room, name=name))
            await players[-1].does("join")
        return players

    async def table(self, *names, **settings):
        """A new room in which these have started to play."""
        code = await self.new_room(**settings)
        players = await self.seat(code, *names)
        await players[0].does("start")
        for player in players:
            await player.sees(lambda session: session["view"])
        return code, *players

    async def new_room(self, **settings):
        if self.rooms:
            return await self.rooms.create_room(**settings)
        return json.loads((await self.http("POST", "/api/rooms", json.dumps(settings))).body)["code"]

    async def http(self, method, path, body=None, **headers):
        def fetch():
            connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
            try:
                connection.request(method, self.prefix + path, body, headers)
                response = connection.getresponse()
                response.body = response.read()
                return response
            finally:
                connection.close()

        return await asyncio.to_thread(fetch)


class Stage:
    """Starts servers, and ends them and their players after the test."""

    def __init__(self, stack, folder):
        self.stack, self.folder, self.file = stack, folder, folder / "rooms.sqlite3"

    def game(self, source, trusted=True):
        game = open_game(source, trusted=trusted)
        self.stack.callback(getattr(game, "close", lambda: None))
        return game

    async def serve(self, game=COUNTER, *, app=lambda rooms: rooms.asgi_app(), prefix="", **settings):
        game = self.game(game) if isinstance(game, (str, Path)) else game
        rooms = create_room_server(game, **{"database": self.file, **settings})
        port = await self.stack.enter_async_context(listening(rooms, app(rooms)))
        return Site(self.stack, port, rooms, prefix, rooms.namespace)

    async def spawn(self, game=COUNTER, database=None, **limits):
        """In a process of its own, which the test may kill."""
        arguments = HERE / "room_process.py", game, database or self.file, json.dumps(limits)
        return await self.launch(sys.executable, *arguments)

    async def launch(self, *command, **how):
        process = await asyncio.create_subprocess_exec(*map(str, command), stdout=asyncio.subprocess.PIPE, **how)
        self.stack.push_async_callback(kill, process)
        line = (await asyncio.wait_for(process.stdout.readline(), PATIENCE)).decode()
        site = Site(self.stack, int(re.search(r"http://127.0.0.1:(\d+)/", line)[1]))
        site.process = process
        return site


async def kill(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()


@asynccontextmanager
async def listening(rooms, app):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=2))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        await rooms.start()
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield listener.getsockname()[1]
        finally:
            await rooms.close()
            server.should_exit = True
            await serving


async def eventually(happened):
    async with asyncio.timeout(PATIENCE):
        while not happened():
            await asyncio.sleep(0.02)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def stage(tmp_path, anyio_backend):
    async with AsyncExitStack() as stack:
        yield Stage(stack, tmp_path)
