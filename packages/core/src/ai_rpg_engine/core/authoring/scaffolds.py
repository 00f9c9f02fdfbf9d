"""Writes a first world, and adds records to one without disturbing what its author wrote."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from string import Template
from textwrap import indent
from typing import Any

import yaml

from ..content.documents import YAML_SUFFIXES
from ..content.guesses import name_from, words
from ..content.intake import WorldError
from ..content.loading import load_world, open_world, starter_paths, world_from
from ..content.world import World
from ..content.yaml_reader import YamlReader
from ..values.frozen import Record
from .json_schema import json_schema

_HERE = Path(__file__).parent
_RECORDS: dict[str, str] = yaml.safe_load((_HERE / "records.yaml").read_bytes())
KINDS = tuple(_RECORDS)
_SCHEMA_LINE = "# yaml-language-server: $schema=world.schema.json\n"


class AuthoringError(ValueError):
    """A file that was not written, and why."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code


class Added(Record):
    id: str
    file: Path


def create_starter(folder: Path, name: str | None = None, *, like: str | None = None, force: bool = False) -> Path:
    """Write a small world, or a copy of the starter `like`, into a folder with its schema. Returns the world's file."""
    file = folder / "world.yaml"
    if like and like not in (known := starter_paths()):
        raise AuthoringError("UNKNOWN_STARTER", f"There is no starter {like!r}. Choose from {', '.join(known)}.")
    with _writing(folder):
        name = name or folder.resolve().name
        if not force and folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise AuthoringError("EXISTS", f"{folder} is not empty. Name another, or add --force to write into it.")
        folder.mkdir(parents=True, exist_ok=True)
        fields = {"id": _id_for(name) or "world", "title": _title_for(name)}
        text = (starter_paths()[like] if like else _HERE / "first_world.yaml").read_text("utf-8")
        if like:
            # A copy has an id of its own, so that its saved games are not taken for the starter's.
            text = _SCHEMA_LINE + re.sub(rf"\bid: {like}\b", "id: $id", text, count=1)
        file.write_text(_filled(text, fields), "utf-8")
        (folder / "world.schema.json").write_text(json.dumps(json_schema(), indent=2) + "\n", "utf-8")
    return file


def write_record(kind: str, name: str, file: Path | None = None, *, force: bool = False) -> Added:
    """Write a record as a file of its own, `<id>.json` unless one is named. It can join any world's folder."""
    record_id, key, member = _record(kind, name, None)
    file = file or Path(f"{record_id}.json")
    text = f"{key}:\n{indent(member, '  ')}"
    with _writing(file):
        if file.exists() and not force:
            raise AuthoringError("EXISTS", f"{file} exists. Name another with --out, or add --force to overwrite it.")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text if file.suffix.lower() in YAML_SUFFIXES else _as_json(_read(text)), "utf-8")
    return Added(record_id, file)


def add_record(kind: str, name: str, world_path: Path) -> Added:
    """Add a record to a world's file or folder, beside the last of its kind. If the world does not load, nothing is."""
    if str(world_path) in starter_paths() and not world_path.exists():
        text = f"A starter cannot be changed. Copy it first: ai-rpg-engine create-starter my-world --from {world_path}"
        raise AuthoringError("NOT_ADDED", text)
    manuscript, origin = open_world(world_path)
    record_id, key, member = _record(kind, name, world_from(manuscript, origin, gated=False))
    if any(str(record.get("id")) == record_id for record in manuscript.data.get(key) or ()):
        raise AuthoringError("EXISTS", f"This world already has the {kind} {record_id!r}. Choose another name.")
    homes = [document for document in manuscript.documents if key in document.data]
    document = homes[-1] if homes else manuscript.origin(("zones",))[0]
    file, encoding = Path(document.file), json.detect_encoding(document.text)
    text = document.text.decode(encoding)
    if file.suffix.lower() in YAML_SUFFIXES:
        grown = _with_member(text.replace("\r\n", "\n"), key, member)
    else:
        grown = _as_json({**document.data, key: [*(document.data.get(key) or ()), *_read(member)]})
    with _writing(file):
        file.write_text(grown, encoding, newline="\r\n" if "\r\n" in text else "\n")
        try:
            load_world(world_path)
        except WorldError as refusal:
            file.write_bytes(document.text)
            text = f"The world would not load with this {kind}, so it is unchanged. Try --out FILE.\n{refusal}"
            raise AuthoringError("NOT_ADDED", text) from None
    return Added(record_id, file)


