"""Copies the kit into a Godot project, and tells its own earlier files from the user's."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

ADDON = "addons/ai_rpg_engine"
_EXAMPLE = "ai_rpg_example"
_PROJECT = "project.godot"
# The digests of what was installed, so that a newer kit may replace files that nobody has edited.
_RECEIPT = f"{ADDON}/installed.sha256"
_KIT = Path(__file__).parent


class KitError(Exception):
    """Why the kit was not installed, and what to do about it."""


class Installed(NamedTuple):
    written: list[str]
    """Paths within the project. A file that was already up to date is not among them."""
    new_project: bool


def install_kit(
    folder: str | os.PathLike[str],
    *,
    example: bool = False,
    force: bool = False,
    sounds: Mapping[str, bytes] | None = None,
) -> Installed:
    """Install the addon, with `sounds` by file name. `example` adds the example host, and a project if need be.

    Raises `KitError`, having written nothing, if a file of the user's is in the way and `force` is not given.
    An existing project.godot is never changed.
    """
    project = Path(folder)
    new_project = not (project / _PROJECT).is_file()
    if new_project and not example:
        raise KitError(
            f"{project} holds no {_PROJECT}. Name a Godot project's folder, or add --example to start one there."
        )
    files = _files_in(ADDON) | {f"{ADDON}/sounds/{name}": wav for name, wav in (sounds or {}).items()}
    if example:
        files |= _files_in(_EXAMPLE)
    if new_project:
        files[_PROJECT] = (_KIT / _PROJECT).read_bytes()
    try:
        return Installed(_copy(files, project, force), new_project)
    except OSError as error:
        raise KitError(
            f"Cannot install at {error.filename or project}: {error.strerror}. Choose a folder you can write to."
        ) from error


def _files_in(folder: str) -> dict[str, bytes]:
    return {f"{folder}/{file.name}": file.read_bytes() for file in sorted((_KIT / folder).iterdir())}


def _copy(files: Mapping[str, bytes], project: Path, force: bool) -> list[str]:
    receipt = project / _RECEIPT
    lines = receipt.read_text("utf-8-sig", "replace").splitlines() if receipt.exists() else []
    installed = {name: digest for digest, _, name in (line.partition("  ") for line in lines)}
    wanted = {name: _digest(content) for name, content in files.items()}
    found = {name: _digest((project / name).read_bytes()) for name in files if (project / name).exists()}
    edited = [name for name, digest in found.items() if digest not in (wanted[name], installed.get(name))]
    if edited and not force:
        raise KitError(
            f"{project} has its own {', '.join(edited)}. Move your work elsewhere, or add --force to overwrite it."
        )
    changed = [name for name in files if found.get(name) != wanted[name]]
    for name in changed:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(files[name])
    receipt.write_text("".join(f"{digest}  {name}\n" for name, digest in sorted((installed | wanted).items())), "utf-8")
    return changed


def _digest(content: bytes) -> str:
    # git may have changed the line endings, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
