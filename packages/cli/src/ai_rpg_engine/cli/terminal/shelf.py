"""Where a player's games are kept: a journal for each game, and the saves that they have named."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from ai_rpg_engine.core import Engine, SaveError
from ai_rpg_engine.core.journal import Journal, write_atomically

_MAX_NAME = 60


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.casefold()).strip("-")[:_MAX_NAME]


class Shelf:
    def __init__(self) -> None:
        self.folder = Path(os.environ.get("AI_RPG_ENGINE_HOME") or user_data_path("ai-rpg-engine", appauthor=False))

    def _place(self, name: str) -> Path:
        try:
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = f"{self.folder} cannot be written: {error.strerror}. Set AI_RPG_ENGINE_HOME to another folder."
            raise SaveError("save.unwritable", message) from error
        return self.folder / name

    def begin(self, engine: Engine) -> Journal:
        """A new game gets a file that no other game has had."""
        stem = f"{_slug(engine.world.id)}.{datetime.now():%Y%m%d-%H%M%S}"
        for number in count(1):
            try:
                return Journal.create(self._place("games") / f"{stem}-{number}.journal", engine)
            except SaveError as error:
                if error.code not in ("save.exists", "save.in_use"):
                    raise
        raise AssertionError

    def put_away(self, journal: Journal) -> Path:
        """Close a journal. One whose game has ended is no longer offered."""
        journal.close()
        target = self.folder / "finished" / journal.path.name
        if journal.engine.state.ending and not target.exists():
            # If it cannot be moved, it is still whole where it is.
            with suppress(OSError):
                target.parent.mkdir(exist_ok=True)
                return journal.path.replace(target)
        return journal.path

    def unfinished(self, world_id: str | None = None) -> list[Path]:
        """Newest first."""
        return _newest_first(self.folder / "games", f"{_slug(world_id) if world_id else '*'}.*.journal")

    def latest(self) -> Path | None:
        """The game that was played last, finished or not."""
        return next(iter(_newest_first(self.folder, "*/*.journal")), None)

    def named(self) -> list[Path]:
        return _newest_first(self.folder / "saves", "*.save")

    def find(self, name: str) -> Path:
        """A named save, or else a path."""
        path = self.folder / "saves" / f"save-{_slug(name)}.save"
        if path.is_file():
            return path
        if os.path.isfile(name):  # noqa: PTH113 - unlike Path.is_file, it has no quarrel with a name that is too long
            return Path(name)
        names = ", ".join(map(name_of, self.named()[:20]))
        raise SaveError(
            "save.missing", f"There is no save called {name!r}." + (f" There are: {names}." if names else "")
        )

    def keep(self, name: str, save: bytes) -> str:
        # The prefix keeps a name such as `nul` from meaning a device on Windows.
        path = self._place("saves") / f"save-{_slug(name) or f'{datetime.now():%Y%m%d-%H%M%S}'}.save"
        replaced = path.exists()
        if replaced:
            write_atomically(path.with_suffix(".previous"), path.read_bytes())
        write_atomically(path, save)
        return f'Saved as "{name_of(path)}".' + (
            f" The last of that name is now {path.with_suffix('.previous')}." if replaced else ""
        )


def name_of(save: Path) -> str:
    return save.stem.removeprefix("save-")


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda path: path.stat().st_mtime_ns, reverse=True)
