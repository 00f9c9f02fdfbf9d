"""How much a server takes on, and from whom."""

from __future__ import annotations

from dataclasses import dataclass, fields


@dataclass(frozen=True, kw_only=True)
class Limits:
    message_bytes: int = 64 * 2**10
    """Of one event or request. Past 16 times this, the connection is closed unanswered."""
    events_per_second: float = 50
    """From one socket, which may send four seconds' worth at once. Each whole KiB counts as one more event."""
    new_rooms_per_minute: float = 30
    """From one address, through the page."""
    wrong_codes_per_minute: float = 60
    """From one address. After that it enters no room until it slows down."""
    rooms: int = 100_000
    """In the database."""
    room_bytes: int = 64 * 2**20
    """Of one stored room. Past this, players' moves are refused until the host restarts the match."""
    live_rooms: int = 5_000
    """In one server's memory."""
    warm_rooms: int = 500
    """Of those, the most lately used keep their caches. The rest are kept as bytes, which slows their next move."""
    connections: int = 20_000
    spectators: int = 200
    """In one room. A seated player is always let in."""
    sockets_per_player: int = 16
    """In one room, through one server. One more closes the oldest."""
    idle_seconds: float = 300
    """A room leaves memory once nobody has been connected for this long."""
    host_away_seconds: float = 30
    """Then the role passes to a player who is online."""
    lease_seconds: float = 4
    """A server that shares a database and is silent for this long loses its rooms."""

    def __post_init__(self) -> None:
        for field in fields(self):
            if not isinstance(value := getattr(self, field.name), (int, float)) or not value > 0:
                raise ValueError(f"The limit {field.name} must be a number above 0, not {value!r}.")


class Allowance:
    """A token bucket, which is told the time in seconds."""

    __slots__ = ("_at", "_burst", "_left", "_per_second")

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._per_second, self._at = per_second, now
        self._burst = self._left = max(1, burst)

    def has(self, now: float) -> bool:
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        return self._left >= 1

    def take(self, now: float, cost: int = 1) -> bool:
        if allowed := self.has(now):
            self._left -= cost
        return allowed


class Allowances:
    """One for each of the addresses seen most lately."""

    _REMEMBERED = 10_000

    def __init__(self, per_minute: float) -> None:
        self._per_minute = per_minute
        self._known: dict[str, Allowance] = {}

    def of(self, address: str, now: float) -> Allowance:
        allowance = self._known.pop(address, None) or Allowance(self._per_minute / 60, self._per_minute, now)
        self._known[address] = allowance
        if len(self._known) > self._REMEMBERED:
            del self._known[next(iter(self._known))]
        return allowance
