"""`ai-rpg-engine sidecar`, as a launcher runs it."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ai_rpg_engine.cli.sidecar import main
from ai_rpg_engine.core import Engine
from ai_rpg_engine.sidecar import FrameReader, frame
from wire_hosts import Remote, kinds, request

COMMAND = [sys.executable, "-c", "from ai_rpg_engine.cli import main; main()", "sidecar"]
HELLO = request(1, "initialize")
QUAY = {
    "zones": [{"id": "quay", "name": "The Quay", "neighbors": []}],
    "districts": [{"id": "docks", "name": "Docks", "zoneIds": ["quay"], "tags": []}],
    "entities": [{"id": "eel", "type": "enemy", "name": "Eel", "aiProfile": "slippery"}],
    "placements": [{"entityId": "eel", "zoneId": "chapel-nave"}],
}
CONTENT = "chapel-threshold --content quay.json --manifest manifest.json"
NOISY_RULES = """
import os
from ai_rpg_engine.core import Entity, Module, Offer, Turn

print("hi from import")
rules = Module("noisy")

@rules.verb("shout")
def shout(turn: Turn, actor: Entity):
    yield Offer("Shout")
    print("hi from a verb")
    os.write(1, b"hi from below Python\\n")

@rules.verb("trip")
def trip(turn: Turn, actor: Entity, over: str):
    yield Offer("Trip")
    raise ValueError(over)
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AI_RPG_ENGINE_TOKEN", raising=False)
    Path("quay.json").write_text(json.dumps(QUAY))
    Path("manifest.json").write_text('{"engineVersion": ">=3.8.0"}')
    Path("future.json").write_text('{"engineVersion": ">=99.0.0"}')
    Path("broken.json").write_text("{")
    Path("quay.yaml").write_text("zones: [{id: quay, name: The Quay}]")
    Path("noisy.py").write_text(NOISY_RULES)


def bodies(stream):
    reader = FrameReader()
    reader.feed(stream)
    found = list(iter(reader.read, None))
    assert frame(*found) == stream
    return found


def piped(line, *requests, **env):
    done = subprocess.run(
        [*COMMAND, *line.split()], input=frame(*requests), capture_output=True, timeout=60, env=os.environ | env
    )
    assert done.returncode == 0, done.stderr
    return bodies(done.stdout), done.stderr.decode()


@contextmanager
def started(line, **env):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *line.split()], env=os.environ | env, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def listening(line, **env):
    with started(f"{line} --listen 0", **env) as process:
        said = next(said for said in process.stderr if b"listening" in said)
        assert said.startswith(b"[sidecar] listening 127.0.0.1:")
        host = Remote(int(said.rpartition(b":")[2]))
        with closing(host.socket):
            yield process, host


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("--seed x", "PACK_MISSING", "chapel-threshold"),
        ("nowhere --sed 1", "UNKNOWN_FLAG", "--sed"),
        ("my world", "EXTRA_ARGUMENT", "quote"),
        ("nowhere --seed -1 --listen", "INVALID_SEED", "'-1'"),
        (f"nowhere --seed={2**128} --seed=1", "INVALID_SEED", str(2**128 - 1)),
        ("nowhere --listen --seed 1", "LISTEN_MISSING_PORT", "port"),
        ("nowhere --listen 65536", "INVALID_PORT", "65535"),
        ("nowhere --host localhost", "HOST_WITHOUT_LISTEN", "--listen"),
        ("nowhere --max-connections 0", "INVALID_MAX_CONNECTIONS", "'0'"),
        ("nowhere --token=", "TOKEN_MISSING_VALUE", "--token"),
        ("chapel --content", "PACK_UNKNOWN", "chapel-threshold"),
        ("chapel-threshold --content --manifest", "CONTENT_MISSING_PATH", "--content"),
        ("chapel-threshold --content broken.json --manifest", "MANIFEST_MISSING_PATH", "--manifest"),
        ("chapel-threshold --content broken.json", "CONTENT_INVALID", "broken.json"),
        ("chapel-threshold --content quay.json", "MANIFEST_REQUIRED", "--manifest"),
        ("chapel-threshold --content quay.json --manifest broken.json", "MANIFEST_INVALID", "broken.json"),
        ("chapel-threshold --content quay.json --manifest future.json", "CONTENT_REFUSED", "99"),
        (f"{CONTENT} --shock x", "START_REQUIRED", "--start quay"),
        (f"{CONTENT} --start", "START_MISSING_ZONE", "zone"),
        (f"{CONTENT} --start quai", "START_UNKNOWN_ZONE", "'quay'"),
        ("chapel-threshold --rules", "RULES_MISSING_PATH", "Python"),
        ("chapel-threshold --rules absent.py", "RULES_INVALID", "absent.py"),
        ("chapel-threshold --shock", "SHOCK_MISSING_SPEC", "@ROUND"),
        ("chapel-threshold --shock docks:stability@2", "SHOCK_MALFORMED", "@ROUND"),
        ("chapel-threshold --shock docks:stability:-5@0", "SHOCK_BAD_ROUND", "first round"),
        (f"{CONTENT} --start quay --shock dock:stability:-5@1", "SHOCK_UNKNOWN_TARGET", "'docks'"),
        (f"{CONTENT} --start quay --shock docks:cheer:-5@1", "SHOCK_UNKNOWN_TARGET", "stability"),
        ("chapel-threshold --unresolved-ai-profile maybe", "INVALID_UNRESOLVED_AI_PROFILE", "'maybe'"),
        (f"{CONTENT} --start quay --unresolved-ai-profile fail", "CONTENT_REFUSED", "slippery"),
        ("chapel-threshold --host 0.0.0.0 --listen 0", "TOKEN_REQUIRED", "AI_RPG_ENGINE_TOKEN"),
        ("nowhere --\x1b[2J", "UNKNOWN_FLAG", "--\\x1b[2J"),
    ],
)
def test_the_first_fault_in_the_flags_is_reported(line, code, said, capsys):
    # Without a port, the command would take this process's own standard streams.
    port = [] if line.startswith("nowhere") else ["--listen=0"]
    assert main([*line.split(), *port]) == 1
    out, err = capsys.readouterr()
    assert said in err.partition(f"✗ [SIDECAR_{code}] ")[2], err
    assert not out
    assert " ready" not in err


