"""Lasting changes to a person, which talents, traits and rewards are made of."""

from collections.abc import Mapping
from typing import Annotated

from ..content.world import World
from ..kernel import Entity, Hint, Module, Payload, Ref, Scene, Turn
from ..values.digest import tidy
from ..values.frozen import Number, frozen
from .equipment import keep_for_good
from .flags import Key, change_stat
from .people import alive, cap_name

rules = Module("boosts-core", depends_on=["people-core"])
BUILD = "build"
"""The kind of cause behind a new hero's traits, which go without saying."""


@rules.event
class Boosted(Payload):
    """`name` is a stat or a resource."""

    event_type = "progression.boosted"
    reach = "private"
    hint = Hint(("objective",), "normal")

    entity_id: str
    name: str
    amount: Number

    def worded(self, mine: bool) -> str:
        return (
            f"{{actor:{'gain/gains' if self.amount > 0 else 'lose/loses'}}} {{amount:abs}} {{name:measure}} for good."
        )


@rules.event
class Taught(Payload):
    event_type = "progression.ability.learned"
    reach = "private"
    hint = Hint(("objective",), "normal")
    wording = "{actor:who} can now use {ability_id:ability}."

    entity_id: str
    ability_id: str


def _tell(turn: Turn, scene: Scene, news: Boosted | Taught) -> None:
    if scene.cause is None or scene.cause.kind != BUILD:
        turn.emit(news, news.entity_id)


def within_limits(world: World, stat: str, value: Number) -> Number:
    for measure in world.ruleset.stats:
        if measure.id == stat:
            value = value if measure.max is None else min(value, measure.max)
            return value if measure.min is None else max(value, measure.min)
    return value


@rules.effect("stat-boost")
@rules.effect("stat-modifier")
def stat_boost(turn: Turn, scene: Scene, subject: Entity, stat: Key, amount: Number) -> None:
    """Change a stat for good, within the ruleset's limits."""
    before = subject.stats.get(stat, 0)
    if change := tidy(within_limits(turn.world, stat, before + amount) - before):
        change_stat(turn, subject, stat, change)
        _tell(turn, scene, Boosted(subject.id, stat, change))


@rules.effect("resource-boost")
@rules.effect("resource-modifier")
def resource_boost(turn: Turn, scene: Scene, subject: Entity, resource: Key, amount: Number) -> None:
    """Change a resource and its cap for good. It neither kills nor revives."""
    if not alive(subject) or not amount:
        return
    resources, cap = dict(subject.resources), cap_name(resource)
    for name in (resource, cap) if cap in resources else (resource,):
        resources[name] = tidy(max(1 if resource == "hp" else 0, resources.get(name, 0) + amount))
    turn.update(subject.id, resources=frozen(resources))
    _tell(turn, scene, Boosted(subject.id, resource, tidy(amount)))


def abilities_by_verb(world: World) -> Mapping[str, list[str]]:
    """What granting a verb gives: the ability with that id, or else every ability with that verb."""
    found: dict[str, list[str]] = {}
    for ability in world.abilities.values():
        # Every ability that names no verb has this one.
        if ability.verb != "use-ability":
            found.setdefault(ability.verb, []).append(ability.id)
    return found | {ability_id: [ability_id] for ability_id in world.abilities}


VerbName = Annotated[str, Ref("ability with the id or verb", lambda world: world.derived(abilities_by_verb))]


@rules.effect("grant-verb")
@rules.effect("verb-access")
def grant_verb(turn: Turn, scene: Scene, subject: Entity, verb: VerbName) -> None:
    """Teach someone the ability with this id, or else every ability with this verb."""
    for ability_id in turn.world.derived(abilities_by_verb).get(verb, ()):
        keep_for_good(turn, subject.id, ability_id)
        if ability_id not in (known := turn.entities[subject.id].abilities):
            turn.update(subject.id, abilities=(*known, ability_id))
            _tell(turn, scene, Taught(subject.id, ability_id))
