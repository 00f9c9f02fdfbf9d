"""How a starter's id, a path or a mapping becomes a `World`. Whatever goes wrong is a `WorldError`."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from ..values.frozen import Record
from .assembly import assemble
from .documents import Document
from .findings import Findings, closest
from .gate import Manifest, pass_gate
from .intake import Problem, WorldError
from .manuscript import EXPORT_FILE, Manuscript, read_file, read_manuscript
from .packs import Pack, examine
from .shapes import cleaned
from .world import Source, World

Written: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
_STARTERS = Path(__file__).parent.parent / "starters"


class Starter(Record):
    id: str
    title: str
    tagline: str


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes many objects and no garbage, and looking for some would take a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def starters() -> tuple[Starter, ...]:
    """The worlds that come with the engine."""
    about = {name: read_manuscript(path).data["meta"] for name, path in starter_paths().items()}
    return tuple(Starter(name, meta["name"], meta["tagline"]) for name, meta in about.items())


def load_world(source: Written) -> World:
    """Load a starter by its id, a JSON or YAML file, a folder of them, or the same data as a mapping."""
    return world_from(*open_world(source), gated=True)


def find_world(source: Source) -> World:
    """The world that a save was made in, as its files are now. It passed the gate when the game began."""
    world = world_from(*open_world(source.base), gated=False)
    for path in source.content:
        world = overlay(world, read_pack(_existing(path)), None)
    return world


@collector_paused()
def read_pack(path: str | os.PathLike[str]) -> Pack:
    """Read a pack to lay over a world."""
    findings = Findings(read_manuscript(Path(path)))
    pack = examine(findings, forgiving=True)
    findings.refuse_if_faulty()
    return replace(pack, notes=tuple(findings.notes()))


def read_manifest(path: str | os.PathLike[str]) -> Manifest:
    findings = Findings(manuscript := read_file(Path(path), "manifest"))
    try:
        data = cleaned(manuscript.data, findings)
        findings.refuse_if_faulty()
    except WorldError as refusal:
        raise WorldError("manifest", refusal.problems) from None
    return Manifest(manuscript, data)


@collector_paused()
def overlay(world: World, pack: Pack, manifest: Manifest | None) -> World:
    """A new world: `pack` laid over `world`, whose id, hero and start stay. Without a manifest there is no gate."""
    source = world.source
    if source and pack.path:
        source = Source(source.base, (*source.content, str(pack.path.resolve())))
    merged = assemble(pack, world, Findings(pack.manuscript), source)
    return _admitted(merged, pack, manifest) if manifest else merged


@collector_paused()
def open_world(source: Written) -> tuple[Manuscript, Source | None]:
    """The first half of `load_world`: the files as plain data, and what will find them again."""
    if isinstance(source, Mapping):
        return Manuscript.of(Document(source)), None
    if isinstance(source, str) and (starter := starter_paths().get(source)):
        return read_manuscript(starter), Source(source)
    path = _existing(source)
    return read_manuscript(path), Source(str(path.absolute()))


@collector_paused()
def world_from(manuscript: Manuscript, origin: Source | None, *, gated: bool) -> World:
    """The second half of `load_world`. An export's manifest is held to the gate only if `gated`."""
    findings = Findings(manuscript)
    pack = examine(findings)
    world = assemble(pack, None, findings, origin)
    if not pack.path or pack.path.name != EXPORT_FILE or not (beside := pack.path.with_name("manifest.json")).exists():
        return world
    manifest, about = read_manifest(beside), pack.content.meta
    world = replace(
        world,
        id=(about and about.id) or manifest.id or world.id,
        title=(about and about.name) or manifest.title or world.title,
    )
    return _admitted(world, pack, manifest) if gated else world


def _admitted(world: World, pack: Pack, manifest: Manifest) -> World:
    modules = tuple(dict.fromkeys((*world.wanted_modules, *manifest.modules)))
    return replace(world, intake=world.intake.plus(pass_gate(pack, manifest)), wanted_modules=modules)


def starter_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_STARTERS.iterdir()) if path.name[0].isalnum()}


def _existing(source: str | os.PathLike[str]) -> Path:
    name = os.fspath(source)
    if os.path.lexists(name):
        return Path(name)
    known = starter_paths()
    close = closest(name, known) or next((starter for starter in known if name and name.lower() in starter), None)
    hint = f"Did you mean {close!r}? " if close else ""
    hint += f"Give a path, or one of the starters: {', '.join(known)}."
    raise WorldError(
        "world", [Problem("world.unknown", "", "", f"There is no starter, file or folder {name!r}.", hint)]
    )