def test_help_goes_to_standard_error(capsys):
    assert main(["nowhere", "-h"]) == 0
    out, err = capsys.readouterr()
    assert (out, err.split()[0]) == ("", "Usage:")


def test_a_port_in_use_fails_without_saying_ready(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["chapel-threshold", "--listen", str(taken.getsockname()[1])]) == 1
    err = capsys.readouterr().err
    assert "[sidecar] transport error: EADDRINUSE" in err
    assert " ready" not in err


def test_one_game_is_the_same_in_process_over_stdio_and_over_tcp():
    seed, route = 2**100 + 7, ["chapel-nave", "vestry-door", "crypt-chamber"]
    deeds = [*(("move", zone_id) for zone_id in route), *[("attack", "ash-ghoul")] * 6]
    engine, script, expected = Engine.from_world("chapel-threshold", seed), [HELLO], []
    for verb, target in deeds:
        script += [request(2, "submitAction", verb=verb, targetIds=[target]), request(3, "advance")]
        expected.append(engine.document.events(engine.submit_action(verb, [target])))
        expected.append(engine.document.events(engine.advance_round()))
    script.append(request(4, "shutdown"))

    over_stdio, _ = piped(f"chapel-threshold --seed {seed}", *script, PYTHONHASHSEED="1")
    with listening(f"chapel-threshold --seed {seed}", PYTHONHASHSEED="42") as (process, host):
        host.socket.sendall(frame(*script))
        over_tcp = bodies(b"".join(iter(lambda: host.socket.recv(2**20), b"")))
        host.socket.close()
        assert process.wait(20) == 0

    assert over_stdio == over_tcp
    for events, body in zip(expected, over_tcp[1:-2], strict=True):
        assert b'"events":%b,"delta":' % events in body
    assert json.loads(over_tcp[-3])["result"]["hash"] == engine.state_hash()


def test_content_is_announced_and_a_shock_comes_in_its_round():
    rounds = [request(2, "advance"), request(3, "advance")]
    replies, log = piped(f"{CONTENT} --start quay --seed=7 --shock docks:stability:-25@2", HELLO, *rounds)
    hello, calm, shaken = (json.loads(body)["result"] for body in replies)
    (warning,) = hello["packIntake"]["warnings"]
    assert (hello["serverName"], hello["locationId"]) == ("ai-rpg-engine sidecar (chapel-threshold)", "quay")
    assert "world.zone.state.changed" in set(kinds(shaken)) - set(kinds(calm))
    assert [line for line in log.splitlines() if line.split()[1] not in ("advisory", "dropped")] == [
        "[sidecar] applied quay.json (zones=1 districts=1 entities=1 placements=1)",
        "[sidecar] player starts in quay",
        "[sidecar] warning [{code}] {path}: {message}".format(**warning),
        "[sidecar] chapel-threshold ready (seed 7)",
        "[sidecar] client 1 attached",
        "[sidecar] cue: docks.stability -25 at round 2",
        "[sidecar] client 1 detached",
    ]


