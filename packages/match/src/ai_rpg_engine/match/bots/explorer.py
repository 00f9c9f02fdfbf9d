"""The explorer plays a world as a careful newcomer would, from its own view and the action list alone.

It does everything that a place offers, moves on to the nearest place that is not done, and falls back to rest when hurt.
Whenever a quest moves on, a new *chapter* begins, in which people and landmarks are worth another visit.
"""

from __future__ import annotations

import re
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from ai_rpg_engine.core.kernel.records import ENTITIES, ZONES
from ai_rpg_engine.core.rules.builtin import BUILTIN
from ai_rpg_engine.core.rules.dialogue import CONVERSATIONS
from ai_rpg_engine.core.rules.quests import QUESTS

from ..game import Move, Position
from ..world import WorldPosition
from .base import Bot, advancing

# Shares of full health.
_FLEE_BELOW, _HEAL_BELOW, _FALL_BACK_BELOW, _REST_BELOW = 0.25, 0.45, 0.6, 0.9
# Something that has been tried this often to no end is given up, so no talk or fight can hold the bot for ever.
_MOST_REPLIES, _MOST_USES, _MOST_RESTS, _LONGEST_FIGHT = 4, 2, 12, 60
_BONUS = re.compile(r"[+-]\d+")
_LONG_WORD = re.compile(r"\w{4,}")
_BUILT_IN = {verb.name for module in BUILTIN for verb in module.verbs}


class Explorer(Bot):
    def choose(self, position: Position, player_id: str, actions: Sequence[Move]) -> Move:
        assert isinstance(position, WorldPosition)
        return _Decision(position, player_id, actions, self.notes.setdefault(player_id, {}), self.random).make()


def _target(move: Move) -> str:
    return move.args["targetIds"][0] if "targetIds" in move.args else ""


def _key(move: Move) -> str:
    args = move.args
    return f"{move.name}/{_target(move)}/{args.get('toolId', '')}/{[*args.get('parameters', {}).values()]}"


def _share(person: Any, resource: str = "hp", cap: str = "maxHp") -> float:
    resources = person.resources
    return float(resources[resource] / resources[cap]) if resources.get(cap) and resource in resources else 1.0


