"""The tick: one input goes in, and one commit comes out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..values.frozen import frozen
from .dice import Dice, seed_in_state
from .document import Document
from .events import ActionDeclared, ActionRejected, ActionResolved, Event
from .history import History
from .inputs import Action, BadInput, Command, Input, Round, Setup
from .modules import AFTER_INPUT, ROUND, SETUP
from .records import DRAWS, EVENT_LOG, LOCATION_ID, LOG_WINDOW, META, PENDING, PLAYER_ID
from .rulebook import Rulebook, RulesError
from .signatures import bind, parameters_of
from .state import State
from .tables import Rows, Table, Write, undo
from .turn import Turn
from .verbs import Choice, Refusal, Verb
from .vetting import named

_BROKEN = Refusal("rule.failed", "Something is wrong with the rule for that, so nothing happens.")


class Commit(NamedTuple):
    """What one input did. `tick` is the tick that it led to."""

    tick: int
    input: Input
    events: tuple[Event[Any], ...]
    writes: list[Write]


class Simulation:
    def __init__(
        self,
        rulebook: Rulebook,
        seed: int,
        rows: Mapping[Table[Any], Rows[Any]],
        history: History,
        report: Callable[[Exception], None],
    ) -> None:
        self.dice = Dice(seed)
        self.state = State(rulebook, rows, self.dice)
        self.document = Document(rows.values())
        self.history = history
        self.watchers: list[Callable[[Commit], None]] = []
        self.keeper: Callable[[Commit, str], None] | None = None
        """Given each commit and its seal, if any, before it counts. If it raises, the input is undone."""
        self.trial_writes: list[Write] | None = None
        self._turn = Turn(rulebook, rows, self.dice, report)
        self._meta, self._log, self._draws = rows[META], rows[EVENT_LOG], rows[DRAWS]
        self._player, self._location = rows[PLAYER_ID], rows[LOCATION_ID]
        self._closing_rules = self.state.hooks(AFTER_INPUT)
        self._round_rules = self.state.hooks(ROUND) + self._closing_rules

    def set_up(self, setup: Setup) -> None:
        turn, world, modules = self._turn, self.state.world, self.state.rulebook.modules
        meta = {
            "worldId": "world_1",
            "gameId": world.id,
            "saveVersion": "1.0.0",
            "tick": 0,
            "round": 0,
            "seed": seed_in_state(self.dice.seed),
            "activeRuleset": world.ruleset.id,
            "activeModules": tuple(module.id for module in modules),
            "moduleVersions": frozen({module.id: module.version for module in modules}),
        }
        for key, value in meta.items():
            turn.put(META, key, value)
        turn.put(PENDING, "", ())
        turn.put(EVENT_LOG, "", ())
        turn.put(PLAYER_ID, "", world.hero_id)
        for rule in turn.hooks(SETUP):
            try:
                rule(turn)
            except Exception as error:
                if not any((SETUP, rule) in module.hooks for module in turn.rulebook.added):
                    raise
                raise RulesError(f"{named(rule)} failed in set-up: {type(error).__name__}: {error}") from error
        for command in setup.commands:
            self._obey(command)
        self.history.add(0, setup, self._close(0))

    def run(self, given: Action | Command | Round) -> Commit:
        turn, tick = self._turn, self._meta["tick"]
        turn.open(tick, tick, type(given) is Round)
        try:
            if isinstance(given, Action):
                self._act(given)
            elif isinstance(given, Round):
                self._run_round(given)
            elif isinstance(given, Command):
                self._obey(given)
                turn.attempt_each(self._closing_rules)
            else:
                raise BadInput(f"A {type(given).__name__} is no input. Submit a choice's `action`.")
            commit = Commit(tick + 1, given, self._close(tick + 1), turn.writes)
            if self.trial_writes is not None:
                self.trial_writes += commit.writes
                return commit
            seal = self.document.hashes()[0] if self.history.would_fill(len(commit.events)) else ""
            if self.keeper:
                self.keeper(commit, seal)
        except BaseException:
            turn.roll_back()
            raise
        self.history.add(tick, given, commit.events, seal)
        for watcher in self.watchers:
            watcher(commit)
        return commit

    @contextmanager
    def trial(self, seed: int | None = None) -> Iterator[None]:
        outer, real_seed = self.trial_writes, self.dice.seed
        if seed is not None:
            self.dice.reseed(seed)
        writes: list[Write] = []
        self.trial_writes = writes
        try:
            yield
        finally:
            undo(writes)
            self.trial_writes = outer
            if seed is not None:
                self.dice.reseed(real_seed)

    def judge(self, actions: list[Action], *, refusals: bool = True) -> list[Choice]:
        """The verdict on each action, by the check that taking it would run."""
        turn, choices = self._turn, []
        turn.open(0, "check")
        for action in actions:
            try:
                offer, _ = turn.check(action)
                choices.append(Choice(action, offer.label, offer.odds, offer.costs, offer.rash))
            except Refusal as refusal:
                if refusals:
                    choices.append(Choice(action, refusal.label, code=refusal.code, reason=refusal.reason))
            except Exception as error:
                turn.report(error)
                if refusals:
                    choices.append(Choice(action, "", code=_BROKEN.code, reason=_BROKEN.reason))
            finally:
                if turn.writes:
                    turn.roll_back()
        return choices

    def candidates(self, verbs: Iterable[Verb], actor_id: str) -> list[Action]:
        state, actions = self.state, []
        if actor := state.entities.get(actor_id):
            for verb in verbs:
                try:
                    actions += verb.candidates(state, actor)
                except Exception as error:
                    self._turn.report(error)
        return actions

    def _act(self, action: Action) -> None:
        turn = self._turn
        try:
            if (refusal := turn.act(action)) is None:
                turn.attempt_each(self._closing_rules)
            else:
                self._log_refusal(action, refusal)
        except Exception as error:
            turn.roll_back()
            self._log_refusal(action, _BROKEN)
            turn.fail(action.verb, error)

    def _log_refusal(self, action: Action, refusal: Refusal) -> None:
        """No listener hears of a refusal, so nothing changes but the tick and the log."""
        turn, verb, actor_id = self._turn, action.verb, action.actor_id
        if actor_id in turn.entities:
            turn.emit(ActionDeclared(verb, actor_id, action.target_ids), actor_id)
        if refusal.event is None:
            turn.emit(ActionRejected(verb, actor_id, refusal.code, refusal.reason), actor_id)
        else:
            turn.emit(refusal.event, actor_id)
            turn.emit(ActionResolved(verb, actor_id, 1), actor_id)

    def _run_round(self, given: Round) -> None:
        turn, meta = self._turn, self._meta
        turn.writes.append((meta, "round", meta.swap("round", meta["round"] + 1)))
        if self._draws:
            self._forget_draws()
        if "ending" not in meta:
            for command in given.commands:
                self._obey(command)
            turn.attempt_each(self._round_rules)
        if self._draws:
            self._forget_draws()

    def _forget_draws(self) -> None:
        for key in self._draws:
            self._turn.remove(DRAWS, key)

    def _obey(self, command: Command) -> None:
        commands = self.state.rulebook.commands
        if (rule := commands.get(command.name)) is None:
            raise BadInput(f"There is no command {command.name!r}. The commands are {', '.join(sorted(commands))}.")
        parameters = parameters_of(rule, 1)
        try:
            if strays := command.parameters.keys() - {parameter.wire_name for parameter in parameters}:
                raise ValueError(f"it takes no {', '.join(sorted(strays))}")
            arguments = bind(parameters, command.parameters)
        except ValueError as error:
            raise BadInput(f"The command {command.name!r} is malformed: {error}.") from None
        try:
            rule(self._turn, **arguments)
        except Refusal as refusal:
            raise BadInput(refusal.reason) from refusal
        self._turn.react()

    def _close(self, tick: int) -> tuple[Event[Any], ...]:
        turn, log = self._turn, self._log
        writes, events = turn.writes, tuple(turn.events)
        location = turn.entities[self._player[""]].zone_id or ""
        if location != self._location.get(""):
            writes.append((self._location, "", self._location.swap("", location)))
        if events:
            writes.append((log, "", log.swap("", (log[""] + events)[-LOG_WINDOW:])))
        writes.append((self._meta, "tick", self._meta.swap("tick", tick)))
        return events
