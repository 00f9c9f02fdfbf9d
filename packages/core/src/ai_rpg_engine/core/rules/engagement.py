"""Where people stand in a fight: engaged, protected, in the back line or isolated. Positions change silently."""

from ..kernel import Entity, Event, Hint, Module, Payload, Turn
from .combat import CHOKEPOINT, Deed, Hit
from .people import alive, foes, is_boss, is_hero
from .sides import WATCHFUL, heroes_side, other_side, watchful_ids
from .statuses import BACKLINE, ENGAGED, EXPOSED, ISOLATED, PROTECTED, add_status, remove_status, status_of
from .stealth import is_hidden, reveal
from .traversal import ZoneEntered
from .wounds import Defeated

rules = Module("engagement-core", depends_on=["combat-core", "companion-core"])
_POSITIONS = (ENGAGED, PROTECTED, BACKLINE, ISOLATED)
_HANGS_BACK = frozenset({"ranged", "caster", "role:backliner"})
_BODYGUARD = frozenset({"bodyguard", "role:bodyguard"})


@rules.event
class Ambushed(Deed):
    event_type = "combat.ambush.triggered"
    hint = Hint(("narrator", "objective"), "high", ("encounter.spawned",))
    wording = "{actor:walk/walks} into an ambush."

    zone_id: str


@rules.event
class FrontCollapsed(Payload):
    """The last of a side's front line has fallen, and `exposedIds` are no longer in the back line."""

    event_type = "combat.frontline.collapsed"
    hint = Hint(("narrator",), "high")
    wording = "The line breaks, and those behind it have nowhere to stand."

    zone_id: str
    exposed_ids: tuple[str, ...]


def take_positions(turn: Turn, zone_id: str) -> list[str]:
    """Work out everyone's position afresh. Returns those who have been forced out of the back line."""
    ours, theirs = heroes_side(turn, zone_id), other_side(turn, zone_id)
    # Positions show, so the hidden neither have one nor bear on anyone else's.
    party = [member for member in ours if not is_hidden(member)]
    band = [other for other in theirs if not is_hidden(other) and any(foes(turn, member, other) for member in party)]
    fighting = {person.id for person in party + band} if band else set()
    for person in ours + theirs:
        if person.id not in fighting:
            _stand(turn, person, {})
    if not band:
        return []
    cramped = CHOKEPOINT in turn.zones[zone_id].tags
    return _form_up(turn, party, len(band), cramped) + _form_up(turn, band, len(party), cramped)


def _form_up(turn: Turn, side: list[Entity], against: int, cramped: bool) -> list[str]:
    has_front = any(_HANGS_BACK.isdisjoint(member.tags) for member in side)
    bodyguard = next((member for member in side if not _BODYGUARD.isdisjoint(member.tags)), None)
    forced_out = []
    for member in side:
        wanted: dict[str, str | None] = {}
        if cramped or status_of(member, ENGAGED):
            wanted[ENGAGED] = None
        elif has_front and not _HANGS_BACK.isdisjoint(member.tags):
            wanted[BACKLINE] = None
        elif status_of(member, BACKLINE):
            forced_out.append(member.id)
        if bodyguard and _BODYGUARD.isdisjoint(member.tags):
            wanted[PROTECTED] = bodyguard.id
        if len(side) == 1 and against > 1 and not is_boss(member):
            wanted[ISOLATED] = None
        _stand(turn, member, wanted)
    return forced_out


def _stand(turn: Turn, person: Entity, wanted: dict[str, str | None]) -> None:
    """`wanted` maps each position to the person it is owed to, if any."""
    held = {status.status_id: status.source_id for status in person.statuses if status.status_id in _POSITIONS}
    for position in held:
        if position not in wanted:
            remove_status(turn, person.id, position, quietly=True)
    for position, source_id in wanted.items():
        if position not in held or held[position] != source_id:
            add_status(turn, person.id, position, source_id=source_id, quietly=True)


@rules.on(ZoneEntered)
def come_and_go(turn: Turn, event: Event[ZoneEntered]) -> None:
    person, zone_id, left_id = (
        turn.entities[event.actor_id or ""],
        event.payload.zone_id,
        event.payload.previous_zone_id,
    )
    if person.statuses:
        _stand(turn, person, {})
    if left_id and (person.statuses or turn.count(WATCHFUL, left_id)):
        take_positions(turn, left_id)
    if turn.count(WATCHFUL, zone_id) and turn.heroes_in(zone_id):
        if "ambush_entry" in event.payload.tags and left_id and is_hero(person) and not is_hidden(person):
            _spring_ambush(turn, person, zone_id)
        take_positions(turn, zone_id)


def _spring_ambush(turn: Turn, hero: Entity, zone_id: str) -> None:
    if ambushers := [key for key in watchful_ids(turn, zone_id) if foes(turn, hero, turn.entities[key])]:
        turn.emit(Ambushed(hero.id, hero.name, zone_id), hero.id)
        for key in ambushers:
            reveal(turn, key)
        add_status(turn, hero.id, EXPOSED, 1)


@rules.on(Hit)
def close_in(turn: Turn, event: Event[Hit]) -> None:
    attacker, target = turn.entities[event.payload.attacker_id], turn.entities[event.payload.target_id]
    # Whoever strikes from the back line stays there.
    loose = [person for person in (attacker, target) if not status_of(person, ENGAGED)]
    if loose and alive(attacker) and alive(target) and foes(turn, attacker, target):
        for person in loose:
            if person is target or not status_of(person, BACKLINE):
                remove_status(turn, person.id, BACKLINE, quietly=True)
                add_status(turn, person.id, ENGAGED, quietly=True)


@rules.on(Defeated)
def close_ranks(turn: Turn, event: Event[Defeated]) -> None:
    zone_id = event.payload.defeat_zone_id
    if zone_id and (forced_out := tuple(take_positions(turn, zone_id))):
        turn.emit(FrontCollapsed(zone_id, forced_out), event.payload.entity_id, forced_out, zone_id=zone_id)
