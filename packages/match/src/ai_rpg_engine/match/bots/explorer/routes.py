"""Where the explorer goes next, over the map as its hero knows it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from ...game import Move
from .outlook import Outlook, target, words

_Goal = Callable[[Any], bool]


def travel(now: Outlook) -> Move | None:
    """To where the newest quest points, or else to the nearest new place, or else to one not seen in this chapter."""
    now.notes["retreating"] = False
    _leave_notes(now)
    if way := next(filter(None, (_step(now, goal, "move") for goal in _goals(now))), None):
        return way
    # All is done and nothing has ended, so something has been missed, or has changed since.
    for tally in ("chapter", "lap"):
        now.count(tally)
    if not now.notes.pop("news", False):
        now.count("stuck")
    return None


def step_to_haven(now: Outlook, *verbs: str) -> Move | None:
    def is_haven(zone: Any) -> bool:
        return zone.id in now.page("havens") or "safe" in zone.tags

    return _step(now, is_haven, *verbs)


def _leave_notes(now: Outlook) -> None:
    here = now.zones[now.here]
    now.page("done")[here.id] = now.chapter
    now.page("feared").pop(here.id, None)
    now.page("errands").update({f"{task}/{here.id}": True for task in now.notes["tasks"]})
    residents = [one.name for one in now.people.values() if one.id != now.me.id and one.leader_id is None]
    now.page("names")[here.id] = " ".join([here.name, *sorted(residents), *here.interactables])
    open_ways = {target(move) for move in now.of("move")}
    shut = now.page("shut")[here.id] = [neighbor for neighbor in here.neighbors if neighbor not in open_ways]
    now.page("barred")[here.id] = " ".join(reason for _, reason in now.refusals()) if shut else ""


def _goals(now: Outlook) -> Iterator[_Goal]:
    names, errands, done = now.page("names"), now.page("errands"), now.page("done")
    for task, text in reversed(now.notes["tasks"].items()):

        def is_errand(zone: Any, task: str = task, clues: frozenset[str] = words(text)) -> bool:
            return f"{task}/{zone.id}" not in errands and not clues.isdisjoint(words(names.get(zone.id, zone.name)))

        yield is_errand
    yield lambda zone: zone.id not in done
    if now.page("feared"):
        # Nothing else is left that could make it stronger.
        now.page("feared").clear()
        yield lambda zone: zone.id not in done
    yield lambda zone: done[zone.id] != now.chapter and bool(now.page("shut")[zone.id])
    yield lambda zone: done[zone.id] != now.chapter


def _step(now: Outlook, goal: _Goal, *verbs: str) -> Move | None:
    """The first move towards the nearest such zone. A place that it fled from is kept out of."""
    ways = [move for move in now.of(*verbs) if target(move) in now.zones]
    now.random.shuffle(ways)
    ways.sort(key=lambda move: verbs.index(move.name))
    reached = {now.here, *now.page("feared")}
    frontier, shut = deque((target(move), move) for move in ways), now.page("shut")
    while frontier:
        zone_id, first = frontier.popleft()
        if zone_id not in reached:
            reached.add(zone_id)
            if goal(zone := now.zones[zone_id]):
                return first
            frontier += [(onward, first) for onward in zone.neighbors if onward not in shut.get(zone_id, ())]
    return None
