"""Who may come in: the web address of their page, and the embedding app's own check."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Mapping
from typing import Any

from starlette.datastructures import Headers
from starlette.types import Scope

from ai_rpg_engine.match import Refused

from .room import log
from .seats import Handshake, Identify, Identity

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://(?P<place>[^/\s?#]+)")
_LOOPBACK = re.compile(r"(localhost|.+\.localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])(:\d+)?")


def address_of(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])


class Door:
    def __init__(self, origins: Iterable[str] | None, identify: Identify | None) -> None:
        listed = [origins] if isinstance(origins, str) else origins or ()
        self.origins, self._identify = [origin.lower().rstrip("/") for origin in listed], identify
        for origin in self.origins:
            if origin != "*" and not _ORIGIN.fullmatch(origin):
                raise ValueError(f"An origin is written like https://example.org, with no path. {origin!r} is not.")

    def allows(self, scope: Scope) -> bool:
        """Our own page, a listed one, or a program, which names no origin."""
        headers = Headers(scope=scope)
        origin = headers.get("origin", "").lower()
        if not origin or origin in self.origins or "*" in self.origins:
            return True
        if (parts := _ORIGIN.fullmatch(origin)) is None or parts["place"] != headers.get("host", "").lower():
            return False
        # Any site can point its own name at a visitor's loopback address, and would then pass for our own page.
        private = _LOOPBACK.fullmatch((scope.get("server") or ("",))[0])
        return not private or bool(_LOOPBACK.fullmatch(parts["place"]))

    async def identify(self, room: str | None, auth: Mapping[str, Any], scope: Scope) -> Identity | None:
        """If the check itself fails, nobody is let in."""
        if self._identify is None:
            return None
        try:
            found = self._identify(Handshake(room, auth, Headers(scope=scope), address_of(scope)))
            identity = await found if inspect.isawaitable(found) else found
            if identity is not None and not isinstance(identity, Identity):
                raise TypeError(f"identify must return an Identity or None, not {type(identity).__name__}.")
        except Refused:
            raise
        except Exception:
            log.exception("identify failed, so the visitor is turned away.")
            raise Refused("notAllowed") from None
        return identity
