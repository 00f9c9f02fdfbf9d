"""Worlds for the benchmarks, made to any size."""

import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ai_rpg_engine.core import World, load_world, overlay, read_manifest, read_pack

Pack = dict[str, Any]


def town(people: int, per_zone: int = 10) -> Pack:
    """Streets in a row, with people who mind their own business."""
    streets = max(1, people // per_zone)
    return {
        "zones": [
            {"id": f"street-{n}", "name": f"Street {n}", "exits": [f"street-{n + 1}"] * (n + 1 < streets)}
            for n in range(streets)
        ],
        "entities": [
            {
                "id": f"townsman-{n}",
                "name": f"Townsman {n}",
                "zoneId": f"street-{n % streets}",
                "aiProfile": "passive",
                "baseStats": {"vigor": 2 + n % 4, "instinct": 3, "will": 3},
                "baseResources": {"hp": 9, "stamina": 4},
            }
            for n in range(people)
        ],
    }


def arena(enemies: int = 3, people: int = 0) -> Pack:
    """A fight that nobody can lose within a benchmark, with a town out of earshot."""
    crowd, tough = town(people) if people else {"zones": [], "entities": []}, {"hp": 900_000_000, "stamina": 8}
    foes = [
        {
            "id": f"foe-{n}",
            "name": f"Foe {n}",
            "type": "enemy",
            "zoneId": "pit",
            "aiProfile": "aggressive",
            "baseResources": tough,
        }
        for n in range(enemies)
    ]
    return {
        "playerTemplate": {"baseResources": tough},
        "zones": [{"id": "pit", "name": "Pit"}, *crowd["zones"]],
        "entities": foes + crowd["entities"],
    }


def content_files(pack: Pack, folder: Path) -> tuple[Path, Path]:
    (folder / "pack.json").write_text(json.dumps(pack))
    (folder / "manifest.json").write_text('{"engineVersion": ">=3.8.0"}')
    return folder / "pack.json", folder / "manifest.json"


def chapel_with(pack: Pack | None, folder: Path) -> World:
    chapel = load_world("chapel-threshold")
    if pack is None:
        return chapel
    content, manifest = content_files(pack, folder)
    return overlay(chapel, read_pack(content), read_manifest(manifest))


def seconds_each(step: Callable[[int], object], steps: int, batches: int = 5) -> float:
    """The mean time of a step, in the median batch. A batch is long enough to include sealing history."""
    means = []
    for batch in range(batches):
        started = time.perf_counter()
        for number in range(batch * steps, (batch + 1) * steps):
            step(number)
        means.append((time.perf_counter() - started) / steps)
    return statistics.median(means)
