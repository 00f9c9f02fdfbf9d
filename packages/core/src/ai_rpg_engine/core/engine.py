"""`Engine`: one game, as a program that embeds it sees it."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Any, Self, TypeAlias

from . import saves
from .content.intake import Intake, WorldError
from .content.loading import collector_paused, find_world, load_world
from .content.world import World
from .kernel.document import Document
from .kernel.events import Event, matching
from .kernel.history import History
from .kernel.inputs import Action, BadInput, Command, Round, Setup, make_action, make_command
from .kernel.modules import Module
from .kernel.records import META
from .kernel.review import review
from .kernel.rulebook import Rulebook
from .kernel.simulation import Commit, Simulation
from .kernel.verbs import Choice
from .rules.builtin import BUILTIN
from .values.frozen import Record, Scalar

WorldLike: TypeAlias = World | str | PathLike[str] | Mapping[str, Any]
OnError: TypeAlias = Callable[[Exception], None]
_QUIET_ROUND = Round()
_CATCH_UP = Command("catch-up")


class VerbListing(Record):
    """One verb's row in the action list."""

    verb: str
    help: str
    free: bool
    bare: Choice
    """The verdict on the verb with no arguments."""
    choices: tuple[Choice, ...]
    """The verdict on each way to use it that the actor could think of, legal or not."""


def _log_error(error: Exception) -> None:
    logging.getLogger("ai_rpg_engine").error("A rule raised, and what it had done was undone.", exc_info=error)


