"""What only the owner of a game can do: save it by name, and turn it back."""

from __future__ import annotations

from collections import deque

from ai_rpg_engine.core import Engine, World
from ai_rpg_engine.sidecar import Sidecar

from .shelf import Shelf

UNDO_DEPTH = 30


class Keeper:
    def __init__(self, sidecar: Sidecar, shelf: Shelf) -> None:
        self.sidecar, self._shelf = sidecar, shelf
        self.earlier: deque[bytes] = deque(maxlen=UNDO_DEPTH)
        """The game before each of the last turns."""

    def mark(self) -> bytes:
        return self.sidecar.engine.serialize()

    def save(self, name: str) -> str:
        return self._shelf.keep(name, self.mark())

    def undo(self) -> None:
        self.sidecar.replace(self.reopened(self.earlier[-1], self.sidecar.engine.world))
        self.earlier.pop()

    def reopened(self, save: bytes, world: World) -> Engine:
        """The world may have been edited since the save was made."""
        engine = Engine.deserialize(save, world, self.sidecar.engine.state.rulebook.added)
        engine.catch_up()
        return engine
