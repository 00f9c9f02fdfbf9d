"""Growth: what deeds earn, levels, and the trees that it is spent on."""

from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Any

from ..content.intake import Advisory, Note
from ..content.schema.grammar import Effect
from ..content.schema.growth import ProgressionTree, Talent
from ..content.world import World
from ..kernel import (
    Cause,
    Entity,
    Event,
    Hint,
    Module,
    Offer,
    Payload,
    Public,
    Refusal,
    Scene,
    State,
    Steps,
    Turn,
)
from ..values.digest import tidy
from ..values.frozen import EMPTY, Number, Record, Scalar, frozen, with_key
from .boosts import abilities_by_verb
from .dialogue import Ended
from .flags import Key
from .people import alive, change_resource, is_boss, is_enemy, is_hero, with_heroes
from .traversal import ZoneEntered
from .words import Op, compare
from .wounds import Defeated

rules = Module("progression-core", depends_on=["boosts-core", "dialogue-core"])

XP = "xp"
_XP_FOR = {"kill": 15, "boss": 10, "talk": 5, "visit": 2}
_SHARES_FOR = {"kill": 1, "boss": 2, "talk": 1, "visit": 1}


class Level(Record):
    level: int
    earned: Number
    """All the xp that a hero has had, spent or not."""
    next_at: int


_OWN: Public[Any] = Public("owner")
CURRENCIES = rules.table("currencies", Mapping[str, Number], public=_OWN)
UNLOCKED = rules.table("unlocked", Mapping[str, tuple[str, ...]], public=_OWN)
LEVELS = rules.table("levels", Level, public=_OWN)
FIRSTS = rules.table("firsts", bool)


@rules.event
class CurrencyChanged(Payload):
    """`reason` is "kill", "talk" or "visit" for a deed, "unlock" for a purchase, and absent for an effect."""

    event_type = "progression.currency.changed"
    reach = "private"
    hint = Hint(("system",), "low")

    currency_id: str
    delta: Number
    reason: str | None = None

    def worded(self, mine: bool) -> str:
        verb = "gain/gains" if self.delta > 0 else "lose/loses"
        return "" if self.reason == "unlock" else f"{{actor:{verb}}} {{delta:abs}} {{currency_id:measure}}."


@rules.event
class LevelGained(Payload):
    event_type = "progression.level.gained"
    reach = "private"
    hint = Hint(("narrator",), "high", ("progress.unlock",))
    wording = "{actor:reach/reaches} level {level}."

    level: int


@rules.event
class NodeUnlocked(Payload):
    event_type = "progression.node.unlocked"
    reach = "private"
    hint = Hint(("objective", "narrator"), "high", ("progress.unlock",))
    wording = "{actor:learn/learns} {node_name}."

    tree_id: str
    node_id: str
    node_name: str
    effects: tuple[Mapping[str, Any], ...]


@rules.event
class UnlockRejected(Payload):
    event_type = "progression.unlock.rejected"
    reach = "private"
    wording = "{reason}"

    tree_id: str
    node_id: str
    code: str
    reason: str


def _is_resource(person: Entity, currency: str) -> bool:
    return currency != XP and (currency == "coin" or currency in person.resources)


def balance(state: State, person: Entity, currency: str) -> Number:
    purse = person.resources if _is_resource(person, currency) else state[CURRENCIES].get(person.id, EMPTY)
    return purse.get(currency, 0)


def level_of(state: State, person: Entity) -> int:
    """A companion is as seasoned as their leader."""
    known = state[LEVELS].get(person.leader_id or person.id)
    return known.level if known else 1


def credit(turn: Turn, person_id: str, currency: str, amount: Number, reason: str | None = None) -> None:
    """Add to a currency, which stops at 0. What a companion earns goes to their leader."""
    person = turn.entities[person_id]
    person = turn.entities.get(person.leader_id or "", person)
    before = balance(turn, person, currency)
    if _is_resource(person, currency):
        change = change_resource(turn, person.id, currency, amount)
    elif change := tidy(max(amount, -before)):
        turn.put(
            CURRENCIES, person.id, with_key(turn[CURRENCIES].get(person.id, EMPTY), currency, tidy(before + change))
        )
    if change:
        turn.emit(CurrencyChanged(currency, change, reason), person.id)
    if currency == XP and change > 0:
        _season(turn, person.id, change)


