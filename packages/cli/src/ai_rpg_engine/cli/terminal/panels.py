"""How lines, people and the map look on the full screen. They are `Text` objects, so no name is read as markup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rich.console import Group
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from ..errors import harmless
from .face import Entry, Line, Style
from .pages import zone_tree
from .picture import Person, Picture

GOLD, RED, GREEN, BLUE, GREY, INK = "#e3b341", "#f47067", "#7bc275", "#79b8e8", "#8b8f98", "#dcd7c9"
_STYLES: Mapping[Style, str] = {
    "title": f"bold {GOLD}",
    "prose": f"italic {INK}",
    "event": INK,
    "speech": BLUE,
    "reply": GREY,
    "harm": RED,
    "gain": GREEN,
    "refusal": GOLD,
    "faint": GREY,
    "ending": f"bold italic {GOLD}",
}
WIDTH = 26
_BAR = 10
_MOST_PEOPLE = 12


def line_text(line: Line) -> Text:
    return Text("\n".join(map(harmless, line.text.split("\n"))), _STYLES[line.style])


def page_body(lines: Sequence[Line]) -> Group:
    def padded(at: int, line: Line) -> Padding:
        bare = line._replace(text=line.text.lstrip(" "))
        return Padding(line_text(bare), (int(at > 0 and line.style == "title"), 0, 0, len(line.text) - len(bare.text)))

    return Group(*(padded(at, line) for at, line in enumerate(lines)))


def entry_row(number: int, entry: Entry) -> Table:
    """A grid, so that a long label wraps under itself and not under its number."""
    text = Text(harmless(entry.label), GREY if entry.barred else "")
    if entry.detail:
        text.append(f"  {harmless(entry.detail)}", f"italic {GREY}" if entry.barred else GREY)
    row = Table.grid(Column(width=3), Column(overflow="fold"))
    row.add_row(Text(f"{number:>2}", GOLD), text)
    return row


def _fitted(text: Text, width: int = WIDTH) -> Text:
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def _bar(amount: float, most: float, colour: str, width: int = _BAR) -> Text:
    filled = min(width, max(1, round(width * amount / most))) if amount > 0 and most > 0 else 0
    return Text.assemble(("━" * filled, colour), ("─" * (width - filled), "#4a4d55"))


def _health_colour(person: Person) -> str:
    return (
        RED if person.foe or person.hp <= person.max_hp / 3 else GOLD if person.hp <= person.max_hp * 2 / 3 else GREEN
    )


def _statuses(person: Person) -> list[Text]:
    return [Text(f" {harmless(', '.join(person.statuses))}", f"italic {BLUE}")] if person.statuses else []


def hero_panel(picture: Picture) -> Text:
    hero, rows, plain = picture.hero, [], []
    for name, amount, cap in [("hp", hero.hp, hero.max_hp), *picture.pools]:
        if cap is None:
            plain.append(f"{amount} {harmless(name)}")
        else:
            bar = _bar(amount, cap, _health_colour(hero) if name == "hp" else BLUE)
            rows.append(Text.assemble(_fitted(Text(harmless(name), GREY), 8), bar, f" {amount}/{cap}"))
    return Text("\n").join([*rows, *([Text("  ".join(plain), GOLD)] if plain else []), *_statuses(hero)])


def people_panel(picture: Picture) -> Text:
    people = sorted(picture.people, key=lambda person: (person.fallen, not person.foe, not person.friend))
    rows = []
    for person in people[:_MOST_PEOPLE]:
        name = harmless(person.name)
        if person.fallen:
            rows.append(_fitted(Text(f"† {name}", GREY)))
        elif person.foe or person.friend or person.hp < person.max_hp:
            mark = Text(f"{'!' if person.foe else '+' if person.friend else ' '} {name}", RED if person.foe else INK)
            bar = _bar(person.hp, person.max_hp, _health_colour(person), 5)
            rows += [Text.assemble(_fitted(mark, WIDTH - 9), " ", bar, f"{person.hp:>3}"), *_statuses(person)]
        else:
            rows.append(_fitted(Text(f"  {name}", INK)))
    if len(people) > _MOST_PEOPLE:
        rows.append(Text(f"  and {len(people) - _MOST_PEOPLE} more", GREY))
    return Text("\n").join(rows or [Text("No one else.", GREY)])


def map_panel(picture: Picture) -> Text:
    rows = []
    for lasts, zone in zone_tree(picture):
        trunk = "".join(" " if last else "│" for last in lasts[:-1]) + ("" if not lasts else "└" if lasts[-1] else "├")
        here, unexplored = zone["id"] == picture.zone["id"], zone.get("unexplored")
        mark, style = ("@", f"bold {GOLD}") if here else ("?", GREY) if unexplored else ("·", INK)
        rows.append(_fitted(Text.assemble((trunk, GREY), (f"{mark} {harmless(zone['name'])}", style))))
    return Text("\n").join(rows)
