"""One game and the hosts attached to it. Messages go in and messages come out: no socket, clock or file is touched."""

from __future__ import annotations

import logging
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from ai_rpg_engine.core import Action, Command, Commit, Engine, Intake, Round

from .connection import Connection, Transport
from .feeds import Lens, RawFeed, Update, feed_for
from .mirrors import Texts

if TYPE_CHECKING:
    from ai_rpg_engine.core.journal import Journal

Log: TypeAlias = Callable[[str], None]
ROUNDS_AT_A_TIME = 8
_log = logging.getLogger("ai_rpg_engine.sidecar").info


def log_failure(log: Log, error: Exception) -> None:
    """Log a fault in code, with the traceback that its author needs."""
    for line in "".join(traceback.format_exception(error)).splitlines():
        log(f"error: {line}")


class Sidecar:
    """Not safe to share between threads. While it serves, give its engine inputs only through `submit`."""

    def __init__(
        self,
        engine: Engine,
        *,
        name: str = "ai-rpg-engine sidecar",
        log: Log = _log,
        max_connections: int = 64,
        token: str | None = None,
        round_commands: Callable[[int], Iterable[Command]] | None = None,
        journal: Journal | None = None,
    ) -> None:
        """`round_commands` is given the number of each round that is about to run, and returns its commands.

        A `journal` that holds this engine is handed each game that a host loads in its place.
        """
        self.engine, self.name, self.log, self.token = engine, name, log, token
        self.intake: Intake | None = engine.intake
        self.journal = journal
        self.connections: tuple[Connection, ...] = ()
        self.closed = False
        self.later: Callable[[Callable[[], None]], object] | None = None
        """An event loop's `call_soon`. With it, other connections are served between the rounds of a long advance."""
        self.on_close: Callable[[], None] | None = None
        self.advancer: Connection | None = None
        """Whose advance is under way. Until it ends, the others can read, and their writes wait."""
        self._max_connections, self._round_commands = max_connections, round_commands
        self._attached = 0
        self._unsettled: list[Commit] = []
        self._held: list[Connection] = []
        self._next_up: deque[Connection] = deque()

    def connect(self, transport: Transport) -> Connection:
        connection = Connection(self, transport, self._attached + 1)
        if self.closed:
            connection.dismiss("refused: the simulation has been shut down")
        elif len(self.connections) >= self._max_connections:
            connection.dismiss(f"refused: this sidecar is full (connections allowed: {self._max_connections})")
        else:
            self._attached += 1
            self.connections += (connection,)
            self.log(f"client {connection.number} attached")
        return connection

    def detach(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections = tuple(other for other in self.connections if other is not connection)
            self.log(f"client {connection.number} detached")

    def close(self) -> None:
        """End the simulation for everyone."""
        if not self.closed:
            self.closed = True
            for connection in self.connections:
                connection.close()
            if self.on_close:
                self.on_close()

    def report(self, error: Exception) -> None:
        log_failure(self.log, error)

    def feed(self, lens: Lens) -> RawFeed:
        """A feed follows the game only while a connection uses it, so one that is not in use is made anew."""
        feeds = (connection.mirror.feed for connection in self.connections if connection.initialized)
        return next((feed for feed in feeds if feed.lens == lens), None) or feed_for(self.engine, lens)

    def submit(self, given: Action | Command | Round) -> Commit:
        """Run an input of the embedding program's own, and tell every host."""
        self.settle()
        commit = self.engine.submit(given)
        self.publish([commit], None, None)
        return commit

    def publish(self, commits: Sequence[Commit], actor: Connection | None, request_id: bytes | None) -> None:
        """Answer the request that made these commits, and then tell everyone else."""
        self._follow(commits, actor)
        now, texts = self.engine.tick, Texts()
        if actor and request_id is not None and not actor.gone:
            actor.catch_up(now, texts, request_id)
        for connection in self.connections:
            if connection.initialized and (connection is not actor or request_id is None):
                mirror = connection.mirror
                if not mirror.exists:
                    mirror.forget(whole=False)
                    mirror.owed_loops = mirror.owed_loops or connection is not actor
                elif not mirror.pushed:
                    mirror.trim()
                elif mirror.behind:
                    connection.catch_up(now, texts)

    def _follow(self, commits: Sequence[Commit], actor: Connection | None) -> None:
        if not commits:
            return
        updates: dict[RawFeed, Update] = {}
        for connection in self.connections:
            if connection.initialized:
                mirror = connection.mirror
                if (update := updates.get(mirror.feed)) is None:
                    update = updates[mirror.feed] = mirror.feed.follow(commits)
                if mirror.exists or connection is actor:
                    mirror.miss(update)

    def replace(self, engine: Engine) -> None:
        """Carry on with a loaded game. Its rules are the same, so it has the same top-level keys."""
        if self.journal:
            self.journal.follow(engine)
        self.engine, self.intake = engine, None
        texts, adopted = Texts(), set()
        for connection in self.connections:
            if connection.initialized:
                mirror = connection.mirror
                if mirror.feed.lens.viewer_id not in (None, *engine.state.hero_ids):
                    connection.dismiss(f"client {connection.number}'s hero is not in the game that was loaded")
                    continue
                if mirror.feed not in adopted:
                    adopted.add(mirror.feed)
                    mirror.feed.adopt(engine)
                mirror.seq += 1
                mirror.forget(whole=mirror.exists)
                if mirror.exists and mirror.pushed:
                    connection.catch_up(engine.tick, texts)

    def advance(self, rounds: int, actor: Connection, request_id: bytes | None) -> None:
        """Run rounds, as one commit. Given `later`, only the first few have run when this returns."""
        engine, failure = self.engine, None
        now = min(rounds, ROUNDS_AT_A_TIME) if self.later else rounds
        try:
            for _ in range(now):
                commands = self._round_commands(engine.state.round + 1) if self._round_commands else ()
                self._unsettled.append(engine.submit(Round(tuple(commands))))
        except Exception as error:
            failure = error
        if self.later and now < rounds and failure is None:
            self.advancer = actor
            self.later(lambda: self._carry_on(rounds - now, actor, request_id))
            return
        commits, self._unsettled, self.advancer = self._unsettled, [], None
        # The rounds before a failure stand, so mirrors hear of them first.
        self.publish(commits, actor, request_id if failure is None else None)
        if failure is not None:
            actor.fail(request_id, failure)

    def _carry_on(self, rounds: int, actor: Connection, request_id: bytes | None) -> None:
        if self.closed:
            return
        try:
            self.advance(rounds, actor, request_id)
        except Exception as error:
            actor.fail(request_id, error)
        if self.advancer is None and actor.inbox:
            self.hold(actor)
        # Those who waited together go in connect order, and all of them before anyone who began to wait later.
        while self.advancer is None and (self._next_up or self._held):
            if not self._next_up:
                self._next_up.extend(sorted(self._held, key=lambda connection: connection.number))
                self._held.clear()
            self._next_up.popleft().resume()

    def hold(self, connection: Connection) -> None:
        self._held.append(connection)

    def settle(self) -> None:
        """Bring the feeds up to the present, so that they can be read in the middle of an advance."""
        if self.advancer is not None:
            self._follow(self._unsettled, self.advancer)
            self._unsettled = []
