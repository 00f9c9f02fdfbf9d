"""`simulate`, `balance` and `audit`. Each exits with 1 if the game has a fault."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import referee_options as flag
from .errors import harmless, tell
from .options import RulesOption, fail, write_file
from .referee_options import Subject
from .referee_records import reproduction_lines, reproductions

if TYPE_CHECKING:
    from ai_rpg_engine.match import Game
    from ai_rpg_engine.referee import BalanceReport, Report, Settings

_BOTS = "random, greedy, module (the game's own) or explorer (for worlds)"
_Bot = Annotated[str | None, typer.Option(metavar="NAME", help=f"{_BOTS}. By default the best and random take turns.")]


def simulate(
    game: flag.GameArgument = ".",
    games: flag.Games = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    bot: _Bot = None,
    max_moves: flag.MaxMoves = None,
    seconds: flag.Seconds = None,
    option: flag.Options = None,
    content: flag.Content = None,
    rules: RulesOption = None,
    trusted: flag.Trusted = False,
    workers: flag.Workers = None,
    scheduler: flag.Scheduler = None,
    records: flag.Records = flag.RECORDS,
    locale: flag.Locale = "en",
    as_json: flag.AsJson = False,
    html: flag.Html = None,
) -> None:
    """Let bots play, and report errors, dead ends, endless games, broken rules and what was never reached.

    Example: ai-rpg-engine simulate my-world --games 50
    """
    from ai_rpg_engine import referee

    _check("simulate", lambda opened, settings: referee.simulate(opened, bot=bot, **settings), locals())


def balance(
    game: flag.GameArgument = ".",
    games: flag.Games = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    bots: Annotated[
        str | None, typer.Option("--bots", "--bot", metavar="NAME,NAME", help=f"{_BOTS}. Several share each table.")
    ] = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="PATH=A,B,C", help="Play the same games once for each of these values.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Show what has changed since this report, from --json.")
    ] = None,
    max_moves: flag.MaxMoves = None,
    seconds: flag.Seconds = None,
    option: flag.Options = None,
    content: flag.Content = None,
    rules: RulesOption = None,
    trusted: flag.Trusted = False,
    workers: flag.Workers = None,
    scheduler: flag.Scheduler = None,
    records: flag.Records = flag.RECORDS,
    locale: flag.Locale = "en",
    as_json: flag.AsJson = False,
    html: flag.Html = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 for a warning too.")] = False,
) -> None:
    """Measure who wins, how, and how long it takes, with confidence intervals.

    Example: ai-rpg-engine balance chapel-threshold --sweep entities.ash-ghoul.baseResources.hp=10,20,30
    """
    from ai_rpg_engine import referee

    if sweep and compare:
        fail("BAD_INPUT", "--sweep already compares its values with each other. Leave out --compare.")
    names: Sequence[str] | None = bots.split(",") if bots else None
    before = _earlier_report(compare) if compare else None

    def run(opened: Game, settings: Settings) -> Report:
        if sweep:
            path, values = flag.assignment("--sweep", sweep)
            return referee.sweep(opened, path, flag.values_of(values), bots=names, **settings)
        if before is None:
            return referee.balance(opened, bots=names, **settings)
        # Unless told otherwise, deal the earlier report's games again, so that the two can be paired.
        settings["seed"] = before.seed if seed is None else seed
        settings["games"], settings["players"] = games or before.games, settings["players"] or before.players
        return referee.compare(before, referee.balance(opened, bots=names or before.bots, **settings))

    report = _check("balance", run, locals())
    codes = {one.code: None for part in _parts(report) for one in part.warnings if one.severity == "warn"}
    if strict and codes:
        fail("UNBALANCED", f"--strict, and there are warnings: {', '.join(codes)}.")


def audit(
    game: flag.GameArgument = ".",
    games: flag.Games = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    bot: _Bot = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Accept findings that hold this text. Repeat for more.")
    ] = None,
    max_moves: flag.MaxMoves = None,
    seconds: flag.Seconds = None,
    option: flag.Options = None,
    content: flag.Content = None,
    rules: RulesOption = None,
    trusted: flag.Trusted = False,
    workers: flag.Workers = None,
    scheduler: flag.Scheduler = None,
    records: flag.Records = flag.RECORDS,
    locale: flag.Locale = "en",
    as_json: flag.AsJson = False,
    html: flag.Html = None,
) -> None:
    """Look for a secret in anything that a player or a spectator is sent.

    Example: ai-rpg-engine audit my_game.py
    """
    from ai_rpg_engine import referee

    _check("audit", lambda opened, settings: referee.audit(opened, bot=bot, allow=allow or (), **settings), locals())


def _earlier_report(file: Path) -> BalanceReport:
    from ai_rpg_engine.referee import BalanceReport

    try:
        if not file.is_file():
            raise ValueError("There is no such file")
        return BalanceReport.from_json(file.read_bytes())
    except (OSError, ValueError) as error:
        fail("REPORT_INVALID", f"{file} cannot be compared: {error}.\nMake one with: balance GAME --json > FILE")


def _parts(report: Report) -> list[Any]:
    """The reports of the runs that were just played."""
    from ai_rpg_engine.referee import Comparison, Sweep

    if isinstance(report, Sweep):
        return [point.report for point in report.points]
    return [report.after if isinstance(report, Comparison) else report]


def _check(command: str, run: Callable[[Game, Settings], Report], given: Mapping[str, Any]) -> Report:
    """`given` holds the command's parameters, by name."""
    subject = Subject(given["game"], given["content"] or (), given["rules"] or (), given["trusted"])
    flag.check_locale(given["locale"])
    with subject.opened() as game:
        settings: Settings = {
            "games": given["games"],
            "seed": given["seed"],
            "players": flag.counts_of(given["players"]),
            "options": subject.options(game, given["option"] or ()),
            "max_moves": given["max_moves"],
            "seconds": given["seconds"],
            "workers": given["workers"],
            "scheduler": given["scheduler"],
        }
        with flag.with_progress(settings, command) as watched:
            report = run(game, watched)
    again = _reproductions(command, subject, report, given)
    if given["as_json"]:
        typer.echo(json.dumps({**json.loads(report.to_json()), "reproduce": again}, indent=2))
    else:
        for line in (*report.summary(given["locale"]).split("\n"), *reproduction_lines(again)):
            typer.echo(harmless(line))
    if given["html"]:
        _write_page(given["html"], report, given["locale"])
    if not report.ok:
        fail("REFEREE_FAILED", f"{game.meta.name} did not pass {command}.")
    return report


def _reproductions(command: str, subject: Subject, report: Report, given: Mapping[str, Any]) -> list[dict[str, Any]]:
    from ai_rpg_engine.referee import Sweep

    flags = [word for one in given["option"] or () for word in ("--option", one)]
    flags += ["--max-moves", str(given["max_moves"])] if given["max_moves"] else []
    if not isinstance(report, Sweep):
        (part,) = _parts(report)
        return reproductions(command, subject, flags, part.faults, part.records, given["records"])
    found = []
    for point in report.points:
        # A record could not be replayed on a world that exists only in the sweep.
        swept = [*flags, "--sweep", f"{report.path}={json.dumps(point.value)}"]
        found += reproductions(command, subject, swept, point.report.faults, {}, given["records"])
    return found


def _write_page(file: Path, report: Report, locale: str) -> None:
    from ai_rpg_engine.referee import html_report

    page = html_report(report, locale)
    signature = "".join(page.splitlines(keepends=True)[:2])
    write_file(file, page, signature, "holds something other than a report. Name another file.")
    tell(f"✓ Wrote {file}.")
