"""All that an author wrote, from one file or a folder of them, as one piece of data that remembers its sources."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .documents import MAX_BYTES, TOO_BIG, YAML_SUFFIXES, At, Document, Unreadable, read_document
from .intake import Problem, Stage, WorldError

EXPORT_FILE = "content-pack.json"
MAX_FILES = 5_000


@dataclass(eq=False)
class Manuscript:
    documents: list[Document]
    data: dict[str, Any]
    path: Path | None = None
    folder: Path | None = None
    clashes: list[tuple[At, Document]] = field(default_factory=list)
    """What a later file says again."""
    _origins: dict[At, tuple[Document, At]] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document, path: Path | None = None) -> Manuscript:
        return cls([document], document.data, path, path.parent if path else None)

    def origin(self, at: At) -> tuple[Document, At]:
        """The file that holds a value, and where in that file it is."""
        for length in (2, 1):
            if found := self._origins.get(at[:length]):
                return found[0], (*found[1], *at[length:])
        return self.documents[0], at

    def add(self, document: Document) -> None:
        """Lists are joined and mappings are merged."""
        self.documents.append(document)
        for key, value in document.data.items():
            if value is None:
                continue
            self._origins.setdefault((key,), (document, (key,)))
            if isinstance(value, list) and isinstance(joined := self.data.setdefault(key, []), list):
                for position, member in enumerate(value):
                    self._origins[key, len(joined)] = document, (key, position)
                    joined.append(member)
            elif isinstance(value, dict) and isinstance(merged := self.data.setdefault(key, {}), dict):
                for name, member in value.items():
                    self._put(merged, (key, name), member, document)
            else:
                self._put(self.data, (key,), value, document)

    def _put(self, into: dict[Any, Any], at: At, value: Any, document: Document) -> None:
        if at[-1] not in into:
            into[at[-1]], self._origins[at] = value, (document, at)
        elif into[at[-1]] != value:
            self.clashes.append((at, document))


def read_manuscript(path: Path) -> Manuscript:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return read_file(path, "content")
    if os.path.lexists(path / EXPORT_FILE):
        return read_file(path / EXPORT_FILE, "content")
    documents: dict[Path, Document] = {}
    problems: dict[Path, Problem] = {}
    for file in _world_files(path):
        try:
            documents[file] = read_document(file)
        except Unreadable as error:
            problems[file] = error.problem(file)
    sounds = [pack for document in documents.values() if (pack := _sound_pack(document, path))]
    wanted = [file for file in (*documents, *problems) if not any(map(file.is_relative_to, sounds))]
    if faults := [problems[file] for file in wanted if file in problems]:
        raise WorldError("content", faults)
    if not wanted:
        hint = f"Give a folder of .yaml or .json files, or an export's folder with its {EXPORT_FILE}."
        raise WorldError("world", [Problem("world.empty", str(path), "", "This folder holds no world.", hint)])
    manuscript = Manuscript([], {}, path, path)
    for file in wanted:
        manuscript.add(documents[file])
    return manuscript


def read_file(path: Path, stage: Stage) -> Manuscript:
    try:
        return Manuscript.of(read_document(path), path)
    except Unreadable as error:
        raise WorldError(stage, [error.problem(path)]) from None


def _world_files(folder: Path) -> list[Path]:
    files: list[Path] = []
    seen = size = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        seen += len(folders) + len(names)
        if seen > MAX_FILES:
            message = f"This folder holds more than {MAX_FILES:,} files."
            raise WorldError("content", [Problem("file.too_many", str(folder), "", message, TOO_BIG[2])])
        files += [file for name in names if _is_content(file := Path(parent, name))]
    for file in files:
        size += file.stat().st_size if file.is_file() else 0
        if size > MAX_BYTES:
            raise WorldError("content", [Unreadable(*TOO_BIG).problem(folder)])
    return sorted(files, key=lambda file: file.parts)


def _is_content(file: Path) -> bool:
    name = file.name.lower()
    if name.endswith(".json"):
        return not name.startswith((".", "manifest")) and name != "pack-meta.json" and ".schema." not in name
    return name.endswith(YAML_SUFFIXES) and not name.startswith(".")


def _sound_pack(document: Document, folder: Path) -> Path | None:
    """What a file's `sounds.pack` keeps out of the world: a folder, or a manifest that lies among the world's files."""
    match document.data:
        case {"sounds": {"pack": str(name)}} if (pack := folder / name) != folder:
            is_manifest = pack.suffix.lower() in (".json", *YAML_SUFFIXES)
            return pack.parent if is_manifest and pack.parent != folder else pack
    return None
