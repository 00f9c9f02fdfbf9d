"""Each command from start to exit, on worlds of three sizes: uv run python benchmarks/commands.py

Each figure is the better of two runs, in seconds. A world has ten people to a zone, and a saved game as many ticks as
its world has people.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from worlds import town

from ai_rpg_engine.core import Engine

SIZES = (100, 1000, 10_000)
SIZED = [
    "run world.json --mute --default-hero",
    "sidecar world.json",
    "validate world.json",
    "map world.json --out map.svg",
    "inspect-save game.save",
    "replay game.save",
    "simulate world.json --games 2 --max-moves 200 --workers 1",
    "balance world.json --games 2 --max-moves 200 --workers 1",
    "audit world.json --games 1 --max-moves 20 --workers 1",
]
UNSIZED = [
    "--version",
    "--help",
    "packs",
    "schema",
    "schema --protocol",
    "create-starter mine --force",
    "scaffold zone Mill --out mill.json --force",
    "sounds list",
    "sounds export sounds",
    "godot-kit game",
]


def seconds(line: str, folder: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "ai_rpg_engine.cli", *line.split()],
        cwd=folder,
        input=b"",
        capture_output=True,
        env=os.environ | {"AI_RPG_ENGINE_HOME": str(folder / "home")},
    )
    # The referee exits with 1 here, since nothing ever ends in a town.
    assert done.returncode == 0 or (done.returncode == 1 and "--games" in line), done.stderr.decode()
    return time.perf_counter() - started


def prepared(folder: Path, people: int) -> Path:
    folder.mkdir()
    (folder / "world.json").write_text(json.dumps(town(people)))
    engine = Engine.from_world(folder / "world.json")
    for tick in range(people):
        engine.submit_action("move", [f"street-{1 - tick % 2}"])
    (folder / "game.save").write_bytes(engine.serialize())
    return folder


def main(scratch: Path) -> None:
    folders = [prepared(scratch / str(size), size) for size in SIZES]
    (scratch / "game").mkdir()
    (scratch / "game/project.godot").touch()
    print(f"{'seconds, by people in the world':60}" + "".join(f"{size:>8,}" for size in SIZES))
    for line in (*SIZED, *UNSIZED):
        times = [min(seconds(line, at) for _ in range(2)) for at in (folders if line in SIZED else [scratch])]
        print(f"{line:60}" + "".join(f"{taken:8.2f}" for taken in times), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
