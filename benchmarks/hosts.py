"""Each way that a program plays a game, behind one face, so that one script can be timed through them all."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from ai_rpg_engine.audio_director import Director
from ai_rpg_engine.core import Engine, Round
from ai_rpg_engine.presentation import View
from ai_rpg_engine.sidecar import AsyncSidecarClient, FrameReader, SidecarClient, frame

SIDECAR = [sys.executable, "-m", "ai_rpg_engine.cli", "sidecar"]
# A method, and its params as JSON text.
Request = tuple[str, str]
Call = Callable[[str, str], Any]
_params = lru_cache(maxsize=None)(json.loads)


@contextmanager
def listening(world: Path | str, *flags: str) -> Iterator[tuple[int, subprocess.Popen[str]]]:
    with subprocess.Popen([*SIDECAR, world, "--listen", "0", *flags], stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(int(at[1]) for line in process.stderr if (at := re.search(r"listening .*:(\d+)", line))), process
        finally:
            process.kill()


class Wire:
    """A host that reads frames and does nothing with them, so that what is timed is the sidecar."""

    def __init__(self, send: Callable[[bytes], object], receive: Callable[[int], bytes], **capabilities: Any) -> None:
        self._send, self._receive, self._reader = send, receive, FrameReader()
        self._ticks = False
        self.call("initialize", json.dumps({"capabilities": {"canonicalHashes": True, **capabilities}}))
        self.call("snapshot", "{}")
        self._ticks = True

    def read(self) -> bytes:
        while (body := self._reader.read()) is None:
            self._reader.feed(self._receive(2**16))
        return body

    def call(self, method: str, params: str) -> bytes:
        self._send(frame(f'{{"jsonrpc":"2.0","id":1,"method":"{method}","params":{params}}}'.encode()))
        reply = self.read()
        if self._ticks and method in ("submitAction", "advance", "command", "load"):
            self.read()
        assert b'"error":{' not in reply[:40], reply
        return reply


def dial(stack: ExitStack, port: int, **capabilities: Any) -> Wire:
    link = stack.enter_context(socket.create_connection(("127.0.0.1", port), 120))
    return Wire(link.sendall, link.recv, **capabilities)


def library(stack: ExitStack, world: Path, **capabilities: Any) -> Call:
    engine = Engine.from_world(world, 42)
    view, director = (View(engine, prose=False), Director(engine.state)) if capabilities else (None, None)

    def call(method: str, text: str) -> None:
        params = _params(text)
        if method == "listActions":
            engine.available_actions()
        elif method == "command":
            engine.command(params["name"], **params["parameters"])
        else:
            arguments = (params.get(key) for key in ("toolId", "parameters", "actorId"))
            given = engine.action(params["verb"], params.get("targetIds", ()), *arguments) if params else Round()
            commit = engine.submit(given)
            if view:
                director.direct(view.follow([commit]).events)

    return call


def stdio(stack: ExitStack, world: Path, **capabilities: Any) -> Call:
    pipe = subprocess.PIPE
    process = subprocess.Popen([*SIDECAR, world], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0)
    stack.enter_context(process)
    return Wire(process.stdin.write, lambda most: os.read(process.stdout.fileno(), most), **capabilities).call


def tcp(stack: ExitStack, world: Path | str, *flags: str, **capabilities: Any) -> Call:
    return dial(stack, stack.enter_context(listening(world, *flags))[0], **capabilities).call


def blocking_client(stack: ExitStack, world: Path, **capabilities: Any) -> Call:
    client = stack.enter_context(SidecarClient.connect(stack.enter_context(listening(world))[0]))
    client.initialize(**capabilities)
    client.snapshot()
    stack.callback(lambda: client.stale and sys.exit("The mirror went stale."))
    return lambda method, text: client.request(method, _params(text))


def async_client(stack: ExitStack, world: Path, **capabilities: Any) -> Call:
    """Its calls give coroutines, which `run` awaits."""
    run = stack.enter_context(asyncio.Runner()).run
    client = run(AsyncSidecarClient.connect(stack.enter_context(listening(world))[0]))
    stack.callback(lambda: run(client.close()))
    run(client.initialize(**capabilities))
    run(client.snapshot())

    def call(method: str, text: str) -> Any:
        return client.request(method, _params(text))

    call.run = run
    return call


def play(call: Call, requests: list[Request]) -> None:
    async def awaited() -> None:
        for request in requests:
            await call(*request)

    if hasattr(call, "run"):
        call.run(awaited())
    else:
        for request in requests:
            call(*request)
