"""A set of modules, put in order and gathered for one world."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from ..content.world import World
from .events import KERNEL_EVENTS, Payload
from .grammar import Grammar
from .modules import Hook, Listener, Module, Topic
from .records import INDEXES, TABLES
from .tables import Index, Rows, Table
from .verbs import Verb
from .vetting import faults_of

T = TypeVar("T")


class RulesError(ValueError):
    """Modules that cannot be used, alone or together."""


class Rulebook:
    def __init__(self, world: World, trusted: Sequence[Module], added: Sequence[Module] = ()) -> None:
        """What `added` modules write is checked as it is written, at some cost; tests prove that of `trusted` ones."""
        self.world = world
        self.added = _vetted(added)
        self.modules = modules = _in_order([*trusted, *self.added])
        self.verbs = _verbs(modules)
        kernel_events = [(kind.event_type, kind) for kind in KERNEL_EVENTS]
        self.events = _unique("event", kernel_events, *(module.events for module in modules))
        self.commands = _unique("command", *(module.commands for module in modules))
        self.grammar = Grammar(
            _unique("condition", *(module.conditions for module in modules)),
            _unique("effect", *(module.effects for module in modules)),
        )
        tables = [*TABLES, *(table for module in modules for table in module.tables)]
        self.tables = tuple(_unique("table", [(".".join(table.path), table) for table in tables]).values())
        self.hooks: dict[Hook[Any], tuple[Any, ...]] = {}
        for module in modules:
            for hook, rule in module.hooks:
                self.hooks[hook] = (*self.hooks.get(hook, ()), rule)
        listening = [pair for module in modules for pair in module.listeners]
        self._listening = [(_topic_names(topics, world), listener) for topics, listener in listening]
        self.listeners: dict[type[Payload], tuple[Listener, ...]] = {}

    def listeners_to(self, kind: type[Payload]) -> tuple[Listener, ...]:
        """Found on first use and kept in `listeners`."""
        name = getattr(kind, "event_type", None)
        if name is None or self.events.get(name) is not kind:
            raise TypeError(f"{kind.__name__} is not a registered event. Put @rules.event above its class.")
        names = {name, "*", *(f"{name[:at]}.*" for at, letter in enumerate(name) if letter == ".")}
        found = self.listeners[kind] = tuple(listener for topics, listener in self._listening if topics & names)
        return found

    def make_rows(self, saved: Mapping[Table[Any], Mapping[str, Any]]) -> dict[Table[Any], Rows[Any]]:
        indexes: dict[Table[Any], list[Index[Any]]] = {table: [] for table in self.tables}
        declared = [index for module in self.modules for index in module.indexes]
        for index in (*INDEXES, *declared, *(table.by_audience for table in self.tables if table.by_audience)):
            indexes[index.table].append(index)
        return {table: Rows(table, indexes[table], saved.get(table)) for table in self.tables}


def _vetted(added: Sequence[Module]) -> tuple[Module, ...]:
    modules = tuple(added) if isinstance(added, Iterable) else None
    if modules is None or not all(isinstance(module, Module) for module in modules):
        raise RulesError('modules must be a list of Module objects, such as load_rules("my_rules.py") returns.')
    if faults := [fault for module in modules for fault in faults_of(module)]:
        raise RulesError("\n".join(faults))
    return modules


def _topic_names(topics: Iterable[Topic], world: World) -> set[str]:
    names = set()
    for topic in topics:
        if isinstance(topic, str):
            names.add(topic)
        elif isinstance(topic, type):
            names.add(cast("type[Payload]", topic).event_type)
        else:
            names.update(world.derived(topic))
    return names


def _unique(noun: str, *registries: Iterable[tuple[str, T]]) -> dict[str, T]:
    merged: dict[str, T] = {}
    for registry in registries:
        for name, member in registry:
            if name in merged:
                raise RulesError(f"The {noun} {name!r} is registered twice. Give one of them another name.")
            merged[name] = member
    return merged


def _verbs(modules: Iterable[Module]) -> dict[str, Verb]:
    verbs: dict[str, Verb] = {}
    for module in modules:
        for verb in module.verbs:
            if verb.name in verbs and not verb.override:
                raise RulesError(
                    f"{module.id} registers the verb {verb.name!r} again. Pass override=True to replace it."
                )
            verbs[verb.name] = verb
    return verbs


def _in_order(modules: Sequence[Module]) -> tuple[Module, ...]:
    """The given order, except that a module follows those it depends on."""
    by_id = _unique("module", [(module.id, module) for module in modules])
    placed: dict[str, Module] = {}

    def place(module: Module, waiting: tuple[str, ...]) -> None:
        if module.id in waiting:
            raise RulesError(f"These modules depend on each other: {' -> '.join((*waiting, module.id))}.")
        for needed in module.depends_on:
            if needed not in by_id:
                raise RulesError(f"The module {module.id!r} depends on {needed!r}, which is not loaded.")
            if needed not in placed:
                place(by_id[needed], (*waiting, module.id))
        placed.setdefault(module.id, module)

    for module in modules:
        place(module, ())
    return tuple(placed.values())
