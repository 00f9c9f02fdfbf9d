"""Factions: what they think of the heroes, how alert they are, and whom they have sworn against."""

from collections.abc import Callable, Mapping
from typing import Literal

from ..content.world import World
from ..kernel import Entity, Hook, Module, Payload, Scene, State, Turn
from ..values.digest import tidy
from ..values.frozen import Number, Record, frozen
from .flags import Key, number_flag, set_flag
from .people import GRUDGE, with_heroes
from .words import FactionId, Op, PersonId, compare

rules = Module("faction-cognition", depends_on=["condition-core"])
HATED = -60
"""At this reputation or below, a faction's members are the heroes' foes."""
FEUD_ROUNDS = 60
_ALERT_DECAY = 2
_ACCESS = ("denied", "restricted", "normal", "privileged")

GOODWILL: Hook[Callable[[State, Entity], Number]] = Hook()
"""What to add to every faction's opinion, when this person is the one asking."""


class Faction(Record):
    id: str
    name: str
    reputation: Number
    """Where it began. What has changed since is in the flag `reputation_<id>`."""
    disposition: str


class Alert(Record):
    """How far above its usual level a faction's alert was, and when. It sinks with time, so it is never rewritten."""

    level: Number
    round: int


class Feud(Record):
    until_round: int


FACTIONS = rules.table("factions", Faction, top_level=True)
ALERTS = rules.table("alerts", Alert)
FEUDS = rules.table("feuds", Feud)


@rules.event
class ReputationAdjusted(Payload):
    event_type = "reputation.adjusted"
    reach = "private"
    # The total also holds what other heroes did, and what rumours told.
    secret = ("value",)

    faction_id: str
    delta: Number
    value: Number

    def worded(self, mine: bool) -> str:
        return f"Your standing with {{faction_id:faction}} {'rises' if self.delta > 0 else 'falls'}."


@rules.on_setup
@rules.on_world_edited
def enrol(turn: Turn) -> None:
    for faction in turn.world.factions.values():
        if faction.id not in turn[FACTIONS]:
            turn.put(FACTIONS, faction.id, Faction(faction.id, faction.name, faction.reputation, faction.disposition))


def reputation(state: State, faction_id: str, asker: Entity | None = None) -> Number:
    """The heroes share one reputation with each faction."""
    faction = state[FACTIONS].get(faction_id)
    standing = (faction.reputation if faction else 0) + number_flag(state, f"reputation_{faction_id}")
    return standing + sum(rule(state, asker) for rule in state.hooks(GOODWILL)) if asker else standing


def adjust_reputation(turn: Turn, faction_id: str, delta: Number, *, told_to: str | None = None) -> None:
    """Only `told_to` learns of it."""
    key = f"reputation_{faction_id}"
    set_flag(turn, key, number_flag(turn, key) + delta)
    if told_to and delta:
        turn.emit(ReputationAdjusted(faction_id, tidy(delta), tidy(reputation(turn, faction_id))), told_to)


def _usual_alert(world: World) -> Mapping[str, Number]:
    return {presence.faction_id: presence.alert_level for presence in world.faction_presences}


def _raised_alert(state: State, faction_id: str) -> Number:
    raised = state[ALERTS].get(faction_id)
    return max(0, raised.level - _ALERT_DECAY * (state.round - raised.round)) if raised else 0


def alert_level(state: State, faction_id: str | None) -> Number:
    """From 0 to 100."""
    if faction_id is None:
        return 0
    return min(100, state.world.derived(_usual_alert).get(faction_id, 0) + _raised_alert(state, faction_id))


def raise_alert(turn: Turn, faction_id: str, amount: Number) -> None:
    turn.put(ALERTS, faction_id, Alert(tidy(min(100, _raised_alert(turn, faction_id) + amount)), turn.round))


def begin_feud(turn: Turn, faction_id: str, hero_id: str) -> None:
    turn.put(FEUDS, f"{hero_id}/{faction_id}", Feud(turn.round + FEUD_ROUNDS))


def sworn_against(state: State, faction_id: str, hero_id: str) -> bool:
    feuds = state[FEUDS]
    feud = feuds.get(f"{hero_id}/{faction_id}") if feuds else None
    return (feud is not None and state.round < feud.until_round) or reputation(state, faction_id) <= HATED


@rules.hook(GRUDGE)
def faction_grudge(state: State, one: Entity, other: Entity) -> bool:
    return (
        one.faction is not None
        and with_heroes(other)
        and sworn_against(state, one.faction, other.leader_id or other.id)
    )


@rules.condition("faction-rep")
def faction_rep(state: State, scene: Scene, id_: FactionId, value: Number, op: Op = ">=") -> bool:
    """The heroes' reputation with the faction compares true."""
    return compare(reputation(state, id_, state.entities[scene.actor_id]), op, value)


@rules.condition("reputation-at-least")
def reputation_at_least(state: State, scene: Scene, faction_id: FactionId, amount: Number) -> bool:
    """The heroes' reputation with the faction is this or more."""
    return faction_rep(state, scene, faction_id, amount)


@rules.condition("faction-alert")
def faction_alert(state: State, scene: Scene, id_: FactionId, value: Number, op: Op = ">=") -> bool:
    """The faction's alert, from 0 to 100, compares true."""
    return compare(alert_level(state, id_), op, value)


@rules.condition("faction-access")
def faction_access(
    state: State,
    scene: Scene,
    faction_id: FactionId,
    min_level: Literal["denied", "restricted", "normal", "privileged"],
) -> bool:
    """The actor has been granted at least this access to the faction."""
    granted = state.entities[scene.actor_id].custom.get(f"access.{faction_id}")
    return granted in _ACCESS[_ACCESS.index(min_level) :]


@rules.effect("reputation-adjust")
def reputation_adjust(turn: Turn, scene: Scene, faction_id: Key, delta: Number) -> None:
    """Add to the heroes' reputation with a faction."""
    adjust_reputation(turn, faction_id, delta, told_to=scene.actor_id)


@rules.effect("adjust-standing")
@rules.effect("faction-modifier")
def adjust_standing(turn: Turn, scene: Scene, faction: Key, amount: Number) -> None:
    """The same as `reputation-adjust`, as World Forge writes it."""
    adjust_reputation(turn, faction, amount, told_to=scene.actor_id)


@rules.effect("end-feud")
def end_feud(turn: Turn, scene: Scene, faction_id: FactionId) -> None:
    """The faction forgives the actor for what it has heard."""
    turn.remove(FEUDS, f"{scene.actor_id}/{faction_id}")


@rules.effect("make-hostile")
def make_hostile(turn: Turn, scene: Scene, who: PersonId | None = None) -> None:
    """Someone, by default the target or the speaker, now fights heroes on sight."""
    person = turn.entities.get(who or scene.target_id or "")
    if person and person.type != "player" and "hostile" not in person.tags:
        turn.update(person.id, tags=(*person.tags, "hostile"), leader_id=None)


@rules.effect("make-peace")
def make_peace(turn: Turn, scene: Scene, who: PersonId | None = None) -> None:
    """Someone, by default the target or the speaker, drops their grudges and no longer fights heroes on sight."""
    person = turn.entities.get(who or scene.target_id or "")
    if person and person.type != "player":
        tags = tuple(tag for tag in person.tags if tag not in ("hostile", "enemy"))
        relations = frozen({key: value for key, value in person.relations.items() if not key.endswith("-grudge")})
        turn.update(person.id, tags=tags, relations=relations, type="npc" if person.type == "enemy" else person.type)
