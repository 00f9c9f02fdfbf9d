"""`GameModule`: a board or card game in one Python file, as a `Game`.

The state stays here, as JSON text, and goes out with every call. So a call that fails, however it fails, loses nothing.
"""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from hashlib import blake2b
from importlib.util import decode_source
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, Self

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ai_rpg_engine.core import Record

from .game import Deadline, Effect, GameFailed, Json, Meta, ModuleError, Move, Player, Refused
from .script import DONE, FAILED, ILLEGAL, Script

MAX_SOURCE = 2 * 2**20
MAX_PLAYERS = 99
_encode = msgspec.json.Encoder().encode


class _Runner(Protocol):
    def answer(self, request: bytes) -> bytes: ...

    def close(self) -> None: ...


class _InProcess:
    def __init__(self, source: str, filename: str) -> None:
        self._script, self._lock = Script(source, filename), threading.Lock()

    def answer(self, request: bytes) -> bytes:
        with self._lock:
            return self._script.answer(request)

    def close(self) -> None:
        """There is no child to end."""


class _Description(Record):
    meta: Any
    meta_line: int | None
    functions: frozenset[str]


class _Outcome(Record):
    state: Raw
    effects: list[dict[str, Any]]
    deadline: Deadline | None
    result: dict[str, Any] | None


class _Moment(Record):
    """A whole position. `count` is how many moves led to it, and picks the next move's dice."""

    players: tuple[Player, ...]
    options: Mapping[str, Any]
    seed: int
    count: int
    state: Raw
    deadline: Deadline | None
    result: Mapping[str, Any] | None


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


_Changes = tuple[int, Raw, Deadline | None, Mapping[str, Any] | None]
_DICT, _MOVES, _TEXTS = dict[str, Any], list[Move], list[str]


