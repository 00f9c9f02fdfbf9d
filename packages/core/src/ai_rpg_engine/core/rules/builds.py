"""A build is a player's picks from the world's catalog. These functions need no game, so a menu can use them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple, TypeVar

import msgspec

from ..content.schema.growth import Archetype, Background, BuildCatalog, Discipline, Pick, Trait
from ..content.schema.people import StatMapping
from ..content.world import World
from ..kernel.dice import Dice
from ..kernel.review import did_you_mean
from ..values.frozen import EMPTY, Number, Record
from .boosts import within_limits
from .people import full_stats

P = TypeVar("P", bound=Pick)
_NO_CATALOG = BuildCatalog.model_construct(max_traits=0)
_MOST_TRIES = 10_000


class Build(Record):
    archetype_id: str | None = None
    background_id: str | None = None
    trait_ids: tuple[str, ...] = ()
    discipline_id: str | None = None
    stat_allocations: Mapping[str, int] = EMPTY


class BuildFault(Record):
    """A rule that a build breaks. `field` is the key of the build that has to change."""

    code: str
    field: str
    reason: str


class Picks(NamedTuple):
    archetype: Archetype | None
    background: Background | None
    traits: list[Trait]
    discipline: Discipline | None


def catalog_of(world: World) -> BuildCatalog:
    return world.build_catalog or _NO_CATALOG


def parse_build(build: Mapping[str, Any]) -> Build:
    return msgspec.convert(build, Build, strict=False)


def _find(offered: Iterable[P], wanted: str | None) -> P | None:
    return next((pick for pick in offered if pick.id == wanted), None)


def picks_of(world: World, build: Build) -> Picks:
    catalog, template = catalog_of(world), world.hero
    return Picks(
        _find(catalog.archetypes, build.archetype_id or template.default_archetype_id),
        _find(catalog.backgrounds, build.background_id or template.default_background_id),
        [trait for key in dict.fromkeys(build.trait_ids) if (trait := _find(catalog.traits, key))],
        _find(catalog.disciplines, build.discipline_id),
    )


def starting_stats(world: World, picks: Picks) -> dict[str, Number]:
    """Stats after the archetype and the background, before any points or traits."""
    stats = dict(full_stats(world, world.hero.base_stats, world.ruleset.stat_mapping or StatMapping.model_construct()))
    priorities = picks.archetype.stat_priorities if picks.archetype else EMPTY
    # Some authors write a whole line of stats here, and World Forge writes a few points to add.
    whole = 4 * sum(priorities.values()) >= 3 * sum(stats.values())
    for name, value in priorities.items():
        stats[name] = value if whole else stats.get(name, 0) + value
    for name, value in picks.background.stat_modifiers.items() if picks.background else ():
        stats[name] = stats.get(name, 0) + value
    return {name: within_limits(world, name, value) for name, value in stats.items()}


def flaws_needed(catalog: BuildCatalog) -> int:
    """A catalog cannot ask for more flaws than it offers or allows."""
    return min(catalog.required_flaws, catalog.max_traits, sum(trait.category == "flaw" for trait in catalog.traits))


def check_build(world: World, build: Mapping[str, Any], *, partial: bool = False) -> list[BuildFault]:
    """Every rule that a build breaks. A `partial` build is faulted only for what further picks could not mend."""
    try:
        parsed = parse_build(build)
    except msgspec.ValidationError as error:
        keys = ", ".join(Build.__struct_encode_fields__)
        return [BuildFault("build.malformed", "", f"That is no build: {error}. A build may have {keys}.")]
    if parsed == Build():
        return []
    picks = picks_of(world, parsed)
    return [
        *_unknown_picks(catalog_of(world), parsed),
        *_trait_faults(catalog_of(world), parsed, picks.traits, partial),
        *_discipline_faults(world, picks),
        *_point_faults(world, parsed.stat_allocations, picks),
    ]


def _unknown_picks(catalog: BuildCatalog, build: Build) -> Iterator[BuildFault]:
    menus: list[tuple[str, str, Sequence[Pick], Iterable[str | None]]] = [
        ("archetypeId", "archetype", catalog.archetypes, [build.archetype_id]),
        ("backgroundId", "background", catalog.backgrounds, [build.background_id]),
        ("traitIds", "trait", catalog.traits, build.trait_ids),
        ("disciplineId", "discipline", catalog.disciplines, [build.discipline_id]),
    ]
    for field, noun, offered, wanted in menus:
        known = [pick.id for pick in offered]
        for key in filter(None, wanted):
            if key not in known:
                hint = did_you_mean(key, known) or (f" Choose from {', '.join(known)}." if known else "")
                yield BuildFault("build.unknown", field, f"This world has no {noun} {key!r}.{hint}")


def _clash(one: Trait, other: Trait) -> bool:
    return one.id in other.incompatible_with or other.id in one.incompatible_with


def _trait_faults(catalog: BuildCatalog, build: Build, traits: list[Trait], partial: bool) -> Iterator[BuildFault]:
    if len(set(build.trait_ids)) < len(build.trait_ids):
        yield BuildFault("build.repeated_trait", "traitIds", "A trait can be taken only once.")
    if len(traits) > catalog.max_traits:
        reason = f"That is {len(traits)} traits, and the most is {catalog.max_traits}."
        yield BuildFault("build.too_many_traits", "traitIds", reason)
    for one, other in combinations(traits, 2):
        if _clash(one, other):
            yield BuildFault("build.incompatible", "traitIds", f"{one.name} and {other.name} do not go together.")
    needed = flaws_needed(catalog)
    short = needed - sum(trait.category == "flaw" for trait in traits)
    if short > 0 and not (partial and _flaws_to_add(catalog, traits, catalog.traits, short)):
        flaws = ", ".join(trait.id for trait in catalog.traits if trait.category == "flaw")
        reason = f"At least {needed} of your traits must be {'a flaw' if needed == 1 else 'flaws'}: {flaws}."
        yield BuildFault("build.needs_flaw", "traitIds", reason)


def _flaws_to_add(catalog: BuildCatalog, taken: list[Trait], offered: Iterable[Trait], count: int) -> list[Trait]:
    """The first `count` flaws that fit beside these traits and each other, or none."""
    if len(taken) + count <= catalog.max_traits:
        flaws = [trait for trait in offered if trait.category == "flaw" and _fits(trait, taken)]
        for some in islice(combinations(flaws, count), _MOST_TRIES):
            if not any(_clash(*pair) for pair in combinations(some, 2)):
                return list(some)
    return []


def _fits(trait: Trait, taken: Iterable[Trait]) -> bool:
    return not any(other is trait or _clash(trait, other) for other in taken)


def _discipline_faults(world: World, picks: Picks) -> Iterator[BuildFault]:
    if picks.discipline is None:
        return
    tags: set[object] = {"player", *world.hero.tags}
    for origin in (picks.archetype, picks.background):
        tags.update(origin.starting_tags if origin else ())
    for trait in picks.traits:
        tags.update(effect.params.get("tag", effect.value) for effect in trait.effects if effect.type == "grant-tag")
    if missing := [tag for tag in picks.discipline.required_tags if tag not in tags]:
        reason = f"{picks.discipline.name} is only for a hero tagged {' and '.join(missing)}."
        yield BuildFault("build.needs_tag", "disciplineId", reason)


def _point_faults(world: World, points: Mapping[str, int], picks: Picks) -> Iterator[BuildFault]:
    stats, budget = starting_stats(world, picks), catalog_of(world).stat_budget
    for name, count in points.items():
        if name not in stats:
            reason = f"There is no stat {name!r}. Choose from {', '.join(stats)}."
            yield BuildFault("build.unknown", "statAllocations", reason)
        elif count < 0:
            yield BuildFault("build.negative_points", "statAllocations", f"Points cannot be taken out of {name}.")
        elif (most := within_limits(world, name, stats[name] + count)) < stats[name] + count:
            yield BuildFault("build.stat_too_high", "statAllocations", f"Your {name} can be at most {most}.")
    if (spent := sum(points.values())) > budget:
        yield BuildFault("build.over_budget", "statAllocations", f"That is {spent} stat points, and you have {budget}.")


def random_build(world: World, seed: int) -> dict[str, Any]:
    """A legal build, as plain values. The same world and seed always give the same one."""
    catalog, dice = catalog_of(world), Dice(seed)

    def shuffled(offered: Iterable[P], menu: str) -> list[P]:
        return sorted(offered, key=lambda pick: dice.face(f"{menu}\0{pick.id}"))

    offered = shuffled(catalog.traits, "trait")
    traits = _flaws_to_add(catalog, [], offered, flaws_needed(catalog))
    for trait in offered:
        if trait.category == "perk" and len(traits) < catalog.max_traits and _fits(trait, traits):
            traits.append(trait)
    archetype = next(iter(shuffled(catalog.archetypes, "archetype")), None)
    picks = Picks(archetype, next(iter(shuffled(catalog.backgrounds, "background")), None), traits, None)
    allowed = [one for one in catalog.disciplines if not any(_discipline_faults(world, picks._replace(discipline=one)))]
    discipline = [None, *allowed][dice.face("discipline") % (len(allowed) + 1)]
    stats, points = starting_stats(world, picks), dict[str, int]()
    for point in range(min(catalog.stat_budget, _MOST_TRIES)):
        if room := [name for name, value in stats.items() if within_limits(world, name, value + 1) == value + 1]:
            name = room[dice.face(f"point\0{point}") % len(room)]
            stats[name], points[name] = stats[name] + 1, points.get(name, 0) + 1
    build = {
        "archetypeId": archetype and archetype.id,
        "backgroundId": picks.background and picks.background.id,
        "traitIds": [trait.id for trait in traits],
        "disciplineId": discipline and discipline.id,
        "statAllocations": points,
    }
    return {key: value for key, value in build.items() if value}
