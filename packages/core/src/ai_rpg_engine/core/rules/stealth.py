"""Hiding, and being noticed."""

from typing import Any

from ..kernel import (
    ENTITIES,
    Entity,
    Event,
    Hint,
    Module,
    Offer,
    Payload,
    Refusal,
    Scene,
    State,
    Steps,
    Turn,
    Visibility,
)
from .districts import district_of, metric
from .factions import alert_level
from .floor import SEARCH
from .people import alive, foes, is_hero, precision, with_heroes
from .sight import foes_in_sight, sees
from .traversal import ZoneEntered, here

rules = Module("perception-filter", depends_on=["faction-cognition", "district-core"])
_DAYLIGHT = 5
_SEARCH_BONUS = 40


@rules.event
class Hid(Payload):
    event_type = "stealth.hidden"
    hint = Hint(("objective",), "normal")
    wording = "{actor:slip/slips} out of sight."

    entity_id: str


@rules.event
class HideFailed(Payload):
    event_type = "stealth.failed"
    private = ("roll", "needed")
    wording = "{actor:look/looks} for cover, but there is none to be had."

    entity_id: str
    roll: int
    needed: int


@rules.event
class Spotted(Payload):
    """Its actor is the one who noticed. The one who is hiding is not told."""

    event_type = "stealth.spotted"
    reach = "private"
    hint = Hint(("objective",), "high")
    wording = "You make out {entity_id:who}, keeping very still."

    entity_id: str


@rules.event
class Revealed(Payload):
    event_type = "stealth.revealed"
    hint = Hint(("objective",), "high")
    wording = "{actor:break/breaks} cover."

    entity_id: str


def is_hidden(person: Entity) -> bool:
    return person.visibility is not None and person.visibility.hidden


@rules.condition("hidden")
def hidden(state: State, scene: Scene, who: str = "actor") -> bool | None:
    """The person is hiding."""
    return is_hidden(person) if (person := state.entities.get(scene.whom(who) or "")) else None


def _lurking(person: Entity) -> str | None:
    # The heroes' side is looked for every round, and anyone else only when a hero comes by.
    if person.visibility is None or not person.visibility.hidden:
        return None
    return "" if with_heroes(person) else person.zone_id


_LURKING = rules.index(ENTITIES, _lurking)


def _gloom(state: State, person: Entity) -> int:
    light = here(state, person).light
    return 0 if light is None else round(5 * (_DAYLIGHT - light))


@rules.verb("hide")
def hide(turn: Turn, actor: Entity) -> Steps:
    """Get out of sight, until you strike, speak or are noticed. Darkness helps."""
    if is_hidden(actor):
        raise Refusal("hide.already", "You are already out of sight.")
    district = district_of(turn.world, actor.zone_id)
    watched = round(metric(turn, district.id, "surveillance") / 5) if district else 0
    odds = 45 + 5 * precision(turn, actor) + _gloom(turn, actor) - watched - 35 * len(foes_in_sight(turn, actor))
    odds = max(5, min(95, odds))
    yield Offer("Hide", odds)
    if (roll := turn.roll(actor.id, "hide")) > odds:
        turn.emit(HideFailed(actor.id, roll, odds))
        return
    turn.emit(Hid(actor.id))
    turn.update(actor.id, visibility=Visibility(hidden=True))


def reveal(turn: Turn, person_id: str) -> None:
    person = turn.entities.get(person_id)
    if person and is_hidden(person):
        turn.update(person_id, visibility=None)
        if alive(person):
            turn.emit(Revealed(person_id), person_id)


def _look_for(turn: Turn, watcher: Entity, lurker_id: str, bonus: int = 0) -> None:
    lurker = turn.entities[lurker_id]
    if lurker.visibility is None or sees(watcher, lurker):
        return
    din = here(turn, lurker).noise or 0
    edge = 5 * (precision(turn, watcher) - precision(turn, lurker)) - _gloom(turn, lurker) - 2 * din
    odds = max(5, min(95, 35 + edge + bonus + alert_level(turn, watcher.faction) / 4))
    # Keyed by the pair, so that one lurker's presence does not move the roll for another.
    if turn.roll(watcher.id, f"notice:{lurker_id}") <= odds:
        turn.update(lurker_id, visibility=Visibility(True, (*lurker.visibility.detectable_by, watcher.id)))
        turn.emit(Spotted(lurker_id), watcher.id)


@rules.hook(SEARCH)
def search_for_people(turn: Turn, searcher: Entity) -> None:
    _look_around(turn, searcher, _SEARCH_BONUS)


def _look_around(turn: Turn, searcher: Entity, bonus: int) -> None:
    for lurker_id in (*turn.find(_LURKING, searcher.zone_id), *turn.find(_LURKING)):
        if turn.entities[lurker_id].zone_id == searcher.zone_id:
            _look_for(turn, searcher, lurker_id, bonus)


def _keep_watch(turn: Turn, lurker: Entity) -> None:
    for watcher in turn.people_in(lurker.zone_id):
        if alive(watcher) and foes(turn, watcher, lurker):
            _look_for(turn, watcher, lurker.id)


@rules.on(ZoneEntered)
def come_in(turn: Turn, event: Event[ZoneEntered]) -> None:
    person = turn.entities.get(event.actor_id or "")
    if person is None:
        return
    if person.visibility and person.visibility.detectable_by:
        turn.update(person.id, visibility=Visibility(person.visibility.hidden))
    if turn.count(_LURKING, event.payload.zone_id) and is_hero(person):
        _look_around(turn, person, 0)


@rules.on_round
def sentries_look_about(turn: Turn) -> None:
    for lurker_id in turn.find(_LURKING):
        _keep_watch(turn, turn.entities[lurker_id])


@rules.on("ability.used")
def give_oneself_away(turn: Turn, event: Event[Any]) -> None:
    reveal(turn, event.actor_id or "")


@rules.on("combat.entity.defeated")
def a_body_does_not_hide(turn: Turn, event: Event[Any]) -> None:
    reveal(turn, event.payload.entity_id)
