"""Reads a pack from disk, and finds all of its faults in one pass."""

import difflib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import ValidationError

from .manifest import SoundEntry, SoundPack, SoundPackError

MAX_MANIFEST_BYTES = 8 << 20
FORMATS = (".wav", ".ogg", ".flac", ".mp3")


def load_sound_pack(path: str | os.PathLike[str]) -> SoundPack:
    """Load a manifest, or the `manifest.json` of a folder. Files must exist, but are not decoded until played."""
    manifest = Path(path)
    try:
        if manifest.is_dir():
            manifest /= "manifest.json"
        document = _read(manifest)
    except OSError as error:
        raise SoundPackError(f"{manifest}: {error.strerror}.") from error
    folder = manifest.parent.resolve()
    entries = document.get("entries")
    problems = list(_entry_problems(entries, folder)) if isinstance(entries, list) else []
    try:
        # Faulty entries have been named already.
        pack = SoundPack.model_validate({"name": folder.name, **document, **({"entries": []} if problems else {})})
    except ValidationError as error:
        problems[:0] = _sentences(error)
    if problems:
        raise SoundPackError(*(f"{manifest}: {problem}" for problem in problems))
    pack._folder = folder
    return pack


def locate(folder: Path, variant: str) -> Path:
    """The file that a variant names. Raises `ValueError` unless it is a sound file inside the folder."""
    # Windows paths take both kinds of slash, so a pack means the same wherever it was written.
    name = PureWindowsPath(variant)
    if name.anchor or ".." in name.parts:
        raise ValueError(f"{variant!r} leaves the pack's folder. Copy the file in, and give its path from there.")
    if name.suffix.lower() not in FORMATS:
        raise ValueError(f"{variant!r} is not a format that can be played. Use {', '.join(FORMATS)}.")
    try:
        path = Path(os.path.realpath(folder.joinpath(*name.parts)))
        if not path.is_relative_to(folder):
            raise ValueError(f"{variant!r} is a link that leaves the pack's folder. Copy the file in.")
        if path.is_file():
            return path
        beside = [file.name for file in path.parent.iterdir()] if path.parent.is_dir() else []
    except OSError as error:
        raise ValueError(f"{variant!r} cannot be opened: {error.strerror}.") from error
    raise ValueError(f"{variant!r} is not a file in the pack's folder.{suggestion(name.name, beside)}")


def suggestion(word: str, known: Iterable[str]) -> str:
    spellings = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold(), spellings, n=1)
    return f" Did you mean {spellings[close[0]]!r}?" if close else ""


def _read(manifest: Path) -> dict[str, Any]:
    if not manifest.is_file():
        raise SoundPackError(
            f"{manifest}: no such file. Give a sound pack's manifest.json, or the folder that holds it."
        )
    if manifest.stat().st_size > MAX_MANIFEST_BYTES:
        raise SoundPackError(f"{manifest}: a manifest can be {MAX_MANIFEST_BYTES >> 20} MB at most. Split the pack.")
    try:
        document = json.loads(manifest.read_bytes(), object_pairs_hook=_without_nulls)
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].partition("\n")[0].strip()
        found = f"{error.msg} (found {rest[:40]!r})" if error.doc.strip() else "the file is empty"
        hint = "JSON allows no comments, and no comma before a closing bracket."
        raise SoundPackError(f"{manifest}:{error.lineno}:{error.colno}: not valid JSON: {found}. {hint}") from error
    except UnicodeDecodeError as error:
        raise SoundPackError(f"{manifest}: byte {error.start} is not UTF-8. Save the manifest as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise SoundPackError(f"{manifest}: not a usable manifest: {error}.") from error
    if not isinstance(document, dict):
        raise SoundPackError(f'{manifest}: a manifest is an object, such as {{"name": "harbour", "entries": []}}.')
    return document


def _without_nulls(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {key!r} is given twice in one object")
        if value is not None:
            members[key] = value
    return members


def _entry_problems(entries: list[Any], folder: Path) -> Iterator[str]:
    first_use: dict[str, int] = {}
    for index, given in enumerate(entries):
        where = f"entries[{index}]"
        if isinstance(given, dict) and isinstance(sound_id := given.get("id"), str):
            where += f" {sound_id[:100]!r}"
            if (first := first_use.setdefault(sound_id, index)) != index:
                yield f"{where}: entries[{first}] has this id too. Rename one, or list both files as its variants."
        try:
            faults = list(_file_problems(SoundEntry.model_validate(given), folder))
        except ValidationError as error:
            faults = _sentences(error)
        yield from (f"{where}: {fault}" for fault in faults)


def _file_problems(entry: SoundEntry, folder: Path) -> Iterator[str]:
    if entry.source != "file":
        return
    if not entry.variants:
        yield 'variants: names no file. List at least one, such as ["gulls.ogg"].'
    for variant in entry.variants:
        try:
            locate(folder, variant)
        except ValueError as error:
            yield f"variants: {error}"


def _sentences(error: ValidationError) -> list[str]:
    # pydantic's words for these name Python types, which mean nothing to the author of a JSON file.
    plain = {"tuple_type": "Should be a list", "model_type": "Should be an object", "dict_type": "Should be an object"}
    sentences = []
    for fault in error.errors():
        where = f"{'.'.join(map(str, fault['loc']))}: " if fault["loc"] else ""
        message = plain.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        found = "" if fault["type"] == "missing" else f" (found {fault['input']!r:.60})"
        sentences.append(f"{where}{message}{found}.")
    return sentences
