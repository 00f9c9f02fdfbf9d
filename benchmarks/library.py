"""The engine in one process, with every rule on: uv run python benchmarks/library.py"""

import tempfile
import time
from pathlib import Path

from worlds import arena, chapel_with, content_files, seconds_each, town

from ai_rpg_engine.core import Engine, World, load_world

STROLL = (["chapel-alcove"], ["chapel-entrance"])


def walking(world: World, ways: tuple[list[str], list[str]] = STROLL, steps: int = 2048) -> float:
    engine = Engine(world, 1)
    return seconds_each(lambda n: (engine.submit_action("move", ways[n % 2]), engine.advance_round()), steps)


def fighting(world: World, steps: int = 512) -> float:
    engine = Engine(world, 1)
    return seconds_each(lambda _: (engine.submit_action("attack", ["foe-0"]), engine.advance_round()), steps)


def listing(world: World, steps: int = 200) -> float:
    engine = Engine(world, 1)
    return seconds_each(lambda _: engine.available_actions(), steps)


def loading(people: int, folder: Path) -> float:
    file, _ = content_files(town(people), folder)
    started = time.perf_counter()
    Engine.from_world(file)
    return time.perf_counter() - started


def rate(name: str, seconds: float) -> None:
    print(f"{name:58}{1 / seconds:10,.0f} a second{seconds * 1e6:10,.1f} µs", flush=True)


def main(folder: Path) -> None:
    for people in (0, 10_000):
        rate(
            f"move and round in the chapel, {people:,} others",
            walking(chapel_with(town(people) if people else None, folder)),
        )
        rate(f"attack and round against 3, {people:,} others", fighting(load_world(arena(3, people))))
    rate("attack and round against 30", fighting(load_world(arena(30)), 64))
    streets = (["street-1"], ["street-0"])
    for crowd in (10, 1000):
        world = load_world(town(2 * crowd, crowd))
        rate(f"move and round between crowds of {crowd:,}", walking(world, streets))
        rate(f"list the actions in a crowd of {crowd:,}", listing(world, 2000 // crowd))
    rate("list the actions in the chapel's porch", listing(chapel_with(None, folder)))
    for people in (10_000, 100_000):
        print(f"{f'load a pack of {people:,} people and begin a game':58}{loading(people, folder):10.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
