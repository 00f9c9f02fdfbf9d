"""Given many ways that one move might have gone, finds what a viewer is sent that goes hand in hand with a secret.

A move may show a secret on purpose, and then it is a secret no more. So all that counts is a tie between what was sent
and what the game still calls secret afterwards.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import log
from typing import TypeAlias

import msgspec

from ai_rpg_engine.match import Json

from .sightings import Path

Traits: TypeAlias = dict[Path, Hashable]
Doubts: TypeAlias = set[frozenset[Hashable]]
"""Each is a way that a secret might be otherwise: it would then have one of these values."""
Column: TypeAlias = Sequence[Hashable]
# Thousands of pairs are tested for each move, so a tie must be far beyond luck.
_CHANCE = log(1e-10)
_FEWEST_ECHOES = 8
_WORD = re.compile(r"[^\W_]+")
# These end a trait's path. They are numbers, so that `place` leaves them out.
_SHAPE, _GAINED, _WORDS = -1, -2, -3
_text = msgspec.json.Encoder().encode


def sent_traits(value: Json, path: Path = ()) -> Iterator[tuple[Path, Hashable]]:
    """Each value, each word of a text, and the shape of each list or mapping."""
    if isinstance(value, (dict, list)):
        yield (*path, _SHAPE), tuple(value) if isinstance(value, dict) else len(value)
        for key, member in _members(value):
            yield from sent_traits(member, (*path, key))
    else:
        yield path, str(value)
        if isinstance(value, str) and len(words := _WORD.findall(value)) > 1:
            yield from (((*path, _WORDS, at), word) for at, word in enumerate(words))


def state_traits(value: Json, gains: Mapping[Path, list[Json]], path: Path = ()) -> Iterator[tuple[Path, Hashable]]:
    """Each value, each list as a whole, and what a list holds of its `gains`, wherever in it they were put."""
    if isinstance(value, list):
        yield (*path, _SHAPE), _text(value)
        if path in gains:
            yield (*path, _GAINED), " ".join(str(member) for member in gains[path] if member in value)
    if isinstance(value, (dict, list)):
        for key, member in _members(value):
            yield from state_traits(member, gains, (*path, key))
    else:
        yield path, str(value)


def doubts_of(truth: Traits, gains: Mapping[Path, list[Json]], twins: Iterable[Json]) -> dict[Path, Doubts]:
    """The traits of a state in which its disguised twins differ from it."""
    doubts: dict[Path, Doubts] = {}
    for twin in twins:
        for path, value in state_traits(twin, gains):
            if truth.get(path, value) != value:
                # Any member of the twin's list might be the one that it gained.
                values = map(str, value_at(twin, path)) if path[-1] == _GAINED else [value]
                doubts.setdefault(path, set()).add(frozenset(values))
    return doubts


def value_at(value: Json, path: Path) -> Json:
    """The value that a trait was taken from."""
    for key in path:
        if isinstance(key, int) and key < 0:
            break
        value = value[key]
    return value


def gains_of(before: Json, after: Json, path: Path = ()) -> Iterator[tuple[Path, list[Json]]]:
    """The members that a move added to each list, such as a card drawn into a sorted hand."""
    if before == after:
        return
    if isinstance(before, list) and isinstance(after, list):
        added = Counter(map(_text, after)) - Counter(map(_text, before))
        yield path, [msgspec.json.decode(member) for member in added]
    if isinstance(before, (dict, list)) and type(before) is type(after):
        earlier = dict(_members(before))
        for key, member in _members(after):
            yield from gains_of(earlier.get(key), member, (*path, key))


def _members(value: Json) -> Iterator[tuple[str | int, Json]]:
    return iter(value.items()) if isinstance(value, dict) else enumerate(value)


def tells(secret: Column, doubts: Doubts, seen: Mapping[Path, Column]) -> list[Path]:
    """Each column has a value for every run, the real one first."""
    if len(set(secret)) < 2:
        return []
    verdicts: dict[tuple[Hashable, ...], bool] = {}
    found = []
    for path, column in seen.items():
        if (key := tuple(column)) not in verdicts:
            verdicts[key] = _settles(column, secret) or _rules_out(column, secret, doubts) or _echoes(column, secret)
        if verdicts[key]:
            found.append(path)
    return found


def _settles(cause: Column, effect: Column) -> bool:
    """Runs that agree in `cause` always agree in `effect`, and too often for luck."""
    table: dict[Hashable, Hashable] = {}
    if any(table.setdefault(one, other) != other for one, other in zip(cause, effect, strict=True)):
        return False
    shares = [count / len(effect) for count in Counter(effect).values()]
    return sum(log(sum(share**size for share in shares)) for size in Counter(cause).values()) < _CHANCE


def _rules_out(seen: Column, secret: Column, doubts: Doubts) -> bool:
    """What was sent follows from the secret, and could not have with some value that is still said to be possible."""
    # A value that came up once might have come with anything.
    repeated = {value for value, count in Counter(secret).items() if count > 1}
    if secret[0] not in repeated or not _settles(secret, seen):
        return False
    excluded = repeated & {value for value, shown in zip(secret, seen, strict=True) if shown != seen[0]}
    return any(values and values <= excluded for values in doubts)


def _echoes(seen: Column, secret: Column) -> bool:
    """A secret with very many values never repeats, but it can be seen to be copied."""
    return list(seen) == list(secret) and len(set(secret)) >= _FEWEST_ECHOES
