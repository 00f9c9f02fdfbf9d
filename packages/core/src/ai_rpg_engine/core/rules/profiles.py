"""How each kind of mind fights. A profile lists what it would do, best first, and does the first that is legal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..content.findings import some
from ..content.intake import Caution, Dropped, Note
from ..content.world import World
from ..kernel import Action, Entity, Hook, Module, State
from ..kernel.modules import REVIEW_RULES
from ..kernel.review import did_you_mean
from ..kernel.rulebook import Rulebook
from .combat import CHOKEPOINT, is_braced
from .people import health, is_enemy, might
from .statuses import BACKLINE, ENGAGED, EXPOSED, FLEEING, GUARDED, OFF_BALANCE, status_of
from .traversal import here

rules = Module("cognition-profiles", depends_on=["combat-tactics"])


class Situation(NamedTuple):
    me: Entity
    foes: list[Entity]
    """Those in sight, never none. Whoever this person was fighting comes first."""
    side: int
    """How many stand on this person's side, themselves included."""
    startled: bool
    """They have only just seen a foe, and nobody has struck at them."""

    def do(self, verb: str, target: Entity | None = None) -> Action:
        return Action(verb, self.me.id, (target.id,) if target else ())


Plan: TypeAlias = Callable[[State, Situation], Iterable[Action]]


@dataclass(frozen=True)
class Profile:
    name: str
    plan: Plan
    flees_at: int | None
    pursues: bool

    def __call__(self, state: State, now: Situation) -> Iterable[Action]:
        return self.plan(state, now)


PROFILES: Hook[Profile] = Hook()
"""Of two with one name, the later module's counts."""


def profile(module: Module, name: str, *, flees_at: int | None = 25, pursues: bool = False) -> Callable[[Plan], Plan]:
    """Register `plan(state, situation)` for content to name. It flees at a morale of `flees_at`, or never for None."""

    def register(plan: Plan) -> Plan:
        module.hook(PROFILES)(Profile(name, plan, flees_at, pursues))
        return plan

    return register


def _fallback(enemy: bool) -> str:
    return "aggressive" if enemy else "follower"


def profile_of(state: State, person: Entity) -> Profile:
    known = state.hooks(PROFILES)
    if person.ai:
        for candidate in reversed(known):
            if candidate.name == person.ai.profile_id:
                return candidate
    name = _fallback(is_enemy(person))
    return next(candidate for candidate in reversed(known) if candidate.name == name)


def _hp(person: Entity) -> float:
    return person.resources.get("hp", 1)


def _is_open(person: Entity) -> bool:
    return any(status.status_id in (EXPOSED, OFF_BALANCE) for status in person.statuses)


def _easiest(foes: list[Entity]) -> Entity:
    return min(foes, key=lambda foe: (status_of(foe, GUARDED) is not None, not _is_open(foe), _hp(foe)))


def _could_fell(state: State, now: Situation, foe: Entity) -> bool:
    return _hp(foe) <= might(state, now.me)


@profile(rules, "passive", flees_at=100)
@profile(rules, "stationary", flees_at=None)
@profile(rules, "wander", flees_at=35)
@profile(rules, "patrol", pursues=True)
@profile(rules, "aggressive", flees_at=15, pursues=True)
def strike_back(state: State, now: Situation) -> Iterator[Action]:
    yield now.do("attack", now.foes[0])


@profile(rules, "follower", flees_at=40)
def stay_with_the_others(state: State, now: Situation) -> Iterator[Action]:
    """Strikes at whoever is already in the thick of it."""
    yield now.do("attack", next((foe for foe in now.foes if status_of(foe, ENGAGED)), now.foes[0]))


@profile(rules, "cautious", flees_at=40)
def look_first(state: State, now: Situation) -> Iterator[Action]:
    target = _easiest(now.foes)
    hurting = health(now.me) < 0.5 and state.round % 2 == 0
    if (now.startled or hurting) and not _is_open(target):
        yield now.do("guard")
    yield now.do("attack", target)


@profile(rules, "territorial", flees_at=None)
def hold_the_ground(state: State, now: Situation) -> Iterator[Action]:
    """Goes for the stoutest intruder, and lets go whoever is running."""
    if now.startled and CHOKEPOINT in here(state, now.me).tags:
        yield now.do("brace")
    if staying := [foe for foe in now.foes if not status_of(foe, FLEEING)]:
        yield now.do("attack", max(staying, key=_hp))


@profile(rules, "calculating", flees_at=30)
def wait_for_an_edge(state: State, now: Situation) -> Iterator[Action]:
    target = _easiest(now.foes)
    if status_of(target, GUARDED):
        yield now.do("guard") if is_braced(target) else now.do("reposition", target)
    elif not (_is_open(target) or health(target) < 0.5 or now.side >= len(now.foes)) and state.round % 2:
        yield now.do("guard")
    yield now.do("attack", target)


@profile(rules, "skirmisher", flees_at=30, pursues=True)
def dart_in(state: State, now: Situation) -> Iterator[Action]:
    """Hunts the back line, and gets round its prey before it strikes."""
    target = next((foe for foe in now.foes if status_of(foe, BACKLINE)), None) or _easiest(now.foes)
    if not _is_open(target) and not _could_fell(state, now, target) and (now.startled or state.round % 3 == 0):
        yield now.do("reposition", target)
    yield now.do("attack", target)


def fight_beside_a_hero(state: State, now: Situation) -> Iterator[Action]:
    """A companion's plan, whatever their profile: finish the weakest, open up a guard, and stay alive."""
    target = _easiest(now.foes)
    if not _could_fell(state, now, target):
        if health(now.me) < 0.3:
            yield now.do("brace" if len(now.foes) > 1 else "guard")
        elif status_of(target, GUARDED):
            yield now.do("reposition", target)
    yield now.do("attack", target)


@rules.hook(REVIEW_RULES)
def name_unknown_profiles(rulebook: Rulebook) -> Iterator[Note]:
    world, known = rulebook.world, {registered.name: None for registered in rulebook.hooks[PROFILES]}
    hints: dict[str, str] = {}
    for blueprint in world.blueprints.values():
        if blueprint.ai and (name := blueprint.ai.profile_id) not in known:
            hint = hints[name] = hints[name] if name in hints else did_you_mean(name, known)
            enemy = blueprint.type == "enemy" or not {"enemy", "hostile"}.isdisjoint(blueprint.tags)
            message = (
                f"{blueprint.id!r} has the profile {name!r}, which no rule module has. "
                f"They fight as {_fallback(enemy)!r}.{hint}"
            )
            yield Caution("UNRESOLVED_AI_PROFILE", f"entities({blueprint.id}).aiProfile", message)


@rules.review
def name_unread_thoughts(world: World) -> Iterator[Note]:
    minds = {key: blueprint.ai for key, blueprint in world.blueprints.items() if blueprint.ai}
    if unread := [key for key, mind in minds.items() if mind.goals or mind.fears or mind.alert_level or mind.knowledge]:
        detail = f"No built-in profile reads the goals, fears, alertLevel or knowledge of {some(unread)}."
        yield Dropped("pack.entityAi", "inert-without-pack-code", detail)
