"""From what a user typed to a `Game`."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from .game import Game
from .module import GameModule
from .world import Rules, WorldGame

_SHIPPED = Path(__file__).parent / "games"


def shipped_games() -> dict[str, Path]:
    """The board games that come with the engine: each id, and its file."""
    return {path.stem.replace("_", "-"): path for path in sorted(_SHIPPED.glob("[!_]*.py"))}


def open_game(source: str | PathLike[str], *, trusted: bool = False, rules: Rules = ()) -> Game:
    """A starter's id, a world's path, a shipped game's id or a `.py` file. Raises `WorldError` or `ModuleError`.

    `rules` are a world's extra rule modules, or files of them. They are never sandboxed.
    """
    if isinstance(source, str) and (shipped := shipped_games().get(source)):
        return GameModule(shipped, trusted=True)
    if Path(source).suffix.lower() == ".py":
        return GameModule(source, trusted=trusted)
    return WorldGame(source, rules)
