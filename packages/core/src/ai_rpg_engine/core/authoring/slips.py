"""What loads and plays, but is hardly what its author meant: `vigour`, `type: Enemy`, text cut short by a `#`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ..content.documents import YAML_SUFFIXES
from ..content.findings import MAX_FAULTS, closest
from ..content.intake import Problem
from ..content.manuscript import Manuscript
from ..content.schema.people import StatMapping
from ..content.world import World
from ..engine import Engine
from ..kernel.grammar import Scene
from ..rules.people import cap_name
from .dead_ends import Remark

_TAGS = ("safe", "boss", "role:boss", "enemy", "hostile", "merchant", "recruitable", "chokepoint", "bodyguard")
_RESOURCES = ("hp", "stamina", "coin")
_SHEETS = {
    "baseStats": "stats",
    "statModifiers": "stats",
    "baseResources": "resources",
    "resourceModifiers": "resources",
}
# Types that authors try, and the tag that does what they meant.
_ROLES = {"merchant": "merchant", "shopkeeper": "merchant", "companion": "recruitable", "ally": "recruitable"}
_FOE_WORDS = ("enemy", "enemies", "monster", "foe", "hostile", "boss")
_CUT_SHORT = re.compile(r"[ -]*(?:text|name|description|reason|narrate): +[^\s\"'#\[{>|][^#]*(?<=\S) (#[^\s#].*)")


def slips(engine: Engine, manuscript: Manuscript) -> Iterator[Remark]:
    world = engine.world
    yield from _measures(world, manuscript)
    yield from _labels(world)
    for ending in world.endings.values():
        if engine.state.holds(ending.when, Scene(engine.state.player_id)):
            message = f"The ending {ending.id!r} holds from the start, so the game ends at once."
            yield Remark("slip.ending", f"endings({ending.id}).when", message, "Ask for something that comes later.")


def cut_texts(manuscript: Manuscript) -> Iterator[Problem]:
    for document in manuscript.documents:
        if document.file.lower().endswith(YAML_SUFFIXES):
            for number, line in enumerate(document.decoded().split("\n"), 1):
                if " #" in line and (found := _CUT_SHORT.match(line[:1000])):
                    message = f"The text stops before {found[1].strip()[:40]!r}, because # starts a comment."
                    hint = "Put quotes around the text. If this is a comment, put a space after the #."
                    yield Problem("slip.comment", document.file, "", message, hint, number)


def _measures(world: World, manuscript: Manuscript) -> Iterator[Remark]:
    """A stat or a resource counts only if the rules use it, or something in the world names it."""
    stats = list((world.ruleset.stat_mapping or StatMapping.model_construct()).model_dump().values())
    sheets: dict[str, Any] = {f"entities({key})": person for key, person in world.blueprints.items()}
    first_use: dict[tuple[str, str], str] = {}
    for path, sheet in {"playerTemplate": world.hero, **sheets}.items():
        for key, names in (("baseStats", sheet.base_stats), ("baseResources", sheet.base_resources)):
            for name in names:
                first_use.setdefault((key, name), path)
    for item in world.items.values():
        for key, names in (("statModifiers", item.stat_modifiers), ("resourceModifiers", item.resource_modifiers)):
            for name in names:
                first_use.setdefault((key, name), f"items({item.id})")
    resources = [*_RESOURCES, *map(cap_name, _RESOURCES)]
    built_in = {key: stats if kind == "stats" else resources for key, kind in _SHEETS.items()}
    strange = [(key, name) for key, name in first_use if name not in built_in[key]][:MAX_FAULTS]
    named = set(_texts_in(manuscript.data)) if strange else set()
    named |= {cap_name(name) for name in named}
    for key, name in strange:
        if name not in named:
            close, kind = closest(name, built_in[key]), _SHEETS[key]
            hint = (
                f"Did you mean {close!r}?"
                if close
                else f"Use {', '.join(built_in[key][:3])}, or list it in ruleset.{kind}."
            )
            yield Remark("slip.unused", f"{first_use[key, name]}.{key}({name})", f"Nothing uses {name!r}.", hint)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(member)


def _labels(world: World) -> Iterator[Remark]:
    for person in world.blueprints.values():
        if person.type != "enemy" and _plain(person.type) in _FOE_WORDS and not {"enemy", "hostile"} & {*person.tags}:
            message = f"Someone of the type {person.type!r} does not fight on sight."
            yield Remark("slip.label", f"entities({person.id}).type", message, "Did you mean 'enemy'?")
        if (tag := _ROLES.get(_plain(person.type))) and tag not in person.tags:
            message = f"The type {person.type!r} is only a label."
            yield Remark("slip.label", f"entities({person.id}).type", message, f"Did you mean tags: [{tag}]?")
    tagged: dict[str, Any] = {"entities": world.blueprints, "zones": world.zones}
    for key, records in tagged.items():
        for record in records.values():
            for tag in record.tags:
                if tag not in _TAGS and (meant := _plain(tag)) in _TAGS:
                    message = f"The rules do not know the tag {tag!r}."
                    yield Remark("slip.label", f"{key}({record.id}).tags", message, f"Did you mean {meant!r}?")


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().strip(" .")
