"""What the explorer knows as it decides: the hero's fogged view, the action list, and its own notes.

The notes are plain JSON, since a match saves them. They count time in two ways. A *chapter* begins whenever a quest
moves on, and makes people and landmarks worth another visit. A *lap* ends when it has been everywhere in one chapter.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from ai_rpg_engine.core.kernel.records import ENTITIES, ZONES
from ai_rpg_engine.core.rules.quests import QUESTS
from ai_rpg_engine.presentation.scene import SceneDescription, Term

from ...game import Move
from ...world import WorldPosition

_WORD = re.compile(r"\w{3,}")
_FILLER = {"and", "are", "for", "from", "her", "his", "into", "not", "old", "that", "the", "who", "with", "you", "your"}


@lru_cache(maxsize=4096)
def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower())) - _FILLER


def target(move: Move) -> str:
    return move.args["targetIds"][0] if "targetIds" in move.args else ""


def subject(move: Move) -> str:
    """The item, ability or answer that a move is about."""
    return str(move.args.get("toolId") or next(iter(move.args.get("parameters", {}).values()), ""))


def key(move: Move) -> str:
    return f"{move.name}/{target(move)}/{subject(move)}"


def share(person: Any, resource: str = "hp", cap: str = "maxHp") -> float:
    resources = person.resources
    return float(resources[resource] / resources[cap]) if resources.get(cap) and resource in resources else 1.0


class Outlook:
    def __init__(
        self, position: WorldPosition, player_id: str, actions: Sequence[Move], notes: dict[str, Any], random: Random
    ) -> None:
        self._position, self._player_id = position, player_id
        self.actions, self.notes, self.random = actions, notes, random
        self.known = position.known(player_id)
        self.people: Mapping[str, Any] = self.known[ENTITIES]
        self.zones: Mapping[str, Any] = self.known[ZONES]
        self.me = self.people[self.known.viewer_id]
        self.here: str = self.me.zone_id
        self.health = share(self.me)
        self.offered: dict[str, list[Move]] = {}
        for move in actions:
            if "rash" not in move.hints:
                self.offered.setdefault(move.name, []).append(move)
            elif move.name == "use" and not target(move):
                # Only a remedy is marked rash when used on oneself.
                self.page("remedies")[subject(move)] = True
        self._take_stock()

    def _take_stock(self) -> None:
        notes = self.notes
        tasks = {
            f"{one.id}/{one.current_stage}": ". ".join((one.stage_name, one.stage_description, *one.objectives))
            for one in self.known[QUESTS].values()
            if one.status == "active"
        }
        if "tasks" not in notes or notes["tasks"].keys() != tasks.keys():
            # Oldest first.
            notes["tasks"] = {name: tasks[name] for name in (*self.page("tasks"), *sorted(tasks)) if name in tasks}
            self.count("chapter")
            notes["stuck"] = 0
        if self.once(f"entered/{self.here}"):
            notes["stuck"] = 0
        for item_id in self.me.inventory:
            if self.once(f"owned/{item_id}"):
                notes["news"] = True
                if self.is_called_for(item_id):
                    self.page("errands").clear()
        if "rest" in self.offered:
            self.page("havens")[self.here] = True

    @property
    def chapter(self) -> int:
        return int(self.notes["chapter"])

    @property
    def lap(self) -> int:
        return int(self.notes.get("lap", 0))

    @property
    def stuck(self) -> int:
        """Fruitless laps since a quest moved on or it found a new place. The more there are, the bolder it gets."""
        return int(self.notes["stuck"])

    @cached_property
    def scene(self) -> SceneDescription:
        return self._position.scene(self._player_id)

    def item(self, item_id: str) -> Term:
        """A bag can hold something that the world does not define, as after an edit under a saved game."""
        return self.scene.items.get(item_id) or Term(item_id)

    def refusals(self) -> list[tuple[str, str]]:
        return self._position.refusals(self._player_id)

    @cached_property
    def clues(self) -> frozenset[str]:
        """The words of its quests, and of whatever has barred its way."""
        return words(" ".join((*self.notes["tasks"].values(), *self.page("barred").values())))

    def is_named(self, name: str) -> bool:
        return not words(name).isdisjoint(self.clues)

    def is_called_for(self, item_id: str) -> bool:
        """Stricter than `is_named`, so that "find the key" does not call for the Key to the Lifeboat."""
        name = self.item(item_id).name
        return self.is_named(name.rpartition(" ")[2]) or len(words(name) & self.clues) > 1

    def of(self, *verbs: str) -> list[Move]:
        """The listed moves of these verbs that are not rash."""
        return [move for verb in verbs for move in self.offered.get(verb, ())]

    def even_rash(self, verb: str) -> list[Move]:
        return [move for move in self.actions if move.name == verb]

    def page(self, name: str) -> dict[str, Any]:
        page: dict[str, Any] = self.notes.setdefault(name, {})
        return page

    def count(self, name: str) -> int:
        self.notes[name] = total = int(self.notes.get(name, 0)) + 1
        return total

    def once(self, name: str, stamp: int = 0) -> bool:
        """True the first time that it is asked with this stamp."""
        stamps = self.page("stamps")
        fresh, stamps[name] = stamps.get(name) != stamp, stamp
        return fresh

    def untried(self, moves: Iterable[Move], where: str = "", stamp: int = 0) -> Move | None:
        """Any of the moves that does not bear this stamp yet."""
        stamps = self.page("stamps")
        if not (left := [move for move in moves if stamps.get(f"{where}/{key(move)}") != stamp]):
            return None
        move = self.random.choice(left)
        stamps[f"{where}/{key(move)}"] = stamp
        return move
