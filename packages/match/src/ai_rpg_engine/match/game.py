"""What a `Match` needs of any game: an RPG world, a board game in this process, or one in a sandbox.

Time and randomness come in as arguments, so the same players, seed, options and moves always give the same position.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeAlias

import msgspec

from ai_rpg_engine.core import Record
from ai_rpg_engine.core.values.frozen import EMPTY

Json: TypeAlias = Any
Effect: TypeAlias = Mapping[str, Any]
"""Has a `type`. With a list of player ids in `to`, only they are sent it."""
BOT_PREFIX = "bot_"


def is_bot(player_id: str) -> bool:
    return player_id.startswith(BOT_PREFIX)


def plain(value: object) -> Json:
    """A copy, as it would arrive over the wire."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Seat(Record):
    id: str
    label: str
    team: str | None = None
    role: str | None = None
    max: int | None = None


class Meta(Record):
    name: str
    min_players: int
    max_players: int
    description: str = ""
    seats: tuple[Seat, ...] = ()
    variants: tuple[Mapping[str, str], ...] = ()


class Player(Record):
    id: str
    name: str
    seat: str | None
    team: str | None
    role: str | None
    user_id: str | None


class Move(Record):
    name: str
    args: Mapping[str, Any] = EMPTY
    label: str = ""
    free: bool = False
    """It does not advance play."""
    hints: Mapping[str, Any] = EMPTY
    """What else the mover may know of it, such as `odds`, `costs` and `rash`."""


class Deadline(Record):
    """At the time `at`, in milliseconds, the match makes this move. No player can make it."""

    at: int
    move: Move
    player_id: str | None = None


class Refused(Exception):
    """Nothing has changed. `code` is stable, and `details` fill in its message in any language."""

    def __init__(self, code: str, **details: Any) -> None:
        super().__init__(code)
        self.code, self.details = code, details

    def __str__(self) -> str:
        """For the game's author and the server's log. Players are told `explain(refused)`."""
        return ": ".join([self.code, *map(str, self.details.values())])


class GameFailed(Refused):
    """The game's own code raised, ran too long or ran out of memory. Nothing has changed.

    `details["problem"]` says what went wrong and on which line. It may quote a secret, so `explain` leaves it out.
    """


class ModuleError(Exception):
    """A game's file does not load. The message begins with the file, and the line if one is at fault."""


class Position(Protocol):
    """A handle on one game's state, which the game owns. Nothing here copies an RPG's world."""

    def apply(self, player_id: str | None, move: Move, now: int) -> list[Effect]:
        """Make a player's move, or raise `Refused`."""

    def expire(self, now: int) -> list[Effect]:
        """Make the deadline's move."""

    def trial(self, seed: int) -> AbstractContextManager[None]:
        """Moves inside the `with` block are undone at its end, and roll dice of their own."""

    def view(self, player_id: str | None) -> Json:
        """All that this player is sent of the state. None is a spectator."""

    def actions(self, player_id: str) -> list[Move]:
        """Every move that would be accepted now."""

    def result(self) -> Mapping[str, Any] | None:
        """None until the end. Then `winners`, a list of ids, and perhaps `reason` and `scores`."""

    def deadline(self) -> Deadline | None: ...

    def score(self, player_id: str) -> float | None:
        """Higher is better. None if the game keeps no score."""

    def invariants(self) -> list[str]:
        """The rules that this position breaks."""

    def digest(self) -> str:
        """A hash of the whole state, secrets included."""

    def dump(self) -> bytes:
        """The whole state, for `Game.load`."""

    def checkpoint(self) -> bytes:
        """A dump, from which `changes` then counts."""

    def changes(self) -> bytes:
        """How the state differs from the last checkpoint. Loading applies this, and runs no rule."""


class Game(Protocol):
    """Holds no state of any match, so many can share it. It can be pickled, to reach worker processes."""

    meta: Meta
    has_actions: bool

    def setup(
        self, players: Sequence[Player], seed: int, options: Mapping[str, Any], now: int
    ) -> tuple[Position, list[Effect]]: ...

    def load(self, dump: bytes, changes: bytes = b"") -> Position: ...
