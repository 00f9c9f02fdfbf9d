"""The sidebar: the hero, who is here, the map and the quests. When rows are short, the first of these have them."""

from __future__ import annotations

from rich.text import Text

from ..errors import harmless
from .looks import BLUE, GOLD, GREEN, GREY, INK, RED, RULE
from .pages import zone_tree
from .picture import Person, Picture

_NAME, _NUMBERS = 8, 8


def sidebar(picture: Picture, width: int, height: int) -> list[Text]:
    rows = _hero(picture, width)
    for title, draw in (("Here", _people), ("Map", _map), ("Quests", _quests)):
        # A tall screen can afford a blank row between the parts.
        gap = [Text()] * (height > 24)
        if (room := height - len(rows) - len(gap) - 1) > 0 and (part := draw(picture, width, room)):
            rows += [*gap, Text.assemble((title, f"bold {GOLD}"), (" " + "─" * width, RULE)), *part]
    return rows


def _fitted(text: Text, width: int) -> Text:
    text.truncate(max(1, width), overflow="ellipsis", pad=True)
    return text


def _bar(amount: float, most: float, colour: str, width: int) -> Text:
    filled = min(width, max(1, round(width * amount / most))) if amount > 0 and most > 0 else 0
    return Text.assemble(("━" * filled, colour), ("─" * (width - filled), RULE))


def _health_colour(person: Person) -> str:
    share = person.hp / (person.max_hp or 1)
    return RED if person.foe or share <= 1 / 3 else GOLD if share <= 2 / 3 else GREEN


def _statuses(person: Person, width: int) -> list[Text]:
    names = harmless(", ".join(person.statuses))
    return [_fitted(Text(f"  {names}", f"italic {BLUE}"), width)] if names else []


def _hero(picture: Picture, width: int) -> list[Text]:
    hero, rows, plain = picture.hero, [], []
    for name, amount, cap in [(hero.hp_name, hero.hp, hero.max_hp), *picture.pools]:
        if cap is None:
            plain.append(f"{amount} {harmless(name)}")
        else:
            bar = _bar(amount, cap, _health_colour(hero) if name == hero.hp_name else BLUE, width - _NAME - _NUMBERS)
            label = _fitted(Text(harmless(name), GREY), _NAME - 1)
            rows.append(Text.assemble(label, " ", bar, f" {amount}/{cap}".rjust(_NUMBERS)))
    return [*rows, *([_fitted(Text("  ".join(plain), GOLD), width)] if plain else []), *_statuses(hero, width)]


def _person(person: Person, width: int) -> Text:
    name = harmless(person.name)
    if person.fallen:
        return _fitted(Text(f"† {name}", GREY), width)
    if not (person.foe or person.friend or person.hp < person.max_hp):
        return _fitted(Text(f"  {name}", INK), width)
    mark = Text(f"{'!' if person.foe else '+' if person.friend else ' '} {name}", RED if person.foe else INK)
    bar = _bar(person.hp, person.max_hp, _health_colour(person), width // 4)
    hp = f" {person.hp:>2}"
    return Text.assemble(_fitted(mark, width - len(bar) - len(hp) - 1), " ", bar, hp)


def _people(picture: Picture, width: int, room: int) -> list[Text]:
    people = sorted(picture.people, key=lambda person: (person.fallen, not person.foe, not person.friend))
    # In a fight people matter more than the map.
    room = room if picture.in_fight else max(min(room, 3), room // 2)
    if len(people) > room:
        rest = Text(f"  and {len(people) - room + 1} more", GREY)
        return [*(_person(person, width) for person in people[: room - 1]), rest]
    rows, spare = [], room - len(people)
    for person in people:
        statuses = _statuses(person, width) if spare and not person.fallen else []
        rows += [_person(person, width), *statuses]
        spare -= len(statuses)
    return rows


def _map(picture: Picture, width: int, room: int) -> list[Text]:
    tree = list(zone_tree(picture))
    here = next(at for at, (_, zone) in enumerate(tree) if zone["id"] == picture.zone["id"])
    first, rows = max(0, min(here - (room - 1) // 2, len(tree) - room)), []
    for at, (lasts, zone) in enumerate(tree[first : first + room], start=first):
        trunk = "".join(" " if last else "│" for last in lasts[:-1]) + ("" if not lasts else "└" if lasts[-1] else "├")
        mark, style = ("@", f"bold {GOLD}") if at == here else ("?", GREY) if zone.get("unexplored") else ("o", INK)
        # A deep branch would leave no room for its name.
        trunk = trunk[-(width // 4) :]
        rows.append(_fitted(Text.assemble((trunk, GREY), (f"{mark} {harmless(zone['name'])}", style)), width))
    return rows


def _quests(picture: Picture, width: int, room: int) -> list[Text]:
    quests = [quest for quest in picture.mirror.get("quests", {}).values() if quest["status"] == "active"]
    return [_fitted(Text(f"· {harmless(quest['stageName'] or quest['name'])}", INK), width) for quest in quests[:room]]