def _record(kind: str, name: str, world: World | None) -> tuple[str, str, str]:
    """Its id, the list that it joins, and its YAML as a member of that list."""
    kind = "entity" if kind in ("npc", "person") else kind
    if kind not in KINDS:
        raise AuthoringError("UNKNOWN_KIND", f"There is no kind {kind!r}. Choose from {', '.join(KINDS)}.")
    if not (record_id := _id_for(name)):
        raise AuthoringError("BAD_NAME", f"An id cannot be made of {name!r}. Use a name with a letter from a to z.")
    fields: dict[str, Any] = {"id": record_id, "title": _title_for(name), "start": None, "exits": [], "speakers": []}
    if world:
        talking = {speaker_id for dialogue in world.dialogues.values() for speaker_id in dialogue.speakers}
        friends = [person.id for person in world.blueprints.values() if person.zone_id and person.type != "enemy"]
        named = set(words(record_id))
        friends.sort(key=lambda key: (-len(named & set(words(key))), key in talking))
        fields |= {"start": world.start, "exits": [world.start], "speakers": friends[:1]}
    key, member = _filled(_RECORDS[kind], fields).split(":\n", 1)
    return record_id, key, member


def _id_for(name: str) -> str:
    return "-".join(words(unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()))[:200]


def _title_for(name: str) -> str:
    return name_from(name) if name == _id_for(name) else "".join(filter(str.isprintable, name)).strip() or "World"


def _filled(template: str, fields: Mapping[str, Any]) -> str:
    def spelt(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(spelt, value))}]"
        is_plain = isinstance(value, str) and re.fullmatch(r"\w[\w '-]*", value) and _read(value) == value
        return value if is_plain else json.dumps(value, ensure_ascii=False)

    return Template(template).safe_substitute({name: spelt(value) for name, value in fields.items()})


def _with_member(text: str, key: str, member: str) -> str:
    """YAML with one more member in the list `key`. Text is only ever inserted, so comments and layout stay."""
    text = text if text.endswith("\n") else f"{text}\n"
    root: Any = yaml.compose(text, yaml.CSafeLoader)
    name, members = next(((name, value) for name, value in root.value if name.value == key), (None, None))
    if name is None or members is None:
        if root.flow_style:
            return _after(text, root.value[-1][1], f"{key}: {_on_one_line(_read(member))}")
        lines, last = text.split("\n"), root.end_mark.line
        added = indent(f"\n{key}:\n{indent(member.rstrip(), '  ')}", " " * root.start_mark.column)
        return "\n".join([*lines[:last], added, *lines[last:]])
    if not isinstance(members, yaml.SequenceNode) or not members.value:
        start, end = name.end_mark.index, members.end_mark.index
        remark, rest = text[end:].split("\n", 1)
        return f"{text[:start]}:{remark}\n{indent(member, ' ' * (name.start_mark.column + 2))}{rest}"
    if members.flow_style:
        return _after(text, members.value[-1], _on_one_line(_read(member)[0]))
    # The list runs up to the next key, whose own comments and blank lines come before it.
    lines, last = text.split("\n"), members.end_mark.line
    while lines[last - 1].startswith("#") or not lines[last - 1].strip():
        last -= 1
    margin = next(line for line in lines[members.start_mark.line :] if line.lstrip().startswith("-")).find("-")
    return "\n".join([*lines[:last], "", indent(member.rstrip(), " " * margin), *lines[last:]])


def _after(text: str, node: Any, more: str) -> str:
    return f"{text[: node.end_mark.index]}, {more}{text[node.end_mark.index :]}"


def _on_one_line(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)


def _read(text: str) -> Any:
    return YamlReader(text.encode()).read()


def _as_json(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AuthoringError("NOT_WRITTEN", f"{path} cannot be written: {error.strerror}. Check the path.") from None
