"""The world's turn: companions, and whoever has a reason to, fight, give chase, run, and go home again."""

from ..kernel import Action, Entity, Module, Turn
from ..values.frozen import Record
from .morale import MORALE
from .people import alive, with_heroes
from .profiles import Plan, Situation, fight_beside_a_hero, profile_of
from .roaming import roams, step_toward
from .sides import ATTACKED, foes_among, heroes_side, opponents, resented, watchful_ids
from .statuses import FLEEING, status_of
from .stealth import is_hidden
from .traversal import here, is_safe

rules = Module("cognition-core", depends_on=["combat-morale", "cognition-roaming"])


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
    # A companion's blow does not draw a foe away from a hero, or companions would take every one.
    if not with_heroes(victim) and alive(victim) and not (attacker.leader_id and victim.id in turn[ROUSED]):
        _rouse(turn, victim, attacker.id)


@rules.on_round
def take_turns(turn: Turn) -> None:
    if turn[ROUSED]:
        for person_id in turn[ROUSED]:
            person = turn.entities[person_id]
            if not alive(person) or person.leader_id or not _faces_anyone(turn, person):
                turn.attempt(_after_the_fight, person_id)
    done = []
    for hero_id in turn.hero_ids:
        zone_id = turn.entities[hero_id].zone_id
        if zone_id and zone_id not in done and (their_ids := watchful_ids(turn, zone_id)):
            done.append(zone_id)
            our_ids = [member.id for member in heroes_side(turn, zone_id)]
            for key in our_ids:
                if turn.entities[key].leader_id:
                    turn.attempt(_companions_turn, key, their_ids, len(our_ids))
            for key in their_ids:
                turn.attempt(_npcs_turn, key, our_ids, len(their_ids))


def _faces_anyone(turn: Turn, person: Entity) -> bool:
    return bool(turn.heroes_in(person.zone_id) and opponents(turn, person))


def _companions_turn(turn: Turn, person_id: str, their_ids: tuple[str, ...], side: int) -> None:
    me = turn.entities[person_id]
    if alive(me) and (facing := foes_among(turn, me, [turn.entities[key] for key in their_ids])):
        if status_of(me, FLEEING):
            # Fear does not part them from their leader.
            turn.act(Action("guard", person_id))
        else:
            _fight(turn, fight_beside_a_hero, Situation(me, facing, side, False))


def _npcs_turn(turn: Turn, person_id: str, our_ids: list[str], side: int) -> None:
    me, others = turn.entities[person_id], [turn.entities[key] for key in our_ids]
    if me.relations:
        others += resented(turn, me)
    if not alive(me) or not (facing := foes_among(turn, me, others)):
        return
    roused = turn[ROUSED].get(person_id)
    if roused and len(facing) > 1:
        facing.sort(key=lambda foe: foe.id != roused.quarry_id)
    if roused is None or roused.quarry_id != facing[0].id:
        _rouse(turn, me, facing[0].id)
    # Whoever is cornered fights on.
    if not status_of(me, FLEEING) or turn.act(Action("disengage", person_id)):
        _fight(turn, profile_of(turn, me).plan, Situation(me, facing, side, roused is None))


def _fight(turn: Turn, plan: Plan, now: Situation) -> None:
    for action in plan(turn, now):
        if turn.act(action) is None:
            return
    turn.act(now.do("guard"))


def _after_the_fight(turn: Turn, person_id: str) -> None:
    me, roused = turn.entities[person_id], turn[ROUSED][person_id]
    if alive(me) and me.leader_id is None and me.zone_id:
        if status_of(me, FLEEING):
            return
        if me.zone_id == roused.post_id:
            if _give_chase(turn, me, turn.entities[roused.quarry_id]):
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
