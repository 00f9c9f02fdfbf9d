"""Flags, and the conditions and effects that ask only about people and places."""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from ..content.intake import Dropped
from ..content.schema.grammar import Effect
from ..kernel import GLOBALS, Entity, Hint, Module, Payload, Refusal, Scene, State, Turn
from ..kernel.review import review_clause
from ..values.digest import tidy
from ..values.frozen import EMPTY, Number, Scalar, with_key
from .equipment import keep_for_good
from .people import alive, health, party, stat
from .sight import foes_in_sight, has_seen
from .traversal import enter, here
from .words import ItemId, Op, PersonId, ZoneId, compare

rules = Module("condition-core", depends_on=["traversal-core"])

Key = Annotated[str, msgspec.Meta(pattern=r"\A(?!__proto__\Z)[ -~]+\Z")]
"""A name that becomes a key of hashed state."""


@rules.event
class FlagChanged(Payload):
    event_type = "world.flag.changed"
    reach = "hidden"

    key: str
    value: Scalar


@rules.event
class Narrated(Payload):
    event_type = "story.narrated"
    hint = Hint(("narrator",), "normal")
    wording = "{text}"

    text: str


@rules.event
class CueRequested(Payload):
    event_type = "audio.cue.requested"

    cue_id: str


@rules.on_setup
@rules.on_world_edited
def raise_first_flags(turn: Turn) -> None:
    for key, value in turn.world.globals.items():
        if key not in turn.globals:
            turn.put(GLOBALS, key, value)


def set_flag(turn: Turn, key: str, value: Scalar) -> None:
    value = value if isinstance(value, (str, bool)) else tidy(value)
    if not _same(turn.globals.get(key), value):
        turn.put(GLOBALS, key, value)
        turn.emit(FlagChanged(key, value))


def number_flag(state: State, key: str) -> Number:
    value = state.globals.get(key, 0)
    return 0 if isinstance(value, str) else value


def _same(one: object, other: object) -> bool:
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _person(state: State, scene: Scene, who: str) -> Entity | None:
    return state.entities.get(scene.whom(who) or "")


def _payload_field(scene: Scene, key: str) -> object:
    return msgspec.to_builtins(scene.event.payload).get(key) if scene.event else None


@rules.condition("always")
def always(state: State, scene: Scene) -> bool:
    """Holds."""
    return True


@rules.condition("never")
def never(state: State, scene: Scene) -> bool:
    """Does not hold."""
    return False


@rules.condition("has-flag")
def has_flag(state: State, scene: Scene, id_: str) -> bool:
    """The flag is set to anything but false, 0 or an empty text."""
    return bool(state.globals.get(id_))


@rules.condition("global-set")
def global_set(state: State, scene: Scene, key: str) -> bool:
    """The flag has been given any value."""
    return key in state.globals


@rules.condition("global-equals")
def global_equals(state: State, scene: Scene, key: str, value: Scalar) -> bool:
    """The flag has this value."""
    return _same(state.globals.get(key), value)


@rules.condition("global-compare")
def global_compare(state: State, scene: Scene, key: str, value: Number, op: Op = ">=") -> bool:
    """The flag, as a number that starts at 0, compares true."""
    return compare(number_flag(state, key), op, value)


@rules.condition("has-item")
def has_item(state: State, scene: Scene, id_: ItemId, count: int = 1) -> bool:
    """The actor's party carries or wears this many of the item."""
    members = party(state, state.entities[scene.actor_id])
    return sum([*member.inventory, *member.equipment.values()].count(id_) for member in members) >= count


@rules.condition("party-size")
def party_size(state: State, scene: Scene, value: Number, op: Op = ">=") -> bool:
    """The size of the actor's party, the actor included, compares true."""
    return compare(len(party(state, state.entities[scene.actor_id])), op, value)


@rules.condition("party-member")
def party_member(state: State, scene: Scene, id_: PersonId) -> bool:
    """This person is in the actor's party."""
    return any(member.id == id_ for member in party(state, state.entities[scene.actor_id]))


@rules.condition("party-class")
def party_class(state: State, scene: Scene, id_: str) -> bool:
    """Someone in the actor's party has the tag `<id>` or `class:<id>`."""
    members = party(state, state.entities[scene.actor_id])
    return any(id_ in member.tags or f"class:{id_}" in member.tags for member in members)


@rules.condition("has-tag")
def has_tag(state: State, scene: Scene, tag: str, who: str = "actor") -> bool:
    """The person has the tag."""
    return (person := _person(state, scene, who)) is not None and tag in person.tags


@rules.condition("not-tag")
def not_tag(state: State, scene: Scene, tag: str, who: str = "actor") -> bool:
    """The person lacks the tag."""
    return not has_tag(state, scene, tag, who)


@rules.condition("stat")
def stat_compares(state: State, scene: Scene, id_: str, value: Number, op: Op = ">=", who: str = "actor") -> bool:
    """The person's stat, with its bonuses, compares true."""
    return (person := _person(state, scene, who)) is not None and compare(stat(state, person, id_), op, value)


@rules.condition("resource")
def resource_compares(state: State, scene: Scene, id_: str, value: Number, op: Op = ">=", who: str = "actor") -> bool:
    """The person's resource, such as `coin`, compares true."""
    return (person := _person(state, scene, who)) is not None and compare(person.resources.get(id_, 0), op, value)


@rules.condition("wounded")
def wounded(state: State, scene: Scene, below: Number = 1, who: str = "actor") -> bool:
    """The person has less than this share of their hit points."""
    return (person := _person(state, scene, who)) is not None and health(person) < below


