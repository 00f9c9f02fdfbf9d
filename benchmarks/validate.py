"""How long `validate` takes on YAML worlds of 1,000 and 10,000 zones.

Fails if the first takes 2 s, or the second more than twelve times as long (ten, and a fifth for noise).

Run: python benchmarks/validate.py
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from ai_rpg_engine.core.authoring import validate_world

TARGET_SECONDS = 2
TARGET_GROWTH = 12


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


def seconds_for(size: int, folder: Path) -> float:
    file = folder / f"{size}.yaml"
    file.write_text(world_text(size), "utf-8")
    times = []
    for _ in range(3):
        began = time.process_time()
        report = validate_world(file)
        times.append(time.process_time() - began)
        if report.errors or [warning.code for warning in report.warnings] != ["never.zone"]:
            sys.exit(f"The report is wrong: {report.errors[:3]} {report.warnings[:3]}")
    print(f"{size:>6,} zones: {min(times):.2f} s")
    return min(times)


def main() -> int:
    with TemporaryDirectory() as scratch:
        small, large = (seconds_for(size, Path(scratch)) for size in (1_000, 10_000))
    print(f"Ten times the zones take {large / small:.1f} times as long.")
    return int(small >= TARGET_SECONDS or large / small > TARGET_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
