"""The plain face: line by line, with no cursor movement, and nothing told by colour alone."""

from __future__ import annotations

import asyncio
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from threading import Thread
from typing import Any

from ..errors import harmless
from .face import Entry, Line, Quit, Style
from .pages import listed, vitals
from .picture import Picture

_COLOURS: Mapping[Style, str] = {
    "title": "1",
    "ending": "1",
    "speech": "36",
    "harm": "31",
    "gain": "32",
    "refusal": "33",
    "faint": "2",
    "reply": "2",
}
_ASCII = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_WIDEST = 100
_AFTER_A_NOTICE = 0.1
_LONGEST_LINE = 2**16


class PlainFace:
    def __init__(self, ascii_only: bool = False) -> None:
        self._ascii = ascii_only
        self._on_screen = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._colour = self._on_screen and not os.environ.get("NO_COLOR")
        self._reading: asyncio.Future[str] | None = None
        self._status: list[str] = []
        self._menu: Sequence[Entry] | None = None
        self._prompted = False
        self._stdin = os.fdopen(os.dup(sys.stdin.fileno()), encoding=sys.stdin.encoding, errors="replace")

    def close(self) -> None:
        if self._reading is None:
            self._stdin.close()

    def say(self, *lines: Line) -> None:
        interrupting = self._prompted
        for text, style in lines:
            if style == "title":
                self._print("")
            self._print(text, style)
        # After a mistake the menu is still just above, so it is not read out again.
        if {style for _, style in lines} != {"refusal"}:
            self._menu = None
        # A notice that comes while the player thinks must not take their prompt away. A turn asks again by itself.
        if interrupting:
            asyncio.get_running_loop().call_later(_AFTER_A_NOTICE, self._prompt)

    def _prompt(self) -> None:
        if self._reading and not self._reading.done() and not self._prompted:
            print("> ", end="", flush=True)
            self._prompted = True

    def page(self, title: str, lines: Sequence[Line]) -> None:
        menu = self._menu
        self.say(Line(title, "title"), *lines)
        self._menu = menu

    def show(self, picture: Picture | None) -> None:
        if picture is None or picture.ending:
            self._status = []
            return
        status = [f"{picture.hero.name}: {vitals(picture)}."]
        for title, side in (("With you", "friend"), ("Against you", "foe")):
            if people := [f"{person.name} ({person.condition})" for person in picture.people if getattr(person, side)]:
                status.append(f"{title}: {listed(people)}.")
        if status != self._status:
            self._status, self._menu = status, None
            for line in ("", *status):
                self._print(line)

    def feel(self, effects: Sequence[Mapping[str, Any]]) -> None:
        """The story already says whatever a flash would."""

    async def ask(self, prompt: str, entries: Sequence[Entry] = ()) -> str:
        if entries != self._menu or not entries:
            self._menu = entries
            self._print(f"\n{prompt}" if prompt else "", "title")
            for number, (label, detail, barred, *_) in enumerate(entries, start=1):
                note = f" (not now: {detail})" if barred else f" ({detail})" if detail else ""
                self._print(f"{number:>2}. {label}{note}", "faint" if barred else "event")
        # The line is kept for the next question if this one is called off.
        self._reading = self._reading or self._read()
        self._prompt()
        line = await asyncio.shield(self._reading)
        # A notice may have come between the prompt and the answer.
        mark, self._reading, self._prompted = "" if self._prompted else "> ", None, False
        if not line or not sys.stdin.isatty():
            self._print(mark + line.strip()[:200])
        if not line:
            raise Quit
        return line.rstrip("\r\n")

    def _read(self) -> asyncio.Future[str]:
        """On a thread of its own that does not hold up the exit, since no system can cancel a read from a terminal."""
        loop = asyncio.get_running_loop()
        reading: asyncio.Future[str] = loop.create_future()

        def read() -> None:
            line = rest = self._stdin.readline(_LONGEST_LINE)
            while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
                rest = self._stdin.readline(_LONGEST_LINE)
            if not loop.is_closed():
                loop.call_soon_threadsafe(reading.set_result, line)

        Thread(target=read, daemon=True).start()
        return reading

    def _print(self, text: str, style: Style = "event") -> None:
        if self._prompted:
            self._prompted = False
            print()
        if self._ascii:
            letters = unicodedata.normalize("NFKD", text.translate(_ASCII))
            text = "".join(c for c in letters if not unicodedata.combining(c)).encode("ascii", "replace").decode()
        for line in map(harmless, text.split("\n")):
            if self._on_screen:
                indent = "    " if line[2:4] == ". " else " " * (len(line) - len(line.lstrip()))
                width = max(20, min(_WIDEST, shutil.get_terminal_size().columns) - 1)
                line = textwrap.fill(line, width, subsequent_indent=indent)
            print(f"\x1b[{_COLOURS[style]}m{line}\x1b[0m" if self._colour and line and style in _COLOURS else line)
