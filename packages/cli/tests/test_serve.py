"""`ai-rpg-engine serve`, as a process."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from room_clients import COUNTER, anyio_backend, kill, stage  # noqa: F401

COMMAND = [Path(sys.executable).with_name("ai-rpg-engine"), "serve"]


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_RPG_ENGINE_HOME", str(tmp_path))
    monkeypatch.delenv("AI_RPG_ENGINE_DATABASE", raising=False)


@pytest.mark.anyio
async def test_a_world_is_served_and_its_rooms_outlive_the_process(stage):  # noqa: F811
    command = *COMMAND, "chapel-threshold", "--port", 0, "--turn-seconds", 600
    site = await stage.launch(*command)
    code, mira = await site.table("Mira")
    for _ in range(5):
        await mira.plays("wait")
    assert mira.session["view"]["deadline"] == mira.session["fxSeq"] + 600_000
    await kill(site.process)

    back = await (await stage.launch(*command)).visit(code, playerId=mira.token)
    assert (back.id, back.session["moves"], back.session["view"]) == (mira.id, 5, mira.session["view"])
    assert (stage.folder / "rooms/the-chapel-threshold.sqlite3").is_file()


@pytest.mark.anyio
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_sandboxed_module_is_served_and_the_server_stops_quietly(stage, stop):  # noqa: F811
    flags = "--port", 0, "--database", stage.file, "--locale", "es"
    site = await stage.launch(*COMMAND, COUNTER, *flags, stderr=subprocess.PIPE)
    assert json.loads((await site.http("GET", "/api/game")).body)["kind"] == "module"
    _, mira = await site.table("Mira")
    await mira.plays("add", mark=1)
    assert (await mira.ask("start"))["error"] == "La partida ya ha empezado."
    path = "/socket.io/?EIO=4&transport=polling"
    sid = json.loads((await site.http("GET", path)).body[1:])["sid"]
    polling = asyncio.gather(site.http("GET", f"{path}&sid={sid}"), return_exceptions=True)
    await mira.plays("add", mark=2)

    site.process.send_signal(stop)
    _, errors = await site.process.communicate()
    await polling
    assert (b"Traceback" in errors, b"ERROR" in errors, mira.fatal) == (False, False, None)
    assert site.process.returncode in (0, -signal.SIGTERM)
    assert not Path(f"{stage.file}-wal").exists()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["no-such-world"], "PACK_UNKNOWN"),
        (["missing.py"], "MODULE_INVALID"),
        (["tic-tac-toe", "--origin", "example.org"], "BAD_INPUT"),
        (["tic-tac-toe", "--port", "0", "--database", "."], "DATABASE_UNUSABLE"),
        (["tic-tac-toe"], "LISTEN_FAILED"),
        (["chapel-threshold", "--rules", "broken.py"], "RULES_INVALID"),
    ],
)
def test_what_cannot_be_served_is_explained(tmp_path, arguments, code):
    broken = "from ai_rpg_engine.core import Module\nrules = Module('b')\nrules.on_setup(lambda turn: 1 / 0)"
    (tmp_path / "broken.py").write_text(broken)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*COMMAND, "--port", str(taken.getsockname()[1]), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"✗ [{code}]")
    assert "Traceback" not in done.stderr
