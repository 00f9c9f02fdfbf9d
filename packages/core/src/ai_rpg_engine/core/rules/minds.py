"""The world's turn: companions, and whoever has a reason to, fight, give chase, run, and go home again."""

from ..kernel import Action, Entity, Event, Module, Turn
from ..values.frozen import Record
from .abilities import AbilityUsed, best_ability
from .aims import reaches
from .morale import MORALE
from .people import FOLLOWERS, alive, allies, health, with_heroes
from .profiles import Plan, Situation, fight_beside_a_hero, profile_of
from .roaming import roams, step_toward
from .sides import ATTACKED, attacked, foes_among, heroes_side, opponents, resented, watchful_ids
from .statuses import FLEEING, status_of
from .stealth import is_hidden
from .traversal import here, is_safe

rules = Module("cognition-core", depends_on=["combat-morale", "cognition-roaming", "ability-core"])
_BLOW = 50
"""What `best_ability` reckons a plain blow to be worth."""


class Roused(Record):
    """Someone who is in a fight, or on their way back from one."""

    post_id: str
    """The zone where it began."""
    quarry_id: str


ROUSED = rules.table("roused", Roused)


def _rouse(turn: Turn, person: Entity, quarry_id: str) -> None:
    known = turn[ROUSED].get(person.id)
    if known is None or known.quarry_id != quarry_id:
        turn.put(ROUSED, person.id, Roused(known.post_id if known else person.zone_id or "", quarry_id))


@rules.hook(ATTACKED)
def turn_on_the_attacker(turn: Turn, attacker: Entity, victim: Entity) -> None:
    if not with_heroes(victim) and alive(victim):
        # Companions strike first in a round, so if their blows drew a foe they would take every one.
        _rouse(turn, victim, attacker.leader_id or attacker.id)


@rules.on(AbilityUsed)
def resent_a_curse(turn: Turn, event: Event[AbilityUsed]) -> None:
    """An ability that is meant to harm is an attack, even if it draws no blood."""
    if turn.world.derived(reaches)[event.payload.ability_id].hostile:
        user = turn.entities[event.payload.actor_id]
        for target in filter(None, map(turn.entities.get, event.payload.target_ids)):
            if not allies(user, target):
                attacked(turn, user.id, target.id)


@rules.on_round
def take_turns(turn: Turn) -> None:
    if turn[ROUSED]:
        for person_id in turn[ROUSED]:
            if not _still_fighting(turn, person_id):
                turn.attempt(_after_the_fight, person_id)
    done = []
    for hero_id in turn.hero_ids:
        hero = turn.entities[hero_id]
        if hero.zone_id is None or hero.zone_id in done:
            continue
        if their_ids := watchful_ids(turn, hero.zone_id):
            done.append(hero.zone_id)
            _play_out(turn, hero.zone_id, their_ids)
        elif turn.count(FOLLOWERS, hero_id) and _needs_care(hero):
            for key in turn.find(FOLLOWERS, hero_id):
                turn.attempt(_companions_turn, key, (), 1)


def _needs_care(hero: Entity) -> bool:
    return 0 < health(hero) < 0.5


def _play_out(turn: Turn, zone_id: str, their_ids: tuple[str, ...]) -> None:
    ours = heroes_side(turn, zone_id)
    for member in ours:
        if member.leader_id:
            turn.attempt(_companions_turn, member.id, their_ids, len(ours))
    our_ids = tuple([member.id for member in ours])
    for key in their_ids:
        turn.attempt(_npcs_turn, key, our_ids, len(their_ids))


def _afresh(turn: Turn, ids: tuple[str, ...]) -> list[Entity]:
    """These people as they are now. A body may have been cleared away since the round began."""
    return list(filter(None, map(turn.entities.get, ids)))


def _still_fighting(turn: Turn, person_id: str) -> bool:
    me = turn.entities.get(person_id)
    if me is None or not alive(me) or me.leader_id or not turn.heroes_in(me.zone_id):
        return False
    quarry = turn.entities.get(turn[ROUSED][person_id].quarry_id)
    # The quarry first, which nearly always spares the look around.
    return bool((quarry and foes_among(turn, me, [quarry])) or opponents(turn, me))


def _companions_turn(turn: Turn, person_id: str, their_ids: tuple[str, ...], side: int) -> None:
    me = turn.entities[person_id]
    if not alive(me) or me.leader_id is None:
        return
    if not (facing := foes_among(turn, me, _afresh(turn, their_ids))):
        if _needs_care(turn.entities[me.leader_id]):
            _use_ability(turn, me, 0)
    elif status_of(me, FLEEING):
        # Fear does not part them from their leader.
        turn.act(Action("guard", person_id))
    else:
        _fight(turn, fight_beside_a_hero, Situation(me, facing, side, False))


def _npcs_turn(turn: Turn, person_id: str, our_ids: tuple[str, ...], side: int) -> None:
    me = turn.entities.get(person_id)
    if me is None or not alive(me):
        return
    others = _afresh(turn, our_ids)
    if not (facing := foes_among(turn, me, others + resented(turn, me) if me.relations else others)):
        return
    roused = turn[ROUSED].get(person_id)
    if roused and len(facing) > 1:
        facing.sort(key=lambda foe: foe.id != roused.quarry_id)
    if roused is None or roused.quarry_id != facing[0].id:
        _rouse(turn, me, facing[0].id)
    # Whoever is cornered fights on.
    if not status_of(me, FLEEING) or turn.act(Action("disengage", person_id)):
        _fight(turn, profile_of(turn, me).plan, Situation(me, facing, side, roused is None))


def _use_ability(turn: Turn, me: Entity, better_than: int) -> bool:
    best = best_ability(turn, me)
    return best is not None and best[0] > better_than and turn.act(best[1]) is None


def _fight(turn: Turn, plan: Plan, now: Situation) -> None:
    if now.me.abilities and _use_ability(turn, now.me, _BLOW):
        return
    for action in plan(turn, now):
        if turn.act(action) is None:
            return
    turn.act(now.do("guard"))


def _after_the_fight(turn: Turn, person_id: str) -> None:
    me, roused = turn.entities.get(person_id), turn[ROUSED][person_id]
    if me and alive(me) and me.leader_id is None and me.zone_id:
        if status_of(me, FLEEING):
            return
        if me.zone_id == roused.post_id:
            if (quarry := turn.entities.get(roused.quarry_id)) and _give_chase(turn, me, quarry):
                return
        elif not roams(me) and step_toward(turn, me, roused.post_id) and turn.entities[me.id].zone_id != roused.post_id:
            return
    turn.remove(ROUSED, person_id)
    turn.remove(MORALE, person_id)


def _give_chase(turn: Turn, me: Entity, quarry: Entity) -> bool:
    """One zone, after someone who merely walked off. Moving is free, so a pursuer still has this round's turn."""
    quarry = turn.entities.get(quarry.leader_id or "", quarry)
    if quarry.zone_id not in here(turn, me).neighbors or not profile_of(turn, me).pursues:
        return False
    if not alive(quarry) or is_hidden(quarry) or status_of(quarry, FLEEING) or is_safe(turn, here(turn, quarry)):
        return False
    return turn.act(Action("move", me.id, (quarry.zone_id or "",))) is None
