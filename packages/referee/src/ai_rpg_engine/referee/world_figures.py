"""The balance lab's sums for a world: endings, builds, deaths, and what heroes use."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from ai_rpg_engine.core import World

from .balance_report import Death, Use, WorldFigures
from .chronicle import Story
from .estimates import Ratio, wilson


class _Uses:
    def __init__(self) -> None:
        self._ratios: dict[str, Ratio] = defaultdict(Ratio)

    def add(self, uses: Counter[str]) -> None:
        for key, count in uses.items():
            ratio = self._ratios[key]
            if count:
                ratio.add(0, count)

    def figures(self, written: Iterable[str], games: int) -> dict[str, Use]:
        """The most used come first, and those never used are there too."""
        found = {}
        for key in sorted({*written, *self._ratios}, key=lambda key: (-self._ratios[key].games, key)):
            ratio = self._ratios[key]
            found[key] = Use(ratio.with_zeros(games).mean(2), wilson(ratio.games, games))
        return found


class WorldTally:
    def __init__(self, world: World) -> None:
        self._world, self._games = world, 0
        self._endings, self._built, self._won = Counter[str](), Counter[str](), Counter[str]()
        self._deaths, self._deadly_games = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self._abilities, self._items = _Uses(), _Uses()

    def add(self, story: Story, won: bool) -> None:
        self._games += 1
        self._endings.update(key for kind, key in story.reached if kind == "endings")
        self._built.update(story.builds)
        self._won.update(story.builds if won else ())
        self._deaths.update(story.deaths)
        self._deadly_games.update(set(story.deaths))
        self._abilities.add(story.abilities)
        self._items.add(story.items)

    def figures(self) -> WorldFigures | None:
        if not (games := self._games):
            return None
        usable = (item.id for item in self._world.items.values() if item.use_effects or item.slot)
        return WorldFigures(
            {key: wilson(count, games) for key, count in self._endings.most_common()},
            {key: wilson(self._won[key], count) for key, count in sorted(self._built.items())},
            tuple(Death(*key, n, wilson(self._deadly_games[key], games)) for key, n in self._deaths.most_common()),
            self._abilities.figures((), games),
            self._items.figures(usable, games),
        )
