"""The full-screen face, on Textual."""

from __future__ import annotations

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Footer, Input, Static

from ..errors import harmless
from .face import Entry, Face, Line, Quit, numbered
from .looks import GOLD
from .picture import Picture
from .widgets import Menu, Page, Sidebar, Story

_NARROW, _WIDE = 60, 110


def _entitle(widget: Widget, title: str) -> None:
    if (text := Text(harmless(title))).markup != (widget.border_title or ""):
        widget.border_title = text


class PlayerApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "AI RPG Engine"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (_NARROW, "usual"), (_WIDE, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "point(-1)", show=False),
        Binding("down", "point(1)", show=False),
        Binding("tab,shift+tab", "cross", show=False, priority=True),
        Binding("pageup", "leaf(-1)", show=False),
        Binding("pagedown", "leaf(1)", show=False),
        Binding("escape", "type('menu')", show=False),
        Binding("f1", "type('help')", "Help", key_display="F1"),
        Binding("f2", "type('inventory')", "Bag", key_display="F2"),
        Binding("f3", "type('journal')", "Journal", key_display="F3"),
        Binding("f4", "type('sheet')", "Character", key_display="F4"),
        Binding("f5", "type('undo')", "Undo", key_display="F5"),
        Binding("ctrl+q,ctrl+c", "quit", "Quit", key_display="^Q", priority=True),
    ]

    def __init__(self, sitting: Callable[[Face], Awaitable[None]]) -> None:
        super().__init__()
        self._sitting = sitting
        self._answers: asyncio.Queue[str] = asyncio.Queue()
        self._playing = self._talking = self._aiming = False
        self._prompt = ""
        self._chosen: str | None = None
        self.failure: Exception | None = None
        self.asking = asyncio.Event()
        """Set while the game waits for the player."""
        self.story, self.menu, self._side = Story(), Menu(), Sidebar()
        self._line = Input(
            id="line", compact=True, placeholder="Type a command or a number, or use the arrows and Enter"
        )

    def play(self) -> None:
        # What is loaded by now stays to the end. Sweeping it over and over made every dozenth turn stutter.
        gc.freeze()
        # Textual draws on standard error, which may lead to a file, and which is muted while the speakers are opened.
        stderr, sys.__stderr__ = sys.__stderr__, sys.__stdout__  # type: ignore[misc]
        try:
            self.run()
        finally:
            sys.__stderr__ = stderr  # type: ignore[misc]
        if self.failure:
            raise self.failure

    def compose(self) -> ComposeResult:
        yield Horizontal(self.story, self._side, id="top")
        yield self.menu
        yield Horizontal(Static(">", id="caret"), self._line, id="typing")
        yield Footer()

    def on_mount(self) -> None:
        self._line.cursor_blink = False
        _entitle(self.story, self.title)
        self.run_worker(self._sit())

    def on_resize(self, event: events.Resize) -> None:
        if self.menu.is_mounted:
            self.menu.fit(event.size)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._playing or action != "type"

    async def _sit(self) -> None:
        try:
            await self._sitting(self)
        except Quit:
            pass
        except Exception as error:
            # It is raised again once the screen has been given back, where it can be read.
            self.failure = error
        self.exit()

    def say(self, *lines: Line) -> None:
        for line in lines:
            self.story.tell(line)
        if self.asking.is_set():
            self.story.settle()

    def page(self, title: str, lines: Sequence[Line]) -> None:
        self.push_screen(Page(title, lines))

    def show(self, picture: Picture | None) -> None:
        if self._playing != (picture is not None):
            self._playing = not self._playing
            self._side.toggle_class("playing")
            self.refresh_bindings()
        self._talking = bool(picture and picture.conversation)
        if picture is None:
            _entitle(self.story, self.title)
            self.story.label("")
            return
        level = picture.own("progression-core", "levels").get("level", 1)
        _entitle(self.story, picture.zone["name"] + (" (safe)" if picture.zone.get("safe") else ""))
        _entitle(self._side, f"{picture.hero.name}, level {level}")
        vitals = (
            f"{picture.hero.hp}/{picture.hero.max_hp} {picture.hero.hp_name}, " if self.size.width < _NARROW else ""
        )
        self.story.label(f"{vitals}round {picture.mirror['meta']['round']}")
        self._side.show(picture)

    def feel(self, effects: Sequence[Mapping[str, Any]]) -> None:
        for effect in effects if self.animation_level != "none" else ():
            kind, seconds = effect["type"], effect["durationMs"] / 1000
            if kind == "border-pulse":
                self.story.styles.border = ("heavy", effect.get("color", GOLD))
                self.set_timer(seconds, partial(setattr, self.story.styles, "border", None))
            elif kind != "fade-in":
                self.story.add_class(kind)
                self.set_timer(seconds, partial(self.story.remove_class, kind))

    async def ask(self, prompt: str, entries: Sequence[Entry] = ()) -> str:
        self._prompt = prompt
        _entitle(self.menu, prompt)
        self.menu.offer(entries, self._chosen)
        self.story.settle()
        self.asking.set()
        try:
            return await self._answers.get()
        finally:
            self.asking.clear()

    def _answer(self, text: str) -> None:
        self._aiming = False
        picked = numbered(text, len(self.menu.entries))
        entry = Entry(text[:200]) if picked is None else self.menu.entries[picked]
        self._chosen = entry.label
        if not entry.leads_on:
            self.story.mark_read()
            # A reply in a conversation is told by the story itself.
            if entry.label and not (self._talking and picked is not None):
                asked = Line(f"{self._prompt} {entry.label}", "faint")
                self.story.tell(Line(f"> {entry.label}", "reply") if self._playing else asked)
        self._answers.put_nowait(text)

    @on(Input.Submitted)
    def _typed(self, event: Input.Submitted) -> None:
        self._line.clear()
        if event.value.strip():
            self._answer(event.value)
        elif self.story.more and not self._aiming:
            self.story.leaf(1)
        else:
            self._answer(str(self.menu.pointed + 1) if self.menu.entries else "")

    @on(Menu.Picked)
    def _clicked(self, event: Menu.Picked) -> None:
        self._answer(str(event.at + 1))

    def action_point(self, step: int) -> None:
        if self.menu.entries and not isinstance(self.screen, Page):
            # Whoever moves the pointer means the next Enter for the menu.
            self._aiming = True
            self.menu.point(self.menu.pointed + step)
            self._chosen = self.menu.entries[self.menu.pointed].label

    def action_cross(self) -> None:
        at, length = self.menu.pointed, self.menu.column_length
        self.action_point(-length if at >= length else min(length, len(self.menu.entries) - 1 - at))

    def action_leaf(self, step: int) -> None:
        self._aiming = False
        self.story.leaf(step)

    def action_type(self, command: str) -> None:
        if command == "undo":
            self._answer(command)
        else:
            self._answers.put_nowait(command)
