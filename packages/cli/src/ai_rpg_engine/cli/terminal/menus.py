"""The action list, folded into a menu short enough to read each turn."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .face import Entry
from .picture import Json, Picture

_ARGUMENTS = ("targetIds", "toolId", "parameters")
_LOOK, TRADE, _ITEMS, _ABILITIES, _LEARN, _MORE = "Look at", "Trade", "Items", "Abilities", "Learn", "More"
_FOLDS = {
    "inspect": _LOOK,
    "buy": TRADE,
    "sell": TRADE,
    "use": _ITEMS,
    "give": _ITEMS,
    "drop": _ITEMS,
    "unequip": _ITEMS,
    "unlock": _LEARN,
    "use-ability": _ABILITIES,
}
_ONLY_IN_A_FIGHT = ("attack", "guard", "brace", "reposition", "disengage")
_NOT_IN_A_FIGHT = ("speak", "recruit", "search", "rest", "wait", "take", "loot", "equip", "hide")
_ORDER = ("choose", "attack", "guard", "brace", "reposition", "disengage", "loot", "take", "equip", "speak", "move")
_FOLD_ORDER = (_ABILITIES, _LOOK, _ITEMS, TRADE, _LEARN, _MORE)
_MOST_OF_ONE_VERB = 5
_TACTICS = {"reposition": "Shift your ground", "disengage": "Break away"}


class Option(NamedTuple):
    verb: str
    arguments: dict[str, Any]
    label: str
    odds: int | None = None
    costs: Json | None = None
    rash: bool = False
    free: bool = False
    """It takes no time, so no round follows it."""
    reason: str | None = None
    about: str = ""

    @property
    def entry(self) -> Entry:
        if self.reason:
            return Entry(self.label, self.reason, barred=True, about=self.about)
        odds = [] if self.odds is None else [f"{self.odds}%"]
        costs = [f"{amount} {name}" for name, amount in (self.costs or {}).items()]
        return Entry(self.label, ", ".join([*odds, *costs]), about=self.about)


class Fold(NamedTuple):
    title: str
    options: list[Option]

    @property
    def entry(self) -> Entry:
        # An ability counts once, however many it could be aimed at.
        legal = len({str({**option.arguments, "targetIds": ()}) for option in self.options if not option.reason})
        ready = f"{legal} ready" if self.title in (_ABILITIES, _LEARN) and legal else ""
        about = "; ".join(option.label for option in self.options[:_MOST_OF_ONE_VERB])
        return Entry(f"{self.title}...", ready, about=about, leads_on=True)


def options_of(rows: Iterable[Json], picture: Picture) -> list[Option]:
    descriptions = picture.descriptions()

    def about(row: Json, way: Json) -> str:
        # A look must not be given away before it is taken, and a reply speaks for itself.
        if row["verb"] in ("inspect", "choose"):
            return ""
        keys = (way.get("toolId", ""), *way.get("parameters", {}).values(), *way.get("targetIds", ()))
        return next((descriptions[key] for key in keys if descriptions.get(key)), str(row.get("help", "")))

    return [
        Option(
            row["verb"],
            {key: way[key] for key in _ARGUMENTS if key in way},
            way["label"],
            way.get("odds"),
            {picture.measure(key): amount for key, amount in way.get("costs", {}).items()},
            way.get("rash", False),
            row.get("free", False),
            way.get("reason"),
            about(row, way),
        )
        for row in rows
        for way in (*row.get("expansions", ()), *row.get("refused", ()))
    ]


def main_menu(options: Sequence[Option], picture: Picture) -> list[Option | Fold]:
    if picture.conversation:
        return [option for option in options if option.verb == "choose"]
    by_verb: dict[str, list[Option]] = {}
    folds: dict[str, list[Option]] = {}
    any_talent = any(option.verb == "unlock" and not option.reason for option in options)
    for option in options:
        if title := _fold_of(option, picture, any_talent):
            folds.setdefault(title, []).append(option)
        else:
            by_verb.setdefault(option.verb, []).append(option)
    menu: list[Option | Fold] = []
    for verb in sorted(by_verb, key=lambda verb: _ORDER.index(verb) if verb in _ORDER else len(_ORDER)):
        many = len(by_verb[verb]) > (1 if verb in _TACTICS else _MOST_OF_ONE_VERB) and verb != "move"
        title = _TACTICS.get(verb) or ("Talk to" if verb == "speak" else verb.replace("-", " ").capitalize())
        menu += [Fold(title, by_verb[verb])] if many else by_verb[verb]
    return menu + [Fold(title, sorted(folds[title], key=_last)) for title in _FOLD_ORDER if title in folds]


def _fold_of(option: Option, picture: Picture, any_talent: bool) -> str | None:
    if option.verb == "unlock" and not any_talent:
        return _MORE
    if option.verb in _FOLDS:
        return _FOLDS[option.verb]
    elsewhen = _NOT_IN_A_FIGHT if picture.in_fight else (*_ONLY_IN_A_FIGHT, "hide", "wait")
    return _MORE if option.rash or option.verb in elsewhen or (option.reason and option.verb != "move") else None


def _last(option: Option) -> tuple[bool, bool]:
    # Wares keep their places as coin runs out.
    return option.rash or option.verb in ("give", "drop", "sell"), option.reason is not None and option.verb != "buy"
