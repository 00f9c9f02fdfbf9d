"""What the controller asks of a face. All text that crosses here is shown as it is, and never read as markup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from .picture import Picture

Style: TypeAlias = Literal[
    "title", "prose", "list", "event", "blow", "speech", "reply", "harm", "gain", "refusal", "faint", "ending"
]


class Line(NamedTuple):
    text: str
    style: Style = "event"


class Entry(NamedTuple):
    """A line of a menu. One that is `barred` can still be picked, to hear why."""

    label: str
    detail: str = ""
    barred: bool = False
    about: str = ""
    """What it does, for a face that has room to say."""
    leads_on: bool = False
    """It only opens another menu."""


BACK = Entry("Back", leads_on=True)


class Quit(Exception):
    """The player has left."""


class Face(Protocol):
    def say(self, *lines: Line) -> None: ...

    def page(self, title: str, lines: Sequence[Line]) -> None:
        """Something to read that is not part of the story, such as the journal."""

    def show(self, picture: Picture | None) -> None: ...

    def feel(self, effects: Sequence[Mapping[str, Any]]) -> None: ...

    async def ask(self, prompt: str, entries: Sequence[Entry] = ()) -> str:
        """What the player types, or the number, from 1, of the entry that they pick. Raises `Quit`."""


def numbered(answer: str, count: int) -> int | None:
    """The position of the entry that an answer picks by its number."""
    digits = answer.strip().rstrip(".")
    return int(digits) - 1 if digits.isdecimal() and len(digits) < 8 and 1 <= int(digits) <= count else None
