"""How names stand in a sentence."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..content.schema.people import Blueprint
from ..content.world import World
from ..kernel import Entity

_ARTICLE = re.compile(r"(?:The|An?|Your|Some) ")
# A name that has an article, an owner, a title, an epithet or a number takes no "the".
_COMPLETE = re.compile(
    r"(?:the|an?|your|my|his|her|its|our|their|some|\S+['\u2019]s|captain|lord|lady|sir|dame|king|queen|"
    r"brother|sister|father|mother|doctor|dr\.?|old) "
    r"|.* \d+$|\S+ the ",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def in_a_sentence(name: str) -> str:
    """A name with its own article, if it has one, in lower case."""
    return name[0].lower() + name[1:] if _ARTICLE.match(name) else name


@lru_cache(maxsize=4096)
def _definite(name: str) -> str:
    return in_a_sentence(name) if _COMPLETE.match(name) else f"the {name}"


def person_name(person: Entity | Blueprint) -> str:
    """An enemy is "the Ash Ghoul", unless it is tagged `named`. Anyone else goes by their name alone."""
    if person.type == "player":
        return person.name
    return (
        _definite(person.name) if person.type == "enemy" and "named" not in person.tags else in_a_sentence(person.name)
    )


def item_name(world: World, item_id: str) -> str:
    item = world.items.get(item_id)
    return _definite(item.name if item else item_id.replace("-", " "))


def measure_names(world: World) -> Mapping[str, str]:
    """What the ruleset calls its stats and resources, in its order."""
    return {one.id: one.name or one.id for one in (*world.ruleset.stats, *world.ruleset.resources)}


def measure_name(world: World, measure_id: str) -> str:
    return world.derived(measure_names).get(measure_id, measure_id)


def thing_name(label: str) -> str:
    """A landmark, an interactable or a container. Packs write some of these as ids, such as `iron-gate`."""
    return _definite(label if " " in label else label.replace("-", " "))
