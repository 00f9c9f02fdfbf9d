"""What a dialogue gives away is given once to each hero, so that asking again is no way to get rich."""

from collections.abc import Iterable

from ..content.schema.grammar import Effect
from ..kernel import State

_PURSES = ("currency", "resource-modify", "leverage-adjust")
_GROWTH = ("xp", "stat-boost", "stat-modifier", "stat-modify", "resource-boost", "resource-modifier")
_FAVOUR = ("reputation-adjust", "adjust-standing", "faction-modifier", "relationship-adjust")
_GAINS = ("grant-item", "item", *_PURSES, *_GROWTH, *_FAVOUR)


def _amount(state: State, effect: Effect) -> float:
    clause = state.rulebook.grammar.clause(effect)
    return float(clause.arguments.get("amount", clause.arguments.get("delta", 1))) if clause else 0


def gift_name(state: State, effect: Effect) -> str | None:
    """What an effect gives, whatever the amount, or None if it is no lasting gain."""
    clause = state.rulebook.grammar.clause(effect)
    if clause is None or effect.type not in _GAINS or _amount(state, effect) <= 0:
        return None
    # These come back by themselves, so a healer may be asked again.
    if effect.type == "resource-modify" and clause.arguments.get("resource") in ("hp", "stamina"):
        return None
    return " ".join([effect.type, *(given for given in clause.arguments.values() if isinstance(given, str))])


def has_price(state: State, effects: Iterable[Effect]) -> bool:
    """Whether they take something in return, which makes them a trade."""
    return any(
        effect.type == "remove-item" or (effect.type in _PURSES and _amount(state, effect) < 0) for effect in effects
    )
