"""Reads the fogged mirror and the scene, as they come over the wire."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = Mapping[str, Any]


class Person(NamedTuple):
    id: str
    name: str
    hp: float
    max_hp: float
    statuses: list[str]
    foe: bool
    friend: bool
    hp_name: str

    @property
    def fallen(self) -> bool:
        return self.hp <= 0

    @property
    def condition(self) -> str:
        return "fallen" if self.fallen else ", ".join([f"{self.hp}/{self.max_hp} {self.hp_name}", *self.statuses])


class Picture:
    def __init__(self, mirror: Json, scene: Json) -> None:
        self.mirror, self.scene = mirror, scene
        self.hero_id: str = mirror["playerId"]
        self.sheet: Json = mirror["entities"][self.hero_id]
        self.zone: Json = scene["zone"]
        self.ending: Json | None = mirror["meta"].get("ending")
        self.hero = self._person(self.hero_id, foe=False)
        self.people = [self._person(figure["id"], figure.get("foe", False)) for figure in scene["people"]]
        self.in_fight = any(person.foe for person in self.people)

    def _person(self, person_id: str, foe: bool) -> Person:
        record = self.mirror["entities"][person_id]
        hp = record["resources"].get("hp", 1)
        statuses = [
            self.term("statuses", status["statusId"])["name"] + (f" x{status['stacks']}" if "stacks" in status else "")
            for status in record["statuses"]
        ]
        friend = record.get("leaderId") == self.hero_id or record["type"] == "player"
        most = record["resources"].get("maxHp", hp)
        return Person(person_id, record["name"], hp, most, statuses, foe, friend, self.measure("hp"))

    def measure(self, key: str) -> str:
        """What this world calls a stat or a resource."""
        return str(self.scene["measures"].get(key, key))

    def term(self, glossary: str, key: str) -> Json:
        found: Json = self.scene[glossary].get(key) or {"name": key.replace("-", " ").capitalize()}
        return found

    def table(self, module: str, name: str) -> Json:
        rows: Json = self.mirror["modules"].get(module, {}).get(name, {})
        return rows

    def own(self, module: str, name: str) -> Json:
        row: Json = self.table(module, name).get(self.hero_id, {})
        return row

    @property
    def conversation(self) -> Json:
        return self.own("dialogue-core", "conversations")

    @property
    def pools(self) -> list[tuple[str, float, float | None]]:
        """The hero's resources and currencies other than hp, each with its cap if it has one."""
        resources = self.sheet["resources"]
        caps = {name: resources.get(f"max{name[:1].upper()}{name[1:]}") for name in resources if name[:3] != "max"}
        pools = [(name, resources[name], cap) for name, cap in caps.items() if name != "hp"]
        pools.sort(key=lambda pool: pool[2] is None)
        pools += [(name, amount, None) for name, amount in self.own("progression-core", "currencies").items()]
        return [(self.measure(name), amount, cap) for name, amount, cap in pools]

    def descriptions(self) -> dict[str, str]:
        """Of the items and abilities at hand, by id."""
        scene = self.scene
        terms = {**{pile["id"]: pile for pile in scene["floor"]}, **scene["items"], **scene["abilities"]}
        return {key: term.get("description", "") for key, term in terms.items()}

    def names(self, came_from: str | None = None) -> dict[str, str]:
        """Everything that the player could name here, by id. A way out also goes by its label."""
        scene = self.scene
        ways = {
            way["id"]: f"{way['name']} {way.get('label', '')} {'back' if way['id'] == came_from else ''}"
            for way in scene["exits"]
        }
        things = [*scene["features"], *scene["floor"], *scene["people"]]
        terms = {key: term["name"] for glossary in ("items", "abilities") for key, term in scene[glossary].items()}
        return {
            **terms,
            **ways,
            **{thing["id"]: thing["name"] for thing in things},
            self.hero_id: f"{self.hero.name} me myself",
        }
