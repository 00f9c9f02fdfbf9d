"""Who a socket is. A guest's public id is a hash of their secret token, so no server or database keeps a token."""

from __future__ import annotations

import re
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, TypeAlias

from ai_rpg_engine.core import Record
from ai_rpg_engine.match import Refused, is_bot
from ai_rpg_engine.match.borders import MAX_ID, MAX_NAME

_TOKEN = re.compile(r"(seat_[0-9a-f]{32})([0-9a-f]{8})")
_GUEST_ID = re.compile(r"g_[0-9a-f]{24}")
# Tablecraft's client may still hold one of these. Everybody was shown it, so it is swapped for a token.
_TABLECRAFT_ID = re.compile(r"g_[0-9a-f]{8}")


@dataclass(frozen=True)
class Handshake:
    """What `identify` is shown. `room` is None when the page asks for a new room."""

    room: str | None
    auth: Mapping[str, Any]
    headers: Mapping[str, str]
    """With names in lower case."""
    address: str


@dataclass(frozen=True)
class Identity:
    """A user of the embedding app. Everybody in the room is shown both fields."""

    id: str
    name: str = ""


Identify: TypeAlias = Callable[[Handshake], Identity | Awaitable[Identity | None] | None]


class Visitor(Record):
    id: str
    name: str
    user_id: str | None = None


def admit(auth: Mapping[str, Any], identity: Identity | None) -> tuple[Visitor, str]:
    """Who this is, and the token for them to keep."""
    token, name = auth.get("playerId"), auth.get("name")
    name = name.strip()[:MAX_NAME] if isinstance(name, str) else ""
    if not _is_token(token):
        if token and identity is None and not (isinstance(token, str) and _TABLECRAFT_ID.fullmatch(token)):
            raise Refused("badToken")
        token = _new_token()
    token = str(token)
    if identity is None:
        return Visitor(f"g_{_hash(token, 12)}", name or "Guest"), token
    user_id = identity.id
    if not (isinstance(user_id, str) and 0 < len(user_id) <= MAX_ID) or is_bot(user_id) or _GUEST_ID.fullmatch(user_id):
        raise Refused("badId")
    return Visitor(user_id, identity.name or name or "Guest", user_id), token


def _new_token() -> str:
    """The check digits tell a made-up token from one that opens no seat here yet. They are no part of the secret."""
    secret = f"seat_{secrets.token_hex(16)}"
    return secret + _hash(secret, 4)


def _is_token(token: object) -> bool:
    parts = _TOKEN.fullmatch(token) if isinstance(token, str) else None
    return parts is not None and parts[2] == _hash(parts[1], 4)


def _hash(text: str, size: int) -> str:
    return blake2b(text.encode(), digest_size=size).hexdigest()
