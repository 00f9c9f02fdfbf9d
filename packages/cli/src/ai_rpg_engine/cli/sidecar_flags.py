"""The flags of `ai-rpg-engine sidecar`. Each is checked only when it is asked for, since hosts rely on the order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .errors import CommandError

TOKEN_VARIABLE = "AI_RPG_ENGINE_TOKEN"
USAGE = f"""\
Usage: ai-rpg-engine sidecar WORLD [flags]

Serve a game to renderers over JSON-RPC. WORLD is a starter's id, a file or a folder.

  --seed N                 0 to 2^128 - 1 (default 42)
  --listen PORT            serve TCP instead of stdio; 0 picks a free port
  --websocket PORT         serve WebSocket too, or alone, for browsers; needs the extra `websocket`
  --origin URL             a web origin that may connect, beside this machine's own; may be repeated
  --journal FILE           write each input there before its reply, and go on from there after a restart
  --host ADDRESS           where to listen (default 127.0.0.1); beyond loopback it needs a token
  --token TEXT             what hosts must give in initialize; for TCP, also {TOKEN_VARIABLE}
  --max-connections N      default 64
  --content FILE           a content pack to lay over the world; needs --manifest
  --manifest FILE          that pack's manifest
  --start ZONE             where the hero begins; needed if the content adds zones
  --rules FILE.py          run this file and play with its rule modules; may be repeated
  --shock DISTRICT:METRIC:DELTA@ROUND
                           change a district's metric at the start of that round
  --unresolved-ai-profile warn|fail
                           what to do about an aiProfile that no rule knows (default warn)
  -h, --help               show this

Example: ai-rpg-engine sidecar chapel-threshold --seed 71 --listen 0"""
_FLAGS = re.findall(r"^  (--[a-z-]+)", USAGE, re.MULTILINE)


class SidecarError(CommandError):
    def __init__(self, code: str, text: str) -> None:
        super().__init__(f"SIDECAR_{code}", text)


class Shock(NamedTuple):
    district_id: str
    metric: str
    delta: int
    round: int


class Flags:
    """Values come as `--flag value` or `--flag=value`. Except where a flag may be repeated, the first one wins."""

    def __init__(self, argv: Sequence[str]) -> None:
        self._given: dict[str, list[str]] = {}
        worlds, words = [], list(reversed(argv))
        while words:
            word = words.pop()
            flag, equals, value = word.partition("=")
            if not word.startswith("-"):
                worlds.append(word)
                continue
            if flag not in _FLAGS:
                raise SidecarError("UNKNOWN_FLAG", f"There is no flag {flag}.\nThe flags are {', '.join(_FLAGS)}.")
            if not equals and words and not words[-1].startswith("--"):
                value = words.pop()
            self._given.setdefault(flag, []).append(value)
        if not worlds:
            raise SidecarError("PACK_MISSING", "Name a world to serve, as in: ai-rpg-engine sidecar chapel-threshold")
        if len(worlds) > 1:
            text = f"{worlds[1]!r} follows the world {worlds[0]!r}. Give one world, and quote a path that has spaces."
            raise SidecarError("EXTRA_ARGUMENT", text)
        self.world = worlds[0]

    def get(self, flag: str) -> str | None:
        return self._given[flag][0] if flag in self._given else None

    def all(self, flag: str, code: str, what: str) -> list[str]:
        values = self._given.get(flag, [])
        if not all(values):
            raise SidecarError(code, f"{flag} needs {what}.")
        return values

    def text(self, flag: str, code: str, what: str) -> str | None:
        if (value := self.get(flag)) == "":
            raise SidecarError(code, f"{flag} needs {what}.")
        return value

    def number(self, flag: str, code: str, least: int, most: int) -> int | None:
        if (value := self.get(flag)) is None:
            return None
        if not re.fullmatch("[0-9]{1,100}", value) or not least <= int(value) <= most:
            raise SidecarError(code, f"{flag} takes a whole number from {least} to {most}, not {value!r}.")
        return int(value)

    def shock(self) -> Shock | None:
        form = "DISTRICT:METRIC:DELTA@ROUND, such as dockward:stability:-25@2"
        if (value := self.text("--shock", "SHOCK_MISSING_SPEC", form)) is None:
            return None
        if not (parts := re.fullmatch(r"([\w-]+):([\w-]+):(-?\d{1,9})@(\d{1,9})", value, re.ASCII)):
            raise SidecarError("SHOCK_MALFORMED", f"--shock takes {form}, not {value!r}.")
        if int(parts[4]) < 1:
            raise SidecarError("SHOCK_BAD_ROUND", f"--shock {value} would never come: the first round is 1.")
        return Shock(parts[1], parts[2], int(parts[3]), int(parts[4]))
