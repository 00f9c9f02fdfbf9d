"""The terminal player, timed from outside through a pseudo-terminal: uv run python benchmarks/terminal.py [TURNS]

The first screen runs from starting the process to the menu. A turn runs from Enter to the last thing that it draws,
and includes the autosave. Sound is left on, as it is by default.
"""

import os
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

from ai_rpg_engine.core import Engine
from ai_rpg_engine.core.journal import Journal

COMMAND = [sys.executable, "-c", "from ai_rpg_engine.cli import main; main()", "run"]
STROLL = ("chapel-alcove", "chapel-entrance")
STARTS, TURNS = 5, 40


def read_until(terminal: int, *marks: str) -> None:
    shown = b""
    while not all(mark.encode() in shown for mark in marks):
        if not select.select([terminal], [], [], 30)[0]:
            raise TimeoutError(f"{marks} never came: {shown[-500:]!r}")
        shown += os.read(terminal, 2**16)


def drain(terminal: int, quiet: float) -> None:
    while select.select([terminal], [], [], quiet)[0]:
        os.read(terminal, 2**16)


def sitting(home: Path, flags: list[str], turns: int) -> tuple[float, list[float]]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (30, 100))
    env = os.environ | {"AI_RPG_ENGINE_HOME": str(home), "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    began, seconds = time.perf_counter(), []
    with subprocess.Popen([*COMMAND, *flags], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as player:
        try:
            read_until(ours, "More...")
            first = time.perf_counter() - began
            drain(ours, 1 if turns else 0)
            for turn in range(turns):
                os.write(ours, (b"go alcove", b"go porch")[turn % 2])
                drain(ours, 0.1)
                began = time.perf_counter()
                os.write(ours, b"\r")
                read_until(ours, ("Stone Saint", "Line of Salt")[turn % 2], "More...")
                seconds.append(time.perf_counter() - began)
        finally:
            player.kill()
    os.close(ours)
    os.close(theirs)
    return first, seconds


def age_a_game(home: Path, turns: int) -> None:
    (home / "games").mkdir(parents=True)
    with Journal.create(home / "games/chapel-threshold.old.journal", Engine.from_world("chapel-threshold", 1)) as old:
        for turn in range(turns - turns % 2):
            old.engine.submit_action("move", [STROLL[turn % 2]])
            old.engine.advance_round()


def main(folder: Path, age: int) -> None:
    age_a_game(folder / "aged", age)
    print(f"{'':36}{'first screen':>14}{'turn, median':>14}{'turn, 95%':>12}")
    for face, flags in (("full screen", []), ("plain", ["--plain"])):
        for name, game in (("fresh", ["chapel-threshold", "--default-hero"]), (f"{age:,} turns", ["--continue"])):
            firsts, seconds = [], []
            for start in range(STARTS):
                home = shutil.copytree(folder / "aged", folder / f"{face} {name} {start}")
                first, seconds = sitting(home, [*game, *flags], TURNS if start == STARTS - 1 else 0)
                firsts.append(first)
            typical, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
            figures = f"{statistics.median(firsts):12.2f} s{typical * 1e3:11.1f} ms{slow * 1e3:9.1f} ms"
            print(f"{f'{face}, {name}':36}{figures}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 10_000)
