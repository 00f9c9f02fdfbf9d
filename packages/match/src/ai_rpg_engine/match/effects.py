"""Who is sent an effect, and how long bots wait for people to take it in."""

from __future__ import annotations

from collections.abc import Iterable

from .game import Effect

PACES = {"slow": (3400, 1.3), "normal": (2200, 1.0), "fast": (900, 0.35)}
"""The pause in ms, and how much of an effect's length is added to it."""
_LENGTHS = {"roll": 1900, "reveal": 1800, "shake": 900, "toss": 900}
_BANNER_MS, _LONGEST_BANNER_MS = 2600, 4000


def effects_for(effects: Iterable[Effect], player_id: str | None) -> list[Effect]:
    """Those that this player, or for None a spectator, is sent. One with a malformed `to` goes to nobody."""
    return [
        effect
        for effect in effects
        if (to := effect.get("to")) is None or (player_id is not None and isinstance(to, list) and player_id in to)
    ]


def bot_delay(pace: str, effects: Iterable[Effect]) -> int:
    """Milliseconds before the next bot moves. Only public effects count, or the pause would give the others away."""
    base, share = PACES[pace]
    return round(base + share * max(map(_length, effects_for(effects, None)), default=0))


def _length(effect: Effect) -> float:
    if effect.get("type") != "banner":
        return _LENGTHS.get(str(effect.get("type")), 0)
    shown = effect.get("ms")
    return max(0, min(shown, _LONGEST_BANNER_MS)) if isinstance(shown, (int, float)) else _BANNER_MS