@rules.condition("defeated")
def defeated(state: State, scene: Scene, id_: PersonId) -> bool:
    """This person has fallen."""
    return (person := state.entities.get(id_)) is not None and not alive(person)


@rules.condition("in-zone")
def in_zone(state: State, scene: Scene, id_: ZoneId, who: str = "actor") -> bool:
    """The person is in this zone."""
    return (person := _person(state, scene, who)) is not None and person.zone_id == id_


@rules.condition("visited")
def visited(state: State, scene: Scene, id_: ZoneId) -> bool:
    """The actor has been in this zone."""
    return has_seen(state, scene.actor_id, id_)


@rules.condition("in-fight")
def in_fight(state: State, scene: Scene) -> bool:
    """The actor can see a foe."""
    return bool(foes_in_sight(state, state.entities[scene.actor_id]))


@rules.condition("round")
def round_compares(state: State, scene: Scene, value: Number, op: Op = ">=") -> bool:
    """The number of the round compares true."""
    return compare(state.round, op, value)


@rules.condition("time-of-day")
def time_of_day(
    state: State, scene: Scene, equals: str | None = None, value: str | None = None, when: str | None = None
) -> bool | None:
    """It is this time in the actor's zone. The flag `time-of-day`, once set, overrules every zone."""
    actor = state.entities[scene.actor_id]
    scenery = here(state, actor).scene if actor.zone_id else None
    wanted = equals or value or when
    return wanted == state.globals.get("time-of-day", scenery and scenery.time_of_day) if wanted else None


@rules.condition("random-probability")
def random_probability(state: State, scene: Scene, p: Number) -> bool:
    """Holds with this probability, decided once a round for each actor."""
    occasion = f"{p}:{scene.cause and scene.cause.id}"
    return state.luck(scene.actor_id, occasion) < p


@rules.condition("payload-equals")
def payload_equals(state: State, scene: Scene, key: str, value: Scalar) -> bool:
    """In a trigger: this field of the event has this value."""
    return _same(_payload_field(scene, key), value)


@rules.condition("payload-entity-has-tag")
def payload_entity_has_tag(state: State, scene: Scene, tag: str, key: str = "entityId") -> bool:
    """In a trigger: the person whom this field of the event names has the tag."""
    person = state.entities.get(str(_payload_field(scene, key)))
    return person is not None and tag in person.tags


@rules.command("effect")
def run_effect(turn: Turn, type_: str, params: Mapping[str, Scalar] = EMPTY, hero_id: str | None = None) -> None:
    """Run any one effect, with a hero as its actor."""
    effect = Effect.model_construct(type=type_, params=params)
    if faults := [
        note.detail if isinstance(note, Dropped) else note.message for note in review_clause(turn.rulebook, "", effect)
    ]:
        raise Refusal("effect.malformed", " ".join(faults))
    if (hero_id := hero_id or turn.player_id) not in turn.hero_ids:
        raise Refusal("effect.no_hero", f"There is no hero with the id {hero_id!r}.")
    try:
        turn.apply([effect], Scene(hero_id))
    finally:
        turn.rulebook.grammar.forget(effect)


@rules.effect("set-global")
def set_global(turn: Turn, scene: Scene, key: Key, value: Scalar = True) -> None:
    """Give a flag a value."""
    set_flag(turn, key, value)


@rules.effect("set-flag")
def set_flag_effect(turn: Turn, scene: Scene, flag: Key, value: Scalar = True) -> None:
    """The same as `set-global`, as World Forge writes it."""
    set_flag(turn, flag, value)


@rules.effect("add-global")
def add_global(turn: Turn, scene: Scene, key: Key, amount: Number = 1) -> None:
    """Add to a flag that counts something."""
    set_flag(turn, key, number_flag(turn, key) + amount)


@rules.effect("grant-tag")
def grant_tag(turn: Turn, scene: Scene, subject: Entity, tag: str) -> None:
    """Give someone a tag."""
    keep_for_good(turn, subject.id, tag)
    if tag not in subject.tags:
        turn.update(subject.id, tags=(*subject.tags, tag))


@rules.effect("remove-tag")
def remove_tag(turn: Turn, scene: Scene, subject: Entity, tag: str) -> None:
    """Take a tag from someone."""
    if tag in subject.tags:
        turn.update(subject.id, tags=tuple(other for other in subject.tags if other != tag))


def change_stat(turn: Turn, person: Entity, name: str, amount: Number) -> Number:
    """Change a stat for good, and return its new value."""
    value = tidy(person.stats.get(name, 0) + amount)
    turn.update(person.id, stats=with_key(person.stats, name, value))
    return value


@rules.effect("narrate")
def narrate(turn: Turn, scene: Scene, text: str) -> None:
    """Tell the actor, and whoever looks on, something."""
    turn.emit(Narrated(text), scene.actor_id)


@rules.effect("play-cue")
def play_cue(turn: Turn, scene: Scene, cue_id: str) -> None:
    """Ask hosts for a sound, by its cue."""
    turn.emit(CueRequested(cue_id), scene.actor_id)


@rules.effect("teleport")
def teleport(turn: Turn, scene: Scene, subject: Entity, zone_id: ZoneId, who: PersonId | None = None) -> None:
    """Put someone in a zone, whatever bars the way. With `who`, that person moves instead."""
    person = turn.entities.get(who or subject.id)
    if person and zone_id in turn.zones and person.zone_id != zone_id:
        enter(turn, person.id, zone_id)
