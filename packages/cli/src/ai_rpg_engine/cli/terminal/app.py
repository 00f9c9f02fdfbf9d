"""The full-screen face, on Textual."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, OptionList, RichLog, Static

from ..errors import harmless
from . import panels
from .face import Entry, Face, Line, Quit, numbered
from .picture import Picture

_KEPT_LINES = 150
_NARROW = 60


class Story(RichLog):
    """A log that wraps itself again when its width changes."""

    can_focus = False

    def __init__(self) -> None:
        super().__init__(id="story", wrap=True, min_width=10, auto_scroll=False)
        self.told: deque[Line] = deque(maxlen=_KEPT_LINES)
        self._wrapped_at = 0
        self._unread_from = 0
        self._status = ""

    @property
    def more(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    def mark_read(self) -> None:
        if len(self.lines) > 40 * _KEPT_LINES:
            self._write_all()
        self._unread_from = len(self.lines)

    def settle(self) -> None:
        """Show the newest lines, unless that would push the start of this turn out of sight."""
        self.scroll_to(y=min(self._unread_from, self.max_scroll_y), animate=False, immediate=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.label()

    def label(self, status: str | None = None) -> None:
        self._status = self._status if status is None else status
        subtitle = Text("▼ Enter for more", f"bold {panels.GOLD}") if self.more else Text(self._status)
        if subtitle.markup != self.border_subtitle:
            self.border_subtitle = subtitle

    def tell(self, line: Line) -> None:
        if line.style in ("title", "ending", "reply") and self.told and self.told[-1].text:
            self.tell(Line(""))
        self.told.append(line)
        if self._wrapped_at:
            self.write(panels.line_text(line), width=self._wrapped_at)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._rewrap)

    def _rewrap(self) -> None:
        if (width := max(10, self.scrollable_content_region.width)) != self._wrapped_at:
            unread, self._wrapped_at = len(self.lines) - self._unread_from, width
            self._write_all()
            self._unread_from = self._unread_from and max(0, len(self.lines) - unread)
        self.settle()
        self.label()

    def _write_all(self) -> None:
        self.clear()
        for line in self.told:
            self.write(panels.line_text(line), width=self._wrapped_at)


class Menu(OptionList):
    # The cursor stays in the command line, so that typing always works.
    can_focus = False


class Page(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,space,q", "dismiss", "Close")]

    def __init__(self, title: str, lines: Sequence[Line]) -> None:
        super().__init__()
        self._title, self._lines = title, lines

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="page") as page:
            page.border_title, page.border_subtitle = Text(self._title), Text("Esc closes")
            yield Static(panels.page_body(self._lines))

    def on_click(self) -> None:
        self.dismiss()


class PlayerApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "AI RPG Engine"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "point(-1)", show=False),
        Binding("down", "point(1)", show=False),
        Binding("pageup", "leaf(-1)", show=False),
        Binding("pagedown", "leaf(1)", show=False),
        Binding("escape", "type('menu')", show=False),
        Binding("f1", "type('help')", "Help"),
        Binding("f2", "type('inventory')", "Bag"),
        Binding("f3", "type('journal')", "Journal"),
        Binding("f4", "type('sheet')", "Character"),
        Binding("f5", "type('undo')", "Undo"),
        Binding("ctrl+q,ctrl+c", "quit", "Quit", key_display="^q", priority=True),
    ]

    def __init__(self, sitting: Callable[[Face], Awaitable[None]]) -> None:
        super().__init__()
        self._sitting = sitting
        self._answers: asyncio.Queue[str] = asyncio.Queue()
        self._entries: Sequence[Entry] = ()
        self._playing = self._talking = False
        self._prompt = ""
        self.failure: Exception | None = None
        self.asking = asyncio.Event()
        """Set while the game waits for the player."""
        self.story, self.menu = Story(), Menu(id="menu")
        self._line = Input(
            id="line", compact=True, placeholder="Type a command or a number, or use the arrows and Enter"
        )
        self._panels = {name: Static(id=name) for name in ("hero", "people", "map")}
        self._side = Vertical(*self._panels.values(), id="side")

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Vertical(self.story, self.menu, id="main")
            yield self._side
        yield Horizontal(Static(">", id="caret"), self._line, id="typing")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._line.cursor_blink = False
        self.story.border_title = Text(self.title)
        self._panels["people"].border_title, self._panels["map"].border_title = Text("Here"), Text("Map")
        self.run_worker(self._sit())

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < _NARROW, "narrow")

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
            self.story.label()

    def page(self, title: str, lines: Sequence[Line]) -> None:
        self.push_screen(Page(title, lines))

    def show(self, picture: Picture | None) -> None:
        self._playing, self._talking = picture is not None, bool(picture and picture.conversation)
        self._side.set_class(self._playing, "playing")
        if picture:
            level = picture.own("progression-core", "levels").get("level", 1)
            self.story.border_title = Text(
                harmless(picture.zone["name"]) + (" (safe)" if picture.zone.get("safe") else "")
            )
            vitals = f"{picture.hero.hp}/{picture.hero.max_hp} hp, " if self.has_class("narrow") else ""
            self.story.label(f"{vitals}round {picture.mirror['meta']['round']}")
            self._panels["hero"].border_title = Text(f"{harmless(picture.hero.name)}, level {level}")
            for name, draw in (("hero", panels.hero_panel), ("people", panels.people_panel), ("map", panels.map_panel)):
                if (text := draw(picture)) != self._panels[name].content:
                    self._panels[name].update(text)

    def feel(self, effects: Sequence[Mapping[str, Any]]) -> None:
        for effect in effects if self.animation_level != "none" else ():
            kind, seconds = effect["type"], effect["durationMs"] / 1000
            if kind == "border-pulse":
                self.story.styles.border = ("heavy", effect.get("color", panels.GOLD))
                self.set_timer(seconds, partial(setattr, self.story.styles, "border", None))
            elif kind != "fade-in":
                self.story.add_class(kind)
                self.set_timer(seconds, partial(self.story.remove_class, kind))

    async def ask(self, prompt: str, entries: Sequence[Entry] = ()) -> str:
        self._prompt = prompt
        self.menu.border_title = Text(harmless(prompt)) if prompt else None
        if entries != self._entries or not entries:
            # The pointer stays on the same action, so that Enter repeats it.
            pointed = self._entries[self.menu.highlighted].label if self.menu.highlighted is not None else None
            self._entries = entries
            self.menu.set_options([panels.entry_row(number, entry) for number, entry in enumerate(entries, start=1)])
            labels = [entry.label for entry in entries]
            self.menu.highlighted = (labels.index(pointed) if pointed in labels else 0) if entries else None
        self.story.settle()
        self.story.label()
        self.asking.set()
        try:
            return await self._answers.get()
        finally:
            self.asking.clear()

    def _answer(self, text: str) -> None:
        self.story.mark_read()
        picked = numbered(text, len(self._entries))
        label = text if picked is None else self._entries[picked].label
        # A reply in a conversation is told by the story itself.
        if label and self._playing and not label.endswith("...") and label != "Back" and not (self._talking and picked is not None):
            self.say(Line(""), Line(f"> {label[:200]}", "faint"))
        elif label and not self._playing:
            self.say(Line(f"{self._prompt} {label[:200]}", "faint"))
        self._answers.put_nowait(text)

    @on(Input.Submitted)
    def _typed(self, event: Input.Submitted) -> None:
        self._line.clear()
        if self.story.more and not event.value.strip():
            self.action_leaf(1)
            return
        pointed = self.menu.highlighted
        self._answer(event.value if event.value.strip() or pointed is None else str(pointed + 1))

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        self._answer(str(event.option_index + 1))

    def action_point(self, step: int) -> None:
        if self._entries and self.menu.highlighted is not None and not isinstance(self.screen, Page):
            self.menu.highlighted = (self.menu.highlighted + step) % len(self._entries)

    def action_leaf(self, step: int) -> None:
        self.story.scroll_relative(y=step * (self.story.size.height - 1), animate=False)

    def action_type(self, command: str) -> None:
        if self._playing:
            self.story.mark_read()
            self._answers.put_nowait(command)
