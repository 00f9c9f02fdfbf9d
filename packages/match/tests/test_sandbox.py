"""The files here are careless, and reach only for what the test itself has set up."""

import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ai_rpg_engine.match import GameFailed, GameModule, ModuleError, explain, open_game, shipped_games
from match_tables import game_file, played, refusal, started

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux confines a game.")
PATIENT = 20_000
MISHAPS = """
import random, sys
os = random._os
def spin(state, ctx):
    while True: state["count"] += 1
def crash(state, ctx): os._exit(1)
def leave(state, ctx): sys.exit(0)
def divide(state, ctx): state["count"] = 1 / 0
def recurse(state, ctx): recurse(state, ctx)
def hog(state, ctx): state["count"] = len(bytearray(200 * 2**20))
def swell(state, ctx): state["more"] = "x" * 5_000_000
def read(state, ctx, path): state["count"] = open(path).read()
def write(state, ctx, path): open(path, "w").write("changed")
def remove(state, ctx, path): os.remove(path)
def load(state, ctx): import socket
def chatter(state, ctx): print("=hello")
def getenv(state, ctx, name): state["count"] = os.environ.get(name)
moves.update({move.__name__: move for move in (spin, crash, leave, divide, recurse, hog, swell)})
moves.update({move.__name__: move for move in (read, write, remove, load, chatter, getenv)})
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with GameModule(game_file(tmp_path_factory.mktemp("game"), MISHAPS), timeout_ms=PATIENT, memory_mb=64) as game:
        yield game


def fails_alone(game, move, **args):
    """Returns the problem, having checked that the match goes on from where it was."""
    match = started(game)
    match.move("ann", "add", {"by": 5}, 0)
    failure = refusal(match, match.move, "ann", move, args, 0)
    assert isinstance(failure, GameFailed)
    assert explain(failure) == "The game itself failed, so nothing has changed."
    match.move("ann", "add", {}, 0)
    assert match.snapshot("ann")["view"]["count"] == 6
    return failure.details["problem"]


def test_an_endless_loop_fails_that_move_alone(tmp_path):
    with open_game(game_file(tmp_path, MISHAPS)) as game:
        assert fails_alone(game, "spin").endswith("game.py: It ran for more than 500 ms.")


@pytest.mark.parametrize(
    ("move", "problem"),
    [
        ("crash", "game.py: Its process crashed."),
        ("leave", "game.py:12: SystemExit"),
        ("divide", "game.py:13: ZeroDivisionError"),
        ("recurse", "game.py:14: RecursionError"),
        pytest.param("hog", "game.py:15: It ran out of memory.", marks=linux_only),
        ("swell", "more than 4 MB"),
        ("load", "game.py:20: ModuleNotFoundError: A sandboxed game cannot import socket."),
    ],
)
def test_a_mishap_fails_that_move_alone(game, move, problem):
    assert problem in fails_alone(game, move)


@linux_only
@pytest.mark.parametrize("move", ["read", "write", "remove"])
def test_a_game_cannot_touch_a_file(game, tmp_path, move):
    diary = tmp_path / "diary.txt"
    diary.write_text("dear diary")
    assert "PermissionError" in fails_alone(game, move, path=str(diary))
    assert diary.read_text() == "dear diary"


@linux_only
def test_a_game_cannot_connect_although_the_same_file_can_when_trusted(tmp_path):
    path = game_file(
        tmp_path,
        """
        def call(state, ctx, port):
            import _socket
            line = _socket.socket()
            line.connect(("127.0.0.1", port))
            line.close()
        moves["call"] = call
        """,
    )
    with socket.create_server(("127.0.0.1", 0)) as listener, GameModule(path, timeout_ms=PATIENT) as game:
        listener.setblocking(False)
        port = listener.getsockname()[1]
        fails_alone(game, "call", port=port)
        with pytest.raises(BlockingIOError):
            listener.accept()

        started(GameModule(path, trusted=True)).move("ann", "call", {"port": port}, 0)
        listener.setblocking(True)
        listener.accept()[0].close()


@linux_only
def test_it_is_the_kernel_that_refuses_a_connection_and_not_just_the_import(tmp_path):
    path = game_file(
        tmp_path,
        """
        import sys
        def call(state, ctx, port):
            ctypes = sys.modules["ctypes"]
            libc = ctypes.CDLL(None, use_errno=True)
            address = (2).to_bytes(2, sys.byteorder) + port.to_bytes(2, "big") + bytes([127, 0, 0, 1]) + bytes(8)
            if (line := libc.socket(2, 1, 0)) < 0 or libc.connect(line, address, len(address)) < 0:
                raise OSError(ctypes.get_errno(), "no line")
        moves["call"] = call
        """,
    )
    with socket.create_server(("127.0.0.1", 0)) as listener, GameModule(path, timeout_ms=PATIENT) as game:
        listener.setblocking(False)
        assert "PermissionError" in fails_alone(game, "call", port=listener.getsockname()[1])
        with pytest.raises(BlockingIOError):
            listener.accept()


@linux_only
@pytest.mark.parametrize("deed", ["os.fork() or os._exit(0)", f"os.kill({os.getpid()}, 0)"], ids=["fork", "signal"])
def test_a_game_cannot_start_a_process_or_signal_its_host(tmp_path, deed):
    with GameModule(game_file(tmp_path, f"{MISHAPS}moves['go'] = lambda s, c: {deed}"), timeout_ms=PATIENT) as game:
        assert "PermissionError" in fails_alone(game, "go")


def test_a_game_is_not_given_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_COLOUR", "teal")
    with GameModule(game_file(tmp_path, MISHAPS), timeout_ms=PATIENT) as game:
        match = started(game)
        match.move("ann", "getenv", {"name": "TEST_COLOUR"}, 0)
        assert match.position.state["count"] is None


def test_printing_does_not_disturb_the_replies(game):
    match = started(game)
    for name in ("chatter", "add"):
        match.move("ann", name, {}, 0)
    assert match.snapshot("ann")["view"]["count"] == 1


@linux_only
def test_the_top_of_the_file_is_confined_too(tmp_path):
    mark = tmp_path / "mark"
    with pytest.raises(ModuleError, match=r"game\.py:7: PermissionError"):
        open_game(game_file(tmp_path, f"open({str(mark)!r}, 'w')"))
    assert not mark.exists()


def test_a_file_that_never_finishes_loading_is_refused(tmp_path):
    with pytest.raises(ModuleError, match="more than 2000 ms"):
        open_game(game_file(tmp_path, "while True: pass"))


def test_matches_on_many_threads_share_one_game(game):
    def count_to(total):
        match = started(game)
        for _ in range(total):
            match.move("ann", "add", {}, 0)
        return match.position.state["count"]

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(count_to, range(40, 46))) == list(range(40, 46))


@pytest.mark.parametrize("name", shipped_games())
def test_a_game_plays_the_same_sandboxed_as_trusted(name):
    with GameModule(shipped_games()[name], timeout_ms=PATIENT) as sandboxed:
        inside, outside = (played(started(game), "greedy", most=10) for game in (sandboxed, open_game(name)))
    assert inside.record() == outside.record()
