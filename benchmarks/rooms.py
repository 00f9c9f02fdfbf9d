"""Server CPU for each move, beside boardgame.io, and the memory of 1,000 live RPG rooms. Linux only.

Both servers play the same drawn game of tic-tac-toe, with the same socket.io client, at 1, 50 and 200 matches at once.
Only moves are timed, after a warm-up, and each figure is the median of three rounds, but for FlatFile's. Ours is `ai-
rpg-engine serve`, flushing each move to disk. It must use no more than boardgame.io in memory, and at most half of what
boardgame.io uses with FlatFile. The RPG rooms have two connected players and 20 moves each, and must fit in 500 MB with
the default limits, under which the 500 most lately used keep their caches.

Run: npm install --prefix benchmarks/peers && python benchmarks/rooms.py [--small]
"""

import asyncio
import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ai_rpg_engine.match import open_game
from ai_rpg_engine.rooms import create_room_server

PEERS = Path(__file__).parent / "peers"
SMALL = "--small" in sys.argv
AT_ONCE, MATCHES, ROUNDS, RPG_ROOMS = ((1, 50), 50, 1, 50) if SMALL else ((1, 50, 200), 200, 3, 1000)
WARM_UPS, MOVES, MOST_MB = 1 if SMALL else 3, 9, 500
OURS, MEMORY, FILES = "ours, on disk", "boardgame.io, memory", "boardgame.io, FlatFile"


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


async def make_rooms(game: str, file: Path, count: int) -> None:
    async with create_room_server(open_game(game), database=file) as server:
        await asyncio.gather(*(server.create_room(code=f"R{number}") for number in range(count)))


@contextmanager
def hosted(name: str, game: str, rooms: int) -> Iterator[tuple[int, Callable[[str, object], None]]]:
    """The server's process id, and a way to give its players orders."""
    with ExitStack() as stack:
        # Beside this file, because a temporary folder is often in memory.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=PEERS.parent, prefix=".rooms-")))
        command: list[object] = ["node", PEERS / "rooms_server.js", *([folder] if name == FILES else [])]
        if name == OURS:
            asyncio.run(make_rooms(game, folder / "rooms", rooms))
            serve = Path(sys.executable).with_name("ai-rpg-engine"), "serve", game
            command = [*serve, "--port", 0, "--database", folder / "rooms"]
        server = stack.enter_context(running(*command))
        url = re.search(r"http\S+", server.stdout.readline())[0]
        kind = "ours" if name == OURS else "theirs"
        players = stack.enter_context(running("node", PEERS / "rooms_players.js", kind, url))

        def order(what: str, argument: object) -> None:
            print(json.dumps([what, argument]), file=players.stdin, flush=True)
            if players.stdout.readline() != "done\n":
                sys.exit(f"The players failed against {name}.")

        yield server.pid, order


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads, in user and kernel mode. The number is what clock_getcpuclockid gives."""
    return time.clock_gettime(~pid << 3 | 2)


def microseconds_per_move(name: str) -> dict[int, float]:
    # FlatFile waits about a second for each write, so it gets one short round.
    repeats, warm_ups, alone = (1, 1, 2) if name == FILES else (ROUNDS, WARM_UPS, MATCHES // 10)
    rounds = [AT_ONCE[-1]] * warm_ups + [*AT_ONCE] * repeats
    costs: dict[int, list[float]] = {at_once: [] for at_once in AT_ONCE}
    with hosted(name, "tic-tac-toe", len(rounds) * MATCHES) as (pid, order):
        for place, at_once in enumerate(rounds):
            matches = alone if at_once == 1 else MATCHES
            order("seat", [f"R{place * MATCHES + number}" for number in range(matches)])
            time.sleep(0.2)
            began = cpu_seconds(pid)
            order("play", at_once)
            # A write that trails its reply still counts.
            time.sleep(0.2)
            costs[at_once].append((cpu_seconds(pid) - began) / (matches * MOVES) * 1e6)
    return {at_once: median(found[-repeats:]) for at_once, found in costs.items()}


def megabytes_of_rpg_rooms() -> float:
    with hosted(OURS, "chapel-threshold", RPG_ROOMS) as (pid, order):
        order("seat", [f"R{number}" for number in range(RPG_ROOMS)])
        order("roam", 20)
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def main() -> int:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"{'µs of CPU per move':<24}" + "".join(f"{f'{at_once} at once':>14}" for at_once in AT_ONCE))
    costs = {}
    for name in (OURS, MEMORY, FILES):
        costs[name] = microseconds_per_move(name)
        print(f"{name:<24}" + "".join(f"{cost:>14.0f}" for cost in costs[name].values()), flush=True)
    missed = [n for n in AT_ONCE if costs[OURS][n] > min(costs[MEMORY][n], costs[FILES][n] / 2)]
    if SMALL:
        missed = []
        print("A small run gives no verdict: node has not warmed up, which flatters us.")
    else:
        print(f"Missed at {missed} matches at once." if missed else "Within both limits at every load.")
    megabytes = megabytes_of_rpg_rooms()
    print(f"{RPG_ROOMS:,} live RPG rooms: {megabytes:.0f} MB at the peak (limit {MOST_MB} MB for 1,000)")
    return int(bool(missed) or megabytes > MOST_MB)


if __name__ == "__main__":
    sys.exit(main())
