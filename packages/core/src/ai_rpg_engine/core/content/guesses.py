"""Works out what an export means by a name that is not quite an id."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from .schema.people import Blueprint
from .schema.things import Item

_PREFIX = re.compile(r"^(?:npc|enemy|boss|item|status|hazard|faction|zone)[-_:](?=.)")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def name_from(an_id: str) -> str:
    """`npc-gate-keeper` is called Gate Keeper."""
    return " ".join(word.capitalize() for word in words(_PREFIX.sub("", an_id))) or an_id


class Namesakes:
    """People or items, by what they might be called."""

    def __init__(self, records: Iterable[Blueprint | Item]) -> None:
        self._by_name: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._by_word: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._names: dict[str, str] = {}
        for record in records:
            self._names[record.id] = record.name.casefold()
            for name in (record.id, record.name):
                self._by_name[name_from(name)][record.id] = None
                for word in words(name):
                    self._by_word[word][record.id] = None

    def same(self, name: str) -> list[str]:
        """Those whose id or name differs from this only in case, punctuation or a prefix such as `item-`."""
        return list(self._by_name.get(name_from(name), ()))

    def alike(self, name: str) -> list[str]:
        """Failing that, those who have all of its words."""
        having = sorted((self._by_word.get(word, {}) for word in words(name_from(name))), key=len) or [{}]
        return self.same(name) or [found for found in having[0] if all(found in others for others in having)]

    def nicknamed(self, name: str) -> list[str]:
        """Failing that too, those whose name holds it."""
        part = name.casefold()
        return self.alike(name) or [found for found, whole in self._names.items() if part in whole]
