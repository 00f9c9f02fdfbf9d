"""The referee's part in `validate`: a short run of bot games, and the check of a game's file."""

from __future__ import annotations

import json
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

from ai_rpg_engine.core import Module, World
from ai_rpg_engine.match import WorldGame, shipped_games
from ai_rpg_engine.referee import SimulationReport, quick_check

from .errors import harmless
from .options import fail
from .referee_options import Subject


def is_module(source: str) -> bool:
    return Path(source).suffix.lower() == ".py" or source in shipped_games()


def play_world(world: World | None, modules: Sequence[Module]) -> SimulationReport | None:
    return quick_check(WorldGame(world, modules)) if world else None


def as_plain(played: SimulationReport | None) -> Any:
    return json.loads(played.to_json()) if played else None


def require_pass(played: SimulationReport | None, subject: Subject) -> None:
    if played and not played.ok:
        command = shlex.join(["ai-rpg-engine", "simulate", subject.source, *subject.flags()])
        fail("REFEREE_FAILED", f"{played.summary()}\nFor records of these games, run: {command}")


def validate_module(subject: Subject, as_json: bool, *, play: bool) -> None:
    with subject.opened() as game:
        played = quick_check(game) if play else None
    ok = played is None or played.ok
    if as_json:
        meta = {"name": game.meta.name, "minPlayers": game.meta.min_players, "maxPlayers": game.meta.max_players}
        typer.echo(json.dumps({"ok": ok, "meta": meta, "referee": as_plain(played)}, indent=2))
        raise typer.Exit(0 if ok else 1)
    require_pass(played, subject)
    if not game.has_actions:
        typer.echo("warning: The file has no `actions`, so bots cannot play it, and its moves are unchecked.")
    finished = f", and bots finished {played.finished} games" if played and played.finished else ""
    typer.echo(harmless(f"✓ {game.meta.name} loads{finished}."))
