"""`rest`: getting well again somewhere safe."""

from collections.abc import Iterator

from ..content.intake import Advisory, Note
from ..content.world import World
from ..kernel import Entity, Hint, Module, Offer, Payload, Refusal, Steps, Turn
from ..values.frozen import Number
from .inventory import restore
from .items import COIN
from .people import cap_name, party
from .sight import foes_in_sight
from .traversal import here, is_safe

rules = Module("rest-core", depends_on=["inventory-core"])


@rules.event
class Rested(Payload):
    event_type = "world.rested"
    hint = Hint(("narrator",), "normal")
    wording = "{actor:rest/rests} a while."

    entity_id: str
    zone_id: str


def _pools(world: World) -> tuple[str, ...]:
    # Not all that has a cap: a rest must not fill a purse, or a measure of corruption.
    regained = (measure.id for measure in world.ruleset.resources if (measure.regen_rate or 0) > 0)
    spent = (cost.resource_id for ability in world.abilities.values() for cost in ability.costs)
    return tuple(name for name in dict.fromkeys(("hp", "stamina", *regained, *spent)) if name != COIN)


def _has_no_haven(world: World) -> bool:
    """A ruleset with no safe tags at all means that nobody rests."""
    tags = world.ruleset.safe_tags
    return bool(tags) and not any(tag in zone.tags for zone in world.zones.values() for tag in tags)


def _lack(person: Entity, pool: str) -> Number:
    return person.resources.get(cap_name(pool), 0) - person.resources.get(pool, 0)


@rules.verb("rest")
def rest(turn: Turn, actor: Entity) -> Steps:
    """Recover in full, with your companions, in a safe place with no foe in sight."""
    world, zone = turn.world, here(turn, actor)
    if not is_safe(turn, zone) and not (zone.id == world.start and world.derived(_has_no_haven)):
        raise Refusal("rest.unsafe", "This is no safe place to rest.")
    if foes_in_sight(turn, actor):
        raise Refusal("rest.foes", "You cannot rest with a foe in sight.")
    company = [actor, *(one for one in party(turn, actor) if one.leader_id == actor.id and one.zone_id == zone.id)]
    needs = [
        (one.id, pool, lack) for one in company for pool in world.derived(_pools) if (lack := _lack(one, pool)) > 0
    ]
    if not needs:
        raise Refusal("rest.rested", "You have no need of rest.")
    yield Offer("Rest")
    turn.emit(Rested(actor.id, zone.id))
    for person_id, pool, lack in needs:
        restore(turn, person_id, pool, lack)


@rules.review
def name_the_haven(world: World) -> Iterator[Note]:
    if world.derived(_has_no_haven):
        tags = " or ".join(world.ruleset.safe_tags)
        yield Advisory("pack.zones", f"No zone is tagged {tags}, so heroes can rest where they start: {world.start}.")
