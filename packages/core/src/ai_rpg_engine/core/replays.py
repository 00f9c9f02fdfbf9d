"""Playing a game again from its seed and inputs, to check its history or to go back in it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from .engine import Engine
from .kernel.events import Event
from .kernel.history import DamagedHistory, Entry
from .kernel.inputs import BadInput, Setup
from .kernel.simulation import Commit
from .values.codec import spell


class Divergence(Exception):
    """The first place where the rules and the world, as they are now, do not give what a game recorded."""

    def __init__(self, tick: int, how: str) -> None:
        super().__init__(tick, how)
        self.tick, self.how = tick, how

    def __str__(self) -> str:
        return f"The replay differs at tick {self.tick}: {self.how}"


class Replay(NamedTuple):
    engine: Engine
    """A new game at tick 0."""
    commits: Iterator[Commit]
    """Runs one recorded input at a time on `engine`, and raises `Divergence` at the first that comes out otherwise."""


def replay(recorded: Engine) -> Replay:
    entries = recorded.history.entries()
    opening = next(entries, None)
    if opening is None or not isinstance(opening.input, Setup) or len(opening.input.commands) != 1:
        raise DamagedHistory("The game's history does not begin with a set-up.")
    try:
        hero = opening.input.commands[0].parameters
        engine = Engine(recorded.world, recorded.seed, modules=recorded.state.rulebook.added, hero=hero)
    except BadInput as error:
        raise Divergence(0, f"its set-up is now refused: {error}") from None
    _compare(opening, tuple(engine.query_events()))
    return Replay(engine, _run(recorded, engine, entries))


def verify(recorded: Engine) -> None:
    """Raise `Divergence` unless every tick gives the recorded events, and every sealed chunk the recorded hash."""
    for _ in replay(recorded).commits:
        pass


def rewind(recorded: Engine, tick: int) -> Engine:
    """The game as it stood at an earlier tick, to play on from."""
    if not 0 <= tick <= recorded.tick:
        raise BadInput(f"This game has the ticks 0 to {recorded.tick}, not {tick}.")
    engine, commits = replay(recorded)
    while engine.tick < tick:
        next(commits)
    return engine


def _run(recorded: Engine, engine: Engine, entries: Iterator[Entry]) -> Iterator[Commit]:
    hashes = {chunk.last_tick: chunk.hash for chunk in recorded.history.sealed}
    hashes[recorded.tick - 1] = recorded.state_hash()
    for entry in entries:
        if isinstance(entry.input, Setup):
            raise DamagedHistory("The game's history has a second set-up.")
        try:
            commit = engine.submit(entry.input)
        except BadInput as error:
            raise Divergence(entry.tick, f"its input is now refused: {error}") from None
        _compare(entry, commit.events)
        if entry.tick in hashes and (found := engine.state_hash()) != hashes[entry.tick]:
            how = f"every event agrees, but the state's hash is {found}, where {hashes[entry.tick]} was recorded."
            raise Divergence(entry.tick, how)
        yield commit


def _compare(entry: Entry, events: tuple[Event[Any], ...]) -> None:
    if events == entry.events:
        return
    for then, now in zip_longest(entry.events, events):
        if spell(then)[0] != spell(now)[0]:
            raise Divergence(entry.tick, f"it recorded {_brief(then)}, but now gives {_brief(now)}.")


def _brief(event: Event[Any] | None) -> str:
    return f"{event.type} {spell(event.payload)[0].decode()}" if event else "no further event"
