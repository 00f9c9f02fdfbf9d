"""Making a hero: a build is laid over the world's template as they join."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..content.intake import Advisory, Dropped, Note
from ..content.schema.growth import Pairing
from ..content.world import World
from ..kernel import Cause, Module, Refusal, Scene, Turn
from ..values.digest import tidy
from ..values.frozen import EMPTY, frozen
from .boosts import BUILD, abilities_by_verb, grant_verb
from .builds import Picks, catalog_of, check_build, flaws_needed, parse_build, picks_of, starting_stats
from .factions import adjust_reputation
from .heroes import OUTFIT
from .people import cap_name

rules = Module("character-creation", depends_on=["heroes-core", "boosts-core"])


def _pairings(world: World, picks: Picks) -> list[Pairing]:
    catalog, pair = (
        catalog_of(world),
        (picks.archetype and picks.archetype.id, picks.discipline and picks.discipline.id),
    )
    every = (*catalog.cross_titles, *catalog.entanglements)
    return [pairing for pairing in every if (pairing.archetype_id, pairing.discipline_id) == pair]


@rules.hook(OUTFIT)
def outfit(turn: Turn, hero_id: str, build: Mapping[str, Any]) -> None:
    world = turn.world
    if not build and world.build_catalog is None:
        return
    if faults := check_build(world, build):
        raise Refusal(faults[0].code, " ".join(fault.reason for fault in faults))
    parsed = parse_build(build)
    picks = archetype, background, traits, discipline = picks_of(world, parsed)
    pairings = _pairings(world, picks)
    _write_sheet(turn, hero_id, picks, pairings, parsed.stat_allocations)
    scene = Scene(hero_id, cause=Cause(BUILD, hero_id, "upbringing"))
    for trait in traits:
        turn.apply(trait.effects, scene)
    verbs = list(archetype.granted_verbs if archetype else ())
    if discipline:
        turn.apply((*discipline.passive, *discipline.drawback), scene)
        verbs.append(discipline.granted_verb or "")
    for pairing in pairings:
        turn.apply(pairing.effects, scene)
    for verb in verbs:
        grant_verb(turn, scene, turn.entities[hero_id], verb)
    for faction_id, amount in background.faction_modifiers.items() if background else ():
        adjust_reputation(turn, faction_id, amount)


def _write_sheet(turn: Turn, hero_id: str, picks: Picks, pairings: list[Pairing], points: Mapping[str, int]) -> None:
    hero = turn.entities[hero_id]
    resources, tags, bag = dict(hero.resources), list(hero.tags), list(hero.inventory)
    for name, amount in (picks.archetype.resource_overrides if picks.archetype else EMPTY).items():
        resources[name] = amount
        if cap_name(name) in resources:
            resources[cap_name(name)] = amount
    for origin in (picks.archetype, picks.background):
        if origin:
            tags += origin.starting_tags
            # World Forge lists the template's own things again under its default archetype.
            bag += [item_id for item_id in origin.starting_inventory if item_id not in hero.inventory]
    story = {
        "archetypeId": picks.archetype and picks.archetype.id,
        "backgroundId": picks.background and picks.background.id,
        "traitIds": ",".join(trait.id for trait in picks.traits),
        "disciplineId": picks.discipline and picks.discipline.id,
        "title": next((pairing.title for pairing in pairings if pairing.title), None),
    }
    stats = starting_stats(turn.world, picks)
    turn.update(
        hero_id,
        stats=frozen({name: tidy(value + points.get(name, 0)) for name, value in stats.items()}),
        resources=frozen(resources),
        tags=tuple(dict.fromkeys((*tags, *(tag for pairing in pairings for tag in pairing.tags)))),
        inventory=tuple(bag),
        custom=frozen({**hero.custom, **{key: value for key, value in story.items() if value}}),
    )


@rules.review
def name_what_a_build_cannot_give(world: World) -> Iterator[Note]:
    catalog = catalog_of(world)
    verbs = [verb for archetype in catalog.archetypes for verb in archetype.granted_verbs]
    verbs += [discipline.granted_verb for discipline in catalog.disciplines if discipline.granted_verb]
    if idle := [verb for verb in dict.fromkeys(verbs) if verb not in world.derived(abilities_by_verb)]:
        detail = f"No ability has the id or verb {', '.join(idle)}, so archetypes and disciplines grant none by them."
        yield Dropped("buildCatalog", "needs-module-vocabulary", detail)
    if (needed := flaws_needed(catalog)) < catalog.required_flaws:
        message = f"No build could have {catalog.required_flaws} of this catalog's flaws, so a hero needs {needed}."
        yield Advisory("buildCatalog.requiredFlaws", message)
