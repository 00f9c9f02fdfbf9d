"""The flags that `simulate`, `balance` and `audit` share, and how they become a game and a run."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import fail, reported

if TYPE_CHECKING:
    from ai_rpg_engine.match import Game
    from ai_rpg_engine.referee import Settings

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A world's file or folder, a game's .py file, or the id of either.")
]
Games = Annotated[int | None, typer.Option(min=1, metavar="N", help="How many games to play.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same report. By default, 1.")]
Players = Annotated[str | None, typer.Option(metavar="N,N", help="How many players. Several counts take turns.")]
MaxMoves = Annotated[int | None, typer.Option(min=1, metavar="N", help="Give a game up after this many moves.")]
Seconds = Annotated[float | None, typer.Option("--time", metavar="SECONDS", help="Begin no game after this long.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the report as one web page.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="Set a match's option. Repeat for more.")
]
Content = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="A pack to lay over a world, or JSON for a game's options.content."),
]
Locale = Annotated[str, typer.Option(metavar="TAG", help="The language of refusals, such as es.")]
Trusted = Annotated[bool, typer.Option("--trusted", help="Run a game's file without the sandbox, which is faster.")]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="How many processes. By default, all cores.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Records = Annotated[Path, typer.Option(metavar="DIR", help="Where to write the records of games that fail.")]
RECORDS = Path("referee-records")


@dataclass(frozen=True)
class Subject:
    """A game as the command line named it."""

    source: str
    content: Sequence[Path] = ()
    rules: Sequence[Path] = ()
    trusted: bool = False

    @contextmanager
    def opened(self) -> Iterator[Game]:
        """Also turns whatever bad input raises inside the block into a coded message."""
        from ai_rpg_engine.core import overlay, read_pack
        from ai_rpg_engine.match import GameModule, ModuleError, WorldGame, open_game
        from ai_rpg_engine.referee import BadRun

        try:
            with reported():
                game = open_game(self.source, trusted=self.trusted, rules=self.rules)
                if isinstance(game, GameModule):
                    with game:
                        if self.rules:
                            fail("BAD_INPUT", "--rules adds to a world. A game's file holds all of its own rules.")
                        yield game
                    return
                assert isinstance(game, WorldGame)
                for path in self.content:
                    game.world = overlay(game.world, read_pack(path), None)
                yield game
        except ModuleError as error:
            fail("MODULE_INVALID", str(error))
        except BadRun as error:
            fail("BAD_INPUT", str(error))

    def options(self, game: Game, written: Sequence[str]) -> dict[str, Any]:
        from ai_rpg_engine.core.content.manuscript import read_file
        from ai_rpg_engine.match import GameModule
        from ai_rpg_engine.referee import with_option

        options: dict[str, Any] = {}
        for path in self.content if isinstance(game, GameModule) else ():
            options["content"] = {**options.get("content", {}), **read_file(path, "content").data}
        for one in written:
            name, value = assignment("--option", one)
            options = dict(with_option(options, name.split("."), value_of(value)))
        return options

    def flags(self) -> list[str]:
        """Those that a replay needs too."""
        return [*(word for path in self.rules for word in ("--rules", str(path))), *["--trusted"] * self.trusted]


def assignment(flag: str, written: str) -> tuple[str, str]:
    name, _, value = written.partition("=")
    if not name or not value:
        fail("BAD_INPUT", f"{flag} takes NAME=VALUE, not {written!r}.")
    return name, value


def value_of(written: str) -> Any:
    """JSON if it is that, and otherwise the text itself."""
    with suppress(ValueError, RecursionError):
        return json.loads(written, parse_constant=str)
    return written


def values_of(written: str) -> list[Any]:
    listed = value_of(f"[{written}]")
    return listed if isinstance(listed, list) else [value_of(one) for one in written.split(",")]


def counts_of(players: str | None) -> list[int] | None:
    try:
        return None if players is None else [int(count) for count in players.split(",")]
    except ValueError:
        fail("BAD_INPUT", f"--players takes a number, or several such as 2,3,4, not {players!r}.")


def check_locale(locale: str) -> None:
    from ai_rpg_engine.match import locales

    if locale.replace("_", "-").partition("-")[0].partition(".")[0].lower() not in locales():
        fail("BAD_INPUT", f"There are no refusals in {locale!r}. Choose from: {', '.join(locales())}.")


@contextmanager
def with_progress(settings: Settings, title: str) -> Iterator[Settings]:
    """A bar on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(title, total=None)
        yield {**settings, "progress": lambda done, games: bar.update(task, completed=done, total=games)}
