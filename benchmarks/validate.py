"""How checking and loading a world grow with its size.

`ai-rpg-engine validate`, start-up included, must take under 2 s on 1,000 zones of YAML. `load_world` must take under
1 s on a JSON pack of 10,000 people. Ten times the size may take ten times those limits.
Each time is the best of three.

Run: python benchmarks/validate.py [--small]
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from worlds import town

from ai_rpg_engine.core import load_world


def world_text(size: int) -> str:
    """Rooms in a row, listed last first. Every tenth door needs a key that someone just before it gives out."""
    zones, people, items, talks = [], [], [], []
    for n in reversed(range(size)):
        gate = f", entryGate: {{conditions: {{has-item: key-{n - 1}}}}}" if n and n % 10 == 0 else ""
        exits = f", exits: [room-{n + 1}]" if n + 1 < size else ""
        zones.append(f"{{id: room-{n}, name: Room {n}, description: Dust lies on every shelf.{exits}{gate}}}")
        people.append(f"{{id: clerk-{n}, name: Clerk {n}, zoneId: room-{n}, baseResources: {{hp: 8}}}}")
        if n % 10 == 9:
            items.append(f"{{id: key-{n}}}")
            node = f"{{text: Yes., choices: [{{text: The key., effects: {{grant-item: key-{n}}}}}]}}"
            talks.append(f"{{id: talk-{n}, speakers: clerk-{n}, entryNodeId: hi, nodes: {{hi: {node}}}}}")
    # One warning, so that the time includes finding a line.
    zones.append("{id: attic, name: Attic}")
    lists = {"zones": zones, "entities": people, "items": items, "dialogues": talks}
    return "start: room-0\n" + "".join(f"{key}:\n" + "".join(f"- {row}\n" for row in lists[key]) for key in lists)


def validating(zones: int, folder: Path) -> Callable[[], None]:
    file = folder / "world.yaml"
    file.write_text(world_text(zones), "utf-8")

    def validate() -> None:
        command = [Path(sys.executable).with_name("ai-rpg-engine"), "validate", file, "--json"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        if [warning["code"] for warning in report["warnings"]] != ["never.zone"]:
            sys.exit(f"The report is wrong: {report['warnings'][:3]}")

    return validate


def loading(people: int, folder: Path) -> Callable[[], None]:
    file = folder / "pack.json"
    file.write_text(json.dumps(town(people)), "utf-8")

    def load() -> None:
        if len(load_world(file).blueprints) != people:
            sys.exit("Some people were lost in loading.")

    return load


def seconds_for(task: Callable[[], None]) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def main() -> int:
    missed = False
    for name, prepare, size, limit in (("zones validate", validating, 1_000, 2), ("people load", loading, 10_000, 1)):
        for scale in (1,) if "--small" in sys.argv else (1, 10):
            with TemporaryDirectory() as scratch:
                task = prepare(size * scale, Path(scratch))
                seconds = min(seconds_for(task) for _ in range(3))
            missed |= seconds >= limit * scale
            print(f"{size * scale:>7,} {name} in {seconds:.2f} s (limit {limit * scale} s)")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