def _season(turn: Turn, person_id: str, xp: Number) -> None:
    known = turn[LEVELS].get(person_id)
    earned = tidy(xp + (known.earned if known else 0))
    # Level n takes 10 n (n - 1) xp in all.
    level = (1 + isqrt(1 + 4 * int(earned // 10))) // 2
    turn.put(LEVELS, person_id, Level(level, earned, 10 * level * (level + 1)))
    if level > (known.level if known else 1):
        turn.emit(LevelGained(level), person_id)


def _is_guessed(world: World, tree: ProgressionTree) -> bool:
    return tree.earns is None and tree.currency not in (XP, "coin", "hp", "stamina", *world.hero.base_resources)


def _rates(world: World) -> Mapping[str, Mapping[Any, int]]:
    """By currency, what each kind of deed brings."""
    rates: dict[str, Mapping[Any, int]] = {XP: _XP_FOR}
    for tree in world.progression_trees.values():
        if tree.earns is not None:
            rates[tree.currency] = tree.earns
        elif _is_guessed(world, tree):
            share = max(1, min((node.cost for node in tree.nodes if node.cost), default=0) // 3)
            rates.setdefault(tree.currency, {deed: share * shares for deed, shares in _SHARES_FOR.items()})
    return rates


def _reward(turn: Turn, hero_id: str, *deeds: str) -> None:
    for currency, rates in turn.world.derived(_rates).items():
        credit(turn, hero_id, currency, sum(rates.get(deed, 0) for deed in deeds), deeds[0])


@rules.on(ZoneEntered)
def reward_a_first_visit(turn: Turn, event: Event[ZoneEntered]) -> None:
    hero_id = event.actor_id or ""
    if (key := f"{hero_id}/visit/{event.payload.zone_id}") not in turn[FIRSTS] and hero_id in turn.hero_ids:
        turn.put(FIRSTS, key, True)
        if event.payload.previous_zone_id:
            _reward(turn, hero_id, "visit")


@rules.on(Ended)
def reward_a_first_talk(turn: Turn, event: Event[Ended]) -> None:
    hero_id, talk = event.actor_id or "", event.payload
    key = f"{hero_id}/talk/{talk.dialogue_id}"
    if talk.dialogue_id and talk.reason is None and key not in turn[FIRSTS] and hero_id in turn.hero_ids:
        turn.put(FIRSTS, key, True)
        _reward(turn, hero_id, "talk")


def _fair_game(world: World, victim: Entity) -> bool:
    """Picking a fight with a bystander does not make them worth anything."""
    born = world.blueprints.get(victim.blueprint_id)
    born_foe = born is None or born.type == "enemy" or "enemy" in born.tags or "hostile" in born.tags
    return is_enemy(victim) and (born_foe or is_boss(victim))


@rules.on(Defeated)
def reward_a_kill(turn: Turn, event: Event[Defeated]) -> None:
    killer, victim = turn.entities.get(event.payload.defeated_by), turn.entities.get(event.payload.entity_id)
    if killer and victim and with_heroes(killer) and _fair_game(turn.world, victim):
        # Only those who saw it, or the xp would tell a hero of a death far away.
        for hero_id in event.witnesses:
            if alive(turn.entities[hero_id]):
                _reward(turn, hero_id, *(("kill", "boss") if is_boss(victim) else ("kill",)))


def _tree_of_archetype(world: World) -> Mapping[str, str]:
    archetypes = world.build_catalog.archetypes if world.build_catalog else ()
    return {archetype.id: archetype.progression_tree_id for archetype in archetypes if archetype.progression_tree_id}


def _talents(world: World) -> Mapping[tuple[str, str], Talent]:
    return {(tree.id, node.id): node for tree in world.progression_trees.values() for node in reversed(tree.nodes)}


def trees_of(world: World, person: Entity) -> list[ProgressionTree]:
    """The tree of their own archetype, and those that no archetype claims. Without a tree of their own, all."""
    claims, trees = world.derived(_tree_of_archetype), world.progression_trees
    if (own := claims.get(str(person.custom.get("archetypeId")))) not in trees:
        return list(trees.values())
    return [tree for key, tree in trees.items() if key == own or key not in claims.values()]


def _within_reach(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    unlocked = state[UNLOCKED].get(actor.id, EMPTY)
    for tree in trees_of(state.world, actor):
        known = unlocked.get(tree.id, ())
        yield from ({"tree_id": tree.id, "node_id": node.id} for node in tree.nodes if node.id not in known)


def _does_nothing(state: State, node: Talent) -> bool:
    def idle(effect: Effect) -> bool:
        clause, verbs = state.rulebook.grammar.clause(effect), state.world.derived(abilities_by_verb)
        return clause is None or (effect.type == "grant-verb" and clause.arguments["verb"] not in verbs)

    return bool(node.effects) and all(map(idle, node.effects))


@rules.verb("unlock", options=_within_reach, free=True)
def unlock(turn: Turn, actor: Entity, node_id: str, tree_id: str | None = None) -> Steps:
    """Spend what you have earned on a talent from one of your trees."""

    def refusal(code: str, reason: str, label: str = "") -> Refusal:
        return Refusal(code, reason, event=UnlockRejected(tree_id or "", node_id, code, reason), label=label)

    talents = turn.world.derived(_talents)
    for tree in trees_of(turn.world, actor) if is_hero(actor) else ():
        if tree_id in (None, tree.id) and (node := talents.get((tree.id, node_id))):
            break
    else:
        raise refusal("unlock.unknown", "There is no such talent for you to learn.")
    unlocked, label = turn[UNLOCKED].get(actor.id, EMPTY), f"Learn {node.name}"
    known = unlocked.get(tree.id, ())
    if node.id in known:
        raise refusal("unlock.known", f"You have already learned {node.name}.")
    wanted = [(tree.id, key) for key in node.requires if key not in known]
    if wanted and (missing := [talents[key].name for key in wanted if key in talents]):
        raise refusal("unlock.too_early", f"You must first learn {' and '.join(missing)}.", label)
    if (funds := balance(turn, actor, tree.currency)) < node.cost:
        raise refusal("unlock.too_costly", f"That takes {node.cost} {tree.currency}, and you have {funds}.", label)
    yield Offer(label, costs=frozen({tree.currency: node.cost}), rash=_does_nothing(turn, node))
    credit(turn, actor.id, tree.currency, -node.cost, "unlock")
    turn.put(UNLOCKED, actor.id, with_key(unlocked, tree.id, (*known, node.id)))
    effects = tuple(frozen({"type": effect.type, "params": effect.params}) for effect in node.effects)
    turn.emit(NodeUnlocked(tree.id, node.id, node.name, effects))
    turn.apply(node.effects, Scene(actor.id, cause=Cause("talent", node.id, node.name)))


@rules.effect("xp")
def xp(turn: Turn, scene: Scene, subject: Entity, amount: Number) -> None:
    """Give someone experience."""
    credit(turn, subject.id, XP, amount)


@rules.effect("currency")
def currency(turn: Turn, scene: Scene, subject: Entity, currency_id: Key, amount: Number = 1) -> None:
    """Give someone a currency, such as `coin` or a tree's, or take it with a negative amount."""
    credit(turn, subject.id, currency_id, amount)


@rules.condition("has-currency")
def has_currency(state: State, scene: Scene, currency_id: str, amount: Number = 1) -> bool:
    """The actor has this much of a currency to spend."""
    return balance(state, state.entities[scene.actor_id], currency_id) >= amount


@rules.condition("player-level")
def player_level(state: State, scene: Scene, value: Number, op: Op = ">=") -> bool:
    """The actor's level compares true."""
    return compare(level_of(state, state.entities[scene.actor_id]), op, value)


@rules.condition("party-level")
def party_level(state: State, scene: Scene, value: Number, op: Op = ">=") -> bool:
    """The average level of the heroes in the actor's zone, rounded down, compares true."""
    actor = state.entities[scene.actor_id]
    levels = [level_of(state, state.entities[key]) for key in state.heroes_in(actor.zone_id) or (actor.id,)]
    return compare(sum(levels) // len(levels), op, value)


@rules.review
def name_the_guessed_rates(world: World) -> Iterator[Note]:
    for tree in world.progression_trees.values():
        if _is_guessed(world, tree):
            rates = ", ".join(f"{deed} {amount}" for deed, amount in world.derived(_rates)[tree.currency].items())
            message = (
                f"Nothing says how {tree.currency!r} is earned, so deeds bring it: {rates}. Set `earns` to choose."
            )
            yield Advisory(f"progressionTrees({tree.id}).currency", message)
