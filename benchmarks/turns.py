"""A turn of each kind of play, through each interface, at three sizes: uv run python benchmarks/turns.py [SCENE ...]

A turn is what a host sends for one go: the actions, and then the round. Over the wire both hashes are on. The clients
also apply and verify every tick. Each figure is the median, in milliseconds.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import hosts
from hosts import Request
from worlds import Pack, arena, town

ROUND, LIST = ("advance", "{}"), ("listActions", "{}")
FELT = {"presentation": True, "audio": True}


def act(verb: str, *targets: str, **more: Any) -> Request:
    return "submitAction", json.dumps({"verb": verb, "targetIds": targets, **more})


STROLL = [[act("move", "street-1"), ROUND], [act("move", "street-0"), ROUND]]


class Scene(NamedTuple):
    sizes: tuple[int, int, int]
    world: Callable[[int], Pack]
    turns: Callable[[int], list[list[Request]]] = lambda _: STROLL
    opening: Callable[[int], list[Request]] = lambda _: []
    felt: bool = False


def gossip(nodes: int) -> Pack:
    lines = {
        f"n{n}": {
            "text": f"Line {n}.",
            "choices": [{"id": "on", "text": "Go on.", "nextNodeId": f"n{(n + 1) % nodes}"}],
        }
        for n in range(nodes)
    }
    return {**town(20), "dialogues": [{"id": "d", "speakers": ["townsman-0"], "entryNodeId": "n0", "nodes": lines}]}


def fair(people: int) -> Pack:
    pack = town(people, people // 2)
    return {**pack, "entities": [{**person, "aiProfile": "wander"} for person in pack["entities"]]}


def heroes(count: int) -> list[str]:
    return ["player", *(f"hero-{n}" for n in range(1, count))]


SCENES = {
    "walk, people in the world": Scene((20, 1000, 10_000), town),
    "the same with fog and audio": Scene((20, 1000, 10_000), town, felt=True),
    "fight, foes": Scene((3, 30, 300), arena, lambda _: [[act("attack", "foe-0"), ROUND]]),
    "the same fight with fog and audio": Scene(
        (3, 30, 300), arena, lambda _: [[act("attack", "foe-0"), ROUND]], felt=True
    ),
    "dialogue, nodes": Scene(
        (10, 1000, 10_000),
        gossip,
        lambda _: [[LIST, act("choose", parameters={"choiceId": "on"})]],
        lambda _: [act("speak", "townsman-0")],
    ),
    "crowd: list and walk in fog, people in sight": Scene(
        (10, 100, 1000), lambda n: town(2 * n, n), lambda _: [[LIST, *turn] for turn in STROLL], felt=True
    ),
    "wanderers nearby": Scene((10, 100, 1000), fair, lambda _: [[act("wait"), ROUND]]),
    "heroes who all walk": Scene(
        (2, 20, 200),
        lambda _: town(20),
        lambda n: [[*(act("move", to, actorId=hero) for hero in heroes(n)), ROUND] for to in ("street-1", "street-0")],
        lambda n: [("command", json.dumps({"name": "join", "parameters": {"heroId": hero}})) for hero in heroes(n)[1:]],
    ),
}
HOSTS = (hosts.library, hosts.stdio, hosts.tcp, hosts.blocking_client, hosts.async_client)


def milliseconds(call: hosts.Call, turns: list[list[Request]], seconds: float = 0.4) -> float:
    """In batches of about 10 ms, so that starting the async client's loop is not counted against it."""
    samples, repeats, until = [], 1, time.perf_counter() + seconds
    while len(samples) < 4 or time.perf_counter() < until:
        requests = [request for turn in turns for request in turn] * repeats
        started = time.perf_counter()
        hosts.play(call, requests)
        samples.append((time.perf_counter() - started) / len(turns) / repeats)
        repeats = max(1, int(0.01 / len(turns) / samples[-1]))
    return statistics.median(samples[1:]) * 1000


def main(folder: Path, wanted: list[str]) -> None:
    print(f"{'ms a turn':54}" + "".join(f"{host.__name__.split('_')[0]:>10}" for host in HOSTS))
    for name, scene in SCENES.items():
        for size in scene.sizes if not wanted or any(word in name for word in wanted) else ():
            (world := folder / "world.json").write_text(json.dumps(scene.world(size)))
            print(f"{name:46}{size:>8,}", end="")
            for host in HOSTS:
                with ExitStack() as stack:
                    call = host(stack, world, **(FELT if scene.felt else {}))
                    hosts.play(call, scene.opening(size))
                    print(f"{milliseconds(call, scene.turns(size)):10.2f}", end="", flush=True)
            print()
    if not wanted:
        extras(folder)


def extras(folder: Path) -> None:
    """Taken in turn, several times over, so that a noisy moment falls on all alike."""
    stroll = [[act("move", zone)] for zone in ("chapel-alcove", "chapel-entrance")]
    with ExitStack() as stack:
        calls = {
            "raw": hosts.tcp(stack, "chapel-threshold"),
            "with fog and audio": hosts.tcp(stack, "chapel-threshold", **FELT),
            "with a journal": hosts.tcp(stack, "chapel-threshold", "--journal", str(folder / "journal")),
        }
        rounds = [[milliseconds(call, stroll, 0.2) for call in calls.values()] for _ in range(7)]
    for at, name in enumerate(calls):
        ratio = statistics.median(taken[at] / taken[0] for taken in rounds)
        print(f"a move in the chapel over TCP, {name}: {ratio:.2f} times raw")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
