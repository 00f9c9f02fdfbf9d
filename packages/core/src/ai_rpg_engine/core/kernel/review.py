"""What the rules have to add to a world's intake: content that names something no module or definition provides."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import Any, get_args

from pydantic.alias_generators import to_camel

from ..content.draft import PACK_FIELDS
from ..content.findings import closest
from ..content.intake import Advisory, Dropped, Intake, Note
from ..content.schema.base import Definition
from ..content.schema.grammar import JOINERS, Condition, Effect, Trigger
from ..content.world import World
from .grammar import Ref
from .modules import REVIEW, REVIEW_RULES
from .rulebook import Rulebook
from .signatures import parameters_of


def review(rulebook: Rulebook) -> Intake:
    world = rulebook.world
    notes: list[Note] = []
    known = {module.id for module in rulebook.modules}
    if unknown := [name for name in world.wanted_modules if name not in known]:
        notes.append(Advisory("gate.module-ids", f"This engine has no module named {', '.join(unknown)}."))
    notes += _review_listeners(rulebook)
    for path, written in world.derived(clauses_of):
        notes += review_clause(rulebook, path, written)
    for rule in rulebook.hooks.get(REVIEW, ()):
        notes += rule(world)
    for rule in rulebook.hooks.get(REVIEW_RULES, ()):
        notes += rule(rulebook)
    return world.intake.plus(notes)


def clauses_of(world: World) -> list[tuple[str, Condition | Effect | Trigger]]:
    """Every condition, effect and trigger, nested ones too, with its path."""
    keys = {field.name: to_camel(PACK_FIELDS.get(field.name, field.name)) for field in fields(world) if field.init}
    return [found for name, key in keys.items() for found in clauses_in(getattr(world, name), key)]


def did_you_mean(name: str, known: Collection[str]) -> str:
    close = closest(name, known) if len(known) <= 2000 else None
    return f" Did you mean {close!r}?" if close else ""


def _review_listeners(rulebook: Rulebook) -> Iterator[Note]:
    """No error, since a module may listen for another that this game goes without."""
    for module in rulebook.added:
        for topic in (topic for topics, _ in module.listeners for topic in topics if isinstance(topic, str)):
            if topic != "*" and not any(
                name.startswith(topic[:-1]) if topic.endswith(".*") else name == topic for name in rulebook.events
            ):
                hint = did_you_mean(topic, rulebook.events)
                yield Advisory(f"rules.{module.id}", f"No module emits {topic!r}, so its listener never runs.{hint}")


def _review_trigger(rulebook: Rulebook, path: str, trigger: Trigger) -> Iterator[Note]:
    if trigger.event not in rulebook.events:
        detail = (
            f"No module emits {trigger.event!r}, so this never fires.{did_you_mean(trigger.event, rulebook.events)}"
        )
        yield Dropped(f"{path}.event", "needs-module-vocabulary", detail)


def review_clause(rulebook: Rulebook, path: str, written: Condition | Effect | Trigger) -> Iterator[Note]:
    if isinstance(written, Trigger):
        yield from _review_trigger(rulebook, path, written)
        return
    grammar, name = rulebook.grammar, written.type
    is_effect = isinstance(written, Effect)
    if name in JOINERS and not is_effect:
        return
    noun, outcome = ("effect", "does nothing") if is_effect else ("condition", "never holds")
    try:
        clause = grammar.parse(written)
    except KeyError:
        hint = did_you_mean(name, grammar.effects if is_effect else grammar.conditions)
        yield Dropped(path, "needs-module-vocabulary", f"There is no {noun} {name!r}, so it {outcome}.{hint}")
        return
    except ValueError as error:
        rule = (grammar.effects if is_effect else grammar.conditions)[name]
        takes = ", ".join(one.wire_name for one in parameters_of(rule, 2) if one.name != "subject")
        yield Dropped(path, "needs-module-vocabulary", f"The {noun} {name!r} {outcome}: {error}. It takes {takes}.")
        return
    taken = [parameter.wire_name for parameter in clause.parameters]
    for stray in written.params:
        if stray not in taken:
            detail = f"The {noun} {name!r} takes no {stray!r}.{did_you_mean(stray, taken)}"
            yield Dropped(f"{path}.params.{stray}", "no-runtime-field", detail)
    for parameter in clause.parameters:
        given, ref = clause.arguments.get(parameter.name), parameter.marker(Ref)
        if ref and given is not None and given not in (known := ref.known(rulebook.world)):
            yield Advisory(path, f"This world has no {ref.noun} {given!r}.{did_you_mean(given, known)}")


def clauses_in(value: Any, path: str) -> Iterator[tuple[str, Condition | Effect | Trigger]]:
    if isinstance(value, (Condition, Effect, Trigger)):
        yield path, value
    if isinstance(value, Definition):
        for name in _fields_with_clauses(type(value)):
            if member := getattr(value, name):
                yield from clauses_in(member, f"{path}.{to_camel(name)}")
    elif isinstance(value, Mapping):
        for key, member in value.items():
            yield from clauses_in(member, f"{path}({key})")
    elif isinstance(value, tuple):
        for position, member in enumerate(value):
            yield from clauses_in(member, f"{path}[{position}]")


@cache
def _fields_with_clauses(kind: type[Definition]) -> list[str]:
    def nests(annotation: Any) -> bool:
        is_definition = isinstance(annotation, type) and issubclass(annotation, Definition)
        return is_definition or any(map(nests, get_args(annotation)))

    return [name for name, field in kind.model_fields.items() if name == "of" or nests(field.annotation)]
