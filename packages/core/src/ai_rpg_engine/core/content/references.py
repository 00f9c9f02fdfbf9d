"""Every id that a pack mentions must name something. In an export, one that does not is mended where it can be."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any

from pydantic.alias_generators import to_snake

from .documents import At
from .findings import Findings
from .guesses import Namesakes, name_from
from .packs import Pack
from .schema.pack import ContentPack
from .shapes import shaped
from .survey import id_text
from .world import World

# Where each kind of thing is defined: the key in a pack, and the table in a world.
_HOMES = {
    "zone": ("zones", "zones"),
    "entity": ("entities", "blueprints"),
    "item": ("items", "items"),
    "faction": ("factions", "factions"),
    "status": ("statuses", "statuses"),
    "hazard": ("hazardDefinitions", "hazards"),
    "ability": ("abilities", "abilities"),
    "dialogue": ("dialogues", "dialogues"),
    "district": ("districts", "districts"),
    "loot table": ("lootTables", "loot_tables"),
    "rule profile": ("ruleProfiles", "rule_profiles"),
    "progression tree": ("progressionTrees", "progression_trees"),
    "archetype": ("archetypes", ""),
    "background": ("backgrounds", ""),
    "discipline": ("disciplines", ""),
    "trait": ("traits", ""),
    "verb": ("verbs", ""),
}
# These are defined inside the dialogue, quest or tree that mentions them.
_INNER_HOMES = {"node": "nodes", "stage": "stages", "talent": "nodes"}
# A pack that defines none of these may still name them.
_OPEN = ("item", "status", "verb")
# An export cannot be played without these, so it is refused like any other pack.
_VITAL = ("zone", "entity", "hazard", "node", "stage")


def is_id(name: str) -> bool:
    """For a name found in a tag or a parameter, which the schema has not held to be an id."""
    return re.fullmatch("[ -~]{1,200}", name) is not None and name != "__proto__"


def ids_of(collection: Any) -> dict[str, None] | None:
    """The ids that a collection defines, or None if it is too broken to tell."""
    if isinstance(collection, dict):
        return dict.fromkeys(collection)
    if not isinstance(collection, list):
        return None
    ids = dict.fromkeys(id_text(record.get("id")) or "" if isinstance(record, dict) else "" for record in collection)
    return None if "" in ids else ids


class References:
    def __init__(self, pack: Pack, base: World | None, findings: Findings) -> None:
        self.factions: dict[str, None] = {}
        """Those that are mentioned but not defined."""
        self.granted: set[str] = set()
        """The items that some effect hands out."""
        self._pack, self._base, self._findings = pack, base, findings
        self._known: dict[str | At, dict[str, None] | None] = {}
        self._changes: dict[At, str | None] = {}
        self._made: defaultdict[str, dict[str, dict[str, Any]]] = defaultdict(dict)

    def resolve(self) -> ContentPack:
        """The pack's definitions, mended. What cannot be is noted as a fault."""
        survey = self._pack.survey
        for noun, name, at in survey.mentions:
            known = self._defined(noun, at)
            if known is not None and (name not in known or self._may_be_nickname(name, at)):
                self._unknown(noun, name, at, known)
        for noun, name, at in (*survey.asked, *survey.affected):
            if noun in ("item", "entity", "faction") and name not in (self._defined(noun, at) or ()) and is_id(name):
                self._unknown_parameter(noun, name, at)
        self.granted = {self._changes.get(at) or name for noun, name, at in survey.affected if noun == "item"}
        return self._mended()

    def _defined(self, noun: str, at: At) -> dict[str, None] | None:
        scope = at[:2] if noun in _INNER_HOMES else noun
        if scope not in self._known:
            self._known[scope] = self._inner_ids(noun, at) if noun in _INNER_HOMES else self._outer_ids(noun)
        return self._known[scope]

    def _inner_ids(self, noun: str, at: At) -> dict[str, None] | None:
        owner = self._pack.data[str(at[0])]
        return ids_of(owner[at[1]].get(_INNER_HOMES[noun])) if isinstance(at[1], int) else None

    def _outer_ids(self, noun: str) -> dict[str, None] | None:
        data, (key, table) = self._pack.data, _HOMES[noun]
        catalog = data.get("buildCatalog")
        own, listed = ids_of(data.get(key, [])), ids_of(catalog.get(key, []) if isinstance(catalog, dict) else [])
        if own is None or listed is None or (key,) in self._pack.survey.misspelt:
            return None
        return {**own, **listed, **dict.fromkeys(getattr(self._base, table, ()))}

    def _may_be_nickname(self, name: str, at: At) -> bool:
        """An export knows nothing of the base world, so its `pilgrim` means its own pilgrim, if it has one."""
        return (
            self._pack.exported and "speakers" in at and name not in self._own_people and bool(self._speaker(name, at))
        )

    def _unknown(self, noun: str, name: str, at: At, known: Collection[str]) -> None:
        findings, exported = self._findings, self._pack.exported
        if noun == "status" and ":" in name:
            return  # Rule modules define these, such as `combat:exposed`.
        if noun == "faction":
            slip = "" if exported else findings.suggest(name, known, 0.85)
            if slip:
                findings.fault(at, "pack.unknown_faction", f"There is no faction {name!r}.", f"{slip} Or define it.")
            elif is_id(name):
                self.factions[name] = None
        elif exported and self._mend(noun, name, at):
            return
        elif noun not in _OPEN or self._pack.data.get(_HOMES[noun][0]):
            hint = findings.suggest(name, known) or f"Define that {noun}, or remove this."
            findings.fault(at, f"pack.unknown_{noun.replace(' ', '_')}", f"There is no {noun} {name!r}.", hint)
        elif noun == "status" and at[0] == "hazardDefinitions":
            self._make("statuses", name, at, "a status that only marks whoever has it")

    def _unknown_parameter(self, noun: str, name: str, at: At) -> None:
        if noun == "faction":
            # Where factions are spelt out by hand, the rules' own did-you-mean serves better than a new one.
            if self._pack.exported or "factions" not in self._pack.data:
                self.factions[name] = None
        elif self._pack.exported and noun == "item":
            self._mend(noun, name, at)
        elif self._pack.exported:
            self._take(self._people.alike(name), name, at)

    def _mend(self, noun: str, name: str, at: At) -> bool:
        if "speakers" in at:
            if not self._take(self._speaker(name, at), name, at):
                self._remove(noun, name, at)
        elif "enemyIds" in at:
            if not self._take(self._people.same(name), name, at):
                foe = {"type": "enemy", "tags": ["hostile"], "aiProfile": "aggressive"}
                self._make("entities", name, at, "an ordinary enemy", **foe)
        elif noun == "item":
            if not self._take(self._items.alike(name), name, at):
                self._make("items", name, at, "a plain item")
        elif noun == "status":
            self._make("statuses", name, at, "a status that only marks whoever has it")
        elif noun in _VITAL and at[-1] != "merchantEntityId":
            return False
        else:
            self._remove(noun, name, at)
        return True

    def _speaker(self, name: str, at: At) -> list[str]:
        """Of those who answer to a nickname, the likeliest to talk."""
        found = self._people.nicknamed(name)
        return sorted(found, key=lambda person_id: self._own_people[person_id] == "enemy")[:1]

    def _take(self, candidates: list[str], name: str, at: At) -> bool:
        if len(candidates) == 1:
            self._changes[at] = candidates[0]
            self._findings.advise(at, f"{name!r} is taken to mean {candidates[0]!r}.")
        return len(candidates) == 1

    def _make(self, key: str, name: str, at: At, what: str, **fields: Any) -> None:
        if is_id(name) and name not in self._made[key]:
            lasting = {"duration": {"value": 3}} if key == "statuses" else {}
            self._made[key][name] = {"id": name, "name": name_from(name), **lasting, **fields}
            self._findings.advise(at, f"Nothing defines {name!r}, so it is made {what}.")

    def _remove(self, noun: str, name: str, at: At) -> None:
        self._findings.drop(at, "needs-module-vocabulary", f"There is no {noun} {name!r}.")
        # A pairing needs both of its halves, and one that nobody can choose does no harm.
        if at[-1] not in ("archetypeId", "disciplineId"):
            self._changes[at] = None

    def _mended(self) -> ContentPack:
        """Only the collections that changed are validated again."""
        data, content = self._pack.data, self._pack.content
        if not self._changes and not self._made:
            return content
        touched = {at[:end] for at in self._changes for end in range(len(at))}

        def rewritten(value: Any, at: At) -> Any:
            if at not in touched:
                return self._changes.get(at, value)
            if isinstance(value, dict):
                return {k: new for k, old in value.items() if (new := rewritten(old, (*at, k))) is not None}
            return [new for n, old in enumerate(value) if (new := rewritten(old, (*at, n))) is not None]

        changed = {key: rewritten(value, (key,)) for key, value in data.items() if (key,) in touched}
        mended = shaped(changed, self._findings) or content
        content = content.model_copy(update={to_snake(key): getattr(mended, to_snake(key)) for key in changed})
        made = ContentPack.model_validate({key: list(records.values()) for key, records in self._made.items()})
        return content.model_copy(update={key: getattr(content, key) + getattr(made, key) for key in self._made})

    @cached_property
    def _own_people(self) -> dict[str, str]:
        return {person.id: person.type for person in self._pack.content.entities}

    @cached_property
    def _people(self) -> Namesakes:
        return Namesakes(self._pack.content.entities)

    @cached_property
    def _items(self) -> Namesakes:
        return Namesakes(self._pack.content.items)
