"""The transaction that every input runs in, and that rules change the world through.

Each write notes what it replaced. Undoing the notes gives atomic actions and previews; reading them gives the delta.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from ..content.schema.grammar import Effect
from ..values.codec import checked
from ..values.digest import check_hashable, check_key
from .dice import Dice
from .events import ActionDeclared, ActionResolved, Event, Hint, Payload, RuleFailed
from .grammar import Scene
from .inputs import Action
from .modules import GUARD, WITNESS
from .records import DRAWS, ENTITIES, Entity, check_place
from .rulebook import Rulebook
from .state import State
from .tables import Rows, Table, Write, undo
from .verbs import Offer, Refusal, Steps

R = TypeVar("R")
P = TypeVar("P", bound=Payload)
MAX_CHAIN = 64
"""How many times in a row a reaction may set off another, before the whole action is taken for a runaway."""
MAX_REACTIONS = 200_000
_VISIBILITY: Mapping[str, Any] = {"hidden": "hidden", "private": "private"}


class Turn(State):
    """Records that a rule holds go stale as it writes. Read them again from the turn, or use what `update` returns."""

    def __init__(
        self, rulebook: Rulebook, rows: Mapping[Table[Any], Rows[Any]], dice: Dice, report: Callable[[Exception], None]
    ) -> None:
        super().__init__(rulebook, rows, dice)
        self.report = report
        self._careful = bool(rulebook.added)
        self._witness = self.hooks(WITNESS)[-1]
        self._guards = self.hooks(GUARD)
        self._listeners = rulebook.listeners
        self.open(0, "start")

    def open(self, tick: int, name: object, in_round: bool = False) -> None:
        """Begin the transaction of one input. Only the simulation calls this."""
        self.writes: list[Write] = []
        self.events: list[Event[Any]] = []
        self.in_round = in_round
        self._tick, self._prefix = tick, f"evt_{name}_"
        self._waiting: list[Event[Any]] = []
        self._actor_id: str | None = None
        self._cause: str | None = None

    def put(self, table: Table[R], key: str, record: R) -> R:
        if self._careful:
            record = self._vetted(table, key, record)
        rows = self._rows[table]
        self.writes.append((rows, key, rows.swap(key, record)))
        return record

    def _vetted(self, table: Table[R], key: str, record: R) -> R:
        """Whatever passes here can be hashed, saved and loaded again."""
        check_key(key, repr(table))
        record = checked(record, table.kind)
        if record is None:
            raise ValueError(f"A row of {table!r} cannot be None. Use `remove`.")
        if table is ENTITIES:
            check_place(key, record, self.world.zones)
        return record

    def remove(self, table: Table[Any], key: str) -> None:
        rows = self._rows[table]
        if key in rows:
            self.writes.append((rows, key, rows.swap(key, None)))

    def update(self, entity_id: str, /, **fields: Any) -> Entity:
        """Replace some fields of an entity."""
        return self.put(ENTITIES, entity_id, replace(self.entities[entity_id], **fields))

    def emit(
        self,
        payload: Payload,
        actor_id: str | None = None,
        target_ids: tuple[str, ...] = (),
        *,
        zone_id: str | None = None,
        hint: Hint | None = None,
    ) -> str:
        """Log an event and return its id. By default its actor is whoever is acting, and it happens where they are."""
        kind = type(payload)
        if (listeners := self._listeners.get(kind)) is None:
            listeners = self.rulebook.listeners_to(kind)
        actor_id = actor_id or self._actor_id
        hint = hint or kind.hint
        if self._careful:
            check_hashable(actor_id)
            payload = checked(payload, kind)
            target_ids, hint = checked((target_ids, hint), tuple[tuple[str, ...], Hint | None])
        seen_by, heard_by, heard_from = self._witness(self, kind, actor_id, target_ids, zone_id)
        reach = kind.reach
        if reach == "onlookers" and not seen_by:
            return ""
        event_id = f"{self._prefix}{len(self.events)}"
        event = Event(
            event_id,
            self._tick,
            kind.event_type,
            payload,
            actor_id,
            target_ids,
            hint,
            _VISIBILITY.get(reach),
            self._cause,
            seen_by,
            heard_by,
            heard_from,
        )
        self.events.append(event)
        if listeners:
            self._waiting.append(event)
        return event_id

    def roll(self, roller: str, purpose: str, sides: int = 100) -> int:
        """A fair roll from 1 to `sides`, moved only by the same roller's rolls for the same purpose this round."""
        return self._dice.face(f"{self._draw(f'{roller}:{purpose}')}\0{roller}\0{purpose}") % sides + 1

    def chance(self, roller: str, purpose: str, probability: float) -> bool:
        """True with a probability from 0 to 1."""
        return self.roll(roller, purpose, 1_000_000) <= probability * 1_000_000

    def mint(self, prefix: str, owner: str) -> str:
        """A new id that tells nothing of what goes on beyond its owner, which is a zone or a person."""
        return f"{prefix}_{owner}_{self._draw(f'{owner}:mint:{prefix}')}"

    def _draw(self, key: str) -> str:
        count = self.put(DRAWS, key, self._rows[DRAWS].get(key, 0) + 1)
        # A round's own draws are told apart from those after it, so its counts can be forgotten as it ends.
        return f"{self.meta['round']}{'r' if self.in_round else 'a'}{count}"

    def apply(self, effects: Iterable[Effect], scene: Scene) -> None:
        """Run effects from content. One that no module understands does nothing; the intake names it."""
        for effect in effects:
            clause = self.rulebook.grammar.clause(effect)
            if clause is None or not self.holds(effect.when, scene):
                continue
            if not clause.personal:
                clause.rule(self, scene, **clause.arguments)
                continue
            for subject_id in self._subjects(effect, scene):
                if subject := self.entities.get(subject_id):
                    clause.rule(self, scene, subject, **clause.arguments)

    def _subjects(self, effect: Effect, scene: Scene) -> list[str]:
        if effect.target == "zone":
            return [person.id for person in self.people_in(self.entities[scene.actor_id].zone_id)]
        aimed = effect.target == "target" if effect.target else scene.aimed
        return [(aimed and scene.target_id) or scene.actor_id]

    def check(self, action: Action) -> tuple[Offer, Steps]:
        """Run a verb up to its offer, or raise its `Refusal`."""
        actor = self.entities.get(action.actor_id)
        if actor is None:
            raise Refusal("action.no_actor", f"There is nobody with the id {action.actor_id!r}.")
        verb = self.rulebook.verbs.get(action.verb)
        if verb is None:
            raise Refusal("action.unknown_verb", f"unknown verb: {action.verb}")
        if "ending" in self.meta:
            raise Refusal("game.over", "The game is over.")
        for guard in self._guards:
            guard(self, actor, action.verb)
        before = len(self.writes) + len(self.events)
        steps = verb.begin(self, actor, action)
        offer = next(steps, None)
        if not isinstance(offer, Offer) or len(self.writes) + len(self.events) != before:
            raise RuntimeError(f"The verb {action.verb!r} must yield an Offer before it changes, rolls or emits.")
        if self._careful and not (isinstance(offer.label, str) and isinstance(offer.odds, int | None)):
            raise TypeError(f"The Offer of {action.verb!r} needs text for its label, and a whole percentage for odds.")
        return offer, steps

    def act(self, action: Action) -> Refusal | None:
        """Have someone do something, with all that follows from it. A refusal is returned, and leaves no trace."""
        writes, events = len(self.writes), len(self.events)
        try:
            _, steps = self.check(action)
        except Refusal as refusal:
            self.roll_back(writes, events)
            return refusal
        outer = self._actor_id, self._waiting
        self._actor_id, self._waiting = action.actor_id, []
        try:
            self.emit(ActionDeclared(action.verb, action.actor_id, action.target_ids))
            if next(steps, None) is not None:
                raise RuntimeError(f"The verb {action.verb!r} must yield only once.")
            count = len(self.events) - events - 1
            if self._waiting:
                self.react()
            self.emit(ActionResolved(action.verb, action.actor_id, count))
            if self._waiting:
                self.react()
        finally:
            self._actor_id, self._waiting = outer
        return None

    def react(self) -> None:
        """Tell listeners of the events so far, oldest first, and then of the events that they emit."""
        outer, heard = self._cause, 0
        try:
            for _ in range(MAX_CHAIN):
                if not self._waiting:
                    return
                if (heard := heard + len(self._waiting)) > MAX_REACTIONS:
                    break
                waiting, self._waiting = self._waiting, []
                for event in waiting:
                    self._cause = event.id
                    for listener in self._listeners[type(event.payload)]:
                        listener(self, event)
            raise RuntimeError(f"Reactions to {self._waiting[0].type} keep setting each other off.")
        finally:
            self._cause = outer

    def attempt(self, rule: Callable[..., object], *arguments: Any) -> None:
        """Run `rule(turn, *arguments)` and its reactions. If it raises, it alone is undone, and the input goes on."""
        writes, events, outer = len(self.writes), len(self.events), self._waiting
        self._waiting = []
        try:
            rule(self, *arguments)
            if self._waiting:
                self.react()
        except Exception as error:
            self._take_back(writes, events, rule, error)
        finally:
            self._waiting = outer

    def attempt_each(self, rules: Iterable[Callable[[Turn], None]]) -> None:
        """`attempt` for the hooks of an input, until the game ends. Most do nothing, so this is kept lean."""
        meta, writes, events = self.meta, self.writes, self.events
        for rule in rules:
            if "ending" in meta:
                return
            written, emitted = len(writes), len(events)
            try:
                rule(self)
                if self._waiting:
                    self.react()
            except Exception as error:
                self._waiting = []
                self._take_back(written, emitted, rule, error)

    def _take_back(self, writes: int, events: int, rule: object, error: Exception) -> None:
        self.roll_back(writes, events)
        self.fail(getattr(rule, "__name__", "rule"), error)

    def fail(self, rule: str, error: Exception) -> None:
        # Only the error's class is logged: its text may hold an address, which would differ from run to run.
        self.emit(RuleFailed(rule, type(error).__name__))
        self._waiting.clear()
        self.report(error)

    def roll_back(self, writes: int = 0, events: int = 0) -> None:
        undo(self.writes, writes)
        del self.events[events:]
