"""Slips in a user's module that would otherwise show late in play, or never: a misspelt `reach` would leak."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from string import Formatter
from typing import Any, get_args

from ..values.frozen import Record
from .events import Payload, Reach
from .modules import AFTER_INPUT, CATCH_UP, GUARD, ROUND, SETUP, Hook, Module
from .records import Entity, Zone
from .signatures import parameters_of
from .tables import Table
from .verbs import Argument, Verb

_GIVEN: Mapping[Hook[Any], str] = {
    **dict.fromkeys((SETUP, CATCH_UP, ROUND, AFTER_INPUT), "turn"),
    GUARD: "state, actor, verb",
}
_ROWS = (Record, str, int, float, tuple, list, Mapping)


def faults_of(module: Module) -> Iterator[str]:
    for verb in module.verbs:
        yield from _verb_faults(verb)
    for words, given in (
        (module.conditions, "state, scene"),
        (module.effects, "turn, scene"),
        (module.commands, "turn"),
    ):
        for _, rule in words:
            yield from _rule_faults(rule, given, more=True)
    for _, listener in module.listeners:
        yield from _rule_faults(listener, "turn, event")
    for hook, rule in module.hooks:
        if hook in _GIVEN:
            yield from _rule_faults(rule, _GIVEN[hook])
    for _, kind in module.events:
        yield from (f"The event {kind.__name__} {fault}" for fault in _event_faults(kind))
    for table in module.tables:
        yield from (f"The table {table.path[-1]!r} {fault}" for fault in _table_faults(table))


def named(rule: Callable[..., Any]) -> str:
    code = getattr(rule, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}: {code.co_name}" if code else repr(rule)


def _rule_faults(rule: Callable[..., Any], given: str, *, more: bool = False, yields: bool = False) -> Iterator[str]:
    """`given` names what the rule is called with. With `more`, it may take arguments of its own after those."""
    names = given.split(", ")
    try:
        # Only the annotations of a rule with arguments of its own are ever read.
        signature = inspect.signature(rule, eval_str=more)
    except (NameError, AttributeError) as error:
        yield f"{named(rule)} has an annotation that cannot be read: {error}."
        return
    try:
        bound = list((signature.bind_partial if more else signature.bind)(*names).arguments)
        fits = not more or all(signature.parameters[name].annotation not in (str, int, float, bool) for name in bound)
    except TypeError:
        fits = False
    if not fits:
        yield f"{named(rule)} must take ({given}{', ...' if more else ''})."
    if inspect.iscoroutinefunction(rule) or (inspect.isgeneratorfunction(rule) and not yields):
        yield f"{named(rule)} would never run. Only a verb yields, and no rule is async."


def _verb_faults(verb: Verb) -> Iterator[str]:
    if faults := list(_rule_faults(verb.rule, "turn, actor", more=True, yields=True)):
        yield from faults
        return
    for parameter in parameters_of(verb.rule, 2):
        if not parameter.marker(Argument) and any(
            kind in (Entity, Zone) for kind in (parameter.kind, *get_args(parameter.kind))
        ):
            yield f"{named(verb.rule)} cannot be given {parameter.name!r}. Annotate it Nearby, Standing or Neighbor."


def _event_faults(kind: type[Payload]) -> Iterator[str]:
    fields = kind.__struct_fields__
    if annotated := [name for name in fields if name in ("event_type", "wording", "reach", "private", "secret")]:
        yield f"has {annotated[0]} as a field. Write `{annotated[0]} = ...`, with no annotation."
        return
    if kind.reach not in get_args(Reach):
        yield f"has the reach {kind.reach!r}. Use one of {', '.join(get_args(Reach))}."
    for label, names in (("private", kind.private), ("secret", kind.secret)):
        if isinstance(names, str):
            yield f"needs a tuple, with its comma: {label} = ({names!r},)"
        elif strays := [name for name in names if name not in fields]:
            yield f"has no field {strays[0]!r} to keep {label}. Its fields are: {', '.join(fields)}."
    try:
        used = [field for _, field, _, _ in Formatter().parse(kind.wording) if field is not None]
    except ValueError as error:
        yield f"has a wording that cannot be read: {error}."
        return
    for field in used:
        if field not in ("actor", "target") and not field.startswith("=") and not hasattr(kind, field):
            yield f"has {{{field}}} in its wording. Use one of {', '.join(('actor', 'target', *fields))}."


def _table_faults(table: Table[Any]) -> Iterator[str]:
    kind = table.kind
    if isinstance(kind, type) and kind is not Any and not issubclass(kind, _ROWS):
        yield f"cannot keep a {kind.__name__} safely. Declare it as `class {kind.__name__}(Record):`."
    if table.public and table.public.to not in ("owner", "zone", "everyone"):
        yield f"is public to {table.public.to!r}. Use one of owner, zone, everyone."
