"""`sweep`: the same games, played once for each value of one number."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from ai_rpg_engine.core import World, overlay
from ai_rpg_engine.core.content.findings import Findings, closest
from ai_rpg_engine.core.content.loading import open_world, world_from
from ai_rpg_engine.core.content.manuscript import read_manuscript
from ai_rpg_engine.core.content.packs import examine
from ai_rpg_engine.match import Game, WorldGame

from .balance_report import BalanceReport, cells, label_of
from .balancing import balance
from .comparison import Change, changes
from .plans import BadRun, Settings
from .reports import Part, Report, columns, fault_lines, joined, some_of

_LONGEST_LIST = 10_000


class Point(Part):
    value: Any
    report: BalanceReport
    changes: tuple[Change, ...]
    """From the first value, on paired seeds."""

    @property
    def label(self) -> str:
        return self.value if isinstance(self.value, str) else json.dumps(self.value)


class Sweep(Report):
    path: str
    points: tuple[Point, ...]

    def metrics(self) -> list[str]:
        return list({metric: None for point in self.points for metric in point.report.intervals})

    def rows(self) -> list[tuple[str, ...]]:
        return [(label_of(metric), *(_cell(point, metric) for point in self.points)) for metric in self.metrics()]

    def summary(self, locale: str = "en") -> str:
        first = self.points[0].report
        lines = [
            f"{first.name}, by {self.path}: for each value, {first.heading()}.",
            *columns([("", *(point.label for point in self.points)), *self.rows()]),
            "Ranges are 95% confidence intervals. A * differs from the first value by more than luck.",
        ]
        if len(self.points) > 1 and all(point.report.groups == first.groups for point in self.points):
            lines.append("warn: No value made any difference. Check that the game reads this path.")
        for point in self.points:
            notes = [*map(str, point.report.warnings), *fault_lines(point.report.faults, locale)]
            lines += [f"At {point.label}: {note}" for note in notes]
        return joined(lines)


def _cell(point: Point, metric: str) -> str:
    if (estimate := point.report.intervals.get(metric)) is None:
        return ""
    value, interval = cells(metric, estimate)
    clear = any(change.metric == metric and change.is_clear for change in point.changes)
    return f"{value}{'*' * clear} ({interval})"


def sweep(
    game: Game,
    path: str,
    values: Sequence[Any],
    *,
    bots: Sequence[str] | str | None = None,
    **settings: Unpack[Settings],
) -> Sweep:
    """`path` is `options.NAME`, or in a world a place in its files, such as `entities.ash-ghoul.baseResources.hp`."""
    if not values:
        raise BadRun("A sweep needs at least one value.")
    if not all(keys := path.split(".")) or keys in (["options"], ["content"]):
        raise BadRun(f"{path!r} is not a path. Write one like options.target or entities.ghoul.baseResources.hp.")
    # Every value is checked before any game is played.
    variants = [_varied(game, settings.get("options") or {}, keys, value) for value in values]
    reports = []
    for number, (varied, options) in enumerate(variants):
        own: Settings = {**settings, "options": options}
        if progress := settings.get("progress"):
            own["progress"] = partial(_overall, progress, number, len(values))
        reports.append(balance(varied, bots=bots, **own))
    points = (
        Point(value, report, () if report is reports[0] else changes(reports[0], report))
        for value, report in zip(values, reports, strict=True)
    )
    return Sweep(all(report.ok for report in reports), path, tuple(points))


def _overall(progress: Callable[[int, int], object], number: int, runs: int, done: int, games: int) -> None:
    progress(number * games + done, runs * games)


def _varied(game: Game, options: Mapping[str, Any], keys: list[str], value: Any) -> tuple[Game, Mapping[str, Any]]:
    if keys[0] == "options" or not isinstance(game, WorldGame):
        return game, with_option(options, keys[1:] if keys[0] == "options" else keys, value)
    varied = copy.copy(game)
    varied.world = _edited(game.world, keys[1:] if keys[0] == "content" else keys, value)
    return varied, options


def with_option(options: Mapping[str, Any], keys: Sequence[str], value: Any) -> Mapping[str, Any]:
    """A copy with one value set. Missing levels are made: a list where the next key is a number."""
    changed: Mapping[str, Any] = _with(options, keys, value, making=True)
    return changed


def _edited(world: World, keys: list[str], value: Any) -> World:
    """Loaded again from its files, so that the value is checked and takes effect just as an edit would."""
    if (source := world.source) is None:
        raise BadRun("This world came from no file, so only its options can be swept.")
    manuscripts = [open_world(source.base)[0], *(read_manuscript(Path(path)) for path in source.content)]
    for at in reversed(range(len(manuscripts))):
        try:
            manuscripts[at] = replace(manuscripts[at], data=_with(manuscripts[at].data, keys, value, making=False))
            break
        except BadRun:
            if not at:
                raise
    edited = world_from(manuscripts[0], source, gated=False)
    for manuscript in manuscripts[1:]:
        pack = examine(findings := Findings(manuscript), forgiving=True)
        findings.refuse_if_faulty()
        edited = overlay(edited, pack, None)
    return edited


def _with(node: Any, keys: Sequence[str], value: Any, *, making: bool, depth: int = 0) -> Any:
    if depth == len(keys):
        return value
    key, place = keys[depth], ".".join(keys[:depth]) or "The world"
    if node is None and (making or depth == len(keys) - 1):
        node = [] if key.isdecimal() else {}
    if isinstance(node, Mapping):
        # In a world, a field and one of its members may be new, as the loader will check them.
        if key not in node and not making and (not depth or depth < len(keys) - 2):
            raise _absent(place, key, list(map(str, node)))
        return {**node, key: _with(node.get(key), keys, value, making=making, depth=depth + 1)}
    if not isinstance(node, (list, tuple)):
        raise BadRun(f"{place} is {node!r}, which has no {key!r} in it.")
    members, ids = list(node), [str(one.get("id", "")) if isinstance(one, Mapping) else "" for one in node]
    at = ids.index(key) if key in ids else int(key) if key.isdecimal() and len(key) < 9 else None
    if at is None or at >= (_LONGEST_LIST if making else len(members)):
        raise _absent(place, key, [one or str(number) for number, one in enumerate(ids)])
    members += [None] * (at + 1 - len(members))
    members[at] = _with(members[at], keys, value, making=making, depth=depth + 1)
    return members


def _absent(place: str, key: str, known: list[str]) -> BadRun:
    hint = f"Did you mean {close!r}?" if (close := closest(key, known)) else f"It has: {some_of(known) or 'nothing'}."
    return BadRun(f"{place} has no {key!r}. {hint}")