class _Decision:
    """`notes` are counts, and stamps that say in which chapter something was done."""

    def __init__(
        self, position: WorldPosition, player_id: str, actions: Sequence[Move], notes: dict[str, int], random: Random
    ) -> None:
        self.actions, self.notes, self.random = actions, notes, random
        self.scene = lambda: position.scene(player_id)
        known = self.known = position.known(player_id)
        self.people: Mapping[str, Any] = known[ENTITIES]
        self.me = self.people[known.viewer_id]
        self.here: str = self.me.zone_id
        self.health = _share(self.me)
        self.offered: dict[str, list[Move]] = {}
        for move in actions:
            if "rash" not in move.hints:
                self.offered.setdefault(move.name, []).append(move)
        progress = [(quest.id, quest.current_stage, quest.status) for quest in known[QUESTS].values()]
        if notes.get("quests") != (mark := zlib.crc32(repr(sorted(progress)).encode())):
            notes["quests"] = mark
            self.count("chapter")

    def make(self) -> Move:
        fighting = "attack" in self.offered or "disengage" in self.offered
        if "rest" in self.offered:
            self.notes[f"haven/{self.here}"] = 1
        move = self.reply() or self.first_try(self.of("unlock")) or (self.fight() if fighting else self.explore())
        return move or self.random.choice(self.of("wait") or advancing(self.actions))

    def of(self, *verbs: str) -> list[Move]:
        return [move for verb in verbs for move in self.offered.get(verb, ())]

    def count(self, key: str) -> int:
        self.notes[key] = self.notes.get(key, 0) + 1
        return self.notes[key]

    def first_try(self, moves: Iterable[Move], where: str = "", stamp: int = 1) -> Move | None:
        """Any of the moves that does not bear this stamp yet."""
        if not (untried := [move for move in moves if self.notes.get(where + _key(move)) != stamp]):
            return None
        move = self.random.choice(untried)
        self.notes[where + _key(move)] = stamp
        return move

    def reply(self) -> Move | None:
        if "choose" not in self.offered:
            return None
        talk = self.known[CONVERSATIONS][self.me.id]
        node = f"{talk.dialogue_id}/{talk.node_id}/"
        move = min(self.of("choose"), key=lambda one: (self.notes.get(node + _key(one), 0), self.random.random()))
        if self.count(node + _key(move)) == 1:
            # Having heard something new, it will ask again.
            for opening in [key for key in self.notes if key.startswith(f"speak/{talk.speaker_id}/")]:
                del self.notes[opening]
        if self.count(f"{node}{_key(move)}/{self.notes['chapter']}") > _MOST_REPLIES:
            return None
        return move

    def fight(self) -> Move | None:
        self.notes.pop(f"done/{self.here}", None)
        if self.health < _HEAL_BELOW and (cure := self.cure("use", "use-ability")):
            return cure
        if self.health < _FLEE_BELOW and (way := self.step(self.is_haven, "disengage", "move")):
            return way
        if self.count("fight") > _LONGEST_FIGHT and (ways := self.of("disengage", "move")):
            self.notes.update({"fight": 0, f"done/{self.here}": self.notes["chapter"]})
            return self.random.choice(ways)
        return self.strike() or self.first_try(self.of("equip")) or next(iter(self.of("guard")), None)

    def cure(self, *verbs: str) -> Move | None:
        """A remedy that would be wasted is marked rash, and the rest are told from other things by trying them."""
        for move in self.of(*verbs):
            key = f"cure/{_key(move)}"
            if _target(move) in ("", self.me.id) and self.notes.get(key, 0) < _MOST_USES:
                hp = int(self.me.resources["hp"])
                self.notes[key] = self.notes.get(key, 0) + 1 if hp <= self.notes.get(f"{key}/hp", -1) else 0
                self.notes[f"{key}/hp"] = hp
                return move
        return None

    def strike(self) -> Move | None:
        """Things and powers are kept for the strongest foe, and plain blows finish off the weakest."""
        blows = self.of("attack")
        hp = {_target(move): self.people[_target(move)].resources.get("hp", 1) for move in blows}
        aimed = [move for move in self.of("use", "use-ability") if _target(move) in hp]
        for move in sorted(aimed, key=lambda one: -hp[_target(one)]):
            if move.name == "use" and self.count(_key(move)) <= _MOST_USES:
                return move
            if move.name != "use" and self.random.random() < move.hints.get("odds", 100) / 150:
                return move
        # A power with no target may be a shield or may strike every foe.
        unaimed = [move for move in self.of("use-ability") if not _target(move)]
        if power := self.first_try(unaimed, self.here, self.notes["chapter"]):
            return power
        return min(blows, key=lambda move: hp[_target(move)] / (move.hints.get("odds") or 1), default=None)

    def explore(self) -> Move | None:
        self.notes["fight"] = 0
        return self.gather() or self.recover() or self.look_into() or self.travel()

    def gather(self) -> Move | None:
        if move := self.first_try(self.of("take", "loot"), self.here, self.notes.get("finds", 0) // 8 + 1):
            self.count("finds")
            return move
        return self.upgrade() or self.first_try(self.of("recruit"), stamp=self.notes["chapter"])

    def upgrade(self) -> Move | None:
        """Gear is worth the sum of the bonuses in its label."""
        while move := self.first_try(self.of("equip"), "weighed/"):
            item_id = move.args["toolId"]
            worth = self.notes[f"worth/{item_id}"] = sum(map(int, _BONUS.findall(move.label)))
            term = self.scene().items.get(item_id)
            worn = self.me.equipment.get(term.slot) if term else None
            if worth > (self.notes.get(f"worth/{worn}", 0) if worn else -1):
                return move
        return None

    def recover(self) -> Move | None:
        worn_out = self.health < _REST_BELOW or _share(self.me, "stamina", "maxStamina") < _FALL_BACK_BELOW
        if not worn_out:
            self.notes["rests"] = 0
        if not worn_out or self.notes.get("rests", 0) >= _MOST_RESTS:
            return None
        if "rest" in self.offered:
            self.count("rests")
            return self.offered["rest"][0]
        if self.health >= _FALL_BACK_BELOW:
            return None
        return self.step(self.is_haven, "move") or self.cure("use-ability", "use")

    def is_haven(self, zone: Any) -> bool:
        return f"haven/{zone.id}" in self.notes or "safe" in zone.tags

    def look_into(self) -> Move | None:
        chapter, me = self.notes["chapter"], self.me
        sights = (
            move
            for move in self.of("inspect")
            if _target(move) not in ("", *self.people, *me.inventory, *me.equipment.values())
        )
        wares = (move for move in self.of("buy") if move.args.get("toolId") not in me.inventory)
        # Whatever a world's own rules add is tried too.
        others = (move for verb, moves in self.offered.items() if verb not in _BUILT_IN for move in moves)
        return (
            self.first_try(self.of("speak"), stamp=chapter)
            or self.first_try(sights, self.here, chapter)
            or self.first_try(self.of("search"), self.here)
            or self.first_try(wares, stamp=chapter)
            or self.first_try(self.wanted("use", "give"), self.here, chapter)
            or self.first_try(others, self.here, chapter)
        )

    def clues(self) -> set[str]:
        active = [quest for quest in self.known[QUESTS].values() if quest.status == "active"]
        texts = [text for quest in active for text in (quest.stage_name, quest.stage_description, *quest.objectives)]
        return _words(" ".join(texts))

    def wanted(self, *verbs: str) -> list[Move]:
        """Uses and gifts of things that a quest names. A gift to a stranger is marked rash, but may be the errand."""
        moves = [move for move in self.actions if move.name in verbs and "toolId" in move.args]
        if not moves or not (clues := self.clues()):
            return []
        items = self.scene().items

        def named(move: Move) -> bool:
            item, person = items.get(move.args["toolId"]), self.people.get(_target(move))
            if item is None or not _words(item.name) & clues:
                return False
            if move.name == "give":
                return bool(person and person.leader_id is None and _words(person.name) & clues)
            return "rash" not in move.hints

        return list(filter(named, moves))

    def travel(self) -> Move | None:
        notes, zones = self.notes, self.known[ZONES]
        notes[f"done/{self.here}"] = notes["chapter"]
        open_ways = {_target(move) for move in self.of("move")}
        for neighbor in zones[self.here].neighbors:
            notes[f"shut/{self.here}/{neighbor}"] = 0 if neighbor in open_ways else notes["chapter"]

        def undone(zone: Any) -> bool:
            return notes.get(f"done/{zone.id}") != notes["chapter"]

        clues = self.clues()
        way = (
            self.step(lambda zone: undone(zone) and not zone.unexplored and bool(_words(zone.name) & clues), "move")
            or self.step(lambda zone: zone.unexplored, "move")
            or self.step(undone, "move")
        )
        if way is None:
            # All is done and nothing has ended, so something has been missed, or has changed since.
            self.count("chapter")
        return way

    def step(self, wanted: Callable[[Any], bool], *verbs: str) -> Move | None:
        """The first move towards the nearest such zone, over the map as the hero knows it."""
        zones, chapter = self.known[ZONES], self.notes["chapter"]
        ways = [move for move in self.of(*verbs) if _target(move) in zones]
        self.random.shuffle(ways)
        ways.sort(key=lambda move: verbs.index(move.name))
        reached, frontier = {self.here}, deque((_target(move), move) for move in ways)
        while frontier:
            zone_id, first = frontier.popleft()
            if zone_id not in reached:
                reached.add(zone_id)
                if wanted(zone := zones[zone_id]):
                    return first
                frontier += [
                    (key, first) for key in zone.neighbors if self.notes.get(f"shut/{zone_id}/{key}") != chapter
                ]
        return None


def _words(text: str) -> set[str]:
    return set(_LONG_WORD.findall(text.lower()))
