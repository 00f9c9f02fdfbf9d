"""Plays the terminal as its users do: through a pipe, as a process of its own, or on the full screen."""

import asyncio
import io
import json
import os
import shlex
import subprocess
import sys
import tempfile
import threading
from contextlib import asynccontextmanager, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
import yaml

from ai_rpg_engine.cli.commands import run_command
from ai_rpg_engine.cli.terminal.app import PlayerApp
from ai_rpg_engine.cli.terminal.sitting import Sitting, Wishes
from ai_rpg_engine.core import load_world

FIXTURES = Path(__file__).parent / "terminal_fixtures"
MAIN = "from ai_rpg_engine.cli import main; main()"
NEW = "run mill.json --seed 7 --default-hero --mute"
AGAIN = "run --continue --mute"
# More blows than the rat can dodge. The spare ones cost nothing.
TO_THE_KEY = ("go loft", *["attack"] * 5, "take key")
TO_VICTORY = (*TO_THE_KEY, "go yard", "go office")


def mill():
    return yaml.safe_load((FIXTURES / "mill.yaml").read_text())


def write_world(world):
    """Whole or not at all, since `--reload` may be watching."""
    Path("draft").write_text(world if isinstance(world, str) else json.dumps(world))
    Path("draft").replace("mill.json")


@pytest.fixture(autouse=True)
def at_the_mill(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AI_RPG_ENGINE_HOME", str(tmp_path / "home"))
    for name in ("AI_RPG_ENGINE_TOKEN", "ASCII_ONLY", "NO_COLOR", "TEXTUAL_ANIMATIONS"):
        monkeypatch.delenv(name, raising=False)
    write_world(mill())


class Session(NamedTuple):
    status: int
    out: str
    err: str

    def after(self, typed):
        """What the game answered, the last time that this was typed."""
        assert f"> {typed}\n" in self.out, self.out + self.err
        return self.out.rpartition(f"> {typed}\n")[2].partition("\n> ")[0]


def play(line, *typed):
    """Run a command in this process, with these lines piped in."""
    out, err = io.StringIO(), io.StringIO()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as keys:
        keys.writelines(f"{text}\n" for text in typed)
        keys.seek(0)
        with patch("sys.stdin", keys), redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as end:
            run_command(shlex.split(line))
    return Session(end.value.code, out.getvalue(), err.getvalue())


def summary(save=""):
    session = play(f"inspect-save --json {shlex.quote(str(save)) if save else ''}")
    assert session.status == 0, session.err
    return json.loads(session.out)


def journals():
    return sorted(Path("home").glob("*/*.journal"))


class Player:
    def __init__(self, process):
        self.process = process

    def until(self, text):
        heard = b""
        while not heard.endswith(text.encode()):
            letter = self.process.stdout.read(1)
            assert letter, heard.decode() + self.process.stderr.read().decode()
            heard += letter
        return heard.decode()

    def types(self, text, until="> "):
        self.process.stdin.write(f"{text}\n".encode())
        return self.until(until)


@contextmanager
def started(line, before="", **env):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", f"{before}\n{MAIN}", *shlex.split(line)]
    with subprocess.Popen(command, env=os.environ | {"PYTHONUTF8": "1"} | env, bufsize=0, **pipes) as process:
        # A read that would wait for ever fails instead.
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            yield Player(process)
        finally:
            watchdog.cancel()
            process.kill()


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def settled(self):
        await self.pilot.pause(0)
        async with asyncio.timeout(30):
            while not (self.app.asking.is_set() or self.app.return_code is not None):
                await self.pilot.pause(0.01)
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        return self.text

    async def presses(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settled()
        return self.text

    async def types(self, *lines):
        for line in lines:
            self.app.query_one("#line").value = line
            await self.presses("enter")
        return self.text

    async def clicks(self, words):
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][-1]
        await self.pilot.click(offset=(row.index(words), y))
        return await self.settled()

    async def sees(self, words):
        async with asyncio.timeout(30):
            while words not in self.text:
                await self.pilot.pause(0.02)


@asynccontextmanager
async def on_screen(world="mill.json", size=(80, 24), **wishes):
    wishes = {"seed": 7, "hero": "default", "mute": True} | wishes
    app = PlayerApp(Sitting(Wishes(world and load_world(world), **wishes)))
    async with app.run_test(size=size) as pilot:
        screen = Screen(pilot)
        await screen.settled()
        yield screen
    assert app.failure is None
