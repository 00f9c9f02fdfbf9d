"""Getting about: patrols on their routes, wanderers near their homes, and the way back for whoever has strayed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..content.findings import some
from ..content.intake import Advisory, Note
from ..content.world import World
from ..kernel import ENTITIES, Action, Entity, Module, State, Turn
from .dialogue import CONVERSATIONS
from .people import alive, is_enemy
from .sides import opponents
from .statuses import FLEEING, status_of
from .traversal import can_enter, here, is_safe

rules = Module("cognition-roaming", depends_on=["combat-sides"])
PATROL_PACE = 3
"""How many rounds a patrol gives to each stop."""
_RESTLESSNESS = 1 / 3
_MAX_SEARCH = 200
_ROAMING = ("patrol", "wander")

_ROAMERS = rules.index(
    ENTITIES,
    lambda person: person.zone_id if person.ai and person.ai.profile_id in _ROAMING and alive(person) else None,
)


def roams(person: Entity) -> bool:
    return person.ai is not None and person.ai.profile_id in _ROAMING


def step_toward(turn: Turn, person: Entity, goal_id: str) -> bool:
    """Take one step along the shortest open way. False if there is none."""
    first_steps: dict[str, str] = {}
    reached = [person.zone_id or ""]
    for zone_id in reached:
        if goal_id in first_steps or len(reached) > _MAX_SEARCH:
            break
        for way_id in turn.zones[zone_id].neighbors:
            if way_id not in first_steps and (zone_id != person.zone_id or can_enter(turn, person, turn.zones[way_id])):
                first_steps[way_id] = first_steps.get(zone_id, way_id) if zone_id != person.zone_id else way_id
                reached.append(way_id)
    return goal_id in first_steps and turn.act(Action("move", person.id, (first_steps[goal_id],))) is None


def _routes(world: World) -> Mapping[str, list[tuple[str, ...]]]:
    routes = defaultdict(list)
    for presence in world.faction_presences:
        for route in presence.patrol_routes:
            if stops := tuple(zone_id for zone_id in route.zone_ids if zone_id in world.zones):
                routes[presence.faction_id].append(stops)
    return dict(routes)


def _surroundings(world: World) -> Mapping[str, tuple[str, ...]]:
    """For a hero in each zone, the zones where people roam: those within a step, and all of a route that passes by."""
    if not any(person.ai and person.ai.profile_id in _ROAMING for person in world.blueprints.values()):
        return {}
    linked: defaultdict[str, list[str]] = defaultdict(list)
    for routes in world.derived(_routes).values():
        for route in routes:
            for stop in route:
                linked[stop] += [key for other in route for key in (other, *world.zones[other].neighbors)]
    near = {zone.id: (zone.id, *zone.neighbors) for zone in world.zones.values()}
    return {
        zone_id: tuple(dict.fromkeys(key for step in steps for key in (step, *linked.get(step, ()))))
        for zone_id, steps in near.items()
    }


def _haunts(state: State, person: Entity) -> tuple[str, list[str]]:
    """Where someone belongs, and the zones next to it that they would go into."""
    written = state.world.blueprints.get(person.id)
    home = state.zones[written.zone_id] if written and written.zone_id else here(state, person)
    return home.id, [key for key in home.neighbors if not (is_enemy(person) and is_safe(state, state.zones[key]))]


def _beat(state: State, person: Entity) -> Sequence[str]:
    home_id, around = _haunts(state, person)
    if routes := state.world.derived(_routes).get(person.faction or ""):
        return next((route for route in routes if home_id in route), routes[0])
    return [stop for zone_id in around for stop in (home_id, zone_id)] or [home_id]


def _goal(state: State, person: Entity) -> str | None:
    if person.ai and person.ai.profile_id == "patrol":
        beat = _beat(state, person)
        return beat[state.round // PATROL_PACE % len(beat)]
    if state.luck(person.id, "restless") >= _RESTLESSNESS:
        return None
    home_id, around = _haunts(state, person)
    if person.zone_id != home_id or not around:
        return home_id
    return around[int(state.luck(person.id, "whither") * len(around))]


def _is_busy(state: State, person: Entity) -> bool:
    talks = (state[CONVERSATIONS].get(hero_id) for hero_id in state.heroes_in(person.zone_id))
    return bool(
        person.leader_id
        or status_of(person, FLEEING)
        or any(talk and talk.speaker_id == person.id for talk in talks)
        or opponents(state, person)
    )


def _roam(turn: Turn, person_id: str) -> None:
    person = turn.entities[person_id]
    if alive(person) and (goal_id := _goal(turn, person)) and goal_id != person.zone_id and not _is_busy(turn, person):
        step_toward(turn, person, goal_id)


@rules.on_round
def make_the_rounds(turn: Turn) -> None:
    if not (surroundings := turn.world.derived(_surroundings)):
        return
    zone_ids = (key for hero_id in turn.hero_ids for key in surroundings.get(turn.entities[hero_id].zone_id or "", ()))
    # Listed before anyone moves, so that nobody walks twice.
    for person_id in [key for zone_id in dict.fromkeys(zone_ids) for key in turn.find(_ROAMERS, zone_id)]:
        turn.attempt(_roam, person_id)


@rules.review
def name_empty_routes(world: World) -> Iterator[Note]:
    if routes := world.derived(_routes):
        manned = {one.faction for one in world.blueprints.values() if one.ai and one.ai.profile_id == "patrol"}
        if idle := [faction_id for faction_id in routes if faction_id not in manned]:
            message = f"Nobody walks the patrol routes of {some(idle)}, since no member has the profile 'patrol'."
            yield Advisory("pack.factionPresences", message)
