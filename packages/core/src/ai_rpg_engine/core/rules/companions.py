"""Companions: they join a hero, follow them, lend a talent, and leave when they have seen enough."""

from collections.abc import Iterator
from typing import Any

from ..content.intake import Dropped, Note
from ..content.schema.people import Blueprint
from ..content.world import World
from ..kernel import Entity, Event, Hint, Module, Offer, Payload, Public, Refusal, Scene, State, Steps, Turn
from ..values.frozen import Number, Record
from .factions import GOODWILL
from .names import person_name
from .people import FOLLOWERS, alive, change_resource, foes, is_enemy, is_hero, party, with_heroes
from .rumors import DELAY
from .sight import Standing
from .traversal import ZoneEntered, enter
from .words import PersonId
from .wounds import Defeated

rules = Module("companion-core", depends_on=["traversal-core", "rumor-propagation"])
MAX_COMPANIONS = 3
_ROLES = ("fighter", "scout", "healer", "diplomat", "smuggler", "scholar")
_PERKS = ("medical-support", "witness-calming", "rumor-suppression", "faction-route")
_FIRST_MORALE, _LAST_STRAW = 60, 10


class Companion(Record):
    leader_id: str
    role: str
    morale: int


COMPANIONS = rules.table("party", Companion, public=Public("owner", lambda companion: companion.leader_id))


@rules.event
class Recruited(Payload):
    event_type = "companion.recruited"
    hint = Hint(("objective", "narrator"), "high", ("quest.offered",))
    private = ("role", "faction", "party_size")
    wording = "{npc_id:join/joins} {actor:who}."

    npc_id: str
    npc_name: str
    role: str
    faction: str
    party_size: int
    max_size: int


@rules.event
class Departed(Payload):
    """`reason` is "dismissed" or "morale"."""

    event_type = "companion.departed"
    hint = Hint(("objective", "narrator"), "high")
    private = ("role",)

    npc_id: str
    npc_name: str
    role: str
    reason: str

    def worded(self, mine: bool) -> str:
        if self.reason == "morale":
            return "{npc_id:who} will go no further with {actor:who}."
        return "{npc_id:part/parts} ways with {actor:who}."


@rules.event
class Reacted(Payload):
    event_type = "companion.reaction"
    reach = "private"
    hint = Hint(("narrator",), "low")

    npc_id: str
    trigger: str
    morale_delta: int
    morale: int
    narrator_hint: str

    def worded(self, mine: bool) -> str:
        return "{npc_id:who} {narrator_hint}." if self.narrator_hint else ""


@rules.event
class Tended(Payload):
    event_type = "companion.tended"
    hint = Hint(("narrator",), "normal", ("ability.heal",))
    wording = "{actor:bind/binds} {target:whose} wounds, restoring {amount}."

    npc_id: str
    amount: Number


def _perks(person: Entity | Blueprint) -> list[str]:
    return [perk.strip() for perk in str(person.custom.get("companionAbilities", "")).split(",") if perk.strip()]


def _with_perk(state: State, hero: Entity, *perks: str) -> list[Entity]:
    return [member for member in party(state, hero)[1:] if any(perk in perks for perk in _perks(member))]


def _willing(state: State, actor: Entity, person: Entity) -> bool:
    known = state[COMPANIONS].get(person.id)
    if with_heroes(person) or foes(state, actor, person) or (known and known.morale <= _LAST_STRAW):
        return False
    # Whoever has travelled with a hero before may be asked again.
    return known is not None or "recruitable" in person.tags or "companion-ready" in person.tags


@rules.verb("recruit")
def recruit(turn: Turn, actor: Entity, person: Standing) -> Steps:
    """Ask someone to travel and fight with you."""
    if person.leader_id == actor.id:
        raise Refusal("recruit.already", f"{person.name} is already with you.")
    if not is_hero(actor) or not _willing(turn, actor, person):
        raise Refusal("recruit.unwilling", f"{person.name} will not join you.")
    label = f"Ask {person_name(person)} to join you"
    if len(party(turn, actor)) > MAX_COMPANIONS:
        raise Refusal("recruit.full", f"You can lead no more than {MAX_COMPANIONS} companions.", label=label)
    yield Offer(label)
    _take_on(turn, actor, person)


@rules.verb("dismiss")
def dismiss(turn: Turn, actor: Entity, person: Standing) -> Steps:
    """Leave a companion here. You can come back and ask them again."""
    if person.leader_id != actor.id:
        raise Refusal("dismiss.stranger", f"{person.name} does not follow you.")
    yield Offer(f"Part ways with {person_name(person)}", rash=True)
    _let_go(turn, person, "dismissed")


