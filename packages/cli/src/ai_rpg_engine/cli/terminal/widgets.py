"""The story, the menu, the sidebar and a page. Each draws only the rows that are on the screen."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import ModalScreen
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from ..errors import harmless
from . import looks
from .face import Entry, Line
from .picture import Picture
from .sidebar import sidebar

_KEPT_LINES = 500
_MOST_OF_THE_SCREEN = 0.4
_PAST, _POINTED = Style(dim=True), Style(bgcolor="#2f3340", bold=True)


def _strips(widget: Widget, text: Text, width: int) -> list[Strip]:
    console = widget.app.console
    return [Strip(row.render(console)) for row in _wrapped(widget, text, width)]


def _wrapped(widget: Widget, text: Text, width: int) -> list[Text]:
    # As a span the style reaches the segments, which it would not as the text's own.
    return [Text.assemble(row) for row in text.wrap(widget.app.console, max(1, width), overflow="fold")]


class _Lines(ScrollView, can_focus=False):
    base = Style()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works this out anew each time that it is asked, which was a fifth of a turn when every row asked.
        self.base = self.rich_style
        return super().render_lines(crop)


class Story(_Lines):
    """Earlier turns are dimmed. A turn that is too long for the screen is shown from its start, a page at a time."""

    def __init__(self) -> None:
        super().__init__(id="story")
        self.told: deque[Line] = deque()
        self._heights: deque[int] = deque()
        self._rows: list[Strip] = []
        self._width = 0
        self._unread = 0
        """How many of the last lines came since the player last answered."""
        self._unread_from = 0
        self._following = True
        self._status = ""

    @property
    def more(self) -> bool:
        return self.scroll_offset.y < self.max_scroll_y

    def tell(self, line: Line) -> None:
        last = self.told[-1].text if self.told else ""
        if last and (line.style == "reply" or (line.style == "title" and not last.startswith("> "))):
            self.tell(Line(""))
        self.told.append(line)
        self._unread += bool(self._unread or line.text)
        self._lay(line)

    def _lay(self, line: Line) -> None:
        rows = _strips(self, looks.line_text(line), self._width) if self._width else []
        self._rows += rows
        self._heights.append(len(rows))

    def mark_read(self) -> None:
        self._unread, self._following = 0, True
        while len(self.told) > _KEPT_LINES:
            self.told.popleft()
            del self._rows[: self._heights.popleft()]

    def settle(self) -> None:
        """Show the newest lines, unless that would push the start of this turn out of sight."""
        self._unread_from = len(self._rows) - sum(self._heights[-back] for back in range(1, self._unread + 1))
        self.virtual_size = Size(self._width, len(self._rows))
        if self._following:
            self.scroll_target_y = self.scroll_y = min(self._unread_from, self.max_scroll_y)
        self.label()
        self.refresh()

    def leaf(self, pages: int) -> None:
        self._following = False
        self.scroll_relative(y=pages * max(1, self.size.height - 1), animate=False, immediate=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.label()

    def label(self, status: str | None = None) -> None:
        self._status = self._status if status is None else status
        subtitle = Text("▼ Enter for more", f"bold {looks.GOLD}") if self.more else Text(self._status)
        if subtitle.markup != self.border_subtitle:
            self.border_subtitle = subtitle

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self._width, self._rows, self._heights, self._following = self.size.width, [], deque(), True
            for line in self.told:
                self._lay(line)
        self.settle()

    def render_line(self, y: int) -> Strip:
        at = y + self.scroll_offset.y
        row = self._rows[at] if at < len(self._rows) else Strip([])
        style = self.base + _PAST if at < self._unread_from and self._unread else self.base
        return row.apply_style(style).extend_cell_length(self._width, self.base)


class Menu(_Lines):
    """In two columns when they fit. The cursor stays in the command line, so that typing always works."""

    class Picked(Message):
        def __init__(self, at: int) -> None:
            super().__init__()
            self.at = at

    def __init__(self) -> None:
        super().__init__(id="menu")
        self.entries: Sequence[Entry] = ()
        self.pointed = 0
        self.column_length = 0
        self._rows: list[list[tuple[int, Strip]]] = []

    def offer(self, entries: Sequence[Entry], chosen: str | None) -> None:
        if entries != self.entries:
            self.entries = entries
            self.fit(self.app.size)
        # The pointer stays on the same action, so that Enter repeats it.
        self.point(next((at for at, entry in enumerate(entries) if entry.label == chosen), 0))

    def fit(self, screen: Size) -> None:
        width = screen.width - self.styles.gutter.width - 1
        texts = [looks.entry_text(entry) for entry in self.entries]
        self.column_length, left = looks.columns([text.cell_len + looks.NUMBER for text in texts], width)
        self._rows = []
        for at, text in enumerate(texts):
            room = left if at < self.column_length else width - left
            for row, part in enumerate(_wrapped(self, text, room - looks.NUMBER)):
                cell = Text.assemble((f"{'' if row else at + 1:>{looks.NUMBER - 1}} ", looks.GOLD), part)
                strip = Strip(cell.render(self.app.console)).adjust_cell_length(room, Style())
                if at < self.column_length:
                    self._rows.append([(at, strip)])
                else:
                    self._rows[at - self.column_length].append((at, strip))
        self.virtual_size = Size(width, len(self._rows))
        self.styles.height = max(1, min(len(self._rows), int(screen.height * _MOST_OF_THE_SCREEN))) + 2

    def point(self, at: int) -> None:
        self.pointed = at % len(self.entries) if self.entries else 0
        about = self.entries[self.pointed].about if self.entries else ""
        if (subtitle := Text(harmless(about))).markup != (self.border_subtitle or ""):
            self.border_subtitle = subtitle
        if rows := [y for y, cells in enumerate(self._rows) if any(at == self.pointed for at, _ in cells)]:
            if self.pointed:
                self.call_after_refresh(self.scroll_to_region, Region(0, rows[0], 1, len(rows)), animate=False)
            else:
                self.scroll_target_y = self.scroll_y = 0
        self.refresh()

    def _under(self, event: events.MouseEvent) -> int | None:
        if (place := event.get_content_offset(self)) is None or place.y + self.scroll_offset.y >= len(self._rows):
            return None
        cells = self._rows[place.y + self.scroll_offset.y]
        return next((at for at, _ in cells[place.x >= cells[0][1].cell_length :]), None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (at := self._under(event)) is not None and at != self.pointed:
            self.point(at)

    def on_click(self, event: events.Click) -> None:
        if (at := self._under(event)) is not None:
            self.point(at)
            self.post_message(self.Picked(at))

    def render_line(self, y: int) -> Strip:
        y, base = y + self.scroll_offset.y, self.base
        cells = [
            strip.apply_style(base + _POINTED if at == self.pointed else base)
            for at, strip in (self._rows[y] if y < len(self._rows) else ())
        ]
        return Strip.join(cells).extend_cell_length(self.size.width, base)


class Sidebar(_Lines):
    def __init__(self) -> None:
        super().__init__(id="side")
        self._picture: Picture | None = None
        self._rows: list[Text] = []

    def show(self, picture: Picture) -> None:
        self._picture = picture
        self.on_resize()

    def on_resize(self) -> None:
        if self._picture and self.size and (rows := sidebar(self._picture, *self.size)) != self._rows:
            self._rows = rows
            self.refresh()

    def render_line(self, y: int) -> Strip:
        row = Strip(Text.assemble(self._rows[y]).render(self.app.console) if y < len(self._rows) else [])
        return row.apply_style(self.base).adjust_cell_length(self.size.width, self.base)


class Page(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,space,q,f1,f2,f3,f4", "dismiss", "Close")]

    def __init__(self, title: str, lines: Sequence[Line]) -> None:
        super().__init__()
        self._title, self._lines = title, lines

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="page") as page:
            page.border_title, page.border_subtitle = Text(self._title), Text("Esc closes")
            yield Static(looks.page_body(self._lines))

    def on_click(self) -> None:
        self.dismiss()
