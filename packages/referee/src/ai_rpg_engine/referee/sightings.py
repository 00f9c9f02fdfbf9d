"""What one viewer is sent, and the notes that the audit takes on it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import msgspec

from ai_rpg_engine.match import Effect, GameFailed, Json, Move, Position, effects_for

from .probes import attempt
from .reports import Severity

Path: TypeAlias = tuple[str | int, ...]
_PLAYER_ID = re.compile(r"\bp\d+\b")
_CODES = {"effects": "leak_effect", "actions": "leak_actions", "result": "leak_result", "refusals": "leak_refusal"}
_DEEPEST_PLACE = 4


class Note(NamedTuple):
    severity: Severity
    code: str
    message: str
    viewer: str | None = None
    example: str = ""


def sent(position: Position, viewer: str | None, effects: Iterable[Effect] = ()) -> Json:
    """All of a snapshot that comes from the game, and the effects that go with it."""
    try:
        result = position.result()
        actions = position.actions(viewer) if viewer and result is None else []
        parts = {"view": position.view(viewer), "actions": actions, "result": result}
    except GameFailed:
        parts = {"viewError": True}
    return msgspec.json.decode(msgspec.json.encode({**parts, "effects": effects_for(effects, viewer)}))


def answers(position: Position, viewer: str, moves: Sequence[Move], now: int) -> Json:
    """What the viewer would be told for trying each of these moves."""
    refusals = (attempt(position, viewer, move, now) for move in moves)
    # A failure's details stay on the server.
    told = [one and [one.code, None if isinstance(one, GameFailed) else one.details] for one in refusals]
    return {"refusals": told}


def differences(one: Json, other: Json, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """The order of keys counts too, as it is in the bytes."""
    if isinstance(one, dict) and isinstance(other, dict) and list(one) == list(other):
        for key in one:
            yield from differences(one[key], other[key], (*path, key))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for at, member in enumerate(one):
            yield from differences(member, other[at], (*path, at))
    elif msgspec.json.encode(one) != msgspec.json.encode(other):
        yield path, one, other


def place(path: Path) -> str:
    """The same for every player and every member of a list, so that one leak is one finding."""
    return _PLAYER_ID.sub("*", ".".join([key for key in path if isinstance(key, str)][:_DEEPEST_PLACE]))


def leak(viewer: str | None, path: Path, secret: str, example: str) -> Note:
    code = "leak_log" if "log" in path else _CODES.get(str(path[0]) if path else "", "leak_view")
    message = f"{'A player' if viewer else 'A spectator'} learns a secret from {place(path) or 'an error'}."
    return Note("error", code, message, viewer, f"{example}. This tells of {secret}.")


def leaks_between(viewer: str | None, real: Json, twin: Json, secret: str) -> Iterator[Note]:
    for path, one, other in differences(real, twin):
        if isinstance(one, list) and isinstance(other, list):
            one, other = [m for m in one if m not in other], [m for m in other if m not in one]
        yield leak(viewer, path, secret, f"{quoted(one)}, where it might have been {quoted(other)}")


def quoted(value: Json) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 120 else f"{text[:119]}…"