@rules.effect("recruit")
def recruit_effect(turn: Turn, scene: Scene, who: PersonId | None = None) -> None:
    """Someone, by default the speaker, joins the actor's party if it has room."""
    hero, person = turn.entities[scene.actor_id], turn.entities.get(who or scene.target_id or "")
    if (
        person
        and alive(person)
        and is_hero(hero)
        and not with_heroes(person)
        and len(party(turn, hero)) <= MAX_COMPANIONS
    ):
        if hero.zone_id and person.zone_id != hero.zone_id:
            enter(turn, person.id, hero.zone_id)
        _take_on(turn, hero, person)


def _take_on(turn: Turn, hero: Entity, person: Entity) -> None:
    role = str(person.custom.get("companionRole") or next((tag for tag in person.tags if tag in _ROLES), "scout"))
    known = turn[COMPANIONS].get(person.id)
    turn.put(COMPANIONS, person.id, Companion(hero.id, role, known.morale if known else _FIRST_MORALE))
    tags = tuple(dict.fromkeys((*person.tags, "companion", f"companion:{role}")))
    turn.update(person.id, leader_id=hero.id, tags=tags, visibility=None)
    joined = Recruited(
        person.id, person.name, role, hero.faction or "party", len(party(turn, hero)) - 1, MAX_COMPANIONS
    )
    turn.emit(joined, hero.id, (person.id,))


def _let_go(turn: Turn, person: Entity, reason: str) -> None:
    known = turn[COMPANIONS].get(person.id)
    turn.emit(
        Departed(person.id, person.name, known.role if known else "scout", reason), person.leader_id, (person.id,)
    )
    turn.update(person.id, leader_id=None)


@rules.on(ZoneEntered)
def follow(turn: Turn, event: Event[ZoneEntered]) -> None:
    for companion_id in turn.find(FOLLOWERS, event.actor_id):
        companion, zone_id = turn.entities[companion_id], turn.entities[event.actor_id or ""].zone_id
        if not alive(companion):
            turn.update(companion_id, leader_id=None)
        elif zone_id and companion.zone_id != zone_id:
            enter(turn, companion_id, zone_id, following=True)


def _react(turn: Turn, companion: Entity, trigger: str, delta: int, hint: str = "") -> None:
    if (known := turn[COMPANIONS].get(companion.id)) is None:
        return
    morale = max(0, min(100, known.morale + delta))
    turn.put(COMPANIONS, companion.id, Companion(known.leader_id, known.role, morale))
    turn.emit(Reacted(companion.id, trigger, morale - known.morale, morale, hint), known.leader_id)
    if morale <= _LAST_STRAW:
        _let_go(turn, companion, "morale")


@rules.on(Defeated)
def judge_a_killing(turn: Turn, event: Event[Defeated]) -> None:
    killer, victim = turn.entities.get(event.payload.defeated_by), turn.entities.get(event.payload.entity_id)
    if killer and victim and is_hero(killer) and not is_enemy(victim):
        for companion in party(turn, killer)[1:]:
            if companion.zone_id == victim.zone_id:
                _react(turn, companion, "innocent-killed", -30, "will not meet your eye")


@rules.on("combat.encounter.cleared")
def after_a_fight(turn: Turn, event: Event[Any]) -> None:
    if event.payload.outcome != "victory":
        return
    for hero in filter(alive, (turn.entities[key] for key in turn.heroes_in(event.payload.zone_id))):
        for companion in party(turn, hero)[1:]:
            _react(turn, companion, "combat-won", 3)
        for medic in _with_perk(turn, hero, "medical-support"):
            if amount := change_resource(turn, hero.id, "hp", 3):
                turn.emit(Tended(medic.id, amount), medic.id, (hero.id,))


@rules.hook(GOODWILL)
def a_friend_at_court(state: State, asker: Entity) -> Number:
    return 10 if _with_perk(state, asker, "faction-route") else 0


@rules.hook(DELAY)
def a_calming_word(state: State, hero: Entity) -> int:
    return 3 * len(_with_perk(state, hero, "witness-calming", "rumor-suppression"))


@rules.review
def name_idle_perks(world: World) -> Iterator[Note]:
    for blueprint in world.blueprints.values():
        if blueprint.custom and (idle := [perk for perk in _perks(blueprint) if perk not in _PERKS]):
            detail = f"No rule reads {', '.join(idle)}. The perks are {', '.join(_PERKS)}."
            yield Dropped(f"entities({blueprint.id}).custom.companionAbilities", "needs-module-vocabulary", detail)
