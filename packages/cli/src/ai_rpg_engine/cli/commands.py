"""Every command but `sidecar`. Each one's module is imported only when it is asked for, or for `--help`."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

# A command's module, its function or sub-app there, and its heading in the help.
COMMANDS = {
    "run": ("run", "run", "Play"),
    "packs": ("run", "packs", "Play"),
    "replay": ("saved_games", "replay", "Play"),
    "inspect-save": ("saved_games", "inspect_save", "Play"),
    "create-starter": ("authoring", "create_starter", "Write"),
    "scaffold": ("authoring", "scaffold", "Write"),
    "validate": ("authoring", "validate", "Write"),
    "map": ("authoring", "map_world", "Write"),
    "schema": ("authoring", "schema", "Write"),
    "serve": ("serve", "serve", "Host"),
    "simulate": ("referee", "simulate", "Check"),
    "balance": ("referee", "balance", "Check"),
    "audit": ("referee", "audit", "Check"),
    "godot-kit": ("godot_kit", "godot_kit", "Host"),
    "sounds": ("sounds", "app", "Host"),
}


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import packages_distributions, version

        # The packages come one by one, or as the single wheel named ai-rpg-engine.
        names = packages_distributions().get("ai_rpg_engine", ())
        print(f"ai-rpg-engine {version('ai-rpg-engine' if 'ai-rpg-engine' in names else 'ai-rpg-engine-cli')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", "-v", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """One authoritative, deterministic RPG simulation, with any number of hosts.

    Start with: ai-rpg-engine run
    """


def _sidecar() -> None:
    """Serve a game to Godot or any other renderer, over stdio or TCP."""
    raise AssertionError("main() hands this command over before typer sees it.")


def run_command(arguments: list[str]) -> None:
    # A name that the terminal's code page lacks is no reason to crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # The TypeScript engine plays when it is given no command, and takes these two as commands.
    first = arguments[0] if arguments else "run"
    arguments = [{"help": "--help", "version": "--version"}.get(first, first), *arguments[1:]]
    completing = "_AI_RPG_ENGINE_COMPLETE" in os.environ
    app = typer.Typer(context_settings={"help_option_names": ["-h", "--help"]}, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in [first] if first in COMMANDS and not completing else COMMANDS:
        module, attribute, heading = COMMANDS[name]
        command = getattr(import_module(f".{module}", __package__), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=heading)
        else:
            app.command(name, rich_help_panel=heading)(command)
    app.command("sidecar", rich_help_panel="Host")(_sidecar)
    app(arguments, prog_name="ai-rpg-engine")
