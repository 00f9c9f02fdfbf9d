"""Everything that is wrong with a world, or can never happen in it, each with its file and line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from typing import Any, Literal

from pydantic import ValidationError

from ..content.documents import At
from ..content.findings import MAX_FAULTS, Findings
from ..content.gate import pass_gate
from ..content.intake import Advisory, Caution, Dropped, Note, Problem, WorldError
from ..content.loading import Written, collector_paused, open_world, read_manifest, world_from
from ..content.manuscript import Manuscript
from ..content.packs import examine, is_export
from ..content.references import ids_of
from ..content.schema.base import listed
from ..content.schema.grammar import Condition, Effect
from ..content.world import World
from ..engine import Engine
from ..kernel.modules import Module
from ..kernel.review import clauses_of, review_clause
from ..kernel.rulebook import Rulebook
from .dead_ends import Remark, dead_ends
from .lines import Lines
from .slips import cut_texts, slips
from .vocabulary import vocabulary

# What a condition or an effect can name: the key in a pack, and the table in a world.
_HOMES = {
    "zone": ("zones", "zones"),
    "item": ("items", "items"),
    "person": ("entities", "blueprints"),
    "quest": ("quests", "quests"),
}


@dataclass(frozen=True)
class Report:
    errors: tuple[Problem, ...] = ()
    """Mistakes. Most keep the world from loading, and the rest are words that no rule knows."""
    warnings: tuple[Problem, ...] = ()
    """What has no effect, or can never happen."""
    notes: tuple[Problem, ...] = ()
    """Defaults, repairs and guesses."""
    world: World | None = None
    """None if it does not load."""

    @property
    def ok(self) -> bool:
        return not self.errors


@collector_paused()
def validate_world(
    source: Written,
    modules: Sequence[Module] = (),
    *,
    manifest: str | PathLike[str] | None = None,
    gate: bool = True,
    unresolved_ai_profile: Literal["fail", "warn"] | None = None,
) -> Report:
    """Check whatever `load_world` takes. `manifest` is held to the gate in place of one that lies beside an export.

    An unknown AI profile fails by default only in a hand-written world with no `modules`, which might have added it.
    """
    try:
        manuscript, origin = open_world(source)
    except WorldError as refusal:
        return Report(refusal.problems)
    lines, by_hand = Lines(manuscript), not is_export(manuscript.data)
    errors, notes = _gate(manuscript, manifest) if gate and manifest else ([], [])
    try:
        world = world_from(manuscript, origin, gated=gate and not manifest)
    except WorldError as refusal:
        words = islice(_unknown_words(manuscript, vocabulary(modules)), MAX_FAULTS) if by_hand else ()
        return Report(_in_order([*refusal.problems, *errors, *(lines.problem(*found) for found in words)]))

    engine = Engine(world, modules=modules)
    rulebook, intake = engine.state.rulebook, engine.intake.plus(notes)
    mistakes = {note for clause in world.derived(clauses_of) if by_hand for note in review_clause(rulebook, *clause)}
    strict = unresolved_ai_profile == "fail" if unresolved_ai_profile else by_hand and not modules
    warnings: list[Problem] = []
    guesses = []
    every: list[Note] = [*intake.dropped, *intake.advisories, *intake.warnings]
    for note in every:
        if note in mistakes:
            errors.append(lines.problem(_remark(note, _slip_code(note))))
        elif isinstance(note, Caution):
            fails = strict and note.code == "UNRESOLVED_AI_PROFILE"
            (errors if fails else warnings).append(lines.problem(_remark(note, note.code)))
        elif isinstance(note, Dropped):
            warnings.append(lines.problem(_remark(note, "pack.no_effect")))
        else:
            guesses.append(lines.problem(_remark(note, "pack.note")))
    if modules:
        message = "Rule modules may set any flag and open any door, so nothing is called out of reach."
        guesses.append(Problem("pack.note", "", "", message))
    else:
        warnings += map(lines.problem, dead_ends(world, rulebook.grammar))
        warnings += map(lines.problem, slips(engine, manuscript)) if by_hand else ()
    warnings += cut_texts(manuscript)
    return Report(_in_order(errors), _in_order(warnings), _in_order(guesses), world)


def _gate(manuscript: Manuscript, manifest: str | PathLike[str]) -> tuple[list[Problem], list[Advisory]]:
    try:
        return [], pass_gate(examine(Findings(manuscript)), read_manifest(manifest))
    except WorldError as refusal:
        return list(refusal.problems), []


def _unknown_words(manuscript: Manuscript, rulebook: Rulebook) -> Iterator[tuple[Remark, At]]:
    """In a world that does not load, each condition, effect and event can still be held to the rules by itself."""
    with suppress(WorldError):
        pack = examine(Findings(manuscript))
        # With no world to ask, an id can be judged only against a list in which every record has one.
        defined = {noun: ids for noun, (key, _) in _HOMES.items() if (ids := ids_of(pack.data.get(key)))}
        tables: dict[str, Any] = {_HOMES[noun][1]: ids for noun, ids in defined.items()}
        rulebook.world = replace(rulebook.world, **tables)
        judged = tuple(f"This world has no {noun} " for noun in defined)
        for kind, written, at in pack.survey.clauses:
            for position, member in enumerate(listed(written)):
                with suppress(ValidationError):
                    for clause in _with_parts(kind.model_validate(member)):
                        for note in review_clause(rulebook, "", clause):
                            if isinstance(note, Dropped) or note.message.startswith(judged):
                                yield _remark(note, _slip_code(note)), (*at, position) if member is not written else at


def _with_parts(clause: Any) -> Iterator[Any]:
    yield clause
    parts = clause.of if isinstance(clause, Condition) else [clause.when] if isinstance(clause, Effect) else ()
    for part in filter(None, parts):
        yield from _with_parts(part)


def _slip_code(note: Note) -> str:
    return "pack.unknown_word" if isinstance(note, Dropped) else "pack.unknown_id"


def _remark(note: Note, code: str) -> Remark:
    message, asks, close = (note.detail if isinstance(note, Dropped) else note.message).partition(" Did you mean")
    return Remark(code, note.path, message, f"{asks}{close}".strip())


def _in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line or 0)))
