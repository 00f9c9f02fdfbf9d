"""How lines and menus look on the full screen. They are `Text` objects, so no name is read as markup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from ..errors import harmless
from .face import Entry, Line, Style

GOLD, RED, GREEN, BLUE, GREY, INK, RULE = "#e3b341", "#f47067", "#7bc275", "#79b8e8", "#9297a1", "#dcd7c9", "#4a4d55"
_STYLES: Mapping[Style, str] = {
    "title": f"bold {GOLD}",
    "prose": f"italic {INK}",
    "event": INK,
    "blow": "bold #ffffff",
    "speech": BLUE,
    "reply": GREY,
    "harm": RED,
    "gain": GREEN,
    "refusal": GOLD,
    "faint": GREY,
    "list": INK,
    "ending": f"bold italic {GOLD}",
}
# The style of what stands before the colon.
_HEADS: Mapping[Style, str] = {"speech": "bold", "list": GREY}
NUMBER = 4
"""The width of an entry's number, with its spaces."""
_SHORT_MENU, _GAP = 5, 2


def line_text(line: Line) -> Text:
    text = Text("\n".join(map(harmless, line.text.split("\n"))), _STYLES[line.style])
    if line.style in _HEADS:
        text.stylize(_HEADS[line.style], 0, text.plain.find(": ") + 1)
    return text


def page_body(lines: Sequence[Line]) -> Group:
    def padded(at: int, line: Line) -> Padding:
        bare = line._replace(text=line.text.lstrip(" "))
        return Padding(line_text(bare), (int(at > 0 and line.style == "title"), 0, 0, len(line.text) - len(bare.text)))

    return Group(*(padded(at, line) for at, line in enumerate(lines)))


def entry_text(entry: Entry) -> Text:
    text = Text(harmless(entry.label), GREY if entry.barred else "")
    if entry.detail:
        text.append(f"  {harmless(entry.detail)}", f"italic {GREY}" if entry.barred else BLUE)
    return text


def columns(widths: Sequence[int], room: int) -> tuple[int, int]:
    """How many entries go in the left column, and its width. It is as short as it can be with no entry wrapped."""
    count = len(widths)
    lefts, rights = list(accumulate(widths, max)), list(accumulate(reversed(widths), max))[::-1]
    for length in range((count + 1) // 2, count - 1) if count > _SHORT_MENU else ():
        least, most = lefts[length - 1] + _GAP, room - rights[length]
        if least <= most:
            return length, max(least, min(most, room // 2))
    return count, room