def test_rules_that_print_or_raise_leave_only_frames_on_stdout_and_only_text_on_stderr():
    trip = request(3, "submitAction", verb="trip", parameters={"over": "\x1b[2J"})
    replies, log = piped("chapel-threshold --rules noisy.py", HELLO, request(2, "submitAction", verb="shout"), trip)
    assert "action.rejected" in kinds(json.loads(replies[2])["result"])
    assert log.count("hi from") == 3
    assert "ValueError: \\x1b[2J" in log
    assert "\x1b" not in log


def test_stdio_works_on_files_and_answers_what_it_read_behind_a_shutdown():
    Path("in").write_bytes(frame(HELLO, request(2, "snapshot"), request(3, "shutdown"), request(4, "advance")))
    with Path("in").open("rb") as stdin, Path("out").open("wb") as stdout:
        subprocess.run([*COMMAND, "chapel-threshold"], stdin=stdin, stdout=stdout, check=True, timeout=60)
    _, snapshot, _, goodbye, late = map(json.loads, bodies(Path("out").read_bytes()))
    assert snapshot["result"]["hash"] == Engine.from_world("chapel-threshold", 42).state_hash()
    assert (goodbye["method"], late["error"]["code"]) == ("sim/closing", -32004)


def test_stdio_that_cannot_be_framed_ends_in_failure():
    with started("chapel-threshold") as process:
        out, err = process.communicate(b"\x02\x00\x00\x00{}", 60)
    assert (process.returncode, b"put_data" in bodies(out)[0]) == (1, True)
    assert "✗ [SIDECAR_BAD_FRAME]" in err.decode()


def test_a_host_that_stops_reading_stdout_ends_the_session_quietly():
    with started("chapel-threshold") as process:
        process.stdout.close()
        process.stdin.write(frame(HELLO))
        process.stdin.flush()
        assert process.wait(60) == 0
        assert b"Error" not in process.stderr.read()


def test_sigterm_says_goodbye_over_stdio():
    with started("chapel-threshold") as process:
        assert any(b" ready" in line for line in process.stderr)
        process.send_signal(signal.SIGTERM)
        assert process.wait(20) == 0
        assert json.loads(*bodies(process.stdout.read()))["method"] == "sim/closing"


def test_a_token_from_the_environment_admits_a_host_and_sigterm_says_goodbye():
    with listening("chapel-threshold --max-connections 1", AI_RPG_ENGINE_TOKEN="sesame") as (process, host):
        port = host.socket.getpeername()[1]
        assert host.error("initialize")["code"] == -32006
        friend, extra = Remote(port), Remote(port)
        with closing(friend.socket), closing(extra.socket):
            assert friend.call("initialize", token="sesame")["tick"] == 0
            assert "full" in extra.last_words()[0]["params"]["reason"]
            process.send_signal(signal.SIGTERM)
            assert friend.last_words()[0]["method"] == "sim/closing"
        host.socket.close()
        assert process.wait(20) == 0


def test_a_journal_resumes_after_a_restart_and_refuses_another_world():
    walk = [request(2, "submitAction", verb="move", targetIds=["chapel-nave"]), request(3, "advance")]
    first = subprocess.run(
        [*COMMAND, "chapel-threshold", "--journal", "game.journal"], input=frame(HELLO, *walk), capture_output=True
    )
    again = subprocess.run(
        [*COMMAND, "chapel-threshold", "--journal", "game.journal"],
        input=frame(HELLO, request(2, "snapshot")),
        capture_output=True,
    )
    left, resumed = (json.loads(bodies(done.stdout)[-1])["result"] for done in (first, again))
    assert (resumed["tick"], resumed["hash"]) == (2, left["hash"])

    kept = Path("game.journal").read_bytes()
    other = subprocess.run([*COMMAND, "quay.yaml", "--journal", "game.journal"], input=b"", capture_output=True)
    assert other.returncode == 1
    assert b"JOURNAL_REFUSED" in other.stderr
    assert b"chapel-threshold" in other.stderr
    assert Path("game.journal").read_bytes() == kept
