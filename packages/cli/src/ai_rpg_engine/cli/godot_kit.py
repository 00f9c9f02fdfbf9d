"""`ai-rpg-engine godot-kit`: the addon, its sounds and the example host, into a Godot project."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .errors import harmless
from .options import fail, reported


def godot_kit(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder that holds project.godot.")],
    example: Annotated[
        bool, typer.Option("--example", help="Add the example host, and start a project if DIR has none.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite kit files that you have edited.")] = False,
) -> None:
    """Install the Godot 4 addon, with the built-in sounds, into a project.

    Example: ai-rpg-engine godot-kit my-game --example
    """
    from ai_rpg_engine.sidecar.godot import ADDON, KitError, install_kit

    with reported():
        sounds = _built_in_sounds()
    try:
        installed = install_kit(folder, example=example, force=force, sounds=sounds)
    except KitError as error:
        fail("GODOT_KIT_REFUSED", str(error))
    done = f"Wrote {len(installed.written)} of the kit's files" if installed.written else "The kit is up to date"
    typer.echo(harmless(f"{done}. The addon is in {folder / ADDON}."))
    if example:
        scene = [] if installed.new_project else ["ai_rpg_example/host.tscn"]
        typer.echo(harmless(f"Run the example: {shlex.join(['godot', '--path', str(folder), *scene])}"))


def _built_in_sounds() -> dict[str, bytes]:
    from tempfile import TemporaryDirectory

    from ai_rpg_engine.soundpack_core.audio import SoundBank

    with TemporaryDirectory() as scratch:
        return {path.name: path.read_bytes() for path in SoundBank().export(scratch)}
