"""Failing games: the command that shows each again, its record file, and how `replay` opens that."""

from __future__ import annotations

import hashlib
import json
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import harmless, tell
from .options import fail
from .referee_options import Subject

if TYPE_CHECKING:
    from ai_rpg_engine.match import Game, MatchRecord
    from ai_rpg_engine.referee import Case, Fault

_LARGEST_RECORD = 256 * 2**20
_LAST_MOVES = 5


def reproductions(
    command: str,
    subject: Subject,
    flags: Sequence[str],
    faults: Sequence[Fault],
    records: Mapping[int, MatchRecord],
    folder: Path,
) -> list[dict[str, Any]]:
    """For each failing game, the command that plays it alone and the one that replays its record."""
    found = []
    for game, first in sorted({fault.game: fault for fault in faults}.items()):
        bots = ["--bots", ",".join(first.bots)] if command == "balance" else ["--bot", first.bots[0]]
        alone = ["--games", "1", "--seed", str(first.seed), "--players", str(len(first.bots)), *bots]
        content = [word for path in subject.content for word in ("--content", str(path))]
        words = ["ai-rpg-engine", command, subject.source, *alone, *content, *flags, *subject.flags()]
        own = [fault for fault in faults if fault.game == game]
        file = _write(subject, own, records[game], folder) if game in records else None
        named = ["--world", subject.source] if _runs_unconfined(subject.source, subject.trusted) else []
        replay = file and shlex.join(["ai-rpg-engine", "replay", str(file), *named, *subject.flags()])
        found.append({"game": game, "command": shlex.join(words), "record": file and str(file), "replay": replay})
    return found


def reproduction_lines(found: Sequence[Mapping[str, Any]]) -> list[str]:
    lines = []
    for one in found:
        lines += [f"To see game {one['game']} again:", *(f"  {one[key]}" for key in ("command", "replay") if one[key])]
    return lines


def _write(subject: Subject, faults: Sequence[Fault], record: MatchRecord, folder: Path) -> Path | None:
    """Named after what it holds, so that it never replaces another record."""
    from ai_rpg_engine.referee import Case

    path = Path(subject.source)
    source = str(path.resolve()) if path.exists() else subject.source
    text = Case(source, tuple(str(one.resolve()) for one in subject.content), tuple(faults), record).to_json()
    stem = re.sub(r"[^\w-]+", "-", Path(source).stem)[:60]
    file = folder / f"{stem}-{faults[0].kind}-{hashlib.sha256(text).hexdigest()[:8]}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text)
    except OSError as error:
        tell(f"{file} cannot be written: {error.strerror}. Name another folder with --records.")
        return None
    return file


def _runs_unconfined(source: str, trusted: bool) -> bool:
    """A record may come from anyone, and only Linux's sandbox is safe from the file that it names."""
    return Path(source).suffix.lower() == ".py" and (trusted or sys.platform != "linux")


def is_record(name: str) -> bool:
    with suppress(OSError, ValueError):
        if Path(name).is_file():
            with Path(name).open("rb") as file:
                if (head := file.read(200)).lstrip().startswith(b"{"):
                    from ai_rpg_engine.referee import Case

                    return Case.begins(head)
    return False


def replay_record(
    file: Path, source: str | None, rules: Sequence[Path], *, trusted: bool, watch: bool, to: int | None
) -> None:
    from ai_rpg_engine.match import Diverged
    from ai_rpg_engine.referee import Case

    try:
        if file.stat().st_size > _LARGEST_RECORD:
            raise ValueError(f"It has more than {_LARGEST_RECORD >> 20} MB")
        case = Case.from_json(file.read_bytes())
    except (OSError, ValueError) as error:
        fail("RECORD_DAMAGED", f"{file} cannot be read as a referee's record: {error}.")
    if not source and _runs_unconfined(case.source, trusted):
        fail("BAD_INPUT", f"This would run {case.source} unconfined. If you trust that file, name it with --world.")
    with Subject(source or case.source, list(map(Path, case.content)), rules, trusted).opened() as game:
        try:
            for line in _told(case, game, watch, to):
                print(harmless(line))
        except Diverged as diverged:
            fail("REPLAY_DIFFERS", f"{diverged}\nEither the game has changed since, or it does not follow its seed.")


def _told(case: Case, game: Game, watch: bool, to: int | None) -> Iterator[str]:
    moves = case.record.moves if to is None else case.record.moves[: max(0, to)]
    yield f"{game.meta.name}, seed {case.record.seed}: the referee recorded {len(case.record.moves):,} moves."
    for number, move in list(enumerate(moves, 1))[0 if watch else -_LAST_MOVES :]:
        mover = "deadline" if move.timed else move.player_id
        yield f"{number:>5}  {mover} {move.name} {json.dumps(move.args, ensure_ascii=False)}"
    if to is not None:
        match = case.replay(game, len(moves))
        yield from json.dumps({one.id: match.snapshot(one.id)["view"] for one in match.players}, indent=2).split("\n")
        return
    for fault in case.faults:
        yield f"Found in {fault.describe()}"
        yield from (f"  Now: {line}" for line in case.today(game, fault))
    case.replay(game)
    yield f"All {len(moves):,} moves replay the same."