class Engine:
    """Not safe to share between threads. Any number of engines can share one `World`."""

    def __init__(
        self,
        world: World,
        seed: int = 0,
        *,
        modules: Sequence[Module] = (),
        start: str | None = None,
        hero: Mapping[str, Any] | None = None,
        on_error: OnError = _log_error,
    ) -> None:
        """Begin a game. `hero` holds the parameters of the `join` command, and `on_error` hears of rules that raise."""
        if not isinstance(world, World):
            raise BadInput("Engine() takes a loaded World. For an id, a path or a mapping, use Engine.from_world().")
        if not isinstance(hero, Mapping | None):
            raise BadInput('hero must be a mapping, such as {"name": "Mara"}.')
        rulebook = _rulebook(world, modules)
        self._adopt(
            Simulation(rulebook, seed, rulebook.make_rows({}), History(rulebook.events, []), on_error), on_error
        )
        first = {**(hero or {}), "heroId": world.hero_id, **({} if start is None else {"zoneId": start})}
        with collector_paused():
            self._simulation.set_up(Setup((make_command("join", first),)))

    def _adopt(self, simulation: Simulation, on_error: OnError) -> None:
        self._simulation, self._on_error = simulation, on_error
        self.state = simulation.state
        self.world = simulation.state.world
        self.document = simulation.document
        self.history = simulation.history

    @classmethod
    def from_world(cls, world: WorldLike, seed: int = 0, **options: Any) -> Self:
        """Begin a game of a starter's id, a file, a folder or a mapping. Options are the constructor's."""
        return cls(_loaded(world), seed, **options)

    @property
    def tick(self) -> int:
        return self.state.tick

    @property
    def seed(self) -> int:
        return self._simulation.dice.seed

    @cached_property
    def intake(self) -> Intake:
        """Everything in the world's content that was repaired, guessed at, or has no effect under these rules."""
        return review(self.state.rulebook)

    def action(
        self,
        verb: str,
        target_ids: Iterable[str] = (),
        tool_id: str | None = None,
        parameters: Mapping[str, Scalar] | None = None,
        actor_id: str | None = None,
    ) -> Action:
        """An action for `submit` or `check`, by the first hero unless an actor is named."""
        return make_action(
            verb, self.state.player_id if actor_id is None else actor_id, target_ids, tool_id, parameters
        )

    def submit_action(
        self,
        verb: str,
        target_ids: Iterable[str] = (),
        tool_id: str | None = None,
        parameters: Mapping[str, Scalar] | None = None,
        actor_id: str | None = None,
    ) -> list[Event[Any]]:
        """Take one action, which is one tick. A refusal is among the events. The world answers in a round."""
        return list(self._simulation.run(self.action(verb, target_ids, tool_id, parameters, actor_id)).events)

    def submit(self, given: Action | Command | Round) -> Commit:
        """Run an input from `action`, from the action list or from a history."""
        return self._simulation.run(given)

    def advance_round(self, rounds: int = 1) -> list[Event[Any]]:
        """Let the world take its turn. Each round is one tick."""
        if type(rounds) is not int or rounds < 1:
            raise BadInput(f"rounds must be a whole number from 1 up, not {rounds!r}.")
        events: list[Event[Any]] = []
        for _ in range(rounds):
            events += self._simulation.run(_QUIET_ROUND).events
        return events

    def command(self, name: str, /, **parameters: Any) -> list[Event[Any]]:
        """Give an order as the host, such as `command("join", heroId="mara")`. It is logged, and is one tick."""
        return list(self._simulation.run(make_command(name, parameters)).events)

    def catch_up(self) -> bool:
        """After opening a save whose world has been edited, take in what is new. If anything is, this is one tick."""
        with self.trial():
            writes = self.submit(_CATCH_UP).writes
            edited = any(rows.table is not META for rows, _, _ in writes)
        if edited:
            self.submit(_CATCH_UP)
        return edited

    def check(self, action: Action) -> Choice:
        """An action's odds and costs, or its refusal. No effect runs and no die is rolled."""
        return self._simulation.judge([action])[0]

    def available_actions(self, actor_id: str | None = None) -> list[Choice]:
        """Every action that would be accepted now, by verb."""
        simulation, actor_id = self._simulation, actor_id or self.state.player_id
        return simulation.judge(simulation.candidates(self.state.rulebook.verbs.values(), actor_id), refusals=False)

    def list_actions(self, actor_id: str | None = None) -> list[VerbListing]:
        """A row for every verb, with the refusals too."""
        simulation, actor_id = self._simulation, actor_id or self.state.player_id
        rows = []
        for verb in self.state.rulebook.verbs.values():
            bare, *choices = simulation.judge([Action(verb.name, actor_id), *simulation.candidates([verb], actor_id)])
            rows.append(VerbListing(verb.name, verb.help, verb.free, bare, tuple(choices)))
        return rows

    def preview(
        self,
        verb: str,
        target_ids: Iterable[str] = (),
        tool_id: str | None = None,
        parameters: Mapping[str, Scalar] | None = None,
        actor_id: str | None = None,
    ) -> list[Event[Any]]:
        """Exactly the events that `submit_action` would give, dice included. Nothing changes."""
        with self._simulation.trial():
            return self.submit_action(verb, target_ids, tool_id, parameters, actor_id)

    def trial(self, seed: int | None = None) -> AbstractContextManager[None]:
        """Look ahead: every input inside the `with` block is undone at its end. A `seed` gives it dice of its own."""
        return self._simulation.trial(seed)

    def watch(self, watcher: Callable[[Commit], None]) -> Callable[[], None]:
        """Call `watcher` after each input, outside trials. Returns the function that stops it."""
        simulation = self._simulation
        simulation.watchers = [*simulation.watchers, watcher]

        def stop() -> None:
            simulation.watchers = [other for other in simulation.watchers if other is not watcher]

        return stop

    def keep(self, keeper: Callable[[Commit, str], None] | None) -> None:
        """Give each commit to a store, such as a `Journal`, before it counts. If the keeper raises, it is undone.

        The keeper's second argument is the state's hash when the commit seals a chunk of history, and otherwise empty.
        """
        self._simulation.keeper = keeper

    def query_events(
        self,
        *,
        type: str | None = None,  # noqa: A002
        type_prefix: str = "",
        actor_id: str | None = None,
        from_tick: int = 0,
        to_tick: int | None = None,
        limit: int | None = None,
    ) -> list[Event[Any]]:
        """The first `limit` events since tick 0 that match every filter, oldest first. Both bounds are inclusive."""
        wanted = matching(type, type_prefix, actor_id)
        return list(islice(self.history.events(from_tick, self.tick if to_tick is None else to_tick, wanted), limit))

    def state_hash(self) -> str:
        """The `hash` that a host with the full view is sent."""
        return self.document.hashes()[0]

    def snapshot(self) -> dict[str, Any]:
        """A copy of the whole state as plain JSON values, in the shape that hosts mirror."""
        copy: dict[str, Any] = json.loads(self.document.text())
        return copy

    def serialize(self) -> bytes:
        if self._simulation.trial_writes is not None:
            raise RuntimeError("A game cannot be saved during a trial.")
        return saves.write(self._simulation)

    @classmethod
    def deserialize(
        cls,
        data: bytes | str,
        world: WorldLike | None = None,
        modules: Sequence[Module] = (),
        on_error: OnError = _log_error,
    ) -> Self:
        """Open a save, or raise `SaveError`. Without `world`, it is loaded from where the save says that it was."""
        save = _read(data)
        rulebook = _rulebook(_world_of(save) if world is None else _loaded(world), modules)
        return cls._restored(save, rulebook, on_error, None)

    def reopen(self, data: bytes | str) -> Self:
        """`deserialize` in this game's world and rules, but quicker: it reads only what differs from this game."""
        return self._restored(_read(data), self.state.rulebook, self._on_error, self.document)

    @classmethod
    def _restored(cls, save: saves.Save, rulebook: Rulebook, on_error: OnError, like: Document | None) -> Self:
        engine = cls.__new__(cls)
        with collector_paused():
            engine._adopt(saves.restore(save, rulebook, on_error, like), on_error)
        return engine


def _rulebook(world: World, modules: Sequence[Module]) -> Rulebook:
    """Games with only the built-in rules share one, and with it their parsed conditions and effects."""
    return Rulebook(world, BUILTIN, modules) if modules else world.derived(_plain_rulebook)


def _plain_rulebook(world: World) -> Rulebook:
    return Rulebook(world, BUILTIN)


def _read(data: bytes | str) -> saves.Save:
    if not isinstance(data, bytes | bytearray | str):
        advice = "Pass what serialize() gave, or a file's read_bytes()."
        raise saves.SaveError("save.unreadable", f"A {type(data).__name__} is not a save. {advice}")
    return saves.read(data)


def _loaded(world: WorldLike) -> World:
    return world if isinstance(world, World) else load_world(world)


def _world_of(save: saves.Save) -> World:
    if save.source is None:
        raise saves.SaveError("save.no_world", f"The world {save.world_id!r} came from no file. Pass it as world=.")
    try:
        return find_world(save.source)
    except WorldError as error:
        raise saves.SaveError(
            "save.no_world", f"This save's world, {save.world_id!r}, does not load:\n{error}"
        ) from error
