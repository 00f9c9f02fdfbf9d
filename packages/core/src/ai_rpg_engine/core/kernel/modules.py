"""The module API. Built-in rules and a user's rules register in the same way."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from ..content.intake import Note
from ..content.world import World
from .events import Event, Payload
from .records import Entity
from .tables import Index, Public, Table
from .verbs import Options, Steps, Verb

if TYPE_CHECKING:
    from .rulebook import Rulebook
    from .state import State
    from .turn import Turn

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
P = TypeVar("P", bound=type[Payload])
S = TypeVar("S", bound=Callable[..., Steps])
# An event's class, its type, "domain.*", "*", or a function that tells which types a world's content waits for.
Topic: TypeAlias = type[Payload] | str | Callable[[World], Iterable[str]]
Listener: TypeAlias = "Callable[[Turn, Event[Any]], None]"
Migration: TypeAlias = Callable[[dict[str, Any], str], dict[str, Any]]


class Hook(Generic[F]):
    """A place where one module lets others join in. `state.hooks(hook)` gives their functions, in module order."""


SETUP: Hook[Callable[[Turn], None]] = Hook()
CATCH_UP: Hook[Callable[[Turn], None]] = Hook()
ROUND: Hook[Callable[[Turn], None]] = Hook()
AFTER_INPUT: Hook[Callable[[Turn], None]] = Hook()
GUARD: Hook[Callable[[State, Entity, str], None]] = Hook()
# A review that has to know what other modules have registered.
REVIEW_RULES: Hook[Callable[[Rulebook], Iterable[Note]]] = Hook()
REVIEW: Hook[Callable[[World], Iterable[Note]]] = Hook()
# Given an event's class, actor, targets and zone: the heroes who see it, those who only hear it, and from where.
Audience: TypeAlias = tuple[tuple[str, ...], tuple[str, ...], str | None]
WITNESS: Hook[Callable[[State, type[Payload], str | None, tuple[str, ...], str | None], Audience]] = Hook()


class Module:
    """One idea's rules. It holds no game state, so any number of engines can share it."""

    def __init__(self, id: str, version: str = "1.0.0", *, depends_on: Iterable[str] = ()) -> None:  # noqa: A002
        if not isinstance(version, str) or isinstance(depends_on, str):
            raise TypeError('A version is text and depends_on is a list: Module("mine", "2", depends_on=["other"])')
        self.id, self.version, self.depends_on = _plain_name(id), version, tuple(depends_on)
        self.verbs: list[Verb] = []
        self.events: list[tuple[str, type[Payload]]] = []
        self.listeners: list[tuple[tuple[Topic, ...], Listener]] = []
        self.hooks: list[tuple[Hook[Any], Callable[..., Any]]] = []
        self.tables: list[Table[Any]] = []
        self.indexes: list[Index[Any]] = []
        self.conditions: list[tuple[str, Callable[..., Any]]] = []
        self.effects: list[tuple[str, Callable[..., Any]]] = []
        self.commands: list[tuple[str, Callable[..., Any]]] = []
        self.migrate: Migration | None = None

    def __repr__(self) -> str:
        return f"<Module {self.id} {self.version}>"

    def verb(
        self, name: str, *, options: Options | None = None, free: bool = False, override: bool = False
    ) -> Callable[[S], S]:
        """Register `rule(turn, actor, ...)`. Its signature is its arguments, and its docstring is its help.

        `options(state, actor)` lists the arguments worth checking, by parameter name, where they depend on each other.
        A `free` verb takes no game time: hosts that run a round after each action do not run one after it.
        """
        _word("verb", name)

        def register(rule: S) -> S:
            self.verbs.append(Verb(name, rule, options, free, override))
            return rule

        return register

    def event(self, kind: P) -> P:
        """Register a payload class, so that its events come back typed from saves and history."""
        if not hasattr(kind, "event_type"):
            raise TypeError('An event is a subclass of Payload with a line such as: event_type = "bell.rung"')
        self.events.append((kind.event_type, kind))
        return kind

    def on(self, *topics: Topic) -> Callable[[F], F]:
        """Register `listener(turn, event)`. It runs once the rule that emitted the event has finished."""
        if not topics or any(isinstance(topic, FunctionType) and topic.__code__.co_argcount > 1 for topic in topics):
            raise TypeError('Say what to listen for, as in @rules.on("world.zone.entered")')
        return _into(self.listeners, topics)

    def table(self, name: str, kind: type[R], *, public: Public[R] | None = None, top_level: bool = False) -> Table[R]:
        """Declare a table, kept at `modules.<module>.<name>`. `top_level` is for the few that hosts know by name."""
        if public is not None and not isinstance(public, Public):
            raise TypeError('Say who learns of the table, as in public=Public("everyone")')
        table = Table((_plain_name(name),) if top_level else ("modules", self.id, _plain_name(name)), kind, public)
        self.tables.append(table)
        return table

    def index(self, table: Table[R], group: Callable[[R], str | None]) -> Index[R]:
        """Declare an index for `state.find`. `group` may look at nothing but the record."""
        index = Index(table, group)
        self.indexes.append(index)
        return index

    def condition(self, name: str) -> Callable[[F], F]:
        """Register `rule(state, scene, ...)` for content to use. It returns a bool, or None when it cannot tell."""
        return _into(self.conditions, _word("condition", name))

    def effect(self, name: str) -> Callable[[F], F]:
        """Register `rule(turn, scene, ...)` for content to use. If it lands on a person, it takes `subject` next."""
        return _into(self.effects, _word("effect", name))

    def command(self, name: str) -> Callable[[F], F]:
        """Register `rule(turn, ...)`, an input that only the host can give."""
        return _into(self.commands, _word("command", name))

    def hook(self, hook: Hook[F]) -> Callable[[F], F]:
        return _into(self.hooks, hook)

    def on_setup(self, rule: Callable[[Turn], None]) -> Callable[[Turn], None]:
        """Run once in a new game, before the first hero joins."""
        return self.hook(SETUP)(rule)

    def on_world_edited(self, rule: Callable[[Turn], None]) -> Callable[[Turn], None]:
        """Bring an old game's state up to date with its world. It must write nothing when nothing has been edited."""
        return self.hook(CATCH_UP)(rule)

    def on_round(self, rule: Callable[[Turn], None]) -> Callable[[Turn], None]:
        """Run in every round until the game ends."""
        return self.hook(ROUND)(rule)

    def after_input(self, rule: Callable[[Turn], None]) -> Callable[[Turn], None]:
        """Run at the end of every input that was not refused, until the game ends."""
        return self.hook(AFTER_INPUT)(rule)

    def guard(self, rule: Callable[[State, Entity, str], None]) -> Callable[[State, Entity, str], None]:
        """Run `rule(state, actor, verb)` before every verb's own check. It may raise a `Refusal`."""
        return self.hook(GUARD)(rule)

    def review(self, rule: Callable[[World], Iterable[Note]]) -> Callable[[World], Iterable[Note]]:
        """Add to the intake whatever this module had to guess about a world, or cannot use."""
        return self.hook(REVIEW)(rule)

    def migration(self, rule: Migration) -> Migration:
        """Run `rule(tables, saved_version)` on the module's plain JSON when a save has another version of it."""
        self.migrate = rule
        return rule


def _into(registry: list[tuple[Any, Any]], key: object) -> Callable[[F], F]:
    def register(rule: F) -> F:
        registry.append((key, rule))
        return rule

    return register


def _word(noun: str, name: str) -> str:
    """Used bare, a decorator would take the rule for the name, and register nothing."""
    if not isinstance(name, str):
        raise TypeError(f'Give the {noun} a name, as in @rules.{noun}("{getattr(name, "__name__", "name")}")')
    return name


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII) or name in ("constructor", "prototype"):
        raise ValueError(f"{name!r} cannot name a module or a table. Use a letter, then letters, digits, - or _.")
    return name
