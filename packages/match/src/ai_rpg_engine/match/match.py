"""`Match`: seats, a host, bots and a log around any `Game`. It is synchronous, and is told the time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self, TypeAlias

import msgspec

from ai_rpg_engine.core import Record
from ai_rpg_engine.core.kernel.inputs import MAX_SEED

from .borders import checked_move, is_id, tidy_name
from .bots import Bot, default_bot, make_bot
from .effects import PACES
from .game import (
    BOT_PREFIX,
    Deadline,
    Effect,
    Game,
    GameFailed,
    Json,
    Move,
    Player,
    Position,
    Refused,
    Seat,
    is_bot,
    plain,
)
from .records import FORMAT, Diverged, LoggedMove, MatchRecord, read_stored
from .refusals import explain
from .world import WorldPosition

Status: TypeAlias = Literal["lobby", "playing", "finished"]
_encode = msgspec.json.Encoder().encode
_TALK_AND_LOOK = ("speak", "choose", "inspect")


class BotMove(NamedTuple):
    player: Player
    move: Move
    fx: list[Effect]


class _Saved(Record, omit_defaults=False):
    seed: int
    options: Mapping[str, Any]
    pace: str
    players: list[Player]
    host: str | None
    started_at: int
    first_digest: str
    log: list[LoggedMove]
    bot_notes: dict[str, dict[str, Any]]
    format: int = FORMAT


class Match:
    """A method that raises `Refused` has changed nothing. Not safe to share between threads.

    Whether the caller is the host is the caller's to check: a match does not know who is asking.
    """

    def __init__(
        self, game: Game, *, seed: int, options: Mapping[str, Any] | None = None, pace: str = "normal"
    ) -> None:
        self.game = game
        self.options: Mapping[str, Any] = plain(options or {})
        self.players: list[Player] = []
        self.host: str | None = None
        # A game whose state is dear to hash may have the log take fewer hashes.
        self._digest_every: int = getattr(game, "digest_every", 1)
        self.set_pace(pace)
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Back to the lobby, with the same players. Give a new seed, because they have seen what the old one dealt."""
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            raise ValueError(f"A seed is a whole number from 0 to 2**128 - 1, not {seed!r}.")
        self.seed = seed
        self.position: Position | None = None
        self.result: Mapping[str, Any] | None = None
        self._log: list[LoggedMove] = []
        self._started_at, self._first_digest = 0, ""
        self._bot: Bot | None = None
        self._checkpointed: int | None = None

    @property
    def status(self) -> Status:
        return "lobby" if self.position is None else "playing" if self.result is None else "finished"

    @property
    def moves(self) -> int:
        return len(self._log)

    def player(self, player_id: str | None) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def join(
        self, player_id: str, *, name: str | None = None, seat: str | None = None, user_id: str | None = None
    ) -> Player:
        """Take a seat, or change one's seat or name. The first to join is the host."""
        if self.position is not None:
            raise Refused("started")
        if not is_id(player_id) or is_bot(player_id) or not (user_id is None or is_id(user_id)):
            raise Refused("badId")
        if name is not None and not isinstance(name, str):
            raise Refused("badName")
        seats = self.game.meta.seats
        wanted = next((declared for declared in seats if declared.id == seat), None)
        if seats and wanted is None:
            raise Refused("badSeat")
        if wanted and not self._has_room(wanted, player_id):
            raise Refused("seatFull")
        if self.player(player_id) is None:
            self._require_room()
        player = self._seat(player_id, tidy_name(name or "") or tidy_name(player_id) or "Guest", wanted, user_id)
        self.host = self.host or player_id
        return player

    def leave(self, player_id: str) -> None:
        """Give up a seat in the lobby, and the host's role with it. Once the game has started, a seat is kept."""
        if self.position is None:
            self.players = [player for player in self.players if player.id != player_id]
            if self.host == player_id:
                self.host = next((player.id for player in self.players if not is_bot(player.id)), None)

    def hand_host(self, player_id: str) -> None:
        if self.player(player_id) is None or is_bot(player_id):
            raise Refused("notPlayer")
        self.host = player_id

    def add_bot(self, seat: str | None = None) -> Player:
        """In the seat asked for if it has room, and otherwise in the first that has."""
        self._require_lobby()
        if not self.game.has_actions:
            raise Refused("noBots")
        self._require_room()
        free = [declared for declared in self.game.meta.seats if self._has_room(declared, None)]
        if self.game.meta.seats and not free:
            raise Refused("noSeat")
        number = 1
        while self.player(bot_id := f"{BOT_PREFIX}{number:06x}"):
            number += 1
        return self._seat(bot_id, f"Bot {number}", min(free, key=lambda one: one.id != seat, default=None), None)

    def remove_bot(self, player_id: str) -> None:
        self._require_lobby()
        self.players = [player for player in self.players if player.id != player_id or not is_bot(player.id)]

    def set_pace(self, pace: str) -> None:
        if not isinstance(pace, str) or pace not in PACES:
            raise Refused("badPace")
        self.pace = pace

    def _require_lobby(self) -> None:
        if self.position is not None:
            raise Refused("lobbyOnly")

    def _require_room(self) -> None:
        if len(self.players) >= self.game.meta.max_players:
            raise Refused("gameFull", max=self.game.meta.max_players)

    def _has_room(self, seat: Seat, player_id: str | None) -> bool:
        return (
            seat.max is None
            or sum(other.seat == seat.id and other.id != player_id for other in self.players) < seat.max
        )

    def _seat(self, player_id: str, name: str, seat: Seat | None, user_id: str | None) -> Player:
        seat_id, team, role = (seat.id, seat.team, seat.role) if seat else (None, None, None)
        player = Player(player_id, name, seat_id, team, role, user_id)
        self.players = [*(other for other in self.players if other.id != player_id), player]
        return player

    def start(self, now: int) -> list[Effect]:
        if self.position is not None:
            raise Refused("started")
        if len(self.players) < self.game.meta.min_players:
            raise Refused("minPlayers", min=self.game.meta.min_players)
        now = int(now)
        position, effects = self.game.setup(tuple(self.players), self.seed, self.options, now)
        self.position, self.result = position, position.result()
        self._started_at, self._first_digest = now, position.digest()
        return [{"type": "sound", "name": "shuffle"}, *effects]

    def move(self, player_id: str, name: str, args: Mapping[str, Any] | None, now: int) -> list[Effect]:
        """A refused move is not logged, so it neither grows the record nor moves the dice."""
        if self.player(player_id) is None:
            raise Refused("notPlayer")
        position, move, now = self._playing(), checked_move(name, args), int(now)
        effects = position.apply(player_id, move, now)
        self._note(position, player_id, move, now, timed=False)
        return effects

    def deadline(self) -> Deadline | None:
        return self.position.deadline() if self.position is not None and self.result is None else None

    def apply_deadline(self, now: int) -> list[Effect]:
        """Make the deadline's move. The caller keeps the clock, so `now` is not compared with it."""
        position, now = self._playing(), int(now)
        if (deadline := position.deadline()) is None:
            raise Refused("noDeadline")
        effects = position.expire(now)
        self._note(position, deadline.player_id, deadline.move, now, timed=True)
        return effects

    def _playing(self) -> Position:
        if self.position is None or self.result is not None:
            raise Refused("notPlaying")
        return self.position

    def _note(self, position: Position, player_id: str | None, move: Move, now: int, *, timed: bool) -> None:
        digest = "" if (len(self._log) + 1) % self._digest_every else position.digest()
        self._log.append(LoggedMove(now, player_id, move.name, move.args, timed, digest))
        self.result = position.result()

    def next_bot(self, now: int) -> BotMove | None:
        """Let one bot move, if any can. If the game refuses or fails its choice, it tries a few other listed moves."""
        bots = [player for player in self.players if is_bot(player.id)]
        if self.position is None or self.result is not None or not bots:
            return None
        bot = self._our_bot()
        bot.random.seed(f"{self.seed}/bots/{self.moves}")
        bot.random.shuffle(bots)
        for player in bots:
            for move in self._ideas(bot, self.position, player.id):
                try:
                    return BotMove(player, move, self.move(player.id, move.name, move.args, now))
                except Refused:
                    continue
        return None

    def _our_bot(self) -> Bot:
        self._bot = self._bot or make_bot(default_bot(self.game), self.game, self.seed)
        return self._bot

    def _ideas(self, bot: Bot, position: Position, player_id: str) -> list[Move]:
        ideas: list[Move] = []
        try:
            actions = position.actions(player_id)
            if isinstance(position, WorldPosition) and position.has_human_left():
                # Each line would keep the people waiting, and the story's choices are theirs to make.
                actions = [move for move in actions if move.name not in _TALK_AND_LOOK]
            advancing = [move for move in actions if not move.free]
            if ideas := bot.random.sample(advancing, min(3, len(advancing))):
                ideas.insert(0, bot.choose(position, player_id, actions))
        except GameFailed:
            pass
        return ideas

    def snapshot(self, player_id: str | None) -> dict[str, Any]:
        """All that this player is sent, as plain JSON. Anyone without a seat is a spectator."""
        you, view, view_error = self.player(player_id), None, None
        actions: Json = []
        if self.position is not None:
            try:
                view = self.position.view(you.id if you else None)
                if you and self.result is None:
                    # Listing is the dearest part of a world's view, which has done it already.
                    is_world = isinstance(self.position, WorldPosition)
                    actions = view["actions"] if is_world else self.position.actions(you.id)
            except GameFailed as failure:
                view_error = explain(failure)
        return {
            "status": self.status,
            "host": self.host,
            "meta": plain(self.game.meta),
            "players": plain(self.players),
            "you": plain(you),
            "view": view,
            "viewError": view_error,
            "result": plain(self.result),
            "moves": self.moves,
            "pace": self.pace,
            "canBots": self.game.has_actions,
            "actions": plain(actions),
        }

    def record(self) -> MatchRecord:
        if self.position is None:
            raise Refused("notPlaying")
        return MatchRecord(
            self.seed,
            tuple(self.players),
            self.options,
            self._started_at,
            tuple(self._log),
            self._first_digest,
            self.position.digest(),
            self.result,
        )

    def dump(self) -> bytes:
        """The whole match in any status, secrets included: a line of JSON, and then the position."""
        return self._head() + (self.position.dump() if self.position is not None else b"")

    def checkpoint(self) -> bytes:
        """A dump, from which `changes` then counts."""
        if self.position is None:
            return self._head()
        self._checkpointed = len(self._log)
        return self._head() + self.position.checkpoint()

    def changes(self) -> bytes | None:
        """What the moves since the last checkpoint did, for `load`. None if this game has had no checkpoint."""
        if self.position is None or self._checkpointed is None:
            return None
        return b"%b\n%b" % (_encode(self._log[self._checkpointed :]), self.position.changes())

    def _head(self) -> bytes:
        notes = self._bot.notes if self._bot else {}
        begun = self._started_at, self._first_digest, self._log, notes
        saved = _Saved(self.seed, self.options, self.pace, self.players, self.host, *begun)
        return _encode(saved) + b"\n"

    @classmethod
    def load(cls, game: Game, data: bytes, changes: bytes = b"") -> Self:
        """No move is played again. Raises `ValueError` for a damaged dump. A dump does not say which game it is of."""
        head, _, position = data.partition(b"\n")
        saved = read_stored(head, _Saved)
        match = cls(game, seed=saved.seed, options=saved.options, pace=saved.pace)
        match.players, match.host, match._log = saved.players, saved.host, saved.log
        match._started_at, match._first_digest = saved.started_at, saved.first_digest
        if position:
            moves, _, changes = changes.partition(b"\n")
            match._log += msgspec.json.decode(moves or b"[]", type=list[LoggedMove])
            match.position = game.load(position, changes)
            match.result = match.position.result()
        if saved.bot_notes:
            match._our_bot().notes.update(saved.bot_notes)
        return match


def replay_match(game: Game, record: MatchRecord) -> Match:
    """Play a record again. Raises `Diverged` at the first move that is refused or leads to another state."""
    match, number = Match(game, seed=record.seed, options=record.options), 0
    match.players = list(record.players)
    match.host = next((player.id for player in record.players if not is_bot(player.id)), None)

    def expect(digest: str) -> None:
        if digest and match.position is not None and match.position.digest() != digest:
            raise Diverged(number, "the state is not the one recorded.")

    try:
        match.start(record.started_at)
        expect(record.first_digest)
        for logged in record.moves:
            number += 1
            if logged.timed:
                match.apply_deadline(logged.at)
            else:
                match.move(logged.player_id or "", logged.name, logged.args, logged.at)
            expect(logged.digest)
    except Refused as refused:
        raise Diverged(number, f"it is refused ({refused}).") from refused
    expect(record.digest)
    return match
