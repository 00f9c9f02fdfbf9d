"""What a match accepts from a stranger: ids, names and moves."""

from __future__ import annotations

from typing import Any

import msgspec

from .game import Move, Refused

MAX_NAME, MAX_ID, MAX_MOVE_NAME = 40, 200, 200
MAX_ARGS_BYTES, MAX_ARGS_NESTING = 16 * 2**10, 32
_encode, _decode_args = msgspec.json.Encoder().encode, msgspec.json.Decoder(dict[str, Any]).decode


def is_id(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= MAX_ID and value.isprintable()


def tidy_name(name: str) -> str:
    """One printable line, so that a name is only ever text in a log or a terminal."""
    line = " ".join(name[: 4 * MAX_NAME].split())
    return "".join(filter(str.isprintable, line))[:MAX_NAME].strip()


def checked_move(name: object, args: object) -> Move:
    """A copy as plain JSON, so the game is given just what the record will hold."""
    if not (isinstance(name, str) and 0 < len(name) <= MAX_MOVE_NAME and name.isprintable()):
        raise Refused("invalidMove")
    try:
        text = _encode({} if args is None else args)
        if len(text) <= MAX_ARGS_BYTES:
            copy = _decode_args(text)
            if len(text) <= 2 * MAX_ARGS_NESTING or not deeper_than(copy, MAX_ARGS_NESTING):
                return Move(name, copy)
    except (TypeError, ValueError, RecursionError):
        pass
    raise Refused("invalidMove")


def deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, (dict, list)):
        return False
    members = value.values() if isinstance(value, dict) else value
    return not levels or any(deeper_than(member, levels - 1) for member in members)
