"""What the tests of quests, triggers and growth share."""

from ai_rpg_engine.core import Module, Offer, Standing
from ai_rpg_engine.core.rules.wounds import hurt
from scenes import Play, person

HEADSMAN = Module("headsman")


@HEADSMAN.verb("fell")
def fell(turn, actor, victim: Standing):
    """Kill someone, with no dice to wait on."""
    yield Offer("Fell")
    hurt(turn, victim.id, 999, by=actor.id)


def deadly(world, **options):
    return Play(world, modules=[HEADSMAN], **options)


def ghoul(name, zone="hall", tags=("undead",)):
    return person(name, zone, type="enemy", tags=list(tags))


def arriving(zone, effect, **fields):
    condition = {"payload-equals": {"key": "zoneId", "value": zone}}
    return {"event": "world.zone.entered", "condition": condition, "effect": effect, **fields}


def says(speaker, *effects):
    nodes = {"a": {"text": "Hello.", "effects": list(effects)}}
    return {"id": f"{speaker}-talk", "speakers": [speaker], "entryNodeId": "a", "nodes": nodes}
