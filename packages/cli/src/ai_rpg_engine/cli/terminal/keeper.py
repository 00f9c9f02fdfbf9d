"""What only the owner of a game can do: save it by name, and turn it back."""

from __future__ import annotations

from collections import deque

from ai_rpg_engine.core import Action, Engine, World
from ai_rpg_engine.sidecar import Sidecar

from .shelf import Shelf
from .story import REFUSALS

UNDO_DEPTH = 30


def finish_the_turn(engine: Engine) -> None:
    """A game that was stopped between an action and its round is owed that round."""
    *_, last = engine.history.entries(engine.tick - 1)
    verb = engine.state.rulebook.verbs.get(last.input.verb) if isinstance(last.input, Action) else None
    refused = any(event.type.endswith(REFUSALS) for event in last.events)
    if verb and not (verb.free or refused or engine.state.ending):
        engine.advance_round()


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
        now = self.sidecar.engine
        engine = now.reopen(save) if world is now.world else Engine.deserialize(save, world, now.state.rulebook.added)
        engine.catch_up()
        return engine
