"""A forgiving parser. It matches words against the action list, so it can only ever pick what is on offer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from .menus import Option

MAX_LENGTH = 300
_SYNONYMS = {
    "move": "go, walk, enter, head, travel, climb, run to",
    "inspect": "look, l, examine, x, read, study, check, open, search",
    "attack": "a, hit, fight, kill, strike, slay, stab, punch",
    "guard": "defend, block, parry",
    "disengage": "flee, run, run away, escape, retreat, withdraw",
    "reposition": "flank, outflank",
    "speak": "talk, t, ask, greet, chat",
    "choose": "say, answer, reply",
    "take": "get, grab, pick up, pick",
    "drop": "put down, discard",
    "give": "hand, offer",
    "use": "drink, quaff, eat, apply, throw, read",
    "equip": "wear, wield, put on, don",
    "unequip": "remove, take off, doff",
    "loot": "rob, strip, search",
    "use-ability": "cast, invoke, use",
    "unlock": "learn, train",
    "recruit": "hire, invite, ask",
    "buy": "purchase",
    "rest": "sleep, camp",
    "wait": "z, pass",
    "hide": "sneak",
}
_FILLERS = frozenset(("the", "a", "an", "to", "at", "on", "with", "from", "into", "in", "for", "my", "of", "around"))
_PRONOUNS = [["it"], ["him"], ["her"], ["them"]]
_DOORS = ("door", "gate", "hatch", "lock", "way")
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west", "d": "down"}
_COMPOUND = re.compile(r"\b(?:then|and then)\b|[.;]\s*\w", re.IGNORECASE)


class Several(NamedTuple):
    options: list[Option]
    all_of_them: bool = False


class Unlisted(NamedTuple):
    """A known verb with nothing on offer to match. The game itself can say why."""

    verb: str
    target_ids: list[str]
    hint: str
    words: list[str]


class Puzzled(NamedTuple):
    message: str


_NO_FOE = Puzzled("You have no foe here.")


def words_of(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain))


def names_it(words: Iterable[str], name: str) -> bool:
    known = words_of(name)
    return all(any(other.startswith(word) for other in known) for word in words)


class Parser:
    def __init__(self, verbs: Iterable[str], options: Sequence[Option], names: Mapping[str, str]) -> None:
        self._options, self._names = options, names
        self._phrases: dict[tuple[str, ...], list[str]] = {}
        # "search" tries a body before it tries a closer look.
        for verb in sorted(verbs, key="inspect".__eq__):
            self._phrases.setdefault(tuple(words_of(verb)), []).insert(0, verb)
            for synonym in filter(None, _SYNONYMS.get(verb, "").split(",")):
                self._phrases.setdefault(tuple(synonym.split()), []).append(verb)

    def parse(self, text: str, commands: Collection[str] = ()) -> Option | Several | Unlisted | Puzzled:
        if len(text) > MAX_LENGTH:
            return Puzzled(f"That is more than {MAX_LENGTH} letters. A verb and a name will do.")
        words = words_of(text)
        # A label typed back is that option, whatever its words are.
        if exact := [option for option in self._options if words and words_of(option.label) == words]:
            return _one_or_several(exact)
        size = next((size for size in (3, 2, 1) if tuple(words[:size]) in self._phrases), 0)
        verbs, rest = (
            self._phrases.get(tuple(words[:size]), []),
            [word for word in words[size:] if word not in _FILLERS],
        )
        if found := self._find(verbs, [] if rest in _PRONOUNS else rest):
            return found
        if words[:1] in (["open"], ["unlock"]) and (doors := self._doors(rest)):
            return _one_or_several(doors)
        if _COMPOUND.search(text):
            return Puzzled("One thing at a time, please.")
        if verbs:
            return self._unlisted("inspect" if rest and verbs[0] == "search" else verbs[0], rest)
        known = [*(" ".join(phrase) for phrase in self._phrases if len(phrase[0]) > 1), *commands]
        close = get_close_matches(words[0], known, n=1, cutoff=0.7) if words else []
        if close:
            return Puzzled(f'Did you mean "{" ".join([close[0], *words[1:]])}"?')
        return Puzzled(self._respelt([], rest) or 'That means nothing here. Pick a number, or type "help".')

    def _doors(self, words: list[str]) -> list[Option]:
        """A gate has no handle of its own: whoever has what it takes walks through."""
        ways, named = self._options_of("move"), [word for word in words if word not in _DOORS]
        return self.narrow(named, ways) if named else [way for way in ways if way.reason] or ways

    def _options_of(self, verb: str) -> list[Option]:
        return [option for option in self._options if option.verb == verb]

    def _find(self, verbs: list[str], words: list[str]) -> Option | Several | Puzzled | None:
        for verb in verbs:
            options = self._options_of(verb)
            if words in (["all"], ["everything"]) and verb in ("take", "loot") and (every := _plain(options)):
                return Several(every, all_of_them=True)
            bare = [option for option in options if not option.arguments]
            if found := self.narrow(words, options) if words else bare or _likeliest(options):
                if words or bare or not found[0].rash:
                    return _one_or_several(found)
                # Nothing rash is done to someone or something that the player did not name.
                return _NO_FOE if verb == "attack" else Several(found)
        return None if verbs or not words else self._without_a_verb(words)

    def _without_a_verb(self, words: list[str]) -> Option | Several | None:
        """A name means going there, answering so or using that power. Anything else is asked about."""
        if len(words) == 1 and words[0] in _COMPASS and (way := self._without_a_verb([_COMPASS[words[0]]])):
            return way
        found = self.narrow(words, self._options)
        plain = [
            option
            for option in found
            if option.verb in ("move", "choose", "use-ability")
            and not option.rash
            # A stray letter or two is more likely a slip than the start of a name.
            and all(len(word) > 2 or word in self._vocabulary(option) for word in words)
        ]
        return _one_or_several(plain) if plain else Several(found) if found else None

    def narrow(self, words: Sequence[str], options: Iterable[Option]) -> list[Option]:
        """The options that fit all the words best: whole words before beginnings, and then the least left unsaid."""
        scored = [(score, option) for option in options if (score := self._score(words, option))]
        best = max((score for score, _ in scored), default=None)
        return _likeliest([option for score, option in scored if score == best])

    def _score(self, words: Sequence[str], option: Option) -> tuple[int, int, bool] | None:
        known, named = self._vocabulary(option), self._named(option)
        if not all(any(other.startswith(word) for other in known) for word in words):
            return None
        # "use draught" means on oneself, rather than on someone whom the player did not mention.
        unmentioned = sum(not any(other.startswith(word) for other in name for word in words) for name in named)
        whole_name = any(set(name) - _FILLERS == set(words) for name in named)
        return sum(word in known for word in words), -unmentioned if len(named) > 1 else 0, whole_name

    def _named(self, option: Option) -> list[list[str]]:
        arguments = option.arguments
        keys = [*arguments.get("targetIds", ()), arguments.get("toolId"), *arguments.get("parameters", {}).values()]
        return [words_of(self._names.get(key, key)) for key in keys if isinstance(key, str)]

    def _vocabulary(self, option: Option) -> set[str]:
        ids = " ".join([*option.arguments.get("targetIds", ()), option.arguments.get("toolId", "")])
        # Ids count only when they are not what the names say, so that a zone's id cannot blur its neighbours' names.
        spare = set(words_of(ids)) - self._all_names
        return {*words_of(option.label), *(word for name in self._named(option) for word in name), *spare}

    @cached_property
    def _all_names(self) -> set[str]:
        return {word for name in self._names.values() for word in words_of(name)}

    def _unlisted(self, verb: str, words: list[str]) -> Unlisted | Puzzled:
        named = [key for key, name in self._names.items() if names_it(words, name)][:1]
        if verb == "attack" and not words and self._options and not self._options_of(verb):
            return _NO_FOE
        hint = self._respelt([verb], words)
        strange = [word for word in words if not names_it([word], " ".join(self._all_names))]
        # Given only part of what was meant, the game would find fault with the wrong part.
        if verb != "move" and not named and strange != words:
            fault = (
                f'You have and see nothing called "{" ".join(strange)}".' if strange else "That cannot be done here."
            )
            return Puzzled(f"{fault} {hint}".strip())
        return Unlisted(verb, (named or [" ".join(words)]) if words else [], hint, words)

    def _respelt(self, verbs: list[str], words: list[str]) -> str:
        options = [option for option in self._options if option.verb in verbs or not verbs]
        known = sorted({word for option in options for word in self._vocabulary(option)})
        mended = [next(iter(get_close_matches(word, known, n=1, cutoff=0.7)), word) for word in words]
        found = self.narrow(mended, options) if mended != words else []
        return f'Did you mean "{found[0].label}"?' if found else ""


def _plain(options: list[Option]) -> list[Option]:
    return [option for option in options if not option.rash and not option.reason]


def _likeliest(options: list[Option]) -> list[Option]:
    return _plain(options) or options


def _one_or_several(options: list[Option]) -> Option | Several:
    return options[0] if len(options) == 1 else Several(options)
