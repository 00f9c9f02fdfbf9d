"""The scene, the bag, the journal, the sheet and the map, as lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from .face import Line
from .picture import Json, Picture

_WHOLE_MAP = 14
_MAP_DEPTH = 2
_MOST_NAMED = 12
_COMMANDS = {
    "look, l": "Look around. Add a name to look closer.",
    "inventory, i": "What you carry and wear.",
    "journal, j": "Your quests.",
    "sheet, c": "Your health, abilities and party.",
    "map, m": "The places that you know.",
    "menu": "Back to the main menu.",
    "undo, u": "Take back your last turn.",
    "save NAME, load NAME": "Keep a moment to come back to.",
    "restart": "Begin a new game. This one is kept.",
    "quit, q": "Leave. You can go on later.",
}
WELCOME = (
    Line("Welcome", "title"),
    Line("Pick a world, and then a hero. After that, choose from the menu or type what you want to do."),
    Line("A mistake in typing never costs a turn, and the game saves itself as you go."),
    Line(""),
    Line("To write a world of your own: ai-rpg-engine create-starter my-world", "faint"),
)


def listed(names: Iterable[str]) -> str:
    every = list(names)
    if len(every) > _MOST_NAMED:
        every[_MOST_NAMED:] = [f"{len(every) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(every[:-1]), every[-1]]))


def _counted(name: str, count: int) -> str:
    return f"{name} x{count}" if count > 1 else name


def surroundings(picture: Picture) -> list[Line]:
    scene, others = picture.scene, [person for person in picture.people if not person.friend]
    groups = {
        "Against you": [person.name for person in others if person.foe],
        "Here": [person.name for person in others if not person.foe and not person.fallen],
        "Fallen": [person.name for person in others if person.fallen],
        "You notice": [feature["name"] for feature in scene["features"]],
        "Within reach": [_counted(pile["name"], pile.get("count", 1)) for pile in scene["floor"]],
        "Ways out": [way["name"] + (f" ({way['label']})" if "label" in way else "") for way in scene["exits"]],
    }
    return [
        Line(picture.zone["name"], "title"),
        *([Line(picture.zone["description"], "prose")] if picture.zone["description"] else []),
        *(
            Line(f"{title}: {listed(names)}.", "harm" if title == "Against you" else "list")
            for title, names in groups.items()
            if names
        ),
    ]


def _described(heading: str, term: Json) -> list[Line]:
    return [Line(heading), *([Line(f"  {term['description']}", "faint")] if term.get("description") else [])]


def inventory(picture: Picture) -> list[Line]:
    lines = []
    for slot, key in picture.sheet.get("equipment", {}).items():
        lines += _described(f"{picture.term('items', key)['name']} ({slot}, equipped)", picture.term("items", key))
    for key, count in Counter(picture.sheet.get("inventory", ())).items():
        lines += _described(_counted(picture.term("items", key)["name"], count), picture.term("items", key))
    coin = picture.sheet["resources"].get("coin")
    return (lines or [Line("You carry nothing.")]) + (
        [Line(f"{coin} {picture.measure('coin')}", "gain")] if coin else []
    )


def journal(picture: Picture) -> list[Line]:
    lines = [Line(picture.scene["premise"], "prose")] if picture.scene["premise"] else []
    for quest in sorted(picture.mirror.get("quests", {}).values(), key=lambda quest: quest["status"]):
        if quest["status"] != "active":
            lines.append(Line(f"{quest['name']}: {quest['status']}", "faint"))
            continue
        count = f" ({quest.get('progress', 0)} of {quest['needed']})" if quest.get("needed") else ""
        lines += [Line(quest["name"], "title"), Line(f"{quest['stageName']}{count}")]
        lines += [Line(f"  {text}", "faint") for text in (quest["stageDescription"], *quest["objectives"]) if text]
    return lines or [Line("You have no quest yet.")]


def deeds(picture: Picture) -> list[Line]:
    level, quests = picture.own("progression-core", "levels").get("level", 1), picture.mirror.get("quests", {}).values()
    groups = {
        "Quests done": [quest["name"] for quest in quests if quest["status"] == "completed"],
        "Left undone": [quest["name"] for quest in quests if quest["status"] != "completed"],
        "With you": [person.name for person in picture.people if person.friend and not person.fallen],
    }
    return [
        Line(f"{picture.hero.name}, level {level}", "title"),
        Line(f"Rounds played: {picture.mirror['meta']['round']}", "list"),
        Line(f"Places seen: {sum(not zone.get('unexplored') for zone in picture.mirror['zones'].values())}", "list"),
        *(Line(f"{title}: {listed(names)}", "list") for title, names in groups.items() if names),
    ]


def vitals(picture: Picture) -> str:
    pools = (f"{amount}{'' if cap is None else f'/{cap}'} {name}" for name, amount, cap in picture.pools)
    return ", ".join([picture.hero.condition, *pools])


def sheet(picture: Picture) -> list[Line]:
    level, record = picture.own("progression-core", "levels"), picture.sheet
    rank = f", level {level['level']} ({level['earned']} of {level['nextAt']} xp to the next)" if level else ""
    in_order = dict.fromkeys((*picture.scene["measures"], *record["stats"]))
    stats = [f"{picture.measure(key)} {record['stats'][key]}" for key in in_order if key in record["stats"]]
    lines = [
        Line(picture.hero.name + rank, "title"),
        Line(vitals(picture)),
        Line("Before gear and statuses: " + ", ".join(stats), "list"),
    ]
    for glossary, keys in (
        ("statuses", [s["statusId"] for s in record["statuses"]]),
        ("abilities", picture.scene["abilities"]),
    ):
        lines += [Line(glossary.capitalize(), "title")] if keys else []
        for key in keys:
            lines += _described(picture.term(glossary, key)["name"], picture.term(glossary, key))
    friends = [Line(f"{person.name}: {person.condition}") for person in picture.people if person.friend]
    return lines + ([Line("Party", "title"), *friends] if friends else [])


def zone_tree(picture: Picture) -> Iterator[tuple[tuple[bool, ...], Json]]:
    """The known zones as a tree. Each comes with whether it, and each of its forebears, is the last of its siblings."""
    zones, here = picture.mirror["zones"], picture.zone["id"]
    small = len(zones) <= _WHOLE_MAP
    # A small map keeps its shape as the hero walks. A large one is drawn around them.
    root = (small and picture.scene["startZoneId"]) or here
    children = _spanning(zones, root, len(zones) if small else _MAP_DEPTH)
    if here not in children:
        root, children = here, _spanning(zones, here, _MAP_DEPTH)

    def walk(zone_id: str, lasts: tuple[bool, ...]) -> Iterator[tuple[tuple[bool, ...], Json]]:
        yield lasts, zones[zone_id]
        for child in children[zone_id]:
            yield from walk(child, (*lasts, child == children[zone_id][-1]))

    return walk(root, ())


def _spanning(zones: Json, root: str, depth: int) -> dict[str, list[str]]:
    children: dict[str, list[str]] = {root: []}
    ring = [root]
    for _ in range(depth):
        for zone_id in ring:
            children[zone_id] = [key for key in dict.fromkeys(zones[zone_id]["neighbors"]) if key not in children]
            children.update({key: [] for key in children[zone_id]})
        ring = [key for zone_id in ring for key in children[zone_id]]
    return children


def zone_map(picture: Picture) -> list[Line]:
    """In sentences, which a screen reader can follow."""
    zones, lines = picture.mirror["zones"], []
    for _, zone in zone_tree(picture):
        if not zone.get("unexplored"):
            ways = [
                zones[key]["name"] + (" (unexplored)" if zones[key].get("unexplored") else "")
                for key in zone["neighbors"]
            ]
            here = zone["id"] == picture.zone["id"]
            text = f"{zone['name']}{' (you are here)' if here else ''} leads to {listed(ways or ['nowhere'])}."
            lines.append(Line(text, "gain" if here else "event"))
    return lines


def how_to_play(verbs: Iterable[Json]) -> list[Line]:
    return [
        Line('Pick from the menu by its number, or type what you mean: "go nave", "hit ghoul", "take the mace".'),
        Line("Part of a name will do. A mistake never costs a turn, and the game saves itself as you go."),
        Line("Commands", "title"),
        *(Line(f"{words}: {meaning}", "list") for words, meaning in _COMMANDS.items()),
        Line("Verbs", "title"),
        *(Line(f"{row['verb']}: {row.get('help', '')}", "list") for row in sorted(verbs, key=lambda row: row["verb"])),
    ]
