"""One host's session. Its requests are checked in the protocol's order, and run in the order sent."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol

from ai_rpg_engine.core import BadInput, DamagedHistory, SaveError

from .messages import MAX_RESULT, NO_ID, Code, RpcError, failure, notice, parse, reply, tick, too_large
from .methods import METHODS, Method
from .mirrors import Mirror, Texts

if TYPE_CHECKING:
    from .framing import FramingError
    from .server import Sidecar


class Transport(Protocol):
    """The way back to one host. Neither method may hand the sidecar another request before it returns."""

    def send(self, bodies: Sequence[bytes]) -> None:
        """Deliver these messages, in one write where there are writes. An `OSError` means that the host is gone."""

    def close(self) -> None: ...


class Connection:
    mirror: Mirror
    """Set by `initialize`."""

    def __init__(self, sidecar: Sidecar, transport: Transport, number: int) -> None:
        self.sidecar, self.number = sidecar, number
        self.initialized = self.writer = self.gone = False
        self.inbox: deque[bytes] = deque()
        self._transport = transport

    @property
    def waiting(self) -> bool:
        """Whether a request is still unanswered because of a long `advance`. A transport should stop reading."""
        return bool(self.inbox) or self.sidecar.advancer is self

    def receive(self, body: bytes) -> None:
        """Take one message from the host. Nothing that it holds can make this raise."""
        if not self.gone and (self.waiting or not self._run(body)):
            self.inbox.append(body)

    def resume(self) -> None:
        while self.inbox and self.sidecar.advancer is not self and self._run(self.inbox[0]):
            self.inbox.popleft()

    def lost(self) -> None:
        """The host has gone. What it had already asked for still happens."""
        if not self.gone:
            self.gone = True
            self.sidecar.detach(self)

    def close(self, **why: str) -> None:
        self.send(notice("sim/closing", **why))
        with suppress(OSError):
            self._transport.close()

    def dismiss(self, reason: str) -> None:
        """Tell the host and the log why this connection ends, and end it."""
        self.sidecar.log(reason)
        self.close(reason=reason)
        self.lost()

    def dismiss_if_silent(self, seconds: float) -> None:
        if not self.initialized:
            self.dismiss(f"refused: client {self.number} did not initialize within {seconds:g} s")

    def garbled(self, error: FramingError) -> None:
        self.send(failure(NO_ID, RpcError(Code.PARSE_ERROR, error.detail)))
        self.dismiss(str(error))

    def send(self, *bodies: bytes) -> None:
        if not self.gone:
            try:
                self._transport.send(bodies)
            except OSError:
                self.lost()

    def fail(self, request_id: bytes | None, error: Exception) -> None:
        if isinstance(error, BadInput):
            error = RpcError(Code.INVALID_PARAMS, str(error))
        elif isinstance(error, (SaveError, DamagedHistory)):
            self.sidecar.log(str(error))
            error = RpcError(Code.INTERNAL_ERROR, str(error))
        elif not isinstance(error, RpcError):
            self.sidecar.report(error)
            error = RpcError(Code.INTERNAL_ERROR, f"{type(error).__name__}: {error}")
        if request_id is None or error.code == Code.TOO_LARGE:
            self.sidecar.log(f"client {self.number}: {error}")
        if request_id is not None:
            self.send(failure(request_id, error))
        if error.code == Code.BAD_TOKEN:
            self.dismiss(f"refused: client {self.number} did not give the token")

    def catch_up(self, now: int, texts: Texts, request_id: bytes | None = None) -> None:
        """Send all that the host has missed: as the reply to its request, if it made one, and as a tick."""
        mirror = self.mirror
        commit = mirror.commit(now, texts)
        if len(commit) > MAX_RESULT:
            self._catch_up_in_brief(len(commit), mirror.commit(now, texts, with_events=False), request_id)
            return
        mirror.forget(whole=False)
        if request_id is None:
            self.send(tick(commit))
        elif mirror.exists and mirror.pushed:
            self.send(reply(request_id, commit), tick(commit))
        else:
            self.send(reply(request_id, commit))

    def _catch_up_in_brief(self, size: int, brief: bytes, request_id: bytes | None) -> None:
        """The commit has happened, so a mirror must get its delta, now or later, or be told to start again."""
        mirror = self.mirror
        if request_id is not None:
            self.fail(request_id, too_large(size, "The request took effect; replay has its events."))
        mirror.forget(whole=mirror.exists and not mirror.pushed)
        if not (mirror.exists and mirror.pushed):
            return
        if len(brief) <= MAX_RESULT:
            self.sidecar.log(f"client {self.number}: a tick of {size} bytes was sent without its events")
            self.send(tick(brief))
        else:
            mirror.exists = False
            reason = f"A tick of {size} bytes does not fit a frame. Take a snapshot."
            self.sidecar.log(f"client {self.number}: {reason}")
            self.send(notice("sim/resyncRequired", reason=reason))

    def _run(self, body: bytes) -> bool:
        """Answer a request, or return False if it has to wait for its turn."""
        sidecar = self.sidecar
        request_id: bytes | None = NO_ID
        try:
            message, request_id = parse(body)
            method, given = self._admit(message, request_id)
            if sidecar.advancer is not None:
                if method.writes:
                    sidecar.hold(self)
                    return False
                sidecar.settle()
            result = method.run(self, method.params.read(given), request_id)
            if result is not None and request_id is not None:
                if len(result) > MAX_RESULT:
                    raise too_large(len(result), "Nothing has changed.")
                self.send(reply(request_id, result))
        except Exception as error:
            if isinstance(error, RpcError) and error.code == Code.PARSE_ERROR:
                sidecar.log(f"framing error: parse-error: {error}")
            self.fail(request_id, error)
        return True

    def _admit(self, message: dict[str, Any], request_id: bytes | None) -> tuple[Method, dict[str, Any]]:
        name, given = message.get("method"), message.get("params")
        if message.get("jsonrpc") != "2.0":
            raise RpcError(Code.INVALID_REQUEST, 'A request must have "jsonrpc": "2.0".')
        if type(name) is not str:
            raise RpcError(Code.INVALID_REQUEST, "A request must have a method, as a string.")
        if (method := METHODS.get(name)) is None:
            raise RpcError(Code.METHOD_NOT_FOUND, f"There is no method {name[:80]!r}. Call {', '.join(METHODS)}.")
        if request_id is None and name != "shutdown":
            raise RpcError(Code.INVALID_REQUEST, f"{name} came without an id, so it was not run.")
        given = {} if given is None else given
        method.check_keys(given)
        if self.sidecar.closed:
            raise RpcError(Code.SESSION_CLOSED, "The simulation has been shut down.")
        if not self.initialized and name != "initialize":
            raise RpcError(Code.NOT_INITIALIZED, f"Call initialize before {name}.")
        if self.initialized and name == "initialize":
            raise RpcError(Code.ALREADY_INITIALIZED, "This connection is already initialized.")
        if method.writes and not self.writer:
            raise RpcError(Code.NOT_A_WRITER, f"An observer cannot call {name}. Connect as a writer.")
        return method, given