class GameModule:
    """Safe to share between threads and matches. Unless `trusted`, the file never runs in this process."""

    def __init__(
        self, path: str | PathLike[str], *, trusted: bool = False, timeout_ms: int = 500, memory_mb: int = 256
    ) -> None:
        self.path, self.sandboxed = Path(path), not trusted
        self._limits = timeout_ms, memory_mb
        self._source = _read(self.path)
        try:
            description = self.ask(_Description, "describe")
            self.meta = self._checked_meta(description)
        except GameFailed as failure:
            self.close()
            raise ModuleError(failure.details["problem"]) from None
        self.functions: frozenset[str] = description.functions
        """Which of `actions`, `bot`, `score`, `sample`, `disguise` and the rest the file defines."""
        self.has_actions = "actions" in self.functions

    def _checked_meta(self, description: _Description) -> Meta:
        try:
            meta = msgspec.convert(description.meta, Meta)
            if not 1 <= meta.min_players <= meta.max_players <= MAX_PLAYERS:
                raise ValueError(f"minPlayers and maxPlayers must be in that order, from 1 to {MAX_PLAYERS}")
        except ValueError as error:
            place = f"{self.path}:{description.meta_line}" if description.meta_line else self.path
            raise GameFailed("moduleError", problem=f"{place}: `meta` is wrong: {error}") from None
        return meta

    @cached_property
    def _runner(self) -> _Runner:
        if not self.sandboxed:
            return _InProcess(self._source, str(self.path))
        from .sandbox import Pool

        return Pool(self._source, str(self.path), *self._limits)

    def __getstate__(self) -> dict[str, Any]:
        """A copy in another process plays the same text, even if the file has been edited since."""
        return {key: value for key, value in vars(self).items() if key != "_runner"}

    def close(self) -> None:
        """End the children. Any later call starts a new one."""
        if runner := vars(self).pop("_runner", None):
            runner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, shape: Any, name: str, *arguments: Any) -> Any:
        """Call into the file. Its reply is only ever read as JSON, and must have this shape."""
        reply = self._runner.answer(_encode((name, *arguments)))
        kind, body = reply[:1], reply[1:]
        try:
            if kind == DONE:
                return _decoder(shape).decode(body)
            if kind == ILLEGAL:
                code, reason = _decoder(tuple[str, str]).decode(body)
                raise Refused(code, reason=reason) if reason else Refused(code)
            problem = json.loads(body) if kind == FAILED else f"{self.path}: `{name}` gave no reply."
        except (ValueError, RecursionError) as error:
            problem = f"{self.path}: What `{name}` gave has the wrong shape: {error}"
        # It ends up in terminals, and the file chose its words.
        raise GameFailed("moduleError", problem="".join(c if c.isprintable() else " " for c in str(problem)))

    def setup(
        self, players: Sequence[Player], seed: int, options: Mapping[str, Any], now: int
    ) -> tuple[ModulePosition, list[Effect]]:
        position = ModulePosition(self, _Moment(tuple(players), options, seed, 0, Raw(b"{}"), None, None))
        return position, position.advance(("setup",), "", now, None)

    def load(self, dump: bytes, changes: bytes = b"") -> ModulePosition:
        at = _decoder(_Moment).decode(dump)
        if changes:
            at = _Moment(at.players, at.options, at.seed, *_decoder(_Changes).decode(changes))
        return ModulePosition(self, at)


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise ModuleError(f"{path}: There is no such file.")
        if path.stat().st_size > MAX_SOURCE:
            raise ModuleError(f"{path}: A game's file may have at most {MAX_SOURCE >> 20} MB.")
        return decode_source(path.read_bytes())
    except OSError as error:
        raise ModuleError(f"{path}: It cannot be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeDecodeError):
        raise ModuleError(f"{path}: It is not UTF-8 text. Save it as UTF-8.") from None


def _dice_key(seed: int, count: int) -> str:
    return blake2b(b"%d/%d" % (seed, count), digest_size=16).hexdigest()


class ModulePosition:
    def __init__(self, game: GameModule, moment: _Moment) -> None:
        self.game, self._moment = game, moment

    @property
    def state(self) -> Json:
        """A copy of the whole state, secrets included."""
        return json.loads(bytes(self._moment.state))

    def advance(self, call: tuple[Any, ...], player_id: str, now: int, deadline: Deadline | None) -> list[Effect]:
        at = self._moment
        outcome: _Outcome = self.game.ask(
            _Outcome, *call, at.players, at.options, player_id, now, _dice_key(at.seed, at.count), deadline
        )
        if (result := outcome.result or None) and not self._names_winners(result):
            problem = f'{self.game.path}: `result` must return None, or {{"winners": [player ids]}}.'
            raise GameFailed("moduleError", problem=problem)
        state = outcome.state.copy()
        self._moment = _Moment(at.players, at.options, at.seed, at.count + 1, state, outcome.deadline, result)
        return list(outcome.effects)

    def _names_winners(self, result: Mapping[str, Any]) -> bool:
        winners, seated = result.get("winners"), [player.id for player in self._moment.players]
        return isinstance(winners, list) and all(winner in seated for winner in winners)

    def apply(self, player_id: str | None, move: Move, now: int) -> list[Effect]:
        at = self._moment
        if at.result:
            raise Refused("notPlaying")
        return self.advance(("move", at.state, False, move.name, move.args), player_id or "", now, at.deadline)

    def expire(self, now: int) -> list[Effect]:
        if (deadline := self._moment.deadline) is None:
            raise Refused("noDeadline")
        return self.advance(("move", self._moment.state, True, deadline.move.name, deadline.move.args), "", now, None)

    @contextmanager
    def trial(self, seed: int) -> Iterator[None]:
        real = self._moment
        self._moment = replace(real, seed=seed)
        try:
            yield
        finally:
            self._moment = real

    def view(self, player_id: str | None) -> Json:
        view = self.game.ask(_DICT, "view", self._moment.state, player_id)
        if deadline := self._moment.deadline:
            view["deadline"] = deadline.at
        return view

    def actions(self, player_id: str) -> list[Move]:
        if self._moment.result or not self.game.has_actions:
            return []
        moves: list[Move] = self.game.ask(_MOVES, "actions", self._moment.state, player_id)
        return moves

    def result(self) -> Mapping[str, Any] | None:
        return self._moment.result

    def deadline(self) -> Deadline | None:
        return self._moment.deadline

    def score(self, player_id: str) -> float | None:
        if "score" not in self.game.functions:
            return None
        score: float = self.game.ask(float, "score", self._moment.state, player_id)
        return score

    def invariants(self) -> list[str]:
        if "invariants" not in self.game.functions:
            return []
        return self.game.ask(_TEXTS | None, "invariants", self._moment.state) or []

    def advice(self, player_id: str, actions: Sequence[Move], seed: int) -> Move:
        """What the file's own `bot` would do. It is shown the player's view, and no more."""
        listed = [{"name": move.name, "args": move.args, "label": move.label, "free": move.free} for move in actions]
        move: Move = self.game.ask(Move, "bot", self.view(player_id), listed, seed)
        return move

    def sampled(self, player_id: str, seed: int) -> ModulePosition | None:
        """A position made up from this player's view alone. None if the file has no `sample`."""
        if "sample" not in self.game.functions:
            return None
        state = self.game.ask(Raw, "sample", self.view(player_id), seed)
        return ModulePosition(self.game, replace(self._moment, state=state, seed=seed))

    def disguised(self, player_id: str | None, seed: int) -> ModulePosition | None:
        """This position, with all that the player should not know dealt anew. None if the file has no `disguise`."""
        if "disguise" not in self.game.functions:
            return None
        state = self.game.ask(Raw, "disguise", self._moment.state, player_id, seed)
        return ModulePosition(self.game, replace(self._moment, state=state))

    def digest(self) -> str:
        at = self._moment
        return blake2b(_encode((at.state, at.deadline, at.result)), digest_size=16).hexdigest()

    def dump(self) -> bytes:
        return _encode(self._moment)

    checkpoint = dump

    def changes(self) -> bytes:
        at = self._moment
        return _encode((at.count, at.state, at.deadline, at.result))
